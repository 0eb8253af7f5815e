//! `crossdrop review`.

mod boards;
mod habits;
mod page;
mod puzzles;
mod report;
pub mod text;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use habits::Habits;
pub use report::Report;
use walkdir::WalkDir;

use super::output::{About, Progress, complain, show};
use super::setup::Saved;
use crate::error::{Result, error, one_line, quoted, refuse};
use crate::game::{self, Game, GameKind, NamedMove, Position, Search};
use crate::protocol::{json, parse, record};
use crate::search::Limits;
use crate::text::files::{self, Kind};
use crate::{connect4, isola};

#[derive(clap::Args)]
pub struct Arguments {
    /// Records, folders of them, Connect Four boards with their drops, move strings such as 4453, or - for stdin;
    /// and any keys of 'c4 load', such as size=8x7
    #[arg(required = true, value_name = "GAME|KEY=VALUE")]
    words: Vec<OsString>,
    /// Also write a page with the boards and the chart; for many games, a folder of pages
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Write a puzzle for each mistake into this folder
    #[arg(long, value_name = "DIR")]
    puzzles: Option<PathBuf>,
    /// Sum up and make puzzles for this player alone: you, an entrant's name, or a seat such as h or 2
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print each review as a JSON object
    #[arg(long)]
    json: bool,
    /// Time for each search
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Nodes for each search
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Depth for each search
    #[arg(long, value_name = "N")]
    depth: Option<u64>,
}

struct Run<'a> {
    arguments: &'a Arguments,
    keys: String,
    /// With one game, its whole table is printed in place of a summary.
    is_single: bool,
    habits: Habits,
    /// The names given so far to pages and puzzles, in lower case.
    stems: Vec<String>,
    puzzles: usize,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let reviewed = review_all(arguments);
    if let (Err(cause), true) = (&reviewed, arguments.json) {
        show!("{}", json::failure(cause));
    }
    reviewed
}

fn review_all(arguments: &Arguments) -> Result<bool> {
    let is_key = |word: &&OsString| word.to_str().is_some_and(parse::is_key) && !Path::new(word).exists();
    let (keys, named): (Vec<_>, Vec<_>) = arguments.words.iter().partition(is_key);
    let keys = Vec::from_iter(keys.iter().map(|key| key.to_string_lossy())).join(" ");
    let is_single = matches!(named[..], [only] if !Path::new(only).is_dir());
    let mut run = Run { arguments, keys, is_single, habits: Habits::default(), stems: Vec::new(), puzzles: 0 };
    match &arguments.html {
        Some(page) if is_single => files::check_writable(page, &Kind::ReviewPage)?,
        Some(folder) if folder.is_file() => {
            refuse!(File, "{} is a file; many games need a folder for their pages", files::name(folder))
        }
        _ => {}
    }
    let (mut reviewed, mut succeeded) = (0, true);
    for (path, is_named) in games(&named)? {
        match run.open(&path) {
            Ok(()) => reviewed += 1,
            Err(cause) if is_single => return Err(cause),
            Err(cause) if is_named => {
                succeeded = false;
                complain(&cause);
                if arguments.json {
                    show!(
                        "{}",
                        json::text(&About { file: &path.to_string_lossy(), reply: json::Failure::from(&cause) })
                    );
                }
            }
            Err(cause) => complain(&format_args!("passed over {cause}")),
        }
    }
    if reviewed == 0 {
        refuse!(File, "found no game to review");
    }
    run.finish().map(|()| succeeded)
}

/// Each game, and whether it was named itself. A folder's files are listed before any page or puzzle is written.
fn games(named: &[&OsString]) -> Result<Vec<(PathBuf, bool)>> {
    let mut games = Vec::new();
    for path in named.iter().map(Path::new) {
        if !path.is_dir() {
            games.push((path.into(), true));
            continue;
        }
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
            let path = entry.map_err(|cause| error!(File, "{cause}"))?.into_path();
            let is_report = path.extension().is_some_and(|extension| extension == "html" || extension == "jsonl");
            games.extend((path.is_file() && !is_report).then_some((path, false)));
        }
    }
    Ok(games)
}

