//! Expected lines with wildcards: `[..]` inside a line, and `...` for any lines.

use crate::text::plain_character;

const ANY_TEXT: &str = "[..]";
pub const ANY_LINES: &str = "...";

/// Editors turn three dots into one character.
pub fn is_any_lines(pattern: &str) -> bool {
    [ANY_LINES, "\u{2026}"].contains(&pattern.trim())
}

/// Spaces at the ends of a line do not count, and nor does what a word processor does to dashes.
pub fn line_matches(pattern: &str, line: &str) -> bool {
    let plain = |text: &str| text.trim().chars().filter_map(plain_character).collect::<String>();
    if pattern.is_ascii() && line.is_ascii() {
        glob(pattern.trim(), line.trim())
    } else {
        glob(&plain(pattern), &plain(line))
    }
}

fn glob(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once(ANY_TEXT) else { return pattern == line };
    let (middle, end) = rest.rsplit_once(ANY_TEXT).unwrap_or(("", rest));
    let inner = line.strip_prefix(start).and_then(|line| line.strip_suffix(end));
    inner.is_some_and(|inner| {
        middle.split(ANY_TEXT).try_fold(inner, |rest, part| Some(rest.split_once(part)?.1)).is_some()
    })
}

pub fn all_match(patterns: &[&str], lines: &[&str]) -> bool {
    let fits = |run: &[&str], lines: &[&str]| {
        run.len() == lines.len() && run.iter().zip(lines).all(|(pattern, line)| line_matches(pattern, line))
    };
    let runs: Vec<&[&str]> = patterns.split(|pattern| is_any_lines(pattern)).collect();
    let [first, middle @ .., last] = &runs[..] else { return fits(patterns, lines) };
    let Some(inner_end) = lines.len().checked_sub(last.len()).filter(|&end| end >= first.len()) else { return false };
    let find = |rest: &'_ [&str], run: &[&str]| {
        (0..=rest.len().checked_sub(run.len())?).find(|&at| fits(run, &rest[at..at + run.len()]))
    };
    fits(first, &lines[..first.len()])
        && fits(last, &lines[inner_end..])
        && middle
            .iter()
            .try_fold(&lines[first.len()..inner_end], |rest, run| Some(&rest[find(rest, run)? + run.len()..]))
            .is_some()
}

/// A reply's line as it should be saved: times and speeds never repeat, so they become wildcards.
pub fn steadied(line: &str) -> String {
    let words: Vec<&str> = line.split(' ').collect();
    let varies =
        |index: usize| words[0] == "info" && words[1] != "string" && ["time", "nps"].contains(&words[index - 1]);
    words
        .iter()
        .enumerate()
        .map(|(index, &word)| if index > 0 && varies(index) { ANY_TEXT } else { word })
        .collect::<Vec<_>>()
        .join(" ")
}

/// One line of a reply brought up to date.
pub enum Revised {
    /// The pattern at this index still holds.
    Kept(usize),
    New(String),
}

/// Expected lines for `lines` that keep every pattern that still matches.
///
/// A pattern is paired with the next line that it matches, or else with the next line of its
/// keyword, which then replaces it. Unpaired lines are added, unless a `...` stands over them.
pub fn revise(patterns: &[&str], lines: &[&str]) -> Vec<Revised> {
    let keyword = |line: &str| line.split_whitespace().next().map(str::to_owned);
    let is_ending = |line: &str| ["ok", "error"].contains(&keyword(line).unwrap_or_default().as_str());
    let (mut revised, mut next, mut covered) = (Vec::new(), 0, false);
    let add = |revised: &mut Vec<Revised>, lines: &[&str]| {
        revised.extend(lines.iter().map(|line| Revised::New(steadied(line))))
    };
    for (index, pattern) in patterns.iter().enumerate() {
        if is_any_lines(pattern) {
            revised.push(Revised::Kept(index));
            covered = true;
            continue;
        }
        let rest = &lines[next..];
        // Skipping ahead must not swallow a line that the next pattern is waiting for.
        let next_fits = !covered
            && patterns.get(index + 1).zip(rest.get(1)).is_some_and(|(pattern, line)| line_matches(pattern, line));
        let reach = if next_fits { 1 } else { rest.len() };
        let matched = rest[..reach].iter().position(|line| line_matches(pattern, line));
        let akin = || {
            rest.iter().position(|line| keyword(line) == keyword(pattern) || (is_ending(line) && is_ending(pattern)))
        };
        let Some(gap) = matched.or_else(akin).or(next_fits.then_some(0)) else { continue };
        add(&mut revised, &rest[..if covered { 0 } else { gap }]);
        revised.push(if matched.is_some() { Revised::Kept(index) } else { Revised::New(steadied(rest[gap])) });
        (next, covered) = (next + gap + 1, false);
    }
    add(&mut revised, &lines[if covered { lines.len() } else { next }..]);
    revised
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::SeededRng;

    fn slow_match(patterns: &[&str], lines: &[&str]) -> bool {
        match (patterns.split_first(), lines.split_first()) {
            (Some((&"...", rest)), _) => (0..=lines.len()).any(|skipped| slow_match(rest, &lines[skipped..])),
            (Some((pattern, patterns)), Some((line, lines))) => {
                line_matches(pattern, line) && slow_match(patterns, lines)
            }
            (pattern, line) => pattern.is_none() && line.is_none(),
        }
    }

    #[test]
    fn wildcards_inside_a_line() {
        assert!(line_matches("bestmove [..] cross [..]", "bestmove 5 6 cross 6 3"));
        assert!(line_matches("[..]", ""));
        assert!(!line_matches("a[..]a", "a"));
        assert!(!line_matches("turn [..]h", "turn c"));
    }

    #[test]
    fn matching_agrees_with_backtracking_and_a_revision_always_matches() {
        let mut rng = SeededRng::new(3);
        for _ in 0..20_000 {
            let patterns: Vec<_> =
                (0..rng.below(6)).map(|_| rng.pick(&["...", "a 1", "a [..]", "b 1", "ok"])).collect();
            let lines: Vec<_> = (0..rng.below(6)).map(|_| rng.pick(&["a 1", "a 2", "b 1", "ok"])).collect();
            assert_eq!(all_match(&patterns, &lines), slow_match(&patterns, &lines), "{patterns:?} {lines:?}");
            let revised = revise(&patterns, &lines);
            let texts: Vec<&str> = revised
                .iter()
                .map(|line| match line {
                    Revised::Kept(index) => patterns[*index],
                    Revised::New(text) => text,
                })
                .collect();
            assert!(slow_match(&texts, &lines), "{patterns:?} {lines:?} {texts:?}");
        }
    }
}
