//! Isola as the tree search walks it. A step and a cross are separate choices.

use super::judge::{self, JUDGE, Judge};
use super::playout::{EXPECTED, Playout, onward};
use crate::board::{Bits, Square, Step};
use crate::isola::rules::{Player, Position, Rules, Status, Turn};
use crate::platform::Cpu;
use crate::search::crowd::{Chances, Choice, Noise, Proof, Walk};

/// With no more exits than this among the rivals, the squares beyond them are worth crossing too.
const FEW_EXITS: usize = 12;
/// How long a playout lasts before the judge takes over. Every piece is placed by then.
const ROUNDS: usize = 2;
/// How often a rival in the tree chooses as in a playout.
const SLIPS: f32 = 0.5;
const WIN_ODDS: f32 = 1e20;

/// A position between turns, or between a step and its cross.
#[derive(Clone, Copy, PartialEq)]
pub struct Stage<const N: usize> {
    pub position: Position<N>,
    pub has_stepped: bool,
}

impl<const N: usize> Stage<N> {
    pub fn before_turn(position: Position<N>) -> Self {
        Self { position, has_stepped: false }
    }

    #[inline]
    pub fn after(&self, rules: &Rules<N>, square: Square) -> Self {
        match self.has_stepped {
            true => Self::before_turn(rules.cross(self.position, square)),
            false if rules.chooses_cross(&self.position) => {
                Self { position: self.position.stepped(square), has_stepped: true }
            }
            false => Self::before_turn(rules.play(&self.position, Turn::to(square))),
        }
    }
}

pub struct Walker<'a, const N: usize> {
    rules: &'a Rules<N>,
    judge: &'a Judge,
    root: Position<N>,
    stage: Stage<N>,
    /// About how many sets of squares it has worked out and counted.
    sets: usize,
    /// That number for a greedy turn, and for judging a piece.
    turn_sets: usize,
    piece_sets: usize,
    cpu: Cpu,
}

impl<'a, const N: usize> Walker<'a, N> {
    pub fn new(rules: &'a Rules<N>, root: Position<N>) -> Self {
        let (shape, players) = (rules.shape(), root.active.count_ones() as usize);
        let ways = rules.style.step.offsets(shape).count();
        let (steps, rings) = match rules.style.step {
            Step::King => (ways, 40),
            Step::Knight => (ways, (ways * ways / 2).min(shape.squares()) + ways),
            Step::Queen => (ways * (shape.width + shape.height) / 4, 40),
        };
        let (turn_sets, piece_sets) = (steps + ways + 2 * players, steps + rings + 10);
        let (judge, stage) = (&*JUDGE, Stage::before_turn(root));
        Self { rules, judge, root, stage, sets: 0, turn_sets, piece_sets, cpu: Cpu::best() }
    }

    fn rivals(stepped: &Position<N>) -> impl Iterator<Item = Player> {
        stepped.active_players().filter(|&player| player != stepped.mover)
    }

    /// The squares that end the game in the mover's favour, with the cross if the turn has one to come.
    fn wins(&self, stage: &Stage<N>, squares: Bits<N>) -> Bits<N> {
        let (rules, position) = (self.rules, &stage.position);
        // A cross takes one way on from a piece, and a rival with two is stuck only for want of anything to cross.
        let is_cornered = |stepped: &Position<N>| {
            let has_few_ways =
                |rival| stepped.is_placed(rival) && onward(rules, stepped.piece(rival), stepped.empty).count() <= 2;
            Self::rivals(stepped).all(has_few_ways) || rules.crosses(stepped).count() <= 3
        };
        if !is_cornered(position) {
            return Bits::NONE;
        }
        let wins = |&square: &Square| match stage.after(rules, square) {
            next if next.has_stepped => self.wins(&next, self.likely_crosses(&next.position, 0)).any(),
            next => rules.status(&next.position) == Status::Winner(position.mover),
        };
        squares.into_iter().filter(wins).collect()
    }

    /// The squares near the rivals, and at least one far from the mover, which nearly passes.
    fn likely_crosses(&self, stepped: &Position<N>, at_least: usize) -> Bits<N> {
        let (rules, legal) = (self.rules, self.rules.crosses(stepped));
        let ways = |player| onward(rules, stepped.piece(player), stepped.empty);
        let widened = |near: Bits<N>| near.into_iter().fold(near, |all, square| all | onward(rules, square, legal));
        let near = Self::rivals(stepped).fold(Bits::NONE, |near, rival| near | ways(rival));
        let likely = legal & if near.count() <= FEW_EXITS { widened(near) } else { near };
        match (legal & !likely & !widened(ways(stepped.mover))).first() {
            Some(aside) if likely.count() + 1 >= at_least => likely.with(aside),
            _ => legal,
        }
    }

