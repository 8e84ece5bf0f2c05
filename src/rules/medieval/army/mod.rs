//! Buying an army: the troops, the domain, a list, and its bill (M4 to M12).

pub mod bill;
pub mod domain;
pub mod list;
pub mod reader;
pub mod ready;
mod sheet;
pub mod troops;
