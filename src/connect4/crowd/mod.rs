//! Chooses a drop by the tree search, for any players and teams.

mod field;
mod policy;
#[cfg(test)]
mod tests;
pub mod train;

use field::Field;
use policy::{Policy, WEIGHTS};

use super::board::Board;
use super::grid::{Cell, MAX_SIDE};
use crate::platform::Cpu;
use crate::search::crowd::{
    Chances, Choice, Choices, Crowd, Evidence, Noise, Proof, Sides, Tree, Walk, visits_worth_keeping, won_by,
};
use crate::search::{ScoredLine, SearchParams};

/// A playout this long counts as a draw: what happens later says little about its first drop.
const PLAYOUT_DROPS: usize = 160;
const EXPLORATION: f32 = 3.0;
const RIPE: u32 = 2;
/// The part of the exploration that is spread evenly, whatever the odds.
const EVEN_SHARE: f32 = 0.1;

/// How the search expects others to play. Among three or more sides, one rival's mistake can hand the game to
/// another, and the more there are, the less a plan can count on them all.
struct Habits {
    /// How much of their learnt wariness of dropping under a threat the playouts keep.
    care: f32,
    /// How often a rival in the tree drops as in a playout, and how often if that blocks the root's mover.
    slips: f32,
    hasty_blocks: f32,
    /// These two are fitted to the results of self-play.
    most_trust: f32,
    drawishness: f32,
}

impl Habits {
    fn of(sides: Sides) -> Self {
        match sides.count() {
            ..=2 => Self { care: 1.0, slips: 0.0, hasty_blocks: 0.0, most_trust: 1.0, drawishness: 0.0 },
            3 => Self { care: 1.0, slips: 0.15, hasty_blocks: 0.8, most_trust: 1.0, drawishness: 7.0 },
            _ => Self { care: 0.3, slips: 0.35, hasty_blocks: 0.8, most_trust: 0.7, drawishness: 10.0 },
        }
    }

    /// Where playouts are often drawn, good players nearly always draw, and a lead in playouts comes to little.
    fn trust(&self, playouts: f32, drawn: f32) -> f32 {
        let drawishness = self.drawishness * drawn;
        self.most_trust * playouts / (playouts + 8.0) / (1.0 + drawishness * drawishness)
    }
}

/// The tree of the last search, and the position at its root.
pub struct Searcher {
    bytes: usize,
    tree: Tree,
    root: Option<Board>,
}

impl Searcher {
    /// The tree takes at most `bytes`.
    pub fn new(bytes: usize) -> Self {
        Self { bytes, tree: Tree::default(), root: None }
    }

    /// The best lines of an unfinished game, each with every seat's chance after its first drop. Teammates split
    /// their team's chance, and a side that has no rival gets none.
    pub fn choose(&mut self, board: &Board, params: &SearchParams<usize>) -> Vec<(ScoredLine<usize>, Vec<f32>)> {
        let (grid, rules) = (board.grid(), board.rules());
        let towards = |from: &Board, column: Choice| {
            let spot = (column.into(), from.top(column.into()));
            let is_there = grid.offset(spot, (0, 0), 0).is_some() && grid[spot] == Cell::Piece(from.turn());
            is_there.then(|| from.after(spot.0))
        };
        if let Some(root) = self.root.replace(board.clone()) {
            self.tree.advance((root, board), visits_worth_keeping(params), towards);
        }
        // A lower level's noise is sized for the playouts' own differences.
        let is_level = !params.proofs;
        let habits = Habits::of(policy::sides(rules));
        let policy = Policy::new(rules, &WEIGHTS, habits.care);
        let root = Field::new(board, &policy);
        let crowd = Crowd {
            root: &Walker::new(&root),
            sides: policy.sides,
            round: rules.players.into(),
            exploration: EXPLORATION,
            ripe: RIPE,
            trust: &|Evidence { playouts, drawn, .. }| habits.trust(playouts, if is_level { 0.0 } else { drawn }),
        };
        let seats = if policy.sides.count() == 1 { &[][..] } else { &policy.seats };
        let split =
            |chances: Chances| seats.iter().map(|seat| chances[seat.team] / seat.threat.count_ones() as f32).collect();
        crowd
            .choose(&mut self.tree, self.bytes, params)
            .into_iter()
            .map(|(line, chances)| (line, split(chances)))
            .collect()
    }
}

