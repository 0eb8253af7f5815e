//! A seeded stream of distinct positions, each with its value and best move.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::seen::Seen;
use crate::connect4::notation::write_drops;
use crate::connect4::playout::playout;
use crate::connect4::solver::Solver;
use crate::error::{Result, error, refuse};
use crate::game::batch::MoveValue;
use crate::game::{Game, History, NamedMove, Outcome, Position, Score, Search, Solution};
use crate::platform::SeededRng;
use crate::search::Job;
use crate::{connect4, isola};

/// After this many finished games and repeats in a row, the board has no more to give.
const MAX_MISSES: usize = 20_000;
/// Puzzles and proofs are dearer, so fewer are tried.
const MAX_DEAR_MISSES: usize = 300;
const SEARCH_NODES: u64 = 100_000;
const TABLE_MB: usize = 64;

/// What differs between the games.
pub trait Sampled: Position {
    /// How many moves the positions have unless the user says, or `None` if only a proof can tell how late they must be.
    fn usual_moves(&self) -> Option<RangeInclusive<usize>>;
    /// A random game of `moves` moves from here, or of fewer if it cannot go on.
    fn wander(&self, moves: usize, rng: &mut SeededRng) -> Vec<Self::Move>;
    /// The move string, where that names a position.
    fn move_string(moves: &[Self::Move]) -> Option<String>;
    /// The nodes for a proof unless the user says, or `None` where there is no exact value.
    fn proof_nodes(&self) -> Option<u64>;
}

/// Up to this many cells, random games last until the solver can finish them.
const SMALL_BOARD: usize = 64;

impl Sampled for connect4::Game {
    fn usual_moves(&self) -> Option<RangeInclusive<usize>> {
        match self.board().fillable() {
            cells if cells <= SMALL_BOARD => Some(cells.saturating_sub(28).max(cells / 4)..=cells - cells * 2 / 7),
            _ => self.proof_nodes().is_none().then_some(8..=30),
        }
    }

    fn wander(&self, moves: usize, rng: &mut SeededRng) -> Vec<usize> {
        playout(self.board(), moves, rng)
    }

    fn move_string(columns: &[usize]) -> Option<String> {
        Some(write_drops(columns.iter().copied()))
    }

    fn proof_nodes(&self) -> Option<u64> {
        let is_small = self.board().grid().width() * self.board().grid().height() <= SMALL_BOARD;
        Solver::check(self.board()).is_ok().then_some(if is_small { 100_000_000 } else { 10 * SEARCH_NODES })
    }
}

impl Sampled for isola::Game {
    fn usual_moves(&self) -> Option<RangeInclusive<usize>> {
        let squares = self.shape().squares();
        (!self.is_duel()).then(|| (squares / 8).min(12)..=(squares / 2).min(60))
    }

    fn wander(&self, moves: usize, rng: &mut SeededRng) -> Vec<isola::Turn> {
        let (mut game, mut played) = (self.clone(), Vec::new());
        while played.len() < moves && game.require_unfinished().is_ok() {
            let turn = game.random_move(rng);
            game.play(turn);
            played.push(turn);
        }
        played
    }

    fn move_string(_: &[isola::Turn]) -> Option<String> {
        None
    }

    fn proof_nodes(&self) -> Option<u64> {
        self.is_duel().then_some(SEARCH_NODES)
    }
}

/// A position, with what is known of it for the player to move.
#[derive(Serialize)]
pub struct Labelled {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    pub result: Outcome,
    /// Connect Four's exact score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
    /// The search's score, where no proof gave a best move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Score>,
    pub bestmove: NamedMove,
    /// Every move that ties for the best value, if the values were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bestmoves: Vec<NamedMove>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<MoveValue>,
    /// The seed with which the `puzzle` command sets up this puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
}

/// Which positions are wanted.
pub enum Kind {
    /// After this many moves of a random game, or with `None` late enough in one to be proved.
    Random(Option<RangeInclusive<usize>>),
    /// Of this difficulty.
    Puzzles(usize),
}

pub struct Positions<G: Sampled> {
    start: G,
    kind: Kind,
    /// For each proof or search.
    pub nodes: Option<u64>,
    /// Whether every move's value is wanted. A position is then passed over unless all are proved.
    pub with_values: bool,
    rng: SeededRng,
    seen: Seen,
    game: Game<G>,
}

impl<G: Sampled> Positions<G> {
    pub fn new(start: G, kind: Kind, count: usize, rng: SeededRng) -> Self {
        Self { start, kind, nodes: None, with_values: false, rng, seen: Seen::for_about(count), game: Game::default() }
    }

