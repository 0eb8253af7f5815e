//! Text replies. Users keep them in golden files, so a released line never changes.

use std::fmt::{self, Display};

use super::{Out, Pace, json, say};
use crate::game::reply::{
    Answer, GradedMove, Header, Info, Line, Moved, Position, Review, Solution, Started, State, Status,
};
use crate::game::{Event, NamedMove, Reply};
use crate::protocol::command::Dialect;

/// Each item after a space.
fn spaced<T: Display>(items: impl IntoIterator<Item = T> + Clone) -> impl Display {
    fmt::from_fn(move |out| items.clone().into_iter().try_for_each(|item| write!(out, " {item}")))
}

fn words(moves: &[NamedMove]) -> impl Display {
    spaced(moves.iter().map(|named| named.word()))
}

/// A name and its value after a space, if there is a value.
fn field(name: &str, value: Option<impl Display>) -> impl Display {
    fmt::from_fn(move |out| value.as_ref().map_or(Ok(()), |value| write!(out, " {name} {value}")))
}

fn cell(&[column, row]: &[usize; 2]) -> String {
    format!("{column},{row}")
}

pub fn path_text(path: &[u8]) -> String {
    let mut text = String::from("[");
    for &column in path {
        let digits = [(column > 9).then_some(b'0' + column / 10), Some(b'0' + column % 10), Some(b',')];
        text.extend(digits.into_iter().flatten().map(char::from));
    }
    text.truncate(text.trim_end_matches(',').len());
    text + "]"
}

pub fn event(out: Out, event: &Event, pace: Option<Pace>, dialect: Dialect) {
    let pace = fmt::from_fn(|out| pace.map_or(Ok(()), |Pace { time, nps }| write!(out, " time {time} nps {nps}")));
    match event {
        Event::Info(Info::Line { depth, seldepth, multipv, score, nodes, pv }) => {
            let spell = if dialect == Dialect::Native { NamedMove::word } else { NamedMove::uci };
            let (rank, pv) = (field("multipv", *multipv), pv.iter().copied().map(spell));
            let pv = spaced(pv.clone().next().map(|_| "pv".to_owned()).into_iter().chain(pv));
            say!(out, "info depth {depth}{rank} score {score} nodes {nodes} seldepth {seldepth}{pace}{pv}");
        }
        Event::Info(Info::Nodes { nodes }) => say!(out, "info nodes {nodes}{pace}"),
        Event::Info(Info::Reviewed { done, total }) => say!(out, "info done {done} total {total}"),
        Event::Path { path } => say!(out, "path {}", path_text(path)),
        Event::PathCount(paths) => say!(out, "drops {}\ncount {}", paths.drops, paths.count.0),
        Event::Column(column) => match column.score {
            Some(score) => say!(out, "column {} score {score}", column.column),
            None => say!(out, "column {} score unknown", column.column),
        },
    }
}

/// The data lines that no event has given, and `ok`.
pub fn reply(out: Out, reply: &Reply) {
    match reply {
        Reply::Done {} | Reply::Columns { .. } => {}
        Reply::Started(Started { header, first: Some(first), seed: Some(seed), .. }) => {
            say!(out, "{} first {first} seed {}", heading(header), seed.0);
        }
        Reply::Started(Started { header, status, .. }) => say!(out, "{}\n{}", heading(header), standing(*status)),
        Reply::Moved(moved) => say_moved(out, moved),
        Reply::Replayed(replayed) => {
            replayed.skipped.iter().for_each(|place| say!(out, "skipped {place}"));
            say!(out, "played {}\n{}", replayed.played, standing(replayed.status));
        }
        Reply::State(state) => say_state(out, state),
        Reply::Moves { moves } => moves.iter().for_each(|named| say!(out, "move {named}")),
        Reply::Squares { squares } => say!(out, "squares{}", spaced(squares)),
        Reply::Lines { lines } => lines.iter().for_each(|line| out.line(line)),
        Reply::Fen { fen } => say!(out, "fen {fen}"),
        Reply::Text { text } => say!(out, "text {}", json::text(text)),
        Reply::Nodes { nodes } => say!(out, "nodes {}", nodes.0),
        Reply::Stopped { .. } => out.line("stopped"),
        Reply::Chosen(chosen) => {
            say!(out, "bestmove {}", chosen.bestmove);
            chosen.moved.iter().for_each(|moved| say_moved(out, moved));
        }
        Reply::Solution(Solution { result, score, bestmove }) => {
            say!(out, "result {}", result.word());
            score.iter().for_each(|score| say!(out, "score {score}"));
            bestmove.iter().for_each(|named| say!(out, "bestmove {named}"));
        }
        Reply::Analysis { lines } => lines.iter().zip(1..).for_each(|(line, rank)| say_line(out, rank, line)),
        Reply::Review(review) => say_review(out, review),
        Reply::Answer(Answer { pairs, result, .. }) => {
            pairs.iter().flatten().for_each(|pair| say!(out, "pair{}", spaced(pair.iter().map(cell))));
            result.map_or_else(|| out.line("stopped"), |result| say!(out, "result {result}"));
        }
    }
    out.line("ok");
}

