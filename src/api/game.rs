//! What both games can do.

use std::fmt;

use super::results::{Cell, Grade, GradedMove, Line, Outcome, Review, Score, Solution, Status};
use super::search::Search;
use crate::connect4::file::Settings;
use crate::error::{Error, error, in_range, refuse};
use crate::game::{
    Call, Edit, Game as _, GameState, MAX_LINES, NamedMove, NewGame, Opening, Options, ParsedMove, Purpose,
    SearchRequest, Seeds, SetUp, Standing, Variation, reply,
};
use crate::platform::fresh_seed;
use crate::protocol::{parse, record};
use crate::search::{Level, Limits};
use crate::text::{decode, files::MAX_BOARD_BYTES};

/// [`IsolaRules`](crate::IsolaRules) or [`Connect4Rules`](crate::Connect4Rules). Nothing else can implement it.
///
/// ```
/// use crossdrop::{Connect4, Game, Isola, Rules};
///
/// fn choices<R: Rules>(game: &Game<R>) -> usize {
///     game.legal_moves().len()
/// }
/// assert_eq!((choices(&Isola::default()), choices(&Connect4::default())), (235, 7));
/// ```
pub trait Rules: Sealed<Self::Move> {
    /// A [`Turn`](crate::Turn), or a column counted from 1.
    type Move: Copy + Eq + fmt::Debug + fmt::Display + Send;
}

/// How a game's public types map to the engine's.
pub trait Sealed<M> {
    type Inner: SetUp;

    fn variation(&self) -> Result<Variation, Error>;
    fn parsed(chosen: M) -> ParsedMove;
    fn public(named: NamedMove) -> M;
    fn cells(game: &Self::Inner) -> Vec<Cell>;
    fn solve(state: &mut GameState<Self::Inner>, limits: &Limits, call: Call) -> Result<reply::Solution, Error>;
}

/// A game of [`Isola`](crate::Isola) or [`Connect4`](crate::Connect4), with its history and its search tables.
///
/// It prints as its board. A copy has the same history and empty tables. A call that fails changes nothing.
pub struct Game<R: Rules> {
    pub(crate) state: GameState<R::Inner>,
    /// For a game that has drawn no random number yet.
    seeds: Seeds,
}

impl<R: Rules> Clone for Game<R> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), seeds: self.seeds }
    }
}

/// The standard game, with the seed 0.
impl<R: Rules> Default for Game<R> {
    fn default() -> Self {
        Self { state: GameState::new(R::Inner::standard(), None), seeds: Seeds::starting_at(0) }
    }
}

impl<R: Rules> fmt::Display for Game<R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.inner().picture().join("\n"))
    }
}

impl<R: Rules> fmt::Debug for Game<R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Game").field(&self.to_record()).finish()
    }
}

impl<R: Rules> Game<R> {
    pub(super) fn inner(&self) -> &R::Inner {
        self.state.game()
    }

    pub(super) fn edited(edit: &Edit) -> Result<Self, Error> {
        let mut game = Self::default();
        game.state.edit(edit, &mut game.seeds)?;
        Ok(game)
    }

    pub(super) fn read_with(bytes: &[u8], settings: &Settings) -> Result<Self, Error> {
        if bytes.len() as u64 > MAX_BOARD_BYTES {
            refuse!(Limit, "the text is longer than {MAX_BOARD_BYTES} bytes");
        }
        let mut game = Self::default();
        game.state.load(&record::source(R::Inner::KIND, &decode(bytes), settings)?, &mut game.seeds)?;
        Ok(game)
    }

    fn public(moves: impl IntoIterator<Item = NamedMove>) -> Vec<R::Move> {
        moves.into_iter().map(R::public).collect()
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
        Self::with_seed(rules, fresh_seed())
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
        Self::edited(&Edit::New(Box::new(NewGame { variation: rules.variation()?, seed: Some(seed), level: None })))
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
        self.inner().fen(&[])
    }

    /// Reads the contents of a board file or a record, in any spelling that `load` takes.
    ///
    /// ```
    /// use crossdrop::Connect4;
    ///
    /// assert_eq!(Connect4::read("[x,-,-,-,x].\n[x,1,2,-,x].\n[x,x,x,x,x].")?.size(), [3, 2]);
    /// assert_eq!(Connect4::read("[x,-,x].\n[x,?,x].\n[x,x,x].").unwrap_err().line(), Some(2));
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn read(contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read_with(contents.as_ref(), &Settings::default())
    }

