//! "Did you mean" for a near miss.

/// `; did you mean 'go'?` for the choice nearest to `typed`, or nothing if none is near.
pub fn suggestion<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let typed = typed.chars().take(40).collect::<String>().to_ascii_lowercase();
    let distance = |choice: &'a str| {
        let lower = choice.to_ascii_lowercase();
        (if typed.len() >= 3 && lower.starts_with(&typed) { 1 } else { strsim::osa_distance(&typed, &lower) }, choice)
    };
    match choices.into_iter().map(distance).min_by_key(|&(distance, _)| distance) {
        Some((distance, choice)) if distance <= 1 + choice.len() / 5 => format!("; did you mean '{choice}'?"),
        _ => String::new(),
    }
}
