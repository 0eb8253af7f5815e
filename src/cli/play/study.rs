//! Learning from a game: hints, the review, and trying a mistake again.

use super::Screen;
use super::sitting::Sitting;
use crate::cli::output::show;
use crate::cli::phrases::{line, outlook};
use crate::cli::review::text::explanation;
use crate::cli::review::{self, Report};
use crate::error::{Result, error, quoted, refuse};
use crate::game::{Grade, NamedMove, Outcome, Position, guessed_percent};

type GradedMove = crate::game::GradedMove<NamedMove>;
type Review = crate::game::Review<NamedMove>;

/// A reviewed line, which is kept while its moves are tried again.
pub struct Study {
    /// Its last node.
    end: usize,
    review: Review,
    /// The last ply that was tried again.
    retried: Option<usize>,
    /// Whether the board still waits for a better move there.
    is_retrying: bool,
}

fn in_words(named: NamedMove) -> String {
    match named {
        NamedMove::Turn { step, cross, .. } if step == cross => format!("step to {step}"),
        NamedMove::Turn { step, cross, .. } => format!("step to {step} and cross {cross}"),
        NamedMove::Drop { column, .. } => format!("column {column}"),
    }
}

fn verdict(graded: &GradedMove) -> String {
    match (graded.grade, [graded.before, graded.after].map(outlook)) {
        (Grade::Best, [_, after]) => format!("best ({after})"),
        (grade, [before, after]) => format!("{grade} (from {before} to {after})"),
    }
}

impl<S: Screen> Sitting<S> {
    /// A hint is the engine's best advice, whatever level it plays at.
    pub fn hint(&mut self) -> Result<()> {
        for best in self.think(|game, search| game.analyze(1, search))?.0 {
            let own_chance = best.chances.get(self.position().mover()).filter(|_| !best.score.is_proved());
            let score = own_chance.map_or(outlook(best.score), |&chance| guessed_percent(chance));
            let kind = if best.score.is_proved() { "proved" } else { "a guess at the chance of winning" };
            show!("Hint: {}.\n  Score: {score}, {kind}. Line: {}", in_words(best.first), line(&best.moves));
        }
        Ok(())
    }

    /// Reviews the game on the board, unless that is done.
    fn study(&mut self) -> Result<Study> {
        let end = self.game.history.tree().at();
        if end == 0 {
            refuse!(State, "no move has been played");
        }
        if let Some(study) = self.study.take_if(|study| study.end == end) {
            return Ok(study);
        }
        match self.think(review::with_progress)?.0 {
            Review { stopped: true, .. } => refuse!(State, "the review was stopped"),
            review => Ok(Study { end, review, retried: None, is_retrying: false }),
        }
    }

    pub fn review(&mut self) -> Result<()> {
        // During a retry the board shows only part of the game that is being studied.
        let study = self.study.take_if(|study| study.is_retrying).map_or_else(|| self.study(), Ok)?;
        let mut whole = self.game.clone();
        whole.goto(study.end)?;
        review::text::print(&Report::new(&whole, &study.review));
        if self.mistakes(&study).next().is_some() {
            show!("Type retry to try your mistakes again, or retry PLY for one of them.");
        }
        self.study = Some(study);
        Ok(())
    }

    fn is_humans(&self, graded: &GradedMove) -> bool {
        self.humans.contains(&(graded.player - 1))
    }

    fn mistakes<'a>(&'a self, study: &'a Study) -> impl Iterator<Item = &'a GradedMove> {
        study.review.moves.iter().filter(|graded| graded.retry && self.is_humans(graded))
    }

    /// Explains a move from here, or else the last one that a person played.
    pub fn why(&mut self, typed: &str) -> Result<()> {
        let chosen = (!typed.is_empty()).then(|| self.game.parse_move(typed)).transpose()?;
        let later = self.game.history.tree().line().rev().position(|step| self.humans.contains(&step.seat));
        let mut earlier = self.game.clone();
        earlier.undo(later.filter(|_| chosen.is_none()).unwrap_or(0))?;
        let (graded, _) = self.think(|_, search| earlier.why(chosen, search))?;
        show!("Move {}: {}. {}", graded.played, verdict(&graded), explanation(&graded));
        Ok(())
    }

    /// Goes back to before a ply, by default the next mistake.
    pub fn retry(&mut self, ply: &str) -> Result<()> {
        let mut study = self.study.take_if(|study| study.retried.is_some()).map_or_else(|| self.study(), Ok)?;
        let chosen = self.choose_ply(&study, ply).and_then(|ply| {
            self.game.goto(study.end)?;
            self.game.goto(self.game.history.tree().path()[ply - 1])?;
            (study.retried, study.is_retrying) = (Some(ply), true);
            let graded = &study.review.moves[ply - 1];
            show!("At ply {ply} you chose {}: {}. {}", in_words(graded.played), verdict(graded), explanation(graded));
            show!("Find a better move. hint gives it away, retry goes to the next, and back returns to the game.");
            Ok(())
        });
        self.study = Some(study);
        chosen
    }

    fn choose_ply(&self, study: &Study, typed: &str) -> Result<usize> {
        let moves = &study.review.moves;
        if typed.is_empty() {
            let next =
                self.mistakes(study).find(|graded| Some(graded.ply) > study.retried).or(self.mistakes(study).next());
            return next.map(|graded| graded.ply).ok_or_else(|| error!(State, "the review found no mistake of yours"));
        }
        match typed.parse::<usize>().ok().and_then(|ply| moves.get(ply.checked_sub(1)?)) {
            Some(graded) if graded.before.outcome() == Outcome::Loss => {
                refuse!(State, "every move loses at ply {}", graded.ply)
            }
            Some(graded) if self.is_humans(graded) => Ok(graded.ply),
            Some(graded) => refuse!(State, "ply {} was the computer's move", graded.ply),
            None => refuse!(Syntax, "the plies are 1 to {}, not {}", moves.len(), quoted(typed)),
        }
    }

    pub fn back(&mut self) -> Result<()> {
        let study = self.study.as_mut().filter(|study| study.retried.is_some());
        let study =
            study.ok_or_else(|| error!(State, "back ends a retry, and there is none; undo takes back a move"))?;
        study.retried = None;
        self.game.goto(study.end)
    }

    /// The end of the game, while the board waits for a better move in it.
    pub fn retried_end(&self) -> Option<usize> {
        self.study.as_ref().filter(|study| study.is_retrying).map(|study| study.end)
    }

    pub fn stop_retrying(&mut self) {
        self.study.iter_mut().for_each(|study| study.is_retrying = false);
    }

    /// Whether a move may be played. During a retry it must be a good one.
    pub fn accepts(&mut self, legal: <S::Game as Position>::Move) -> Result<bool> {
        let Some(Study { review, retried: Some(ply), is_retrying: true, .. }) = &self.study else { return Ok(true) };
        let (known, named) = (review.moves[ply - 1].clone(), self.position().named(legal));
        let graded = match named {
            _ if named == known.played => known,
            _ if named == known.best => GradedMove { grade: Grade::Best, after: known.before, holds: true, ..known },
            _ => self.think(|game, search| game.why(Some(named), search))?.0,
        };
        if !graded.holds {
            show!("Not that: {}. {}\nTry again.", verdict(&graded), explanation(&graded));
            return Ok(false);
        }
        show!("Yes: {}. Play on from here, or type retry or back.", verdict(&graded));
        self.stop_retrying();
        Ok(true)
    }
}