    /// The position as the board file that `save` writes.
    ///
    /// ```
    /// let game = crossdrop::Connect4::from_moves("4453")?;
    /// assert_eq!(crossdrop::Connect4::read(game.to_text())?.cells(), game.cells());
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn to_text(&self) -> String {
        self.inner().write()
    }

    /// The whole game as a record.
    ///
    /// ```
    /// let record = crossdrop::Connect4::from_moves("4453")?.to_record();
    /// assert_eq!(crossdrop::Connect4::read(record)?.moves(), [4, 4, 5, 3]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn to_record(&self) -> String {
        record::write(R::Inner::KIND, &self.state.record(&Options::default()))
    }

    /// Width, height and, in 3-D, depth. [`Self::new`] has an example.
    pub fn size(&self) -> Vec<usize> {
        self.inner().size()
    }

    /// How many players began the game. [`Self::new`] has an example.
    pub fn players(&self) -> usize {
        self.inner().players()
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
        R::cells(self.inner())
    }

    /// Whose turn it is, or how the game ended.
    ///
    /// ```
    /// assert_eq!(crossdrop::Connect4::from_moves("1212121")?.status(), crossdrop::Status::Winner(1));
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn status(&self) -> Status {
        match self.inner().standing() {
            Standing::ToMove(seat) => Status::Turn(seat + 1),
            Standing::WonBy(seat) => Status::Winner(seat + 1),
            Standing::Drawn => Status::Draw,
        }
    }

    /// Every legal move. A finished game has none.
    ///
    /// ```
    /// assert_eq!(crossdrop::Connect4::from_moves("444444")?.legal_moves(), [1, 2, 3, 5, 6, 7]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<R::Move> {
        Self::public(self.inner().legal_moves().into_iter().flat_map(|legal| self.inner().spell(&[legal])))
    }

    /// The moves played. [`Self::undo`] has an example.
    pub fn moves(&self) -> Vec<R::Move> {
        Self::public(self.inner().played().into_iter().map(|(_, named)| named))
    }

    /// A legal move from any spelling that the protocol takes.
    ///
    /// ```
    /// let game = crossdrop::Isola::default();
    /// assert_eq!(game.parse_move("d1e2,e2d6")?.to_string(), "5 2 cross 4 6");
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<R::Move, Error> {
        let legal = self.inner().check(&parse::lone_move(text)?)?;
        Ok(R::public(self.inner().spell(&[legal])[0]))
    }

    /// Plays a move, or says why it is illegal.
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
        let legal = self.inner().check(&R::parsed(chosen))?;
        self.state.game_mut().play(legal);
        Ok(())
    }

    /// Takes back the last `count` moves.
    ///
    /// ```
    /// let mut game = crossdrop::Connect4::from_moves("4453")?;
    /// game.undo(3)?;
    /// game.redo(1)?;
    /// assert_eq!(game.moves(), [4, 4]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn undo(&mut self, count: usize) -> Result<(), Error> {
        self.state.game_mut().undo(count as u64)
    }

    /// Plays again what [`Self::undo`] took back, if no other move has been played since.
    pub fn redo(&mut self, count: usize) -> Result<(), Error> {
        self.state.game_mut().redo(count as u64)
    }

    /// Proves the mover's result. Connect Four needs two players, and width × (height + 1) up to 128.
    ///
    /// ```
    /// use crossdrop::{Connect4, Outcome, Search};
    ///
    /// let solution = Connect4::from_moves("4453")?.solve(&Search::new())?;
    /// assert_eq!((solution.outcome, solution.score), (Outcome::Loss, Some(-2)));
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn solve(&mut self, search: &Search) -> Result<Solution<R::Move>, Error> {
        let state = &mut self.state;
        let reply::Solution { result, score, bestmove } =
            search.run(|_, call| R::solve(state, &search.proof_limits(), call))?;
        let outcome = [Outcome::Win, Outcome::Draw, Outcome::Loss, Outcome::Unknown][result as usize];
        Ok(Solution { outcome, score, best_move: bestmove.map(R::public) })
    }

    /// The best `count` moves, best first, at full strength.
    ///
    /// ```
    /// use crossdrop::{Connect4, Score, Search};
    ///
    /// let lines = Connect4::from_moves("121212")?.analyze(2, &Search::new().depth(4))?;
    /// assert_eq!((lines.len(), lines[0].moves[0], lines[0].score), (2, 1, Score::Mate(1)));
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn analyze(&mut self, count: usize, search: &Search) -> Result<Vec<Line<R::Move>>, Error> {
        let (state, count) = (&mut self.state, in_range("lines", count as u64, 1..=MAX_LINES)?);
        let line = |reply::Line { score, pv, chances, .. }| Line {
            score: Score::of(score),
            moves: Self::public(pv),
            chances: chances.0.into_iter().map(|(_, chance)| chance).collect(),
        };
        Ok(search.run(|limits, call| state.analyze(limits, count, call))?.into_iter().map(line).collect())
    }

    /// The move that the engine would play at full strength. [`Search`] has an example.
    pub fn best_move(&mut self, search: &Search) -> Result<R::Move, Error> {
        self.choose(Level::BEST, Purpose::Hint, search)
    }

    /// A move at a level from 1 to 10, or at random for 0. Below 10 it draws on the game's seed.
    ///
    /// ```
    /// let mut game = crossdrop::Connect4::from_moves("121212")?;
    /// assert_eq!(game.move_at_level(1, &crossdrop::Search::new())?, 1);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn move_at_level(&mut self, level: usize, search: &Search) -> Result<R::Move, Error> {
        self.choose(if level == 0 { Level::Random } else { Level::graded(level as u64)? }, Purpose::Choose, search)
    }

    fn choose(&mut self, level: Level, purpose: Purpose, search: &Search) -> Result<R::Move, Error> {
        let Self { state, seeds } = self;
        let request =
            |limits: &Limits| SearchRequest { limits: *limits, level: Some(level), ..SearchRequest::default() };
        Ok(R::public(search.run(|limits, call| state.choose(&request(limits), purpose, *seeds, call))?.bestmove))
    }

    /// Grades every move played. The limits are for each move.
    ///
    /// ```
    /// use crossdrop::{Grade, Isola, Search, Turn};
    ///
    /// let mut game = Isola::from_fen("2p1/4/4/1P2 w")?;
    /// game.play(Turn::new((2, 2), (1, 1)))?;
    /// let graded = &game.review(&Search::new())?.moves[0];
    /// assert_eq!((graded.grade, graded.best_line[0]), (Grade::Blunder, Turn::new((3, 1), (3, 3))));
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn review(&mut self, search: &Search) -> Result<Review<R::Move>, Error> {
        let state = &mut self.state;
        let review = search.run(|limits, call| state.review(limits, call))?;
        let names: Vec<_> = (0..self.players()).map(R::Inner::name).collect();
        let graded = |reply::GradedMove { ply, player, played, before, after, grade, pv, .. }| GradedMove {
            ply,
            player: 1 + names.iter().take_while(|&&name| name != player).count(),
            played: R::public(played),
            best_line: Self::public(pv),
            before: Score::of(before),
            after: Score::of(after),
            grade: [Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder][grade as usize],
        };
        let accuracy =
            |name| review.accuracy.0.iter().find(|(player, _)| player == name).map(|&(_, accuracy)| accuracy);
        Ok(Review {
            accuracy: names.iter().map(accuracy).collect(),
            moves: review.moves.into_iter().map(graded).collect(),
        })
    }

    /// Sets up a position with exactly one winning move, and returns that move. `difficulty` is 1 to 5.
    ///
    /// ```
    /// let mut game = crossdrop::Connect4::default();
    /// let answer = game.puzzle(7, 1)?;
    /// assert_eq!(game.best_move(&crossdrop::Search::new())?, answer);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn puzzle(&mut self, seed: u64, difficulty: usize) -> Result<R::Move, Error> {
        let (state, difficulty) = (&mut self.state, in_range("the difficulty", difficulty as u64, 1..=5)?);
        let answer = Search::new().run(|_, call| state.puzzle(seed, difficulty, call))?;
        Ok(R::public(self.inner().spell(&[answer.ok_or_else(|| error!(State, "the search was stopped"))?])[0]))
    }
}
