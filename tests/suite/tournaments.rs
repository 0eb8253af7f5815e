//! `crossdrop match`, with shell scripts as the entrants that misbehave.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{BINARY, Finished, Live, data, run_in};

/// `ENGINE` stands for this build, with small tables.
fn arguments(line: &str) -> Vec<String> {
    let words = shlex::split(&format!("match {}", line.replace("ENGINE", "ENGINE --option Hash=1"))).unwrap();
    words.into_iter().map(|word| if word == "ENGINE" { BINARY.into() } else { word }).collect()
}

fn referee(folder: &Path, line: &str) -> Finished {
    run_in(folder, &arguments(line).iter().map(String::as_str).collect::<Vec<_>>(), "")
}

/// The games and the last line.
fn results(folder: &Path, line: &str) -> (Vec<Value>, Value) {
    let done = referee(folder, &format!("{line} --json"));
    assert_eq!(done.status, 0, "{line}: {}", done.errors);
    let mut games: Vec<Value> = done.lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    let last = games.pop().unwrap();
    games.iter_mut().for_each(|game| game["slowest_ms"] = Value::Null);
    (games, last)
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// An engine that logs its input, answers only its own greeting, and runs `on_go` for a move.
fn scripted_engine(dialect: &str, on_go: &str) -> String {
    format!(
        "while read -r line; do echo \"$line\" >> heard; case $line in
           {dialect}) echo 'option name UCI_Variant type combo default chess var chess var cfour'; echo {dialect}ok;;
           isready) echo readyok;; go*) {on_go};; quit) exit;;
         esac; done"
    )
}

const WALLS: &str = "[x,-,-,-,-,-,x].\n[x,-,-,-,-,-,x].\n[x,-,-,x,-,-,x].\n[x,-,-,-,-,x,x].\n[x,x,x,x,x,x,x].\n";

#[test]
fn every_variation_is_played_to_its_end_and_its_records_replay() {
    let variations = [
        "isola size=4",
        "isola size=3x3x2 players=3 first=random",
        "isola size=4x5 homes=fixed first=h",
        "c4 size=5x4 first=2",
        "c4 size=28x2 connect=3",
        "c4 size=6x4 players=4 teams=parity",
        "c4 size=5x4 players=3 connect=3 --solo",
        "--start walls.txt",
        "c4 players=3 connect=3 --start walls.txt",
    ];
    for variation in variations {
        let folder = folder_with(&[("walls.txt", WALLS)]);
        let line = format!("{variation} --engine ENGINE --engine greedy --depth 1 --games 2 --out games");
        for (game, number) in results(folder.path(), &line).0.iter().zip(1..) {
            assert_eq!(game.get("forfeit"), None, "{variation}");
            let prefix = if variation.starts_with("isola") { "" } else { "c4 " };
            let input = format!("{prefix}load games/game-000{number}.txt\n{prefix}state\n");
            let state: Value = serde_json::from_str(&run_in(folder.path(), &["--json"], input).lines[1]).unwrap();
            assert_eq!(state["moves"].as_array().unwrap().len(), game["moves"].as_array().unwrap().len());
            let seat = state["names"].as_array().unwrap().iter().position(|name| *name == state["winner"]);
            assert_eq!(seat.map_or(&Value::Null, |seat| &game["seats"][seat]), &game["winner"], "{variation}");
            assert!(state.get("turn").is_none(), "{variation}");
        }
    }
}

#[test]
fn openings_are_paired_and_a_match_repeats_whatever_the_jobs() {
    let folder = folder_with(&[]);
    let line = "c4 size=5x4 --engine random --engine greedy --engine ENGINE --option Level=2 --nodes 50 --games 4";
    let (games, last) = results(folder.path(), line);
    assert_eq!(games, results(folder.path(), &format!("{line} --jobs 3")).0);
    assert_ne!(games, results(folder.path(), &format!("{line} --seed 9")).0);
    let opening = |game: usize| &games[game]["moves"].as_array().unwrap()[..4];
    assert!((1..6).all(|game| opening(game) == opening(0)) && opening(6) != opening(0));
    assert_eq!([&games[0]["seats"], &games[3]["seats"]], [&json!([1, 2]), &json!([2, 1])]);
    for row in last["standings"].as_array().unwrap() {
        assert_eq!(["wins", "draws", "losses"].map(|key| row[key].as_u64().unwrap()).iter().sum::<u64>(), 8);
    }
}

