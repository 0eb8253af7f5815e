//! The one error type: a protocol code and a message that names the cause.

use std::fmt;

/// The kind of a failure, as the word after `error` in a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorCode {
    /// No such command, query or option.
    Unknown,
    /// The words do not fit the command.
    Syntax,
    /// The rules forbid the move or the position.
    Illegal,
    /// The command does not apply to the game as it stands.
    State,
    /// A file cannot be read, understood or written.
    File,
    /// A size or a number is past a documented limit.
    Limit,
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Unknown => "unknown",
            Self::Syntax => "syntax",
            Self::Illegal => "illegal",
            Self::State => "state",
            Self::File => "file",
            Self::Limit => "limit",
        })
    }
}

/// Why something was refused. It displays as one line, with control characters escaped.
///
/// ```
/// let error = crossdrop::Connect4::read("# crossdrop game version=1\nc4 new\nc4 drop 9").unwrap_err();
/// assert_eq!((error.code(), error.line()), (crossdrop::ErrorCode::File, Some(3)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: ErrorCode,
    message: String,
    line: Option<usize>,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// The kind of failure.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    /// The line of the file or text that is at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn new(code: ErrorCode, message: impl AsRef<str>) -> Self {
        Self { code, message: one_line(message.as_ref()), line: None }
    }

    /// Says where the failure happened: `place: message`.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self { line: self.line, ..Self::new(self.code, format!("{place}: {}", self.message)) }
    }

    /// Blames a line, and keeps the code.
    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self.within(format_args!("line {line}")) }
    }

    /// Blames a line of a file, whatever rule it broke.
    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { code: ErrorCode::File, ..self.at_line(line) }
    }

    /// Undoes [`Self::at_line`], for a text that is one line of something larger.
    pub(crate) fn without_line(self) -> Self {
        let place = self.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        Self::new(self.code, self.message.strip_prefix(&place).unwrap_or(&self.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// `error!(Syntax, "...")` makes an [`Error`] from a format string, and `error!(at line, "...")` one that blames a
/// line of a file.
macro_rules! error {
    (at $line:expr, $($message:tt)+) => {
        $crate::error::error!(File, $($message)+).at_line($line)
    };
    ($code:ident, $($message:tt)+) => {
        $crate::error::Error::new($crate::error::ErrorCode::$code, format!($($message)+))
    };
}

/// Returns early with [`error!`].
macro_rules! refuse {
    ($($error:tt)+) => {
        return Err($crate::error::error!($($error)+))
    };
}

pub(crate) use {error, refuse};

/// Whether a terminal or a line splitter might act on a character.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// Escapes all such characters.
pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) {
            line.extend(c.escape_default());
        } else {
            line.push(c);
        }
    }
    line
}

/// A user's text for a message: in quotes, and cut short when long.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("'{}...'", &text[..end]),
        None => format!("'{text}'"),
    }
}

/// Checks a number against its documented range.
pub(crate) fn in_range(name: &str, value: u64, range: std::ops::RangeInclusive<usize>) -> Result<usize> {
    match usize::try_from(value) {
        Ok(value) if range.contains(&value) => Ok(value),
        _ => refuse!(Limit, "{name} must be {} to {}, not {value}", range.start(), range.end()),
    }
}
