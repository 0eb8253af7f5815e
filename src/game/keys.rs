//! The keys of a new game. Each game declares its own once, and every front end reads that table.

use std::fmt;
use std::sync::LazyLock;

use strum::VariantNames;

use super::kind::GameKind;
use super::notation::ByName;
use super::reply::KeyDescription;
use crate::board::Step;
use crate::connect4::Teams;
use crate::error::{Result, error, quoted};
use crate::isola::{Cross, Player, Start};
use crate::search::Level;
use crate::text::plain_character;

/// In the order that a record has them.
const ISOLA: &[Key] = &[
    Key::new("first", Takes::Player, "c", "Who moves first"),
    Key::new("size", Takes::Size(3), "7x7", "Width, height and, in 3-D, depth"),
    Key::new("players", Takes::Number(2, 8), "2", "How many play"),
    Key::SEED,
    Key::LEVEL,
    Key::choice("homes", &["crossable", "fixed"], Stated::IfChanged, "Whether the start squares can be crossed"),
    Key::choice("step", Step::VARIANTS, Stated::InHeading, "How a piece moves"),
    Key::choice("cross", Cross::VARIANTS, Stated::InHeading, "Whether a turn crosses any square, or the one just left"),
    Key::choice("start", Start::VARIANTS, Stated::InHeading, "Whether the pieces start at home, or are placed freely"),
];

const CONNECT4: &[Key] = &[
    Key::new("size", Takes::Size(2), "7x6", "Width and height"),
    Key::new("players", Takes::Number(1, 9), "2", "How many play"),
    Key::new("connect", Takes::Number(3, 7), "4", "The length of a winning line"),
    Key::new("teams", Takes::Teams, "none", "Players whose pieces count together"),
    Key::new("first", Takes::Player, "1", "Who moves first"),
    Key::SEED,
    Key::LEVEL,
];

impl GameKind {
    pub fn keys(self) -> &'static [Key] {
        self.either(ISOLA, CONNECT4)
    }
}

pub struct Key {
    pub name: &'static str,
    pub takes: Takes,
    pub default: Option<&'static str>,
    pub stated: Stated,
    pub help: &'static str,
}

#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Takes {
    /// Up to this many sides.
    Size(usize),
    /// The rules refuse one outside these ends.
    Number(usize, usize),
    Choice(&'static [&'static str]),
    /// A player, or `random`.
    Player,
    Teams,
    Seed,
    Level,
}

/// Where a key is written down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stated {
    Always,
    /// In a record, unless it is the default.
    IfChanged,
    /// As `IfChanged`, and in the `game` line too. A FEN does not hold it.
    InHeading,
}

impl Key {
    const SEED: Self = Self::optional("seed", Takes::Seed, "Fixes the coin toss and the random moves");
    const LEVEL: Self = Self::optional("level", Takes::Level, "How well the computer plays this game");

    const fn new(name: &'static str, takes: Takes, default: &'static str, help: &'static str) -> Self {
        Self { name, takes, default: Some(default), stated: Stated::Always, help }
    }

