//! The course of a game at the terminal: who plays, and whose turn it is.

use super::Screen;
use super::commands::{self, Next};
use super::console::Console;
use super::study::Study;
use crate::cli::output::show;
use crate::cli::phrases::painted;
use crate::error::{Result, error, quoted, refuse};
use crate::game::{Game, NamedMove, Options, Position, Purpose, Search, Status};
use crate::platform::fresh_seed;
use crate::search::Limits;

pub struct Sitting<S: Screen> {
    pub screen: S,
    pub game: Game<S::Game>,
    pub console: Console,
    /// Their seats.
    pub humans: Vec<usize>,
    pub limits: Limits,
    pub has_hints: bool,
    pub study: Option<Study>,
}

impl<S: Screen> Sitting<S> {
    pub fn new(limits: Limits, has_hints: bool) -> Self {
        let mut game = Game::default();
        game.next_seed = fresh_seed();
        Self {
            screen: S::default(),
            game,
            console: Console::new(commands::NAMES),
            humans: vec![S::HUMAN],
            limits,
            has_hints,
            study: None,
        }
    }

    pub fn position(&self) -> &S::Game {
        self.game.position()
    }

    pub fn draw(&self) {
        let last = self.game.history.tree().line().next_back().map(|step| step.named);
        self.screen.draw(self.position(), last, self.is_humans_turn());
    }

    pub fn name(seat: usize) -> String {
        painted(seat, S::Game::name(seat))
    }

    pub fn is_humans_turn(&self) -> bool {
        matches!(self.position().standing(), Status::Turn(seat) if self.humans.contains(&seat))
    }

    pub fn seat_humans(&mut self, list: &str) -> Result<()> {
        let names: Vec<String> = (0..self.position().players()).map(|seat| S::Game::name(seat).to_string()).collect();
        let seat = |word: &str| {
            let seat = names.iter().position(|name| word.eq_ignore_ascii_case(name));
            seat.ok_or_else(|| error!(Illegal, "no player {}: the players are {}", quoted(word), names.join(", ")))
        };
        self.humans = match list.to_ascii_lowercase().as_str() {
            "" => refuse!(Syntax, "name some of the players {}, or all, or none", names.join(", ")),
            "none" => Vec::new(),
            "all" => (0..names.len()).collect(),
            _ => list.split([',', ' ']).filter(|word| !word.is_empty()).map(seat).collect::<Result<_>>()?,
        };
        Ok(())
    }

    pub fn greet(&self) {
        let (game, level) = (S::Game::KIND.title(), self.game.level(&Options::default()));
        show!("{game}, with the computer at level {level}.\n{}", S::key(self.position()));
        match &self.humans.iter().map(|&seat| Self::name(seat)).collect::<Vec<_>>()[..] {
            [] => show!("The computer plays every side. Ctrl-C pauses it."),
            names => show!("You play {}. Type help for hints, undo, levels and saving.", names.join(" and ")),
        }
    }

    /// The first seat, or no seat for a toss. `None` if the person leaves.
    pub fn ask_who_starts(&mut self) -> Option<Option<usize>> {
        let computer = (0..self.position().players()).find(|seat| !self.humans.contains(seat));
        let (Some(&human), Some(computer)) = (self.humans.first(), computer) else { return Some(Some(0)) };
        loop {
            match self.console.ask("Who starts? 1) you  2) the computer  3) a coin:")?.to_ascii_lowercase().as_str() {
                "1" | "you" | "y" | "me" | "i" | "h" | "human" => return Some(Some(human)),
                "2" | "computer" | "the computer" | "c" => return Some(Some(computer)),
                "3" | "coin" | "a coin" | "random" | "r" | "" => return Some(None),
                "quit" | "q" | "exit" => return None,
                _ => show!("Answer 1, 2 or 3, or you, computer or coin."),
            }
        }
    }

    pub fn run(&mut self) {
        let mut paused = false;
        loop {
            let (standing, is_human) = (self.position().standing(), self.is_humans_turn());
            if matches!(standing, Status::Turn(_)) && !is_human && !paused {
                // With nobody to move next, Ctrl-C is the only way back to a prompt.
                let stopped = self.play_computer().inspect_err(|cause| show!("{cause}"));
                paused = stopped.map_or(true, |stopped| stopped && self.humans.is_empty());
                continue;
            }
            show!("");
            self.draw();
            match standing {
                Status::Turn(_)
                    if is_human && self.has_hints && !self.screen.has_half_move() && self.retried_end().is_none() =>
                {
                    self.hint().unwrap_or_else(|cause| show!("Sorry: {cause}"));
                }
                Status::Turn(_) => {}
                Status::Winner(seat) if self.humans == [seat] => show!("{} wins: well played!", Self::name(seat)),
                Status::Winner(seat) => show!("{} wins.", Self::name(seat)),
                Status::Draw => show!("The board is full: a draw."),
            }
            if matches!(self.converse(is_human, std::mem::take(&mut paused)), Next::Quit) {
                return;
            }
        }
    }

    /// Asks until the board changes.
    fn converse(&mut self, is_human: bool, paused: bool) -> Next {
        if !is_human && !paused && self.humans.is_empty() {
            return Next::Quit;
        }
        loop {
            let question = match (is_human, paused) {
                (true, _) => self.screen.question(self.position()),
                (_, true) => "Paused. Enter goes on:".into(),
                _ => "The game is over. Type review, retry, undo, new, save FILE or quit:".into(),
            };
            let Some(text) = self.console.ask(&question) else { return Next::Quit };
            match if paused && text.is_empty() { Ok(Next::Redraw) } else { self.obey(&text) } {
                Ok(Next::AskAgain) => {}
                Ok(next) => return next,
                Err(cause) => show!("Sorry: {cause}"),
            }
        }
    }

    /// Runs a search that Ctrl-C cuts short. Also returns whether it did.
    pub fn think<R>(&mut self, work: impl FnOnce(&mut Game<S::Game>, &Search) -> Result<R>) -> Result<(R, bool)> {
        let (game, search) = (&mut self.game, Search::new().within(self.limits));
        let (found, stopped) = self.console.interruptible(|stop| work(game, &search.until(stop)));
        Ok((found?, stopped))
    }

    /// Returns whether Ctrl-C cut the search short.
    fn play_computer(&mut self) -> Result<bool> {
        let (chosen, stopped) = self.think(|game, search| game.move_for(Purpose::Choose, None, search))?;
        self.play(self.position().check(&chosen.into())?).map(|()| stopped)
    }

    pub fn play(&mut self, legal: <S::Game as Position>::Move) -> Result<()> {
        let (mover, named) = (Self::name(self.position().mover()), self.position().named(legal));
        let out = self.game.history.play(legal)?;
        match named {
            NamedMove::Turn { from, step, .. } if from == step => show!("{mover} starts on {step}."),
            NamedMove::Turn { step, cross, .. } if cross == step => show!("{mover} steps to {step}."),
            NamedMove::Turn { step, cross, .. } => show!("{mover} steps to {step} and crosses {cross}."),
            NamedMove::Drop { column, .. } => show!("Player {mover} drops in column {column}."),
        }
        for seat in out.unwrap_or_default() {
            show!("{} cannot move, and is out.", Self::name(seat));
        }
        Ok(())
    }
}
