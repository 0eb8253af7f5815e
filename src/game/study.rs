//! What a game can be asked that takes a search: proofs, lines, moves, reviews and puzzles.

use super::choose::{choose, search};
use super::context::{Call, Plan};
use super::game::{Game, TablesOf, seed_after};
use super::history::History;
use super::notation::ParsedMove;
use super::options::MAX_LINES;
use super::request::{Purpose, SearchRequest};
use super::results::{Chance, GradedMove, Line, Review, Score, Solution};
use super::review::{review, why};
use super::rules::{Candidate, Legal, Position, Rules};
use super::search::Search;
use crate::error::{Error, error, in_range, refuse};
use crate::platform::SeededRng;
use crate::search::{Job, Level};

/// How many lines an analysis gives, unless it is told.
pub const USUAL_LINES: usize = 3;
pub const USUAL_DIFFICULTY: usize = 2;

impl<R: Rules> Game<R> {
    /// The position, and tables that may take all the memory that those of `go` leave.
    pub(super) fn for_analysis(&mut self, call: Call) -> (&History<R::Position>, &mut TablesOf<R>) {
        let hash = call.options.hash_bytes;
        let room = hash.saturating_sub(self.play_tables.bytes()).max(hash / 4);
        (&self.history, self.analysis_tables.allow(room, room))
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
        self.position().require_unfinished()?;
        let Solution { outcome, score, best_move } = search.prove(|limits, call| {
            let (history, tables) = self.for_analysis(call);
            history.position().solve(tables, limits, search.weak, call)
        })?;
        Ok(Solution { outcome, score, best_move: best_move.map(|legal| R::spelt(self.position().named(legal))) })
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
    pub fn analyze(&mut self, count: usize, means: &Search) -> Result<Vec<Line<R::Move>>, Error> {
        let count = in_range("lines", count as u64, 1..=MAX_LINES)?;
        self.position().require_unfinished()?;
        let lines = means.run(|limits, call| {
            let (history, tables) = self.for_analysis(call);
            let plan = Plan { effort: 1_000_000, ..Plan::new(limits, count) };
            search(history.position(), tables, plan, call).inspect(|_| limits.wait_for_release(call.signal))
        })?;
        let line = |(line, chances): Candidate<Legal<R>>| {
            let moves = Self::spelt(self.position().spell(&line.moves));
            let chances: Vec<f64> = chances.into_iter().map(|chance| Chance::new(chance.into()).into()).collect();
            let named_chances = R::Position::by_player(chances.iter().copied().enumerate());
            Line { first: moves[0], score: Score::told(line.verdict), moves, chances, named_chances }
        };
        Ok(lines.into_iter().map(line).collect())
    }

    /// The move that the engine would play at full strength. [`Search`] has an example.
    pub fn best_move(&mut self, search: &Search) -> Result<R::Move, Error> {
        self.move_for(Purpose::Hint, Some(Level::BEST), search)
    }

    /// A move at a level from 1 to 10, or at random for 0. Below 10 it draws on the game's seed.
    ///
    /// ```
    /// let mut game = crossdrop::Connect4::from_moves("121212")?;
    /// assert_eq!(game.move_at_level(1, &crossdrop::Search::new())?, 1);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn move_at_level(&mut self, level: usize, search: &Search) -> Result<R::Move, Error> {
        let level = if level == 0 { Level::Random } else { Level::graded(level as u64)? };
        self.move_for(Purpose::Choose, Some(level), search)
    }

    /// With no level, at the game's own.
    pub(crate) fn move_for(
        &mut self,
        purpose: Purpose,
        level: Option<Level>,
        search: &Search,
    ) -> Result<R::Move, Error> {
        let request = |&limits: &_| SearchRequest { limits, level, ..SearchRequest::default() };
        let moves = search.run(|limits, call| self.choose(&request(limits), purpose, call))?;
        Ok(R::spelt(self.position().named(moves[0])))
    }

