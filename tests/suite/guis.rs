//! The faults that users of other UCI engines report.

use crate::support::{Live, fields, run};

fn best(engine: &mut Live, commands: &str) -> String {
    fields(&engine.ask(commands, "bestmove"), "bestmove")[0].to_owned()
}

fn without_times(lines: &[String]) -> Vec<String> {
    let steady = |line: &String| {
        line.split_once(" time ")
            .map_or(line.clone(), |(start, rest)| format!("{start}{}", &rest[rest.find(" pv").unwrap()..]))
    };
    lines.iter().map(steady).collect()
}

#[test]
fn the_end_of_input_lets_a_search_finish_and_quit_is_prompt() {
    assert!(run(&[], "uci\ngo depth 7").lines.iter().any(|line| line.starts_with("info depth 7 ")));
    let lines = run(&[], "uci\ngo movetime 9999999\ngo depth 99\nquit\n").lines;
    assert_eq!(fields(&lines, "bestmove").iter().filter(|best| best.starts_with("d1")).count(), 2);
}

#[test]
fn the_process_ends_when_its_input_does() {
    for search in ["go infinite", "go ponder wtime 1000"] {
        let mut engine = Live::uci();
        engine.ask(search, "info");
        assert_eq!(fields(&engine.wait_for_exit(true), "bestmove").len(), 1);
    }
}

#[test]
fn stop_before_during_and_after_a_search() {
    let mut engine = Live::uci();
    assert_eq!(engine.ask("stop\nstop\nponderhit\nisready", "readyok"), ["readyok"]);
    assert!(best(&mut engine, "go infinite\nstop").starts_with("d1"));
    assert!(engine.ask("stop\ngo depth 5", "bestmove").iter().any(|line| line.starts_with("info depth 5 ")));
}

#[test]
fn uci_twice_keeps_the_options_and_the_position() {
    let mut engine = Live::uci();
    engine
        .ask("setoption name UCI_Variant value cfour\nposition startpos moves P@d1 P@a1 P@d2 P@a2 P@d3\nuci", "uciok");
    assert_eq!(best(&mut engine, "go depth 1"), "P@d4");
}

#[test]
fn isready_is_answered_during_a_search_but_never_ahead_of_its_answer() {
    let mut engine = Live::uci();
    assert!(fields(&engine.ask("go movetime 9999999\nisready", "readyok"), "bestmove").is_empty());
    best(&mut engine, "stop");
    for search in ["go infinite", "go depth 6", "go movetime 9999999\nstop"] {
        assert_eq!(fields(&engine.ask(&format!("{search}\nucinewgame\nisready"), "readyok"), "bestmove").len(), 1);
    }
    for _ in 0..200 {
        best(&mut engine, "position startpos\ngo depth 1");
        assert_eq!(engine.ask("position none\nisready", "readyok").len(), 2);
    }
}

#[test]
fn a_bad_position_is_reported_and_not_searched() {
    let mut engine = Live::uci();
    for position in [
        "startpos moves d1d2,d2d6 d1d2,d2d5",
        "startpos moves e2e4",
        "fen 7/7 w",
        "fen \u{1}/9999999999999999999999",
        "",
        "startpos moves P@a1",
    ] {
        let lines = engine.ask(&format!("position startpos\nposition {position}\ngo depth 1"), "bestmove");
        assert!(lines[0].starts_with("info string error") && lines[lines.len() - 1] == "bestmove (none)", "{lines:?}");
    }
    assert!(best(&mut engine, "position startpos\ngo depth x nodes 9").starts_with("d1"));
}

#[test]
fn odd_clocks_get_a_legal_move() {
    let mut engine = Live::uci();
    for (variant, start) in [("isola", "d1"), ("cfour", "P@")] {
        for limits in [
            "wtime 0 btime 0",
            "wtime -5 winc -5",
            "wtime 1 movestogo 0",
            "movetime 0",
            "nodes 0",
            "depth -1",
            "wtime 99999999999999999999999 depth 2",
        ] {
            assert!(
                best(&mut engine, &format!("setoption name UCI_Variant value {variant}\ngo {limits}"))
                    .starts_with(start),
                "{limits}"
            );
        }
    }
}

#[test]
fn a_search_repeats_after_a_new_game_and_a_change_of_size() {
    let mut engine = Live::uci();
    let first = without_times(&engine.ask("go nodes 50000", "bestmove"));
    for fen in ["2p2/5/5/5/2P2 w", "5p5/11/11/11/11/11/11/11/11/11/5P5 w", "3/3/1P1|1p1/3/3 w"] {
        let turn = best(&mut engine, &format!("position fen {fen}\ngo nodes 50000"));
        assert_eq!(engine.ask(&format!("position fen {fen} moves {turn}\nisready"), "readyok"), ["readyok"]);
    }
    assert_eq!(without_times(&engine.ask("ucinewgame\nposition startpos\ngo nodes 50000", "bestmove")), first);
}

#[test]
fn pondering_waits_for_the_hit_even_in_a_solved_position() {
    let mut engine = Live::uci();
    engine.ask("position fen *Pp/1*1/*** w\ngo ponder wtime 50 btime 50", "info");
    assert!(fields(&engine.ask("isready", "readyok"), "bestmove").is_empty());
    assert_eq!(best(&mut engine, "ponderhit"), "b3c2,c2b3");
    assert!(
        best(&mut engine, "setoption name Ponder value true\nposition startpos\ngo depth 5").contains(" ponder d7")
    );
}

#[test]
fn multipv_and_searchmoves() {
    let mut engine = Live::uci();
    let lines =
        engine.ask("setoption name UCI_Variant value cfour\nsetoption name MultiPV value 3\ngo depth 3", "bestmove");
    let scores: Vec<_> = lines
        .iter()
        .filter_map(|line| line.split_once(" multipv ")?.1.split_once(" nodes"))
        .map(|(score, _)| score)
        .collect();
    assert_eq!(scores, ["1 score mate 21", "2 score cp 0", "3 score cp 0"]);
    assert_eq!(best(&mut engine, "go depth 3 searchmoves P@a1 P@b1"), "P@b1");
    assert_eq!(
        best(&mut engine, "setoption name UCI_Variant value isola\ngo searchmoves d1c1,c1a1 depth 3"),
        "d1c1,c1a1"
    );
}
