//! Autocomplete.

use super::{Asker, gm};
use crate::rules::seam::Command;
use crate::rules::tsuke::model::{Board, Class, Person, PersonId, Rank, Spot, TownId, Unit};
use crate::rules::tsuke::play::{Eyes, View};
use crate::text::names;

fn people(board: &Board, which: impl Fn(&Person) -> bool) -> Vec<String> {
    board
        .roster(|person| person.is_active() && which(person))
        .into_iter()
        .map(|(name, _)| name)
        .collect()
}

fn towns(board: &Board, towns: impl IntoIterator<Item = TownId>) -> Vec<String> {
    towns.into_iter().map(|town| board.town(town).to_owned()).collect()
}

fn things(board: &Board, holders: &[PersonId]) -> Vec<String> {
    holders.iter().flat_map(|id| board.things_of(*id)).map(|item| item.name.clone()).collect()
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| (*word).to_owned()).collect()
}

pub fn suggest(view: &View, command: &Command, option: &str) -> Vec<String> {
    match Asker::of(view) {
        Some(asker) => asker.suggest(command, option),
        None if view.eyes == Eyes::Gm => for_gm(view, command, option),
        None if option == "near" => towns(&view.board, view.board.land.ids()),
        None => Vec::new(),
    }
}

fn for_gm(view: &View, command: &Command, option: &str) -> Vec<String> {
    let board = &view.board;
    match (command.verb.as_str(), option) {
        ("spawn", "encounter") => {
            let mut open = gm::templates(board);
            open.retain(|(_, id)| board[*id].is_free() || board[*id].hostile);
            // Those who live in no town are there to be spawned.
            open.sort_by_key(|(_, id)| (board[*id].spot != Spot::Nowhere, !board[*id].hostile));
            open.into_iter().map(|(name, _)| name).collect()
        }
        ("accept" | "refuse", _) => board
            .offers
            .iter()
            .map(|offer| format!("{} ({})", board.name(offer.ally), board.name(offer.by)))
            .collect(),
        (_, "encounter") => people(board, Person::is_free),
        (_, "at") => gm::places(board).into_iter().map(|(name, _)| name).collect(),
        ("take", "item") => {
            let from = command
                .get("from")
                .and_then(|from| names::find("", from, board.roster(Person::is_active)).ok());
            things(board, from.as_slice())
        }
        (_, "item") => view.items.iter().map(|item| item.name.clone()).collect(),
        (_, "kind") => words(&["item", "potion", "spell", "curse"]),
        (_, "near") => towns(board, board.land.ids()),
        _ => people(board, |person| person.team.is_some()),
    }
}

impl Asker<'_> {
    fn suggest(&self, command: &Command, option: &str) -> Vec<String> {
        let (board, team) = (self.board, self.team);
        let unit = self.unit(command.get("unit")).unwrap_or(Unit::Person(self.player.plays));
        let (spot, id) =
            (board.spot_of(unit), if let Unit::Person(id) = unit { id } else { self.player.plays });
        let nearest_first = || {
            let mut all: Vec<TownId> = board.land.ids().collect();
            if let Some((from, _)) = spot.next_town() {
                all.sort_by_key(|town| (*town == from, board.land.days(from, *town)));
            }
            all
        };
        let is_friend = |person: &Person| person.team == Some(team);
        match (command.verb.as_str(), option) {
            (_, "unit") => {
                let garrisons = board
                    .garrisons(team)
                    .into_iter()
                    .filter(|it| board.may_order(self.player, Unit::Garrison(*it)));
                [
                    people(board, |it| board.may_order(self.player, Unit::Person(it.id))),
                    towns(board, garrisons),
                ]
                .concat()
            }
            ("attack" | "duel", "target") if self.fight().is_some() || command.verb == "duel" => {
                people(board, |person| !is_friend(person) && self.faces(id, person.id))
            }
            ("odds", "target") => {
                let armies =
                    nearest_first().into_iter().filter(|town| board.holds(team.enemy(), *town));
                [towns(board, armies), people(board, |person| !is_friend(person))].concat()
            }
            ("battle", _) => {
                towns(board, nearest_first().into_iter().filter(|town| board.holds(team, *town)))
            }
            ("attack", _) => {
                let mut all = nearest_first();
                all.sort_by_key(|town| !board.holds(team.enemy(), *town));
                towns(board, all)
            }
            ("move", _) | (_, "near") => towns(board, nearest_first()),
            (_, "recall") => {
                let open = spot.town().map(|town| board.recallable(team, town)).unwrap_or_default();
                [words(if open.len() > 1 { &["all"] } else { &[] }), towns(board, open)].concat()
            }
            (_, "champion") => {
                [people(board, |it| is_friend(it) && it.rank >= Rank::Ally), words(&["none"])]
                    .concat()
            }
            (_, "rearguard") => [people(board, is_friend), words(&["none"])].concat(),
            (_, "class") => words(&Class::ALL.map(Class::name)),
            ("point", _) => words(&["body", "damage", "none"]),
            (_, "bodyguard") => self
                .board
                .free_bodyguards(self.team)
                .map(|person| person.name.full.clone())
                .collect(),
            ("recruit", _) => people(board, |person| self.envoys(person).next().is_some()),
            ("lure", _) => people(board, |person| self.can_be_lured(person)),
            (_, "item") => things(board, &self.holders(id)),
            _ => people(board, |person| is_friend(person) && person.spot == spot),
        }
    }
}
