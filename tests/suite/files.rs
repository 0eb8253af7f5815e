//! Files as people save them, broken ones, and those that earlier releases wrote.

use crossdrop::{Engine, Error, ErrorCode};

use crate::support::{data, fields, files_in};

/// Loads text, and returns what `show` then says. A refused file must change nothing.
pub fn load(game: &str, text: impl AsRef<[u8]>) -> Result<Vec<String>, Error> {
    let (file, mut engine) = (tempfile::NamedTempFile::new().unwrap(), Engine::new());
    std::fs::write(&file, text).unwrap();
    let show = |engine: &mut Engine| engine.execute(&format!("{game} show")).unwrap();
    let before = show(&mut engine);
    let loaded = engine.execute(&format!("{game} load {}", file.path().display()));
    assert!(loaded.is_ok() || show(&mut engine) == before);
    loaded.map(|_| show(&mut engine))
}

pub fn assert_refused(game: &str, text: &str, cause: &str) {
    let error = load(game, text).expect_err(text);
    assert!(error.code() == ErrorCode::File && error.to_string().contains(cause), "{text}: {error}");
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn saved_samples_read_as_the_clean_board() {
    let clean = load("c4", std::fs::read(data("handout/fewestdrops.txt")).unwrap()).unwrap();
    for path in files_in("saved") {
        assert_eq!(load("c4", std::fs::read(&path).unwrap()).as_ref(), Ok(&clean), "{path:?}");
    }
}

#[test]
fn broken_samples_are_refused_by_line() {
    for path in files_in("broken") {
        let line = path.file_stem().unwrap().to_str().unwrap().split_once("_line_").map_or("", |(_, line)| line);
        assert_refused("c4", &std::fs::read_to_string(&path).unwrap(), &format!("line {line}"));
    }
}

#[test]
fn other_spellings_of_a_connect_four_board() {
    let clean = "[x,-,-,-,-,x].\n[x,-,2,-,-,x].\n[x,1,1,x,2,x].\n[x,x,x,x,x,x].\n";
    let spellings = [
        "....\n.2..\n11x2",
        "0 0 0 0\r0 2 0 0\r1 1 # 2\r",
        "My board\n\n_\t_\t_\t_\n_\t2\t_\t_\n1\t1\tX\t2\nsaved on Monday",
        "sep=;\n;;;;\n;-;-;-;-\n;-;2;-;-\n;1;1;x;2\n;;;;\n",
        ",,,\n,2,,\n1,1,x,2\n",
        "x,,,,,x\nx,,2,,,x\nx,1,1,x,2,x\nx,x,x,x,x,x\n",
        "A,B,C,D\n\"-\",\"-\",\"-\",\"-\"\n\"-\",2.0,\"-\",\"-\"\n1,1,\"x\",2\n",
        "| - | - | - | - |\n|---|---|---|---|\n| - | 2 | - | - |\n| 1 | 1 | x | 2 |\n",
        "| - - - - |\n| - 2 - - |\n| 1 1 x 2 |\n+---------+\n  1 2 3 4\n",
        "[[0 0 0 0]\n [0 2 0 0]\n [1 1 x 2]]",
        "{\"board\": [[\"-\",\"-\",\"-\",\"-\"],[\"-\",2,\"-\",\"-\"],[1,1,\"x\",2]]}",
        "[1,2].\ngame([[x,-,-,-,-,x],[x,-,2,-,-,x],[x,1,1,x,2,x],[x,x,x,x,x,x]]).",
        "1.3 fewestDrops(Game,Drops)\ngame [x,-,-,-,-,x] [x,-,2,\n-,-,x]\nPage 2\n[x,1,1,x,2,x] [x,x,x,x,x,x] false",
        "> c4 show\n[x,-,-,-,-,x]\n[x,-,2,-,-,x]\n[x,1,1,x,2,x]\n[x,x,x,x,x,x]\nok\n",
        "[4,1].\n----\n-2--\n11x2",
        "［−，—，–，-］\n[‘-’,\u{a0}2,-,-]\n[1,1,×,2]",
    ];
    for text in spellings {
        assert_eq!(load("c4", text), load("c4", clean), "{text}");
    }
    let marked = format!("\u{feff}{clean}");
    let titled = [b"Caf\xe9 % \x96\n", clean.as_bytes()].concat();
    for bytes in [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), titled] {
        assert_eq!(load("c4", bytes), load("c4", clean));
    }
    for bytes in [utf16(clean, u16::to_le_bytes), b"\x96\x96\x96\x96\n-2--\n11x2".to_vec()] {
        assert!(load("c4", bytes).unwrap_err().to_string().contains("UTF-8"));
    }
}

