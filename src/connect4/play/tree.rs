//! Alpha-beta over any board, with the mover's team against all the others.
//!
//! Late columns are searched less deeply or, on a wide board, not at all. A loss is returned only
//! after every column has lost, so scores past [`DECIDED`] are proofs.

use super::lines::Lines;
use crate::connect4::board::{Board, Status};
use crate::connect4::rules::Player;
use crate::platform::mix;
use crate::search::{DECIDED, Entry, MAX_GUESS, Meter, RootMove, Score, ScoredLine, Table, Verdict, WIN};

/// Columns tried at a node that is not lost.
const BREADTH: usize = 10;
/// Forced blocks cost no depth, up to this many plies from the root.
const MAX_PLY: i32 = 200;

pub struct Tree<'a> {
    board: Board,
    lines: Lines,
    hero: Player,
    /// Of the pieces dropped since the root: the table is this search's own.
    hash: u64,
    ply: i32,
    table: Table<'a>,
    /// The columns and gains of every node on the current path.
    candidates: Vec<(Score, usize)>,
    pub meter: Meter<'a>,
}

impl<'a> Tree<'a> {
    pub fn new(board: &Board, table: Table<'a>, meter: Meter<'a>) -> Self {
        let hero = board.rules().team(board.turn());
        Self {
            board: board.clone(),
            lines: Lines::new(board),
            hero,
            hash: 1,
            ply: 0,
            table,
            candidates: Vec::new(),
            meter,
        }
    }

    fn team(&self) -> Player {
        self.board.rules().team(self.board.turn())
    }

    /// 1 when the hero's team is to move, else -1.
    fn side(&self) -> Score {
        if self.team() == self.hero { 1 } else { -1 }
    }

    fn gain(&self, column: usize, team: Player) -> (Score, bool) {
        let row = self.board.top(column);
        self.lines.gain(self.board.grid().number((column, row)), row, team)
    }

    /// The columns with their scores one drop deep, best first and then nearest the centre.
    pub fn root_moves(&self, columns: &[usize]) -> Vec<RootMove<usize>> {
        let rate = |&column: &usize| {
            let (gain, wins) = self.gain(column, self.hero);
            let guess = (self.lines.balance + gain).clamp(-MAX_GUESS, MAX_GUESS);
            RootMove { play: column, guess, score: if wins { WIN - 1 } else { guess } }
        };
        let mut moves: Vec<_> = columns.iter().map(rate).collect();
        moves.sort_by_key(|drop| (-drop.score, (2 * drop.play + 1).abs_diff(self.board.grid().width())));
        moves
    }

    /// A root column's score. One that does not `lead` is only tested against `alpha` at first.
    pub fn score_drop(&mut self, column: usize, depth: i32, alpha: Score, leads: bool) -> Option<Score> {
        let mut score = self.search_drop(column, depth - 1, alpha, if leads { WIN } else { alpha + 1 });
        if !leads && score > alpha {
            score = self.search_drop(column, depth - 1, alpha, WIN);
        }
        (!self.meter.expired()).then_some(score)
    }

    /// A root column with the replies that the table remembers.
    pub fn line(&self, first: usize, score: Score) -> ScoredLine<usize> {
        let (mut board, mut hash) = (self.board.clone(), self.hash);
        let next = |&column: &usize| {
            hash ^= piece_hash(&board, column);
            board.play(column);
            let best = usize::from(self.table.get(hash, 0)?.best);
            board.playable().find(|&column| column == best)
        };
        let moves = std::iter::successors(Some(first), next).take(12).collect();
        let verdict = match self.board.rules() {
            _ if score == WIN - 1 => Verdict::Mate(1),
            _ if self.board.fillable() == 1 => Verdict::Draw,
            rules if rules.is_duel() => Verdict::of(score, 1, 2),
            _ => Verdict::Guess(score.clamp(-MAX_GUESS, MAX_GUESS)),
        };
        ScoredLine { verdict, moves }
    }

