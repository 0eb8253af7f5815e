//! Expected lines with wildcards: `[..]` inside a line, and `...` for any lines.

use std::collections::BTreeMap;

use crate::text::plain_character;

pub const ANY_TEXT: &str = "[..]";
pub const ANY_LINES: &str = "...";
/// A revision looks far ahead until this many comparisons have been in vain, and then only [`NEAR`] lines,
/// so that its cost stays linear.
const SPARE_COMPARISONS: usize = 1 << 20;
const NEAR: usize = 4;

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

/// Gives up, with false, once `in_time` fails: many like lines between two `...` take long to place.
pub fn all_match(patterns: &[&str], lines: &[&str], in_time: impl Fn() -> bool) -> bool {
    let fits = |run: &[&str], lines: &[&str]| {
        run.len() == lines.len() && run.iter().zip(lines).all(|(pattern, line)| line_matches(pattern, line))
    };
    let runs: Vec<&[&str]> = patterns.split(|pattern| is_any_lines(pattern)).collect();
    let [first, middle @ .., last] = &runs[..] else { return fits(patterns, lines) };
    let Some(inner_end) = lines.len().checked_sub(last.len()).filter(|&end| end >= first.len()) else { return false };
    let find = |rest: &'_ [&str], run: &[&str]| {
        (0..=rest.len().checked_sub(run.len())?)
            .take_while(|_| in_time())
            .find(|&at| fits(run, &rest[at..at + run.len()]))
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
    // Bare, such a line would be read back as a comment, a command or nothing.
    if line.trim_start().chars().next().is_none_or(|first| matches!(first, '#' | '>')) {
        return format!("{ANY_TEXT}{line}");
    }
    let mut line = line.to_owned();
    if is_progress(&line) {
        for key in [" time ", " nps ", "\"time\":", "\"nps\":"] {
            let Some(start) = line.find(key).map(|at| at + key.len()) else { continue };
            let end = line[start..].find([' ', ',', '}']).map_or(line.len(), |length| start + length);
            line.replace_range(start..end, ANY_TEXT);
        }
    }
    line
}

