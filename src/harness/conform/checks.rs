//! What UCI and UGI require of an engine, and what they or their clients only advise.

use serde::Serialize;

use super::cases::Case;
use super::session::{Checked, QUICK, Session, starts_with};
use crate::error::quoted;
use crate::game::Status;
use crate::harness::tournament::Protocol;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Need {
    Required,
    Advised,
}

pub struct Check {
    pub name: &'static str,
    pub need: Need,
    pub run: fn(&mut Session) -> Checked,
}

const fn required(name: &'static str, run: fn(&mut Session) -> Checked) -> Check {
    Check { name, need: Need::Required, run }
}

const fn advised(name: &'static str, run: fn(&mut Session) -> Checked) -> Check {
    Check { name, need: Need::Advised, run }
}

/// Nearly every other check would only fail in the same way, and slowly.
pub const FIRST_MOVE: Check = required("a legal move from the start", |it| it.ask(&it.cases.start, QUICK).map(drop));

const COMMON: &[Check] = &[
    required("id name", |it| identifies(it, "name")),
    required("a legal move at each turn of a game", |it| ask_in_order(it, it.cases.run.iter())),
    required("legal moves in the middle of games", |it| it.ask_each(&it.cases.middle)),
    required("legal moves where few are left", |it| it.ask_each(&it.cases.awkward)),
    required("position fen", |it| it.ask_each(&it.cases.fens)),
    required("position fen with moves", |it| it.ask_each(&it.cases.fens_with_moves)),
    required("a position replaces the last one", |it| {
        ask_in_order(it, it.cases.awkward[..3].iter().rev().chain([&it.cases.start]))
    }),
    required("a new game after an old one", |it| it.ask_each(&[it.cases.awkward[2].clone(), it.cases.start.clone()])),
    required("a bestmove in a finished game", |it| finished_games(it, |_| true)),
    required("go depth and go nodes", |it| {
        ["depth 1", "nodes 100"].iter().try_for_each(|limit| it.ask(&it.cases.middle[0], limit).map(drop))
    }),
    required("go movetime is kept to", |it| it.ask_in_time(&it.cases.start, "movetime 100", 100)),
    required("each player's own clock is kept to", clocks),
    required("go infinite waits for stop", waits_for_stop),
    required("stop ends a search", stops),
    required("isready during a search", ready_while_searching),
    required("any white space between words", white_space),
    required("quit", |it| {
        it.engine.send("quit");
        it.expect_end()
    }),
    advised("id author", |it| identifies(it, "author")),
    advised("each option has a name and a type", options),
    advised("no move in a finished game", |it| finished_games(it, |best| ["(none)", "0000"].contains(&best))),
    advised("an info line with a score and the move", reports),
    advised("stop with no search is passed over", |it| passes_over(it, "stop")),
    advised("an unknown command is passed over", |it| passes_over(it, "xyzzy 1")),
    advised("an unknown option is passed over", |it| passes_over(it, "setoption name Xyzzy value 1")),
    advised("an empty list of moves", |it| {
        ask_reworded(it, &it.cases.start, format!("{} moves", it.cases.start.words))
    }),
    advised("the end of its input ends it", |it| {
        it.engine.close_input();
        it.expect_end()
    }),
];

const QUERIES: Check = required("query p1turn, gameover and result", queries);

/// The checks after [`FIRST_MOVE`], with the required ones first.
pub fn list(protocol: Protocol) -> impl Iterator<Item = &'static Check> {
    (protocol == Protocol::Ugi).then_some(&QUERIES).into_iter().chain(COMMON)
}

fn identifies(it: &mut Session, field: &str) -> Checked {
    let is_given = it.engine.identity.after(&["id", field]).any(|words| !words.is_empty());
    it.require(is_given, &format!("sent no 'id {field}' in its handshake"))
}

fn options(it: &mut Session) -> Checked {
    let is_type =
        |two: &[String]| two[0] == "type" && ["check", "spin", "combo", "button", "string"].contains(&&*two[1]);
    it.engine.identity.after(&["option"]).try_for_each(|words| {
        let is_sound = matches!(words, [name, _, rest @ ..] if name == "name" && rest.windows(2).any(is_type));
        it.require(is_sound, &format!("listed the option {}", quoted(&words.join(" "))))
    })
}

