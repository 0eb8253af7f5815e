use super::plain::Plain;
use super::*;
use crate::board::{Shape, Step, with_words};
use crate::isola::tests::{Oracle, random_game_of, styles};
use crate::isola::{Cell, Cross, Game, Player, Start, Style, fen};
use crate::platform::{Instant, MEGABYTE, SeededRng};
use crate::search::{Job, ScoredLine, SearchParams, Verdict};

fn trails() -> impl Iterator<Item = Style> + Clone {
    styles().filter(|style| style.cross == Cross::Trail)
}

fn free_start(step: Step, width: usize, height: usize) -> Game {
    let style = Style { step, cross: Cross::Trail, start: Start::Free };
    Game::standard().restarted_as(style, Shape::flat(width, height), 2, Player(0), false).unwrap()
}

fn with_trail<const N: usize, R>(game: &Game, work: impl FnOnce(&Trail<N>, &Position<N>) -> R) -> R {
    let (rules, [proofs, memory]) = (game.rules().resized(), [(); 2].map(|()| Memory::new(MEGABYTE).unwrap()));
    work(&Trail::new(&rules, &proofs, Table { memory: &memory, age: 1 }), &game.position().resized())
}

fn solve(game: &Game, nodes: u64) -> Option<Option<Turn>> {
    with_words!(game.shape().squares(), N => with_trail::<N, _>(game, |trail, position| {
        trail.solve(position, Job::unattended().unlimited().with_nodes(nodes))
    }))
}

fn choose(game: &Game, nodes: u64, lines: usize, proofs: bool) -> Vec<ScoredLine<Turn>> {
    let job = Job::unattended();
    let budget = job.unlimited().with_nodes(nodes);
    let params =
        SearchParams { budget, soft_budget: budget, depth: 100, lines, only: &[], threads: 1, proofs, report: &|_| () };
    with_words!(game.shape().squares(), N => with_trail::<N, _>(game, |trail, position| trail.choose(position, &params)))
}

fn plainly_wins(game: &Game) -> bool {
    with_words!(game.shape().squares(), N => Plain::<N>::default().wins(&game.rules().resized(), &game.position().resized()))
}

fn after(game: &Game, turn: Turn) -> Game {
    assert!(game.rules().turns(game.position()).any(|legal| legal == turn));
    let mut next = game.clone();
    next.play(turn);
    next
}

fn assert_solved_rightly(game: &Game) {
    let win = solve(game, u64::MAX).unwrap();
    let last = win.map_or(game.clone(), |turn| after(game, turn));
    assert!(!plainly_wins(&last), "{:?} {}", game.rules().style, fen::write(game, true));
}

/// 150 ms buys about 4.5 million nodes.
fn assert_wins_within_a_move(game: &Game) {
    assert!(matches!(choose(game, 4_000_000, 1, true)[0].verdict, Verdict::Mate(1..)), "{}", fen::write(game, true));
}

/// The games after each first placement on a square board, leaving out copies by symmetry.
fn first_placements(start: &Game) -> Vec<Game> {
    let squares = (0..start.shape().width.div_ceil(2)).flat_map(|x| (0..=x).map(move |y| start.shape().at(x, y, 0)));
    squares.map(|square| after(start, Turn::to(square))).collect()
}

/// A game of any size with only about `squares` left, near each other and perhaps in several regions.
fn cut_down(game: &Game, squares: usize, rng: &mut SeededRng) -> Game {
    let (shape, mut walker, mut kept) = (game.shape(), game.position().piece(game.position().mover), Vec::new());
    for _ in 0..squares + 2 {
        let fresh = kept.iter().fold(game.rules().geometry.all, |fresh, &square| fresh.without(square));
        let near: Vec<_> = game.rules().moves.from(walker, fresh).into_iter().collect();
        kept.extend((!near.is_empty()).then(|| rng.pick(&near)));
        walker = rng.pick(&kept);
    }
    rng.shuffle(&mut kept);
    let mut cells = vec![Cell::Crossed; shape.squares()];
    for (place, &square) in kept.iter().enumerate() {
        cells[usize::from(square)] = if place < 2 { Cell::Piece(Player(place as u8)) } else { Cell::Empty };
    }
    let (style, mover) = (game.rules().style, Player(0));
    let setup = crate::isola::game::Setup { shape, cells, mover, out: Vec::new(), fixed: Vec::new(), style, seats: 2 };
    game.set_up(&setup).unwrap_or_else(|_| game.clone())
}

