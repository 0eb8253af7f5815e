//! Reads a game from any of the four representations, a bare grid, a picture or a FEN.

use std::collections::BTreeSet;

use super::squares::{Squares, cell, point};
use crate::board::{Point, Shape, Square};
use crate::error::{Result, error, quoted, refuse};
use crate::isola::fen;
use crate::isola::game::{Cell, Game, Setup};
use crate::isola::rules::{Cross, Player, Style, start_squares};
use crate::text::fen::is_fen;
use crate::text::{self, Document, Item, Mark, Term, Value};

const FACTS: [&str; 11] =
    ["board", "size", "turn", "out", "homes", "step", "cross", "start", "players", "to_move", "current_player"];
/// The facts that can also be typed as keys.
pub const KEYS: [&str; 5] = ["step", "cross", "start", "players", "turn"];

pub fn read(current: &Game, text: &str) -> Result<Game> {
    read_with(current, text, &[])
}

/// `keys` win over the file's facts. A grid or a FEN cannot state its rules, and so keeps those of `current`.
pub fn read_with(current: &Game, text: &str, keys: &[(&str, String)]) -> Result<Game> {
    let mut found = Found { style: current.rules().style, ..Found::default() };
    found.take_keys(keys)?;
    if is_fen(text) {
        let players = found.seats.max(2) as u64;
        let styled = current.restarted_as(found.style, Shape::flat(7, 7), players, Player(0), false)?;
        return fen::read(&styled, text, &[]).map_err(|cause| cause.on_line(1));
    }
    // The knights' course draws an open square blank, and a blocked one as a dash.
    let (has_blanks, dashes) = (text.contains("|   |"), text.lines().position(|line| line.contains("| - |")));
    let mut document = match dashes {
        _ if has_blanks && found.style.cross == Cross::Trail => {
            Document::new(&text.lines().map(|line| line.trim_end().replace("| - ", "| x ") + "\n").collect::<String>())?
        }
        Some(index) if has_blanks => {
            refuse!(at index + 1, "some cells are blank and some are -; if - is a trail, add step=knight cross=trail start=free")
        }
        _ => Document::new(text)?,
    };
    let last_line = document.last_line();
    let is_program = document.is_program(&FACTS[..1], &FACTS[..5]);
    let is_grid = !is_program && document.is_bare_grid(&FACTS, |mark| cell(mark).is_some());
    if is_grid {
        found.take_grid(&mut document)?;
    } else {
        found.style = Style::default();
        found.take_terms(match is_program {
            true => document.program_facts(&FACTS, is_ours)?.into_iter().map(Item::Term).collect(),
            false => document.items(&FACTS)?,
        })?;
    }
    found.take_keys(keys)?;
    current.set_up(&found.into_setup(last_line, is_grid)?).map_err(|cause| cause.on_line(last_line))
}

/// A program may use the names of our facts for its own ends, as in `size([], 0).`
fn is_ours(name: &str, arguments: &[Term]) -> bool {
    let marks: Vec<Mark> = arguments.iter().flat_map(Term::leaves).collect();
    let is_number = |mark: &Mark| mark.number().is_ok();
    match (name, arguments) {
        ("board", [board]) => board.list().is_ok() && marks.len() > 1,
        ("board", _) => marks.len() > 2 && marks[..2].iter().all(is_number),
        ("size", _) => marks.iter().all(is_number) && arguments.iter().all(|side| side.list().is_err()),
        ("homes", [_]) => true,
        ("out", [_]) => marks.iter().all(|mark| Player::named(&mark.text).is_some()),
        (_, [value]) => value.mark().is_ok_and(|value| Found::default().take_value(name, &value).is_ok()),
        _ => false,
    }
}

/// What a file has said so far.
#[derive(Default)]
struct Found {
    squares: Squares,
    style: Style,
    seats: usize,
    mover: Option<(usize, Player)>,
    out: Vec<(usize, Player)>,
    homes: Option<Term>,
    /// The facts that may stand only once.
    said: BTreeSet<String>,
}

impl Found {
    fn take_terms(&mut self, items: Vec<Item>) -> Result<()> {
        let mut loose_lists = Vec::new();
        let last = items.len().saturating_sub(1);
        for (index, item) in items.into_iter().enumerate() {
            match item {
                Item::Prose(lines) => {
                    text::check_prose(&lines, index > 0 && index < last, |mark| cell(mark).is_some())?
                }
                Item::Term(Term { line, value: Value::Fact(name, arguments) }) => {
                    self.take_fact(line, &name, arguments)?
                }
                Item::Term(list) => loose_lists.push(list),
            }
        }
        match loose_lists.len() {
            0 => Ok(()),
            1 => self.squares.take_board(&loose_lists[0]),
            _ => self.squares.take_board(&Term { line: loose_lists[0].line, value: Value::List(loose_lists) }),
        }
    }

