//! Alpha-beta for a duel, in which the step and the cross are separate plies.
//!
//! Every candidate is guessed at first, and pays for its depth by how far it trails the best guess.
//! One that cannot pay keeps its guess, and one that beats alpha is searched again in full. A node whose best guess
//! is far outside the window is not searched at all.
//!
//! > A win above alpha, and a loss below beta, are proofs.
//!
//! Guesses stop short of [`DECIDED`], so such a score comes from finished games alone. A win needs one
//! move that wins. A loss needs every legal move to lose, so nothing is pruned at a node that is lost so far.

use super::blend::{blended, least_to_reach};
use crate::board::{Bits, Square};
use crate::isola::eval::width::{NARROW, inlined_if_narrow, vectorised_if_narrow};
use crate::isola::eval::{AnyEvaluator, Candidate, Memo, State, Viewpoint};
use crate::isola::rules::{Position, Rules};
use crate::platform::Cpu;
use crate::search::{DECIDED, Entry, MAX_GUESS, Meter, Score, Table, WIN};

/// The depth that a best-guess step or cross costs.
pub const PLY: i32 = 16;

/// With this few squares left, every cross is a candidate.
const FEW_SQUARES: usize = 16;
/// With more depth than this, too, on a board of one word.
const EVERY_CROSS_DEPTH: i32 = 14 * PLY;
/// How far a search is likely to move a node's best guess, for each ply of depth.
const MARGIN: Score = 42;
/// It may rise this much further, since any of the other moves may prove better.
const HOPE: Score = 60;

/// A position between plies.
#[derive(Clone, Copy)]
pub struct Node<const N: usize> {
    pub position: Position<N>,
    pub state: State,
    /// Once the mover has stepped, the square that it left.
    pub left: Option<Square>,
    pub ply: i32,
}

pub struct Tree<'a, const N: usize> {
    pub rules: &'a Rules<N>,
    pub evaluator: &'a AnyEvaluator<'a, N>,
    memo: Memo<N>,
    pub table: Table<'a>,
    pub meter: Meter<'a>,
    /// The candidates of every node on the current path.
    pub candidates: Vec<Candidate>,
    pub cpu: Cpu,
    /// The furthest ply that was guessed from.
    deepest: i32,
}

impl<'a, const N: usize> Tree<'a, N> {
    pub fn new(rules: &'a Rules<N>, evaluator: &'a AnyEvaluator<'a, N>, table: Table<'a>, meter: Meter<'a>) -> Self {
        Self {
            rules,
            evaluator,
            memo: Memo::default(),
            table,
            meter,
            candidates: Vec::new(),
            cpu: Cpu::best(),
            deepest: 0,
        }
    }

    /// The furthest turn that the search has looked into.
    pub fn deepest_turn(&self) -> u32 {
        self.deepest as u32 / 2 + 1
    }

    pub fn root(&self, position: Position<N>) -> Node<N> {
        Node { position, state: self.evaluator.state(&position), left: None, ply: 0 }
    }

    #[inline(always)]
    fn next_position(&self, node: &Node<N>, square: Square) -> Position<N> {
        inlined_if_narrow::<N, _>(
            #[inline(always)]
            || {
                if node.left.is_some() {
                    self.rules.cross(node.position, square)
                } else {
                    node.position.stepped(square)
                }
            },
        )
    }

    /// For callers outside the recursion, which share one copy.
    #[inline(never)]
    pub fn child(&self, node: &Node<N>, square: Square) -> Node<N> {
        self.next_node(node, square)
    }

    #[inline(always)]
    fn next_node(&self, node: &Node<N>, square: Square) -> Node<N> {
        let position = self.next_position(node, square);
        let (state, left) = match node.left {
            Some(_) => (self.evaluator.after_cross(&node.state, &node.position, square), None),
            None => (
                self.evaluator.after_step(&self.memo, &node.state, &position),
                Some(node.position.piece(position.mover)),
            ),
        };
        Node { position, state, left, ply: node.ply + 1 }
    }

    #[inline(always)]
    pub fn legal(&self, node: &Node<N>) -> Bits<N> {
        if node.left.is_some() { self.rules.crosses(&node.position) } else { self.steps(&node.position) }
    }

    #[inline(always)]
    fn steps(&self, position: &Position<N>) -> Bits<N> {
        inlined_if_narrow::<N, _>(
            #[inline(always)]
            || self.rules.steps(position),
        )
    }

    #[inline(always)]
    fn hash(&self, position: &Position<N>, has_stepped: bool) -> u64 {
        let pieces = u64::from(position.pieces[0]) << 16 | u64::from(position.pieces[1]);
        let seed = pieces << 2 | u64::from(position.mover.0) << 1 | u64::from(has_stepped);
        position.empty.hash_with(seed)
    }

    /// The table's move for a node, if it is legal.
    pub fn remembered(&self, node: &Node<N>) -> Option<Square> {
        let entry = self.table.get(self.hash(&node.position, node.left.is_some()), node.ply)?;
        self.legal(node).contains(entry.best).then_some(entry.best)
    }

