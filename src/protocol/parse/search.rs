//! The words of searches and positions, which every dialect shares.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, digit1};
use nom::combinator::{not, opt, recognize};
use nom::multi::{many0, many1};
use nom::sequence::preceded;

use super::words::{Parsed, cause_of, expect, fail, keyword, number, whole_word, word};
use crate::board::Point;
use crate::engine::{Opening, ParsedMove, SearchRequest};
use crate::error::{Error, error, quoted};
use crate::isola::ParsedTurn;
use crate::search::Limits;
use crate::text::{fen, suggestion};

const PROOF_WORDS: [&str; 3] = ["nodes", "movetime", "infinite"];
const SEARCH_WORDS: [&str; 16] = [
    "nodes",
    "movetime",
    "infinite",
    "depth",
    "random",
    "searchmoves",
    "mate",
    "movestogo",
    "wtime",
    "btime",
    "winc",
    "binc",
    "p1time",
    "p2time",
    "p1inc",
    "p2inc",
];
/// Longer times would overflow a deadline, and mean the same.
const MAX_MILLISECONDS: u64 = 1 << 40;

fn named_square(input: &str) -> Parsed<'_, Point> {
    fen::square(input).map_err(|fault| fault.map(|cause| nom::error::ParseError::from_error_kind(input, cause.code)))
}

/// `d1d2,d2d6` or `P@d1`.
fn typed_move(input: &str) -> Parsed<'_, ParsedMove> {
    let turn =
        (named_square, named_square, char(','), named_square, named_square).map_opt(|(from, step, _, again, cross)| {
            (step == again).then_some(ParsedMove::Turn(ParsedTurn { from: Some(from), step, cross }))
        });
    whole_word(alt((preceded(tag_no_case("p@"), named_square).map(ParsedMove::Drop), turn))).parse(input)
}

/// `startpos` or `fen FEN`, then perhaps `moves` and any number of them.
pub fn position(input: &str) -> Parsed<'_, (Opening, Vec<ParsedMove>)> {
    let fen = expect("a FEN", recognize(many1(preceded(not(keyword("moves")), word))));
    let opening = alt((
        keyword("startpos").map(|_| Opening::Start),
        preceded(keyword("fen"), fen).map(|fen: &str| Opening::Fen(fen.into())),
    ));
    let next_move = preceded(nom::combinator::peek(word), expect("a move such as d1d2,d2d6 or P@d1", typed_move));
    (
        expect("startpos or fen", opening),
        opt(preceded(keyword("moves"), many0(next_move))).map(Option::unwrap_or_default),
    )
        .parse(input)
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

/// Reads one limit of those in `known` into `request`.
fn limit<'a>(input: &'a str, known: &[&'static str], lenient: bool, request: &mut SearchRequest) -> Parsed<'a, ()> {
    let (mut rest, typed) = word(input)?;
    let Some(&name) = known.iter().find(|name| name.eq_ignore_ascii_case(typed)) else {
        return Err(fail(error!(
            Syntax,
            "{} is not a limit here{}",
            quoted(typed),
            suggestion(typed, known.iter().copied())
        )));
    };
    let limits = &mut request.limits;
    match name {
        "infinite" => limits.infinite = true,
        "ponder" => limits.ponder = true,
        "random" => request.random = true,
        "searchmoves" => {
            (rest, request.only) = expect("a move such as d1d2,d2d6 or P@d1", many1(typed_move)).parse(rest)?
        }
        _ => {
            let is_clock = name != "movetime" && (name.ends_with("time") || name.ends_with("inc"));
            let value;
            (rest, value) =
                expect("a number after each limit", if lenient || is_clock { lenient_number } else { number })
                    .parse(rest)?;
            let clock = &mut limits.clocks[usize::from(name.starts_with('b') || name.starts_with("p2"))];
            match name {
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

/// The arguments of `go` and `hint`.
pub fn search_request(input: &str) -> Parsed<'_, Box<SearchRequest>> {
    let mut request = Box::<SearchRequest>::default();
    let (rest, _) = many0(|input| limit(input, &SEARCH_WORDS, false, &mut request)).parse(input)?;
    Ok((rest, request))
}

/// The arguments of `solve` and `analyze`, and whether `flag` is among them.
pub fn proof_limits<'a>(input: &'a str, flag: Option<&'static str>) -> Parsed<'a, (Box<Limits>, bool)> {
    let mut request = SearchRequest::default();
    let other = |input| limit(input, &PROOF_WORDS, false, &mut request);
    let (rest, flags) =
        many0(keyword(flag.unwrap_or_default()).map(|_| true).or(other.map(|()| false))).parse(input)?;
    Ok((rest, (Box::new(request.limits), flags.contains(&true))))
}

/// The arguments of a GUI's `go`, and the first word that had to be passed over.
pub fn lenient_search_request(mut input: &str) -> (Box<SearchRequest>, Option<Error>) {
    let known = [&SEARCH_WORDS[..], &["ponder"]].concat();
    let (mut request, mut ignored) = (Box::<SearchRequest>::default(), None);
    while let Ok((after_word, _)) = word(input) {
        match limit(input, &known, true, &mut request) {
            Ok((rest, ())) => input = rest,
            Err(fault) => {
                ignored.get_or_insert_with(|| cause_of(fault, input));
                input = after_word;
            }
        }
    }
    (request, ignored)
}
