//! `crossdrop match`, with shell scripts as the entrants that misbehave.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::support::{BINARY, Finished, Live, data, run_in};

/// `ENGINE` stands for this build, with small tables. Blunders are counted only where a line asks.
fn arguments(line: &str) -> Vec<String> {
    let line = if line.contains("--judge") { line.into() } else { format!("{line} --judge 0") };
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
        "isola size=5 step=knight cross=trail start=free",
        "isola size=4 step=queen players=3 start=free",
        "snailtrail",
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
            let prefix = if variation.starts_with("c4") || variation.contains("walls") { "c4 " } else { "" };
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
        ("bot", "echo Column 4".into(), "illegal", "column"),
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
            assert!(forfeit["traffic"][0].is_string(), "{forfeit}");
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
    assert_eq!(results(folder.path(), &format!("{line} --writable .")).0[0]["forfeit"]["reason"], "late");
    let times = fs::read_to_string(folder.path().join("times")).unwrap_or_default();
    let times: Vec<u64> = times.lines().map(|ms| ms.parse().unwrap()).collect();
    assert!(times.len() <= 3 && times.iter().zip([500, 300, 100]).all(|(&told, most)| told <= most), "{times:?}");
}

#[test]
fn a_wrong_set_up_is_refused_with_its_cause() {
    let folder = folder_with(&[
        ("engine", &scripted_engine("uci", "exit")),
        ("mute", &scripted_engine("uci", ":")),
        ("walls.txt", WALLS),
        ("illegal", "44\n\n49\n"),
        ("over", "1212121"),
        ("large", "7/7/7/7/7/3P3 b"),
        ("none", "# to come\n"),
    ]);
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
        ("--engine random 'sh engine' --option Hash=16 --startup 60", "no variant isola"),
        ("c4 --engine random 'sh engine' --option UCI_Variant=cfuor --startup 60", "no variant cfuor"),
        ("step=queen --engine random 'sh engine' --startup 60", "step=queen"),
        ("--engine random ENGINE --go 'detph 4'", "did you mean 'depth'"),
        ("--engine random ENGINE --go 'nodes many'", "whole number"),
        ("--engine random ENGINE --go 'fast' --startup 60", "--go 'fast'"),
        ("c4 --engine random 'sh mute' --go 'plies 4' --timeout 0.1 --margin 0 --startup 60", "names no limit"),
        ("--engine random baseline --go 'plies 4'", "must name nodes"),
        ("--engine random greedy --input json", "for bots"),
        ("c4 --engine random greedy --log walls.txt", "cannot write walls.txt"),
        ("c4 --engine random 'sh engine' --log engine", "cannot write engine"),
        ("c4 --engine random greedy --openings illegal", "illegal: line 3"),
        ("c4 --engine random greedy --openings over", "over: line 1"),
        ("c4 size=5x4 --engine random greedy --openings large", "7x6"),
        ("c4 --engine random greedy --openings none", "no opening"),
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
fn each_journal_format_resumes_even_when_cut_short() {
    ["formats/match-1.jsonl", "formats/match-2.jsonl"].into_iter().for_each(resume);
}

fn resume(fixture: &str) {
    let journal = fs::read_to_string(data(fixture)).unwrap();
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

#[test]
fn a_changed_entrant_is_not_given_the_old_results() {
    let (folder, line) = (folder_with(&[("bot", "echo 1")]), "c4 --bot 'sh bot' --engine random --games 2 --out games");
    let (bot, journal) = (folder.path().join("bot"), folder.path().join("games/games.jsonl"));
    let first = results(folder.path(), line).0;
    let kept = fs::read_to_string(&journal).unwrap();
    for (script, is_same) in [("echo 2", false), ("echo 1", true)] {
        fs::write(&bot, script).unwrap();
        assert_eq!(referee(folder.path(), line).errors.contains("bot has changed"), !is_same);
        assert_eq!(fs::read_to_string(&journal).unwrap(), kept);
    }

    let (header, games) = kept.split_once('\n').unwrap();
    let settings = &serde_json::from_str::<Value>(header).unwrap()["settings"];
    fs::write(&journal, format!("{}\n{games}", json!({ "event": "match", "version": 1, "settings": settings })))
        .unwrap();
    assert_eq!(results(folder.path(), line).0, first);
    fs::File::open(&bot).unwrap().set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    assert!(referee(folder.path(), line).errors.contains("bot has changed"));

    fs::write(&bot, "#!/bin/sh\ntouch -t 200001010000 bot").unwrap();
    assert!(referee(folder.path(), "c4 --engine ./bot random").errors.contains("changed during the match"));
}

#[test]
fn a_file_that_the_journal_does_not_list_is_kept() {
    let (folder, line) = (folder_with(&[("game-0003.txt", "mine")]), "c4 size=4 --engine random greedy --out .");
    assert!(referee(folder.path(), line).errors.contains("no games.jsonl"));
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("games.jsonl"), "").unwrap();
    assert_eq!(results(folder.path(), line).0[2]["record"], "game-0003-2.txt");
    let first = read("game-0001.txt");
    fs::write(folder.path().join("games.jsonl"), "").unwrap();
    assert_eq!(results(folder.path(), &format!("{line} --seed 50")).0[0]["record"], "game-0001-2.txt");
    assert_eq!([read("game-0003.txt"), read("game-0001.txt")], ["mine", &first]);
}

#[test]
fn listed_openings_are_played_in_order_from_both_seats() {
    let isola = "position startpos moves b1a1,a1b1\n2 2 cross 1 1\n2p1/4/*3/1P2 b\n";
    let c4 = "\u{feff}# two\r\n4453,-2\r\n\r\n7/7/7/7/3p3/2PP3 b\r\n";
    let folder = folder_with(&[("isola", isola), ("c4", c4)]);
    let start = |game: &Value, count| {
        json!([game["seats"][0], game["fen"].is_string(), game["moves"].as_array().unwrap()[..count]])
    };
    let games = results(folder.path(), "c4 --openings c4 --engine random ENGINE --depth 1 --games 5 --out games").0;
    assert_eq!(
        [0, 1, 4].map(|game| start(&games[game], 4)),
        [1, 2, 1].map(|first| json!([first, false, ["4", "4", "5", "3"]]))
    );
    assert!(games.iter().all(|game| game.get("forfeit").is_none()) && games[2]["fen"].is_string());
    fs::write(folder.path().join("c4"), "44").unwrap();
    assert!(
        referee(folder.path(), "c4 --openings c4 --engine random ENGINE --depth 1 --out games")
            .errors
            .contains("its openings")
    );

    let games = results(folder.path(), "isola size=4 --openings isola --engine random ENGINE --depth 1").0;
    assert_eq!(
        [start(&games[0], 1), start(&games[3], 1)],
        [json!([1, false, ["b1a1,a1b1"]]), json!([2, false, ["b1b2,b2a1"]])]
    );
    assert!(games.len() == 6 && games.iter().all(|game| game.get("forfeit").is_none()));
}

#[test]
fn solo_figures_allow_for_the_odds_and_repeats_prove_nothing() {
    let folder = folder_with(&[("bot", "echo 9")]);
    let last = |line| results(folder.path(), line).1;
    assert_eq!(last("size=5 players=4 --solo --engine greedy random --sprt 0,50")["sprt"]["accepted"], "H1");
    let equals = &last("c4 size=5x4 players=5 --solo --engine random random --games 1000")["pairings"][0];
    assert!(equals["draws"].as_u64() > Some(500) && equals["elo"].as_f64().unwrap().abs() < 30.0, "{equals}");
    let same = |more| results(folder.path(), &format!("c4 --engine greedy --bot 'sh bot' --opening 0 {more}")).1;
    assert_eq!(same("--sprt 0,10 --games 200")["sprt"]["stalled"], true);
}

#[test]
fn blunders_are_the_moves_that_review_proves_to_be() {
    let folder = folder_with(&[]);
    for (game, prefix) in [("c4 size=4x3 connect=3", "c4 "), ("isola size=3x4", "")] {
        let (games, last) = results(
            folder.path(),
            &format!("{game} --engine random baseline --depth 4 --opening 0 --games 4 --judge 9000000 --out out"),
        );
        for game in &games {
            let input = format!("{prefix}load out/game-000{}.txt\n{prefix}review nodes 9000000\n", game["game"]);
            let review: Value =
                serde_json::from_str(run_in(folder.path(), &["--json"], input).lines.last().unwrap()).unwrap();
            let mut blunders = [0, 0];
            for (ply, graded) in review["moves"].as_array().unwrap().iter().enumerate() {
                blunders[game["seats"][ply % 2].as_u64().unwrap() as usize - 1] +=
                    usize::from(graded["grade"] == "blunder");
            }
            assert_eq!(game["blunders"], json!(blunders), "{game}");
        }
        assert!(last["standings"][0]["name"] == "baseline" && last["standings"][1]["blunders"] != 0, "{last}");
        fs::remove_dir_all(folder.path().join("out")).unwrap();
    }
    let table = run_in(folder.path(), &["match", "c4", "size=4", "--engine", "random", "greedy"], "").lines;
    assert_eq!(table.iter().filter(|row| row.contains("% of ")).count(), 2, "{table:?}");
}

#[test]
fn the_log_and_a_forfeit_show_the_traffic() {
    let engine = scripted_engine("uci", "echo hmm >&2; echo best move P@a1; printf bestm; sleep 600");
    let folder = folder_with(&[("engine", &engine)]);
    let line = "c4 --engine 'sh engine' --name Ann --engine random --opening 0 --margin 2000 --startup 60 --out games --log wire";
    let done = referee(folder.path(), &format!("{line} --games 1"));
    let shown = ["> position startpos", "> go movetime 100", "< best move P@a1", "< bestm (and no line end)", "! hmm"];
    referee(folder.path(), &format!("{line} --games 2"));
    let log = fs::read_to_string(folder.path().join("wire")).unwrap();
    for line in shown {
        assert!(done.lines.contains(&format!("    {line}")), "{:?}", done.lines);
        assert!(log.contains(&format!(" game 1 [Ann] {line}\n")), "{log}");
    }
    assert!(log.contains(" game 2 [Ann] > uci\n"));
}

#[test]
fn a_bot_is_told_of_its_error_and_may_retry() {
    let bot = r#"[ "$CROSSDROP_ERROR" ] && grep -q "errors.:..played '0'" $1 && sed 's/.*"legal":.\([0-9]\).*/\1/' $1 || echo 0"#;
    let folder = folder_with(&[("bot", bot), ("stubborn", "echo 0")]);
    let line = "c4 size=4 --input json --bot 'sh bot' 'sh stubborn' --engine random --retries 2 --opening 0 --games 1 --depth 1";
    let (games, last) = results(folder.path(), line);
    assert_eq!([&games[0]["illegal"], &games[0]["forfeit"]["reason"]], [&json!([1, 3]), &json!("illegal")]);
    assert_eq!(games[1].get("forfeit"), None);
    assert_eq!(games[1]["illegal"], json!([games[1]["moves"].as_array().unwrap().len().div_ceil(2), 0]));
    assert_eq!(last["standings"][2]["illegal"], 6);
}

#[test]
fn a_file_that_will_not_run_does_not_end_a_league() {
    let folder =
        folder_with(&[("plain", "#!/bin/sh\necho 1"), ("crlf", "#!/bin/sh\r\necho 2\r\n"), ("essay", "Dear teacher")]);
    let games = results(folder.path(), "c4 --bot plain crlf essay --opening 0 --games 1 --depth 1").0;
    assert_eq!(
        games.iter().map(|game| &game["forfeit"]["reason"]).collect::<Vec<_>>(),
        [&Value::Null, &json!("crash"), &json!("crash")]
    );
}

#[test]
fn a_bot_can_neither_read_nor_change_the_records() {
    for out in ["games", "."] {
        let bot = format!("cat {out}/games.jsonl wire >&2; echo x > {out}/game-0001.txt; echo 0");
        let folder = folder_with(&[("bot", &bot)]);
        let done = referee(
            folder.path(),
            &format!("c4 --bot 'sh bot' --engine random --games 2 --depth 1 --out {out} --log wire"),
        );
        if done.errors.contains("confine") {
            return eprintln!("skipped: this system confines no program");
        }
        let log = fs::read_to_string(folder.path().join("wire")).unwrap();
        assert_eq!(
            log.lines().filter(|line| line.contains("] ! ")).map(|line| line.contains("denied")).collect::<Vec<_>>(),
            [true; 6]
        );
        assert!(
            fs::read_to_string(folder.path().join(out).join("game-0001.txt")).unwrap().starts_with("# crossdrop game")
        );
    }
}

fn eventually<T>(mut found: impl FnMut() -> Option<T>) -> T {
    (0..6000).find_map(|_| found().or_else(|| (std::thread::sleep(Duration::from_millis(10)), None).1)).unwrap()
}

#[test]
fn a_terminated_match_leaves_no_process_and_resumes() {
    let folder = folder_with(&[(
        "bot",
        "cd $(dirname $0)/notes; [ -e pid ] && exit; sleep 600 & echo $! > new; mv new pid; wait",
    )]);
    fs::create_dir(folder.path().join("notes")).unwrap();
    let path = folder.path().display();
    let line = format!(
        "--engine random greedy --bot 'sh {path}/bot' --games 2 --movetime 600000 --out {path}/games --writable {path}/notes"
    );
    let mut first = Live::start(&arguments(&line).iter().map(String::as_str).collect::<Vec<_>>());
    let sleeper = eventually(|| fs::read_to_string(folder.path().join("notes/pid")).ok());
    assert!(referee(folder.path(), &line).errors.contains("another match"));
    assert!(Command::new("sh").args(["-c", &format!("kill {}", first.child.id())]).status().unwrap().success());
    assert_eq!(first.child.wait().unwrap().code(), Some(143));
    eventually(|| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", sleeper.trim()]).output().unwrap().stdout;
        (state.is_empty() || state.contains(&b'Z')).then_some(())
    });
    assert_eq!(results(folder.path(), &line).0.len(), 6);
}