fn heading(Header { game, size, players }: &Header) -> String {
    let size: Vec<String> = size.iter().map(usize::to_string).collect();
    format!("game {} size {} players {players}", game.word(), size.join("x"))
}

fn standing(status: Status) -> impl Display {
    fmt::from_fn(move |out| match status {
        Status::Turn(player) => write!(out, "turn {player}"),
        Status::Winner(player) => write!(out, "winner {player}"),
        Status::Draw => out.write_str("draw"),
    })
}

fn say_moved(out: Out, moved: &Moved) {
    moved.out.iter().flatten().for_each(|player| say!(out, "out {player}"));
    say!(out, "{}", standing(moved.status));
}

fn say_state(out: Out, State { header, status, names, level, moves, movers, redo, ahead, position }: &State) {
    say!(out, "{}\n{}\nnames{}\nlevel {level}", heading(header), standing(*status), spaced(names));
    say!(out, "moves{}\nmovers{}\nredo {redo}\nahead{}", words(moves), spaced(movers), words(ahead));
    match position {
        Position::Isola { pieces, crossed, fixed, out: put_out, steps } => {
            say!(out, "pieces{}", spaced(pieces.0.iter().map(|(player, square)| format!("{player} {square}"))));
            say!(
                out,
                "crossed{}\nfixed{}\nout{}\nsteps{}",
                spaced(crossed),
                spaced(fixed),
                spaced(put_out),
                spaced(steps)
            );
        }
        Position::Connect4 { connect, teams, rows, columns, landing, line, listed } => {
            let team = |team: &Vec<u64>| team.iter().map(u64::to_string).collect::<Vec<_>>().join("+");
            say!(out, "connect {connect}\nteams{}\nrows{}", spaced(teams.iter().map(team)), spaced(rows));
            say!(out, "columns{}\nlanding{}", spaced(columns), spaced(landing));
            say!(out, "line{}\nlisted{}", spaced(line.iter().map(cell)), spaced(listed));
        }
    }
}

fn say_line(out: Out, rank: usize, Line { first, score, pv, chances }: &Line) {
    let each = chances.0.iter().map(|(player, chance)| format!("{player} {chance}"));
    let chances = if chances.is_empty() { String::new() } else { format!(" chances{}", spaced(each)) };
    say!(out, "line {rank} move {first} score {score}{chances} pv{}", words(pv));
}

fn say_review(out: Out, review: &Review) {
    for GradedMove { ply, player, played, best, before, after, grade, proved, pv, .. } in &review.moves {
        let verdict = format!("grade {} proved {proved} before {before} after {after}", grade.word());
        say!(out, "ply {ply} player {player} move {played} {verdict} best {best} pv{}", words(pv));
    }
    review.accuracy.0.iter().for_each(|(player, accuracy)| say!(out, "accuracy {player} {accuracy}"));
    if review.stopped {
        out.line("stopped");
    }
}
