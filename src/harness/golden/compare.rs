//! Finding the steps whose replies are not the ones expected.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Instant;

use super::pattern::{Revised, all_match, rescued, revise, steadied};
use super::replies::Replies;
use super::transcript::{Step, Transcript};
use crate::error::Result;

/// A transcript and the replies that its commands got.
pub struct Comparison<'a> {
    pub transcript: &'a Transcript<'a>,
    pub replies: Replies,
    pub deadline: Instant,
}

/// A command whose reply is not the one expected.
pub struct Mismatch<'a> {
    pub(super) step: Step<'a>,
    pub expected: Vec<&'a str>,
    reply: Vec<&'a str>,
    pub(super) revised: Vec<Revised>,
    rescued: BTreeMap<usize, String>,
}

impl Comparison<'_> {
    /// An error means that the time is up.
    pub fn mismatches(&self) -> impl Iterator<Item = Result<Mismatch<'_>>> {
        let in_time = || Instant::now() < self.deadline;
        self.transcript.steps().enumerate().filter_map(move |(place, step)| {
            let expected: Vec<&str> = step.expected().map(|(_, pattern)| pattern).collect();
            let reply: Vec<&str> = self.replies.get(place).lines().collect();
            if all_match(&expected, &reply, in_time) {
                return None;
            }
            if !in_time() {
                return Some(Err(step.failure("timed out while its reply was compared")));
            }
            let revised = revise(&expected, &reply);
            Some(Ok(Mismatch { step, rescued: rescued(&expected, &reply, &revised), revised, expected, reply }))
        })
    }
}

impl<'a> Mismatch<'a> {
    pub fn line(&self) -> usize {
        self.step.at + 1
    }

    pub fn command(&self) -> &'a str {
        self.step.command
    }

    /// The reply, with the wildcards that still match in place of what they stand for.
    pub fn actual(&self) -> impl ExactSizeIterator<Item = Cow<'a, str>> {
        self.revised.iter().map(|line| match *line {
            Revised::Kept(index) => self.expected[index].into(),
            Revised::New(index) => {
                self.rescued.get(&index).cloned().unwrap_or_else(|| steadied(self.reply[index])).into()
            }
        })
    }
}
