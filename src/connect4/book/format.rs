//! A book as bytes. `docs/books.md` describes both versions of the format.

use std::path::Path;

use unsigned_varint::{decode, encode};

use super::block::{self, Block};
use super::scope::{MAX_DEPTH, Stack};
use super::{Book, Scope};
use crate::connect4::board::Board;
use crate::connect4::exact::{ExactScore, win_with};
use crate::error::Result;
use crate::text::files::{self, Envelope};

const ENVELOPE: Envelope = Envelope { magic: b"XDROPBK\n", version: 2, noun: "book" };
/// Version 1 has a key for each position. It is read, and no longer written.
const KEYED: Envelope = Envelope { version: 1, ..ENVELOPE };

/// What is wrong with a file's entries, if anything.
type Flaw = std::result::Result<(), &'static str>;

impl Book {
    /// Reads a file. A relative `path` starts at `folder`.
    pub fn open(folder: &Path, path: &Path) -> Result<Self> {
        Self::from_bytes(&files::read(folder, path, files::MAX_LARGE_BYTES)?)
            .map_err(|cause| cause.within(files::name(path)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Scope { width, height, connect, depth } = self.scope();
        let mut bytes = vec![width as u8, height as u8, connect as u8, depth as u8];
        for (&number, block) in &self.blocks {
            for field in [number, block.packed().len()] {
                bytes.extend(encode::usize(field, &mut encode::usize_buffer()));
            }
            bytes.extend(block.packed());
        }
        ENVELOPE.seal(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let is_keyed = bytes.get(KEYED.magic.len()) == Some(&KEYED.version);
        let body = if is_keyed { KEYED } else { ENVELOPE }.open(bytes)?;
        let (&[width, height, connect, depth], entries) =
            body.split_first_chunk().ok_or_else(|| ENVELOPE.damaged("it is cut short"))?;
        let scope = Board::duel(width.into(), height.into(), connect.into())
            .and_then(|board| Scope::new(&board, depth.into()))
            .map_err(|cause| ENVELOPE.damaged(&cause.to_string()))?;
        let mut book = Self::empty(scope);
        let read = if is_keyed { Self::read_keyed } else { Self::read_blocks };
        read(&mut book, entries).map_err(|why| ENVELOPE.damaged(why))?;
        Ok(book)
    }

    fn read_blocks(&mut self, mut bytes: &[u8]) -> Flaw {
        let mut allowed = 0..(self.numbering.slots() as usize).div_ceil(block::SLOTS);
        while !bytes.is_empty() {
            let (number, packed) = take_block(&mut bytes).ok_or("a block is cut short")?;
            if !allowed.contains(&number) {
                return Err("its blocks are out of order");
            }
            allowed.start = number + 1;
            self.blocks.insert(number, Block::from_packed(packed));
        }
        Ok(())
    }

    fn read_keyed(&mut self, mut bytes: &[u8]) -> Flaw {
        let Scope { width, height, .. } = self.scope();
        let mut previous: Option<u128> = None;
        while !bytes.is_empty() {
            let (gap, score) = take_entry(&mut bytes).ok_or("an entry is cut short")?;
            let key = previous.map_or(Some(gap), |previous| previous.checked_add(gap).filter(|_| gap > 0));
            let key = *previous.insert(key.ok_or("its keys are out of order")?);
            if score.abs() > win_with((width * height) as i32) {
                return Err("a score is out of range");
            }
            let slot = stacks_of(key, width).and_then(|stacks| self.numbering.slot_of_stacks(&stacks));
            self.set(slot.ok_or("a key is not one of its positions")?, score);
        }
        Ok(())
    }
}

fn take_block<'a>(bytes: &mut &'a [u8]) -> Option<(usize, &'a [u8])> {
    let (number, rest) = decode::usize(bytes).ok()?;
    let (length, rest) = decode::usize(rest).ok()?;
    *bytes = rest;
    Some((number, bytes.split_off(..length)?))
}

fn take_entry(bytes: &mut &[u8]) -> Option<(u128, ExactScore)> {
    let (gap, rest) = decode::u128(bytes).ok()?;
    *bytes = rest;
    Some((gap, (*bytes.split_off_first()? as i8).into()))
}

/// Reads a key from its last digit, which is the top of the last column. A 0 lies under each column.
fn stacks_of(mut key: u128, width: usize) -> Option<Vec<Stack>> {
    let mut stacks = vec![Stack::default(); width];
    for stack in stacks.iter_mut().rev() {
        while !key.is_multiple_of(3) && stack.height <= MAX_DEPTH {
            *stack = Stack { height: stack.height + 1, movers: stack.movers << 1 | u32::from(key % 3 == 2) };
            key /= 3;
        }
        key /= 3;
    }
    (key == 0).then_some(stacks)
}
