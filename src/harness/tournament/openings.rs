//! Where each game begins: the match's start, a line of a file of openings, and random moves.

use std::path::Path;

use super::contest::{Briefing, Contest, Line};
use crate::error::{Result, refuse};
use crate::game::{Edit, History, NamedMove, NewGame, Opening};
use crate::platform::SeededRng;
use crate::protocol::{parse, record};
use crate::text::{decode, files};

pub enum Start<P: Contest> {
    New(NewGame),
    Position(History<P>),
}

impl<P: Contest> Start<P> {
    /// The seed settles a toss for the first move.
    pub fn game(&self, seed: u64) -> Result<History<P>> {
        match self {
            Self::New(new) => Ok(History::new(P::standard().started(new, seed)?.0)),
            Self::Position(game) => Ok(game.clone()),
        }
    }
}

pub struct Openings<P: Contest> {
    start: Start<P>,
    /// Empty without a file.
    lines: Vec<Line>,
    pub random_moves: usize,
    seed: u64,
}

/// A game as its entrants find it.
pub struct Opened<P: Contest> {
    pub history: History<P>,
    /// The position before `moves`.
    pub briefing: Briefing,
    pub moves: Vec<NamedMove>,
    /// If the line gave one.
    pub fen: Option<String>,
    pub seed: u64,
}

impl<P: Contest> Openings<P> {
    /// Checks every line of `file`.
    pub fn new(start: Start<P>, file: Option<&Path>, random_moves: Option<usize>, seed: u64) -> Result<Self> {
        let random_moves = random_moves.unwrap_or(if file.is_some() { 0 } else { P::OPENING_MOVES });
        let mut openings = Self { start, lines: Vec::new(), random_moves, seed };
        if let Some(path) = file {
            let text = decode(&files::read_argument(path, files::MAX_LARGE_BYTES)?);
            openings.read(&text).map_err(|cause| cause.within(files::name(path)))?;
        }
        Ok(openings)
    }

    fn read(&mut self, text: &str) -> Result<()> {
        let start = self.start.game(self.seed)?;
        for (text, number) in text.lines().zip(1..).filter_map(|(line, number)| Some((parse::content(line)?, number))) {
            self.lines.push(read_line(start.position(), text).map_err(|cause| cause.on_line(number))?);
            self.before_random_moves(self.lines.len() - 1).map_err(|cause| cause.on_line(number))?;
        }
        if self.lines.is_empty() {
            refuse!(File, "it holds no opening");
        }
        Ok(())
    }

    /// How many a file gave.
    pub fn listed(&self) -> Option<usize> {
        (!self.lines.is_empty()).then_some(self.lines.len())
    }

    /// The commands that set up the start.
    pub fn commands(&self) -> Vec<String> {
        match &self.start {
            Start::New(new) => record::commands(P::KIND, &[Edit::New(new.clone())]),
            Start::Position(game) => record::commands(P::KIND, &game.edits(None, None)),
        }
    }

    /// Of the file's openings, however they are spelt.
    pub fn checksum(&self) -> Option<u32> {
        let edits: Vec<_> =
            self.lines.iter().map(|(from, moves)| Edit::Position(from.clone(), moves.clone())).collect();
        self.listed().map(|_| crc32fast::hash(record::commands(P::KIND, &edits).join("\n").as_bytes()))
    }

    /// A line that is used again keeps its toss, for which its moves were checked.
    fn before_random_moves(&self, number: usize) -> Result<(History<P>, P, Option<String>)> {
        let place = self.listed().map_or(number, |count| number % count);
        let mut history = self.start.game(self.seed.wrapping_add(place as u64))?;
        let (from, moves) = self.lines.get(place).map_or((&Opening::Start, &[][..]), |(from, moves)| (from, moves));
        let mut fen = None;
        if let Opening::Fen(text) = from {
            let position = history.position().opened(from, &history.position().fixed_homes())?;
            require_same_rules(&position, history.position())?;
            (history, fen) = (History::new(position), Some(text.clone()));
        }
        let before = history.position().clone();
        history.play_all(moves)?;
        history.position().require_unfinished()?;
        Ok((history, before, fen))
    }

    /// The opening with this number, from 0. Its random moves stop short of one that would end the game.
    pub fn get(&self, number: usize) -> Result<Opened<P>> {
        let ((mut history, before, fen), seed) =
            (self.before_random_moves(number)?, self.seed.wrapping_add(number as u64));
        let (mut count, mut rng) =
            (self.listed().map_or(0, |count| self.lines[number % count].1.len()), SeededRng::new(seed));
        for _ in 0..self.random_moves {
            let legal = history.position().random_move(&mut rng);
            if history.position().after(legal).require_unfinished().is_err() {
                break;
            }
            history.play(legal)?;
            count += 1;
        }
        let moves = history.tree().line().skip(history.tree().depth() - count).map(|step| step.named).collect();
        Ok(Opened { history, briefing: before.briefing(), moves, fen, seed })
    }
}

/// A FEN, a move string, or the words of a `position` command, in which `startpos` is the match's start.
fn read_line<P: Contest>(start: &P, line: &str) -> Result<Line> {
    let words = line.strip_prefix("position ").unwrap_or(line);
    match words.split_whitespace().next().unwrap_or_default() {
        "startpos" | "fen" => parse::position(words),
        board if board.contains('/') && !board.contains("//") => parse::position(&format!("fen {words}")),
        _ => start.read_moves(line),
    }
}

/// A FEN brings its own size, unless the match asks for one.
fn require_same_rules<P: Contest>(position: &P, start: &P) -> Result<()> {
    let is_free = |key| ["first", "start"].contains(&key) || (key == "size" && start.size() == P::standard().size());
    let [found, wanted] = [position, start].map(|game| game.keys().texts(|_, _| true).0);
    if let Some(((key, found), (_, wanted))) =
        found.iter().zip(&wanted).find(|(found, wanted)| found != wanted && !is_free(found.0))
    {
        refuse!(Illegal, "the FEN has {key}={found}, and the match has {key}={wanted}");
    }
    Ok(())
}
