//! Reading a scenario: two drawings of the map, and the Holds that their letters stand for.

mod world;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::Skyrim;
use super::state::{Hold, Map, Options, Secrets, Sector, Terrain, War};
use super::text::scenario as errors;
use crate::rules::kit::named::Named;
use crate::rules::kit::scenario::{Bound, Checker, MAX_PLACES, NameRule};
use crate::rules::kit::titles::{self, TitleKeys};
use crate::rules::seam::{Diagnostic, Refusal, Source};
use crate::rules::skeleton::Setup;
use crate::text::glossary::Glossary;
use crate::text::names;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    terrain: Spanned<String>,
    ground: Spanned<String>,
    holds: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    options: Options,
    #[serde(default)]
    sides: BTreeMap<String, Spanned<SideKeys>>,
    #[serde(default)]
    titles: TitleKeys,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SideKeys {
    name: Option<Spanned<String>>,
    colour: Option<Spanned<String>>,
}

const HOLD_NAME: NameRule =
    NameRule { what: "Hold", max_chars: 30, reserved: &["none", "draw", "campaign", "unclaimed"] };

struct Row {
    line: usize,
    signs: Vec<char>,
}

impl Setup for Skyrim {
    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let (file, mut checker) = Checker::read::<File>(source)?;
        checker.options(bounds(&file.options));
        let before = checker.found();
        let letters = read_letters(&mut checker, &file);
        let knows_holds = checker.found() == before
            && checker.has_read(&["holds"])
            && letters.values().all(Option::is_some);
        let (terrain, ground) = (rows(source, &file.terrain), rows(source, &file.ground));
        let is_even = check_shape(&mut checker, &file, &terrain, &ground);
        let before = checker.found();
        let (kinds, homes) = read_sectors(&mut checker, &terrain, &ground, &letters);
        if !is_even {
            return Err(checker.give_up());
        }
        let map = Map::new(terrain[0].signs.len(), kinds, homes);
        let capitals = find_capitals(&mut checker, &map, &terrain);
        if capitals.len() < 2 && checker.found() == before && knows_holds {
            checker.error(&file.terrain, errors::too_few_capitals(capitals.len()));
        }
        let (titles, colours) = read_names(&mut checker, &file, &map);

        let chart = Arc::new(super::map::read_chart(&mut checker, &map));
        checker.finish()?;
        let war =
            War { titles, colours, chart, ..War::new(source.name(), map, &capitals, file.options) };
        Ok(Self { war: Arc::new(war), secrets: Secrets::default() })
    }

    fn options(&self) -> &Options {
        &self.war.options
    }

    fn set_options(&mut self, options: Options) -> Result<(), Refusal> {
        Bound::check_all(bounds(&options))?;
        Arc::make_mut(&mut self.war).options = options;
        Ok(())
    }
}

fn bounds(options: &Options) -> [Bound; 7] {
    [
        Bound::new("leaders", options.leaders, 0..=9),
        Bound::new("leader_return", options.leader_return, 0..=1000),
        Bound::new("rounds", options.rounds, 1..=1000),
        Bound::new("leader_guard", options.leader_guard, 0..=5),
        Bound::new("castle_guard", options.castle_guard, 0..=5),
        Bound::new("ultimate_rest", options.ultimate_rest, 1..=1000),
        Bound::new("event_rounds", options.event_rounds, 1..=1000),
    ]
}

/// The scenario's own words, the Holds' names among them, and its colours.
fn read_names(checker: &mut Checker, file: &File, map: &Map) -> (Glossary, BTreeMap<Hold, u32>) {
    let (mut words, mut colours) =
        (titles::read(checker, &file.titles, world::TITLES), BTreeMap::new());
    let throat = words.word(Terrain::Throat.name()).to_owned();
    if throat != Terrain::Throat.name() {
        words.add_name(errors::THROAT_IN_FULL, &throat);
    }
    let mut taken: Vec<String> = Hold::all().map(|hold| hold.name().to_owned()).collect();
    taken.extend(world::TITLES.iter().map(|word| word.1.to_owned()));
    for (key, side) in &file.sides {
        let Some((hold, _)) = Hold::all().zip(world::HOLDS).find(|(_, word)| word.0 == key) else {
            checker.error(side, errors::unknown_side(key, world::HOLDS.iter().map(|word| word.0)));
            continue;
        };
        let SideKeys { name, colour } = side.get_ref();
        colours.extend(titles::colour(checker, colour.as_ref()).map(|colour| (hold, colour)));
        let Some(written) = name.as_ref().filter(|it| it.get_ref() != hold.name()) else {
            continue;
        };
        let name = titles::tidy(written.get_ref());
        let is_taken = |other: &String| other != hold.name() && names::same(other, &name);
        if taken.iter().any(is_taken) || map.sector_named(&name).is_some() {
            checker.error(written, errors::name_taken(&name));
        } else if checker.name(HOLD_NAME, written, &name) {
            words.add_name(hold.name(), &name);
            taken.push(name);
        }
    }
    (words, colours)
}

