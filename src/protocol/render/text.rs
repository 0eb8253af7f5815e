//! Text replies. Users keep them in golden files, so a released line never changes.

use std::fmt::{self, Display};

use super::{Out, Pace, json, say};
use crate::game::reply::{Answer, Board, Header, Info, KeyDescription, Moved, Started, State};
use crate::game::{
    Event, GradedMove, Line, NamedMove, Node, PlayerName, Reply, Review, Solution, Status, Tree, json_string,
};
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
            say!(out, "{}", heading(header, format_args!(" first {first} seed {}", seed.0)));
        }
        Reply::Started(Started { header, status, .. }) => say!(out, "{}\n{}", heading(header, ""), standing(*status)),
        Reply::Moved(moved) => say_moved(out, moved),
        Reply::Replayed(replayed) => {
            replayed.skipped.iter().for_each(|place| say!(out, "skipped {place}"));
            say!(out, "played {}\n{}", replayed.played, standing(replayed.status));
        }
        Reply::State(state) => say_state(out, state),
        Reply::Moves { moves } => moves.iter().for_each(|named| say!(out, "move {named}")),
        Reply::Squares { squares } => say!(out, "squares{}", spaced(squares)),
        Reply::Lines { lines } => lines.iter().for_each(|line| out.line(line)),
        Reply::Detected { game } => say!(out, "game {}", game.word()),
        Reply::Fen { fen } => say!(out, "fen {fen}"),
        Reply::Text { text } => say!(out, "text {}", json::text(text)),
        Reply::Nodes { nodes } => say!(out, "nodes {}", nodes.0),
        Reply::Stopped { .. } => out.line("stopped"),
        Reply::Chosen(chosen) => {
            say!(out, "bestmove {}", chosen.bestmove);
            chosen.moved.iter().for_each(|moved| say_moved(out, moved));
        }
        Reply::Solution(Solution { outcome, score, best_move }) => {
            say!(out, "result {outcome}");
            score.iter().for_each(|score| say!(out, "score {score}"));
            best_move.iter().for_each(|named| say!(out, "bestmove {named}"));
        }
        Reply::Analysis { lines } => lines.iter().zip(1..).for_each(|(line, rank)| say_line(out, rank, line)),
        Reply::Review(review) => say_review(out, review),
        Reply::Why(graded) => {
            graded.reasons.iter().for_each(|reason| say!(out, "reason {reason}"));
            if !graded.refutation.is_empty() {
                say!(out, "refutation{}", words(&graded.refutation));
            }
            say!(out, "text {}", graded.text);
        }
        Reply::Threats { threats } => {
            threats.iter().for_each(|threat| say!(out, "threat {} {},{}", threat.player, threat.column, threat.row));
        }
        Reply::Rooms { rooms } => rooms.iter().for_each(|room| say!(out, "room {} {}", room.player, room.count)),
        Reply::Tree(tree) => say_tree(out, tree),
        Reply::Keys { keys } => keys.iter().for_each(|key| say_key(out, key)),
        Reply::Answer(Answer { pairs, result, .. }) => {
            pairs.iter().flatten().for_each(|pair| say!(out, "pair{}", spaced(pair.iter().map(cell))));
            result.map_or_else(|| out.line("stopped"), |result| say!(out, "result {result}"));
        }
    }
    out.line("ok");
}

/// Rules that are not the usual ones come after `more`, so that its words keep their places.
fn heading(Header { game, size, players, rules }: &Header, more: impl Display) -> String {
    let rules = spaced(rules.0.iter().map(|(key, value)| format!("{key} {value}")));
    let size: Vec<String> = size.iter().map(usize::to_string).collect();
    format!("game {} size {} players {players}{more}{rules}", game.word(), size.join("x"))
}

fn standing(status: Status<PlayerName>) -> impl Display {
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

fn say_state(out: Out, State { header, status, names, level, moves, movers, redo, ahead, board, .. }: &State) {
    say!(out, "{}\n{}\nnames{}\nlevel {level}", heading(header, ""), standing(*status), spaced(names));
    say!(out, "moves{}\nmovers{}\nredo {redo}\nahead{}", words(moves), spaced(movers), words(ahead));
    match board {
        Board::Isola { pieces, crossed, fixed, out: put_out, steps } => {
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
        Board::Connect4 { connect, teams, rows, columns, landing, line, listed } => {
            let team = |team: &Vec<u64>| team.iter().map(u64::to_string).collect::<Vec<_>>().join("+");
            say!(out, "connect {connect}\nteams{}\nrows{}", spaced(teams.iter().map(team)), spaced(rows));
            say!(out, "columns{}\nlanding{}", spaced(columns), spaced(landing));
            say!(out, "line{}\nlisted{}", spaced(line.iter().map(cell)), spaced(listed));
        }
    }
}

fn say_tree(out: Out, Tree { nodes, comments, at, .. }: &Tree<NamedMove>) {
    nodes.iter().for_each(|Node { id, parent, played }| say!(out, "node {id} parent {parent} move {played}"));
    comments.iter().for_each(|comment| say!(out, "comment {} {}", comment.id, json_string(&comment.text)));
    say!(out, "at {at}");
}

fn say_key(out: Out, &KeyDescription { name, kind, default, values, min, max, help }: &KeyDescription) {
    let (default, min, max) = (field("default", default), field("min", min), field("max", max));
    let values = field("values", (!values.is_empty()).then(|| values.join(",")));
    say!(out, "key {name} kind {kind}{default}{values}{min}{max} help {help}");
}

fn say_line(out: Out, rank: usize, Line { first, score, moves: pv, named_chances: chances, .. }: &Line<NamedMove>) {
    let each = chances.0.iter().map(|(player, chance)| format!("{player} {chance}"));
    let chances = if chances.is_empty() { String::new() } else { format!(" chances{}", spaced(each)) };
    say!(out, "line {rank} move {first} score {score}{chances} pv{}", words(pv));
}

fn say_review(out: Out, review: &Review<NamedMove>) {
    for GradedMove { ply, name, played, best, before, after, grade, proved, best_line, .. } in &review.moves {
        let verdict = format!("grade {grade} proved {proved} before {before} after {after}");
        say!(out, "ply {ply} player {name} move {played} {verdict} best {best} pv{}", words(best_line));
    }
    review.named_accuracy.0.iter().for_each(|(player, accuracy)| say!(out, "accuracy {player} {accuracy}"));
    if review.stopped {
        out.line("stopped");
    }
}
