//! What the searches claim, against brute force with its own rules, and what they do with a clock.

use std::collections::HashMap;
use std::hash::Hash;

use crossdrop::Engine;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::support::fields;

trait Position: Copy + Eq + Hash {
    /// The position after each legal move, with the move as the engine prints it.
    fn moves(&self) -> Vec<(String, Self)>;
    /// With no legal move: whether that is a loss, and not a draw.
    fn is_lost(&self) -> bool;
}

/// A score that grows with a quicker win and a slower loss: `FAR` less the plies to the end, or 0 for a draw.
const FAR: i32 = 1000;

fn value<P: Position>(position: P, known: &mut HashMap<P, i32>) -> i32 {
    if let Some(&value) = known.get(&position) {
        return value;
    }
    let best = position.moves().into_iter().map(|(_, next)| -value(next, known)).max();
    let value = best.map_or(if position.is_lost() { -FAR } else { 0 }, |best| best - best.signum());
    known.insert(position, value);
    value
}

/// The mover's own turns to the end, as `mate N` counts them.
fn mate_in(value: i32) -> i32 {
    value.signum() * ((FAR - value.abs() + 1) / 2)
}

fn mate_of(info: &str) -> Option<i32> {
    info.split_once("score mate ")?.1.split(' ').next()?.parse().ok()
}

fn ask(engine: &mut Engine, command: &str) -> Vec<String> {
    engine.execute(command).unwrap_or_else(|cause| panic!("{command}: {cause}"))
}

/// Every `mate N` is true, and the move given keeps the last one. Returns that and the true distance.
fn check_mates<P: Position>(position: P, reply: &[String], known: &mut HashMap<P, i32>) -> (Option<i32>, i32) {
    let truth = mate_in(value(position, known));
    let claims: Vec<i32> = reply.iter().filter_map(|line| mate_of(line)).collect();
    let holds = |claim: i32, truth: i32| claim.signum() == truth.signum() && claim.abs() >= truth.abs();
    assert!(claims.iter().all(|&claim| holds(claim, truth)), "mate {truth}: {reply:#?}");
    if let Some(&claim) = claims.last().filter(|&&claim| claim > 0) {
        let played = position.moves().into_iter().find(|(name, _)| name == fields(reply, "bestmove")[0]).unwrap().1;
        let after = -value(played, known);
        assert!(holds(claim, mate_in(after - after.signum())), "mate {truth}: {reply:#?}");
    }
    (claims.last().copied(), truth)
}

/// Connect Four on 5×4. A column's cells run from the floor, and the mover's pieces are 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Drops([[i8; 4]; 5]);

impl Position for Drops {
    fn moves(&self) -> Vec<(String, Self)> {
        let drop = |column: usize| {
            let mut next = self.0.map(|cells| cells.map(|cell| -cell));
            *next[column].iter_mut().find(|cell| **cell == 0)? = -1;
            Some(((column + 1).to_string(), Self(next)))
        };
        if self.is_lost() { Vec::new() } else { (0..5).filter_map(drop).collect() }
    }

    fn is_lost(&self) -> bool {
        let is_theirs = |x: i32, y: i32| self.0.get(x as usize).and_then(|cells| cells.get(y as usize)) == Some(&-1);
        let starts_line = |x, y| {
            [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|(dx, dy)| (0..4).all(|n| is_theirs(x + n * dx, y + n * dy)))
        };
        (0..5).any(|x| (0..4).any(|y| is_theirs(x, y) && starts_line(x, y)))
    }
}

#[test]
fn a_connect_four_mate_has_its_true_distance() {
    let (mut rng, mut known, mut engine) = (ChaCha8Rng::seed_from_u64(1), HashMap::new(), Engine::with_seed(1));
    let mut distances = Vec::new();
    ask(&mut engine, "c4 new size=5x4");
    for _ in 0..100 {
        let (mut position, mut columns) = (Drops::default(), String::new());
        while columns.len() < 9 && !position.is_lost() {
            let mut moves = position.moves();
            let (column, next) = moves.swap_remove(rng.random_range(..moves.len()));
            (position, columns) = (next, columns + &column);
        }
        if position.is_lost() {
            continue;
        }
        ask(&mut engine, &format!("c4 position {columns}"));
        check_mates(position, &ask(&mut engine, "c4 hint depth 3"), &mut known);
        check_mates(position, &ask(&mut engine, "c4 hint nodes 60"), &mut known);
        let (claim, truth) = check_mates(position, &ask(&mut engine, "c4 hint"), &mut known);
        assert_eq!(claim.unwrap_or(0), truth, "{columns}");
        distances.push(truth);
    }
    assert!([-5, 0, 1, 5, 6].iter().all(|distance| distances.contains(distance)), "{distances:?}");
}

