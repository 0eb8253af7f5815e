//! Scores one move against the best one, and blames it only on evidence that is as good for both.

use super::choose::timed_search;
use super::context::{Call, Plan, Tables, table_bytes};
use super::results::{Grade, Score, Status};
use super::rules::Position;
use crate::error::Result;
use crate::search::{Limits, MAX_GUESS};

/// The least loss of expected result for each grade below `good`.
pub const LOSSES: [(f64, Grade); 3] = [(0.25, Grade::Blunder), (0.15, Grade::Mistake), (0.07, Grade::Inaccuracy)];
/// A second look gets this many times the limits of the first.
const SCRUTINY: u64 = 4;
/// After this many better moves have been refuted in turn, none is known.
const REFUTATIONS: usize = 4;
/// What second looks may take in all when there are no limits, in microseconds' worth of nodes.
const SCRUTINY_POOL: u64 = 2_000_000;

/// A move and the play expected after it, with its score.
#[derive(Clone)]
pub struct Scored<M> {
    pub score: Score,
    pub moves: Vec<M>,
    /// Each seat's chance of winning, where the search estimates that.
    pub chances: Vec<f32>,
}

/// The two are the same line unless the best is known to be better.
pub struct Judged<M> {
    pub best: Scored<M>,
    pub own: Scored<M>,
}

pub struct Judge<'a, P: Position> {
    tables: &'a mut Tables<P::Tables>,
    limits: &'a Limits,
    call: Call<'a>,
    /// When there are no limits, the microseconds' worth of nodes for a first look, and for a second.
    pub effort: u64,
    scrutiny_left: u64,
    /// What first looks have taken, in the same unit.
    pub spent: u64,
}

/// Orders scores: quick wins, slow wins, guesses, slow losses, quick losses.
fn merit(score: Score) -> i32 {
    match score {
        Score::Guess(score) => score,
        Score::Draw => 0,
        Score::Mate(turns) => turns.signum() * 1_000_000 - turns,
    }
}

/// The grade for what a move loses of the expected result.
pub fn fault(before: Score, after: Score) -> Option<Grade> {
    LOSSES.into_iter().find(|&(least, _)| before.chance() - after.chance() >= least).map(|(_, grade)| grade)
}

/// A move's line, if it ends the game or `next`, the best line after it, is proved.
pub fn follows_from<P: Position>(
    position: &P,
    legal: P::Move,
    next: Option<&Scored<P::Move>>,
) -> Option<Scored<P::Move>> {
    let (score, later) = match (position.after(legal).standing(), next) {
        (Status::Winner(seat), _) if position.team(seat) == position.team(position.mover()) => {
            (Score::Mate(1), &[][..])
        }
        (Status::Draw, _) => (Score::Draw, &[][..]),
        (Status::Turn(seat), Some(next)) if position.is_duel() && seat != position.mover() => match next.score {
            Score::Mate(turns) => (Score::Mate(i32::from(turns < 0) - turns), &next.moves[..]),
            Score::Draw => (Score::Draw, &next.moves[..]),
            Score::Guess(_) => return None,
        },
        _ => return None,
    };
    Some(Scored { score, moves: [&[legal], later].concat(), chances: Vec::new() })
}

impl<M: Clone> Judged<M> {
    /// The move played is the best known.
    pub fn equal(own: Scored<M>, score: Score) -> Self {
        let own = Scored { score, ..own };
        Self { best: own.clone(), own }
    }
}

impl<'a, P: Position> Judge<'a, P> {
    pub fn new(tables: &'a mut Tables<P::Tables>, limits: &'a Limits, call: Call<'a>) -> Self {
        // Tables that had to grow for a second look would forget the proofs that it needs.
        tables.at_least(table_bytes(limits.nodes.unwrap_or(1 << 20), 16 * SCRUTINY));
        Self { tables, limits, call, effort: 0, scrutiny_left: SCRUTINY_POOL, spent: 0 }
    }

    fn search(&mut self, position: &P, plan: Plan<P::Move>) -> Result<(Scored<P::Move>, u64)> {
        let signal = self.call.signal.with_own_clock();
        let quiet = Call { signal: &signal, on_event: &|_| (), ..self.call };
        let (mut lines, spent) = timed_search(position, self.tables, plan, quiet)?;
        let (line, chances) = lines.swap_remove(0);
        Ok((Scored { score: Score::told(line.verdict), moves: line.moves, chances }, spent))
    }

    /// The best of `only`, or of all moves if that is empty.
    pub fn look(&mut self, position: &P, only: &[P::Move]) -> Result<Scored<P::Move>> {
        let (best, spent) = self.search(position, Plan { only, effort: self.effort, ..Plan::new(self.limits, 1) })?;
        self.spent += spent;
        Ok(best)
    }

