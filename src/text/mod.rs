//! Text as the whole program handles it: literal by default, styled only by marks.

mod decode;
mod marks;
pub mod names;
mod phrase;
pub mod words;

pub use decode::{DecodeError, MAX_FILE_BYTES, decode};
pub use marks::{Span, Style, block, bold, channel, code, countdown, italic, moment, plain, spans, unmarked};
pub use phrase::{capital, count, either, list, percent, shorten};
pub use words::typed;
