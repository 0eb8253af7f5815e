//! Imports point one way.

use std::fs;
use std::path::Path;

use crate::support::root;

/// A module may import only those in later rows. `docs/contributing.md` has the same order.
const ORDER: [&[&str]; 14] = [
    &["lib", "main", "fuzz"],
    &["bindings"],
    &["cli"],
    &["web"],
    &["harness"],
    &["envs"],
    &["protocol"],
    &["game"],
    &["isola", "connect4"],
    &["search", "learn"],
    &["text"],
    &["board"],
    &["platform"],
    &["error"],
];

fn row(module: &str) -> Option<usize> {
    ORDER.iter().position(|modules| modules.contains(&module))
}

fn check(path: &Path, module: &str) {
    if path.is_dir() {
        return path.read_dir().unwrap().for_each(|entry| check(&entry.unwrap().path(), module));
    }
    let source =
        if path.extension().is_some_and(|ending| ending == "rs") { fs::read_to_string(path).unwrap() } else { return };
    for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
        for rest in line.split("crate::").skip(1) {
            let listed = rest.strip_prefix('{').map(|list| list.split([',', '}']).map(str::trim).collect());
            let names: Vec<&str> =
                listed.unwrap_or_else(|| rest.split(|c: char| !c.is_alphanumeric()).take(1).collect());
            let is_upward = |&name: &&str| name != module && row(name).is_some_and(|other| Some(other) <= row(module));
            assert!(!names.iter().any(is_upward), "{}: {line}", path.display());
        }
    }
}

#[test]
fn no_import_runs_upward() {
    for path in root().join("src").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let module = path.file_stem().unwrap().to_str().unwrap();
        assert!(row(module).is_some(), "{module} needs a place in the order");
        check(&path, module);
    }
}
