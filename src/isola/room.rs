//! How much of the board each player can reach, and who can end the game at once.

use super::game::{Game, Squares};
use super::rules::{Player, Status, Turn};

/// One cross stops a queen along one line at most, and no line is longer.
const LONGEST_LINE: usize = 26;

/// The empty squares that a player could reach if nobody else moved and nothing more were crossed.
pub fn room(game: &Game, player: Player) -> Squares {
    let (rules, position) = (game.rules(), game.position());
    if position.is_placed(player) { rules.moves.region(position.piece(player), position.empty) } else { position.empty }
}

/// How many more empty squares `player` can reach first than `rival` can.
pub fn lead_in_ground(game: &Game, player: Player, rival: Player) -> isize {
    let (rules, position) = (game.rules(), game.position());
    let (mut reached, mut lead) = ([player, rival].map(|player| rules.exits(position, player)), 0);
    let mut settled = Squares::NONE;
    loop {
        let [own, other] = reached.map(|squares| squares & !settled);
        lead += own.count() as isize - other.count() as isize;
        settled = settled | own | other;
        let further = reached.map(|squares| squares | rules.moves.around(squares, position.empty));
        if further == reached {
            return lead;
        }
        reached = further;
    }
}

/// In how many ways a player could take two steps, if nothing else changed.
pub fn paths(game: &Game, player: Player) -> usize {
    let (rules, position) = (game.rules(), game.position());
    rules.exits(position, player).into_iter().map(|exit| rules.moves.from(exit, position.empty).count()).sum()
}

/// A turn with which the mover wins at once.
pub fn finishing_turn(game: &Game) -> Option<Turn> {
    let (rules, position) = (game.rules(), game.position());
    // Only a cross on an exit matters, unless so little is left that the rival could lack a square to cross.
    let worth_trying = |step| {
        let (crosses, exits) =
            (rules.crosses_after(position, step), rules.exits(&position.stepped(step), position.next_player()));
        let tried = match exits.count() {
            _ if crosses.count() <= 4 => crosses,
            ..=LONGEST_LINE => (crosses & exits) | crosses.into_iter().take(1).collect(),
            _ => Squares::NONE,
        };
        tried.into_iter().map(move |cross| Turn { step, cross })
    };
    let wins = |&turn: &Turn| rules.status(&rules.play(position, turn)) == Status::Winner(position.mover);
    rules.steps(position).into_iter().flat_map(worth_trying).find(wins)
}
