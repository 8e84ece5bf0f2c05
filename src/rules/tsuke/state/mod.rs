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
mod stored_items;
mod team;
mod troops;

pub use board::{Board, Control, Phase, TownMarks};
pub use close::{Arrival, PendingClose, Stage, Task};
pub use content::{Passage, ScenarioContent};
pub use fight::{Asked, CAPTURES, Camp, CampId, Fight, FightEvent, FightKind, blows_taken};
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
pub use team::{Team, Watcher};
pub use troops::{Army, Contingent, RECALL_DAYS, stragglers};
