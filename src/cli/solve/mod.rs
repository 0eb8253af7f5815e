//! `crossdrop solve`: a position a line in, its score out.

mod lines;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use self::lines::{Answer, Echo, Entry, Printer, entries};
use super::checkpoint::Saver;
use super::output::Progress;
use crate::connect4::Board;
use crate::connect4::book::Book;
use crate::connect4::file::{self, Settings};
use crate::connect4::solver::Solver;
use crate::error::{Error, Result, in_range, refuse};
use crate::game::batch::{Batch, MoveValue};
use crate::game::reply::Info;
use crate::game::{
    Call, Edit, Event, Game, GameKind, History, MAX_HASH_MB, Opening, Options, Outcome, Position, Search, Setting,
};
use crate::isola;
use crate::platform::{MAX_THREADS, MEGABYTE, on_worker};
use crate::protocol::parse::{self, flat_size};
use crate::search::{Job, Limits, Signal};
use crate::text::files;

/// The flags that `solve` and `book` share.
#[derive(clap::Args, Clone)]
pub struct SolverArguments {
    /// The Connect Four board's width and height [default: 7x6]
    #[arg(long, value_name = "WxH", value_parser = |text: &str| flat_size(text).ok_or("expected a size such as 7x6"))]
    size: Option<[u64; 2]>,
    /// The length of a winning line [default: 4]
    #[arg(long, value_name = "N")]
    connect: Option<u64>,
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: u64,
    /// The size of the hash table
    #[arg(long, value_name = "MB", default_value_t = 64)]
    hash: u64,
}

impl SolverArguments {
    pub fn board(&self) -> Result<Board> {
        let [width, height] = self.size.unwrap_or([7, 6]);
        Board::duel(width, height, self.connect.unwrap_or(4))
    }

    /// With no book.
    fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        options.hash_bytes = in_range("--hash", self.hash, 1..=MAX_HASH_MB)? * MEGABYTE;
        options.threads = in_range("--threads", self.threads, 1..=MAX_THREADS)?;
        options.own_book = false;
        Ok(options)
    }

    pub fn solver(&self) -> Result<Solver> {
        Ok(Batch::new(self.board()?, &self.options()?)?.solver)
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    solver: SolverArguments,
    /// Print only who wins: 1, 0 or -1
    #[arg(short, long)]
    weak: bool,
    /// Print every column's score, and - for a full column; in Isola, every winning turn
    #[arg(short, long)]
    analyze: bool,
    /// Take every line for a board, even one that could be a move string
    #[arg(long)]
    boards: bool,
    /// The number of the leftmost column
    #[arg(long, value_name = "0|1", default_value_t = 1, value_parser = clap::value_parser!(u64).range(0..=1))]
    base: u64,
    /// Print a JSON object a line
    #[arg(long)]
    json: bool,
    /// Use no opening book
    #[arg(long)]
    no_book: bool,
    /// Use this opening book in place of the built-in one
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    book: Option<PathBuf>,
    /// Save the progress of a long Connect Four solve in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Print the nodes searched on stderr at the end
    #[arg(long)]
    stats: bool,
    /// c4 (the default) or isola; keys of 'c4 load' or 'newgame'; then files of positions, or stdin if there are none
    #[arg(value_name = "GAME|KEY=VALUE|FILE")]
    words: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let (mut is_isola, mut keys, mut paths) = (false, Vec::new(), Vec::new());
    for (place, path) in arguments.words.iter().enumerate() {
        match path.to_str().filter(|_| !path.is_file()) {
            Some(name @ ("isola" | "c4")) if place == 0 => is_isola = name == "isola",
            Some(key) if parse::is_key(key) => keys.push(key),
            _ => paths.push(path.as_path()),
        }
    }
    if paths.is_empty() {
        paths.push(Path::new("-"));
    }
    // A FEN has spaces in it.
    let (progress, gap) = (Progress::new(None), if is_isola { "\t" } else { " " });
    let mut printer = Printer { progress: &progress, json: arguments.json, gap, done: 0, succeeded: true };
    let solve = if is_isola { solve_isola } else { solve_connect4 };
    solve(arguments, &keys.join(" "), &paths, &mut printer).map(|()| printer.succeeded)
}

fn note_nodes(progress: &Progress, nodes: u64) {
    progress.set_note(format_args!("{} million nodes", nodes / 1_000_000));
}

