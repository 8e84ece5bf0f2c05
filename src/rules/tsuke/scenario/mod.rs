//! Opening a scenario file, with every fault that it has.

mod cast;
mod file;
mod land;

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::file::{File, Number, Text};
use super::Tsuke;
use super::model::{
    Band, Board, Control, Item, MAX_PEOPLE, PersonId, Phase, Rank, Spot, Team, TownMarks, Watcher,
};
use super::play::Dusk;
use crate::rules::kit::scenario::{MAX_PLACES, MAX_TROOPS, Source};
use crate::rules::seam::{Diagnostic, Refusal};
use crate::text::{count, list, names, shorten};

/// More than this help nobody, and each costs a search of the file.
const MAX_FAULTS: usize = 25;
const MAX_NAME_CHARS: usize = 80;

/// What a scenario holds that no player sees before its time.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Lore {
    pub items: Vec<Arc<Item>>,
    pub story: Vec<Passage>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Passage {
    pub day: u32,
    /// With none, for everyone.
    pub team: Option<Team>,
    pub text: String,
}

/// The names of one kind of thing, however they are spelt.
struct Index<'a> {
    what: &'static str,
    names: Vec<&'a str>,
    folded: BTreeMap<String, usize>,
}

struct Reader<'a> {
    source: &'a Source<'a>,
    faults: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn fault(&mut self, span: Range<usize>, cause: impl Into<String>, mend: impl Into<String>) {
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(self.source.fault(span, cause, mend));
        }
    }

    fn index<'n>(&mut self, what: &'static str, all: impl Iterator<Item = &'n Text>) -> Index<'n> {
        let mut index = Index { what, names: Vec::new(), folded: BTreeMap::new() };
        for name in all {
            let (text, at) = (name.get_ref().trim(), index.names.len());
            if text.is_empty() || text.chars().count() > MAX_NAME_CHARS {
                self.fault(
                    name.span(),
                    format!("This {what}'s name is empty or too long."),
                    format!("Give it 1 to {MAX_NAME_CHARS} letters."),
                );
            } else if *index.folded.entry(names::fold(text).replace(' ', "")).or_insert(at) != at {
                self.fault(
                    name.span(),
                    format!("There is already a {what} called \"{text}\"."),
                    "Rename one of them.",
                );
            }
            index.names.push(text);
        }
        index
    }

    fn find(&mut self, index: &Index, name: &Text) -> Option<usize> {
        let found = index.folded.get(&names::fold(name.get_ref()).replace(' ', "")).copied();
        if found.is_none() && self.faults.len() < MAX_FAULTS {
            let mend = match names::nearest(name.get_ref(), index.names.iter().copied()) {
                Some(near) => format!("Did you mean {near}?"),
                None => format!("Add that {}, or name another.", index.what),
            };
            self.fault(
                name.span(),
                format!("There is no {} called \"{}\".", index.what, shorten(name.get_ref(), 60)),
                mend,
            );
        }
        found
    }

    /// An absent number is `default`.
    fn number(
        &mut self,
        key: &str,
        number: Option<&Number>,
        range: RangeInclusive<u32>,
        default: u32,
    ) -> u32 {
        let Some(number) = number else { return default };
        if !range.contains(number.get_ref()) {
            let mend = format!("Write a whole number from {} to {}.", range.start(), range.end());
            self.fault(
                number.span(),
                format!("The key \"{key}\" cannot be {}.", number.get_ref()),
                mend,
            );
        }
        (*number.get_ref()).clamp(*range.start(), *range.end())
    }

    fn amount(&mut self, key: &str, number: Option<&Number>) -> u32 {
        self.number(key, number, 0..=MAX_TROOPS, 0)
    }

    fn team(&mut self, side: &Text) -> Option<Team> {
        let team = Team::BOTH.into_iter().find(|team| names::same(team.name(), side.get_ref()));
        if team.is_none() {
            self.fault(
                side.span(),
                format!("There is no side called \"{}\".", shorten(side.get_ref(), 60)),
                "Write Prince or Lord.",
            );
        }
        team
    }
}

