//! The hashes. They are published, so they never change.

use serde_json::Value;
use sha2::{Digest, Sha256};

pub fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// The hash of the seed, which is published at the start while the seed stays secret.
pub fn commitment(seed: &str) -> String {
    digest(seed)
}

/// The secret salt of a log entry. Without it, players could test guesses at each other's orders
/// against a posted head.
pub fn salt(seed: &str, number: u64) -> String {
    digest(&format!("{seed}|salt|{number}"))
}

/// The head of the chain after one more entry.
pub fn link(head: &str, salt: &str, body: &str) -> String {
    digest(&format!("{head}|{salt}|{body}"))
}

/// JSON with sorted keys and no spaces, so that reformatting an export does not change its hashes.
pub fn canonical(mut value: Value) -> String {
    value.sort_all_objects();
    value.to_string()
}
