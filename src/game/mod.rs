//! The one layer that every front end calls: a [`Game`] with its history, and all that it can be asked.
//!
//! A call is synchronous, prints nothing and opens no file. Its caller brings the stop flag, the clock and any text.

mod answer;
#[cfg(feature = "cli")]
pub mod batch;
mod both;
mod choose;
mod connect4;
mod context;
mod distance;
#[expect(clippy::module_inception, reason = "the layer is named after its main type")]
mod game;
mod history;
mod isola;
mod judge;
pub mod keys;
mod kind;
mod level;
mod notation;
mod options;
mod reason;
pub mod reply;
mod request;
mod results;
mod review;
mod rules;
mod search;
mod study;
mod tree;

#[cfg(feature = "python")]
pub use answer::AnyGame;
pub use both::Games;
pub use connect4::{Connect4, Connect4Rules, FewestDrops, answer_query};
#[cfg(feature = "cli")]
pub use context::Call;
pub use game::Game;
pub use history::History;
pub use isola::{Isola, IsolaRules, Square, Turn};
pub use keys::NewGame;
pub use kind::GameKind;
#[cfg(test)]
pub use notation::{ByName, Large};
pub use notation::{NamedMove, ParsedMove, PlayerName, json_string};
pub use options::{DEFAULT_HASH_MB, MAX_HASH_MB, MAX_LINES, Options, Setting, Variant};
pub use reason::Reason;
pub use reply::{Event, Reply};
pub use request::{Action, Edit, Opening, Purpose, Query, Question, Request, SearchRequest, Source};
#[cfg(test)]
pub use results::ToldScore;
pub use results::{
    Cell, Comment, Grade, GradedMove, Line, Node, Outcome, Review, Score, Solution, Status, Tree, guessed_percent,
};
pub use review::accuracy;
pub use rules::{Position, Rules};
pub use search::{Progress, Search, Stop};
pub use study::{USUAL_DIFFICULTY, USUAL_LINES};