impl Run<'_> {
    fn open(&mut self, path: &Path) -> Result<()> {
        let saved = Saved::argument(path, None).or_else(|cause| match self.keys.is_empty() {
            true => Err(cause),
            // Another program's board may need the keys to be read at all.
            false => Saved::argument(path, Some(GameKind::Connect4)),
        })?;
        match saved.game {
            GameKind::Isola => self.review(saved.open::<isola::Game>(&self.keys)?, &saved, path),
            GameKind::Connect4 => self.review(saved.open::<connect4::Game>(&self.keys)?, &saved, path),
        }
    }

    fn review<G: Position>(&mut self, mut game: Game<G>, saved: &Saved, path: &Path) -> Result<()> {
        let (arguments, name, notes) = (self.arguments, &saved.name, record::notes(&saved.text));
        if !self.is_single && puzzles::is_puzzle(&game) {
            refuse!(State, "{name}: it is a puzzle");
        }
        // A study that was saved at its start, or in the middle, means the whole of its line.
        game.redo(game.history.tree().ahead().count())?;
        if game.moves().is_empty() && game.history.replay(u64::MAX).map_err(|cause| cause.within(name))?.1 == 0 {
            refuse!(State, "{name} holds no moves to review; 'save format=game' writes a whole game");
        }
        let movetime = arguments.movetime.map(|time| Duration::from_millis(time.into()));
        let limits = Limits { movetime, nodes: arguments.nodes, depth: arguments.depth, ..Limits::default() };
        let review = with_progress(&mut game, &Search::new().within(limits))?;
        let (report, stem) = (Report::new(&game, &review), self.stem(path));
        let seats = habits::seats::<G>(game.players(), &notes, arguments.player.as_deref());
        self.habits.add(&game, &review, name, &seats);
        // Files come first, since a closed output ends the process.
        let page = arguments.html.iter().try_for_each(|out| {
            let page = if self.is_single { out.clone() } else { in_folder(out, &format!("{stem}.html"))? };
            files::replace(
                files::here(),
                &page,
                page::write(&report, &boards::Boards::of(&game), name, &notes).as_bytes(),
            )
        });
        let puzzles = arguments.puzzles.iter().try_for_each(|folder| {
            let wanted = review
                .moves
                .iter()
                .filter(|graded| graded.retry && seats.iter().any(|&(seat, _)| seat + 1 == graded.player));
            wanted
                .inspect(|_| self.puzzles += 1)
                .try_for_each(|graded| puzzles::write(&game, graded, name, &in_folder(folder, &stem)?))
        });
        match (arguments.json, self.is_single) {
            (false, true) => text::print(&report),
            (false, false) => show!("{}: {}", one_line(name), text::brief(&report)),
            _ => {}
        }
        page.and(puzzles)?;
        match (arguments.json, self.is_single) {
            (true, true) => show!("{}", json::success(&review)),
            (true, false) => show!("{}", json::success(&About { file: &path.to_string_lossy(), reply: &review })),
            _ => {}
        }
        Ok(())
    }

    /// A file's name without its folder and extension, and with a number if another game had the same.
    fn stem(&mut self, path: &Path) -> String {
        let plain = path.file_stem().filter(|_| path.is_file()).map_or("game".into(), |stem| stem.to_string_lossy());
        self.stems.push(plain.to_lowercase());
        match self.stems.iter().filter(|&stem| *stem == plain.to_lowercase()).count() {
            1 => plain.into(),
            count => format!("{plain}~{count}"),
        }
    }

    fn finish(&self) -> Result<()> {
        let Arguments { player, json, puzzles, .. } = self.arguments;
        if let Some(name) = player.as_ref().filter(|_| self.habits.is_empty()) {
            refuse!(Illegal, "no game has a player {}; it may be you, an entrant's name or a seat", quoted(name));
        }
        match (json, self.is_single) {
            (true, false) => show!("{}", json::success(&self.habits.summary())),
            (false, false) => self.habits.summary().print(),
            _ => {}
        }
        if let Some(folder) = puzzles.as_ref().filter(|_| !json) {
            let (count, folder) = (report::counted(self.puzzles, ["puzzle", "puzzles"]), files::name(folder));
            show!("\nWrote {count} to {}. Open one in the page, which 'crossdrop web' serves.", one_line(&folder));
        }
        Ok(())
    }
}

fn in_folder(folder: &Path, name: &str) -> Result<PathBuf> {
    std::fs::create_dir_all(folder).map(|()| folder.join(name)).map_err(|cause| files::cannot("create", folder, &cause))
}

/// Reviews a game, with a progress bar for a terminal.
pub fn with_progress<G: Position>(game: &mut Game<G>, search: &Search) -> Result<game::Review<NamedMove>> {
    let progress = Progress::new(Some(game.moves().len()));
    let on_progress = |news| {
        if let game::Progress::Reviewed { done, .. } = news {
            progress.set_done(done);
        }
    };
    game.review(&search.clone().on_progress(&on_progress))
}
