//! Runs a search on a game: picks the bit-set width and the evaluation, and keeps the tables.

use super::crowd::{SampledLine, Sampler};
use super::eval::{AnyEvaluator, Layout};
use super::forced::{self, Question};
use super::game::Game;
use super::placing;
use super::proof::{Induction, ProofTable, Prover};
use super::rules::{Cross, MAX_PLAYERS, Player, Position, Rules, Style, Turn};
use super::search::Deepening;
use super::trail::Trail;
use crate::board::{Bits, MAX_WORDS, Shape, Step, with_words};
use crate::error::Result;
use crate::platform::{Cpu, Memory};
use crate::search::{Budget, ScoredLine, SearchParams, Table};

/// The most nodes that the prover gets ahead of induction. Longer proofs are rare, and slow to fail.
const PROVER_TRIAL: u64 = 1 << 25;

/// A proved result for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Turn),
    Loss,
    Unknown,
}

/// The last two of many players are searched as a game of two, which the networks can judge.
fn as_searched<const N: usize>(game: &Game) -> (Rules<N>, Position<N>) {
    let (rules, position) = (game.rules().resized(), game.position().resized());
    if !position.is_duel() {
        return (rules, position);
    }
    let mut pieces = [0; MAX_PLAYERS];
    position.active_players().zip(&mut pieces).for_each(|(player, piece)| *piece = position.piece(player));
    let mover = Player(u8::from(position.mover > position.next_player()));
    (Rules { players: 2, ..rules }, Position { pieces, active: 0b11, mover, ..position })
}

enum Proofs {
    Crosses(ProofTable),
    Trails(Memory),
}

type Board = (Style, Shape, usize, Bits<MAX_WORDS>);

/// What searches remember about one board. Memory that is never touched costs nothing.
pub struct Searcher {
    board: Board,
    bytes: usize,
    scores: Memory,
    proofs: Proofs,
    /// The tree of three or more players. It and the tables take turns with the memory.
    sampler: Option<Sampler>,
    age: u8,
    /// Whether the network is used on the boards that it suits.
    learned: bool,
}

impl Searcher {
    pub fn new(game: &Game, bytes: usize, learned: bool) -> Result<Self> {
        let (proofs, scores) = Self::tables(game, bytes)?;
        Ok(Self { board: Self::board_of(game), bytes, scores, proofs, sampler: None, age: 0, learned })
    }

    /// With crosses, a quarter of `bytes` is left over, for induction during a search.
    fn tables(game: &Game, bytes: usize) -> Result<(Proofs, Memory)> {
        let proofs = match game.rules().style.cross {
            Cross::Any => Proofs::Crosses(ProofTable::new(bytes / 2)?),
            Cross::Trail => Proofs::Trails(Memory::at_most(bytes / 4 * 3)?),
        };
        Ok((proofs, Memory::at_most(bytes / 4)?))
    }

    fn board_of(game: &Game) -> Board {
        (game.rules().style, game.shape(), game.rules().players, game.rules().crossable)
    }

    /// Whether this serves `game`, with that evaluation.
    pub fn suits(&self, game: &Game, learned: bool) -> bool {
        self.board == Self::board_of(game) && self.learned == learned
    }

    /// About how many nodes a second's search of this game visits.
    pub fn nodes_per_second(game: &Game, learned: bool) -> u64 {
        let players = if game.position().is_duel() { 2 } else { game.rules().players as u64 };
        let is_small = game.shape().depth == 1 && Layout::of(game.shape()) != Layout::FLAT;
        let Style { step, cross, .. } = game.rules().style;
        let flat_duel = match game.shape().squares() {
            _ if learned && players == 2 && is_small && game.rules().is_isola(game.position()) => 15_000_000,
            ..=64 => 12_000_000,
            65..=128 => 6_000_000,
            129..=512 => 2_400_000,
            _ => 800_000,
        };
        let flat_duel = match (cross, step) {
            (Cross::Trail, _) if players == 2 && game.shape().squares() <= 128 => flat_duel / 2 * 5,
            (Cross::Any, Step::Queen) => flat_duel / 8,
            _ => flat_duel,
        };
        flat_duel * 2 / players / game.shape().depth.min(2) as u64
    }

    /// The game must be unfinished, and a duel. Induction may take what the tables leave of `max_bytes`.
    pub fn choose(&mut self, game: &Game, params: &SearchParams<Turn>, max_bytes: usize) -> Vec<ScoredLine<Turn>> {
        if places_before_crosses(game) {
            return placing::choose(game, params, &mut |next, params| {
                self.choose(next, params, max_bytes).swap_remove(0)
            });
        }
        (self.sampler, self.age) = (None, self.age.wrapping_add(1));
        let table = Table { memory: &self.scores, age: self.age };
        let spare_bytes = max_bytes.saturating_sub(self.bytes / 4 * 3).min(Memory::room());
        let reach = params.soft_budget.reach(Self::nodes_per_second(game, self.learned));
        with_words!(game.shape().squares(), N => {
            let (rules, position) = &as_searched::<N>(game);
            match &self.proofs {
                Proofs::Trails(proofs) => Trail::new(rules, proofs, table).choose(position, params),
                Proofs::Crosses(proofs) => {
                    let evaluator = &AnyEvaluator::new(rules, self.learned);
                    Deepening { rules, evaluator, table, proofs, spare_bytes, reach }.choose(position, params)
                }
            }
        })
    }

