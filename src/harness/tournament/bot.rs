//! A program that is run once a move, and what it is handed.

use serde::Serialize;

use super::clock::Turn;
use super::contest::Contest;
use super::entrant::Input;
use super::outcome::{Fault, Forfeit, Reason};
use super::wire::Wire;
use crate::game::reply::State;
use crate::game::{Game, History, NamedMove, Options, PlayerName};
use crate::harness::process::{Allowance, Failure, Program};
use crate::protocol::json;

const MAX_OUTPUT_BYTES: usize = 1 << 20;

/// A position, and what was wrong with each earlier answer to it.
pub struct Question<'a, P: Contest> {
    pub game: &'a History<P>,
    pub turn: &'a Turn,
    pub errors: &'a [String],
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    state: State,
    rules: String,
    legal: Vec<NamedMove>,
    time_ms: u64,
    errors: &'a [String],
}

impl<P: Contest> Question<'_, P> {
    /// A file's name and text.
    fn file(&self, input: Input) -> (&'static str, String) {
        let position = self.game.position();
        let json = || Json {
            state: Game::<P>::with_history(self.game.clone()).state(&Options::default()),
            rules: position.rules_in_words(),
            legal: position.legal_moves().into_iter().map(|legal| position.named(legal)).collect(),
            time_ms: self.turn.stated_ms,
            errors: self.errors,
        };
        match input {
            Input::Board => ("position.txt", position.write()),
            Input::Json => ("position.json", json::text(&json()) + "\n"),
            Input::Prompt => ("prompt.txt", prompt(&json(), P::name(position.mover()), &position.diagram().join("\n"))),
        }
    }
}

fn prompt(Json { state, rules, legal, errors, .. }: &Json, player: PlayerName, diagram: &str) -> String {
    let played: Vec<_> =
        state.movers.iter().zip(&state.moves).map(|(mover, named)| format!("player {mover}: {named}")).collect();
    let played = if played.is_empty() { "none".into() } else { played.join("; ") };
    let legal = legal.iter().map(NamedMove::to_string).collect::<Vec<_>>().join(", ");
    let errors: String = errors.iter().map(|error| format!("An earlier answer was refused. You {error}\n")).collect();
    format!(
        "{rules}\n\nThe board:\n{diagram}\n\nMoves so far: {played}\n\nYou are player {player}. Legal moves: {legal}\n\n\
         {errors}End your answer with one legal move, alone on the last line.\n"
    )
}

/// The last line that the bot prints, so that it may think aloud before it.
pub fn ask<P: Contest>(
    program: &Program,
    input: Input,
    question: &Question<P>,
    seed: u64,
    wire: &Wire,
) -> Result<String, Fault> {
    let ((name, text), turn) = (question.file(input), question.turn);
    wire.sent(&text);
    let run = wire
        .tapped(program.clone())
        .with_copy(name, &text)
        .with_variable("CROSSDROP_TIME_MS", turn.stated_ms)
        .with_variable("CROSSDROP_SEED", seed)
        .with_variable("CROSSDROP_ERROR", question.errors.last().map_or("", String::as_str))
        .run(None, Allowance::new(turn.allowed, MAX_OUTPUT_BYTES))
        .map_err(|cause| Fault::unstarted(program, cause))?;
    wire.heard(&run.output);
    let failed = |failure| Forfeit::of(failure, &Forfeit::deadline(failure, turn.allowed), &run.errors);
    let forfeit = match (run.end, run.output.lines().map(str::trim).rfind(|line| !line.is_empty())) {
        (Ok(status), Some(answer)) if status.success() => return Ok(answer.into()),
        (Ok(status), None) if status.success() => Forfeit::new(Reason::Illegal, "printed no move").citing(&run.errors),
        (Ok(status), _) => failed(Failure::Ended(status)),
        (Err(failure), _) => failed(failure),
    };
    Err(Forfeit { traffic: wire.recent(&run.errors), ..forfeit }.into())
}
