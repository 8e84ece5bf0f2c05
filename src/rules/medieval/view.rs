//! What a viewer may know: the open table, and their own side's list, total and cards.

use std::sync::Arc;

use super::Medieval;
use super::state::{
    Army, Board, Budget, Deck, Factor, Factors, HeldCard, PersonId, Preferences, SIDES,
    StandingOrder, Terms, UnitId,
};
use crate::rules::dice::FastRng;
use crate::rules::seam::{Seat, SideId, Viewer};
use crate::rules::skeleton::Views;

#[derive(Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    pub side: Option<SideId>,
    pub board: Board,
    pub budgets: [Option<Arc<Budget>>; 2],
    pub held: Vec<HeldCard>,
    pub standing: StandingOrder,
    pub menu: Menu,
}

/// The menu that is open: a unit's, or else the army's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Menu {
    pub unit: Option<UnitId>,
    /// With real figures, the modifiers that its checks are made with.
    pub factors: Factors,
}

impl Menu {
    pub fn of(unit: Option<UnitId>) -> Self {
        Self { unit, ..Self::default() }
    }

    /// The same menu, with one modifier switched on or off.
    pub fn toggled(self, factor: Factor) -> Self {
        Self { factors: self.factors.with(factor, !self.factors.has(factor)), ..self }
    }
}

impl View {
    /// The viewer's seat, if it is on a side.
    pub fn seat(&self) -> Option<Seat> {
        if let Viewer::Seat(seat) = self.viewer { self.side.map(|_| seat) } else { None }
    }

    /// The unit whose menu is open, if it is still the seat's to command.
    pub fn open_unit(&self) -> Option<UnitId> {
        self.menu.unit.filter(|open| self.own_units().any(|unit| unit == *open))
    }

    pub fn budget(&self, side: SideId) -> Option<&Budget> {
        self.budgets[side.index()].as_deref()
    }

    /// What a side's list is bought under. A total that the viewer does not know is 0.
    pub fn terms(&self, side: SideId) -> Terms<'_> {
        self.board.terms(self.budget(side).map_or(0, |budget| budget.total))
    }

    /// Whether this is the seat that buys its side's army.
    pub fn is_warlord(&self) -> bool {
        self.seat().and_then(|seat| self.board.player(seat)).is_some_and(|player| player.post == 0)
    }

    pub fn plays(&self, person: PersonId) -> bool {
        self.seat().is_some_and(|seat| self.board.seat_of(person) == Some(seat))
    }

    /// The personalities that this seat gives orders for.
    pub fn own_persons(&self) -> impl Iterator<Item = PersonId> {
        self.seat().into_iter().flat_map(|seat| self.board.played_by(seat))
    }

    /// The units on the table that this seat gives orders to.
    pub fn own_units(&self) -> impl Iterator<Item = UnitId> {
        let units = self.side.into_iter().flat_map(|side| self.board.units(side));
        units.map(|(id, _)| id).filter(|id| self.plays(self.board.commander(*id)))
    }
}

impl Views for Medieval {
    fn view(&self, viewer: Viewer) -> View {
        let (side, preferences) = match viewer {
            Viewer::Seat(seat) => (
                self.board.player(seat).map(|player| player.side),
                Preferences::of(&self.preferences, seat),
            ),
            Viewer::Room(room) => (SIDES.get(usize::from(room.0)).copied(), Preferences::default()),
            Viewer::Public | Viewer::Gm => (None, Preferences::default()),
        };
        let knows = |other: SideId| viewer == Viewer::Gm || side == Some(other);
        let mut board = self.board.clone();
        for hidden in SIDES.into_iter().filter(|side| self.board.turn == 0 && !knows(*side)) {
            *board.army_mut(hidden) = Army::default();
        }
        View {
            viewer,
            side,
            board,
            budgets: SIDES.map(|side| knows(side).then(|| self.budgets[side.index()].clone())),
            held: self.deck.held.iter().filter(|held| knows(held.by.side)).copied().collect(),
            standing: preferences.standing,
            menu: Menu { unit: preferences.focus, factors: preferences.factors },
        }
    }

    /// Deals the hidden hands from the cards that the viewer does not hold.
    fn guess(view: &View, rng: &mut FastRng) -> Self {
        let mut deck = Deck::new();
        deck.stock.retain(|card| view.held.iter().all(|held| held.card != *card));
        deck.held.clone_from(&view.held);
        let hidden = SIDES.into_iter().filter(|side| view.budget(*side).is_none());
        for (by, person) in hidden.flat_map(|side| view.board.persons(side)) {
            for _ in 0..usize::from(person.cards).min(deck.stock.len()) {
                let card = deck.stock.remove(rng.below(deck.stock.len()));
                deck.held.push(HeldCard { by, card, on: None });
            }
        }
        let agreed = || Budget::agreed(view.board.options);
        let own = Preferences {
            standing: view.standing,
            focus: view.menu.unit,
            factors: view.menu.factors,
        };
        Self {
            board: view.board.clone(),
            deck,
            budgets: view.budgets.clone().map(|budget| budget.unwrap_or_else(agreed)),
            preferences: view.seat().map(|seat| (seat, own)).into_iter().collect(),
        }
    }
}
