//! `crossdrop review`.

mod boards;
mod page;
mod report;
pub mod text;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use report::Report;

use super::output::{Progress, show};
use super::setup::Saved;
use crate::connect4::parse_drops;
use crate::error::{Result, error, quoted, refuse};
use crate::game::{self, Edit, Game, GameKind, NamedMove, ParsedMove, Position, Search};
use crate::protocol::{json, parse, record};
use crate::search::Limits;
use crate::text::{decode, files};
use crate::{connect4, isola};

#[derive(clap::Args)]
pub struct Arguments {
    /// A record, a Connect Four board with its drops, a move string such as 4453, or - for stdin
    #[arg(value_name = "FILE|MOVES")]
    game: PathBuf,
    /// Keys of 'c4 new' for a move string, or of 'c4 load' for a board, such as size=8x7
    #[arg(value_name = "KEY=VALUE")]
    keys: Vec<String>,
    /// Also write a page with the boards and the chart
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Print the review as a JSON object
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

pub fn run(arguments: &Arguments) -> Result<bool> {
    let reviewed = read_and_review(arguments);
    if let (Err(cause), true) = (&reviewed, arguments.json) {
        show!("{}", json::failure(cause));
    }
    reviewed.map(|()| true)
}

fn read_and_review(arguments: &Arguments) -> Result<()> {
    let (path, keys) = (&arguments.game, arguments.keys.join(" "));
    arguments.html.iter().try_for_each(|html| files::check_writable(html, &files::Kind::ReviewPage))?;
    let name = match path.to_str() {
        Some("-") => "stdin".into(),
        Some(moves) if !path.exists() && !moves.contains(['.', '/', '\\']) => {
            let state = from_moves(moves, &keys).map_err(|cause| {
                error!(File, "{} is no file, and no Connect Four move string: {cause}", quoted(moves))
            })?;
            return review(state, moves, &[], arguments);
        }
        _ => files::name(path),
    };
    let text = decode(&files::read_argument(path, files::MAX_BOARD_BYTES)?);
    // No record or board is a lone word of digits.
    if text.trim().bytes().all(|byte| byte.is_ascii_digit()) {
        return review(from_moves(text.trim(), &keys).map_err(|cause| cause.within(&name))?, &name, &[], arguments);
    }
    let saved = Saved::new(name, text, (!keys.is_empty()).then_some(GameKind::Connect4))?;
    let notes = record::notes(&saved.text);
    match saved.game {
        GameKind::Isola => review(saved.open::<isola::Game>(&keys)?, &saved.name, &notes, arguments),
        GameKind::Connect4 => review(saved.open::<connect4::Game>(&keys)?, &saved.name, &notes, arguments),
    }
}

fn from_moves(moves: &str, keys: &str) -> Result<Game<connect4::Game>> {
    let mut game = Game::edited(&Edit::New(parse::new_game(GameKind::Connect4, keys)?))?;
    game.edit(&Edit::Play(parse_drops(moves)?.into_iter().map(ParsedMove::Column).collect())).map(|()| game)
}

fn review<G: Position>(mut game: Game<G>, name: &str, notes: &[&str], arguments: &Arguments) -> Result<()> {
    if game.moves().is_empty() && game.history.replay(u64::MAX)?.1 == 0 {
        refuse!(State, "{name} holds no moves to review; 'save format=game' writes a whole game");
    }
    let movetime = arguments.movetime.map(|time| Duration::from_millis(time.into()));
    let limits = Limits { movetime, nodes: arguments.nodes, depth: arguments.depth, ..Limits::default() };
    let review = with_progress(&mut game, &Search::new().within(limits))?;
    let report = Report::new(&game, &review);
    // The page comes first, since a closed output ends the process.
    let written = arguments.html.as_deref().map(|path: &Path| {
        files::replace(files::here(), path, page::write(&report, &boards::Boards::of(&game), name, notes).as_bytes())
    });
    if !arguments.json {
        text::print(&report);
    }
    written.transpose()?;
    if arguments.json {
        show!("{}", json::success(&review));
    }
    Ok(())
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
