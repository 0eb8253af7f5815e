//! The fast code against slow, obvious versions, on seeded random games.

use std::collections::HashMap;

use super::eval::{AnyEvaluator, Counted, Evaluator, Learned, Mobility, Viewpoint};
use super::proof::{Induction, ProofTable, Prover};
use super::rules::{Position, Rules};
use super::search::tree::{PLY, Tree};
use super::*;
use crate::board::{Bits, Shape, Square, Step};
use crate::platform::{Cpu, MEGABYTE, Memory, SeededRng};
use crate::search::{Job, SearchParams, Table, Verdict, WIN};

/// A game on a board of up to `max` on each side, some random turns in.
pub fn random_game(rng: &mut SeededRng, max: [usize; 3], max_players: usize, max_empty: usize) -> Game {
    random_game_of(Style::default(), rng, max, max_players, max_empty)
}

/// Every combination of a step, a cross and a start.
pub fn styles() -> impl Iterator<Item = Style> + Clone {
    (0..12).map(|index| Style {
        step: [Step::King, Step::Knight, Step::Queen][index % 3],
        cross: [Cross::Any, Cross::Trail][index / 3 % 2],
        start: [Start::Homes, Start::Free][index / 6],
    })
}

pub fn random_game_of(
    style: Style,
    rng: &mut SeededRng,
    max: [usize; 3],
    max_players: usize,
    max_empty: usize,
) -> Game {
    loop {
        let [width, height, depth] = max.map(|side| 1 + rng.below(side) as u64);
        let players = 2 + rng.below(max_players - 1);
        let (shape, first) = (Shape::new(width, height, depth).unwrap(), Player(rng.below(players) as u8));
        let Ok(mut game) = Game::standard().restarted_as(style, shape, players as u64, first, rng.percent(35)) else {
            continue;
        };
        while game.require_unfinished().is_ok() && (game.position().empty.count() > max_empty || rng.percent(60)) {
            game.play(game.random_turn(rng));
        }
        if game.require_unfinished().is_ok() {
            return game;
        }
    }
}

fn slow_turns(game: &Game) -> Vec<Turn> {
    let (shape, style) = (game.shape(), game.rules().style);
    let is_empty = |square: &Square| game.cell(*square) == Cell::Empty;
    let Some(from) = shape.all().find(|&square| game.cell(square) == Cell::Piece(game.position().mover)) else {
        return shape.all().filter(is_empty).map(Turn::to).collect();
    };
    let touches = |step: &Square| {
        let [a, b] = [from, *step].map(|square| shape.coordinates(square));
        let mut gaps = [0, 1, 2].map(|axis| a[axis].abs_diff(b[axis]));
        gaps.sort_unstable();
        let length = gaps[2];
        let is_clear = |part| {
            let [x, y, z] = [0, 1, 2].map(|axis| (a[axis] * (length - part) + b[axis] * part) / length);
            is_empty(&shape.at(x, y, z))
        };
        match style.step {
            Step::King => length == 1,
            Step::Knight => gaps == [0, 1, 2],
            Step::Queen => gaps.iter().all(|&gap| gap == 0 || gap == length) && (1..length).all(is_clear),
        }
    };
    if style.cross == Cross::Trail {
        return shape.all().filter(touches).filter(is_empty).map(Turn::to).collect();
    }
    let is_legal = |turn: &Turn| {
        turn.cross != turn.step
            && (is_empty(&turn.cross) || turn.cross == from)
            && !game.rules().fixed().contains(turn.cross)
    };
    shape
        .all()
        .filter(touches)
        .filter(is_empty)
        .flat_map(|step| shape.all().map(move |cross| Turn { step, cross }))
        .filter(is_legal)
        .collect()
}

/// Plain minimax: whether the mover of a duel wins, and in how many plies with best play.
#[derive(Default)]
pub struct Oracle(HashMap<(Bits<1>, Square, Square), (bool, i32)>);

