//! The small text file that names each part's file, goal and points.

use std::collections::BTreeMap;
use std::path::Path;

use super::question::Question;
use super::submissions::plain_name;
use crate::error::{Result, error, quoted, refuse};
use crate::text::{decode, files};

const BUILT_IN: [(&str, &str); 2] =
    [("c4", include_str!("c4.assignment")), ("isola", include_str!("isola.assignment"))];
const HEADING: &str = "# crossdrop assignment version=";
const KEYS: [&str; 5] = ["points", "file", "question", "goal", "by hand"];
const MAX_PARTS: usize = 100;
const MAX_POINTS: f64 = 10_000.0;

pub struct Assignment {
    pub text: String,
    pub title: String,
    pub parts: Vec<Part>,
    pub by_hand: Vec<ByHand>,
}

/// A question that is marked by running a goal.
pub struct Part {
    pub name: String,
    pub points: f64,
    pub file: String,
    pub goal: String,
    pub(super) question: Question,
}

/// A question that is left to the teacher.
pub struct ByHand {
    pub name: String,
    pub points: f64,
    pub task: String,
}

/// A name in brackets and the values under it, each with its line.
struct Section<'a> {
    name: &'a str,
    line: usize,
    values: BTreeMap<String, (&'a str, usize)>,
}

impl<'a> Section<'a> {
    fn value<T>(&self, key: &str, read: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
        let found = self.values.get(key).filter(|(text, _)| !text.is_empty());
        let &(text, line) = found.ok_or_else(|| error!(at self.line, "{} has no {key}", quoted(self.name)))?;
        read(text).map_err(|cause| cause.on_line(line))
    }
}

impl Assignment {
    /// A built-in assignment, or else the one in that file.
    pub fn named(name: &Path) -> Result<Self> {
        if let Some((_, text)) = BUILT_IN.iter().find(|(built_in, _)| name.as_os_str().eq_ignore_ascii_case(built_in)) {
            return Self::parse(text);
        }
        if !name.exists() {
            refuse!(File, "there is no file {}; the built-in assignments are c4 and isola", files::name(name));
        }
        let text = decode(&files::read_argument(name, files::MAX_BOARD_BYTES)?);
        Self::parse(&text).map_err(|cause| cause.within(files::name(name)))
    }

    fn parse(text: &str) -> Result<Self> {
        let (title, sections) = sections(text)?;
        let (mut parts, mut by_hand) = (Vec::new(), Vec::new());
        for section in sections {
            let (name, points) = (section.name.to_owned(), section.value("points", points)?);
            if section.values.contains_key("by hand") {
                if section.values.len() > 2 {
                    refuse!(at section.line, "a part that is marked by hand has no file, question or goal");
                }
                by_hand.push(ByHand { name, points, task: section.value("by hand", |task| Ok(task.into()))? });
            } else {
                let (file, question) = (section.value("file", file)?, section.value("question", Question::named)?);
                parts.push(Part {
                    name,
                    points,
                    file,
                    question,
                    goal: section.value("goal", |text| goal(text, question))?,
                });
            }
        }
        if parts.is_empty() {
            refuse!(File, "it has no part with a goal; 'crossdrop mark c4 --print' shows an assignment");
        }
        Ok(Self { text: text.into(), title: title.into(), parts, by_hand })
    }

    /// What the parts that are run are worth.
    pub fn points(&self) -> f64 {
        self.parts.iter().map(|part| part.points).sum()
    }
}

/// The title and the sections.
fn sections(text: &str) -> Result<(&str, Vec<Section<'_>>)> {
    let (mut title, mut sections) = ("Assignment", Vec::<Section>::new());
    for (text, line) in text.lines().map(str::trim).zip(1..) {
        if let Some(version) = text.strip_prefix(HEADING).filter(|version| *version != "1") {
            refuse!(at line, "this release reads version 1 of an assignment, not {}", quoted(version));
        }
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        if let Some(name) = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).map(str::trim) {
            let mut taken = sections.iter().map(|section| section.name).chain(["", "student", "total"]);
            if taken.any(|other| other.eq_ignore_ascii_case(name)) {
                refuse!(at line, "a part needs a name of its own, not {}", quoted(name));
            }
            if sections.len() == MAX_PARTS {
                refuse!(at line, "an assignment has at most {MAX_PARTS} parts");
            }
            sections.push(Section { name, line, values: BTreeMap::new() });
            continue;
        }
        let (key, value) = text.split_once('=').ok_or_else(|| error!(at line, "expected [NAME] or KEY = VALUE"))?;
        match (sections.last_mut(), key.trim().to_lowercase(), value.trim()) {
            (None, key, value) if key == "title" => title = value,
            (None, ..) => refuse!(at line, "only the title comes before the first [NAME]"),
            (Some(_), key, _) if !KEYS.contains(&key.as_str()) => {
                refuse!(at line, "no key {}; a part has {}", quoted(&key), KEYS.join(", "))
            }
            (Some(section), key, _) if section.values.contains_key(&key) => refuse!(at line, "{key} is given twice"),
            (Some(section), key, value) => _ = section.values.insert(key, (value, line)),
        }
    }
    Ok((title, sections))
}

fn points(text: &str) -> Result<f64> {
    let points = text.parse().ok().filter(|points| (0.0..=MAX_POINTS).contains(points));
    points.ok_or_else(|| error!(File, "points are a number from 0 to {MAX_POINTS}, not {}", quoted(text)))
}

fn file(text: &str) -> Result<String> {
    let name = files::unquoted(text);
    if plain_name(name) != name || !name.contains('.') {
        refuse!(File, "expected a file's name without its folder, such as part1.pl, not {}", quoted(text));
    }
    Ok(name.into())
}

fn goal(text: &str, question: Question) -> Result<String> {
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    if let Some(missing) = question.variables().iter().find(|choices| !choices.iter().any(|name| words.contains(name)))
    {
        refuse!(File, "this question's goal needs the variable {}", missing.join(" or "));
    }
    Ok(text.trim_end_matches('.').into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_assignments_have_the_handouts_weights() {
        let [c4, isola] = BUILT_IN.map(|(_, text)| Assignment::parse(text).unwrap());
        assert_eq!(c4.parts.iter().map(|part| part.points).collect::<Vec<_>>(), [20.0, 30.0, 20.0, 30.0]);
        assert_eq!((isola.points(), isola.by_hand.iter().map(|part| part.points).sum()), (55.0, 45.0));
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        let faults = [
            ("version=1", "version=2", "line 1: this release reads version 1"),
            ("points = 20", "points = NaN", "line 6: points are a number"),
            ("points = 20", "pts = 20", "line 6: no key 'pts'"),
            ("points = 20", "", "line 5: 'columnsAndPlayers' has no points"),
            ("file = ", "file = ../", "line 7: expected a file's name"),
            ("question = columns", "question = rows", "line 8: no question"),
            ("(Game, Drops)", "(Game, Path)", "line 15: this question's goal needs the variable Drops"),
            ("[fewestDrops]", "[total]", "line 11: a part needs a name of its own"),
        ];
        for (right, wrong, message) in faults {
            let cause = Assignment::parse(&BUILT_IN[0].1.replacen(right, wrong, 1)).err().unwrap().to_string();
            assert!(cause.starts_with(message), "{cause}");
        }
    }
}
