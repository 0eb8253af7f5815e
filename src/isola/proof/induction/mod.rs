//! Solves a duel by backward induction over every set of squares that can be left uncrossed.
//!
//! Its cost depends on the number of squares alone, so it settles the long, even endings where the
//! depth-first prover stalls. There are two shortcuts. No piece can ever step to a square that is
//! walled off from both, so such *spare* squares are all alike, and only their number matters. And
//! of the blocks that are mirror images of each other, only one is worked out.
//!
//! A *layer* is the blocks with one number of outer squares. It needs only the layer below, so
//! threads can share it, and each block below is freed as soon as nothing more needs it.

mod block;
mod lanes;
mod region;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use block::{Block, Blocks, Duel};
use region::{Region, Row, members, span};

use crate::board::Square;
use crate::isola::rules::{Position, Rules, Turn};
use crate::platform::{Cpu, with_helpers};
use crate::search::Meter;

/// How many blocks each thread gets at a time: a few milliseconds' work.
const BATCH: usize = 64;
/// The most that is held at once, in percent of the largest layer. A test checks it.
const PEAK_PERCENT: u64 = 140;

pub struct Induction {
    region: Region,
    /// The mover's legal turns, each with the duel after it.
    turns: Vec<(Turn, Duel)>,
    threads: usize,
}

#[derive(Default)]
struct Layer {
    /// Each block's outer squares, falling. In that order a block's users follow one another closely.
    sets: Vec<Row>,
    blocks: Vec<Block>,
}

impl Induction {
    /// `None` if the duel's blocks would take more than `bytes`.
    pub fn within<const N: usize>(rules: &Rules<N>, position: &Position<N>, bytes: usize) -> Option<Self> {
        let region = rules.is_isola(position).then(|| Region::of(rules, position))??;
        let (all, mover) = (span(0, region.squares.len()), region.number(position.piece(position.next_player())));
        let after = |turn: Turn| {
            let (rival, cross) = (region.number(turn.step), region.number(turn.cross));
            let (crossed, spares) = if usize::from(cross) < region.crossable { (1 << cross, 0) } else { (0, 1) };
            (turn, Duel { set: all ^ crossed, spares: region.spares as u16 - spares, mover, rival })
        };
        let turns = rules.turns(position).map(after).collect();
        Some(Self { region, turns, threads: 1 }).filter(|plan| plan.bytes() <= bytes as u64)
    }

    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The nodes that [`Self::solve`] counts: one for each set and number of spares.
    pub fn nodes(&self) -> u64 {
        self.region.outer_sets() * self.block_nodes()
    }

    fn block_nodes(&self) -> u64 {
        (self.region.spares as u64 + 1) << self.region.inner
    }

    /// About the most memory that the blocks take at once.
    fn bytes(&self) -> u64 {
        let (region, outer) = (&self.region, self.region.outer().count_ones() as u64);
        let most_sets = (0..outer / 2).fold(1, |ways, picked| ways * (outer - picked) / (picked + 1));
        let blocks = ((most_sets * region.outer_sets()) >> outer) * PEAK_PERCENT / 100 + outer + 1;
        // The two layers held have half the squares, and one more.
        let half_rows = region.crossable as u64 + 1 + 2 * u64::from(region.fixed().count_ones());
        blocks * self.block_nodes() * half_rows / 2 * size_of::<Row>() as u64
    }

    /// Neither player has more turns left than this, since each turn crosses a square.
    pub fn max_turns(&self) -> u16 {
        (self.region.crossable + self.region.spares).div_ceil(2) as u16
    }

    /// The mover's winning turn, if it has one. `None` if the budget or the memory ran out.
    pub fn solve(&self, meter: &mut Meter, cpu: Cpu) -> Option<Option<Turn>> {
        Some(self.winning_turns(meter, cpu)?.first().copied())
    }

    /// Every turn that wins; the others lose. `None` if the budget or the memory ran out.
    pub fn winning_turns(&self, meter: &mut Meter, cpu: Cpu) -> Option<Vec<Turn>> {
        let lost = self.sweep(self.turns.iter().map(|&(_, duel)| duel).collect(), meter, cpu, &mut |_| ())?;
        Some(self.turns.iter().zip(lost).filter_map(|(&(turn, _), lost)| lost.then_some(turn)).collect())
    }

    /// Whether the mover loses each of `positions`, which must lie within this duel's reach and have no spares.
    pub fn are_lost(
        &self,
        positions: impl Iterator<Item = Position<1>>,
        meter: &mut Meter,
        cpu: Cpu,
    ) -> Option<Vec<bool>> {
        let numbers: [u8; 64] = std::array::from_fn(|square| self.region.number(square as Square));
        let number = |square: Square| numbers[usize::from(square)];
        let duel = |position: Position<1>| {
            let [mover, rival] = [position.mover, position.next_player()].map(|player| number(position.piece(player)));
            let set = position.empty.into_iter().fold(1 << mover | 1 << rival, |set, square| set | 1 << number(square));
            Duel { set, spares: 0, mover, rival }
        };
        self.sweep(positions.map(duel).collect(), meter, cpu, &mut |_| ())
    }

