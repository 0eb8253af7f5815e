//! `check` on awkward transcripts and on other programs, and recordings that must pass it.

use std::fs;

use crate::support::{BINARY, Finished, Live, root, run, run_in};

/// Checks one transcript, and returns it as it is afterwards.
fn check(transcript: impl AsRef<[u8]>, flags: &[&str]) -> (Finished, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("t.golden"), transcript).unwrap();
    let checked = run_in(folder.path(), &[&["check"], flags, &["t.golden"]].concat(), "");
    (checked, fs::read(folder.path().join("t.golden")).unwrap())
}

fn this_engine() -> String {
    format!("'{BINARY}' --seed {{seed}}")
}

/// Holds a live talk, each line up to the given word of its reply, and then checks the recording both ways.
fn record_and_check(flags: &[&str], talk: &[(&str, &str)], last: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.golden");
    let mut engine = Live::start(&[flags, &["--record", path.to_str().unwrap()]].concat());
    talk.iter().for_each(|(commands, word)| _ = engine.ask(commands, word));
    engine.send(last);
    engine.wait_for_exit(true);
    let transcript = fs::read_to_string(path).unwrap();
    for flags in [&[][..], &["--engine", &this_engine()]] {
        let checked = check(&transcript, flags).0;
        assert_eq!(checked.status, 0, "{flags:?}\n{}\n{transcript}", checked.lines.join("\n"));
    }
    transcript
}

#[test]
fn a_recorded_gui_session_passes_however_it_ends() {
    let start = [("uci", "uciok"), ("position startpos moves nonsense\nucinewgame\ngo depth 4", "bestmove")];
    let exact = record_and_check(&[], &start, "quit");
    assert!(exact.contains("\ninfo depth 4 ") && !exact.contains("bestmove[..]"), "{exact}");
    let endings = [
        ("go infinite", "info", "quit"),
        ("go depth 90\nisready", "readyok", "quit"),
        ("go wtime 300 btime 300", "bestmove", "stop\ngo depth 2\nquit"),
        ("go ponder depth 3\nisready", "readyok", "ponderhit"),
        ("go depth 90", "info", "stop\nquery p1turn"),
    ];
    for (search, word, last) in endings {
        record_and_check(&[], &[&start[..], &[(search, word)]].concat(), last);
    }
}