const SIDE: usize = 4;
const SQUARES: usize = SIDE * SIDE;

/// Isola on 4×4. A player who is out stays in `seats` as an obstacle.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Steps<const PLAYERS: usize> {
    is_empty: [bool; SQUARES],
    seats: [usize; PLAYERS],
    is_in: [bool; PLAYERS],
    mover: usize,
}

impl<const PLAYERS: usize> Steps<PLAYERS> {
    /// Every player has a step.
    fn random(rng: &mut ChaCha8Rng, empty: usize) -> Self {
        loop {
            let squares = rand::seq::index::sample(rng, SQUARES, PLAYERS + empty).into_vec();
            let position = &Self {
                is_empty: std::array::from_fn(|square| squares[PLAYERS..].contains(&square)),
                seats: std::array::from_fn(|seat| squares[seat]),
                is_in: [true; PLAYERS],
                mover: rng.random_range(..PLAYERS),
            };
            if (0..PLAYERS).all(|mover| Self { mover, ..*position }.steps().next().is_some()) {
                return *position;
            }
        }
    }

    fn steps(&self) -> impl Iterator<Item = usize> {
        let from = self.seats[self.mover];
        let is_near = move |to: usize| (to % SIDE).abs_diff(from % SIDE) < 2 && (to / SIDE).abs_diff(from / SIDE) < 2;
        (0..SQUARES).filter(move |&to| self.is_empty[to] && is_near(to))
    }

    fn fen(&self) -> String {
        let mut board = String::new();
        for square in (0..SIDE).rev().flat_map(|row| row * SIDE..(row + 1) * SIDE) {
            match (self.seats.iter().position(|&seat| seat == square), board.chars().last()) {
                (Some(seat), _) => board.push(['P', 'p', 'Q'][seat]),
                (None, _) if !self.is_empty[square] => board.push('*'),
                (None, Some(run @ '1'..='3')) => {
                    board.replace_range(board.len() - 1.., &((run as u8 + 1) as char).to_string())
                }
                (None, _) => board.push('1'),
            }
            board.extend((square % SIDE == SIDE - 1 && square >= SIDE).then_some('/'));
        }
        format!("{board} {}", ["w", "b", "3"][self.mover])
    }

    /// Whether `seat` wins, when the others all play for it or all against it.
    fn wins(mut self, seat: usize, is_helped: bool, known: &mut HashMap<(Self, usize, bool), bool>) -> bool {
        if !self.is_in[seat] || self.is_in.iter().filter(|is_in| **is_in).count() == 1 {
            return self.is_in[seat];
        }
        if !self.is_in[self.mover] || self.steps().next().is_none() {
            (self.is_in[self.mover], self.mover) = (false, (self.mover + 1) % PLAYERS);
            return self.wins(seat, is_helped, known);
        }
        if let Some(&wins) = known.get(&(self, seat, is_helped)) {
            return wins;
        }
        let mut results = self.moves().into_iter().map(|(_, next)| next.wins(seat, is_helped, known));
        let wins = if is_helped || self.mover == seat { results.any(|wins| wins) } else { results.all(|wins| wins) };
        known.insert((self, seat, is_helped), wins);
        wins
    }
}

impl<const PLAYERS: usize> Position for Steps<PLAYERS> {
    fn moves(&self) -> Vec<(String, Self)> {
        let name = |square: usize| format!("{} {}", square % SIDE + 1, square / SIDE + 1);
        let mut moves = Vec::new();
        for step in self.steps() {
            let mut stepped = Self { mover: (self.mover + 1) % PLAYERS, ..*self };
            stepped.is_empty.swap(step, self.seats[self.mover]);
            stepped.seats[self.mover] = step;
            for cross in (0..SQUARES).filter(|&cross| stepped.is_empty[cross]) {
                let mut next = stepped;
                next.is_empty[cross] = false;
                moves.push((format!("{} cross {}", name(step), name(cross)), next));
            }
        }
        moves
    }

    fn is_lost(&self) -> bool {
        true
    }
}

