//! The small parsers that commands are made of, and their error type.

use std::path::PathBuf;

use nom::bytes::complete::{take_till1, take_while, take_while1};
use nom::character::complete::{char, digit1};
use nom::combinator::{all_consuming, cond, opt, verify};
use nom::error::{ErrorKind, ParseError};
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

use crate::board::Point;
use crate::error::{Error, Result, error, quoted, refuse};
use crate::text::{files, suggestion};

/// A mismatch, which lets another parser try, or a failure that names its cause.
#[derive(Debug)]
pub struct Fault(Option<Error>);

impl ParseError<&str> for Fault {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self(None)
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub type Parsed<'a, T> = IResult<&'a str, T, Fault>;

/// Any parser of this module's kind.
pub trait Reads<'a, T>: Parser<&'a str, Output = T, Error = Fault> {}

impl<'a, T, P: Parser<&'a str, Output = T, Error = Fault>> Reads<'a, T> for P {}

pub fn fail(cause: Error) -> nom::Err<Fault> {
    nom::Err::Failure(Fault(Some(cause)))
}

fn expected(what: &str, input: &str) -> Error {
    match input.split_whitespace().next() {
        Some(word) => error!(Syntax, "expected {what}, not {}", quoted(word)),
        None => error!(Syntax, "expected {what} at the end of the line"),
    }
}

/// Makes a mismatch final.
pub fn expect<'a, T>(what: &'static str, mut parser: impl Reads<'a, T>) -> impl Reads<'a, T> {
    move |input| {
        parser
            .parse(input)
            .map_err(|fault| if let nom::Err::Error(_) = fault { fail(expected(what, input)) } else { fault })
    }
}

/// Runs a parser that must use up its input.
pub fn complete<'a, T>(input: &'a str, mut parser: impl Reads<'a, T>) -> Result<T> {
    match parser.parse(input) {
        Ok((rest, value)) if rest.trim_start().is_empty() => Ok(value),
        Ok((rest, _)) => Err(expected("the end of the line", rest)),
        Err(fault) => Err(cause_of(fault, input)),
    }
}

pub fn cause_of(fault: nom::Err<Fault>, input: &str) -> Error {
    match fault {
        nom::Err::Failure(Fault(Some(cause))) => cause,
        _ => expected("an argument", input),
    }
}

pub fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(char::is_whitespace)(input)
}

pub fn word(input: &str) -> Parsed<'_, &str> {
    preceded(spaces, take_till1(char::is_whitespace)).parse(input)
}

pub fn keyword<'a>(wanted: &'static str) -> impl Reads<'a, &'a str> {
    verify(word, move |word: &str| word.eq_ignore_ascii_case(wanted))
}

/// A parser that must take exactly the next word.
pub fn whole_word<'a, T>(parser: impl Reads<'a, T>) -> impl Reads<'a, T> {
    word.and_then(all_consuming(parser))
}

pub fn digits(input: &str) -> Parsed<'_, u64> {
    let (rest, digits) = digit1(input)?;
    Ok((rest, digits.parse().map_err(|_| fail(error!(Limit, "{} is too large a number", quoted(digits))))?))
}

pub fn number(input: &str) -> Parsed<'_, u64> {
    whole_word(digits).parse(input)
}

pub fn symbol<'a>(wanted: char) -> impl Reads<'a, char> {
    preceded(spaces, char(wanted))
}

/// `5 2`, `5,2` or `(5,2)`, with a third number in 3-D.
pub fn point(input: &str) -> Parsed<'_, Point> {
    let next = || preceded((opt(symbol(',')), spaces), digits);
    let bare = || (preceded(spaces, digits), next(), opt(next())).map(|(x, y, z)| Point { x, y, z });
    delimited(symbol('('), bare(), symbol(')')).or(bare()).parse(input)
}

