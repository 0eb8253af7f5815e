//! The exact values of `generate` and of `solve isola`, against plain minimax.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::Path;

use crossdrop::{Connect4, Engine, Isola, Search, Status};
use serde_json::Value;

use crate::support::{data, fields, run, run_in};

fn lines(call: &str, input: &str) -> Vec<String> {
    let finished = run(&call.split(' ').collect::<Vec<_>>(), input);
    assert_eq!(finished.status, 0, "{call}: {}", finished.errors);
    finished.lines
}

fn wins(game: &mut Isola) -> bool {
    matches!(game.status(), Status::Turn(_)) && game.legal_moves().into_iter().any(|turn| wins_with(game, turn))
}

fn wins_with(game: &mut Isola, turn: crossdrop::Turn) -> bool {
    game.play(turn).unwrap();
    let is_lost = wins(game);
    game.undo(1).unwrap();
    !is_lost
}

#[test]
fn every_winning_turn_is_listed_under_each_rule() {
    for keys in ["size=3", "size=4 step=knight cross=trail start=free", "size=3x4 step=queen cross=trail"] {
        let generated = lines(&format!("generate isola {keys} --count 6 --seed 1 --values"), "");
        let solved = lines(&format!("solve isola {keys} -a --hash 4"), &generated.join("\n"));
        assert_eq!((generated.len(), solved.len()), (6, 6));
        for (line, solved) in generated.iter().zip(solved) {
            let [fen, result, best] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
            let mut game = Isola::read(format!("newgame {keys}\nposition fen {fen}")).unwrap();
            let best: Vec<_> = best.split(' ').map(|turn| game.parse_move(turn).unwrap()).collect();
            let winning: Vec<_> = game.legal_moves().into_iter().filter(|&turn| wins_with(&mut game, turn)).collect();
            if winning.is_empty() {
                assert_eq!((result, best, solved), ("loss", game.legal_moves(), format!("{fen}\tloss")));
            } else {
                assert_eq!((result, best, &solved), ("win", winning, line));
            }
        }
    }
}

#[test]
fn default_labels_are_proved() {
    for keys in ["isola", "isola step=knight cross=trail start=free", "c4 size=10x7"] {
        for line in lines(&format!("generate {keys} --count 4 --seed 1 --nodes 3000 --json"), "") {
            let result = line.parse::<Value>().unwrap()["result"].take();
            assert!(["win", "loss", "draw"].contains(&result.as_str().unwrap()), "{line}");
        }
    }
    assert!(run(&["generate", "c4", "players=3", "--values"], "").errors.contains("two players"));
}

#[test]
fn solve_isola_answers_line_for_line() {
    let finished = run(&["solve", "isola", "size=3", "--hash", "4"], "# remark\n-\n3/3\n");
    let mut engine = Engine::new();
    engine.execute("newgame size=3").unwrap();
    assert_eq!(fields(&engine.execute("solve").unwrap(), "result"), ["win"]);
    assert!(finished.lines[1].starts_with("-\twin\tb1") && finished.lines[2].starts_with("3/3\terror"));
    assert_eq!((finished.lines[0].as_str(), finished.status), ("# remark", 1));
}

/// Each array's header and bytes.
fn arrays(path: &Path) -> BTreeMap<String, (String, Vec<i8>)> {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let read = |index| {
        let (mut member, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        member.read_to_end(&mut bytes).unwrap();
        let (header, body) = bytes[10..].split_at(bytes[8].into());
        let name = member.enclosed_name().unwrap().file_stem().unwrap().to_string_lossy().into_owned();
        (name, (String::from_utf8_lossy(header).into(), body.iter().map(|byte| byte.cast_signed()).collect()))
    };
    (0..7).map(read).collect()
}

#[test]
fn arrays_hold_each_columns_score_and_every_tie() {
    let (folder, call) = (tempfile::tempdir().unwrap(), "generate c4 size=5x4 --count 12 --seed 4");
    let write = |name| run_in(folder.path(), &call.split(' ').chain(["--arrays", name]).collect::<Vec<_>>(), "");
    std::fs::write(folder.path().join("notes"), "mine\n").unwrap();
    assert_eq!([write("notes").status, write("a.npz").status, write("a.npz").status], [1, 0, 0]);
    let found = arrays(&folder.path().join("a.npz"));
    assert_eq!(found, arrays(&data("formats/arrays-1.npz")));
    assert!(found["observation"].0.contains("(12,4,5,2,)"));
    let mut counts_of_best = BTreeSet::new();
    for (place, line) in lines(&format!("{call} --values"), "").iter().enumerate() {
        let words: Vec<&str> = line.split(' ').collect();
        let (mut game, mut scores) = (Connect4::read_with_keys(words[0], "size=5x4").unwrap(), [i8::MIN; 5]);
        for (column, score) in game.column_scores(&Search::new().hash_mb(1)).unwrap() {
            scores[column - 1] = score.unwrap() as i8;
        }
        let (row, value) = (|name: &str| &found[name].1[5 * place..][..5], *scores.iter().max().unwrap());
        assert_eq!((row("values"), found["value"].1[place]), (&scores[..], value));
        assert_eq!(row("mask"), scores.map(|score| i8::from(score != i8::MIN)));
        assert_eq!(row("best"), scores.map(|score| i8::from(score == value)));
        let best: Vec<_> =
            (1..=5).filter(|column| scores[column - 1] == value).map(|column| column.to_string()).collect();
        assert_eq!((words[1].parse(), words[2]), (Ok(value), best.join(",").as_str()));
        assert_eq!(words[3..].iter().map(|word| word.parse().unwrap_or(i8::MIN)).collect::<Vec<_>>(), scores);
        let pieces: i8 = found["observation"].1[40 * place..][..40].iter().sum();
        assert_eq!((pieces as usize, found["player"].1[place]), (words[0].len(), pieces % 2));
        counts_of_best.insert(best.len());
    }
    assert!(counts_of_best.len() > 1);
}