    fn take_fact(&mut self, line: usize, name: &str, arguments: Vec<Term>) -> Result<()> {
        if !["board", "out"].contains(&name) && !self.said.insert(name.into()) {
            refuse!(at line, "a second {name}(...) fact");
        }
        match (name, &arguments[..]) {
            ("board", [board]) => self.squares.take_board(board)?,
            ("board", [_, _, ..]) => self.squares.take_placed(&Term { line, value: Value::Tuple(arguments) })?,
            ("size", _) => {
                let sides: Vec<Mark> = arguments.iter().flat_map(Term::leaves).collect();
                let Point { x, y, z } =
                    point(line, &if sides.len() == 1 { [&sides[..], &sides[..]].concat() } else { sides })?;
                self.squares.size =
                    Some((line, Shape::new(x, y, z.unwrap_or(1)).map_err(|cause| cause.on_line(line))?));
            }
            ("out", [names]) => names.leaves().iter().try_for_each(|player| self.take_value(name, player))?,
            ("homes", [homes]) => self.homes = Some(homes.clone()),
            (_, [value]) => self.take_value(name, &value.mark()?)?,
            _ => refuse!(at line, "{name}(...) takes one argument"),
        }
        Ok(())
    }

    fn take_value(&mut self, name: &str, Mark { line, text }: &Mark) -> Result<()> {
        let wrong = |values| error!(at * line, "{name} takes {values}, not {}", quoted(text));
        let player = || Player::named(text).map(|player| (*line, player)).ok_or_else(|| wrong("c, h or 3 to 8"));
        match name {
            "step" => self.style.step = text.parse().map_err(|_| wrong("king, knight or queen"))?,
            "cross" => self.style.cross = text.parse().map_err(|_| wrong("any or trail"))?,
            "start" => self.style.start = text.parse().map_err(|_| wrong("homes or free"))?,
            "players" => self.seats = text.parse().map_err(|_| wrong("a number"))?,
            "out" => self.out.push(player()?),
            _ => self.mover = Some(player()?),
        }
        Ok(())
    }

    fn take_keys(&mut self, keys: &[(&str, String)]) -> Result<()> {
        let mut take =
            |(name, value): &(&str, String)| self.take_value(name, &Mark { line: 1, text: value.to_lowercase() });
        keys.iter().try_for_each(&mut take).map_err(|cause| error!(Syntax, "{}", cause.without_line()))
    }

    fn take_grid(&mut self, document: &mut Document) -> Result<()> {
        let mover = document.take_mover(|word| Player::named(word).is_some());
        mover.iter().try_for_each(|mover| self.take_value("turn", mover))?;
        let grid = document.grid(|mark| cell(mark).is_some())?;
        grid.layers.into_iter().try_for_each(|rows| self.squares.take_layer(document, rows))?;
        for (line, words) in grid.notes {
            match words.split_whitespace().collect::<Vec<_>>()[..] {
                [name @ ("turn" | "out"), player] if name == "turn" || Player::named(player).is_some() => {
                    self.take_value(name, &Mark { line, text: player.into() })?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn into_setup(self, last_line: usize, is_grid: bool) -> Result<Setup> {
        let (shape, cells) = self.squares.cells(last_line)?;
        let out = self.out.iter().map(|&(_, player)| player).collect();
        let mut setup =
            Setup { shape, cells, mover: Player(0), out, fixed: Vec::new(), style: self.style, seats: self.seats };
        // A placement and a step with a trail each fill one square, so those count the turns.
        let filled = setup.cells.iter().filter(|&&cell| cell != Cell::Empty).count();
        if let Some((_, mover)) = self.mover {
            setup.mover = mover;
        } else if is_grid && setup.out.is_empty() && (self.style.cross == Cross::Trail || filled < setup.players()) {
            setup.mover = Player((filled % setup.players()) as u8);
        }
        if let Some((line, player)) =
            self.mover.iter().chain(&self.out).find(|(_, player)| player.index() >= setup.players())
        {
            refuse!(at * line, "player {player} has no piece on the board");
        }
        if let Some(homes) = &self.homes {
            setup.fixed = fixed_homes(homes, &setup)?;
        }
        Ok(setup)
    }
}

fn fixed_homes(homes: &Term, setup: &Setup) -> Result<Vec<Square>> {
    let square =
        |home: &Term| setup.shape.square(point(home.line, &home.leaves())?).map_err(|cause| cause.on_line(home.line));
    match &homes.value {
        Value::Atom(word) if word == "fixed" => Ok(start_squares(setup.shape)[..setup.players()].to_vec()),
        Value::Atom(word) if word == "crossable" => Ok(Vec::new()),
        Value::List(homes) => homes.iter().map(square).collect(),
        _ => refuse!(at homes.line, "homes are fixed, crossable or a list of squares"),
    }
}
