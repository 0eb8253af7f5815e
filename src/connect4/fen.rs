//! The FEN and moves of Fairy-Stockfish's and Cute Chess's `cfour`.

use super::board::Board;
use super::game::Game;
use super::grid::{Cell, Grid};
use super::rules::Rules;
use crate::board::Point;
use crate::error::{Result, quoted, refuse};
use crate::text::fen;

/// The column of a drop that names its landing cell.
pub fn legal_drop(board: &Board, cell: Point) -> Result<usize> {
    let column = board.legal_drop(cell.x)?;
    if cell.y != board.top(column) as u64 + 1 || cell.z.is_some() {
        refuse!(Illegal, "a piece dropped in column {} lands in row {}, not {}", cell.x, board.top(column) + 1, cell.y);
    }
    Ok(column)
}

/// Says why a board has no FEN, if it has none.
pub fn check(board: &Board) -> Result<()> {
    if !board.rules().is_duel() || board.rules().connect != 4 || board.grid().width() > 26 {
        refuse!(State, "cfour is for two players, lines of four and at most 26 columns");
    }
    Ok(())
}

pub fn write(game: &Game) -> Result<String> {
    let (board, grid) = (game.board(), game.board().grid());
    check(board)?;
    let symbol = |column, row| match grid[(column, row)] {
        Cell::Empty => None,
        Cell::Wall => Some('*'),
        Cell::Piece(player) => Some(if player == 1 { 'P' } else { 'p' }),
    };
    let in_hand = |player| {
        (grid.width() * grid.height())
            .div_ceil(2)
            .saturating_sub(grid.pieces().filter(|&owner| owner == player).count())
    };
    let rows = fen::write_rows(grid.width(), grid.height(), symbol);
    let round = game.first_round + (game.drops + u64::from(board.turn() == 1)) / 2;
    let mover = if board.turn() == 1 { 'w' } else { 'b' };
    Ok(format!("{rows}[{}{}] {mover} - - 0 {round}", "P".repeat(in_hand(1)), "p".repeat(in_hand(2))))
}

/// The pieces in hand may be left out, and are not counted: a player drops until the board is full.
pub fn read(text: &str) -> Result<Game> {
    let fields = fen::Fields::split(text)?;
    let (rows, hand) = fields.board.split_once('[').unwrap_or((fields.board, "]"));
    if hand.trim_start_matches(['P', 'p', '-']) != "]" || fields.third.or(fields.fourth).is_some() {
        refuse!(Syntax, "a cfour FEN has only P and p in hand, and - in its third and fourth fields");
    }
    let cell = |symbol| match symbol {
        'P' => Some(Cell::Piece(1)),
        'p' => Some(Cell::Piece(2)),
        '*' => Some(Cell::Wall),
        _ => None,
    };
    let rows = fen::read_rows(rows, Cell::Empty, cell)?;
    let mut grid = Grid::empty(rows[0].len() as u64, rows.len() as u64)?;
    grid.spots().for_each(|(column, row)| grid[(column, row)] = rows[row][column]);
    let turn = match fields.mover {
        'w' => 1,
        'b' => 2,
        other => refuse!(Syntax, "the FEN's player to move is w or b, not {}", quoted(&other.to_string())),
    };
    let mut game = Game::new(Board::new(grid, Rules::STANDARD, turn), 1, Vec::new());
    check(game.board())?;
    game.first_round = fields.counters[1];
    Ok(game)
}
