//! Other programs' formats that say what they hold: JSON, as Kaggle writes it, and FEN.

use serde_json::Value;

use super::{STANDARD, Settings, read_board};
use crate::connect4::fen;
use crate::connect4::game::Game;
use crate::connect4::notation::{Landing, parse_landings};
use crate::error::{Result, error, refuse};
use crate::text::fen::{Fields, is_fen, read_rows};

/// JSON that has an object in it, or such a value as Python prints it.
fn json(text: &str) -> Option<Value> {
    let python = || text.replace('\'', "\"").replace("None", "null").replace("True", "true").replace("False", "false");
    text.contains(':').then(|| serde_json::from_str(text).or_else(|_| serde_json::from_str(&python())).ok())?
}

/// The first of these fields, in an object or in one inside it.
fn field<'a>(value: &'a Value, names: &[&str]) -> Option<&'a Value> {
    let object = value.as_object()?;
    names.iter().find_map(|&name| object.get(name)).or_else(|| object.values().find_map(|inner| field(inner, names)))
}

/// The typed keys, and for the rest those of the file.
fn settings(value: &Value, typed: &Settings) -> Settings {
    let number = |names: &[&str]| field(value, names)?.as_u64();
    let size = number(&["columns", "width"]).zip(number(&["rows", "height"])).map(<[u64; 2]>::from);
    Settings { size: size.or(typed.size), connect: number(&["inarow"]).or(typed.connect), ..typed.clone() }
}

/// The moves of a Kaggle episode, or those in a field of an object that has no board.
pub fn moves(text: &str, typed: &Settings) -> Option<Result<(Settings, Vec<Landing>)>> {
    let value = json(text)?;
    let moves = match field(&value, &["steps"]).unwrap_or(&value).as_array() {
        Some(steps) => episode(steps),
        None if field(&value, &["board", "grid"]).is_some() => return None,
        None => parse_landings(&field(&value, &["moves"])?.to_string(), typed.base.unwrap_or(1)),
    };
    Some(moves.map(|moves| (settings(&value, typed), moves)))
}

/// Each step has a state for each agent, with the column, from 0, of the one that was active in the step before.
fn episode(steps: &[Value]) -> Result<Vec<Landing>> {
    let mut moves = Vec::new();
    for (pair, step) in steps.windows(2).zip(1..) {
        let Some(agent) = (0..2).find(|&agent| pair[0][agent]["status"] == "ACTIVE") else {
            refuse!(File, "no agent is to move in step {step} of the episode");
        };
        // A forfeit ends the game with no drop.
        if pair[1][agent]["status"] != "INACTIVE" && pair[1][agent]["status"] != "DONE" {
            break;
        }
        let column =
            pair[1][agent]["action"].as_u64().ok_or_else(|| error!(File, "step {step} of the episode is no drop"))?;
        moves.push((column.saturating_add(1), None));
    }
    if moves.is_empty() {
        refuse!(File, "the JSON holds no board, and no episode with moves");
    }
    Ok(moves)
}

/// The board of a FEN, or of an object's field. Each is rewritten as the plain text that it stands for.
pub fn board(text: &str, typed: &Settings) -> Option<Result<Game>> {
    if is_fen(text) {
        return Some(from_fen(text, typed));
    }
    let value = json(text)?;
    let (board, mut settings) = (field(&value, &["board", "grid"])?, settings(&value, typed));
    // Kaggle's boards are flat, and only an episode states their size.
    if board.as_array().is_some_and(|cells| cells.len() == STANDARD[0] * STANDARD[1]) {
        settings.size = settings.size.or(Some(STANDARD.map(|side| side as u64)));
    }
    let plain = |names: &[&str]| {
        field(&value, names).map(|value| value.as_str().map_or_else(|| value.to_string(), String::from))
    };
    let mover =
        plain(&["mark", "turn", "to_move", "current_player", "currentPlayer"]).map(|mark| format!("turn {mark}"));
    let lines = [plain(&["drops"]), plain(&["board", "grid"]), mover];
    Some(read_board(&lines.into_iter().flatten().collect::<Vec<_>>().join("\n"), &settings))
}

/// A FEN of `cfour`, which is taken as it stands, or one with other letters for the pieces.
fn from_fen(text: &str, typed: &Settings) -> Result<Game> {
    let fields = Fields::split(text)?;
    if fields.board.chars().all(|c| c.is_ascii_digit() || "Pp*/[]-".contains(c)) && "wb".contains(fields.mover) {
        return read_board(&super::write(&fen::read(text)?), typed);
    }
    let rows = read_rows(fields.board, '.', |symbol| (!symbol.is_ascii_digit()).then_some(symbol))?;
    let grid: Vec<String> = rows.iter().rev().map(|row| row.iter().collect()).collect();
    read_board(&format!("{}\nturn {}", grid.join("\n"), fields.mover), typed)
}
