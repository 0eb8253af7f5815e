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
    /// `None` for a player who never had a chance to lose.
    pub accuracy: Option<u32>,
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
        let summary = |(seat, &accuracy): (usize, &Option<u32>)| {
            let own = review.moves.iter().filter(move |graded| graded.player == seat + 1);
            own.clone().next().map(|_| Summary { seat, accuracy, faults: faults(own) })
        };
        let sides: Vec<usize> = (0..game.players()).filter(|&seat| game.team(seat) == seat).collect();
        let curve = |&seat: &usize| {
            let start = review.moves.first().map(|first| match sides.len() {
                2 if game.team(first.player - 1) == seat => first.before.chance(),
                2 => 1.0 - first.before.chance(),
                _ => first.shares.0[seat].1.into(),
            });
            let later = review.moves.iter().map(|graded| graded.shares.0[seat].1.into());
            Curve { seat, points: start.into_iter().chain(later).collect() }
        };
        Self {
            heading: format!("{} on {}, {moves}: {ending}", G::KIND.title(), size.join("x")),
            names: (0..game.players()).map(G::name).collect(),
            moves: &review.moves,
            summaries: review.accuracy.iter().enumerate().filter_map(summary).collect(),
            curves: sides.iter().take(if sides.len() == 2 { 1 } else { sides.len() }).map(curve).collect(),
            teams: (0..game.players()).map(|seat| game.team(seat)).collect(),
        }
    }

    /// The curve that shows a move's effect.
    pub fn curve_of(&self, graded: &GradedMove) -> &Curve {
        self.curves.iter().find(|curve| curve.seat == self.side(graded)).unwrap_or(&self.curves[0])
    }

    fn side(&self, graded: &GradedMove) -> usize {
        self.teams[graded.player - 1]
    }
}

/// Such as `1 inaccuracy, 0 mistakes, 2 blunders`.
pub fn faults<'a>(moves: impl Iterator<Item = &'a GradedMove> + Clone) -> String {
    let nouns = [["inaccuracy", "inaccuracies"], ["mistake", "mistakes"], ["blunder", "blunders"]];
    let count = |(grade, noun)| counted(moves.clone().filter(|graded| graded.grade == grade).count(), noun);
    Vec::from_iter(FAULTS.into_iter().zip(nouns).map(count)).join(", ")
}

pub fn counted(count: usize, [one, many]: [&str; 2]) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// The expected result that a move threw away.
pub fn loss(graded: &GradedMove) -> f64 {
    graded.before.chance() - graded.after.chance()
}
