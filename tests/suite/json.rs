//! JSON replies, as a GUI uses them.

use serde_json::{Value, json};

use crate::support::{JsonEngine, SET_UPS, data, run};

fn objects(script: impl AsRef<[u8]> + Send) -> Vec<Value> {
    run(&["--json", "--seed", "1"], script).lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn status(reply: &Value) -> [&Value; 3] {
    ["turn", "winner", "draw"].map(|key| &reply[key])
}

#[test]
fn whatever_comes_in_each_line_out_is_one_object() {
    let mut script =
        b"load \"a\\b\x1b\xe2\x80\xa8\"c\nsh\xffow\nhelp\nsetoption name \"\nc4\nimport \"\\ud800\"\n".to_vec();
    script.extend([b'x'; 1 << 21].iter().chain(b"\nisready\nquit\n"));
    let replies = objects(script);
    let codes: Vec<_> = replies.iter().map(|reply| reply["code"].as_str().unwrap_or("ok")).collect();
    assert_eq!(codes, ["file", "syntax", "ok", "unknown", "syntax", "syntax", "limit", "ok"]);
    assert!(replies.iter().all(|reply| reply["ok"] == reply["code"].is_null()));
}

#[test]
fn an_error_in_a_file_carries_its_line() {
    let replies = objects(format!("c4 load {}\nc4 load missing\n", data("broken/bad_cell_line_7.txt").display()));
    assert_eq!([&replies[0]["line"], &replies[1]["line"]], [&json!(7), &Value::Null]);
}

#[test]
fn stopped_work_says_so_and_isready_overtakes_in_json() {
    let last_lines = |script| objects(script).into_iter().filter(|line| line["event"].is_null()).collect::<Vec<_>>();
    assert_eq!(last_lines("perft 9\nstop\n"), [json!({"ok": true, "stopped": true}), json!({"ok": true})]);
    let replies = last_lines("hint infinite\nisready\nstop\n");
    assert!(replies[0] == json!({"ok": true}) && replies[1]["bestmove"].is_object(), "{replies:?}");
}

#[test]
fn uci_stays_text_and_the_format_can_be_switched_back() {
    let lines = run(&["--json"], "uci\nisready\ngo depth 1\nstatus\nsetoption name Format value text\nstatus\n").lines;
    let (earlier, last) = lines.split_at(lines.len() - 3);
    assert!(earlier.iter().all(|line| !line.starts_with('{')) && earlier.contains(&"readyok".into()));
    assert_eq!(last, [r#"{"ok":true,"turn":"c"}"#, "turn c", "ok"]);
}

/// The board that Isola's `state` describes is the one that `moves` plays on.
fn check_isola(state: &Value, legal: &[Value]) {
    let mut steps: Vec<Value> = legal.iter().map(|turn| turn["step"].clone()).collect();
    steps.dedup();
    assert_eq!(list(&state["steps"]), steps);
    let pieces = state["pieces"].as_object().unwrap();
    assert_eq!(pieces.len(), list(&state["names"]).len());
    for turn in legal {
        assert!(!pieces.values().chain(list(&state["crossed"])).any(|taken| *taken == turn["step"]), "{turn}");
        assert!(!list(&state["fixed"]).contains(&turn["cross"]) && !list(&state["crossed"]).contains(&turn["cross"]));
    }
    assert_eq!(list(&state["out"]).len() + 1 == pieces.len(), !state["winner"].is_null());
}

fn check_connect4(state: &Value, legal: &[Value]) {
    assert_eq!(list(&state["columns"]), legal);
    let rows = list(&state["rows"]);
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let cell = |column, row| rows[rows.len() - number(row)].as_str().unwrap().as_bytes()[number(column) - 1];
    assert!(legal.iter().zip(list(&state["landing"])).all(|(column, row)| cell(column, row) == b'-'));
    let line = list(&state["line"]);
    assert_eq!(line.len() >= number(&state["connect"]), !state["winner"].is_null());
    assert!(line.iter().all(|place| cell(&place[0], &place[1]).is_ascii_digit()));
}

#[test]
fn state_follows_a_game_forwards_and_back() {
    for (game, set_up) in SET_UPS {
        let mut engine = JsonEngine::new();
        engine.ask(set_up);
        let mut states = vec![engine.ask(&format!("{game}state"))];
        loop {
            let (state, legal) = (&states[states.len() - 1], engine.ask(&format!("{game}moves")));
            (if game.is_empty() { check_isola } else { check_connect4 })(state, list(&legal["move"]));
            if state["turn"].is_null() {
                break;
            }
            // A move goes back in as it came out.
            let chosen = engine.ask(&format!("{game}hint random"))["bestmove"].clone();
            let played = engine.ask(&format!("{} {chosen}", if game.is_empty() { "move" } else { "c4 drop" }));
            let next = engine.ask(&format!("{game}state"));
            assert_eq!(status(&played), status(&next));
            assert_eq!(
                [list(&next["moves"]).last(), list(&next["movers"]).last()],
                [Some(&chosen), Some(&state["turn"])]
            );
            states.push(next);
        }
        let moves = list(&states[states.len() - 1]["moves"]);
        for (ply, state) in states.iter().enumerate().rev().skip(1) {
            engine.ask(&format!("{game}undo"));
            let mut expected = state.clone();
            (expected["redo"], expected["ahead"]) = (json!(moves.len() - ply), json!(moves[ply..]));
            assert_eq!(engine.ask(&format!("{game}state")), expected, "{set_up}");
        }
        engine.ask(&format!("{game}redo {}", moves.len()));
        assert_eq!(Some(&engine.ask(&format!("{game}state"))), states.last(), "{set_up}");
    }
}

#[test]
fn no_question_changes_later_play() {
    let shared = ["hint nodes 3000", "hint random", "hint level 2", "solve nodes 3000", "analyze nodes 2000 lines 2"];
    let questions =
        shared.into_iter().chain(["review nodes 200", "perft 2", "moves", "state", "history", "export format=game"]);
    let games = [
        ("", "newgame seed=5 level=7"),
        ("", "newgame size=5 seed=5"),
        ("", "newgame size=5 players=3 seed=5 level=3"),
        ("", "position startpos"),
        ("c4 ", "c4 new size=6x5 seed=5"),
        ("c4 ", "c4 new seed=5 level=5"),
    ];
    for (game, set_up) in games {
        let (mut quiet, mut curious) = (JsonEngine::new(), JsonEngine::new());
        let search = format!("{game}go nodes 3000");
        for command in
            [set_up, &search, &search, &format!("{game}go random"), &search, "newgame first=random", "go random"]
        {
            questions.clone().for_each(|question| _ = curious.reply(&format!("{game}{question}")));
            // The info lines count nodes, and so show any trace in the tables.
            assert_eq!(curious.lines(command), quiet.lines(command), "{set_up}: {command}");
        }
    }
}
