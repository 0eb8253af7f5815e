//! The player that courses on Isolation set as the one to beat: alpha-beta with iterative deepening, on its own moves
//! less its opponent's. Like theirs it has no table and does not order its moves. It takes all rivals to be against it.

use std::time::{Duration, Instant};

use super::clock::{Turn, limit_in};
use super::contest::Contest;
use crate::game::Status;
use crate::platform::SeededRng;
use crate::search::MAX_DEPTH;

/// Above any difference in moves.
const WIN: i32 = 1 << 24;
/// It spends one part in so many of its clock.
const CLOCK_SHARE: u64 = 20;
const NODES_BETWEEN_CLOCK_READINGS: u64 = 64;

struct Search<'a, P> {
    root: &'a P,
    nodes_left: u64,
    deadline: Instant,
    /// Whether a line stopped short of the game's end, so that a deeper search could see more.
    has_guessed: bool,
}

/// Whether these words of a `go` name a limit that it keeps to.
pub fn has_limit(words: &str) -> bool {
    ["nodes", "depth", "movetime"].iter().any(|name| limit_in(words, name).is_some())
}

/// The best move of the deepest search that was finished. The game must be unfinished.
pub fn choose<P: Contest>(root: &P, turn: &Turn, rng: &mut SeededRng) -> P::Move {
    let limit = |name| limit_in(&turn.words, name);
    let time = Duration::from_millis(turn.stated_ms / if turn.is_on_clock { CLOCK_SHARE } else { 1 });
    let nodes_left = limit("nodes").unwrap_or(u64::MAX);
    let mut search = Search { root, nodes_left, deadline: Instant::now() + time, has_guessed: true };
    let mut moves = root.legal_moves();
    // The first of equal moves is played.
    let first = rng.below(moves.len());
    moves.rotate_left(first);
    let mut best = moves[0];
    for depth in 1..=limit("depth").unwrap_or(u64::MAX).clamp(1, MAX_DEPTH.into()) as i32 {
        search.has_guessed = false;
        let Some((value, found)) = search.best_of(root, &moves, depth, [-2 * WIN, 2 * WIN]) else { break };
        best = found;
        if value.abs() >= WIN || !search.has_guessed {
            break;
        }
    }
    best
}

impl<P: Contest> Search<'_, P> {
    fn is_own(&self, seat: usize) -> bool {
        self.root.team(seat) == self.root.team(self.root.mover())
    }

    /// The value for the root's mover, within `window`. `None` once the nodes or the time are spent.
    fn value(&mut self, node: &P, depth: i32, window: [i32; 2]) -> Option<i32> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        if self.nodes_left.is_multiple_of(NODES_BETWEEN_CLOCK_READINGS) && Instant::now() >= self.deadline {
            return None;
        }
        match node.standing() {
            Status::Winner(seat) => Some(if self.is_own(seat) { WIN + depth } else { -WIN - depth }),
            Status::Draw => Some(0),
            Status::Turn(_) if depth == 0 => {
                self.has_guessed = true;
                Some(node.lead_in_moves(self.root))
            }
            Status::Turn(_) => Some(self.best_of(node, &node.legal_moves(), depth, window)?.0),
        }
    }

    fn best_of(&mut self, node: &P, moves: &[P::Move], depth: i32, mut window: [i32; 2]) -> Option<(i32, P::Move)> {
        let (side, mut best) = (usize::from(!self.is_own(node.mover())), moves[0]);
        for &legal in moves {
            let value = self.value(&node.after(legal), depth - 1, window)?;
            if if side == 0 { value > window[0] } else { value < window[1] } {
                (window[side], best) = (value, legal);
            }
            if window[0] >= window[1] {
                break;
            }
        }
        Some((window[side], best))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{GameKind, Position};
    use crate::isola::Game;
    use crate::protocol::parse;

    fn minimax(root: &Game, node: &Game, depth: u32) -> i32 {
        let values = node.legal_moves().into_iter().map(|turn| minimax(root, &node.after(turn), depth - 1));
        match node.standing() {
            Status::Winner(seat) => [-WIN, WIN][usize::from(seat == root.mover())],
            _ if depth == 0 => node.lead_in_moves(root),
            _ => if node.mover() == root.mover() { values.max() } else { values.min() }.unwrap(),
        }
    }

    #[test]
    fn it_plays_a_best_move_of_plain_minimax() {
        let mut rng = SeededRng::new(1);
        let turn = Turn {
            words: "depth 3".into(),
            is_own: true,
            is_on_clock: false,
            stated_ms: 600_000,
            allowed: Duration::ZERO,
        };
        for keys in ["size=5 step=knight cross=trail", "size=4 step=queen cross=trail players=3"].repeat(4) {
            let mut game = Game::standard().started(&parse::new_game(GameKind::Isola, keys).unwrap(), 1).unwrap().0;
            while game.require_unfinished().is_ok() {
                assert_eq!(minimax(&game, &game.after(choose(&game, &turn, &mut rng)), 2), minimax(&game, &game, 3));
                game.play(game.random_move(&mut rng));
            }
        }
    }
}
