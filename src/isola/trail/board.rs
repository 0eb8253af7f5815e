//! A board as the trail searches see it, and one look at a position: who can reach what, and who is ahead.

use super::symmetry::Symmetries;
use crate::board::{Bits, Square, Step};
use crate::isola::eval::logarithms;
use crate::isola::rules::{Position, Rules, UNPLACED};
use crate::search::{MAX_GUESS, Score};

const FEATURES: usize = 15;

/// What each of [`Board::survey`]'s features is worth in hundredths of a logit, fitted to the results of games.
/// The rows are for kings, queens, knights on one colour and knights on two. Whichever knight is first
/// onto each colour can take the other's exits, and it stays first for the whole game.
const WEIGHTS: [[i32; FEATURES]; 4] = [
    [-154, 28, -15, 46, -69, 97, -252, 98, -101, -17, -17, 174, 70, 13, -63],
    [-49, 67, -70, -76, 110, 158, -290, 203, -247, -46, 5, 133, -1, 6, -15],
    [270, 52, 7, -164, 209, 16, -123, 244, -295, -4, -6, 15, 37, 37, -51],
    [-275, -56, -39, -94, 165, 274, -256, 143, -176, -22, 190, 93, -58, 51, -3],
];

/// A duel, with the mover as `me`.
#[derive(Clone, Copy, Debug)]
pub struct Node<const N: usize> {
    /// Only the empty squares that a piece can still reach.
    pub empty: Bits<N>,
    pub me: Square,
    pub foe: Square,
    /// For the mover.
    pub guess: i16,
    /// Whether no square can be reached by both.
    pub is_apart: bool,
}

pub struct Board<'a, const N: usize> {
    pub rules: &'a Rules<N>,
    pub step: Step,
    pub symmetries: Symmetries<N>,
    /// The squares of one colour. A knight changes colour with each step.
    pub dark: Bits<N>,
    /// The squares that are at least one and two columns from the left edge, and from the right.
    inner: [[Bits<N>; 2]; 2],
    logarithms: &'static [i16; 1024],
}

impl<'a, const N: usize> Board<'a, N> {
    pub fn new(rules: &'a Rules<N>) -> Self {
        let shape = rules.shape();
        let with = |test: &dyn Fn([usize; 3]) -> bool| shape.all().filter(|&at| test(shape.coordinates(at))).collect();
        Self {
            rules,
            step: rules.style.step,
            symmetries: Symmetries::new(shape),
            dark: with(&|[x, y, z]| (x + y + z) % 2 == 0),
            inner: [1, 2].map(|gap| [with(&|[x, ..]| x >= gap), with(&|[x, ..]| x + gap < shape.width)]),
            logarithms: logarithms(),
        }
    }

    #[inline(always)]
    pub fn exits(&self, from: Square, empty: Bits<N>) -> Bits<N> {
        if N <= 2
            && self.step == Step::Queen
            && let Some(slides) = self.rules.moves.narrow_slides(from, empty)
        {
            return slides;
        }
        self.rules.moves.from(from, empty)
    }

    /// `set` and the empty squares that it leads to. A queen reaches what a king reaches, only sooner.
    #[inline(always)]
    fn spread(&self, set: Bits<N>, empty: Bits<N>) -> Bits<N> {
        let shape = self.rules.shape();
        if self.step != Step::Knight {
            return self.rules.geometry.spread(set) & empty;
        }
        if shape.depth > 1 {
            return set | self.rules.moves.around(set, empty);
        }
        set | (self.jumps(set) & empty)
    }

    /// Every square that is a knight's step from one of `set`, on a flat board. Some may be past the last row.
    #[inline(always)]
    pub fn jumps(&self, set: Bits<N>) -> Bits<N> {
        let shape = self.rules.shape();
        let ((right, left), (far_right, far_left)) = (set.shifted(1), set.shifted(2));
        let near = ((right & self.inner[0][0]) | (left & self.inner[0][1])).shifted(2 * shape.width % 64);
        let far = ((far_right & self.inner[1][0]) | (far_left & self.inner[1][1])).shifted(shape.width % 64);
        near.0 | near.1 | far.0 | far.1
    }

    /// The empty squares that a piece can reach in any number of steps.
    #[inline(always)]
    pub fn region(&self, from: Square, empty: Bits<N>) -> Bits<N> {
        let mut reached = self.exits(from, empty);
        loop {
            let grown = self.spread(reached, empty);
            if grown == std::mem::replace(&mut reached, grown) {
                return reached;
            }
        }
    }

    pub fn root(&self, position: &Position<N>) -> Node<N> {
        self.node(position.empty, position.piece(position.mover), position.piece(position.next_player()))
    }

    /// For code that is not hot.
    #[inline(never)]
    fn node(&self, empty: Bits<N>, me: Square, foe: Square) -> Node<N> {
        self.survey(empty, me, foe)
    }

    pub fn after(&self, node: &Node<N>, step: Square) -> Node<N> {
        self.node(node.empty.without(step), node.foe, step)
    }

    /// Floods the board from both pieces at once. A square is the territory of whoever gets there first.
    #[inline(always)]
    pub fn survey(&self, empty: Bits<N>, me: Square, foe: Square) -> Node<N> {
        let (my_exits, their_exits) = (self.exits(me, empty), self.exits(foe, empty));
        let (my_near, their_near) = (self.spread(my_exits, empty), self.spread(their_exits, empty));
        let (my_far, their_far) = (self.spread(my_near, empty), self.spread(their_near, empty));
        let mut mine = (my_exits & !their_exits) | (my_near & !their_near) | (my_far & !their_far);
        let mut theirs = (their_exits & !my_exits) | (their_near & !my_near) | (their_far & !my_far);
        let (mut my_reach, mut their_reach) = (my_far, their_far);
        loop {
            let known = my_reach | their_reach;
            (my_reach, their_reach) = (self.spread(my_reach, empty), self.spread(their_reach, empty));
            if my_reach | their_reach == known {
                break;
            }
            (mine, theirs) = (mine | (my_reach & !their_reach), theirs | (their_reach & !my_reach));
        }
        let empty = my_reach | their_reach;
        let features = [
            256,
            self.log(my_exits),
            self.log(their_exits),
            self.log(my_near),
            self.log(their_near),
            self.log(mine),
            self.log(theirs),
            self.log(my_far),
            self.log(their_far),
            64 * (mine.count() as i32 - theirs.count() as i32),
            self.log(my_exits & their_exits),
            self.log(empty),
            64 * (my_exits & their_near).count() as i32,
            64 * (my_near & their_exits).count() as i32,
            32 * (my_near & their_near).count() as i32,
        ];
        let mut sum = 0;
        for (weight, feature) in WEIGHTS[self.row(me, foe)].iter().zip(&features) {
            sum += weight * feature;
        }
        let guess: Score = (sum >> 8).clamp(-MAX_GUESS, MAX_GUESS);
        let is_apart = !(my_reach & their_reach).any() && me != UNPLACED;
        Node { empty, me, foe, guess: guess as i16, is_apart }
    }

    #[inline(always)]
    fn row(&self, me: Square, foe: Square) -> usize {
        match self.step {
            Step::King => 0,
            Step::Queen => 1,
            Step::Knight => 2 + usize::from(self.dark.contains(me) != self.dark.contains(foe)),
        }
    }

    #[inline(always)]
    pub fn log(&self, set: Bits<N>) -> i32 {
        self.logarithms[set.count().min(1023)].into()
    }
}
