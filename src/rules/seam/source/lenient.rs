//! Deserializing TOML so that one fault does not hide the next.
//!
//! Serde stops at its first error. So each error is noted with a way round it, and reading starts
//! again: a key that is wrong is left out, and a value that must be there gets a blank stand-in.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::Range;

use serde::de::value::StrDeserializer;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess,
    Visitor,
};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::explain::explain;
use super::{MAX_FAULTS, is_slip, line_at};
use crate::rules::seam::{Command, Diagnostic};
use crate::text::names;

type Value<'a> = &'a Spanned<DeValue<'a>>;
type Fields = &'static [&'static str];

const STAND_IN: Range<usize> = usize::MAX..usize::MAX;

/// Whether a value was made up, for one that is missing or wrong and has its fault already.
pub(crate) fn is_stand_in<T>(value: &Spanned<T>) -> bool {
    value.span() == STAND_IN
}

/// What was wrong with a file's keys and types.
#[derive(Default)]
pub(crate) struct Flaws {
    pub(crate) faults: Vec<Diagnostic>,
    /// The keys of which some value is missing or could not be read.
    pub(crate) unread: BTreeSet<String>,
}

/// Fails only if the faults are too many to go on.
pub fn read<T: DeserializeOwned>(
    text: &str,
    root: Spanned<DeTable>,
) -> Result<(T, Flaws), Vec<Diagnostic>> {
    let root = Spanned::new(root.span(), DeValue::Table(root.into_inner()));
    let detours = RefCell::new(Detours::default());
    let read = loop {
        match T::deserialize(Node { value: Some(&root), key: "", detours: &detours }) {
            Err(Slip::Noted) if detours.borrow().faults.len() <= MAX_FAULTS => {}
            Ok(read) => break Some(read),
            Err(Slip::Noted | Slip::Stuck) => break None,
            Err(other) => {
                detours.borrow_mut().fault(0, other.to_string());
                break None;
            }
        }
    };
    let Detours { faults, unread, .. } = detours.into_inner();
    let explained = |(at, message): (usize, String)| {
        let (cause, hint) = explain(&message);
        Diagnostic::new(Some(line_at(text, at)), cause, hint)
    };
    let faults = faults.into_iter().map(explained).collect();
    match read {
        Some(read) => Ok((read, Flaws { faults, unread })),
        None => Err(faults),
    }
}

#[derive(Debug, thiserror::Error)]
enum Slip {
    #[error("{0}")]
    Said(String),
    #[error("missing field `{0}`")]
    Missing(&'static str),
    #[error("there is a way round it")]
    Noted,
    #[error("there is no way round it")]
    Stuck,
}

impl de::Error for Slip {
    fn custom<T: Display>(message: T) -> Self {
        Self::Said(message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }
}

/// What earlier readings have met. Values are known by their addresses, since spans can be shared.
#[derive(Default)]
struct Detours {
    /// Serde's complaints, by their place in the text.
    faults: BTreeSet<(usize, String)>,
    unread: BTreeSet<String>,
    /// Values that cannot be read.
    bad: BTreeSet<usize>,
    /// The values of unknown keys, with the key that a slip of the pen was meant for.
    misnamed: BTreeMap<usize, Option<&'static str>>,
    /// The keys that a struct has turned out to need.
    needed: BTreeSet<(Fields, &'static str)>,
}

impl Detours {
    fn fault(&mut self, at: usize, message: String) {
        if self.faults.len() <= MAX_FAULTS {
            self.faults.insert((at, message));
        }
    }
}

fn address(value: Value) -> usize {
    std::ptr::from_ref(value).addr()
}

/// A value of the file, or with `None` a stand-in.
#[derive(Clone, Copy)]
struct Node<'a> {
    value: Option<Value<'a>>,
    /// The nearest key above it.
    key: &'a str,
    detours: &'a RefCell<Detours>,
}

impl<'a> Node<'a> {
    fn inner(self) -> Option<&'a DeValue<'a>> {
        self.value.map(Spanned::get_ref)
    }