    pub fn look_harder(&mut self, position: &P, only: &[P::Move]) -> Result<Scored<P::Move>> {
        let limits = Limits {
            nodes: self.limits.nodes.map(|nodes| nodes.saturating_mul(SCRUTINY)),
            movetime: self.limits.movetime.map(|time| time * SCRUTINY as u32),
            depth: self.limits.depth.map(|depth| depth.saturating_add(1)),
            ..*self.limits
        };
        let effort = (SCRUTINY * self.effort).min(self.scrutiny_left / 4).max(1);
        let (best, spent) = self.search(position, Plan { only, effort, ..Plan::new(&limits, 1) })?;
        self.scrutiny_left = self.scrutiny_left.saturating_sub(spent);
        Ok(best)
    }

    /// `known` is the move's line, if later positions have proved it.
    pub fn judge(&mut self, position: &P, legal: P::Move, known: Option<Scored<P::Move>>) -> Result<Judged<P::Move>> {
        let mut best = self.look(position, &[])?;
        let mut own = match known {
            _ if best.moves[0] == legal && (known.is_none() || best.score.is_proved()) => {
                return Ok(Judged { own: best.clone(), best });
            }
            Some(known) => known,
            None => self.look(position, &[legal])?,
        };
        if best.score.is_proved() && !own.score.is_proved() && fault(best.score, own.score).is_some() {
            own = self.look_harder(position, &[legal])?;
        }
        // A search may like the move played only because it lacks that move's proof.
        let is_misled = best.moves[0] == legal && !matches!(own.score, Score::Mate(1..));
        if is_misled || (!best.score.is_proved() && fault(best.score, own.score).is_some()) {
            best = match own.score.is_proved() {
                true => self.best_that_stands(position, &own)?,
                // The move played had a whole search to itself, so the better one gets the same.
                false => self.look(position, &best.moves[..1])?,
            };
        }
        Ok(match (best.score, own.score) {
            (before, after) if best.moves[0] == legal || merit(after) >= merit(before) => match (before, after) {
                // A proof that every move loses outranks a guess at this one.
                (lost @ Score::Mate(..0), Score::Guess(_)) => Judged::equal(own, lost),
                // A move that draws does not prove that no other wins.
                (Score::Guess(_), Score::Draw) => {
                    Judged { best: Scored { score: Score::Guess(1), ..own.clone() }, own }
                }
                _ => Judged::equal(own, after),
            },
            (Score::Mate(sooner @ 1..), Score::Mate(later @ 1..))
                if self.ends_within(position, legal, 2 * sooner - 2)? != Some(false) =>
            {
                Judged::equal(own, Score::Mate(later))
            }
            (Score::Mate(later @ ..=0), Score::Mate(sooner))
                if self.ends_within(position, best.moves[0], -2 * sooner - 1)? != Some(false) =>
            {
                Judged::equal(own, Score::Mate(later))
            }
            _ => Judged { best, own },
        })
    }

    /// A `mate` is only a bound, so two of them differ only if the longer game is proved to outlast the shorter.
    fn ends_within(&mut self, position: &P, legal: P::Move, plies: i32) -> Result<Option<bool>> {
        let after = position.after(legal);
        match after.standing() {
            Status::Turn(_) if plies == 0 => Ok(Some(false)),
            Status::Turn(_) if position.is_duel() => {
                after.ends_within(self.tables, plies as usize, self.limits, self.call)
            }
            _ => Ok(None),
        }
    }

    /// The move played was refuted from the positions after it. This finds the best other move that survives the same.
    fn best_that_stands(&mut self, position: &P, own: &Scored<P::Move>) -> Result<Scored<P::Move>> {
        let (mut others, mut refuted) = (position.legal_moves(), own.clone());
        others.retain(|&other| other != own.moves[0]);
        for _ in 0..REFUTATIONS {
            if others.is_empty() {
                return Ok(refuted);
            }
            let best = self.look_harder(position, &others)?;
            let (first, after) = (best.moves[0], position.after(best.moves[0]));
            if best.score.is_proved() || !position.is_duel() || after.require_unfinished().is_err() {
                return Ok(if merit(best.score) > merit(refuted.score) { best } else { refuted });
            }
            match follows_from(position, first, Some(&self.look_harder(&after, &[])?)) {
                Some(won @ Scored { score: Score::Mate(1..), .. }) => return Ok(won),
                Some(drawn @ Scored { score: Score::Draw, .. }) => {
                    return Ok(Scored { score: Score::Guess(1), ..drawn });
                }
                Some(lost) if merit(lost.score) > merit(refuted.score) => refuted = lost,
                Some(_) => {}
                None => return Ok(best),
            }
            others.retain(|&other| other != first);
        }
        Ok(Scored { score: Score::Guess(-MAX_GUESS), ..refuted })
    }
}
