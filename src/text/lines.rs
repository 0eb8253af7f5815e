//! Lines from a live stream, in bounded memory, without waiting for more than has arrived.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytes;

const CHUNK_BYTES: usize = 1 << 14;

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Line(&'a [u8]),
    /// The start of a line past the limit. It comes at once, and the rest is dropped.
    TooLong(&'a [u8]),
}

/// Reads UTF-16 after its byte-order mark, and otherwise passes its bytes on.
pub struct LineReader {
    input: Box<dyn BufRead + Send>,
    splitter: Splitter,
    ready: VecDeque<Option<String>>,
}

impl LineReader {
    /// Waits for the first bytes.
    pub fn new(input: impl Read + Send + 'static, max_bytes: usize) -> io::Result<Self> {
        let mut input = BufReader::with_capacity(CHUNK_BYTES, input);
        // Left to look for the mark, the decoder would wait for a third byte, and `4\n` has two.
        let encoding = Encoding::for_bom(input.fill_buf()?).filter(|&(encoding, _)| encoding != UTF_8);
        let input: Box<dyn BufRead + Send> = match encoding {
            Some(_) => Box::new(BufReader::new(DecodeReaderBytes::new(input))),
            None => Box::new(input),
        };
        let splitter = Splitter { max_bytes, partial: Vec::new(), dropping: false, after_return: false };
        Ok(Self { input, splitter, ready: VecDeque::new() })
    }

    /// Calls `each` for the lines that one read completes. Returns false at the end of the stream.
    pub fn read_some(&mut self, each: impl FnMut(Piece)) -> io::Result<bool> {
        let chunk = match self.input.fill_buf() {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => return Ok(true),
            chunk => chunk?,
        };
        let length = chunk.len();
        self.splitter.feed(chunk, each);
        self.input.consume(length);
        Ok(length > 0)
    }
}

/// One line at a time, or `None` for a line that is too long.
impl Iterator for LineReader {
    type Item = io::Result<Option<String>>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut ready, mut has_more) = (std::mem::take(&mut self.ready), Ok(true));
        while ready.is_empty() && matches!(has_more, Ok(true)) {
            has_more = self.read_some(|piece| match piece {
                Piece::Line(bytes) => {
                    ready.push_back(Some(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').into()))
                }
                Piece::TooLong(_) => ready.push_back(None),
            });
        }
        self.ready = ready;
        has_more.map(|_| self.ready.pop_front()).transpose()
    }
}

/// Splits at LF, CRLF or a lone CR.
struct Splitter {
    max_bytes: usize,
    partial: Vec<u8>,
    dropping: bool,
    after_return: bool,
}

impl Splitter {
    /// Calls `each` for the lines that `chunk` completes. An empty chunk is the end of the stream.
    fn feed(&mut self, chunk: &[u8], mut each: impl FnMut(Piece)) {
        if chunk.is_empty() && !self.partial.is_empty() {
            each(Piece::Line(&std::mem::take(&mut self.partial)));
        }
        for part in chunk.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            let is_second_half = std::mem::replace(&mut self.after_return, part.ends_with(b"\r")) && part == b"\n";
            let body = part.strip_suffix(b"\n").or(part.strip_suffix(b"\r"));
            if !self.dropping {
                self.partial.extend_from_slice(body.unwrap_or(part));
            }
            if self.partial.len() > self.max_bytes {
                each(Piece::TooLong(self.partial.trim_ascii_start().get(..64).unwrap_or(b"?")));
                self.partial.clear();
                self.dropping = true;
            }
            if body.is_some() && !std::mem::take(&mut self.dropping) && !is_second_half {
                each(Piece::Line(&self.partial));
                self.partial.clear();
            }
        }
    }
}
