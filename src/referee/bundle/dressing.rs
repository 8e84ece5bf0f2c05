//! What a scenario brings that the referee keeps, and no rule set: its pictures and its cast.

use std::collections::{BTreeMap, BTreeSet};

use toml::Spanned;
use toml_edit::{Array, DocumentMut, InlineTable};

use super::files::Files;
use crate::picture::{Picture, Use, size_of_upload};
use crate::referee::campaign::Campaign;
use crate::referee::campaign::cast::{Look, MAX_DESCRIPTION_CHARS, MAX_NAMED, Who};
use crate::referee::pictures;
use crate::referee::transaction::CampaignTx;
use crate::rules::seam::source::extras::{CastKeys, Extras, PictureKey};
use crate::rules::seam::source::{MAX_FAULTS, Source, is_stand_in, unpasted};
use crate::rules::seam::{Diagnostic, Refusal};
use crate::store::{self, Connection};
use crate::text::{clean, names, plain, shorten, unmarked};

/// What the map's picture is stored as, among a campaign's pictures.
pub(crate) const MAP_LABEL: &str = "map";
/// Of all a scenario's pictures, since each must be decoded.
const MAX_MEGAPIXELS: u64 = 100;
/// Of the pictures that are read back from a campaign.
const MAX_STORED_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(crate) struct Dressing {
    pub map: Option<Picture>,
    pub cast: Vec<Role>,
}

pub(crate) struct Role {
    pub name: String,
    pub description: Option<String>,
    pub portrait: Option<Picture>,
}

impl Dressing {
    /// Takes in the pictures that a text names, and writes what its map's is into the text.
    pub(super) fn read(
        text: &mut String,
        files: &mut Files,
        faults: &mut Vec<Diagnostic>,
    ) -> Result<Self, Refusal> {
        let unpasted = unpasted(text);
        // What is not TOML is reported when the scenario is opened.
        let Ok(source) = Source::parse(&unpasted) else { return Ok(Self::default()) };
        let (Extras { map, cast }, _) = source.extras();
        let (pixels, portraits) = (0, BTreeMap::new());
        let mut intake = Intake { source: &source, files, faults, pixels, portraits };
        let mut dressing = Self::default();
        if let Some(key) = map.picture {
            let file = Spanned::new(key.span(), key.get_ref().file().to_owned());
            if let Some((picture, size)) = intake.picture(&file, take_map)? {
                *text = with_picture(&unpasted, file.get_ref(), size, &picture.name)
                    .unwrap_or_else(|| unpasted.clone());
                dressing.map = Some(picture);
            }
        }
        dressing.cast = intake.cast(&cast)?;
        Ok(dressing)
    }

    /// As a campaign has it now, without what has been erased. `text` is its scenario, and `seated`
    /// are more characters, who come before any of the same name.
    pub async fn of_campaign(
        db: &mut Connection,
        campaign: &Campaign,
        text: &str,
        seated: Vec<(String, Look<'_>)>,
    ) -> store::Result<Self> {
        let cast = &campaign.state.cast;
        let named = cast.named().map(|one| (plain(&one.name), cast.look(Who::Named(&one.name))));
        let (mut all, mut seen) = (seated, BTreeSet::new());
        all.extend(named);
        all.retain(|(name, look)| look.about.or(look.portrait).is_some() && seen.insert(key(name)));
        all.truncate(MAX_NAMED);
        let map = match extras(text).map.picture.map(Spanned::into_inner) {
            Some(PictureKey::Taken { id, .. }) => Some(id),
            _ => None,
        };
        let portraits = all.iter().filter_map(|(_, look)| look.portrait.map(plain));
        let wanted: Vec<String> = map.clone().into_iter().chain(portraits).collect();
        let found = pictures::load(db, &wanted, MAX_STORED_BYTES).await?;
        let role = |(name, look): (String, Look)| Role {
            name,
            description: look.about.map(plain),
            portrait: look.portrait.and_then(|name| found.get(&plain(name)).cloned()),
        };
        let map = map.and_then(|id| found.get(&id).cloned());
        Ok(Self { map, cast: all.into_iter().map(role).collect() })
    }

    /// Gives it to a new campaign.
    pub fn put_on(self, tx: &mut CampaignTx) {
        if let Some(picture) = self.map {
            tx.uploads.add_to_scenario(MAP_LABEL, picture);
        }
        for Role { name, description, portrait } in self.cast {
            if let Some(description) = description {
                tx.campaign.state.cast.describe(Who::Named(&name), &description);
            }
            if let Some(portrait) = portrait {
                let stored = tx.uploads.add_to_scenario("portrait", portrait);
                tx.campaign.state.cast.set_portrait(Who::Named(&name), stored);
            }
        }
    }
}

pub(super) fn extras(text: &str) -> Extras {
    Source::parse(&unpasted(text)).map(|source| source.extras().0).unwrap_or_default()
}

/// The files that a scenario's text asks for.
pub(crate) fn pictures_named(text: &str) -> BTreeSet<String> {
    let Extras { map, cast } = extras(text);
    let portraits = cast.into_iter().take(MAX_NAMED).filter_map(|keys| keys.portrait);
    let map = map.picture.map(|key| key.get_ref().file().to_owned());
    map.into_iter().chain(portraits.map(Spanned::into_inner)).collect()
}

/// A map's picture, and its size before it was scaled, in which its pins are measured.
pub(crate) fn take_map(bytes: &[u8]) -> Result<(Picture, [u32; 2]), Refusal> {
    Ok((Picture::read(bytes, Use::Map)?, size_of_upload(bytes)?.into()))
}

/// Every line keeps its number.
fn with_picture(text: &str, file: &str, size: [u32; 2], id: &str) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let mut taken = InlineTable::new();
    taken.insert("file", file.replace('\n', " ").into());
    taken.insert("size", Array::from_iter(size.map(i64::from)).into());
    taken.insert("id", id.into());
    *document.get_mut("map")?.get_mut("picture")? = toml_edit::value(taken);
    Some(document.to_string())
}

