//! `crossdrop review`: its inputs, its table and its page.

use std::fs;

use serde_json::Value;

use crate::support::{run, run_in};

/// On 4x4 with lines of three, the first player wins, misses a win in one, and loses.
const RECORD: &str = "# crossdrop game version=1\nc4 new size=4x4 connect=3\nc4 drop 2 1 2 1 4 1\n";

#[test]
fn a_record_a_board_and_a_move_string_give_one_review() {
    let folder = tempfile::tempdir().unwrap();
    let board = format!("[2,1,2,1,4,1].\n{}[x,x,x,x,x,x].\n", "[x,-,-,-,-,x].\n".repeat(4));
    for (name, text) in [("record.txt", RECORD), ("board.txt", &board), ("moves", "\u{feff}212141\r\n")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let review = |words: &str| {
        let done = run_in(folder.path(), &format!("review {words} --json").split(' ').collect::<Vec<_>>(), RECORD);
        assert_eq!((done.status, done.lines.len()), (0, 1), "{words}: {}", done.errors);
        serde_json::from_str::<Value>(&done.lines[0]).unwrap()
    };
    let wanted = review("record.txt");
    assert!(wanted["moves"][4]["grade"] == "blunder" && wanted["moves"][4]["best"] == 2, "{wanted}");
    for words in ["-", "board.txt connect=3", "212141 size=4x4 connect=3", "moves size=4x4 connect=3"] {
        assert_eq!(review(words), wanted, "{words}");
    }
}

#[test]
fn the_table_and_the_chart_show_the_blunder() {
    let lines = run(&["review", "-"], RECORD).lines;
    let words = |line: &String| line.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(lines[0], "Connect Four on 4x4, 6 moves: player 2 won");
    let row = lines.iter().position(|line| words(line) == "5 1 4 blunder* win in 1 loss in 1 2").unwrap();
    assert_eq!(words(&lines[row + 1]), "It misses a win in one. Refutation: 1");
    let top = lines.iter().find_map(|line| line.strip_prefix("100% │")).unwrap();
    assert_eq!(top, "█".repeat(4 * 3));
    assert!(
        lines.iter().any(|line| line.starts_with("Player 1: accuracy") && line.ends_with("1 blunder")),
        "{lines:?}"
    );
}

#[test]
fn a_page_loads_nothing_and_keeps_users_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let note = "# </style></p><script>alert(1)</script><img src=x>\n";
    let isola = "newgame size=3x3x2 players=3\nmove 2 2 1 cross 1 1 2\nmove 2 2 2 cross 3 3 1\n";
    for (record, pieces) in [(RECORD, 6), (isola, 5)] {
        fs::write(folder.path().join("a&b.txt"), format!("{note}{record}")).unwrap();
        let done = run_in(folder.path(), &["review", "a&b.txt", "--html", "page.html", "--nodes", "500"], "");
        assert_eq!(done.status, 0, "{}", done.errors);
        let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
        assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("a&amp;b.txt"));
        for banned in ["<script", "<img", "<link", "href=", "http:", "https:", "@import"] {
            assert!(!page.contains(banned), "{banned}");
        }
        let board = page.split("<svg class=\"board\"").nth(1).unwrap();
        assert_eq!(board.matches("class=\"piece").count(), pieces);
    }
}

#[test]
fn what_cannot_be_reviewed_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.txt"), RECORD).unwrap();
    for (arguments, input, cause) in [
        (&["lost.txt"][..], "", "cannot read lost.txt"),
        (&["4444444"], "", "column 4 is full"),
        (&["-"], "", "empty"),
        (&["-"], "newgame\n", "no moves"),
        (&["-"], "c4 new\nc4 drop 1\nc4 save stolen.txt\n", "line 3"),
        (&["game.txt", "--html", "./game.txt"], "", "it holds a game record"),
        (&["game.txt", "--html", "no/folder.html"], "", "no/folder.html"),
    ] {
        let done = run_in(folder.path(), &[&["review"], arguments].concat(), input);
        assert!(done.status == 1 && done.errors.contains(cause), "{arguments:?}: {}", done.errors);
    }
    assert_eq!(fs::read_to_string(folder.path().join("game.txt")).unwrap(), RECORD);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_folder_is_summed_up_and_its_mistakes_become_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    let mine = RECORD.replace("\nc4 new", "\n# Humans: 1\nc4 new");
    fs::create_dir_all(folder.path().join("games/older")).unwrap();
    for (name, text) in [("a.txt", &*mine), ("older/a.txt", &mine), ("notes.txt", "Buy milk")] {
        fs::write(folder.path().join("games").join(name), text).unwrap();
    }
    let review = |words: &str| run_in(folder.path(), &words.split(' ').collect::<Vec<_>>(), "");
    for _ in 0..2 {
        let done = review("review games --puzzles games/puzzles --html pages");
        let screen = done.lines.join("\n");
        assert!(
            done.status == 0 && done.errors.contains("passed over") && done.errors.contains("notes.txt"),
            "{}",
            done.errors
        );
        for text in
            ["you: 2 games, 0 won, 0 drawn, 2 lost", "2  misses-win", "Connect Four on 4x4 as 1, after 2 1: 2 games"]
        {
            assert!(screen.contains(text), "no {text:?} in {screen}");
        }
    }
    let names =
        |path: &str| Vec::from_iter(folder.path().join(path).read_dir().unwrap().map(|file| file.unwrap().file_name()));
    assert_eq!((names("pages").len(), names("games/puzzles").len()), (2, 2), "{:?}", names("games/puzzles"));
    let mut puzzle =
        crossdrop::Connect4::read(fs::read(folder.path().join("games/puzzles/a-ply-5.txt")).unwrap()).unwrap();
    assert!(puzzle.tree().comments[0].text.starts_with("Puzzle:") && puzzle.redo(1).is_err());
    assert_eq!(puzzle.moves(), [2, 1, 2, 1]);

    let done = review("review games/a.txt lost.txt --player 2 --json");
    let summary: Value = serde_json::from_str(done.lines.last().unwrap()).unwrap();
    assert_eq!((done.status, &summary["players"][0]["won"]), (1, &Value::from(1)));
}
