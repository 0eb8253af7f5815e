//! Cases computed by slow, exhaustive programs, and published values.

use crossdrop::Engine;
use serde_json::Value;

use crate::support::{data, fields};

fn cases(name: &str) -> Vec<Value> {
    std::fs::read_to_string(data(name)).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn ask(engine: &mut Engine, command: &str, word: &str) -> Vec<String> {
    fields(&engine.execute(command).unwrap(), word).into_iter().map(String::from).collect()
}

fn load(engine: &mut Engine, keys: &str, case: &Value) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text(&case["file"])).unwrap();
    engine.execute(&format!("c4 load {keys} {}", file.path().display())).unwrap();
}

#[test]
fn perft() {
    let mut engine = Engine::new();
    for (setup, counts) in
        std::fs::read_to_string(data("perft.txt")).unwrap().lines().filter_map(|line| line.split_once("; "))
    {
        engine.execute(setup).unwrap();
        let game = if setup.starts_with("c4") { "c4" } else { "" };
        for (count, depth) in counts.split(' ').zip(1..) {
            assert_eq!(ask(&mut engine, &format!("{game} perft {depth}"), "nodes"), [count], "{setup}");
        }
    }
}

#[test]
fn isola_games_and_their_histories() {
    let mut engine = Engine::new();
    for game in cases("isola_games.jsonl") {
        engine
            .execute(&format!(
                "newgame size={} players={} first={}",
                text(&game["size"]),
                game["players"],
                text(&game["first"])
            ))
            .unwrap();
        for turn in game["turns"].as_array().unwrap() {
            assert_eq!(ask(&mut engine, "status", "turn"), [text(&turn["player"])]);
            assert_eq!(ask(&mut engine, "perft 1", "nodes"), [text(&turn["legal"])]);
            engine.execute(&format!("move {}", text(&turn["move"]))).unwrap();
        }
        assert_eq!(ask(&mut engine, "status", "winner"), [text(&game["winner"])]);
        let mut replayed = Engine::new();
        engine.execute("history").unwrap().iter().for_each(|command| drop(replayed.execute(command).unwrap()));
        assert_eq!(replayed.execute("fen"), engine.execute("fen"));
    }
}

#[test]
fn isola_values() {
    let mut engine = Engine::new();
    for case in cases("isola_values.jsonl").iter().step_by(4) {
        engine.execute(&format!("position fen {}", text(&case["fen"]))).unwrap();
        let reply = engine.execute("solve").unwrap();
        assert_eq!(fields(&reply, "result"), [text(&case["value"])], "{case}");
        assert!(
            fields(&reply, "bestmove").iter().all(|&turn| case["winning"].as_array().unwrap().contains(&turn.into())),
            "{case}"
        );
    }
}

#[test]
fn small_isola_boards() {
    let mut engine = Engine::new();
    for size in ["3x3", "3x4", "4x3", "3x5", "5x3", "4x4", "4x5", "5x4", "5x5"] {
        engine.execute(&format!("newgame size={size}")).unwrap();
        assert_eq!(ask(&mut engine, "solve", "result"), ["win"], "{size}");
    }
}

#[test]
fn connect_four_queries() {
    let mut engine = Engine::new();
    for case in cases("c4_queries.jsonl") {
        load(&mut engine, "", &case);
        for query in ["columnsandplayers", "notstackedteammates", "notdiagonalteammates"] {
            assert_eq!(ask(&mut engine, &format!("c4 {query}"), "result"), [text(&case[query])], "{case}");
        }
        let paths: Vec<_> = case["fewestdrops"].as_array().unwrap().iter().map(text).collect();
        assert_eq!(ask(&mut engine, "c4 fewestdrops", "path"), paths, "{case}");
    }
}

#[test]
fn connect_four_values() {
    let mut engine = Engine::new();
    for case in cases("c4_values.jsonl") {
        load(&mut engine, &format!("players=2 turn={}", case["turn"]), &case);
        let mut expected: Vec<_> = case["scores"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(column, score)| format!("{column} score {score}"))
            .collect();
        expected.sort_by_key(|line| line.split(' ').next().unwrap().parse::<u8>().unwrap());
        assert_eq!(ask(&mut engine, "c4 analyze", "column"), expected, "{case}");
    }
}

/// From Tromp's and Steininger's tables. A win on the board's last cell scores 1.
#[test]
fn small_connect_four_boards() {
    let mut engine = Engine::new();
    for (size, score) in
        [("4x4", "0"), ("6x4", "-1"), ("7x4", "0"), ("8x4", "-1"), ("5x5", "0"), ("6x5", "0"), ("6x6", "-1")]
    {
        engine.execute(&format!("c4 new size={size}")).unwrap();
        assert_eq!(ask(&mut engine, "c4 solve", "score"), [score], "{size}");
    }
}