#[test]
fn doubtful_connect_four_boards_are_refused() {
    assert_refused("c4", "[1,2,1].\n[2,1,2].\n", "list of drops or a full top row");
    assert!(load("c4", "[].\n[1,2,1].\n[2,1,2].\n").is_ok());
    assert_refused("c4", "....\n....\nPQQP", "line 3");
    assert_refused("c4", "q q q q\nq q q 1\n1 2 2 1", "line 1");
    assert_refused("c4", "1 2\n- 18446744073709551615", "line 2");
    assert_refused("c4", "x-q--x\nx----x\nxxxxxx", "line 1");
    assert_refused("c4", "[x,-,-,x].\nx,-,-,x.\n[x,x,x,x].", "line 2");
    assert_refused("c4", "[x,-,-,x].\n[x,-,-,x.\n[x,x,x,x].", "line 2");
    assert_refused("c4", "[x,-,-,x].\n[-,-,-,x].\n[x,1,-,x].\n[x,x,x,x].", "line 2");
    assert_refused("c4", "-,-,-\n-,,-\n1,2,-", "line 2");
    assert_refused("c4", "Title,,\n,,\n,,\n1,2,", "blank row");
    assert_refused("c4", "game [-,-] [1,2] true\ngame [-,-] [2,1] true", "second board");
    assert_refused("c4", "% crossdrop c4 version=2\n[-,-].", "version 2");
}

#[test]
fn other_spellings_of_an_isola_board() {
    let clean = "board([[-,c,-],[x,-,-],[-,-,h]]).";
    let spellings = [
        "We chose the following representation: board([ (1,1,-), (2,1,c),( 3,1,-),\n(1,2,x),(2,2,-),(3,2,-),(3,3,h),(1,3,-),(2,3,-) ]). The above is the board.",
        "BOARD([–, C, –, X, –, –, –, –, H])",
        "/* mine */ [['-','c','-'],['x','-','-'],['-','-','h']] % done",
        "[-,c,-].\r\n[x,-,-].\r\n[-,-,h].\r\n",
        "Game 2;;\n;;\n-;c;-\nx;-;-\n-;-;h\n",
        ".c.\n*..\n..h",
        "2p/*2/1P1 w",
        "opponent(c,h).\nboard([-,c,-,x,-,-,-,-,h]).\nplayers([c,h]). step(1,0). start(c).\nrow(1,\n [a,b]).",
        "> show\n3 - - h\n2 x - -\n1 - c -\n  1 2 3\nok",
    ];
    for text in spellings {
        assert_eq!(load("", text), load("", clean), "{text}");
    }
    for setup in ["size=11 players=8", "size=4x3x2 players=3", "size=3 players=4 first=4", "size=2x5", "size=1x4"] {
        let mut engine = Engine::new();
        engine.execute(&format!("newgame {setup}")).unwrap();
        let picture = engine.execute("show").unwrap();
        assert_eq!(load("", picture.join("\n")), Ok(picture), "{setup}");
    }
}

/// What the knights' course prints after placements on (0, 0) and (2, 3), and a step to (1, 2).
const COURSE: &str =
    "     0   1   2   3\n\r0  | - |   |   |   | \n\r1  |   |   | 1 |   | \n\r2  |   |   |   | 2 | \n\r";

