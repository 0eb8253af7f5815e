//! One game: its clocks, a check of every move, and its record.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::bot::{self, Question};
use super::clock::Clocks;
use super::contest::{Briefing, Contest};
use super::entrant::{Entrant, Kind};
use super::openings::Openings;
use super::outcome::{Fault, Forfeit, Outcome, Reason};
use super::remote::Remote;
use super::schedule::{Fixture, Schedule};
use super::wire::{Log, Wire};
use super::{Terms, baseline, blunders};
use crate::error::{Result, quoted};
use crate::game::{History, NamedMove, Status};
use crate::harness::process::Confinement;
use crate::platform::SeededRng;
use crate::protocol::{parse, record};

pub struct Referee<'a, P: Contest> {
    pub terms: &'a Terms,
    pub openings: &'a Openings<P>,
    pub schedule: &'a Schedule,
    /// For bots.
    pub confinement: &'a Confinement,
    pub log: Option<Arc<Log>>,
}

/// One of a game's two entrants.
struct Member<'a> {
    entrant: &'a Entrant,
    remote: Option<Remote>,
    wire: Wire,
    rng: SeededRng,
    slowest: Duration,
    illegal: usize,
}

/// A game in progress.
struct Table<'a, P: Contest> {
    referee: &'a Referee<'a, P>,
    game: History<P>,
    /// From the position that engines are told of.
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

impl<P: Contest> Referee<'_, P> {
    /// The outcome and the record, unless `is_over` is raised first.
    pub fn play(&self, fixture: Fixture, is_over: &AtomicBool) -> Result<Option<(Outcome, String)>> {
        let (opening, pair) = (self.openings.get(fixture.opening)?, self.schedule.pairs[fixture.pair]);
        let mut table = self.seat(opening.history, opening.moves, fixture, opening.seed);
        let opened = table.game.positions().len() - 1;
        let (winner, forfeit) = match table.play_out(&opening.briefing, is_over)? {
            Ending::Played(winner) => (winner, None),
            Ending::Forfeited(loser, forfeit) => (Some(1 - loser), Some(forfeit)),
            Ending::Abandoned => return Ok(None),
        };
        let Table { game, moves, seats, members, .. } = table;
        let mut outcome = Outcome {
            game: fixture.number + 1,
            seed: opening.seed.to_string(),
            entrants: pair.map(|entrant| entrant + 1),
            seats: seats.iter().map(|&member| pair[member] + 1).collect(),
            winner: winner.map(|member| pair[member] + 1),
            forfeit,
            slowest_ms: members.each_ref().map(|member| member.slowest.as_millis() as u64),
            illegal: members.map(|member| member.illegal),
            judged: [0; 2],
            blunders: [0; 2],
            fen: opening.fen,
            moves: moves.iter().map(|named| named.word()).collect(),
            record: None,
        };
        let positions = &game.positions()[opened..];
        for (position, is_blunder) in positions.iter().zip(blunders::judge(&game, opened, self.terms.judge_nodes)) {
            outcome.judged[seats[position.mover()]] += usize::from(is_blunder.is_some());
            outcome.blunders[seats[position.mover()]] += usize::from(is_blunder == Some(true));
        }
        let record = self.record(&game, opening.seed, &outcome);
        Ok(Some((outcome, record)))
    }

    fn seat(&self, game: History<P>, moves: Vec<NamedMove>, fixture: Fixture, seed: u64) -> Table<'_, P> {
        let position = game.position();
        let sides = position.sides();
        let holder = |seat| self.schedule.holder(fixture, sides.partition_point(|&side| side < position.team(seat)));
        let mut seeds = SeededRng::new(seed ^ (fixture.number as u64 + 1).rotate_left(40));
        let member = |entrant: usize| Member {
            entrant: &self.terms.entrants[entrant],
            remote: None,
            wire: Wire::new(self.log.as_ref(), fixture.number + 1, &self.terms.entrants[entrant].name),
            rng: SeededRng::new(seeds.seed()),
            slowest: Duration::ZERO,
            illegal: 0,
        };
        Table {
            referee: self,
            moves,
            seats: (0..position.players()).map(holder).collect(),
            members: self.schedule.pairs[fixture.pair].map(member),
            clocks: Clocks::new(&self.terms.limits, position.players()),
            game,
        }
    }

    fn record(&self, game: &History<P>, seed: u64, outcome: &Outcome) -> String {
        let names: Vec<String> = self.terms.entrants.iter().map(|entrant| entrant.name.clone()).collect();
        let player = |(seat, entrant): (usize, &usize)| format!("Player {}: {}", P::name(seat), names[entrant - 1]);
        let result = format!("Result: {}", outcome.describe(&names));
        let notes: Vec<String> = outcome.seats.iter().enumerate().map(player).chain([result]).collect();
        record::write(P::KIND, &game.edits(Some(seed), None), &notes)
    }
}

