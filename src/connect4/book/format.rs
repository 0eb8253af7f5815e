//! A book as bytes. `docs/books.md` describes the format.

use std::path::Path;

use unsigned_varint::{decode, encode};

use super::{Book, Scope};
use crate::connect4::board::Board;
use crate::connect4::exact::win_with;
use crate::error::Result;
use crate::text::files::{self, Envelope};

const ENVELOPE: Envelope = Envelope { magic: b"XDROPBK\n", version: 1, noun: "book" };

impl Book {
    /// Reads a file. A relative `path` starts at `folder`.
    pub fn open(folder: &Path, path: &Path) -> Result<Self> {
        Self::from_bytes(&files::read(folder, path, files::MAX_LARGE_BYTES)?)
            .map_err(|cause| cause.within(files::name(path)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Scope { width, height, connect, depth } = self.scope;
        let mut bytes = vec![width as u8, height as u8, connect as u8, depth as u8];
        let mut previous = 0;
        for (&key, &score) in &self.scores {
            let gap = key - std::mem::replace(&mut previous, key);
            bytes.extend(encode::u128(gap, &mut encode::u128_buffer()));
            bytes.push(score as u8);
        }
        ENVELOPE.seal(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged = |why: &str| ENVELOPE.damaged(why);
        let (&[width, height, connect, depth], mut entries) =
            ENVELOPE.open(bytes)?.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
        let scope = Board::duel(width.into(), height.into(), connect.into())
            .and_then(|board| Scope::new(&board, depth.into()))
            .map_err(|cause| damaged(&cause.to_string()))?;
        let best_score = win_with((scope.width * scope.height) as i32);
        let mut scores: Vec<(u128, i8)> = Vec::new();
        while !entries.is_empty() {
            let (gap, score) = take_entry(&mut entries).ok_or_else(|| damaged("an entry is cut short"))?;
            let key = scores.last().map_or(Some(gap), |(previous, _)| previous.checked_add(gap).filter(|_| gap > 0));
            if i32::from(score).abs() > best_score {
                return Err(damaged("a score is out of range"));
            }
            scores.push((key.ok_or_else(|| damaged("its keys are out of order"))?, score));
        }
        Ok(Self { scope, scores: scores.into_iter().collect() })
    }
}

fn take_entry(bytes: &mut &[u8]) -> Option<(u128, i8)> {
    let (gap, rest) = decode::u128(bytes).ok()?;
    *bytes = rest;
    Some((gap, *bytes.split_off_first()? as i8))
}
