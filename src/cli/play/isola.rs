//! Isola for a person: numbered steps, then a cross.

use std::path::Path;

use anstyle::AnsiColor;

use super::{Engine, Game, Standing, dimmed, painted};
use crate::board::Square;
use crate::cli::output::show;
use crate::engine::SearchRequest;
use crate::error::{Result, error};
use crate::isola::{self, Cell, ParsedTurn, Player, Status, Turn, picture};
use crate::protocol::parse;
use crate::search::Signal;

#[derive(Default)]
pub struct Isola {
    /// The step that is waiting for its cross.
    step: Option<Square>,
}

fn name(player: Player) -> String {
    painted(player.index(), player)
}

fn steps(game: &isola::Game) -> Vec<Square> {
    game.rules().steps(game.position()).into_iter().collect()
}

fn play(game: &mut isola::Game, turn: Turn) -> Vec<String> {
    let [step, cross] = [turn.step, turn.cross].map(|square| game.shape().point(square));
    let played = format!("{} steps to {step} and crosses {cross}.", name(game.position().mover));
    std::iter::once(played)
        .chain(game.play(turn).into_iter().map(|player| format!("{} cannot move, and is out.", name(player))))
        .collect()
}

impl Game for Isola {
    const HUMAN: usize = 1;
    const HELP: &'static str =
        "Step by typing an option's number or its square, such as 5 2. Then type a square to cross.";

    fn start(engine: &mut Engine, keys: &str) -> Result<()> {
        super::start(&mut engine.isola, &mut engine.seeds, keys)
    }

    fn names(engine: &Engine) -> Vec<char> {
        engine.isola.game().rules().seats().map(Player::symbol).collect()
    }

    fn standing(engine: &Engine) -> Standing {
        match engine.isola.game().status() {
            Status::Turn(player) => Standing::ToMove(player.index()),
            Status::Winner(player) => Standing::WonBy(player.index()),
        }
    }

    fn movers(engine: &Engine) -> Vec<usize> {
        engine.isola.game().turns().map(|(player, _)| player.index()).collect()
    }

    fn take_back(engine: &mut Engine, moves: u64) -> Result<()> {
        engine.isola.game_mut().undo(moves)
    }

    fn drop_half_move(&mut self) -> bool {
        self.step.take().is_some()
    }

    fn load(engine: &mut Engine, path: &Path) -> Result<()> {
        super::load(&mut engine.isola, &mut engine.seeds, path)
    }

    fn save(engine: &Engine, path: &Path) -> Result<()> {
        super::save(&engine.isola, &engine.options, path)
    }

    fn draw(&self, engine: &Engine, with_options: bool) {
        let game = engine.isola.game();
        let (mover, green) = (game.position().mover, AnsiColor::Green.on_default());
        let options = if with_options && self.step.is_none() { steps(game) } else { Vec::new() };
        let mark = |square| match game.cell(square) {
            _ if self.step == Some(square) => name(mover),
            Cell::Piece(player) if player == mover && self.step.is_some() => dimmed('-'),
            Cell::Piece(player) => name(player),
            Cell::Crossed => "x".into(),
            Cell::Empty if options.contains(&square) => format!("{green}+{green:#}"),
            Cell::Empty => dimmed('-'),
        };
        picture::draw(game, mark).iter().for_each(|line| show!("{line}"));
        let numbered: Vec<_> = options
            .iter()
            .zip(1..)
            .map(|(&square, number)| format!("{green}{number}){green:#} {}", game.shape().point(square)))
            .collect();
        numbered.chunks(8).for_each(|options| show!("{}", options.join("  ")));
    }

    fn question(&self, engine: &Engine) -> String {
        let mover = engine.isola.game().position().mover;
        if self.step.is_some() { format!("{mover}, cross which square?") } else { format!("{mover}, step where?") }
    }

    fn answer(&mut self, engine: &mut Engine, text: &str) -> Result<()> {
        let game = engine.isola.game_mut();
        let typed = match (self.step, text.parse::<usize>()) {
            (Some(step), _) => {
                ParsedTurn { from: None, step: game.shape().point(step), cross: parse::lone_square(text)? }
            }
            (None, Ok(number)) => {
                let steps = steps(game);
                self.step = Some(
                    *steps
                        .get(number.wrapping_sub(1))
                        .ok_or_else(|| error!(Illegal, "the options are 1 to {}", steps.len()))?,
                );
                return Ok(());
            }
            (None, _) if text.to_ascii_lowercase().contains("cross") => match parse::lone_move(text)? {
                crate::engine::ParsedMove::Turn(turn) => turn,
                _ => return Err(error!(Syntax, "expected a turn")),
            },
            (None, _) => return game.legal_step(parse::lone_square(text)?).map(|step| self.step = Some(step)),
        };
        let turn = game.legal_turn(typed)?;
        play(game, turn).iter().for_each(|line| show!("{line}"));
        self.step = None;
        Ok(())
    }

    fn think(engine: &mut Engine, request: &SearchRequest, is_hint: bool, signal: &Signal) -> Result<Vec<String>> {
        let turn = super::choose(&mut engine.isola, engine.seeds, &engine.options, request, is_hint, signal)?;
        let [step, cross] = [turn.step, turn.cross].map(|square| engine.isola.game().shape().point(square));
        Ok(if is_hint {
            vec![format!("Hint: step to {step} and cross {cross}.")]
        } else {
            play(engine.isola.game_mut(), turn)
        })
    }
}
