//! Boards as other programs print them: read rightly, or refused with the key that settles the doubt.

use crossdrop::Engine;
use serde_json::{Value, json};

use crate::files::{assert_refused, load};
use crate::support::{data, run};

const MOVES: &str = "4453356741";

fn sample(name: &str) -> String {
    std::fs::read_to_string(data("foreign").join(name)).unwrap()
}

fn shown(commands: &[&str]) -> Vec<String> {
    let mut engine = Engine::new();
    commands.iter().map(|command| engine.execute(command).unwrap()).last().unwrap()
}

fn load_with(keys: &str, text: &str) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    shown(&[&format!("c4 load {keys} {}", file.path().display()), "c4 show"])
}

/// A board's cells as 0, 1 and 2, by rows from the top.
#[derive(Clone)]
struct Cells(Vec<Vec<usize>>);

impl Cells {
    fn of(shown: &[String]) -> Self {
        let row = |row: &String| row[3..row.len() - 3].split(',').map(|cell| cell.parse().unwrap_or(0)).collect();
        Self(shown[..shown.len() - 1].iter().map(row).collect())
    }

    fn flipped(&self) -> Self {
        Self(self.0.iter().rev().cloned().collect())
    }

    fn transposed(&self) -> Self {
        Self((0..self.0[0].len()).map(|column| self.0.iter().map(|row| row[column]).collect()).collect())
    }

    /// `marks` are split at `/`. In `row`, `@` is the cells, and `%` and `^` count down from 0 and up from 1.
    fn print(&self, marks: &str, gap: &str, row: &str, between: &str) -> String {
        let marks: Vec<&str> = marks.split('/').collect();
        let line = |(place, cells): (usize, &Vec<usize>)| {
            let cells = cells.iter().map(|&cell| marks[cell]).collect::<Vec<_>>().join(gap);
            row.replace('%', &place.to_string()).replace('^', &(self.0.len() - place).to_string()).replace('@', &cells)
        };
        self.0.iter().enumerate().map(line).collect::<Vec<_>>().join(between)
    }
}

/// Positions of 2 to 30 random drops, each as `c4 show` draws it.
fn positions() -> impl Iterator<Item = Vec<String>> {
    (2..=30).map(|drops| {
        let mut engine = Engine::new();
        engine.execute(&format!("c4 new seed={drops}")).unwrap();
        (0..drops).for_each(|_| _ = engine.execute("c4 go random"));
        engine.execute("c4 show").unwrap()
    })
}