/// As [`point`], with as many numbers as `other` has.
pub fn point_like<'a>(other: Point) -> impl Reads<'a, Point> {
    let next = || preceded((opt(symbol(',')), spaces), digits);
    let bare =
        move || (preceded(spaces, digits), next(), cond(other.z.is_some(), next())).map(|(x, y, z)| Point { x, y, z });
    delimited(symbol('('), bare(), symbol(')')).or(bare())
}

/// One JSON value.
pub fn json<T: serde::de::DeserializeOwned>(input: &str) -> Parsed<'_, T> {
    let mut values = serde_json::Deserializer::from_str(input).into_iter();
    match values.next() {
        Some(Ok(value)) => Ok((&input[values.byte_offset()..], value)),
        _ => Err(nom::Err::Error(Fault(None))),
    }
}

pub fn square(input: &str) -> Parsed<'_, Point> {
    expect("a square such as 5 2", point).parse(input)
}

/// Everything that is left, as a file name.
pub fn file_name(input: &str) -> Parsed<'_, PathBuf> {
    match input.trim() {
        name if files::unquoted(name).is_empty() => Err(fail(expected("a file name", ""))),
        name => Ok(("", files::typed_path(name))),
    }
}

/// The leading `key=value` words of a command.
#[derive(Default)]
pub struct Keys<'a>(pub Vec<(&'static str, &'a str)>);

fn pair(input: &str) -> Parsed<'_, (&str, &str)> {
    separated_pair(take_while1(|c: char| c.is_ascii_alphabetic()), char('='), take_while(|_| true)).parse(input)
}

fn looks_like_path(value: &str) -> bool {
    value.contains(['.', '/', '\\'])
}

/// Whether an argument of the command line is a key with its value, and not a file.
#[cfg(feature = "cli")]
pub fn is_key(argument: &str) -> bool {
    pair(argument).is_ok_and(|(_, (_, value))| !looks_like_path(value))
}

/// Reads `key=value` words, each of which must be one of `known`, once. A word that has another key
/// and looks like a path is left for [`file_name`].
pub fn keys<'a>(known: &[&'static str]) -> impl Reads<'a, Keys<'a>> {
    move |mut input: &'a str| {
        let mut found = Vec::new();
        while let Ok((rest, (typed, value))) = whole_word(pair).parse(input) {
            match known.iter().find(|key| key.eq_ignore_ascii_case(typed)) {
                Some(key) if found.iter().any(|(seen, _)| seen == key) => {
                    return Err(fail(error!(Syntax, "{key}= is given twice")));
                }
                Some(key) => found.push((*key, value)),
                None if looks_like_path(value) => break,
                None => {
                    let hint = suggestion(typed, known.iter().copied());
                    return Err(fail(error!(
                        Syntax,
                        "no key {} here: the keys are {}{hint}",
                        quoted(typed),
                        known.join(", ")
                    )));
                }
            }
            input = rest;
        }
        Ok((input, Keys(found)))
    }
}

/// Reads keys, and makes something of them.
pub fn with_keys<'a, T>(known: &[&'static str], build: impl Fn(&Keys) -> Result<T>) -> impl Reads<'a, T> {
    move |input| keys(known).parse(input).and_then(|(rest, keys)| Ok((rest, build(&keys).map_err(fail)?)))
}

impl Keys<'_> {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(found, _)| *found == key).map(|&(_, value)| value)
    }

    /// A key's value, read in lower case by `read`. `wanted` describes what it takes.
    pub fn value<T>(&self, key: &str, wanted: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let Some(value) = self.text(key) else { return Ok(None) };
        match read(&value.to_ascii_lowercase()) {
            Some(value) => Ok(Some(value)),
            None => refuse!(Syntax, "{key}= takes {wanted}, not {}", quoted(value)),
        }
    }

    pub fn number(&self, key: &str) -> Result<Option<u64>> {
        self.value(key, "a whole number", |value| value.parse().ok())
    }
}
