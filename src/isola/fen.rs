//! FEN and UCI's spelling of squares, extended to every variation.
//!
//! The fields are the board, the mover, the players who are out, the fixed homes, and two counters.
//! A piece that is not yet placed is absent. The step and the cross are those of the game that reads the FEN.

use super::game::{Cell, Game, PIECES, Setup};
use super::rules::{Player, Start, Style};
use crate::board::{Point, Shape, Step};
use crate::error::{Result, error, quoted, refuse};
use crate::text::fen;

/// Fairy-Stockfish spells two knights so.
const KNIGHTS: &str = "Nn";
const MOVERS: &str = "wb345678";

/// `d1`, or `d1:2` in 3-D.
pub fn square_name(point: Point) -> String {
    let layer = point.z.map(|z| format!(":{z}")).unwrap_or_default();
    format!("{}{}{layer}", char::from(b'a' + point.x as u8 - 1), point.y)
}

fn letter(letters: &str, player: Player) -> char {
    char::from(letters.as_bytes()[player.index()])
}

fn player(letters: &str, letter: char) -> Option<Player> {
    letters.find(letter).map(|seat| Player(seat as u8))
}

/// Fairy-Stockfish's variants imply their fixed homes, so `with_homes` is false for them.
pub fn write(game: &Game, with_homes: bool) -> String {
    let shape = game.shape();
    let symbol = |x, y, z| match game.cell(shape.at(x, y, z)) {
        Cell::Empty => None,
        Cell::Crossed => Some('*'),
        Cell::Piece(player) => Some(letter(game.letters, player)),
    };
    let layers: Vec<_> =
        (0..shape.depth).map(|z| fen::write_rows(shape.width, shape.height, |x, y| symbol(x, y, z))).collect();
    let out: String = game.out().map(|player| letter(MOVERS, player)).collect();
    let homes = game.rules().fixed().into_iter().filter(|_| with_homes).map(|square| square_name(shape.point(square)));
    let [out, homes] =
        [out, homes.collect::<Vec<_>>().join(",")].map(|field| if field.is_empty() { "-".into() } else { field });
    let [turns, round] = game.counters;
    format!("{} {} {out} {homes} {turns} {round}", layers.join("|"), letter(MOVERS, game.position().mover))
}

/// Every field after the board may be left out. `implied_homes` stand when the FEN names none.
pub fn read(current: &Game, text: &str, implied_homes: &[Point]) -> Result<Game> {
    let fields = fen::Fields::split(text)?;
    let has_knights = current.rules().style.step == Step::Knight && fields.board.contains(['N', 'n']);
    let letters = if has_knights { KNIGHTS } else { PIECES };
    let (shape, cells) = read_board(fields.board, letters)?;
    let seat = |letter: char| {
        player(MOVERS, letter).ok_or_else(|| {
            error!(Syntax, "the FEN names a player {}; they are w, b and 3 to 8", quoted(&letter.to_string()))
        })
    };
    let home = |name: &str| match fen::square(name) {
        Ok(("", point)) => shape.square(point),
        _ => refuse!(Syntax, "the FEN's fixed home {} is not a square", quoted(name)),
    };
    let fixed: Vec<_> = match fields.fourth {
        Some(homes) => homes.split(',').map(home).collect::<Result<_>>()?,
        None => implied_homes.iter().filter_map(|&point| shape.square(point).ok()).collect(),
    };
    let out = fields.third.unwrap_or_default().chars().map(seat).collect::<Result<_>>()?;
    let (mover, mut style, mut seats) = (seat(fields.mover)?, current.rules().style, 0);
    // In Isola itself a missing piece is a slip. Elsewhere the mover has yet to place it, and so may later seats.
    if style != Style::default() && !cells.contains(&Cell::Piece(mover)) {
        (style.start, seats) = (Start::Free, current.rules().players.max(mover.index() + 1));
    } else if !fixed.is_empty() {
        style.start = Start::Homes;
    }
    let mut game = current.set_up(&Setup { shape, cells, mover, out, fixed, style, seats })?;
    game.counters = fields.counters;
    game.letters = if game.rules().players > letters.len() { PIECES } else { letters };
    Ok(game)
}

fn read_board(board: &str, letters: &str) -> Result<(Shape, Vec<Cell>)> {
    let cell = |symbol| match symbol {
        '*' => Some(Cell::Crossed),
        _ => player(letters, symbol).map(Cell::Piece),
    };
    let (mut shape, mut cells) = (None::<Shape>, Vec::new());
    for (layer, depth) in board.split('|').zip(1..) {
        let rows = fen::read_rows(layer, Cell::Empty, cell)?;
        let grown = Shape::new(rows[0].len() as u64, rows.len() as u64, depth)?;
        if shape.replace(grown).is_some_and(|first| (first.width, first.height) != (grown.width, grown.height)) {
            refuse!(Syntax, "layer {depth} of the FEN is not the size of the first");
        }
        cells.extend(rows.into_iter().flatten());
    }
    Ok((shape.ok_or_else(|| error!(Syntax, "the FEN has no board"))?, cells))
}