fn solve_connect4(arguments: &Arguments, keys: &str, paths: &[&Path], printer: &mut Printer) -> Result<()> {
    let (typed, flags) = (parse::load_settings(keys)?, &arguments.solver);
    let solver =
        SolverArguments { size: typed.size.or(flags.size), connect: typed.connect.or(flags.connect), ..*flags };
    let (empty, mut options, base) = (solver.board()?, solver.options()?, typed.base.unwrap_or(arguments.base));
    let size = Some([empty.grid().width(), empty.grid().height()].map(|side| side as u64));
    let settings =
        Settings { size, connect: solver.connect, base: Some(base), players: typed.players.or(Some(2)), ..typed };
    options.own_book = !arguments.no_book;
    if let Some(path) = &arguments.book {
        options.set(&Setting::Book(Some(Arc::new(Book::open(files::here(), path)?))))?;
    }
    let mut batch = Batch::new(empty, &options)?;
    let saver = arguments.checkpoint.as_deref().map(|path| Saver::start(path, &mut batch.solver)).transpose()?;
    let read = |line: &str| {
        let echo = match file::move_string(line, &settings).filter(|_| !arguments.boards) {
            Some(moves) => Echo("moves", moves.unwrap_or_else(|_| line.split_whitespace().take(1).collect())),
            None => Echo("board", line.into()),
        };
        let game = match arguments.boards {
            true => file::read_board(line, &settings).map_err(Error::without_line),
            false => file::read_line(line, &settings).map(|played| played.end),
        };
        (echo, game.and_then(|game| batch.admit(game.board())))
    };

    let (progress, signal) = (printer.progress, Signal::default());
    let on_progress = |nodes| {
        note_nodes(progress, nodes);
        saver.iter().for_each(|saver| saver.save_if_due(&batch.solver));
    };
    let job = Job::new(&signal, &on_progress);
    batch.solve_in_order(
        entries(paths, &read),
        [arguments.weak, arguments.analyze],
        job.unlimited(),
        |entry, scores| {
            printer.print(entry, || {
                let score = scores.iter().flatten().copied().max().unwrap_or_default();
                let mut fields =
                    json!({"result": (["loss", "draw", "win"][(score.signum() + 1) as usize]), "score": score});
                if arguments.analyze {
                    let column =
                        |(column, score): (u64, &Option<i32>)| Some(json!({"column": column, "score": (*score)?}));
                    fields["column"] = (base..).zip(&scores).filter_map(column).collect();
                }
                Answer {
                    words: scores.iter().map(|score| score.map_or("-".into(), |score| score.to_string())).collect(),
                    fields,
                }
            });
        },
    );
    if arguments.stats {
        progress.around(|| _ = writeln!(io::stderr(), "{} nodes", job.nodes()));
    }
    saver.as_ref().map_or(Ok(()), |saver| saver.save(&batch.solver))
}

fn solve_isola(arguments: &Arguments, keys: &str, paths: &[&Path], printer: &mut Printer) -> Result<()> {
    let Arguments { solver, boards, base, book, stats, analyze, .. } = arguments;
    let names_file = book.is_some() || arguments.checkpoint.is_some();
    if solver.size.is_some() || solver.connect.is_some() || *boards || *base == 0 || names_file || *stats {
        refuse!(
            Syntax,
            "Isola takes the keys of newgame, such as size=5, and the flags -a, --json, --threads and --hash"
        );
    }
    let mut game = Game::<isola::Game>::edited(&Edit::New(parse::new_game(GameKind::Isola, keys)?))?;
    let start = game.position().clone();
    let read = |line: &str| {
        let fen = line.split('\t').next().unwrap_or(line).trim_matches('"');
        let position = if fen == "-" { Ok(start.clone()) } else { start.opened(&Opening::Fen(fen.into()), &[]) };
        (Echo("fen", fen.into()), position.and_then(|position| position.require_unfinished().map(|()| position)))
    };
    let (options, signal, progress) = (solver.options()?, Signal::default(), printer.progress);
    let on_event = |event| {
        if let Event::Info(Info::Nodes { nodes }) = event {
            note_nodes(progress, nodes);
        }
    };
    let call = Call { options: &options, signal: &signal, on_event: &on_event };
    let search = Search::hosted(&Limits { nodes: Some(u64::MAX), ..Limits::default() }, call);
    let mut winning_turns = |position| -> Result<Vec<_>> {
        game.history = History::new(position);
        if !analyze {
            return Ok(game.solve(&search)?.best_move.into_iter().collect());
        }
        let wins = game.move_values(&search)?.into_iter().flatten().filter(|value| value.result == Outcome::Win);
        Ok(wins.map(|MoveValue { played, .. }| played).collect())
    };
    let work = || {
        for (entry, position) in entries(paths, &read) {
            let (entry, wins) = match (entry, position.map(&mut winning_turns).transpose()) {
                (Entry::Position(echo), Err(cause)) => (Entry::Bad(Some(echo), cause), Vec::new()),
                (entry, wins) => (entry, wins.ok().flatten().unwrap_or_default()),
            };
            printer.print(entry, || {
                let result = if wins.is_empty() { Outcome::Loss } else { Outcome::Win };
                let turns = wins.iter().map(|turn| turn.word()).reduce(|all, turn| all + " " + &turn);
                Answer {
                    words: [result.to_string()].into_iter().chain(turns).collect(),
                    fields: json!({"result": result, "winning": wins}),
                }
            });
        }
    };
    on_worker(work, || ()).map(drop)
}