/// A name may be all symbols, of which folding leaves nothing.
fn key(name: &str) -> String {
    Some(names::fold(name)).filter(|key| !key.is_empty()).unwrap_or_else(|| name.to_owned())
}

struct Intake<'a, 'b> {
    source: &'a Source<'a>,
    files: &'a mut Files<'b>,
    faults: &'a mut Vec<Diagnostic>,
    pixels: u64,
    /// By the name of the file, since several characters may share one.
    portraits: BTreeMap<String, Option<Picture>>,
}

impl Intake<'_, '_> {
    fn fault<T>(&mut self, at: &Spanned<T>, cause: &str, hint: &str) {
        if self.faults.len() <= MAX_FAULTS && !is_stand_in(at) {
            self.faults.push(self.source.fault(at.span(), unmarked(cause), unmarked(hint)));
        }
    }

    /// Refuses only what is wrong with the zip as a whole.
    fn picture<T>(
        &mut self,
        file: &Spanned<String>,
        take: impl FnOnce(&[u8]) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        let name = shorten(file.get_ref(), 60);
        let Some(bytes) = self.files.find(file.get_ref())? else {
            let hint = match self.files.nearest(&name) {
                Some(near) => format!("Did you mean {}?", shorten(near, 60)),
                None => "Put it in the scenario's folder. On Discord, send them as one zip.".into(),
            };
            self.fault(file, &format!("The picture \"{name}\" is missing."), &hint);
            return Ok(None);
        };
        let (width, height) = size_of_upload(&bytes).unwrap_or_default();
        self.pixels = self.pixels.saturating_add(u64::from(width) * u64::from(height));
        if self.pixels > MAX_MEGAPIXELS * 1_000_000 {
            let cause =
                format!("With \"{name}\", the pictures have over {MAX_MEGAPIXELS} million pixels.");
            self.fault(file, &cause, "Use smaller ones: a portrait is shown 256 pixels wide.");
            return Ok(None);
        }
        let cause = format!("\"{name}\" cannot be used.");
        Ok(take(&bytes).map_err(|why| self.fault(file, &cause, &why.to_string())).ok())
    }

    fn cast(&mut self, all: &[CastKeys]) -> Result<Vec<Role>, Refusal> {
        if let Some(extra) = all.get(MAX_NAMED) {
            let cause = format!("A cast has at most {MAX_NAMED} characters.");
            self.fault(&extra.name, &cause, "Take some out.");
        }
        let (mut cast, mut seen) = (Vec::new(), BTreeSet::new());
        for keys in all.iter().take(MAX_NAMED) {
            let mut name = keys.name.get_ref().trim().to_owned();
            if name.is_empty() {
                self.fault(&keys.name, "This character's name is blank.", "Give it one.");
            }
            clean::text("name", &mut name);
            if !seen.insert(key(&name)) {
                let cause = format!("The cast already has \"{name}\".");
                self.fault(&keys.name, &cause, "Make the two entries one.");
            }
            let description = keys.description.as_ref().and_then(|text| self.description(text));
            let portrait = keys.portrait.as_ref().map(|file| self.portrait(file)).transpose()?;
            cast.push(Role { name, description, portrait: portrait.flatten() });
        }
        Ok(cast)
    }

    fn description(&mut self, written: &Spanned<String>) -> Option<String> {
        let mut text = written.get_ref().trim().to_owned();
        clean::text("about", &mut text);
        if text.chars().count() > MAX_DESCRIPTION_CHARS {
            let hint = format!("Keep it to {MAX_DESCRIPTION_CHARS} characters.");
            self.fault(written, "This description is too long.", &hint);
        }
        (!text.is_empty()).then_some(text)
    }

    fn portrait(&mut self, file: &Spanned<String>) -> Result<Option<Picture>, Refusal> {
        if let Some(known) = self.portraits.get(file.get_ref()) {
            return Ok(known.clone());
        }
        let portrait = self.picture(file, |bytes| Picture::read(bytes, Use::Portrait))?;
        self.portraits.insert(file.get_ref().clone(), portrait.clone());
        Ok(portrait)
    }
}
