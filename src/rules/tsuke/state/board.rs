//! The province with everyone in it, and the questions that rules and players both ask of it.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{
    Act, Contingent, Favour, HeldItem, Item, ItemKind, March, Name, Options, Person, PersonId,
    Plan, Player, Province, Rank, RecruitOffer, Retold, Role, Setting, Spot, Stance, Status, Talks,
    Team, Terms, Title, TownId, Unit, is_blank,
};
use crate::rules::kit::named::Named;
use crate::rules::kit::pronouns::Pronouns;
use crate::rules::seam::{Outcome, Seat};
use crate::text::names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Lobby,
    Orders,
    /// The close has begun, and waits for a live fight.
    Closing,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Nobody,
    Held(Team),
    Contested,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TownMarks {
    /// Whether a character of each side has ended a day there.
    pub visited: [bool; 2],
    /// Who held it at the start, and so gets no reward from it.
    pub home_of: Option<Team>,
    pub rewarded: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub land: Arc<Province>,
    #[serde(serialize_with = "Options::store")]
    pub options: Options,
    pub day: u32,
    pub phase: Phase,
    pub outcome: Option<Outcome>,
    pub leaders: [PersonId; 2],
    pub players: Vec<Player>,
    /// In order of id. In the true state nobody is missing.
    pub people: Vec<Person>,
    /// The newest contingent is last (T23).
    #[serde(rename = "bands")]
    pub contingents: Vec<Contingent>,
    #[serde(rename = "things", with = "super::stored_items")]
    pub items: Vec<HeldItem>,
    pub marks: Vec<TownMarks>,
    /// In the order given.
    pub plans: Vec<Plan>,
    pub offers: Vec<RecruitOffer>,
    /// Who lures whom tonight (T28).
    pub lures: Vec<(PersonId, PersonId)>,
    /// The encounters that each side has slain.
    #[serde(rename = "feats")]
    pub kills: Vec<(Team, PersonId)>,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub setting: Arc<Setting>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub retold: Vec<Retold>,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub talks: Talks,
}

/// Stands for anyone whom a view leaves out.
static NOBODY: LazyLock<Person> = LazyLock::new(|| Person {
    status: Status::Gone,
    ..Person::new(PersonId(u16::MAX), Name::new("someone"), Rank::Ally)
});

impl Index<PersonId> for Board {
    type Output = Person;

    fn index(&self, id: PersonId) -> &Person {
        match self.people.get(id.index()) {
            Some(person) if person.id == id => person,
            _ => self
                .people
                .binary_search_by_key(&id, |person| person.id)
                .map_or(&NOBODY, |at| &self.people[at]),
        }
    }
}

/// Only the true state is changed, and there an id is a position.
impl IndexMut<PersonId> for Board {
    fn index_mut(&mut self, id: PersonId) -> &mut Person {
        &mut self.people[id.index()]
    }
}

