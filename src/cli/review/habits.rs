//! Many reviews summed up by player: the kinds of mistake that recur, and the openings that cost most.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::report::{GradedMove, counted, faults};
use crate::cli::output::show;
use crate::error::one_line;
use crate::game::{Game, Grade, NamedMove, Position, Reason, Review, Status, accuracy};
use crate::protocol::record::HUMANS_NOTE;

/// How many of each list are printed.
const SHOWN: usize = 5;
/// A mistake within this many moves from the start belongs to the opening.
const EARLY_PLIES: usize = 10;

#[derive(Clone, Copy, Default, Serialize)]
struct Results {
    games: usize,
    won: usize,
    drawn: usize,
    lost: usize,
}

/// Mistakes that share their most telling reason.
#[derive(Clone, Serialize)]
struct Habit {
    reason: Option<Reason>,
    count: usize,
    /// Where it first happened, and what was said of it.
    file: String,
    ply: usize,
    text: String,
}

#[derive(Clone, Default, Serialize)]
struct Opening {
    moves: String,
    #[serde(flatten)]
    results: Results,
    early_mistakes: usize,
}

#[derive(Default)]
struct Player {
    results: Results,
    moves: Vec<GradedMove>,
    habits: BTreeMap<Option<Reason>, Habit>,
    openings: BTreeMap<String, Opening>,
}

#[derive(Default)]
pub struct Habits(BTreeMap<String, Player>);

#[derive(Serialize)]
struct PlayerSummary {
    name: String,
    #[serde(flatten)]
    results: Results,
    accuracy: Option<u32>,
    #[serde(skip)]
    faults: String,
    /// The most frequent first.
    mistakes: Vec<Habit>,
    /// Those in which a game was not won, the costliest first.
    openings: Vec<Opening>,
}

#[derive(Serialize)]
pub struct Summary {
    players: Vec<PlayerSummary>,
}

/// The seats to sum up, each with who sat there by a record's notes. Where people played the computer, only theirs.
pub fn seats<G: Position>(players: usize, notes: &[&str], wanted: Option<&str>) -> Vec<(usize, String)> {
    let note = |start: &str| notes.iter().find_map(|note| note.strip_prefix(start));
    let humans: Vec<&str> = note(HUMANS_NOTE).map(|list| list.split(',').map(str::trim).collect()).unwrap_or_default();
    let sitter = |seat| {
        let (symbol, entrant) = (G::name(seat).to_string(), note(&format!("Player {}: ", G::name(seat))));
        let name = entrant
            .map_or_else(|| if humans == [&symbol] { "you".into() } else { format!("player {symbol}") }, String::from);
        let is_wanted = match wanted {
            Some(wanted) => [&name, &symbol].iter().any(|name| name.eq_ignore_ascii_case(wanted)),
            None => humans.is_empty() || humans.contains(&&*symbol),
        };
        is_wanted.then_some((seat, name))
    };
    (0..players).filter_map(sitter).collect()
}

impl Results {
    fn add<G: Position>(&mut self, position: &G, seat: usize) {
        self.games += 1;
        match position.standing() {
            Status::Winner(winner) if position.team(winner) == position.team(seat) => self.won += 1,
            Status::Winner(_) => self.lost += 1,
            Status::Draw => self.drawn += 1,
            Status::Turn(_) => {}
        }
    }

    fn words(self) -> String {
        format!(
            "{}, {} won, {} drawn, {} lost",
            counted(self.games, ["game", "games"]),
            self.won,
            self.drawn,
            self.lost
        )
    }
}

impl Habits {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add<G: Position>(
        &mut self,
        game: &Game<G>,
        review: &Review<NamedMove>,
        file: &str,
        seats: &[(usize, String)],
    ) {
        // An Isola turn's cross would make every opening unique, so only its step counts.
        let spelt = |named: &NamedMove| match named {
            NamedMove::Turn { step, .. } => step.to_string(),
            NamedMove::Drop { column, .. } => column.to_string(),
        };
        let size = Vec::from_iter(game.size().iter().map(usize::to_string)).join("x");
        let moves = Vec::from_iter(game.moves().iter().take(2).map(spelt)).join(" ");
        for (seat, name) in seats {
            let player = self.0.entry(name.clone()).or_default();
            let moves = format!("{} on {size} as {}, after {moves}", G::KIND.title(), G::name(*seat));
            let opening = player.openings.entry(moves.clone()).or_insert(Opening { moves, ..Opening::default() });
            opening.results.add(game.position(), *seat);
            player.results.add(game.position(), *seat);
            for graded in review.moves.iter().filter(|graded| graded.player == seat + 1) {
                player.moves.push(graded.clone());
                if graded.grade >= Grade::Inaccuracy {
                    let reason = graded.reasons.first().copied().filter(|reason| reason.is_fault());
                    let first =
                        || Habit { reason, count: 0, file: file.into(), ply: graded.ply, text: graded.text.clone() };
                    player.habits.entry(reason).or_insert_with(first).count += 1;
                    opening.early_mistakes += usize::from(graded.grade >= Grade::Mistake && graded.ply <= EARLY_PLIES);
                }
            }
        }
    }

    pub fn summary(&self) -> Summary {
        let summary = |(name, player): (&String, &Player)| {
            let mut mistakes = Vec::from_iter(player.habits.values().cloned());
            mistakes.sort_by_key(|habit| (habit.reason.is_none(), Reverse(habit.count)));
            let cost = |opening: &Opening| 2 * opening.results.lost + opening.results.drawn;
            let mut openings = Vec::from_iter(player.openings.values().filter(|opening| cost(opening) > 0).cloned());
            openings.sort_by_key(|opening| Reverse((cost(opening), opening.early_mistakes)));
            let (accuracy, faults) = (accuracy(player.moves.iter()), faults(player.moves.iter()));
            PlayerSummary { name: name.clone(), results: player.results, accuracy, faults, mistakes, openings }
        };
        Summary { players: self.0.iter().map(summary).collect() }
    }
}

impl Summary {
    pub fn print(&self) {
        for PlayerSummary { name, results, accuracy, faults, mistakes, openings } in &self.players {
            let accuracy = accuracy.map(|accuracy| format!("accuracy {accuracy}%, ")).unwrap_or_default();
            show!("\n{}: {}; {accuracy}{faults}", one_line(name), results.words());
            if !mistakes.is_empty() {
                show!("  The commonest mistakes:");
            }
            for Habit { reason, count, file, ply, text } in mistakes.iter().take(SHOWN) {
                let reason = reason.map_or("other".into(), |reason| reason.to_string());
                show!("  {count:>5}  {reason:20}  as in {}, ply {ply}: {text}", one_line(file));
            }
            if !openings.is_empty() {
                show!("  The costliest openings:");
            }
            for Opening { moves, results, early_mistakes } in openings.iter().take(SHOWN) {
                let early = counted(*early_mistakes, ["mistake", "mistakes"]);
                show!("    {moves}: {}; {early} by ply {EARLY_PLIES}", results.words());
            }
        }
    }
}