/// Whether a line reports on a search that is under way.
pub fn is_progress(line: &str) -> bool {
    (line.starts_with("info ") && !line.starts_with("info string")) || line.starts_with(r#"{"event":"info""#)
}

/// One line of a reply brought up to date.
#[derive(Clone, Copy)]
pub enum Revised {
    /// The pattern at this index still holds.
    Kept(usize),
    /// The reply's line at this index has no pattern.
    New(usize),
}

/// What kind of line this is: its first word, or a JSON object's first key.
fn keyword(line: &str) -> &str {
    match line.trim_start().split([' ', '\t', ':']).next().unwrap_or_default() {
        "error" => "ok",
        word => word,
    }
}

/// Expected lines for `lines` that keep the patterns that still match.
///
/// A pattern is paired with the next line that it matches, or else with the next line of its
/// keyword, which then replaces it. Unpaired lines are added, unless a `...` stands over them.
pub fn revise(patterns: &[&str], lines: &[&str]) -> Vec<Revised> {
    let (mut revised, mut next, mut covered) = (Vec::new(), 0, false);
    let mut spare = SPARE_COMPARISONS;
    for (index, pattern) in patterns.iter().enumerate() {
        if is_any_lines(pattern) {
            revised.push(Revised::Kept(index));
            covered = true;
            continue;
        }
        let far = if index + 1 == patterns.len() { lines.len() } else { next + NEAR + spare };
        let rest = &lines[next..far.min(lines.len())];
        // Skipping ahead must not swallow a line that the next pattern is waiting for.
        let next_fits = !covered
            && patterns.get(index + 1).zip(rest.get(1)).is_some_and(|(pattern, line)| line_matches(pattern, line));
        let reach = if next_fits { 1 } else { rest.len() };
        let matched = rest[..reach].iter().position(|line| line_matches(pattern, line));
        let akin = || rest.iter().position(|line| keyword(line) == keyword(pattern));
        let paired = matched.or_else(akin);
        let wasted = if matched.is_some() { 0 } else { reach.max(paired.unwrap_or(rest.len())) };
        spare = spare.saturating_sub(wasted);
        let Some(gap) = paired.or(next_fits.then_some(0)) else { continue };
        revised.extend((next..next + gap).filter(|_| !covered).map(Revised::New));
        revised.push(if matched.is_some() { Revised::Kept(index) } else { Revised::New(next + gap) });
        (next, covered) = (next + gap + 1, false);
    }
    revised.extend((next..lines.len()).filter(|_| !covered).map(Revised::New));
    revised
}

/// Wildcards for the new lines of a revision, by their index, from the patterns that it dropped: first whole
/// patterns whose line has moved, and then the wildcards of those whose line has changed elsewhere.
pub fn rescued(patterns: &[&str], lines: &[&str], revised: &[Revised]) -> BTreeMap<usize, String> {
    let (mut dropped, mut new) = (BTreeMap::from_iter(patterns.iter().copied().enumerate()), Vec::new());
    for line in revised {
        match *line {
            Revised::Kept(index) => _ = dropped.remove(&index),
            Revised::New(index) => new.push(index),
        }
    }
    dropped.retain(|_, pattern| pattern.contains(ANY_TEXT));
    let whole = |pattern: &str, line: &str| line_matches(pattern, line).then(|| pattern.to_owned());
    let (mut rescued, mut spare) = (BTreeMap::new(), SPARE_COMPARISONS);
    for rescue in [whole, with_wildcards_of] {
        new.retain(|&index| {
            let mut near = dropped.iter().take(NEAR + spare).inspect(|_| spare = spare.saturating_sub(1));
            let found = near.find_map(|(&at, pattern)| Some((at, rescue(pattern, lines[index])?)));
            found.map(|(at, text)| (dropped.remove(&at), rescued.insert(index, text))).is_none()
        });
    }
    rescued
}

/// The line with each of the pattern's wildcards whose neighbouring words it still has, if it has any.
fn with_wildcards_of(pattern: &str, line: &str) -> Option<String> {
    let (steady, is_word) = (steadied(line), char::is_alphanumeric);
    let (mut rest, mut text) = (steady.as_str(), String::new());
    let literals: Vec<&str> = pattern.trim().split(ANY_TEXT).collect();
    for pair in literals.windows(2).filter(|_| keyword(pattern) == keyword(line)) {
        let before = &pair[0][pair[0].trim_end_matches(|c| !is_word(c)).trim_end_matches(is_word).len()..];
        let beyond = pair[1].trim_start_matches(|c| !is_word(c)).trim_start_matches(is_word);
        let after = &pair[1][..pair[1].len() - beyond.len()];
        let Some(start) = rest.find(before).map(|at| at + before.len()) else { continue };
        let length = if after.is_empty() { Some(rest.len() - start) } else { rest[start..].find(after) };
        if let Some(length) = length {
            text.extend([&rest[..start], ANY_TEXT]);
            rest = &rest[start + length..];
        }
    }
    (!text.is_empty()).then(|| text + rest).filter(|text| line_matches(text, line))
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
    fn only_what_cannot_repeat_is_steadied() {
        assert_eq!(steadied("info depth 1 time 0 nps 70 pv 4"), "info depth 1 time [..] nps [..] pv 4");
        assert_eq!(steadied(r#"{"event":"info","time":3,"nps":9}"#), r#"{"event":"info","time":[..],"nps":[..]}"#);
        assert_eq!(steadied("info string no time here"), "info string no time here");
        assert_eq!(steadied("# text"), "[..]# text");
    }

    #[test]
    fn a_changed_line_keeps_the_wildcards_that_still_have_a_place() {
        let kept = with_wildcards_of("game size 7x7 first [..] seed [..]", "game size 5x5 first h seed 12");
        assert_eq!(kept.unwrap(), "game size 5x5 first [..] seed [..]");
        let kept = with_wildcards_of(r#"{"ok":true,"seed":[..],"turn":1}"#, r#"{"ok":true,"seed":5,"turn":2}"#);
        assert_eq!(kept.unwrap(), r#"{"ok":true,"seed":[..],"turn":2}"#);
        assert_eq!(with_wildcards_of("error [..]", "ok"), None);
    }

    #[test]
    fn matching_agrees_with_backtracking_and_a_revision_always_matches() {
        let mut rng = SeededRng::new(3);
        for _ in 0..20_000 {
            let patterns: Vec<_> =
                (0..rng.below(6)).map(|_| rng.pick(&["...", "a 1", "a [..]", "b 1", "ok"])).collect();
            let lines: Vec<_> = (0..rng.below(6)).map(|_| rng.pick(&["a 1", "a 2", "b 1", "ok"])).collect();
            assert_eq!(all_match(&patterns, &lines, || true), slow_match(&patterns, &lines), "{patterns:?} {lines:?}");
            let revised = revise(&patterns, &lines);
            let rescued = rescued(&patterns, &lines, &revised);
            let texts: Vec<&str> = revised
                .iter()
                .map(|line| match line {
                    Revised::Kept(index) => patterns[*index],
                    Revised::New(index) => rescued.get(index).map_or(lines[*index], String::as_str),
                })
                .collect();
            let wildcards = |lines: &[&str]| lines.iter().filter(|line| line.contains(ANY_TEXT)).count();
            let is_spelt_out = |line: &Revised| matches!(line, Revised::New(index) if lines[*index].starts_with('a') && !rescued.contains_key(index));
            assert!(wildcards(&texts) == wildcards(&patterns) || !revised.iter().any(is_spelt_out));
            assert!(slow_match(&texts, &lines), "{patterns:?} {lines:?} {texts:?}");
        }
    }
}
