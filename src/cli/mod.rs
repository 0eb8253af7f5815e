//! The command line: one file a subcommand.

mod bench;
mod book;
mod check;
mod checkpoint;
mod conform;
mod generate;
mod grade;
mod junit;
mod mark;
mod output;
mod phrases;
mod play;
mod query;
mod review;
mod serve;
mod setup;
mod solve;
mod terminal;
mod tournament;
mod train;
mod web;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::Result;

/// An engine for Isola and Connect Four.
///
/// With no subcommand it speaks its text protocol on stdin and stdout: type 'help' for the commands.
#[derive(Parser)]
#[command(name = "crossdrop", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(flatten)]
    serve: serve::Arguments,
    #[command(subcommand)]
    job: Option<Job>,
}

#[derive(Subcommand)]
enum Job {
    /// Play the computer in the terminal
    Play(play::Arguments),
    /// Play and analyse in the browser
    Web(web::Arguments),
    /// Grade every move of a game
    Review(review::Arguments),
    /// Referee a tournament between engines and bots
    Match(tournament::Arguments),
    /// Check that a UCI or UGI engine follows its protocol and the rules
    Conform(conform::Arguments),
    /// Write positions with their values, puzzles, or exercises for a query
    Generate(generate::Arguments),
    /// Mark a program's answers to a folder of exercises
    Grade(grade::Arguments),
    /// Mark a class's Prolog submissions for either handout
    Mark(mark::Arguments),
    /// Run golden transcripts
    Check(check::Arguments),
    /// Answer a Connect Four query as the handout prints it
    Query(query::Arguments),
    /// Solve positions, one a line
    Solve(solve::Arguments),
    /// Build, resume or merge a Connect Four opening book
    Book(book::Arguments),
    /// Run fixed searches in both games, and print their nodes and speed
    Bench,
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Rebuild an embedded network (for contributors)
    #[command(hide = true)]
    Train(train::Arguments),
}

/// The `crossdrop` program: reads the process's arguments, does what they ask, and gives its exit status.
/// It may end the process itself, when its output is closed.
pub fn run_command_line() -> ExitCode {
    if run(std::env::args_os()) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Says whether all went well. The Python package's command comes in here, with arguments of its own.
pub(crate) fn run(arguments: impl IntoIterator<Item = OsString>) -> bool {
    // A program that embeds this one may have set up a logger already.
    let warnings_too = env_logger::Env::default().default_filter_or("error,crossdrop=warn");
    _ = env_logger::Builder::from_env(warnings_too).format_target(false).try_init();
    let Arguments { serve, job } = Arguments::parse_from(arguments);
    let succeeded: Result<bool> = match job {
        None => serve::run(&serve),
        Some(Job::Play(arguments)) => play::run(&arguments),
        Some(Job::Web(arguments)) => web::run(&arguments),
        Some(Job::Review(arguments)) => review::run(&arguments),
        Some(Job::Match(arguments)) => tournament::run(&arguments),
        Some(Job::Conform(arguments)) => conform::run(&arguments),
        Some(Job::Generate(arguments)) => generate::run(&arguments),
        Some(Job::Grade(arguments)) => grade::run(&arguments),
        Some(Job::Mark(arguments)) => mark::run(&arguments),
        Some(Job::Check(arguments)) => check::run(&arguments),
        Some(Job::Query(arguments)) => query::run(&arguments),
        Some(Job::Solve(arguments)) => solve::run(&arguments),
        Some(Job::Book(arguments)) => book::run(&arguments),
        Some(Job::Bench) => bench::run(),
        Some(Job::Train(arguments)) => train::run(&arguments),
        Some(Job::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "crossdrop", &mut script);
            output::show!("{}", String::from_utf8_lossy(&script).trim_end());
            Ok(true)
        }
    };
    succeeded.inspect_err(output::complain) == Ok(true)
}
