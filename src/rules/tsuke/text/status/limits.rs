//! Lists that stop once they are too long to read, and say how much they leave out.

use std::fmt::Display;

use crate::text::list;

/// The names in one sentence.
const MAX_NAMES: usize = 15;
/// The bytes of one list of lines, past which it stops.
pub const LIST_BYTES: usize = 4_000;

/// "a, b and c", or "a, b and 7 more".
pub fn few<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    list(first_few(items))
}

/// The first few, and then how many more there are.
pub fn first_few<T: Display>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    let mut items = items.into_iter();
    let mut names: Vec<_> = items.by_ref().take(MAX_NAMES).map(|it| it.to_string()).collect();
    if let rest @ 1.. = items.count() {
        names.push(format!("{rest} more"));
    }
    names
}

/// A line for each item until so many bytes are used. The rest are counted, and never written.
pub fn lines_within<T>(
    bytes: usize,
    items: impl IntoIterator<Item = T>,
    mut line: impl FnMut(T) -> String,
) -> Vec<String> {
    let (mut items, mut lines, mut used) = (items.into_iter(), Vec::new(), 0);
    while used < bytes
        && let Some(line) = items.next().map(&mut line)
    {
        used += line.len() + 1;
        lines.push(line);
    }
    if let rest @ 1.. = items.count() {
        lines.push(more(rest));
    }
    lines
}

pub fn lines<T>(items: impl IntoIterator<Item = T>, line: impl FnMut(T) -> String) -> Vec<String> {
    lines_within(LIST_BYTES, items, line)
}

pub fn more(rest: usize) -> String {
    format!("… and {rest} more.")
}