/// The Hold that each letter stands for. A letter whose Hold is misspelt stays known, so that one
/// slip is one error.
fn read_letters(checker: &mut Checker, file: &File) -> BTreeMap<char, Option<Hold>> {
    let mut letters = BTreeMap::new();
    for (key, name) in &file.holds {
        let hold = Hold::find(name.get_ref(), Hold::all());
        if let Err(error) = &hold {
            checker.error(name, errors::unknown_hold(error));
        }
        if let Ok(letter) = key.parse() {
            letters.insert(letter, hold.ok());
        } else {
            checker.error(name, errors::not_a_letter(key));
        }
    }
    letters
}

/// The rows of a drawing. Their lines are counted back from the closing quotes, since TOML drops a
/// line end after the opening ones.
fn rows(source: &Source, drawing: &Spanned<String>) -> Vec<Row> {
    let (span, text) = (drawing.span(), drawing.get_ref());
    let first = source
        .line(span.end..span.end)
        .saturating_sub(text.matches('\n').count())
        .max(source.line(span));
    let row = |(text, line): (&str, usize)| Row {
        line,
        signs: text.chars().filter(|c| !c.is_whitespace()).collect(),
    };
    text.split('\n').zip(first..).map(row).filter(|row| !row.signs.is_empty()).collect()
}

/// Tells whether the two drawings are rectangles of one size that is allowed.
fn check_shape(checker: &mut Checker, file: &File, terrain: &[Row], ground: &[Row]) -> bool {
    let Some(columns) = terrain.first().map(|row| row.signs.len()) else {
        checker.error(&file.terrain, errors::empty_terrain());
        return false;
    };
    let size: usize = terrain.iter().map(|row| row.signs.len()).sum();
    if size > MAX_PLACES {
        checker.error(&file.terrain, errors::too_large(size));
        return false;
    }
    let mut fits = ground.len() == terrain.len();
    if !fits {
        checker.error(&file.ground, errors::row_counts_differ(ground.len(), terrain.len()));
    }
    for row in terrain.iter().chain(ground).filter(|row| row.signs.len() != columns) {
        checker.error_on_line(Some(row.line), errors::ragged_row(row.signs.len(), columns));
        fits = false;
    }
    fits
}

/// Each unknown sign or letter is reported once, where it first stands.
fn read_sectors(
    checker: &mut Checker,
    terrain: &[Row],
    ground: &[Row],
    letters: &BTreeMap<char, Option<Hold>>,
) -> (Vec<Terrain>, Vec<Option<Hold>>) {
    let (mut kinds, mut homes) = (Vec::new(), Vec::new());
    let (mut bad_signs, mut bad_letters) = (BTreeSet::new(), BTreeSet::new());
    // Signs and letters that are out of step say nothing of each other.
    let is_in_step = |(signs, letters): &(&Row, &Row)| {
        terrain.len() == ground.len() && signs.signs.len() == letters.signs.len()
    };
    for (terrain_row, ground_row) in terrain.iter().zip(ground).filter(is_in_step) {
        for (&sign, &letter) in terrain_row.signs.iter().zip(&ground_row.signs) {
            let kind = Terrain::of_sign(sign).filter(|kind| *kind != Terrain::Scorched);
            if kind.is_none() && bad_signs.insert(sign) {
                checker.error_on_line(Some(terrain_row.line), errors::unknown_sign(sign));
            }
            let spellings = [letter, letter.to_ascii_lowercase(), letter.to_ascii_uppercase()];
            let home = spellings.iter().find_map(|letter| letters.get(letter));
            let is_open_sea = kind == Some(Terrain::Sea) && matches!(letter, '=' | '.');
            let is_unknown = home.is_none() && !is_open_sea && checker.has_read(&["holds"]);
            if is_unknown && bad_letters.insert(letter) {
                checker.error_on_line(Some(ground_row.line), errors::unknown_letter(letter));
            }
            kinds.push(kind.unwrap_or(Terrain::Land));
            homes.push(home.copied().flatten());
        }
    }
    (kinds, homes)
}

fn find_capitals(checker: &mut Checker, map: &Map, terrain: &[Row]) -> BTreeMap<Hold, Sector> {
    let line = |sector| terrain.get(map.position(sector).1).map(|row| row.line);
    let mut capitals = BTreeMap::new();
    for sector in map.all(Terrain::Capital) {
        let Some(hold) = map.ground(sector) else { continue };
        let first = *capitals.entry(hold).or_insert(sector);
        if first != sector {
            checker.error_on_line(line(sector), errors::two_capitals(map, hold, [first, sector]));
        }
    }
    if let Some(second) = map.all(Terrain::Throat).nth(1) {
        checker.error_on_line(line(second), errors::second_throat(map, second));
    }
    capitals
}
