//! Alpha-beta for two players, on any board.
//!
//! Late columns are searched less deeply or, on a wide board, not at all. A loss is returned only
//! after every column has lost, so a win above alpha and a loss below beta are proofs.

use super::careful_drops;
use super::lines::Lines;
use crate::connect4::board::{Board, Status};
use crate::connect4::rules::Player;
use crate::platform::mix;
use crate::search::{DECIDED, Entry, MAX_GUESS, Meter, Proved, RootMove, Score, Table, WIN};

/// Columns tried at a node that is not lost.
const BREADTH: usize = 10;
/// Forced blocks cost no depth, up to this many plies from the root.
const MAX_PLY: i32 = 200;
/// The most drops of a line that is not proved.
const GUESSED_DROPS: usize = 12;

pub struct Tree<'a> {
    board: Board,
    lines: Lines,
    hero: Player,
    /// Of the pieces dropped since the root: the table is this search's own.
    hash: u64,
    ply: i32,
    /// The furthest ply that the search has reached.
    pub deepest: i32,
    table: Table<'a>,
    /// The columns and gains of every node on the current path.
    candidates: Vec<(Score, usize)>,
    pub meter: Meter<'a>,
}

impl<'a> Tree<'a> {
    pub fn new(board: &Board, table: Table<'a>, meter: Meter<'a>) -> Self {
        Self {
            board: board.clone(),
            lines: Lines::new(board),
            hero: board.turn(),
            hash: 1,
            ply: 0,
            deepest: 0,
            table,
            candidates: Vec::new(),
            meter,
        }
    }

    /// 1 when the hero is to move, else -1.
    fn side(&self) -> Score {
        if self.board.turn() == self.hero { 1 } else { -1 }
    }

    fn gain(&self, column: usize, player: Player) -> (Score, bool) {
        let row = self.board.top(column);
        self.lines.gain(self.board.grid().number((column, row)), row, player)
    }

    /// The columns with their scores one drop deep, best first and then nearest the centre.
    pub fn root_moves(&self, columns: &[usize]) -> Vec<RootMove<usize>> {
        let rate = |&column: &usize| {
            let (gain, wins) = self.gain(column, self.hero);
            let guess = (self.lines.balance + gain).clamp(-MAX_GUESS, MAX_GUESS);
            let ending = if wins { Some(WIN - 1) } else { (self.board.fillable() == 1).then_some(0) };
            let mut drop = RootMove::new(column, guess, ending);
            if ending.is_none() && self.loses_at_once(column) {
                drop.proved = Proved::exactly(2 - WIN);
            }
            drop
        };
        let mut moves: Vec<_> = columns.iter().map(rate).collect();
        moves.sort_by_key(|drop| (-drop.score, (2 * drop.play + 1).abs_diff(self.board.grid().width())));
        moves
    }

    fn loses_at_once(&self, column: usize) -> bool {
        let next = self.board.after(column);
        next.playable().any(|reply| next.wins_at(reply, next.turn()))
    }

    /// A root column's score. One that does not `lead` is only tested against `alpha` at first.
    pub fn score_drop(&mut self, column: usize, depth: i32, alpha: Score, leads: bool) -> Option<Score> {
        let mut search =
            |beta| Some(self.search_drop(column, depth - 1, alpha, beta)).filter(|_| !self.meter.expired());
        match search(if leads { WIN } else { alpha + 1 })? {
            score if leads || score <= alpha => Some(score),
            // The test has proved a win, which holds whatever comes of the second search.
            win if win > DECIDED => search(WIN).max(Some(win)),
            _ => search(WIN),
        }
    }

    /// A root column with the replies that the table remembers, and one reply even if it has none.
    pub fn expected_play(&self, first: usize) -> Vec<usize> {
        let (mut board, mut hash, mut play) = (self.board.clone(), self.hash, Vec::new());
        let mut next = Some(first);
        while let Some(column) = next.filter(|_| play.len() < GUESSED_DROPS) {
            play.push(column);
            hash ^= piece_hash(&board, column);
            board.play(column);
            next = self.remembered(&board, hash).or_else(|| (play.len() == 1).then(|| plain_drops(&board).next())?);
        }
        play
    }

    fn remembered(&self, board: &Board, hash: u64) -> Option<usize> {
        let best = usize::from(self.table.get(hash, 0)?.best);
        board.playable().find(|&column| column == best)
    }

    /// Continues `play`, which this tree's table has proved to be `worth` that much, towards
    /// the end of the game. Whatever the loser plays, the proof holds.
    pub fn finish(mut self, play: &mut Vec<usize>, worth: Score) {
        play.iter().for_each(|&column| self.play(column));
        while !self.board.is_over() {
            let mut columns: Vec<usize> = plain_drops(&self.board).collect();
            let favourite = self.remembered(&self.board, self.hash);
            columns.sort_by_key(|&column| Some(column) != favourite);
            let must_search = columns.len() > 1 && self.side() * worth > 0;
            let found = if must_search { self.drop_reaching(&columns, worth.abs()) } else { Some(columns[0]) };
            let Some(column) = found else { return };
            play.push(column);
            self.play(column);
        }
    }

    fn drop_reaching(&mut self, columns: &[usize], win: Score) -> Option<usize> {
        for depth in 0..=2 * (WIN - win - self.ply) {
            for &column in columns {
                let score = self.search_drop(column, depth, win - 1, win);
                if self.meter.expired() || score >= win {
                    return (!self.meter.expired()).then_some(column);
                }
            }
        }
        None
    }

    #[inline]
    fn play(&mut self, column: usize) {
        let row = self.board.top(column);
        (self.hash, self.ply) = (self.hash ^ piece_hash(&self.board, column), self.ply + 1);
        self.lines.add(self.board.grid().number((column, row)), row, self.board.turn());
        self.board.play(column);
    }

    /// The score of a drop for the side that makes it.
    fn search_drop(&mut self, column: usize, depth: i32, alpha: Score, beta: Score) -> Score {
        let (player, row) = (self.board.turn(), self.board.top(column));
        let (cell, balance, hash) = (self.board.grid().number((column, row)), self.lines.balance, self.hash);
        self.play(column);
        self.deepest = self.deepest.max(self.ply);
        let score = match self.board.status() {
            Status::Winner(_) => WIN - self.ply,
            Status::Draw => 0,
            Status::Turn(_) => -self.search(depth, -beta, -alpha),
        };
        (self.hash, self.ply) = (hash, self.ply - 1);
        self.board.take_back(column);
        self.lines.remove(cell, row, player, balance);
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

    /// Pushes the columns worth trying. When the other player can win, every
    /// drop but the block loses at once, so only that one is listed.
    fn list_candidates(&mut self) -> Listing {
        let (first, player, side) = (self.candidates.len(), self.board.turn(), self.side());
        let rival = self.board.rules().after(player);
        let mut block = None;
        for column in self.board.playable() {
            let (gain, wins) = self.gain(column, player);
            if wins {
                return Listing::Win;
            }
            if self.gain(column, rival).1 {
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

/// The careful drops, nearest the centre first.
fn plain_drops(board: &Board) -> impl Iterator<Item = usize> + use<> {
    let mut columns = careful_drops(board, &board.playable().collect::<Vec<_>>());
    columns.sort_by_key(|&column| (2 * column + 1).abs_diff(board.grid().width()));
    columns.into_iter()
}

fn piece_hash(board: &Board, column: usize) -> u64 {
    let piece = (board.grid().number((column, board.top(column))) as u64) << 4 | u64::from(board.turn());
    mix(mix(mix(piece)))
}
