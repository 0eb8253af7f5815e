//! Building books, and playing from the built-in one.

use std::fs;

use crate::support::{JsonEngine, run_in};

#[test]
fn shards_merge_and_a_partial_book_resumes_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let book = |words: &str| run_in(folder.path(), &words.split(' ').collect::<Vec<_>>(), "").status;
    let bytes = |name| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(book("book --size 5x4 --depth 8 whole"), 0);
    for shard in 1..=3 {
        assert_eq!(book(&format!("book --size 5x4 --depth 8 --threads {shard} --shard {shard}/3 part{shard}")), 0);
    }
    assert_eq!(book("book merged --merge part1 part2"), 1);
    assert_eq!(book("book merged --merge part1 part2 part3"), 0);
    assert_eq!(book("book --size 5x4 --depth 8 part2"), 0);
    assert!(bytes("merged") == bytes("whole") && bytes("part2") == bytes("whole"));

    let scores = |flags: &[&str]| {
        run_in(folder.path(), &[&["solve", "--size", "5x4", "--analyze"], flags].concat(), "-\n33\n1234\n2233115\n")
            .lines
    };
    assert_eq!(scores(&["--book", "whole"]), scores(&["--no-book"]));
}

#[test]
fn a_file_that_is_not_this_book_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes"), "keep me").unwrap();
    assert_eq!(run_in(folder.path(), &["book", "--size", "4x4", "--depth", "2", "small"], "").status, 0);
    for name in ["notes", "small"] {
        let before = fs::read(folder.path().join(name)).unwrap();
        assert_eq!(run_in(folder.path(), &["book", "--size", "5x4", "--depth", "2", name], "").status, 1);
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), before);
    }
}

/// Both sides play a bare `go` from random openings, which end before, at and after the book's depth.
#[test]
fn a_bare_go_never_makes_the_result_worse() {
    let mut engine = JsonEngine::new();
    for seed in 0..24 {
        engine.ask(&format!("c4 new seed={seed}"));
        (0..3 + seed / 2).for_each(|_| _ = engine.reply("c4 go random"));
        let mut results = Vec::new();
        while let Some(score) = engine.reply("c4 solve weak")["score"].as_i64() {
            results.push(score);
            engine.ask("c4 go");
        }
        assert!(results.windows(2).all(|pair| pair[0] == -pair[1]), "seed {seed}: {results:?}");
    }
}
