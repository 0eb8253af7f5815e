//! A game: its set-up, its moves and its side lines.

use std::fmt;

use super::context::Tables;
use super::history::History;
use super::keys::NewGame;
use super::notation::NamedMove;
use super::options::Options;
use super::request::{Edit, Opening, Source};
use super::results::{Cell, Comment, Node, Status, Tree};
use super::rules::{Position, Rules};
use super::tree::MAX_NODES;
use crate::board::Point;
use crate::error::{Error, refuse};
use crate::platform::{SeededRng, fresh_seed};
use crate::search::Level;

/// The seed of the game after one that had `seed`.
pub fn seed_after(seed: u64) -> u64 {
    SeededRng::new(!seed).seed()
}

pub(super) type TablesOf<R> = Tables<<Board<R> as Position>::Tables>;
/// A game's type of position.
pub(super) type Board<R> = <R as super::rules::Sealed<<R as Rules>::Move>>::Position;

/// A game of [`Isola`](crate::Isola) or [`Connect4`](crate::Connect4), with its history and its search tables.
///
/// It prints as its board. A copy has the same history and empty tables. A call that fails changes nothing.
pub struct Game<R: Rules> {
    pub(crate) history: History<R::Position>,
    pub(super) seed: Option<u64>,
    /// For the next game or puzzle that is given none.
    pub(crate) next_seed: u64,
    /// This game's own level, in place of the option.
    pub(crate) level: Option<Level>,
    /// Seeded by a new game, or else when first needed.
    pub(super) rng: Option<SeededRng>,
    /// The fixed homes that a FEN need not name.
    pub(super) implied_homes: Vec<Point>,
    /// What `go` remembers. Everything else has the other tables, so that no question changes later play.
    pub(super) play_tables: TablesOf<R>,
    pub(crate) analysis_tables: TablesOf<R>,
}

impl<R: Rules> Clone for Game<R> {
    fn clone(&self) -> Self {
        let (history, rng, implied_homes) = (self.history.clone(), self.rng.clone(), self.implied_homes.clone());
        let (play_tables, analysis_tables) = Default::default();
        Self { history, rng, implied_homes, play_tables, analysis_tables, ..*self }
    }
}

/// The standard game, with the seed 0.
impl<R: Rules> Default for Game<R> {
    fn default() -> Self {
        Self::starting_at(R::Position::standard())
    }
}

impl<R: Rules> fmt::Display for Game<R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.position().picture().join("\n"))
    }
}