/// What stands above, the marks, the gap between cells, a row, what parts rows, and what stands below.
const PRINTS: &[[&str; 6]] = &[
    ["[", "0./1./2.", " ", "[@]", "\n ", "]"],
    ["array([", " 0./ 1./-1.", ", ", "[@]", ",\n", "], dtype=float32)"],
    ["tensor([", "-0./1./-1.", ", ", "[@]", ",\n", "])"],
    ["", "0.000e+00/1.000e+00/2.000e+00", " ", "@", "\n", ""],
    ["[", "0.0/1.0/2.0", ", ", "[@]", ", ", "]"],
    ["", "0,0/1,0/2,0", ";", "@", "\n", ""],
    ["[", "None/'X'/'O'", ", ", "[@]", ", ", "]"],
    ["{\"board\": [", "null/\"red\"/\"yellow\"", ",", "[@]", ",", "], \"over\": false}"],
    ["", "' '/'R'/'Y'", ", ", "[@]", "\n", "\n 1 2 3 4 5 6 7"],
    ["[", "-1/0/1", ", ", "[@]", ", ", "]"],
    ["", "0/1/2", ",", "@", "\n", ""],
    ["{", "0/1/2", ", ", "{@}", ",\n", "};"],
    ["(", "0/1/2", ", ", "(@)", ", ", ")"],
    ["[\n", "-/1/2", "", "\"@\"", ",\n", "\n]"],
    ["board([", "e/r/y", ",", "[@]", ",\n", "]).\nplay :- board(B), move(B, [1,2]).\n"],
    ["   0  1  2  3  4  5  6\n", "0/1/2", "  ", "%  @", "\n", ""],
    [",0,1,2,3,4,5,6\n", "0.0/1.0/2.0", ",", "%,@", "\n", ""],
    [",0,1,2,3,4,5,6\n", "/X/O", ",", "%,@", "\n", ""],
    ["   A  B  C  D  E  F  G\n", "NaN/1.0/2.0", "  ", "%  @", "\n", ""],
    [
        "|    | 0 | 1 | 2 | 3 | 4 | 5 | 6 |\n|---:|--:|--:|--:|--:|--:|--:|--:|\n",
        "0/1/2",
        " | ",
        "|  % | @ |",
        "\n",
        "",
    ],
    ["     [,1] [,2] [,3] [,4] [,5] [,6] [,7]\n", "0/1/2", "    ", "[^,]    @", "\n", ""],
    ["6×7 Matrix{Int64}:\n", "0/1/2", "  ", " @", "\n", ""],
    ["", "./X/O", " ", "^ @ ^", "\n", "\n  a b c d e f g"],
    ["", "./X/O", "", "%: @", "\n", ""],
    ["", "./X/O", " ", "^ | @ |", "\n", "\n  +---------------+\n    1 2 3 4 5 6 7"],
    ["1 2 3 4 5 6 7\n", "./x/o", " ", "@", "\n", "\n1 2 3 4 5 6 7"],
    ["-------\n", "./1/2", "", "@", "\n", "\n-------\n1234567"],
    ["", "0/1/2", " ", "@", "\n", "\n- - - - - - -"],
    ["", "-/1/2", " ", "@", "\n", "\n-------------"],
    ["", "./X/O", "", "@", "\n", "\n_______"],
    ["", "./X/0", " ", "|@|", "\n", "\n|-------------|\n 0 1 2 3 4 5 6"],
    ["Your move\n 0 1 2 3 4 5 6\n", " /X/O", "|", "|@|", "\n", "\n---------------"],
    ["+---+---+\n", " /X/O", " | ", "| @ |", "\n+---+---+\n", "\n+---+---+\n  1   2   3   4   5   6   7"],
    ["", " /X/O", " | ", "@", "\n-------------------------\n", ""],
    ["┌───┬───┐\n", " /●/○", " │ ", "│ @ │", "\n├───┼───┤\n", "\n└───┴───┘"],
    ["", " /X/O", "][", "[@]", "\n", ""],
    ["", "_/R/B", "|", "|@|", "\n", ""],
    ["", " /R/G", "|", "|@|", "\n", ""],
    ["", "O/R/Y", " ", "@", "\n", ""],
    ["", "./x/o", "", "#@#", "\n", "\n#########"],
    ["1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣\n", "⚪️/🔴/🟡", "", "@", "\n", ""],
    ["Board\n", "⚫/🔴/🔵", " ", "@", "\n", "\nRed to move"],
    ["", "⬜/🟥/🟨", "", "@", "\n", ""],
];

#[test]
fn prints_of_rows_are_read() {
    for board in positions() {
        for [above, marks, gap, row, between, below] in PRINTS {
            let text = format!("{above}{}{below}", Cells::of(&board).print(marks, gap, row, between));
            assert_eq!(load("c4", &text).as_ref(), Ok(&board), "\n{text}");
        }
        let from_the_floor = Cells::of(&board).flipped().print("0/1/2", " ", "% @", "\n");
        assert_eq!(load("c4", &from_the_floor).as_ref(), Ok(&board), "\n{from_the_floor}");
    }
}

#[test]
fn other_layouts_are_refused_until_a_key_settles_them() {
    for board in positions() {
        let rows = Cells::of(&board);
        let columns = rows.flipped().transposed();
        let plane = |marks, row| rows.print(marks, " ", row, "\n");
        let cases = [
            (rows.flipped().print("0./1./2.", " ", "[@]", "\n"), "layout=rows-up"),
            (rows.flipped().print("./x/o", "", "@", "\n"), "layout=rows-up"),
            (format!("[{}]", columns.print("0/1/2", ",", "[@]", ",")), "layout=columns"),
            (format!("[{}]", rows.transposed().print("' '/'X'/'O'", ",", "[@]", ",")), "layout=columns"),
            (format!("[{}]", rows.print("0/1/2", ",", "@", ",")), "size=7x6"),
            (rows.print("0/1/2", "\n", "@", "\n"), "size=7x6"),
            (rows.flipped().print("./X/O", "", "@", ""), "size=7x6 layout=rows-up"),
            (rows.print("-/1/2", "", "@", "\n") + "\n-------", "size=7x6"),
            (format!("{}\n\n{}", plane("0/1/0", "@"), plane("0/0/1", "@")), "layout=planes"),
        ];
        for (text, keys) in cases {
            assert_refused("c4", &text, keys);
            assert_eq!(load_with(keys, &text), board, "\n{text}");
        }
        let stacks = columns.print("/1,/2,", "", "[@]", ",");
        assert_eq!(load_with("size=7x6 layout=columns", &format!("[{stacks}]")), board);
        let planes = format!("[[{}]\n\n[{}]]", plane("0./1./0.", "[@]"), plane("0./0./1.", "[@]"));
        assert_eq!(load("c4", planes).as_ref(), Ok(&board));
    }
}

