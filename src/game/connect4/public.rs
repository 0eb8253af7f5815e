//! Connect Four's own types, and the handout's four queries.

use super::search::column_scores;
use crate::connect4::{self, Spot, Teams, fewest, parse_drops, queries, threats};
use crate::error::Error;
use crate::game::game::Game;
use crate::game::keys::{NewGame, Value};
use crate::game::kind::GameKind;
use crate::game::notation::{NamedMove, ParsedMove};
use crate::game::reply::ColumnScore;
use crate::game::request::{Edit, Opening};
use crate::game::rules::{Rules, Sealed};
use crate::game::search::Search;

/// A game of Connect Four, on any board and for up to nine players. A move is a column, counted from 1.
///
/// ```
/// let mut game = crossdrop::Connect4::default();
/// game.play(4)?;
/// assert_eq!(game.to_string().lines().nth(5), Some("[x,-,-,-,1,-,-,-,x]"));
/// # Ok::<(), crossdrop::Error>(())
/// ```
pub type Connect4 = Game<Connect4Rules>;

/// A variation of Connect Four. The default is 7×6 for two. Walls come from a file or a FEN.
///
/// ```
/// let mut rules = crossdrop::Connect4Rules::default();
/// (rules.size, rules.players, rules.teams) = ([9, 7], 4, vec![vec![1, 3], vec![2, 4]]);
/// assert_eq!(crossdrop::Connect4::new(&rules)?.legal_moves().len(), 9);
/// # Ok::<(), crossdrop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Connect4Rules {
    /// Width and height, each 1 to 64.
    pub size: [usize; 2],
    /// 1 to 9.
    pub players: usize,
    /// Who starts. `None` tosses for it.
    pub first: Option<usize>,
    /// The length of a winning line, 3 to 7.
    pub connect: usize,
    /// Players whose pieces count together.
    pub teams: Vec<Vec<usize>>,
}

impl Default for Connect4Rules {
    fn default() -> Self {
        Self { size: [7, 6], players: 2, first: Some(1), connect: 4, teams: Vec::new() }
    }
}

/// The shortest wins of a player who alone drops. [`Connect4::fewest_drops`] has an example.
pub struct FewestDrops(fewest::FewestDrops);

impl FewestDrops {
    /// The length of each path.
    pub fn drops(&self) -> usize {
        self.0.drops
    }

    /// How many paths there are, in decimal: it can have hundreds of digits.
    pub fn count(&self) -> String {
        self.0.count().to_string()
    }

    /// The paths as columns, in numeric order, made as they are asked for.
    pub fn paths(&self) -> impl Iterator<Item = Vec<usize>> {
        self.0.paths().map(|path| path.into_iter().map(usize::from).collect())
    }
}

fn from_one(pairs: Vec<(Spot, Spot)>) -> Vec<[(usize, usize); 2]> {
    pairs.into_iter().map(|(one, other)| [one, other].map(|(column, row)| (column + 1, row + 1))).collect()
}