fn ask_in_order<'a>(it: &mut Session, mut cases: impl Iterator<Item = &'a Case>) -> Checked {
    cases.try_for_each(|case| it.ask(case, QUICK).map(drop))
}

fn ask_reworded(it: &mut Session, case: &Case, words: String) -> Checked {
    it.ask(&Case { words, ..case.clone() }, QUICK).map(drop)
}

fn white_space(it: &mut Session) -> Checked {
    let case = &it.cases.awkward[2];
    ask_reworded(it, case, format!(" {} ", case.words.replace(" moves ", " \t moves\t ")))
}

fn finished_games(it: &mut Session, is_fit: fn(&str) -> bool) -> Checked {
    it.cases.finished.iter().try_for_each(|case| {
        it.new_game()?;
        it.go(case, QUICK);
        let reply = it.expect("bestmove", it.terms.patience)?;
        let best = reply.first_word();
        it.require(is_fit(best), &format!("played {} after the end, and not (none) or 0000", quoted(best)))
    })
}

/// The other player has so much time that reading the wrong clock shows.
fn clocks(it: &mut Session) -> Checked {
    const OWN_MS: u64 = 300;
    let [first, second, first_gain, second_gain] = it.engine.identity.protocol.clock_words();
    it.cases.run.iter().take(2).try_for_each(|case| {
        let mut times = [(OWN_MS, 0), (3_600_000, 60_000)];
        times.rotate_left(usize::from(case.standing != Status::Turn(0)));
        let [(a, a_gain), (b, b_gain)] = times;
        it.ask_in_time(case, &format!("{first} {a} {second} {b} {first_gain} {a_gain} {second_gain} {b_gain}"), OWN_MS)
    })
}

/// Even where the search is soon over.
fn waits_for_stop(it: &mut Session) -> Checked {
    it.go(&it.cases.awkward[2], "infinite");
    let has_moved = it.moves_within(300)?;
    it.require(!has_moved, "moved before it was told to stop")
}

/// A move that comes too soon is the fault of another check.
fn stops(it: &mut Session) -> Checked {
    [100, 0].into_iter().try_for_each(|ms| {
        it.go(&it.cases.start, "infinite");
        if it.moves_within(ms)? {
            return Ok(());
        }
        it.engine.send("stop");
        it.expect_move(&it.cases.start, it.terms.patience).map(drop)
    })
}

fn ready_while_searching(it: &mut Session) -> Checked {
    it.go(&it.cases.start, "infinite");
    let has_moved = !it.moves_within(50)? && it.moves_before_ready()?;
    it.require(!has_moved, "ended its search to answer")
}

fn reports(it: &mut Session) -> Checked {
    let reply = it.ask(&it.cases.middle[0], "movetime 50")?;
    let has = |wanted: &dyn Fn(&[&str]) -> bool| {
        let mut infos = reply.before.iter().filter(|line| starts_with(line, "info"));
        infos.any(|line| line.split_whitespace().collect::<Vec<_>>().windows(2).any(wanted))
    };
    it.require(has(&|two| two[0] == "score"), "sent no score, which some match runners need")?;
    it.require(has(&|two| two == ["pv", reply.first_word()]), "sent no pv that starts with its move")
}

fn passes_over(it: &mut Session, command: &str) -> Checked {
    it.engine.send(command);
    it.require_idle()?;
    it.ask(&it.cases.start, QUICK).map(drop)
}

fn queries(it: &mut Session) -> Checked {
    for case in it.cases.middle.iter().chain(&it.cases.finished) {
        let (result, is_first) = match case.standing {
            Status::Turn(seat) => ("none".into(), Some(seat == 0)),
            Status::Winner(seat) => (format!("p{}win", seat + 1), None),
            Status::Draw => ("draw".into(), None),
        };
        let turn = is_first.map(|is_first| ("p1turn", is_first.to_string()));
        it.engine.send(&format!("position {}", case.words));
        for (query, truth) in [("gameover", is_first.is_none().to_string()), ("result", result)].into_iter().chain(turn)
        {
            it.engine.send(&format!("query {query}"));
            let reply = it.expect("response", it.terms.patience)?;
            it.require(
                reply.first_word() == truth,
                &format!("answered {}, and not {truth}", quoted(reply.first_word())),
            )?;
        }
    }
    Ok(())
}
