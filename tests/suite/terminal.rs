//! `crossdrop play`, with its answers piped in.

use std::process::Command;

use crate::support::{BINARY, finish, run, run_in};

#[test]
fn isola_asks_again_after_a_mistake_and_can_undo_save_and_resume() {
    let folder = tempfile::tempdir().unwrap();
    let answers = "maybe\nyou\n9\n1 1\nhint\n1\n4 1\n1,1\nundo\n5 6 cross 2 2\nlevel 3\nsave game.pl\nquit\n";
    let screen = run_in(folder.path(), &["play", "--movetime", "20"], answers).lines.join("\n");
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

const SMALL: [&str; 4] = ["play", "c4", "size=4x4", "connect=3"];

fn assert_in_order(lines: &[String], texts: &[&str]) {
    let screen = lines.join("\n");
    texts
        .iter()
        .fold(&screen[..], |rest, text| rest.split_once(text).unwrap_or_else(|| panic!("no {text:?} in {screen}")).1);
}

#[test]
fn a_saved_game_keeps_its_kind_moves_level_and_people() {
    let folder = tempfile::tempdir().unwrap();
    let answers = "2\n1\nlevel 3\nsave my game.txt\nsave format=board board.txt\n";
    run_in(folder.path(), &[&SMALL[..], &["--humans", "all"]].concat(), answers);
    let resume = |words: &[&str], answers| run_in(folder.path(), &[&["play", "--resume"], words].concat(), answers);
    let texts =
        ["Connect Four", "level 3", "line of 3", "You play 1 and 2", "| 2 1 - - |", "| - 1 - - |", "| 2 1 - - |"];
    assert_in_order(&resume(&["my game.txt"], "undo\nredo\n").lines, &texts);
    assert_in_order(&resume(&["my game.txt", "level=7", "--humans", "1"], "").lines, &["level 7", "You play 1."]);
    assert_in_order(&resume(&["board.txt"], "undo\n").lines, &["| 2 1 - - |", "no move to take back"]);
    assert!(resume(&["my game.txt", "isola"], "").errors.contains("holds a game of Connect Four"));
}

#[test]
fn the_winning_line_is_highlighted_and_named() {
    let mut command = Command::new(BINARY);
    command.args(SMALL).args(["--humans", "all"]).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    let screen = finish(&mut command, "1\n1\n2\n2\n3\n").lines.join("\n");
    assert_eq!(screen.matches("\x1b[7m").count(), 3);
    assert!(screen.contains("by column and row: 1,1 2,1 3,1") && screen.contains("Type review"), "{screen}");
}

#[test]
fn a_mistake_is_tried_until_it_is_mended_and_the_game_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let answers = "2\n1\n2\n1\n4\n1\nreview\nretry 9\nretry 5\nsave whole.txt\n4\n3\nhint\n2\nback\n";
    let lines = run_in(folder.path(), &[&SMALL[..], &["--humans", "all"]].concat(), answers).lines;
    let blunder = "Not that: blunder (from win in 1 to loss in 1)";
    assert_in_order(&lines, &["2 wins.", "blunder*", "Type retry", "plies are 1 to 6", "At ply 5 you chose column 4"]);
    assert_in_order(
        &lines,
        &[blunder, blunder, "Hint: column 2.", "win in 1, proved", "Yes: best", "1 wins.", "2 wins."],
    );
    assert_eq!(std::fs::read_to_string(folder.path().join("whole.txt")).unwrap().matches("c4 drop").count(), 6);
}

#[test]
fn hints_stay_on_until_they_are_turned_off() {
    let lines = run(&[&SMALL[..], &["--humans", "all", "--hints"]].concat(), "2\nhints off\n1\n2\nhints on\n").lines;
    assert_eq!(lines.iter().filter(|line| line.starts_with("Hint:")).count(), 3, "{lines:?}");
}

#[test]
fn hints_and_reviews_leave_the_computers_play_alone() {
    let drops = |answers: &str| {
        let lines = run(&["play", "c4", "size=5x4", "first=1", "seed=3", "level=3"], answers).lines;
        lines.into_iter().filter(|line| line.contains(" drops in ")).collect::<Vec<_>>()
    };
    let plain = drops("1\n5\n2\n");
    assert!(plain.len() == 6 && plain == drops("hint\n1\nreview\n5\nhints on\n2\n"), "{plain:?}");
}