    /// The crosses worth a guess: those near the rival, and two that nearly pass.
    #[inline(always)]
    pub fn likely_crosses(&self, position: &Position<N>, left: Square, depth: i32) -> Bits<N> {
        inlined_if_narrow::<N, _>(
            #[inline(always)]
            || self.crosses_near_rival(position, left, depth),
        )
    }

    #[inline(always)]
    fn crosses_near_rival(&self, position: &Position<N>, left: Square, depth: i32) -> Bits<N> {
        let (geometry, legal) = (&self.rules.geometry, self.rules.crosses(position));
        if self.evaluator.knows_every_cross() || legal.count() <= FEW_SQUARES || (N == 1 && depth > EVERY_CROSS_DEPTH) {
            return legal;
        }
        let mut near = self.rules.exits(position, position.next_player());
        let few_exits = if depth > 0 { 8 } else { 4 };
        if near.count() <= few_exits || depth > 4 * PLY {
            near = near | (geometry.spread(near) & position.empty);
        }
        let aside = legal & !near & !geometry.spread(self.rules.exits(position, position.mover));
        let likely = legal & aside.first().map_or(near, |square| near.with(square)).with(left);
        if likely.any() { likely } else { legal }
    }

    /// The score of the player who has just crossed, if that ended the game.
    #[inline(always)]
    pub fn ending(&self, position: &Position<N>, ply: i32) -> Option<Score> {
        (!self.steps(position).any()).then_some(WIN - ply)
    }

    /// Searches `child` for the player who moved into it.
    #[inline(always)]
    fn search_child(&mut self, child: &Node<N>, depth: i32, alpha: Score, beta: Score) -> Score {
        match child.left {
            Some(_) => self.search(child, depth, alpha, beta).0,
            None => -self.search(child, depth, -beta, -alpha).0,
        }
    }

    /// The mover's score in an unfinished node, and the best square.
    /// Neither means anything once the meter has expired.
    #[inline(always)]
    pub fn search(&mut self, node: &Node<N>, depth: i32, alpha: Score, beta: Score) -> (Score, Square) {
        vectorised_if_narrow::<N, _>(
            self.cpu,
            #[inline(always)]
            || {
                let first = self.candidates.len();
                let result = if depth <= PLY {
                    self.search_leaf(node, beta)
                } else {
                    self.search_inner(node, depth, alpha, beta)
                };
                self.candidates.truncate(first);
                result
            },
        )
    }

    /// Pushes a guess for each of `squares`, stopping at one that reaches `enough`.
    #[inline(always)]
    fn guess(&mut self, node: &Node<N>, squares: Bits<N>, enough: Score) {
        let at = Viewpoint { position: &node.position, state: &node.state };
        let first = self.candidates.len();
        self.evaluator.push_guesses(
            (self.cpu, &self.memo),
            at,
            node.left.is_some(),
            (squares, enough),
            &mut self.candidates,
        );
        self.deepest = self.deepest.max(node.ply);
        self.meter.spend((self.candidates.len() - first) as u64);
        if N > NARROW {
            // A guess takes microseconds on a large board.
            self.meter.poll();
        }
    }

    /// A guess for each of `squares`.
    pub fn guesses(&mut self, node: &Node<N>, squares: Bits<N>) -> Vec<Candidate> {
        self.guess(node, squares, Score::MAX);
        self.candidates.drain(..).collect()
    }

    /// A cross that ends the game by taking the other player's last exit.
    #[inline(always)]
    fn finishing_cross(&self, node: &Node<N>) -> Option<(Score, Square)> {
        node.left?;
        self.rules.finishing_cross(&node.position).map(|square| (WIN - node.ply - 1, square))
    }

    #[inline(always)]
    fn search_leaf(&mut self, node: &Node<N>, beta: Score) -> (Score, Square) {
        if let Some(win) = self.finishing_cross(node) {
            return win;
        }
        let first = self.candidates.len();
        let squares = match node.left {
            Some(left) => self.likely_crosses(&node.position, left, 0),
            None => self.steps(&node.position),
        };
        self.guess(node, squares, beta);
        let best = self.candidates[first..].iter().max_by_key(|candidate| candidate.guess);
        best.map_or((0, 0), |best| (best.guess, best.square))
    }

