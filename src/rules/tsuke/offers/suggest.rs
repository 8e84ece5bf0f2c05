//! Autocomplete. The target of an order is suggested only if `check` would allow that order.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::{MAX_CHOICES, actions, talks};
use crate::rules::kit::fields::NONE;
use crate::rules::kit::named::Named;
use crate::rules::kit::pronouns::Pronouns;
use crate::rules::seam::Command;
use crate::rules::skeleton::Check;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::parse::lookup;
use crate::rules::tsuke::state::{
    Act, Answer, Board, ItemKind, Melee, Person, PersonId, RecruitOffer, Spot, TownId, Unit,
};
use crate::rules::tsuke::text::refusals::nouns;
use crate::rules::tsuke::view::{Perspective, SeatView, View};
use crate::rules::tsuke::{Tsuke, check};
use crate::text::names;

/// Stands for every verb in the tables below, where the first row that fits is taken.
const ANY: &str = "";

type Row<F> = (&'static str, &'static str, F);
type ForPlayer = fn(&Draft) -> Vec<String>;
type ForGm = fn(&View, &Command) -> Vec<String>;

const PLAYER_OPTIONS: &[Row<ForPlayer>] = &[
    (ANY, "near", |draft| towns(draft.seat.board, draft.nearest_first())),
    (ANY, "unit", |draft| draft.units()),
    ("move", "to", |draft| draft.destinations()),
    ("attack", "target", |draft| draft.attack_targets()),
    ("duel", "target", |draft| draft.duel_targets()),
    ("battle", "target", |draft| draft.battlefields()),
    ("odds", "target", |draft| draft.odds_targets()),
    ("rest", "recall", |draft| draft.recalls()),
    (ANY, "champion", |draft| draft.champions()),
    ("stance", "rearguard", |draft| with_none(names_of(draft.seat.friends(), |_| true))),
    ("rearguard", "who", |draft| draft.guards()),
    ("roll", "class", |draft| {
        draft.seat.board.setting.classes().map(|(name, _)| name.to_owned()).collect()
    }),
    ("pronouns", "as", |_| Pronouns::names(|_| true)),
    ("bargain", "answer", |_| lookup::ANSWERS.map(|(name, _)| name.to_owned()).into()),
    (ANY, "encounter", |draft| draft.recruits()),
    ("talk", "item", |draft| names_of(draft.items(), |(by, _)| by == draft.character().id)),
    ("point", "to", |_| lookup::POINTS.map(|(name, _)| name.to_owned()).into()),
    ("takeover", "bodyguard", |draft| draft.legal(draft.seat.friends(), Order::TakeOver)),
    ("recruit", "ally", |draft| draft.recruits()),
    ("lure", "ally", |draft| draft.lure_targets()),
    ("use", "item", |draft| draft.usable_items()),
    ("use", "on", |draft| draft.companions()),
    ("give", "item", |draft| draft.givable_items()),
    ("give", "to", |draft| draft.companions()),
];

const GM_OPTIONS: &[Row<ForGm>] = &[
    ("spawn", "encounter", |view, _| spawnable(&view.board)),
    ("claim", "encounter", |view, _| names_of(view.board.roster(Person::is_free), |_| true)),
    ("voice", "encounter", |view, _| met(&view.board)),
    (ANY, "encounter", |view, _| waiting_offers(&view.board)),
    (ANY, "at", |view, _| names_of(lookup::spawn_places(&view.board), |_| true)),
    ("take", "item", |view, command| carried_items(&view.board, command)),
    (ANY, "item", |view, _| view.items.iter().map(|item| item.name.clone()).collect()),
    (ANY, "kind", |_, _| ItemKind::names(|_| true)),
    (ANY, "to", |view, _| travellers(&view.board)),
    (ANY, "from", |view, _| travellers(&view.board)),
];

pub fn names_for(view: &View, command: &Command, option: &str) -> Vec<String> {
    match SeatView::of(view) {
        Some(seat) => {
            let unit = lookup::unit(&seat, command).unwrap_or(seat.own_unit());
            row(PLAYER_OPTIONS, command, option).map_or(Vec::new(), |it| it(&Draft { seat, unit }))
        }
        None if option == "near" => towns(&view.board, view.board.land.ids()),
        None if view.perspective == Perspective::Gm => {
            row(GM_OPTIONS, command, option).map_or(Vec::new(), |it| it(view, command))
        }
        None => Vec::new(),
    }
}

fn row<F: Copy>(table: &[Row<F>], command: &Command, option: &str) -> Option<F> {
    let fits = |(verb, name, _): &&Row<F>| [ANY, &command.verb].contains(verb) && *name == option;
    table.iter().find(fits).map(|(.., suggest)| *suggest)
}

