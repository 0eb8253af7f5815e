//! `generate` and `grade`, and Connect Four's puzzles.

use std::collections::BTreeSet;
use std::path::Path;

use crossdrop::Engine;
use serde_json::Value;

use crate::support::{BINARY, Finished, fields, run, run_in};

const QUERIES: [&str; 4] = ["columnsandplayers", "fewestdrops", "notstackedteammates", "notdiagonalteammates"];

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn generate(line: &str) -> Finished {
    run(&words(&format!("generate {line}")), "")
}

fn objects(finished: &Finished) -> Vec<Value> {
    finished.lines.iter().map(|line| line.parse().unwrap()).collect()
}

fn set(folder: &Path, query: &str, rest: &str) -> Finished {
    run_in(folder, &words(&format!("generate c4 --query {query} --out boards {rest}")), "")
}

#[test]
fn exercises_are_distinct_balanced_and_answered_from_their_rows() {
    for query in QUERIES {
        let folder = tempfile::tempdir().unwrap();
        let written = objects(&set(folder.path(), query, "--count 30 --seed 3 --json"));
        let text = |path: &Value| std::fs::read_to_string(folder.path().join(path.as_str().unwrap())).unwrap();
        let answers: BTreeSet<String> = written.iter().map(|files| text(&files["expected"])).collect();
        assert_eq!((answers.len(), answers.iter().filter(|answer| answer.ends_with("true\n")).count()), (30, 15));
        let mut near_misses = 0;
        for files in &written {
            let board = text(&files["board"]);
            assert!(!board.contains('%'));
            assert_eq!(run(&["query", query, "-"], &board).lines.join("\n") + "\n", text(&files["expected"]));
            let mut engine = Engine::new();
            engine.execute(&format!("c4 import {}", Value::from(board))).unwrap();
            near_misses += usize::from(fields(&engine.execute(&format!("c4 {query}")).unwrap(), "pair").len() == 1);
        }
        assert!(!query.starts_with("not") || near_misses >= 3, "{query}: {near_misses}");
        let graded = run_in(folder.path(), &["grade", "boards", "--query", query, "--", BINARY, "query", query], "");
        assert_eq!((graded.status, graded.lines), (0, vec!["mark 30/30 (100%)".into()]));
    }
}

#[test]
fn exercises_repeat_by_seed_and_replace_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let first = || std::fs::read(folder.path().join("boards/001.txt")).unwrap();
    assert_eq!(set(folder.path(), QUERIES[1], "--seed 1 size=5x4").status, 0);
    let before = first();
    assert_eq!(set(folder.path(), QUERIES[1], "--seed 1 size=5x4").status, 0);
    for (rest, cause) in
        [("--seed 2", "already holds"), ("--seed 1 teams=parity", "cannot say"), ("--seed 1 size=3", "too few")]
    {
        let refused = set(folder.path(), QUERIES[1], rest);
        assert!(refused.status == 1 && refused.errors.contains(cause), "{}", refused.errors);
    }
    assert_eq!(first(), before);
    let graded = run_in(folder.path(), &["grade", "boards", "--query", QUERIES[0], "--", BINARY], "");
    assert!(graded.status == 1 && graded.errors.contains("--query"));
}

