//! A scenario's characters, encounters and items.

use std::sync::Arc;

use super::file::{
    CharacterEntry, EncounterEntry, File, ItemEntry, Number, PriceEntry, SecretEntry, Text,
};
use super::values;
use crate::rules::kit::ids::Id;
use crate::rules::kit::scenario::{Checker, NameIndex};
use crate::rules::tsuke::state::{
    Board, Contingent, Favour, Item, MAX_BODY, Name, Person, PersonId, Price, Profile, Rank,
    Secret, Spot, Stats, Team, TownId,
};
use crate::rules::tsuke::text::scenario as errors;

/// T3.
const LEADERS_GOLD: [u32; 2] = [5, 20];
const USUAL_BODY: u32 = 8;
const USUAL_DAMAGE: u32 = 1;

/// Puts everyone on the board, and returns the scenario's items.
pub fn add(
    checker: &mut Checker,
    file: &File,
    towns: &NameIndex,
    board: &mut Board,
) -> Vec<Arc<Item>> {
    let characters = file.characters.iter().map(|entry| &entry.name);
    let names: Vec<&Text> = characters.chain(file.encounters.iter().map(|it| &it.name)).collect();
    let people = checker.index(values::name_rule(errors::PERSON), names.iter().copied());
    let item_index = checker.index(values::name_rule("item"), file.items.iter().map(|it| &it.name));
    let items = file.items.iter().map(|entry| item(checker, entry)).collect();
    let mut reader = CastReader { checker, board, towns, people, names, item_index, items };
    for entry in &file.characters {
        reader.add_character(entry);
    }
    for team in Team::BOTH {
        reader.choose_leader(team);
    }
    for entry in &file.encounters {
        reader.add_encounter(entry);
    }
    reader.items
}

fn item(checker: &mut Checker, entry: &ItemEntry) -> Arc<Item> {
    let &ItemEntry { kind, scry, lifts, .. } = entry;
    let (body, damage, heal) = (entry.body.into(), entry.damage.into(), entry.heal.into());
    let name = entry.name.get_ref().trim().to_owned();
    let item = Item { name, kind, body, damage, heal, scry, lifts };
    if !item.is_used_up() && (heal > 0 || scry || lifts) && checker.has_read(&["kind"]) {
        checker.error(&entry.name, errors::never_used_up(&item.name));
    }
    Arc::new(item)
}

/// A leader goes by the last word of their name, unless the scenario says otherwise.
fn name(full: &Text, short: Option<&str>, rank: Rank) -> Arc<Name> {
    let full = full.get_ref().trim();
    let usual = if rank == Rank::Leader { full.split_whitespace().last() } else { None };
    let short = short.map(str::trim).filter(|short| !short.is_empty()).or(usual).unwrap_or(full);
    Arc::new(Name { short: short.to_owned(), full: full.to_owned() })
}

struct CastReader<'a, 'source> {
    checker: &'a mut Checker<'source>,
    board: &'a mut Board,
    towns: &'a NameIndex<'a>,
    people: NameIndex<'a>,
    /// Each person's name in the file, by id.
    names: Vec<&'a Text>,
    item_index: NameIndex<'a>,
    items: Vec<Arc<Item>>,
}

impl CastReader<'_, '_> {
    fn town(&mut self, name: &Text) -> Option<TownId> {
        self.checker.find(self.towns, name).and_then(TownId::from_index)
    }

    fn person(&mut self, name: &Text) -> Option<PersonId> {
        self.checker.find(&self.people, name).map(|at| PersonId(at as u16))
    }

    fn items(&mut self, names: &[Text]) -> Vec<Arc<Item>> {
        let found = names.iter().filter_map(|name| self.checker.find(&self.item_index, name));
        found.map(|at| self.items[at].clone()).collect()
    }

    fn amount(&mut self, key: &str, number: &Option<Number>) -> u32 {
        values::amount(self.checker, key, number)
    }

    fn stats(&mut self, body: Option<&Number>, damage: Option<&Number>) -> Stats {
        let mut points = |key, number| self.checker.number(key, number, 1..=MAX_BODY);
        let body = body.map_or(USUAL_BODY, |number| points("body", number));
        Stats::new(body, damage.map_or(USUAL_DAMAGE, |number| points("damage", number)))
    }

    /// Adds someone, unhurt, with what they carry.
    fn enter(&mut self, person: Person, items: Vec<Arc<Item>>) {
        let id = person.id;
        self.board.people.push(person);
        items.into_iter().for_each(|item| self.board.add_item(id, item));
        self.board[id].stats.heal(MAX_BODY);
    }

