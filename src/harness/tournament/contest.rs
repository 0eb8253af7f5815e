//! What a match needs of each game, beside its rules.

use super::remote::{Briefing, GuiPosition};
use crate::board::Shape;
use crate::game::{Opening, Position};
use crate::platform::SeededRng;
use crate::{connect4, isola};

pub trait Contest: Position {
    /// Enough random moves that openings seldom repeat.
    const OPENING_MOVES: usize;

    fn briefing(&self) -> Briefing;
    /// The move that looks best one move ahead. The game must be unfinished.
    fn greedy_move(&self, rng: &mut SeededRng) -> Self::Move;

    /// The lowest seat of each team.
    fn sides(&self) -> Vec<usize> {
        (0..self.players()).filter(|&seat| self.team(seat) == seat).collect()
    }
}

fn position(variant: &'static str, fen: &str, is_start: bool) -> GuiPosition {
    GuiPosition { variant, words: if is_start { "startpos".into() } else { format!("fen {fen}") } }
}

/// Any one of the moves with the highest rating.
fn best_of<M: Copy, R: Ord + Copy>(rated: impl Iterator<Item = (R, M)>, rng: &mut SeededRng) -> M {
    let rated: Vec<_> = rated.collect();
    let top = rated.iter().map(|&(rating, _)| rating).max();
    rng.pick(&rated.iter().filter(|&&(rating, _)| Some(rating) == top).map(|&(_, best)| best).collect::<Vec<_>>())
}

impl Contest for isola::Game {
    const OPENING_MOVES: usize = 2;

    fn briefing(&self) -> Briefing {
        let (has_homes, fen) = (self.is_duel() && self.has_fixed_homes(), isola::fen::write(self, true));
        let is_start = self.players() == 2
            && self.opened(&Opening::Start, &[]).is_ok_and(|start| isola::fen::write(&start, true) == fen);
        // Fairy-Stockfish's variants imply their fixed homes.
        let implied = isola::fen::write(self, false);
        let for_others = match self.shape() {
            shape if has_homes && shape == Shape::flat(7, 7) => position("isolation7x7", &implied, is_start),
            shape if has_homes && shape == Shape::flat(6, 8) => position("isolation", &implied, is_start),
            shape => position("isola", &fen, is_start && shape == Shape::flat(7, 7)),
        };
        Briefing {
            new_game: "newgame",
            for_crossdrop: Some(position("isola", &fen, false)),
            for_others: Ok(for_others),
        }
    }

    /// Its own exits less the mean of its rivals'.
    fn greedy_move(&self, rng: &mut SeededRng) -> isola::Turn {
        let (rules, before) = (self.rules(), self.position());
        let rivals = before.active_players().count() as i32 - 1;
        let rated_turns = |step| {
            let stepped = before.stepped(step);
            let weighed = |player| (if player == before.mover { rivals } else { -1 }, rules.exits(&stepped, player));
            let exits: Vec<_> = before.active_players().map(weighed).collect();
            let balance: i32 = exits.iter().map(|(weight, exits)| weight * exits.count() as i32).sum();
            rules.crosses(&stepped).into_iter().map(move |cross| {
                let lost: i32 = exits.iter().filter(|(_, exits)| exits.contains(cross)).map(|(weight, _)| weight).sum();
                (balance - lost, isola::Turn { step, cross })
            })
        };
        best_of(rules.steps(before).into_iter().flat_map(rated_turns), rng)
    }
}

impl Contest for connect4::Game {
    const OPENING_MOVES: usize = 4;

    fn briefing(&self) -> Briefing {
        let start = Self::standard().fen(&[]).ok();
        let for_others = self.fen(&[]).map(|fen| position("cfour", &fen, Some(&fen) == start.as_ref()));
        let for_others = for_others.map_err(|cause| cause.within("UCI cannot describe this game"));
        Briefing { new_game: "c4 new", for_crossdrop: for_others.clone().ok(), for_others }
    }

    /// A win, else a block, else the drop that touches most of its team's pieces.
    fn greedy_move(&self, rng: &mut SeededRng) -> usize {
        let (board, mover) = (self.board(), self.board().turn());
        let rating = |column: usize| {
            let blocks = (1..=board.rules().players).any(|player| board.wins_at(column, player));
            let around = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y)));
            let neighbours =
                around.filter_map(|direction| board.grid().offset((column, board.top(column)), direction, 1));
            (
                board.wins_at(column, mover),
                blocks,
                neighbours.filter(|&spot| board.belongs_to_team_of(spot, mover)).count(),
            )
        };
        best_of(board.playable().map(|column| (rating(column), column)), rng)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::isola::Player;

    #[test]
    fn other_engines_get_the_variant_that_they_know() {
        let told = |width, height, first, has_homes| {
            let game = isola::Game::standard().restarted(Shape::flat(width, height), 2, Player(first), has_homes);
            let GuiPosition { variant, words } = game.unwrap().briefing().for_others.unwrap();
            format!("{variant} {words}")
        };
        assert_eq!(told(7, 7, 0, false), "isola startpos");
        assert_eq!(told(6, 8, 0, true), "isolation startpos");
        assert_eq!(told(7, 7, 1, true), "isolation7x7 fen 3p3/7/7/7/7/7/3P3 b - - 0 1");
        assert_eq!(told(3, 3, 0, true), "isola fen 1p1/3/1P1 w - b1,b3 0 1");
    }

    #[test]
    fn greedy_wins_before_it_blocks() {
        for (drops, column) in [(&[1, 2, 1, 2, 1, 2][..], 0), (&[7, 2, 7, 2, 7], 6)] {
            let mut game = connect4::Game::standard();
            game.drop_all(drops).unwrap();
            assert!((0..20).all(|seed| game.greedy_move(&mut SeededRng::new(seed)) == column));
        }
    }
}