    #[inline(always)]
    fn search_inner(&mut self, node: &Node<N>, depth: i32, mut alpha: Score, beta: Score) -> (Score, Square) {
        let (position, ply) = (&node.position, node.ply);
        if let Some(win) = self.finishing_cross(node) {
            return win;
        }
        let (hash, legal) = (self.hash(position, node.left.is_some()), self.legal(node));
        let entry = self.table.get(hash, ply).filter(|entry| legal.contains(entry.best));
        if let Some(entry) = entry.filter(|entry| entry.settles(depth, alpha, beta)) {
            return (entry.score, entry.best);
        }

        let first = self.candidates.len();
        let favourite = entry.map(|entry| entry.best);
        let mut squares = node.left.map_or(legal, |left| self.likely_crosses(position, left, depth));
        squares = favourite.map_or(squares, |square| squares.with(square));
        self.guess(node, squares, Score::MAX);
        let leader = self.candidates[first..].iter().max_by_key(|candidate| candidate.guess);
        let Candidate { square: leader, guess: best_guess } =
            leader.copied().unwrap_or(Candidate { square: 0, guess: 0 });
        // This leaves the time to the close lines. It returns a guess, and is not done while a proof is asked for.
        if beta == alpha + 1 && beta.abs() < MAX_GUESS {
            let margin = MARGIN * depth / PLY;
            let nearest = beta.clamp(best_guess - margin, best_guess + margin + HOPE);
            if nearest != beta {
                return (nearest, leader);
            }
        }

        let (first_alpha, mut best) = (alpha, (-WIN, 0));
        for rank in 0.. {
            if first + rank == self.candidates.len() && best.0 < -DECIDED {
                self.guess(node, legal & !std::mem::replace(&mut squares, legal), Score::MAX);
            }
            if self.meter.expired() {
                return best;
            }
            let Some(Candidate { square, guess }) = select_next(&mut self.candidates[first + rank..], favourite) else {
                break;
            };
            let reduction = if rank == 0 { 0 } else { reduction(rank, best_guess - guess) };
            let score =
                self.search_move(node, Candidate { square, guess }, depth - PLY, reduction, (alpha, beta), rank == 0);
            if score > best.0 {
                best = (score, square);
                alpha = alpha.max(score);
            }
            // Both rules keep the module's claim, since neither skips a move while the node is lost.
            // Hopeless: this candidate had no depth left and its guess is no better than the best. Later
            // ones are guessed lower and reduced more, so each would keep its guess and change nothing.
            // No guess is a loss, so a best score that reaches one is no loss either.
            let hopeless = guess <= best.0 && reduction >= depth - PLY && rank > 0;
            debug_assert!(guess.abs() <= MAX_GUESS && !(hopeless && best.0 < -DECIDED));
            // Late: enough candidates for this depth have failed. That is only a bet, so it asks outright.
            let late = rank as i32 >= 5 + depth * depth * 3 / (5 * PLY * PLY) && best.0 > -DECIDED;
            if alpha >= beta || hopeless || late {
                break;
            }
        }
        if !self.meter.expired() {
            let (score, is_lower, is_upper) = (best.0, best.0 > first_alpha, best.0 < beta);
            self.table.put(hash, ply, Entry { score, depth, best: best.1, is_lower, is_upper });
        }
        best
    }

    /// One candidate's score, blended with its guess.
    #[inline(always)]
    pub fn search_move(
        &mut self,
        node: &Node<N>,
        candidate: Candidate,
        depth: i32,
        reduction: i32,
        (alpha, beta): (Score, Score),
        is_first: bool,
    ) -> Score {
        let window = (least_to_reach(alpha + 1, candidate.guess) - 1, least_to_reach(beta, candidate.guess));
        blended(self.search_after(node, candidate, depth, reduction, window, is_first), candidate.guess)
    }

    /// Searches reduced and with a null window first, and in full if the candidate beats alpha.
    #[inline(always)]
    fn search_after(
        &mut self,
        node: &Node<N>,
        candidate: Candidate,
        depth: i32,
        reduction: i32,
        (alpha, beta): (Score, Score),
        is_first: bool,
    ) -> Score {
        let reduced = depth - reduction;
        if reduced <= 0 && (candidate.guess <= alpha || is_first) {
            return candidate.guess;
        }
        let next = self.next_position(node, candidate.square);
        if let Some(score) = node.left.and_then(|_| self.ending(&next, node.ply + 1)) {
            return score;
        }
        self.table.prefetch(self.hash(&next, node.left.is_none()));
        let child = self.next_node(node, candidate.square);
        if is_first {
            return self.search_child(&child, reduced, alpha, beta);
        }
        let mut score =
            if reduced > 0 { self.search_child(&child, reduced, alpha, alpha + 1) } else { candidate.guess };
        if score > alpha && score < DECIDED {
            score = self.search_child(&child, depth, alpha, alpha + 1);
        }
        if score > alpha && score < beta {
            score = self.search_child(&child, depth, alpha, beta);
        }
        score
    }
}

/// The depth that a later move pays for its rank, from 1, and for how far its guess is behind.
#[inline(always)]
pub fn reduction(rank: usize, behind: Score) -> i32 {
    behind.max(0) * 5 / 16 + 11 * rank.ilog2() as i32
}

/// Swaps the favourite, or else the best guess, to the front. Most nodes need only the first few.
#[inline(always)]
fn select_next(candidates: &mut [Candidate], favourite: Option<Square>) -> Option<Candidate> {
    let merit = |(index, candidate): (usize, &Candidate)| {
        let guess = if Some(candidate.square) == favourite { WIN } else { candidate.guess };
        guess * 4096 + (4095 - index as Score)
    };
    let best = 4095 - (candidates.iter().enumerate().map(merit).max()? & 4095) as usize;
    candidates.swap(0, best);
    Some(candidates[0])
}
