//! The Prolog term reader. It also takes what Python, JSON and spreadsheets make of lists.

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1};
use nom::character::complete::one_of;
use nom::number::complete::recognize_float;
use nom::{IResult, Parser};

use super::cells::whole_number;
use super::document::Document;
use super::marks::{Mark, Row};
use crate::error::{Error, Result, error, quoted, refuse};

const MAX_NESTING: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub line: usize,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Atom(String),
    List(Vec<Term>),
    Tuple(Vec<Term>),
    Fact(String, Vec<Term>),
}

/// A file is terms, and whatever text stands between them.
#[derive(Debug)]
pub enum Item {
    Term(Term),
    /// Numbered lines, none of which is only punctuation.
    Prose(Vec<(usize, String)>),
}

impl Term {
    pub fn list(&self) -> Result<&[Self]> {
        match &self.value {
            Value::List(items) => Ok(items),
            _ => refuse!(at self.line, "expected a list in square brackets"),
        }
    }

    pub fn mark(&self) -> Result<Mark> {
        match &self.value {
            Value::Atom(text) => Ok(Mark { line: self.line, text: text.clone() }),
            _ => refuse!(at self.line, "expected a single value, not a list; is a bracket missing?"),
        }
    }

    pub fn row(&self) -> Result<Row> {
        Ok(Row { line: self.line, label: None, marks: self.list()?.iter().map(Self::mark).collect::<Result<_>>()? })
    }

    /// The atoms inside, in order. Prolog nests `(1,2,c)` as `(1,(2,c))`, and may print it so.
    pub fn leaves(&self) -> Vec<Mark> {
        match &self.value {
            Value::Atom(text) => vec![Mark { line: self.line, text: text.clone() }],
            Value::List(items) | Value::Tuple(items) | Value::Fact(_, items) => {
                items.iter().flat_map(Self::leaves).collect()
            }
        }
    }
}

impl Document {
    /// The lists, the facts named in `facts`, and the prose around them.
    pub fn items(&self, facts: &[&str]) -> Result<Vec<Item>> {
        let mut reader = Reader { rest: &self.text, line: 1 };
        let mut items = Vec::new();
        loop {
            let start = reader.rest.char_indices().map(|(at, _)| at).find(|&at| starts_term(reader.rest, at, facts));
            let first_line = reader.line;
            let lines = (first_line..).zip(reader.advance(start.unwrap_or(reader.rest.len())).split('\n'));
            let prose: Vec<_> = lines
                .map(|(line, text)| (line, without_punctuation(text).to_owned()))
                .filter(|(_, text)| !text.is_empty())
                .collect();
            if !prose.is_empty() {
                items.push(Item::Prose(prose));
            }
            if start.is_none() {
                return Ok(items);
            }
            items.push(Item::Term(reader.term(0)?));
        }
    }

    /// Whether one of `boards` stands among a program's rules or other facts. A near miss of `ours` is a slip instead.
    pub fn is_program(&self, boards: &[&str], ours: &[&str]) -> bool {
        let is_other = |name: &str| {
            !name.is_empty()
                && name.chars().all(|c| c.is_alphanumeric() || c == '_')
                && ours.iter().all(|fact| fact.len().abs_diff(name.len()) > 1 || strsim::osa_distance(fact, name) > 1)
        };
        let mut names = self.text.split(['.', '\n']).filter_map(|clause| Some(clause.split_once('(')?.0.trim_start()));
        boards.iter().any(|fact| self.text.contains(&format!("{fact}(")))
            && (self.text.contains(":-") || names.any(is_other))
    }

    /// A program's facts that are named in `facts` and are `wanted`. Its other clauses are passed over.
    pub fn program_facts(&self, facts: &[&str], wanted: impl Fn(&str, &[Term]) -> bool) -> Result<Vec<Term>> {
        let mut reader = Reader { rest: &self.text, line: 1 };
        let (mut found, mut damage) = (Vec::new(), None);
        let opens_fact = |text: &str, at| !text[at..].starts_with('[') && starts_term(text, at, facts);
        while let Some(start) = reader.rest.char_indices().map(|(at, _)| at).find(|&at| opens_fact(reader.rest, at)) {
            reader.advance(start);
            let before = self.text[..self.text.len() - reader.rest.len()].trim_end();
            let is_goal = before.ends_with([',', '-', '(', ';', '>', '+', '=', '[', '|', '_']);
            match reader.term(0) {
                Ok(term) if !is_goal && reader.take(&['.']) => {
                    found.extend(
                        matches!(&term.value, Value::Fact(name, arguments) if wanted(name, arguments)).then_some(term),
                    );
                }
                Err(cause) if !is_goal => damage = damage.or(Some(cause)),
                _ => {}
            }
        }
        damage.filter(|_| found.is_empty()).map_or(Ok(found), Err)
    }
}

