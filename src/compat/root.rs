#[deprecated(note = "renamed to `terminal`")]
pub mod table {
    pub use crate::terminal::*;
}
