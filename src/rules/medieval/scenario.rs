//! A scenario: the two sides, the domain, the terrain and the house options.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::army::domain::{Domain, Profile, Sale, Terms};
use super::army::list::List;
use super::army::troops::{Extra, Grade, Troop};
use super::army::{reader, ready};
use super::field::grid::{Land, Square, Terrain};
use super::info::ROSES;
use super::scale::Scale;
use crate::rules::kit::scenario::Source;
use crate::rules::seam::Diagnostic;
use crate::text::names::{NameError, same};

const POINTS: std::ops::RangeInclusive<u32> = 30..=120;
const MAX_ARMIES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    Grid,
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub points: u32,
    pub ground: Ground,
    pub domain_limits: bool,
    pub scale: Scale,
    /// The hits that remove a stand (M28).
    pub hits_per_stand: u8,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            points: 60,
            ground: Ground::Grid,
            domain_limits: true,
            scale: Scale::default(),
            hits_per_stand: 2,
        }
    }
}

impl Options {
    /// The options that are out of bounds, each as its name, the cause and the mend.
    pub fn faults(self) -> impl Iterator<Item = (&'static str, String, String)> {
        let bounds = [
            ("points", self.points, POINTS),
            ("hits_per_stand", self.hits_per_stand.into(), 1..=6),
        ];
        bounds.into_iter().filter(|(_, value, bounds)| !bounds.contains(value)).map(
            |(name, value, bounds)| {
                (
                    name,
                    format!("{name} cannot be {value}."),
                    format!("Use {} to {}.", bounds.start(), bounds.end()),
                )
            },
        )
    }
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub name: String,
    pub sides: [House; 2],
    pub domain: Domain,
    pub land: Land,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct House {
    pub name: String,
    /// Ready-made armies, each with the points that it was written for.
    pub armies: Vec<(u32, List)>,
}

impl Scenario {
    pub fn terms(&self, options: Options, total: u32) -> Terms<'_> {
        Terms { domain: &self.domain, limits: options.domain_limits, agreed: options.points, total }
    }

    pub fn ready_made(&self, side: u8, terms: Terms) -> List {
        let house = &self.sides[usize::from(side)];
        ready::army(&house.name, &house.armies, terms)
    }