fn without_punctuation(text: &str) -> &str {
    let text = text.trim_start_matches([' ', '\t', '.', ',', ';', '"', '\'', ')']);
    text.trim_end_matches([' ', '\t', ',', ';', '"', '\''])
}

fn starts_term(text: &str, at: usize, facts: &[&str]) -> bool {
    let (before, rest) = text.split_at(at);
    let opens = |name: &&str| {
        rest.strip_prefix(name).is_some_and(|rest| rest.strip_prefix(' ').unwrap_or(rest).starts_with('('))
    };
    rest.starts_with('[') || (facts.iter().any(opens) && !before.ends_with(char::is_alphanumeric))
}

fn atom(input: &str) -> IResult<&str, &str> {
    let in_quotes = |input| {
        let (input, quote) = one_of("'\"")(input)?;
        (take_till(move |c| c == quote || c == '\n'), one_of("'\""))
            .map(|(text, _): (&str, _)| text.trim())
            .parse(input)
    };
    let bare = take_till1(|c: char| c.is_whitespace() || "[](),;.'\"".contains(c));
    alt((in_quotes, bare, nom::bytes::complete::tag("."))).parse(input)
}

/// A number with a point or a sign, as NumPy prints it, and the text after it.
fn float(input: &str) -> Option<(&str, String)> {
    let (rest, number) = recognize_float::<_, nom::error::Error<_>>(input).ok()?;
    // Before another list, the point is more likely the full stop of an unclosed one.
    let ends_item =
        rest.starts_with(|c: char| c.is_whitespace() || ",;])".contains(c)) && !rest.trim_start().starts_with('[');
    let is_float = ends_item && number.contains(['.', '+']) && !number.starts_with('.');
    is_float.then(|| (rest, whole_number(number).unwrap_or_else(|| number.to_owned())))
}

struct Reader<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Reader<'a> {
    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        (self.rest, self.line) = (rest, self.line + passed.matches('\n').count());
        passed
    }

    /// Skips spaces, and then one of `wanted` if it is next.
    fn take(&mut self, wanted: &[char]) -> bool {
        self.advance(self.rest.len() - self.rest.trim_start().len());
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn term(&mut self, nesting: usize) -> Result<Term> {
        if nesting > MAX_NESTING {
            return Err(error!(Limit, "brackets nest more than {MAX_NESTING} deep").at_line(self.line));
        }
        self.take(&[]);
        let line = self.line;
        let value = if self.take(&['[']) {
            Value::List(self.sequence(line, ']', nesting)?)
        } else if self.take(&['(']) {
            match <[Term; 1]>::try_from(self.sequence(line, ')', nesting)?) {
                Ok([only]) => only.value,
                Err(items) => Value::Tuple(items),
            }
        } else if let Some((rest, number)) = float(self.rest) {
            self.rest = rest;
            Value::Atom(number)
        } else {
            let (rest, name) = atom(self.rest).map_err(|_| self.unexpected())?;
            self.rest = rest;
            match (nesting == 0 || self.rest.starts_with('(')) && self.take(&['(']) {
                true if name == "," => Value::Tuple(self.sequence(line, ')', nesting)?),
                true => Value::Fact(name.to_owned(), self.sequence(line, ')', nesting)?),
                false => Value::Atom(name.to_owned()),
            }
        };
        Ok(Term { line, value })
    }

    /// Items up to `close`, apart by commas, semicolons or spaces.
    fn sequence(&mut self, opened: usize, close: char, nesting: usize) -> Result<Vec<Term>> {
        let mut items = Vec::new();
        let mut separated = true;
        while !self.take(&[close]) {
            let ends_clause = self.rest.strip_prefix('.').is_some_and(|rest| {
                !separated && !rest.trim_start_matches(' ').starts_with(|c: char| c != '\n' && c != '[')
            });
            if self.rest.is_empty() || ends_clause {
                let line = if self.rest.is_empty() { opened } else { self.line };
                refuse!(at line, "a bracket is not closed with '{close}'; is the file cut off?");
            }
            items.push(self.term(nesting + 1)?);
            separated = self.take(&[',', ';']);
        }
        Ok(items)
    }

    fn unexpected(&self) -> Error {
        error!(at self.line, "expected a value at {}", quoted(self.rest.lines().next().unwrap_or_default()))
    }
}
