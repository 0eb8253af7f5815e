//! The course of a game at the terminal: who plays, and whose turn it is.

use super::Screen;
use super::commands::{self, Next};
use super::console::Console;
use super::study::Study;
use crate::cli::output::show;
use crate::cli::phrases::painted;
use crate::error::{Result, error, quoted, refuse};
use crate::game::{
    Call, Edit, Game, GameState, NamedMove, NewGame, Options, Purpose, SearchRequest, Seeds, SetUp, Standing,
};
use crate::platform::{fresh_seed, on_worker};
use crate::search::Limits;

pub struct Sitting<S: Screen> {
    pub screen: S,
    pub state: GameState<S::Game>,
    pub console: Console,
    /// Their seats.
    pub humans: Vec<usize>,
    pub limits: Limits,
    pub has_hints: bool,
    pub study: Option<Study<S::Game>>,
    seeds: Seeds,
}

impl<S: Screen> Sitting<S> {
    pub fn new(limits: Limits, has_hints: bool) -> Self {
        Self {
            screen: S::default(),
            state: GameState::new(S::Game::standard(), None),
            console: Console::new(commands::NAMES),
            humans: vec![S::HUMAN],
            limits,
            has_hints,
            study: None,
            seeds: Seeds::after(fresh_seed()),
        }
    }

    pub fn start(&mut self, new: &NewGame) -> Result<()> {
        self.state.edit(&Edit::New(Box::new(new.clone())), &mut self.seeds).map(drop)
    }

    pub fn game(&self) -> &S::Game {
        self.state.game()
    }

    pub fn name(seat: usize) -> String {
        painted(seat, S::Game::name(seat))
    }

    pub fn is_humans_turn(&self) -> bool {
        matches!(self.game().standing(), Standing::ToMove(seat) if self.humans.contains(&seat))
    }

    pub fn seat_humans(&mut self, list: &str) -> Result<()> {
        let names: Vec<String> = (0..self.game().players()).map(|seat| S::Game::name(seat).to_string()).collect();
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
        let (game, level) = (S::Game::KIND.title(), self.state.level(&Options::default()));
        show!("{game}, with the computer at level {level}.\n{}", S::key(self.game()));
        match &self.humans.iter().map(|&seat| Self::name(seat)).collect::<Vec<_>>()[..] {
            [] => show!("The computer plays every side. Ctrl-C pauses it."),
            names => show!("You play {}. Type help for hints, undo, levels and saving.", names.join(" and ")),
        }
    }

    /// The first seat, or no seat for a toss. `None` if the person leaves.
    pub fn ask_who_starts(&mut self) -> Option<Option<usize>> {
        let computer = (0..self.game().players()).find(|seat| !self.humans.contains(seat));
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
            let (standing, is_human) = (self.game().standing(), self.is_humans_turn());
            if matches!(standing, Standing::ToMove(_)) && !is_human && !paused {
                // With nobody to move next, Ctrl-C is the only way back to a prompt.
                let stopped = self.play_computer().inspect_err(|cause| show!("{cause}"));
                paused = stopped.map_or(true, |stopped| stopped && self.humans.is_empty());
                continue;
            }
            show!("");
            self.screen.draw(self.game(), is_human);
            match standing {
                Standing::ToMove(_)
                    if is_human && self.has_hints && !self.screen.has_half_move() && self.retried_game().is_none() =>
                {
                    self.hint().unwrap_or_else(|cause| show!("Sorry: {cause}"));
                }
                Standing::ToMove(_) => {}
                Standing::WonBy(seat) if self.humans == [seat] => show!("{} wins: well played!", Self::name(seat)),
                Standing::WonBy(seat) => show!("{} wins.", Self::name(seat)),
                Standing::Drawn => show!("The board is full: a draw."),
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
                (true, _) => self.screen.question(self.game()),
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
    pub fn think<R: Send>(
        &mut self,
        search: impl FnOnce(&mut GameState<S::Game>, Call) -> Result<R> + Send,
    ) -> Result<(R, bool)> {
        let (found, stopped) = self.console.interruptible(|signal| {
            let state = &mut self.state;
            on_worker(|| search(state, Call { options: &Options::default(), signal, on_event: &|_| () }), || ())
        });
        Ok((found?.0?, stopped))
    }

    /// Returns whether Ctrl-C cut the search short.
    fn play_computer(&mut self) -> Result<bool> {
        let (request, seeds) = (SearchRequest { limits: self.limits, ..SearchRequest::default() }, self.seeds);
        let (chosen, stopped) = self.think(|state, call| state.choose(&request, Purpose::Choose, seeds, call))?;
        self.play(self.game().check(&chosen.bestmove.into())?);
        Ok(stopped)
    }

    pub fn play(&mut self, legal: <S::Game as Game>::Move) {
        let mover = Self::name(self.game().mover());
        match self.game().spell(&[legal])[0] {
            NamedMove::Turn { step, cross, .. } => show!("{mover} steps to {step} and crosses {cross}."),
            NamedMove::Drop { column, .. } => show!("Player {mover} drops in column {column}."),
        }
        for seat in self.state.game_mut().play(legal).unwrap_or_default() {
            show!("{} cannot move, and is out.", Self::name(seat));
        }
    }
}
