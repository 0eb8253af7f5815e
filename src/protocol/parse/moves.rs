//! Moves in every spelling that the engine prints, and positions.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till};
use nom::character::complete::{char, one_of};
use nom::combinator::{eof, not, opt, peek, recognize, verify};
use nom::multi::{many0, many0_count, many1};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::words::{
    Parsed, complete, digits, expect, json, keyword, point, point_like, spaces, square, symbol, whole_word, word,
};
use crate::board::Point;
use crate::error::{Result, error, quoted};
use crate::game::{GameKind, Opening, ParsedMove};
use crate::isola::ParsedTurn;
use crate::text::fen;

const A_MOVE: &str = "a move such as d1d2,d2d6 or P@d1";

fn named_square(input: &str) -> Parsed<'_, Point> {
    fen::square(input).map_err(|fault| fault.map(|cause| nom::error::ParseError::from_error_kind(input, cause.code)))
}

/// `d1d2,d2d6` or `P@d1`.
fn uci_move(input: &str) -> Parsed<'_, ParsedMove> {
    let turn =
        (named_square, named_square, char(','), named_square, named_square).map_opt(|(from, step, _, again, cross)| {
            (step == again).then_some(ParsedMove::Turn(ParsedTurn { from: Some(from), step, cross }))
        });
    whole_word(alt((preceded(tag_no_case("p@"), named_square).map(ParsedMove::Drop), turn))).parse(input)
}

fn turn(step: Point, cross: Point) -> ParsedMove {
    ParsedMove::Turn(ParsedTurn { from: None, step, cross })
}

/// `{"step":[5,2],"cross":[4,6]}`, or without the cross.
fn json_turn(input: &str) -> Parsed<'_, ParsedMove> {
    #[derive(serde::Deserialize)]
    struct Turn {
        step: Vec<u64>,
        cross: Option<Vec<u64>>,
    }
    let point = |coordinates: &[u64]| match *coordinates {
        [x, y] => Some(Point { x, y, z: None }),
        [x, y, z] => Some(Point { x, y, z: Some(z) }),
        _ => None,
    };
    preceded(peek(symbol('{')), json)
        .map_opt(|Turn { step, cross }| match cross {
            Some(cross) => Some(turn(point(&step)?, point(&cross)?)),
            None => point(&step).map(ParsedMove::Step),
        })
        .parse(input)
}

/// In a list, the cross has as many coordinates as the step, or it would take one from the next turn.
fn listed_turn(input: &str) -> Parsed<'_, ParsedMove> {
    let (rest, step) = terminated(point, keyword("cross")).parse(input)?;
    expect("a square such as 5 2", point_like(step)).map(|cross| turn(step, cross)).parse(rest)
}

/// `(3,4)`. Without the brackets these are two columns, until the game regroups them.
fn listed_step(input: &str) -> Parsed<'_, ParsedMove> {
    preceded(peek(symbol('(')), point).map(ParsedMove::Step).parse(input)
}

fn column(input: &str) -> Parsed<'_, ParsedMove> {
    preceded(spaces, digits).map(ParsedMove::Column).parse(input)
}

/// Any move of a list, perhaps after a comma.
fn listed_move(input: &str) -> Parsed<'_, ParsedMove> {
    preceded(opt(symbol(',')), alt((uci_move, json_turn, listed_turn, listed_step, column))).parse(input)
}

/// One or more moves, perhaps in brackets as a path or a pv is printed.
pub fn moves(input: &str) -> Parsed<'_, Vec<ParsedMove>> {
    alt((delimited(symbol('['), many1(listed_move), symbol(']')), many1(listed_move))).parse(input)
}

/// One move, in any spelling.
pub fn lone_move(game: GameKind, input: &str) -> Result<ParsedMove> {
    match (game, complete(input, moves).as_deref()) {
        (GameKind::Connect4, Ok(&[only])) => Ok(only),
        (GameKind::Connect4, _) => Err(error!(Syntax, "expected a column number, not {}", quoted(input))),
        (GameKind::Isola, Ok(&[only @ (ParsedMove::Turn(_) | ParsedMove::Step(_) | ParsedMove::Drop(_))])) => Ok(only),
        _ => complete(input, lone_turn),
    }
}

/// An Isola turn by itself.
pub fn lone_turn(input: &str) -> Parsed<'_, ParsedMove> {
    let plain = separated_pair(square, expect("'cross' and a square", keyword("cross")), square);
    let step = terminated(point, (spaces, eof)).map(ParsedMove::Step);
    alt((uci_move, json_turn, step, plain.map(|(step, cross)| turn(step, cross)))).parse(input)
}

pub fn search_moves(input: &str) -> Parsed<'_, Vec<ParsedMove>> {
    expect(A_MOVE, moves).parse(input)
}

fn field(input: &str) -> Parsed<'_, &str> {
    preceded(not(keyword("moves")), word).parse(input)
}

/// The fields of a FEN, without the EPD operations that may follow its fourth.
fn fen_before_epd(input: &str) -> Parsed<'_, &str> {
    let counter = || {
        opt(preceded(spaces, terminated(digits, not(one_of("abcdefghijklmnopqrstuvwxyz"))))
            .map(drop)
            .or(keyword("-").map(drop)))
    };
    let plain = || {
        opt(verify(field, |field: &str| {
            field.len() < 2 || !field.bytes().all(|byte| byte.is_ascii_lowercase()) || field == "wb"
        }))
    };
    recognize((field, opt(field), plain(), plain(), counter(), counter())).parse(input)
}

/// Words that UCI says to pass over. A move is never one, since `moves` may have been forgotten.
fn unknown_words(input: &str) -> Parsed<'_, usize> {
    let in_quotes = recognize((symbol('"'), take_till(|c| c == '"'), char('"')));
    preceded(not(uci_move), many0_count(in_quotes.or(field))).or(|rest| Ok((rest, 0))).parse(input)
}

/// `startpos` or `fen FEN`, then perhaps `moves` and any number of them.
pub fn position(input: &str, is_lenient: bool) -> Parsed<'_, (Opening, Vec<ParsedMove>)> {
    let fen =
        expect("a FEN", |input| if is_lenient { fen_before_epd(input) } else { recognize(many1(field)).parse(input) });
    let opening = alt((
        keyword("startpos").map(|_| Opening::Start),
        preceded(keyword("fen"), fen).map(|fen: &str| Opening::Fen(fen.into())),
    ));
    let (mut rest, opening) = expect("startpos or fen", opening).parse(input)?;
    if is_lenient {
        (rest, _) = unknown_words(rest)?;
    }
    let next_moves = preceded(peek(word), expect(A_MOVE, moves));
    let (rest, moves) = opt(preceded(keyword("moves"), many0(next_moves))).parse(rest)?;
    Ok((rest, (opening, moves.unwrap_or_default().concat())))
}