/// `mate N` promises a win within N turns, and a proof need not find the quickest. A short one is exact.
#[test]
fn an_isola_mate_is_never_nearer_than_the_truth() {
    let (mut rng, mut known, mut engine) = (ChaCha8Rng::seed_from_u64(2), HashMap::new(), Engine::with_seed(2));
    let mut distances = Vec::new();
    for _ in 0..100 {
        let position = Steps::<2>::random(&mut rng, 7);
        ask(&mut engine, &format!("position fen {}", position.fen()));
        check_mates(position, &ask(&mut engine, "hint depth 2"), &mut known);
        check_mates(position, &ask(&mut engine, "hint nodes 100"), &mut known);
        let (claim, truth) = check_mates(position, &ask(&mut engine, "hint"), &mut known);
        assert!(claim.is_some() && (truth != 1 || claim == Some(1)), "{}: {claim:?}, not {truth}", position.fen());
        distances.push(truth);
    }
    assert!([-2, -1, 1, 2, 3].iter().all(|distance| distances.contains(distance)), "{distances:?}");
}

#[test]
fn with_three_players_a_win_holds_against_all_and_a_loss_despite_their_help() {
    let (mut rng, mut known, mut engine) = (ChaCha8Rng::seed_from_u64(3), HashMap::new(), Engine::with_seed(3));
    let mut results = Vec::new();
    for round in 0..300 {
        let position = Steps::<3>::random(&mut rng, 2 + round % 5);
        ask(&mut engine, &format!("position fen {}", position.fen()));
        let reply = ask(&mut engine, "solve");
        let truth = match [false, true].map(|is_helped| position.wins(position.mover, is_helped, &mut known)) {
            [true, _] => "win",
            [false, true] => "unknown",
            [false, false] => "loss",
        };
        assert_eq!(fields(&reply, "result"), [truth], "{}", position.fen());
        let is_given = |(name, _): &(String, _)| fields(&reply, "bestmove") == [name];
        let played = position.moves().into_iter().find(is_given);
        assert!(truth != "win" || played.unwrap().1.wins(position.mover, false, &mut known), "{}", position.fen());
        results.push(truth);
    }
    assert!(["win", "unknown", "loss"].iter().all(|result| results.contains(result)));
}

/// The clocks here are either spent or days long, so that the count of nodes tells which one was used.
#[test]
fn a_search_spends_only_the_time_that_its_mover_has() {
    const NODES: u64 = 30_000;
    let games: [(&[&str], &str, [&str; 2]); 4] = [
        (&["newgame size=9"], "hint", ["w", "b"]),
        (&["newgame size=9 first=h"], "hint", ["b", "w"]),
        (&["c4 new size=9x7"], "c4 hint", ["w", "b"]),
        (&["c4 new size=9x7", "c4 drop 5"], "c4 hint", ["p2", "p1"]),
    ];
    for (set_up, search, [own, other]) in games {
        let nodes = |clocks: &str| {
            let mut engine = Engine::with_seed(4);
            set_up.iter().for_each(|command| _ = ask(&mut engine, command));
            ask(&mut engine, "setoption name Move Overhead value 5000");
            let clocks = clocks.replace("OWN", own).replace("OTHER", other).replace("DAYS", "900000000");
            let reply = ask(&mut engine, &format!("{search} nodes {NODES} {clocks}"));
            assert_eq!(fields(&reply, "bestmove").len(), 1);
            let counts = reply.iter().filter_map(|line| line.split_once(" nodes ")?.1.split(' ').next()?.parse().ok());
            counts.max().unwrap_or(0u64)
        };
        let (unhurried, hurried) = (nodes(""), nodes("movetime 0"));
        assert!(hurried < unhurried / 2, "{set_up:?}: {hurried} and {unhurried}");
        for ample in ["OWNtime DAYS OTHERtime 0", "OWNtime DAYS movestogo 0", "OWNtime DAYS OWNinc DAYS movestogo 1"] {
            assert_eq!(nodes(ample), unhurried, "{set_up:?} {ample}");
        }
        // An increment comes only after the move, and the overhead is never spent.
        for spent in ["OWNtime 0 OTHERtime DAYS", "OWNtime -5", "OWNtime 0 OWNinc DAYS", "OWNtime 5000 movestogo 1"] {
            assert!(nodes(spent) <= hurried, "{set_up:?} {spent}");
        }
    }
}
