#[deprecated(note = "an internal limit")]
pub const MOST_ROWS: usize = crate::report::MAX_ROWS;
