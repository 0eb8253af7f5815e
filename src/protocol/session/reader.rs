//! From a stream of bytes to parsed lines.

use std::io::{self, Read};
use std::sync::Arc;

use super::inbox::{Inbox, InputLine};
use crate::error::error;
use crate::protocol::command::Command;
use crate::protocol::parse::{LineParser, MAX_LINE_BYTES, content, too_long};
use crate::text::lines::{LineReader, Piece};

/// Numbers and parses lines, up to `quit`.
#[derive(Default)]
pub struct Intake {
    parser: LineParser,
    lines_seen: u64,
    pub has_quit: bool,
}

impl Intake {
    fn new(parser: LineParser) -> Self {
        Self { parser, ..Self::default() }
    }

    /// `None` for a line that gets no reply.
    pub fn line(&mut self, text: &str) -> Option<InputLine> {
        self.piece(Piece::Line(text.as_bytes()))
    }

    fn piece(&mut self, piece: Piece) -> Option<InputLine> {
        self.lines_seen += 1;
        let (Piece::Line(bytes) | Piece::TooLong(bytes)) = piece;
        let lossy = String::from_utf8_lossy(bytes);
        let text = content(&lossy).filter(|_| !self.has_quit)?;
        let (text, request) = match (piece, &lossy) {
            (Piece::TooLong(_), _) => ("", self.parser.unreadable(text, too_long())),
            (_, std::borrow::Cow::Owned(_)) => {
                ("", self.parser.unreadable(text, error!(Syntax, "the line is not UTF-8 text")))
            }
            _ => (text, self.parser.parse(text)),
        };
        self.has_quit = matches!(request.command, Ok(Command::Quit));
        Some(InputLine { number: self.lines_seen, text: text.to_owned(), request, signal: None })
    }
}

/// Feeds `inbox` from a thread of its own, which ends with the input or the session.
pub fn spawn_reader(input: impl Read + Send + 'static, parser: LineParser, inbox: Arc<Inbox>) -> io::Result<()> {
    let read = move || {
        if let Err(cause) = read_lines(input, Intake::new(parser), &inbox) {
            log::error!("cannot read the input: {cause}");
        }
        inbox.end_input();
    };
    std::thread::Builder::new().name("reader".into()).spawn(read).map(drop)
}

fn read_lines(input: impl Read + Send + 'static, mut intake: Intake, inbox: &Inbox) -> io::Result<()> {
    let mut input = LineReader::new(input, MAX_LINE_BYTES)?;
    let mut lines = Vec::new();
    loop {
        let has_more = input.read_some(|piece| lines.extend(intake.piece(piece)))?;
        let is_heard = lines.is_empty() || inbox.push(lines.drain(..));
        if !is_heard || !has_more || intake.has_quit {
            return Ok(());
        }
    }
}
