//! A scenario file that is being changed.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use toml_edit::{Decor, DocumentMut, Item, Value};

use super::entries::{self, Entry, SEPARATORS};
use super::merge::merge;
use super::paths::Path;
use crate::rules::Registry;
use crate::rules::seam::source::{Header, unpasted};
use crate::rules::seam::world::{Entries, Field, Part, World};
use crate::rules::seam::{Diagnostic, Game, Refusal};
use crate::text::glossary::Glossary;
use crate::text::{names, shorten, unmarked};

/// Each edit opens the file twice, and a replay makes them all again.
const MAX_EDITS: usize = 200;
const MAX_BYTES: usize = 256 << 10;
/// Of an edit as it is logged.
const MAX_EDIT_BYTES: usize = 30 << 10;
const MAX_NAME_CHARS: usize = 60;

/// The header's texts.
pub(crate) const HEADER: [&str; 3] = ["name", "about", "notice"];
/// The tables that any scenario may have, and that an edit may replace whole.
const TABLES: [&str; 2] = ["map", "cast"];
const COMMON_PROSE: [&str; 1] = ["cast.*.description"];

/// What one form has changed. This is a stored format, and so is what it does to a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Edit {
    /// A new text for any of [`HEADER`].
    Header([Option<String>; 3]),
    Part(String, Vec<Change>),
    /// Words of the prose, each with what replaces it.
    Words(Vec<(String, String)>),
    /// One of [`TABLES`], and a document that has it, or that lacks it to take it out.
    Table(String, String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Change {
    pub entry: usize,
    pub field: Field,
    /// Empty to take the field out.
    pub value: String,
}

impl Edit {
    /// The option that the log has it as. No rule set's option has a space.
    pub const OPTION: &str = "scenario edit";

    pub fn to_value(&self) -> Result<String, Refusal> {
        let json = serde_json::to_string(self).ok().filter(|json| json.len() <= MAX_EDIT_BYTES);
        json.ok_or_else(|| Refusal::unreadable("That is too much at once. Send it in two halves."))
    }

    pub fn from_value(json: &str) -> Result<Self, Refusal> {
        let read = (json.len() <= MAX_EDIT_BYTES).then(|| serde_json::from_str(json).ok());
        read.flatten().ok_or_else(no_such_edit)
    }
}

/// A lobby after an edit.
pub(crate) struct Reopened {
    pub header: Header,
    pub game: Box<dyn Game>,
    /// Each name that has changed, as it was and as it is.
    pub renamed: Vec<(String, String)>,
}

/// After a refusal it may be half changed, and must be dropped.
pub(crate) struct Draft {
    file: DocumentMut,
    world: &'static World,
    edits: usize,
}

fn no_such_edit() -> Refusal {
    Refusal::unreadable("This scenario cannot be changed in that way.")
}

fn need_small(bytes: usize) -> Result<(), Refusal> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    Err(Refusal::not_now(format!(
        "Forms change a scenario of up to {} KB. Change a larger one in a text editor.",
        MAX_BYTES >> 10
    )))
}

fn need_name(name: &str) -> Result<(), Refusal> {
    let why = if name.chars().count() > MAX_NAME_CHARS {
        format!("is too long. A name has at most {MAX_NAME_CHARS} characters")
    } else if !name.chars().any(char::is_alphanumeric) || name.contains(char::is_control) {
        "is no name. Give it a letter or a digit".to_owned()
    } else {
        return Ok(());
    };
    Err(Refusal::unreadable(format!("\"{}\" {why}.", shorten(&unmarked(name), MAX_NAME_CHARS))))
}

impl Draft {
    pub fn new(scenario: &str, game: &dyn Game) -> Result<Self, Refusal> {
        let file = unpasted(scenario).parse().map_err(|_| no_such_edit())?;
        Ok(Self { file, world: game.world(), edits: 0 })
    }

