//! The view of someone who plays.

use super::known::View;
use crate::rules::tsuke::state::{
    Board, CampId, Fight, Melee, Person, PersonId, Player, Team, Unit,
};

/// A view with its player at hand.
#[derive(Clone, Copy)]
pub struct SeatView<'a> {
    pub view: &'a View,
    pub board: &'a Board,
    pub player: &'a Player,
    pub team: Team,
}

impl<'a> SeatView<'a> {
    pub fn of(view: &'a View) -> Option<Self> {
        view.player().map(|player| Self::new(view, player))
    }

    pub fn new(view: &'a View, player: &'a Player) -> Self {
        Self { view, board: &view.board, player, team: player.team }
    }

    /// The player's own character.
    pub fn me(&self) -> &'a Person {
        &self.board[self.player.plays]
    }

    pub fn own_unit(&self) -> Unit {
        Unit::Person(self.player.plays)
    }

    pub fn may_order(&self, unit: Unit) -> bool {
        self.board.may_order(self.player, unit)
    }

    /// The unit that the buttons order.
    pub fn focus(&self) -> Unit {
        self.view.menu.unit.filter(|unit| self.may_order(*unit)).unwrap_or(self.own_unit())
    }

    /// The live fight that the player is in, and their side of it.
    pub fn fight(&self) -> Option<(&'a Fight, CampId)> {
        let fight = self.view.fight.as_ref()?;
        Some((fight, fight.asked_of(self.player.seat)?.camp))
    }

    /// Who fights the foe that the player picks: their own character if in front, else the first
    /// who is.
    pub fn striker(&self, melee: &Melee, camp: CampId) -> Option<PersonId> {
        let front = melee.front(camp);
        let own = front.iter().find(|duelist| duelist.id == self.player.plays);
        own.or(front.first()).map(|duelist| duelist.id)
    }

    /// Whether someone who is not ours stands before one who is.
    pub fn faces(&self, own: PersonId, other: PersonId) -> bool {
        let other = &self.board[other];
        other.is_active() && other.is_in_sight_of(self.team) && other.spot == self.board[own].spot
    }

    /// The side's characters, by the names that commands take.
    pub fn friends(&self) -> Vec<(String, PersonId)> {
        self.board.roster(|person| person.fights_for(self.team))
    }

    /// Enemies and encounters, by the names that commands take.
    pub fn foes(&self) -> Vec<(String, PersonId)> {
        self.board.roster(|person| person.is_active() && person.team != Some(self.team))
    }
}
