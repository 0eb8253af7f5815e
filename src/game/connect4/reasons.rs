//! The facts that explain a drop.

use crate::connect4::threats::{self, alternates, is_double_threat, starts_forcing_win, winning_drops};
use crate::connect4::{Board, Spot};
use crate::game::reason::{Fact, Lines, Reason};

/// `lines` come only with a mistake.
pub fn facts(board: &Board, column: usize, lines: Option<Lines<usize>>) -> Vec<Fact> {
    let (mover, rules, after) = (board.turn(), board.rules(), board.after(column));
    let is_rival = |player| rules.team(player) != rules.team(mover);
    if board.wins_at(column, mover) {
        return vec![(Reason::Wins, "It completes a line".into())];
    }
    let mut facts = Vec::new();
    if (1..=rules.players).any(|player| is_rival(player) && board.wins_at(column, player)) {
        facts.push((Reason::Blocks, "It blocks a win in one".into()));
    }
    if winning_drops(board, mover).next().is_some() {
        facts.push((Reason::MissesWin, "It misses a win in one".into()));
    }
    if let Some(win) = winning_drops(&after, after.turn()).next().filter(|_| is_rival(after.turn())) {
        facts.push((Reason::AllowsWin, format!("It lets the next player win at once in column {}", win + 1)));
    } else if alternates(board) {
        if is_double_threat(&mut board.clone(), column) {
            facts.push((Reason::DoubleThreat, "It makes two threats, and only one can be blocked".into()));
        }
        let mut trial = after.clone();
        if let Some(reply) = after.playable().find(|&reply| is_double_threat(&mut trial, reply)) {
            facts.push((Reason::AllowsDoubleThreat, format!("It lets column {} make two threats at once", reply + 1)));
        }
    }
    let is_explained = facts.iter().any(|(reason, _)| reason.is_fault());
    facts.extend(lines.filter(|_| !is_explained).map(|lines| quiet_faults(board, column, lines)).unwrap_or_default());
    facts
}

/// Odd and even rows matter, since they decide who must play under a threat when the board fills.
fn place((column, row): Spot) -> String {
    format!("{},{}, in an {} row", column + 1, row + 1, if row % 2 == 0 { "odd" } else { "even" })
}

/// A threat that a drop adds for the player who makes it.
fn new_threat(board: &Board, column: usize) -> Option<Spot> {
    threats::threats(&board.after(column), board.turn()).find(|&spot| !board.makes_line(spot, board.turn()))
}

/// How many drops of `line` are played before the side that answers its first runs out of safe drops.
fn run_out(board: &Board, line: &[usize]) -> Option<usize> {
    let mut board = board.clone();
    (1..).zip(line).find_map(|(played, &column)| {
        board.play(column);
        (played % 2 == 1 && threats::is_out_of_safe_drops(&mut board)).then_some(played)
    })
}

fn quiet_faults(board: &Board, column: usize, Lines { best, refutation }: Lines<usize>) -> Vec<Fact> {
    let (after, above, mut facts) = (board.after(column), (column, board.top(column) + 1), Vec::new());
    let mut note = |reason, sentence: Option<String>| facts.extend(sentence.map(|sentence| (reason, sentence)));
    let is_own_threat = !after.is_full(column) && after.makes_line(above, board.turn());
    note(
        Reason::SpoilsThreat,
        is_own_threat.then(|| format!("It lets its own threat at {} be blocked", place(above) + ",")),
    );
    let missed = new_threat(board, best[0]).filter(|&spot| !after.makes_line(spot, board.turn()));
    note(Reason::MissesThreat, missed.map(|spot| format!("It passes up a threat at {}", place(spot))));
    let Some(&reply) = refutation.first().filter(|_| alternates(board)) else { return facts };

    if is_double_threat(&mut board.clone(), best[0]) {
        note(Reason::MissesDoubleThreat, Some("It misses a drop that makes two threats at once".into()));
    } else if starts_forcing_win(&mut board.clone(), best[0]) {
        note(Reason::MissesForcingWin, Some("It misses a win by a run of threats".into()));
    }
    let is_forced = starts_forcing_win(&mut after.clone(), reply);
    note(
        Reason::AllowsForcingWin,
        is_forced.then(|| format!("It loses to a run of threats that starts in column {}", reply + 1)),
    );
    let allowed = new_threat(&after, reply);
    note(
        Reason::AllowsThreat,
        allowed.map(|spot| format!("It lets column {} make a threat at {}", reply + 1, place(spot))),
    );
    let ends = run_out(&after, refutation);
    note(
        Reason::RunsOut,
        ends.map(|drops| format!("Its player runs out of safe drops first, by drop {drops} of the refutation")),
    );
    note(
        Reason::MissesRunOut,
        run_out(board, best).map(|_| "It misses a way to run the opponent out of safe drops".into()),
    );
    note(Reason::OpensCell, (reply == column).then(|| format!("It opens the cell above it, {}", place(above))));
    note(Reason::LeavesCell, (reply == best[0]).then(|| "It leaves the key cell to the opponent".into()));
    facts
}
