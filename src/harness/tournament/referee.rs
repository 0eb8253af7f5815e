//! One game: its opening, its clocks, and a check of every move.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::clock::Clocks;
use super::contest::Contest;
use super::entrant::{Entrant, Kind};
use super::outcome::{Forfeit, Outcome, Reason};
use super::remote::{Briefing, Fault, Remote};
use super::schedule::{Fixture, Schedule};
use super::{Terms, bot};
use crate::error::{Result, quoted};
use crate::game::{Edit, History, NamedMove, NewGame, Status};
use crate::harness::process::Scratch;
use crate::platform::SeededRng;
use crate::protocol::{parse, record};
use crate::text::files;

/// Where every game begins.
pub enum Start<G: Contest> {
    New(NewGame),
    Position(History<G>),
}

impl<G: Contest> Start<G> {
    /// The seed settles a toss for the first move.
    pub(super) fn game(&self, seed: u64) -> Result<History<G>> {
        match self {
            Self::New(new) => Ok(History::new(G::standard().started(new, seed)?.0)),
            Self::Position(game) => Ok(game.clone()),
        }
    }

    pub(super) fn edits(&self) -> Vec<Edit> {
        match self {
            Self::New(new) => vec![Edit::New(new.clone())],
            Self::Position(game) => game.edits(None, None),
        }
    }
}

pub struct Referee<'a, G: Contest> {
    pub start: &'a Start<G>,
    pub terms: &'a Terms,
    pub schedule: &'a Schedule,
    pub opening_moves: usize,
}

/// One of a game's two entrants.
struct Member<'a> {
    entrant: &'a Entrant,
    remote: Option<Remote>,
    rng: SeededRng,
    slowest: Duration,
}

/// A game in progress.
struct Table<'a, G: Contest> {
    game: History<G>,
    moves: Vec<NamedMove>,
    /// The member in each seat.
    seats: Vec<usize>,
    members: [Member<'a>; 2],
    clocks: Clocks<'a>,
}

/// How a game came to an end, or did not.
enum Ending {
    /// With the member who won.
    Played(Option<usize>),
    /// With the member who lost.
    Forfeited(usize, Forfeit),
    Abandoned,
}

impl Ending {
    fn after(fault: Fault, member: usize) -> Result<Self> {
        match fault {
            Fault::Forfeit(forfeit) => Ok(Self::Forfeited(member, forfeit)),
            Fault::Fatal(cause) => Err(cause),
        }
    }
}

impl<G: Contest> Referee<'_, G> {
    /// The outcome and the record, unless `is_over` is raised first.
    pub fn play(&self, fixture: Fixture, is_over: &AtomicBool) -> Result<Option<(Outcome, String)>> {
        let (seed, pair) = (self.terms.seed.wrapping_add(fixture.opening as u64), self.schedule.pairs[fixture.pair]);
        let game = self.start.game(seed)?;
        let (briefing, mut table) = (game.position().briefing(), self.seat(game, fixture, seed));
        table.open(self.opening_moves, &mut SeededRng::new(seed))?;
        let (winner, forfeit) =
            match table.play_out(&briefing, Duration::from_millis(self.terms.limits.startup_ms), is_over)? {
                Ending::Played(winner) => (winner, None),
                Ending::Forfeited(loser, forfeit) => (Some(1 - loser), Some(forfeit)),
                Ending::Abandoned => return Ok(None),
            };
        let outcome = Outcome {
            game: fixture.number + 1,
            seed: seed.to_string(),
            entrants: pair.map(|entrant| entrant + 1),
            seats: table.seats.iter().map(|&member| pair[member] + 1).collect(),
            winner: winner.map(|member| pair[member] + 1),
            forfeit,
            slowest_ms: table.members.each_ref().map(|member| member.slowest.as_millis() as u64),
            moves: table.moves.iter().map(|named| named.word()).collect(),
        };
        let record = self.record(&table.game, seed, &outcome);
        Ok(Some((outcome, record)))
    }

    fn seat(&self, history: History<G>, fixture: Fixture, seed: u64) -> Table<'_, G> {
        let game = history.position();
        let sides = game.sides();
        let holder = |seat| self.schedule.holder(fixture, sides.partition_point(|&side| side < game.team(seat)));
        let mut seeds = SeededRng::new(seed ^ (fixture.number as u64 + 1).rotate_left(40));
        let member = |entrant: usize| Member {
            entrant: &self.terms.entrants[entrant],
            remote: None,
            rng: SeededRng::new(seeds.seed()),
            slowest: Duration::ZERO,
        };
        Table {
            moves: Vec::new(),
            seats: (0..game.players()).map(holder).collect(),
            members: self.schedule.pairs[fixture.pair].map(member),
            clocks: Clocks::new(&self.terms.limits, game.players()),
            game: history,
        }
    }

    fn record(&self, game: &History<G>, seed: u64, outcome: &Outcome) -> String {
        let names: Vec<String> = self.terms.entrants.iter().map(|entrant| entrant.name.clone()).collect();
        let player = |(seat, entrant): (usize, &usize)| format!("Player {}: {}", G::name(seat), names[entrant - 1]);
        let result = format!("Result: {}", outcome.describe(&names));
        let notes: Vec<String> = outcome.seats.iter().enumerate().map(player).chain([result]).collect();
        record::write(G::KIND, &game.edits(Some(seed), None), &notes)
    }
}

