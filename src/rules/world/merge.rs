//! Carrying a change of the scenario over to a lobby that has moved on from it.
//!
//! A state names its pieces by position, and an edit moves none. So whatever differs between the old
//! file's first state and the new file's can be set in the lobby, and its seats, rolls, options and
//! orders stay as they are.

use serde_json::Value;

/// Changes `now` as `old` was changed to `new`. A value that the lobby has changed too is kept.
pub(super) fn merge(now: &mut Value, old: &Value, new: &Value) {
    match (now, old, new) {
        _ if old == new => {}
        (Value::Object(now), Value::Object(old), Value::Object(new)) => {
            now.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
            for (key, new) in new {
                match (now.get_mut(key), old.get(key)) {
                    (Some(now), Some(old)) => merge(now, old, new),
                    (None, None) => drop(now.insert(key.clone(), new.clone())),
                    (Some(_), None) | (None, Some(_)) => {}
                }
            }
        }
        (Value::Array(now), Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            now.iter_mut()
                .zip(old.iter().zip(new))
                .for_each(|(now, (old, new))| merge(now, old, new));
        }
        (now, ..) if now == old || old.is_array() => now.clone_from(new),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_lobby_keeps_what_it_has_added_and_changed() {
        let old = json!({ "people": [{ "name": "Ann", "short": "A" }], "days": 3, "home": "Ar" });
        let new = json!({ "people": [{ "name": "Bea", "she": true }], "days": 3, "home": "Ur" });
        let people = json!([{ "name": "Ann", "short": "A", "seat": 0 }, { "name": "Cy" }]);
        let mut now = json!({ "people": people, "days": 9, "home": "Cos" });
        merge(&mut now, &old, &new);
        let people = json!([{ "name": "Bea", "she": true, "seat": 0 }, { "name": "Cy" }]);
        assert_eq!(now, json!({ "people": people, "days": 9, "home": "Cos" }));
    }
}
