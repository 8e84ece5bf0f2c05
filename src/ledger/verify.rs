//! What an audit finds, and the audit of an export that is in memory.

use super::audit::{Rejected, audit};
use super::reader::{ExportFile, Limits};
use super::{DiceState, Entry, Export};
use crate::rules::Registry;

/// The first thing found wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{what}", .entry.map(|number| format!("entry {number}: ")).unwrap_or_default())]
pub struct AuditError {
    /// Counted from 0.
    pub entry: Option<usize>,
    pub what: String,
}

impl AuditError {
    pub(super) fn at(entry: usize, what: impl Into<String>) -> Self {
        Self { entry: Some(entry), what: what.into() }
    }

    pub(super) fn general(what: impl Into<String>) -> Self {
        Self { entry: None, what: what.into() }
    }
}

/// What the audit of a valid export found.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    pub entries: Vec<Entry>,
    /// The hash that the seed must have.
    pub commitment: String,
    pub checked_rolls: usize,
    pub set_rolls: usize,
    /// Rolled under a seed that has not been revealed.
    pub sealed_rolls: usize,
    /// It was played in a script or at the terminal, where dice can be set freely.
    pub rehearsal: bool,
    /// False if it was played under other rules than these. Its state is then unchecked.
    pub replayed: bool,
    /// The entry whose hash is the posted head.
    pub head_at: Option<usize>,
    /// The state of the dice after the last entry.
    pub cup: DiceState,
}

/// Checks all that can be checked of an export. Look at [`Audit::replayed`] before trusting its state.
pub fn verify(
    export: &Export,
    registry: &Registry,
    posted_head: Option<&str>,
) -> Result<Audit, AuditError> {
    let json =
        serde_json::to_vec(export).map_err(|error| AuditError::general(error.to_string()))?;
    let mut entries = Vec::new();
    let found = ExportFile::new(&json, Limits::PROGRAM)
        .map_err(Rejected::from)
        .and_then(|file| audit(&file, registry, posted_head, |_, entry, _| entries.push(entry)));
    match found {
        Ok(found) => Ok(Audit { entries, ..found.audit }),
        Err(Rejected::Wrong(error)) => Err(error),
        Err(other) => Err(AuditError::general(other.to_string())),
    }
}
