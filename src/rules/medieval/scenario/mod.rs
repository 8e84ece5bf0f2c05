//! From a scenario file to a lobby, and the house options.

mod domain;
mod file;
pub mod ready_made;
mod world;

use std::ops::RangeInclusive;

use toml::Spanned;

use self::file::{ArmyKeys, File, SideKeys, TerrainKeys};
use super::Medieval;
use super::info::ROSES;
use super::state::{
    ArmyList, Board, Budget, Deck, Domain, Land, Options, SIDES, Scenario, SideSetup, Square,
    Terms, Terrain,
};
use super::text::refusals;
use super::text::scenario::{Problem, file_errors};
use super::text::status::bill;
use crate::rules::kit::chart;
use crate::rules::kit::scenario::{Bound, Checker, NameRule};
use crate::rules::kit::titles;
use crate::rules::medieval::check::army_list::violations;
use crate::rules::medieval::parse::army_list;
use crate::rules::seam::source::is_stand_in;
use crate::rules::seam::{Card, Diagnostic, Refusal, Source};
use crate::rules::skeleton::Setup;
use crate::text::names::same;

const POINTS: RangeInclusive<u32> = 30..=120;
const MAX_ARMIES: usize = 10;
const MAX_SIDES_CHECKED: usize = 3;
/// The keys on which it depends whether a list is legal.
const TERMS_KEYS: [&str; 8] =
    ["domain", "domain_limits", "troops", "type", "grade", "cost", "extras", "types"];
/// The others on which it depends whether a side has a legal army.
const ARMY_KEYS: [&str; 6] = ["points", "armies", "list", "least", "most", "name"];
const SIDE_NAMES: NameRule =
    NameRule { what: file_errors::SIDE, max_chars: 40, reserved: &["draw", "none", "campaign"] };

impl Setup for Medieval {
    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let (scenario, options) = read(source)?;
        Ok(Self {
            board: Board::new(scenario, options),
            deck: Deck::new(),
            budgets: SIDES.map(|_| Budget::agreed(options)),
            preferences: Vec::new(),
        })
    }

    /// Bills an army list before any randomizer is drawn. It passes if the best cards would pay
    /// for it.
    fn check_file(&self, text: &str) -> Option<Result<Card, Vec<Diagnostic>>> {
        let terms = self.board.terms(self.board.options.points);
        let lucky = Terms { total: terms.agreed + terms.max_swing(), ..terms };
        let reading = army_list::read(text, lucky).or_else(|_| army_list::read(text, terms));
        Some(reading.map(|reading| bill::of_file(&reading.list, reading.notes, terms)))
    }

    fn options(&self) -> &Options {
        &self.board.options
    }

    fn set_options(&mut self, options: Options) -> Result<(), Refusal> {
        Bound::check_all(bounds(options))?;
        check_playable(&self.board.scenario, options).map_err(refusals::unplayable_options)?;
        self.board.options = options;
        self.budgets.fill(Budget::agreed(options));
        Ok(())
    }
}

fn bounds(options: Options) -> [Bound; 4] {
    [
        Bound::new("points", options.points, POINTS),
        Bound::new("hits_per_stand", options.hits_per_stand.into(), 1..=6),
        Bound::new("personal_check", options.personal_check.into(), 2..=20),
        // A rout is the greater danger.
        Bound::new(
            "rout_check",
            options.rout_check.into(),
            1..=u32::from(options.personal_check.max(2) - 1),
        ),
    ]
}

/// Requires that each side has a legal ready-made army, even with the worst randomizers.
fn check_playable(scenario: &Scenario, options: Options) -> Result<(), Problem> {
    let terms = scenario.terms(options, options.points - scenario.terms(options, 0).max_swing());
    let mut broken = SIDES
        .into_iter()
        .flat_map(|side| violations(&ready_made::army(scenario, side, terms), terms));
    broken.next().map_or(Ok(()), |first| Err(file_errors::no_legal_army(&first.rule, terms)))
}

