//! A review arranged for people: by player, and as curves through the game.

use crate::game::{Game, Grade, NamedMove, PlayerName, Position, Review, Status};

pub type GradedMove = crate::game::GradedMove<NamedMove>;

/// The grades that are worth a second look, mildest first.
pub const FAULTS: [Grade; 3] = [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];

pub struct Report<'a> {
    /// The game, its size and how it stands.
    pub heading: String,
    pub names: Vec<PlayerName>,
    pub moves: &'a [GradedMove],
    /// For each player who has moved.
    pub summaries: Vec<Summary>,
    /// One for a game of two sides, and else one for each side.
    pub curves: Vec<Curve>,
    teams: Vec<usize>,
}

pub struct Summary {
    pub seat: usize,
    pub accuracy: u32,
    /// Such as `1 inaccuracy, 0 mistakes, 2 blunders`.
    pub faults: String,
}

/// A side's expected result before the first move and after each one, from 0 to 1.
pub struct Curve {
    pub seat: usize,
    pub points: Vec<f64>,
}

impl<'a> Report<'a> {
    pub fn new<G: Position>(game: &Game<G>, review: &'a Review<NamedMove>) -> Self {
        let (played, game) = (game.moves().len(), game.position());
        let size: Vec<String> = game.size().iter().map(usize::to_string).collect();
        let ending = match game.standing() {
            Status::Turn(seat) => format!("player {} is to move", G::name(seat)),
            Status::Winner(seat) => format!("player {} won", G::name(seat)),
            Status::Draw => "drawn".into(),
        };
        let moves = counted(played, ["move", "moves"]);
        let mut report = Self {
            heading: format!("{} on {}, {moves}: {ending}", G::KIND.title(), size.join("x")),
            names: (0..game.players()).map(G::name).collect(),
            moves: &review.moves,
            summaries: Vec::new(),
            curves: Vec::new(),
            teams: (0..game.players()).map(|seat| game.team(seat)).collect(),
        };
        report.summaries = (1..)
            .zip(&review.accuracy)
            .filter_map(|(player, &accuracy)| Some(report.summary(player, accuracy?)))
            .collect();
        let sides: Vec<usize> = (0..game.players()).filter(|&seat| game.team(seat) == seat).collect();
        report.curves = match sides[..] {
            [first, _] => vec![report.shared_curve(first)],
            _ => sides.into_iter().filter_map(|side| report.own_curve(side)).collect(),
        };
        report
    }

    /// The curve that shows a move's effect.
    pub fn curve_of(&self, graded: &GradedMove) -> &Curve {
        self.curves.iter().find(|curve| curve.seat == self.side(graded)).unwrap_or(&self.curves[0])
    }

    fn side(&self, graded: &GradedMove) -> usize {
        self.teams[graded.player - 1]
    }

    fn summary(&self, player: usize, accuracy: u32) -> Summary {
        let nouns = [["inaccuracy", "inaccuracies"], ["mistake", "mistakes"], ["blunder", "blunders"]];
        let count = |grade| self.moves.iter().filter(|graded| (graded.player, graded.grade) == (player, grade)).count();
        let faults: Vec<String> =
            FAULTS.into_iter().zip(nouns).map(|(grade, noun)| counted(count(grade), noun)).collect();
        Summary { seat: player - 1, accuracy, faults: faults.join(", ") }
    }

    /// What one of two sides loses, the other gains.
    fn shared_curve(&self, seat: usize) -> Curve {
        let view = |graded: &GradedMove, when: usize| {
            let chance = f64::from(graded.chances[when]);
            if self.side(graded) == seat { chance } else { 1.0 - chance }
        };
        let before = self.moves.first().map(|first| view(first, 0));
        Curve { seat, points: before.into_iter().chain(self.moves.iter().map(|graded| view(graded, 1))).collect() }
    }

    /// Among more sides a score speaks only for the mover, so the curve changes only around the side's own moves.
    fn own_curve(&self, seat: usize) -> Option<Curve> {
        let own = |index: usize| self.moves.get(index).filter(|graded| self.side(graded) == seat);
        let mut latest = (0..self.moves.len()).find_map(own)?.before.chance();
        let point = |played: usize| {
            let after = played.checked_sub(1).and_then(own).map(|graded| graded.after.chance());
            latest = after.or(own(played).map(|graded| graded.before.chance())).unwrap_or(latest);
            latest
        };
        Some(Curve { seat, points: (0..=self.moves.len()).map(point).collect() })
    }
}

fn counted(count: usize, [one, many]: [&str; 2]) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// The expected result that a move threw away.
pub fn loss(graded: &GradedMove) -> f64 {
    graded.before.chance() - graded.after.chance()
}