#[cfg(unix)]
#[test]
fn grading_names_each_fault_and_the_smallest_board() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), "------\n------\n1--1--").unwrap();
    std::fs::write(folder.path().join("b.txt"), "----\n1--1").unwrap();
    let grade = |flags: &str, script: &str| {
        let command = ["--", "sh", "-c", script, "student", "{}"];
        run_in(folder.path(), &[words(&format!("grade . --query fewestdrops{flags}")), command.into()].concat(), "")
    };
    assert_eq!(grade("", r"printf 'paths\r\n[3, 2]\r\n[2, 3]\r\n\r\nTrue.\r\n'").status, 0);
    let faults = [
        ("echo false", "answered false"),
        ("true", "neither true nor false"),
        ("echo [2,3]; echo true", "missed the path [3,2]"),
        ("echo [2,3]; echo [3,2]; echo [2,3]; echo true", "repeated the path [2,3]"),
        ("echo [2,3]; echo [3,2]; echo [1]; echo true", "wrong path '[1]'"),
        ("echo [x,x]; echo [2,3]; echo [3,2]; echo true", "another board"),
        ("echo [2,3]; echo [3,2]; echo true; echo false", "more than one"),
        ("echo [2,3]; echo [3,2]; echo true; exit 3", "failed"),
        (r"printf '\033[2Jhello'", r"\u{1b}[2Jhello"),
        ("yes", "printed too much"),
    ];
    for (script, reason) in faults {
        let Finished { status, lines, .. } = grade("", script);
        assert!(status == 1 && lines[0].contains(reason) && !lines.concat().contains('\u{1b}'), "{lines:?}");
        assert!(lines.contains(&"smallest failing board: ./b.txt".into()) && lines.last().unwrap() == "mark 0/2 (0%)");
    }
    let report = objects(&grade(" --json --timeout 0.1", "sleep 60")).pop().unwrap();
    assert_eq!((&report["right"], &report["smallest"]["reason"]), (&0.into(), &"ran out of time".into()));

    std::fs::write(folder.path().join("c.txt"), "% crossdrop c4 version=1 connect=3\n----\n1---").unwrap();
    assert!(grade("", "true").errors.contains("rests on its comment"));
}

