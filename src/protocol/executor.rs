//! Runs one request against the engine, and frames its reply.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::command::{Command, Connect4Command, Dialect, GuiCommand, IsolaCommand, Request};
use super::gui::{self, Gui};
use super::info::Info;
use super::{Out, connect4, help, isola, say};
use crate::engine::Engine;
use crate::error::{Error, Result, error};
use crate::search::{Job, Signal};

pub struct Executor {
    pub engine: Engine,
    gui: Gui,
}

impl Executor {
    pub fn new(seed: u64) -> Self {
        Self { engine: Engine::new(seed), gui: Gui::default() }
    }

    /// Writes a request's data lines. [`Self::close`] writes the last line.
    pub fn execute(&mut self, request: &Request, signal: &Signal, out: Out) -> Result<()> {
        let command = request.command.as_ref().map_err(Error::clone)?;
        self.guarded(|executor| executor.dispatch(command, request.dialect, signal, out))
    }

    /// Turns a panic into an error. Searches change a game only after they end, so it survives.
    fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|panic| {
            self.engine.forget();
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(error!(State, "internal failure, the game is kept: {}", message.unwrap_or("no message")))
        })
    }

    fn dispatch(&mut self, command: &Command, dialect: Dialect, signal: &Signal, out: Out) -> Result<()> {
        let info = Info::new(out, &self.engine.shared.options, dialect);
        let is_proof = matches!(
            command,
            Command::Isola(IsolaCommand::Solve(_))
                | Command::Connect4(Connect4Command::Solve { .. } | Connect4Command::Analyze(_))
        );
        let on_progress = |nodes| {
            if is_proof {
                info.progress(nodes)
            }
        };
        let job = &Job::new(signal, &on_progress);
        if command.limits().is_some_and(|limits| !limits.ponder) {
            signal.start_clock();
        }
        match command {
            Command::Help(topic) => help::describe(topic, out),
            Command::IsReady | Command::Stop | Command::Quit => Ok(()),
            Command::SetOption { name, value } => self.engine.set_option(name, value.as_deref()),
            Command::Isola(command) => {
                isola::run(&mut self.engine, command, job, out, info)?;
                if matches!(command, IsolaCommand::NewGame(_) | IsolaCommand::Load(_)) {
                    self.gui.trust_position();
                }
                Ok(())
            }
            Command::Connect4(command) => connect4::run(&mut self.engine, command, job, out, info),
            Command::Gui(command) => self.gui.run(&mut self.engine, command, dialect, job, out, info),
        }
    }

    /// Ends a reply as its dialect asks.
    pub fn close(&mut self, request: &Request, result: &Result<()>, out: Out) {
        match (&request.command, result, request.dialect) {
            (Ok(Command::IsReady), ..) => say!(out, "readyok"),
            (Ok(Command::Quit), ..) | (_, Ok(()), Dialect::Uci | Dialect::Ugi) => {}
            (_, Ok(()), Dialect::Native) => say!(out, "ok"),
            (_, Err(cause), Dialect::Native) => say!(out, "error {} {cause}", cause.code()),
            (_, Err(cause), _) => gui::say_error(out, cause),
        }
        if matches!(request.command, Ok(Command::Gui(GuiCommand::Go { .. }))) {
            self.gui.say_best_move(out);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::isola::Turn;
    use crate::platform::with_helpers;

    #[test]
    fn a_panic_in_a_search_thread_is_an_error_and_keeps_the_game() {
        let mut executor = Executor::new(1);
        executor.engine.isola.game.play(Turn { step: 10, cross: 0 });
        let before = *executor.engine.isola.game.position();
        let failure = executor.guarded(|_| with_helpers(2, |_| panic!("on purpose"), || Ok(()))).unwrap_err();
        assert!(failure.to_string().starts_with("internal failure"));
        assert_eq!(*executor.engine.isola.game.position(), before);
    }
}
