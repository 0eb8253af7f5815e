//! The standings, for people.

use crate::harness::tournament::{Evidence, HeadToHead, Hypothesis, Rating, Results, Summary};

/// With more pairings than this, only `--json` lists them.
const MAX_PAIRINGS: usize = 15;

fn elo(Rating { elo, margin }: Rating) -> String {
    format!("{elo:+} ± {margin}")
}

fn percent(results: &Results) -> String {
    format!("{:.1}%", 100.0 * results.score())
}

/// The name comes last, so that no length or script of it can spoil the columns.
pub fn lines(summary: &Summary, names: &[String]) -> Vec<String> {
    let row = |[rank, elo, games, wins, draws, losses, forfeits, score, name]: [&str; 9]| {
        format!("{rank:>4} {elo:>12} {games:>6} {wins:>6} {draws:>6} {losses:>6} {forfeits:>8} {score:>7}  {name}")
    };
    let mut lines = vec![row(["Rank", "Elo", "Games", "Wins", "Draws", "Losses", "Forfeits", "Score", "Entrant"])];
    for standing in &summary.standings {
        let results @ Results { wins, draws, losses, forfeits, .. } = standing.results;
        let rank = 1 + summary.standings.iter().filter(|other| other.rating.elo > standing.rating.elo).count();
        let [rank, games, wins, draws, losses, forfeits] =
            [rank, results.games(), wins, draws, losses, forfeits].map(|count| count.to_string());
        let (elo, score) = (elo(standing.rating), percent(&results));
        lines.push(row([&rank, &elo, &games, &wins, &draws, &losses, &forfeits, &score, &standing.name]));
    }
    if summary.pairings.len() <= MAX_PAIRINGS {
        lines.push(String::new());
        lines.extend(summary.pairings.iter().map(|pairing| head_to_head(pairing, names)));
    }
    lines.extend(summary.sprt.map(verdict));
    lines
}

fn head_to_head(HeadToHead { entrants, results, rating }: &HeadToHead, names: &[String]) -> String {
    let ([first, second], Results { wins, draws, losses, .. }) = (entrants.map(|entrant| &names[entrant - 1]), results);
    format!("{first} against {second}: +{wins} ={draws} -{losses}, {}, Elo {}", percent(results), elo(*rating))
}

fn verdict(Evidence { elo0, elo1, llr, bound, accepted }: Evidence) -> String {
    let verdict = match accepted {
        Some(Hypothesis::H0) => format!("H0 accepted: the lead is {elo0} Elo rather than {elo1}"),
        Some(Hypothesis::H1) => format!("H1 accepted: the lead is {elo1} Elo rather than {elo0}"),
        None => "undecided; raise --games to go on".into(),
    };
    format!("SPRT: {verdict} (LLR {llr:.2}, bounds ±{bound:.2})")
}