/// What a file leaves out comes from the built-in scenario.
fn read(source: &Source) -> Result<(Scenario, Options), Vec<Diagnostic>> {
    let (file, mut checker) = Checker::read::<File>(source)?;
    let (options, before, checker) = (file.options, checker.found(), &mut checker);
    let roses = || Ok::<_, Vec<Diagnostic>>(read(&Source::parse(ROSES)?)?.0);
    let (domain, built_in) = match &file.domain {
        Some(keys) => (domain::read(checker, keys), None),
        None => roses().map(|roses| (roses.domain.clone(), Some(roses)))?,
    };
    checker.options(bounds(options));
    // The built-in armies come with the built-in domain.
    let houses = built_in.as_ref().map_or(&[][..], |roses| &roses.sides);
    let listed = file.sides.get_ref().iter().take(MAX_SIDES_CHECKED);
    let sides: Vec<_> =
        listed.clone().map(|keys| read_side(checker, keys, &domain, options, houses)).collect();
    let has_armies =
        checker.found() == before && checker.has_read(&TERMS_KEYS) && checker.has_read(&ARMY_KEYS);
    checker.index(SIDE_NAMES, listed.map(|keys| &keys.name));
    let land = match (&file.terrain, built_in) {
        (Some(keys), _) => read_land(checker, keys),
        (None, Some(roses)) => roses.land,
        (None, None) => roses()?.land,
    };
    let mut titles = titles::read(checker, &file.titles, world::TITLES);
    for side in &sides {
        titles.keep(&side.name);
        for (_, list) in &side.armies {
            list.persons.iter().for_each(|person| titles.keep(&person.name));
            list.units.iter().for_each(|unit| titles.keep(&unit.name));
        }
    }
    let chart = chart::of_field(checker);
    let Ok(sides) = sides.try_into() else {
        checker.error(&file.sides, file_errors::not_two_sides());
        return Err(checker.give_up());
    };
    let scenario = Scenario { name: source.name(), sides, domain, land, titles, chart };
    if has_armies && let Err(problem) = check_playable(&scenario, options) {
        let line = source.key_line("domain").or(source.key_line("sides"));
        checker.error_on_line(line, problem);
    }
    checker.finish()?;
    Ok((scenario, options))
}

fn read_side(
    checker: &mut Checker,
    keys: &SideKeys,
    domain: &Domain,
    options: Options,
    built_in: &[SideSetup],
) -> SideSetup {
    let name = keys.name.get_ref().trim().to_owned();
    if let Some(extra) = keys.armies.get(MAX_ARMIES) {
        checker.error(&extra.points, file_errors::too_many_armies(&name, MAX_ARMIES));
    }
    let listed = keys.armies.iter().take(MAX_ARMIES);
    let mut armies: Vec<_> =
        listed.filter_map(|keys| read_army(checker, keys, domain, options)).collect();
    if armies.is_empty()
        && let Some(side) =
            built_in.iter().find(|side| same(&side.name, keys.house.as_ref().unwrap_or(&name)))
    {
        armies.clone_from(&side.armies);
    }
    SideSetup { name, armies, colour: titles::colour(checker, keys.colour.as_ref()) }
}

fn read_army(
    checker: &mut Checker,
    keys: &ArmyKeys,
    domain: &Domain,
    options: Options,
) -> Option<(u32, ArmyList)> {
    let points = checker.number("points", &keys.points, POINTS);
    let can_be_judged = !is_stand_in(&keys.list) && checker.has_read(&TERMS_KEYS);
    if points != *keys.points.get_ref() || !can_be_judged || checker.is_full() {
        return None;
    }
    let terms = Terms {
        domain,
        limits: options.domain_limits,
        agreed: points,
        total: points,
        breaks_at: options.breaks_at,
    };
    let errors = match army_list::of_scenario(keys.list.get_ref(), terms, checker.source.is_new) {
        Ok(list) => return Some((points, list)),
        Err(errors) => errors,
    };
    let span = keys.list.span();
    let (last, first) = (checker.source.line(span.end..span.end), checker.source.line(span));
    for error in errors {
        let line = (first + error.line.unwrap_or(0)).min(last);
        checker.error_on_line(Some(line), (error.cause, error.mend));
    }
    None
}

fn read_land(checker: &mut Checker, keys: &TerrainKeys) -> Land {
    let mut land = Land::OPEN;
    let kinds = [
        (Terrain::Hill, &keys.hills),
        (Terrain::Woods, &keys.woods),
        (Terrain::Marsh, &keys.marsh),
        (Terrain::Stream, &keys.streams),
    ];
    for (terrain, areas) in kinds {
        areas.iter().for_each(|area| fill_area(checker, &mut land, terrain, area));
    }
    land
}

/// Covers a square, or a rectangle such as C7-D9.
fn fill_area(checker: &mut Checker, land: &mut Land, terrain: Terrain, area: &Spanned<String>) {
    let written = area.get_ref();
    let (from, to) = written.split_once(['-', ':']).unwrap_or((written, written));
    let (Some(from), Some(to)) = (Square::parse(from), Square::parse(to)) else {
        return checker.error(area, file_errors::area_off_table());
    };
    let is_at_edge = |corner: &Square| SIDES.iter().any(|side| corner.seen_by(*side).y < 2);
    if terrain.is_rough() && [from, to].iter().any(is_at_edge) {
        checker.error(area, file_errors::rough_edge(terrain));
    }
    for y in from.y.min(to.y)..=from.y.max(to.y) {
        (from.x.min(to.x)..=from.x.max(to.x)).for_each(|x| land.set(Square { x, y }, terrain));
    }
}
