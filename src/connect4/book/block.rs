//! A run of a book's slots, which is unpacked only when one of them is asked for.

use std::sync::OnceLock;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use crate::connect4::exact::ExactScore;

pub const SLOTS: usize = 4096;
/// The byte of a slot with no score.
const UNKNOWN: u8 = 0;
/// The byte of a draw. Other scores count from it.
const DRAW: ExactScore = 128;
const COMPRESSION_LEVEL: u8 = 9;

/// Each form is made from the other when it is first needed. With neither, no score is known.
#[derive(Clone, Debug, Default)]
pub struct Block {
    packed: OnceLock<Vec<u8>>,
    unpacked: OnceLock<Vec<u8>>,
}

impl Block {
    pub fn from_packed(bytes: &[u8]) -> Self {
        Self { packed: bytes.to_vec().into(), unpacked: OnceLock::new() }
    }

    pub fn packed(&self) -> &[u8] {
        self.packed.get_or_init(|| compress_to_vec(self.unpacked(), COMPRESSION_LEVEL))
    }

    /// The file's checksum catches damage. Bytes that pass it and still do not unpack give no scores,
    /// which leaves their positions to the solver.
    fn unpacked(&self) -> &[u8] {
        self.unpacked.get_or_init(|| {
            let bytes = self.packed.get().and_then(|packed| decompress_to_vec_with_limit(packed, SLOTS).ok());
            bytes.filter(|bytes| bytes.len() == SLOTS).unwrap_or_else(|| vec![UNKNOWN; SLOTS])
        })
    }

    pub fn get(&self, place: usize) -> Option<ExactScore> {
        let byte = self.unpacked()[place];
        (byte != UNKNOWN).then(|| ExactScore::from(byte) - DRAW)
    }

    pub fn set(&mut self, place: usize, score: ExactScore) {
        self.unpacked();
        self.unpacked.get_mut().expect("it was just unpacked")[place] = (score + DRAW) as u8;
        self.packed.take();
    }
}
