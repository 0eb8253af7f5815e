//! `crossdrop solve`: a move string a line in, its score out.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::output::{Progress, complain, or_exit};
use crate::connect4::book::Book;
use crate::connect4::solver::{ExactScore, Question, STRONG, Solver, WEAK};
use crate::connect4::{Board, Game, parse_drops};
use crate::engine::MAX_HASH_MB;
use crate::error::{Error, Result, in_range, one_line};
use crate::platform::{MAX_THREADS, MEGABYTE, Memory};
use crate::protocol::parse::{MAX_LINE_BYTES, flat_size, too_long};
use crate::search::{Job, Signal};
use crate::text::files;
use crate::text::lines::LineReader;

/// No game has a longer move string, and an error does not echo more.
const MAX_ECHO: usize = 400;

/// The flags that `solve` and `book` share.
#[derive(clap::Args)]
pub struct SolverArguments {
    /// The board's width and height
    #[arg(long, value_name = "WxH", default_value = "7x6", value_parser = |text: &str| flat_size(text).ok_or("expected a size such as 7x6"))]
    size: [u64; 2],
    /// The length of a winning line
    #[arg(long, value_name = "N", default_value_t = 4)]
    connect: u64,
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: u64,
    /// The size of the hash table
    #[arg(long, value_name = "MB", default_value_t = 64)]
    hash: u64,
}

impl SolverArguments {
    pub fn board(&self) -> Result<Board> {
        Board::duel(self.size[0], self.size[1], self.connect)
    }

    pub fn solver(&self) -> Result<Solver> {
        let bytes = in_range("--hash", self.hash, 1..=MAX_HASH_MB)? * MEGABYTE;
        Memory::new(bytes)?;
        let mut solver = Solver::new(&self.board()?, bytes)?;
        solver.set_threads(in_range("--threads", self.threads, 1..=MAX_THREADS)?);
        Ok(solver)
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    solver: SolverArguments,
    /// Print only who wins: 1, 0 or -1
    #[arg(long)]
    weak: bool,
    /// Print every column's score, and - for a full column
    #[arg(long)]
    analyze: bool,
    /// Use no opening book
    #[arg(long)]
    no_book: bool,
    /// Use this opening book in place of the built-in one
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    book: Option<PathBuf>,
    /// Print the nodes searched on stderr at the end
    #[arg(long)]
    stats: bool,
    /// Files of move strings such as 4453; stdin if there are none, or for -
    files: Vec<PathBuf>,
}

/// What a line of input turns into.
enum Entry {
    /// A blank line or a comment.
    Echo(String),
    /// The move string, and which columns have room if they are asked about.
    Position(String, Option<Vec<bool>>),
    BadLine(String, Error),
    BadFile(Error),
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let (mut solver, empty) = (arguments.solver.solver()?, arguments.solver.board()?);
    solver.book = match &arguments.book {
        Some(path) => Some(Arc::new(Book::open(files::here(), path)?)),
        None => (!arguments.no_book).then(Book::embedded).flatten(),
    };
    let stdin = [PathBuf::from("-")];
    let paths = if arguments.files.is_empty() { &stdin } else { &arguments.files[..] };
    let entries = paths.iter().flat_map(|path| entries(path, paths.len() > 1, &empty, arguments.analyze));

    let (progress, signal) = (Progress::new(None), Signal::default());
    let on_progress = |nodes: u64| progress.set_note(format_args!("{} million nodes", nodes / 1_000_000));
    let job = Job::new(&signal, &on_progress);
    let (mut done, mut succeeded) = (0, true);
    solver.solve_in_order(entries, if arguments.weak { WEAK } else { STRONG }, job.unlimited(), |entry, scores| {
        succeeded &= matches!(entry, Entry::Echo(_) | Entry::Position(..));
        done += 1;
        progress.around(|| print_entry(entry, &scores));
        progress.set_done(done);
    });
    if arguments.stats {
        progress.around(|| _ = writeln!(io::stderr(), "{} nodes", job.nodes()));
    }
    Ok(succeeded)
}

fn open(path: &Path) -> io::Result<LineReader> {
    let input: Box<dyn Read + Send> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
    LineReader::new(input, MAX_LINE_BYTES)
}

/// A file's lines as entries. A failure to read is the last one.
fn entries<'a>(
    path: &'a Path,
    names_file: bool,
    empty: &'a Board,
    analyze: bool,
) -> impl Iterator<Item = (Entry, Vec<Question>)> + Send + 'a {
    let (mut reader, mut number) = (Some(open(path)), 0);
    std::iter::from_fn(move || {
        let next = reader.take()?.and_then(|mut lines| Ok((lines.next().transpose()?, lines)));
        let (line, lines) = match next {
            Ok((line, lines)) => (line?, lines),
            Err(cause) => return Some((Entry::BadFile(files::cannot("read", path, &cause)), Vec::new())),
        };
        // An endless device has no next line to go on to.
        reader = (line.is_some() || path == "-" || path.is_file()).then_some(Ok(lines));
        number += 1;
        let moves = line.as_deref().map_or("?", |line| line.split_whitespace().next().unwrap_or_default());
        let read = line.as_deref().ok_or_else(too_long).and_then(|line| read_line(line, moves, empty, analyze));
        Some(read.unwrap_or_else(|cause| {
            let cause = cause.within(format_args!("line {number}"));
            let cause = if names_file { cause.within(files::name(path)) } else { cause };
            (Entry::BadLine(one_line(&moves.chars().take(MAX_ECHO).collect::<String>()), cause), Vec::new())
        }))
    })
}

fn read_line(line: &str, moves: &str, empty: &Board, analyze: bool) -> Result<(Entry, Vec<Question>)> {
    if moves.is_empty() || moves.starts_with('#') {
        return Ok((Entry::Echo(one_line(line.trim())), Vec::new()));
    }
    let mut game = Game::new(empty.clone(), 1, Vec::new());
    game.drop_all(&parse_drops(moves)?)?;
    let board = game.board();
    board.require_unfinished()?;
    let columns = if analyze { board.playable().map(Some).collect() } else { vec![None] };
    let has_room = analyze.then(|| (0..board.grid().width()).map(|column| !board.is_full(column)).collect());
    Ok((
        Entry::Position(moves.into(), has_room),
        columns.into_iter().map(|column| Question { board: board.clone(), column }).collect(),
    ))
}

fn print_entry(entry: Entry, scores: &[ExactScore]) {
    let mut scores = scores.iter().map(ExactScore::to_string);
    let line = match entry {
        Entry::Echo(text) => text,
        Entry::Position(moves, has_room) => {
            let score = |has_room: bool| has_room.then(|| scores.next()).flatten().unwrap_or_else(|| "-".into());
            format!("{moves} {}", has_room.unwrap_or(vec![true]).into_iter().map(score).collect::<Vec<_>>().join(" "))
        }
        Entry::BadLine(moves, cause) => {
            complain(&cause);
            format!("{moves} error {} {cause}", cause.code())
        }
        Entry::BadFile(cause) => return complain(&cause),
    };
    or_exit(io::stdout().write_all((line + "\n").as_bytes()));
}
