//! Putting an exam to one student's program.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::assignment::{Assignment, Part};
use super::prolog::{Prolog, Reply, Session};
use super::question::{Board, Fault};
use super::submissions::Student;
use crate::error::{Result, quoted, refuse};

const QUICK_TIME: Duration = Duration::from_secs(1);
const SEARCH_TIME: Duration = Duration::from_secs(10);
const LOAD_TIME: Duration = Duration::from_secs(3);
/// A part is given up after it has passed a limit on this many boards in a row, or on [`MAX_STRIKES`] in all.
const MAX_STRIKES_IN_A_ROW: usize = 3;
const MAX_STRIKES: usize = 10;
/// Or after this many, if it has finished none.
const MAX_OPENING_STRIKES: usize = 2;
/// Of a program's answers and of Prolog's messages.
const KEPT_LINES: usize = 80;
const KEPT_CHARACTERS: usize = 300;

pub struct Exam {
    pub assignment: Assignment,
    pub seed: u64,
    /// For each part.
    pub boards: Vec<Vec<Board>>,
    prolog: Prolog,
    timeout: Option<Duration>,
}

/// How a student did in one part.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PartMark {
    pub points: f64,
    pub right: usize,
    /// The places of the boards that it was asked and failed.
    pub failed: Vec<usize>,
    /// Sentences for the student.
    pub notes: Vec<String>,
    /// What Prolog said as it loaded the file.
    pub loading: Vec<String>,
    pub smallest: Option<Miss>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Miss {
    pub board: usize,
    pub reason: String,
    pub answers: Vec<String>,
    pub messages: Vec<String>,
}

fn kept(lines: impl IntoIterator<Item = String>) -> Vec<String> {
    lines.into_iter().take(KEPT_LINES).map(|line| line.chars().take(KEPT_CHARACTERS).collect()).collect()
}

impl Exam {
    /// Also tries the teacher's goals and helpers, so that their faults cost no student a mark.
    pub fn new(
        assignment: Assignment,
        prolog: Prolog,
        seed: u64,
        count: usize,
        timeout: Option<Duration>,
    ) -> Result<Self> {
        let mut session = prolog.start(&[])?;
        for part in &assignment.parts {
            let reply = session.request(&format!("callable(({}))", part.goal), SEARCH_TIME);
            if reply.fault.is_some() {
                let cause = reply.messages.first().map_or("", String::as_str);
                refuse!(File, "the goal of {} is not Prolog. {cause}", quoted(&part.name));
            }
        }
        let boards = assignment.parts.iter().map(|part| part.question.boards(count, seed)).collect::<Result<_>>()?;
        Ok(Self { assignment, seed, boards, prolog, timeout })
    }

    /// Changes when anything that decides this student's marks does.
    pub fn fingerprint(&self, student: &Student) -> u32 {
        let inputs: Vec<&str> = self.boards.iter().flatten().map(|board| board.inputs.as_str()).collect();
        let exam = (env!("CARGO_PKG_VERSION"), &self.assignment.text, inputs, self.timeout);
        let work = (&self.prolog.facts, self.prolog.helpers(), &student.sources);
        crc32fast::hash(serde_json::json!((exam, work)).to_string().as_bytes())
    }

    /// An error is the machine's fault, never the student's.
    pub fn mark(&self, student: &Student) -> Result<Vec<PartMark>> {
        let mut runs_directives = true;
        let mark = |(part, boards): (&Part, &Vec<Board>)| match student.has(&part.file) {
            true => self.mark_part(student, part, boards, &mut runs_directives),
            false => Ok(PartMark { notes: vec![format!("There is no {}.", part.file)], ..PartMark::default() }),
        };
        self.assignment.parts.iter().zip(&self.boards).map(mark).collect()
    }

    /// A file whose directives never end is loaded again without them.
    fn load(&self, student: &Student, part: &Part, runs_directives: &mut bool) -> Result<(Session, Reply)> {
        let mut session = self.prolog.start(&student.sources)?;
        let time = self.timeout.unwrap_or_default().max(if *runs_directives { LOAD_TIME } else { SEARCH_TIME });
        let reply = session.load(&part.file, *runs_directives, time);
        if reply.is_spent && std::mem::take(runs_directives) {
            return self.load(student, part, runs_directives);
        }
        Ok((session, reply))
    }