    #[inline(always)]
    fn step_odds(&self, position: &Position<N>, square: Square) -> f32 {
        let ways = onward(self.rules, square, position.empty);
        let walks: usize = ways.into_iter().map(|next| onward(self.rules, next, position.empty).count()).sum();
        ((walks + 4) * (walks + 4)) as f32
    }

    /// A square is worth more the larger its part in a rival's ways on, and less if it is the mover's own.
    #[inline(always)]
    fn cross_odds(&self, stepped: &Position<N>, square: Square) -> f32 {
        let around = onward(self.rules, square, stepped.empty);
        let (mut harm, mut care) = (0.002, 1.0);
        for player in stepped.active_players() {
            let ways = onward(self.rules, stepped.piece(player), stepped.empty);
            let part = if ways.contains(square) {
                1.0 + around.count() as f32 / 2.0
            } else {
                0.15 * (ways & around).count() as f32
            };
            let part = part / (ways.count() as f32 + 1.0);
            if player == stepped.mover {
                care += 4.0 * part;
            } else {
                harm += part;
            }
        }
        harm / care * (harm / care).sqrt()
    }
}

impl<const N: usize> Walk for Walker<'_, N> {
    fn fork(&self) -> Box<dyn Walk + '_> {
        Box::new(Self::new(self.rules, self.root))
    }

    fn restart(&mut self) {
        self.stage = Stage::before_turn(self.root);
    }

    fn side(&self) -> usize {
        self.stage.position.mover.index()
    }

    fn is_mid_turn(&self) -> bool {
        self.stage.has_stepped
    }

    fn play(&mut self, square: Choice) {
        self.sets += self.turn_sets / 4;
        self.stage = self.stage.after(self.rules, square);
    }

    fn proof(&self) -> Option<Proof> {
        let Stage { position, has_stepped } = &self.stage;
        (!has_stepped && !self.rules.steps(position).any()).then(|| Proof::win(position.next_player().index(), 0))
    }

    fn list(&mut self, at_least: usize, choices: &mut Vec<(Choice, f32)>) -> bool {
        let Stage { ref position, has_stepped } = self.stage;
        let squares = if has_stepped { self.likely_crosses(position, at_least) } else { self.rules.steps(position) };
        let wins = self.wins(&self.stage, squares);
        self.sets += squares.count() * self.turn_sets.min(30) / 2;
        self.cpu.run(
            #[inline(always)]
            || {
                for square in squares {
                    let odds =
                        if has_stepped { self.cross_odds(position, square) } else { self.step_odds(position, square) };
                    choices.push((square, if wins.contains(square) { WIN_ODDS } else { odds }));
                }
            },
        );
        !has_stepped || squares == self.rules.crosses(position)
    }

    fn slip(&mut self, noise: &mut Noise) -> Option<Choice> {
        if noise.fraction() >= SLIPS {
            return None;
        }
        let Stage { ref position, has_stepped } = self.stage;
        let mut playout = Playout { rules: self.rules, noise, blur: EXPECTED };
        self.sets += self.turn_sets;
        Some(if has_stepped {
            playout.cross(position)
        } else {
            playout.roomiest(self.rules.steps(position), position.empty, EXPECTED.step)
        })
    }

    fn play_out(&mut self, noise: &mut Noise) -> Chances {
        let (Stage { mut position, has_stepped }, rules) = (self.stage, self.rules);
        let players = position.active.count_ones() as usize;
        let unplaced = position.active_players().filter(|&player| !position.is_placed(player)).count();
        let turns = ROUNDS * players - 1;
        self.sets += turns * self.turn_sets + players * self.piece_sets + unplaced * rules.shape().squares();
        let mut playout = Playout { rules, noise, blur: EXPECTED };
        self.cpu.run(
            #[inline(always)]
            || {
                if has_stepped {
                    position = rules.cross(position, playout.cross(&position));
                }
                for _ in 0..turns {
                    let Some(turn) = playout.turn(&position) else { break };
                    position = rules.play(&position, turn);
                }
                judge::chances(self.judge, rules, &position)
            },
        )
    }

    fn take_work(&mut self) -> u64 {
        (std::mem::take(&mut self.sets) * (3 * N + 10) / 4) as u64
    }
}
