//! `crossdrop solve`: a position a line in, its score out.

mod position;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use self::position::Notation;
use super::output::{Progress, complain, or_exit};
use crate::connect4::Board;
use crate::connect4::book::Book;
use crate::connect4::file::Layout;
use crate::connect4::solver::{ExactScore, Question, STRONG, Solver, WEAK};
use crate::error::{Error, Result, error, in_range, one_line, quoted};
use crate::game::MAX_HASH_MB;
use crate::platform::{MAX_THREADS, MEGABYTE, Memory};
use crate::protocol::parse::{MAX_LINE_BYTES, flat_size, too_long};
use crate::search::{Job, Signal};
use crate::text::files;
use crate::text::lines::LineReader;

/// No game has a longer move string, and an error does not echo more.
const MAX_ECHO: usize = 400;

/// The flags that `solve` and `book` share.
#[derive(clap::Args, Clone)]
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
    #[arg(short, long)]
    weak: bool,
    /// Print every column's score, and - for a full column
    #[arg(short, long)]
    analyze: bool,
    /// Read a board a line: a flat list, a FEN, or a row of the UCI data set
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
    /// Print the nodes searched on stderr at the end
    #[arg(long)]
    stats: bool,
    /// Files of move strings such as 4453; stdin if there are none, or for -. Also size=WxH, and for --boards
    /// layout=rows|rows-up|columns|planes
    #[arg(value_name = "KEY=VALUE|FILE")]
    files: Vec<PathBuf>,
}

/// What a line of input turns into.
enum Entry {
    /// A blank line or a comment.
    Echo(String),
    /// The move string or board, and which columns have room if they are asked about.
    Position(String, Option<Vec<bool>>),
    BadLine(String, usize, Error),
    BadFile(Error),
}

impl Arguments {
    /// Sorts the words into keys and files.
    fn setup(&self) -> Result<(SolverArguments, Notation, Vec<&Path>)> {
        let (mut solver, mut layout, mut paths) = (self.solver.clone(), None, Vec::new());
        for path in &self.files {
            let wrong = |key, values, value| error!(Syntax, "{key} is {values}, not {}", quoted(value));
            match path.to_str().and_then(|word| word.split_once('=')).filter(|_| !path.is_file()) {
                Some(("size", size)) => {
                    solver.size = flat_size(size).ok_or_else(|| wrong("size", "WxH".into(), size))?
                }
                Some(("layout", _)) if !self.boards => return Err(error!(Syntax, "layout= needs --boards")),
                Some(("layout", name)) => {
                    layout = Some(Layout::named(name).ok_or_else(|| wrong("layout", Layout::NAMES.join("|"), name))?);
                }
                _ => paths.push(path.as_path()),
            }
        }
        if paths.is_empty() {
            paths.push(Path::new("-"));
        }
        let notation = Notation { empty: solver.board()?, boards: self.boards, layout, base: self.base };
        Ok((solver, notation, paths))
    }
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let (solver, notation, paths) = arguments.setup()?;
    let mut solver = solver.solver()?;
    solver.book = match &arguments.book {
        Some(path) => Some(Arc::new(Book::open(files::here(), path)?)),
        None => (!arguments.no_book).then(Book::embedded).flatten(),
    };
    let entries = paths.iter().flat_map(|path| entries(path, paths.len() > 1, &notation, arguments.analyze));

    let (progress, signal) = (Progress::new(None), Signal::default());
    let on_progress = |nodes: u64| progress.set_note(format_args!("{} million nodes", nodes / 1_000_000));
    let job = Job::new(&signal, &on_progress);
    let (mut done, mut succeeded) = (0, true);
    solver.solve_in_order(entries, if arguments.weak { WEAK } else { STRONG }, job.unlimited(), |entry, scores| {
        succeeded &= matches!(entry, Entry::Echo(_) | Entry::Position(..));
        done += 1;
        progress.around(|| print_entry(entry, &scores, arguments));
        progress.set_done(done);
    });
    if arguments.stats {
        progress.around(|| _ = writeln!(io::stderr(), "{} nodes", job.nodes()));
    }
    Ok(succeeded)
}