impl Oracle {
    pub fn value(&mut self, rules: &Rules<1>, position: &Position<1>) -> (bool, i32) {
        let key = (position.empty, position.piece(position.mover), position.piece(position.next_player()));
        if let Some(&value) = self.0.get(&key) {
            return value;
        }
        let values = rules
            .turns(position)
            .map(|turn| self.value(rules, &rules.play(position, turn)))
            .map(|(wins, plies)| (!wins, plies + 1));
        let value = values.max_by_key(|&(wins, plies)| if wins { 1000 - plies } else { plies }).unwrap_or((false, 0));
        *self.0.entry(key).or_insert(value)
    }
}

#[test]
fn turns_and_checks_agree_with_the_plain_rules() {
    let mut rng = SeededRng::new(1);
    for style in styles().cycle().take(600) {
        let game = random_game_of(style, &mut rng, [9, 9, 3], 8, 300);
        let turns = slow_turns(&game);
        assert!(game.rules().turns(game.position()).eq(turns.iter().copied()), "{}", fen::write(&game, true));
        let (mover, from) = (game.position().mover, game.position().piece(game.position().mover));
        for attempt in 0..100 {
            let [step, cross] = [(); 2].map(|()| rng.below(game.shape().squares()) as Square);
            let cross = if attempt % 4 == 0 { step } else { cross };
            let typed = ParsedTurn { from: None, step: game.shape().point(step), cross: game.shape().point(cross) };
            let meant =
                if style.cross == Cross::Trail && cross == from { Turn::to(step) } else { Turn { step, cross } };
            assert_eq!(game.legal_turn(typed).ok(), turns.contains(&meant).then_some(meant));
        }
        if game.shape().squares() <= 128 {
            assert!(game.rules().resized::<2>().turns(&game.position().resized()).eq(turns.iter().copied()));
        }
        let (turn, mut after) = (rng.pick(&turns), game.clone());
        after.play(turn);
        for square in game.shape().all() {
            let expected = match game.cell(square) {
                _ if square == turn.step => Cell::Piece(mover),
                _ if square == turn.cross || (square == from && style.cross == Cross::Trail) => Cell::Crossed,
                _ if square == from => Cell::Empty,
                cell => cell,
            };
            assert_eq!(after.cell(square), expected);
            assert_eq!(after.rules().crossed(after.position()).contains(square), expected == Cell::Crossed);
        }
        let text = fen::write(&after, true);
        let copy = fen::read(&game, &text, &[]).unwrap_or_else(|cause| panic!("{text}: {cause}"));
        assert_eq!((copy.position(), copy.rules().style), (after.position(), style), "{text}");
    }
}

#[test]
fn rules_that_make_no_sense_are_refused_with_the_reason() {
    let (free, usual) = (Style { start: Start::Free, ..Style::default() }, Style::default());
    for (style, [width, height], players, fixed, reason) in [
        (Style { cross: Cross::Trail, ..usual }, [7, 7], 2, true, "with cross=trail"),
        (free, [7, 7], 2, true, "with start=free"),
        (free, [2, 2], 4, false, "no square would be left"),
        (Style { step: Step::Knight, ..free }, [9, 1], 2, false, "too small for a knight"),
    ] {
        let game = Game::standard().restarted_as(style, Shape::flat(width, height), players, Player(0), fixed);
        assert!(game.unwrap_err().to_string().contains(reason), "{reason}");
    }
    let game = Game::standard().restarted_as(free, Shape::flat(8, 8), 2, Player(0), false).unwrap();
    assert!(fen::read(&game, "3/1P1/3 w", &[]).unwrap_err().to_string().contains("before c steps"));
    assert!(fen::read(&Game::standard(), "3/1P1/3 b", &[]).is_err());
    let corner = fen::read(&game, "7*/8/8/8/8/8/8/8 w", &[]).unwrap();
    assert_eq!(corner.rules().crossed(corner.position()).first(), Some(63));
}

