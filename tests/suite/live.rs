//! Order and interruption, in a real process.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::support::{BINARY, Live, fields, run};

fn endings(lines: &[String]) -> Vec<&str> {
    lines
        .iter()
        .filter(|line| !line.starts_with("info") && !line.starts_with("path"))
        .map(|line| line.split(' ').next().unwrap())
        .collect()
}

#[test]
fn quit_and_the_end_of_input_let_bounded_work_finish_the_same_way() {
    let script = "newgame seed=3\ngo\ngo depth 5\nc4 position 4453267\nc4 go\nsolve nodes 50000\n";
    let lines = run(&[], script).lines;
    assert_eq!(fields(&lines, "bestmove").len(), 3);
    assert_eq!(run(&[], format!("{script}quit\nstatus\n")).lines, lines);
    assert_eq!(run(&[], format!("{script}c4 new\n{script}")).lines[lines.len() + 3..], lines);
    let windows: Vec<u8> = format!("\u{feff}# é\r\n{}", script.to_uppercase().replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(run(&[], windows).lines, lines);
    assert_eq!(run(&[], script.replace('\n', "\r").replace(' ', "\u{a0}")).lines, lines);
}

#[test]
fn an_early_stop_ends_every_kind_of_long_command() {
    let cases = [
        ("go movetime 9999999", vec!["bestmove", "turn"]),
        ("c4 hint infinite", vec!["bestmove"]),
        ("solve", vec!["result"]),
        ("perft 9", vec!["stopped"]),
        ("c4 perft 30", vec!["stopped"]),
        ("c4 new size=9x7\nc4 solve", vec!["game", "turn", "ok", "result"]),
        ("c4 new size=3x30\nc4 analyze", vec!["game", "turn", "ok", "column", "column", "column"]),
    ];
    for (commands, expected) in cases {
        assert_eq!(
            endings(&run(&[], format!("{commands}\nstop\n")).lines),
            [expected, vec!["ok", "ok"]].concat(),
            "{commands}"
        );
    }
}

#[test]
fn a_long_list_of_paths_is_counted_exactly_and_can_be_stopped() {
    let mut engine = Live::start(&[]);
    engine.ask("c4 new size=64x64 connect=7", "ok");
    assert_eq!(fields(&engine.ask("c4 fewestdrops limit=0", "ok"), "count"), ["292384"]);
    engine.ask("c4 fewestdrops", "path");
    assert_eq!(endings(&engine.ask("stop", "ok")), ["stopped", "ok"]);
}

#[test]
fn isready_overtakes_only_an_infinite_search() {
    let script = "go depth 4\nisready\nhint infinite\nstatus\nisready\nstop\nisready\nstop\n";
    let expected =
        ["bestmove", "turn", "ok", "readyok", "readyok", "bestmove", "ok", "turn", "ok", "ok", "readyok", "ok"];
    assert_eq!(endings(&run(&[], script).lines), expected);
}

#[test]
fn an_infinite_search_ends_with_the_input_or_when_too_much_waits_behind_it() {
    assert_eq!(endings(&run(&[], "go infinite\nc4 go infinite").lines), ["bestmove", "turn", "ok"].repeat(2));
    let lines = run(&[], format!("hint infinite\n{}stop\n", "status\n".repeat(100_000))).lines;
    assert_eq!(fields(&lines, "turn").len(), 100_000);
}

#[test]
fn quit_needs_no_end_of_input() {
    let mut engine = Live::start(&[]);
    engine.ask("go infinite\nquit", "ok");
    assert!(engine.wait_for_exit(false).is_empty());
}

#[test]
fn a_closed_output_is_a_quiet_exit() {
    for (arguments, input) in
        [(&[][..], "c4 new size=64x64 connect=7\nc4 fewestdrops\nperft 9\n".into()), (&["solve"], "4\n".repeat(30_000))]
    {
        let mut child = Command::new(BINARY)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.as_mut().unwrap().write_all(String::as_bytes(&input)).unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
}

#[test]
fn strict_ends_at_the_first_error_and_names_its_line() {
    let strict = run(&["--strict"], "# one\r\n\r\nstatus\r\nmvoe\x1b\r\nstatus\r\n");
    assert_eq!((strict.status, strict.lines.len()), (1, 3));
    assert!(strict.errors.contains("line 4") && !strict.errors.contains('\x1b'));
}
