//! What a match needs of each game, beside its rules.

use std::sync::LazyLock;

use strum::{VariantArray, VariantNames};

use crate::board::{Point, Step};
use crate::connect4::Teams;
use crate::connect4::file::Settings;
use crate::error::Result;
use crate::game::{
    Cell, Edit, Game, GameKind, Games, History, Opening, ParsedMove, Position, Request, Setting, Variant, reply,
};
use crate::isola::{Cross, Start};
use crate::platform::SeededRng;
use crate::protocol::parse;
use crate::search::Signal;
use crate::{connect4, isola};

/// A position as UCI gives it.
#[derive(Clone)]
pub struct GuiPosition {
    pub variant: String,
    /// `startpos`, or `fen` and a FEN.
    pub words: String,
}

impl GuiPosition {
    fn new(variant: &str, fen: &str, start: Option<String>) -> Self {
        let words = if start.is_some_and(|start| start == fen) { "startpos".into() } else { format!("fen {fen}") };
        Self { variant: variant.into(), words }
    }
}

/// A game's start, as each kind of engine is told of it.
pub struct Briefing {
    /// Crossdrop's command for a new game, which takes a seed.
    pub new_game: String,
    /// `None` where only the `c4` commands can describe the game.
    pub for_crossdrop: Option<GuiPosition>,
    /// The error says why no other engine can play the game.
    pub for_others: Result<GuiPosition>,
}

/// An opening: where it starts, and its moves.
pub type Line = (Opening, Vec<ParsedMove>);

pub trait Contest: Position {
    /// Enough random moves that openings seldom repeat.
    const OPENING_MOVES: usize;

    fn briefing(&self) -> Briefing;
    /// For a reader who has never seen the game.
    fn rules_in_words(&self) -> String;
    /// The board that those words describe.
    fn diagram(&self) -> Vec<String>;
    /// An opening that is written as moves to be played from here.
    fn read_moves(&self, line: &str) -> Result<Line>;
    /// The move that looks best one move ahead. The game must be unfinished.
    fn greedy_move(&self, rng: &mut SeededRng) -> Self::Move;

    /// How many more steps the mover of `root` has here than the mean of its rivals, times their number.
    fn lead_in_moves(&self, _root: &Self) -> i32 {
        0
    }

    fn fixed_homes(&self) -> Vec<Point> {
        Vec::new()
    }

    /// The lowest seat of each team.
    fn sides(&self) -> Vec<usize> {
        (0..self.players()).filter(|&seat| self.team(seat) == seat).collect()
    }
}

/// The game of the `UCI_Variant` with this name, and the edits that set up its start.
pub fn variant(name: &str) -> Option<(GameKind, Vec<Edit>)> {
    let place = <Variant as VariantNames>::VARIANTS.iter().position(|listed| listed.eq_ignore_ascii_case(name))?;
    let (mut games, setting) = (Games::new(0), Setting::Variant(<Variant as VariantArray>::VARIANTS[place]));
    games.answer(&Request::Set(setting), &Signal::default(), &|_| ()).ok()?;
    Some((games.variant_game(), games.game(games.variant_game()).line_edits()))
}

pub fn set_up<P: Position>(edits: &[Edit]) -> Result<History<P>> {
    let mut game = Game::<P>::default();
    edits.iter().try_for_each(|edit| game.edit(edit)).map(|()| game.history)
}

/// Each variant of Isola, with its start.
static VARIANTS: LazyLock<Vec<(&str, isola::Game)>> = LazyLock::new(|| {
    let start = |&name: &&'static str| {
        let (_, edits) = variant(name).filter(|(game, _)| *game == GameKind::Isola)?;
        Some((name, set_up::<isola::Game>(&edits).ok()?.start().clone()))
    };
    <Variant as VariantNames>::VARIANTS.iter().filter_map(start).collect()
});

/// Any one of the moves with the highest rating.
fn best_of<M: Copy, R: Ord + Copy>(rated: impl Iterator<Item = (R, M)>, rng: &mut SeededRng) -> M {
    let rated: Vec<_> = rated.collect();
    let top = rated.iter().map(|&(rating, _)| rating).max();
    rng.pick(&rated.iter().filter(|&&(rating, _)| Some(rating) == top).map(|&(_, best)| best).collect::<Vec<_>>())
}

impl Contest for isola::Game {
    const OPENING_MOVES: usize = 2;

    fn briefing(&self) -> Briefing {
        let rules = |game: &Self| (game.shape(), game.players(), game.rules().style, game.fixed_homes());
        let style: String = self.rules().style.keys().map(|(key, value)| format!(" {key}={value}")).collect();
        let told = |name: &str, homes: &[Point], start: Option<&Self>| {
            let (fen, start) = (self.fen(homes)?, start.and_then(|start| start.fen(homes).ok()));
            // Another engine knows only the letters that its variant starts with.
            let fen = if start.as_ref().is_some_and(|start| start.contains('N')) {
                fen.replace('P', "N").replace('p', "n")
            } else {
                fen
            };
            Ok(GuiPosition::new(name, &fen, start))
        };
        let for_others = match VARIANTS.iter().find(|(_, start)| rules(start) == rules(self)) {
            // Fairy-Stockfish's variants imply their fixed homes.
            Some((name, start)) => told(name, &self.fixed_homes(), Some(start)),
            // A FEN does not hold the style, so an engine that lists only `isola` must not take the game for that.
            None => told(&format!("isola{style}"), &[], None),
        };
        let new_game = if style.is_empty() { "newgame".into() } else { format!("newgame {}", self.keys()) };
        Briefing { new_game, for_crossdrop: told("isola", &[], None).ok(), for_others }
    }

