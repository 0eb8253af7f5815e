//! Connect Four for a person: numbered columns.

use super::Screen;
use crate::cli::output::show;
use crate::cli::phrases::{dimmed, painted, seat_style, styled};
use crate::connect4::{Cell, Game, Teams};
use crate::error::Result;
use crate::game::reply::Board;
use crate::game::{GameKind, NamedMove, ParsedMove, Position};
use crate::protocol::parse;

#[derive(Default)]
pub struct Connect4;

impl Screen for Connect4 {
    type Game = Game;
    const HUMAN: usize = 0;
    const HELP: &'static str = "Drop a piece by typing its column's number.";

    fn key(game: &Game) -> String {
        let (grid, rules) = (game.board().grid(), game.board().rules());
        let pieces: Vec<String> = (0..game.players()).map(|seat| painted(seat, seat + 1)).collect();
        let walls = if grid.spots().any(|spot| grid[spot] == Cell::Wall) { ", x is a wall" } else { "" };
        let teams =
            if rules.teams() == Teams::None { String::new() } else { format!(" The teams are {}.", rules.teams()) };
        format!(
            "Marks: {} are the players' pieces{walls}, and - is empty. A line of {} wins.{teams}",
            pieces.join(" "),
            rules.connect
        )
    }

    fn draw(&self, game: &Game, last: Option<NamedMove>, with_options: bool) {
        let (board, grid) = (game.board(), game.board().grid());
        let line = if let Board::Connect4 { line, .. } = game.drawing() { line } else { Vec::new() };
        let mark = |spot @ (column, row)| match grid[spot] {
            Cell::Empty => dimmed('-'),
            Cell::Wall => "x".into(),
            Cell::Piece(player) => match seat_style(usize::from(player - 1)) {
                style if line.contains(&[column + 1, row + 1]) => styled(style.invert(), player),
                style if last == Some(NamedMove::Drop { column: column + 1, row: row + 1 }) => {
                    styled(style.underline(), player)
                }
                style => styled(style, player),
            },
        };
        let (columns, width) = (0..grid.width(), grid.width().to_string().len());
        for row in (0..grid.height()).rev() {
            show!(
                "|{} |",
                columns.clone().map(|column| format!("{:width$}{}", "", mark((column, row)))).collect::<String>()
            );
        }
        show!("+{}-+", "-".repeat((width + 1) * grid.width()));
        let label = |column: usize| {
            if with_options && board.is_full(column) { String::new() } else { (column + 1).to_string() }
        };
        show!(" {}", columns.map(|column| format!(" {:>width$}", label(column))).collect::<String>());
        if !line.is_empty() {
            let cells: Vec<String> = line.iter().map(|[column, row]| format!("{column},{row}")).collect();
            show!("The winning line, by column and row: {}", cells.join(" "));
        }
    }

    fn question(&self, game: &Game) -> String {
        format!("Player {}, which column?", game.board().turn())
    }

    fn answer(&mut self, _: &Game, text: &str) -> Result<Option<ParsedMove>> {
        parse::lone_move(GameKind::Connect4, text).map(Some)
    }
}
