//! Grades a game's moves. It works backwards, so that each proof is in the tables for the move before it.

use super::choose::search;
use super::context::{Call, Plan, Tables};
use super::history::History;
use super::kind::GameKind;
use super::notation::NamedMove;
use super::reply::{Event, Info};
use super::results::{Chance, Grade, GradedMove, Review, Score, Status};
use super::rules::Position;
use crate::error::Result;
use crate::search::Limits;

/// The least loss of expected result for each grade below `good`.
const LOSSES: [(f64, Grade); 3] = [(0.25, Grade::Blunder), (0.15, Grade::Mistake), (0.07, Grade::Inaccuracy)];
/// A move that loses this much of the expected result counts as half accurate.
const HALF_ACCURATE: f64 = 0.15;

/// While every later position has been proved, one with no limits gets this many bare searches' nodes.
fn proof_effort(game: GameKind) -> u64 {
    match game {
        GameKind::Isola => 4,
        GameKind::Connect4 => 30,
    }
}

/// A score, and the line that has it.
type Scored = (Score, Vec<NamedMove>);

pub fn review<P: Position, M: Copy>(
    history: &History<P>,
    tables: &mut Tables<P::Tables>,
    limits: &Limits,
    call: Call,
    spelt: fn(NamedMove) -> M,
) -> Result<Review<M>> {
    let (played, positions) = (Vec::from_iter(history.tree().line()), history.positions());
    let (mut moves, mut duels, mut effort) = (Vec::<GradedMove<NamedMove>>::new(), Vec::new(), proof_effort(P::KIND));
    for (index, step) in played.iter().enumerate().rev() {
        let (game, standing, next, named) =
            (&positions[index], positions[index + 1].standing(), moves.last(), step.named);
        let known = follows_from(game, standing, next.map(|next| next.before)).map(|score| {
            (score, [named].into_iter().chain(next.into_iter().flat_map(|next| next.best_line.clone())).collect())
        });
        let (best, own) = score_move(game, named, known, |only| {
            let signal = call.signal.with_own_clock();
            let quiet = Call { signal: &signal, on_event: &|_| (), ..call };
            let (line, _) = search(game, tables, Plan { only, effort: 100 * effort, ..Plan::new(limits, 1) }, quiet)?
                .swap_remove(0);
            Ok((Score::told(line.verdict), game.spell(&line.moves)))
        })?;
        if call.signal.is_stopped() {
            break;
        }
        let (before, after, pv) = reconcile(best, own);
        effort = if before.is_proved() { effort } else { 1 };
        moves.push(graded::<P>(index + 1, step.seat + 1, named, [before, after], pv));
        duels.push(game.is_duel());
        (call.on_event)(Event::Info(Info::Reviewed { done: moves.len(), total: played.len() }));
    }
    moves.reverse();
    duels.reverse();
    carry_wins_forward::<P>(&mut moves, &duels);
    let accuracy = (1..=history.start().players()).map(|player| {
        let own: Vec<f64> = moves.iter().filter(|graded| graded.player == player).map(accuracy).collect();
        (!own.is_empty()).then(|| (100.0 * own.iter().sum::<f64>() / own.len() as f64).round() as u32)
    });
    let accuracy: Vec<_> = accuracy.collect();
    let named_accuracy = P::by_player(accuracy.iter().enumerate().filter_map(|(seat, &value)| Some((seat, value?))));
    let respelt = |graded: GradedMove<NamedMove>| {
        let GradedMove { ply, player, name, played, best, before, after, grade, proved, chances, best_line } = graded;
        let (played, best, best_line) = (spelt(played), spelt(best), best_line.into_iter().map(spelt).collect());
        GradedMove { ply, player, name, played, best, before, after, grade, proved, chances, best_line }
    };
    Ok(Review {
        accuracy,
        named_accuracy,
        stopped: moves.len() < played.len(),
        moves: moves.into_iter().map(respelt).collect(),
    })
}

/// The best line and that of the move played. `best_among` searches some moves, or all if it is given none.
fn score_move<G: Position>(
    game: &G,
    played: NamedMove,
    known: Option<Scored>,
    mut best_among: impl FnMut(&[G::Move]) -> Result<Scored>,
) -> Result<(Scored, Scored)> {
    let (best, legal) = (best_among(&[])?, game.check(&played.into())?);
    let own = match known {
        _ if best.1[0] == played && (known.is_none() || best.0.is_proved()) => return Ok((best.clone(), best)),
        Some(known) => known,
        None => best_among(&[legal])?,
    };
    if best.1[0] != played || matches!(own.0, Score::Mate(1..)) {
        return Ok((best, own));
    }
    // The search liked the move played only because it lacked that move's proof.
    let others: Vec<G::Move> = game.legal_moves().into_iter().filter(|&other| other != legal).collect();
    Ok((if others.is_empty() { own.clone() } else { best_among(&others)? }, own))
}

