//! What kind of file some bytes are, so that a writer replaces only its own kind.

use std::fmt;

use crate::text::{Document, decode};

/// A file's kind shows within this many bytes.
pub(super) const HEAD_BYTES: usize = 1 << 17;

const RECORD_WORDS: [&str; 9] = ["newgame", "new", "position", "import", "move", "drop", "replay", "comment", "goto"];
const ISOLA_FACTS: [&str; 9] = ["board", "size", "turn", "out", "homes", "step", "cross", "start", "players"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Record,
    IsolaBoard,
    Connect4Board,
    Transcript,
    Book,
    Network,
    Checkpoint,
    ReviewPage,
    JunitReport,
    TrainingArrays,
    /// Any other file is known by its first line, such as a table's heading or a log's title.
    Headed(String),
}

impl Kind {
    pub fn of(bytes: &[u8]) -> Self {
        match &bytes[..bytes.len().min(HEAD_BYTES)] {
            head if head.starts_with(b"XDROPBK\n") => Self::Book,
            head if head.starts_with(b"XDROPNN\n") => Self::Network,
            head if head.starts_with(b"XDROPCP\n") => Self::Checkpoint,
            // A zip archive names its first member at this offset.
            head if head.starts_with(b"PK") && head.get(30..43) == Some(b"crossdrop.npy") => Self::TrainingArrays,
            head => Self::of_text(&decode(head)),
        }
    }

    fn of_text(text: &str) -> Self {
        let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
        let has_header = |header| lines().take_while(|line| line.starts_with('#')).any(|line| line.starts_with(header));
        let body = || lines().filter(|line| !line.starts_with('#'));
        match body().next().unwrap_or_default() {
            first if first.starts_with('>') || has_header("# crossdrop seed") => Self::Transcript,
            _ if has_header("# crossdrop game") => Self::Record,
            first if is_record_line(first) && body().all(|line| line == "ok" || is_record_line(line)) => Self::Record,
            "<!doctype html>" if text.contains("<title>Review of ") => Self::ReviewPage,
            first if first.starts_with('<') && text.contains("<testsuite") => Self::JunitReport,
            _ => Self::of_board(text).unwrap_or_else(|| Self::Headed(lines().next().unwrap_or_default().into())),
        }
    }

    /// Only a board as `save` spells it. A program or a spreadsheet holds more than a save would put back.
    fn of_board(text: &str) -> Option<Self> {
        let plain: String = Document::new(text).ok()?.text.split_whitespace().collect();
        let is_fact = |clause: &str| clause.split_once('(').is_some_and(|(name, _)| ISOLA_FACTS.contains(&name));
        if plain.contains("board(") && !plain.contains(":-") && plain.split_terminator('.').all(is_fact) {
            return Some(Self::IsolaBoard);
        }
        let is_lists = plain.chars().all(|c| c.is_ascii_digit() || "[],.x-".contains(c));
        (is_lists && plain.contains("[x,")).then_some(Self::Connect4Board)
    }
}

fn is_record_line(line: &str) -> bool {
    let command = line.split_whitespace().find(|word| !word.eq_ignore_ascii_case("c4")).unwrap_or_default();
    RECORD_WORDS.iter().any(|word| word.eq_ignore_ascii_case(command))
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Record => "a game record",
            Self::IsolaBoard => "an Isola board",
            Self::Connect4Board => "a Connect Four board",
            Self::Transcript => "a transcript",
            Self::Book => "an opening book",
            Self::Network => "a network",
            Self::Checkpoint => "a solver's checkpoint",
            Self::ReviewPage => "a review's page",
            Self::JunitReport => "a JUnit report",
            Self::TrainingArrays => "training arrays",
            Self::Headed(_) => "another kind of file",
        })
    }
}
