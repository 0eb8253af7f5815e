//! Running a student's program on a folder of boards.

use std::env::current_dir;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::answer::{expected, fault};
use crate::connect4::file::{self, Settings};
use crate::error::{Result, refuse};
use crate::game::Query;
use crate::harness::process::{Allowance, Confinement, Program};
use crate::text::{decode, files};

/// What a program may print beyond the length of a right answer.
const SPARE_BYTES: usize = 1 << 20;

pub struct Case {
    pub path: PathBuf,
    /// The board's cells, and then its pieces.
    pub size: (usize, usize),
    pub expected: String,
    /// The file as it is, but in UTF-8.
    board: String,
}

/// A program's wrong answer to a case.
pub struct Miss {
    /// The rest of a sentence about the program.
    pub reason: String,
    pub printed: String,
    /// The end of its stderr.
    pub errors: String,
}

/// The `.txt` boards of a folder, by name. Their answers are worked out afresh, so no student need see any.
pub fn cases(folder: &Path, query: Query, settings: &Settings) -> Result<Vec<Case>> {
    let listed =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>());
    let mut paths = listed.map_err(|cause| files::cannot("read", folder, &cause))?;
    // Archives made on a Mac hold a hidden `._` twin of each file.
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt")) && !is_hidden(path)
    });
    if paths.is_empty() {
        refuse!(File, "{} holds no .txt boards; write some with crossdrop generate c4 --query", files::name(folder));
    }
    paths.sort();
    paths.into_iter().map(|path| Case::read(path, query, settings)).collect()
}

fn is_exercise(name: &str) -> bool {
    [".txt", ".expected"].iter().any(|ending| name.to_ascii_lowercase().ends_with(ending))
}

/// Keeps a program from the exercises, wherever links lead. It may still use the folder that it runs in.
pub fn confinement(folder: &Path, cases: &[Case]) -> Confinement {
    let is_around_us =
        folder.canonicalize().is_ok_and(|folder| current_dir().is_ok_and(|here| here.starts_with(folder)));
    let paths = cases.iter().flat_map(|case| [case.path.clone(), case.path.with_extension("expected")]);
    let hidden = paths.filter(|path| path.is_symlink()).chain((!is_around_us).then(|| folder.into()));
    hidden.fold(Confinement::new().hiding_names(folder, is_exercise), |confinement, path| confinement.hiding(&path))
}

impl Case {
    fn read(path: PathBuf, query: Query, settings: &Settings) -> Result<Self> {
        let text = |path: &Path| files::read(files::here(), path, files::MAX_LARGE_BYTES).map(|bytes| decode(&bytes));
        let source = decode(&files::read(files::here(), &path, files::MAX_BOARD_BYTES)?);
        let answered = file::read(&source, settings).and_then(|game| Ok((expected(&game, query)?, game)));
        let (answer, game) = answered.map_err(|cause| cause.within(files::name(&path)))?;
        if file::without_comment(&source, settings).is_some_and(|plain| expected(&plain, query).as_ref() != Ok(&answer))
        {
            refuse!(
                File,
                "the answer to {} rests on its comment, which a Prolog program does not see",
                files::name(&path)
            );
        }
        let kept = path.with_extension("expected");
        if kept.exists() && fault(&answer, &text(&kept)?).is_some() {
            refuse!(File, "{} is not this query's answer to its board; is --query the right one?", files::name(&kept));
        }
        let grid = game.board().grid();
        Ok(Self { path, size: (grid.width() * grid.height(), grid.pieces().count()), expected: answer, board: source })
    }

    /// `None` if the program is right. An error means that it could not start.
    pub fn attempt(&self, program: &Program, time: Duration) -> Result<Option<Miss>> {
        let allowance = Allowance::patient(time, self.expected.len() + SPARE_BYTES);
        let run = program.clone().with_copy("board.txt", &self.board).run(None, allowance)?;
        let reason = match run.end {
            Ok(status) if status.success() => fault(&self.expected, &run.output),
            Ok(status) => Some(format!("failed ({status})")),
            Err(failure) => Some(failure.to_string()),
        };
        Ok(reason.map(|reason| Miss { reason, printed: run.output, errors: run.errors }))
    }
}