impl<G: Contest> Table<'_, G> {
    fn make(&mut self, legal: G::Move) -> Result<()> {
        self.moves.push(self.game.position().named(legal));
        self.game.play(legal).map(drop)
    }

    /// Plays random moves, and stops short of one that would end the game.
    fn open(&mut self, moves: usize, rng: &mut SeededRng) -> Result<()> {
        for _ in 0..moves {
            let legal = self.game.position().random_move(rng);
            if self.game.position().after(legal).require_unfinished().is_err() {
                break;
            }
            self.make(legal)?;
        }
        Ok(())
    }

    fn play_out(&mut self, briefing: &Briefing, startup: Duration, is_over: &AtomicBool) -> Result<Ending> {
        for (index, Member { entrant, remote, rng, .. }) in self.members.iter_mut().enumerate() {
            if let Kind::Engine(program) = &entrant.kind {
                match Remote::start(program, entrant, briefing, rng.seed(), startup) {
                    Ok(started) => *remote = Some(started),
                    Err(fault) => return Ending::after(fault, index),
                }
            }
        }
        while !is_over.load(Relaxed) {
            let seat = match self.game.position().standing() {
                Status::Turn(seat) => seat,
                Status::Winner(seat) => return Ok(Ending::Played(Some(self.seats[seat]))),
                Status::Draw => return Ok(Ending::Played(None)),
            };
            match self.ask(seat) {
                Ok(legal) => self.make(legal)?,
                Err(fault) => return Ending::after(fault, self.seats[seat]),
            }
        }
        Ok(Ending::Abandoned)
    }

    fn ask(&mut self, seat: usize) -> std::result::Result<G::Move, Fault> {
        let (game, Member { entrant, remote, rng, slowest }) =
            (self.game.position(), &mut self.members[self.seats[seat]]);
        let turn = self.clocks.turn(seat, entrant.go.as_deref(), remote.as_ref().is_some_and(Remote::is_ugi));
        let needs_file = remote.as_ref().map_or(matches!(entrant.kind, Kind::Bot(_)), Remote::needs_file);
        let (saved, began) = (needs_file.then(|| save(game)).transpose()?, Instant::now());
        let answer = match (&entrant.kind, remote, &saved) {
            (_, Some(remote), Some((_, board))) => remote.ask_with_file(board, &turn),
            (_, Some(remote), None) => remote.ask(&self.moves, &turn),
            (Kind::Bot(program), _, Some((_, board))) => bot::ask(program, board, &turn, rng.seed()),
            (Kind::Greedy, ..) => return Ok(game.greedy_move(rng)),
            _ => return Ok(game.random_move(rng)),
        };
        let spent = began.elapsed();
        *slowest = spent.max(*slowest);
        self.clocks.charge(seat, spent);
        let answer = answer?;
        parse::lone_move(G::KIND, &answer).and_then(|parsed| game.check(&parsed)).map_err(|cause| {
            Fault::Forfeit(Forfeit::new(Reason::Illegal, &format!("played {}: {cause}", quoted(&answer))))
        })
    }
}

/// Each move has a folder of its own, so that nothing a bot does to it matters afterwards.
fn save(game: &impl Contest) -> Result<(Scratch, PathBuf)> {
    let scratch = Scratch::new()?;
    let path = scratch.path().join("position.txt");
    std::fs::write(&path, game.write()).map_err(|cause| files::cannot("write", &path, &cause))?;
    Ok((scratch, path))
}
