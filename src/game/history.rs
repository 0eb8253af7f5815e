//! A tree of one game's moves, with the positions on the way to its current node.

use std::collections::BTreeMap;

use super::keys::NewGame;
use super::notation::{NamedMove, ParsedMove};
use super::request::Edit;
use super::results::Status;
use super::rules::Position;
use super::tree::GameTree;
use crate::error::{Result, refuse};
use crate::search::Level;

#[derive(Clone, Copy)]
pub struct Step<M> {
    pub legal: M,
    pub named: NamedMove,
    pub seat: usize,
    /// Whether the move came off a file's list.
    is_listed: bool,
    /// How many of the list's next moves could not be played, and passed the turn.
    skips: usize,
}

#[derive(Clone)]
pub struct History<P: Position> {
    start: P,
    /// As a step's, before the first move.
    skips: usize,
    tree: GameTree<Step<P::Move>>,
    /// One for each node from the start to the current one.
    positions: Vec<P>,
}

impl<P: Position> History<P> {
    pub fn new(start: P) -> Self {
        Self { positions: vec![start.clone()], start, skips: 0, tree: GameTree::default() }
    }

    pub fn after(start: P, moves: &[ParsedMove]) -> Result<Self> {
        let mut history = Self::new(start);
        history.play_all(moves).map(|()| history)
    }

    pub fn start(&self) -> &P {
        &self.start
    }

    pub fn tree(&self) -> &GameTree<Step<P::Move>> {
        &self.tree
    }

    pub fn position(&self) -> &P {
        &self.positions[self.tree.depth()]
    }

    /// The position before each move of the current line, and the one after the last.
    pub fn positions(&self) -> &[P] {
        &self.positions
    }

    /// Adds the position of a child of the last one. Returns the seats that its move puts out.
    fn enter(&mut self, id: usize) -> Option<Vec<usize>> {
        let (step, mut next) = (self.tree.step(id)?, self.positions.last()?.clone());
        if step.is_listed {
            next.take_listed();
        }
        let out = next.play(step.legal);
        (0..step.skips).for_each(|_| _ = next.take_listed());
        self.positions.push(next);
        out
    }

    fn advance(&mut self, legal: P::Move, is_listed: bool) -> Option<Vec<usize>> {
        let step =
            Step { legal, named: self.position().named(legal), seat: self.position().mover(), is_listed, skips: 0 };
        self.tree.advance(step, |other| other.legal == legal && (other.is_listed || !is_listed));
        self.enter(self.tree.at())
    }

    /// Returns the seats that the move puts out.
    pub fn play(&mut self, legal: P::Move) -> Result<Option<Vec<usize>>> {
        self.tree.require_room(1)?;
        Ok(self.advance(legal, false))
    }

    /// Plays all of `moves`, or none.
    pub fn play_all(&mut self, moves: &[ParsedMove]) -> Result<()> {
        let (mut trial, moves) = (self.position().clone(), self.position().regrouped(moves));
        let check = |(parsed, place)| {
            trial.check(parsed).inspect(|&legal| _ = trial.play(legal)).map_err(|cause| match parsed {
                ParsedMove::Column(_) if moves.len() == 1 => cause,
                ParsedMove::Column(_) => cause.within(format_args!("drop {place}")),
                _ => cause.within(format_args!("move {place}")),
            })
        };
        let checked = moves.iter().zip(1..).map(check).collect::<Result<Vec<_>>>()?;
        self.tree.require_room(checked.len())?;
        checked.into_iter().for_each(|legal| _ = self.advance(legal, false));
        Ok(())
    }

    /// Plays up to `count` of the moves that a file listed, until one wins. Returns the places in the list of those
    /// that were skipped, and how many were played.
    pub fn replay(&mut self, count: u64) -> Result<(Vec<usize>, usize)> {
        let (places, mut skipped, mut played) = (self.position().listed_places(count)?, Vec::new(), 0);
        self.tree.require_room(places.len().min(self.position().size().iter().product()))?;
        while let Some(place) =
            self.position().listed_places(0).ok().map(|next| next.start).filter(|at| places.contains(at))
            && !matches!(self.position().standing(), Status::Winner(_))
        {
            let mut next = self.position().clone();
            match next.take_listed() {
                Some(legal) if !self.tree.keeps_child(|other| other.legal == legal && !other.is_listed) => {
                    self.advance(legal, true);
                    played += 1;
                }
                None if self.tree.end_line() => {
                    *self.tree.current_step().map_or(&mut self.skips, |step| &mut step.skips) += 1;
                    self.positions[self.tree.depth()] = next;
                    skipped.push(place);
                }
                _ if place > places.start => break,
                _ => refuse!(State, "the moves kept from here do not use drop {place} of the file; prune them first"),
            }
        }
        Ok((skipped, played))
    }

