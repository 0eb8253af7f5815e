//! Grades and explains a game's moves. It works backwards, so that each proof is in the tables for the move before it.

use super::context::{Call, Tables};
use super::history::History;
use super::judge::{Judge, Judged, LOSSES, fault, follows_from};
use super::reason::{Lines, Reason};
use super::reply::{Event, Info};
use super::results::{Chance, Grade, GradedMove, Outcome, Review, Score, Status, guessed_percent};
use super::rules::{Legal, Position, Rules};
use crate::error::Result;
use crate::search::Limits;

/// A move that loses this much of the expected result counts as half accurate.
const HALF_ACCURATE: f64 = 0.15;
/// With less of an expected result than this at best, no move could be told from another.
const HOPELESS: f64 = 0.03;

// With no limits, nodes are counted in microseconds' worth. With the judge's second looks, the pools come to eight seconds.
const USUAL_EFFORT: u64 = 100_000;
const USUAL_POOL: u64 = 3_500_000;
/// For as long as every later position has been proved, a search may take half of what is left of this.
const PROOF_POOL: u64 = 2_500_000;
const EFFORT_FOR_ONE_MOVE: u64 = 250_000;

pub fn review<R: Rules>(
    history: &History<R::Position>,
    tables: &mut Tables<<R::Position as Position>::Tables>,
    limits: &Limits,
    call: Call,
) -> Result<Review<R::Move>> {
    let (played, positions) = (Vec::from_iter(history.tree().line()), history.positions());
    let (mut judge, mut judged) = (Judge::new(tables, limits, call), Vec::<Judged<Legal<R>>>::new());
    let (mut usual_pool, mut proof_pool) = (USUAL_POOL, PROOF_POOL);
    for (index, step) in played.iter().enumerate().rev() {
        let (position, next) = (&positions[index], judged.last().map(|next| &next.best));
        let usual = (usual_pool / (2 * index as u64 + 2)).clamp(1, USUAL_EFFORT);
        let proving = (proof_pool / 2).min(R::Position::KIND.either(4, 15) * USUAL_EFFORT);
        let is_proving = position.is_duel() && next.is_none_or(|next| next.score.is_proved()) && proving > usual;
        (judge.effort, judge.spent) = (if is_proving { proving } else { usual }, 0);
        let verdict = judge.judge(position, step.legal, follows_from(position, step.legal, next))?;
        let pool = if is_proving { &mut proof_pool } else { &mut usual_pool };
        *pool = pool.saturating_sub(judge.spent);
        if call.signal.is_stopped() {
            break;
        }
        judged.push(verdict);
        (call.on_event)(Event::Info(Info::Reviewed { done: judged.len(), total: played.len() }));
    }
    judged.reverse();
    let first = played.len() - judged.len();
    // After a proved winning move of a duel every reply loses, though the reply's own search may not have seen it.
    for index in (1..judged.len()).filter(|index| positions[first + index - 1].is_duel()) {
        if let (Score::Mate(turns @ 2..), Score::Guess(_)) = (judged[index - 1].own.score, judged[index].best.score) {
            judged[index] = Judged::equal(judged[index].own.clone(), Score::Mate(1 - turns));
        }
    }
    let mut moves: Vec<_> =
        (first..).zip(&judged).map(|(index, judged)| graded::<R>(index + 1, &positions[index], judged)).collect();
    let players = 1..=history.start().players();
    for player in players.clone() {
        // Inaccuracies are worth a retry only for a player who made nothing worse.
        if moves.iter().any(|graded| graded.player == player && graded.retry && graded.grade >= Grade::Mistake) {
            let milder = moves.iter_mut().filter(|graded| graded.player == player && graded.grade < Grade::Mistake);
            milder.for_each(|graded| graded.retry = false);
        }
    }
    let accuracy: Vec<_> =
        players.map(|player| accuracy(moves.iter().filter(|graded| graded.player == player))).collect();
    let named_accuracy =
        R::Position::by_player(accuracy.iter().enumerate().filter_map(|(seat, &value)| Some((seat, value?))));
    Ok(Review { moves, accuracy, named_accuracy, stopped: first > 0 })
}

/// Grades and explains one move by itself.
pub fn why<R: Rules>(
    (ply, position, legal): (usize, &R::Position, Legal<R>),
    tables: &mut Tables<<R::Position as Position>::Tables>,
    limits: &Limits,
    call: Call,
) -> Result<GradedMove<R::Move>> {
    let (mut judge, after) = (Judge::new(tables, limits, call), position.after(legal));
    judge.effort = EFFORT_FOR_ONE_MOVE;
    let next = (position.is_duel() && after.require_unfinished().is_ok())
        .then(|| judge.look_harder(&after, &[]))
        .transpose()?;
    Ok(graded::<R>(ply, position, &judge.judge(position, legal, follows_from(position, legal, next.as_ref()))?))
}

fn grade(before: Score, after: Score) -> Grade {
    fault(before, after).unwrap_or(match (before, after) {
        _ if before == after => Grade::Best,
        // The result stands, but a short end was missed or let in.
        (Score::Mate(1), Score::Mate(_)) | (Score::Mate(2), Score::Mate(4..)) => Grade::Inaccuracy,
        (Score::Mate(later), Score::Mate(sooner @ -2..0)) if later <= sooner - 2 => Grade::Inaccuracy,
        _ => Grade::Good,
    })
}

