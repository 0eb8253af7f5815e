//! The standings, for people.

use crate::harness::tournament::{Evidence, HeadToHead, Hypothesis, Rating, Results, Summary};

/// With more pairings than this, only `--json` lists them.
const MAX_PAIRINGS: usize = 15;

fn elo(Rating { elo, margin }: Rating) -> String {
    format!("{elo:+} ± {margin}")
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn blunder_rate(&Results { judged, blunders, .. }: &Results) -> String {
    if judged == 0 { "-".into() } else { format!("{} of {judged}", percent(blunders as f64 / judged as f64)) }
}

/// The name comes last, so that no length or script of it can spoil the columns.
pub fn lines(summary: &Summary, names: &[String]) -> Vec<String> {
    let headings = ["Rank", "Elo", "Blunders", "Games", "Wins", "Draws", "Losses", "Forfeits", "Illegal", "Score"];
    let mut rows = vec![(headings.map(String::from), "Entrant")];
    for standing in &summary.standings {
        let results @ Results { wins, draws, losses, forfeits, illegal, .. } = standing.results;
        let rank = 1 + summary.standings.iter().filter(|other| other.rating.elo > standing.rating.elo).count();
        let [rank, games, wins, draws, losses, forfeits, illegal] =
            [rank, results.games(), wins, draws, losses, forfeits, illegal].map(|count| count.to_string());
        let (elo, blunders, score) = (elo(standing.rating), blunder_rate(&results), percent(standing.score));
        rows.push(([rank, elo, blunders, games, wins, draws, losses, forfeits, illegal, score], &standing.name));
    }
    let width = |column: usize| rows.iter().map(|(cells, _)| cells[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..headings.len()).map(width).collect();
    let line = |(cells, name): &([String; 10], &str)| {
        cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}  ")).collect::<String>() + name
    };
    let mut lines: Vec<_> = rows.iter().map(line).collect();
    if summary.pairings.len() <= MAX_PAIRINGS {
        lines.push(String::new());
        lines.extend(summary.pairings.iter().map(|pairing| head_to_head(pairing, names)));
    }
    lines.extend(summary.sprt.map(verdict));
    lines
}

fn head_to_head(HeadToHead { entrants, results, score, repeats, rating }: &HeadToHead, names: &[String]) -> String {
    let ([first, second], Results { wins, draws, losses, .. }) = (entrants.map(|entrant| &names[entrant - 1]), results);
    let repeats =
        if *repeats > 0 { format!(" ({} different games)", results.games() - repeats) } else { String::new() };
    format!("{first} against {second}: +{wins} ={draws} -{losses}, {}, Elo {}{repeats}", percent(*score), elo(*rating))
}

fn verdict(Evidence { elo0, elo1, llr, bound, accepted, stalled }: Evidence) -> String {
    let verdict = match accepted {
        Some(Hypothesis::H0) => format!("H0 accepted: the lead is {elo0} Elo rather than {elo1}"),
        Some(Hypothesis::H1) => format!("H1 accepted: the lead is {elo1} Elo rather than {elo0}"),
        None if stalled => "undecided, since the games only repeat; give it more openings".into(),
        None => "undecided; raise --games to go on".into(),
    };
    format!("SPRT: {verdict} (LLR {llr:.2}, bounds ±{bound:.2})")
}
