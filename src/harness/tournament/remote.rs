//! An engine in another process, spoken to in UCI or UGI.

use std::path::Path;
use std::time::Duration;

use super::clock::Turn;
use super::entrant::Entrant;
use super::outcome::{Forfeit, Reason};
use crate::error::{Error, error, quoted};
use crate::game::NamedMove;
use crate::harness::process::{Allowance, Conversation, Failure, Program};

/// For one reply, with all its `info` lines.
const MAX_OUTPUT_BYTES: usize = 8 << 20;
/// How long an engine may ignore `uci` before it is tried with `ugi`.
const UCI_PATIENCE: Duration = Duration::from_millis(500);
/// How long an engine has to leave by itself.
const QUIT_PATIENCE: Duration = Duration::from_millis(200);
const VARIANT: &str = "UCI_Variant";

/// A position as UCI gives it.
#[derive(Clone)]
pub struct GuiPosition {
    pub variant: &'static str,
    /// `startpos`, or `fen` and a FEN.
    pub words: String,
}

/// A game's start, as each kind of engine is told of it.
pub struct Briefing {
    /// Crossdrop's command for a new game, which takes a seed.
    pub new_game: &'static str,
    /// `None` where only the `c4` commands can describe the game.
    pub for_crossdrop: Option<GuiPosition>,
    /// The error says why no other engine can play the game.
    pub for_others: Result<GuiPosition, Error>,
}

/// Why an entrant gave no move.
pub enum Fault {
    /// It loses this game.
    Forfeit(Forfeit),
    /// The match is set up wrongly, and cannot go on.
    Fatal(Error),
}

impl From<Error> for Fault {
    fn from(cause: Error) -> Self {
        Self::Fatal(cause)
    }
}

/// What an engine says of itself.
#[derive(Default)]
struct Identity {
    is_ugi: bool,
    is_crossdrop: bool,
    options: Vec<String>,
    variants: Vec<String>,
}

impl Identity {
    /// Takes lines until the handshake ends.
    fn listen(&mut self, talk: &mut Conversation, time: Duration) -> Result<(), Failure> {
        let mut allowance = Allowance::new(time, MAX_OUTPUT_BYTES);
        loop {
            let line = talk.read_line(&mut allowance)?;
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [last @ ("uciok" | "ugiok")] => {
                    self.is_ugi = last == "ugiok";
                    return Ok(());
                }
                ["id", "name", "Crossdrop", ..] => self.is_crossdrop = true,
                ["option", "name", ref rest @ ..] => self.note_option(rest),
                _ => {}
            }
        }
    }

    fn note_option(&mut self, words: &[&str]) {
        let name = words.iter().copied().take_while(|&word| word != "type").collect::<Vec<_>>().join(" ");
        if name == VARIANT {
            self.variants = words.windows(2).filter(|two| two[0] == "var").map(|two| two[1].into()).collect();
        }
        self.options.push(name);
    }

    fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|listed| listed.eq_ignore_ascii_case(name))
    }
}

pub struct Remote {
    talk: Conversation,
    identity: Identity,
    /// The words after `position`, unless the game needs the `c4` commands.
    start: Option<String>,
}

impl Remote {
    /// Starts an engine and readies it for one game. Each of its two answers has `patience`.
    pub fn start(
        program: &Program,
        entrant: &Entrant,
        briefing: &Briefing,
        seed: u64,
        patience: Duration,
    ) -> Result<Self, Fault> {
        let mut remote = Self::greet(program, patience)?;
        remote.set_up(entrant, briefing, seed, patience).map_err(|fault| match fault {
            Fault::Fatal(cause) => Fault::Fatal(cause.within(&entrant.name)),
            forfeit => forfeit,
        })?;
        Ok(remote)
    }

    fn greet(program: &Program, patience: Duration) -> Result<Self, Fault> {
        let (mut talk, mut identity) = (program.start(None)?, Identity::default());
        talk.send("uci");
        let mut heard = identity.listen(&mut talk, UCI_PATIENCE.min(patience));
        if let Err(Failure::Ended(_)) = heard {
            talk = program.start(None)?;
        }
        if let Err(Failure::Late | Failure::Ended(_)) = heard {
            talk.send("ugi");
            heard = identity.listen(&mut talk, patience);
        }
        match heard {
            Ok(()) => Ok(Self { talk, identity, start: None }),
            Err(failure) => Err(Fault::Forfeit(Forfeit::of(failure, " before uciok or ugiok", &talk.errors()))),
        }
    }

