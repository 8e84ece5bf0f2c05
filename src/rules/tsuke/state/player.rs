//! A seat: its character, how that was rolled (T3), and its standing orders (T26).

use serde::{Deserialize, Serialize};

use super::{MAX_BODY, Options, PersonId, Stats, Team, Unit};
use crate::rules::kit::named::named;
use crate::rules::kit::pronouns::Pronouns;
use crate::rules::seam::Seat;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub seat: Seat,
    pub team: Team,
    /// False once they have left the lobby. The record stays, so that they keep their dice.
    pub seated: bool,
    pub plays: PersonId,
    pub rolled: Option<Rolled>,
    /// May still choose a class, move a point or take over a bodyguard.
    pub fresh: bool,
    pub stance: Stance,
    /// Format 1: the unit that their buttons order, if not their character.
    pub focus: Option<Unit>,
    /// Format 1: their menu lists far towns too.
    pub looks_far: bool,
    /// Has given an order today.
    pub acted: bool,
    /// For whichever character they play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pronouns: Option<Pronouns>,
}

impl Player {
    pub fn new(seat: Seat, team: Team, plays: PersonId) -> Self {
        Self {
            seat,
            team,
            seated: true,
            plays,
            rolled: None,
            fresh: false,
            stance: Stance::default(),
            focus: None,
            looks_far: false,
            acted: false,
            pronouns: None,
        }
    }

    /// The dice of the character that they play, if it was rolled.
    pub fn own_dice(&self) -> Option<Rolled> {
        self.rolled.filter(|rolled| rolled.person == self.plays)
    }
}

named! {
    pub enum Role("role") {
        Leader = ["leader"],
        Retainer = ["retainer"],
    }
}

/// What is left unset follows the scenario's default stance.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stance {
    pub withdraw_body: Option<u32>,
    pub withdraw_troops: Option<u32>,
    /// A player's own character here means that nobody stands in.
    pub champion: Option<PersonId>,
    pub rearguard: Vec<PersonId>,
    pub rearguard_troops: u32,
}

named! {
    pub enum Class("class") {
        Samurai = ["samurai"],
        Ronin = ["ronin"],
        Bushi = ["bushi"],
        Monk = ["monk"],
        Ninja = ["ninja"],
        Scout = ["scout"],
        Bandit = ["bandit"],
        Spy = ["spy"],
        Merchant = ["merchant"],
        Other = ["other"],
    }
}

impl Class {
    /// What it adds to the dice for Damage, Body and gold, in the original.
    pub(super) fn bonuses(self) -> (i32, i32, i32) {
        match self {
            Self::Samurai | Self::Ronin => (2, 10, 0),
            Self::Bushi => (1, 10, 0),
            Self::Monk => (0, 12, 0),
            Self::Ninja | Self::Scout => (0, 11, 0),
            Self::Spy | Self::Merchant => (-1, 6, 2),
            Self::Bandit | Self::Other => (-1, 6, 0),
        }
    }
}

/// Where the one point goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Point {
    ToBody,
    ToDamage,
}

/// The throws for a character's Damage, Body and gold, named after the original's dice. Whatever
/// class is chosen, they stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rolled {
    pub person: PersonId,
    pub d4: u32,
    pub d10: u32,
    pub d6: u32,
    pub class: Class,
    pub point: Option<Point>,
}

impl Rolled {
    /// `None` if the point cannot be moved that way.
    pub fn stats(self, options: &Options) -> Option<Stats> {
        let [damage, body, _] = options.starting(self.class);
        let damage = damage.total(self.d4).clamp(1, MAX_BODY);
        let body = body.total(self.d10).min(options.body_cap).max(1);
        match self.point {
            None => Some(Stats::new(body, damage)),
            Some(Point::ToBody) => {
                (damage > 1 && body < options.body_cap).then(|| Stats::new(body + 1, damage - 1))
            }
            Some(Point::ToDamage) => (body > 1 && damage < options.point_damage_cap)
                .then(|| Stats::new(body - 1, damage + 1)),
        }
    }

    pub fn gold(self, options: &Options) -> u32 {
        options.starting(self.class)[2].total(self.d6)
    }

    pub fn as_class(self, class: Class) -> Self {
        Self { class, point: None, ..self }
    }
}
