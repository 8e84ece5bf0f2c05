//! A campaign in memory, and one transaction's work on it.

mod attendance;
mod clocks;
mod desk;
mod loading;
mod members;
mod phrasebook;
mod posting;
mod saving;
mod sitting;

pub use desk::{Applicant, Chair, Desk, Holder, Letter, Status, Story};
pub use loading::Fetched;
pub use members::{GM_FLAG, Member, SEATED_FLAG};
pub use phrasebook::{Phrasebook, Scribe};
pub use saving::Sealed;
pub use sitting::Sitting;

use super::Layout;
use crate::rules::kit::scenario::Rooms;
use crate::rules::seam::{Audience, Game, Refusal, Room, RoomId, Seat, SideId, Viewer};
use crate::store::campaigns::Stored;
use crate::text::{list, names};

/// The badge that opens every room.
const GM_BADGE: &str = "Game Master";

#[derive(Debug)]
pub struct Campaign {
    pub id: i64,
    pub guild: String,
    pub channel: String,
    pub desk: Desk,
    pub game: Box<dyn Game>,
    pub members: Vec<Member>,
    /// What it was read from, unless it is new.
    pub stored: Option<Stored>,
}

impl Campaign {
    /// Every seat that is in the game, held or not.
    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Chair)> {
        (0..).map(Seat).zip(&self.desk.chairs).filter(|(_, chair)| chair.holder != Holder::Gone)
    }

    pub fn seats_of(&self, side: SideId) -> impl Iterator<Item = Seat> {
        let seats = self.seats().map(|(seat, _)| seat);
        seats.filter(move |seat| self.game.place(*seat).is_some_and(|place| place.side == side))
    }

    pub fn holder(&self, seat: Seat) -> Holder {
        self.desk.chairs.get(usize::from(seat.0)).map_or(Holder::Gone, |chair| chair.holder)
    }

    pub fn chair_mut(&mut self, seat: Seat) -> Option<&mut Chair> {
        self.desk.chairs.get_mut(usize::from(seat.0))
    }

    pub fn seat_of(&self, member: u32) -> Option<Seat> {
        self.seats().find(|(_, chair)| chair.holder == Holder::Member(member)).map(|(seat, _)| seat)
    }

    /// The seats that people hold, with their member numbers.
    pub fn people(&self) -> impl Iterator<Item = (Seat, u32)> {
        self.seats().filter_map(|(seat, chair)| Some((seat, chair.holder.member()?)))
    }

    pub fn title_of(&self, seat: Seat) -> String {
        self.game.place(seat).map_or_else(|| format!("Seat {}", seat.0 + 1), |place| place.title)
    }

    /// Who plays a seat.
    pub fn player_of(&self, seat: Seat) -> String {
        match self.holder(seat) {
            Holder::Member(member) => self.name_of(member),
            Holder::Computer(strength) => format!("computer, {}", strength.name()),
            Holder::Empty | Holder::Gone => "empty".to_owned(),
        }
    }

    /// "Prince Yotaro (ann)".
    pub fn describe(&self, seat: Seat) -> String {
        let (title, player) = (self.title_of(seat), self.player_of(seat));
        if names::same(&title, &player) { title } else { format!("{title} ({player})") }
    }

    /// By its title, its player's name, or a button's number.
    pub fn find_seat(&self, typed: &str) -> Result<Seat, Refusal> {
        if let Some(found) =
            self.seats().find(|(seat, _)| super::action::reference(typed) == Some(seat.0.into()))
        {
            return Ok(found.0);
        }
        let titles = self
            .seats()
            .flat_map(|(seat, _)| [(self.title_of(seat), seat), (self.describe(seat), seat)]);
        let players = self.people().map(|(seat, member)| (self.name_of(member), seat));
        Ok(names::find("seat", typed, titles.chain(players))?)
    }

    pub fn side_name(&self, side: SideId) -> String {
        self.game.sides().into_iter().nth(side.index()).map(|side| side.name).unwrap_or_default()
    }

    pub fn find_side(&self, typed: &str) -> Result<SideId, Refusal> {
        let sides = self.game.sides();
        if let Some(index) = super::action::reference(typed).filter(|index| *index < sides.len()) {
            return Ok(SideId(index as u8));
        }
        let ids = || sides.iter().zip((0..=u8::MAX).map(SideId));
        let aliases =
            ids().flat_map(|(side, id)| side.aliases.iter().map(move |alias| (*alias, id)));
        let by_name = names::find("side", typed, ids().map(|(side, id)| (side.name.as_str(), id)));
        Ok(by_name.or_else(|error| names::find("side", typed, aliases).map_err(|_| error))?)
    }

    /// A side's name, "draw" or "none".
    pub fn winner(&self) -> String {
        match &self.desk.outcome {
            None => "none".to_owned(),
            Some(outcome) if outcome.winners.is_empty() => "draw".to_owned(),
            Some(outcome) => list(outcome.winners.iter().map(|side| self.side_name(*side))),
        }
    }

    pub fn is_gm(&self, member: u32) -> bool {
        self.desk.gms.contains(&member)
    }

    /// A GM who plays gives up the sight of secrets until the end, unless everyone is told
    /// otherwise.
    pub fn sees_all(&self, member: u32) -> bool {
        let unhindered = self.desk.house.gm_sees_all || self.desk.status == Status::Ended;
        self.is_gm(member) && (unhindered || self.seat_of(member).is_none())
    }

    pub fn viewer(&self, member: Option<u32>) -> Viewer {
        match member.map(|member| (self.seat_of(member), self.sees_all(member))) {
            Some((Some(seat), _)) => Viewer::Seat(seat),
            Some((None, true)) => Viewer::Gm,
            _ => Viewer::Public,
        }
    }

    /// The rooms that a seat may enter.
    pub fn rooms_of(&self, seat: Seat, rooms: &[Room]) -> Vec<RoomId> {
        let Some(badge) = self.game.place(seat).and_then(|place| place.badge) else {
            return Vec::new();
        };
        rooms.iter().filter(|room| room.badges.contains(&badge)).map(|room| room.id).collect()
    }

    /// Where a word for one side goes: to its rooms, or, where it has none, to each of its seats.
    pub fn audiences_of(&self, side: Option<SideId>) -> Vec<Audience> {
        let Some(side) = side else { return vec![Audience::All] };
        let rooms = self.game.rooms().into_iter().filter(|room| room.side == Some(side));
        let rooms: Vec<Audience> = rooms.map(|room| Audience::Room(room.id)).collect();
        if rooms.is_empty() { self.seats_of(side).map(Audience::Seat).collect() } else { rooms }
    }

    /// Who an audience is, in a word or two.
    pub fn audience_name(&self, audience: Audience) -> String {
        match audience {
            Audience::All => "everyone".to_owned(),
            Audience::Room(id) => self
                .game
                .rooms()
                .into_iter()
                .find(|room| room.id == id)
                .map_or("a room".to_owned(), |room| room.name),
            Audience::Seat(seat) => self.title_of(seat),
            Audience::Gm => "the GM".to_owned(),
            Audience::Chronicle => "nobody".to_owned(),
        }
    }

    pub fn layout(&self) -> Layout {
        let built =
            self.desk.started && self.desk.house.rooms == Rooms::Channels && !self.desk.cleared;
        let mut rooms = if built { self.game.rooms() } else { Vec::new() };
        let players = self
            .people()
            .filter_map(|(seat, member)| Some((member, self.game.place(seat)?.badge?)));
        let gms = self
            .desk
            .gms
            .iter()
            .filter(|gm| self.sees_all(**gm))
            .map(|gm| (*gm, GM_BADGE.to_owned()));
        let wearers = players.chain(gms).filter(|_| !rooms.is_empty());
        let wearers = wearers
            .filter_map(|(member, badge)| {
                Some((member, self.member(member)?.person.clone(), badge))
            })
            .collect();
        rooms.iter_mut().for_each(|room| room.badges.push(GM_BADGE.to_owned()));
        Layout {
            name: self.desk.scenario.clone(),
            guild: self.guild.clone(),
            channel: self.channel.clone(),
            rooms,
            wearers,
        }
    }
}
