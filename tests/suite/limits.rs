//! Past a limit the refusal is quick and the engine goes on; a full disk loses nothing.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{BINARY, Finished, Live, finish};

/// Runs a shell command in which `$0` is the engine.
fn shell(folder: &Path, script: &str, input: impl AsRef<[u8]> + Send) -> Finished {
    finish(Command::new("bash").args(["-c", script, BINARY]).current_dir(folder), input)
}

fn codes(lines: &[String]) -> Vec<String> {
    lines.iter().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn oversized_input_is_refused_within_two_gigabytes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("nested"), "[".repeat(500_000)).unwrap();
    let commands = b"\nload /dev/zero\nc4 load /dev/zero\nload nested\nc4 load nested\nsetoption name Hash value 4000\n\
        setoption name Threads value 65\nnewgame size=27\nc4 new size=65x1\nst\xffatus\nload pipe\nload .\nhint depth 3\n";
    let script = "mkfifo pipe; ulimit -v 2000000; { head -c 300000000 /dev/zero | tr '\\0' a; cat; } | \"$0\"";
    let lines = codes(&shell(folder.path(), script, commands).lines);
    assert_eq!(lines[..12], [&["error limit"; 9][..], &["error syntax", "error file", "error file"]].concat());
    assert_eq!(lines[lines.len() - 1], "ok");
}

#[test]
fn the_most_threads_fit_within_two_gigabytes() {
    let script = "setoption name Threads value 64\nsetoption name Hash value 1024\nhint nodes 300000\nc4 position 44532673\nc4 solve\nsolve nodes 9\n";
    let finished = shell(Path::new("."), "ulimit -v 2000000; \"$0\" --strict", script);
    assert_eq!(finished.status, 0, "{}", finished.errors);
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let (full, old) = ("trap '' XFSZ; ulimit -f 1; \"$0\"", "> newgame size=26\n> show\n");
    for (arguments, input, old) in [
        ("", "newgame size=26\nsave old\n", "board([c,-,x,h]).\n"),
        ("", "c4 new size=64x64\nc4 save old\n", "[x,-,x].\n[x,x,x].\n"),
        ("check --update old", "", old),
    ] {
        fs::write(folder.path().join("old"), old).unwrap();
        let finished = shell(folder.path(), &format!("{full} {arguments}"), input);
        assert!(finished.lines.iter().any(|line| line.contains("cannot write old")), "{:?}", finished.lines);
        assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), old);
    }
    assert_eq!(shell(folder.path(), &format!("{full} book --size 5x4 --depth 7 book"), "").status, 1);
    assert_eq!(shell(folder.path(), "\"$0\" book --size 5x4 --depth 7 book", "").status, 0);
    let recorded = shell(folder.path(), &format!("{full} --record run.golden"), "show\n".repeat(20));
    assert!(recorded.status == 1 && recorded.lines.len() == 20 * 9);
    assert_eq!(shell(folder.path(), "\"$0\" check run.golden", "").status, 0);
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn hash_bounds_all_tables_together() {
    let mut engine = Live::start(&[]);
    let status = format!("/proc/{}/status", engine.child.id());
    let mut peak_mb = |commands: &str| {
        let replies = engine.ask(&format!("{commands}\nisready"), "readyok");
        assert!(!replies.iter().any(|line| line.starts_with("error")), "{replies:?}");
        let text = fs::read_to_string(&status).unwrap();
        let line = text.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() / 1024
    };
    let idle = peak_mb("setoption name Hash value 64\nc4 new size=8x7");
    let busy = peak_mb(
        "go depth 7\nhint depth 7\nc4 go depth 7\nc4 solve nodes 1000000\nc4 new size=9x7 players=3\nc4 go nodes 4000000",
    );
    assert!(busy <= idle + 64, "{idle} MB, then {busy}");
}