impl<R: Rules> Game<R> {
    pub(crate) fn starting_at(start: R::Position) -> Self {
        let (history, (seed, level, rng, implied_homes, play_tables, analysis_tables)) =
            (History::new(start), Default::default());
        Self { history, seed, next_seed: 0, level, rng, implied_homes, play_tables, analysis_tables }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn with_history(history: History<R::Position>) -> Self {
        Self { history, ..Self::default() }
    }

    pub(crate) fn edited(edit: &Edit) -> Result<Self, Error> {
        let mut game = Self::default();
        game.edit(edit).map(|()| game)
    }

    pub(crate) fn position(&self) -> &R::Position {
        self.history.position()
    }

    pub(super) fn spelt(moves: impl IntoIterator<Item = NamedMove>) -> Vec<R::Move> {
        moves.into_iter().map(R::spelt).collect()
    }

    pub(crate) fn level(&self, options: &Options) -> Level {
        self.level.unwrap_or(options.level)
    }

    /// Clears what searches remember.
    pub(crate) fn forget(&mut self) {
        (self.play_tables, self.analysis_tables) = Default::default();
    }

    pub(crate) fn edit(&mut self, edit: &Edit) -> Result<(), Error> {
        match edit {
            Edit::New(new) => {
                let seed = new.seed().unwrap_or(self.next_seed);
                let (start, rng) = self.position().started(new, seed)?;
                (self.history, self.level, self.rng) = (History::new(start), new.level(), Some(rng));
                (self.seed, self.next_seed) = (Some(seed), seed_after(seed));
                self.forget();
            }
            Edit::Position(opening, moves) => {
                self.history = History::after(self.position().opened(opening, &self.implied_homes)?, moves)?;
            }
            Edit::Board(text, settings) => self.history = History::new(self.position().read(text, settings)?),
            Edit::Play(moves) => self.history.play_all(moves)?,
            Edit::Replay(count) => _ = self.history.replay(*count)?,
            Edit::Goto(id) => _ = self.history.goto(*id)?,
            Edit::Comment(text) => self.history.comment(text)?,
        }
        Ok(())
    }

    pub(crate) fn load(&mut self, source: &Source) -> Result<(), Error> {
        let edits = match source {
            Source::Board(text, settings) => return self.edit(&Edit::Board(text.clone(), settings.clone())),
            Source::Record(edits) => edits,
        };
        // A record means the same whatever was on the board, and under any variant.
        let rng = self.seed.map(SeededRng::new);
        let (mut fresh, mut walked) = (Self { seed: self.seed, next_seed: self.next_seed, rng, ..Self::default() }, 0);
        for (line, edit) in edits {
            walked += match edit {
                Edit::Goto(id) => fresh.history.goto(*id),
                _ => fresh.edit(edit).map(|()| 0),
            }
            .map_err(|cause| cause.on_line(*line))?;
            // A saved record walks forward only to its current node. One that leaps to and fro would be slow.
            if walked > 4 * MAX_NODES {
                refuse!(at * line, "the record's goto lines pass over more than {} moves", 4 * MAX_NODES);
            }
        }
        *self = Self { implied_homes: std::mem::take(&mut self.implied_homes), ..fresh };
        Ok(())
    }

    /// The edits that lead to the current position.
    pub(crate) fn line_edits(&self) -> Vec<Edit> {
        self.history.edits(self.seed, self.level)
    }

    /// The edits of the whole tree, with the level in force.
    pub(crate) fn record_edits(&self, options: &Options) -> Vec<Edit> {
        let level = self.level.or(Some(options.level).filter(|&level| level != Level::BEST));
        self.history.record_edits(self.seed, level)
    }

    pub(crate) fn started(new: &NewGame) -> Result<Self, Error> {
        Self::edited(&Edit::New(new.clone().seeded(new.seed().or_else(|| Some(fresh_seed())), new.level())))
    }

    /// A new game with a random seed.
    ///
    /// ```
    /// let mut rules = crossdrop::IsolaRules::default();
    /// (rules.size, rules.players) = ([5, 5, 3], 4);
    /// let game = crossdrop::Isola::new(&rules)?;
    /// assert_eq!((game.size(), game.players()), (vec![5, 5, 3], 4));
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn new(rules: &R) -> Result<Self, Error> {
        Self::started(&rules.new_game()?)
    }

    /// A new game whose coin toss and whose play below level 10 repeat.
    ///
    /// ```
    /// let mut rules = crossdrop::Connect4Rules::default();
    /// rules.first = None;
    /// let toss = || crossdrop::Connect4::with_seed(&rules, 7).map(|game| game.status());
    /// assert_eq!(toss()?, toss()?);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn with_seed(rules: &R, seed: u64) -> Result<Self, Error> {
        Self::started(&rules.new_game()?.seeded(Some(seed), None))
    }

    /// A position from its FEN.
    ///
    /// ```
    /// let game = crossdrop::Isola::from_fen("1p1/3/1P1 b")?;
    /// assert_eq!(game.status(), crossdrop::Status::Turn(2));
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn from_fen(fen: &str) -> Result<Self, Error> {
        Self::edited(&Edit::Position(Opening::Fen(fen.into()), Vec::new()))
    }

    /// The position's FEN. Connect Four has one only for two players, lines of four and up to 26 columns.
    ///
    /// ```
    /// assert_eq!(crossdrop::Isola::default().to_fen()?, "3p3/7/7/7/7/7/3P3 w - - 0 1");
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn to_fen(&self) -> Result<String, Error> {
        self.position().fen(&self.implied_homes)
    }

    /// The position as the board file that `save` writes.
    ///
    /// ```
    /// let game = crossdrop::Connect4::from_moves("4453")?;
    /// assert_eq!(crossdrop::Connect4::read(game.to_text())?.cells(), game.cells());
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn to_text(&self) -> String {
        self.position().write()
    }

    /// Width, height and, in 3-D, depth. [`Self::new`] has an example.
    pub fn size(&self) -> Vec<usize> {
        self.position().size()
    }

    /// How many players began the game. [`Self::new`] has an example.
    pub fn players(&self) -> usize {
        self.position().players()
    }