/// Each case's game, and its winning turns as the protocol spells them.
fn known_values() -> Vec<(Game, Vec<String>)> {
    #[derive(serde::Deserialize)]
    struct Case {
        step: String,
        fen: String,
        winning: Vec<String>,
    }
    let read = |line| {
        let case: Case = serde_json::from_str(line).unwrap();
        (fen::read(&free_start(case.step.parse().unwrap(), 7, 7), &case.fen, &[]).unwrap(), case.winning)
    };
    include_str!("../../../tests/data/isolation_values.jsonl").lines().map(read).collect()
}

#[test]
fn the_prover_agrees_with_the_plain_search() {
    let mut rng = SeededRng::new(1);
    for (round, style) in trails().cycle().take(540).enumerate() {
        let squares = [18, 30, 15][style.step as usize];
        let game = match round / 6 % 6 {
            0..3 => random_game_of(style, &mut rng, [7, 7, 1], 2, squares),
            3 => random_game_of(style, &mut rng, [3, 3, 3], 2, squares.min(20)),
            kind => {
                let large = random_game_of(style, &mut rng, [[14, 12, 1], [12, 12, 5]][kind - 4], 2, usize::MAX);
                cut_down(&large, squares.min(22), &mut rng)
            }
        };
        assert_solved_rightly(&game);
    }
}

#[test]
fn every_pair_of_placements_on_small_boards_agrees_with_the_plain_search() {
    for (step, width, height) in
        [(Step::King, 4, 4), (Step::King, 3, 5), (Step::Queen, 4, 3), (Step::Queen, 4, 4), (Step::Knight, 5, 4)]
    {
        let start = free_start(step, width, height);
        assert_solved_rightly(&start);
        for one in start.rules().turns(start.position()).map(|turn| after(&start, turn)).take(width * height / 2) {
            assert_solved_rightly(&one);
            one.rules().turns(one.position()).for_each(|turn| assert_solved_rightly(&after(&one, turn)));
        }
    }
}

#[test]
fn a_mirrored_position_is_lost() {
    let (mut rng, mut mirrored) = (SeededRng::new(2), [0; 3]);
    for style in trails().filter(|style| style.start == Start::Free).cycle().take(900) {
        let (width, height) = (3 + rng.below(3), 3 + rng.below(3));
        let mut game = free_start(style.step, width, height);
        let shape = game.shape();
        let flips = rng.pick(&[[true, true], [true, false]]);
        let image = |square| {
            let [x, y, _] = shape.coordinates(square);
            shape.at(if flips[0] { width - 1 - x } else { x }, if flips[1] { height - 1 - y } else { y }, 0)
        };
        while game.require_unfinished().is_ok() {
            let turn = game.random_turn(&mut rng);
            game.play(turn);
            if !game.rules().steps(game.position()).contains(image(turn.step)) {
                break;
            }
            game.play(Turn::to(image(turn.step)));
            let is_mirrored = with_trail::<1, _>(&game, |trail, position| {
                let root = trail.board.root(position);
                root.empty.count() <= 16 && trail.board.is_mirrored(root.empty, root.me, root.foe)
            });
            assert!(!(is_mirrored && plainly_wins(&game)), "{:?} {}", style.step, fen::write(&game, true));
            mirrored[style.step as usize] += usize::from(is_mirrored && game.require_unfinished().is_ok());
        }
    }
    assert!(mirrored.iter().all(|&count| count > 20), "{mirrored:?}");
}

#[test]
fn the_mirror_strategy_settles_large_boards_at_once() {
    let joust = fen::read(&free_start(Step::Knight, 8, 8), "8/8/8/4n3/3N4/8/8/8", &[]).unwrap();
    for game in [joust, free_start(Step::King, 26, 26), free_start(Step::Knight, 10, 9)] {
        assert_eq!(solve(&game, 100), Some(None));
    }
}