#[test]
fn the_samples_are_read_or_refused() {
    let board = shown(&[&format!("c4 position {MOVES}"), "c4 show"]);
    for name in ["numpy_floats", "rows_numbered_from_the_top", "rule_under_the_board", "x_and_o", "emoji", "two_planes"]
    {
        assert_eq!(load("c4", sample(&format!("{name}.txt"))).as_ref(), Ok(&board), "{name}");
    }
    assert_eq!(load_with("size=7x6", &sample("flat_list.txt")), board);
    assert_eq!(load_with("size=7x6", &sample("list_of_columns.txt")), board);
    assert_eq!(load("c4", sample("data_set_row.txt")), Ok(shown(&["c4 position 44555263", "c4 show"])));
    assert_refused("c4", &sample("rows_as_strings.cnf"), "line 11");
    assert_refused("c4", &sample("drops_and_no_board.txt"), "list of drops");
}

#[test]
fn what_is_no_board_is_refused() {
    for stray in [
        "2026-12-30",
        "2026-12-30\n2026-12-31",
        "12/30/2026",
        "...",
        "...\n...",
        "x",
        "-",
        "1.5",
        "12:30",
        "1 + 1 = 2",
        "hello",
    ] {
        assert_refused("c4", stray, "line 1");
        assert_refused("", stray, "line");
    }
    for drops in ["[4,4,5,3].", "4,4,5,3", "3 3 0 2"] {
        assert_refused("c4", drops, "drops");
    }
    for games in ["4453\n3215", "4 4\n5 3\n3 5"] {
        assert_refused("c4", games, "line 1");
    }
    assert_refused("c4", "Report||||\n||||\n| |R| | |\n|G|R| | |\n|R|G|G| |", "blank row");
    assert_refused("c4", &("0".repeat(42) + "\n").repeat(2), "whole board");
    assert_refused("c4", "0000\n0000\n0000\n0120\n\n0000\n0000\n0100\n0120", "float");
    assert_refused("c4", "....\n....\n....\n.x..", "a wall or the first piece");
    assert_refused("c4", "....\n.o..\nooo.", "take turns");
    assert_refused("c4", "....\n..o.\n.x..", "float");
    assert_refused("c4", "|       |\n|   o   |\n|   x   |", "spaces");
    assert_refused("c4", "|         |\n|   1 2   |\n|   2 1   |", "spaces");
    assert_refused("c4", "[0,1,2,3,4]\n[0,0,0,0,0]\n[0,0,1,0,0]", "float");
    assert_refused("c4", "[0,0,0,0,0]\n[0,0,1,0,0]\n[1,2,3,4,5]", "column numbers");
    assert_refused("c4", "[[0. 0.5]\n [1. 2.]]", "'0.5' is not a cell");
}

#[test]
fn a_frame_or_a_layout_takes_a_board_as_it_stands() {
    let floating = ["[x,-,1,-,x]", "[x,-,-,-,x]", "[x,x,x,x,x]"];
    assert_eq!(load("c4", floating.join("\n")).unwrap(), floating);
    assert_eq!(load_with("layout=rows", "-1-\n---"), floating);
    assert_refused("c4", "---\n-1-\n2--", "layout=rows");
    assert_eq!(load("c4", "0,0,0,0\nx,0,0,x\n1,2,1,2").unwrap().len(), 4);
    // Any player may have begun.
    assert!(load("c4", "....\n....\n....\n.23.").is_ok());
    // Whoever has dropped more went first.
    assert_eq!(load("c4", "....\n....\n.oxo"), load("c4", "....\n....\n.121"));
}

#[test]
fn isola_pictures_and_programs_are_read() {
    let board = shown(&["position fen 3*3/3p*2/2*4/7/7/4P2/3*3", "show"]);
    for name in ["isola_ruled_picture.txt", "isola_ruled_picture_with_footer.txt", "isola_whole_program.pl"] {
        assert_eq!(load("", sample(name)).as_ref(), Ok(&board), "{name}");
    }
    let clauses = "size([], 0).\nturn(c, h).\nout(X) :- write('50% done.'), nl.\nboard(B, C) :- board([B|C]).\n";
    assert_eq!(load("", format!("{clauses}{}", sample("isola_whole_program.pl"))), Ok(board));
    assert_refused("", &sample("isola_whole_program.pl").replace("(7,7,-)", "(7,7,-"), "line");

    for seed in 0..30 {
        let mut engine = Engine::new();
        engine.execute(&format!("newgame seed={seed}")).unwrap();
        (0..seed).for_each(|_| _ = engine.execute("go random"));
        let board = engine.execute("show").unwrap();
        let ruled = |row: &String| format!("{} |\n--|---+---|\n", row.replace(' ', " | ").replace('-', " "));
        let picture: String = board[..7].iter().map(ruled).collect();
        assert_eq!(load("", &picture).as_ref(), Ok(&board), "\n{picture}");
        let cells: String =
            board[..7].iter().rev().map(|row| row[2..].replace(' ', ",").replace('-', "") + "\n").collect();
        assert_eq!(load("", &cells).as_ref(), Ok(&board), "\n{cells}");
    }
}

