//! A seeded stream of distinct positions, each with its value and best move.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::seen::Seen;
use crate::connect4::notation::write_drops;
use crate::connect4::playout::playout;
use crate::connect4::solver::Solver;
use crate::error::{Result, error, refuse};
use crate::game::{Game, History, NamedMove, Outcome, Position, Score, Search, Solution};
use crate::platform::SeededRng;
use crate::search::Job;
use crate::{connect4, isola};

/// After this many finished games and repeats in a row, the board has no more to give.
const MAX_MISSES: usize = 20_000;
/// Puzzles are dearer, so fewer repeats are tried.
const MAX_PUZZLE_MISSES: usize = 300;
const SEARCH_NODES: u64 = 100_000;
const TABLE_MB: usize = 64;

/// What differs between the games.
pub trait Sampled: Position {
    /// How many moves the positions have, unless the user says.
    fn usual_moves(&self) -> RangeInclusive<usize>;
    /// A random game of `moves` moves from here, or of fewer if it cannot go on.
    fn wander(&self, moves: usize, rng: &mut SeededRng) -> Vec<Self::Move>;
    /// The move string, where that names a position.
    fn move_string(moves: &[Self::Move]) -> Option<String>;
    /// The exact solver's answer, in a game whose search is not its solver.
    fn solution(game: &mut Game<Self>, nodes: Option<u64>, search: Search) -> Result<Option<Solution<NamedMove>>>;
}

/// Up to this many cells, random games last until the solver can finish them.
const SMALL_BOARD: usize = 64;

impl Sampled for connect4::Game {
    fn usual_moves(&self) -> RangeInclusive<usize> {
        match self.board().fillable() {
            cells if cells <= SMALL_BOARD => cells.saturating_sub(28).max(cells / 4)..=cells - cells * 2 / 7,
            _ => 8..=30,
        }
    }

    fn wander(&self, moves: usize, rng: &mut SeededRng) -> Vec<usize> {
        playout(self.board(), moves, rng)
    }

    fn move_string(columns: &[usize]) -> Option<String> {
        Some(write_drops(columns.iter().copied()))
    }

    fn solution(game: &mut Game<Self>, nodes: Option<u64>, search: Search) -> Result<Option<Solution<NamedMove>>> {
        let board = game.position().board();
        if Solver::check(board).is_err() {
            return Ok(None);
        }
        let is_small = board.grid().width() * board.grid().height() <= SMALL_BOARD;
        let nodes = nodes.unwrap_or(if is_small { 100_000_000 } else { 10 * SEARCH_NODES });
        game.solve(&search.nodes(nodes)).map(Some)
    }
}

impl Sampled for isola::Game {
    fn usual_moves(&self) -> RangeInclusive<usize> {
        let squares = self.shape().squares();
        (squares / 8).min(12)..=(squares / 2).min(60)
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

    fn solution(_: &mut Game<Self>, _: Option<u64>, _: Search) -> Result<Option<Solution<NamedMove>>> {
        Ok(None)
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
    /// The search's score, where there is no exact one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Score>,
    pub bestmove: NamedMove,
    /// The seed with which the `puzzle` command sets up this puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
}

/// Which positions are wanted.
pub enum Kind {
    /// After this many moves of a random game.
    Random(RangeInclusive<usize>),
    /// Of this difficulty.
    Puzzles(usize),
}

pub struct Positions<G: Sampled> {
    start: G,
    kind: Kind,
    /// For each position's label.
    nodes: Option<u64>,
    rng: SeededRng,
    seen: Seen,
    game: Game<G>,
}

impl<G: Sampled> Positions<G> {
    pub fn new(start: G, kind: Kind, count: usize, nodes: Option<u64>, rng: SeededRng) -> Self {
        Self { start, kind, nodes, rng, seen: Seen::for_about(count), game: Game::default() }
    }

    /// `None` when no more distinct positions turn up.
    pub fn next(&mut self) -> Result<Option<Labelled>> {
        match &self.kind {
            Kind::Random(moves) => self.random(moves.clone()).map(|(game, moves)| self.label(game, &moves)).transpose(),
            Kind::Puzzles(difficulty) => self.puzzle(*difficulty),
        }
    }

    fn is_new(&mut self, game: &G) -> bool {
        self.seen.insert((game.picture(), game.mover()))
    }

    fn random(&mut self, moves: RangeInclusive<usize>) -> Option<(G, Vec<G::Move>)> {
        let mut wanted = 0;
        for miss in 0..MAX_MISSES {
            // Long games often end too soon. Trying a length again keeps them from being rare.
            if miss % 32 == 0 {
                wanted = moves.start() + self.rng.below(moves.end() - moves.start() + 1);
            }
            let played = self.start.wander(wanted, &mut self.rng);
            let game = after(&self.start, &played);
            if played.len() == wanted && game.require_unfinished().is_ok() && self.is_new(&game) {
                return Some((game, played));
            }
        }
        None
    }

    fn puzzle(&mut self, difficulty: usize) -> Result<Option<Labelled>> {
        let none = || error!(State, "found no puzzle of difficulty {difficulty} with these keys; try another size");
        for _ in 0..MAX_PUZZLE_MISSES {
            let (seed, job) = (self.rng.seed(), Job::unattended());
            let (start, moves, winner) =
                self.start.puzzle(difficulty, &mut SeededRng::new(seed), job.unlimited())?.ok_or_else(none)?;
            let game = after(&start, &moves);
            // The finders fall back to the standard board.
            if game.size() != self.start.size() || game.players() != self.start.players() || !self.start.is_duel() {
                refuse!(State, "puzzles need two players on opposite sides, and a board that is neither tiny nor huge");
            }
            if self.is_new(&game) {
                let (bestmove, seed) = (game.named(winner), Some(seed.to_string()));
                return Ok(Some(Labelled {
                    result: Outcome::Win,
                    estimate: None,
                    bestmove,
                    seed,
                    ..self.label(game, &moves)?
                }));
            }
        }
        Ok(None)
    }

    fn label(&mut self, game: G, moves: &[G::Move]) -> Result<Labelled> {
        let (moves, fen, seed) = (G::move_string(moves), game.fen(&[]).ok(), None);
        self.game.history = History::new(game);
        let search = Search::new().hash_mb(TABLE_MB);
        if let Some(Solution { outcome, score, best_move: Some(bestmove) }) =
            G::solution(&mut self.game, self.nodes, search.clone())?
        {
            return Ok(Labelled { moves, fen, result: outcome, score, estimate: None, bestmove, seed });
        }
        let line = self.game.analyze(1, &search.nodes(self.nodes.unwrap_or(SEARCH_NODES)))?.swap_remove(0);
        let result = line.score.outcome();
        Ok(Labelled { moves, fen, result, score: None, estimate: Some(line.score), bestmove: line.first, seed })
    }
}

fn after<G: Position>(start: &G, moves: &[G::Move]) -> G {
    moves.iter().fold(start.clone(), |game, &legal| game.after(legal))
}
