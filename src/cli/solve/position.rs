//! The position on one line of `solve`'s input.

use crate::connect4::file::{self, Layout, Settings};
use crate::connect4::notation::{leading_drops, parse_drops_from};
use crate::connect4::{Board, Game, fen};
use crate::error::{Error, Result, refuse};

/// How lines spell their positions.
pub struct Notation {
    pub empty: Board,
    /// Whether lines are boards, not move strings.
    pub boards: bool,
    pub layout: Option<Layout>,
    /// The number of the leftmost column.
    pub base: u64,
}

impl Notation {
    /// The part of a line that its answer repeats, and the unfinished position there.
    pub fn read(&self, line: &str) -> (String, Result<Board>) {
        let (echo, board) = match leading_drops(line, self.empty.grid().width(), self.base) {
            _ if self.boards => (line.trim().into(), self.board(line.trim())),
            Ok(moves) => (moves.clone(), self.after(&moves)),
            Err(cause) => (line.split_whitespace().next().unwrap_or_default().into(), Err(cause)),
        };
        (echo, board.and_then(|board| board.require_unfinished().map(|()| board)))
    }

    fn after(&self, moves: &str) -> Result<Board> {
        let mut game = Game::new(self.empty.clone(), 1, Vec::new());
        let played = game.drop_all(&parse_drops_from(moves, self.base)?);
        played.map_err(|cause| if self.base == 0 { cause.within("counting from 1") } else { cause })?;
        Ok(game.board().clone())
    }

    fn board(&self, line: &str) -> Result<Board> {
        let (empty, rules) = (self.empty.grid(), *self.empty.rules());
        let settings = Settings {
            players: Some(2),
            size: Some([empty.width() as u64, empty.height() as u64]),
            layout: self.layout,
            ..Settings::default()
        };
        let game = if line.contains('/') {
            fen::read(line)?
        } else {
            file::read(line, &settings).map_err(Error::without_line)?
        };
        let grid = game.board().grid();
        if (grid.width(), grid.height()) != (empty.width(), empty.height()) {
            refuse!(Illegal, "this board is {0}x{1}; add size={0}x{1}", grid.width(), grid.height());
        }
        let board = Board::new(grid.clone(), rules, game.board().turn());
        // One table serves the whole run, and its entries hold for one shape of board.
        if grid.pieces().count() + board.fillable() != self.empty.fillable() {
            refuse!(Limit, "this board has walls or floating pieces; use c4 load and c4 solve");
        }
        Ok(board)
    }
}
