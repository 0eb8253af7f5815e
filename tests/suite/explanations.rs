//! Reviews and their reasons, each against a slow version that knows only the rules.

use std::collections::BTreeSet;

use crossdrop::Reason::{self, *};
use crossdrop::{
    Cell, Connect4, Connect4Rules, Game, Grade, GradedMove, Isola, IsolaRules, Rules, Score, Search, Square, Status,
};

use crate::support::data;

fn after<R: Rules>(game: &Game<R>, moves: &[R::Move]) -> Game<R> {
    let mut next = game.clone();
    moves.iter().for_each(|&chosen| next.play(chosen).unwrap());
    next
}

fn wins<R: Rules>(game: &Game<R>, chosen: R::Move) -> bool {
    matches!(after(game, &[chosen]).status(), Status::Winner(_))
}

fn can_win<R: Rules>(game: &Game<R>) -> bool {
    game.legal_moves().into_iter().any(|chosen| wins(game, chosen))
}

/// Plays games between levels 3 to 7, and as many with some random moves, and checks every reason. Returns the reasons that were seen.
fn check_reviews<R: Rules>(
    rules: &R,
    games: u64,
    holds: fn(&Game<R>, &GradedMove<R::Move>, Reason) -> bool,
) -> BTreeSet<Reason> {
    let (search, mut seen, mut blunders, mut explained) = (Search::new().hash_mb(2), BTreeSet::new(), 0, 0);
    for seed in 0..games {
        let mut game = Game::with_seed(rules, seed).unwrap();
        let mut position = game.clone();
        while let Status::Turn(player) = game.status() {
            let level =
                if seed % 2 == 1 && game.moves().len() % 3 == 0 { 0 } else { 3 + (seed as usize + 2 * player) % 5 };
            let chosen = game.move_at_level(level, &search).unwrap();
            game.play(chosen).unwrap();
        }
        for graded in game.review(&search.clone().nodes(100_000)).unwrap().moves {
            let (next, is_mistake) = (after(&position, &[graded.played]), graded.grade >= Grade::Inaccuracy);
            let has = |reason| graded.reasons.contains(&reason);
            let is_win = wins(&position, graded.played);
            assert_eq!(
                [Wins, MissesWin, AllowsWin].map(has),
                [is_win, !is_win && can_win(&position), can_win(&next)],
                "{position}"
            );
            for &reason in graded.reasons.iter().filter(|reason| ![Wins, MissesWin, AllowsWin].contains(reason)) {
                assert!(holds(&position, &graded, reason), "{reason} in {graded:?} on\n{position}");
            }
            assert!(graded.text.ends_with('.') && graded.refutation.is_empty() != is_mistake, "{graded:?}");
            assert!(!has(MissesWin) || is_mistake, "{graded:?}");
            blunders += usize::from(graded.grade == Grade::Blunder);
            explained +=
                usize::from(graded.grade == Grade::Blunder && graded.reasons.iter().any(|&reason| reason < SlowerWin));
            seen.extend(graded.reasons);
            position = next;
        }
    }
    assert!(blunders >= 20 && 100 * explained >= 80 * blunders, "{explained} of {blunders}");
    seen
}

/// The empty cells, from 1, in which a piece of `player` would make four in a row.
fn slow_threats(game: &Connect4, player: usize) -> Vec<(usize, usize)> {
    let (cells, [width, height]) = (game.cells(), [0, 1].map(|axis| game.size()[axis] as isize));
    let cell = |x, y| ((0..width).contains(&x) && (0..height).contains(&y)).then(|| cells[(y * width + x) as usize]);
    let completes = |&(x, y): &(isize, isize)| {
        let line = |(dx, dy): (isize, isize), first: isize| {
            (first..first + 4).all(|step| step == 0 || cell(x + step * dx, y + step * dy) == Some(Cell::Piece(player)))
        };
        let is_open = (y..height).all(|above| cell(x, above) == Some(Cell::Empty));
        is_open && [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|way| (-3..=0).any(|first| line(way, first)))
    };
    let spots = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
    spots.filter(completes).map(|(x, y)| (x as usize + 1, y as usize + 1)).collect()
}

fn landing(game: &Connect4, column: usize) -> (usize, usize) {
    (column, 1 + game.cells().chunks(game.size()[0]).filter(|row| row[column - 1] != Cell::Empty).count())
}

/// Whether the player who is not to move could win with a drop.
fn is_threatened(game: &Connect4) -> bool {
    let Status::Turn(player) = game.status() else { return false };
    game.legal_moves().into_iter().any(|column| slow_threats(game, 3 - player).contains(&landing(game, column)))
}

/// Whether a drop wins against every reply by at most `threats` direct threats.
fn forces(game: &Connect4, column: usize, threats: usize) -> bool {
    let next = after(game, &[column]);
    let goes_on = |game: Connect4| {
        can_win(&game)
            || (threats > 1 && game.legal_moves().into_iter().any(|column| forces(&game, column, threats - 1)))
    };
    is_threatened(&next) && next.legal_moves().into_iter().all(|reply| goes_on(after(&next, &[reply])))
}

