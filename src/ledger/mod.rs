//! The log of a campaign, its dice, and the audit of both. `docs/dice.md` is the specification.

mod audit;
mod chain;
mod desk;
mod entry;
mod export;
mod findings;
mod head;
mod json;
mod reader;
mod replay;
mod rolls;
mod tally;
mod throws;
mod verify;
mod world;
mod writer;

pub use chain::{canonical, commitment, digest, link, salt};
pub use entry::{Act, Entry, perform};
pub use export::{Export, ExportedEntry, ExportedMember, FORMAT, MAX_EXPORT_BYTES, ReadError};
pub use replay::replay;
pub use rolls::{DiceState, ForcedDice, Roll, Roller};
pub use verify::{Audit, AuditError, verify};

pub(crate) use audit::{Rejected, audit};
pub(crate) use findings::Findings;
pub(crate) use head::read_head;
pub(crate) use reader::{ExportFile, FileError, Header, Limits, Link};
pub(crate) use rolls::{GM_ROLL, GM_ROLLED};
pub(crate) use writer::{ExportWriter, Parcel};

pub use crate::compat::ledger::*;
