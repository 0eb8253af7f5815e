//! A board file's text, made plain and with its comments set aside.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::split_cells;
use super::decode::plain_character;
use super::drawing::{plain_row, plain_stroke};
use super::marks::looks_like_row;
use crate::error::{Result, refuse};

pub struct Document {
    /// In lower case. Comments are blanked, so lines keep their numbers.
    pub(super) text: String,
    /// The `%` comments, with their line numbers.
    pub comments: Vec<(usize, String)>,
}

impl Document {
    pub fn new(source: &str) -> Result<Self> {
        let plain: String = source
            .chars()
            .filter_map(plain_character)
            .filter_map(plain_stroke)
            .map(|c| c.to_ascii_lowercase())
            .collect();
        let mut document = Self { text: String::with_capacity(plain.len()), comments: Vec::new() };
        let mut open_comment = None;
        for (mut rest, line) in plain.split('\n').zip(1..) {
            if rest.contains('\0') {
                refuse!(at line, "this is not a text file; save it as plain text or CSV");
            }
            while !rest.is_empty() && (open_comment.is_some() || !is_remark(rest)) {
                if open_comment.is_some() {
                    let Some((_, after)) = rest.split_once("*/") else { break };
                    (rest, open_comment) = (after, None);
                }
                let code = rest
                    .char_indices()
                    .find(|&(at, c)| c == '%' || rest[at..].starts_with("/*"))
                    .map_or(rest.len(), |(at, _)| at);
                document.text += plain_row(&rest[..code]).as_deref().unwrap_or(&rest[..code]);
                if let Some(comment) = rest[code..].strip_prefix('%') {
                    document.comments.push((line, comment.trim().to_owned()));
                }
                let Some(inside) = rest[code..].strip_prefix("/*") else { break };
                document.text.push(' ');
                (rest, open_comment) = (inside, Some(line));
            }
            document.text.push('\n');
        }
        match open_comment {
            Some(line) => refuse!(at line, "a /* comment is never closed"),
            None if document.text.trim().is_empty() => refuse!(at 1, "the file is empty"),
            None => Ok(document),
        }
    }

    /// Reads the nested braces of C, or the nested tuples of Python, as lists.
    pub fn with_square_brackets(mut self) -> Self {
        for (open, close) in [('{', "}"), ('(', ")")] {
            let is_nested = self.text.split(open).skip(1).any(|between| between.trim().is_empty());
            if is_nested && !self.text.contains('[') && self.text.contains(close) {
                self.text = self.text.replace(open, "[").replace(close, "]");
            }
        }
        self
    }

    /// The `known` marks of the lines that look alike as a board's rows do: twelve or more cells at one width.
    /// Only these count as cells, so that a title's letters do not.
    pub fn repeated_marks(&self, is_known: impl Fn(&str) -> bool) -> BTreeSet<String> {
        let mut by_width: BTreeMap<usize, (usize, BTreeSet<String>)> = BTreeMap::new();
        for cells in self.lines().map(|(_, line)| split_cells(line)) {
            // A label or an outcome may stand at either end.
            let [_, inner @ .., _] = &cells[..] else { continue };
            if inner.len() > 1 && inner.iter().all(|cell| is_known(cell)) {
                let (count, marks) = by_width.entry(cells.len()).or_default();
                *count += cells.len();
                marks.extend(cells.into_iter().filter(|cell| is_known(cell)));
            }
        }
        by_width.into_values().filter(|&(count, _)| count >= 12).flat_map(|(_, marks)| marks).collect()
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(self.text.split('\n'))
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, number: usize) -> &str {
        self.lines().find(|&(line, _)| line == number).map_or("", |(_, text)| text)
    }

    /// The last line that holds anything.
    pub fn last_line(&self) -> usize {
        self.text.trim_end().split('\n').count()
    }

    /// Whether the board is drawn without brackets. One list, such as the drops, may stand beside it.
    pub fn is_bare_grid(&self, facts: &[&str], is_cell: impl Fn(&str) -> bool) -> bool {
        let has_terms = self.text.matches('[').count() > 1
            || self.lines().any(|(_, line)| line.contains('[') != line.contains(']'))
            || facts.first().is_some_and(|fact| self.text.contains(&format!("{fact}(")));
        !has_terms && self.lines().any(|(_, line)| !line.contains('[') && looks_like_row(&split_cells(line), &is_cell))
    }
}

/// A whole line to pass over: a `#` or `//` remark, a Prolog directive, a code fence, or one of our commands.
fn is_remark(line: &str) -> bool {
    let line = line.trim_start();
    // `#` may also be a wall at the start of a row.
    let marks = if line.trim_end().ends_with('#') { "xchory" } else { "xch" };
    let has_words = || line.chars().take(200).any(|c| c.is_alphabetic() && !marks.contains(c));
    (line.starts_with('#') && (has_words() || line.trim_end() == "#"))
        || ["//", ":-", "'''", "> "].iter().any(|start| line.starts_with(start))
}
