//! `crossdrop mark`: marks a class's Prolog submissions.

mod feedback;
mod gradebooks;
mod page;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use parking_lot::Mutex;

use super::grade::seconds;
use super::output::{Progress, complain, outlive_reader, print, show};
use crate::error::{Result, one_line, refuse};
use crate::harness::class::{Assignment, Class, Exam, Folder, PartMark, Prolog, Source, Student};
use crate::harness::process::warn_if_unconfined;
use crate::platform::{MAX_THREADS, cores, fresh_seed, with_helpers};
use crate::text::files;

const GRADES: &str = "grades.csv";
const CANVAS: &str = "canvas.csv";
const PAGE: &str = "class.html";
const GRADESCOPE: &str = "results.json";

#[derive(clap::Args)]
#[command(after_help = "It needs SWI-Prolog. On Linux 5.13 and later a submission reads only the system's programs, \
                        and writes only to a scratch folder. Elsewhere it has all your rights.")]
pub struct Arguments {
    /// c4, isola, or an assignment's file
    assignment: PathBuf,
    /// A folder for each student, a Canvas or Moodle download, zipped or not, or one student's files
    #[arg(required_unless_present = "print")]
    submissions: Option<PathBuf>,
    /// The folder for the marks. The same command goes on where it stopped
    #[arg(long, value_name = "DIR", required_unless_present = "print")]
    out: Option<PathBuf>,
    /// The same seed gives the same boards [default: that of the last run into DIR, or a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The boards for each part
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = RangedU64ValueParser::<usize>::new().range(2..=1000))]
    count: usize,
    /// The time for each board [default: 1, and 10 where fewestDrops must search]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// How many students to mark at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    jobs: Option<usize>,
    /// A Prolog file of yours to load before each student's, such as helpers.pl
    #[arg(long, value_name = "FILE")]
    helpers: Vec<PathBuf>,
    /// SWI-Prolog's program
    #[arg(long, value_name = "PATH", default_value = "swipl")]
    swipl: PathBuf,
    /// Take all of SUBMISSIONS as one student's, whatever it holds
    #[arg(long)]
    one: bool,
    /// Print the assignment, to save and change
    #[arg(long, conflicts_with_all = ["submissions", "out"])]
    print: bool,
}

/// A student, and a mark for each part.
struct Marked<'a> {
    student: &'a Student,
    parts: Vec<PartMark>,
}

impl Marked<'_> {
    fn total(&self) -> f64 {
        rounded(self.parts.iter().map(|part| part.points).sum())
    }
}

/// To a hundredth.
fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

fn feedback_name(student: &Student) -> String {
    format!("{}.txt", student.name)
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let assignment = Assignment::named(&arguments.assignment)?;
    let (Some(submissions), Some(out)) = (&arguments.submissions, &arguments.out) else {
        print(format_args!("{}", assignment.text));
        return Ok(true);
    };
    outlive_reader();
    if submissions.is_dir() && out.is_dir() && same_file::is_same_file(submissions, out).unwrap_or(false) {
        refuse!(File, "--out needs a folder of its own, not that of the submissions");
    }
    let helpers = arguments.helpers.iter().map(|path| Source::read(path)).collect::<Result<_>>()?;
    let prolog = Prolog::new(&arguments.swipl, helpers, &[submissions, out])?;
    let wanted: BTreeSet<&str> = assignment.parts.iter().map(|part| part.file.as_str()).collect();
    let class = Class::read(submissions, &Vec::from_iter(wanted), out, arguments.one)?;
    let mut folder = Folder::open(out)?;
    let seed = arguments.seed.or(folder.seed).unwrap_or_else(fresh_seed);
    let exam = Exam::new(assignment, prolog, seed, arguments.count, arguments.timeout)?;
    let tables = [GRADES, CANVAS, PAGE].into_iter().chain((class.students.len() == 1).then_some(GRADESCOPE));
    folder.begin(&Vec::from_iter(tables.map(String::from).chain(class.students.iter().map(feedback_name))), seed)?;

    warn_if_unconfined();
    for file in &class.unassigned {
        complain(&one_line(&format!("{file} is no student's, and is not marked")));
    }
    if class.unassigned.iter().any(|file| exam.assignment.parts.iter().any(|part| part.file == *file)) {
        complain(&"if all of it is one student's work, add --one");
    }
    show!("--seed {seed} --count {} sets this exam again", arguments.count);
    let marks = mark_all(&exam, &class.students, &mut folder, arguments.jobs.unwrap_or_else(cores))?;
    folder.write(GRADES, &gradebooks::grades(&exam, &marks))?;
    folder.write(CANVAS, &gradebooks::canvas(&exam, &marks))?;
    folder.write(PAGE, &page::write(&exam, arguments.count, &marks, &class.unassigned))?;
    match &marks[..] {
        [only] => folder.write(GRADESCOPE, &gradebooks::gradescope(&exam, only))?,
        _ => folder.remove_if_ours(GRADESCOPE)?,
    }
    summarise(&exam, &marks, out);
    Ok(true)
}

/// Writes each student's feedback as soon as it is known.
fn mark_all<'a>(exam: &Exam, students: &'a [Student], folder: &mut Folder, jobs: usize) -> Result<Vec<Marked<'a>>> {
    let (folder, progress) = (Mutex::new(folder), Progress::new(Some(students.len())));
    let mark = |student: &'a Student| {
        let fingerprint = exam.fingerprint(student);
        let known = folder.lock().marks(&student.name, fingerprint);
        let parts = match known.filter(|parts| parts.len() == exam.boards.len()) {
            Some(parts) => parts,
            None => {
                let parts = exam.mark(student)?;
                folder.lock().keep_marks(&student.name, fingerprint, &parts)?;
                parts
            }
        };
        let marked = Marked { student, parts };
        folder.lock().write(&feedback_name(student), &feedback::write(exam, &marked)).map(|()| marked)
    };
    let (waiting, done) = (Mutex::new(students.iter().enumerate()), Mutex::new(Vec::new()));
    let work = || {
        for (place, student) in std::iter::from_fn(|| waiting.lock().next()) {
            let marked: Result<Marked> = mark(student);
            let mut done = done.lock();
            match &marked {
                Ok(_) => progress.log(one_line(&format!(
                    "marked {} ({} of {})",
                    student.name,
                    done.len() + 1,
                    students.len()
                ))),
                Err(_) => waiting.lock().by_ref().for_each(drop),
            }
            done.push((place, marked));
            progress.set_done(done.len());
        }
    };
    with_helpers(jobs.min(students.len()), |_| work(), work);
    let mut done = done.into_inner();
    done.sort_by_key(|(place, _)| *place);
    done.into_iter().map(|(_, marked)| marked).collect()
}

fn summarise(exam: &Exam, marks: &[Marked], out: &Path) {
    if let [only] = marks {
        return print(format_args!("\n{}", feedback::write(exam, only)));
    }
    for Marked { student, .. } in marks {
        student.notes.iter().for_each(|note| show!("{}", one_line(&format!("{}: {note}", student.name))));
    }
    print(format_args!("{}", feedback::by_hand(exam)));
    let mean = rounded(marks.iter().map(Marked::total).sum::<f64>() / marks.len() as f64);
    let [grades, page] = [GRADES, PAGE].map(|name| one_line(&files::name(&out.join(name))));
    let most = rounded(exam.assignment.points());
    show!("marked {} students, with a mean of {mean} out of {most}: see {grades} and {page}", marks.len());
}
