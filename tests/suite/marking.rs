//! `mark`, with the real SWI-Prolog.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::support::{Finished, data, root, run_in};

const ISOLA: &str = include_str!("../data/marking/Isola.pl");
const ONE_PART: &str = "[nth]\npoints = 10\nfile = Isola.pl\nquestion = item\ngoal = in_position(N, List, Item)\n";
const RIGHT: &str = "in_position(N, List, Item) :- nth1(N, List, Item).\n";

/// A teacher's folder, in which `one` is an assignment with one quick part.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.put("one", ONE_PART);
        desk
    }

    fn with_prolog() -> Option<Self> {
        if Command::new("swipl").arg("--version").output().is_err() {
            // Straight to stderr, since a passing test's own prints are hidden.
            let line = format!("skipped {}: swipl is not installed\n", std::thread::current().name().unwrap());
            std::io::stderr().write_all(line.as_bytes()).unwrap();
            return None;
        }
        Some(Self::new())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, line: &str) -> Finished {
        run_in(self.0.path(), &Vec::from_iter(line.split(' ')), "")
    }

    /// Marks into `marks`, and gives each student's row of the table.
    fn mark(&self, rest: &str) -> (BTreeMap<String, Vec<f64>>, Finished) {
        let finished = self.run(&format!("mark {rest} --out marks"));
        assert_eq!(finished.status, 0, "{}", finished.errors);
        let rows = csv::Reader::from_path(self.path("marks/grades.csv")).unwrap().into_records().map(Result::unwrap);
        let row =
            |row: csv::StringRecord| (row[0].into(), row.iter().skip(1).map(|cell| cell.parse().unwrap()).collect());
        (rows.map(row).collect(), finished)
    }

    fn assert_holds(&self, name: &str, phrases: &[&str]) {
        let text = self.text(&format!("marks/{name}"));
        phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "no {phrase:?} in\n{text}"));
    }

    fn assert_refuses(&self, rest: &str, cause: &str) {
        let finished = self.run(&format!("mark {rest}"));
        assert!(finished.status == 1 && finished.errors.contains(cause), "{rest}: {}", finished.errors);
    }
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn totals(rows: &BTreeMap<String, Vec<f64>>) -> Vec<(&str, f64)> {
    rows.iter().map(|(name, row)| (name.as_str(), *row.last().unwrap())).collect()
}

#[test]
fn connect_four_earns_its_points_and_ignoring_the_board_earns_none() {
    let Some(desk) = Desk::with_prolog() else { return };
    let right = fs::read_to_string(root().join("scripts/queries.pl")).unwrap();
    let flawed = right
        .replace("distinct(Drops, permutation(Winner, Drops))", "Drops = Winner")
        .replace(", \\+ run(Game, -1, 1, 2, _)", "");
    let blind = "columnsAndPlayers(_). fewestDrops(_, [4]). notStackedTeammates(_) :- maybe.
        notDiagonalTeammates(_) :- flag(turn, N, N + 1), N mod 2 =:= 0.";
    let repeating = right.replace("member(Winner, Winners)", "member(_, [1, 2]), member(Winner, Winners)");
    for (student, text) in [("right", &*repeating), ("flawed", &flawed), ("blind", blind)] {
        (1..=4).for_each(|part| desk.put(&format!("class/{student}/csce322hmwrk04part0{part}.pl"), text));
    }
    let rows = desk.mark("c4 class --seed 1 --count 16").0;
    assert_eq!((&rows["right"][..], &rows["blind"][..]), (&[20.0, 30.0, 20.0, 30.0, 100.0][..], &[0.0; 5][..]));
    assert!([1, 3].iter().all(|&part| (1.0..29.0).contains(&rows["flawed"][part])), "{rows:?}");
    desk.assert_holds("right.txt", &["more than once"]);
    desk.assert_holds("flawed.txt", &["missed the path", "[x,x,x", "expected: false", "got:      true"]);
    desk.assert_holds("class.html", &["--seed 1 --count 16", "most students failed", "[x,x,x"]);

    desk.run("generate c4 --query fewestdrops --seed 1 --count 16 --out exam");
    let shown = desk.text("marks/flawed.txt");
    let rows: String =
        shown.lines().skip_while(|line| !line.contains("[x")).map_while(|line| line.strip_prefix("    ")).collect();
    assert!((1..=16).any(|board| desk.text(&format!("exam/{board:03}.expected")).replace('\n', "").contains(&rows)));
}