fn runs_out(game: &Connect4, line: &[usize]) -> bool {
    (1..=line.len()).step_by(2).map(|played| after(game, &line[..played])).any(|game| {
        let columns = game.legal_moves();
        !columns.is_empty()
            && !is_threatened(&game)
            && columns.into_iter().all(|column| can_win(&after(&game, &[column])))
    })
}

fn connect4_holds(game: &Connect4, graded: &GradedMove<usize>, reason: Reason) -> bool {
    let (played, best, next, own) = (graded.played, graded.best_line[0], after(game, &[graded.played]), graded.player);
    assert_eq!(game.threats(own).unwrap(), slow_threats(game, own));
    let gains = |game: &Connect4, column, player, known: &Connect4| {
        slow_threats(&after(game, &[column]), player).iter().any(|spot| !slow_threats(known, player).contains(spot))
    };
    let score = |column| {
        game.clone()
            .column_scores(&Search::new().hash_mb(1))
            .unwrap()
            .into_iter()
            .find(|&(other, _)| other == column)
            .unwrap()
            .1
    };
    match reason {
        Blocks => slow_threats(game, 3 - own).contains(&landing(game, played)),
        DoubleThreat => forces(game, played, 1),
        MissesDoubleThreat => forces(game, best, 1),
        AllowsDoubleThreat => next.legal_moves().into_iter().any(|reply| forces(&next, reply, 1)),
        MissesForcingWin => forces(game, best, 20),
        AllowsForcingWin => forces(&next, graded.refutation[0], 20),
        SpoilsThreat => slow_threats(&next, own).contains(&landing(&next, played)),
        MissesThreat => gains(game, best, own, &next),
        AllowsThreat => gains(&next, graded.refutation[0], 3 - own, &next),
        RunsOut => runs_out(&next, &graded.refutation),
        MissesRunOut => runs_out(game, &graded.best_line),
        OpensCell => graded.refutation[0] == played,
        LeavesCell => landing(&next, graded.refutation[0]) == landing(game, best),
        SlowerWin | QuickerLoss => score(played) < score(best),
        _ => false,
    }
}

#[test]
fn every_reason_in_connect_four_is_a_fact() {
    let mut rules = Connect4Rules::default();
    rules.size = [6, 4];
    let seen = check_reviews(&rules, 60, connect4_holds);
    let wanted = [Blocks, DoubleThreat, AllowsDoubleThreat, SpoilsThreat, AllowsThreat, MissesThreat, RunsOut];
    assert!(wanted.iter().all(|reason| seen.contains(reason)), "{seen:?}");
    // Four rows are too few for a run of threats.
    for (moves, column, reason) in
        [("2624753735223366111136", 6, AllowsForcingWin), ("26247537352233661111366", 3, MissesForcingWin)]
    {
        let mut game = Connect4::from_moves(moves).unwrap();
        let graded = game.why(Some(column), &Search::new()).unwrap();
        assert!(graded.reasons[0] == reason && connect4_holds(&game, &graded, reason), "{graded:?}");
    }
}

/// How many steps a player needs to each square.
fn distances(game: &Isola, player: usize) -> Vec<Option<usize>> {
    let (cells, width) = (game.cells(), game.size()[0]);
    let touch = |a: usize, b: usize| (a % width).abs_diff(b % width) <= 1 && (a / width).abs_diff(b / width) <= 1;
    let mut far = Vec::from_iter(cells.iter().map(|&cell| (cell == Cell::Piece(player)).then_some(0)));
    for steps in 0..cells.len() {
        let is_next = |to: usize| (0..cells.len()).any(|from| far[from] == Some(steps) && touch(from, to));
        far = (0..cells.len())
            .map(|to| far[to].or((cells[to] == Cell::Empty && is_next(to)).then_some(steps + 1)))
            .collect();
    }
    far.into_iter().map(|steps| steps.filter(|&steps| steps > 0)).collect()
}