    /// Whether the mover loses each of `duels`. `on_batch` hears how many bytes of blocks are held.
    fn sweep(
        &self,
        duels: Vec<Duel>,
        meter: &mut Meter,
        cpu: Cpu,
        on_batch: &mut dyn FnMut(usize),
    ) -> Option<Vec<bool>> {
        let (blocks, outer) = (Blocks::new(&self.region, cpu), self.region.outer());
        let duels: Vec<Duel> = duels.into_iter().map(|duel| blocks.stored(duel)).collect();
        let (mut lost, mut layer) = (vec![false; duels.len()], Layer::default());
        for size in 0..=outer.count_ones() {
            layer = self.next_layer(&blocks, layer, size, meter, on_batch)?;
            for (lost, &duel) in lost.iter_mut().zip(&duels).filter(|(_, duel)| (duel.set & outer).count_ones() == size)
            {
                *lost = blocks.is_lost(&layer.blocks[layer.index(duel.set & outer)], duel);
            }
        }
        Some(lost)
    }

    fn next_layer(
        &self,
        blocks: &Blocks,
        mut below: Layer,
        size: u32,
        meter: &mut Meter,
        on_batch: &mut dyn FnMut(usize),
    ) -> Option<Layer> {
        let (mut sets, mut last_user) = (Vec::new(), vec![0; below.sets.len()]);
        for set in falling_subsets(self.region.outer(), size).filter(|&set| blocks.least_image(set).0 == set) {
            for member in members(set) {
                last_user[below.index(blocks.least_image(set ^ 1 << member).0)] = sets.len();
            }
            sets.push(set);
            if sets.len() % 1024 == 0 {
                meter.poll();
            }
            if meter.expired() {
                return None;
            }
        }
        let mut unfreed: Vec<usize> = (0..below.sets.len()).collect();
        unfreed.sort_unstable_by_key(|&index| std::cmp::Reverse(last_user[index]));

        let threads = if sets.len() < 4 * BATCH * self.threads { 1 } else { self.threads };
        let (mut done, mut held) = (Vec::new(), below.blocks.iter().map(Vec::len).sum::<usize>());
        for batch in sets.chunks(if threads > 1 { BATCH * threads } else { 1 }) {
            for block in below.work_out_all(blocks, batch, threads) {
                held += block.get()?.len();
                done.extend(block.into_inner());
            }
            on_batch(held * size_of::<Row>());
            while let Some(index) = unfreed.pop_if(|index| last_user[*index] < done.len()) {
                held -= std::mem::take(&mut below.blocks[index]).len();
            }
            if meter.spend(batch.len() as u64 * self.block_nodes()) {
                return None;
            }
        }
        Some(Layer { sets, blocks: done })
    }
}

impl Layer {
    fn index(&self, set: Row) -> usize {
        self.sets.partition_point(|&other| other > set)
    }

    /// Blocks of the next layer. One is missing if memory ran out.
    fn work_out_all(&self, blocks: &Blocks, sets: &[Row], threads: usize) -> Vec<OnceLock<Block>> {
        let (results, next) = (vec![OnceLock::new(); sets.len()], AtomicUsize::new(0));
        let work = || {
            for index in std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < sets.len()) {
                if let Some(block) = self.work_out(blocks, sets[index]) {
                    results[index].get_or_init(|| block);
                }
            }
        };
        with_helpers(threads, |_| work(), work);
        results
    }

    fn work_out(&self, blocks: &Blocks, set: Row) -> Option<Block> {
        let without = |member: usize| {
            let (image, symmetry) = blocks.least_image(set ^ 1 << member);
            let stored = &self.blocks[self.index(image)];
            match symmetry {
                0 => Some(Cow::Borrowed(stored)),
                _ => blocks.mirrored(set ^ 1 << member, symmetry, stored).map(Cow::Owned),
            }
        };
        let smaller: Vec<Cow<Block>> = members(set).map(without).collect::<Option<_>>()?;
        blocks.work_out(set, &smaller.iter().map(|block| &block[..]).collect::<Vec<_>>())
    }
}

/// The subsets with `size` members of a span of squares, from the greatest down.
fn falling_subsets(span: Row, size: u32) -> impl Iterator<Item = Row> {
    // Their complements rise, and Gosper's hack gives the next number with as many bits.
    let next = |&lacking: &u64| {
        let carried = lacking + (lacking & lacking.wrapping_neg());
        (lacking != 0).then(|| carried | (lacking ^ carried) >> 2 >> lacking.trailing_zeros())
    };
    std::iter::successors(Some((1 << (span.count_ones() - size)) - 1), next)
        .take_while(move |lacking| lacking >> span.count_ones() == 0)
        .map(move |lacking| span ^ (lacking << span.trailing_zeros()) as Row)
}