impl Board {
    /// A lobby with nobody in it.
    pub fn new(land: Province, options: Options) -> Self {
        Self {
            marks: vec![TownMarks::default(); land.towns.len()],
            land: Arc::new(land),
            options,
            day: 0,
            phase: Phase::Lobby,
            outcome: None,
            leaders: [PersonId(0); 2],
            players: Vec::new(),
            people: Vec::new(),
            contingents: Vec::new(),
            items: Vec::new(),
            plans: Vec::new(),
            offers: Vec::new(),
            lures: Vec::new(),
            kills: Vec::new(),
            setting: Arc::default(),
            retold: Vec::new(),
            talks: Talks::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    /// T8: the Prince's side goes first on odd days.
    pub fn turn_order(&self) -> [Team; 2] {
        if self.day % 2 == 1 { [Team::Prince, Team::Lord] } else { [Team::Lord, Team::Prince] }
    }

    pub fn name(&self, id: PersonId) -> &str {
        &self[id].name.full
    }

    pub fn short(&self, id: PersonId) -> &str {
        &self[id].name.short
    }

    pub fn town(&self, town: TownId) -> &str {
        &self.land[town].name
    }

    /// The GM's text for a place, else the scenario's.
    pub fn about(&self, town: TownId) -> &str {
        self.retold.iter().find(|it| it.town == town).map_or(&self.land[town].about, |it| &it.text)
    }

    /// A side's name in this scenario.
    pub fn side(&self, team: Team) -> &str {
        self.setting.sides[team.index()].name.as_deref().unwrap_or(team.name())
    }

    pub fn colour(&self, team: Team) -> u32 {
        self.setting.sides[team.index()].colour.map_or(team.colour(), |colour| colour & 0xFF_FF_FF)
    }

    pub fn title(&self, title: Title) -> &str {
        self.setting.title(title)
    }

    /// Their player's choice, else the scenario's, else the original's.
    pub fn pronouns(&self, id: PersonId) -> Pronouns {
        let chosen = self[id].seat.and_then(|seat| self.player(seat)?.pronouns);
        let usual = if self[id].rank == Rank::Leader { Pronouns::He } else { Pronouns::They };
        chosen.or(self[id].pronouns).unwrap_or(usual)
    }

    /// Names to choose by. Namesakes are numbered: "Bandit", "Bandit 2".
    pub fn roster(&self, which: impl Fn(&Person) -> bool) -> Vec<(String, PersonId)> {
        let mut counts: BTreeMap<String, u32> = BTreeMap::new();
        let named = self.people.iter().filter(|person| which(person)).map(|person| {
            let name = &person.name.full;
            match *counts.entry(names::fold(name)).and_modify(|count| *count += 1).or_insert(1) {
                1 => (name.clone(), person.id),
                nth => (format!("{name} {nth}"), person.id),
            }
        });
        named.collect()
    }

    pub fn next_id(&self) -> PersonId {
        PersonId(self.people.len() as u16)
    }

    pub fn leader(&self, team: Team) -> &Person {
        &self[self.leaders[team.index()]]
    }

    pub fn members(&self, team: Team) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(move |person| person.fights_for(team))
    }

    pub fn members_at(&self, team: Team, spot: Spot) -> impl Iterator<Item = &Person> {
        self.members(team).filter(move |person| person.spot == spot)
    }

    pub fn free_bodyguards(&self, team: Team) -> impl Iterator<Item = &Person> {
        self.members(team).filter(|person| person.rank == Rank::Bodyguard && person.seat.is_none())
    }

    /// T22.
    pub fn senior_at(&self, team: Team, spot: Spot) -> Option<PersonId> {
        self.members_at(team, spot).min_by_key(|person| person.seniority()).map(|person| person.id)
    }

    pub fn seated(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.seated)
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.seated().find(|player| player.seat == seat)
    }

    pub fn player_mut(&mut self, seat: Seat) -> Option<&mut Player> {
        self.players.iter_mut().find(|player| player.seat == seat)
    }

    pub fn role(&self, player: &Player) -> Role {
        if player.plays == self.leader(player.team).id { Role::Leader } else { Role::Retainer }
    }

    /// Who gives the leader's orders (T7): the leader's player, else the side's first.
    pub fn chief(&self, team: Team) -> Option<Seat> {
        self.leader(team)
            .seat
            .or_else(|| self.seated().find(|player| player.team == team).map(|player| player.seat))
    }

    /// The seat that answers for a character: its player, the player whom it is with, else the
    /// chief.
    pub fn commander(&self, id: PersonId) -> Option<Seat> {
        let person = &self[id];
        let master =
            person.serves.map(|master| &self[master]).filter(|master| master.spot == person.spot);
        let team = person.team?;
        person.seat.or_else(|| master?.seat).or_else(|| self.chief(team))
    }

    /// The seat that answers for a character, or without one for a side's troops.
    pub fn answers_for(&self, team: Team, id: Option<PersonId>) -> Option<Seat> {
        id.map_or_else(|| self.chief(team), |id| self.commander(id))
    }

    /// The stance of that seat.
    pub fn stance(&self, team: Team, id: Option<PersonId>) -> Option<&Stance> {
        self.player(self.answers_for(team, id)?).map(|player| &player.stance)
    }

    /// T7.
    pub fn may_order(&self, player: &Player, unit: Unit) -> bool {
        let is_chief = || self.chief(player.team) == Some(player.seat);
        match unit {
            Unit::Garrison(town) => is_chief() && self.garrison(player.team, town) > 0,
            Unit::Person(id) => {
                self[id].fights_for(player.team)
                    && (id == player.plays || self[id].seat.is_none() && is_chief())
            }
        }
    }