    /// The score of a drop for the side that makes it.
    fn search_drop(&mut self, column: usize, depth: i32, alpha: Score, beta: Score) -> Score {
        let (side, team, row) = (self.side(), self.team(), self.board.top(column));
        let (cell, balance, piece) =
            (self.board.grid().number((column, row)), self.lines.balance, piece_hash(&self.board, column));
        self.lines.add(cell, row, team);
        self.board.play(column);
        (self.hash, self.ply) = (self.hash ^ piece, self.ply + 1);
        let score = match self.board.status() {
            Status::Winner(_) => WIN - self.ply,
            Status::Draw => 0,
            Status::Turn(_) if self.side() == side => self.search(depth, alpha, beta),
            Status::Turn(_) => -self.search(depth, -beta, -alpha),
        };
        (self.hash, self.ply) = (self.hash ^ piece, self.ply - 1);
        self.board.take_back(column);
        self.lines.remove(cell, row, team, balance);
        score
    }

    fn search(&mut self, depth: i32, alpha: Score, beta: Score) -> Score {
        if self.meter.spend(1) {
            return 0;
        }
        let entry = self.table.get(self.hash, self.ply);
        if let Some(entry) = entry.filter(|entry| entry.settles(depth, alpha, beta)) {
            return entry.score;
        }
        let first = self.candidates.len();
        let score = match self.list_candidates() {
            Listing::Win => WIN - self.ply - 1,
            Listing::Block if self.ply < MAX_PLY => self.search_drop(self.candidates[first].1, depth, alpha, beta),
            _ if depth <= 1 => {
                let best_gain = self.candidates[first..].iter().map(|&(gain, _)| gain).max().unwrap_or(0);
                (self.side() * self.lines.balance + best_gain / 2).clamp(-MAX_GUESS, MAX_GUESS)
            }
            _ => {
                let favourite = entry.map(|entry| usize::from(entry.best));
                self.candidates[first..]
                    .sort_unstable_by_key(|&(gain, column)| (Some(column) != favourite, -gain, column));
                self.search_candidates(first, depth, alpha, beta)
            }
        };
        self.candidates.truncate(first);
        score
    }

    /// Pushes the columns worth trying. When the next player is on the other side and can win, every
    /// drop but the block loses at once, so only that one is listed.
    fn list_candidates(&mut self) -> Listing {
        let (first, team, side) = (self.candidates.len(), self.team(), self.side());
        let next_team = self.board.rules().team(self.board.rules().after(self.board.turn()));
        let mut block = None;
        for column in self.board.playable() {
            let (gain, wins) = self.gain(column, team);
            if wins {
                return Listing::Win;
            }
            if (next_team == self.hero) != (team == self.hero) && self.gain(column, next_team).1 {
                block = Some((0, column));
            }
            self.candidates.push((side * gain, column));
        }
        block.map_or(Listing::Open, |block| {
            self.candidates.splice(first.., [block]);
            Listing::Block
        })
    }

    fn search_candidates(&mut self, first: usize, depth: i32, mut alpha: Score, beta: Score) -> Score {
        let (first_alpha, mut best) = (alpha, (-WIN, 0));
        for rank in 0..self.candidates.len() - first {
            let column = self.candidates[first + rank].1;
            let reduction = (rank.max(1).ilog2() as i32).min(depth / 3);
            let mut score =
                self.search_drop(column, depth - 1 - reduction, alpha, if rank == 0 { beta } else { alpha + 1 });
            if rank > 0 && score > alpha && (reduction > 0 || score < beta) {
                score = self.search_drop(column, depth - 1, alpha, beta);
            }
            if self.meter.expired() {
                return 0;
            }
            if score > best.0 {
                (best, alpha) = ((score, column), alpha.max(score));
            }
            if alpha >= beta || (rank + 1 >= BREADTH && best.0 > -DECIDED) {
                break;
            }
        }
        let entry = Entry {
            score: best.0,
            depth,
            best: best.1 as u16,
            is_lower: best.0 > first_alpha,
            is_upper: best.0 < beta,
        };
        self.table.put(self.hash, self.ply, entry);
        best.0
    }
}

enum Listing {
    Win,
    Block,
    Open,
}

fn piece_hash(board: &Board, column: usize) -> u64 {
    let piece =
        (board.grid().number((column, board.top(column))) as u64) << 4 | u64::from(board.rules().team(board.turn()));
    mix(mix(mix(piece)))
}
