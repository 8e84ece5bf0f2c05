//! The manual's Markdown as marked text. Never use it on what people typed.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{block, bold, code, italic, plain};

/// A table with more characters in a row than this would wrap on a phone.
const MAX_GRID_WIDTH: usize = 33;

pub(super) fn parser(page: &str) -> Parser<'_> {
    Parser::new_ext(page, Options::ENABLE_TABLES)
}

/// Converts Markdown to one line for each heading, paragraph, list item, table row or code block.
/// Links become their labels, and images are left out.
pub fn from_markdown(page: &str) -> Vec<String> {
    let mut writer = Writer::default();
    parser(page).for_each(|event| writer.read(event));
    writer.end_line();
    writer.lines
}

#[derive(Default)]
struct Writer {
    lines: Vec<String>,
    /// The text of the innermost open element.
    text: String,
    /// The text so far of each inline element around that one.
    outer: Vec<String>,
    /// The bullet or number that the next line starts with.
    marker: String,
    /// The next number of each open list, or `None` if it has bullets.
    lists: Vec<Option<u64>>,
    table: Vec<Vec<String>>,
}

impl Writer {
    fn read(&mut self, event: Event<'_>) {
        match event {
            Event::Start(tag) => self.start(&tag),
            Event::End(tag) => self.end(tag),
            Event::Code(text) => self.text += &code(text),
            Event::Text(text)
            | Event::Html(text)
            | Event::InlineHtml(text)
            | Event::InlineMath(text)
            | Event::DisplayMath(text) => self.text += &text,
            Event::SoftBreak | Event::HardBreak => self.text.push(' '),
            Event::Rule | Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
        }
    }

    fn start(&mut self, tag: &Tag<'_>) {
        match tag {
            Tag::Strong | Tag::Emphasis | Tag::Link { .. } | Tag::Image { .. } => {
                self.outer.push(std::mem::take(&mut self.text));
            }
            Tag::List(first) => {
                self.end_line();
                self.lists.push(*first);
            }
            Tag::Item => {
                self.marker = match self.lists.last_mut() {
                    Some(Some(next)) => format!("{}. ", std::mem::replace(next, *next + 1)),
                    _ => "• ".to_owned(),
                }
            }
            Tag::TableHead | Tag::TableRow => self.table.push(Vec::new()),
            // Any other block ends the text of the list item that it is in.
            _ => self.end_line(),
        }
    }

    fn end(&mut self, tag: TagEnd) {
        let text = std::mem::take(&mut self.text);
        let mut within = |inner: &str| self.outer.pop().unwrap_or_default() + inner;
        match tag {
            TagEnd::Strong => self.text = within(&bold(text)),
            TagEnd::Emphasis => self.text = within(&italic(text)),
            TagEnd::Link => self.text = within(&text),
            TagEnd::Image => self.text = within(""),
            TagEnd::Heading(_) => self.lines.push(bold(text)),
            TagEnd::CodeBlock => {
                self.lines.push(block(text.lines().map(str::trim).collect::<Vec<_>>().join("\n")));
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::TableCell => {
                if let Some(row) = self.table.last_mut() {
                    row.push(text.replace('|', "/"));
                }
            }
            TagEnd::Table => self.lines.extend(table(&std::mem::take(&mut self.table))),
            _ => {
                self.text = text;
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        let text = std::mem::take(&mut self.text);
        if !text.trim().is_empty() {
            self.lines.push(std::mem::take(&mut self.marker) + text.trim());
        }
    }
}

/// Lays out a narrow table as a grid, and a wide one as a line for each row.
fn table(rows: &[Vec<String>]) -> Vec<String> {
    let Some((head, body)) = rows.split_first() else { return Vec::new() };
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| plain(cell).chars().count()).max()
    };
    let widths: Vec<usize> = (0..head.len()).filter_map(width).collect();
    if widths.iter().map(|width| width + 1).sum::<usize>() <= MAX_GRID_WIDTH {
        let line = |row: &Vec<String>| -> String {
            row.iter()
                .zip(&widths)
                .map(|(cell, width)| format!("{:width$} ", plain(cell)))
                .collect()
        };
        return vec![block(rows.iter().map(line).collect::<Vec<_>>().join("\n"))];
    }
    let line = |row: &Vec<String>| {
        let cells = head.iter().zip(row).filter(|(_, cell)| !cell.is_empty());
        let cells: Vec<String> =
            cells.map(|(head, cell)| format!("{}: {cell}", italic(plain(head)))).collect();
        format!("▸ {}", cells.join(" · "))
    };
    body.iter().map(line).collect()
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

    #[test]
    fn lists_keep_their_numbers_and_images_are_left_out() {
        let lines = from_markdown("![A map](map.png)\n\n2. Move\n   - far\n3. Fight");
        assert_eq!(lines, ["2. Move", "• far", "3. Fight"]);
    }

    #[test]
    fn a_narrow_table_is_a_grid_and_a_wide_one_is_lines() {
        let table = |cell: &str| from_markdown(&format!("| A | B |\n| - | - |\n| `x` | {cell} |"));
        assert_eq!(table("yy"), [block("A B  \nx yy ")]);
        let long = "y".repeat(40);
        assert_eq!(
            table(&long),
            [format!("▸ {}: {} · {}: {long}", italic("A"), code("x"), italic("B"))]
        );
    }
}
