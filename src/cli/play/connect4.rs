//! Connect Four for a person: numbered columns.

use std::path::Path;

use super::{Engine, Game, Standing, dimmed, painted};
use crate::cli::output::show;
use crate::connect4::{self, Cell, Status};
use crate::engine::SearchRequest;
use crate::error::{Result, error, quoted};
use crate::search::Signal;

pub struct Connect4;

fn name(player: u8) -> String {
    painted(usize::from(player - 1), player)
}

fn play(game: &mut connect4::Game, column: usize) -> String {
    let played = format!("Player {} drops in column {}.", name(game.board().turn()), column + 1);
    game.play(column);
    played
}

impl Game for Connect4 {
    const HUMAN: usize = 0;
    const HELP: &'static str = "Drop a piece by typing its column's number.";

    fn start(engine: &mut Engine, keys: &str) -> Result<()> {
        super::start(&mut engine.connect4, &mut engine.seeds, keys)
    }

    fn names(engine: &Engine) -> Vec<char> {
        ('1'..).take(engine.connect4.game().board().rules().players.into()).collect()
    }

    fn standing(engine: &Engine) -> Standing {
        match engine.connect4.game().board().status() {
            Status::Turn(player) => Standing::ToMove(usize::from(player - 1)),
            Status::Winner(player) => Standing::WonBy(usize::from(player - 1)),
            Status::Draw => Standing::Drawn,
        }
    }

    fn movers(engine: &Engine) -> Vec<usize> {
        engine.connect4.game().drops().map(|(player, _)| usize::from(player - 1)).collect()
    }

    fn take_back(engine: &mut Engine, moves: u64) -> Result<()> {
        engine.connect4.game_mut().undo(moves)
    }

    fn load(engine: &mut Engine, path: &Path) -> Result<()> {
        super::load(&mut engine.connect4, &mut engine.seeds, path)
    }

    fn save(engine: &Engine, path: &Path) -> Result<()> {
        super::save(&engine.connect4, &engine.options, path)
    }

    fn draw(&self, engine: &Engine, with_options: bool) {
        let (board, grid) = (engine.connect4.game().board(), engine.connect4.game().board().grid());
        let column_width = grid.width().to_string().len();
        let mark = |spot| match grid[spot] {
            Cell::Empty => dimmed('-'),
            Cell::Wall => "x".into(),
            Cell::Piece(player) => name(player),
        };
        for row in (0..grid.height()).rev() {
            show!(
                "|{} |",
                (0..grid.width())
                    .map(|column| format!("{:column_width$}{}", "", mark((column, row))))
                    .collect::<String>()
            );
        }
        show!("+{}-+", "-".repeat((column_width + 1) * grid.width()));
        let label = |column: usize| {
            if with_options && board.is_full(column) { String::new() } else { (column + 1).to_string() }
        };
        show!(" {}", (0..grid.width()).map(|column| format!(" {:>column_width$}", label(column))).collect::<String>());
    }

    fn question(&self, engine: &Engine) -> String {
        format!("Player {}, which column?", engine.connect4.game().board().turn())
    }

    fn answer(&mut self, engine: &mut Engine, text: &str) -> Result<()> {
        let number = text.parse().map_err(|_| error!(Syntax, "expected a column number, not {}", quoted(text)))?;
        let column = engine.connect4.game().board().legal_drop(number)?;
        show!("{}", play(engine.connect4.game_mut(), column));
        Ok(())
    }

    fn think(engine: &mut Engine, request: &SearchRequest, is_hint: bool, signal: &Signal) -> Result<Vec<String>> {
        let column = super::choose(&mut engine.connect4, engine.seeds, &engine.options, request, is_hint, signal)?;
        Ok(vec![if is_hint {
            format!("Hint: column {}.", column + 1)
        } else {
            play(engine.connect4.game_mut(), column)
        }])
    }
}
