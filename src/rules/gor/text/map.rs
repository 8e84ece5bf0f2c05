//! The words of the picture: its subtitle, labels, key and caption.

use super::{opening_title, title};
use crate::rules::gor::state::{Phase, Place, SIDES, Squad, SquadId, Status, War};
use crate::rules::gor::view::View;
use crate::rules::kit::named::Named;
use crate::rules::seam::SideId;
use crate::text::list;

pub const MOVE: &str = "move";

// The key. Arms go by their own names.
pub const KEY_UBAR: &str = "Ubar";
pub const KEY_ATTACK: &str = "last attack";
pub const KEY_CROSSING: &str = "crossing";
pub const KEY_DESTROYED: &str = "destroyed";
pub const KEY_PRISONER: &str = "prisoner";
pub const KEY_OUT: &str = "out";
pub const KEY_UNKNOWN_ARM: &str = "arm not known";

/// In a battle it names the round that has closed, since the arrows and losses are that round's.
pub fn subtitle(war: &War) -> String {
    if war.phase != Phase::Battle {
        title(war)
    } else if war.battle.round == 1 {
        opening_title(war.battle)
    } else {
        format!("Battle {}, after round {}", war.battle.number, war.battle.round - 1)
    }
}

pub fn place_name(war: &War, place: Place) -> String {
    match place {
        Place::Rear(side) => format!("Rear of {}", war.side_name(side)),
        Place::Line(side) => format!("Line of {}", war.side_name(side)),
        Place::Field => "The field".to_owned(),
        Place::Wall if war.walls_stand() => "The walls".to_owned(),
        Place::Wall => "The breach".to_owned(),
    }
}

/// The figure that is shown across from a place's name.
pub fn place_figure(war: &War, place: Place) -> Option<String> {
    match place {
        Place::Rear(side) => {
            let reserve = format!("Reserve {}", war.city(side).reserve);
            let is_lost =
                |id: &SquadId| matches!(war[*id].status, Status::Dead | Status::Scattered);
            Some(match war.squads_of(side).filter(is_lost).count() {
                0 => reserve,
                lost => format!("{lost} fallen · {reserve}"),
            })
        }
        Place::Line(side) => Some(format!("Army {}", war.strength(side))),
        Place::Wall if war.walls_stand() => {
            Some(format!("{}/{}", war.battle.walls, war.options.walls))
        }
        Place::Wall | Place::Field => None,
    }
}

/// What is shown in place of the bar of a squad that is not fighting: "retreated, 12".
pub fn status_label(squad: &Squad, is_cramped: bool) -> String {
    match squad.status {
        Status::Captured => KEY_PRISONER.to_owned(),
        Status::Retreated if is_cramped => format!("{KEY_OUT}, {}", squad.blood),
        status if squad.is_free() => format!("{}, {}", status.name(), squad.blood),
        status => status.name().to_owned(),
    }
}

/// What an enemy on a player's card has to do with their squad, the closest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    Target,
    Exchange,
    Attacker,
    Struck,
    InReach,
    Threat,
    Distant,
}

impl Tie {
    pub fn label(self) -> &'static str {
        match self {
            Self::Target => "your target",
            Self::Exchange => "traded blows",
            Self::Attacker => "hit you",
            Self::Struck => "you hit",
            Self::InReach => "in reach",
            Self::Threat => "can hit you",
            Self::Distant => "out of reach",
        }
    }
}

/// The caption of a card's picture of a battle.
pub fn surroundings(view: &View, me: SquadId, enemies: &[(Tie, SquadId)]) -> String {
    let war = &*view.war;
    let mut sentences = vec![format!("{}: you", place_name(war, war[me].place()))];
    sentences.extend(war.walls_stand().then(|| walls_sentence(war)));
    sentences.extend(
        enemies
            .iter()
            .map(|(tie, id)| format!("{} {}: {}", view.name(*id), war[*id].blood, tie.label())),
    );
    sentences.join(". ") + "."
}

/// The title of a card's picture of a side, which may show only some of its squads.
pub fn roll_title(war: &War, side: SideId, shown: usize) -> String {
    let (name, all) = (war.side_name(side), war.squads_of(side).count());
    if shown < all {
        format!("{shown} of the {all} squads of {name}")
    } else {
        format!("The squads of {name}")
    }
}

fn walls_sentence(war: &War) -> String {
    format!("The walls have {} points", war.battle.walls)
}

/// How a caption tells of one side's squads in one place.
pub type GroupText = fn(&View, SideId, &[SquadId]) -> String;

/// "Amy 21 and Abe 30 for Ar".
pub fn named_group(view: &View, side: SideId, ids: &[SquadId]) -> String {
    let squads = ids.iter().map(|id| format!("{} {}", view.name(*id), view.war[*id].blood));
    format!("{} for {}", list(squads), view.war.side_name(side))
}

/// "14 of Ar".
pub fn counted_group(view: &View, side: SideId, ids: &[SquadId]) -> String {
    format!("{} of {}", ids.len(), view.war.side_name(side))
}

/// Says who stands in each of these places.
pub fn caption(view: &View, places: impl Iterator<Item = Place>, group_text: GroupText) -> String {
    let war = &*view.war;
    let mut sentences = vec![subtitle(war)];
    sentences.extend(war.walls_stand().then(|| walls_sentence(war)));
    for place in places {
        let group = |side| {
            let ids: Vec<_> = war.army(side).filter(|id| war[*id].place() == place).collect();
            (!ids.is_empty()).then(|| group_text(view, side, &ids))
        };
        let groups: Vec<_> = SIDES.into_iter().filter_map(group).collect();
        if !groups.is_empty() {
            sentences.push(format!("{}: {}", place_name(war, place), groups.join("; ")));
        }
    }
    sentences.join(". ") + "."
}
