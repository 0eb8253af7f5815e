//! What Tab offers: a command at the start of the line, and a file name where one is due.

use std::path::is_separator;

use rustyline::completion::Pair;

use crate::text::files::{QUOTES, typed_path, unquoted};

const FILE_COMMANDS: [&str; 5] = ["load", "save", "c4 load", "c4 save", "setoption name bookfile value"];

/// Where in `typed` the word to complete starts, and what may stand there.
pub fn candidates(typed: &str, commands: &[&str]) -> (usize, Vec<Pair>) {
    if let Some(name) = FILE_COMMANDS.iter().find_map(|command| after_words(typed, command)).map(after_keys) {
        return (typed.len() - name.len(), files(name));
    }
    let start = typed.to_ascii_lowercase();
    let fitting = commands.iter().filter(|command| command.starts_with(&start));
    (0, fitting.map(|&command| Pair { display: command.into(), replacement: command.into() }).collect())
}

fn first_word(text: &str) -> Option<(&str, &str)> {
    text.trim_start().split_once(char::is_whitespace).map(|(word, rest)| (word, rest.trim_start()))
}

fn after_words<'a>(typed: &'a str, words: &str) -> Option<&'a str> {
    words.split(' ').try_fold(typed, |rest, wanted| {
        first_word(rest).filter(|(word, _)| word.eq_ignore_ascii_case(wanted)).map(|(_, rest)| rest)
    })
}

fn starts_with_key(text: &str) -> bool {
    text.split_once('=').is_some_and(|(key, _)| key.chars().all(|c| c.is_ascii_alphabetic()))
}

fn after_keys(mut text: &str) -> &str {
    while let Some((_, rest)) = first_word(text).filter(|_| starts_with_key(text)) {
        text = rest;
    }
    text
}

/// The files whose names start as `typed` does, spelt as a command reads them: with no escapes.
fn files(typed: &str) -> Vec<Pair> {
    let quotes = QUOTES.into_iter().find(|(open, _)| typed.starts_with(*open));
    let name = &typed[quotes.map_or(0, |(open, _)| open.len_utf8())..];
    let (folder, stem) = name.split_at(name.rfind(is_separator).map_or(0, |at| at + 1));
    let Ok(entries) = typed_path(if folder.is_empty() { "." } else { folder }).read_dir() else { return Vec::new() };
    let mut found = Vec::new();
    for entry in entries.flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        let is_hidden = name.starts_with('.') && stem.is_empty();
        if !name.starts_with(stem) || is_hidden || name.contains(char::is_control) {
            continue;
        }
        let is_folder = entry.path().is_dir();
        let display = if is_folder { name + "/" } else { name };
        let path = format!("{folder}{display}");
        let is_plain = unquoted(path.trim()) == path && !starts_with_key(&path);
        let replacement = match quotes.or((!is_plain).then_some(QUOTES[0])) {
            Some((open, _)) if is_folder => format!("{open}{path}"),
            Some((open, close)) => format!("{open}{path}{close}"),
            None => path,
        };
        found.push(Pair { display, replacement });
    }
    found.sort_by(|one, other| one.display.cmp(&other.display));
    found
}
