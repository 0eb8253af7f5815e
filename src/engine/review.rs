//! Grades a game's moves. It works backwards, so that each proof is in the tables for the move before it.

use super::choose::{Call, Plan, search, thousandths};
use super::game::{Game, GameKind, Standing};
use super::notation::{ByPlayer, NamedMove};
use super::reply::{Event, Grade, GradedMove, Info, Review, Score};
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

pub(super) fn review<G: Game>(game: &G, tables: &mut G::Tables, limits: &Limits, call: Call) -> Result<Review> {
    let (mut game, played) = (game.clone(), game.played());
    let (mut moves, mut effort) = (Vec::<GradedMove>::new(), proof_effort(G::KIND));
    for (index, &(seat, named)) in played.iter().enumerate().rev() {
        let (standing, next) = (game.standing(), moves.last().map(|graded| graded.before));
        game.undo(1)?;
        let known = follows_from(&game, standing, next);
        let mut best_line = |only: &[G::Move]| {
            let signal = call.signal.with_own_clock();
            let quiet = Call { signal: &signal, on_event: &|_| (), ..call };
            let (line, _) = search(&game, tables, Plan { only, effort, ..Plan::new(limits, 1) }, quiet)?.swap_remove(0);
            Ok((Score::from(line.verdict), game.spell(&line.moves)))
        };
        let best = best_line(&[])?;
        let own = match known {
            _ if best.1[0] == named && (known.is_none() || best.0.is_proved()) => best.clone(),
            Some(score) => (score, vec![named]),
            None => best_line(&[game.check(&named.into())?])?,
        };
        if call.signal.is_stopped() {
            break;
        }
        let (before, after, mut pv) = reconcile(best, own);
        if let (&[only], Some(next)) = (&pv[..], moves.last()) {
            pv.extend(next.pv.iter().filter(|_| only == named));
        }
        effort = if before.is_proved() { effort } else { 1 };
        let (chances, proved) = ([before, after].map(Score::chance), before.is_proved() && after.is_proved());
        let (ply, player, grade) = (index + 1, G::name(seat), grade(before, after));
        moves.push(GradedMove { ply, player, played: named, best: pv[0], before, after, grade, proved, chances, pv });
        (call.on_event)(Event::Info(Info::Reviewed { done: moves.len(), total: played.len() }));
    }
    moves.reverse();
    let accuracy = (0..game.players()).map(G::name).filter_map(|player| {
        let own: Vec<f64> = moves.iter().filter(|graded| graded.player == player).map(accuracy).collect();
        (!own.is_empty()).then(|| (player, (100.0 * own.iter().sum::<f64>() / own.len() as f64).round() as u32))
    });
    Ok(Review { accuracy: ByPlayer(accuracy.collect()), stopped: moves.len() < played.len(), moves })
}

/// A move's score, if it ended the game or the position after it is proved. `game` is the one before the move.
fn follows_from<G: Game>(game: &G, after: Standing, next: Option<Score>) -> Option<Score> {
    match (after, next) {
        (Standing::WonBy(seat), _) if game.team(seat) == game.team(game.mover()) => Some(Score::Mate(1)),
        (Standing::Drawn, _) => Some(Score::Cp(0)),
        (Standing::ToMove(seat), Some(next)) if game.is_duel() && seat != game.mover() => match next {
            Score::Mate(turns) => Some(Score::Mate(i32::from(turns < 0) - turns)),
            Score::Cp(_) => next.is_proved().then_some(next),
        },
        _ => None,
    }
}

/// The two searches are separate, so the move played may turn out as good as the best one found. Then it is the best.
fn reconcile(best: (Score, Vec<NamedMove>), own: (Score, Vec<NamedMove>)) -> (Score, Score, Vec<NamedMove>) {
    if best.1[0] != own.1[0] && merit(own.0) < merit(best.0) {
        return (best.0, own.0, best.1);
    }
    // A proof that every move loses outranks a guess at this one.
    let score = if matches!(best.0, Score::Mate(..0)) && !own.0.is_proved() { best.0 } else { own.0 };
    (score, score, own.1)
}

/// Orders scores: quick wins, slow wins, guesses, slow losses, quick losses.
fn merit(score: Score) -> i32 {
    match score {
        Score::Cp(score) => score,
        Score::Mate(turns) => turns.signum() * 1_000_000 - turns,
    }
}

impl Score {
    /// The expected result, from 0 to 1.
    pub fn chance(self) -> f64 {
        match self {
            Score::Cp(score) => thousandths(1.0 / (1.0 + (f64::from(-score) / 100.0).exp())),
            Score::Mate(turns) => f64::from(turns > 0),
        }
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

fn accuracy(graded: &GradedMove) -> f64 {
    ((graded.chances[1] - graded.chances[0]) / HALF_ACCURATE).exp2()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proved_blunder_is_exactly_a_move_that_worsens_the_result() {
        let from_best = [Score::Mate(1), Score::Mate(9), Score::Cp(0), Score::Mate(-9), Score::Mate(-1)];
        for (place, &before) in from_best.iter().enumerate() {
            for &after in &from_best[place..] {
                assert_eq!(grade(before, after) == Grade::Blunder, merit(after).signum() < merit(before).signum());
                assert_eq!(grade(before, after) == Grade::Best, merit(after) == merit(before));
            }
        }
    }
}
