//! The dearest proofs of a run, kept so that a long solve can go on after it is ended.
//!
//! They are kept as positions, not as table entries, so a file depends on no key, layout or size of table.
//! `docs/connect4.md` has the format.

use std::collections::BTreeMap;

use parking_lot::Mutex;

use super::layout::Layout;
use super::node::{Node, UNBOUNDED};
use super::table::{Bounds, Table};
use super::word::Word;
use crate::connect4::exact::ExactScore;
use crate::error::{Result, refuse};
use crate::text::files::Envelope;

const ENVELOPE: Envelope = Envelope { magic: b"XDROPCP\n", version: 1, noun: "checkpoint" };

/// A proof of fewer nodes is quick to do again.
pub const KEPT_FROM: u64 = 1 << 12;
/// At this many, the cheapest proofs make way. It holds a file to 37 MB.
const MAX_PROOFS: usize = 1 << 20;
const PROOF_BYTES: usize = 35;

#[derive(Clone, Copy)]
struct Proof {
    bounds: Bounds,
    /// The logarithm of its nodes.
    work: u8,
}

pub struct Checkpoint {
    /// The width, the height, the length of a line and the blocked cells.
    heading: Vec<u8>,
    /// By the mover's pieces and the other player's.
    proofs: Mutex<BTreeMap<[u128; 2], Proof>>,
}

/// A set with a bit for each cell, column after column from the floor up.
fn packed<W: Word>(layout: &Layout<W>, set: W) -> u128 {
    let column = |column: u32| set.bits() >> (column * layout.stride()) & ((1 << layout.height) - 1);
    (0..layout.width).fold(0, |cells, number| cells | column(number) << (number * layout.height))
}

fn unpacked<W: Word>(layout: &Layout<W>, cells: u128) -> W {
    let height = layout.height as usize;
    let members = (0..layout.width as usize * height).filter(|cell| cells >> cell & 1 != 0);
    layout.set(members.map(|cell| (cell / height, cell % height)))
}

impl Checkpoint {
    /// Starts from a `saved` file, if there is one, and puts its proofs in `table`.
    pub fn new<W: Word>(layout: &Layout<W>, saved: Option<&[u8]>, table: Table) -> Result<Self> {
        let board = [layout.width, layout.height, layout.connect].map(|number| number as u8);
        let heading = [&board[..], &packed(layout, layout.blocked).to_le_bytes()].concat();
        let mut proofs = BTreeMap::new();
        for bytes in saved.map_or(Ok(&[][..]), |file| records(file, &heading))? {
            let pieces = [0, 1].map(|side| u128::from_le_bytes(bytes.as_chunks().0[side]));
            let [.., low, high, work] = *bytes;
            let bounds = Bounds { low: (low as i8).into(), high: (high as i8).into() };
            let node = Node::new(layout, unpacked(layout, pieces[0]), unpacked(layout, pieces[1]));
            if !(-UNBOUNDED <= bounds.low && bounds.low <= bounds.high && bounds.high <= UNBOUNDED) {
                return Err(ENVELOPE.damaged("a score is out of range"));
            }
            for (score, is_lower) in [(bounds.low, true), (bounds.high, false)] {
                if score.abs() < UNBOUNDED {
                    table.put(node.key(layout), score, is_lower, 1 << work.min(32));
                }
            }
            proofs.insert(pieces, Proof { bounds, work });
        }
        Ok(Self { heading, proofs: Mutex::new(proofs) })
    }

    /// Keeps a bound that took `nodes` to prove. A file has no way to tell of a narrowed board, so that is left out.
    #[cold]
    pub fn note<W: Word>(&self, layout: &Layout<W>, node: &Node<W>, score: ExactScore, is_lower: bool, nodes: u64) {
        if node.mover | node.waiting | node.empty != layout.cells & !layout.blocked {
            return;
        }
        let bounds =
            if is_lower { Bounds { low: score, high: UNBOUNDED } } else { Bounds { low: -UNBOUNDED, high: score } };
        let pieces = [packed(layout, node.mover), packed(layout, node.waiting)];
        self.keep(pieces, Proof { bounds, work: nodes.ilog2() as u8 }, MAX_PROOFS);
    }

    fn keep(&self, pieces: [u128; 2], proof: Proof, most: usize) {
        let mut proofs = self.proofs.lock();
        let kept = proofs.entry(pieces).or_insert(proof);
        kept.bounds =
            Bounds { low: kept.bounds.low.max(proof.bounds.low), high: kept.bounds.high.min(proof.bounds.high) };
        kept.work = kept.work.max(proof.work);
        if proofs.len() > most {
            let cheapest = proofs.values().map(|proof| proof.work).min();
            proofs.retain(|_, proof| Some(proof.work) != cheapest);
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = self.heading.clone();
        for (pieces, proof) in self.proofs.lock().iter() {
            body.extend(pieces.map(u128::to_le_bytes).as_flattened());
            body.extend([proof.bounds.low as u8, proof.bounds.high as u8, proof.work]);
        }
        ENVELOPE.seal(&body)
    }
}

fn records<'a>(file: &'a [u8], heading: &[u8]) -> Result<&'a [[u8; PROOF_BYTES]]> {
    let body = ENVELOPE.open(file)?;
    match (body.strip_prefix(heading).map(<[u8]>::as_chunks), body) {
        (Some((records, [])), _) => Ok(records),
        (None, [width, height, connect, ..]) => {
            refuse!(File, "the checkpoint is for another board: {width}x{height} with lines of {connect}")
        }
        _ => Err(ENVELOPE.damaged("it is cut short")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cheapest_proofs_make_way_and_bounds_only_narrow() {
        let checkpoint = Checkpoint { heading: Vec::new(), proofs: Mutex::default() };
        for (piece, low, high, work) in [(1, 0, 9, 20), (2, 0, 0, 12), (1, -9, 3, 12), (3, 0, 0, 13), (4, 0, 0, 14)] {
            checkpoint.keep([piece, 0], Proof { bounds: Bounds { low, high }, work }, 3);
        }
        let proofs = checkpoint.proofs.into_inner();
        assert!(proofs.keys().eq(&[[1, 0], [3, 0], [4, 0]]));
        assert_eq!(proofs[&[1, 0]].bounds, Bounds { low: 0, high: 3 });
    }
}
