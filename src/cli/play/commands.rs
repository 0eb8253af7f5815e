//! What a person can type at a prompt.

use std::path::PathBuf;

use super::Screen;
use super::sitting::Sitting;
use crate::cli::output::show;
use crate::cli::setup::Saved;
use crate::connect4::file::Settings;
use crate::error::{Result, error, one_line, quoted, refuse};
use crate::game::{Options, Position, keys};
use crate::protocol::record;
use crate::text::{files, suggestion};

pub const NAMES: [&str; 22] = [
    "hint",
    "hints on",
    "hints off",
    "undo",
    "redo",
    "review",
    "why",
    "retry",
    "back",
    "tree",
    "goto ",
    "promote ",
    "prune ",
    "comment ",
    "new",
    "show",
    "level ",
    "humans ",
    "save ",
    "load ",
    "help",
    "quit",
];

const HELP: &str = "\
hint          the best move, with its score and line; 'hints on' gives one every turn
undo, redo    take back your last move, or play it again
review        grade every move so far
why [MOVE]    explain a move, by default your last
retry [PLY]   try one of your mistakes again; 'back' returns to the game
tree          list the game with its side lines, and each position's number
goto N        go to a position; another move there starts a side line
promote N     make the line through a position the main one; 'prune N' removes it
comment TEXT  write a comment on this position
new           start this game again
show          draw the board again
level N       set the computer's level: 1 to 10, or random
humans LIST   choose the players that people play, or none
save FILE     save the whole game; 'load FILE' or --resume FILE goes on with it
quit          leave; Ctrl-C only makes the computer move now";

/// What comes after an answer.
pub enum Next {
    AskAgain,
    Redraw,
    Quit,
}

fn path(command: &str, name: &str) -> Result<PathBuf> {
    (!name.is_empty()).then(|| files::typed_path(name)).ok_or_else(|| error!(Syntax, "{command} needs a file name"))
}

fn node(word: &str) -> Result<usize> {
    word.parse().map_err(|_| error!(Syntax, "expected a position's number, as tree lists them, not {}", quoted(word)))
}

fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_lowercase(), rest.trim())
}

impl<S: Screen> Sitting<S> {
    pub fn obey(&mut self, text: &str) -> Result<Next> {
        let (word, rest) = first_word(text);
        match (word.as_str(), rest.to_ascii_lowercase().as_str()) {
            ("", _) => {}
            ("quit" | "q" | "exit", _) => return Ok(Next::Quit),
            ("help" | "?", _) => show!("{}\n{}\n{HELP}", S::key(self.position()), S::HELP),
            ("show", _) => self.draw(),
            ("hint", "") => self.hint()?,
            ("hint" | "hints", choice) => self.switch_hints(choice)?,
            ("why", _) => self.why(rest)?,
            ("review", _) => self.review()?,
            ("level", level) => {
                let level = keys::level(level).ok_or_else(|| error!(Syntax, "the level is 1 to 10, or random"))??;
                self.game.level = Some(level);
                show!("The computer now plays at level {level}.");
            }
            ("tree", _) => self.show_tree(),
            ("promote", _) => self.game.promote(node(rest)?).map(|()| self.show_tree())?,
            ("comment", _) => self.game.comment(rest)?,
            ("save", _) => self.save(rest)?,
            _ => {
                let is_whole = self.change_board(&word, rest, text)?;
                if is_whole {
                    self.screen = S::default();
                }
                return Ok(Next::Redraw);
            }
        }
        Ok(Next::AskAgain)
    }