    fn set_up(&mut self, entrant: &Entrant, briefing: &Briefing, seed: u64, patience: Duration) -> Result<(), Fault> {
        let Self { talk, identity, .. } = self;
        let position =
            if identity.is_crossdrop { briefing.for_crossdrop.clone() } else { Some(briefing.for_others.clone()?) };
        for (name, value) in &entrant.options {
            // Crossdrop reads names loosely, and objects by itself.
            if !identity.is_crossdrop && !identity.has_option(name) {
                log::warn!("{} lists no option {}", entrant.name, quoted(name));
            }
            let value = value.as_ref().map(|value| format!(" value {value}")).unwrap_or_default();
            talk.send(&format!("setoption name {name}{value}"));
        }
        let has_own_variant = entrant.options.iter().any(|(name, _)| name.eq_ignore_ascii_case(VARIANT));
        if let Some(GuiPosition { variant, .. }) = position.as_ref().filter(|_| !has_own_variant) {
            let is_listed = identity.variants.iter().any(|listed| listed == variant);
            // An option such as VariantPath can add variants that were not listed.
            if !is_listed && !identity.variants.is_empty() && entrant.options.is_empty() {
                let advice = format_args!("if it has another name for the game, give --option {VARIANT}=NAME");
                return Err(error!(Unknown, "it has no variant {variant}; {advice}").into());
            }
            if identity.has_option(VARIANT) {
                talk.send(&format!("setoption name {VARIANT} value {variant}"));
            }
        }
        talk.send(if identity.is_ugi { "uginewgame" } else { "ucinewgame" });
        if identity.is_crossdrop {
            talk.send(&format!("{} seed={seed}", briefing.new_game));
        }
        talk.send("isready");
        self.start = position.map(|position| position.words);
        self.wait_for("readyok", patience).map(drop)
    }

    pub fn is_ugi(&self) -> bool {
        self.identity.is_ugi
    }

    /// Whether a position must be given with [`Self::ask_with_file`].
    pub fn needs_file(&self) -> bool {
        self.start.is_none()
    }

    /// The engine's move after `moves`.
    pub fn ask(&mut self, moves: &[NamedMove], turn: &Turn) -> Result<String, Fault> {
        let start = self.start.as_deref().unwrap_or_default();
        let moves: Vec<String> = moves.iter().map(|named| named.uci()).collect();
        let moves = if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) };
        self.talk.send(&format!("position {start}{moves}\ngo {}", turn.words));
        self.wait_for("bestmove", turn.allowed)
    }

    /// Crossdrop's move on a saved Connect Four board.
    pub fn ask_with_file(&mut self, board: &Path, turn: &Turn) -> Result<String, Fault> {
        self.talk.send(&format!("c4 load {}\nc4 go {}", board.display(), turn.words));
        self.wait_for("bestmove", turn.allowed)
    }

    /// The word after `keyword`, on the first line that starts with it.
    fn wait_for(&mut self, keyword: &str, time: Duration) -> Result<String, Fault> {
        let mut allowance = Allowance::new(time, MAX_OUTPUT_BYTES);
        let is_move = keyword == "bestmove";
        loop {
            let line = self.talk.read_line(&mut allowance).map_err(|failure| {
                Fault::Forfeit(match is_move {
                    true => Forfeit::on_move(failure, time, &self.talk.errors()),
                    false => Forfeit::of(failure, " before readyok", &self.talk.errors()),
                })
            })?;
            let mut words = line.split_whitespace();
            if words.next() == Some(keyword) {
                return Ok(words.next().unwrap_or_default().into());
            }
            let complaint = line.trim_start_matches("info string ").strip_prefix("error ");
            if let Some(complaint) = complaint.filter(|_| self.identity.is_crossdrop) {
                let message = complaint.split_once(' ').map_or(complaint, |(_code, message)| message);
                return Err(match is_move {
                    true => Fault::Forfeit(Forfeit::new(Reason::Illegal, "gave no move").citing(message)),
                    false => error!(Syntax, "{message}").into(),
                });
            }
        }
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.talk.send("quit");
        let _ = self.talk.read_to_end(&mut Allowance::new(QUIT_PATIENCE, MAX_OUTPUT_BYTES));
    }
}
