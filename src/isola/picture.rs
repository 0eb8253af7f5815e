//! The board drawn with its coordinates.

use super::game::Game;
use crate::board::Square;

/// The lines of the picture, top row first and layer by layer. `mark` gives a square's text, which
/// must take one column on screen.
pub fn draw(game: &Game, mark: impl Fn(Square) -> String) -> Vec<String> {
    let shape = game.shape();
    let (margin, column) = (shape.height.to_string().len(), shape.width.to_string().len());
    let mut lines = Vec::new();
    for z in 0..shape.depth {
        if shape.depth > 1 {
            lines.push(format!("layer {}", z + 1));
        }
        for y in (0..shape.height).rev() {
            let cells: String =
                (0..shape.width).map(|x| format!("{:column$}{}", "", mark(shape.at(x, y, z)))).collect();
            lines.push(format!("{:>margin$}{cells}", y + 1));
        }
        let ruler: String = (1..=shape.width).map(|x| format!(" {x:>column$}")).collect();
        lines.push(format!("{:margin$}{ruler}", ""));
    }
    lines
}