    /// A move, which it does not play, and the play expected after it.
    pub(super) fn choose(
        &mut self,
        request: &SearchRequest,
        purpose: Purpose,
        call: Call,
    ) -> Result<Vec<Legal<R>>, Error> {
        let mut rng = self.rng.clone().unwrap_or_else(|| SeededRng::new(self.next_seed));
        let level = request.level.unwrap_or(match self.level(call.options) {
            // Several lines and no move made is an analysis.
            Level::Graded(_) if purpose == Purpose::Hint && call.options.lines > 1 => Level::BEST,
            level => level,
        });
        if purpose == Purpose::Hint {
            let (history, tables) = self.for_analysis(call);
            return choose(history.position(), tables, &mut rng, (request, level), call);
        }
        // What `go` may take must not depend on earlier questions, so their tables make way. Half is kept for later ones.
        self.analysis_tables = Default::default();
        let tables = self.play_tables.allow(call.options.hash_bytes / 2, call.options.hash_bytes);
        choose(self.history.position(), tables, &mut rng, (request, level), call).inspect(|_| self.rng = Some(rng))
    }

    /// Grades every move from the start to the current position. The limits are for each search.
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
        search.run(|limits, call| {
            let (history, tables) = self.for_analysis(call);
            review::<R>(history, tables, limits, call)
        })
    }

    /// Grades and explains a move from here, or with `None` the last one played.
    ///
    /// ```
    /// use crossdrop::{Connect4, Reason, Search};
    ///
    /// let graded = Connect4::from_moves("44536")?.why(Some(2), &Search::new())?;
    /// assert_eq!((graded.reasons[0], graded.refutation[0]), (Reason::AllowsWin, 7));
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn why(&mut self, chosen: Option<R::Move>, search: &Search) -> Result<GradedMove<R::Move>, Error> {
        self.why_parsed(chosen.map(R::parsed), search)
    }

    pub(super) fn why_parsed(
        &mut self,
        parsed: Option<ParsedMove>,
        search: &Search,
    ) -> Result<GradedMove<R::Move>, Error> {
        let tree = self.history.tree();
        let (ply, legal) = match (parsed, tree.step(tree.at())) {
            (Some(parsed), _) => (tree.depth() + 1, self.position().check(&parsed)?),
            (None, Some(last)) => (tree.depth(), last.legal),
            (None, None) => refuse!(State, "no {} has been played; name one to explain", R::Position::KIND.noun()),
        };
        search.run(|limits, call| {
            let (history, tables) = self.for_analysis(call);
            why::<R>((ply, &history.positions()[ply - 1], legal), tables, limits, call)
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
        let next_seed = self.next_seed;
        let answer = Search::new().run(|_, call| self.set_up_puzzle(Some(seed), difficulty as u64, call))?;
        // Only the protocol chains its seeds. Here the random moves after a puzzle do not depend on it.
        self.next_seed = next_seed;
        answer.ok_or_else(|| error!(State, "the search was stopped"))
    }

    /// `None` if it was stopped first.
    pub(crate) fn set_up_puzzle(
        &mut self,
        seed: Option<u64>,
        difficulty: u64,
        call: Call,
    ) -> Result<Option<R::Move>, Error> {
        let (difficulty, seed) = (in_range("the difficulty", difficulty, 1..=5)?, seed.unwrap_or(self.next_seed));
        let job = Job::new(call.signal, &|_| ());
        let Some((start, moves, answer)) =
            self.position().puzzle(difficulty, &mut SeededRng::new(seed), job.unlimited())?
        else {
            if call.signal.is_stopped() {
                return Ok(None);
            }
            refuse!(State, "found no puzzle of difficulty {difficulty} on this board; try another size");
        };
        (self.history, self.next_seed) = (History::new(start), seed_after(seed));
        moves.into_iter().try_for_each(|legal| self.history.play(legal).map(drop))?;
        Ok(Some(R::spelt(self.position().named(answer))))
    }
}
