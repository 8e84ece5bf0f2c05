//! Small pieces of English.

use std::fmt::Display;

fn joined<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((end, rest)) => format!("{} {last} {end}", rest.join(", ")),
    }
}

/// "a, b and c".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(items, "and")
}

/// "a, b or c".
pub fn either<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(items, "or")
}

/// "1 day", "2 days".
pub fn count(n: impl Display, noun: &str) -> String {
    let n = n.to_string();
    let ending = if n == "1" { "" } else { "s" };
    format!("{n} {noun}{ending}")
}

/// A chance, which reads 0% or 100% only when it is certain.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        p if p < 1e-12 => "0%".into(),
        p if p > 100.0 - 1e-10 => "100%".into(),
        p if p < 0.05 => "under 0.1%".into(),
        p if p >= 99.95 => "over 99.9%".into(),
        p => format!("{p:.1}%"),
    }
}

/// The text with its first letter in upper case.
pub fn capital(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

/// Plain text cut to `most` characters, the last of them an ellipsis.
pub fn shorten(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    let kept: String = text.chars().take(most.saturating_sub(1)).collect();
    format!("{}…", kept.trim_end())
}
