//! A scenario with its pictures: taking one in, and packing a campaign's world as one.

mod dressing;
mod files;
mod packing;

pub(crate) use self::dressing::{Dressing, MAP_LABEL, pictures_named, take_map};
use self::files::Files;
pub(crate) use self::files::{MAX_ZIP_BYTES, is_bundle, zip};
pub(crate) use self::packing::pack;
use crate::rules::seam::source::MAX_FAULTS;
use crate::rules::seam::{Diagnostic, Refusal};
use crate::text::decode;

#[derive(Default)]
pub(crate) struct Bundle {
    /// With the size and id of its map's picture written in, on the line that names it.
    pub text: String,
    pub dressing: Dressing,
    /// Of its pictures and its cast.
    pub faults: Vec<Diagnostic>,
}

impl Bundle {
    /// From a TOML file, or a zip that holds one. It decodes pictures, so call it on a worker.
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        let (text, mut files) =
            if is_bundle(bytes) { Files::unzip(bytes)? } else { (decode(bytes)?, Files::none()) };
        let mut bundle = Self { text, ..Self::default() };
        bundle.dressing = Dressing::read(&mut bundle.text, &mut files, &mut bundle.faults)?;
        Ok(bundle)
    }
}

/// What a rule set made of a scenario, unless either has faults. They are then given together.
pub(crate) fn judged<T>(
    opened: Result<T, Vec<Diagnostic>>,
    mut faults: Vec<Diagnostic>,
) -> Result<T, Vec<Diagnostic>> {
    if faults.is_empty() {
        return opened;
    }
    faults.extend(opened.err().unwrap_or_default());
    faults.sort_by_key(|fault| fault.line.unwrap_or(usize::MAX));
    if faults.len() > MAX_FAULTS {
        faults.truncate(MAX_FAULTS);
        faults.push(Diagnostic::new(
            None,
            "The file has more faults.",
            "Fix these, and try again.",
        ));
    }
    Err(faults)
}
