#[deprecated(note = "renamed to `AuditError`")]
pub use crate::ledger::AuditError as Breach;
#[deprecated(note = "renamed to `DiceState`")]
pub use crate::ledger::DiceState as Cup;
#[deprecated(note = "renamed to `ForcedDice`")]
pub use crate::ledger::ForcedDice as Rig;
