//! The log of a campaign, its dice, and the audit of both. `docs/dice.md` is the specification.

mod chain;
mod entry;
mod export;
mod replay;
mod rolls;
mod verify;

pub use chain::{canonical, commitment, digest, link, salt};
pub use entry::{Act, Entry, perform};
pub use export::{Export, ExportedEntry, ExportedMember, FORMAT, MAX_EXPORT_BYTES, ReadError};
pub use replay::replay;
pub use rolls::{DiceState, ForcedDice, Roll, Roller};
pub use verify::{Audit, AuditError, verify};

pub use crate::compat::ledger::*;