#[test]
fn isola_is_marked_where_it_can_be_run_and_the_rest_is_listed() {
    let Some(desk) = Desk::with_prolog() else { return };
    let flawed = ISOLA
        .replace(", 1-1, 1-(-1), -1-1, -1-(-1)", "")
        .replace("random_member(Square, Options)", "Options = [Square|_]");
    let blind = "in_position(_, _, a). next(_, _, 1, 1). find_options(_, _, []). select_one_to_move(_, _, (4,4)).
        select_a_position_to_cross(_, _, (X,Y)) :- random_between(1, 7, X), random_between(1, 7, Y).";
    for (student, text) in [("right", ISOLA), ("flawed", &flawed), ("blind", blind)] {
        desk.put(&format!("class/{student}/Isola.pl"), text);
    }
    let (rows, finished) = desk.mark("isola class --seed 1 --count 20");
    assert_eq!((&rows["right"][..], &rows["blind"][..]), (&[10.0, 10.0, 10.0, 10.0, 15.0, 55.0][..], &[0.0; 6][..]));
    assert_eq!([0, 1, 3, 4].map(|part| rows["flawed"][part]), [10.0, 0.0, 5.0, 15.0]);
    assert!(finished.lines.iter().any(|line| line.contains("Question 9 (15 points)")));
    desk.assert_holds("flawed.txt", &["missed (", "not at random", "Question 1"]);
}

#[test]
fn isola_submissions_play_each_other_as_they_are() {
    let Some(desk) = Desk::with_prolog() else { return };
    desk.put("class/ada/Isola.pl", format!("{ISOLA}\nplay :- write(hello), read(_), halt.\n:- play."));
    desk.put("class/bo/Isola.pl", ISOLA.replace("random_member(Square, Options)", "Options = [Square|_]"));
    let bots = "--bot class/ada/Isola.pl class/bo/Isola.pl";
    let played = desk.run(&format!("match isola size=4 {bots} --games 2 --movetime 30000 --judge 0 --json"));
    let games: Vec<Value> = played.lines.iter().map(|line| line.parse().unwrap()).collect();
    assert!(played.status == 0 && games.len() == 3, "{games:?} {}", played.errors);
    let forfeits = games[2]["standings"].as_array().unwrap().iter().map(|entrant| &entrant["forfeits"]);
    assert_eq!(Vec::from_iter(forfeits), [0, 0]);
}

#[test]
fn whatever_a_program_does_it_gets_its_own_mark_and_the_cause() {
    let Some(desk) = Desk::with_prolog() else { return };
    let after = |goal: &str| RIGHT.replace(":- ", &format!(":- {goal}, "));
    let besides = |text: &str| format!("{text}\n{RIGHT}");
    let students = [
        ("chatty", after("writeln(false), format(user_error, x, []), write('\\n@crossdrop end done\\n')"), 10.0, ""),
        ("warned", besides("unused(X)."), 10.0, "Isola.pl:1: Singleton"),
        ("slip", besides("broken( :- ."), 10.0, "Syntax error"),
        (
            "game",
            besides("play :- repeat, read(X), X == quit.\n:- play.\n:- initialization(play).\n:- halt."),
            10.0,
            "waited",
        ),
        ("stubborn", besides("play :- repeat, sleep(1), fail.\n:- play."), 10.0, "none was run"),
        ("module", besides(":- module(mine, []).\n:- op(200, fy, a).\nmember(_, _)."), 10.0, ""),
        (
            "memory",
            format!(":- dynamic seen/1.\nset :- assertz(seen(0)).\n:- set.\n{}", after("retract(seen(0))")),
            10.0,
            "",
        ),
        ("helped", ":- [helpers, own].\nin_position(N, L, X) :- own(N), pick(N, L, X).".into(), 10.0, ""),
        ("halts", after("halt"), 0.0, "called halt"),
        ("dies", after("G = halt(3), G"), 0.0, "ended (exit"),
        ("reads", after("repeat, read(X), X == go"), 0.0, "waited for the keyboard"),
        ("throws", after("_ is foo + 1"), 0.0, "foo/0"),
        ("misnamed", "inposition(_, _, _).".into(), 0.0, "Unknown procedure: in_position/3"),
        ("loops", after("repeat, write(x), fail"), 0.0, "given up with 3 boards to go"),
        ("greedy", after("length(L, 100000000), L = [_|_]"), 0.0, "ran out of memory"),
    ];
    students.iter().for_each(|(name, text, ..)| desk.put(&format!("class/{name}/Isola.pl"), text));
    desk.put("helpers.pl", ":- module(helpers, [pick/3]).\npick(N, L, X) :- nth1(N, L, X).");
    desk.put("class/helped/helpers.pl", "pick(_, _, wrong).");
    desk.put("class/helped/own.pl", "own(_).");
    let rows = desk.mark("one class --seed 1 --count 5 --timeout 0.5 --helpers helpers.pl").0;
    for (name, _, points, cause) in students {
        desk.assert_holds(&format!("{name}.txt"), &[&format!("Assignment: {points} out of 10"), cause]);
        assert_eq!(rows[name][1], points);
    }
}

