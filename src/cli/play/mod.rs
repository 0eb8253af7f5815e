//! `crossdrop play`: a person plays the computer in the terminal.

mod connect4;
mod console;
mod isola;
mod referee;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use console::Console;
use referee::Referee;

use super::output::show;
use crate::engine::{Call, Edit, GameState, Options, SearchRequest, Seeds, SetUp, Standing};
use crate::error::{Result, error, quoted};
use crate::platform::fresh_seed;
use crate::protocol::{parse, record};
use crate::search::{Limits, Signal};
use crate::text::{decode, files};

#[derive(clap::Args)]
pub struct Arguments {
    /// isola (the default) or c4, then any keys of 'newgame' or 'c4 new', such as size=5 level=3
    #[arg(value_name = "GAME|KEY=VALUE")]
    words: Vec<String>,
    /// The players that people play, such as c,h or 1,3 or none [default: h in Isola, 1 in Connect Four]
    #[arg(long, value_name = "PLAYERS")]
    humans: Option<String>,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// How long the computer may think [default: about 100]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
}

/// One game as a person sees it. Seats count from 0.
trait Game {
    /// The seat of the one person, unless they say otherwise.
    const HUMAN: usize;
    /// How to type a move.
    const HELP: &'static str;

    /// Starts a game from the keys of its `newgame`.
    fn start(engine: &mut Engine, keys: &str) -> Result<()>;
    fn names(engine: &Engine) -> Vec<char>;
    fn standing(engine: &Engine) -> Standing;
    /// Who made each move so far.
    fn movers(engine: &Engine) -> Vec<usize>;
    fn take_back(engine: &mut Engine, moves: u64) -> Result<()>;
    /// Forgets a move that is only half typed. Returns whether there was one.
    fn drop_half_move(&mut self) -> bool {
        false
    }
    fn load(engine: &mut Engine, path: &Path) -> Result<()>;
    fn save(engine: &Engine, path: &Path) -> Result<()>;

    /// Draws the board, and a person's options if it is their turn.
    fn draw(&self, engine: &Engine, with_options: bool);
    fn question(&self, engine: &Engine) -> String;
    /// Takes a person's answer to [`Self::question`].
    fn answer(&mut self, engine: &mut Engine, text: &str) -> Result<()>;
    /// Searches, and says what it found. Unless it is a hint, plays it.
    fn think(engine: &mut Engine, request: &SearchRequest, is_hint: bool, signal: &Signal) -> Result<Vec<String>>;
}

struct Engine {
    isola: GameState<crate::isola::Game>,
    connect4: GameState<crate::connect4::Game>,
    options: Options,
    seeds: Seeds,
}

fn start<G: SetUp>(state: &mut GameState<G>, seeds: &mut Seeds, keys: &str) -> Result<()> {
    state.edit(&Edit::New(Box::new(parse::new_game(G::KIND, keys)?)), seeds).map(drop)
}

fn load<G: SetUp>(state: &mut GameState<G>, seeds: &mut Seeds, path: &Path) -> Result<()> {
    let text = decode(&files::read(files::here(), path, files::MAX_BOARD_BYTES)?);
    state.load(&record::source(G::KIND, &text, &Default::default())?, seeds).map(drop)
}

fn save<G: SetUp>(state: &GameState<G>, options: &Options, path: &Path) -> Result<()> {
    files::replace(files::here(), path, record::write(G::KIND, &state.record(options)).as_bytes())
}

fn choose<G: SetUp>(
    state: &mut GameState<G>,
    seeds: Seeds,
    options: &Options,
    request: &SearchRequest,
    is_hint: bool,
    signal: &Signal,
) -> Result<G::Move> {
    let purpose = if is_hint { crate::engine::Purpose::Hint } else { crate::engine::Purpose::Choose };
    let chosen = state.choose(request, purpose, seeds, Call { options, signal, on_event: &|_| () })?;
    state.game().check(&chosen.bestmove.into())
}

/// A player's name or piece in its colour.
fn painted(seat: usize, text: impl std::fmt::Display) -> String {
    use AnsiColor::{Blue, BrightBlue, BrightGreen, BrightRed, Cyan, Green, Magenta, Red, Yellow};
    let style =
        [Red, Yellow, Cyan, Magenta, Green, Blue, BrightRed, BrightBlue, BrightGreen][seat % 9].on_default().bold();
    format!("{style}{text}{style:#}")
}

fn dimmed(text: impl std::fmt::Display) -> String {
    let style = Style::new().dimmed();
    format!("{style}{text}{style:#}")
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let (name, keys) = match arguments.words.split_first() {
        Some((name, keys)) if !name.contains('=') => (name.to_ascii_lowercase(), keys.join(" ")),
        _ => ("isola".into(), arguments.words.join(" ")),
    };
    match name.as_str() {
        "isola" => play(isola::Isola::default(), keys, arguments),
        "c4" => play(connect4::Connect4, keys, arguments),
        _ => Err(error!(Unknown, "no game {}: the games are isola and c4", quoted(&name))),
    }
}

fn play<G: Game>(game: G, keys: String, arguments: &Arguments) -> Result<bool> {
    let mut engine = Engine {
        isola: GameState::new(SetUp::standard(), None),
        connect4: GameState::new(SetUp::standard(), None),
        options: Options::default(),
        seeds: Seeds::after(fresh_seed()),
    };
    G::start(&mut engine, &keys)?;
    if let Some(path) = &arguments.resume {
        G::load(&mut engine, path)?;
    }
    let movetime = arguments.movetime.map(|time| Duration::from_millis(time.into()));
    let request = SearchRequest { limits: Limits { movetime, ..Limits::default() }, ..SearchRequest::default() };
    let mut referee =
        Referee { game, engine, console: Console::new(referee::COMMANDS), humans: vec![G::HUMAN], request };
    if let Some(humans) = &arguments.humans {
        referee.seat_humans(humans)?;
    }
    referee.greet();
    if arguments.resume.is_none() && !keys.to_ascii_lowercase().contains("first=") {
        let Some(first) = referee.ask_who_starts() else { return Ok(true) };
        G::start(&mut referee.engine, &format!("{keys} first={first}"))?;
    }
    referee.run();
    show!("Goodbye.");
    Ok(true)
}
