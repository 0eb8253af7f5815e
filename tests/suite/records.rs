//! Game records: saved, loaded, piped, damaged and hostile.

use std::fs;

use serde_json::{Value, json};

use crate::support::{JsonEngine, SET_UPS, data};

/// The state now, and then after each move taken back.
fn states_backwards(engine: &mut JsonEngine, game: &str) -> Vec<Value> {
    let mut states = vec![engine.ask(&format!("{game}state"))];
    while engine.reply(&format!("{game}undo"))["ok"] == true {
        states.push(engine.ask(&format!("{game}state")));
    }
    engine.reply(&format!("{game}redo {}", states.len() - 1));
    states
}

/// An engine with other games in progress, of which nothing may show after a load.
fn busy_engine() -> JsonEngine {
    let mut engine = JsonEngine::new();
    for command in
        ["newgame size=9 players=5 homes=fixed level=1", "go", "c4 new size=8x8 players=3 connect=5", "c4 drop 1 2"]
    {
        engine.ask(command);
    }
    engine
}

#[test]
fn a_plain_save_keeps_a_record_a_record() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a"), "c4 new\nc4 drop 4 4 5\n").unwrap();
    let lines = crate::support::run_in(folder.path(), &[], "c4 load a\nc4 undo\nc4 save a\nsave a\n").lines;
    assert!(lines[lines.len() - 1].contains("it holds a game record"), "{lines:?}");
    assert!(std::fs::read_to_string(folder.path().join("a")).unwrap().ends_with("\nc4 drop 4\nc4 drop 4\n"));
}

#[test]
fn a_record_brings_back_the_whole_game_when_loaded_imported_or_piped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a game.txt");
    for ((game, set_up), moves) in SET_UPS.into_iter().flat_map(|set_up| [0, 3, 60].map(|moves| (set_up, moves))) {
        let mut engine = JsonEngine::new();
        engine.ask("c4 new seed=5");
        engine.ask(set_up);
        if moves > 0 {
            engine.reply("c4 replay 3");
        }
        (0..moves).for_each(|_| _ = engine.reply(&format!("{game}go random")));
        engine.ask(&format!("{game}save format=game {}", path.display()));
        let record = fs::read_to_string(&path).unwrap();
        assert_eq!(engine.ask(&format!("{game}export format=game"))["text"], record);
        let states = states_backwards(&mut engine, game);

        let piped = record.lines().skip(1).map(String::from).collect();
        for commands in
            [vec![format!("{game}load {}", path.display())], vec![format!("{game}import {}", json!(record))], piped]
        {
            let mut other = busy_engine();
            commands.iter().for_each(|command| _ = other.ask(command));
            assert_eq!(states_backwards(&mut other, game), states, "{commands:?}");
            assert_eq!(other.ask(&format!("{game}export format=game"))["text"], record);
        }
    }
}

#[test]
fn history_replays_the_game_on_a_fresh_engine() {
    for (game, set_up) in SET_UPS {
        let (mut engine, mut other) = (JsonEngine::new(), JsonEngine::new());
        engine.ask(set_up);
        (0..3).for_each(|_| _ = engine.reply(&format!("{game}go random")));
        for command in engine.ask(&format!("{game}history"))["lines"].as_array().unwrap() {
            other.ask(command.as_str().unwrap());
        }
        assert_eq!(states_backwards(&mut other, game), states_backwards(&mut engine, game), "{set_up}");
    }
}

#[test]
fn every_exported_board_imports() {
    for (game, set_up) in SET_UPS {
        let mut engine = JsonEngine::new();
        engine.ask(set_up);
        engine.ask(&format!("{game}go random"));
        let look =
            |engine: &mut JsonEngine| ["show", "status"].map(|question| engine.ask(&format!("{game}{question}")));
        for format in if game.is_empty() { &["tuples", "flat", "rows", "facts"][..] } else { &["board"] } {
            let mut other = busy_engine();
            other.ask(&format!("{game}import {}", engine.ask(&format!("{game}export format={format}"))["text"]));
            assert_eq!(look(&mut other), look(&mut engine), "{set_up}: {format}");
        }
    }
}

#[test]
fn the_first_format_opens_however_it_was_saved_since() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("copy");
    for (game, name, moves, level) in [("", "isola-1.game", 3, 4), ("c4 ", "c4-1.game", 5, 7)] {
        let text = fs::read_to_string(data("formats").join(name)).unwrap();
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let copies: [Vec<u8>; 5] = [
            text.clone().into(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.into(),
            text.replace('\n', "  \n\n# a remark\n\t").into(),
            text.trim_end().replace('\n', "\r").into(),
        ];
        for copy in copies {
            fs::write(&path, copy).unwrap();
            let mut engine = JsonEngine::new();
            engine.ask(&format!("{game}load {}", path.display()));
            let state = engine.ask(&format!("{game}state"));
            assert_eq!((state["moves"].as_array().unwrap().len(), &state["level"]), (moves, &json!(level)));
        }
    }
}

#[test]
fn a_damaged_or_hostile_record_gets_its_line_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let save = format!("save {}", folder.path().join("written").display());
    let load = format!("load {}", data("formats/c4-1.game").display());
    let games = [
        ("", "newgame size=5 seed=1", "move 3 2 cross 1 1", ["move 3 2 cross 1 1", "move 3 4 cro", "c4 drop 1"]),
        ("c4 ", "c4 new seed=1", "c4 drop 4", ["c4 drop 8", "c4 drop", "move 4 2 cross 1 1"]),
    ];
    let mut engine = busy_engine();
    engine.ask("undo");
    let look = |engine: &mut JsonEngine| {
        ["state", "c4 state", "hint random", "c4 hint random"].map(|question| engine.ask(question))
    };
    let before = look(&mut engine);
    for (game, set_up, first_move, wrong_moves) in games {
        let header = "# crossdrop game version=1";
        let commands = [&save, &load, "go", "hint infinite", "solve", "review", "puzzle", "undo"]
            .map(|command| format!("{game}{command}"));
        let others = ["quit", "uci", "setoption name Hash value 1", "nonsense", set_up].into_iter().chain(wrong_moves);
        let mut records: Vec<_> = others
            .chain(commands.iter().map(String::as_str))
            .map(|fault| (format!("{header}\n{set_up}\n\n{first_move}\n{fault}\n"), 5))
            .collect();
        records.extend([
            (format!("{header}\n"), 1),
            (format!("{header}\n{first_move}\n"), 2),
            (format!("{header}\n{set_up} size=99\n"), 2),
            (format!("# crossdrop game version=3\n{set_up}\n"), 1),
        ]);
        for (record, line) in records {
            let reply = engine.reply(&format!("{game}import {}", json!(record)));
            assert_eq!([&reply["code"], &reply["line"]], [&json!("file"), &json!(line)], "{record}");
            assert_eq!(look(&mut engine), before, "{record}");
        }
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