    fn add_character(&mut self, entry: &CharacterEntry) {
        let rank = match entry {
            CharacterEntry { leader: true, .. } => Rank::Leader,
            CharacterEntry { ally: true, .. } => Rank::Ally,
            CharacterEntry { .. } => Rank::Bodyguard,
        };
        let (id, team) =
            (self.board.next_id(), values::team(self.checker, self.board, &entry.side));
        let spot = self.town(&entry.at).map_or(Spot::Nowhere, Spot::Town);
        let (troops, spy) = (self.amount("troops", &entry.troops), entry.spy);
        let gold = match (&entry.gold, team) {
            (None, Some(team)) if entry.leader => LEADERS_GOLD[team.index()],
            (gold, _) => self.amount("gold", gold),
        };
        let stats = self.stats(Some(&entry.body), Some(&entry.damage));
        let source = (rank == Rank::Ally).then_some(id);
        let profile =
            source.map(|_| Arc::new(Profile { commander: troops > 0, spy, ..Profile::default() }));
        let blank = Person::new(id, name(&entry.name, entry.short.as_deref(), rank), rank);
        let items = self.items(&entry.items);
        let pronouns = values::pronouns(self.checker, &entry.pronouns);
        self.enter(Person { team, spot, stats, gold, profile, spy, pronouns, ..blank }, items);
        if let Some(team) = team {
            self.board
                .enlist(Contingent { source, ..Contingent::new(team, spot, Some(id), troops) });
        }
    }

    fn choose_leader(&mut self, team: Team) {
        let board = &mut *self.board;
        let mut leaders = board.members(team).filter(|person| person.rank == Rank::Leader);
        let Some(leader) = leaders.next().map(|person| person.id) else {
            if self.checker.has_read(&["side", "leader"]) {
                self.checker.error_in("characters", errors::no_leader(team));
            }
            return;
        };
        for second in leaders {
            let problem = errors::second_leader(&second.name.full, board.name(leader));
            self.checker.error(self.names[second.id.index()], problem);
        }
        board.leaders[team.index()] = leader;
        for person in board.people.iter_mut().filter(|it| it.team == Some(team) && it.is_follower())
        {
            person.serves = Some(leader);
        }
    }

    fn add_encounter(&mut self, entry: &EncounterEntry) {
        let &EncounterEntry { hostile, temper, gift, spy, lure, .. } = entry;
        if gift && (hostile || entry.price.is_some()) {
            self.checker.error(&entry.name, errors::gift_with_terms(entry.name.get_ref()));
        }
        let (own_troops, gold) =
            (self.amount("troops", &entry.troops), self.amount("gold", &entry.gold));
        let items = self.items(&entry.items);
        let profile = Profile {
            about: entry.about.trim().to_owned(),
            price: entry.price.as_ref().map(|price| self.price(price, &entry.name)),
            spy,
            lure,
            commander: own_troops > 0,
            knows_secret: entry.secret.is_some(),
            gift,
            temper,
            item_names: items.iter().map(|item| item.name.clone()).collect(),
            original: (own_troops, gold),
        };
        let name = name(&entry.name, entry.short.as_deref(), Rank::Ally);
        let person = Person {
            secret: entry.secret.as_ref().map(|secret| Arc::new(self.secret(secret))),
            spot: entry.at.as_ref().and_then(|at| self.town(at)).map_or(Spot::Nowhere, Spot::Town),
            stats: self.stats(entry.body.as_ref(), entry.damage.as_ref()),
            gold,
            own_troops,
            hostile,
            spy,
            lure,
            profile: Some(Arc::new(profile)),
            pronouns: values::pronouns(self.checker, &entry.pronouns),
            ..Person::new(self.board.next_id(), name, Rank::Ally)
        };
        self.enter(person, items);
    }

    fn secret(&mut self, entry: &SecretEntry) -> Secret {
        Secret {
            text: entry.text.trim().to_owned(),
            reveals: entry.reveals.iter().filter_map(|name| self.person(name)).collect(),
            watches: entry.watches.iter().filter_map(|name| self.town(name)).collect(),
        }
    }

    fn price(&mut self, entry: &PriceEntry, of: &Text) -> Price {
        let hold = entry.hold.as_ref().and_then(|town| self.town(town));
        let visit = entry.visit.as_ref().and_then(|town| self.town(town));
        let victim = entry.slay.as_ref().and_then(|victim| self.person(victim));
        let favours = [
            hold.map(Favour::Hold),
            visit.map(Favour::Visit),
            victim.map(|id| Favour::Slay(id, self.names[id.index()].get_ref().trim().to_owned())),
            self.items(entry.item.as_slice()).pop().map(Favour::Bring),
            entry.favour.as_ref().map(|words| Favour::Judged(words.trim().to_owned())),
        ];
        let mut favours = favours.into_iter().flatten();
        let favour = favours.next();
        if favours.next().is_some() {
            self.checker.error(of, errors::second_favour(of.get_ref()));
        }
        let (gold, troops) =
            (self.amount("gold", &entry.gold), self.amount("troops", &entry.troops));
        Price { gold, troops, favour }
    }
}
