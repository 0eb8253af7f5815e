//! From all that one student handed in to the files that are marked.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::entries::Entry;
use super::names::{plain_name, unversioned};
use crate::text::decode;

pub const MAX_SOURCE_BYTES: u64 = 1 << 20;
/// What is read or unpacked for one student.
pub const MAX_STUDENT_BYTES: u64 = 32 << 20;
const MAX_ARCHIVES: usize = 20;
const MAX_FILES: usize = 20_000;
/// Prolog files that the assignment does not name.
const MAX_COMPANIONS: usize = 50;
const MAX_LISTED: usize = 10;

/// A Prolog file, under the name by which it is loaded.
#[derive(Serialize)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// One of a student's files, with its path inside the submission and the number of its upload.
pub type Upload = (Entry, u64);

/// The name in `wanted` that a file's name stands for, and its version.
pub fn wanted_as<'a>(name: &str, wanted: &[&'a str]) -> Option<(&'a str, Vec<u64>)> {
    let (plain, version) = unversioned(name);
    let find = |name: &str| wanted.iter().copied().find(|wanted| wanted.to_lowercase() == name.to_lowercase());
    find(name).map(|wanted| (wanted, Vec::new())).or_else(|| Some((find(&plain)?, version)))
}

fn listed(mut names: Vec<String>) -> String {
    let more = names.split_off(names.len().min(MAX_LISTED)).len();
    names.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

/// Puts the contents of archives in their place.
fn unpacked(mut uploads: Vec<Upload>, budget: &mut u64, faults: &mut Vec<String>) -> Vec<Upload> {
    let (mut files, mut archives) = (Vec::new(), 0);
    while let Some((entry, upload)) = uploads.pop() {
        archives += usize::from(entry.is_zip());
        let inside = match entry.refusal() {
            Some(why) => Err(why.into()),
            None if !entry.is_zip() => {
                files.extend((!entry.is_folder()).then_some((entry, upload)));
                continue;
            }
            None if archives > MAX_ARCHIVES => Err(format!("only {MAX_ARCHIVES} archives are opened")),
            None => entry.unzip(MAX_STUDENT_BYTES, budget).map_err(|cause| cause.to_string()),
        };
        let path = entry.path.join("/");
        match inside {
            Ok(inside) if files.len() + uploads.len() + inside.len() > MAX_FILES => {
                faults.push(format!("{path} (it holds too many files)"))
            }
            Ok(inside) => uploads.extend(inside.into_iter().map(|mut inner| {
                inner.path.insert(0, path.clone());
                (inner, upload)
            })),
            Err(why) => faults.push(format!("{path} ({why})")),
        }
    }
    files.reverse();
    files
}

/// The latest version of each Prolog file, and sentences about what was odd.
pub fn sources(uploads: Vec<Upload>, wanted: &[&str], budget: &mut u64) -> (Vec<Source>, Vec<String>) {
    let (mut sources, mut notes, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    let files = unpacked(uploads, budget, &mut faults);
    // The files that the assignment names sort first.
    let mut versions = BTreeMap::<(bool, String), Vec<_>>::new();
    for (place, (entry, upload)) in files.iter().enumerate() {
        let (plain, version) = unversioned(entry.name());
        let names = match wanted_as(entry.name(), wanted) {
            Some((name, version)) => vec![(false, name.to_owned(), version)],
            // Another file may load this one by either name.
            None if plain.to_lowercase().ends_with(".pl") => {
                vec![(true, entry.name().into(), version.clone()), (true, plain, version)]
            }
            None => continue,
        };
        for (is_companion, name, version) in names {
            let rank = (*upload, version, Reverse(entry.path.len()), place);
            versions.entry((is_companion, plain_name(&name))).or_default().push((rank, entry));
        }
    }
    for ((is_companion, name), mut versions) in versions.into_iter().take(wanted.len() + MAX_COMPANIONS) {
        versions.sort_by(|(one, _), (other, _)| one.cmp(other));
        let Some((_, latest)) = versions.pop() else { continue };
        match latest.read(MAX_SOURCE_BYTES, budget) {
            Ok(bytes) => sources.push(Source { name, text: decode(&bytes) }),
            Err(cause) => faults.push(format!("{} ({cause})", latest.path.join("/"))),
        }
        if !is_companion && !versions.is_empty() {
            let others = listed(versions.iter().map(|(_, entry)| entry.path.join("/")).collect());
            notes.push(format!("{} was marked, and not {others}.", latest.path.join("/")));
        }
    }
    if !faults.is_empty() {
        notes.push(format!("Could not read {}.", listed(faults)));
    }
    let missing = wanted.iter().filter(|name| sources.iter().all(|source| source.name != **name));
    let missing: Vec<String> = missing.map(|name| name.to_string()).collect();
    let others = files.iter().filter(|(entry, _)| wanted_as(entry.name(), wanted).is_none());
    match listed(others.map(|(entry, _)| entry.path.join("/")).collect()) {
        _ if missing.is_empty() => {}
        others if others.is_empty() => notes.push(format!("Missing: {}.", listed(missing))),
        others => notes.push(format!("Missing: {}. Also handed in: {others}.", listed(missing))),
    }
    (sources, notes)
}
