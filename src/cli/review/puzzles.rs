//! Mistakes as puzzles. A puzzle is a record that ends before the mistake, with a comment that sets the task.

use std::path::Path;

use super::report::GradedMove;
use crate::error::Result;
use crate::game::{Game, Options, Outcome, Position};
use crate::protocol::record;
use crate::text::{decode, files};

const TASK: &str = "Puzzle:";

pub fn is_puzzle<G: Position>(game: &Game<G>) -> bool {
    game.tree().comments.iter().any(|comment| comment.text.starts_with(TASK))
}

/// Writes beside `stem`, and never over another file: someone may have saved their work on a puzzle there.
pub fn write<G: Position>(game: &Game<G>, graded: &GradedMove, source: &str, stem: &Path) -> Result<()> {
    let mut puzzle = Game::<G>::default();
    game.line_edits().iter().try_for_each(|edit| puzzle.edit(edit))?;
    puzzle.prune(puzzle.history.tree().path()[graded.ply])?;
    let aim = match graded.before.outcome() {
        Outcome::Win => "Find a move that wins",
        Outcome::Draw => "Find a move that holds the draw",
        Outcome::Loss | Outcome::Unknown => "Find a better move",
    };
    puzzle.comment(&format!("{TASK} in {source}, {} was played here. {aim}.", graded.played))?;
    let solver = format!("{}{}", record::HUMANS_NOTE, graded.name);
    let text = record::write(G::KIND, &puzzle.record_edits(&Options::default()), &[solver]);
    let path = |copy: usize| {
        let (mut name, copy) =
            (stem.as_os_str().to_owned(), if copy == 1 { String::new() } else { format!("~{copy}") });
        name.push(format!("-ply-{}{copy}.txt", graded.ply));
        std::path::PathBuf::from(name)
    };
    let is_same =
        |path: &Path| files::read(files::here(), path, files::MAX_BOARD_BYTES).is_ok_and(|old| decode(&old) == text);
    match (1..).map(path).find(|path| !path.exists() || is_same(path)) {
        Some(path) if !path.exists() => files::replace(files::here(), &path, text.as_bytes()),
        _ => Ok(()),
    }
}
