//! Tools that a rule set may use. None of them knows which game it serves.

pub mod canvas;
pub mod contest;
pub mod options;
pub mod scenario;