#[cfg(unix)]
#[test]
fn a_graded_program_gets_a_copy_and_reaches_no_exercise() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("logs")).unwrap();
    set(folder.path(), QUERIES[2], "--count 1 --seed 2");
    let text = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let call =
        |script| [words("grade boards --query notstackedteammates --writable logs -- sh -c"), vec![script]].concat();
    let (board, grade) = (text("boards/001.txt"), |script| run_in(folder.path(), &call(script), ""));
    assert_eq!(grade(r#"basename "$0" > logs/name; echo > "$0"; echo > "$TMPDIR/mine" && echo true"#).status, 0);
    assert_eq!(text("logs/name"), "board.txt\n");
    assert_eq!(crate::check::status_unread(folder.path(), &call("echo false")), 1);
    let copied = grade(r#"cat "${0%.txt}.expected""#);
    assert_eq!(copied.status, 1);
    if !copied.errors.contains("cannot confine") {
        assert_eq!(grade("cat boards/001.expected").status, 1);
        assert_eq!(grade("echo > boards/001.txt || echo > elsewhere && echo true").status, 1);
    }
    assert_eq!(text("boards/001.txt"), board);
}

#[cfg(unix)]
#[test]
fn no_signal_leaves_a_program_running() {
    use std::process::{Command, Stdio};
    for signal in ["HUP", "QUIT", "KILL", "TERM"] {
        let folder = tempfile::tempdir().unwrap();
        set(folder.path(), QUERIES[2], "--count 1 --seed 2");
        let (logs, script) = (folder.path().join("logs"), "sleep 600 > logs/pipe; true");
        std::fs::create_dir(&logs).unwrap();
        assert!(Command::new("mkfifo").arg(logs.join("pipe")).status().unwrap().success());
        let call = words("grade boards --query notstackedteammates --timeout 600 --writable logs -- sh -c");
        let mut grade = Command::new(BINARY);
        let mut grade = grade.args(call).arg(script).current_dir(&folder).stdout(Stdio::null()).spawn().unwrap();
        // The pipe opens once the grandchild runs, and ends once it has gone.
        let pipe = std::fs::File::open(logs.join("pipe")).unwrap();
        let (ended, end) = std::sync::mpsc::channel();
        std::thread::spawn(move || ended.send(std::io::read_to_string(pipe).is_ok()));
        std::thread::sleep(std::time::Duration::from_millis(100));
        assert!(
            Command::new("sh").args(["-c", &format!("kill -s {signal} {}", grade.id())]).status().unwrap().success()
        );
        assert_eq!(end.recv_timeout(std::time::Duration::from_secs(60)), Ok(true), "{signal}");
        assert!(!grade.wait().unwrap().success());
    }
}

#[test]
fn connect_four_positions_are_distinct_and_exact() {
    let call = "c4 size=5x4 --count 60 --seed 4";
    let lines = generate(call).lines;
    assert_eq!((lines.len(), &lines), (60, &generate(call).lines));
    let (mut engine, mut boards) = (Engine::new(), BTreeSet::new());
    engine.execute("c4 new size=5x4").unwrap();
    for line in &lines {
        let [moves, score, best] = words(line)[..] else { panic!("{line}") };
        engine.execute(&format!("c4 position {moves}")).unwrap();
        assert!(boards.insert(engine.execute("c4 show").unwrap()));
        assert_eq!(fields(&engine.execute("c4 solve").unwrap(), "score"), [score]);
        assert!(engine.execute("c4 analyze").unwrap().contains(&format!("column {best} score {score}")));
    }
    let exhausted = generate("c4 size=4x4 --moves 2 --count 17 --seed 1");
    assert!(exhausted.status == 1 && exhausted.lines.len() == 16 && exhausted.errors.contains("only 16"));
    let crowd = objects(&generate("c4 players=3 --count 2 --seed 1 --nodes 100 --json"));
    assert!(crowd.iter().all(|position| position["bestmove"].is_u64() && position["score"].is_null()));
}

#[test]
fn isola_positions_have_true_results() {
    let mut engine = Engine::new();
    let lines = generate("isola size=4 --count 8 --seed 2 --moves 4-7").lines;
    assert_eq!(lines.iter().collect::<BTreeSet<_>>().len(), 8);
    for line in lines {
        let [fen, result, best] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        engine.execute(&format!("position fen {fen}")).unwrap();
        assert_eq!(fields(&engine.execute("solve").unwrap(), "result"), [result]);
        engine.execute(&format!("move {best}")).unwrap();
    }
    let puzzle = objects(&generate("isola --puzzles --difficulty 1 --count 1 --seed 2 --json")).remove(0);
    engine.execute("newgame").unwrap();
    engine.execute(&format!("puzzle difficulty=1 seed={}", puzzle["seed"].as_str().unwrap())).unwrap();
    assert_eq!(fields(&engine.execute("fen").unwrap(), "fen"), [puzzle["fen"].as_str().unwrap()]);
}

#[test]
fn connect_four_puzzles_have_one_winning_column_at_their_distance() {
    let mut engine = Engine::new();
    engine.execute("c4 new size=5x4").unwrap();
    for (difficulty, distances) in [(1, 1..=2), (2, 3..=4), (3, 5..=6)] {
        let puzzles =
            objects(&generate(&format!("c4 size=5x4 --puzzles --difficulty {difficulty} --count 3 --seed 1 --json")));
        assert_eq!(puzzles.len(), 3);
        for puzzle in puzzles {
            engine
                .execute(&format!("c4 puzzle difficulty={difficulty} seed={}", puzzle["seed"].as_str().unwrap()))
                .unwrap();
            let columns = engine.execute("c4 analyze").unwrap();
            let wins: Vec<_> = columns.iter().filter(|line| words(line)[3].parse::<i32>().unwrap() > 0).collect();
            assert_eq!(wins, [&format!("column {} score {}", puzzle["bestmove"], puzzle["score"])]);
            let quickest = (21 - puzzle["moves"].as_str().unwrap().len() as i64) / 2;
            assert!(distances.contains(&(1 + quickest - puzzle["score"].as_i64().unwrap())), "{puzzle}");
        }
    }
    assert!(generate("c4 players=3 --puzzles --difficulty 1 --seed 1").errors.contains("two players"));
}