    fn text(self) -> Option<&'a str> {
        self.inner()?.as_str().map(str::trim)
    }

    /// Reads it, and takes the blame for any error that nothing inside it has taken.
    fn read<S: DeserializeSeed<'a>>(mut self, seed: S) -> Result<S::Value, Slip> {
        self.value = self.value.filter(|it| !self.detours.borrow().bad.contains(&address(it)));
        seed.deserialize(self).map_err(|slip| match (slip, self.value) {
            (slip @ (Slip::Noted | Slip::Stuck), _) => slip,
            (_, None) => Slip::Stuck,
            (slip, Some(value)) => {
                let mut detours = self.detours.borrow_mut();
                // Serde knows a date only as a map.
                let found =
                    if value.get_ref().is_datetime() { "type: a date" } else { "type: a table" };
                detours.fault(value.span().start, slip.to_string().replace("type: map", found));
                detours.bad.insert(address(value));
                detours.unread.insert(self.key.to_owned());
                Slip::Noted
            }
        })
    }

    fn table<V: Visitor<'a>>(self, fields: Option<Fields>, visitor: V) -> Result<V::Value, Slip> {
        let (mut entries, mut left_out) = (Vec::new(), Vec::new());
        let detours = self.detours.borrow();
        for (key, value) in self.inner().and_then(DeValue::as_table).into_iter().flatten() {
            let misnamed = detours.misnamed.get(&address(value)).copied();
            let Some(name) = misnamed.unwrap_or(Some(key.get_ref())) else { continue };
            // A struct has a default for it, or asks for it.
            if fields.is_some() && detours.bad.contains(&address(value)) {
                left_out.push(name);
            } else {
                entries.push((key.span().start, Node { value: Some(value), key: name, ..self }));
            }
        }
        let lacking = detours.needed.iter().filter(|(of, key)| {
            Some(*of) == fields && entries.iter().all(|(_, node)| node.key != *key)
        });
        let lacking: Vec<_> = lacking.map(|(_, key)| *key).collect();
        drop(detours);
        entries.extend(lacking.iter().map(|&key| (0, Node { value: None, key, ..self })));
        match (visitor.visit_map(Entries { entries, next: 0, fields }), fields) {
            // Only now is it known that none of them is there under a misspelling.
            (Ok(read), _) => {
                let mut detours = self.detours.borrow_mut();
                for key in lacking {
                    if let Some(table) = self.value.filter(|_| !left_out.contains(&key)) {
                        detours.fault(table.span().start, Slip::Missing(key).to_string());
                    }
                    detours.unread.insert(key.to_owned());
                }
                Ok(read)
            }
            (Err(Slip::Missing(key)), Some(fields))
                if self.detours.borrow_mut().needed.insert((fields, key)) =>
            {
                Err(Slip::Noted)
            }
            (read, _) => read,
        }
    }
}

/// A method for each kind of whole number, which may be quoted or written as 4.0.
macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Slip> {
            match number(self).filter(|it| it.fract() == 0.0 && it.abs() < 1e15) {
                Some(whole) => visitor.visit_i64(whole as i64),
                None => self.deserialize_any(visitor),
            }
        }
    )*};
}

/// The number in a value that is not one of TOML's integers.
fn number(node: Node) -> Option<f64> {
    let written = match node.inner() {
        None => "0",
        Some(DeValue::Float(number)) => number.as_str(),
        Some(_) => node.text()?,
    };
    // In much of Europe "1.000" is a thousand.
    let is_ambiguous = written.ends_with(".000");
    written.parse().ok().filter(|number: &f64| number.is_finite() && !is_ambiguous)
}

