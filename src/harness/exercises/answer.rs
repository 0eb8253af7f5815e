//! A query's answer in the handout's form, and what is wrong with a program's attempt at it.

use parking_lot::Mutex;

use crate::connect4::Game;
use crate::error::{Result, quoted, refuse};
use crate::game::Query;
use crate::protocol::{Out, handout_answer};

/// No student's program lists more paths in its time.
const MAX_PATHS: u64 = 100_000;

/// What `crossdrop query` prints.
pub fn expected(game: &Game, query: Query) -> Result<String> {
    let query = match query {
        Query::FewestDrops { player, .. } => Query::FewestDrops { player, limit: Some(MAX_PATHS + 1) },
        other => other,
    };
    let lines = Mutex::new(Vec::new());
    handout_answer(Out(&|line| lines.lock().push(format!("{line}\n"))), game, query)?;
    let text = lines.into_inner().concat();
    if Parts::of(&text).paths.len() as u64 > MAX_PATHS {
        refuse!(Limit, "the answer has more than {MAX_PATHS} paths");
    }
    Ok(text)
}

/// An answer's lines by kind, without spaces, capitals or full stops.
#[derive(Default)]
struct Parts {
    rows: Vec<String>,
    /// Sorted.
    paths: Vec<String>,
    results: Vec<String>,
    /// The first line that is none of these.
    stray: Option<String>,
}

impl Parts {
    fn of(text: &str) -> Self {
        let mut parts = Self::default();
        for line in text.lines() {
            let plain = line.split_whitespace().collect::<String>().trim_end_matches('.').to_ascii_lowercase();
            match plain.as_str() {
                "" | "game" | "paths" => {}
                "true" | "false" => parts.results.push(plain),
                row if row.starts_with("[x") => parts.rows.push(plain),
                path if path.starts_with('[') => parts.paths.push(plain),
                _ => _ = parts.stray.get_or_insert_with(|| line.trim().into()),
            }
        }
        parts.paths.sort();
        parts
    }
}

/// Why `printed` is not the answer, as the rest of a sentence about the program. The board may be left out.
pub fn fault(expected: &str, printed: &str) -> Option<String> {
    let (right, given) = (Parts::of(expected), Parts::of(printed));
    let absent =
        |from: &Parts, paths: &[String]| paths.iter().find(|path| from.paths.binary_search(path).is_err()).cloned();
    Some(match (&given.results[..], &given.stray) {
        (_, Some(line)) => format!("printed {}, which is no part of an answer", quoted(line)),
        ([], _) => "printed neither true nor false".into(),
        ([_, _, ..], _) => "printed more than one true or false".into(),
        ([result], _) if given.results != right.results => format!("answered {result}"),
        _ if !given.rows.is_empty() && given.rows != right.rows => "printed another board".into(),
        _ => match (absent(&given, &right.paths), absent(&right, &given.paths)) {
            (_, Some(extra)) => format!("printed the wrong path {}", quoted(&extra)),
            (Some(missing), _) => format!("missed the path {missing}"),
            _ => format!("repeated the path {}", given.paths.windows(2).find(|pair| pair[0] == pair[1])?[0]),
        },
    })
}
