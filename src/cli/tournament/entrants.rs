//! The flags that name entrants. Their order matters, which clap's derived parsers do not keep.

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::error::{Result, quoted, refuse};
use crate::harness::tournament::{Entrant, Kind, name_all};

const FLAGS: [(&str, &str, &str); 5] = [
    ("engine", "CMD", "A program that speaks UCI or UGI, or the built-in 'random' or 'greedy'"),
    ("bot", "CMD", "A program that is run once a move, with a saved position's path in place of {}"),
    ("name", "NAME", "What to call the entrant before it"),
    ("option", "NAME=VALUE", "An option for the engine before it, or for every engine if none is"),
    ("go", "LIMITS", "The words after 'go' for the engine before it, such as 'depth 4'"),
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
            if is_entrant(flag) && (is_key || ["isola", "c4"].contains(&value.as_str())) {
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

impl Entrants {
    pub fn read(&self) -> Result<Vec<Entrant>> {
        let (mut entrants, mut every_engine) = (Vec::<Entrant>::new(), Entrant::new("random", false)?);
        for (flag, value) in &self.typed {
            if is_entrant(flag) {
                if value == "{}" || value.starts_with('-') {
                    refuse!(
                        Syntax,
                        "put a command and its arguments in one pair of quotes: --bot 'python3 bot.py {{}}'"
                    );
                }
                let mut entrant = Entrant::new(value, *flag == "bot")?;
                if let Kind::Engine(_) = entrant.kind {
                    (entrant.options, entrant.go) = (every_engine.options.clone(), every_engine.go.clone());
                }
                entrants.push(entrant);
                continue;
            }
            let entrant = match (entrants.last_mut(), *flag) {
                (Some(entrant), "name") | (Some(entrant @ Entrant { kind: Kind::Engine(_), .. }), _) => entrant,
                (Some(other), _) => {
                    refuse!(Syntax, "--{flag} is for UCI and UGI engines, not {}", quoted(&other.command))
                }
                (None, "name") => refuse!(Syntax, "--name goes after the --engine or --bot that it names"),
                (None, _) => &mut every_engine,
            };
            if value.contains(['\n', '\r']) {
                refuse!(Syntax, "--{flag} must be one line");
            }
            match (*flag, value.split_once('=')) {
                ("name", _) => entrant.name = value.clone(),
                ("go", _) => entrant.go = Some(value.clone()),
                (_, Some((name, value))) => entrant.options.push((name.trim().into(), Some(value.trim().into()))),
                (_, None) => entrant.options.push((value.clone(), None)),
            }
        }
        if entrants.len() < 2 {
            refuse!(Syntax, "a match needs two entrants or more, such as --engine crossdrop --engine greedy");
        }
        name_all(&mut entrants);
        Ok(entrants)
    }
}
