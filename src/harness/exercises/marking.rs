//! Running a student's program on a folder of boards.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::answer::{expected, fault};
use crate::connect4::file::{self, Settings};
use crate::error::{Result, refuse};
use crate::game::Query;
use crate::harness::process::{Allowance, Program};
use crate::text::{decode, files};

/// What a program may print beyond the length of a right answer.
const SPARE_BYTES: usize = 1 << 20;

pub struct Case {
    pub path: PathBuf,
    /// The board's cells, and then its pieces.
    pub size: (usize, usize),
    pub expected: String,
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
        Ok(Self { path, size: (grid.width() * grid.height(), grid.pieces().count()), expected: answer })
    }

    /// `None` if the program is right. An error means that it could not start.
    pub fn attempt(&self, program: &Program, time: Duration) -> Result<Option<Miss>> {
        let run = program.with_path(&self.path).run(None, Allowance::new(time, self.expected.len() + SPARE_BYTES))?;
        let reason = match run.end {
            Ok(status) if status.success() => fault(&self.expected, &run.output),
            Ok(status) => Some(format!("failed ({status})")),
            Err(failure) => Some(failure.to_string()),
        };
        Ok(reason.map(|reason| Miss { reason, printed: run.output, errors: run.errors }))
    }
}
