//! Texts that hold a game's moves and no board.

use std::collections::BTreeSet;

use super::{Comment, STANDARD, Settings, exports};
use crate::board::Point;
use crate::connect4::fen::legal_drop;
use crate::connect4::game::Game;
use crate::connect4::grid::{Grid, MAX_SIDE};
use crate::connect4::notation::{Landing, label, leading_drops, linked, parse_landings, words};
use crate::error::{ErrorCode, Result, refuse};
use crate::text::Document;

/// A start, the columns played from there, counted from 1, and where they lead.
pub struct Played {
    pub start: Game,
    pub drops: Vec<u64>,
    pub end: Game,
}

/// `None` for a text that is no list of moves.
pub fn played(text: &str, typed: &Settings) -> Result<Option<Played>> {
    if let Some(found) = exports::moves(text, typed) {
        return found.and_then(|(settings, moves)| play(&moves, &settings)).map(Some).map_err(|cause| cause.on_line(1));
    }
    let Some((line, list)) = list(text, typed).filter(|(_, list)| !is_cells(list, typed)) else { return Ok(None) };
    // A 0 is an empty cell, and most words are no game.
    let highest = if list.contains(char::is_alphabetic) { typed.sides().unwrap_or(STANDARD)[0] } else { MAX_SIDE };
    let moves = match parse_landings(&list, typed.base.unwrap_or(1)) {
        Err(cause) if cause.code() == ErrorCode::Illegal => return Err(cause.on_line(line)),
        moves if linked(&list).is_some() => moves.map_err(|cause| cause.on_line(line))?,
        Ok(moves) if !moves.is_empty() && moves.iter().all(|move_| (1..=highest as u64).contains(&move_.0)) => moves,
        _ => return Ok(None),
    };
    // So starts a board's file, as Prolog or as a spreadsheet.
    let has_commas = list.contains(',') && text.contains(&list) && list.chars().all(|c| c.is_ascii_digit() || c == ',');
    let is_row = has_commas || list.ends_with("].");
    if is_row && *typed == Settings::default() {
        refuse!(at line, "a list of drops with no board: is the file cut off? If it is a whole game, add base=1 or size=WxH");
    }
    play(&moves, typed).map(Some).map_err(|cause| cause.on_line(line))
}

/// What may be a list, without its title and its score, and the line where it starts.
fn list(text: &str, typed: &Settings) -> Option<(usize, String)> {
    let document = Document::new(text).ok()?;
    let mut lines: Vec<(usize, &str)> = document.lines().filter(|(_, line)| !line.trim().is_empty()).collect();
    // A row of a board has no word of four different letters.
    let is_title = |line: &str| {
        line.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().collect::<BTreeSet<_>>().len() > 3)
            && !line.contains(['_', '/'])
    };
    if lines.len() > 1 && is_title(lines[0].1) {
        lines.remove(0);
    }
    let (number, first) = (lines[0].0, lines[0].1.trim());
    let list = match &lines[..] {
        // In a link, % starts no comment.
        [_] if linked(first).is_some() => text.lines().nth(number - 1)?.trim().into(),
        [_] => {
            let line = first
                .split_once([':', '='])
                .filter(|(name, _)| name.contains("moves"))
                .map_or(first, |(_, moves)| moves);
            let has_score = !is_cells(line, typed)
                && !line.contains("].")
                && line
                    .split([' ', '\t', ',', ';'])
                    .skip(1)
                    .all(|field| field.is_empty() || field.trim_end_matches([']', '"']).parse::<f64>().is_ok());
            has_score.then(|| leading(line, typed).ok()).flatten().unwrap_or_else(|| line.trim().into())
        }
        _ => {
            let is_column = lines
                .iter()
                .all(|(_, line)| !line.starts_with(' ') && !line.trim_end().contains([' ', '\t', ',', ';']));
            let is_one_list = first.starts_with('[') || words(first).first().is_some_and(|word| label(word) == Some(1));
            (is_column || is_one_list).then(|| lines.iter().map(|(_, line)| *line).collect::<Vec<_>>().join("\n"))?
        }
    };
    Some((number, list))
}

fn leading(line: &str, settings: &Settings) -> Result<String> {
    leading_drops(line, settings.sides().unwrap_or(STANDARD)[0], settings.base.unwrap_or(1))
}

/// Whether a list is a board's cells. A game of as many moves would have used every column.
fn is_cells(list: &str, settings: &Settings) -> bool {
    let ([width, height], words) = (settings.sides().unwrap_or(STANDARD), words(list.trim()));
    settings.layout.is_some()
        || (words.len() >= width.saturating_mul(height) && words.into_iter().collect::<BTreeSet<_>>().len() < width)
}

/// The move string that starts a line of a table, or `None` if the line is a board or another program's export.
#[cfg(feature = "cli")]
pub fn move_string(line: &str, settings: &Settings) -> Option<Result<String>> {
    // The usual line needs no weighing: its first word is too long for a column, and too short for a board.
    let ([width, height], word) = (settings.sides().unwrap_or(STANDARD), line.split(' ').next()?);
    if (3..width.saturating_mul(height)).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(Ok(word.into()));
    }
    let is_board =
        line.starts_with("{\"") || line.starts_with("[[") || crate::text::fen::is_fen(line) || is_cells(line, settings);
    (!is_board).then(|| leading(line, settings))
}

/// One line of a table of positions. Anything may follow a move string.
#[cfg(feature = "cli")]
pub fn read_line(line: &str, settings: &Settings) -> Result<Played> {
    if let Some(moves) = move_string(line, settings) {
        return play(&parse_landings(&moves?, settings.base.unwrap_or(1))?, settings);
    }
    let board = || super::read_board(line, settings).map(|end| Played { start: end.clone(), drops: Vec::new(), end });
    played(line, settings).transpose().unwrap_or_else(board).map_err(|cause| cause.without_line())
}

fn play(moves: &[Landing], settings: &Settings) -> Result<Played> {
    let [width, height] = settings.size.unwrap_or(STANDARD.map(|side| side as u64));
    let start = Comment { first: settings.turn, ..Comment::default() }.game(
        settings,
        Grid::empty(width, height)?,
        Vec::new(),
    )?;
    let mut end = start.clone();
    for (&(x, row), place) in moves.iter().zip(1..) {
        let legal = match row {
            Some(y) => legal_drop(end.board(), Point { x, y, z: None }),
            None => end.board().legal_drop(x),
        };
        let legal =
            legal.map_err(|cause| if moves.len() > 1 { cause.within(format_args!("drop {place}")) } else { cause });
        end.play(
            legal.map_err(|cause| if settings.base == Some(0) { cause.within("counting from 1") } else { cause })?,
        );
    }
    Ok(Played { start, drops: moves.iter().map(|&(column, _)| column).collect(), end })
}
