//! The little Markdown that the manual uses, as marked text. Never for people's words.

use super::{block, bold, code, italic};

/// One line for each paragraph, list item, table row or code block.
pub fn from_markdown(page: &str) -> Vec<String> {
    let mut out: Vec<String> = Vec::new();
    let mut lines = page.lines().map(str::trim).peekable();
    while let Some(line) = lines.next() {
        if line.starts_with("```") {
            out.push(block(
                lines
                    .by_ref()
                    .take_while(|line| !line.starts_with("```"))
                    .collect::<Vec<_>>()
                    .join("\n"),
            ));
        } else if line.starts_with('|') {
            let mut rows = vec![line];
            rows.extend(std::iter::from_fn(|| lines.next_if(|line| line.starts_with('|'))));
            out.extend(table(&rows));
        } else if line.starts_with('#') {
            out.push(bold(inline(line.trim_start_matches(['#', ' ']))));
        } else if !line.is_empty() && !line.starts_with("![") {
            let goes_on = |next: &&str| !next.is_empty() && !starts_block(next);
            let paragraph: Vec<&str> =
                [line].into_iter().chain(std::iter::from_fn(|| lines.next_if(goes_on))).collect();
            let text = inline(&paragraph.join(" "));
            out.push(
                text.strip_prefix("- ").map_or_else(|| text.clone(), |item| format!("• {item}")),
            );
        }
    }
    out
}

fn starts_block(line: &str) -> bool {
    let numbered = line.split_once(". ").is_some_and(|(number, _)| number.parse::<u8>().is_ok());
    numbered || ["- ", "|", "#", "```"].iter().any(|start| line.starts_with(start))
}

/// A narrow table stays a grid. A wide one would wrap on a phone, so each row becomes a line.
fn table(rows: &[&str]) -> Vec<String> {
    let rows =
        rows.iter().filter(|row| !row.chars().all(|c| "|-: ".contains(c)) || !row.contains('-'));
    let cells = |row: &&str| -> Vec<String> {
        let row = row.replace("\\|", "/");
        let inner = row.strip_prefix('|').unwrap_or(&row);
        inner
            .strip_suffix('|')
            .unwrap_or(inner)
            .split('|')
            .map(|cell| cell.trim().to_owned())
            .collect()
    };
    let grid: Vec<Vec<String>> = rows.map(cells).collect();
    let Some((head, body)) = grid.split_first() else { return Vec::new() };
    let bare = |cell: &String| cell.replace(['*', '`'], "");
    let width = |column: usize| {
        grid.iter().filter_map(|row| row.get(column)).map(|c| bare(c).chars().count()).max()
    };
    let widths: Vec<usize> = (0..head.len()).filter_map(width).collect();
    if widths.iter().map(|width| width + 1).sum::<usize>() <= 33 {
        let line = |row: &Vec<String>| {
            row.iter()
                .zip(&widths)
                .map(|(cell, width)| format!("{:width$} ", bare(cell)))
                .collect::<String>()
        };
        return vec![block(grid.iter().map(line).collect::<Vec<_>>().join("\n"))];
    }
    let line = |row: &Vec<String>| {
        let cells = head.iter().zip(row).filter(|(_, cell)| !cell.is_empty());
        let cells: Vec<String> =
            cells.map(|(head, cell)| format!("{}: {}", italic(bare(head)), inline(cell))).collect();
        format!("▸ {}", cells.join(" · "))
    };
    body.iter().map(line).collect()
}

fn inline(text: &str) -> String {
    let mut out = String::new();
    let mut rest = text;
    while let Some(at) = rest.find(['`', '*', '[']) {
        let (before, from) = rest.split_at(at);
        let between = |mark: &str| from.strip_prefix(mark)?.split_once(mark);
        let link = || {
            let (label, after) = from.strip_prefix('[')?.split_once("](")?;
            Some((label, after.split_once(')')?.1)).filter(|_| !label.contains(']'))
        };
        let (shown, after) = (between("`").map(|(inner, after)| (code(inner), after)))
            .or_else(|| between("**").map(|(inner, after)| (bold(inline(inner)), after)))
            .or_else(|| between("*").map(|(inner, after)| (italic(inline(inner)), after)))
            .or_else(|| link().map(|(label, after)| (inline(label), after)))
            .unwrap_or_else(|| (from[..1].to_owned(), &from[1..]));
        out.extend([before, &shown]);
        rest = after;
    }
    out + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_rule_is_one_line() {
        let lines = from_markdown("- **T1** See [tsuke](tsuke.md),\n  and `/move [to:]`.\n- Next.");
        assert_eq!(
            lines,
            [format!("• {} See tsuke, and {}.", bold("T1"), code("/move [to:]")), "• Next.".into()]
        );
    }
}
