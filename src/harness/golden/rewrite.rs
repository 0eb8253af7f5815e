//! `--update`: a copy of a transcript in which every line that stays keeps its bytes.

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::compare::Mismatch;
use super::pattern::Revised;

/// Those that `text::decode` knows, the longest first.
const LINE_ENDS: [&str; 4] = ["\r\r\n", "\r\n", "\r", "\n"];

pub struct Rewriter<'a> {
    /// The original from the line at index `next` on.
    rest: &'a [u8],
    next: usize,
    encoding: &'static Encoding,
    line_ends: [Vec<u8>; 4],
    /// The end of the latest line that had one, which new lines get too.
    line_end: usize,
    /// Whether the copy stops in the middle of a line, as a file's last line may.
    is_open: bool,
    copy: Vec<u8>,
}

fn encode(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
    if encoding == UTF_8 { text.into() } else { text.encode_utf16().flat_map(bytes).collect() }
}

impl<'a> Rewriter<'a> {
    pub fn new(original: &'a [u8]) -> Self {
        let encoding = Encoding::for_bom(original).map_or(UTF_8, |(encoding, _)| encoding);
        let line_ends = LINE_ENDS.map(|end| encode(encoding, end));
        let (line_end, copy) = (LINE_ENDS.len() - 1, Vec::with_capacity(original.len()));
        Self { rest: original, next: 0, encoding, line_ends, line_end, is_open: false, copy }
    }

    /// Brings a step up to date, with its comments where they were. Steps must come in the file's order.
    pub fn apply(&mut self, mismatch: &Mismatch) {
        let mut is_kept = vec![false; mismatch.expected.len()];
        for line in &mismatch.revised {
            if let Revised::Kept(index) = line {
                is_kept[*index] = true;
            }
        }
        let mut old = mismatch.step.expected().map(|(at, _)| at).zip(is_kept).peekable();
        self.copy_up_to(mismatch.step.at + 1);
        for (line, text) in mismatch.revised.iter().zip(mismatch.actual()) {
            // A new line takes the place of a dropped one, and so stays under its comment.
            let dropped = std::iter::from_fn(|| old.next_if(|(_, is_kept)| !is_kept));
            if let Revised::New(_) = line {
                dropped.take(1).for_each(|(at, _)| self.drop_line(at));
                self.add(&text);
            } else {
                dropped.for_each(|(at, _)| self.drop_line(at));
                old.next().inspect(|(at, _)| self.copy_up_to(at + 1));
            }
        }
        old.for_each(|(at, _)| self.drop_line(at));
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.copy.extend_from_slice(self.rest);
        self.copy
    }

    /// The next line, and whether it has an end.
    fn take_line(&mut self) -> (&'a [u8], bool) {
        let unit = self.line_ends[LINE_ENDS.len() - 1].len();
        let end_at = |at: usize| Some((at, self.line_ends.iter().position(|end| self.rest[at..].starts_with(end))?));
        let could_end = |at: &usize| self.rest[*at..].iter().take(unit).any(|byte| matches!(byte, b'\r' | b'\n'));
        let end = (0..self.rest.len()).step_by(unit).filter(could_end).find_map(end_at);
        let (line, rest) = self.rest.split_at(end.map_or(self.rest.len(), |(at, end)| at + self.line_ends[end].len()));
        (self.rest, self.next, self.line_end) = (rest, self.next + 1, end.map_or(self.line_end, |(_, end)| end));
        (line, end.is_some())
    }

    fn copy_up_to(&mut self, at: usize) {
        while self.next < at {
            let (line, has_end) = self.take_line();
            self.copy.extend_from_slice(line);
            self.is_open = !has_end;
        }
    }

    fn drop_line(&mut self, at: usize) {
        self.copy_up_to(at);
        self.take_line();
    }

    fn add(&mut self, text: &str) {
        let end = &self.line_ends[self.line_end];
        if std::mem::take(&mut self.is_open) {
            self.copy.extend(end);
        }
        self.copy.extend(encode(self.encoding, text));
        self.copy.extend(end);
    }
}