    pub fn text(&self) -> String {
        self.file.to_string()
    }

    pub fn header(&self, key: &str) -> &str {
        self.file.get(key).and_then(Item::as_str).unwrap_or_default().trim()
    }

    pub fn entries(&self, part: &Part) -> Vec<Entry> {
        entries::of(self.file.as_item(), part)
    }

    /// Sets a key of `[options]`, or takes it out.
    pub fn set_option(&mut self, name: &str, value: Option<Value>) {
        let options = self.file.entry("options").or_insert_with(toml_edit::table);
        match (options.as_table_like_mut(), value) {
            (Some(options), Some(value)) => drop(options.insert(name, Item::Value(value))),
            (Some(options), None) => drop(options.remove(name)),
            (None, _) => {}
        }
    }

    /// Makes an edit, and gives the lobby that `game` becomes by it.
    pub fn reopen(
        &mut self,
        registry: &Registry,
        game: &dyn Game,
        edit: &Edit,
    ) -> Result<Reopened, Refusal> {
        // She has no file before her, so a line's number would not help.
        let faults = |faults: Vec<Diagnostic>| {
            let plain = |fault| Diagnostic { line: None, ..fault };
            Refusal::Faults(faults.into_iter().take(5).map(plain).collect())
        };
        let before = self.text();
        let renamed = self.follow(edit)?;
        let (_, old) = registry.open(&before).map_err(faults)?;
        let (header, new) = registry.open(&self.text()).map_err(faults)?;
        let state = |game: &dyn Game| game.save()?.parse::<serde_json::Value>();
        let merged = || {
            let mut now = state(game)?;
            merge(&mut now, &state(old.as_ref())?, &state(new.as_ref())?);
            registry.load(game.info().name, &now.to_string())
        };
        let mut lobby = merged().map_err(|_| no_such_edit())?;
        // An option that has been set to a side has that side's old name.
        let references = self.world.parts.iter().flat_map(|part| part.references);
        for option in references.filter_map(|path| path.strip_prefix("options.")) {
            let set = game.options().into_iter().find(|(name, _)| name == option);
            let mut sides = game.sides().into_iter().zip(new.sides());
            if let Some((_, side)) = set.and_then(|set| sides.find(|(old, _)| old.name == set.1)) {
                lobby.set_option(option, &side.name)?;
            }
        }
        Ok(Reopened { header, game: lobby, renamed })
    }

    /// Makes an edit in the file alone, and gives the names that it changed.
    pub fn follow(&mut self, edit: &Edit) -> Result<Vec<(String, String)>, Refusal> {
        if self.edits >= MAX_EDITS {
            return Err(Refusal::not_now(format!(
                "A lobby takes at most {MAX_EDITS} changes of its world. \
                 Fetch the scenario, and make a new campaign from that."
            )));
        }
        need_small(self.text().len())?;
        self.edits += 1;
        let mut renamed = Vec::new();
        match edit {
            Edit::Header(texts) => {
                texts[0].as_deref().map_or(Ok(()), need_name)?;
                for (key, text) in HEADER.into_iter().zip(texts) {
                    text.iter().for_each(|it| Path::new(key).set(self.file.as_item_mut(), it));
                }
            }
            Edit::Part(name, changes) => {
                let part = self.world.parts.iter().find(|part| part.name == name);
                renamed = self.change(part.ok_or_else(no_such_edit)?, changes)?;
            }
            Edit::Words(pairs) => {
                let mut words = Glossary::default();
                for (old, new) in pairs {
                    need_name(old).and_then(|()| need_name(new))?;
                    words.add_name(old, new);
                }
                self.reword(words);
            }
            Edit::Table(key, text) => {
                let new = text.parse::<DocumentMut>().ok();
                let mut new =
                    new.filter(|_| TABLES.contains(&&key[..])).ok_or_else(no_such_edit)?;
                self.file.remove(key);
                // As inline values they need no place among the file's own tables.
                if let Some(Ok(value)) = new.remove(key).map(Item::into_value) {
                    self.file.insert(key, Item::Value(value));
                }
            }
        }
        need_small(self.text().len())?;
        Ok(renamed)
    }