fn isola_holds(game: &Isola, graded: &GradedMove<crossdrop::Turn>, reason: Reason) -> bool {
    let (own, played, best) = (graded.player, graded.played, graded.best_line[0]);
    let (next, better) = (after(game, &[played]), after(game, &[best]));
    let both = |game: &Isola| distances(game, own).into_iter().zip(distances(game, 3 - own));
    let room = |game: &Isola, player| distances(game, player).iter().flatten().count();
    assert_eq!(game.room(own).len(), room(game, own));
    let parted = |game: &Isola| {
        both(game).all(|(a, b)| a.is_none() || b.is_none()).then(|| room(game, own).cmp(&room(game, 3 - own)))
    };
    let exits = |game: &Isola| distances(game, own).into_iter().filter(|&steps| steps == Some(1)).count();
    let ground = |game: &Isola| both(game).map(|(a, b)| b.unwrap_or(99).cmp(&a.unwrap_or(99)) as i32).sum::<i32>();
    let touch = |a: Square, b: Square| a.x.abs_diff(b.x) <= 1 && a.y.abs_diff(b.y) <= 1;
    let rival = game.cells().iter().position(|&cell| cell == Cell::Piece(3 - own)).unwrap();
    let rival = (rival % game.size()[0] + 1, rival / game.size()[0] + 1).into();
    let rivals_exits = |game: &Isola| both(game).filter(|&(_, steps)| steps == Some(1)).count();
    let square = |number: usize| Square::from((number % game.size()[0] + 1, number / game.size()[0] + 1));
    let paths = |game: &Isola, player| {
        let far = Vec::from_iter(distances(game, player).into_iter().enumerate());
        let seconds = |first| {
            far.iter()
                .filter(|&&(to, steps)| steps.is_some() && to != first && touch(square(first), square(to)))
                .count()
        };
        far.iter().filter(|(_, steps)| *steps == Some(1)).map(|&(first, _)| seconds(first) as i32).sum::<i32>()
    };
    let is_behind = |game: &Isola| parted(game).is_some_and(|order| order.is_lt());
    match (reason, graded.before, graded.after) {
        (CutsOff, ..) => parted(&next).is_some_and(|order| order.is_gt()),
        (CutOff, ..) => is_behind(&next),
        (MissesCutOff, ..) => parted(&better).is_some_and(|order| order.is_gt()),
        (AllowsCutOff, ..) => {
            (1..=graded.refutation.len()).any(|turns| is_behind(&after(&next, &graded.refutation[..turns])))
        }
        (LastExit, ..) => exits(&after(&next, &graded.refutation[..1])) == 1,
        (BlocksSelf, ..) => touch(played.step, played.cross) && !touch(rival, played.cross),
        (LeavesExit, ..) => [best.step, best.cross].contains(&graded.refutation[0].step),
        (FewerExits, ..) => exits(&next) < exits(&better),
        (GivesExits, ..) => rivals_exits(&next) > rivals_exits(&better),
        (FewerPaths, ..) => paths(&next, own) - paths(&next, 3 - own) < paths(&better, own) - paths(&better, 3 - own),
        (GivesGround, ..) => ground(&next) < ground(&better),
        (SlowerWin, Score::Mate(turns), _) => turns > 2 || !ends_within(&next, 2 * turns - 2),
        (QuickerLoss, _, Score::Mate(turns)) => turns < -2 || !ends_within(&better, -2 * turns - 1),
        _ => false,
    }
}

/// Whether the side that makes the last of `plies` moves can force a win by then.
fn ends_within(game: &Isola, plies: i32) -> bool {
    let mut ends = game.legal_moves().into_iter().map(|turn| ends_within(&after(game, &[turn]), plies - 1));
    match game.status() {
        Status::Turn(_) if plies == 0 => false,
        _ if plies % 2 == 1 => ends.any(|ends| ends),
        _ => ends.all(|ends| ends),
    }
}

#[test]
fn every_reason_in_isola_is_a_fact() {
    let mut rules = IsolaRules::default();
    rules.size = [4, 4, 1];
    let seen = check_reviews(&rules, 20, isola_holds);
    assert!(
        [CutsOff, AllowsCutOff, LastExit, LeavesExit, FewerExits, GivesGround]
            .iter()
            .all(|reason| seen.contains(reason)),
        "{seen:?}"
    );
}

#[test]
fn a_move_in_a_lost_position_is_not_blamed_and_does_not_end_a_retry() {
    let mut game = Isola::read(std::fs::read(data("isola-lost-at-29.game")).unwrap()).unwrap();
    let later = game.moves().split_off(28);
    game.goto(28).unwrap();
    let mut game = after(&Isola::from_fen(&game.to_fen().unwrap()).unwrap(), &later);
    let graded = game.review(&Search::new().nodes(400_000)).unwrap().moves.remove(0);
    assert!(
        matches!(graded.after, Score::Mate(..0)) && graded.grade <= Grade::Good && !graded.holds && !graded.retry,
        "{graded:?}"
    );
}

#[test]
fn a_bound_is_not_taken_for_an_exact_distance() {
    let turns =
        "1 2 1 cross 1 2 2,2 1 1 cross 1 1 2,2 2 2 cross 2 2 1,3 2 1 cross 1 2 1,1 1 1 cross 3 1 1,3 2 2 cross 2 1 2";
    let mut game = Isola::read(format!("newgame size=3x2x2\nmove {}", turns.replace(',', "\nmove "))).unwrap();
    assert_eq!(game.review(&Search::new()).unwrap().moves[2].grade, Grade::Best);
}

#[test]
fn a_player_who_was_lost_throughout_has_no_accuracy() {
    let review = Connect4::from_moves("414141").unwrap().review(&Search::new()).unwrap();
    assert_eq!((review.accuracy, review.moves[5].grade), (vec![Some(100), None], Grade::Inaccuracy));
}
