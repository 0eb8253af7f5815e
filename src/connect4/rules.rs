//! Who plays, with whom, and how long a winning line is.

use std::fmt;

use crate::error::{Result, in_range, quoted, refuse};

pub const MAX_PLAYERS: usize = 9;

/// A player's number, from 1.
pub type Player = u8;

/// Teams as typed, before the number of players is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Teams {
    #[default]
    None,
    Parity,
    Groups(Vec<Vec<u64>>),
}

impl Teams {
    /// `parity`, `none`, or groups such as `1+3,2+4`.
    pub fn parse(text: &str) -> Result<Self> {
        let group = |group: &str| group.split('+').map(str::parse).collect();
        match (text.to_ascii_lowercase().as_str(), text.split(',').map(group).collect()) {
            ("" | "none", _) => Ok(Self::None),
            ("parity", _) => Ok(Self::Parity),
            (_, Ok(groups)) => Ok(Self::Groups(groups)),
            _ => refuse!(Syntax, "teams are parity, none, or groups such as 1+3,2+4, not {}", quoted(text)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub players: Player,
    pub connect: usize,
    /// Each player's team, named by its lowest member.
    teams: [Player; MAX_PLAYERS + 1],
}

impl Rules {
    pub const STANDARD: Self = Self { players: 2, connect: 4, teams: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] };

    pub fn new(players: u64, connect: u64, teams: &Teams) -> Result<Self> {
        let mut rules = Self {
            players: in_range("players", players, 1..=MAX_PLAYERS)? as Player,
            connect: in_range("connect", connect, 3..=7)?,
            ..Self::STANDARD
        };
        match teams {
            Teams::None => {}
            Teams::Parity => (1..=rules.players).for_each(|player| rules.teams[usize::from(player)] = 2 - player % 2),
            Teams::Groups(groups) => rules.join(groups)?,
        }
        Ok(rules)
    }

    fn join(&mut self, groups: &[Vec<u64>]) -> Result<()> {
        let mut seen = [false; MAX_PLAYERS + 1];
        for group in groups {
            let members = group.iter().map(|&number| self.player(number)).collect::<Result<Vec<_>>>();
            let members = members.map_err(|cause| cause.within("teams"))?;
            for &member in &members {
                if std::mem::replace(&mut seen[usize::from(member)], true) {
                    refuse!(Illegal, "teams names player {member} twice");
                }
                self.teams[usize::from(member)] = members.iter().copied().min().unwrap_or(member);
            }
        }
        Ok(())
    }

    /// Checks that a typed number is a player of this game.
    pub fn player(&self, number: u64) -> Result<Player> {
        if !(1..=u64::from(self.players)).contains(&number) {
            refuse!(Illegal, "there is no player {number}: the players are 1 to {}", self.players);
        }
        Ok(number as Player)
    }

    #[inline]
    pub fn team(&self, player: Player) -> Player {
        self.teams[usize::from(player)]
    }

    #[inline]
    pub fn after(&self, player: Player) -> Player {
        if player == self.players { 1 } else { player + 1 }
    }

    /// Two players on opposite sides.
    pub fn is_duel(&self) -> bool {
        self.players == 2 && self.team(1) != self.team(2)
    }

    pub fn teams(&self) -> Teams {
        let members = |team| (1..=self.players).filter(|&player| self.team(player) == team).map(u64::from).collect();
        let groups: Vec<Vec<u64>> =
            (1..=self.players).map(members).filter(|group: &Vec<u64>| group.len() > 1).collect();
        if groups.is_empty() { Teams::None } else { Teams::Groups(groups) }
    }
}

impl fmt::Display for Teams {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => out.write_str("none"),
            Self::Parity => out.write_str("parity"),
            Self::Groups(groups) => {
                let group = |members: &Vec<u64>| members.iter().map(u64::to_string).collect::<Vec<_>>().join("+");
                out.write_str(&groups.iter().map(group).collect::<Vec<_>>().join(","))
            }
        }
    }
}