impl<P: Contest> Table<'_, P> {
    fn play_out(&mut self, briefing: &Briefing, is_over: &AtomicBool) -> Result<Ending> {
        let startup = Duration::from_millis(self.referee.terms.limits.startup_ms);
        for index in 0..2 {
            let Member { entrant, remote, wire, rng, .. } = &mut self.members[index];
            if let Kind::Engine(program) = &entrant.kind {
                let greeted = Remote::greet(program, wire, None, startup);
                if let Err(fault) =
                    greeted.and_then(|greeted| remote.insert(greeted).set_up(entrant, briefing, rng.seed(), startup))
                {
                    return self.ending(fault, index);
                }
            }
        }
        while !is_over.load(Relaxed) {
            let seat = match self.game.position().standing() {
                Status::Turn(seat) => seat,
                Status::Winner(seat) => return Ok(Ending::Played(Some(self.seats[seat]))),
                Status::Draw => return Ok(Ending::Played(None)),
            };
            match self.legal_move(seat) {
                Ok(legal) => {
                    self.moves.push(self.game.position().named(legal));
                    self.game.play(legal)?;
                }
                Err(fault) => return self.ending(fault, self.seats[seat]),
            }
        }
        Ok(Ending::Abandoned)
    }

    fn ending(&self, fault: Fault, member: usize) -> Result<Ending> {
        match fault {
            Fault::Forfeit(forfeit) => Ok(Ending::Forfeited(member, forfeit)),
            Fault::Fatal(cause) => Err(cause.within(&self.members[member].entrant.name)),
        }
    }

    /// A bot may answer again after an illegal answer. UCI has no way to tell an engine what was wrong.
    fn legal_move(&mut self, seat: usize) -> std::result::Result<P::Move, Fault> {
        let mut errors = Vec::new();
        let answer = loop {
            let answer = self.ask(seat, &errors);
            let member = &mut self.members[self.seats[seat]];
            let Err(Fault::Forfeit(Forfeit { reason: Reason::Illegal, message, .. })) = &answer else { break answer };
            member.illegal += 1;
            if member.remote.is_some() || errors.len() == self.referee.terms.retries {
                break answer;
            }
            errors.push(message.clone());
        };
        self.clocks.add_increment(seat);
        answer
    }

    fn ask(&mut self, seat: usize, errors: &[String]) -> std::result::Result<P::Move, Fault> {
        let Member { entrant, remote, wire, rng, slowest, .. } = &mut self.members[self.seats[seat]];
        let protocol = remote.as_ref().map(|remote| remote.identity.protocol).unwrap_or_default();
        let turn = &self.clocks.turn(seat, entrant.go.as_deref(), protocol);
        let (position, began) = (self.game.position(), Instant::now());
        let read = |answer: String| {
            parse::lone_move(P::KIND, &answer).and_then(|parsed| position.check(&parsed)).map_err(|cause| {
                let forfeit = Forfeit::new(Reason::Illegal, &format!("played {}: {cause}", quoted(&answer)));
                Forfeit { traffic: wire.recent(""), ..forfeit }.into()
            })
        };
        let chosen = match (&entrant.kind, remote) {
            (_, Some(remote)) => remote.ask(&self.moves, || position.write(), turn).and_then(read),
            (Kind::Bot(program), _) => {
                let (program, question) =
                    (program.clone().confined(self.referee.confinement), Question { game: &self.game, turn, errors });
                bot::ask(&program, entrant.input, &question, rng.seed(), wire).and_then(read)
            }
            (Kind::Baseline, _) => Ok(baseline::choose(position, turn, rng)),
            (Kind::Greedy, _) => return Ok(position.greedy_move(rng)),
            _ => return Ok(position.random_move(rng)),
        };
        let spent = began.elapsed();
        *slowest = spent.max(*slowest);
        self.clocks.charge(seat, spent);
        chosen
    }
}
