//! An engine in another process, spoken to in UCI or UGI.

use std::time::Duration;

use parking_lot::Mutex;

use super::clock::{Turn, ends_a_search};
use super::contest::{Briefing, GuiPosition};
use super::entrant::Entrant;
use super::outcome::{Fault, Forfeit, Reason};
use super::wire::Wire;
use crate::error::{Result, error, quoted};
use crate::game::NamedMove;
use crate::harness::process::{Allowance, Conversation, Failure, Program};
use crate::protocol::json;

/// For one reply, with all its `info` lines.
pub const MAX_OUTPUT_BYTES: usize = 8 << 20;
/// How long an engine may ignore `uci` before it is tried with `ugi`.
const UCI_PATIENCE: Duration = Duration::from_millis(500);
/// How long an engine has to leave by itself.
const QUIT_PATIENCE: Duration = Duration::from_millis(200);
const VARIANT: &str = "UCI_Variant";

type Asked<T> = std::result::Result<T, Fault>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    #[default]
    Uci,
    Ugi,
}

impl Protocol {
    pub fn word(self) -> &'static str {
        match self {
            Self::Uci => "uci",
            Self::Ugi => "ugi",
        }
    }

    /// Each player's clock, and then each one's increment.
    pub fn clock_words(self) -> [&'static str; 4] {
        match self {
            Self::Uci => ["wtime", "btime", "winc", "binc"],
            Self::Ugi => ["p1time", "p2time", "p1inc", "p2inc"],
        }
    }
}

/// What an engine says of itself.
#[derive(Default)]
pub struct Identity {
    pub protocol: Protocol,
    /// The words of each line before `uciok` or `ugiok`.
    pub lines: Vec<Vec<String>>,
}

impl Identity {
    /// The other words of each line that starts with these.
    pub fn after<'a>(&'a self, start: &'a [&str]) -> impl Iterator<Item = &'a [String]> {
        self.lines
            .iter()
            .filter_map(move |line| line.split_at_checked(start.len()).filter(|two| two.0 == start))
            .map(|two| two.1)
    }

    fn is_crossdrop(&self) -> bool {
        self.after(&["id", "name", "Crossdrop"]).next().is_some()
    }

    fn option(&self, name: &str) -> Option<&[String]> {
        let named = |words: &[String]| words.split(|word| word == "type").next().unwrap_or_default().join(" ");
        self.after(&["option", "name"]).find(|words| named(words).eq_ignore_ascii_case(name))
    }

    /// An engine that lists no variant at all is taken to play just this game.
    fn lacks_variant(&self, name: &str) -> bool {
        let mut listed = self.option(VARIANT).unwrap_or_default().windows(2).filter(|two| two[0] == "var").peekable();
        listed.peek().is_some() && !listed.any(|two| two[1].eq_ignore_ascii_case(name))
    }

    /// How this engine is told of a position. `None` if only Crossdrop's `c4` commands can describe it.
    pub fn position(&self, briefing: &Briefing) -> Result<Option<GuiPosition>> {
        if self.is_crossdrop() { Ok(briefing.for_crossdrop.clone()) } else { briefing.for_others.clone().map(Some) }
    }
}

pub struct Remote {
    talk: Conversation,
    wire: Wire,
    pub identity: Identity,
    /// The words after `position`, unless the game needs the `c4` commands.
    start: Option<String>,
}

impl Remote {
    /// Starts an engine and hears who it is. Without a `protocol` it tries UCI, and then UGI.
    pub fn greet(program: &Program, wire: &Wire, protocol: Option<Protocol>, patience: Duration) -> Asked<Self> {
        let start = || wire.tapped(program.clone()).start(None).map_err(|cause| Fault::unstarted(program, cause));
        let mut remote = Self { talk: start()?, wire: wire.clone(), identity: Identity::default(), start: None };
        let first_patience = if protocol.is_some() { patience } else { UCI_PATIENCE.min(patience) };
        let mut heard = remote.listen(protocol.unwrap_or_default(), first_patience);
        if let (Err(failure @ (Failure::Late | Failure::Ended(_))), None) = (heard, protocol) {
            if failure != Failure::Late {
                remote.talk = start()?;
            }
            heard = remote.listen(Protocol::Ugi, patience);
        }
        let awaited = protocol.map_or("uciok or ugiok".into(), |protocol| format!("{}ok", protocol.word()));
        heard.map_err(|failure| remote.failed(failure, &format!(" before {awaited}")))?;
        Ok(remote)
    }

    /// Sends the greeting, and takes lines until the handshake ends.
    fn listen(&mut self, protocol: Protocol, time: Duration) -> std::result::Result<(), Failure> {
        self.send(protocol.word());
        let mut allowance = Allowance::patient(time, MAX_OUTPUT_BYTES);
        loop {
            let line = self.read(&mut allowance)?;
            self.identity.protocol = match line.trim() {
                "uciok" => Protocol::Uci,
                "ugiok" => Protocol::Ugi,
                _ => {
                    self.identity.lines.push(line.split_whitespace().map(String::from).collect());
                    continue;
                }
            };
            return Ok(());
        }
    }

