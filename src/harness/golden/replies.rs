//! The replies of one run, packed into one string.

use std::ops::Range;

use crate::text::files::MAX_LARGE_BYTES;

pub const MAX_REPLY_BYTES: usize = MAX_LARGE_BYTES as usize;

pub struct Replies {
    text: String,
    /// Each step's part of `text`. They are out of order where an `isready` overtook.
    spans: Vec<Range<u32>>,
}

impl Replies {
    pub(super) fn new(steps: usize) -> Self {
        Self { text: String::new(), spans: vec![0..0; steps] }
    }

    pub(super) fn bytes(&self) -> usize {
        self.text.len()
    }

    /// Callers keep the total near [`MAX_REPLY_BYTES`], which 32 bits hold many times over.
    pub(super) fn set(&mut self, place: usize, reply: &str) {
        let start = self.text.len() as u32;
        self.text += reply;
        self.spans[place] = start..self.text.len() as u32;
    }

    pub(super) fn get(&self, place: usize) -> &str {
        let Range { start, end } = self.spans[place];
        &self.text[start as usize..end as usize]
    }
}
