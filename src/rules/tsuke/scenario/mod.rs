//! Opening a scenario file, with every error that it has.

mod cast;
mod file;
mod land;
mod setting;
mod values;
mod world;

use std::sync::Arc;

use self::file::{File, StoryEntry};
use super::Tsuke;
use super::play::{characters, sightings};
use super::state::{
    Board, Contingent, MAX_BODY, MAX_PEOPLE, Options, Passage, PendingClose, Rank, ScenarioContent,
    Spot, Team,
};
use crate::rules::kit::scenario::{Bound, Checker, MAX_PLACES, MAX_TROOPS};
use crate::rules::seam::{Diagnostic, Refusal, Source};
use crate::rules::skeleton::Setup;
use crate::rules::tsuke::text::scenario as errors;

const MAX_DAYS: u32 = 1_000;

impl Setup for Tsuke {
    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let (file, mut checker) = Checker::read::<File>(source)?;
        let checker = &mut checker;
        checker.options(bounds(file.options));
        let people = file.characters.len() + file.encounters.len();
        let fits = checker.count(("towns", "towns"), file.towns.len(), 1..=MAX_PLACES)
            & checker.count(("characters", errors::PEOPLE), people, 0..=MAX_PEOPLE / 2);
        if !fits {
            return Err(checker.give_up());
        }
        let towns = checker.index(values::name_rule("town"), file.towns.iter().map(|it| &it.name));
        let mut board = Board::new(land::province(checker, &file, &towns), file.options);
        board.setting = Arc::new(setting::read(checker, &file));
        add_garrisons(checker, &file, &mut board);
        let items = cast::add(checker, &file, &towns, &mut board);
        check_troops(checker, &board);
        let story = file.story.iter().map(|entry| passage(checker, &board, entry)).collect();
        checker.finish()?;

        mark_home_towns(&mut board);
        introduce_the_famous(&mut board);
        let content = Arc::new(ScenarioContent { items, story });
        Ok(Self { board, content, pending: PendingClose::default() })
    }

    fn options(&self) -> &Options {
        &self.board.options
    }

    fn set_options(&mut self, options: Options) -> Result<(), Refusal> {
        Bound::check_all(bounds(options))?;
        let before = std::mem::replace(&mut self.board.options, options);
        characters::refit(&mut self.board, &before);
        Ok(())
    }
}

fn bounds(options: Options) -> [Bound; 5] {
    [
        Bound::new("days", options.days, 1..=MAX_DAYS),
        Bound::new("towns_to_win", options.towns_to_win, 1..=u32::MAX),
        Bound::new("march_losses", options.march_losses, 0..=100),
        Bound::new("body_cap", options.body_cap, 1..=MAX_BODY),
        Bound::new("point_damage_cap", options.point_damage_cap, 1..=MAX_BODY),
    ]
}

fn add_garrisons(checker: &mut Checker, file: &File, board: &mut Board) {
    for (town, entry) in board.land.ids().zip(&file.towns) {
        let keys =
            [("garrison_prince", &entry.garrison_prince), ("garrison_lord", &entry.garrison_lord)];
        for (team, (key, troops)) in Team::BOTH.into_iter().zip(keys) {
            let troops = values::amount(checker, key, troops);
            if troops > 0 {
                board.contingents.push(Contingent::new(team, Spot::Town(town), None, troops));
            }
        }
    }
}

/// Counts all that a side could ever gather.
fn check_troops(checker: &mut Checker, board: &Board) {
    let levies = board.land.towns.iter().map(|town| town.levy);
    let to_win: u32 = levies.chain(board.people.iter().map(|person| person.own_troops)).sum();
    for team in Team::BOTH {
        let troops = board.total(team) + to_win;
        if troops > MAX_TROOPS {
            checker.error_in("characters", errors::too_many_troops(team, troops));
        }
    }
}

fn passage(checker: &mut Checker, board: &Board, entry: &StoryEntry) -> Passage {
    let team = entry.side.as_ref().and_then(|side| values::team(checker, board, side));
    Passage { day: entry.day, team, text: entry.text.trim().to_owned() }
}

fn mark_home_towns(board: &mut Board) {
    let troops = Team::BOTH.map(|team| board.by_town(|it| it.team == team));
    for (at, marks) in board.marks.iter_mut().enumerate() {
        let has_troops = |team: Team| troops[team.index()][at] > 0;
        marks.home_of =
            Team::BOTH.into_iter().find(|it| has_troops(*it) && !has_troops(it.enemy()));
    }
}

/// T11: everyone knows the names and the numbers of leaders and bodyguards.
fn introduce_the_famous(board: &mut Board) {
    let famous = board.people.iter().filter(|person| person.rank != Rank::Ally);
    for (id, stats) in famous.map(|person| (person.id, person.stats)).collect::<Vec<_>>() {
        sightings::announce(board, id);
        for seen in board[id].seen.iter_mut().flatten() {
            seen.stats = Some(stats);
        }
    }
    sightings::update(board);
}
