//! What the game is made of. The true state and every view are both a [`Board`].

mod board;
mod close;
mod content;
mod fight;
mod items;
mod melee;
mod options;
mod people;
mod plans;
mod player;
mod province;
mod setting;
mod stored_items;
mod talks;
mod team;
mod troops;

pub use board::{Board, Control, Phase, TownMarks};
pub use close::{Arrival, PendingClose, Stage, Task};
pub use content::{Passage, ScenarioContent};
pub(crate) use fight::blows_taken;
pub use fight::{Asked, Camp, CampId, Fight, FightEvent, FightKind};
pub use items::{HeldItem, Item, ItemKind};
pub use melee::{Duelist, Melee};
pub use options::{Fights, Options, Rout};
pub use people::{
    Favour, Knows, MAX_BODY, MAX_PEOPLE, Name, Person, PersonId, Price, Profile, Rank, Secret,
    Sighting, Stats, Status,
};
pub use plans::{Act, Answer, MAX_NAMED, MAX_UNDER_WAY, Plan, RecruitOffer, Unit};
pub use player::{Class, Player, Point, Role, Rolled, Stance};
pub use province::{DefaultStance, Leg, March, Province, Spot, Town, TownId};
pub use setting::{MAX_RETOLD, MAX_TEXT_CHARS, Renamed, Retold, Setting, SideLook, Title};
pub use talks::{
    MAX_PROMISE_CHARS, MAX_SPEECH_CHARS, MAX_TALKS, Promise, Said, Talk, Talks, Terms,
};
pub use team::{Team, Watcher};
pub use troops::{Army, Contingent, RECALL_DAYS};

/// A field that the first release lacked is not stored while it has its default.
pub(super) fn is_blank<T: Default + PartialEq>(field: &T) -> bool {
    *field == T::default()
}