/// After a proved winning move of a duel every reply loses, though the reply's own search may not have seen it.
fn carry_wins_forward<P: Position>(moves: &mut [GradedMove<NamedMove>], duels: &[bool]) {
    for index in (1..moves.len()).filter(|index| duels[index - 1]) {
        let (earlier, reply) = (&moves[index - 1], &moves[index]);
        if let Score::Mate(turns @ 2..) = earlier.after
            && reply.player != earlier.player
            && !reply.before.is_proved()
        {
            let before = Score::Mate(1 - turns);
            let after =
                if reply.after.is_proved() && merit(reply.after) < merit(before) { reply.after } else { before };
            moves[index] = graded::<P>(reply.ply, reply.player, reply.played, [before, after], reply.best_line.clone());
        }
    }
}

fn graded<P: Position>(
    ply: usize,
    player: usize,
    played: NamedMove,
    scores: [Score; 2],
    pv: Vec<NamedMove>,
) -> GradedMove<NamedMove> {
    let ([before, after], chances) = (scores, scores.map(|score| Chance::new(score.chance())));
    let proved = before.is_proved() && after.is_proved();
    let grade = if played == pv[0] && !proved { Grade::Best } else { grade(before, after) };
    GradedMove {
        ply,
        player,
        name: P::name(player - 1),
        played,
        best: pv[0],
        before,
        after,
        grade,
        proved,
        chances,
        best_line: pv,
    }
}

/// A move's score, if it ended the game or the position after it is proved. `game` is the one before the move.
fn follows_from<G: Position>(game: &G, after: Status, next: Option<Score>) -> Option<Score> {
    match (after, next) {
        (Status::Winner(seat), _) if game.team(seat) == game.team(game.mover()) => Some(Score::Mate(1)),
        (Status::Draw, _) => Some(Score::Draw),
        (Status::Turn(seat), Some(next)) if game.is_duel() && seat != game.mover() => match next {
            Score::Mate(turns) => Some(Score::Mate(i32::from(turns < 0) - turns)),
            _ => next.is_proved().then_some(next),
        },
        _ => None,
    }
}

/// The two searches are separate, so the move played may turn out as good as the best one found. Then it is the best.
fn reconcile(best: Scored, own: Scored) -> (Score, Score, Vec<NamedMove>) {
    match (best.0, own.0) {
        (before, after) if best.1[0] != own.1[0] && merit(after) < merit(before) => (before, after, best.1),
        // A proof that every move loses outranks a guess at this one.
        (lost @ Score::Mate(..0), guess) if !guess.is_proved() => (lost, lost, own.1),
        // A move that draws does not prove that no other wins.
        (guess, Score::Draw) if !guess.is_proved() => (Score::Guess(1), Score::Draw, own.1),
        (_, score) => (score, score, own.1),
    }
}

/// Orders scores: quick wins, slow wins, guesses, slow losses, quick losses.
fn merit(score: Score) -> i32 {
    match score {
        Score::Guess(score) => score,
        Score::Draw => 0,
        Score::Mate(turns) => turns.signum() * 1_000_000 - turns,
    }
}

fn grade(before: Score, after: Score) -> Grade {
    let lost = before.chance() - after.chance();
    match LOSSES.into_iter().find(|&(least, _)| lost >= least) {
        Some((_, grade)) => grade,
        None if before == after => Grade::Best,
        None => Grade::Good,
    }
}

fn accuracy(graded: &GradedMove<NamedMove>) -> f64 {
    ((graded.after.chance() - graded.before.chance()) / HALF_ACCURATE).exp2()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proved_blunder_is_exactly_a_move_that_worsens_the_result() {
        let from_best = [Score::Mate(1), Score::Mate(9), Score::Draw, Score::Mate(-9), Score::Mate(-1)];
        for (place, &before) in from_best.iter().enumerate() {
            for &after in &from_best[place..] {
                assert_eq!(grade(before, after) == Grade::Blunder, merit(after).signum() < merit(before).signum());
                assert_eq!(grade(before, after) == Grade::Best, merit(after) == merit(before));
            }
        }
    }
}
