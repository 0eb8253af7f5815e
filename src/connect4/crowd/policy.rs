//! The odds that a player drops into a column, from weights learnt by self-play.
//!
//! The logarithm of the odds is a sum of weights: one for each live line through the cell where the piece lands
//! and through the cell above, and one for the threats on each of the two cells above. A threat is a cell
//! that would complete a line.

use std::sync::LazyLock;

use crate::connect4::rules::Rules;
use crate::learn::Network;
use crate::search::crowd::Sides;
use crate::search::exp;

/// A weight that multiplies the odds by `e`.
pub const UNIT: f32 = 16.0;
/// Tables have weights of their own for two, three, four and more sides, and for a player whose teammate is next.
pub const TABLES: usize = 5;
const LINE_KINDS: usize = 13;
const THREAT_KINDS: usize = 16;
/// Where each group of a table's weights starts.
pub const LINES_HERE: usize = 0;
pub const LINES_ABOVE: usize = LINE_KINDS;
pub const SECOND_THREATS: usize = 2 * LINE_KINDS;
pub const THIRD_THREATS: usize = SECOND_THREATS + THREAT_KINDS;
pub const FEATURES: usize = THIRD_THREATS + THREAT_KINDS;

/// A row for each table.
pub type Weights = Network<FEATURES, TABLES>;

/// `crossdrop train c4-crowd` writes the file.
pub static WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| Weights::from_bytes(include_bytes!("policy.net")).expect("the embedded weights are sound"));

/// What a line holds: [`DEAD`], [`EMPTY`], or one team's pieces, as by [`line_of`].
pub type Line = u8;
pub const DEAD: Line = 0;
pub const EMPTY: Line = 1;

pub fn line_of(team: usize, pieces: usize) -> Line {
    ((team + 1) << 3 | pieces) as Line
}

/// Bit `seat + 1` is set for each seat that would complete a line in a cell.
pub type Threats = u16;
/// Set too if the cell falls to one of those seats when all other columns fill up first.
pub const IN_TIME: Threats = 1;
/// The cells over the top row have that bit alone.
pub const OFF_BOARD: Threats = IN_TIME;

/// A sum of line weights for each seat, for dropping into a cell and then, from [`UNDER`] on, for dropping under it.
pub type Appeal = [u8; 32];
pub const UNDER: usize = 16;
/// Sums wrap round, and this many of their values are read as negative.
const NEGATIVE_SUMS: u8 = 80;
/// A win outweighs a block, and that outweighs everything else. Any rival's threat is blocked, as a person would,
/// and at times the wrong one: plans that count on the others to share out the blocks well are fragile.
const WIN_ODDS: f32 = 1e24;
const BLOCK_ODDS: f32 = 1e10;

/// What is the same for a player throughout a game.
pub struct Seat {
    /// The lowest seat of its team.
    pub team: usize,
    /// A threat of its team.
    pub threat: Threats,
    pub next: usize,
    /// Which of the tables of weights it uses.
    pub table: usize,
    /// What each line becomes with its piece.
    pub extended: [Line; 256],
    /// The kind of each line, unless it is dead or a threat.
    pub line_kinds: [Option<u8>; 256],
    threat_kinds: [u8; 1024],
    /// By the kinds of threat on a column's next two cells, and on the third.
    pair_odds: [f32; THREAT_KINDS * THREAT_KINDS],
    third_odds: [f32; THREAT_KINDS],
}