#[test]
fn a_submission_reaches_no_other_work_and_no_marks() {
    let Some(desk) = Desk::with_prolog() else { return };
    let [theirs, model, marks] = ["class/a/Isola.pl", "model.pl", "marks/a.txt"].map(|name| desk.path(name));
    desk.put("class/a/Isola.pl", RIGHT);
    desk.put("model.pl", RIGHT);
    desk.put("class/b/Isola.pl", format!(":- consult({theirs:?}).\n:- consult({model:?})."));
    let tries = format!("member(M, [read, append]), catch(open({marks:?}, M, _), _, fail) ; getenv('CARGO', _)");
    desk.put("class/c/Isola.pl", RIGHT.replace(":- ", &format!(":- ({tries}), ")));
    desk.put("class/d/Isola.pl", RIGHT.replace(":- ", ":- tell(notes), write(mine), told, "));
    let (rows, finished) = desk.mark("one class --count 3 --jobs 1");
    if !finished.errors.contains("cannot confine") {
        assert_eq!(totals(&rows), [("a", 10.0), ("b", 0.0), ("c", 0.0), ("d", 10.0)]);
    }
}

#[test]
fn downloads_are_read_zipped_or_not() {
    let Some(desk) = Desk::with_prolog() else { return };
    let (right, wrong) = (RIGHT.as_bytes(), &b"in_position(_, _, no)."[..]);
    let windows: Vec<u8> = "\u{feff}% caf\u{e9}\r\nin_position(N, L, X) :-\r\n nth1(N, L, X)."
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let (nested, large) = (zipped(&[("hw/src/isola.pl", right)]), zipped(&[("Isola.pl", &[b' '; 1 << 20 | 1])]));
    let files = [
        ("doejo_11_900_Isola.pl", wrong),
        ("doejo_11_1000_Isola-1.pl", right),
        ("doejo_LATE_12_902_ISOLA.PL", &windows),
        ("kimli_13_903_hw.zip", &nested),
        ("large_14_904_hw.zip", &large),
        ("torn_15_905_hw.zip", wrong),
        ("<b>_16_text.html", wrong),
        ("Ana Ruiz_7_assignsubmission_file/work/Isola.pl", right),
        ("=Bo_8_assignsubmission_file_Isola (1).pl", right),
        ("stray.pl", right),
        ("__MACOSX/._stray.pl", wrong),
    ];
    files
        .iter()
        .filter(|(name, _)| cfg!(unix) || !name.contains('<'))
        .for_each(|(name, bytes)| desk.put(&format!("class/{name}"), bytes));
    let wrapped = files.map(|(name, bytes)| (format!("download/{name}"), bytes));
    let escaping = [("../../escaped.pl", right)];
    desk.put(
        "class.zip",
        zipped(&Vec::from_iter(wrapped.iter().map(|(name, bytes)| (&**name, *bytes)).chain(escaping))),
    );
    let (rows, finished) = desk.mark("one class.zip --count 3");
    let marks = [
        ("'=Bo", 10.0),
        ("Ana Ruiz", 10.0),
        ("_b_", 0.0),
        ("doejo (11)", 10.0),
        ("doejo (12)", 10.0),
        ("kimli", 10.0),
        ("large", 0.0),
        ("torn", 0.0),
    ];
    assert_eq!(totals(&rows), marks);
    assert!(
        ["stray.pl is no student's", "leads out of the archive"].iter().all(|cause| finished.errors.contains(cause))
    );
    desk.assert_holds(
        "class.html",
        &["stray.pl", "Isola-1.pl was marked", "larger than 1 MB", "read hw.zip", "as late"],
    );
    desk.assert_holds("canvas.csv", &["Student,ID,Section,Assignment\n", "\ndoejo (12),12,,10\n", "\nAna Ruiz,,,10\n"]);
    if cfg!(unix) {
        assert_eq!(totals(&desk.mark("one class --count 3").0), marks);
    }
}