#[test]
fn every_bit_set_width_agrees() {
    fn figures<const N: usize>(game: &Game) -> (Option<u128>, Vec<i32>) {
        let (rules, position, job) = (game.rules().resized::<N>(), game.position().resized(), Job::unattended());
        let mut guesses = Vec::new();
        let at = Viewpoint { position: &position, state: &() };
        Mobility::new(&rules).guess_crosses(at, position.empty, |cross| (guesses.push(cross.guess), false).1);
        if rules.players == 2 && rules.shape().depth > 1 {
            Counted::new(&rules).guess_steps(&Default::default(), at, rules.steps(&position), |step| {
                (guesses.push(step.guess), false).1
            });
        } else if rules.players == 2 {
            let network = Learned::new(&rules);
            let at = Viewpoint { position: &position, state: &network.state(&position) };
            network.guess_steps(&Default::default(), at, rules.steps(&position), |step| {
                (guesses.push(step.guess), false).1
            });
            network.guess_crosses(at, position.empty, |cross| (guesses.push(cross.guess), false).1);
        }
        (forced::perft(&rules, &position, 2, &mut job.unlimited().meter()), guesses)
    }
    let mut rng = SeededRng::new(2);
    for round in 0..40 {
        let game = random_game(&mut rng, [[4, 4, 4], [8, 8, 1]][round % 2], 2 + round % 4, 64);
        let narrowest = figures::<1>(&game);
        assert_eq!(
            [figures::<2>(&game), figures::<8>(&game), figures::<32>(&game)],
            [(); 3].map(|()| narrowest.clone())
        );
    }
}

#[test]
fn a_proof_holds_for_every_set_of_squares_that_it_claims() {
    let mut rng = SeededRng::new(3);
    for round in 0..800 {
        let style =
            Style { step: [Step::King, Step::Knight, Step::King, Step::Queen][round / 4 % 4], ..Style::default() };
        let game = random_game_of(style, &mut rng, if round % 4 == 0 { [3, 3, 2] } else { [5, 4, 1] }, 2, 8);
        let (rules, position) = (game.rules().resized::<1>(), game.position().resized());
        let (table, job, mut oracle) = (ProofTable::new(MEGABYTE).unwrap(), Job::unattended(), Oracle::default());
        let evaluator = AnyEvaluator::new(&rules, false);
        let mut prover = Prover::new(&rules, &evaluator, &table, job.unlimited().meter());
        let (proof, win) = prover.solve(&position).unwrap();
        assert!(proof.covers(position.empty));
        assert_eq!(win.map(|turn| slow_turns(&game).contains(&turn)), proof.mover_wins.then_some(true));
        assert!(win.is_none_or(|turn| !oracle.value(&rules, &rules.play(&position, turn)).0));
        let free = (proof.allowed & rules.geometry.all).without(position.pieces[0]).without(position.pieces[1]);
        for attempt in 0..8 {
            let extra: Bits<1> = free.into_iter().filter(|_| rng.percent(50)).take(6).collect();
            let other =
                Position { empty: if attempt == 0 { position.empty } else { proof.needed | extra }, ..position };
            let (wins, plies) = oracle.value(&rules, &other);
            assert_eq!(wins, proof.mover_wins, "{} with {:?}", fen::write(&game, true), other.empty);
            assert!((plies + 1) / 2 <= proof.turns.into());
            // The table now holds proofs of related positions, which must not mislead it.
            let unrelated =
                Position { empty: other.empty.without(rng.below(rules.shape().squares()) as Square), ..other };
            assert_eq!(prover.solve(&unrelated).unwrap().0.mover_wins, oracle.value(&rules, &unrelated).0);
        }
    }
}

