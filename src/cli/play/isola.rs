//! Isola for a person: numbered steps, then a cross if there is one to choose.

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
        "Step by typing an option's number or its square, such as 5 2. Then, if asked, type a square to cross.";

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
        let last_cross = match last {
            Some(NamedMove::Turn { from, step, cross }) => Some(if cross == step { from } else { cross }),
            _ => None,
        };
        let is_last = |square| last_cross == Some(game.shape().point(square));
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
        // A piece may be placed anywhere, which needs no list.
        let listed = if game.position().is_placed(mover) { &options[..] } else { &[] };
        let numbered: Vec<_> = listed.iter().zip(1..).map(option).collect();
        numbered.chunks(8).for_each(|options| show!("{}", options.join("  ")));
    }

    fn question(&self, game: &Game) -> String {
        let mover = game.position().mover;
        match self.step {
            Some(_) => format!("{mover}, cross which square?"),
            None if game.position().is_placed(mover) => format!("{mover}, step where?"),
            None => format!("{mover}, start on which square?"),
        }
    }

    fn answer(&mut self, game: &Game, text: &str) -> Result<Option<ParsedMove>> {
        let is_whole_turn = text.contains(char::is_alphabetic);
        let step = match (self.step, text.parse::<usize>()) {
            _ if is_whole_turn => return parse::lone_move(GameKind::Isola, text).map(Some),
            (Some(step), _) => {
                let (step, cross) = (game.shape().point(step), parse::lone_square(text)?);
                return Ok(Some(ParsedMove::Turn(ParsedTurn { from: None, step, cross })));
            }
            (None, Ok(number)) if game.position().is_placed(game.position().mover) => {
                let steps = steps(game);
                *steps
                    .get(number.wrapping_sub(1))
                    .ok_or_else(|| error!(Illegal, "the options are 1 to {}", steps.len()))?
            }
            (None, _) => game.legal_step(parse::lone_square(text)?)?,
        };
        self.step = game.rules().chooses_cross(game.position()).then_some(step);
        Ok(self.step.is_none().then(|| ParsedMove::Step(game.shape().point(step))))
    }

    fn has_half_move(&self) -> bool {
        self.step.is_some()
    }
}
