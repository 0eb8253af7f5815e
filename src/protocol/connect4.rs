//! Replies to Connect Four's commands, and the queries as the handout prints them.

use super::command::{Connect4Command, Query};
use super::info::Info;
use super::{Out, perft, say};
use crate::connect4::fewest::FewestDrops;
use crate::connect4::{Board, Spot, Status, fen, file, queries};
use crate::engine::{Engine, Solution};
use crate::error::Result;
use crate::search::{Job, Report};

/// Paths between looks at the stop flag. A list shorter than this is never cut.
const PATHS_A_POLL: u64 = 1024;

pub fn run(engine: &mut Engine, command: &Connect4Command, job: &Job, out: Out, info: Info) -> Result<()> {
    let Engine { connect4, shared, .. } = engine;
    match command {
        Connect4Command::New(request) => {
            connect4.new_game(shared, request).map(|()| say_game(out, connect4.game.board()))?
        }
        Connect4Command::Load(settings, path) => {
            connect4.load(shared, path, settings).map(|()| say_game(out, connect4.game.board()))?
        }
        Connect4Command::Drop(columns) => {
            connect4.game.drop_all(columns).map(|()| say_status(out, connect4.game.board()))?
        }
        Connect4Command::Position(columns) => {
            connect4.set_drops(columns).map(|()| say_status(out, connect4.game.board()))?
        }
        Connect4Command::Undo(drops) => connect4.game.undo(*drops).map(|()| say_status(out, connect4.game.board()))?,
        Connect4Command::Status => say_status(out, connect4.game.board()),
        Connect4Command::Replay => {
            let replay = connect4.game.replay()?;
            replay.skipped.iter().for_each(|place| say!(out, "skipped {place}"));
            say!(out, "played {}", replay.played);
            say_status(out, connect4.game.board());
        }
        Connect4Command::Show => say_rows(out, connect4.game.board()),
        Connect4Command::Fen => say!(out, "fen {}", fen::write(&connect4.game)?),
        Connect4Command::Save(path) => connect4.save(shared, path)?,
        Connect4Command::Perft(depth) => {
            perft::run(out, *depth, |depth| {
                queries::perft(&mut connect4.game.board().clone(), depth, &mut job.unlimited().meter())
            })?;
        }
        Connect4Command::Query(query) => say_answer(out, connect4.game.board(), *query, job)?,
        Connect4Command::Solve { limits, weak } => match connect4.solve(shared, limits, *weak, job)? {
            Some(Solution { score, column }) => {
                let result = ["loss", "draw", "win"][(score.signum() + 1) as usize];
                say!(out, "result {result}\nscore {score}\nbestmove {}", column + 1);
            }
            None => say!(out, "result unknown"),
        },
        Connect4Command::Analyze(limits) => connect4.analyze(shared, limits, job, |column, score| {
            say!(out, "column {} score {}", column + 1, score.map_or("unknown".into(), |score| score.to_string()));
        })?,
        Connect4Command::Search { request, plays } => {
            let numbers = |report: &Report<usize>| {
                report.line.moves.iter().map(|column| (column + 1).to_string()).collect::<Vec<_>>()
            };
            let column = connect4
                .choose(shared, request, !plays, job, &|_, report| info.line(&report, &numbers(&report)))?
                .moves[0];
            say!(out, "bestmove {}", column + 1);
            if *plays {
                connect4.game.play(column);
                say_status(out, connect4.game.board());
            }
        }
    }
    Ok(())
}

fn say_game(out: Out, board: &Board) {
    say!(out, "game c4 size {}x{} players {}", board.grid().width(), board.grid().height(), board.rules().players);
    say_status(out, board);
}

fn say_status(out: Out, board: &Board) {
    match board.status() {
        Status::Turn(player) => say!(out, "turn {player}"),
        Status::Winner(player) => say!(out, "winner {player}"),
        Status::Draw => say!(out, "draw"),
    }
}

fn say_rows(out: Out, board: &Board) {
    file::framed_rows(board.grid()).iter().for_each(|row| say!(out, "{row}"));
}

/// A query's answer, before it is put into words.
enum Answer {
    Plain(bool),
    /// True when there are none.
    Pairs(Vec<(Spot, Spot)>),
    Paths(FewestDrops, u64),
}

impl Answer {
    fn of(board: &Board, query: Query) -> Result<Self> {
        Ok(match query {
            Query::ColumnsAndPlayers => Self::Plain(queries::columns_and_players(board)),
            Query::NotStackedTeammates => Self::Pairs(queries::stacked_teammates(board)),
            Query::NotDiagonalTeammates => Self::Pairs(queries::diagonal_teammates(board)),
            Query::FewestDrops { player, limit } => match FewestDrops::find(board, board.rules().player(player)?) {
                Some(fewest) => Self::Paths(fewest, limit.unwrap_or(u64::MAX)),
                None => Self::Plain(false),
            },
        })
    }

    fn is_true(&self) -> bool {
        match self {
            Self::Plain(truth) => *truth,
            Self::Pairs(pairs) => pairs.is_empty(),
            Self::Paths(..) => true,
        }
    }
}

/// Returns whether the list was finished.
fn say_paths(out: Out, prefix: &str, fewest: &FewestDrops, limit: u64, job: &Job) -> bool {
    let mut text = String::new();
    for (path, place) in fewest.paths().zip(1..=limit) {
        if place % PATHS_A_POLL == 0 && job.signal().is_stopped() {
            return false;
        }
        text.clear();
        for column in path {
            text.extend(
                [(column > 9).then_some(b'0' + column / 10), Some(b'0' + column % 10), Some(b',')]
                    .into_iter()
                    .flatten()
                    .map(char::from),
            );
        }
        say!(out, "{prefix}[{}]", text.trim_end_matches(','));
    }
    true
}

fn say_answer(out: Out, board: &Board, query: Query, job: &Job) -> Result<()> {
    let answer = Answer::of(board, query)?;
    match &answer {
        Answer::Plain(_) => {}
        Answer::Pairs(pairs) => {
            pairs.iter().for_each(|(a, b)| say!(out, "pair {},{} {},{}", a.0 + 1, a.1 + 1, b.0 + 1, b.1 + 1))
        }
        Answer::Paths(fewest, limit) => {
            say!(out, "drops {}\ncount {}", fewest.drops, fewest.count());
            if !say_paths(out, "path ", fewest, *limit, job) {
                say!(out, "stopped");
                return Ok(());
            }
        }
    }
    say!(out, "result {}", answer.is_true());
    Ok(())
}

/// A query's output in the handout's form.
pub fn handout_answer(out: Out, board: &Board, query: Query, job: &Job) -> Result<()> {
    let answer = Answer::of(board, query)?;
    say!(out, "game");
    say_rows(out, board);
    if let Answer::Paths(fewest, limit) = &answer {
        say!(out, "paths");
        say_paths(out, "", fewest, *limit, job);
    }
    say!(out, "{}", answer.is_true());
    Ok(())
}
