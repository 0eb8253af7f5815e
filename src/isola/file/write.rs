//! Writes a game as Prolog facts.

use crate::board::Square;
use crate::isola::game::Game;

/// The ways to write an Isola board as Prolog facts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// One list of `(x,y,cell)`.
    #[default]
    Tuples,
    /// One list of cells.
    Flat,
    /// A list of rows.
    Rows,
    /// A fact a square.
    Facts,
}

pub fn write(game: &Game, format: Format) -> String {
    let shape = game.shape();
    let (cell, point) = (|square| game.cell(square).symbol(), |square| shape.point(square));
    let squares: Vec<Square> = shape.all().collect();
    let rows = |item: &dyn Fn(Square) -> String| -> Vec<String> {
        squares
            .chunks(shape.width)
            .map(|row| row.iter().map(|&square| item(square)).collect::<Vec<_>>().join(","))
            .collect()
    };
    let list = |lines: Vec<String>| format!("board([\n  {}\n]).\n", lines.join(",\n  "));
    let mut text = match format {
        Format::Tuples => list(rows(&|square| format!("({},{})", point(square), cell(square)))),
        Format::Flat => list(rows(&|square| cell(square).into())),
        Format::Rows => {
            let rows: Vec<_> = rows(&|square| cell(square).into()).iter().map(|row| format!("[{row}]")).collect();
            let layer = |rows: &[String]| format!("[{}]", rows.join(",\n   "));
            list(if shape.depth > 1 { rows.chunks(shape.height).map(layer).collect() } else { rows })
        }
        Format::Facts => {
            let facts = shape.all().map(|square| format!("board(({}),{}).\n", point(square), cell(square)));
            // A program plays by retracting and asserting these.
            format!(":- dynamic board/2, turn/1, out/1.\n{}", facts.collect::<String>())
        }
    };
    text += &format!("size({}).\nturn({}).\n", shape.to_string().replace('x', ","), game.position().mover);
    text.extend(game.out().map(|player| format!("out({player}).\n")));
    text.extend(game.rules().style.keys().map(|(key, value)| format!("{key}({value}).\n")));
    if !game.rules().seats().all(|player| game.position().is_placed(player)) {
        text += &format!("players({}).\n", game.rules().players);
    }
    if game.has_fixed_homes() {
        text += "homes(fixed).\n";
    } else if game.rules().fixed().any() {
        let homes: Vec<_> = game.rules().fixed().into_iter().map(|square| format!("({})", point(square))).collect();
        text += &format!("homes([{}]).\n", homes.join(","));
    }
    text
}
