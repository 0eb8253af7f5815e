//! The words of searches, which every dialect shares.

use std::time::Duration;

use nom::Parser;
use nom::character::complete::{char, digit1};
use nom::combinator::opt;
use nom::multi::many0;

use super::moves::search_moves;
use super::words::{Parsed, cause_of, complete, expect, fail, number, whole_word, word};
use crate::error::{Error, Result, error, in_range, quoted};
use crate::game::keys::level;
use crate::game::{MAX_LINES, SearchRequest};
use crate::search::Limits;
use crate::text::suggestion;

pub const PROOF_WORDS: &[&str] = &["nodes", "movetime", "infinite"];
pub const REVIEW_WORDS: &[&str] = &["nodes", "movetime", "depth", "mate"];
pub const ANALYSIS_WORDS: &[&str] = &["nodes", "movetime", "depth", "mate", "infinite", "lines"];
#[rustfmt::skip]
pub const SEARCH_WORDS: &[&str] = &[
    "nodes", "movetime", "infinite", "depth", "random", "searchmoves", "mate", "level", "movestogo",
    "wtime", "btime", "winc", "binc", "p1time", "p2time", "p1inc", "p2inc",
];
/// Longer times would overflow a deadline, and mean the same.
const MAX_MILLISECONDS: u64 = 1 << 40;

#[derive(Default)]
pub struct SearchWords {
    pub request: SearchRequest,
    pub lines: Option<usize>,
    pub weak: bool,
}

impl SearchWords {
    pub fn limits(&self) -> Box<Limits> {
        Box::new(self.request.limits)
    }
}

fn milliseconds(count: u64) -> Duration {
    Duration::from_millis(count.min(MAX_MILLISECONDS))
}

/// A number that may be negative, which counts as 0, or too large, which counts as the largest.
fn lenient_number(input: &str) -> Parsed<'_, u64> {
    whole_word((opt(char('-')), digit1))
        .map(|(sign, digits): (_, &str)| sign.map_or(digits.parse().unwrap_or(u64::MAX), |_| 0))
        .parse(input)
}

/// Reads one limit of those in `known` into `words`.
fn limit<'a>(input: &'a str, known: &[&'static str], lenient: bool, words: &mut SearchWords) -> Parsed<'a, ()> {
    let (mut rest, typed) = word(input)?;
    let Some(&name) = known.iter().find(|name| name.eq_ignore_ascii_case(typed)) else {
        return Err(fail(error!(
            Syntax,
            "{} is not a limit here{}",
            quoted(typed),
            suggestion(typed, known.iter().copied())
        )));
    };
    let limits = &mut words.request.limits;
    match name {
        "infinite" => limits.infinite = true,
        "ponder" => limits.ponder = true,
        "random" => words.request.random = true,
        "weak" => words.weak = true,
        "level" => {
            let found;
            (rest, found) = expect("a level from 1 to 10, or random", word.map_opt(level)).parse(rest)?;
            words.request.level = Some(found.map_err(fail)?);
        }
        "searchmoves" => (rest, words.request.only) = search_moves(rest)?,
        _ => {
            let is_clock = name != "movetime" && (name.ends_with("time") || name.ends_with("inc"));
            let value;
            (rest, value) =
                expect("a number after each limit", if lenient || is_clock { lenient_number } else { number })
                    .parse(rest)?;
            let clock = &mut limits.clocks[usize::from(name.starts_with('b') || name.starts_with("p2"))];
            match name {
                "lines" => words.lines = Some(in_range("lines", value, 1..=MAX_LINES).map_err(fail)?),
                "depth" => limits.depth = Some(value),
                "mate" => limits.depth = Some(value.saturating_mul(2)),
                "nodes" => limits.nodes = Some(value),
                "movetime" => limits.movetime = Some(milliseconds(value)),
                "movestogo" => limits.moves_to_go = Some(value),
                _ if name.ends_with("inc") => clock.increment = milliseconds(value),
                _ => clock.left = Some(milliseconds(value)),
            }
        }
    }
    Ok((rest, ()))
}

/// A command's arguments, which must all be among `known`.
pub fn search_words(input: &str, known: &[&'static str]) -> Result<SearchWords> {
    let mut words = SearchWords::default();
    complete(input, many0(|input| limit(input, known, false, &mut words)))?;
    Ok(words)
}

/// The arguments of a GUI's `go`, and the first word that had to be passed over.
pub fn lenient_search_request(mut input: &str) -> (Box<SearchRequest>, Option<Error>) {
    let known = [SEARCH_WORDS, &["ponder"]].concat();
    let (mut words, mut ignored) = (SearchWords::default(), None);
    while let Ok((after_word, _)) = word(input) {
        match limit(input, &known, true, &mut words) {
            Ok((rest, ())) => input = rest,
            Err(fault) => {
                ignored.get_or_insert_with(|| cause_of(fault, input));
                input = after_word;
            }
        }
    }
    (Box::new(words.request), ignored)
}
