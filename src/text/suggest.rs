//! "Did you mean" for a near miss.

/// `; did you mean 'go'?` for the choice nearest to `typed`, or nothing if none is near.
pub fn suggestion<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let typed = typed.chars().take(40).collect::<String>().to_ascii_lowercase();
    let near = |choice: &'a str| {
        let (lower, most) = (choice.to_ascii_lowercase(), 1 + choice.len() / 5);
        if typed.len() >= 3 && lower.starts_with(&typed) {
            return Some((1, choice));
        }
        // Lengths rule out most choices, at far less cost than a distance.
        let distance = (typed.len().abs_diff(lower.len()) <= most).then(|| strsim::osa_distance(&typed, &lower))?;
        (distance <= most).then_some((distance, choice))
    };
    match choices.into_iter().filter_map(near).min_by_key(|&(distance, _)| distance) {
        Some((_, choice)) => format!("; did you mean '{choice}'?"),
        None => String::new(),
    }
}