    fn mark_part(
        &self,
        student: &Student,
        part: &Part,
        boards: &[Board],
        runs_directives: &mut bool,
    ) -> Result<PartMark> {
        let (question, mut tally, mut running) = (part.question, Tally::new(boards), None);
        let (times, form) = question.manner();
        let (mut strikes, mut in_a_row) = (0, [0, 0]);
        for (place, board) in boards.iter().enumerate() {
            let has_only_struck = strikes == MAX_OPENING_STRIKES && tally.answered.is_empty();
            let in_a_row = &mut in_a_row[usize::from(question.has_no_win(board))];
            if has_only_struck || *in_a_row == MAX_STRIKES_IN_A_ROW || strikes == MAX_STRIKES {
                continue;
            }
            let mut session = match running.take() {
                Some(session) => session,
                None => {
                    let (session, reply) = self.load(student, part, runs_directives)?;
                    tally.mark.loading = kept(reply.messages);
                    if let Some(fault) = reply.fault {
                        tally.mark.notes.push(format!("As it loaded, {} {fault}.", part.file));
                        return Ok(tally.mark);
                    }
                    session
                }
            };
            let time = self.timeout.unwrap_or(if board.depth > 1 { SEARCH_TIME } else { QUICK_TIME });
            let reply =
                session.request(&format!("ask({times}, {place}, {form}, ({}, ({})))", board.inputs, part.goal), time);
            (strikes, *in_a_row) = if reply.is_spent { (strikes + 1, *in_a_row + 1) } else { (strikes, 0) };
            running = (!reply.is_spent).then_some(session);
            tally.add(part, place, reply);
        }
        if !*runs_directives {
            tally.mark.notes.push("A directive did not let the loading end, so none was run.".into());
        }
        Ok(tally.finish(part))
    }
}

/// A part's mark as it builds up.
struct Tally<'a> {
    boards: &'a [Board],
    credits: Vec<f64>,
    /// What it gave for each board on which it finished.
    answered: Vec<BTreeSet<String>>,
    has_repeats: bool,
    mark: PartMark,
}

impl<'a> Tally<'a> {
    fn new(boards: &'a [Board]) -> Self {
        let credits = vec![0.0; boards.len()];
        Self { boards, credits, answered: Vec::new(), has_repeats: false, mark: PartMark::default() }
    }

    fn add(&mut self, part: &Part, place: usize, reply: Reply) {
        let (board, given) = (&self.boards[place], reply.answers.len());
        let answers = BTreeSet::from_iter(reply.answers);
        let fault = reply.fault.map(|reason| Fault(reason, 0.0)).or_else(|| {
            self.has_repeats |= given > answers.len() && part.question.manner().0 == "all";
            self.answered.push(answers.clone());
            part.question.fault(board, &answers)
        });
        self.credits[place] = fault.as_ref().map_or(1.0, |Fault(_, credit)| *credit);
        let Some(Fault(reason, _)) = fault else { return self.mark.right += 1 };
        self.mark.failed.push(place);
        if self.mark.smallest.as_ref().is_none_or(|other| board.size < self.boards[other.board].size) {
            self.mark.smallest =
                Some(Miss { board: place, reason, answers: kept(answers), messages: kept(reply.messages) });
        }
    }

    fn finish(self, part: &Part) -> PartMark {
        let mut mark = self.mark;
        let unasked = self.boards.len() - mark.right - mark.failed.len();
        let is_constant = !mark.failed.is_empty()
            && self.answered.len() > 1
            && self.answered.windows(2).all(|pair| pair[0] == pair[1]);
        let notes = [
            (is_constant, "It gave the same answer on every board, which earns nothing.".into()),
            (unasked > 0, format!("It kept passing its limits, so it was given up with {unasked} boards to go.")),
            (self.has_repeats, "It gives some solutions more than once. That costs nothing.".into()),
        ];
        mark.notes.extend(notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)));
        let share = if is_constant { 0.0 } else { part.question.share(self.boards, &self.credits) };
        // Down to a hundredth, so that only a perfect part gets all its points. The nudge undoes binary fractions.
        mark.points = (share * part.points * 100.0 + 1e-6).floor() / 100.0;
        mark
    }
}