#[test]
fn a_student_checks_their_own_files_and_gradescope_gets_its_results() {
    let Some(desk) = Desk::with_prolog() else { return };
    desk.put("Isola.pl", ISOLA.replace("nth1", "nth0"));
    for submission in [".", "Isola.pl", ". --one"] {
        let finished = desk.mark(&format!("isola {submission} --count 3 --seed 987654")).1;
        assert!(finished.lines.contains(&"Isola: 45 out of 55".into()), "{:?}", finished.lines);
    }
    let results: Value = desk.text("marks/results.json").parse().unwrap();
    let (first, second) = (&results["tests"][0], &results["tests"][1]);
    assert_eq!(
        (&results["score"], &first["status"], &first["max_score"]),
        (&45.0.into(), &"failed".into(), &10.0.into())
    );
    assert_eq!((&second["name"], &second["status"]), (&"next".into(), &"passed".into()));
    assert!(!(desk.text("marks/Isola.txt") + &results.to_string()).contains("987654"));
}

#[test]
fn a_run_goes_on_where_it_stopped_and_replaces_only_its_own_files() {
    let Some(desk) = Desk::with_prolog() else { return };
    desk.put("class/a/Isola.pl", RIGHT);
    desk.put("class/b/Isola.pl", "");
    desk.put("marks/b.txt", "Feedback for b\nThe teacher's own");
    desk.assert_refuses("one class --out marks", "b.txt was not written by mark");
    assert_eq!(desk.path("marks").read_dir().unwrap().count(), 1);
    fs::remove_file(desk.path("marks/b.txt")).unwrap();
    let first = desk.mark("one class --count 3").1;
    desk.put("marks/journal.jsonl", desk.text("marks/journal.jsonl") + "\n{\"marked\":{\"stu");
    desk.put("class/b/Isola.pl", RIGHT);
    let (rows, second) = desk.mark("one class --count 3");
    assert_eq!((totals(&rows), &second.lines[0]), (vec![("a", 10.0), ("b", 10.0)], &first.lines[0]));
    let times = |name| desk.text("marks/journal.jsonl").matches(&format!(r#""student":"{name}""#)).count();
    assert_eq!((times("a"), times("b")), (1, 2));
    desk.put("one", ONE_PART.replace("nth", "renamed").replace("10", "4"));
    assert_eq!(totals(&desk.mark("one class --count 3").0), [("a", 4.0), ("b", 4.0)]);
    desk.put("marks/grades.csv", desk.text("marks/grades.csv") + "by hand,1,1\n");
    desk.assert_refuses("one class --out marks", "has been changed since");
}

#[test]
fn the_teachers_faults_stop_the_run_before_anything_is_written() {
    Desk::new().assert_refuses("c4 . --out marks --swipl ./nowhere", "apt install swi-prolog");
    let Some(desk) = Desk::with_prolog() else { return };
    desk.assert_refuses("c4 . --out marks", "no folder of a student");
    desk.put("class/a/Isola.pl", RIGHT);
    desk.put("torn", ONE_PART.replace("Item)", "Item"));
    desk.put("helpers.pl", "torn(");
    desk.assert_refuses("torn class --out marks", "the goal of 'nth' is not Prolog");
    desk.assert_refuses("one class --out marks --helpers helpers.pl", "helpers.pl does not load");
    desk.assert_refuses("one class --out class", "a folder of its own");
    assert!(!desk.path("marks").exists());
}

#[test]
fn the_first_assignment_and_journal_still_open() {
    let Some(desk) = Desk::with_prolog() else { return };
    desk.put("kept", fs::read(data("formats/isola-1.assignment")).unwrap());
    desk.put("marks/journal.jsonl", fs::read(data("formats/marks-1.jsonl")).unwrap());
    desk.put("marks/canvas.csv", "Student,ID,Section,Isola\nIsola,,,45\n");
    desk.put("Isola.pl", ISOLA);
    assert_eq!(desk.run("mark kept --print").lines.join("\n") + "\n", desk.text("kept"));
    let (rows, finished) = desk.mark("kept Isola.pl --count 2");
    assert!(totals(&rows) == [("Isola", 55.0)] && finished.lines[0].starts_with("--seed 7 "));
}