/// A late position, so that it is solved at once.
const LATE: &str = "2252576253462244111563365343671351441";

fn solved(arguments: &[&str], line: &str) -> String {
    run(&[&["solve", "--hash", "2"], arguments].concat(), line).lines.concat()
}

#[test]
fn solve_reads_every_spelling_of_a_move_list() {
    let each = |spell: fn(u8) -> u8, gap| {
        LATE.bytes().map(|digit| char::from(spell(digit)).to_string()).collect::<Vec<_>>().join(gap)
    };
    let commas = each(|digit| digit, ",");
    assert_eq!(solved(&[], &format!("{LATE} 5 remark")), format!("{LATE} -1"));
    for gap in [" ", ", ", "\t"] {
        assert_eq!(solved(&[], &each(|digit| digit, gap)), format!("{commas} -1"));
    }
    assert_eq!(solved(&["-w"], &format!("[{}] -1", each(|digit| digit, ", "))), format!("[{commas}] -1"));
    assert!(solved(&[], &each(|digit| digit - b'1' + b'a', "")).ends_with(" -1"));
    assert!(solved(&["--base", "0"], &each(|digit| digit - 1, " ")).ends_with(" -1"));
    for row in ["@,-1", "@;5", "\"@\"", "\"@\",\"a remark\"", "@\t7\t12"] {
        assert_eq!(solved(&[], &row.replace('@', LATE)), format!("{LATE} -1"));
    }
    assert_eq!(solved(&[], &format!("moves,score\n\"{commas}\",-1")), format!("moves,score{commas} -1"));
    assert_eq!(solved(&["-a"], LATE), format!("{LATE} - - - - - -1 -2"));
    for doubtful in
        ["4 4", "4 4 5 3 -2", "3 0 1", "0 3 3", "d1 d3", "4 10 3", "12,3,4", "-,-,1", ",4", "4;2", "\"23,163\",1"]
    {
        assert!(solved(&[], doubtful).contains(" error "), "{doubtful}");
    }
}

#[test]
fn solve_reads_a_board_a_line() {
    let position = format!("c4 position {LATE}");
    let rows = Cells::of(&shown(&[&position, "c4 show"]));
    let lines = [
        format!("[{}]", rows.print("0/1/2", ", ", "@", ", ")),
        rows.flipped().transposed().print("b/x/o", ",", "@", ",") + ",win",
        shown(&[&position, "c4 fen"])[0]["fen ".len()..].to_owned(),
    ];
    for line in lines {
        assert_eq!(solved(&[], &line), format!("{line} -1"));
        assert_eq!(solved(&["--boards"], &line), format!("{line} -1"));
    }
    let upwards = rows.flipped().print("0/1/2", "", "@", "");
    assert!(solved(&["--boards"], &upwards).contains("layout=rows-up"));
    assert_eq!(solved(&["--boards", "layout=rows-up"], &upwards), format!("{upwards} -1"));
    assert!(solved(&["--boards"], "4/4/4/4").contains("size=4x4"));
    assert_eq!(solved(&["--boards", "size=4x4"], "4/4/4/4"), "4/4/4/4 0");
    assert!(solved(&["--boards", "size=4x4"], "4/4/4/*3").contains("walls"));
}

#[test]
fn solve_prints_json() {
    let finished = run(&["solve", "--json", "-a"], format!("{LATE}\n# remark\n9\n"));
    let objects: Vec<Value> = finished.lines.iter().map(|line| line.parse().unwrap()).collect();
    let columns = json!([{"column": 6, "score": -1}, {"column": 7, "score": -2}]);
    assert_eq!(objects[0], json!({"ok": true, "moves": LATE, "result": "loss", "score": -1, "column": columns}));
    assert_eq!(objects[1], json!({"ok": true, "comment": "# remark"}));
    assert_eq!((&objects[2]["code"], &objects[2]["line"], finished.status), (&json!("illegal"), &json!(3), 1));
}
