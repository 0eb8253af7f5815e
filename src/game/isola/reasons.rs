//! The facts that explain a turn.

use crate::game::reason::{Fact, Lines, Reason};
use crate::game::rules::Position;
use crate::isola::room::{finishing_turn, lead_in_ground, paths, room};
use crate::isola::{Game, Player, Status, Turn};

/// Each one's room, if the game goes on and the two can reach no square in common.
fn parted(game: &Game, players: [Player; 2]) -> Option<[usize; 2]> {
    let [own, other] = players.map(|player| room(game, player));
    (game.require_unfinished().is_ok() && !(own & other).any()).then(|| [own.count(), other.count()])
}

/// `lines` come only with a mistake. Among three or more, the opponent is the next player.
pub fn facts(game: &Game, turn: Turn, lines: Option<Lines<Turn>>) -> Vec<Fact> {
    let (players, next) = ([game.position().mover, game.position().next_player()], game.after(turn));
    if next.status() == Status::Winner(players[0]) {
        return vec![(Reason::Wins, "It leaves the opponent no step".into())];
    }
    let mut facts = Vec::new();
    if finishing_turn(game).is_some() {
        facts.push((Reason::MissesWin, "It misses a win in one".into()));
    }
    if let Some(win) = finishing_turn(&next).filter(|_| next.position().mover != players[0]) {
        let step = game.shape().point(win.step);
        facts.push((Reason::AllowsWin, format!("It lets the next player win at once, with a step to {step}")));
    }
    match parted(&next, players).filter(|_| parted(game, players).is_none()) {
        Some([own, other]) if own > other => {
            facts.push((Reason::CutsOff, format!("It cuts the opponent off, with room of {other} against {own}")));
        }
        Some([own, other]) if own < other => {
            facts.push((Reason::CutOff, format!("It cuts its own piece off, with room of {own} against {other}")));
        }
        _ => {}
    }
    let is_explained = facts.iter().any(|(reason, _)| *reason <= Reason::AllowsWin);
    facts.extend(lines.filter(|_| !is_explained).map(|lines| quiet_faults(game, turn, lines)).unwrap_or_default());
    facts
}

fn quiet_faults(game: &Game, turn: Turn, Lines { best, refutation }: Lines<Turn>) -> Vec<Fact> {
    let players @ [mover, rival] = [game.position().mover, game.position().next_player()];
    let (next, better, mut facts) = (game.after(turn), game.after(best[0]), Vec::new());
    let mut note = |reason, sentence: Option<String>| facts.extend(sentence.map(|sentence| (reason, sentence)));
    let exits = |game: &Game| game.rules().exits(game.position(), mover).count();

    let is_ahead = |game: &Game| parted(game, players).is_some_and(|[own, other]| own > other);
    let is_missed = parted(game, players).is_none() && is_ahead(&better) && !is_ahead(&next);
    note(Reason::MissesCutOff, is_missed.then(|| "It misses a turn that cuts the opponent off with less room".into()));
    let is_exit = |player| game.rules().exits(&game.position().stepped(turn.step), player).contains(turn.cross);
    let cross = game.shape().point(turn.cross);
    note(
        Reason::BlocksSelf,
        (is_exit(mover) && !is_exit(rival)).then(|| format!("It crosses its own exit at {cross}")),
    );
    let [own, most] = [exits(&next), exits(&better)];
    note(Reason::FewerExits, (own < most).then(|| format!("It leaves its piece {own} of a possible {most} exits")));
    let [given, least] = [&next, &better].map(|game| game.rules().exits(game.position(), rival).count());
    note(
        Reason::GivesExits,
        (given > least).then(|| format!("It leaves the opponent {given} exits, and another turn leaves {least}")),
    );
    let [[own, other], [most, least]] = [&next, &better].map(|game| players.map(|player| paths(game, player)));
    let sentence =
        || format!("It leaves {own} ways to take two steps against {other}, where {most} against {least} was possible");
    note(Reason::FewerPaths, (own + least < most + other).then(sentence));
    let lost = lead_in_ground(&better, mover, rival) - lead_in_ground(&next, mover, rival);
    note(
        Reason::GivesGround,
        (lost > 0).then(|| format!("It loses {lost} in the count of squares that each side can reach first")),
    );
    let Some(&reply) = refutation.first().filter(|_| next.position().mover == rival) else { return facts };

    let step = game.shape().point(reply.step);
    note(
        Reason::LastExit,
        (exits(&next.after(reply)) == 1).then(|| "It lets the opponent leave its piece one exit".into()),
    );
    let was_open = [best[0].step, best[0].cross].contains(&reply.step);
    note(Reason::LeavesExit, was_open.then(|| format!("It leaves the opponent the step to {step}")));
    let mut later = next.clone();
    let first_parting = (1..).zip(refutation).find_map(|(turns, &turn)| {
        later.play(turn);
        parted(&later, players).map(|rooms| (turns, rooms))
    });
    let cut_off = first_parting.filter(|(_, [own, other])| own < other && parted(&next, players).is_none());
    note(
        Reason::AllowsCutOff,
        cut_off.map(|(turns, [own, other])| {
            format!(
                "It lets its piece be cut off by turn {turns} of the refutation, with room of {own} against {other}"
            )
        }),
    );
    facts
}
