//! The project's own transcripts and the manual's examples, and `check` and `--record` themselves.

use std::fs;

use crate::support::{Live, data, root, run, run_in};

#[test]
fn the_transcripts_pass() {
    let checked = run(&["check", "--timeout", "300", "tests/golden"], "");
    assert_eq!(checked.status, 0, "{}", checked.lines.join("\n"));
}

#[test]
fn the_examples_in_the_docs_pass() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(data("handout/fewestdrops.txt"), folder.path().join("fewestdrops.txt")).unwrap();
    let pages = fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md", "protocol.md"].map(|page| root().join(page)));
    for page in pages.filter(|page| page.extension().is_some_and(|ending| ending == "md")) {
        for (rest, place) in fs::read_to_string(&page).unwrap().split("```golden\n").skip(1).zip(1..) {
            let name = format!("{}-{place}.golden", page.file_stem().unwrap().display());
            fs::write(folder.path().join(name), rest.split_once("```").unwrap().0).unwrap();
        }
    }
    let checked = run_in(folder.path(), &["check", "."], "");
    assert_eq!(checked.status, 0, "{}", checked.lines.join("\n"));
}

#[test]
fn the_demo_runs_without_an_error() {
    let demo = run(&["--strict"], fs::read(root().join("scripts/demo.txt")).unwrap());
    assert!(demo.status == 0 && demo.lines.contains(&"path [5,4]".into()), "{}", demo.errors);
}

#[test]
fn a_mismatch_shows_where_and_update_keeps_comments_and_wildcards() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.golden");
    let good = "# start\r\n> go depth 2\r\n...\r\nbestmove [..]\r\n# then\r\nturn h\r\nok\r\n\r\n> undo 5\r\nerror state [..]\r\n";
    fs::write(&path, good.replace("turn h", "turn c")).unwrap();
    let checked = run_in(folder.path(), &["check", "game.golden"], "");
    assert_eq!(checked.status, 1);
    assert_eq!(
        checked.lines,
        [
            "game.golden:2: > go depth 2",
            "  ...",
            "  bestmove [..]",
            "- turn c",
            "+ turn h",
            "  ok",
            "0 passed, 1 failed"
        ]
    );
    assert_eq!(run_in(folder.path(), &["check", "--update", "."], "").status, 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), good);
}

#[test]
fn nothing_to_check_and_a_time_out_are_failures() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), &["check", "."], "").status, 1);
    assert_eq!(run_in(folder.path(), &["check", "missing.golden"], "").status, 1);
    fs::write(folder.path().join("empty.golden"), "# nothing\n").unwrap();
    assert_eq!(run_in(folder.path(), &["check", "empty.golden"], "").status, 1);
    let slow = "> status\n...\n> perft 9\n...\n> status\n...\n";
    fs::write(folder.path().join("slow.golden"), slow).unwrap();
    let checked = run_in(folder.path(), &["check", "--update", "--timeout", "1", "slow.golden"], "");
    assert!(checked.status == 1 && checked.lines[0].contains("line 3: 'perft 9': timed out"), "{:?}", checked.lines);
    assert_eq!(fs::read_to_string(folder.path().join("slow.golden")).unwrap(), slow);
}

#[test]
fn a_recording_passes_with_no_seed_and_in_another_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("kept")).unwrap();
    fs::copy(data("handout/fewestdrops.txt"), folder.path().join("a board.txt")).unwrap();
    let script = "go random\nnewgame first=random\nshow\nhelp\nc4 load a board.txt\nc4 go random\nload none\nperft 9\nstop\nuci\ngo depth 3\n";
    assert_eq!(run_in(folder.path(), &["--record", "kept/run.golden"], script).status, 0);
    let checked = run(&["check", folder.path().join("kept").to_str().unwrap()], "");
    assert_eq!(checked.status, 0, "{:?}", checked.lines);
}

#[test]
fn a_killed_recording_keeps_every_finished_command() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.golden");
    let mut engine = Live::start(&["--record", path.to_str().unwrap()]);
    engine.ask("go depth 6", "ok");
    engine.ask("stop", "ok");
    engine.ask("go infinite", "info");
    drop(engine);
    assert!(fs::read_to_string(&path).unwrap().ends_with("> stop\nok\n"));
    assert_eq!(run(&["check", path.to_str().unwrap()], "").status, 0);
}
