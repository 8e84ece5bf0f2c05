//! How the carried items are stored. A scenario can hand one out a quarter of a million times, so a
//! hoard stores each kind once, and refers to it by number.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{HeldItem, Item, PersonId};

/// More items than this are a hoard.
const PLAIN: usize = 2_000;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Entry {
    One(HeldItem),
    Hoard { kinds: Vec<Arc<Item>>, bags: Vec<(PersonId, Vec<usize>)> },
}

pub fn serialize<S: Serializer>(items: &[HeldItem], to: S) -> Result<S::Ok, S::Error> {
    if items.len() <= PLAIN {
        return items.serialize(to);
    }
    let (mut kinds, mut by_name) = (Vec::new(), BTreeMap::new());
    let mut bags = Vec::new();
    for run in items.chunk_by(|a, b| a.by == b.by) {
        let mut bag = Vec::with_capacity(run.len());
        for HeldItem { item, .. } in run {
            let number = by_name.entry(&item.name).or_insert(kinds.len());
            if kinds.get(*number) != Some(item) {
                *number = kinds.len();
                kinds.push(item.clone());
            }
            bag.push(*number);
        }
        bags.push((run[0].by, bag));
    }
    [Entry::Hoard { kinds, bags }].as_slice().serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<HeldItem>, D::Error> {
    let mut items = Vec::new();
    for entry in Vec::<Entry>::deserialize(from)? {
        match entry {
            Entry::One(held) => items.push(held),
            Entry::Hoard { kinds, bags } => {
                for (by, bag) in bags {
                    for number in bag {
                        let item =
                            kinds.get(number).ok_or_else(|| D::Error::custom("unlisted item"))?;
                        items.push(HeldItem { by, item: item.clone() });
                    }
                }
            }
        }
    }
    Ok(items)
}