fn names_of<T>(named: Vec<(String, T)>, fits: impl Fn(T) -> bool) -> Vec<String> {
    named.into_iter().filter_map(|(name, it)| fits(it).then_some(name)).collect()
}

fn towns(board: &Board, towns: impl IntoIterator<Item = TownId>) -> Vec<String> {
    towns.into_iter().map(|town| board.town(town).to_owned()).collect()
}

fn with_none(mut names: Vec<String>) -> Vec<String> {
    names.push(NONE.to_owned());
    names
}

fn spawnable(board: &Board) -> Vec<String> {
    let mut templates = lookup::templates(board);
    // Those who live in no town are there to be spawned.
    templates.sort_by_key(|(_, id)| (board[*id].spot != Spot::Nowhere, !board[*id].hostile));
    names_of(templates, |id| check::spawnable(board, id).is_ok())
}

fn met(board: &Board) -> Vec<String> {
    let met: BTreeSet<PersonId> = talks::meetings(board).map(|(_, ally)| ally).collect();
    names_of(board.roster(Person::is_free), |id| met.contains(&id))
}

fn waiting_offers(board: &Board) -> Vec<String> {
    board.offers.iter().map(|offer| lookup::offer_name(board, *offer)).collect()
}

fn travellers(board: &Board) -> Vec<String> {
    names_of(board.roster(Person::is_traveller), |_| true)
}

fn carried_items(board: &Board, command: &Command) -> Vec<String> {
    let find = |name| names::find(nouns::CHARACTER, name, board.roster(Person::is_active)).ok();
    let holder = command.get("from").and_then(find);
    lookup::items(board, holder.as_slice()).into_iter().map(|(name, _)| name.to_owned()).collect()
}

/// A player's half-typed command.
struct Draft<'a> {
    seat: SeatView<'a>,
    /// The unit that it names, else the player's own character.
    unit: Unit,
}

