//! House options, listed and set by name through their serde form.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Command, Refusal};
use crate::text::{either, names};

fn table<O: Serialize>(options: &O) -> Map<String, Value> {
    match serde_json::to_value(options) {
        Ok(Value::Object(table)) => table,
        _ => Map::new(),
    }
}

/// Each option with its value, by name.
pub fn list<O: Serialize>(options: &O) -> Vec<(String, String)> {
    let shown = |value: Value| match value {
        Value::String(text) => text,
        Value::Null => "none".to_owned(),
        other => other.to_string(),
    };
    table(options).into_iter().map(|(name, value)| (name, shown(value))).collect()
}

/// The words that an option can be set to, if it is a flag or an enum.
pub(crate) fn words<O: Serialize + DeserializeOwned>(options: &O, name: &str) -> Vec<String> {
    let mut table = table(options);
    if let Some(Value::Bool(_)) = table.insert(name.to_owned(), Value::from("?")) {
        return vec![true.to_string(), false.to_string()];
    }
    // Serde lists an enum's variants only when it refuses another.
    let error = serde_json::from_value::<O>(Value::Object(table)).err().map(|it| it.to_string());
    let known = error.as_deref().and_then(super::source::unknown_and_known);
    known.into_iter().flat_map(|(_, known)| known).map(str::to_owned).collect()
}

/// The options with one of them, named exactly, set to what was typed.
pub fn changed<O: Serialize + DeserializeOwned>(
    options: &O,
    name: &str,
    typed: &str,
) -> Result<O, Refusal> {
    let mut table = table(options);
    let readings = match table.get(name) {
        Some(Value::Bool(_)) => vec![Value::from(Command::parse_flag(name, typed)?)],
        _ => {
            let mut readings =
                vec![Value::from(typed.trim()), Value::from(typed.trim().to_lowercase())];
            readings.extend(Command::parse_number(name, typed).map(Value::from));
            if names::same(typed, "none") {
                readings.insert(0, Value::Null);
            }
            readings
        }
    };
    let mut wanted = "a whole number that suits it".to_owned();
    for reading in readings {
        table.insert(name.to_owned(), reading);
        match serde_json::from_value(Value::Object(table.clone())) {
            Ok(options) => return Ok(options),
            Err(error) => {
                if let Some((_, known)) = super::source::unknown_and_known(&error.to_string()) {
                    wanted = either(known);
                } else if let Some((_, text)) = error
                    .to_string()
                    .rsplit_once(", expected ")
                    .filter(|(_, text)| text.contains(" such as "))
                {
                    text.clone_into(&mut wanted);
                }
            }
        }
    }
    Err(Refusal::value(name, typed, wanted))
}
