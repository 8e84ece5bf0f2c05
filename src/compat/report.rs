#[deprecated(note = "an internal limit")]
pub const MOST_ROWS: usize = crate::report::MAX_ROWS;

pub(crate) mod chronicle {
    #[deprecated(note = "renamed to `LuckTotal`")]
    pub use crate::report::chronicle::LuckTotal as Fortune;
}
