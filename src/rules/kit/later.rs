//! Storing house options that came after the first release.

use serde::{Serialize, Serializer};
use serde_json::Value;

/// Stores options without those of `later` that have their defaults, so that an old state is stored
/// as it was. They cannot skip themselves, since they are listed by their serde form.
pub(crate) fn store<O: Serialize + Default, S: Serializer>(
    options: &O,
    is_later: impl Fn(&str) -> bool,
    to: S,
) -> Result<S::Ok, S::Error> {
    let table = |options| serde_json::to_value(options).map_err(serde::ser::Error::custom);
    let (usual, mut all): (Value, Value) = (table(&O::default())?, table(options)?);
    if let Value::Object(all) = &mut all {
        all.retain(|name, value| !is_later(name) || usual.get(name) != Some(value));
    }
    all.serialize(to)
}
