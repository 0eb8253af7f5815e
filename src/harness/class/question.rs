//! What a part can ask: its boards, how an answer is judged, and what the right answers earn.

use std::collections::BTreeSet;

use super::isola;
use crate::connect4::{fewest::FewestDrops, file};
use crate::error::{Result, error, quoted};
use crate::game::Query;
use crate::harness::exercises::answer::{expected, fault};
use crate::harness::exercises::boards::{Exercise, Fixed, exercises};
use crate::platform::SeededRng;
use crate::protocol::parse::{self, QUERIES};

/// How often a question with few possible answers is put, so that guessing earns nothing.
const REPEATS: usize = 3;
/// How often a choice is asked for. A fair choice of two comes out the same every time once in 500,000.
const CHOICES: usize = 20;
const ISOLA: [(&str, Question); 5] = [
    ("item", Question::Item),
    ("neighbours", Question::Neighbours),
    ("options", Question::Options),
    ("step", Question::Step),
    ("cross", Question::Cross),
];

#[derive(Clone, Copy)]
pub enum Question {
    Connect4(Query),
    Item,
    Neighbours,
    Options,
    Step,
    Cross,
}

/// One case of a question.
pub struct Board {
    /// For a person.
    pub picture: String,
    /// The goal's inputs, as Prolog.
    pub(super) inputs: String,
    pub(super) key: Key,
    /// Orders the boards from the smallest.
    pub(super) size: (usize, usize),
    /// How many drops deep a search must go.
    pub(super) depth: usize,
}

pub enum Key {
    /// In the handout's form, without the board.
    Query(String),
    /// Each of the needed answers, and no others but spare ones.
    Set { needed: BTreeSet<String>, spare: BTreeSet<String> },
    /// Any one of these.
    Choice(BTreeSet<String>),
}

/// What is wrong with an answer, as the rest of a sentence about the program, and the credit that it still earns.
pub struct Fault(pub String, pub f64);

impl Question {
    pub fn named(name: &str) -> Result<Self> {
        let name = name.to_ascii_lowercase();
        if QUERIES.contains(&name.as_str())
            && let Some(query) = parse::query(&name, "")
        {
            return query.map(Self::Connect4);
        }
        let names = || [&QUERIES[..], &ISOLA.map(|(name, _)| name)].concat().join(", ");
        let found = ISOLA.iter().find(|(known, _)| *known == name).map(|&(_, question)| question);
        found.ok_or_else(|| error!(File, "no question {}; there are {}", quoted(&name), names()))
    }

    fn lists_paths(self) -> bool {
        matches!(self, Self::Connect4(Query::FewestDrops { .. }))
    }

    /// A goal must have one variable of each of these groups.
    pub fn variables(self) -> &'static [&'static [&'static str]] {
        match self {
            _ if self.lists_paths() => &[&["Game"], &["Drops"]],
            Self::Connect4(_) => &[&["Game"]],
            Self::Item => &[&["N"], &["List"], &["Item"]],
            Self::Neighbours => &[&["X"], &["Y"], &["NextX"], &["NextY"]],
            Self::Options => &[&["X"], &["Y"], &["Board"], &["Options"]],
            Self::Step => &[&["Options", "Board"], &["Square"]],
            Self::Cross => &[&["Board"], &["Square"]],
        }
    }

    /// How many times the driver asks, and the form of each answer.
    pub fn manner(self) -> (String, &'static str) {
        match self {
            _ if self.lists_paths() => ("all".into(), "term(Drops)"),
            Self::Connect4(_) => (REPEATS.to_string(), "term(true)"),
            Self::Item => (REPEATS.to_string(), "term(Item)"),
            Self::Neighbours => ("all".into(), "square((NextX,NextY))"),
            Self::Options => ("1".into(), "squares(Options)"),
            Self::Step | Self::Cross => (CHOICES.to_string(), "square(Square)"),
        }
    }

    /// The easiest first. Connect Four's are those that `generate` writes for this seed and count.
    pub fn boards(self, count: usize, seed: u64) -> Result<Vec<Board>> {
        let rng = &mut SeededRng::new(seed);
        let mut boards: Vec<Board> = match self {
            Self::Connect4(query) => {
                let exercises = exercises(query, Fixed { size: None, players: None }, count, rng)?;
                exercises.iter().map(|exercise| self.connect4_board(exercise, query)).collect::<Result<_>>()?
            }
            Self::Item => (0..count).map(|_| isola::item(rng)).collect(),
            Self::Neighbours => isola::neighbours(count, rng),
            Self::Options => (0..count).map(|_| isola::options(rng)).collect(),
            Self::Step => (0..count).map(|_| isola::step(rng)).collect(),
            Self::Cross => (0..count).map(|_| isola::cross(rng)).collect(),
        };
        boards.sort_by_key(|board| (self.has_no_win(board), board.depth, board.size.0));
        Ok(boards)
    }

