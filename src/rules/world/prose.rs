//! The texts of a scenario file, which follow its names.

use std::collections::BTreeSet;

use toml_edit::{Decor, DocumentMut, Item};

use super::entries::{self, Entry};
use super::paths::Path;
use crate::rules::seam::world::{Field, Part, World};
use crate::text::glossary::Glossary;

/// The header's texts.
pub(crate) const HEADER: [&str; 3] = ["name", "about", "notice"];
const COMMON_PROSE: [&str; 1] = ["cast.*.description"];

fn prose(root: &Item, world: &World) -> Vec<Path> {
    let fixed = HEADER.iter().chain(&COMMON_PROSE).chain(world.prose);
    let mut paths: Vec<Path> = fixed.flat_map(|pattern| Path::all(root, pattern)).collect();
    for part in world.parts {
        if let Some(key) = part.key(Field::Text) {
            paths.extend(entries::of(root, part).iter().map(|entry| entry.path.join(key)));
        }
    }
    paths
}

/// Every name, long and short, that the prose may mention.
fn names(root: &Item, world: &World) -> Vec<String> {
    let entries = world.parts.iter().flat_map(|part| entries::of(root, part));
    let is_name = |(field, _): &(Field, String)| *field != Field::Text;
    entries.flat_map(|entry| entry.values).filter(is_name).map(|(_, name)| name).collect()
}

/// Has the prose and the comments follow new names.
pub(super) fn reword(file: &mut DocumentMut, world: &World, mut words: Glossary) {
    if words.is_empty() {
        return;
    }
    names(file.as_item(), world).iter().for_each(|name| words.keep(name));
    for path in prose(file.as_item(), world) {
        let root = file.as_item_mut();
        let texts = path.text(root).map(|old| (old, words.apply(old)));
        if let Some((_, new)) = texts.filter(|(old, new)| old != new) {
            path.set(root, new);
        }
    }
    let comment = |decor: &mut Decor| {
        if let Some(old) = decor.prefix().and_then(|prefix| prefix.as_str()) {
            decor.set_prefix(words.apply(old));
        }
    };
    for (mut key, item) in file.iter_mut() {
        comment(key.leaf_decor_mut());
        item.as_table_mut().into_iter().for_each(|table| comment(table.decor_mut()));
        let tables = item.as_array_of_tables_mut().into_iter().flat_map(|all| all.iter_mut());
        tables.for_each(|table| comment(table.decor_mut()));
    }
}

/// The words with a capital that the prose has in mid-sentence, and that are in no name.
pub(super) fn other_names(root: &Item, world: &World) -> BTreeSet<String> {
    let is_gap = |letter: char| !letter.is_alphanumeric();
    let names = names(root, world);
    let known: BTreeSet<&str> = names.iter().flat_map(|name| name.split(is_gap)).collect();
    let (paths, mut found) = (prose(root, world), BTreeSet::new());
    for text in paths.iter().skip(1).filter_map(|path| path.text(root)) {
        let words: Vec<&str> = text.split_whitespace().collect();
        let inner = words.windows(2).filter(|pair| pair[0].ends_with(char::is_alphanumeric));
        let inner = inner.filter_map(|pair| pair[1].split(is_gap).next());
        let is_name = |word: &&str| {
            word.len() > 1 && word.starts_with(char::is_uppercase) && !known.contains(word)
        };
        found.extend(inner.filter(is_name).map(str::to_owned));
    }
    found
}

/// What the prose calls something besides its name: a short name, a leader's title, or the last
/// word of the name of someone who has no short one.
pub(super) fn add_nickname(words: &mut Glossary, part: &Part, old: &Entry, new: &Entry) {
    let field = if part.key(Field::Title).is_some() { Field::Title } else { Field::Short };
    let last = old.name().rsplit_once(' ').map(|(_, last)| last);
    let is_renamed_person = part.key(Field::Pronouns).is_some() && old.name() != new.name();
    let was = match field {
        Field::Title => Some(old.name()),
        _ => last.filter(|last| is_renamed_person && !new.name().contains(last)),
    };
    let is = new.get(field).unwrap_or(new.name());
    if let Some(was) = old.get(field).or(was).filter(|was| *was != is) {
        words.add_name(was, is);
    }
}
