//! `query`, `solve`, `bench` and `completions`.

use crate::support::{Live, data, run};

#[test]
fn queries_print_as_the_handout_does() {
    for name in ["columnsandplayers", "fewestdrops", "notstackedteammates", "notdiagonalteammates"] {
        let board = data(&format!("handout/{name}.txt"));
        let expected = std::fs::read_to_string(board.with_extension("expected")).unwrap();
        assert_eq!(run(&["query", name, board.to_str().unwrap()], "").lines, expected.lines().collect::<Vec<_>>());
    }
}

#[test]
fn a_bad_file_fails_the_query_but_not_the_other_files() {
    let answered = run(
        &[
            "query",
            "fewestdrops",
            "limit=1",
            "turn=2",
            "tests/data/broken/empty.txt",
            "tests/data/handout/fewestdrops.txt",
        ],
        "",
    );
    assert!(answered.status == 1 && answered.errors.contains("empty.txt"));
    assert_eq!(answered.lines[1], "==> tests/data/handout/fewestdrops.txt <==");
    assert_eq!(answered.lines[answered.lines.len() - 3..], ["paths", "[4,5]", "true"]);
}

#[test]
fn batch_output_lines_up_with_its_input_on_any_number_of_threads() {
    let input = b"\xef\xbb\xbf4453 a remark\r\n\r\n-\n1111111\n1212121\n4\xff\x1b\n4,4,5,3,2,5,3,3,4,4\n";
    let solved = run(&["solve"], input);
    assert_eq!((solved.status, &solved.lines[..3]), (1, &["4453 -2", "", "- 1"].map(String::from)[..]));
    assert!(
        solved.lines[3].starts_with("1111111 error illegal line 4: drop 7")
            && solved.lines[4].starts_with("1212121 error state line 5")
    );
    assert!(solved.lines[5].contains("\\u{1b} error syntax line 6") && solved.lines.len() == 7);
    assert_eq!(run(&["solve", "--threads", "3"], input).lines, solved.lines);
    assert_eq!(run(&["solve", "--analyze"], "-\n").lines, ["- -2 -1 0 1 0 -1 -2"]);
    assert_eq!(
        run(&["solve", "--analyze", "--weak", "--size", "4x4", "--threads", "2"], "1111\n").lines,
        ["1111 - 0 0 0"]
    );
    assert_eq!(run(&["solve", "--size", "12x2"], "4,12,5,12\n").lines, ["4,12,5,12 9"]);
}

#[test]
fn a_live_batch_answers_each_line_at_once() {
    for threads in ["1", "2"] {
        let mut solver = Live::start(&["solve", "--threads", threads]);
        assert_eq!(solver.ask("4453", "4453"), ["4453 -2"]);
        assert!(solver.wait_for_exit(true).is_empty());
    }
}

#[test]
fn bench_has_its_pinned_node_count() {
    let total = run(&["bench"], "").lines.pop().unwrap();
    assert_eq!(total.split_once(" nodes ").unwrap().0, "13000645");
}

#[test]
fn completions_name_the_subcommands() {
    assert!(run(&["completions", "bash"], "").lines.iter().any(|line| line.contains("--analyze")));
}

#[test]
fn training_rebuilds_files_of_the_embedded_size() {
    let folder = tempfile::tempdir().unwrap();
    for (network, effort, embedded) in [
        ("isola", "2", "src/isola/eval/isola.net"),
        ("isola-flat", "1", "src/isola/eval/isola-flat.net"),
        ("isola-solid", "1", "src/isola/eval/isola-solid.net"),
        ("c4", "1", "src/connect4/solver/forecast.net"),
        ("c4-four-rows", "1", "src/connect4/solver/forecast-four-rows.net"),
    ] {
        let path = folder.path().join(network);
        assert_eq!(run(&["train", network, path.to_str().unwrap(), "--effort", effort], "").status, 0);
        assert_eq!(path.metadata().unwrap().len(), crate::support::root().join(embedded).metadata().unwrap().len());
    }
}