#[test]
fn a_mate_is_true_and_its_line_ends_the_game_in_time() {
    let (mut rng, mut mates, mut ended) = (SeededRng::new(3), 0, 0);
    for (round, style) in trails().cycle().take(420).enumerate() {
        let game = random_game_of(style, &mut rng, [6, 6, 1], 2, [13, 22, 11][style.step as usize]);
        let (rules, mut oracle) = (game.rules().resized(), Oracle::default());
        for line in choose(&game, rng.pick(&[1, 300, 3000, 100_000]), 1 + round % 5, round % 7 < 4) {
            let end = line.moves.iter().fold(game.clone(), |game, &turn| after(&game, turn));
            let Verdict::Mate(turns) = line.verdict else { continue };
            let (foe_wins, plies) = oracle.value(&rules, &after(&game, line.moves[0]).position().resized());
            assert_eq!(turns < 0, foe_wins, "{}", fen::write(&game, true));
            assert!(plies / 2 < turns.abs() && line.moves.len().div_ceil(2) as i32 <= turns.abs());
            assert_eq!(oracle.value(&rules, &end.position().resized()).0, (line.moves.len() % 2 == 1) == foe_wins);
            (mates, ended) = (mates + 1, ended + usize::from(end.require_unfinished().is_err()));
        }
    }
    assert!(mates > 300 && ended * 100 >= mates * 98, "{ended} of {mates}");
}

#[test]
fn a_proof_that_is_cut_short_leaves_nothing_false_in_the_table() {
    let mut rng = SeededRng::new(4);
    for style in trails().cycle().take(120) {
        let game = random_game_of(style, &mut rng, [7, 7, 1], 2, [20, 32, 16][style.step as usize]);
        let win = with_trail::<1, _>(&game, |trail, position| {
            (0..).find_map(|tries| trail.solve(position, Job::unattended().unlimited().with_nodes(3 * tries * tries)))
        });
        assert_eq!(win.unwrap().is_some(), plainly_wins(&game), "{}", fen::write(&game, true));
    }
}

#[test]
fn the_known_positions_have_their_values() {
    for (game, winning) in known_values() {
        let is_listed = |turn: Turn| winning.contains(&game.shape().point(turn.step).joined(' ').to_string());
        assert_eq!(solve(&game, u64::MAX).unwrap().map(is_listed), (!winning.is_empty()).then_some(true));
    }
}

#[test]
fn knights_on_7x7_are_placed_well_within_the_nodes_of_a_move() {
    let start = free_start(Step::Knight, 7, 7);
    for nodes in [300_000, 4_000_000] {
        assert_eq!(choose(&start, nodes, 1, true)[0].moves[0].step, start.shape().at(3, 3, 0));
    }
    first_placements(&start).iter().for_each(assert_wins_within_a_move);
}

#[test]
#[ignore = "a benchmark"]
fn time_the_prover_against_the_plain_search() {
    let cases = known_values();
    let time = |wins: fn(&Game) -> bool| {
        let started = Instant::now();
        cases.iter().for_each(|(game, winning)| assert_eq!(wins(game), !winning.is_empty()));
        started.elapsed()
    };
    println!("prover {:?}, plain {:?}", time(|game| solve(game, u64::MAX).unwrap().is_some()), time(plainly_wins));
}

#[test]
#[ignore = "takes half a minute"]
fn the_plain_search_confirms_that_the_second_player_wins_free_starts() {
    for start in [free_start(Step::Queen, 5, 5), free_start(Step::Knight, 7, 7)] {
        for game in first_placements(&start) {
            assert!(!plainly_wins(&after(&game, solve(&game, u64::MAX).unwrap().unwrap())));
        }
    }
}

#[test]
#[ignore = "takes two minutes"]
fn knights_on_7x7_prove_each_won_opening_within_the_nodes_of_a_move() {
    let next = |game: &Game| game.rules().turns(game.position()).map(|turn| after(game, turn)).collect::<Vec<_>>();
    for placed in first_placements(&free_start(Step::Knight, 7, 7)).iter().flat_map(next) {
        let is_won = solve(&placed, u64::MAX).unwrap().is_some();
        if is_won { vec![placed] } else { next(&placed) }.iter().for_each(assert_wins_within_a_move);
    }
}
