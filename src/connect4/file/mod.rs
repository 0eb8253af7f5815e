//! Connect Four's files: a list of drops, framed rows, and a comment for what they cannot say.

mod alphabet;
mod exports;
mod frame;
mod layout;
mod moves;
mod planes;
mod rows;
mod weigh;

pub use layout::Layout;
pub use moves::played;
#[cfg(feature = "cli")]
pub use moves::{move_string, read_line};

use super::board::{Board, Status};
use super::game::Game;
use super::grid::{Cell, Grid};
use super::rules::{Player, Rules, Teams};
use crate::error::{Result, error, quoted, refuse};
use crate::text::Document;

const COMMENT: &str = "crossdrop c4";
const VERSION: u64 = 1;
/// The size of a board whose file does not show it.
const STANDARD: [usize; 2] = [7, 6];

/// What a file's rows cannot say. Typed settings win over the file's comment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub players: Option<u64>,
    pub connect: Option<u64>,
    pub teams: Option<Teams>,
    pub turn: Option<u64>,
    /// Width and height. With `layout`, it settles how a frameless board is read.
    pub size: Option<[u64; 2]>,
    pub layout: Option<Layout>,
    /// The number of the leftmost column in a list of moves.
    pub base: Option<u64>,
    /// The keys of an Isola file, which its own reader checks.
    pub facts: Vec<(&'static str, String)>,
}

impl Settings {
    fn sides(&self) -> Option<[usize; 2]> {
        self.size.map(|size| size.map(|side| usize::try_from(side).unwrap_or(usize::MAX)))
    }
}

/// The rows from the top, inside their frame.
pub fn framed_rows(grid: &Grid) -> Vec<String> {
    let symbol = |spot| match grid[spot] {
        Cell::Empty => '-',
        Cell::Wall => 'x',
        Cell::Piece(player) => char::from(b'0' + player),
    };
    let row = |cells: &dyn Fn(usize) -> char| {
        format!("[x,{}x]", (0..grid.width()).flat_map(|column| [cells(column), ',']).collect::<String>())
    };
    (0..grid.height()).rev().map(|y| row(&|column| symbol((column, y)))).chain([row(&|_| 'x')]).collect()
}

pub fn write(game: &Game) -> String {
    let (board, rules) = (game.board(), game.board().rules());
    let winner = if let Status::Winner(player) = board.status() { format!(" winner={player}") } else { String::new() };
    let drops: Vec<_> = game.listed().iter().map(u64::to_string).collect();
    format!(
        "% {COMMENT} version={VERSION} players={} connect={} teams={} first={} turn={}{winner}\n[{}].\n{}.\n",
        rules.players,
        rules.connect,
        rules.teams(),
        game.first(),
        board.turn(),
        drops.join(","),
        framed_rows(board.grid()).join(".\n"),
    )
}

/// The position of a board in any spelling, or the one after a list of moves.
pub fn read(text: &str, typed: &Settings) -> Result<Game> {
    match played(text, typed)? {
        Some(played) => Ok(played.end),
        None => read_board(text, typed),
    }
}

pub fn read_board(text: &str, typed: &Settings) -> Result<Game> {
    if let Some(game) = exports::board(text, typed) {
        return game.map_err(|cause| cause.without_line().on_line(1));
    }
    let document = Document::new(text)?.with_square_brackets();
    let comment = document.comments.iter().find_map(|(line, text)| Some((*line, text.strip_prefix(COMMENT)?)));
    let line = comment.map_or(1, |(line, _)| line);
    let mut saved = Comment::parse(comment.unwrap_or_default().1).map_err(|cause| cause.on_line(line))?;
    let has_comment = comment.is_some();
    let (drops, grid, turn) = rows::read(document, typed)?;
    if has_comment {
        // A comment that is wrong by itself is the file's fault, not the command's.
        saved.game(&Settings::default(), grid.clone(), Vec::new()).map_err(|cause| cause.on_line(line))?;
    }
    saved.settings.turn = saved.settings.turn.or(turn);
    saved.game(typed, grid, drops)
}

/// The game that a Prolog reader would see, if the file's comment gives it other players, teams or lines.
pub fn without_comment(text: &str, typed: &Settings) -> Option<Game> {
    let game = read_board(text, typed).ok().filter(|_| text.to_ascii_lowercase().contains(COMMENT))?;
    let bare = Comment::default().game(typed, game.board().grid().clone(), game.listed().to_vec()).ok()?;
    (bare.board().rules() != game.board().rules()).then_some(bare)
}

#[derive(Default)]
struct Comment {
    settings: Settings,
    first: Option<u64>,
    winner: Option<u64>,
}

impl Comment {
    fn parse(words: &str) -> Result<Self> {
        let mut comment = Self::default();
        for word in words.split_whitespace() {
            let unreadable = || error!(File, "cannot read {} in the crossdrop comment", quoted(word));
            let (key, value) = word.split_once('=').ok_or_else(unreadable)?;
            let number = || value.parse::<u64>().map(Some).map_err(|_| unreadable());
            match key {
                "version" if number()? == Some(VERSION) => {}
                "version" => {
                    refuse!(File, "the file has format version {value}, and this release reads version {VERSION}")
                }
                "players" => comment.settings.players = number()?,
                "connect" => comment.settings.connect = number()?,
                "teams" => comment.settings.teams = Some(Teams::parse(value)?),
                "turn" => comment.settings.turn = number()?,
                "first" => comment.first = number()?,
                "winner" => comment.winner = number()?,
                _ => return Err(unreadable()),
            }
        }
        Ok(comment)
    }

    fn game(&self, typed: &Settings, grid: Grid, drops: Vec<u64>) -> Result<Game> {
        let highest = grid.pieces().max().map(u64::from);
        let players = typed.players.or(self.settings.players).or(highest).unwrap_or(2);
        let saved_turn = self.settings.turn.filter(|&turn| typed.players.is_none_or(|players| turn <= players));
        let turn = typed.turn.or(saved_turn);
        let players = players.max(turn.unwrap_or(0));
        let teams = typed.teams.as_ref().or(self.settings.teams.as_ref()).unwrap_or(&Teams::None);
        let rules = Rules::new(players, typed.connect.or(self.settings.connect).unwrap_or(4), teams)?;
        if let Some(highest) = highest.filter(|&highest| highest > players) {
            refuse!(Illegal, "players={players}, but the board has pieces of player {highest}");
        }
        let pieces_of = |&player: &Player| grid.pieces().filter(|&owner| owner == player).count();
        let turn = match turn {
            Some(number) => rules.player(number)?,
            None if drops.is_empty() => (1..=rules.players).min_by_key(pieces_of).unwrap_or(1),
            None => 1,
        };
        let known = |number: Option<u64>| number.and_then(|number| rules.player(number).ok());
        let mut board = Board::new(grid, rules, turn);
        if let Some(winner) = known(self.winner) {
            board.credit_win(winner);
        }
        Ok(Game::new(board, known(self.first).unwrap_or(1), drops))
    }
}