#[test]
fn induction_agrees_with_minimax_and_with_the_prover() {
    let (mut rng, mut compared) = (SeededRng::new(7), [0; 2]);
    for round in 0..360 {
        let is_large = round % 3 == 0;
        let (max, max_empty) = if is_large { ([7, 7, 1], 17) } else { ([4, 4, 1 + round % 2], 8) };
        let game = random_game(&mut rng, max, 3, max_empty);
        let (rules, position, job) = (game.rules().resized::<1>(), game.position().resized(), Job::unattended());
        let (table, evaluator) = (ProofTable::new(MEGABYTE).unwrap(), AnyEvaluator::new(&rules, false));
        let wins = |position: &Position<1>| match is_large {
            true => Prover::new(&rules, &evaluator, &table, job.unlimited().with_nodes(500_000).meter())
                .solve(position)
                .map(|(proof, _)| proof.mover_wins),
            false => Some(Oracle::default().value(&rules, position).0),
        };
        let Some(expected) = position.is_duel().then(|| wins(&position)).flatten() else { continue };
        let plan = Induction::within(&rules, &position, 64 * MEGABYTE).unwrap();
        let win = plan.solve(&mut job.unlimited().meter(), rng.pick(&Cpu::available())).unwrap();
        assert_eq!(win.is_some(), expected, "{}", fen::write(&game, true));
        assert_ne!(win.and_then(|turn| wins(&rules.play(&position, turn))), Some(true), "{}", fen::write(&game, true));
        compared[usize::from(position.empty.count() > 15)] += 1;
    }
    assert!(compared[0] > 100 && compared[1] > 5, "{compared:?}");
}

#[test]
fn a_search_says_mate_only_when_it_is_so() {
    let (mut rng, mut mates) = (SeededRng::new(4), 0);
    for round in 0..400 {
        let game = random_game(&mut rng, [6, 5, 1], 2, 9);
        let (rules, position, job) = (game.rules().resized::<1>(), game.position().resized(), Job::unattended());
        let budget = job.unlimited().with_nodes(rng.pick(&[1, 300, 3000, 100_000]));
        let (lines, threads, proofs) = (1 + round % 3 / 2, 1 + round % 5 / 4, round % 2 == 0);
        let params =
            SearchParams { budget, soft_budget: budget, depth: 12, lines, only: &[], threads, proofs, report: &|_| () };
        let line =
            Searcher::new(&game, MEGABYTE, round % 4 < 2).unwrap().choose(&game, &params, MEGABYTE).swap_remove(0);
        assert!(slow_turns(&game).contains(&line.moves[0]));
        if let Verdict::Mate(turns) = line.verdict {
            let (rival_wins, plies) = Oracle::default().value(&rules, &rules.play(&position, line.moves[0]));
            assert_eq!(turns < 0, rival_wins, "{}", fen::write(&game, true));
            assert!(plies / 2 < turns.abs(), "{} {turns} {plies}", fen::write(&game, true));
            mates += 1;
        }
    }
    assert!(mates > 200);
}

#[test]
fn every_style_of_duel_is_played_and_proved_rightly() {
    let (mut rng, mut mates, mut placements) = (SeededRng::new(8), 0, 0);
    for (round, style) in styles().cycle().take(480).enumerate() {
        // With three seats, the duel is between the last two.
        let max_empty = if style.cross == Cross::Any { 6 } else { 10 };
        let game = random_game_of(style, &mut rng, [[3, 3, 1], [4, 4, 1], [2, 3, 2]][round / 12 % 3], 3, max_empty);
        let (rules, position, job) = (game.rules().resized::<1>(), game.position().resized(), Job::unattended());
        if !position.is_duel() {
            continue;
        }
        let (mut searcher, mut oracle) = (Searcher::new(&game, MEGABYTE, true).unwrap(), Oracle::default());
        let (mut value, name) = (|turn| oracle.value(&rules, &rules.play(&position, turn)), fen::write(&game, true));
        let budget = job.unlimited().with_nodes(rng.pick(&[1, 300, 5000]));
        let (lines, proofs) = (1 + round % 5 / 3, round % 7 < 5);
        let params = SearchParams {
            budget,
            soft_budget: budget,
            depth: 12,
            lines,
            only: &[],
            threads: 1,
            proofs,
            report: &|_| (),
        };
        for line in searcher.choose(&game, &params, MEGABYTE) {
            assert!(slow_turns(&game).contains(&line.moves[0]));
            let Verdict::Mate(turns) = line.verdict else { continue };
            let (rival_wins, plies) = value(line.moves[0]);
            assert!((turns < 0) == rival_wins && plies / 2 < turns.abs(), "{style:?} {name} {turns}");
            mates += 1;
        }
        match searcher.solve(&game, job.unlimited(), 1) {
            Outcome::Win(turn) => assert!(slow_turns(&game).contains(&turn) && !value(turn).0, "{style:?} {name}"),
            outcome => assert!(outcome == Outcome::Loss && rules.turns(&position).all(|turn| value(turn).0), "{name}"),
        }
        placements += usize::from(!position.is_placed(position.mover));
    }
    assert!(mates > 100 && placements > 10, "{mates} {placements}");
}

