//! Players, scores and lines as people read them.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::game::{NamedMove, Score, guessed_percent};

pub fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn seat_style(seat: usize) -> Style {
    use AnsiColor::{Blue, BrightBlue, BrightGreen, BrightRed, Cyan, Green, Magenta, Red, Yellow};
    [Red, Yellow, Cyan, Magenta, Green, Blue, BrightRed, BrightBlue, BrightGreen][seat % 9].on_default().bold()
}

/// A player's name or piece in its colour.
pub fn painted(seat: usize, text: impl Display) -> String {
    styled(seat_style(seat), text)
}

pub fn dimmed(text: impl Display) -> String {
    styled(Style::new().dimmed(), text)
}

pub fn outlook(score: Score) -> String {
    match score {
        Score::Mate(moves @ 1..) => format!("win in {moves}"),
        Score::Mate(moves) => format!("loss in {}", -moves),
        Score::Draw => "draw".into(),
        Score::Guess(_) => guessed_percent(score.chance()),
    }
}

/// As much of a line as a person can follow.
pub fn line(moves: &[NamedMove]) -> String {
    let (shown, separator) = if let [NamedMove::Turn { .. }, ..] = moves { (3, ", ") } else { (10, " ") };
    let words: Vec<String> = moves.iter().take(shown).map(NamedMove::to_string).collect();
    words.join(separator) + if moves.len() > shown { " ..." } else { "" }
}