impl Seat {
    fn new(rules: &Rules, seat: usize, sides: Sides, weights: &Weights, care: f32) -> Self {
        let players = usize::from(rules.players);
        let team_of = |seat: usize| usize::from(rules.team((seat % players + 1) as u8)) - 1;
        let (team, next) = (team_of(seat), (seat + 1) % players);
        let threat: Threats = (0..players).filter(|&other| team_of(other) == team).map(|member| 2 << member).sum();
        let table = if team_of(next) == team { 4 } else { sides.count().min(5) - 2 };
        let (mut extended, mut line_kinds, mut threat_kinds) = ([DEAD; 256], [None; 256], [0; 1024]);
        (extended[usize::from(EMPTY)], line_kinds[usize::from(EMPTY)]) = (line_of(team, 1), Some(12));
        for pieces in 1..rules.connect {
            extended[usize::from(line_of(team, pieces))] = line_of(team, pieces + 1);
        }
        // The owner is the seat's team, the next, the last before it, or another. Its earliest turn counts.
        for turns in (0..players).rev() {
            let owner = if turns > 1 && turns + 1 < players { 3 } else { turns.min(2) };
            for pieces in 1..rules.connect - 1 {
                let kind = 3 * owner + (rules.connect - pieces - 2).min(2);
                line_kinds[usize::from(line_of(team_of(seat + turns), pieces))] = Some(kind as u8);
            }
        }
        // A kind is how soon a rival could use the cell, whether the seat could, and `IN_TIME`.
        for (threats, kind) in threat_kinds.iter_mut().enumerate().take(2 << players) {
            let rivals = (threats & !usize::from(threat)) >> 1;
            let turns = if rivals == 0 { 0 } else { ((rivals << players | rivals) >> seat).trailing_zeros().min(3) };
            *kind = (turns << 2) as u8 | ((threats >> seat & 2) | threats & 1) as u8;
        }
        let odds = |feature: usize| exp(f32::from(weights.rows[table].0[feature]) / UNIT * care);
        let first = |kind: usize| match kind {
            _ if kind == usize::from(OFF_BOARD) => 0.0,
            _ if kind & 2 != 0 => WIN_ODDS,
            0 => 1.0,
            _ => BLOCK_ODDS,
        };
        let pair_odds =
            std::array::from_fn(|pair| first(pair / THREAT_KINDS) * odds(SECOND_THREATS + pair % THREAT_KINDS));
        let third_odds = std::array::from_fn(|kind| odds(THIRD_THREATS + kind));
        Self { team, threat, next, table, extended, line_kinds, threat_kinds, pair_odds, third_odds }
    }

    #[inline(always)]
    pub fn threat_kind(&self, threats: Threats) -> usize {
        usize::from(self.threat_kinds[usize::from(threats) % 1024]) % THREAT_KINDS
    }
}

pub fn sides(rules: &Rules) -> Sides {
    Sides((1..=rules.players).fold(0, |sides, player| sides | 1 << (rules.team(player) - 1)))
}

pub struct Policy {
    pub seats: Vec<Seat>,
    pub sides: Sides,
    /// What a line adds to each of its cells.
    pub appeal: Box<[Appeal; 256]>,
    line_odds: [f32; 256],
}

impl Policy {
    /// `care`, up to 1, scales the weights of the threats above a drop.
    pub fn new(rules: &Rules, weights: &Weights, care: f32) -> Self {
        let sides = sides(rules);
        let seats: Vec<_> =
            (0..rules.players.into()).map(|seat| Seat::new(rules, seat, sides, weights, care)).collect();
        let mut appeal = Box::new([[0; 32]; 256]);
        for (number, seat) in seats.iter().enumerate() {
            for (appeal, kind) in appeal.iter_mut().zip(seat.line_kinds) {
                let weight = |group| kind.map_or(0, |kind| weights.rows[seat.table].0[group + usize::from(kind)] as u8);
                (appeal[number], appeal[UNDER + number]) = (weight(LINES_HERE), weight(LINES_ABOVE));
            }
        }
        let signed = |sum: usize| f32::from((sum as u8).wrapping_add(NEGATIVE_SUMS)) - f32::from(NEGATIVE_SUMS);
        Self { seats, sides, appeal, line_odds: std::array::from_fn(|sum| exp(signed(sum) / UNIT)) }
    }

    /// The odds of a column, from the sum of its lines' weights and the threats on its next three cells.
    #[inline(always)]
    pub fn odds(&self, seat: &Seat, lines: u8, threats: &[Threats]) -> f32 {
        let (pair, third) =
            (seat.threat_kind(threats[0]) * THREAT_KINDS + seat.threat_kind(threats[1]), seat.threat_kind(threats[2]));
        self.line_odds[usize::from(lines)] * seat.third_odds[third] * seat.pair_odds[pair]
    }
}