    /// Every square: rows from the bottom, each from the left, and in 3-D layer by layer.
    ///
    /// ```
    /// use crossdrop::Cell::{Empty, Piece};
    ///
    /// assert_eq!(crossdrop::Connect4::from_moves("13")?.cells()[..3], [Piece(1), Empty, Piece(2)]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn cells(&self) -> Vec<Cell> {
        self.position().cells()
    }

    /// Whose turn it is, or how the game ended.
    ///
    /// ```
    /// assert_eq!(crossdrop::Connect4::from_moves("1212121")?.status(), crossdrop::Status::Winner(1));
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn status(&self) -> Status {
        self.position().standing().map(|seat| seat + 1)
    }

    /// Every legal move. A finished game has none.
    ///
    /// ```
    /// assert_eq!(crossdrop::Connect4::from_moves("444444")?.legal_moves(), [1, 2, 3, 5, 6, 7]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<R::Move> {
        Self::spelt(self.position().legal_moves().into_iter().map(|legal| self.position().named(legal)))
    }

    /// The moves from the start to the current position. [`Self::undo`] has an example.
    pub fn moves(&self) -> Vec<R::Move> {
        Self::spelt(self.history.tree().line().map(|step| step.named))
    }

    /// Plays a move, or says why it is illegal. Where the game has gone on from here, it starts a side line.
    ///
    /// ```
    /// use crossdrop::{ErrorCode, Isola, Turn};
    ///
    /// let mut game = Isola::default();
    /// game.play(Turn::new((5, 2), (4, 6)))?;
    /// assert_eq!(game.play(Turn::new((4, 6), (1, 1))).unwrap_err().code(), ErrorCode::Illegal);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn play(&mut self, chosen: R::Move) -> Result<(), Error> {
        self.history.play(self.position().check(&R::parsed(chosen))?).map(drop)
    }

    /// Takes back the last `count` moves. Another move then replaces them, unless they have comments or side lines.
    ///
    /// ```
    /// let mut game = crossdrop::Connect4::from_moves("4453")?;
    /// game.undo(3)?;
    /// game.redo(1)?;
    /// assert_eq!(game.moves(), [4, 4]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn undo(&mut self, count: usize) -> Result<(), Error> {
        self.history.undo(count as u64)
    }

    /// Plays again what [`Self::undo`] took back, and after that the main line.
    pub fn redo(&mut self, count: usize) -> Result<(), Error> {
        self.history.redo(count as u64)
    }

    /// Every position of the game, with its side lines and comments.
    ///
    /// ```
    /// let mut game = crossdrop::Connect4::from_moves("445")?;
    /// game.goto(1)?;
    /// game.play(3)?;
    /// game.comment("Is this better?")?;
    /// let moves = |game: &crossdrop::Connect4| Vec::from_iter(game.tree().nodes.iter().map(|node| node.played));
    /// assert_eq!((moves(&game), game.tree().at), (vec![4, 4, 5, 3], 4));
    /// game.promote(4)?;
    /// assert_eq!(moves(&game), [4, 3, 4, 5]);
    /// game.prune(2)?;
    /// assert_eq!((moves(&game), game.tree().comments[0].id), (vec![4, 3], 4));
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn tree(&self) -> Tree<R::Move> {
        let tree = self.history.tree();
        let node = |(id, parent)| {
            let step = tree.step(id)?;
            Some((Node { id, parent, played: R::spelt(step.named) }, R::Position::name(step.seat)))
        };
        let (nodes, movers) = tree.below(0).filter_map(node).unzip();
        let comments = tree.below(0).filter_map(|(id, _)| Some(Comment { id, text: tree.comment(id)?.into() }));
        Tree { nodes, movers, comments: comments.collect(), at: tree.at() }
    }

    /// Goes to a node of the [`Self::tree`], and removes nothing.
    pub fn goto(&mut self, id: usize) -> Result<(), Error> {
        self.history.goto(id as u64).map(drop)
    }

    /// Makes the line through a node the main one.
    pub fn promote(&mut self, id: usize) -> Result<(), Error> {
        self.history.promote(id as u64)
    }

    /// Removes a node and all after it. If the game stood there, it stands at the node's parent.
    pub fn prune(&mut self, id: usize) -> Result<(), Error> {
        self.history.prune(id as u64)
    }

    /// Sets the current node's comment. An empty one removes it.
    pub fn comment(&mut self, text: &str) -> Result<(), Error> {
        self.history.comment(text)
    }
}
