//! Reading the scenario file, and checking the house options.

use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::Gor;
use super::state::{
    BattleKind, CAMPAIGN, Citizens, Options, Rank, Scenario, SideSetup, WALLS, War,
};
use super::text::scenario::{self as errors, Problem};
use crate::rules::kit::chart;
use crate::rules::kit::scenario::{Bound, Checker, MAX_TROOPS, NameRule};
use crate::rules::seam::{Diagnostic, Refusal, Source};
use crate::rules::skeleton::Setup;
use crate::text::{names, unmarked};

/// Half of the players that a campaign may have.
const MAX_SQUADS: usize = 100;
const DEFAULT_SQUADS: [Rank; 5] =
    [Rank::Ubar, Rank::Master, Rank::Registered, Rank::Registered, Rank::Unregistered];
const SIDE_NAME: NameRule =
    NameRule { what: "side", max_chars: 40, reserved: &[WALLS, CAMPAIGN, "none", "draw"] };

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    options: FileOptions,
    sides: Vec<FileSide>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FileOptions {
    battle: Option<BattleKind>,
    homeland: Option<String>,
    walls: Option<u32>,
    blows: Option<u32>,
    battles_to_lose: Option<u32>,
}

impl FileOptions {
    fn with_defaults(self) -> Options {
        Options {
            battle: self.battle.unwrap_or(BattleKind::Field),
            homeland: self.homeland,
            walls: self.walls.unwrap_or(100),
            blows: self.blows.unwrap_or(1),
            battles_to_lose: self.battles_to_lose.unwrap_or(2),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileSide {
    name: Spanned<String>,
    squads: Option<Spanned<Vec<Rank>>>,
    citizens: Option<Spanned<Citizens>>,
}

impl Setup for Gor {
    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let (file, mut checker) = Checker::read::<File>(source)?;
        let options = file.options.with_defaults();
        checker.options(bounds(&options));
        let chart = chart::of_field(&mut checker);
        let Some(sides) = sides(&mut checker, &file.sides) else { return Err(checker.give_up()) };
        let scenario = Scenario { name: source.name(), sides, chart };
        if let Err((option, problem)) = check_homeland(&scenario, &options)
            && checker.has_read(&["homeland", "name"])
        {
            checker.error_on_line(source.option_line(option), problem);
        }
        checker.finish()?;
        Ok(Self { war: Arc::new(War::new(scenario, options)), sheets: Vec::new() })
    }

    fn options(&self) -> &Options {
        &self.war.options
    }

    fn set_options(&mut self, options: Options) -> Result<(), Refusal> {
        Bound::check_all(bounds(&options))?;
        check_homeland(&self.war.scenario, &options)
            .map_err(|(_, problem)| errors::as_refusal(problem))?;
        Arc::make_mut(&mut self.war).set_options(options);
        Ok(())
    }
}

/// Checks every side, and gives them if there are two.
fn sides(checker: &mut Checker, listed: &[FileSide]) -> Option<[SideSetup; 2]> {
    let sides: Vec<_> = listed.iter().map(|listed| side(checker, listed)).collect();
    match &sides[..] {
        [first, second] if names::same(&first.name, &second.name) => {
            checker.error(&listed[1].name, errors::same_name());
        }
        [_, _] => {}
        [_, _, _, ..] => checker.error(&listed[2].name, errors::not_two_sides(sides.len())),
        _ => checker.error_in("sides", errors::not_two_sides(sides.len())),
    }
    sides.try_into().ok()
}

fn side(checker: &mut Checker, listed: &FileSide) -> SideSetup {
    let name = unmarked(listed.name.get_ref()).split_whitespace().collect::<Vec<_>>().join(" ");
    checker.name(SIDE_NAME, &listed.name, &name);
    let mut side =
        SideSetup { name, squads: DEFAULT_SQUADS.to_vec(), citizens: Citizens::default() };
    if let Some(squads) = &listed.squads {
        side.squads.clone_from(squads.get_ref());
        let ubars = side.squads.iter().filter(|rank| **rank == Rank::Ubar).count();
        if ubars != 1 && checker.has_read(&["squads"]) {
            checker.error(squads, errors::not_one_ubar());
        }
        if side.squads.len() > MAX_SQUADS {
            checker.error(squads, errors::too_many_squads(MAX_SQUADS));
        }
    }
    if let Some(citizens) = &listed.citizens {
        side.citizens = *citizens.get_ref();
        if side.citizens.points() > MAX_TROOPS {
            checker.error(citizens, errors::too_many_citizens(MAX_TROOPS));
        }
    }
    side
}

fn bounds(options: &Options) -> [Bound; 3] {
    [
        Bound::new("walls", options.walls, 1..=MAX_TROOPS),
        Bound::new("blows", options.blows, 1..=20),
        Bound::new("battles_to_lose", options.battles_to_lose, 1..=20),
    ]
}

/// A homeland must be a side, and a siege must have one. An error names the option to blame.
fn check_homeland(scenario: &Scenario, options: &Options) -> Result<(), (&'static str, Problem)> {
    match options.homeland.as_deref().map(|name| scenario.find_side(name)) {
        Some(Err(error)) => Err(("homeland", errors::unknown_homeland(&error))),
        None if options.battle == BattleKind::Siege => Err(("battle", errors::no_homeland())),
        Some(Ok(_)) | None => Ok(()),
    }
}