#[test]
fn a_failure_forfeits_with_its_reason_and_the_match_goes_on() {
    let engine = |on_go| scripted_engine("uci", on_go);
    let cases = [
        ("bot", "echo oops >&2; exit 3".into(), "crash", "it said: oops"),
        ("bot", "sleep 600".into(), "late", "ran out of time"),
        ("bot", "yes".into(), "flood", "printed too much"),
        ("bot", "echo 99".into(), "illegal", "column 99 is off the board"),
        ("bot", "printf '\\033[2J\\377'".into(), "illegal", "\\u{1b}[2J"),
        ("bot", "true".into(), "illegal", "printed no move"),
        ("engine", "exit 1".into(), "crash", "before uciok"),
        ("engine", engine("exit"), "crash", "ended"),
        ("engine", engine("sleep 600"), "late", "ran out of time"),
        ("engine", engine("cat /dev/zero"), "flood", "printed too much"),
        ("engine", engine("echo 'bestmove (none)'"), "illegal", "(none)"),
    ];
    for (flag, script, reason, message) in cases {
        let folder = folder_with(&[("entrant", &script)]);
        let margin = if reason == "late" { 50 } else { 60_000 };
        let line =
            format!("c4 --{flag} 'sh entrant' --engine random --games 2 -j 2 --margin {margin} --startup 60 --out .");
        let (games, last) = results(folder.path(), &line);
        for forfeit in games.iter().map(|game| &game["forfeit"]) {
            assert!(forfeit["reason"] == reason && forfeit["message"].as_str().unwrap().contains(message), "{forfeit}");
        }
        let loser = &last["standings"][1];
        assert_eq!(json!([loser["command"], loser["losses"], loser["forfeits"]]), json!(["sh entrant", 2, 2]));
        assert!(fs::read_to_string(folder.path().join("game-0002.txt")).unwrap().contains(message));
    }
}

#[test]
fn other_engines_hear_only_their_own_protocol() {
    for (dialect, go) in [("uci", "go wtime 60000 btime 60000 winc 500 binc 500"), ("ugi", "go p1time 60000 p2time")] {
        let folder = folder_with(&[("engine", &scripted_engine(dialect, "echo bestmove P@a1"))]);
        let entrants = "--engine 'sh engine' --option Skill=3 --engine random --startup 60";
        results(folder.path(), &format!("c4 {entrants} --tc 60+0.5 --opening 0 --games 1"));
        let heard = fs::read_to_string(folder.path().join("heard")).unwrap();
        let options = "setoption name Skill value 3\nsetoption name UCI_Variant value cfour";
        assert!(heard.contains(&format!("{options}\n{dialect}newgame\nisready\nposition startpos\n{go}")), "{heard}");
        assert!(heard.contains("position startpos moves P@a1 P@"), "{heard}");
    }
}

#[test]
fn a_clock_runs_out_over_several_moves() {
    let folder = folder_with(&[("bot", "echo $CROSSDROP_TIME_MS >> times; sleep 0.2; wc -l < times")]);
    let line = "c4 size=20x4 connect=7 --bot 'sh bot' --engine random --tc 0.5 --margin 0 --opening 0 --games 1";
    assert_eq!(results(folder.path(), line).0[0]["forfeit"]["reason"], "late");
    let times = fs::read_to_string(folder.path().join("times")).unwrap_or_default();
    let times: Vec<u64> = times.lines().map(|ms| ms.parse().unwrap()).collect();
    assert!(times.len() <= 3 && times.iter().zip([500, 300, 100]).all(|(&told, most)| told <= most), "{times:?}");
}

