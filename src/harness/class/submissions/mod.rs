//! Telling whose each file is, in a folder of students or in a download from Canvas or Moodle.

mod entries;
mod names;
mod work;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use entries::Entry;
pub(super) use names::plain_name;
use names::{Tagged, canvas, moodle};
pub use work::{MAX_SOURCE_BYTES, Source};
use work::{MAX_STUDENT_BYTES, Upload, sources, wanted_as};

use crate::error::{Result, refuse};
use crate::text::{decode, files};

/// What is read or unpacked for a whole class.
const MAX_CLASS_BYTES: u64 = 1 << 30;

pub struct Student {
    /// Unique in the class, and fit for a file's name.
    pub name: String,
    pub canvas_id: Option<String>,
    pub sources: Vec<Source>,
    /// Sentences about what was odd in the submission.
    pub notes: Vec<String>,
}

pub struct Class {
    pub students: Vec<Student>,
    /// The files that are no student's.
    pub unassigned: Vec<String>,
}

#[derive(Default)]
struct Pile {
    uploads: Vec<Upload>,
    is_canvas: bool,
    is_late: bool,
}

impl Source {
    /// A file of the teacher's.
    pub fn read(path: &Path) -> Result<Self> {
        let text = decode(&files::read_argument(path, MAX_SOURCE_BYTES)?);
        Ok(Self { name: plain_name(Entry::on_disk(path).name()), text })
    }
}

impl Student {
    pub fn has(&self, file: &str) -> bool {
        self.sources.iter().any(|source| source.name == file)
    }
}

/// The student whom Canvas or Moodle names at this depth of an entry's path.
fn tag(entry: &Entry, depth: usize) -> Option<Tagged<'_>> {
    let (name, is_file) = (entry.path.get(depth)?, entry.path.len() == depth + 1 && !entry.is_folder());
    moodle(name).or_else(|| canvas(name).filter(|_| is_file))
}

fn owner(entry: &Entry) -> Option<Tagged<'_>> {
    let first = entry.path[0].as_str();
    let named = |student: &str, original| Some(Tagged { student: student.into(), original, ..Tagged::default() });
    match tag(entry, 0) {
        _ if entry.path.len() == 1 && entry.refusal().is_some() => None,
        Some(tagged) => Some(tagged),
        None if entry.path.len() > 1 || entry.is_folder() => named(first, ""),
        None if entry.is_zip() => named(first.rsplit_once('.')?.0, first),
        None => None,
    }
}

/// Whether the only folder holds a class, as when a folder of students has been zipped.
fn is_wrapped(entries: &[Entry], wanted: &[&str], is_zip: bool) -> bool {
    let inner = || entries.iter().filter(|entry| entry.path.len() > 1);
    let folders: BTreeSet<&String> = inner().map(|entry| &entry.path[0]).collect();
    let holders = |name: &str| {
        let is_work =
            |entry: &&Entry| entry.is_zip() || (entry.path.len() > 2 && wanted_as(entry.name(), &[name]).is_some());
        inner().filter(is_work).map(|entry| &entry.path[1]).collect::<BTreeSet<_>>().len()
    };
    folders.len() == 1
        && entries
            .iter()
            .all(|entry| tag(entry, 0).is_none() && (owner(entry).is_none() || folders.contains(&entry.path[0])))
        && (inner().any(|entry| tag(entry, 1).is_some()) || (is_zip && wanted.iter().any(|name| holders(name) > 1)))
}

/// Whether the assignment's files lie at the top and nowhere else.
fn is_one_student(entries: &[Entry], wanted: &[&str]) -> bool {
    let mut work = entries.iter().filter(|entry| wanted_as(entry.name(), wanted).is_some()).peekable();
    work.peek().is_some()
        && work.all(|entry| entry.path.len() == 1)
        && entries.iter().all(|entry| tag(entry, 0).is_none() && !entry.is_zip())
}

impl Class {
    /// `wanted` are the assignment's files, and `marks` is a folder to pass over. With `is_one`, all is one student's.
    pub fn read(root: &Path, wanted: &[&str], marks: &Path, is_one: bool) -> Result<Self> {
        let whole = Entry::on_disk(&root.canonicalize().map_err(|cause| files::cannot("read", root, &cause))?);
        let is_zip = root.is_file() && whole.is_zip();
        let name =
            whole.name().rsplit_once('.').filter(|_| root.is_file()).map_or(whole.name(), |(stem, _)| stem).to_owned();
        let listed = match root.is_file() {
            _ if is_zip => whole.unzip(0, &mut 0),
            true => Ok(vec![whole]),
            false => entries::in_folder(root, marks),
        };
        let mut entries = listed.map_err(|cause| files::cannot("read", root, &cause))?;
        let (mut piles, mut unassigned) = (BTreeMap::<(String, String), Pile>::new(), Vec::new());
        if is_one || is_one_student(&entries, wanted) {
            piles.entry((name, String::new())).or_default().uploads.extend(entries.drain(..).map(|entry| (entry, 0)));
        } else if is_wrapped(&entries, wanted, is_zip) {
            entries.retain(|entry| entry.path.len() > 1 || !entry.is_folder());
            entries.iter_mut().filter(|entry| entry.path.len() > 1).for_each(|entry| _ = entry.path.remove(0));
        }
        for mut entry in entries {
            let Some(Tagged { student, id, is_canvas, is_late, upload, original }) = owner(&entry) else {
                unassigned
                    .push(entry.path.join("/") + &entry.refusal().map(|why| format!(" ({why})")).unwrap_or_default());
                continue;
            };
            let pile = piles.entry((student, id.into())).or_default();
            (pile.is_canvas, pile.is_late) = (is_canvas, pile.is_late || is_late);
            let original = (!original.is_empty()).then(|| original.to_owned());
            entry.path.splice(..1, original);
            pile.uploads.push((entry, upload));
        }
        if piles.is_empty() {
            let (root, file) = (files::name(root), wanted.first().unwrap_or(&""));
            refuse!(File, "{root} holds no {file}, no folder of a student, and no download from Canvas or Moodle");
        }
        Ok(Self { students: students(piles, wanted)?, unassigned })
    }
}

fn students(piles: BTreeMap<(String, String), Pile>, wanted: &[&str]) -> Result<Vec<Student>> {
    let mut namesakes = BTreeMap::<String, usize>::new();
    piles.keys().for_each(|(name, _)| *namesakes.entry(name.to_lowercase()).or_default() += 1);
    let (mut students, mut taken, mut spent) = (Vec::new(), BTreeSet::new(), 0);
    for ((name, id), pile) in piles {
        let mut budget = MAX_STUDENT_BYTES;
        let (sources, mut notes) = sources(pile.uploads, wanted, &mut budget);
        spent += MAX_STUDENT_BYTES - budget;
        if spent > MAX_CLASS_BYTES {
            refuse!(Limit, "the submissions unpack to more than {} MB", MAX_CLASS_BYTES >> 20);
        }
        notes.extend(pile.is_late.then(|| "Canvas marks this submission as late.".into()));
        let needs_id = namesakes[&name.to_lowercase()] > 1 && !id.is_empty();
        let plain = plain_name(&if needs_id { format!("{name} ({id})") } else { name });
        // Some systems ignore the case of a file's name.
        let mut names = std::iter::once(plain.clone()).chain((2..).map(|number| format!("{plain} ({number})")));
        let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        students.push(Student { name, canvas_id: pile.is_canvas.then_some(id), sources, notes });
    }
    students.sort_by_cached_key(|student| student.name.to_lowercase());
    Ok(students)
}