impl Choices for usize {
    fn split(self) -> (Choice, Option<Choice>) {
        (self as Choice, None)
    }

    fn join(column: Choice, _: Option<Choice>) -> Self {
        column.into()
    }
}

struct Walker<'a> {
    root: &'a Field<'a>,
    field: Field<'a>,
    winner: Option<usize>,
    sums: [f32; MAX_SIDE],
    work: usize,
    cpu: Cpu,
}

impl<'a> Walker<'a> {
    fn new(root: &'a Field<'a>) -> Self {
        Self { root, field: root.clone(), winner: None, sums: [0.0; MAX_SIDE], work: 0, cpu: Cpu::best() }
    }

    /// The nanoseconds that it takes to pick a column and drop there.
    fn drop_work(&self) -> usize {
        4 * self.field.tops.len() + if self.field.connect == 4 { 56 } else { 18 * self.field.connect }
    }
}

impl Walk for Walker<'_> {
    fn fork(&self) -> Box<dyn Walk + '_> {
        Box::new(Walker::new(self.root))
    }

    fn restart(&mut self) {
        self.field.copy(self.root);
        self.winner = None;
        self.work += self.field.threats.len() / 2;
    }

    fn side(&self) -> usize {
        self.field.policy.seats[self.field.mover].team
    }

    fn is_mid_turn(&self) -> bool {
        false
    }

    fn play(&mut self, column: Choice) {
        self.work += self.drop_work();
        if self.field.wins_at(column.into()) {
            self.winner = Some(self.side());
        } else {
            self.cpu.run(
                #[inline(always)]
                || self.field.drop(column.into()),
            );
        }
    }

    fn proof(&self) -> Option<Proof> {
        match self.winner {
            Some(winner) => Some(Proof::win(winner, 0)),
            None if self.field.fillable == 0 => Some(Proof::DRAWN),
            None => (0..self.field.tops.len()).any(|at| self.field.wins_at(at)).then(|| Proof::win(self.side(), 1)),
        }
    }

    fn list(&mut self, _: usize, choices: &mut Vec<(Choice, f32)>) -> bool {
        let odds = (0..self.field.tops.len()).map(|column| (column as Choice, self.field.odds(column).sqrt()));
        choices.extend(odds.filter(|&(_, odds)| odds > 0.0));
        let mean = choices.iter().map(|(_, odds)| odds).sum::<f32>() / choices.len() as f32;
        choices.iter_mut().for_each(|(_, odds)| *odds += EVEN_SHARE * mean);
        true
    }

    fn slip(&mut self, noise: &mut Noise) -> Option<Choice> {
        let Habits { slips, hasty_blocks, .. } = Habits::of(self.field.policy.sides);
        let (field, roll) = (&self.field, noise.fraction());
        let is_blocking = |column: usize| field.threats[field.tops[column]] & 2 << self.root.mover != 0;
        let is_pressed = roll < hasty_blocks && (0..field.tops.len()).any(is_blocking);
        let column = (is_pressed || roll < slips).then(|| field.pick(noise, &mut self.sums))?;
        (roll < if is_blocking(column) { hasty_blocks } else { slips }).then_some(column as Choice)
    }

    fn play_out(&mut self, noise: &mut Noise) -> Chances {
        let (field, sums) = (&mut self.field, &mut self.sums);
        let last = field.fillable.saturating_sub(PLAYOUT_DROPS);
        let before = field.fillable;
        let is_won = self.cpu.run(
            #[inline(always)]
            || {
                while field.fillable > last {
                    let column = field.pick(noise, sums);
                    if field.wins_at(column) {
                        return true;
                    }
                    field.drop(column);
                }
                false
            },
        );
        self.work += (before - self.field.fillable + 1) * self.drop_work();
        if is_won { won_by(self.side()) } else { self.field.policy.sides.drawn() }
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) as u64
    }
}
