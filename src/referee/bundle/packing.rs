//! A campaign's world as a file that `/campaign create` takes.

use toml::Spanned;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, value};

use super::dressing::{Dressing, extras};
use super::files::{MAX_ZIP_BYTES, zip};
use crate::picture::Picture;
use crate::report::File;
use crate::rules::seam::source::extras::PictureKey;
use crate::rules::seam::source::unpasted;
use crate::text::{MAX_FILE_BYTES, names};

/// What a zip adds to each file, at most.
const WRAPPING: usize = 400;
const MAX_STEM_CHARS: usize = 40;

/// A TOML file, or a zip if there are pictures, and how many portraits had no room in it. `None` if
/// the text is not TOML.
pub(crate) fn pack(title: &str, text: &str, dressing: &Dressing) -> Option<(File, usize)> {
    let mut document: DocumentMut = unpasted(text).parse().ok()?;
    let mut pictures: Vec<(String, &Picture)> = Vec::new();
    if let Some(map) = document.get_mut("map").and_then(Item::as_table_like_mut) {
        map.remove("picture");
        if let Some(picture) = &dressing.map {
            let file = format!("map.{}", picture.extension());
            map.insert("picture", value(&file));
            pictures.push((file, picture));
        }
        // Pins stay in the pixels of the picture as it came, before it was scaled or erased.
        if let Some(PictureKey::Taken { size, .. }) =
            extras(text).map.picture.map(Spanned::into_inner)
            && dressing.map.as_ref().is_none_or(|picture| picture.size() != size.into())
            && !map.contains_key("size")
        {
            map.insert("size", value(Array::from_iter(size.map(i64::from))));
        }
    }
    let weight = |picture: &Picture| picture.bytes.len() + WRAPPING;
    let mut bytes = MAX_FILE_BYTES + WRAPPING + dressing.map.as_ref().map_or(0, weight);
    let (mut cast, mut left_out) = (ArrayOfTables::new(), 0);
    for (number, role) in (1..).zip(&dressing.cast) {
        let mut entry = Table::new();
        entry.insert("name", value(&role.name));
        match &role.portrait {
            Some(portrait) if bytes + weight(portrait) <= MAX_ZIP_BYTES => {
                let file = format!("cast/{number}-{}.{}", stem(&role.name), portrait.extension());
                entry.insert("portrait", value(&file));
                pictures.push((file, portrait));
                bytes += weight(portrait);
            }
            Some(_) => left_out += 1,
            None => {}
        }
        if let Some(description) = &role.description {
            entry.insert("description", value(description));
        }
        cast.push(entry);
    }
    // A document of its own, so that it comes after all else.
    let mut last = DocumentMut::new();
    // A map that was changed in the lobby is all on one line, which nobody could edit.
    if document.get("map").is_some_and(Item::is_inline_table)
        && let Some(Ok(mut map)) = document.remove("map").map(Item::into_table)
    {
        if let Some(Ok(pins)) = map.remove("pins").map(Item::into_table) {
            map.insert("pins", Item::Table(pins));
        }
        if let Some(Ok(water)) = map.remove("water").map(Item::into_array_of_tables) {
            map.insert("water", Item::ArrayOfTables(water));
        }
        last.insert("map", Item::Table(map));
    }
    if !cast.is_empty() {
        last.insert("cast", Item::ArrayOfTables(cast));
    }
    document.remove("cast");
    let mut text = document.to_string();
    if !last.is_empty() {
        text = format!("{}\n\n{last}", text.trim_end());
    }
    let (stem, caption) = (stem(title), None);
    let name = format!("{stem}.toml");
    if pictures.is_empty() {
        return Some((File { name, bytes: text.into(), caption }, left_out));
    }
    let others = pictures.iter().map(|(name, picture)| (name.as_str(), &picture.bytes[..]));
    let bytes = zip([(name.as_str(), text.as_bytes())].into_iter().chain(others)).ok()?;
    Some((File { name: format!("{stem}.zip"), bytes, caption }, left_out))
}

/// For a file's name, in plain ASCII.
fn stem(name: &str) -> String {
    let folded = names::fold(name);
    let words = folded.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(MAX_STEM_CHARS).collect();
    if stem.is_empty() { "unnamed".to_owned() } else { stem }
}
