//! Why a move is good or bad. A reason is a fact that has been checked on the board, never a guess.

use super::notation::json_types;

json_types! {
    /// A checked fact about a move. The refutation is the play expected after a mistake.
    #[derive(Copy, Eq, PartialOrd, Ord, Hash, strum::Display)]
    #[serde(rename_all = "kebab-case")]
    #[strum(serialize_all = "kebab-case")]
    #[non_exhaustive]
    pub enum Reason {
        /// A win in one was there.
        MissesWin,
        /// The next player, a rival, now wins in one.
        AllowsWin,
        /// The opponent can now make a double threat.
        AllowsDoubleThreat,
        /// The best move makes a double threat.
        MissesDoubleThreat,
        /// The refutation wins by a run of threats, each of which has one answer.
        AllowsForcingWin,
        /// The best move starts such a run.
        MissesForcingWin,
        /// It fills the cell under the player's own threat, which can then be blocked.
        SpoilsThreat,
        /// The refutation's first drop makes a new threat.
        AllowsThreat,
        /// The best move makes a new threat that this one does not.
        MissesThreat,
        /// In the refutation the player runs out of safe drops.
        RunsOut,
        /// In the best line the opponent runs out of safe drops.
        MissesRunOut,
        /// The refutation starts on top of it.
        OpensCell,
        /// The refutation starts in the cell that the best move takes.
        LeavesCell,
        /// It parts the pieces, and leaves the player less room than the opponent.
        CutOff,
        /// The refutation does that.
        AllowsCutOff,
        /// The best move parts the pieces with more room for the player.
        MissesCutOff,
        /// After the refutation's first turn the player has one exit.
        LastExit,
        /// It crosses an exit of the player's own, and none of the opponent's.
        BlocksSelf,
        /// The refutation steps to a square that the best move takes or crosses.
        LeavesExit,
        /// It leaves the player fewer exits than the best move does.
        FewerExits,
        /// It leaves the opponent more exits than the best move does.
        GivesExits,
        /// It leaves the player a smaller lead than the best move does, in squares that each side can reach first.
        GivesGround,
        /// It leaves the player a smaller lead than the best move does, in ways to take two steps.
        FewerPaths,
        /// It is proved to win later than the best move.
        SlowerWin,
        /// It is proved to lose sooner than the best move.
        QuickerLoss,
        /// It ends the game with a win.
        Wins,
        /// It threatens a win in one, and leaves another after the block.
        DoubleThreat,
        /// It parts the pieces with more room for the player.
        CutsOff,
        /// It takes a cell in which a rival would have won.
        Blocks,
    }
}

impl Reason {
    /// The variants come in the order of how much they tell, and those from `Wins` on are to a move's credit.
    pub(crate) fn is_fault(self) -> bool {
        self < Self::Wins
    }
}

/// A reason with its sentence, which has no full stop. It never names the best move, so that a retry stays a puzzle.
pub type Fact = (Reason, String);

/// What a search found about a mistake.
#[derive(Clone, Copy)]
pub struct Lines<'a, M> {
    /// The best move, and the play expected after it.
    pub best: &'a [M],
    /// The play expected after the mistake.
    pub refutation: &'a [M],
}
