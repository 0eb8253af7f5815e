//! The tree of a game: side lines, comments, and the records that keep them.

use std::fs;

use crossdrop::{Connect4, Connect4Rules, Engine, ErrorCode, Game, Isola, IsolaRules, Rules};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::support::{data, run, run_in};

/// The slow and obvious tree: every line of moves, in the order that `tree` lists them, with its comment.
#[derive(Clone, Debug, PartialEq)]
struct Model<M> {
    lines: Vec<(Vec<M>, String)>,
    at: Vec<M>,
}

impl<M: Copy + Eq> Model<M> {
    fn of<R: Rules<Move = M>>(game: &Game<R>) -> Self {
        let (tree, mut copy) = (game.tree(), game.clone());
        let line = |id| {
            copy.goto(id).unwrap();
            let comment = tree.comments.iter().find(|comment| comment.id == id);
            (copy.moves(), comment.map(|comment| comment.text.clone()).unwrap_or_default())
        };
        Self { lines: ids(game).into_iter().map(line).collect(), at: game.moves() }
    }

    fn play(&mut self, chosen: M, taken_back: &[M]) {
        let (here, end) = (self.at.clone(), [&self.at, taken_back].concat());
        let first = self.lines.iter().position(|(line, _)| *line == here).unwrap() + 1;
        let old = Vec::from_iter(
            self.lines.iter().filter(|(line, _)| end.len() > here.len() && line.starts_with(&end[..=here.len()])),
        );
        let is_bare = old.len() == taken_back.len() && old.iter().all(|(_, comment)| comment.is_empty());
        let is_replaced = is_bare && !old.is_empty() && *old[0] == self.lines[first];
        if is_replaced {
            self.lines.drain(first..first + taken_back.len());
        }
        self.at.push(chosen);
        if !self.lines.iter().any(|(line, _)| *line == self.at) {
            let last = self.lines.iter().rposition(|(line, _)| line.starts_with(&here)).unwrap() + 1;
            self.lines.insert(if is_replaced { first } else { last }, (self.at.clone(), String::new()));
        }
    }

    fn promote(&mut self, main: &[M]) {
        for length in 1..=main.len() {
            let (moved, mut rest): (Vec<_>, Vec<_>) =
                self.lines.drain(..).partition(|(line, _)| line.starts_with(&main[..length]));
            let first = rest.iter().position(|(line, _)| *line == main[..length - 1]).unwrap() + 1;
            rest.splice(first..first, moved);
            self.lines = rest;
        }
    }
}

fn ids<R: Rules>(game: &Game<R>) -> Vec<usize> {
    [0].into_iter().chain(game.tree().nodes.iter().map(|node| node.id)).collect()
}

fn follows_the_model<R: Rules>(start: &Game<R>, seed: u64) {
    let (mut game, mut rng, mut taken_back) = (start.clone(), ChaCha8Rng::seed_from_u64(seed), Vec::new());
    let mut model = Model::of(&game);
    for _ in 0..60 {
        let (place, legal) = (rng.random_range(0..model.lines.len()), game.legal_moves());
        let (id, line) = (ids(&game)[place], model.lines[place].0.clone());
        match rng.random_range(0..12) {
            0 => {
                game.goto(id).unwrap();
                (model.at, taken_back) = (line, Vec::new());
            }
            1 => game.promote(id).map(|()| model.promote(&line)).unwrap(),
            2 if id != 0 && taken_back.is_empty() => {
                game.prune(id).unwrap();
                model.lines.retain(|(other, _)| !other.starts_with(&line));
                model.at.truncate(if model.at.starts_with(&line) { line.len() - 1 } else { usize::MAX });
            }
            3 => {
                let text =
                    ["", "plain", "“curly” – \"straight\"\r\n\u{2028}\u{feff}# quit\u{1b}"][rng.random_range(0..3)];
                game.comment(text).unwrap();
                model.lines.iter_mut().find(|(line, _)| *line == model.at).unwrap().1 = text.into();
            }
            4..7 if !model.at.is_empty() => {
                game.undo(1).map(|()| taken_back.insert(0, model.at.pop().unwrap())).unwrap()
            }
            _ if !legal.is_empty() => {
                let chosen = legal[rng.random_range(0..legal.len().min(3))];
                game.play(chosen).unwrap();
                model.play(chosen, &std::mem::take(&mut taken_back));
            }
            _ => {}
        }
        assert_eq!(Model::of(&game), model, "seed {seed}");
    }
    let mut straight = start.clone();
    model.at.iter().for_each(|&chosen| straight.play(chosen).unwrap());
    assert_eq!((game.cells(), game.status(), game.to_fen()), (straight.cells(), straight.status(), straight.to_fen()));
    game.goto(game.tree().at).unwrap();
    assert_eq!(Model::of(&Game::<R>::read(game.to_record()).unwrap()), model, "{game:?}");
}