    fn rules_in_words(&self) -> String {
        let (style, shape, players) = (self.rules().style, self.shape(), self.players());
        let step = match style.step {
            Step::King => "one square in any direction, diagonals included",
            Step::Knight => "as a knight in chess, which may jump",
            Step::Queen => "as a queen in chess, never over a crossed square or a piece",
        };
        let (cross, spelling) = match style.cross {
            Cross::Any => (
                "Then cross out any empty square.",
                "A move is the square to step to, 'cross', and the square to cross.",
            ),
            Cross::Trail => ("The square that you leave is crossed out.", "A move is the square to step to."),
        };
        let start = match style.start {
            Start::Homes => "",
            Start::Free => {
                " Your first move only places your piece on any empty square, and is written as that square."
            }
        };
        let homes: Vec<_> = self.fixed_homes().iter().map(|home| home.joined(' ').to_string()).collect();
        let homes = if homes.is_empty() {
            String::new()
        } else {
            format!(" These squares cannot be crossed: {}.", homes.join(", "))
        };
        let layer = if shape.depth > 1 { ", then its layer" } else { "" };
        format!(
            "This is Isola, for {players} players on a {shape} board. On your turn, move your piece to an empty square, {step}. \
             {cross}{homes} A player who cannot move is out, and the last one left wins. On the board, - is empty, x is crossed, \
             and any other mark is that player's piece. A square is its column from the left, then its row from the \
             bottom{layer}, counted from 1. {spelling}{start}"
        )
    }

    fn diagram(&self) -> Vec<String> {
        self.picture()
    }

    fn read_moves(&self, line: &str) -> Result<Line> {
        parse::position(&format!("startpos moves {line}"))
    }

    fn greedy_move(&self, rng: &mut SeededRng) -> isola::Turn {
        best_of(self.legal_moves().into_iter().map(|turn| (self.after(turn).lead_in_moves(self), turn)), rng)
    }

    fn lead_in_moves(&self, root: &Self) -> i32 {
        let (root, exits) = (root.position(), |player| self.rules().exits(self.position(), player).count() as i32);
        let own = exits(root.mover);
        root.active_players().filter(|&player| player != root.mover).map(|rival| own - exits(rival)).sum()
    }

    fn fixed_homes(&self) -> Vec<Point> {
        self.points(self.rules().fixed())
    }
}

impl Contest for connect4::Game {
    const OPENING_MOVES: usize = 4;

    fn briefing(&self) -> Briefing {
        let for_others = self.fen(&[]).map(|fen| GuiPosition::new("cfour", &fen, Self::standard().fen(&[]).ok()));
        let for_others = for_others.map_err(|cause| cause.within("UCI cannot describe this game"));
        Briefing { new_game: "c4 new".into(), for_crossdrop: for_others.clone().ok(), for_others }
    }

    fn rules_in_words(&self) -> String {
        let (rules, grid) = (self.board().rules(), self.board().grid());
        let teams = match rules.teams() {
            Teams::None => String::new(),
            teams => format!(" The teams are {teams}, and teammates' pieces count together."),
        };
        format!(
            "This is Connect Four, for {} players on a board of {} columns and {} rows. On your turn, drop a piece into a \
             column that has room. It falls until it meets the floor, a wall or a piece. The first to have {} pieces in a \
             line, across, upright or diagonal, wins.{teams} If no column has room, the game is drawn. On the board, - is \
             empty, x is a wall, and a number is that player's piece. A move is a column's number, counted from 1 at the left.",
            rules.players,
            grid.width(),
            grid.height(),
            rules.connect
        )
    }

    /// Without the handout's frame, which would throw out a count of the columns.
    fn diagram(&self) -> Vec<String> {
        let reply::Board::Connect4 { rows, .. } = self.drawing() else { return self.picture() };
        let (columns, width) = (1..=self.size()[0], self.size()[0].to_string().len());
        let spaced = |row: &String| row.chars().map(|cell| format!(" {cell:>width$}")).collect();
        let ruler: String = columns.map(|column| format!(" {column:>width$}")).collect();
        rows.iter().map(spaced).chain([format!("{ruler}  (columns)")]).collect()
    }

    fn read_moves(&self, line: &str) -> Result<Line> {
        let keys = self.keys();
        let ([width, height, _], [players, connect]) =
            (keys.size(), ["players", "connect"].map(|key| keys.number(key)));
        let settings = Settings {
            players,
            connect,
            teams: Some(keys.teams()),
            size: Some([width, height]),
            ..Settings::default()
        };
        let played = connect4::file::read_line(line, &settings)?;
        // The reader also takes a whole board on one line.
        let is_board = played.start.cells().iter().any(|&cell| cell != Cell::Empty);
        let from = if is_board { Opening::Fen(played.start.fen(&[])?) } else { Opening::Start };
        Ok((from, played.drops.into_iter().map(ParsedMove::Column).collect()))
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
    use crate::board::Shape;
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
    fn other_engines_get_the_letters_of_their_variant() {
        let told = |keys| {
            let game = isola::Game::standard().started(&parse::new_game(GameKind::Isola, keys).unwrap(), 1).unwrap().0;
            let GuiPosition { variant, words } = game.briefing().for_others.unwrap();
            format!("{variant}: {words}")
        };
        assert_eq!(told("size=8 step=knight cross=trail"), "joust: fen 4n3/8/8/8/8/8/8/3N4 w - - 0 1");
        assert_eq!(told("size=3 step=queen"), "isola step=queen: fen 1p1/3/1P1 w - - 0 1");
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