    fn connect4_board(self, exercise: &Exercise, query: Query) -> Result<Board> {
        let board = exercise.game.board();
        let (grid, rows) = (board.grid(), file::framed_rows(board.grid()));
        let answer = expected(&exercise.game, query)?;
        let answer: Vec<&str> = answer.lines().skip(1 + rows.len()).filter(|line| *line != "paths").collect();
        let depth = || FewestDrops::find(board, 1).map_or(board.fillable().div_ceil(3), |fewest| fewest.drops);
        Ok(Board {
            picture: rows.join("\n"),
            inputs: format!("Game = [{}]", rows.join(",")),
            key: Key::Query(answer.join("\n")),
            size: (grid.width() * grid.height(), grid.pieces().count()),
            depth: if self.lists_paths() { depth() } else { 0 },
        })
    }

    /// An unbounded search loops on just these boards, so they come last and are given up apart.
    pub fn has_no_win(self, board: &Board) -> bool {
        self.lists_paths() && board.is_false()
    }

    /// `None` if the answers are right. A solution that comes twice counts once, as it does for `setof`.
    pub fn fault(self, board: &Board, answers: &BTreeSet<String>) -> Option<Fault> {
        let stray = |allowed: &BTreeSet<String>| answers.difference(allowed).next().cloned();
        let reason = match &board.key {
            Key::Query(key) if self.lists_paths() => match answers.iter().find(|path| !path.starts_with('[')) {
                Some(other) => format!("gave {}, which is no list of columns", quoted(other)),
                None => {
                    let paths: String = answers.iter().map(|path| format!("{path}\n")).collect();
                    fault(key, &format!("{paths}{}", !paths.is_empty()))?.replacen("printed", "gave", 1)
                }
            },
            Key::Query(_) if answers.len() > 1 => "gave both answers when it was asked again".into(),
            Key::Query(key) => fault(key, answers.first().map_or("", String::as_str))?,
            _ if answers.contains("false") => "answered false".into(),
            Key::Set { needed, spare } => match stray(&(needed | spare)) {
                Some(extra) => format!("gave the wrong answer {}", quoted(&extra)),
                None => format!("missed {}", needed.difference(answers).next()?),
            },
            Key::Choice(allowed) => match stray(allowed) {
                Some(other) => format!("chose {}, which is not open to it", quoted(&other)),
                None if answers.is_empty() => "chose nothing".into(),
                None if matches!(self, Self::Step) && answers.len() == 1 => {
                    return Some(Fault(format!("chose the same square {CHOICES} times, and so not at random"), 0.5));
                }
                None => return None,
            },
        };
        Some(Fault(reason, 0.0))
    }

    /// The share of the part's points for these credits, a board each. What needs no look at a board earns nothing.
    pub fn share(self, boards: &[Board], credits: &[f64]) -> f64 {
        let mean = |is_false: bool| {
            let credits = boards.iter().zip(credits).filter(|(board, _)| board.is_false() == is_false);
            credits.clone().map(|(_, credit)| credit).sum::<f64>() / credits.count() as f64
        };
        match self {
            _ if self.lists_paths() => mean(false) * (1.0 + mean(true)) / 2.0,
            Self::Connect4(_) => (mean(false) + mean(true) - 1.0).max(0.0),
            _ => mean(false),
        }
    }
}

impl Board {
    fn is_false(&self) -> bool {
        matches!(&self.key, Key::Query(answer) if answer == "false")
    }

    /// The right answer, for a person.
    pub fn expected(&self) -> String {
        let listed = |answers: &BTreeSet<String>| Vec::from_iter(answers.iter().map(String::as_str)).join(" ");
        match &self.key {
            Key::Query(answer) => answer.strip_suffix("\ntrue").unwrap_or(answer).replace('\n', " "),
            Key::Set { needed, .. } if needed.is_empty() => "[]".into(),
            Key::Set { needed, .. } => listed(needed),
            Key::Choice(allowed) => format!("any of {}", listed(allowed)),
        }
    }
}