/// A file's lines as entries. A failure to read is the last one.
fn entries<'a>(
    path: &'a Path,
    names_file: bool,
    notation: &'a Notation,
    analyze: bool,
) -> impl Iterator<Item = (Entry, Vec<Question>)> + Send + 'a {
    let opened = files::open_argument(path).and_then(|input| LineReader::new(input, MAX_LINE_BYTES));
    let (mut reader, mut number) = (Some(opened), 0);
    std::iter::from_fn(move || {
        let next = reader.take()?.and_then(|mut lines| Ok((lines.next().transpose()?, lines)));
        let (line, lines) = match next {
            Ok((line, lines)) => (line?, lines),
            Err(cause) => return Some((Entry::BadFile(files::cannot("read", path, &cause)), Vec::new())),
        };
        // An endless device has no next line to go on to.
        reader = (line.is_some() || path == "-" || path.is_file()).then_some(Ok(lines));
        number += 1;
        let (echo, board) = match line.as_deref().map(str::trim) {
            Some(line) if line.is_empty() || line.starts_with('#') => {
                return Some((Entry::Echo(one_line(line)), Vec::new()));
            }
            Some(line) => notation.read(line),
            None => ("?".into(), Err(too_long())),
        };
        Some(match board {
            Ok(board) => questions(one_line(&echo), &board, analyze),
            Err(cause) => {
                let cause = cause.at_line(number);
                let cause = if names_file { cause.within(files::name(path)) } else { cause };
                (Entry::BadLine(one_line(&echo.chars().take(MAX_ECHO).collect::<String>()), number, cause), Vec::new())
            }
        })
    })
}

fn questions(echo: String, board: &Board, analyze: bool) -> (Entry, Vec<Question>) {
    let columns = if analyze { board.playable().map(Some).collect() } else { vec![None] };
    let has_room = analyze.then(|| (0..board.grid().width()).map(|column| !board.is_full(column)).collect());
    let questions = columns.into_iter().map(|column| Question { board: board.clone(), column }).collect();
    (Entry::Position(echo, has_room), questions)
}

fn print_entry(entry: Entry, scores: &[ExactScore], arguments: &Arguments) {
    if let Entry::BadLine(.., cause) | Entry::BadFile(cause) = &entry {
        complain(cause);
    }
    let line =
        if arguments.json { Some(as_json(entry, scores, arguments).to_string()) } else { as_text(entry, scores) };
    if let Some(line) = line {
        or_exit(io::stdout().write_all((line + "\n").as_bytes()));
    }
}

fn as_text(entry: Entry, scores: &[ExactScore]) -> Option<String> {
    let mut scores = scores.iter().map(ExactScore::to_string);
    Some(match entry {
        Entry::Echo(text) => text,
        Entry::Position(moves, has_room) => {
            let score = |has_room: bool| has_room.then(|| scores.next()).flatten().unwrap_or_else(|| "-".into());
            format!("{moves} {}", has_room.unwrap_or(vec![true]).into_iter().map(score).collect::<Vec<_>>().join(" "))
        }
        Entry::BadLine(moves, _, cause) => format!("{moves} error {} {cause}", cause.code()),
        Entry::BadFile(_) => return None,
    })
}

fn as_json(entry: Entry, scores: &[ExactScore], arguments: &Arguments) -> Value {
    let key = if arguments.boards { "board" } else { "moves" };
    let failure = |cause: &Error| json!({"ok": false, "code": cause.code().to_string(), "message": cause.to_string()});
    match entry {
        Entry::Echo(text) => json!({"ok": true, "comment": text}),
        Entry::Position(echo, has_room) => {
            let score = scores.iter().copied().max().unwrap_or_default();
            let result = ["loss", "draw", "win"][(score.signum() + 1) as usize];
            let mut object = json!({"ok": true, key: echo, "result": result, "score": score});
            if let Some(has_room) = has_room {
                let columns = (arguments.base..).zip(has_room).filter(|&(_, has_room)| has_room).zip(scores);
                object["column"] =
                    columns.map(|((column, _), score)| json!({"column": column, "score": score})).collect();
            }
            object
        }
        Entry::BadLine(echo, line, cause) => {
            let mut object = failure(&cause);
            (object[key], object["line"]) = (echo.into(), line.into());
            object
        }
        Entry::BadFile(cause) => failure(&cause),
    }
}
