//! The course of a game at the terminal: whose turn it is, and the commands beside moves.

use std::path::Path;

use super::console::Console;
use super::{Engine, Game, Standing, painted};
use crate::cli::output::show;
use crate::engine::SearchRequest;
use crate::error::{Result, error, one_line, quoted, refuse};
use crate::platform::on_worker;
use crate::search::Level;
use crate::text::{files, suggestion};

pub const COMMANDS: [&str; 9] = ["hint", "undo", "show", "level ", "humans ", "save ", "load ", "help", "quit"];

const HELP: &str = "\
hint          ask the computer for a move
undo          take back your last move
show          draw the board again
level N       set the computer's level: 1 to 10, or random
humans LIST   choose the players that people play, or none
save FILE     save the game; 'load FILE' or --resume FILE goes on with it
quit          leave; Ctrl-C only makes the computer move now";

pub struct Referee<G> {
    pub game: G,
    pub engine: Engine,
    pub console: Console,
    pub humans: Vec<usize>,
    pub request: SearchRequest,
}

/// What comes after an answer.
enum Next {
    AskAgain,
    Redraw,
    Quit,
}

impl<G: Game> Referee<G> {
    pub fn seat_humans(&mut self, list: &str) -> Result<()> {
        let names = G::names(&self.engine);
        let seat = |word: &str| {
            let seat = names.iter().position(|name| word.eq_ignore_ascii_case(&name.to_string()));
            seat.ok_or_else(|| error!(Illegal, "no player {}: the players are {}", quoted(word), Self::listed(&names)))
        };
        self.humans = match list.to_ascii_lowercase().as_str() {
            "" => refuse!(Syntax, "name some of the players {}, or all, or none", Self::listed(&names)),
            "none" => Vec::new(),
            "all" => (0..names.len()).collect(),
            _ => list.split([',', ' ']).filter(|word| !word.is_empty()).map(seat).collect::<Result<_>>()?,
        };
        Ok(())
    }

    fn listed(names: &[char]) -> String {
        names.iter().map(char::to_string).collect::<Vec<_>>().join(", ")
    }

    fn name(&self, seat: usize) -> String {
        painted(seat, G::names(&self.engine).get(seat).unwrap_or(&'?'))
    }

    pub fn greet(&self) {
        match &self.humans.iter().map(|&seat| self.name(seat)).collect::<Vec<_>>()[..] {
            [] => show!("The computer plays every side. Ctrl-C pauses it."),
            names => show!("You play {}. Type help for hints, undo, levels and saving.", names.join(" and ")),
        }
    }

    /// The value of `first=`, or `None` if the person leaves.
    pub fn ask_who_starts(&mut self) -> Option<String> {
        let names = G::names(&self.engine);
        let computer = (0..names.len()).find(|seat| !self.humans.contains(seat));
        let (Some(&human), Some(computer)) = (self.humans.first(), computer) else { return Some(names[0].into()) };
        loop {
            match self.console.ask("Who starts? 1) you  2) the computer  3) a coin:")?.to_ascii_lowercase().as_str() {
                "1" | "you" | "y" | "me" | "i" | "h" | "human" => return Some(names[human].into()),
                "2" | "computer" | "the computer" | "c" => return Some(names[computer].into()),
                "3" | "coin" | "a coin" | "random" | "r" | "" => return Some("random".into()),
                "quit" | "q" | "exit" => return None,
                _ => show!("Answer 1, 2 or 3, or you, computer or coin."),
            }
        }
    }

    pub fn run(&mut self) {
        let mut paused = false;
        loop {
            let standing = G::standing(&self.engine);
            let is_human = matches!(standing, Standing::ToMove(seat) if self.humans.contains(&seat));
            if matches!(standing, Standing::ToMove(_)) && !is_human && !paused {
                // With nobody to move next, Ctrl-C is the only way back to a prompt.
                paused = self
                    .think(false)
                    .inspect_err(|cause| show!("{cause}"))
                    .map_or(true, |stopped| stopped && self.humans.is_empty());
                continue;
            }
            show!("");
            self.game.draw(&self.engine, is_human);
            match standing {
                Standing::ToMove(_) => {}
                Standing::WonBy(seat) if self.humans == [seat] => show!("{} wins: well played!", self.name(seat)),
                Standing::WonBy(seat) => show!("{} wins.", self.name(seat)),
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
                (true, _) => self.game.question(&self.engine),
                (_, true) => "Paused. Enter goes on:".into(),
                _ => "The game is over. undo, save FILE or quit:".into(),
            };
            let Some(text) = self.console.ask(&question) else { return Next::Quit };
            match self.obey(&text, is_human, paused) {
                Ok(Next::AskAgain) => {}
                Ok(next) => return next,
                Err(cause) => show!("Sorry: {cause}"),
            }
        }
    }

    fn obey(&mut self, text: &str, is_human: bool, paused: bool) -> Result<Next> {
        let (word, rest) = text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()));
        let path = || {
            Some(Path::new(files::unquoted(rest)))
                .filter(|_| !rest.is_empty())
                .ok_or_else(|| error!(Syntax, "{word} needs a file name"))
        };
        match word.to_ascii_lowercase().as_str() {
            "" if paused => return Ok(Next::Redraw),
            "" => {}
            "quit" | "q" | "exit" => return Ok(Next::Quit),
            "help" | "?" => show!("{}\n{HELP}", G::HELP),
            "hint" => _ = self.think(true)?,
            "show" => self.game.draw(&self.engine, is_human),
            "level" => {
                self.engine.options.level =
                    if rest == "random" { Level::Random } else { Level::graded(rest.parse().unwrap_or(0))? };
                self.engine.isola.set_level(None);
                self.engine.connect4.set_level(None);
                show!("The computer now plays at level {}.", self.engine.options.level);
            }
            "save" => {
                G::save(&self.engine, path()?)?;
                show!("Saved as {}.", one_line(rest));
            }
            "undo" => return self.undo().map(|()| Next::Redraw),
            "humans" => return self.seat_humans(rest).map(|()| self.start_afresh()),
            "load" | "resume" => return G::load(&mut self.engine, path()?).map(|()| self.start_afresh()),
            word if !is_human || word.chars().all(char::is_alphabetic) => {
                refuse!(Unknown, "{} is no move or command{}", quoted(word), suggestion(word, COMMANDS.map(str::trim)))
            }
            _ => return self.game.answer(&mut self.engine, text).map(|()| Next::Redraw),
        }
        Ok(Next::AskAgain)
    }

    fn start_afresh(&mut self) -> Next {
        self.game.drop_half_move();
        Next::Redraw
    }

    /// Takes back moves up to and including a person's last one.
    fn undo(&mut self) -> Result<()> {
        if self.game.drop_half_move() {
            return Ok(());
        }
        match G::movers(&self.engine).iter().rev().position(|seat| self.humans.contains(seat) || self.humans.is_empty())
        {
            Some(later_moves) => G::take_back(&mut self.engine, later_moves as u64 + 1),
            None => refuse!(State, "you have made no move to take back"),
        }
    }

    /// Returns whether Ctrl-C cut the search short.
    fn think(&mut self, is_hint: bool) -> Result<bool> {
        let Self { engine, console, request, .. } = self;
        // A hint is the engine's best advice, whatever level it plays at.
        let request = SearchRequest { level: is_hint.then_some(Level::BEST), ..request.clone() };
        let (told, stopped) =
            console.interruptible(|signal| on_worker(|| G::think(engine, &request, is_hint, signal), || ()));
        told?.0?.iter().for_each(|line| show!("{line}"));
        Ok(stopped)
    }
}
