//! The options of `setoption`: their names, their ranges, and the commands that they stand for.

use std::time::Duration;

use strum::{VariantArray, VariantNames};

use super::command::{Command, Preference};
use crate::error::{Result, error, in_range, quoted, refuse};
use crate::game::{DEFAULT_HASH_MB, MAX_HASH_MB, MAX_LINES, Request, Setting, Variant};
use crate::platform::MAX_THREADS;
use crate::search::Level;
use crate::text::{files, suggestion};

/// An option's type, and what a value of it means.
enum Kind {
    Spin {
        default: usize,
        min: usize,
        max: usize,
        make: fn(usize) -> Setting,
    },
    Check(bool, fn(bool) -> Command),
    /// The first choice is the default.
    Combo(&'static [&'static str], fn(usize) -> Command),
    Text(fn(&str) -> Command),
    Button(Setting),
}

const fn spin(default: usize, min: usize, max: usize, make: fn(usize) -> Setting) -> Kind {
    Kind::Spin { default, min, max, make }
}

fn set(setting: Setting) -> Command {
    Command::Engine(Request::Set(setting))
}

/// A GUI's replies are never JSON, so `Format` is not listed for it.
const UNLISTED: &str = "Format";

static OPTIONS: [(&str, Kind); 14] = [
    ("Hash", spin(DEFAULT_HASH_MB, 1, MAX_HASH_MB, Setting::HashMegabytes)),
    ("Clear Hash", Kind::Button(Setting::ClearHash)),
    ("Threads", spin(1, 1, MAX_THREADS, Setting::Threads)),
    ("Level", spin(10, 1, 10, |level| Setting::Level(Level::Graded(level)))),
    ("OwnBook", Kind::Check(true, |wanted| set(Setting::OwnBook(wanted)))),
    (
        "BookFile",
        Kind::Text(|name| Command::BookFile((!["", "<empty>"].contains(&name)).then(|| files::typed_path(name)))),
    ),
    ("Network", Kind::Check(true, |wanted| set(Setting::Network(wanted)))),
    ("MultiPV", spin(1, 1, MAX_LINES, Setting::Lines)),
    ("Move Overhead", spin(10, 0, 5000, |time| Setting::Overhead(Duration::from_millis(time as u64)))),
    ("Ponder", Kind::Check(false, |wanted| Command::Prefer(Preference::Ponder(wanted)))),
    ("Info", Kind::Check(true, |wanted| Command::Prefer(Preference::Info(wanted)))),
    ("InfoTime", Kind::Check(false, |wanted| Command::Prefer(Preference::InfoTime(wanted)))),
    (
        "UCI_Variant",
        Kind::Combo(<Variant as VariantNames>::VARIANTS, |at| {
            set(Setting::Variant(<Variant as VariantArray>::VARIANTS[at]))
        }),
    ),
    (UNLISTED, Kind::Combo(&["text", "json"], |at| Command::Prefer(Preference::Json(at == 1)))),
];

/// The command that sets an option, whatever the case and spacing of its name.
pub fn command(typed: &str, value: &str) -> Result<Command> {
    let squeezed = |name: &str| name.split_whitespace().collect::<String>().to_ascii_lowercase();
    let Some((name, kind)) = OPTIONS.iter().find(|(name, _)| squeezed(name) == squeezed(typed)) else {
        refuse!(Unknown, "no option {}{}", quoted(typed), suggestion(typed, OPTIONS.iter().map(|&(name, _)| name)));
    };
    let not = |wanted: &str| error!(Syntax, "{name} takes {wanted}, not {}", quoted(value));
    let choice = |choices: &[&str]| choices.iter().position(|choice| choice.eq_ignore_ascii_case(value));
    Ok(match *kind {
        Kind::Spin { .. } if *name == "Level" && value.eq_ignore_ascii_case("random") => {
            set(Setting::Level(Level::Random))
        }
        Kind::Spin { min, max, make, .. } if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()) => {
            set(make(in_range(name, value.parse().unwrap_or(u64::MAX), min..=max)?))
        }
        Kind::Spin { min, max, .. } => return Err(not(&format!("a number from {min} to {max}"))),
        Kind::Check(_, make) => {
            make(choice(&["false", "true", "off", "on"]).ok_or_else(|| not("true or false"))? % 2 == 1)
        }
        Kind::Combo(choices, make) => make(choice(choices).ok_or_else(|| not(&choices.join(", ")))?),
        Kind::Text(make) => make(value),
        Kind::Button(ref setting) => set(setting.clone()),
    })
}

/// The `option` lines of the handshake.
pub fn listing() -> impl Iterator<Item = String> {
    OPTIONS.iter().filter(|(name, _)| *name != UNLISTED).map(|(name, kind)| {
        let kind = match kind {
            Kind::Spin { default, min, max, .. } => format!("spin default {default} min {min} max {max}"),
            Kind::Check(default, _) => format!("check default {default}"),
            Kind::Combo(choices, _) => format!("combo default {} var {}", choices[0], choices.join(" var ")),
            Kind::Text(_) => "string default <empty>".into(),
            Kind::Button(_) => "button".into(),
        };
        format!("option name {name} type {kind}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Options;
    use crate::protocol::render::Preferences;

    #[test]
    fn the_listed_defaults_are_the_real_ones() {
        let (mut options, mut preferences) = (Options::default(), Preferences::default());
        for (name, kind) in &OPTIONS {
            let default = match kind {
                Kind::Spin { default, .. } => default.to_string(),
                Kind::Check(default, _) => default.to_string(),
                Kind::Combo(choices, _) => choices[0].to_owned(),
                Kind::Text(_) | Kind::Button(_) => String::new(),
            };
            match command(name, &default).unwrap() {
                Command::Engine(Request::Set(setting)) => options.set(&setting).unwrap(),
                Command::Prefer(preference) => preferences.set(preference),
                other => assert_eq!(other, Command::BookFile(None)),
            }
        }
        assert_eq!((options, preferences), Default::default());
    }
}
