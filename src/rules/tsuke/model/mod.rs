//! What the game is made of. The true state and every view are both a [`Board`].

mod board;
mod options;
mod order;
mod people;
mod player;
mod province;
mod troops;

pub use board::{Board, Control, Phase, TownMarks};
pub use options::{Fights, Options, Rout};
pub use order::{Act, Answer, Gift, Invention, Offer, Order, Plan, Spawn, Unit};
pub use people::{
    Favour, Held, Item, ItemKind, Knows, MAX_BODY, MAX_PEOPLE, Name, Person, PersonId, Price, Rank,
    Secret, Sighting, Stats, Status, Tale, Team, Watcher,
};
pub use player::{Class, Player, Point, Rolled, Stance};
pub use province::{Habits, Leg, March, Province, Spot, Town, TownId};
pub use troops::{Band, stragglers};