    /// `None` when no more distinct positions turn up.
    pub fn next(&mut self) -> Result<Option<(G, Labelled)>> {
        for _ in 0..MAX_DEAR_MISSES {
            let labelled = match &self.kind {
                Kind::Random(Some(moves)) => match self.random(moves.clone()) {
                    Some(moves) => self.label(after(&self.start, &moves), &moves, false)?,
                    None => break,
                },
                Kind::Random(None) => self.proved()?,
                Kind::Puzzles(difficulty) => self.puzzle(*difficulty)?,
            };
            if labelled.is_some() {
                return Ok(labelled.map(|labelled| (self.game.position().clone(), labelled)));
            }
        }
        Ok(None)
    }

    fn is_new(&mut self, game: &G) -> bool {
        game.require_unfinished().is_ok() && self.seen.insert((game.picture(), game.mover()))
    }

    fn random(&mut self, moves: RangeInclusive<usize>) -> Option<Vec<G::Move>> {
        let mut wanted = 0;
        for miss in 0..MAX_MISSES {
            // Long games often end too soon. Trying a length again keeps them from being rare.
            if miss % 32 == 0 {
                wanted = moves.start() + self.rng.below(moves.end() - moves.start() + 1);
            }
            let played = self.start.wander(wanted, &mut self.rng);
            if played.len() == wanted && self.is_new(&after(&self.start, &played)) {
                return Some(played);
            }
        }
        None
    }

    /// Picks a point in the last two thirds of a random game, and halves its way to the end until a proof succeeds.
    fn proved(&mut self) -> Result<Option<Labelled>> {
        let moves = self.start.wander(usize::MAX, &mut self.rng);
        let mut left = 1 + self.rng.below((moves.len() * 2 / 3).max(1));
        while let Some(played) = moves.len().checked_sub(left).filter(|_| left > 0) {
            let game = after(&self.start, &moves[..played]);
            if self.is_new(&game)
                && let Some(labelled) = self.label(game, &moves[..played], true)?
            {
                return Ok(Some(labelled));
            }
            left /= 2;
        }
        Ok(None)
    }

    fn puzzle(&mut self, difficulty: usize) -> Result<Option<Labelled>> {
        let none = || error!(State, "found no puzzle of difficulty {difficulty} with these keys; try another size");
        let (seed, job) = (self.rng.seed(), Job::unattended());
        let (start, moves, winner) =
            self.start.puzzle(difficulty, &mut SeededRng::new(seed), job.unlimited())?.ok_or_else(none)?;
        let game = after(&start, &moves);
        // The finders fall back to the standard board.
        if game.size() != self.start.size() || game.players() != self.start.players() || !self.start.is_duel() {
            refuse!(State, "puzzles need two players on opposite sides, and a board that is neither tiny nor huge");
        }
        let (bestmove, seed) = (game.named(winner), Some(seed.to_string()));
        let labelled = if self.is_new(&game) { self.label(game, &moves, false)? } else { None };
        Ok(labelled.map(|labelled| Labelled { result: Outcome::Win, estimate: None, bestmove, seed, ..labelled }))
    }

    /// `None` if a proof that is needed is out of reach.
    fn label(&mut self, game: G, moves: &[G::Move], needs_proof: bool) -> Result<Option<Labelled>> {
        let (moves, fen, usual) = (G::move_string(moves), game.fen(&[]).ok(), game.proof_nodes());
        self.game.history = History::new(game);
        let search = |usual| Search::new().hash_mb(TABLE_MB).nodes(self.nodes.unwrap_or(usual));
        let values =
            if self.with_values { self.game.move_values(&search(usual.unwrap_or(0)))? } else { Some(Vec::new()) };
        let Some(values) = values else { return Ok(None) };
        let bestmoves = MoveValue::best(&values);
        let Solution { mut outcome, score, mut best_move } = match values.iter().min_by_key(|value| -value.number()) {
            Some(best) => Solution { outcome: best.result, score: best.score, best_move: Some(best.played) },
            None => usual
                .map_or(Ok(Solution { outcome: Outcome::Unknown, score: None, best_move: None }), |usual| {
                    self.game.solve(&search(usual))
                })?,
        };
        if needs_proof && outcome == Outcome::Unknown {
            return Ok(None);
        }
        let mut estimate = None;
        if best_move.is_none() {
            let line = self.game.analyze(1, &search(SEARCH_NODES))?.swap_remove(0);
            outcome = if outcome == Outcome::Unknown { line.score.outcome() } else { outcome };
            (best_move, estimate) = (Some(line.first), Some(line.score));
        }
        Ok(best_move.map(|bestmove| Labelled {
            moves,
            fen,
            result: outcome,
            score,
            estimate,
            bestmove,
            bestmoves,
            values,
            seed: None,
        }))
    }
}

fn after<G: Position>(start: &G, moves: &[G::Move]) -> G {
    moves.iter().fold(start.clone(), |game, &legal| game.after(legal))
}