#[test]
fn a_wrong_set_up_is_refused_with_its_cause() {
    let folder = folder_with(&[("engine", &scripted_engine("uci", "exit")), ("walls.txt", WALLS)]);
    for (line, cause) in [
        ("--engine random", "two entrants"),
        ("chess --engine random greedy", "no game 'chess'"),
        ("size=99 --engine random greedy", "99"),
        ("c4 players=1 --engine random greedy", "two sides"),
        ("isola --start walls.txt --engine random greedy", "walls.txt"),
        ("--engine random --bot ./missing", "cannot start './missing'"),
        ("--engine random --bot sh bot {}", "quotes"),
        ("--engine random greedy --option Level=2", "not 'greedy'"),
        ("--engine random ENGINE --option Levle=2 --startup 60", "Levle"),
        ("--engine random 'sh engine' --startup 60", "no variant isola"),
        ("c4 players=3 --engine random 'sh engine' --startup 60", "two players"),
        ("--engine random greedy random --sprt 0,5", "two entrants"),
    ] {
        let done = referee(folder.path(), line);
        assert!(done.status == 1 && done.errors.contains(cause), "{line}: {}", done.errors);
    }
}

#[test]
fn a_sequential_test_stops_after_a_whole_opening() {
    let folder = folder_with(&[]);
    for (entrants, accepted) in [("greedy random", "H1"), ("random greedy", "H0")] {
        let (games, last) = results(folder.path(), &format!("size=5 --engine {entrants} --sprt -20,20 --jobs 2"));
        assert!(last["sprt"]["accepted"] == accepted && games.len() % 2 == 0 && games.len() < 100, "{last}");
    }
}

#[test]
fn the_first_journal_format_resumes_even_when_cut_short() {
    let journal = fs::read_to_string(data("formats/match-1.jsonl")).unwrap();
    let folder = folder_with(&[("games.jsonl", &journal[..journal.len() - 20])]);
    let line = "c4 size=5x4 --engine random greedy --games 6";
    assert_eq!(results(folder.path(), &format!("{line} --out .")), results(folder.path(), line));
    let was_played = |game| folder.path().join(format!("game-000{game}.txt")).exists();
    assert_eq!([3, 4, 6].map(was_played), [false, true, true]);

    let kept = fs::read_to_string(folder.path().join("games.jsonl")).unwrap();
    assert!(
        referee(folder.path(), &format!("{line} --out . --seed 2"))
            .errors
            .contains("differs from this one in its seed")
    );
    fs::write(folder.path().join("games.jsonl"), format!("{kept}nonsense\n")).unwrap();
    assert!(referee(folder.path(), &format!("{line} --out .")).errors.contains("line 8"));
}

fn eventually<T>(mut found: impl FnMut() -> Option<T>) -> T {
    (0..6000).find_map(|_| found().or_else(|| (std::thread::sleep(Duration::from_millis(10)), None).1)).unwrap()
}

#[test]
fn a_terminated_match_leaves_no_process_and_resumes() {
    let folder =
        folder_with(&[("bot", "cd $(dirname $0); [ -e pid ] && exit; sleep 600 & echo $! > new; mv new pid; wait")]);
    let path = folder.path().display();
    let line = format!("--engine random greedy --bot 'sh {path}/bot' --games 2 --movetime 600000 --out {path}");
    let mut first = Live::start(&arguments(&line).iter().map(String::as_str).collect::<Vec<_>>());
    let sleeper = eventually(|| fs::read_to_string(folder.path().join("pid")).ok());
    assert!(referee(folder.path(), &line).errors.contains("another match"));
    assert!(Command::new("sh").args(["-c", &format!("kill {}", first.child.id())]).status().unwrap().success());
    assert_eq!(first.child.wait().unwrap().code(), Some(143));
    eventually(|| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", sleeper.trim()]).output().unwrap().stdout;
        (state.is_empty() || state.contains(&b'Z')).then_some(())
    });
    assert_eq!(results(folder.path(), &line).0.len(), 6);
}
