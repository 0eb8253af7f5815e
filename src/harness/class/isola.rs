//! Exercises for the Isola handout, on its 7×7 board.

use std::collections::BTreeSet;

use super::question::{Board, Key};
use crate::platform::SeededRng;

const SIDE: usize = 7;
const MAX_ITEMS: usize = 12;

type Square = (usize, usize);

fn squares() -> Vec<Square> {
    (1..=SIDE).flat_map(|y| (1..=SIDE).map(move |x| (x, y))).collect()
}

/// Those off the board too.
fn around((x, y): Square) -> impl Iterator<Item = Square> {
    (y - 1..=y + 1).flat_map(move |y| (x - 1..=x + 1).map(move |x| (x, y))).filter(move |&other| other != (x, y))
}

fn spelt(squares: &[Square]) -> BTreeSet<String> {
    squares.iter().map(|(x, y)| format!("({x},{y})")).collect()
}

fn exactly(needed: BTreeSet<String>) -> Key {
    Key::Set { needed, spare: BTreeSet::new() }
}

fn without_picture(inputs: String, key: Key, size: (usize, usize)) -> Board {
    Board { picture: inputs.clone(), inputs, key, size, depth: 0 }
}

/// The item at a place in a list, whose items are letters or squares.
pub fn item(rng: &mut SeededRng) -> Board {
    let mut items: Vec<String> = match rng.percent(70) {
        true => ('a'..='z').map(String::from).collect(),
        false => spelt(&squares()).into_iter().collect(),
    };
    rng.shuffle(&mut items);
    items.truncate(2 + rng.below(MAX_ITEMS - 1));
    let place = rng.below(items.len());
    let inputs = format!("N = {}, List = [{}]", place + 1, items.join(","));
    without_picture(inputs, exactly([items[place].clone()].into()), (items.len(), place))
}

/// The neighbours of distinct squares. Those off the board may be given, since the board itself weeds them out.
pub fn neighbours(count: usize, rng: &mut SeededRng) -> Vec<Board> {
    let mut centres = squares();
    rng.shuffle(&mut centres);
    let board = |&(x, y): &Square| {
        let (on, off): (Vec<_>, Vec<_>) = around((x, y)).partition(|square| squares().contains(square));
        let key = Key::Set { needed: spelt(&on), spare: spelt(&off) };
        without_picture(format!("X = {x}, Y = {y}"), key, (on.len(), x + y))
    };
    centres.iter().take(count).map(board).collect()
}

struct Position {
    computer: Square,
    human: Square,
    empty: Vec<Square>,
}

impl Position {
    /// One that `suits`, in which c cannot step to all its neighbours.
    fn random(rng: &mut SeededRng, suits: fn(&Self) -> bool) -> Self {
        loop {
            let mut all = squares();
            rng.shuffle(&mut all);
            let beside: Vec<Square> = around(all[0]).filter(|square| all.contains(square)).collect();
            let (computer, human) = (all[0], if rng.percent(40) { rng.pick(&beside) } else { all[1] });
            let crossed = rng.below(all.len() - 8);
            let empty = all.into_iter().skip(1 + crossed).filter(|&square| square != human).collect();
            let position = Self { computer, human, empty };
            if position.steps().len() < beside.len() && suits(&position) {
                return position;
            }
        }
    }

    fn steps(&self) -> Vec<Square> {
        around(self.computer).filter(|square| self.empty.contains(square)).collect()
    }

    fn mark(&self, square: Square) -> char {
        match square {
            _ if square == self.computer => 'c',
            _ if square == self.human => 'h',
            _ if self.empty.contains(&square) => '-',
            _ => 'x',
        }
    }

    /// `others` are the inputs besides the board.
    fn board(&self, others: &str, key: Key) -> Board {
        let tuples: Vec<String> = squares().iter().map(|&(x, y)| format!("({x},{y},{})", self.mark((x, y)))).collect();
        let row = |y| format!("{y}{}\n", String::from_iter((1..=SIDE).flat_map(|x| [' ', self.mark((x, y))])));
        Board {
            picture: format!("{}  1 2 3 4 5 6 7\n{others}", String::from_iter((1..=SIDE).rev().map(row))),
            inputs: format!("Board = [{}], {others}", tuples.join(",")),
            key,
            size: (tuples.len() - self.empty.len(), 0),
            depth: 0,
        }
    }

    fn place(&self) -> String {
        format!("X = {}, Y = {}", self.computer.0, self.computer.1)
    }
}

/// The squares that c can step to, if any.
pub fn options(rng: &mut SeededRng) -> Board {
    let position = Position::random(rng, |_| true);
    position.board(&position.place(), exactly(spelt(&position.steps())))
}

/// One of at least two steps.
pub fn step(rng: &mut SeededRng) -> Board {
    let position = Position::random(rng, |position| position.steps().len() > 1);
    let steps = spelt(&position.steps());
    let options = Vec::from_iter(steps.iter().map(String::as_str)).join(",");
    position.board(&format!("{}, Options = [{options}]", position.place()), Key::Choice(steps))
}

/// A square to cross. Half the board is taken, so that a blind choice soon hits one that is.
pub fn cross(rng: &mut SeededRng) -> Board {
    let position = Position::random(rng, |position| position.empty.len() <= SIDE * SIDE / 2);
    position.board(&position.place(), Key::Choice(spelt(&position.empty)))
}
