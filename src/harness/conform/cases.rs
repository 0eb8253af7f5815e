//! The positions that an engine is asked about. They come from seeded random games, so they suit any rules.

use crate::error::{Result, error};
use crate::game::{NamedMove, Status};
use crate::harness::tournament::{Contest, Identity, with_moves};
use crate::platform::SeededRng;

const GAMES: u64 = 6;
/// How many random moves are tried for one that does not end the game.
const TRIES: usize = 30;
/// The most moves of one game that are asked for in turn.
const MAX_RUN: usize = 16;

#[derive(Clone)]
pub struct Case {
    /// What follows `position`.
    pub words: String,
    /// As UCI spells them.
    pub legal: Vec<String>,
    pub standing: Status,
}

pub struct Cases {
    pub start: Case,
    /// One game's positions, in order.
    pub run: Vec<Case>,
    /// From the middle of games, with either player to move.
    pub middle: Vec<Case>,
    /// Just before the end, where most moves are illegal, and the mover may have no good one.
    pub awkward: Vec<Case>,
    pub fens: Vec<Case>,
    pub fens_with_moves: Vec<Case>,
    pub finished: Vec<Case>,
}

struct Game<P> {
    /// One more than the moves.
    positions: Vec<P>,
    moves: Vec<NamedMove>,
}

impl<P: Contest> Game<P> {
    /// With more `tries` it lasts longer.
    fn random(start: &P, seed: u64, tries: usize) -> Self {
        let (mut positions, mut moves, mut rng) = (Vec::new(), Vec::new(), SeededRng::new(seed));
        let mut position = start.clone();
        while position.require_unfinished().is_ok() {
            let mut choices = std::iter::repeat_with(|| position.random_move(&mut rng));
            let lasting =
                choices.by_ref().take(tries).find(|&legal| position.after(legal).require_unfinished().is_ok());
            let legal = lasting.unwrap_or_else(|| position.random_move(&mut rng));
            positions.push(position.clone());
            moves.push(position.named(legal));
            position.play(legal);
        }
        positions.push(position);
        Self { positions, moves }
    }

    /// The position after `to` moves, given as the one after `from` and the moves between.
    fn case(&self, engine: &Identity, from: usize, to: usize) -> Result<Case> {
        let told = engine.position(&self.positions[from].briefing())?;
        let told = told.ok_or_else(|| error!(Limit, "UCI cannot describe this game"))?;
        let position = &self.positions[to];
        Ok(Case {
            words: with_moves(&told.words, &self.moves[from..to]),
            legal: position.legal_moves().into_iter().map(|legal| position.named(legal).uci()).collect(),
            standing: position.standing(),
        })
    }
}

impl Cases {
    /// `start` must be unfinished.
    pub fn new<P: Contest>(start: &P, engine: &Identity) -> Result<Self> {
        // The last game is plainly random, since the long ones of Connect Four are mostly drawn.
        let games: Vec<_> =
            (1..=GAMES).map(|seed| Game::random(start, seed, if seed < GAMES { TRIES } else { 0 })).collect();
        // `spans` gives moves to start and end at, from those of a game's middle and of its last unfinished position.
        let each = |spans: &dyn Fn(usize, usize) -> Vec<[usize; 2]>| {
            let of_game = |(index, game): (usize, &Game<P>)| {
                let last = game.moves.len() - 1;
                let spans = spans((last / 4 * 2 + index % 2).min(last), last);
                spans.into_iter().map(|[from, to]| game.case(engine, from, to)).collect::<Vec<_>>()
            };
            games.iter().enumerate().flat_map(of_game).collect::<Result<Vec<_>>>()
        };
        Ok(Self {
            start: games[0].case(engine, 0, 0)?,
            run: (0..games[0].moves.len().min(MAX_RUN))
                .map(|to| games[0].case(engine, 0, to))
                .collect::<Result<_>>()?,
            middle: each(&|middle, _| vec![[0, middle]])?,
            awkward: each(&|_, last| [5, 1, 0].map(|back| [0, last.saturating_sub(back)]).into())?,
            fens: each(&|middle, last| vec![[middle, middle], [last, last]])?,
            fens_with_moves: each(&|middle, last| vec![[middle, last]])?,
            finished: each(&|_, last| vec![[0, last + 1]])?,
        })
    }
}
