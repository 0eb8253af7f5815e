//! Isola for a person: numbered steps, then a cross.

use anstyle::{AnsiColor, Style};

use super::Screen;
use crate::board::Square;
use crate::cli::output::show;
use crate::cli::phrases::{dimmed, painted, styled};
use crate::error::{Result, error};
use crate::game::{GameKind, NamedMove, ParsedMove};
use crate::isola::{Cell, Game, ParsedTurn, Player, picture};
use crate::protocol::parse;

const OPTION: Style = AnsiColor::Green.on_default();

#[derive(Default)]
pub struct Isola {
    /// The step that is waiting for its cross.
    step: Option<Square>,
}

fn name(player: Player) -> String {
    painted(player.index(), player)
}

fn steps(game: &Game) -> Vec<Square> {
    game.rules().steps(game.position()).into_iter().collect()
}

impl Screen for Isola {
    type Game = Game;
    const HUMAN: usize = 1;
    const HELP: &'static str =
        "Step by typing an option's number or its square, such as 5 2. Then type a square to cross.";

    fn key(game: &Game) -> String {
        let pieces = game.rules().seats().map(name).collect::<Vec<_>>().join(" ");
        let (option, layer) = (styled(OPTION, '+'), if game.shape().depth > 1 { ", then its layer" } else { "" });
        format!(
            "Marks: {pieces} are the players, x is crossed, - is empty, and {option} is where you can step.\n\
             A square is its column, then its row{layer}. Whoever cannot step is out."
        )
    }

    fn draw(&self, game: &Game, last: Option<NamedMove>, with_options: bool) {
        let mover = game.position().mover;
        let is_last =
            |square| matches!(last, Some(NamedMove::Turn { cross, .. }) if cross == game.shape().point(square));
        let options = if with_options && self.step.is_none() { steps(game) } else { Vec::new() };
        let mark = |square| match game.cell(square) {
            _ if self.step == Some(square) => name(mover),
            Cell::Piece(player) if player == mover && self.step.is_some() => dimmed('-'),
            Cell::Piece(player) => name(player),
            Cell::Crossed if is_last(square) => styled(Style::new().bold().underline(), 'x'),
            Cell::Crossed => "x".into(),
            Cell::Empty if options.contains(&square) => styled(OPTION, '+'),
            Cell::Empty => dimmed('-'),
        };
        picture::draw(game, mark).iter().for_each(|line| show!("{line}"));
        let option =
            |(&square, number)| format!("{} {}", styled(OPTION, format_args!("{number})")), game.shape().point(square));
        let numbered: Vec<_> = options.iter().zip(1..).map(option).collect();
        numbered.chunks(8).for_each(|options| show!("{}", options.join("  ")));
    }

    fn question(&self, game: &Game) -> String {
        let mover = game.position().mover;
        if self.step.is_some() { format!("{mover}, cross which square?") } else { format!("{mover}, step where?") }
    }

    fn answer(&mut self, game: &Game, text: &str) -> Result<Option<ParsedMove>> {
        let is_whole_turn = text.contains(char::is_alphabetic);
        self.step = Some(match (self.step, text.parse::<usize>()) {
            _ if is_whole_turn => return parse::lone_move(GameKind::Isola, text).map(Some),
            (Some(step), _) => {
                let (step, cross) = (game.shape().point(step), parse::lone_square(text)?);
                return Ok(Some(ParsedMove::Turn(ParsedTurn { from: None, step, cross })));
            }
            (None, Ok(number)) => {
                let steps = steps(game);
                *steps
                    .get(number.wrapping_sub(1))
                    .ok_or_else(|| error!(Illegal, "the options are 1 to {}", steps.len()))?
            }
            (None, Err(_)) => game.legal_step(parse::lone_square(text)?)?,
        });
        Ok(None)
    }

    fn has_half_move(&self) -> bool {
        self.step.is_some()
    }
}
