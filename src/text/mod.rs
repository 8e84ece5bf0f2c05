//! Text as the whole program handles it: literal by default, styled only by marks.

pub(crate) mod clean;
pub(crate) mod colour;
mod decode;
pub(crate) mod faces;
pub(crate) mod glossary;
mod markdown;
mod marks;
pub mod names;
pub(crate) mod outline;
mod phrase;
pub(crate) mod prose;
pub mod words;
pub(crate) mod workbook;

pub use decode::{DecodeError, MAX_FILE_BYTES, decode, decode_up_to};
pub use markdown::from_markdown;
pub(crate) use marks::{Piece, die, pieces, prose, prose_in, small};
pub use marks::{
    Span, Style, block, bold, channel, code, countdown, italic, moment, plain, spans, time_of_day,
    unmarked,
};
pub use phrase::{capital, count, either, list, percent, shorten};
pub use words::typed;
