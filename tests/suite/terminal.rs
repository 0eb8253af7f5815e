//! `crossdrop play`, with its answers piped in.

use crate::support::{run, run_in};

#[test]
fn isola_asks_again_after_a_mistake_and_can_undo_save_and_resume() {
    let folder = tempfile::tempdir().unwrap();
    let answers = "maybe\nyou\n9\n1 1\nhint\n1\n4 1\n1,1\nundo\n5 6 cross 2 2\nlevel 3\nsave game.pl\nquit\n";
    let screen = run_in(folder.path(), &["play"], answers).lines.join("\n");
    let expected = [
        "Answer 1, 2 or 3",
        "1) 3,6  2) 4,6",
        "the options are 1 to 5",
        "not next to 4,7",
        "Hint: step to",
        "c stands there",
    ];
    for text in expected.into_iter().chain([
        "h steps to 3,6 and crosses 1,1",
        "c steps to",
        "h steps to 5,6",
        "level 3",
        "Saved",
    ]) {
        assert!(screen.contains(text), "no {text:?} in {screen}");
    }
    assert!(!screen.contains('\x1b'));
    let resumed = run_in(folder.path(), &["play", "--resume", "game.pl"], "").lines;
    assert!(
        resumed.iter().any(|line| line.starts_with("2 - x")) && !resumed.iter().any(|line| line.starts_with("1 x")),
        "{resumed:?}"
    );
}

#[test]
fn two_people_play_connect_four_to_the_end() {
    let screen = run(&["play", "c4", "--humans", "all"], "1\n2\n8\n1\n2\n1\n2\n1\n").lines.join("\n");
    assert!(screen.contains("column 8 is off the board") && screen.contains("1 wins."), "{screen}");
}

#[test]
fn the_computer_plays_any_variation_by_itself() {
    for keys in [&["isola", "size=3x3x3", "players=4"][..], &["c4", "size=9x5", "players=4", "teams=parity"]] {
        let screen = run(&[&["play", "--humans", "none"], keys, &["level=6"]].concat(), "").lines.join("\n");
        assert!(screen.contains(" wins.") || screen.contains("a draw"), "{screen}");
    }
}
