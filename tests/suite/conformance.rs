//! `crossdrop conform`, on this build and on copies of it with one fault each.
#![cfg(unix)]

use std::fs;

use serde_json::Value;

use crate::support::{BINARY, run_in};

/// Passes on what `hears` and `says` make of each `$line` to and from this build.
fn filtered(hears: &str, says: &str) -> String {
    let filter = |cases| format!("while IFS= read -r line; do case $line in {cases} *) echo \"$line\";; esac; done");
    format!("{} | '{BINARY}' | {}", filter(format!("{hears} quit) echo quit; exit;;")), filter(says.into()))
}

/// The status, and each check that failed.
fn conform(script: &str, arguments: &str) -> (i32, Vec<Value>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("engine"), script).unwrap();
    let fixed =
        ["conform", "--engine", "sh engine", "--option", "Hash=1", "--option", "Level=random", "--startup", "60"];
    let arguments =
        [&fixed[..], &["--json", "--junit", "report.xml"], &arguments.split(' ').collect::<Vec<_>>()].concat();
    let done = run_in(folder.path(), &arguments, "");
    let checks = done.lines.iter().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let failed: Vec<_> = checks.filter(|check| check["result"] == "failed").collect();
    let report = fs::read_to_string(folder.path().join("report.xml")).expect(&done.errors);
    assert_eq!(report.matches("<failure").count(), failed.iter().filter(|check| check["need"] == "required").count());
    (done.status, failed)
}

#[test]
fn this_build_passes_every_check_in_every_kind_of_game() {
    for game in [
        "c4",
        "c4 size=5x4 first=2 --protocol ugi",
        "isola size=3x3x2 players=3 --protocol ugi",
        "isola size=5 step=queen cross=trail start=free",
        "isolation",
        "joust --protocol ugi",
    ] {
        assert_eq!(
            conform(&format!("exec '{BINARY}'"), &format!("{game} --timeout 60 --margin 60000")),
            (0, vec![]),
            "{game}"
        );
    }
}

#[test]
fn a_planted_fault_fails_its_own_check() {
    let cases = [
        ("", "bestmove*) echo 'bestmove P@z99';;", "a legal move from the start"),
        ("", "bestmove*) echo \"$line\"; echo \"$line\";;", "a legal move from the start"),
        ("'position fen'*) echo position startpos;;", "", "position fen"),
        ("'go infinite') echo go depth 1;;", "", "go infinite waits for stop"),
        ("stop) ;;", "", "stop ends a search"),
        ("*' p2time 300 '*) echo go infinite;;", "", "each player's own clock is kept to"),
        (
            "",
            "'response p2win') echo response p1win;; 'response p1win') echo response p2win;;",
            "query p1turn, gameover and result",
        ),
        ("", "'id author'*) ;;", "id author"),
    ];
    std::thread::scope(|scope| {
        for (hears, says, name) in cases {
            scope.spawn(move || {
                let (status, failed) = conform(&filtered(hears, says), "c4 --protocol ugi --timeout 10 --margin 10000");
                assert!(
                    !failed.is_empty() && failed.iter().all(|check| check["name"].as_str().unwrap().starts_with(name)),
                    "{failed:?}"
                );
                assert!(failed[0]["traffic"].is_array());
                assert_eq!(status, i32::from(failed[0]["need"] == "required"));
            });
        }
    });
}