    /// Returns false after half a move.
    fn change_board(&mut self, word: &str, rest: &str, text: &str) -> Result<bool> {
        match word {
            "undo" if self.screen.has_half_move() => return Ok(true),
            "undo" => self.undo()?,
            "redo" => self.redo()?,
            "goto" => self.go_to(node(rest)?)?,
            "prune" => self.game.prune(node(rest)?)?,
            "humans" => self.seat_humans(rest)?,
            "load" | "resume" => self.resume(&Saved::read(&path(word, rest)?, Some(S::Game::KIND))?)?,
            "new" if !rest.is_empty() => refuse!(Syntax, "new keeps the rules; for others, start crossdrop play again"),
            "new" => self.restart()?,
            "back" => self.back()?,
            "retry" => return self.retry(rest).map(|()| true),
            _ if !self.is_humans_turn() || word.chars().all(char::is_alphabetic) => {
                refuse!(Unknown, "{} is no move or command{}", quoted(word), suggestion(word, NAMES.map(str::trim)))
            }
            _ => return self.take_move(text),
        }
        self.stop_retrying();
        Ok(true)
    }

    fn take_move(&mut self, text: &str) -> Result<bool> {
        let Some(parsed) = self.screen.answer(self.game.position(), text)? else { return Ok(false) };
        let legal = self.position().check(&parsed)?;
        if self.accepts(legal)? {
            self.play(legal)?;
        }
        Ok(true)
    }

    fn switch_hints(&mut self, choice: &str) -> Result<()> {
        self.has_hints = match choice {
            "on" | "off" => choice == "on",
            "" => !self.has_hints,
            _ => refuse!(Syntax, "hints are on or off"),
        };
        show!("Hints are {}.", if self.has_hints { "on" } else { "off" });
        if self.has_hints && self.is_humans_turn() { self.hint() } else { Ok(()) }
    }

    /// Takes back moves up to and including a person's last one.
    fn undo(&mut self) -> Result<()> {
        let is_humans = |seat| self.humans.contains(&seat) || self.humans.is_empty();
        let last = self.game.history.tree().line().rev().position(|step| is_humans(step.seat));
        match last {
            Some(later_moves) => self.game.undo(later_moves + 1),
            None => refuse!(State, "you have made no move to take back"),
        }
    }

    /// Plays a move again, with the replies that it had.
    fn redo(&mut self) -> Result<()> {
        self.game.redo(1).map_err(|_| error!(State, "there is no move to redo"))?;
        while !self.is_humans_turn() && self.game.redo(1).is_ok() {}
        Ok(())
    }

    fn restart(&mut self) -> Result<()> {
        let moves = self.game.moves().len();
        self.study = None;
        self.game.undo(moves)
    }

    fn save(&self, words: &str) -> Result<()> {
        let (name, text) = match first_word(words) {
            (key, name) if key == "format=board" => (name, self.position().write()),
            (key, name) if key == "format=game" => (name, self.record()),
            (key, _) if key.starts_with("format=") => refuse!(Syntax, "the format is game or board"),
            _ => (words, self.record()),
        };
        files::replace(files::here(), &path("save", name)?, text.as_bytes())?;
        show!("Saved as {}.", one_line(name));
        Ok(())
    }

    fn record(&self) -> String {
        let humans: Vec<String> = self.humans.iter().map(|&seat| S::Game::name(seat).to_string()).collect();
        let notes = Vec::from_iter((!humans.is_empty()).then(|| [record::HUMANS_NOTE, &humans.join(",")].concat()));
        let mut game = self.game.clone();
        if let Some(end) = self.retried_end() {
            _ = game.goto(end);
        }
        record::write(S::Game::KIND, &game.record_edits(&Options::default()), &notes)
    }

    pub fn resume(&mut self, saved: &Saved) -> Result<()> {
        saved.load_into(&mut self.game, &Settings::default())?;
        self.study = None;
        let players = self.position().players();
        if self.humans.iter().any(|&seat| seat >= players) {
            self.humans = vec![S::HUMAN];
        }
        if let Some(list) =
            record::notes(&saved.text).into_iter().find_map(|note| note.strip_prefix(record::HUMANS_NOTE))
        {
            self.seat_humans(list).unwrap_or_else(|cause| show!("The file's note on humans is passed over: {cause}"));
        }
        Ok(())
    }
}
