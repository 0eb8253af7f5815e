//! Runs one command: reads and writes the files that it names, asks the engine, and has the reply printed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::command::{Command, Contents, Dialect, GuiCommand, Preference, Request};
use super::gui::Gui;
use super::render::{Out, Preferences, Printer};
use super::source::{detect, source};
use super::{parse, record};
use crate::connect4::book::Book;
use crate::connect4::file::Settings;
use crate::error::{Error, Result, error};
use crate::game::{self, Action, Edit, GameKind, Games, Question, Reply, Setting};
use crate::search::Signal;
use crate::text::{decode, files};

const DONE: Reply = Reply::Done {};

pub struct Executor {
    games: Games,
    gui: Gui,
    preferences: Preferences,
    /// Where relative file names start.
    folder: PathBuf,
}

impl Executor {
    pub fn new(seed: u64) -> Self {
        Self {
            games: Games::new(seed),
            gui: Gui::default(),
            preferences: Preferences::default(),
            folder: PathBuf::new(),
        }
    }

    pub fn speak_json(&mut self) {
        self.preferences.set(Preference::Json(true));
    }

    #[cfg(feature = "cli")]
    pub fn start_in(&mut self, folder: PathBuf) {
        self.folder = folder;
    }

    /// The whole reply to an `isready`, for when it overtakes a search.
    pub fn ready_line(&self, dialect: Dialect) -> &'static str {
        self.preferences.ready_line(dialect)
    }

    /// Prints a request's events. [`Self::close`] prints the rest of its reply.
    pub fn execute(&mut self, request: &Request, signal: &Signal, out: Out) -> Result<Reply> {
        let command = request.command.as_ref().map_err(Error::clone)?;
        let limits = command.limits();
        if limits.is_some_and(|limits| !limits.ponder) {
            signal.start_clock();
        }
        let printer = Printer::new(out, self.preferences, request.dialect).timed_if(limits.is_some());
        self.guarded(|executor| executor.dispatch(command, signal, printer))
    }

    /// Ends a reply as its dialect asks.
    pub fn close(&mut self, request: &Request, result: &Result<Reply>, out: Out) {
        let printer = Printer::new(out, self.preferences, request.dialect);
        match request.command {
            Ok(Command::Quit) => {}
            Ok(Command::IsReady) => out.line(self.ready_line(request.dialect)),
            _ => printer.ending(result),
        }
        if let Ok(Command::Gui(GuiCommand::Go { .. })) = request.command {
            self.gui.say_best_move(out, request.dialect == Dialect::Uci && self.preferences.ponder);
        }
    }

    /// Turns a panic into an error. Searches change a game only after they end, so it survives.
    fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Result<Reply>) -> Result<Reply> {
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|panic| {
            self.games.forget();
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(error!(State, "internal failure, the game is kept: {}", message.unwrap_or("no message")))
        })
    }

    fn dispatch(&mut self, command: &Command, signal: &Signal, printer: Printer) -> Result<Reply> {
        match command {
            Command::Help(topic) => parse::help::describe(topic).map(|lines| Reply::Lines { lines }),
            Command::IsReady | Command::Stop | Command::Quit => Ok(DONE),
            Command::Engine(request) => self.ask(request, signal, printer),
            Command::Prefer(preference) => {
                self.preferences.set(*preference);
                Ok(DONE)
            }
            Command::BookFile(path) => {
                let book = path.as_ref().map(|path| Book::open(&self.folder, path).map(Arc::new)).transpose()?;
                self.ask(&game::Request::Set(Setting::Book(book)), signal, printer)
            }
            Command::Load(game, settings, path) => {
                let text = decode(&files::read(&self.folder, path, files::MAX_BOARD_BYTES)?);
                self.import(*game, settings, &text, signal, printer).map_err(|cause| cause.within(files::name(path)))
            }
            Command::Import(game, settings, text) => self.import(*game, settings, text, signal, printer),
            Command::Detect(text) => detect(text).map(|game| Reply::Detected { game }),
            Command::Save(game, contents, path) => {
                let is_record = || path.as_ref().is_some_and(|path| Self::holds_record(&self.folder, *game, path));
                let asking = |question: &Question| game::Request::Game(*game, Action::Ask(question.clone()));
                let reply = match contents {
                    Contents::Board(question) => self.ask(&asking(question), signal, printer)?,
                    Contents::Usual(question) if !is_record() => self.ask(&asking(question), signal, printer)?,
                    _ => Reply::Text { text: record::write(*game, &self.games.record_edits(*game), &[]) },
                };
                self.save(reply, path.as_deref())
            }
            Command::History(game) => {
                Ok(Reply::Lines { lines: record::commands(*game, &self.games.game(*game).line_edits()) })
            }
            Command::Gui(command) => self.gui.run(&mut self.games, command, signal, printer).map(|()| DONE),
        }
    }

    fn ask(&mut self, request: &game::Request, signal: &Signal, printer: Printer) -> Result<Reply> {
        let reply = self.games.answer(request, signal, &|event| printer.event(&event))?;
        if let game::Request::Game(game, Action::Edit(Edit::New(_) | Edit::Position(..)) | Action::Load(_)) = request
            && *game == self.games.variant_game()
        {
            self.gui.trust_position();
        }
        Ok(reply)
    }

    fn import(
        &mut self,
        game: GameKind,
        settings: &Settings,
        text: &str,
        signal: &Signal,
        printer: Printer,
    ) -> Result<Reply> {
        self.ask(&game::Request::Game(game, Action::Load(source(game, text, settings)?)), signal, printer)
    }

    /// Whether a plain `save` to this file must write a record.
    pub fn holds_record(folder: &Path, game: GameKind, path: &Path) -> bool {
        let is_of_game = |bytes: Vec<u8>| source(game, &decode(&bytes), &Settings::default()).is_ok();
        matches!(files::kind_at(&folder.join(path)), Ok(Some(files::Kind::Record)))
            && files::read(folder, path, files::MAX_BOARD_BYTES).is_ok_and(is_of_game)
    }

    fn save(&self, reply: Reply, path: Option<&Path>) -> Result<Reply> {
        match (reply, path) {
            (Reply::Text { text }, Some(path)) => files::replace(&self.folder, path, text.as_bytes()).map(|()| DONE),
            (reply, _) => Ok(reply),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::with_helpers;
    use crate::protocol::parse::LineParser;

    #[test]
    fn a_panic_in_a_search_thread_is_an_error_and_keeps_the_game() {
        let mut executor = Executor::new(1);
        executor.execute(&LineParser::default().parse("go random"), &Signal::default(), Out(&|_| ())).unwrap();
        let before = executor.games.game(GameKind::Isola).line_edits();
        let failure = executor.guarded(|_| with_helpers(2, |_| panic!("on purpose"), || Ok(DONE))).unwrap_err();
        assert!(failure.to_string().starts_with("internal failure"));
        assert_eq!((before.len(), executor.games.game(GameKind::Isola).line_edits()), (2, before));
    }
}
