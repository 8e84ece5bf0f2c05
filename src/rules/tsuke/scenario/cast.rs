//! A scenario's characters, encounters and items.

use std::sync::Arc;

use super::file::{CharacterEntry, EncounterEntry, File, ItemEntry, Number, PriceEntry, Text};
use super::{Index, Reader};
use crate::rules::seam::Diagnostic;
use crate::rules::tsuke::model::{
    Band, Board, Favour, Item, MAX_BODY, Name, Person, PersonId, Price, Rank, Secret, Spot, Stats,
    Tale, Team, TownId,
};

/// T3.
const LEADERS_GOLD: [u32; 2] = [5, 20];

struct Names<'a> {
    towns: &'a Index<'a>,
    people: Index<'a>,
    items: Index<'a>,
    catalogue: Vec<Arc<Item>>,
}

/// A leader goes by the last word of their name, unless the scenario says otherwise.
fn name(full: &Text, short: Option<&str>, is_leader: bool) -> Arc<Name> {
    let full = full.get_ref().trim();
    let last = full.split_whitespace().last().filter(|_| is_leader);
    let short = short.map(str::trim).filter(|short| !short.is_empty()).or(last).unwrap_or(full);
    Arc::new(Name { short: short.to_owned(), full: full.to_owned() })
}

