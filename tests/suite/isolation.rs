//! Knights, queens, trails and free starts, through the protocol.

use crossdrop::Engine;

use crate::support::{data, fields};

fn every_style() -> impl Iterator<Item = String> {
    let steps = ["king", "knight", "queen"].into_iter();
    let crosses = steps.flat_map(|step| ["any", "trail"].map(|cross| format!("step={step} cross={cross}")));
    crosses.flat_map(|keys| ["homes", "free"].map(|start| format!("{keys} start={start}")))
}

#[test]
fn every_style_is_played_to_its_end_reviewed_and_replayed() {
    for (round, style) in every_style().enumerate() {
        for board in ["size=4x5", "size=4x4 players=3", "size=3x3x2"] {
            let (mut engine, keys) = (Engine::new(), format!("{style} {board} seed={round}"));
            engine.execute("setoption name Hash value 4").unwrap();
            engine.execute(&format!("newgame {keys}")).unwrap();
            let mut played = Vec::new();
            for level in ["1", "10", "random", "7"].into_iter().cycle() {
                let reply = engine.execute(&format!("go level {level} nodes 300")).unwrap();
                played.push(fields(&reply, "bestmove")[0].to_owned());
                if !fields(&reply, "winner").is_empty() {
                    break;
                }
            }
            assert_eq!(fields(&engine.execute("review nodes 100").unwrap(), "ply").len(), played.len(), "{keys}");
            let (history, mut copy) = (engine.execute("history").unwrap(), Engine::new());
            assert_eq!(fields(&history, "move"), played, "{keys}");
            history.iter().for_each(|line| drop(copy.execute(line).unwrap()));
            assert_eq!(copy.execute("fen").unwrap(), engine.execute("fen").unwrap(), "{keys}");
        }
    }
}

#[test]
fn the_known_positions_have_their_perft() {
    let mut engine = Engine::new();
    for line in std::fs::read_to_string(data("isolation_values.jsonl")).unwrap().lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let [step, fen] = ["step", "fen"].map(|key| case[key].as_str().unwrap());
        engine.execute(&format!("newgame step={step} cross=trail")).unwrap();
        engine.execute(&format!("position fen {fen}")).unwrap();
        assert_eq!(fields(&engine.execute("perft 3").unwrap(), "nodes"), [case["perft3"].to_string()], "{fen}");
    }
}

#[test]
fn saved_files_carry_their_rules() {
    for name in ["isolation-1.pl", "isolation-1.game"] {
        let mut engine = Engine::new();
        engine.execute(&format!("load {}", data("formats").join(name).display())).unwrap();
        for turn in ["move 2 1", "move 3 2"] {
            engine.execute(turn).unwrap();
        }
        assert_eq!(engine.execute("fen").unwrap()[0].split(' ').nth(1), Some("3p/2P1/*Q2"), "{name}");
    }
}
