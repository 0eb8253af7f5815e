//! The flags that name entrants. Their order matters, which clap's derived parsers do not keep.

use clap::{Arg, ArgAction, ArgMatches, Command, ValueEnum};

use super::rules::names_a_game;
use crate::error::{Result, error, quoted, refuse};
use crate::harness::tournament::{Entrant, Input, Kind, check_go, is_submission, name_all};

const FLAGS: [(&str, &str, &str); 6] = [
    ("engine", "CMD", "A program that speaks UCI or UGI, or the built-in 'random', 'greedy' or 'baseline'"),
    ("bot", "CMD", "A program that is run once a move, with a file's path in place of {}; or a student's Isola.pl"),
    ("name", "NAME", "What to call the entrant before it"),
    ("option", "NAME=VALUE", "An option for the engine before it, or for every engine if none is"),
    ("go", "LIMITS", "The words after 'go' for the engine before it, such as 'depth 4'"),
    ("input", "board|json|prompt", "What the bot before it is handed, or every bot if none is [default: board]"),
];

#[derive(Default)]
pub struct Entrants {
    /// Each flag and its value, as typed from left to right.
    typed: Vec<(&'static str, String)>,
    /// The game or its keys, where they follow a list of entrants.
    pub game_words: Vec<String>,
}

impl clap::Args for Entrants {
    fn augment_args(command: Command) -> Command {
        command.args(FLAGS.map(|(flag, value, help)| {
            let arg = Arg::new(flag).long(flag).value_name(value).help(help).help_heading("Entrants");
            arg.action(ArgAction::Append).num_args(1..=if is_entrant(flag) { usize::MAX } else { 1 })
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Entrants {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let mut found = Vec::new();
        for (flag, ..) in FLAGS {
            let values = matches.get_many::<String>(flag).into_iter().flatten();
            found.extend(
                matches.indices_of(flag).into_iter().flatten().zip(values).map(|(at, value)| (at, flag, value)),
            );
        }
        found.sort_unstable();
        let mut entrants = Self::default();
        for (_, flag, value) in found {
            let is_key = value.split_once('=').is_some_and(|(key, _)| key.chars().all(|c| c.is_ascii_lowercase()));
            if is_entrant(flag) && (is_key || names_a_game(value)) {
                entrants.game_words.push(value.clone());
            } else {
                entrants.typed.push((flag, value.clone()));
            }
        }
        Ok(entrants)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}

fn is_entrant(flag: &str) -> bool {
    ["engine", "bot"].contains(&flag)
}

/// A name and its value. A button has none.
pub fn option(text: &str) -> Result<(String, Option<String>)> {
    if text.contains(['\n', '\r']) {
        refuse!(Syntax, "--option must be one line");
    }
    Ok(text
        .split_once('=')
        .map_or((text.into(), None), |(name, value)| (name.trim().into(), Some(value.trim().into()))))
}

/// Whom a flag is for, if not for this kind of entrant.
fn meant_for(flag: &str, kind: &Kind) -> Option<&'static str> {
    match (flag, kind) {
        ("name", _) | ("input", Kind::Bot(_)) | ("option" | "go", Kind::Engine(_)) | ("go", Kind::Baseline) => None,
        ("input", _) => Some("bots"),
        _ => Some("UCI and UGI engines"),
    }
}

impl Entrants {
    pub fn read(&self) -> Result<Vec<Entrant>> {
        let (mut entrants, mut all) = (Vec::<Entrant>::new(), Entrant::new("random", false)?);
        for (flag, value) in &self.typed {
            if is_entrant(flag) {
                if value == "{}" || value.starts_with('-') {
                    refuse!(
                        Syntax,
                        "put a command and its arguments in one pair of quotes: --bot 'python3 bot.py {{}}'"
                    );
                }
                let mut entrant = Entrant::new(value, *flag == "bot")?;
                match entrant.kind {
                    Kind::Engine(_) => (entrant.options, entrant.go) = (all.options.clone(), all.go.clone()),
                    Kind::Baseline => entrant.go = all.go.clone(),
                    Kind::Bot(_) if !is_submission(value) => entrant.input = all.input,
                    _ => {}
                }
                entrants.push(entrant);
                continue;
            }
            let entrant = match entrants.last_mut() {
                Some(entrant) => match meant_for(flag, &entrant.kind) {
                    Some(others) => refuse!(Syntax, "--{flag} is for {others}, not {}", quoted(&entrant.command)),
                    None => entrant,
                },
                None if *flag == "name" => refuse!(Syntax, "--name goes after the --engine or --bot that it names"),
                None => &mut all,
            };
            if value.contains(['\n', '\r']) {
                refuse!(Syntax, "--{flag} must be one line");
            }
            match *flag {
                "name" => entrant.name = value.clone(),
                "go" => {
                    check_go(value).map_err(|cause| cause.within(format_args!("--go {}", quoted(value))))?;
                    entrant.go = Some(value.clone());
                }
                "input" => {
                    let unknown = |_| error!(Syntax, "--input takes board, json or prompt, not {}", quoted(value));
                    entrant.input = Input::from_str(value, true).map_err(unknown)?;
                }
                _ => entrant.options.push(option(value)?),
            }
        }
        if entrants.len() < 2 {
            refuse!(Syntax, "a match needs two entrants or more, such as --engine crossdrop --engine greedy");
        }
        name_all(&mut entrants);
        Ok(entrants)
    }
}