    /// Every unit that a player may order, their own character first.
    pub fn units(&self, player: &Player) -> Vec<Unit> {
        let mut units = Vec::with_capacity(16);
        units.extend(self[player.plays].is_active().then_some(Unit::Person(player.plays)));
        if self.chief(player.team) == Some(player.seat) {
            let unplayed = self.members(player.team).filter(|person| person.seat.is_none());
            units.extend(unplayed.map(|person| Unit::Person(person.id)));
            units.extend(self.garrisons(player.team).into_iter().map(Unit::Garrison));
        }
        units
    }

    pub fn spot_of(&self, unit: Unit) -> Spot {
        match unit {
            Unit::Person(id) => self[id].spot,
            Unit::Garrison(town) => Spot::Town(town),
        }
    }

    pub fn plan(&self, team: Team, unit: Unit) -> Option<&Act> {
        self.plans.iter().find(|plan| plan.unit == unit && plan.team == team).map(|plan| &plan.act)
    }

    /// The march that a unit is on, which goes on unless an order replaces it (T9).
    pub fn bound(&self, team: Team, unit: Unit) -> Option<March> {
        match unit {
            Unit::Person(id) => self[id].bound,
            Unit::Garrison(town) => {
                self.contingents.iter().filter(|it| it.guards(team, town)).find_map(|it| it.bound)
            }
        }
    }

    /// Whom someone goes with today: the one they serve, unless they have an order of their own
    /// (T7).
    pub fn follows(&self, person: &Person) -> Option<PersonId> {
        let master = person.serves?;
        let own_order = || self.plans.iter().any(|plan| plan.unit == Unit::Person(person.id));
        (person.bound.is_none() && self[master].spot == person.spot && !own_order())
            .then_some(master)
    }

    /// `head` and all who go with them, in order of id. An encounter that has found them counts.
    pub fn company(&self, head: PersonId) -> Vec<PersonId> {
        let (spot, mut company) = (self[head].spot, vec![head]);
        let others = self.people.iter().filter(|it| it.spot == spot && it.id != head);
        if !others.clone().any(|it| it.serves == Some(head)) {
            return company;
        }
        let mut ordered: Vec<_> = self.plans.iter().filter_map(|it| it.unit.person()).collect();
        ordered.sort_unstable();
        let idle = others.filter(|it| it.bound.is_none() && ordered.binary_search(&it.id).is_err());
        let mut ties: Vec<_> = idle.filter_map(|it| Some((it.serves?, it.id))).collect();
        ties.sort_unstable();
        let mut next = 0;
        while let Some(&master) = company.get(next) {
            let rest = ties[ties.partition_point(|(of, _)| *of < master)..].iter();
            company.extend(rest.take_while(|(of, _)| *of == master).map(|(_, id)| *id));
            next += 1;
        }
        company.sort_unstable();
        company
    }

    /// A character and the friends who go with them, the character first.
    pub fn party(&self, head: PersonId) -> Vec<PersonId> {
        let mut party = self.company(head);
        party
            .retain(|id| *id != head && self[*id].is_active() && self[*id].team == self[head].team);
        party.insert(0, head);
        party
    }

    /// A town gives its gold and its levy once, to the first side that takes it.
    pub fn would_reward(&self, team: Team, town: TownId) -> bool {
        let marks = self.marks[town.index()];
        !marks.rewarded
            && marks.home_of != Some(team)
            && self.land[town].gold + self.land[town].levy > 0
    }

    pub fn items_of(&self, id: PersonId) -> impl Iterator<Item = &Arc<Item>> {
        self.items.iter().filter(move |held| held.by == id).map(|held| &held.item)
    }

    pub fn item(&self, id: PersonId, slot: usize) -> Option<&Arc<Item>> {
        self.items_of(id).nth(slot)
    }

    /// What these characters carry, in their order, with each item's holder and slot.
    pub fn carried(&self, holders: &[PersonId]) -> Vec<(PersonId, usize, &Item)> {
        let mut bags: BTreeMap<PersonId, Vec<&Item>> = BTreeMap::new();
        for held in &self.items {
            bags.entry(held.by).or_default().push(&held.item);
        }
        let of = |&by: &PersonId| {
            let bag = bags.remove(&by).unwrap_or_default();
            bag.into_iter().enumerate().map(move |(slot, item)| (by, slot, item))
        };
        holders.iter().flat_map(of).collect()
    }

    pub fn is_cursed(&self, id: PersonId) -> bool {
        self.items_of(id).any(|item| item.kind == ItemKind::Curse)
    }

