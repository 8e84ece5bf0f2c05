//! Which sheet of a workbook holds the list.

use super::Dialect;
use super::cells::RowType;
use super::headings::Column;
use super::sheet::{self, Sheet};
use crate::rules::medieval::text::scenario::{Problem, list_errors};
use crate::text::names::fold;
use crate::text::workbook;

pub struct Chosen<'a> {
    pub sheet: Sheet,
    /// Its name, unless it is the only one.
    pub name: Option<&'a str>,
    /// Whether the words that came with the file named it.
    pub was_named: bool,
}

/// The sheet that is most like a list. Of several lists, `words` must name one.
pub fn choose<'a>(text: &'a str, words: &str) -> Result<Chosen<'a>, Problem> {
    let all = workbook::sheets(text);
    let (words, has_several) = (format!(" {} ", fold(words)), all.len() > 1);
    let read = |(name, rows): (&'a str, &str)| Chosen {
        sheet: sheet::read(rows, Dialect::Current),
        name: has_several.then_some(name),
        was_named: has_several && words.contains(&format!(" {} ", fold(name))),
    };
    let mut best: Vec<Chosen> = all.into_iter().map(read).collect();
    let most = best.iter().map(|it| likeness(&it.sheet)).max().unwrap_or(0);
    best.retain(|it| likeness(&it.sheet) == most);
    // "York 2" names that sheet, and not "York" as well.
    let named: Vec<_> = best.iter().filter(|it| it.was_named).filter_map(|it| it.name).collect();
    if let Some(longest) = named.iter().max_by_key(|name| name.len())
        && named.iter().all(|name| fold(longest).contains(&fold(name)))
    {
        best.retain(|it| it.name == Some(*longest));
    }
    if best.len() > 1 && most == IS_LIST {
        return Err(list_errors::which_sheet(&Vec::from_iter(
            best.iter().filter_map(|it| it.name),
        )));
    }
    Ok(best.into_iter().next().unwrap_or_else(|| read(("", text))))
}

const IS_LIST: u8 = 3;

/// A sheet of prices may have a header, and one for a drop-down menu may have the word "Warlord".
fn likeness(sheet: &Sheet) -> u8 {
    let has_units = sheet.rows.iter().any(|row| row.has(Column::Name) && row.has(Column::Stands));
    let has_warlord = sheet.persons(RowType::Warlord).any(|row| row.has(Column::Name));
    u8::from(!sheet.rows.is_empty()) + u8::from(has_units) + u8::from(has_warlord)
}