#[test]
fn a_recording_in_json_passes() {
    let ok = r#"{"ok""#;
    let talk =
        [("setoption name InfoTime value true", ok), ("go depth 3", ok), ("stop", ok), ("hint infinite\nisready", ok)];
    let transcript = record_and_check(&["--json"], &talk, "stop\nc4 fewestdrops limit=2\nnonsense");
    assert!(transcript.contains(r#""time":[..]"#) && transcript.contains(r#"{"ok":false,"code":"unknown""#));
}

#[test]
fn update_keeps_the_bytes_of_every_line_that_stays() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>();
    let cases: [[Vec<u8>; 2]; 5] = [
        [
            b"# caf\xe9\n> status\r\nturn h\r\n  ok \n# end".into(),
            b"# caf\xe9\n> status\r\nturn c\r\n  ok \n# end".into(),
        ],
        ["> status\rturn h\r# why\rold\rok\r\r\n".into(), "> status\rturn c\r# why\rok\r\r\n".into()],
        [
            "\u{feff}> status\r\n> status".into(),
            "\u{feff}> status\r\nturn c\r\nok\r\n> status\r\nturn c\r\nok\r\n".into(),
        ],
        [utf16("> status\r\n# \u{10a}\u{d00}\nturn h\nok"), utf16("> status\r\n# \u{10a}\u{d00}\nturn c\nok")],
        [b"> \xe9\n".into(), b"> \xe9\nerror unknown no command '\xef\xbf\xbd'".into()],
    ];
    for (place, [before, after]) in cases.iter().enumerate() {
        let updated = check(before, &["--update"]).1;
        let compared = if place == 4 { &updated[..after.len()] } else { &updated };
        assert_eq!(compared.escape_ascii().to_string(), after.escape_ascii().to_string());
        assert_eq!(check(updated, &[]).0.status, 0);
    }
}

#[test]
fn a_long_reply_that_changed_throughout_is_shown_and_updated() {
    let commands = "> c4 new size=30x30 connect=7 seed=1\n...\n> c4 fewestdrops limit=30000\n";
    let current = String::from_utf8(check(commands, &["--update"]).1).unwrap();
    let stale = current.replace("path [", "path [0,");
    let checked = check(&stale, &[]).0;
    assert_eq!(checked.lines.iter().filter(|line| line.starts_with("+ path")).count(), 30_000);
    assert!(check(&stale, &["--update"]).1 == current.as_bytes());
}

#[test]
fn comparing_counts_against_the_time_limit() {
    let transcript = format!("> moves\n...\n{}never\n...\n", "move [..]\n".repeat(15_000));
    let checked = check(format!("> newgame size=12x12x12\n...\n{transcript}"), &["--timeout", "2"]).0;
    assert!(checked.status == 1 && checked.lines[0].contains("line 3: 'moves': timed out"), "{}", checked.lines[0]);
}

#[test]
fn another_program_is_held_to_the_transcripts() {
    let errors = root().join("tests/golden/errors.golden");
    assert_eq!(run(&["check", "--engine", &this_engine(), errors.to_str().unwrap()], "").status, 0);
    let stale = "> hint infinite\n...\nok\n> isready\nreadyok\n> stop\nok\n> # no command\n> uci\n...\n> position x\n\
        > ucinewgame\n> status\nturn h\nok\n> quit\n> status\n";
    let (inside, outside) = (check(stale, &[]).0, check(stale, &["--engine", BINARY]).0);
    assert_eq!(inside.lines.iter().filter(|line| line.starts_with("t.golden:")).count(), 2);
    assert_eq!((outside.status, outside.lines), (1, inside.lines));
    assert_eq!(check(stale, &["--update", "--engine", BINARY]).1, check(stale, &["--update"]).1);
}

#[cfg(unix)]
#[test]
fn a_program_that_misbehaves_fails_with_the_reason() {
    let cases = [
        ("true", "line 1: 'status': the engine ended"),
        ("sh -c 'echo broken >&2; exit 3'", "its last error was: broken"),
        ("sleep 1000", "ran out of time"),
        ("sh -c 'echo turn c; echo ok; exit 3'", "ended (exit status: 3)"),
        ("sh -c 'echo turn c; echo ok; echo more'", "+ more"),
        ("./missing", "cannot start"),
    ];
    for (engine, reason) in cases {
        let timeout = if engine.starts_with("sleep") { "1" } else { "60" };
        let checked = check("> status\nturn c\nok\n", &["--timeout", timeout, "--engine", engine]).0;
        assert!(checked.status == 1 && checked.lines.iter().any(|line| line.contains(reason)), "{:?}", checked.lines);
    }
}

#[test]
fn update_keeps_a_wildcard_whose_line_moved_or_changed_elsewhere() {
    let updated = check("> newgame size=5\no[..]\ngame isola size 7x7 players [..]\n", &["--update"]).1;
    let expected = "> newgame size=5\ngame isola size 5x5 players [..]\no[..]\n";
    assert_eq!(String::from_utf8(updated).unwrap(), expected);
}

#[test]
fn a_report_is_never_stale_and_replaces_only_a_report() {
    let folder = tempfile::tempdir().unwrap();
    let text = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let check = |report: &str, path: &str| run_in(folder.path(), &["check", "--junit", report, path], "").status;
    for (name, text) in [("right", "> isready\nreadyok\n"), ("wrong", "> isready\nno\n")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    assert_eq!((check("wrong", "right"), text("wrong")), (1, "> isready\nno\n".into()));
    assert!(check("r.xml", "right") == 0 && text("r.xml").contains(r#"failures="0" errors="0""#));
    assert!(check("r.xml", "r.xml") == 1 && text("r.xml").contains(r#"failures="0" errors="0""#));
    assert!(check("r.xml", "missing") == 1 && text("r.xml").contains("did not finish"));
    assert_eq!(status_unread(folder.path(), &["check", "--junit", "r.xml", "wrong", "right"]), 1);
    assert!(text("r.xml").contains(r#"tests="2" failures="1""#));
    assert_eq!(status_unread(folder.path(), &["check", "right"]), 0);
}

/// The exit status of a run whose reader has gone before it starts.
pub fn status_unread(folder: &std::path::Path, arguments: &[&str]) -> i32 {
    let (_, output) = std::io::pipe().unwrap();
    let status = std::process::Command::new(BINARY).args(arguments).current_dir(folder).stdout(output).status();
    status.unwrap().code().unwrap()
}
