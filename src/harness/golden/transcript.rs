//! A transcript file: commands behind `> `, expected lines, and comments.

use std::collections::HashSet;
use std::path::PathBuf;

use super::pattern::{Revised, all_match, revise};
use super::{DIRECTIVE, FOLDER, SEED, WAIT};
use crate::error::{Result, error, quoted, refuse};

pub struct Transcript {
    lines: Vec<String>,
    pub(super) steps: Vec<Step>,
    pub(super) seed: u64,
    /// Where relative file names start, from the transcript's own folder.
    pub(super) folder: PathBuf,
}

pub(super) struct Step {
    /// Indexes into the file's lines.
    at: usize,
    expected: Vec<usize>,
    pub command: String,
    pub is_late: bool,
}

/// A command whose reply is not the one expected.
pub struct Mismatch {
    pub line: usize,
    pub command: String,
    pub expected: Vec<String>,
    /// The reply, with the wildcards that still match in place of what they stand for.
    pub actual: Vec<String>,
}

impl Transcript {
    pub fn parse(text: &str) -> Result<Self> {
        let lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let (mut steps, mut seed, mut folder, mut is_late) = (Vec::<Step>::new(), 0, PathBuf::new(), false);
        for (at, line) in lines.iter().map(|line| line.trim()).enumerate() {
            if let Some(directive) = line.strip_prefix(DIRECTIVE) {
                if let Some(number) = directive.strip_prefix(SEED) {
                    seed = number
                        .trim()
                        .parse()
                        .map_err(|_| error!(File, "line {}: {} is not a seed", at + 1, quoted(number)))?;
                }
                folder = directive.strip_prefix(FOLDER).map_or(folder, PathBuf::from);
                is_late |= directive == WAIT;
            } else if let Some(command) = line.strip_prefix('>') {
                steps.push(Step {
                    at,
                    expected: Vec::new(),
                    command: command.trim().into(),
                    is_late: std::mem::take(&mut is_late),
                });
            } else if !line.is_empty() && !line.starts_with('#') {
                let Some(step) = steps.last_mut() else {
                    refuse!(
                        File,
                        "line {}: {} comes before any command; commands start with '> ', comments with '#'",
                        at + 1,
                        quoted(line)
                    );
                };
                step.expected.push(at);
            }
        }
        if steps.is_empty() {
            refuse!(File, "it holds no command; commands start with '> '");
        }
        Ok(Self { lines, steps, seed, folder })
    }

    /// The line number and text of a command, by its place.
    pub(super) fn locate(&self, step: usize) -> (usize, &str) {
        (self.steps[step].at + 1, &self.steps[step].command)
    }

    /// Each step that does not match its reply, with the lines that would.
    fn revisions<'a>(&'a self, replies: &'a [String]) -> impl Iterator<Item = (&'a Step, Vec<Revised>)> {
        self.steps.iter().zip(replies).filter_map(|(step, reply)| {
            let patterns: Vec<&str> = step.expected.iter().map(|&at| self.lines[at].as_str()).collect();
            let lines: Vec<&str> = reply.lines().collect();
            (!all_match(&patterns, &lines)).then(|| (step, revise(&patterns, &lines)))
        })
    }

    pub fn mismatches(&self, replies: &[String]) -> Vec<Mismatch> {
        let describe = |(step, revised): (&Step, Vec<Revised>)| {
            let expected: Vec<String> = step.expected.iter().map(|&at| self.lines[at].clone()).collect();
            let text = |line| match line {
                Revised::Kept(index) => String::clone(&expected[index]),
                Revised::New(text) => text,
            };
            Mismatch {
                line: step.at + 1,
                command: step.command.clone(),
                actual: revised.into_iter().map(text).collect(),
                expected,
            }
        };
        self.revisions(replies).map(describe).collect()
    }

    /// The file with its expected lines brought up to date. Comments and blank lines stay where they are.
    pub fn updated(&self, replies: &[String]) -> String {
        // Each slot is a line of the file and the lines added after it.
        let mut slots: Vec<Vec<String>> = self.lines.iter().map(|line| vec![line.clone()]).collect();
        for (step, revised) in self.revisions(replies) {
            step.expected.iter().for_each(|&at| slots[at].clear());
            let kept: HashSet<usize> = revised
                .iter()
                .filter_map(|line| if let Revised::Kept(index) = line { Some(*index) } else { None })
                .collect();
            let (mut at, mut passed) = (step.at, 0);
            for line in &revised {
                // A new line takes the place of a dropped one, and so stays under its comment.
                let (index, text) = match line {
                    Revised::Kept(index) => (Some(*index), &self.lines[step.expected[*index]]),
                    Revised::New(text) => {
                        (Some(passed).filter(|index| *index < step.expected.len() && !kept.contains(index)), text)
                    }
                };
                if let Some(index) = index {
                    (at, passed) = (step.expected[index], index + 1);
                }
                slots[at].push(text.clone());
            }
        }
        slots.into_iter().flatten().map(|line| line + "\n").collect()
    }
}
