//! Move strings: `4453`, `ddec`, `4,10,3`, `[4, 4, 5, 3]`, `1. d1 d2 2. e1`, `D_Red D_Yellow`, a solver's link, or `-`.

use crate::error::{Result, error, quoted, refuse};
use crate::text::fen::square;

/// A column, with the row where the piece lands if that is named. Both count from 1.
pub type Landing = (u64, Option<u64>);

/// The columns of a move string, counted from 1.
pub fn parse_drops(text: &str) -> Result<Vec<u64>> {
    let column = |(column, row)| match row {
        None => Ok(column),
        Some(_) => refuse!(Syntax, "{} names cells; give the columns alone", quoted(text)),
    };
    parse_landings(text, 1)?.into_iter().map(column).collect()
}

/// `base` is the number of the leftmost column.
pub fn parse_landings(text: &str, base: u64) -> Result<Vec<Landing>> {
    // `solve` reads millions of these.
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(text.bytes().map(|digit| (u64::from(digit - b'0') + 1 - base, None)).collect());
    }
    let text = linked(text).unwrap_or_else(|| text.trim().trim_matches(['"', '\'']).into());
    let mut words = words(&text);
    if words.first().is_some_and(|word| label(word) == Some(1)) {
        words.pop_if(|last| ["1-0", "0-1", "1/2-1/2", "*"].contains(last));
        let mut labels = (1..).peekable();
        words.retain(|word| *word != "." && labels.next_if(|&next| label(word) == Some(next)).is_none());
    }
    let colour = |place: usize| words.get(place).and_then(|word| Some(word.split_once('_')?.1.to_lowercase()));
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    let landing = |(place, &word): (usize, &&str)| {
        if colour(place) != colour(place % 2) || (place == 1 && colour(0).is_some() && colour(0) == colour(1)) {
            refuse!(Illegal, "{} is out of turn", quoted(word));
        }
        let bare = word.split('_').next().unwrap_or(word).trim_end_matches(['!', '?']);
        let bare = bare.strip_prefix("P@").or(bare.strip_prefix("p@")).unwrap_or(bare);
        let landing = match (bare.as_bytes(), square(bare)) {
            _ if is_number(bare) != words[0].starts_with(|c: char| c.is_ascii_digit()) => None,
            (_, Ok(("", cell))) if cell.z.is_none() => Some((cell.x, Some(cell.y))),
            ([letter @ (b'a'..=b'z' | b'A'..=b'Z')], _) => Some((u64::from(letter & 31), None)),
            _ => bare.parse::<u64>().ok().and_then(|number| Some((number.checked_add(1 - base)?, None))),
        };
        landing.ok_or_else(|| error!(Syntax, "{} is not a column number", quoted(word)))
    };
    words.iter().enumerate().map(landing).collect()
}

/// The moves in a link such as `https://solver.example/?pos=4453`.
pub(super) fn linked(text: &str) -> Option<String> {
    let (_, query) = text.trim().split_once(['?', '#']).filter(|(page, _)| page.contains('/'))?;
    let mut pairs = query.split(['&', '#', '?']).filter_map(|pair| pair.split_once('='));
    let (_, moves) = pairs.find(|(key, _)| ["pos", "position", "moves"].contains(key))?;
    Some(moves.replace("%2C", ","))
}

/// The number in `1.`, `1)` or `1:`.
pub(super) fn label(word: &str) -> Option<u64> {
    word.strip_suffix(['.', ')', ':'])?.parse().ok()
}

/// The moves and their labels. A gap between two commas is a word too, so that it is refused.
pub(super) fn words(text: &str) -> Vec<&str> {
    fn in_item(item: &str) -> Vec<&str> {
        let words = item.split(|c: char| c.is_whitespace() || "\"'".contains(c));
        // `1.d1` is a label and a move, and `1.5` is neither.
        let parts = words.flat_map(|word| word.split_inclusive(|c| ".)".contains(c) && word.parse::<f64>().is_err()));
        Some(parts.collect::<Vec<_>>()).filter(|parts| !parts.is_empty()).unwrap_or(vec![""])
    }
    let inside = |(open, close)| text.strip_suffix('.').unwrap_or(text).strip_prefix(open)?.strip_suffix(close);
    let listed = [('[', ']'), ('(', ')'), ('{', '}')].into_iter().find_map(inside);
    match listed.unwrap_or(text).trim() {
        "-" => Vec::new(),
        text if listed.is_some() || text.contains(|c: char| c.is_whitespace() || ",;_@".contains(c)) => {
            text.split_terminator([',', ';']).flat_map(in_item).collect()
        }
        text if text.split('-').all(|word| word.len() == 1) => text.split('-').collect(),
        // `d1d2` is two cells.
        text if square(text).is_ok() => text.split_inclusive(|c: char| c.is_ascii_digit()).collect(),
        text => text.split_inclusive(|_| true).collect(),
    }
}

/// The move string that starts a line. A score, other fields or a remark may follow it.
pub(super) fn leading_drops(line: &str, width: usize, base: u64) -> Result<String> {
    let line = line.split_once(" #").map_or(line, |(moves, _)| moves).trim();
    let enclosed = |open, close| Some(line.strip_prefix(open)?.split_once(close)?.0);
    if let Some(field) = enclosed('"', '"').filter(|field| words(field).len() > 1) {
        return Ok(field.into());
    }
    if let Some(list) = enclosed('[', ']') {
        return Ok(format!("[{}]", words(&format!("[{list}]")).join(",")));
    }
    let word = line.split_whitespace().next().unwrap_or_default();
    let fields: Vec<&str> = line.split([' ', '\t', ',', ';', '"']).filter(|field| !field.is_empty()).collect();
    let is_move = |field: &&str| match field.parse::<u64>() {
        Ok(number) => field.len() == 1 || (!field.starts_with('0') && number.saturating_sub(base) < width as u64),
        Err(_) => parse_landings(field, base).is_ok_and(|drops| drops.len() == 1),
    };
    // A list that is off the board must not pass for its first drop.
    let is_small_numbers =
        fields.len() > 2 && fields.iter().all(|field| field.len() < 3 && field.parse::<u8>().is_ok());
    let (moves, has_commas) = (fields.iter().copied().take_while(is_move).count(), word.contains(','));
    Ok(match fields[..] {
        _ if linked(word).is_some() => word.into(),
        _ if line.starts_with([',', ';']) || word.starts_with("1.") || label(word) == Some(1) => line.into(),
        [] | ["-", "-", ..] => line.into(),
        [first, score] if moves == 1 && score.starts_with('-') => first.into(),
        // A list with commas ends at a space that has none before it.
        _ if has_commas && (moves > 0 || is_small_numbers) => line.replace(", ", ",").split(' ').take(1).collect(),
        [first, ..] if moves == 0 || (moves == 1 && !is_small_numbers) => first.into(),
        [first, ..] if is_small_numbers || (moves == fields.len() && first.parse::<u64>().is_err()) => fields.join(","),
        _ => refuse!(Syntax, "{} may be drops, or drops and a score; put commas between the drops", quoted(line)),
    })
}

/// The shortest move string for columns counted from 0.
pub fn write_drops(columns: impl Iterator<Item = usize>) -> String {
    let numbers: Vec<String> = columns.map(|column| (column + 1).to_string()).collect();
    match &numbers[..] {
        [] => "-".into(),
        _ if numbers.iter().all(|number| number.len() == 1) => numbers.concat(),
        [only] => format!("{only},"),
        _ => numbers.join(","),
    }
}