pub fn open(source: &Source) -> Result<Tsuke, Vec<Diagnostic>> {
    let file: File = source.read()?;
    check_size(&file)?;
    let mut reader = Reader { source, faults: Vec::new() };
    if let Err(refusal) = file.options.check() {
        let line = if let Refusal::Value { option, .. } = &refusal {
            source.option_line(option)
        } else {
            None
        };
        reader.faults.push(Diagnostic::new(
            line,
            refusal.to_string(),
            "Change it under [options].",
        ));
    }
    let towns = reader.index("town", file.towns.iter().map(|town| &town.name));
    let land = Arc::new(reader.province(&file, &towns));
    let mut board = Board {
        marks: vec![TownMarks::default(); land.towns.len()],
        land,
        options: file.options,
        day: 0,
        phase: Phase::Lobby,
        outcome: None,
        leaders: [PersonId(0); 2],
        players: Vec::new(),
        people: Vec::new(),
        bands: Vec::new(),
        things: Vec::new(),
        plans: Vec::new(),
        offers: Vec::new(),
        lures: Vec::new(),
        feats: Vec::new(),
    };
    for (town, entry) in board.land.ids().zip(&file.towns) {
        let garrisons =
            [("garrison_prince", &entry.garrison_prince), ("garrison_lord", &entry.garrison_lord)];
        for (team, (key, troops)) in Team::BOTH.into_iter().zip(garrisons) {
            let troops = reader.amount(key, troops.as_ref());
            board
                .bands
                .extend((troops > 0).then(|| Band::new(team, Spot::Town(town), None, troops)));
        }
    }
    let items = reader.cast(&file, &towns, &mut board);
    reader.check_troops(&board);
    let passage = |entry: &file::StoryEntry| Passage {
        day: entry.day,
        team: entry.side.as_ref().and_then(|side| reader.team(side)),
        text: entry.text.trim().to_owned(),
    };
    let story = file.story.iter().map(passage).collect();
    if !reader.faults.is_empty() {
        reader.faults.sort_by_key(|fault| fault.line);
        return Err(reader.faults);
    }
    Ok(begin(board, Lore { items, story }))
}

fn check_size(file: &File) -> Result<(), Vec<Diagnostic>> {
    let sizes = [
        (file.towns.len(), MAX_PLACES, "towns"),
        (
            file.characters.len() + file.encounters.len(),
            MAX_PEOPLE / 2,
            "characters and encounters",
        ),
    ];
    let fault = |(size, most, what)| {
        Diagnostic::new(None, format!("There are {size} {what}."), format!("Keep to {most}."))
    };
    let mut faults: Vec<Diagnostic> =
        sizes.into_iter().filter(|(size, most, _)| size > most).map(fault).collect();
    if file.towns.is_empty() {
        faults.push(Diagnostic::new(
            None,
            "There are no towns.",
            "Add [[towns]] tables, one with capital = true.",
        ));
    }
    if faults.is_empty() { Ok(()) } else { Err(faults) }
}

impl Reader<'_> {
    /// Counts all that a side could ever gather.
    fn check_troops(&mut self, board: &Board) {
        let levies = board.land.towns.iter().map(|town| town.levy);
        let to_win: u32 = levies.chain(board.people.iter().map(|person| person.host)).sum();
        for team in Team::BOTH.into_iter().filter(|team| board.total(*team) + to_win > MAX_TROOPS) {
            let cause = format!(
                "The {}'s side could have {} Troop Points.",
                team.name(),
                board.total(team) + to_win
            );
            self.faults.push(Diagnostic::new(
                None,
                cause,
                format!("Keep to {MAX_TROOPS}, with levies and encounters."),
            ));
        }
    }
}

fn begin(mut board: Board, lore: Lore) -> Tsuke {
    for town in board.land.ids() {
        if let Control::Held(team) = board.control(town) {
            board.marks[town.index()].home_of = Some(team);
        }
    }
    let mut game = Tsuke { board, lore: Arc::new(lore), dusk: Dusk::default() };
    let famous: Vec<_> = game
        .board
        .people
        .iter()
        .filter(|it| it.rank != Rank::Ally)
        .map(|it| (it.id, it.stats))
        .collect();
    for (id, stats) in famous {
        game.announce(id);
        for watcher in Watcher::ALL {
            if let Some(seen) = &mut game.board[id].seen[watcher.index()] {
                seen.stats = Some(stats);
            }
        }
    }
    game.look();
    game
}

/// What everyone may know of a scenario.
pub fn summary(board: &Board) -> Vec<String> {
    let (land, options) = (&board.land, board.options);
    let villages = land.towns.iter().filter(|town| town.village).count();
    let roads = land.towns.iter().map(|town| town.roads.len()).sum::<usize>() / 2;
    let encounters = board.people.iter().filter(|person| person.tale.is_some()).count();
    let mut lines = vec![format!(
        "{}, {}, {} and {}. The capital is {}.",
        count(land.towns.len() - villages, "town"),
        count(villages, "village"),
        count(roads, "road"),
        count(encounters, "encounter"),
        board.town(land.capital)
    )];
    for team in Team::BOTH {
        let guards = board.members(team).filter(|person| person.rank == Rank::Bodyguard).count();
        let (leader, troops) =
            (&board.leader(team).name.full, count(board.total(team), "Troop Point"));
        let company = (guards > 0).then(|| count(guards, "bodyguard")).into_iter().chain([troops]);
        lines.push(format!("{}: {leader}, with {}.", team.name(), list(company)));
    }
    let (days, towns) = (count(options.days, "day"), count(options.towns_to_win, "town"));
    lines.push(format!(
        "The Prince has {days} to take the capital, hold {towns} or bring down the Lord."
    ));
    lines
}