    /// Why the domain cannot be played with these options, as cause and mend.
    pub fn objection(&self, options: Options) -> Option<(String, String)> {
        let poorest = options.points - 3 * self.terms(options, 0).randomizers();
        let terms = self.terms(options, poorest);
        let fault = (0..2).flat_map(|side| self.ready_made(side, terms).faults(terms)).next()?;
        let cause = format!(
            "A side may have only {poorest} points, and then finds no legal army. {}",
            fault.cause
        );
        Some((cause, "Loosen the domain's least and most stands.".into()))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    options: Options,
    sides: Spanned<Vec<SideKeys>>,
    domain: Option<Spanned<DomainKeys>>,
    terrain: Option<TerrainKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SideKeys {
    name: Spanned<String>,
    #[serde(default)]
    armies: Vec<ArmyKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ArmyKeys {
    points: Spanned<u32>,
    list: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DomainKeys {
    name: String,
    #[serde(default)]
    terrain_pieces: u8,
    troops: Vec<TroopKeys>,
    #[serde(default)]
    extras: Vec<ExtraKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TroopKeys {
    #[serde(rename = "type")]
    troop: Spanned<String>,
    grade: Option<Spanned<String>>,
    #[serde(rename = "move")]
    inches: Option<Spanned<i64>>,
    range: Option<Spanned<i64>>,
    shoots: Option<Spanned<i64>>,
    melee: Option<Spanned<i64>>,
    cost: Option<Spanned<f64>>,
    least: Option<Spanned<i64>>,
    most: Option<Spanned<i64>>,
    armour: Option<bool>,
    #[serde(default)]
    herce: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExtraKeys {
    name: Spanned<String>,
    cost: u8,
    types: Vec<Spanned<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TerrainKeys {
    hills: Vec<Spanned<String>>,
    woods: Vec<Spanned<String>>,
    marsh: Vec<Spanned<String>>,
    streams: Vec<Spanned<String>>,
}

pub fn read(source: &Source) -> Result<(Scenario, Options), Vec<Diagnostic>> {
    let file: File = source.read()?;
    let roses = if file.domain.is_none() || file.terrain.is_none() {
        Some(read(&Source::parse(ROSES)?)?.0)
    } else {
        None
    };
    let mut reader = Reader { source, faults: Vec::new() };
    let options = file.options;
    let land = file
        .terrain
        .as_ref()
        .map(|keys| reader.land(keys))
        .or(roses.as_ref().map(|roses| roses.land.clone()));
    // The built-in armies come with the built-in domain.
    let roses = roses.filter(|_| file.domain.is_none());
    let domain = file.domain.as_ref().map(|keys| reader.domain(keys));
    let domain = domain.or(roses.as_ref().map(|roses| roses.domain.clone()));
    let (Some(domain), Some(land), [south, north]) =
        (domain, land, file.sides.get_ref().as_slice())
    else {
        reader.fault(
            &file.sides,
            "A battle has exactly two sides.",
            "Write two [[sides]], each with a name.",
        );
        return Err(reader.faults);
    };
    if same(south.name.get_ref(), north.name.get_ref()) {
        reader.fault(&north.name, "Both sides have the same name.", "Give each its own.");
    }
    let built_in = roses.map(|roses| roses.sides.to_vec()).unwrap_or_default();
    let sides = [south, north].map(|keys| reader.house(keys, &domain, options, &built_in));
    let scenario = Scenario { name: source.name(), sides, domain, land };
    reader.faults.extend(
        options
            .faults()
            .map(|(name, cause, mend)| Diagnostic::new(source.option_line(name), cause, mend)),
    );
    if let Some((cause, mend)) =
        reader.faults.is_empty().then(|| scenario.objection(options)).flatten()
    {
        reader.faults.push(Diagnostic::new(
            file.domain.map(|keys| source.line(keys.span())),
            cause,
            mend,
        ));
    }
    if reader.faults.is_empty() { Ok((scenario, options)) } else { Err(reader.faults) }
}

struct Reader<'a> {
    source: &'a Source<'a>,
    faults: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn fault<T>(&mut self, at: &Spanned<T>, cause: impl Into<String>, mend: impl Into<String>) {
        // Finding a line means counting through the file, and nobody reads a thousand faults.
        if self.faults.len() < 50 {
            self.faults.push(self.source.fault(at.span(), cause, mend));
        }
    }

    fn word<T>(
        &mut self,
        word: &Spanned<String>,
        parse: fn(&str) -> Result<T, NameError>,
    ) -> Option<T> {
        parse(word.get_ref()).map_err(|error| self.fault(word, error.to_string(), "")).ok()
    }

    fn number(
        &mut self,
        key: &str,
        value: &Option<Spanned<i64>>,
        least: i64,
        most: i64,
    ) -> Option<i64> {
        let value = value.as_ref()?;
        if !(least..=most).contains(value.get_ref()) {
            self.fault(
                value,
                format!("{key} cannot be {}.", value.get_ref()),
                format!("Use {least} to {most}."),
            );
        }
        Some((*value.get_ref()).clamp(least, most))
    }

    fn house(
        &mut self,
        keys: &SideKeys,
        domain: &Domain,
        options: Options,
        built_in: &[House],
    ) -> House {
        let name = keys.name.get_ref().trim().to_owned();
        if !(1..=40).contains(&name.chars().count())
            || ["draw", "none", "campaign"].iter().any(|word| same(word, &name))
        {
            self.fault(
                &keys.name,
                "A side cannot have this name.",
                "Use 1 to 40 characters, such as York.",
            );
        }
        if let Some(extra) = keys.armies.get(MAX_ARMIES) {
            self.fault(
                &extra.points,
                format!("{name} has too many armies."),
                format!("Keep {MAX_ARMIES}."),
            );
        }
        let mut armies: Vec<_> = keys
            .armies
            .iter()
            .take(MAX_ARMIES)
            .flat_map(|keys| self.army(keys, domain, options))
            .collect();
        if let Some(house) =
            built_in.iter().find(|house| armies.is_empty() && same(&house.name, &name))
        {
            armies.clone_from(&house.armies);
        }
        House { name, armies }
    }

    fn army(&mut self, keys: &ArmyKeys, domain: &Domain, options: Options) -> Option<(u32, List)> {
        let points = *keys.points.get_ref();
        if !POINTS.contains(&points) {
            self.fault(
                &keys.points,
                format!("An army cannot have {points} points (M9)."),
                "Use 30 to 120.",
            );
            return None;
        }
        let terms = Terms { domain, limits: options.domain_limits, agreed: points, total: points };
        match reader::read(keys.list.get_ref(), terms) {
            Ok(reading) => return Some((points, reading.list)),
            Err(faults) => {
                let (first, last) = (self.source.line(keys.list.span()), keys.list.span().end);
                let last = self.source.line(last..last);
                let placed = |fault: Diagnostic| Diagnostic {
                    line: Some((first + fault.line.unwrap_or(0)).min(last)),
                    ..fault
                };
                self.faults.extend(faults.into_iter().map(placed));
            }
        }
        None
    }

    fn domain(&mut self, spanned: &Spanned<DomainKeys>) -> Domain {
        let keys = spanned.get_ref();
        let (name, terrain_pieces) = (keys.name.clone(), keys.terrain_pieces.min(12));
        let mut domain = Domain { name, terrain_pieces, profiles: Vec::new(), extras: Vec::new() };
        if keys.terrain_pieces > terrain_pieces {
            self.fault(
                spanned,
                "A Warlord has no room for so many terrain_pieces.",
                "Use 0 to 12.",
            );
        }
        for keys in &keys.troops {
            let Some(troop) = self.word(&keys.troop, Troop::parse) else { continue };
            if domain.listed(troop).is_some() {
                self.fault(
                    &keys.troop,
                    format!("The domain lists {} twice.", troop.name()),
                    "Keep one.",
                );
            } else {
                domain.profiles.push(self.profile(troop, keys));
            }
        }
        for keys in &keys.extras {
            let troops =
                keys.types.iter().filter_map(|troop| self.word(troop, Troop::parse)).collect();
            let Some(extra) = self.word(&keys.name, Extra::parse) else { continue };
            domain.extras.push(Sale { extra, cost: keys.cost, troops });
        }
        domain
    }

    fn profile(&mut self, troop: Troop, keys: &TroopKeys) -> Profile {
        let usual = Profile::usual(troop);
        let halves = keys.cost.as_ref().map(|cost| {
            let halves = cost.get_ref() * 2.0;
            if halves.fract() != 0.0 || !(1.0..=20.0).contains(&halves) {
                self.fault(
                    cost,
                    format!("A stand cannot cost {}.", cost.get_ref()),
                    "Use 0.5 to 10, in halves.",
                );
            }
            (halves as u8).clamp(1, 20)
        });
        if keys.herce && troop != Troop::Lb {
            self.fault(&keys.troop, "Only longbows form a herce (M7).", "Take herce out.");
        }
        let least = self.number("least", &keys.least, 0, 60).unwrap_or(0);
        Profile {
            troop,
            grade: keys
                .grade
                .as_ref()
                .and_then(|grade| self.word(grade, Grade::parse))
                .unwrap_or(usual.grade),
            inches: self
                .number("move", &keys.inches, 3, 24)
                .map_or(usual.inches, |inches| inches as u8),
            range: self
                .number("range", &keys.range, 0, 72)
                .map_or(usual.range, |inches| inches as u8),
            shoots: self
                .number("shoots", &keys.shoots, 0, 19)
                .map_or(usual.shoots, |number| number as u8),
            melee: self.number("melee", &keys.melee, -9, 9).map_or(usual.melee, |by| by as i8),
            armour: keys.armour.unwrap_or(usual.armour),
            herce: keys.herce,
            halves: halves.unwrap_or(usual.halves),
            least: least as u16,
            most: self.number("most", &keys.most, least, 240).map(|most| most as u16),
        }
    }

    fn land(&mut self, keys: &TerrainKeys) -> Land {
        let mut land = Land::OPEN;
        let kinds = [
            (Terrain::Hill, &keys.hills),
            (Terrain::Woods, &keys.woods),
            (Terrain::Marsh, &keys.marsh),
            (Terrain::Stream, &keys.streams),
        ];
        for (terrain, area) in
            kinds.into_iter().flat_map(|(kind, areas)| areas.iter().map(move |area| (kind, area)))
        {
            let (from, to) =
                area.get_ref().split_once(['-', ':']).unwrap_or((area.get_ref(), area.get_ref()));
            let (Some(from), Some(to)) = (Square::parse(from), Square::parse(to)) else {
                self.fault(
                    area,
                    "This is no part of the table.",
                    "Write a square from A1 to X16, or two as C7-D9.",
                );
                continue;
            };
            if terrain.is_rough() && [from, to].iter().any(|end| end.y < 2 || end.seen_by(1).y < 2)
            {
                let cause = "The two rows at each side's edge must be open or hill, for its army and camp (M13).";
                self.fault(area, cause, format!("Keep {} to rows 3 to 14.", terrain.name()));
            }
            for y in from.y.min(to.y)..=from.y.max(to.y) {
                (from.x.min(to.x)..=from.x.max(to.x))
                    .for_each(|x| land.set(Square { x, y }, terrain));
            }
        }
        land
    }
}