    /// Readies it for one game. Each answer has `patience`.
    pub fn set_up(&mut self, entrant: &Entrant, briefing: &Briefing, seed: u64, patience: Duration) -> Asked<()> {
        let (position, mut own_variant) = (self.identity.position(briefing)?, None);
        for (name, value) in &entrant.options {
            if name.eq_ignore_ascii_case(VARIANT) {
                own_variant = value.as_deref();
                continue;
            }
            // Crossdrop reads names loosely, and objects by itself.
            if !self.identity.is_crossdrop() && self.identity.option(name).is_none() {
                warn_once(format!("{} lists no option {}", entrant.name, quoted(name)));
            }
            let value = value.as_ref().map(|value| format!(" value {value}")).unwrap_or_default();
            self.send(&format!("setoption name {name}{value}"));
        }
        if let Some(variant) = own_variant.or(position.as_ref().map(|position| position.variant.as_str())) {
            self.require_variant(variant, entrant, patience)?;
            if own_variant.is_some() || self.identity.option(VARIANT).is_some() {
                self.send(&format!("setoption name {VARIANT} value {variant}"));
            }
        }
        self.send(&format!("{}newgame", self.identity.protocol.word()));
        if self.identity.is_crossdrop() {
            self.send(&format!("{} seed={seed}", briefing.new_game));
        }
        self.start = position.map(|position| position.words);
        self.get_ready(patience)
    }

    /// An option such as `VariantPath` can add variants, so the list is asked for again before a refusal.
    fn require_variant(&mut self, variant: &str, entrant: &Entrant, patience: Duration) -> Asked<()> {
        if self.identity.lacks_variant(variant) && !entrant.options.is_empty() {
            self.get_ready(patience)?;
            let first_lines = std::mem::take(&mut self.identity.lines);
            if self.listen(self.identity.protocol, patience).is_err() || self.identity.option(VARIANT).is_none() {
                self.identity.lines = first_lines;
            }
        }
        if self.identity.lacks_variant(variant) {
            let advice = format_args!("if it has another name for the game, give --option {VARIANT}=NAME");
            return Err(error!(Unknown, "it has no variant {variant}; {advice}").into());
        }
        Ok(())
    }

    fn get_ready(&mut self, patience: Duration) -> Asked<()> {
        self.send("isready");
        let mut allowance = Allowance::patient(patience, MAX_OUTPUT_BYTES);
        loop {
            let line = self.read(&mut allowance).map_err(|failure| self.failed(failure, " before readyok"))?;
            if let Some((_, message)) = self.complaint(&line) {
                return Err(error!(Syntax, "{message}").into());
            }
            if line.split_whitespace().next() == Some("readyok") {
                return Ok(());
            }
        }
    }

    /// The engine's move after `moves`. `board` gives the position's file, for a game that UCI cannot describe.
    pub fn ask(&mut self, moves: &[NamedMove], board: impl FnOnce() -> String, turn: &Turn) -> Asked<String> {
        self.send(&match &self.start {
            Some(start) => format!("position {}\ngo {}", with_moves(start, moves), turn.words),
            None => format!("c4 import {}\nc4 go {}", json::text(&board()), turn.words),
        });
        let mut allowance = Allowance::new(turn.allowed, MAX_OUTPUT_BYTES);
        loop {
            let line = self.read(&mut allowance).map_err(|failure| match failure {
                Failure::Late if turn.is_own && !ends_a_search(&turn.words) => error!(
                    Syntax,
                    "it gave no move, and --go {} names no limit such as depth or nodes",
                    quoted(&turn.words)
                )
                .into(),
                _ => self.failed(failure, &Forfeit::deadline(failure, turn.allowed)),
            })?;
            match (self.complaint(&line), &line.split_whitespace().take(2).collect::<Vec<_>>()[..]) {
                (Some(("syntax" | "limit", message)), _) if turn.is_own => {
                    return Err(error!(Syntax, "--go {}: {message}", quoted(&turn.words)).into());
                }
                (Some((_, message)), _) => {
                    let forfeit = Forfeit::new(Reason::Illegal, "gave no move").citing(message);
                    return Err(Forfeit { traffic: self.traffic(), ..forfeit }.into());
                }
                (None, ["bestmove", best @ ..]) => return Ok(best.concat()),
                (None, _) => {}
            }
        }
    }

    /// The code and the message of an error from Crossdrop.
    fn complaint<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let complaint = line.trim_start_matches("info string ").strip_prefix("error ")?;
        complaint.split_once(' ').filter(|_| self.identity.is_crossdrop())
    }

    pub fn send(&self, lines: &str) {
        self.wire.sent(lines);
        self.talk.send(lines);
    }

    pub fn close_input(&mut self) {
        self.talk.close_input();
    }

    pub fn read(&mut self, allowance: &mut Allowance) -> std::result::Result<String, Failure> {
        self.talk.read_line(allowance).inspect(|line| self.wire.heard(line))
    }

    /// The forfeit for a failure, `when` it happened.
    pub fn failed(&self, failure: Failure, when: &str) -> Fault {
        let unfinished = self.talk.unfinished_line();
        if failure == Failure::Late && !unfinished.is_empty() {
            self.wire.heard(&format!("{unfinished} (and no line end)"));
        }
        Forfeit { traffic: self.traffic(), ..Forfeit::of(failure, when, &self.talk.errors()) }.into()
    }

    pub fn traffic(&self) -> Vec<String> {
        self.wire.recent(&self.talk.errors())
    }
}

/// An engine is set up again for each game.
fn warn_once(warning: String) {
    static GIVEN: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut given = GIVEN.lock();
    if !given.contains(&warning) {
        log::warn!("{warning}");
        given.push(warning);
    }
}

/// The words after `position`.
pub fn with_moves(start: &str, moves: &[NamedMove]) -> String {
    let spelt: String = moves.iter().map(|named| format!(" {}", named.uci())).collect();
    if moves.is_empty() { start.into() } else { format!("{start} moves{spelt}") }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.send("quit");
        let (rest, _) = self.talk.read_to_end(&mut Allowance::new(QUIT_PATIENCE, MAX_OUTPUT_BYTES));
        self.wire.heard(&String::from_utf8_lossy(&rest));
        // Waits for the last of its stderr to reach the log.
        self.talk.errors();
    }
}
