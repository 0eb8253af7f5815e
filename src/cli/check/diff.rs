//! A mismatch as a person reads it.

use std::borrow::Cow;
use std::time::Instant;

use anstyle::{AnsiColor, Style};
use similar::algorithms::{Capture, Replace, myers};
use similar::{ChangeTag, group_diff_ops};

use crate::error::one_line;
use crate::harness::golden::Mismatch;

const CONTEXT_LINES: usize = 3;
/// From the first difference on, this many lines of each side are compared.
const MAX_LINES: usize = 50_000;

/// The place and the command, and under them the lines that differ.
pub fn coloured(name: &str, mismatch: &Mismatch, deadline: Instant) -> String {
    let bold = Style::new().bold();
    let mut text = format!("{bold}{name}:{}: > {}{bold:#}\n", mismatch.line(), one_line(mismatch.command()));
    let alike = mismatch.actual().zip(&mismatch.expected).take_while(|(actual, expected)| actual == *expected).count();
    let start = alike.saturating_sub(CONTEXT_LINES);
    let expected: Vec<&str> = mismatch.expected[start..].iter().copied().take(MAX_LINES).collect();
    let actual: Vec<Cow<str>> = mismatch.actual().skip(start).take(MAX_LINES).collect();
    let actual: Vec<&str> = actual.iter().map(AsRef::as_ref).collect();
    // Naming the algorithm keeps the crate's others out of the build.
    let mut diff = Replace::new(Capture::new());
    let Ok(()) =
        myers::diff_deadline(&mut diff, &expected, 0..expected.len(), &actual, 0..actual.len(), Some(deadline));
    let groups = group_diff_ops(diff.into_inner().into_ops(), CONTEXT_LINES);
    for change in groups.iter().flatten().flat_map(|operation| operation.iter_changes(&expected, &actual)) {
        let (sign, style) = match change.tag() {
            ChangeTag::Delete => ('-', AnsiColor::Red.on_default()),
            ChangeTag::Insert => ('+', AnsiColor::Green.on_default()),
            ChangeTag::Equal => (' ', Style::new()),
        };
        text += &format!("{style}{sign} {}{style:#}\n", one_line(change.value()));
    }
    if mismatch.expected.len().max(mismatch.actual().len()) > start + MAX_LINES {
        text += "(the rest of this reply is not shown)\n";
    }
    text
}
