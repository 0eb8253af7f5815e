//! The words and the flag that say which game other programs are to play.

use std::path::PathBuf;

use crate::cli::setup::{Saved, game_and_keys};
use crate::error::{Result, refuse};
use crate::game::{Edit, GameKind};
use crate::harness::tournament::{Contest, Start, set_up, variant};
use crate::protocol::parse;
use crate::text::files;
use crate::{connect4, isola};

#[derive(clap::Args)]
pub struct Rules {
    /// isola (the default) or c4, then any keys of 'newgame' or 'c4 new', such as size=5; or a UCI variant, such as joust
    #[arg(value_name = "GAME|KEY=VALUE")]
    words: Vec<String>,
    /// Start every game from this board or record, such as a board with walls
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
}

/// A job that either game can be given to.
pub trait WithStart {
    fn run<P: Contest>(&self, start: Start<P>) -> Result<bool>;
}

impl Rules {
    /// `more_words` follow its own.
    pub fn with_start(&self, more_words: &[String], job: &impl WithStart) -> Result<bool> {
        let words = [&self.words, more_words].concat();
        if let Some((game, edits)) =
            words.first().filter(|name| !name.eq_ignore_ascii_case("isola")).and_then(|name| variant(name))
        {
            if words.len() > 1 || self.start.is_some() {
                refuse!(Syntax, "{} has its own rules and start, and takes no keys and no --start", words[0]);
            }
            return Source::Edits(edits).run(game, job);
        }
        self.start.iter().for_each(|path| files::note_input(path));
        let (named, keys) = game_and_keys(&words)?;
        match self.start.as_deref().map(|path| Saved::read(path, named)).transpose()? {
            Some(saved) => Source::Saved(&saved, keys).run(saved.game, job),
            None => Source::Keys(keys).run(named.unwrap_or(GameKind::Isola), job),
        }
    }
}

pub fn names_a_game(word: &str) -> bool {
    word == "c4" || variant(word).is_some()
}

enum Source<'a> {
    Keys(String),
    Saved(&'a Saved, String),
    Edits(Vec<Edit>),
}

impl Source<'_> {
    fn start<P: Contest>(&self) -> Result<Start<P>> {
        Ok(match self {
            Self::Keys(keys) => Start::New(parse::new_game(P::KIND, keys)?),
            Self::Saved(saved, keys) => Start::Position(saved.open::<P>(keys)?.history),
            Self::Edits(edits) => Start::Position(set_up(edits)?),
        })
    }

    fn run(&self, game: GameKind, job: &impl WithStart) -> Result<bool> {
        match game {
            GameKind::Isola => job.run(self.start::<isola::Game>()?),
            GameKind::Connect4 => job.run(self.start::<connect4::Game>()?),
        }
    }
}