    pub fn add_item(&mut self, id: PersonId, item: Arc<Item>) {
        if !item.is_used_up() {
            self[id].stats.change(item.body, item.damage);
        }
        self.items.push(HeldItem { by: id, item });
    }

    pub fn remove_item(&mut self, id: PersonId, slot: usize) -> Option<Arc<Item>> {
        let (at, _) = self.items.iter().enumerate().filter(|(_, held)| held.by == id).nth(slot)?;
        let item = self.items.remove(at).item;
        self.undo_effect(id, &item);
        Some(item)
    }

    pub fn remove_items(&mut self, id: PersonId, which: impl Fn(&Item) -> bool) -> Vec<Arc<Item>> {
        let taken = self.items.extract_if(.., |held| held.by == id && which(&held.item));
        let taken: Vec<_> = taken.map(|held| held.item).collect();
        taken.iter().for_each(|item| self.undo_effect(id, item));
        taken
    }

    fn undo_effect(&mut self, id: PersonId, item: &Item) {
        if !item.is_used_up() {
            self[id].stats.change(-item.body, -item.damage);
        }
    }

    /// Whether a character can show that a favour has been done. The GM's own never are.
    pub fn has_done(&self, by: &Person, favour: &Favour) -> bool {
        by.team.is_some_and(|team| match favour {
            Favour::Hold(town) => self.control(*town) == Control::Held(team),
            Favour::Visit(town) => self.marks[town.index()].visited[team.index()],
            Favour::Slay(victim, _) => self.kills.contains(&(team, *victim)),
            Favour::Bring(wanted) => self.items_of(by.id).any(|item| item == wanted),
            Favour::Judged(_) => false,
        })
    }

    /// Whether an offer is the listed price or more (T27).
    pub fn meets_price(&self, offer: RecruitOffer) -> bool {
        self[offer.ally].price().is_some_and(|price| {
            let done =
                price.favour.as_ref().is_none_or(|favour| self.has_done(&self[offer.by], favour));
            done && offer.gold >= price.gold && offer.troops >= price.troops
        })
    }

    /// Whether an offer could be paid here and now.
    pub fn can_pay(&self, offer: RecruitOffer) -> bool {
        let (by, ally) = (&self[offer.by], &self[offer.ally]);
        let has_troops =
            |team| offer.troops == 0 || self.most_troops(team, Unit::Person(by.id)) >= offer.troops;
        by.is_active()
            && ally.is_free()
            && by.spot == ally.spot
            && by.gold >= offer.gold
            && by.team.is_some_and(has_troops)
    }

    pub fn has_item_of(&self, by: PersonId, terms: &Terms) -> bool {
        terms.item.as_ref().is_none_or(|wanted| self.items_of(by).any(|item| item == wanted))
    }

    /// A side's offer that waits for the GM.
    pub fn offer_to(&self, team: Option<Team>, ally: PersonId) -> Option<RecruitOffer> {
        self.offers.iter().copied().find(|it| it.ally == ally && self[it.by].team == team)
    }

    /// All of a waiting offer, if it was made in a talk (T35).
    pub fn bargained(&self, offer: RecruitOffer) -> Option<&Terms> {
        self.talks.get(self[offer.by].team, offer.ally)?.offered.as_ref()
    }

    /// Tells a waiting offer from earlier ones of the same amounts.
    pub fn nth(&self, offer: RecruitOffer) -> u32 {
        self.talks.get(self[offer.by].team, offer.ally).map_or(0, |talk| talk.offers)
    }

    /// Whether all of a waiting offer could still be paid.
    pub fn can_keep(&self, offer: RecruitOffer) -> bool {
        self.can_pay(offer) && self.bargained(offer).is_none_or(|it| self.has_item_of(offer.by, it))
    }

    /// Whether a character is with a free encounter that their side has met.
    pub fn stands_before(&self, by: PersonId, ally: PersonId) -> bool {
        let has_met = |team| self[ally].was_met_by(team) && self[ally].is_in_sight_of(team);
        self.can_pay(Terms::default().offer(by, ally)) && self[by].team.is_some_and(has_met)
    }

    /// The offer of the listed price, if `by` can make it.
    pub fn listed_offer(&self, by: PersonId, ally: &Person) -> Option<RecruitOffer> {
        let price = ally.price()?;
        Some(RecruitOffer { by, ally: ally.id, gold: price.gold, troops: price.troops })
            .filter(|offer| self.can_pay(*offer))
    }
}