    pub fn undo(&mut self, moves: u64) -> Result<()> {
        let played = self.tree.depth();
        if moves > played as u64 {
            refuse!(State, "cannot take back {moves} of the {played} {}s played", P::KIND.noun());
        }
        self.tree.undo(moves as usize);
        self.positions.truncate(self.tree.depth() + 1);
        Ok(())
    }

    pub fn redo(&mut self, moves: u64) -> Result<()> {
        let ahead = self.tree.ahead().take(moves.try_into().unwrap_or(usize::MAX)).count();
        if moves > ahead as u64 {
            refuse!(State, "cannot redo {moves} of the {ahead} {}s taken back", P::KIND.noun());
        }
        for _ in 0..moves {
            self.tree.redo();
            self.enter(self.tree.at());
        }
        Ok(())
    }

    /// Returns how many moves it had to play to get there.
    pub fn goto(&mut self, id: u64) -> Result<usize> {
        let id = self.tree.find(id)?;
        let (depth, way) = self.tree.route(id);
        self.positions.truncate(depth + 1);
        way.iter().for_each(|&id| _ = self.enter(id));
        self.tree.goto(id);
        Ok(way.len())
    }

    pub fn promote(&mut self, id: u64) -> Result<()> {
        self.tree.find(id).map(|id| self.tree.promote(id))
    }

    pub fn prune(&mut self, id: u64) -> Result<()> {
        self.tree.prune(self.tree.find(id)?)?;
        self.positions.truncate(self.tree.depth() + 1);
        Ok(())
    }

    pub fn comment(&mut self, text: &str) -> Result<()> {
        self.tree.set_comment(text)
    }

    /// The edits that set up the start. A `whole` set-up begins a new game even before a position, so that no
    /// earlier level lingers.
    fn set_up(&self, seed: Option<u64>, level: Option<Level>, whole: bool) -> Vec<Edit> {
        match (self.start.as_edit(), self.start.keys().for_fen()) {
            (Edit::New(new), _) => vec![Edit::New(new.seeded(seed, level))],
            (position, new) if whole || new != NewGame::standard(P::KIND) => {
                vec![Edit::New(new.seeded(seed, level)), position]
            }
            (position, _) => vec![position],
        }
    }

    /// The edits that lead to the current node.
    pub fn edits(&self, seed: Option<u64>, level: Option<Level>) -> Vec<Edit> {
        self.with_line(self.set_up(seed, level, false))
    }

    fn with_line(&self, mut edits: Vec<Edit>) -> Vec<Edit> {
        [None].into_iter().chain(self.tree.line().map(Some)).for_each(|step| self.write(step, &mut edits));
        edits
    }

    /// The edits that rebuild the whole tree. They number its nodes afresh.
    pub fn record_edits(&self, seed: Option<u64>, level: Option<Level>) -> Vec<Edit> {
        let (mut edits, mut numbers, mut at) = (self.set_up(seed, level, true), BTreeMap::new(), 0);
        if self.tree.is_plain() {
            return self.with_line(edits);
        }
        for ((id, parent), number) in self.tree.below(0).zip(0..) {
            edits.extend((parent != at).then(|| Edit::Goto(numbers[&parent])));
            self.write(self.tree.step(id), &mut edits);
            edits.extend(self.tree.comment(id).map(|text| Edit::Comment(text.into())));
            numbers.insert(id, number);
            at = id;
        }
        edits.extend((at != self.tree.at()).then(|| Edit::Goto(numbers[&self.tree.at()])));
        edits
    }

    /// Adds the edits of a step, or of the start.
    fn write(&self, step: Option<&Step<P::Move>>, edits: &mut Vec<Edit>) {
        edits.extend(step.filter(|step| !step.is_listed).map(|step| Edit::Play(vec![step.named.into()])));
        match (step.map_or(self.skips, |step| step.skips + usize::from(step.is_listed)) as u64, edits.last_mut()) {
            (0, _) => {}
            (listed, Some(Edit::Replay(count))) => *count += listed,
            (listed, _) => edits.push(Edit::Replay(listed)),
        }
    }
}