impl Reader<'_> {
    /// Puts everyone on the board, and gives the list of items.
    pub(super) fn cast(&mut self, file: &File, towns: &Index, board: &mut Board) -> Vec<Arc<Item>> {
        let people = file
            .characters
            .iter()
            .map(|it| &it.name)
            .chain(file.encounters.iter().map(|it| &it.name));
        let names = Names {
            towns,
            people: self.index("character or encounter", people),
            items: self.index("item", file.items.iter().map(|item| &item.name)),
            catalogue: file.items.iter().map(|entry| self.item(entry)).collect(),
        };
        for entry in &file.characters {
            self.character(entry, &names, board);
        }
        for team in Team::BOTH {
            self.leader(team, file, board);
        }
        for entry in &file.encounters {
            self.encounter(entry, &names, board);
        }
        names.catalogue
    }

    fn item(&mut self, entry: &ItemEntry) -> Arc<Item> {
        let &ItemEntry { kind, body, damage, heal, scry, lifts, .. } = entry;
        let name = entry.name.get_ref().trim().to_owned();
        let item = Item {
            name,
            kind,
            body: body.into(),
            damage: damage.into(),
            heal: heal.into(),
            scry,
            lifts,
        };
        if !item.is_used_up() && (heal > 0 || scry || lifts) {
            let cause =
                format!("{} is never used up, so it cannot heal, scry or lift a curse.", item.name);
            self.fault(entry.name.span(), cause, "Add kind = \"potion\" or kind = \"spell\".");
        }
        Arc::new(item)
    }

    fn town_id(&mut self, names: &Names, name: &Text) -> Option<TownId> {
        self.find(names.towns, name).map(|at| TownId(at as u16))
    }

    fn person_id(&mut self, names: &Names, name: &Text) -> Option<PersonId> {
        self.find(&names.people, name).map(|at| PersonId(at as u16))
    }

    fn items(&mut self, names: &Names, wanted: &[Text]) -> Vec<Arc<Item>> {
        wanted
            .iter()
            .filter_map(|name| self.find(&names.items, name))
            .map(|at| names.catalogue[at].clone())
            .collect()
    }

    fn stats(&mut self, body: Option<&Number>, damage: Option<&Number>) -> Stats {
        Stats::new(
            self.number("body", body, 1..=MAX_BODY, 8),
            self.number("damage", damage, 1..=MAX_BODY, 1),
        )
    }

    fn equip(board: &mut Board, id: PersonId, items: Vec<Arc<Item>>) {
        items.into_iter().for_each(|item| board.gain(id, item));
        board[id].stats.heal(MAX_BODY);
    }

    fn character(&mut self, entry: &CharacterEntry, names: &Names, board: &mut Board) {
        let rank = match entry {
            CharacterEntry { leader: true, .. } => Rank::Leader,
            CharacterEntry { ally: true, .. } => Rank::Ally,
            _ => Rank::Bodyguard,
        };
        let (id, team) = (board.next_id(), self.team(&entry.side));
        let spot = self.town_id(names, &entry.at).map_or(Spot::Nowhere, Spot::Town);
        let troops = self.amount("troops", entry.troops.as_ref());
        let gold = match (&entry.gold, team) {
            (None, Some(team)) if entry.leader => LEADERS_GOLD[team.index()],
            (gold, _) => self.amount("gold", gold.as_ref()),
        };
        let stats = self.stats(Some(&entry.body), Some(&entry.damage));
        let tale = (rank == Rank::Ally)
            .then(|| Arc::new(Tale { commander: troops > 0, spy: entry.spy, ..Tale::default() }));
        let blank = Person::new(id, name(&entry.name, entry.short.as_deref(), entry.leader), rank);
        board.people.push(Person { team, spot, stats, gold, tale, spy: entry.spy, ..blank });
        Self::equip(board, id, self.items(names, &entry.items));
        if let Some(team) = team {
            board.enlist(Band {
                source: (rank == Rank::Ally).then_some(id),
                ..Band::new(team, spot, Some(id), troops)
            });
        }
    }

    fn leader(&mut self, team: Team, file: &File, board: &mut Board) {
        let leaders: Vec<PersonId> =
            board.members(team).filter(|it| it.rank == Rank::Leader).map(|it| it.id).collect();
        let Some((&leader, others)) = leaders.split_first() else {
            let mend = format!(
                "Give one of the [[characters]] side = \"{}\" and leader = true.",
                team.name()
            );
            return self.faults.push(Diagnostic::new(
                None,
                format!("The {}'s side has no leader.", team.name()),
                mend,
            ));
        };
        for other in others {
            let cause =
                format!("{} is a second leader, after {}.", board.name(*other), board.name(leader));
            self.fault(
                file.characters[other.index()].name.span(),
                cause,
                "Keep leader = true on one of them.",
            );
        }
        board.leaders[team.index()] = leader;
        for person in
            board.people.iter_mut().filter(|it| it.team == Some(team) && it.rank != Rank::Leader)
        {
            person.serves = Some(leader);
        }
    }

    fn encounter(&mut self, entry: &EncounterEntry, names: &Names, board: &mut Board) {
        let &EncounterEntry { hostile, temper, gift, spy, lure, .. } = entry;
        if gift && (hostile || entry.price.is_some()) {
            let cause = format!(
                "{} is a gift, and so cannot be hostile or have a price.",
                entry.name.get_ref()
            );
            self.fault(entry.name.span(), cause, "Take out gift = true, or the other key.");
        }
        let (host, gold) = (
            self.amount("troops", entry.troops.as_ref()),
            self.amount("gold", entry.gold.as_ref()),
        );
        let items = self.items(names, &entry.items);
        let tale = Tale {
            about: entry.about.trim().to_owned(),
            price: entry.price.as_ref().map(|price| self.price(price, &entry.name, names)),
            spy,
            lure,
            commander: host > 0,
            knows_secret: entry.secret.is_some(),
            gift,
            temper,
            wares: items.iter().map(|item| item.name.clone()).collect(),
            mould: (host, gold),
        };
        let secret = entry.secret.as_ref().map(|secret| Secret {
            text: secret.text.trim().to_owned(),
            reveals: secret.reveals.iter().filter_map(|name| self.person_id(names, name)).collect(),
            watches: secret.watches.iter().filter_map(|name| self.town_id(names, name)).collect(),
        });
        let spot = entry
            .at
            .as_ref()
            .and_then(|at| self.town_id(names, at))
            .map_or(Spot::Nowhere, Spot::Town);
        let (id, stats) = (board.next_id(), self.stats(entry.body.as_ref(), entry.damage.as_ref()));
        let blank = Person::new(id, name(&entry.name, entry.short.as_deref(), false), Rank::Ally);
        let (tale, secret) = (Some(Arc::new(tale)), secret.map(Arc::new));
        board.people.push(Person {
            spot,
            stats,
            gold,
            host,
            hostile,
            spy,
            lure,
            tale,
            secret,
            ..blank
        });
        Self::equip(board, id, items);
    }

    fn price(&mut self, entry: &PriceEntry, of: &Text, names: &Names) -> Price {
        let slay = |id: PersonId| Favour::Slay(id, names.people.names[id.index()].to_owned());
        let favours = [
            entry.hold.as_ref().and_then(|town| self.town_id(names, town)).map(Favour::Hold),
            entry.visit.as_ref().and_then(|town| self.town_id(names, town)).map(Favour::Visit),
            entry.slay.as_ref().and_then(|victim| self.person_id(names, victim)).map(slay),
            self.items(names, entry.item.as_slice()).pop().map(Favour::Bring),
            entry.favour.as_ref().map(|words| Favour::Judged(words.trim().to_owned())),
        ];
        let mut favours = favours.into_iter().flatten();
        let favour = favours.next();
        if favours.next().is_some() {
            let cause = format!("{} asks for more than one favour.", of.get_ref());
            self.fault(of.span(), cause, "Keep one of hold, visit, slay, item and favour.");
        }
        Price {
            gold: self.amount("gold", entry.gold.as_ref()),
            troops: self.amount("troops", entry.troops.as_ref()),
            favour,
        }
    }
}