impl Draft<'_> {
    fn allows(&self, order: Order) -> bool {
        Tsuke::check(self.seat.view, &order).is_ok()
    }

    fn legal<T>(&self, named: Vec<(String, T)>, order: impl Fn(T) -> Order) -> Vec<String> {
        names_of(named, |it| self.allows(order(it)))
    }

    /// A march is as legal to one town as to another, but for the unit's own and the one that it
    /// is ordered to. So the rest are checked once.
    fn legal_towns(&self, all: Vec<TownId>, act: impl Fn(TownId) -> Act) -> Vec<String> {
        let board = self.seat.board;
        let planned = board.plan(self.seat.team, self.unit).and_then(Act::route);
        let special = [board.spot_of(self.unit).town(), planned.map(|march| march.to)];
        let elsewhere = OnceCell::new();
        let is_legal = |town: &TownId| {
            let check = || self.allows(Order::Plan(self.unit, act(*town)));
            if special.contains(&Some(*town)) { check() } else { *elsewhere.get_or_init(check) }
        };
        towns(board, all.into_iter().filter(is_legal))
    }

    fn enemy_troops(&self) -> Vec<u32> {
        self.seat.board.by_town(|contingent| contingent.team != self.seat.team)
    }

    fn character(&self) -> &Person {
        &self.seat.board[self.unit.person().unwrap_or(self.seat.player.plays)]
    }

    /// Every town, with the unit's own last.
    fn nearest_first(&self) -> Vec<TownId> {
        let board = self.seat.board;
        let mut all: Vec<TownId> = board.land.ids().collect();
        if let Some((from, _)) = board.spot_of(self.unit).next_town() {
            let days = board.land.days_from(from);
            all.sort_by_key(|town| (*town == from, days[town.index()]));
        }
        all
    }

    fn units(&self) -> Vec<String> {
        let seat = &self.seat;
        let is_orderable = |unit| check::orderable(seat, unit).is_ok();
        let people = names_of(seat.friends(), |id| is_orderable(Unit::Person(id)));
        let garrisons = seat.board.units(seat.player).into_iter().filter_map(|unit| match unit {
            Unit::Garrison(town) => Some(town),
            Unit::Person(_) => None,
        });
        [people, towns(seat.board, garrisons)].concat()
    }

    fn destinations(&self) -> Vec<String> {
        self.legal_towns(self.nearest_first(), |to| Act::march(to, None))
    }

    fn attack_targets(&self) -> Vec<String> {
        if self.seat.fight().is_some() {
            return self.duel_targets();
        }
        let (board, troops) = (self.seat.board, actions::attackers(&self.seat, self.unit));
        let (mut all, theirs) = (self.nearest_first(), self.enemy_troops());
        all.sort_by_key(|town| theirs[town.index()] == 0);
        let is_here = |town| board.spot_of(self.unit) == Spot::Town(town);
        self.legal_towns(all, |to| if is_here(to) { Act::Battle } else { Act::attack(to, troops) })
    }

    fn duel_targets(&self) -> Vec<String> {
        let Some((fight, camp)) = self.seat.fight() else {
            let duel = |target| Order::Plan(self.unit, Act::Duel { target, champion: None });
            return self.legal(self.seat.foes(), duel);
        };
        let melee = Melee::of(self.seat.board, fight);
        names_of(self.seat.foes(), |id| check::in_front(&melee, camp.other(), id).is_ok())
    }

    fn battlefields(&self) -> Vec<String> {
        let (board, team) = (self.seat.board, self.seat.team);
        let fit = board.by_town(|it| it.team == team && it.weary == 0);
        let mut units = board.units(self.seat.player);
        units.retain(|it| board.spot_of(*it).town().is_some_and(|town| fit[town.index()] > 0));
        // Whatever else forbids a battle forbids it for all but the player's own character.
        if units.last().is_some_and(|last| !self.allows(Order::Plan(*last, Act::Battle))) {
            units.retain(|it| {
                *it == self.seat.own_unit() && self.allows(Order::Plan(*it, Act::Battle))
            });
        }
        let fields: BTreeSet<Spot> = units.into_iter().map(|unit| board.spot_of(unit)).collect();
        towns(
            board,
            self.nearest_first().into_iter().filter(|it| fields.contains(&Spot::Town(*it))),
        )
    }

    fn odds_targets(&self) -> Vec<String> {
        let theirs = self.enemy_troops();
        let armies = self.nearest_first().into_iter().filter(|town| theirs[town.index()] > 0);
        [towns(self.seat.board, armies), names_of(self.seat.foes(), |_| true)].concat()
    }

    fn recalls(&self) -> Vec<String> {
        let board = self.seat.board;
        let here = board.spot_of(self.unit).town();
        let open = here.map(|to| board.recallable(self.seat.team, to)).unwrap_or_default();
        let recall = |from: &TownId| Act::Rest { recall: vec![*from], troops: None };
        if !open.first().is_some_and(|from| self.allows(Order::Plan(self.unit, recall(from)))) {
            return Vec::new();
        }
        let all = (open.len() > 1).then(|| lookup::ALL.to_owned());
        all.into_iter().chain(towns(board, open)).collect()
    }

    fn champions(&self) -> Vec<String> {
        let seat = &self.seat;
        let stands_in = |id| id != seat.player.plays && check::champion(seat, id).is_ok();
        with_none(names_of(seat.friends(), stands_in))
    }

    fn guards(&self) -> Vec<String> {
        self.legal(self.seat.friends(), |id| Order::Answer(Answer::Rearguard(vec![id])))
    }

    fn recruits(&self) -> Vec<String> {
        let board = self.seat.board;
        let can_offer = |ally: PersonId| {
            check::envoys(&self.seat, &board[ally]).next().is_some_and(|by| {
                self.allows(Order::Recruit(RecruitOffer { by, ally, gold: 0, troops: 0 }))
            })
        };
        names_of(board.roster(Person::is_free), can_offer)
    }

    fn lure_targets(&self) -> Vec<String> {
        let Some(by) = check::lurers(&self.seat).next() else { return Vec::new() };
        let allies = self.seat.board.roster(|it| it.is_ally_of(self.seat.team.enemy()));
        self.legal(allies, |id| Order::Lure { by, target: Some(id) })
    }

    fn companions(&self) -> Vec<String> {
        let by = self.character().id;
        names_of(self.seat.friends(), |to| check::handover(&self.seat, by, to).is_ok())
    }

    /// The party's items, each with its holder and slot.
    fn items(&self) -> Vec<(String, (PersonId, usize))> {
        let holders = check::holders(&self.seat, self.character().id);
        let items = lookup::items(self.seat.board, &holders).into_iter().take(MAX_CHOICES);
        items.map(|(name, place)| (name.to_owned(), place)).collect()
    }

    fn usable_items(&self) -> Vec<String> {
        self.legal(self.items(), |(by, slot)| Order::Use { by, slot, on: by })
    }

    fn givable_items(&self) -> Vec<String> {
        let board = self.seat.board;
        let has_taker = |(by, slot): (PersonId, usize)| {
            let taker = board.members_at(self.seat.team, board[by].spot).find(|to| to.id != by);
            taker.is_some_and(|to| {
                self.allows(Order::Give { by, to: to.id, gold: 0, slot: Some(slot) })
            })
        };
        names_of(self.items(), has_taker)
    }
}
