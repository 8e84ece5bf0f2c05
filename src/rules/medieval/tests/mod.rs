mod lists;
mod play;
mod scenarios;

use super::Medieval;
use super::info::ROSES;
use crate::rules::kit::scenario::Source;
use crate::rules::seam::{Diagnostic, Rules};

fn open(text: &str) -> Result<Medieval, Vec<Diagnostic>> {
    Medieval::open(&Source::parse(text)?)
}

fn roses() -> Medieval {
    open(ROSES).unwrap()
}