impl Connect4 {
    /// The standard game after a move string such as `4453`.
    ///
    /// ```
    /// assert_eq!(crossdrop::Connect4::from_moves("4453")?.moves(), [4, 4, 5, 3]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn from_moves(moves: &str) -> Result<Self, Error> {
        Self::edited(&Edit::Position(Opening::Start, parse_drops(moves)?.into_iter().map(ParsedMove::Column).collect()))
    }

    /// Plays the drops that a file listed, up to a win. A drop into a full column passes the turn.
    ///
    /// ```
    /// let mut game = crossdrop::Connect4::read("[2,1].\n[x,-,-,x].\n[x,-,-,x].\n[x,x,x,x].")?;
    /// game.replay()?;
    /// assert_eq!(game.moves(), [2, 1]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn replay(&mut self) -> Result<(), Error> {
        self.history.replay(u64::MAX).map(drop)
    }

    /// Each playable column with its exact score, or with `None` if the search ended before its proof.
    ///
    /// ```
    /// let scores = crossdrop::Connect4::from_moves("4453")?.column_scores(&crossdrop::Search::new())?;
    /// assert_eq!(scores[..3], [(1, Some(-5)), (2, Some(-5)), (3, Some(-2))]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn column_scores(&mut self, search: &Search) -> Result<Vec<(usize, Option<i32>)>, Error> {
        let scores = search.prove(|limits, call| {
            let (history, tables) = self.for_analysis(call);
            column_scores(history.position().board(), tables, limits, call)
        })?;
        Ok(scores.into_iter().map(|ColumnScore { column, score }| (column, score)).collect())
    }

    /// The empty cells that a drop can still reach and that would complete a player's line, as column and row.
    ///
    /// ```
    /// assert_eq!(crossdrop::Connect4::from_moves("445362")?.threats(1)?, [(7, 1)]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn threats(&self, player: usize) -> Result<Vec<(usize, usize)>, Error> {
        let board = self.position().board();
        Ok(threats::threats(board, board.rules().player(player as u64)?)
            .map(|(column, row)| (column + 1, row + 1))
            .collect())
    }

    /// Whether the counts of columns and players are both odd or both even.
    ///
    /// ```
    /// assert!(!crossdrop::Connect4::default().columns_and_players());
    /// ```
    pub fn columns_and_players(&self) -> bool {
        queries::columns_and_players(self.position().board())
    }

    /// The teammates that touch vertically, as column and row. `notstackedteammates` holds if there are none.
    ///
    /// ```
    /// assert_eq!(crossdrop::Connect4::from_moves("121")?.stacked_teammates(), [[(1, 1), (1, 2)]]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn stacked_teammates(&self) -> Vec<[(usize, usize); 2]> {
        from_one(queries::stacked_teammates(self.position().board()))
    }

    /// The teammates that touch diagonally. `notdiagonalteammates` holds if there are none.
    ///
    /// ```
    /// assert_eq!(crossdrop::Connect4::from_moves("122")?.diagonal_teammates(), [[(1, 1), (2, 2)]]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn diagonal_teammates(&self) -> Vec<[(usize, usize); 2]> {
        from_one(queries::diagonal_teammates(self.position().board()))
    }

    /// The shortest wins when only `player` drops. `None` if there is no win, or another team has won.
    ///
    /// ```
    /// let fewest = crossdrop::Connect4::from_moves("1122")?.fewest_drops(1)?.unwrap();
    /// assert_eq!((fewest.drops(), fewest.count()), (2, "2".into()));
    /// assert_eq!(fewest.paths().collect::<Vec<_>>(), [[3, 4], [4, 3]]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn fewest_drops(&self, player: usize) -> Result<Option<FewestDrops>, Error> {
        let board = self.position().board();
        Ok(fewest::FewestDrops::find(board, board.rules().player(player as u64)?).map(FewestDrops))
    }
}

impl Rules for Connect4Rules {
    type Move = usize;
}

impl Sealed<usize> for Connect4Rules {
    type Position = connect4::Game;

    fn new_game(&self) -> Result<NewGame, Error> {
        let teams = self.teams.iter().map(|team| team.iter().map(|&player| player as u64).collect());
        Ok(NewGame::standard(GameKind::Connect4)
            .with("size", Value::size(self.size.map(|side| side as u64)))
            .with("players", Value::Number(self.players as u64))
            .with("connect", Value::Number(self.connect as u64))
            .with("teams", Value::Teams(Teams::Groups(teams.collect())))
            .with("first", self.first.map(|first| Value::Number(first as u64))))
    }

    fn parsed(column: usize) -> ParsedMove {
        ParsedMove::Column(column as u64)
    }

    fn spelt(named: NamedMove) -> usize {
        let NamedMove::Drop { column, .. } = named else { unreachable!("Connect Four has no steps") };
        column
    }
}
