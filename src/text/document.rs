//! A board file's text, made plain and with its comments set aside.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::split_cells;
use super::decode::plain_character;
use super::drawing::{plain_row, plain_stroke};
use super::marks::{Mark, looks_like_row};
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
                refuse!(at line, "this is not UTF-8 text; save it as plain text or CSV in UTF-8");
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
                // An accent in a title does no harm, but a lost character by itself may be a cell.
                if rest[..code].split(|c: char| c.is_ascii() && !c.is_alphabetic()).any(is_lost) {
                    refuse!(at line, "this line is not UTF-8 text; save the file as UTF-8");
                }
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

    /// Takes out the first or last line if it names the player to move: `Red to move`, or a lone mark under a row.
    pub fn take_mover(&mut self, is_player: impl Fn(&str) -> bool) -> Option<Mark> {
        let filled: Vec<_> = self.lines().filter(|(_, text)| !text.trim().is_empty()).collect();
        let [.., (_, above), last] = filled[..] else { return None };
        let named = |(line, text): (usize, &str)| {
            let words = text.split(|c: char| c.is_whitespace() || (c.is_ascii_punctuation() && c != '-'));
            let players: Vec<&str> = words.filter(|word| is_player(word)).collect();
            let [player] = players[..] else { return None };
            let is_lone = line == last.0 && text.trim_end_matches(' ') == player;
            let says_so = ["turn", "next", "current", "to move", "to play"].iter().any(|word| text.contains(word));
            (says_so || (is_lone && split_cells(above).len() > 2)).then(|| Mark { line, text: player.into() })
        };
        let mover = named(last).or_else(|| named(filled[0]))?;
        let kept: Vec<&str> = self.lines().map(|(line, text)| if line == mover.line { "" } else { text }).collect();
        self.text = kept.join("\n");
        Some(mover)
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

    /// The lines, numbered from 1.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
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

/// Whether the decoder could read next to nothing of a word.
fn is_lost(word: &str) -> bool {
    2 * word.matches(char::REPLACEMENT_CHARACTER).count() > word.chars().count()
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
