//! Who asks, of which campaign, and by what right.

mod caller;
pub mod confirm;
pub mod guards;
pub mod locate;
pub mod mentions;
pub mod old_text;
pub mod parsed;

pub use caller::{Caller, Rights};
pub use parsed::{Handled, NotDone, ParsedRequest};