    /// The first choice is the default.
    const fn choice(name: &'static str, words: &'static [&'static str], stated: Stated, help: &'static str) -> Self {
        Self { stated, ..Self::new(name, Takes::Choice(words), words[0], help) }
    }

    const fn optional(name: &'static str, takes: Takes, help: &'static str) -> Self {
        Self { name, takes, default: None, stated: Stated::IfChanged, help }
    }

    /// What it takes, for a line of help.
    pub fn usage(&self) -> String {
        match self.takes {
            Takes::Size(2) => "WxH".into(),
            Takes::Size(_) => "7|WxH|WxHxD".into(),
            Takes::Number(least, most) => format!("{least}..{most}"),
            Takes::Choice(words) => words.join("|"),
            Takes::Player => "PLAYER|random".into(),
            Takes::Teams => "parity|1+3,2+4".into(),
            Takes::Seed => "N".into(),
            Takes::Level => "random|1..10".into(),
        }
    }

    pub(super) fn described(&self) -> KeyDescription {
        let values = if let Takes::Choice(words) = self.takes { words } else { &[] };
        let (min, max) = match self.takes {
            Takes::Number(least, most) => (Some(least), Some(most)),
            Takes::Size(most) => (Some(2), Some(most)),
            Takes::Level => (Some(1), Some(10)),
            _ => (None, None),
        };
        let Self { name, default, help, .. } = *self;
        KeyDescription { name, kind: self.takes.into(), default, values, min, max, help }
    }

    fn read(&self, game: GameKind, typed: &str) -> Result<Value> {
        let text = typed.to_ascii_lowercase();
        let number = text.parse().ok().map(Value::Number);
        let random = (text == "random").then_some(Value::Word("random"));
        let (value, wanted) = match self.takes {
            Takes::Size(most) => (
                sides(&text).filter(|sides| sides.len() <= most).map(Value::size),
                if most == 2 { "a size such as 7x6" } else { "a size such as 7, 6x8 or 5x5x5" }.into(),
            ),
            Takes::Number(..) | Takes::Seed => (number, "a whole number".into()),
            Takes::Choice(words) => {
                (words.iter().copied().find(|&word| word == text).map(Value::Word), alternatives(words))
            }
            Takes::Player if game == GameKind::Isola => {
                (random.or(Player::named(&text).map(Value::Player)), "c, h, 3 to 8 or random".into())
            }
            Takes::Player => (random.or(number), "a player's number or random".into()),
            Takes::Teams => return Teams::parse(typed).map(Value::Teams),
            Takes::Level => (level(&text).transpose()?.map(Value::Level), "random or 1 to 10".into()),
        };
        value.ok_or_else(|| error!(Syntax, "{}= takes {wanted}, not {}", self.name, quoted(typed)))
    }
}

/// `a, b or c`.
fn alternatives(words: &[&str]) -> String {
    let (others, last) = words.split_at(words.len() - 1);
    format!("{} or {}", others.join(", "), last[0])
}

/// The keys that a `game` line may name.
#[cfg(test)]
pub(super) fn heading_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    let property = |key: &Key| (key.name.to_owned(), serde_json::json!({"type": "string", "description": key.help}));
    let keys = ISOLA.iter().chain(CONNECT4).filter(|key| key.stated == Stated::InHeading);
    schemars::json_schema!({"type": "object", "properties": serde_json::Map::from_iter(keys.map(property))})
}

/// `None` for a word that is no level at all.
pub fn level(word: &str) -> Option<Result<Level>> {
    if word.eq_ignore_ascii_case("random") { Some(Ok(Level::Random)) } else { word.parse().ok().map(Level::graded) }
}

/// Two or more sides: `7` is `7x7`. A side too large for a number still counts, so that the error names its limit.
pub fn sides(text: &str) -> Option<Vec<u64>> {
    let side = |side: &str| {
        (!side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit())).then(|| side.parse().unwrap_or(u64::MAX))
    };
    let plain: String = text.chars().filter_map(plain_character).collect();
    let sides: Vec<u64> = plain.split(['x', 'X']).map(side).collect::<Option<_>>()?;
    Some(if sides.len() == 1 { sides.repeat(2) } else { sides })
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Size(Vec<u64>),
    Number(u64),
    Word(&'static str),
    Player(Player),
    Teams(Teams),
    Level(Level),
}

impl Value {
    /// A depth of 1 is left out.
    pub fn size(sides: impl IntoIterator<Item = u64>) -> Self {
        Self::Size(sides.into_iter().enumerate().filter(|&place| place != (2, 1)).map(|(_, side)| side).collect())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(sides) => sides.iter().map(u64::to_string).collect::<Vec<_>>().join("x").fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::Word(word) => word.fmt(out),
            Self::Player(player) => player.fmt(out),
            Self::Teams(teams) => teams.fmt(out),
            Self::Level(level) => level.fmt(out),
        }
    }
}

/// A value for each of a game's keys. Only the rules can say whether they fit together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewGame {
    pub game: GameKind,
    /// In the order of the table.
    values: Vec<Option<Value>>,
}

