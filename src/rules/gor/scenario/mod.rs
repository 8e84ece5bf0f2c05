//! Reading the scenario file, and checking the house options.

mod world;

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
use crate::rules::kit::titles::{self, TitleKeys};
use crate::rules::seam::{Diagnostic, Refusal, Source};
use crate::rules::skeleton::Setup;
use crate::text::names;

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
    options: Options,
    #[serde(default)]
    titles: TitleKeys,
    sides: Vec<FileSide>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileSide {
    name: Spanned<String>,
    colour: Option<Spanned<String>>,
    squads: Option<Spanned<Vec<Rank>>>,
    citizens: Option<Spanned<Citizens>>,
}

impl Setup for Gor {
    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let (file, mut checker) = Checker::read::<File>(source)?;
        let options = file.options;
        checker.options(bounds(&options));
        let chart = chart::of_field(&mut checker);
        let mut titles = titles::read(&mut checker, &file.titles, world::TITLES);
        let Some(sides) = sides(&mut checker, &file.sides, &options) else {
            return Err(checker.give_up());
        };
        sides.iter().for_each(|side| titles.keep(&side.name));
        let scenario = Scenario { name: source.name(), sides, titles, chart };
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
        if self.war.scenario.sides.iter().any(|side| side.citizens.points(&options) > MAX_TROOPS) {
            return Err(errors::as_refusal(errors::too_many_citizens(MAX_TROOPS)));
        }
        Arc::make_mut(&mut self.war).set_options(options);
        Ok(())
    }
}

/// Checks every side, and gives them if there are two.
fn sides(checker: &mut Checker, listed: &[FileSide], options: &Options) -> Option<[SideSetup; 2]> {
    let sides: Vec<_> = listed.iter().map(|listed| side(checker, listed, options)).collect();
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

fn side(checker: &mut Checker, listed: &FileSide, options: &Options) -> SideSetup {
    let name = titles::tidy(listed.name.get_ref());
    checker.name(SIDE_NAME, &listed.name, &name);
    let colour = titles::colour(checker, listed.colour.as_ref());
    let mut side =
        SideSetup { name, colour, squads: DEFAULT_SQUADS.to_vec(), citizens: Citizens::default() };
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
        if side.citizens.points(options) > MAX_TROOPS {
            checker.error(citizens, errors::too_many_citizens(MAX_TROOPS));
        }
    }
    side
}

fn bounds(options: &Options) -> [Bound; 16] {
    [
        Bound::new("walls", options.walls, 1..=MAX_TROOPS),
        Bound::new("blows", options.blows, 1..=20),
        Bound::new("battles_to_lose", options.battles_to_lose, 1..=20),
        Bound::new("ubar_blood", options.ubar_blood, 1..=1000),
        Bound::new("master_blood", options.master_blood, 1..=1000),
        Bound::new("registered_blood", options.registered_blood, 1..=1000),
        Bound::new("unregistered_blood", options.unregistered_blood, 1..=1000),
        Bound::new("civilian_blood", options.civilian_blood, 1..=1000),
        Bound::new("ubar_die", options.ubar_die, 2..=100),
        Bound::new("master_die", options.master_die, 2..=100),
        Bound::new("registered_die", options.registered_die, 2..=100),
        Bound::new("unregistered_die", options.unregistered_die, 2..=100),
        Bound::new("civilian_die", options.civilian_die, 2..=100),
        Bound::new("damage_step", options.damage_step, 1..=100),
        Bound::new("most_damage", options.most_damage, 1..=20),
        Bound::new("capture_at", options.capture_at, 0..=1000),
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
