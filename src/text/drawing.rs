//! Rewrites the ways in which programs draw a table into the plain one: bars, dashes and numbers.

/// A box-drawing character's plain twin. `None` for what only dresses an emoji.
pub(super) fn plain_stroke(c: char) -> Option<char> {
    Some(match c {
        '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' => return None,
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '─' | '━' | '═' | '‾' | '¯' | '┄' | '┈' => '=',
        '\u{2500}'..='\u{257f}' => '+',
        _ => c,
    })
}

/// A line of `[ ][x][o]` or `( )(x)(o)` with bars instead, or one of an R matrix with plain numbers.
pub(super) fn plain_row(line: &str) -> Option<String> {
    boxed_cells(line, '[', ']').or_else(|| boxed_cells(line, '(', ')')).or_else(|| r_matrix_row(line))
}

fn boxed_cells(line: &str, open: char, close: char) -> Option<String> {
    let (label, rest) = line.split_once(open)?;
    let boxes = rest.trim_end().strip_suffix(close)?.split(open);
    let cells: Vec<&str> = boxes.map(|cell| cell.trim_end().strip_suffix(close).unwrap_or(cell).trim()).collect();
    let is_row = cells.len() > 3 && label.trim().len() < 4 && cells.iter().all(|cell| cell.chars().count() < 2);
    is_row.then(|| format!("{}|{}|", label.trim(), cells.join("|")))
}

/// R numbers its columns `[,1]` and its rows `[1,]`.
fn r_matrix_row(line: &str) -> Option<String> {
    fn index(word: &str) -> Option<&str> {
        let inner = word.strip_prefix('[')?.strip_suffix(']')?;
        inner.strip_prefix(',').or(inner.strip_suffix(',')).filter(|number| number.parse::<u8>().is_ok())
    }
    let mut words = line.split_whitespace();
    (index(words.next()?).is_some() && words.next().is_some())
        .then(|| line.split_whitespace().map(|word| index(word).unwrap_or(word)).collect::<Vec<_>>().join(" "))
}