impl NewGame {
    pub fn standard(game: GameKind) -> Self {
        static STANDARD: LazyLock<[NewGame; 2]> = LazyLock::new(|| {
            let values = |game: GameKind| game.keys().iter().map(|key| key.read(game, key.default?).ok()).collect();
            [GameKind::Isola, GameKind::Connect4].map(|game| NewGame { game, values: values(game) })
        });
        game.either(&STANDARD[0], &STANDARD[1]).clone()
    }

    /// The standard game, but for the keys that a FEN does not hold.
    pub fn for_fen(&self) -> Self {
        // A FEN leaves out the pieces that are not placed yet.
        let is_free = self.game == GameKind::Isola && self.word("start") == "free";
        let is_kept = |key: &Key| key.stated == Stated::InHeading || (is_free && key.name == "players");
        let kept = self.game.keys().iter().zip(&self.values).filter(|(key, _)| is_kept(key));
        kept.fold(Self::standard(self.game), |new, (key, value)| new.with(key.name, value.clone()))
    }

    fn place(&self, name: &str) -> usize {
        self.game.keys().iter().position(|key| key.name == name).expect("callers take names from the table")
    }

    /// Sets one of the table's keys from its text.
    pub fn read(self, name: &str, text: &str) -> Result<Self> {
        let value = self.game.keys()[self.place(name)].read(self.game, text)?;
        Ok(self.with(name, value))
    }

    pub fn with(mut self, name: &str, value: impl Into<Option<Value>>) -> Self {
        let place = self.place(name);
        self.values[place] = value.into();
        self
    }

    pub fn seeded(self, seed: Option<u64>, level: Option<Level>) -> Self {
        self.with("seed", seed.map(Value::Number)).with("level", level.map(Value::Level))
    }

    fn get(&self, name: &str) -> Option<&Value> {
        self.values[self.place(name)].as_ref()
    }

    /// `None` for a toss. A player counts from 1.
    pub fn number(&self, name: &str) -> Option<u64> {
        match *self.get(name)? {
            Value::Number(number) => Some(number),
            Value::Player(player) => Some(player.index() as u64 + 1),
            _ => None,
        }
    }

    pub fn word(&self, name: &str) -> &'static str {
        if let Some(&Value::Word(word)) = self.get(name) { word } else { "" }
    }

    /// Width, height and depth.
    pub fn size(&self) -> [u64; 3] {
        let sides = if let Some(Value::Size(sides)) = self.get("size") { &sides[..] } else { &[] };
        std::array::from_fn(|axis| sides.get(axis).copied().unwrap_or(1))
    }

    pub fn teams(&self) -> Teams {
        if let Some(Value::Teams(teams)) = self.get("teams") { teams.clone() } else { Teams::None }
    }

    pub fn seed(&self) -> Option<u64> {
        self.number("seed")
    }

    pub fn level(&self) -> Option<Level> {
        if let Some(&Value::Level(level)) = self.get("level") { Some(level) } else { None }
    }

    /// The keys that `is_wanted` picks, given how a key is stated and whether it differs from its default.
    pub fn texts(&self, is_wanted: impl Fn(Stated, bool) -> bool) -> ByName<&'static str, String> {
        let text = |(key, value): (&Key, &Option<Value>)| {
            let text = value.as_ref().filter(|_| is_wanted(key.stated, true))?.to_string();
            is_wanted(key.stated, key.default != Some(&text)).then_some((key.name, text))
        };
        self.game.keys().iter().zip(&self.values).filter_map(text).collect()
    }

    /// The keys of the `game` line.
    pub fn heading(&self) -> ByName<&'static str, String> {
        self.texts(|stated, is_changed| stated == Stated::InHeading && is_changed)
    }
}

/// The `key=value` words, as a record has them.
impl fmt::Display for NewGame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stated = self.texts(|stated, is_changed| stated == Stated::Always || is_changed);
        stated.0.iter().map(|(name, text)| format!("{name}={text}")).collect::<Vec<_>>().join(" ").fmt(out)
    }
}