impl<'a> Deserializer<'a> for Node<'a> {
    type Error = Slip;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Slip> {
        match self.value {
            None => visitor.visit_str(""),
            Some(value) => match value.get_ref() {
                DeValue::Table(_) => self.table(None, visitor),
                DeValue::Array(items) => visitor
                    .visit_seq(Items(items.iter().map(|it| Node { value: Some(it), ..self }))),
                _ => ValueDeserializer::from(value.clone()).deserialize_any(visitor).map_err(said),
            },
        }
    }

    whole_numbers! {
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Slip> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Slip> {
        match number(self) {
            Some(number) => visitor.visit_f64(number),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Slip> {
        let quoted = self.text().and_then(|text| Command::parse_flag(self.key, text).ok());
        match quoted.or(self.value.is_none().then_some(false)) {
            Some(flag) => visitor.visit_bool(flag),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Slip> {
        if self.value.is_some() { visitor.visit_some(self) } else { visitor.visit_none() }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Slip> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Slip> {
        self.deserialize_tuple(0, visitor)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, len: usize, visitor: V) -> Result<V::Value, Slip> {
        match self.value {
            Some(_) => self.deserialize_any(visitor),
            None => visitor.visit_seq(Items(std::iter::repeat_n(self, len))),
        }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Slip> {
        if self.value.is_some() { self.deserialize_any(visitor) } else { self.table(None, visitor) }
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        fields: Fields,
        visitor: V,
    ) -> Result<V::Value, Slip> {
        if is_spanned(name) {
            let span = self.value.map_or(STAND_IN, Spanned::span);
            visitor.visit_map(SpannedDeserializer::new(self, span))
        } else if self.inner().is_none_or(DeValue::is_table) {
            self.table(Some(fields), visitor)
        } else {
            self.deserialize_any(visitor)
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        variants: Fields,
        visitor: V,
    ) -> Result<V::Value, Slip> {
        let word = match (self.value, self.text()) {
            (None, _) => variants.first().copied().unwrap_or_default(),
            (_, Some(word)) if variants.contains(&word) => word,
            (_, Some(word)) => variants.iter().find(|it| names::same(it, word)).unwrap_or(&word),
            (Some(value), None) if value.get_ref().is_table() => {
                let table = ValueDeserializer::from(value.clone());
                return table.deserialize_enum(name, variants, visitor).map_err(said);
            }
            (Some(value), None) => {
                let (found, wanted) = (value.get_ref().type_str(), crate::text::either(variants));
                return Err(Slip::Said(format!("{found}, expected {wanted}, in double quotes")));
            }
        };
        visitor.visit_enum(StrDeserializer::new(word))
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        i128 u128 char str string bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, Slip> for Node<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

fn said(error: toml::de::Error) -> Slip {
    Slip::Said(error.message().to_owned())
}

struct Items<I>(I);

impl<'a, I: Iterator<Item = Node<'a>>> SeqAccess<'a> for Items<I> {
    type Error = Slip;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Slip> {
        self.0.next().map(|node| node.read(seed)).transpose()
    }
}

struct Entries<'a> {
    /// Each with the place of its key in the text.
    entries: Vec<(usize, Node<'a>)>,
    next: usize,
    fields: Option<Fields>,
}

impl Entries<'_> {
    /// The absent key that an unknown one is a slip for.
    fn meant_by(&self, unknown: &str) -> Option<&'static str> {
        let written = || self.entries.iter().filter(|(_, node)| node.value.is_some());
        let is_absent = |field: &&str| written().all(|(_, node)| node.key != *field);
        self.fields?.iter().copied().filter(is_absent).find(|field| is_slip(unknown, field))
    }
}

impl<'a> MapAccess<'a> for Entries<'a> {
    type Error = Slip;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Slip> {
        let Some(&(at, node)) = self.entries.get(self.next) else { return Ok(None) };
        seed.deserialize(StrDeserializer::<Slip>::new(node.key)).map(Some).map_err(|slip| {
            let mut detours = node.detours.borrow_mut();
            detours.fault(at, slip.to_string());
            let noted = |value| detours.misnamed.insert(address(value), self.meant_by(node.key));
            if node.value.map(noted) == Some(None) { Slip::Noted } else { Slip::Stuck }
        })
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Slip> {
        let &(_, node) = self.entries.get(self.next).ok_or(Slip::Stuck)?;
        self.next += 1;
        node.read(seed)
    }
}
