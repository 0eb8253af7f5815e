//! The two games, and their words.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum GameKind {
    #[serde(rename = "isola")]
    Isola,
    #[serde(rename = "c4")]
    Connect4,
}

impl GameKind {
    pub fn either<T>(self, isola: T, connect4: T) -> T {
        match self {
            Self::Isola => isola,
            Self::Connect4 => connect4,
        }
    }

    /// The game's word in replies and on the command line.
    pub fn word(self) -> &'static str {
        self.either("isola", "c4")
    }

    pub fn title(self) -> &'static str {
        self.either("Isola", "Connect Four")
    }

    /// What its commands start with.
    pub fn prefix(self) -> &'static str {
        self.either("", "c4 ")
    }

    /// What it calls a move.
    pub fn noun(self) -> &'static str {
        self.either("turn", "drop")
    }

    /// The commands that start a game and that play a move.
    pub fn verbs(self) -> [&'static str; 2] {
        self.either(["newgame", "move"], ["c4 new", "c4 drop"])
    }
}
