//! The hashes. They are published, so they never change.

use serde_json::Value;
use sha2::{Digest, Sha256};

pub fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// What the start publishes in place of the seed.
pub fn commitment(seed: &str) -> String {
    digest(seed)
}

/// Without it, a posted head would let players try out guesses at each other's orders.
pub fn salt(seed: &str, number: u64) -> String {
    digest(&format!("{seed}|salt|{number}"))
}

/// The head of the chain after one more entry.
pub fn link(head: &str, salt: &str, body: &str) -> String {
    digest(&format!("{head}|{salt}|{body}"))
}

/// JSON with sorted keys and no spaces, so that saving an export anew does not change its hashes.
pub fn canonical(mut value: Value) -> String {
    value.sort_all_objects();
    value.to_string()
}