#[test]
fn the_courses_board_is_read_under_its_rules() {
    let (rules, mut engine) = ("step=knight cross=trail start=free", Engine::new());
    let mut after = |commands: &[&str], text: &str| {
        let import = |command: &&str| engine.execute(&command.replace("TEXT", &serde_json::to_string(text).unwrap()));
        commands.iter().chain(&["fen"]).map(import).collect::<Result<Vec<_>, _>>()?;
        Ok::<_, Error>([engine.execute("show")?, engine.execute("status")?, engine.execute("moves")?])
    };
    let (new, keyed) = (format!("newgame size=4x3 {rules}"), format!("import {rules} TEXT"));
    let pictures = [
        COURSE.replace("| -", "| 1").replace("| 1 |   | \n\r2  |   |   |   | 2", "|   |   | \n\r2  |   |   |   |  "),
        COURSE.into(),
    ];
    for (picture, moves) in pictures.iter().zip([&["move 1 1"][..], &["move 1 1", "move 4 3", "move 3 2"]]) {
        let played = after(&[&[new.as_str()], moves].concat(), "").unwrap();
        assert_eq!(after(&["newgame", &keyed], picture).as_ref(), Ok(&played));
        assert_eq!(after(&[&new, "import TEXT"], &picture.replace('\n', "  \n")).as_ref(), Ok(&played));
    }
    assert!(after(&["newgame", "import TEXT"], COURSE).unwrap_err().to_string().contains(rules));
}

#[test]
fn every_saved_isola_file_reads_back_whole() {
    let styles = [
        "",
        "step=knight",
        "step=queen cross=trail",
        "start=free players=3",
        "size=4x4x2 step=knight cross=trail start=free",
    ];
    for (style, turns) in styles.into_iter().flat_map(|style| (0..5).map(move |turns| (style, turns))) {
        let (mut engine, mut other) = (Engine::new(), Engine::new());
        engine.execute(&format!("newgame seed={turns} {style}")).unwrap();
        (0..turns).for_each(|_| _ = engine.execute("go random").unwrap());
        for format in ["tuples", "flat", "rows", "facts", "game"] {
            let file = tempfile::NamedTempFile::new().unwrap();
            engine.execute(&format!("save format={format} {}", file.path().display())).unwrap();
            other.execute("newgame step=queen start=free players=4").unwrap();
            other.execute(&format!("load {}", file.path().display())).unwrap();
            for question in ["export", "moves"] {
                assert_eq!(other.execute(question), engine.execute(question), "{style} {turns} {format}");
            }
        }
    }
}

#[test]
fn broken_isola_boards_are_refused_by_line() {
    let facts = "board((1,1),c).\nboard((2,1),-).\nboard((1,2),-).\nboard((2,2),h).\n";
    assert_refused("", &facts.replace("(1,2)", "(2,1)"), "line 3: square 2,1 is given twice");
    assert_refused("", &facts.replace("board((1,2),-).\n", ""), "line 3: square 1,2 is missing");
    assert_refused("", &facts.replace("(1,2),-", "(1,2),c"), "line 3: a second piece of player c");
    assert_refused("", &facts.replace(",h", ",-"), "h has no piece");
    assert_refused("", &format!("{facts}trun(h)."), "line 5");
    assert_refused("", &format!("{facts}turn(5)."), "line 5");
    assert_refused("", &format!("{facts}size(3,2)."), "missing");
    assert_refused("", "board([-,c,-,-,h,-]).", "size(6,8)");
}

/// These files are never rewritten: every later release must open them.
#[test]
fn files_from_the_first_release_still_open() {
    let mut engine = Engine::new();
    let path = |name: &str| data("formats").join(name).display().to_string();
    for format in ["tuples", "flat", "rows", "facts"] {
        engine.execute("newgame").unwrap();
        engine.execute(&format!("load {}", path(&format!("isola-1-{format}.pl")))).unwrap();
        assert_eq!(engine.execute("fen").unwrap(), ["fen 3/**1/Q**|1p1/***/1P1 b 3 b1:1,b3:2 0 1"]);
    }
    assert_eq!(
        engine.execute(&format!("c4 load {}", path("c4-1.txt"))).unwrap(),
        ["game c4 size 5x4 players 4", "turn 3"]
    );
    assert_eq!(engine.execute("c4 replay").unwrap(), ["played 1", "winner 3"]);
    engine.execute(&format!("setoption name BookFile value {}", path("5x4-1.book"))).unwrap();
    engine.execute("c4 new size=5x4").unwrap();
    assert_eq!(
        fields(&engine.execute("c4 analyze nodes 0").unwrap(), "column"),
        ["1 score -1", "2 score 0", "3 score 0", "4 score 0", "5 score -1"]
    );
    assert_eq!(crate::support::run(&["check", &path("recording-1.golden")], "").status, 0);
}