#[test]
fn the_network_is_the_same_updated_or_afresh_and_on_every_processor() {
    let mut rng = SeededRng::new(5);
    for round in 0..60 {
        let game = random_game(&mut rng, [[7, 7, 1], [11, 11, 1]][round % 2], 2, 10 + 2 * round);
        let (rules, position, job) = (game.rules().resized::<2>(), game.position().resized(), Job::unattended());
        let evaluator = AnyEvaluator::new(&rules, true);
        let results = Cpu::available().into_iter().map(|cpu| {
            let memory = Memory::new(MEGABYTE).unwrap();
            let mut tree = Tree::new(&rules, &evaluator, Table { memory: &memory, age: 0 }, job.unlimited().meter());
            tree.cpu = cpu;
            let turn = game.random_turn(&mut SeededRng::new(1));
            let updated = tree.child(&tree.child(&tree.root(position), turn.step), turn.cross);
            let [a, b] = [updated, tree.root(updated.position)]
                .map(|node| tree.guesses(&node, tree.legal(&node)).iter().map(|step| step.guess).collect::<Vec<_>>());
            assert_eq!(a, b);
            (tree.search(&tree.root(position), 6 * PLY, -WIN, WIN), tree.meter.counted())
        });
        assert!(results.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]));
    }
}

#[test]
fn each_embedded_network_outplays_the_hand_written_evaluation() {
    let play = |shape: Shape, round: usize| {
        let mut game = Game::standard().restarted(shape, 2, Player(0), false).unwrap();
        let mut rng = SeededRng::new(round as u64 / 2);
        (0..2).for_each(|_| drop(game.play(game.random_turn(&mut rng))));
        let mut searchers = [0, 1].map(|seat| Searcher::new(&game, MEGABYTE, seat == round % 2).unwrap());
        while let Status::Turn(player) = game.status() {
            let job = Job::unattended();
            let budget = job.unlimited().with_nodes(5000);
            let params = SearchParams {
                budget,
                soft_budget: budget,
                depth: 9,
                lines: 1,
                only: &[],
                threads: 1,
                proofs: true,
                report: &|_| (),
            };
            game.play(searchers[player.index()].choose(&game, &params, MEGABYTE).swap_remove(0).moves[0]);
        }
        game.status() == Status::Winner(Player(round as u8 % 2))
    };
    for shape in [Shape::flat(5, 6), Shape::flat(7, 7), Shape::flat(9, 9), Shape { width: 5, height: 5, depth: 3 }] {
        let won = (0..60).filter(|&round| play(shape, round)).count();
        assert!(won >= 36, "{won} on {shape}");
    }
}

#[test]
fn games_survive_fen_and_every_file_format() {
    let mut rng = SeededRng::new(6);
    for (round, style) in styles().flat_map(|style| [style, Style::default()]).cycle().take(360).enumerate() {
        let mut game = random_game_of(style, &mut rng, [12, 6, 3], 8, 300);
        while game.require_unfinished().is_ok() && rng.percent([90, 30][round / 24 % 2]) {
            game.play(game.random_turn(&mut rng));
        }
        let formats = [file::Format::Tuples, file::Format::Flat, file::Format::Rows, file::Format::Facts];
        let files = formats.map(|format| file::read(&Game::standard(), &file::write(&game, format)));
        for copy in files.into_iter().chain([fen::read(&game, &fen::write(&game, true), &[])]) {
            let copy = copy.unwrap_or_else(|cause| panic!("{}: {cause}", fen::write(&game, true)));
            assert_eq!(
                (copy.position(), copy.rules().crossable, copy.rules().style, copy.status()),
                (game.position(), game.rules().crossable, style, game.status())
            );
        }
    }
}
