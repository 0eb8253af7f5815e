//! A transcript file: commands behind `> `, expected lines, and comments.

use std::fmt::Display;
use std::path::PathBuf;

use super::{DIRECTIVE, FOLDER, SEED, WAIT};
use crate::error::{Error, ErrorCode, Result, error, quoted, refuse};

/// It keeps only the text, and finds its steps again for each use: there may be millions.
pub struct Transcript<'a> {
    text: &'a str,
    pub(super) step_count: usize,
    seed: Option<u64>,
    /// Where relative file names start, from the transcript's own folder.
    pub(super) folder: PathBuf,
}

#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    /// The index of the command's line in the file.
    pub at: usize,
    pub command: &'a str,
    /// Whether it is sent only once the work before it has ended.
    pub is_late: bool,
    /// The file from the next line on.
    below: &'a str,
}

enum Line<'a> {
    Command(&'a str),
    Directive(&'a str),
    Expected,
    Comment,
}

fn classify(line: &str) -> Line<'_> {
    let line = line.trim();
    match (line.strip_prefix('>'), line.strip_prefix(DIRECTIVE)) {
        (Some(command), _) => Line::Command(command.trim_start()),
        (_, Some(directive)) => Line::Directive(directive),
        _ if line.is_empty() || line.starts_with('#') => Line::Comment,
        _ => Line::Expected,
    }
}

impl<'a> Step<'a> {
    /// The expected lines, each with its index in the file.
    pub fn expected(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        (self.at + 1..)
            .zip(self.below.lines())
            .take_while(|(_, line)| !matches!(classify(line), Line::Command(_)))
            .filter(|(_, line)| matches!(classify(line), Line::Expected))
    }

    /// Blames this step for the end of a run.
    pub fn failure(&self, cause: impl Display) -> Error {
        Error::new(ErrorCode::Limit, format!("line {}: {}: {cause}", self.at + 1, quoted(self.command)))
    }
}

impl<'a> Transcript<'a> {
    /// The lines of `text` end in `\n`.
    pub fn parse(text: &'a str) -> Result<Self> {
        let mut transcript = Self { text, step_count: 0, seed: None, folder: PathBuf::new() };
        for (line, number) in text.lines().zip(1..) {
            match classify(line) {
                Line::Command(_) => transcript.step_count += 1,
                Line::Directive(directive) => transcript.obey(directive).map_err(|cause| cause.on_line(number))?,
                Line::Expected if transcript.step_count == 0 => {
                    let advice = "commands start with '> ', comments with '#'";
                    return Err(
                        error!(File, "{} comes before any command; {advice}", quoted(line.trim())).on_line(number)
                    );
                }
                Line::Expected | Line::Comment => {}
            }
        }
        if transcript.step_count == 0 {
            refuse!(File, "it holds no command; commands start with '> '");
        }
        Ok(transcript)
    }

    fn obey(&mut self, directive: &str) -> Result<()> {
        if let Some(number) = directive.strip_prefix(SEED) {
            self.seed = Some(number.trim().parse().map_err(|_| error!(File, "{} is not a seed", quoted(number)))?);
        } else if let Some(folder) = directive.strip_prefix(FOLDER) {
            self.folder = folder.into();
        }
        Ok(())
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    pub fn names_a_seed(&self) -> bool {
        self.seed.is_some()
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Step<'a>> + use<'a> {
        let (mut below, mut is_late) = (self.text, false);
        self.text.split_inclusive('\n').enumerate().filter_map(move |(at, line)| {
            below = &below[line.len()..];
            match classify(line) {
                Line::Command(command) => {
                    return Some(Step { at, command, is_late: std::mem::take(&mut is_late), below });
                }
                Line::Directive(directive) => is_late |= directive == WAIT,
                Line::Expected | Line::Comment => {}
            }
            None
        })
    }

    /// Blames the step at `place`, or else the last, for the end of a run.
    pub(super) fn failure(&self, place: usize, cause: impl Display) -> Error {
        self.steps().take(place + 1).last().expect("a transcript has a step").failure(cause)
    }
}
