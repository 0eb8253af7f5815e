//! A seeded stream of distinct positions, each with its value and best move.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::seen::Seen;
use crate::connect4::notation::write_drops;
use crate::connect4::playout::playout;
use crate::connect4::solver::Solver;
use crate::error::{Result, error, refuse};
use crate::game::reply::{Outcome, Score, Solution};
use crate::game::{Call, Game, GameState, NamedMove, Options, SetUp, Standing};
use crate::platform::{MEGABYTE, SeededRng};
use crate::search::{Job, Limits, Signal};
use crate::{connect4, isola};

/// After this many finished games and repeats in a row, the board has no more to give.
const MAX_MISSES: usize = 20_000;
/// Puzzles are dearer, so fewer repeats are tried.
const MAX_PUZZLE_MISSES: usize = 300;
const SEARCH_NODES: u64 = 100_000;
const TABLE_BYTES: usize = 64 * MEGABYTE;

/// What differs between the games.
pub trait Sampled: SetUp {
    /// How many moves the positions have, unless the user says.
    fn usual_moves(&self) -> RangeInclusive<usize>;
    /// A random game of `moves` moves from here, or of fewer if it cannot go on.
    fn wander(&self, moves: usize, rng: &mut SeededRng) -> (Self, usize);
    /// The move string, where that names a position.
    fn move_string(&self) -> Option<String>;
    /// The exact solver's answer, in a game whose search is not its solver.
    fn solution(state: &mut GameState<Self>, nodes: Option<u64>, call: Call) -> Result<Option<Solution>>;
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

    fn wander(&self, moves: usize, rng: &mut SeededRng) -> (Self, usize) {
        let game = playout(self, moves, rng);
        let played = game.drops().len();
        (game, played)
    }

    fn move_string(&self) -> Option<String> {
        Some(write_drops(self.drops().map(|(_, column)| column)))
    }

    fn solution(state: &mut GameState<Self>, nodes: Option<u64>, call: Call) -> Result<Option<Solution>> {
        let board = state.game().board();
        if Solver::check(board).is_err() {
            return Ok(None);
        }
        let is_small = board.grid().width() * board.grid().height() <= SMALL_BOARD;
        let nodes = nodes.unwrap_or(if is_small { 100_000_000 } else { 10 * SEARCH_NODES });
        state.solve(&Limits { nodes: Some(nodes), ..Limits::default() }, false, call).map(Some)
    }
}

impl Sampled for isola::Game {
    fn usual_moves(&self) -> RangeInclusive<usize> {
        let squares = self.shape().squares();
        (squares / 8).min(12)..=(squares / 2).min(60)
    }

    fn wander(&self, moves: usize, rng: &mut SeededRng) -> (Self, usize) {
        let (mut game, mut played) = (self.clone(), 0);
        while played < moves && matches!(game.standing(), Standing::ToMove(_)) {
            let turn = game.random_move(rng);
            Game::play(&mut game, turn);
            played += 1;
        }
        (game, played)
    }

    fn move_string(&self) -> Option<String> {
        None
    }

    fn solution(_: &mut GameState<Self>, _: Option<u64>, _: Call) -> Result<Option<Solution>> {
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
    state: GameState<G>,
    options: Options,
}

impl<G: Sampled> Positions<G> {
    pub fn new(start: G, kind: Kind, count: usize, nodes: Option<u64>, rng: SeededRng) -> Self {
        let (state, mut options) = (GameState::new(start.clone(), None), Options::default());
        options.hash_bytes = TABLE_BYTES;
        Self { start, kind, nodes, rng, seen: Seen::for_about(count), state, options }
    }

    /// `None` when no more distinct positions turn up.
    pub fn next(&mut self) -> Result<Option<Labelled>> {
        match &self.kind {
            Kind::Random(moves) => self.random(moves.clone()).map(|game| self.label(game)).transpose(),
            Kind::Puzzles(difficulty) => self.puzzle(*difficulty),
        }
    }

    fn is_new(&mut self, game: &G) -> bool {
        self.seen.insert((game.picture(), game.mover()))
    }

    fn random(&mut self, moves: RangeInclusive<usize>) -> Option<G> {
        let mut wanted = 0;
        for miss in 0..MAX_MISSES {
            // Long games often end too soon. Trying a length again keeps them from being rare.
            if miss % 32 == 0 {
                wanted = moves.start() + self.rng.below(moves.end() - moves.start() + 1);
            }
            let (game, played) = self.start.wander(wanted, &mut self.rng);
            if played == wanted && game.require_unfinished().is_ok() && self.is_new(&game) {
                return Some(game);
            }
        }
        None
    }

    fn puzzle(&mut self, difficulty: usize) -> Result<Option<Labelled>> {
        let none = || error!(State, "found no puzzle of difficulty {difficulty} with these keys; try another size");
        for _ in 0..MAX_PUZZLE_MISSES {
            let (seed, job) = (self.rng.seed(), Job::unattended());
            let (game, winner) =
                self.start.puzzle(difficulty, &mut SeededRng::new(seed), job.unlimited())?.ok_or_else(none)?;
            // The finders fall back to the standard board.
            if game.size() != self.start.size() || game.players() != self.start.players() || !self.start.is_duel() {
                refuse!(State, "puzzles need two players on opposite sides, and a board that is neither tiny nor huge");
            }
            if self.is_new(&game) {
                let (bestmove, seed) = (game.spell(&[winner])[0], Some(seed.to_string()));
                return Ok(Some(Labelled {
                    result: Outcome::Win,
                    estimate: None,
                    bestmove,
                    seed,
                    ..self.label(game)?
                }));
            }
        }
        Ok(None)
    }

    fn label(&mut self, game: G) -> Result<Labelled> {
        let (moves, fen, seed) = (game.move_string(), game.fen(&[]).ok(), None);
        *self.state.game_mut() = game;
        let call = Call { options: &self.options, signal: &Signal::default(), on_event: &|_| () };
        if let Some(Solution { result, score, bestmove: Some(bestmove) }) =
            G::solution(&mut self.state, self.nodes, call)?
        {
            return Ok(Labelled { moves, fen, result, score, estimate: None, bestmove, seed });
        }
        let limits = Limits { nodes: Some(self.nodes.unwrap_or(SEARCH_NODES)), ..Limits::default() };
        let line = self.state.analyze(&limits, 1, call)?.swap_remove(0);
        let result = match line.score {
            Score::Mate(1..) => Outcome::Win,
            Score::Mate(_) => Outcome::Loss,
            Score::Cp(0) => Outcome::Draw,
            Score::Cp(_) => Outcome::Unknown,
        };
        Ok(Labelled { moves, fen, result, score: None, estimate: Some(line.score), bestmove: line.first, seed })
    }
}