    fn change(
        &mut self,
        part: &Part,
        changes: &[Change],
    ) -> Result<Vec<(String, String)>, Refusal> {
        let before = self.entries(part);
        let (mut renamed, root) = (Vec::new(), self.file.as_item_mut());
        for Change { entry, field, value } in changes {
            let entry = before.iter().find(|it| it.index == *entry).ok_or_else(no_such_edit)?;
            let path = entry.path.join(part.key(*field).ok_or_else(no_such_edit)?);
            if *field == Field::Name || (*field != Field::Text && !value.is_empty()) {
                need_name(value)?;
            }
            if *field == Field::Name {
                renamed.push((entry.name().to_owned(), value.clone()));
                let has_new_short =
                    |it: &Change| (it.entry, it.field) == (entry.index, Field::Short);
                before_renaming(root, part, entry, value, changes.iter().any(has_new_short))?;
            }
            match part.entries {
                Entries::Rows(..) => {}
                _ if value.is_empty() && *field != Field::Text => path.remove(root),
                _ => path.set(root, value),
            }
        }
        self.need_no_clash(part, &before, &renamed)?;
        self.rename_references(part, &before, &renamed);

        let mut words = Glossary::default();
        if let Entries::Listed(_) | Entries::Fixed(..) = part.entries {
            let after = self.entries(part);
            before
                .iter()
                .zip(&after)
                .for_each(|(old, new)| add_nickname(&mut words, part, old, new));
        }
        for (old, new) in &renamed {
            match part.entries {
                Entries::Titles(_) => words.add_title(old, new),
                _ if part.key(Field::Title).is_some() => {}
                _ => words.add_name(old, new),
            }
        }
        self.reword(words);
        Ok(renamed)
    }

    /// Things that one key may name need names of their own, even if they are of two parts.
    fn need_no_clash(
        &self,
        part: &Part,
        before: &[Entry],
        renamed: &[(String, String)],
    ) -> Result<(), Refusal> {
        let is_akin = |other: &&Part| match (part.entries, other.entries) {
            _ if other.name == part.name => false,
            (Entries::Rows(own, ..), Entries::Rows(theirs, ..)) => own == theirs,
            _ => other.references.iter().any(|path| part.references.contains(path)),
        };
        let akin = self.world.parts.iter().filter(is_akin).flat_map(|other| self.entries(other));
        let stays = |entry: &&Entry| renamed.iter().all(|(old, _)| old != entry.name());
        let others = akin.chain(before.iter().filter(stays).cloned());
        let mut taken: BTreeSet<String> = others.map(|entry| names::key(entry.name())).collect();
        match renamed.iter().find(|(_, new)| !taken.insert(names::key(new))) {
            Some((old, new)) => Err(Refusal::unreadable(format!(
                "{old} cannot be called \"{new}\", since another has that name. Rename one of them."
            ))),
            None => Ok(()),
        }
    }

    fn rename_references(&mut self, part: &Part, before: &[Entry], renamed: &[(String, String)]) {
        let by_key: BTreeMap<String, &str> =
            renamed.iter().map(|(old, new)| (names::key(old), new.as_str())).collect();
        let root = self.file.as_item_mut();
        if let Entries::Rows(lists, ..) = part.entries {
            rewrite(root, lists, |list| Some(entries::with_cells_renamed(list, &by_key)));
        }
        let new_name = |old: &str| by_key.get(&names::key(old)).map(|new| (*new).to_owned());
        for pattern in part.references {
            if pattern.starts_with("options.") {
                // An option may give only the start of a name.
                let whole = |it: &str| names::position("name", it, before.iter().map(Entry::name));
                rewrite(root, pattern, |typed| new_name(before[whole(typed).ok()?].name()));
            } else if !pattern.ends_with('.') {
                rewrite(root, pattern, new_name);
            } else if let Some(table) = Path::new(pattern).table(root) {
                let all: Vec<_> =
                    table.iter().map(|(key, it)| (key.to_owned(), it.clone())).collect();
                table.clear();
                for (key, item) in all {
                    table.insert(&new_name(&key).unwrap_or(key), item);
                }
            }
        }
    }