    /// As [`Self::choose`] for three or more active players, with each seat's chance of winning.
    pub fn sample(&mut self, game: &Game, params: &SearchParams<Turn>) -> Result<Vec<SampledLine>> {
        if self.sampler.is_none() {
            (self.proofs, self.scores) = Self::tables(game, self.bytes)?;
        }
        let sampler = self.sampler.get_or_insert_default();
        Ok(with_words!(game.shape().squares(), N => {
            sampler.choose(&game.rules().resized::<N>(), &game.position().resized(), params, self.bytes)
        }))
    }

    /// About how many nodes a second's proof of this game visits.
    pub fn proof_nodes_per_second(game: &Game, learned: bool) -> u64 {
        Self::nodes_per_second(game, learned) / 3 * 2
    }

    /// Only induction uses `threads`.
    pub fn solve(&mut self, game: &Game, budget: Budget, threads: usize) -> Outcome {
        self.sampler = None;
        self.winning_turn(game, budget, threads).map_or(Outcome::Unknown, |win| win.map_or(Outcome::Loss, Outcome::Win))
    }

    /// A turn that wins, or a proof that there is none.
    fn winning_turn(&mut self, game: &Game, budget: Budget, threads: usize) -> Option<Option<Turn>> {
        if places_before_crosses(game) {
            return placing::solve(game, &mut |next| Some(self.winning_turn(next, budget, threads)?.is_some()));
        }
        with_words!(game.shape().squares(), N => {
            let (rules, position) = &as_searched::<N>(game);
            if position.is_duel() {
                self.solve_duel(game, rules, position, budget, threads)
            } else {
                solve_many(rules, position, budget)
            }
        })
    }

    /// The depth-first prover goes first. If induction fits the memory and the reach of the budget,
    /// it takes over once the prover has cost about as much as it will.
    fn solve_duel<const N: usize>(
        &mut self,
        game: &Game,
        rules: &Rules<N>,
        position: &Position<N>,
        budget: Budget,
        threads: usize,
    ) -> Option<Option<Turn>> {
        let reach = budget.reach(Self::proof_nodes_per_second(game, self.learned));
        let bytes = self.bytes.min(Memory::room());
        match Induction::within(rules, position, bytes).filter(|plan| 2 * plan.nodes() <= reach) {
            None => self.prove(rules, position, budget),
            Some(plan) => {
                self.prove(rules, position, budget.with_nodes(PROVER_TRIAL.min(plan.nodes() / 2))).or_else(|| {
                    if budget.is_spent() {
                        return None;
                    }
                    // Untouched tables take no memory, which leaves all of it to the layers.
                    (self.proofs, self.scores) = Self::tables(game, self.bytes).ok()?;
                    plan.with_threads(threads)
                        .solve(&mut budget.meter(), Cpu::best())
                        .or_else(|| self.prove(rules, position, budget))
                })
            }
        }
    }

    fn prove<const N: usize>(&self, rules: &Rules<N>, position: &Position<N>, budget: Budget) -> Option<Option<Turn>> {
        match &self.proofs {
            Proofs::Trails(proofs) => {
                Trail::new(rules, proofs, Table { memory: &self.scores, age: self.age }).solve(position, budget)
            }
            Proofs::Crosses(proofs) => {
                let evaluator = &AnyEvaluator::new(rules, self.learned);
                Prover::new(rules, evaluator, proofs, budget.meter()).solve(position).map(|(_, win)| win)
            }
        }
    }
}

fn places_before_crosses(game: &Game) -> bool {
    let position = game.position();
    position.is_duel() && game.rules().style.cross == Cross::Any && !position.is_placed(position.mover)
}

/// With three or more players, a result holds only if it does not depend on what the others prefer.
fn solve_many<const N: usize>(rules: &Rules<N>, position: &Position<N>, budget: Budget) -> Option<Option<Turn>> {
    let question = |helped| Question { rules, hero: position.mover, helped };
    if question(true).can_win(position, 0, &mut budget.share(50).meter()) == Some(false) {
        return Some(None);
    }
    let mut meter = budget.meter();
    for turn in rules.turns(position) {
        if question(false).can_win(&rules.play(position, turn), 1, &mut meter)? {
            return Some(Some(turn));
        }
    }
    None
}

/// How many sequences of `depth` turns there are, unless the budget ends first.
pub fn perft(game: &Game, depth: usize, budget: Budget) -> Option<u128> {
    if depth <= 1 {
        return forced::perft(game.rules(), game.position(), depth, &mut budget.meter());
    }
    with_words!(game.shape().squares(), N => {
        forced::perft(&game.rules().resized::<N>(), &game.position().resized(), depth, &mut budget.meter())
    })
}
