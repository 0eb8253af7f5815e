//! Games and positions as other programs keep them. Every front end reads them alike.

use crossdrop::{Connect4, Engine, Status};
use serde_json::{Value, json};

use crate::files::assert_refused;
use crate::support::{run, run_in};

const MOVES: [usize; 7] = [4, 4, 5, 3, 6, 1, 7];

/// Each of these is one line.
const LISTS: [&str; 14] = [
    "4453617",
    "4453617 18",
    "4453617;-2",
    "\"4453617\"",
    "[4,4,5,3,6,1,7] -2",
    "4 4 5 3 6 1 7",
    "4-4-5-3-6-1-7",
    "DDECFAG",
    "d1d2e1c1f1a1g1",
    "1. d1 d2 2. e1 c1 3. f1 a1 4. g1",
    "1.P@d1 P@d2 2.P@e1 P@c1? 3.P@f1 P@a1 4.P@g1 1-0",
    r#"["D_Red", "D_Yellow", "E_Red", "C_Yellow", "F_Red", "A_Yellow", "G_Red"]"#,
    "https://solver.example/en/?lang=en&pos=4453617",
    r#"{"moves": "4453617", "score": 18}"#,
];

/// As Kaggle keeps a game: only the agent that was active has a real action.
fn episode(columns: &[usize], last_status: &str) -> Value {
    let step = |ply: usize| {
        let agent = |seat| match ply.checked_sub(1) {
            Some(last) if last % 2 == seat => {
                json!({"action": columns[last] - 1, "status": if ply == columns.len() { last_status } else { "INACTIVE" }})
            }
            _ => json!({"action": 0, "status": if ply % 2 == seat { "ACTIVE" } else { "INACTIVE" }}),
        };
        json!([agent(0), agent(1)])
    };
    json!({"configuration": {"columns": 8, "rows": 7, "inarow": 4}, "steps": Vec::from_iter((0..=columns.len()).map(step))})
}

fn reviewed(lines: &[String]) -> Vec<usize> {
    let review: Value = lines.last().unwrap().parse().unwrap();
    review["moves"]
        .as_array()
        .expect(&lines[0])
        .iter()
        .map(|graded| graded["move"].as_u64().unwrap() as usize)
        .collect()
}

#[test]
fn a_list_of_moves_is_played_from_an_argument_a_file_and_stdin() {
    let folder = tempfile::tempdir().unwrap();
    let others =
        ["Game 3\r\n1) 4 4\r\n2) 5 3\r\n3) 6 1\r\n4) 7\r\n", "move\n4\n4\n5\n3\n6\n1\n7\n", "Moves: d d e c f a g"];
    let episode = format!("{:#}", episode(&MOVES, "DONE"));
    for text in LISTS.into_iter().chain(others).chain([episode.as_str()]) {
        assert_eq!(Connect4::read(text).map(|game| game.moves()), Ok(MOVES.into()), "{text}");
    }
    for text in [LISTS[4], LISTS[9], LISTS[12], "4,4,5,3,6,1,7"] {
        std::fs::write(folder.path().join("game"), text).unwrap();
        for (argument, input) in [(text, ""), ("game", ""), ("-", text)] {
            let done = run_in(folder.path(), &["review", argument, "--json", "--depth", "1"], input);
            assert_eq!(reviewed(&done.lines), MOVES, "{text} as {argument}");
        }
    }
    for line in run(&["solve", "--hash", "2"], LISTS.join("\n")).lines {
        assert!(line.contains("error state") || line.contains("error illegal"), "the game is won: {line}");
    }
}

#[test]
fn keys_and_episodes_state_the_rules() {
    let forfeited = Connect4::read(episode(&[8, 8, 12], "INVALID").to_string()).unwrap();
    assert_eq!((forfeited.size(), forfeited.moves()), (vec![8, 7], vec![8, 8]));
    let mut engine = Engine::new();
    assert_eq!(
        engine.execute("c4 import size=9x7 players=3 base=0 \"[8, 0]\"").unwrap(),
        ["game c4 size 9x7 players 3", "turn 3"]
    );
    assert_eq!(engine.execute("c4 history").unwrap()[1..], ["c4 drop 9", "c4 drop 1"]);
    let huge = engine.execute("c4 import size=99999999999999999999x2 \"12 3\"").unwrap_err();
    assert_eq!(huge.code(), crossdrop::ErrorCode::File, "{huge}");
}

#[test]
fn a_list_that_contradicts_itself_is_refused() {
    assert_refused("c4", "1. d1 d3", "lands in row 2");
    assert_refused("c4", "D_Red D_Red", "out of turn");
    assert_refused("c4", "D_Red D_Yellow C_Yellow", "out of turn");
    assert_refused("c4", "4444444", "drop 7");
    assert_refused("c4", "1. d1 d2 3. e1", "line 1");
    assert_refused("c4", "https://solver.example/?pos=44z!", "line 1");
}

#[test]
fn a_board_may_name_the_player_to_move() {
    let second = Connect4::read(
        "% crossdrop c4 turn=2\n[x,-,-,-,-,x]\n[x,-,-,-,-,x]\n[x,-,-,-,-,x]\n[x,1,2,-,-,x]\n[x,x,x,x,x,x]",
    )
    .unwrap();
    for text in [
        "0000\n0000\n0000\n1200\n2",
        "....\n....\n....\nXO..\nO to move",
        "Next: Yellow\n....\n....\n....\nRY..",
        "4/4/4/ry2 y",
        "4/4/4/Pp2 b",
        r#"{"rows": 4, "columns": 4, "mark": 2, "board": [0,0,0,0, 0,0,0,0, 0,0,0,0, 1,2,0,0], "move score": [1,2,3,4]}"#,
        "{'board': [[None]*4], 'turn': 'O'}"
            .replace("[None]*4", &("[None, None, None, None], ".repeat(3) + "['X', 'O', None, None]"))
            .as_str(),
    ] {
        let game = Connect4::read(text).expect(text);
        assert_eq!((game.cells(), game.status()), (second.cells(), Status::Turn(2)), "{text}");
    }
}

#[test]
fn a_text_tells_its_game() {
    let one_piece_each = Connect4::from_moves("45").unwrap();
    let connect4 =
        [&one_piece_each.to_text(), &one_piece_each.to_string(), "....\n....\n.12.", "7/7/7/7/7/3Pp2 w", "4,5"];
    let isola = [
        "board([c,-,x,h]).",
        "newgame",
        ".1.\n...\n.2.",
        "3p3/7/7/7/7/7/3P3 w",
        "    0   1   2\n0 | 1 | - |   |\n1 |   |   | 2 |",
    ];
    let mut engine = Engine::new();
    for (game, texts) in [("c4", connect4), ("isola", isola)] {
        for text in texts {
            assert_eq!(engine.execute(&format!("detect {}", json!(text))), Ok(vec![format!("game {game}")]), "{text}");
        }
    }
    assert!(engine.execute("detect \"Dear reader\"").is_err());
    assert_refused("", &one_piece_each.to_text(), "read it with c4 load");
    assert_refused("", &one_piece_each.to_string(), "read it with c4 load");
    assert_refused("c4", isola[0], "read it with load");
}
