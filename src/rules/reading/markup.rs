//! Taking Discord's markup off a message.

/// A message without what is struck out, and without its code fences. Tables keep their shape.
pub fn unfenced(text: &str) -> String {
    // Strokes that are never closed are taken to run to the end.
    let kept: String = text.split("~~").step_by(2).collect::<Vec<_>>().join(" ");
    let pieces = kept.split("```").enumerate().map(|(index, piece)| match piece.split_once('\n') {
        Some((tag, code)) if index % 2 == 1 && LANGUAGES.contains(&tag.trim()) => code,
        _ => piece,
    });
    pieces.collect::<Vec<_>>().join("\n")
}

/// Any other word after a fence may be an order.
const LANGUAGES: [&str; 14] = [
    "text",
    "txt",
    "md",
    "markdown",
    "diff",
    "yaml",
    "yml",
    "ini",
    "fix",
    "css",
    "csv",
    "tsv",
    "ansi",
    "plaintext",
];

/// A line without its bullet, heading mark, emphasis and spoilers.
pub fn bare(line: &str) -> String {
    let line = line.replace("||", "").replace(['*', '`'], " ");
    // Inside a word an underscore belongs to it, as in the name of an option.
    let words = line.split_whitespace().map(|word| word.trim_matches('_'));
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    let is_bullet = |word: &&str| {
        word.chars().all(|it| "-+#•·◦▪●‣–—[]".contains(it))
            || ["[x]", "a)", "b)", "c)"].contains(word)
    };
    while words.next_if(is_bullet).is_some() {}
    let line = words.collect::<Vec<_>>().join(" ");
    // Quotation marks round a whole line quote nobody.
    let quotes = ['"', '“', '”'];
    let inner = line.strip_prefix(quotes).and_then(|it| it.strip_suffix(quotes));
    let line = inner.filter(|it| !it.contains(quotes)).unwrap_or(&line).to_owned();
    if line.starts_with("->") { line } else { line.trim_start_matches(['-', '•']).to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_taken_off() {
        let text = "```md\n# __Orders__\n```- **move** ||Sakai|| ~~rest\nduel~~ `withdraw_body:3`";
        let lines: Vec<String> = unfenced(text).lines().map(bare).collect();
        assert_eq!(lines.join("/"), "/Orders//move Sakai withdraw_body:3");
        assert_eq!(unfenced("```rest\nready```").trim(), "rest\nready");
        assert_eq!(unfenced("rest ~~surrender").trim(), "rest");
    }
}