#[test]
fn the_tree_and_its_record_agree_with_a_plain_list_of_lines() {
    let (mut isola, mut connect4) = (IsolaRules::default(), Connect4Rules::default());
    (isola.size, isola.players, connect4.size, connect4.connect) = ([4, 3, 1], 3, [3, 3], 3);
    for seed in 0..40 {
        follows_the_model(&Isola::new(&isola).unwrap(), seed);
        follows_the_model(&Connect4::new(&connect4).unwrap(), seed);
    }
}

#[test]
fn a_files_drops_keep_their_place_in_side_lines_and_records() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..60 {
        let mut engine = Engine::with_seed(1);
        engine.execute("c4 new seed=1").unwrap();
        engine
            .execute(r#"c4 import players=3 "[1,1,1,2,1,2,2,3,1,4]\n[x,-,-,-,-,x]\n[x,-,-,-,-,x]\n[x,x,x,x,x,x]""#)
            .unwrap();
        for _ in 0..25 {
            let command = ["replay", "replay", "drop", "undo", "redo", "goto", "promote"][rng.random_range(0..7)];
            _ = engine.execute(&format!("c4 {command} {}", rng.random_range(0..4)));
        }
        engine.execute("c4 comment \"here\"").unwrap();
        let (saved, mut copy) = (engine.execute("c4 export format=game").unwrap().remove(0), Engine::with_seed(1));
        copy.execute(&saved.replacen("text", "c4 import", 1)).unwrap();
        for question in ["c4 export format=game", "c4 export", "c4 history", "c4 status"] {
            assert_eq!(copy.execute(question), engine.execute(question), "{saved}");
        }
    }
}

#[test]
fn a_record_of_version_2_opens_is_written_again_the_same_and_can_be_piped() {
    for (name, prefix) in [("c4-2.game", "c4 "), ("isola-2.game", "")] {
        let text = fs::read_to_string(data("formats").join(name)).unwrap();
        let wanted = format!("text {}", serde_json::Value::from(&*text));
        for start in [text.clone(), format!("{prefix}load {name}\n")] {
            let lines = run_in(&data("formats"), &[], format!("{start}{prefix}export format=game\n")).lines;
            assert_eq!(lines[lines.len() - 2], wanted);
        }
    }
}

#[test]
fn a_take_back_keeps_a_long_script_flat_and_its_record_at_version_1() {
    let mut game = Connect4::from_moves("44").unwrap();
    for column in (1..=7).cycle().take(40_000) {
        game.play(column).and_then(|()| game.undo(1)).unwrap();
    }
    assert_eq!(game.tree().nodes.len(), 3);
    assert!(
        game.to_record().starts_with("# crossdrop game version=1\n") && game.to_record().matches("drop 4").count() == 2
    );
}

#[test]
fn the_largest_tree_is_refused_one_more_and_still_saves_and_opens() {
    let (mut game, mut next) = (Connect4::with_seed(&Connect4Rules::default(), 1).unwrap(), 0);
    let refusal = loop {
        game.goto(next).unwrap();
        next += 1;
        if let Err(cause) =
            game.legal_moves().into_iter().try_for_each(|column| game.goto(next - 1).and_then(|()| game.play(column)))
        {
            break cause;
        }
    };
    assert_eq!((refusal.code(), game.tree().nodes.len()), (ErrorCode::Limit, 30_000));
    game.comment(&"\u{7f}".repeat(66_000)).unwrap();
    assert_eq!(game.comment(&"x".repeat(400_000)).unwrap_err().code(), ErrorCode::Limit);
    assert!(Connect4::read(game.to_record()).unwrap().to_record() == game.to_record());
}

#[test]
fn a_record_that_leaps_to_and_fro_is_refused() {
    let line = "c4 drop 1 2 3 4 5 6 7 8 9 10 11 12\n".repeat(20);
    let record = format!("c4 new size=12x20 players=9 connect=7\n{line}{}", "c4 goto 0\nc4 goto 240\n".repeat(600));
    assert!(Connect4::read(record).unwrap_err().to_string().contains("goto lines pass over more than"));
}

#[test]
fn the_terminal_keeps_side_lines_and_comments() {
    let answers = "4\n4\ngoto 1\n3\ncomment Is this better?\npromote 3\nprune 9\nprune 2\ntree\n";
    let screen = run(&["play", "c4", "--humans", "all"], answers).lines.join("\n");
    assert!(
        screen.contains(">   3 2 3  Is this better?\n    2   2 4 (after 1)") && screen.contains("no node 9"),
        "{screen}"
    );
    assert!(
        screen.trim_end().ends_with("    1 1 4\n>   3 2 3  Is this better?\nPlayer 1, which column? \nGoodbye."),
        "{screen}"
    );
}
