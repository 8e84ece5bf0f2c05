//! OpenDocument's workbooks. calamine is not used for these: it spells out repeated rows as it opens
//! a file, up to a hundred million cells a sheet, and does not tell which cells are merged.

use std::collections::HashSet;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::grid::{Book, UNWORKED, tidy};
use super::{TableError, unreadable};

type Xml<'a> = Reader<&'a [u8]>;

pub fn read(content: &str) -> Result<Book, TableError> {
    let mut xml = Reader::from_str(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut book, mut style, mut hidden) = (Book::default(), None, HashSet::new());
    let mut is_workbook = false;
    loop {
        let tag = match xml.read_event().map_err(unreadable)? {
            Event::Start(tag) => tag,
            Event::Eof => return is_workbook.then_some(book).ok_or(TableError::Unreadable),
            _ => continue,
        };
        match tag.local_name().as_ref() {
            "spreadsheet" => is_workbook = true,
            "style" => style = attribute(&tag, "name"),
            "table-properties" if attribute(&tag, "display").is_some_and(|it| it == "false") => {
                hidden.extend(style.take());
            }
            "table" if attribute(&tag, "style-name").is_some_and(|it| hidden.contains(&it)) => {
                xml.read_to_end(tag.name()).map_err(unreadable)?;
            }
            "table" => {
                book.begin_sheet(&attribute(&tag, "name").unwrap_or_default())?;
                read_sheet(&mut xml, &mut book)?;
            }
            _ => {}
        }
    }
}

fn read_sheet(xml: &mut Xml, book: &mut Book) -> Result<(), TableError> {
    let (mut rows, mut columns, mut merged) = (0..0_u32, 0..0_u32, Vec::new());
    loop {
        let tag = match xml.read_event().map_err(unreadable)? {
            Event::Start(tag) => tag,
            Event::End(tag) if tag.local_name().as_ref() == "table" => break,
            Event::Eof => return Err(TableError::Unreadable),
            _ => continue,
        };
        let count = |name| attribute(&tag, name).map_or(1, |it| it.parse().unwrap_or(u32::MAX));
        let after = |end: u32, name| end..end.saturating_add(count(name).max(1));
        match tag.local_name().as_ref() {
            "table-row" => (rows, columns) = (after(rows.end, "number-rows-repeated"), 0..0),
            "covered-table-cell" => {
                columns = after(columns.end, "number-columns-repeated");
                xml.read_to_end(tag.name()).map_err(unreadable)?;
            }
            "table-cell" => {
                columns = after(columns.end, "number-columns-repeated");
                let text = read_cell(xml, &tag)?;
                if text.is_empty() {
                    continue;
                }
                // Put apart from the rest, since the ranges are empty once they reach `u32::MAX`.
                let first = (rows.start, columns.start);
                book.put(first, &text)?;
                for at in rows.clone().flat_map(|row| columns.clone().map(move |at| (row, at))) {
                    if at != first {
                        book.put(at, &text)?;
                    }
                }
                merged.push((first, after(rows.start, "number-rows-spanned").end - 1));
            }
            "shapes" => {
                xml.read_to_end(tag.name()).map_err(unreadable)?;
            }
            _ => {}
        }
    }
    merged.into_iter().try_for_each(|(first, last)| book.merge_down(first, last))
}

/// A cell's value, or else the text that it shows.
fn read_cell(xml: &mut Xml, cell: &BytesStart) -> Result<String, TableError> {
    let (mut shown, mut has_result) = (String::new(), attribute(cell, "value-type").is_some());
    loop {
        match xml.read_event().map_err(unreadable)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "annotation" | "frame" => {
                    xml.read_to_end(tag.name()).map_err(unreadable)?;
                }
                "p" | "s" | "tab" | "line-break" => {
                    shown.push(' ');
                    has_result = true;
                }
                _ => {}
            },
            Event::Text(text) => shown += &text,
            Event::CData(text) => shown += &text,
            Event::GeneralRef(name) => {
                shown += &unescape(&format!("&{};", &*name)).map_err(unreadable)?;
            }
            Event::End(tag) if tag.name() == cell.name() => break,
            Event::Eof => return Err(TableError::Unreadable),
            _ => {}
        }
    }
    let value = ["value", "boolean-value", "string-value"]
        .into_iter()
        .find_map(|name| attribute(cell, name).filter(|value| !value.is_empty()));
    let unworked = attribute(cell, "formula").filter(|_| !has_result).map(|_| UNWORKED);
    Ok(tidy(value.as_deref().or(unworked).unwrap_or(shown.trim())))
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    // Checking for doubles would take the square of their number.
    let mut all = tag.attributes();
    let mut all = all.with_checks(false).map_while(Result::ok);
    let found = all.find(|it| it.key.local_name().as_ref() == name)?;
    unescape(&found.value).ok().map(Into::into)
}