/// The mean over the moves that could have made a difference.
pub fn accuracy<'a, M: 'a>(moves: impl Iterator<Item = &'a GradedMove<M>>) -> Option<u32> {
    let of_move = |graded: &GradedMove<M>| {
        let least = LOSSES.into_iter().find(|&(_, grade)| grade == graded.grade).map_or(0.0, |(least, _)| least);
        (-(graded.before.chance() - graded.after.chance()).max(least) / HALF_ACCURATE).exp2()
    };
    let each: Vec<f64> = moves.filter(|graded| graded.before.chance() >= HOPELESS).map(of_move).collect();
    (!each.is_empty()).then(|| (100.0 * each.iter().sum::<f64>() / each.len() as f64).round() as u32)
}

fn graded<R: Rules>(
    ply: usize,
    position: &R::Position,
    Judged { best, own }: &Judged<Legal<R>>,
) -> GradedMove<R::Move> {
    let (before, after, legal, seat) = (best.score, own.score, own.moves[0], position.mover());
    let grade = if best.moves[0] == legal { Grade::Best } else { grade(before, after) };
    let is_mistake = grade >= Grade::Inaccuracy;
    let mut facts =
        position.facts(legal, is_mistake.then_some(Lines { best: &best.moves, refutation: &own.moves[1..] }));
    facts.extend(match (before, after) {
        (Score::Mate(sooner @ 1..), Score::Mate(later)) if later > sooner => {
            Some((Reason::SlowerWin, format!("It still wins, but a win in {sooner} was there")))
        }
        (Score::Mate(later), Score::Mate(sooner @ ..0)) if later < sooner => {
            Some((Reason::QuickerLoss, format!("It loses in {}, and another move holds out longer", -sooner)))
        }
        _ => None,
    });
    facts.sort_by_key(|&(reason, _)| (reason.is_fault() == (grade == Grade::Best), reason));
    let text = match facts.first() {
        Some((reason, fact)) if reason.is_fault() && grade == Grade::Best => {
            format!("{fact}, but no move is known to do better.")
        }
        Some((reason, fact)) if reason.is_fault() || !is_mistake => format!("{fact}."),
        _ => outlook(grade, before, after),
    };
    let spelt = |moves: &[Legal<R>]| Vec::from_iter(position.spell(moves).into_iter().map(R::spelt));
    let (best_line, own_line, is_lost) =
        (spelt(&best.moves), spelt(&own.moves), |score: Score| score.outcome() == Outcome::Loss);
    GradedMove {
        ply,
        player: seat + 1,
        name: R::Position::name(seat),
        played: own_line[0],
        best: best_line[0],
        before,
        after,
        grade,
        proved: before.is_proved() && after.is_proved(),
        chances: [before, after].map(|score| Chance::new(score.chance())),
        best_line,
        reasons: facts.into_iter().map(|(reason, _)| reason).collect(),
        refutation: if is_mistake { own_line[1..].to_vec() } else { Vec::new() },
        text,
        retry: is_mistake && !is_lost(before),
        holds: !is_mistake && !is_lost(after) && (after.is_proved() || !before.is_proved()),
        shares: R::Position::by_player(shares(position, own).into_iter().map(Chance::new).enumerate()),
    }
}

/// The sentence for a move that no fact explains.
fn outlook(grade: Grade, before: Score, after: Score) -> String {
    let percent = |score: Score| guessed_percent(score.chance());
    match (before.outcome(), after.outcome()) {
        (_, Outcome::Loss) if grade <= Grade::Good => "It loses, and no move is known to do better.".into(),
        _ if grade == Grade::Best => "No move is known to do better.".into(),
        (Outcome::Unknown, Outcome::Unknown) if grade == Grade::Good => {
            "It seems almost as good as the best move.".into()
        }
        (Outcome::Unknown, Outcome::Unknown) => {
            format!("It seems to lower the expected result from {} to {}.", percent(before), percent(after))
        }
        (Outcome::Unknown, worse) => format!("It leads to a {worse}, and another move seems to do better."),
        (better, Outcome::Unknown) => format!("Another move is a proved {better}, and this one is not."),
        (better, worse) => format!("It turns a {better} into a {worse}."),
    }
}

/// Each seat's expected result after a move. Between two sides, what one loses the other gains.
fn shares<P: Position>(position: &P, own: &super::judge::Scored<P::Move>) -> Vec<f64> {
    let (after, seats) = (position.after(own.moves[0]), 0..position.players());
    let (chance, [side, other]) = match after.standing() {
        Status::Winner(seat) => (1.0, [position.team(seat); 2]),
        Status::Turn(_) if !own.chances.is_empty() => return own.chances.iter().map(|&chance| chance.into()).collect(),
        Status::Turn(seat) => (own.score.chance(), [position.mover(), seat].map(|seat| position.team(seat))),
        Status::Draw => {
            return vec![1.0 / seats.clone().filter(|&seat| position.team(seat) == seat).count() as f64; seats.len()];
        }
    };
    let share = |seat| match position.team(seat) {
        team if team == side => chance,
        team if team == other => 1.0 - chance,
        _ => 0.0,
    };
    seats.map(share).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proved_blunder_is_exactly_a_move_that_worsens_the_result() {
        let from_best =
            [Score::Mate(1), Score::Mate(9), Score::Draw, Score::Mate(-9), Score::Mate(-2), Score::Mate(-1)];
        for (place, &before) in from_best.iter().enumerate() {
            for &after in &from_best[place..] {
                assert_eq!(grade(before, after) == Grade::Blunder, after.outcome() != before.outcome());
                assert_eq!(grade(before, after) == Grade::Best, after == before);
            }
        }
    }

    #[test]
    fn a_short_end_that_is_missed_or_let_in_is_not_simply_good() {
        for (before, after, wanted) in
            [(1, 2, Grade::Inaccuracy), (-9, -2, Grade::Inaccuracy), (5, 9, Grade::Good), (-9, -8, Grade::Good)]
        {
            assert_eq!(grade(Score::Mate(before), Score::Mate(after)), wanted);
        }
    }
}