    fn prose(&self) -> Vec<Path> {
        let root = self.file.as_item();
        let fixed = HEADER.iter().chain(&COMMON_PROSE).chain(self.world.prose);
        let mut paths: Vec<Path> = fixed.flat_map(|pattern| Path::all(root, pattern)).collect();
        for part in self.world.parts {
            if let Some(key) = part.key(Field::Text) {
                paths.extend(self.entries(part).iter().map(|entry| entry.path.join(key)));
            }
        }
        paths
    }

    /// Every name, long and short, that the prose may mention.
    fn names(&self) -> Vec<String> {
        let entries = self.world.parts.iter().flat_map(|part| self.entries(part));
        let is_name = |(field, _): &(Field, String)| *field != Field::Text;
        entries.flat_map(|entry| entry.values).filter(is_name).map(|(_, name)| name).collect()
    }

    /// Has the prose and the comments follow new names.
    fn reword(&mut self, mut words: Glossary) {
        if words.is_empty() {
            return;
        }
        self.names().iter().for_each(|name| words.keep(name));
        for path in self.prose() {
            let root = self.file.as_item_mut();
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
        for (mut key, item) in self.file.iter_mut() {
            comment(key.leaf_decor_mut());
            item.as_table_mut().into_iter().for_each(|table| comment(table.decor_mut()));
            let tables = item.as_array_of_tables_mut().into_iter().flat_map(|all| all.iter_mut());
            tables.for_each(|table| comment(table.decor_mut()));
        }
    }

    /// The words with a capital that the prose has in mid-sentence, and that are in no name.
    pub fn other_names(&self) -> BTreeSet<String> {
        let is_gap = |letter: char| !letter.is_alphanumeric();
        let names = self.names();
        let known: BTreeSet<&str> = names.iter().flat_map(|name| name.split(is_gap)).collect();
        let (paths, mut found) = (self.prose(), BTreeSet::new());
        for text in paths.iter().skip(1).filter_map(|path| path.text(self.file.as_item())) {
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
}

fn rewrite(root: &mut Item, pattern: &'static str, change: impl Fn(&str) -> Option<String>) {
    for path in Path::all(root, pattern) {
        if let Some(new) = path.text(root).and_then(&change) {
            path.set(root, new);
        }
    }
}

/// Checks a new name, and sees to the keys that went with the old one.
fn before_renaming(
    root: &mut Item,
    part: &Part,
    entry: &Entry,
    name: &str,
    has_new_short: bool,
) -> Result<(), Refusal> {
    if matches!(part.entries, Entries::Rows(..))
        && (name.contains(SEPARATORS) || name.contains('"'))
    {
        let why = format!("\"{name}\" goes in a list, so it can have none of , ; | and \".");
        return Err(Refusal::unreadable(why));
    }
    if let Some(path) = part.first_name.map(|key| entry.path.join(key))
        && path.get(root).is_none()
    {
        path.set(root, entry.name());
    }
    if let Some((key, short)) = part.key(Field::Short).zip(entry.get(Field::Short))
        && !has_new_short
        && !name.contains(short)
    {
        entry.path.join(key).remove(root);
    }
    Ok(())
}

/// What the prose calls something besides its name: a short name, a leader's title, or the last
/// word of the name of someone who has no short one.
fn add_nickname(words: &mut Glossary, part: &Part, old: &Entry, new: &Entry) {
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
