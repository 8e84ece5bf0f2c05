//! Which of a player's menus is open.

use crate::rules::seam::MenuId;
use crate::rules::tsuke::state::{PersonId, Player, TownId, Unit};

const PERSON: u32 = 0;
const GARRISON: u32 = 1;
const TALK: u32 = 2;
const PRONOUNS: u32 = 3;

/// What takes the place of the day's orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Talk(PersonId),
    Pronouns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Menu {
    /// The unit that the buttons order, if not the player's own character.
    pub unit: Option<Unit>,
    pub lists_far_towns: bool,
    pub topic: Option<Topic>,
}

impl Menu {
    pub const TOP: Self = Self { unit: None, lists_far_towns: false, topic: None };

    /// The menu that format 1 kept in the state.
    pub fn in_format_1(player: &Player) -> Self {
        Self { unit: player.focus, lists_far_towns: player.looks_far, topic: None }
    }

    /// Whether far towns are listed, and then the kind and id of any unit or topic.
    pub fn id(self) -> MenuId {
        let far = u32::from(self.lists_far_towns);
        match self.topic {
            Some(Topic::Talk(id)) => return MenuId::new([0, TALK, id.0.into()]),
            Some(Topic::Pronouns) => return MenuId::new([0, PRONOUNS]),
            None => {}
        }
        match self.unit {
            None if self == Self::TOP => MenuId::TOP,
            None => MenuId::new([far]),
            Some(Unit::Person(id)) => MenuId::new([far, PERSON, id.0.into()]),
            Some(Unit::Garrison(town)) => MenuId::new([far, GARRISON, town.0.into()]),
        }
    }

    /// Reads what [`id`](Self::id) wrote. The unit may not exist.
    pub fn from_id(id: &MenuId) -> Option<Self> {
        let on = |topic| Some(Self { topic: Some(topic), ..Self::TOP });
        let (far, unit) = match *id.numbers() {
            [0, TALK, id] => return on(Topic::Talk(PersonId(id.try_into().ok()?))),
            [0, PRONOUNS] => return on(Topic::Pronouns),
            [] => (0, None),
            [far] => (far, None),
            [far, PERSON, id] => (far, Some(Unit::Person(PersonId(id.try_into().ok()?)))),
            [far, GARRISON, id] => (far, Some(Unit::Garrison(TownId(id.try_into().ok()?)))),
            _ => return None,
        };
        Some(Self { unit, lists_far_towns: far == 1, topic: None })
    }
}
