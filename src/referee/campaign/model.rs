//! A campaign in memory: its members, seats and sides, and who may see what.

use super::members::{Member, placeholder_name};
use super::state::{Applicant, CampaignState, Holder, SeatState, Status};
use crate::referee::ids::{CampaignId, ChannelId, GuildId, MemberId, PersonId, reference};
use crate::referee::protocol::Person;
use crate::rules::seam::{
    Audience, DynView, Game, MenuId, Refusal, Room, RoomId, Seat, SideId, Viewer, Window,
};
use crate::store::campaigns::{self, Stored};
use crate::text::{list, names, words};

pub const MAX_PLAYERS: usize = 200;
pub const MAX_CAMPAIGNS_IN_A_GUILD: usize = 50;
/// The guild of every practice game, so that they all share one guild's part of everything.
pub const PRACTICE_GUILD: &str = campaigns::PRACTICE_GUILD;

#[derive(Debug)]
pub struct Campaign {
    pub id: CampaignId,
    pub guild: GuildId,
    pub channel: ChannelId,
    pub state: CampaignState,
    pub game: Box<dyn Game>,
    pub members: Vec<Member>,
    /// What it was read from, unless it is new.
    pub stored: Option<Stored>,
}

impl Campaign {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Whether it has no channel, and so tells its player everything by DM.
    pub fn is_practice(&self) -> bool {
        self.guild.0 == PRACTICE_GUILD
    }

    /// The member who holds a seat, if they have a card in their DM.
    pub fn card_holder(&self, seat: Seat) -> Option<MemberId> {
        let member = self.member(self.holder(seat).member()?)?;
        (self.state.started && member.takes_dms()).then_some(member.id)
    }

    pub fn member_id(&self, person: &PersonId) -> Option<MemberId> {
        self.members.iter().find(|member| member.person == *person).map(|member| member.id)
    }

    /// Makes a person a member, unless they are one.
    pub fn enrol(&mut self, person: &Person) -> MemberId {
        let id = self.member_id(&person.person_id()).unwrap_or_else(|| {
            let id = MemberId(self.state.counts.members);
            self.state.counts.members += 1;
            self.members.push(Member::new(id, person.person_id(), &person.name));
            id
        });
        if let Some(member) = self.members.iter_mut().find(|member| member.id == id) {
            member.admin = person.admin.unwrap_or(member.admin);
        }
        id
    }

    /// A member's name, as erasable words.
    pub fn name_of(&self, id: MemberId) -> String {
        let name =
            self.member(id).map_or_else(|| placeholder_name(id), |member| member.name.clone());
        words::keyed(&format!("m{id}"), &name)
    }

    /// The id by which to ping a member, as erasable words.
    pub fn ping_of(&self, id: MemberId) -> Option<String> {
        let member = self.member(id)?;
        Some(words::keyed(&format!("p{id}"), &member.person.0))
    }

    pub fn applicant(&self, member: MemberId) -> Option<&Applicant> {
        self.state.applicants.iter().find(|applicant| applicant.member == member)
    }

    /// Takes someone off the list of those who wait to join, and says whether they were on it.
    pub fn remove_applicant(&mut self, member: MemberId) -> bool {
        self.state.applicants.extract_if(.., |applicant| applicant.member == member).count() > 0
    }

    /// Every seat that is in the game, held or not.
    pub fn seats(&self) -> impl Iterator<Item = (Seat, &SeatState)> {
        (0..)
            .map(Seat)
            .zip(&self.state.seats)
            .filter(|(_, seat_state)| seat_state.holder != Holder::Gone)
    }

    pub fn seats_of(&self, side: SideId) -> impl Iterator<Item = Seat> {
        let seats = self.seats().map(|(seat, _)| seat);
        seats.filter(move |seat| self.game.place(*seat).is_some_and(|place| place.side == side))
    }

    pub fn seat(&self, seat: Seat) -> Option<&SeatState> {
        self.state.seats.get(usize::from(seat.0))
    }

    pub fn seat_mut(&mut self, seat: Seat) -> Option<&mut SeatState> {
        self.state.seats.get_mut(usize::from(seat.0))
    }

    pub fn holder(&self, seat: Seat) -> Holder {
        self.seat(seat).map_or(Holder::Gone, |seat_state| seat_state.holder)
    }

    pub fn seat_of(&self, member: MemberId) -> Option<Seat> {
        self.seats()
            .find(|(_, seat_state)| seat_state.holder == Holder::Member(member))
            .map(|(seat, _)| seat)
    }

    /// The seats that people hold, and who holds each.
    pub fn people(&self) -> impl Iterator<Item = (Seat, MemberId)> {
        self.seats().filter_map(|(seat, seat_state)| Some((seat, seat_state.holder.member()?)))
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

    /// Finds a seat by its title, its player's name, or a button's number.
    pub fn find_seat(&self, typed: &str) -> Result<Seat, Refusal> {
        if let Some(found) = self.seats().find(|(seat, _)| reference(typed) == Some(seat.0.into()))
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
        if let Some(index) = reference(typed).filter(|index| *index < sides.len()) {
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
        match &self.state.outcome {
            None => "none".to_owned(),
            Some(outcome) if outcome.winners.is_empty() => "draw".to_owned(),
            Some(outcome) => list(outcome.winners.iter().map(|side| self.side_name(*side))),
        }
    }

    pub fn is_gm(&self, member: MemberId) -> bool {
        self.state.gms.contains(&member)
    }

    /// Whether a member sees every secret. A GM with a seat does not, until the end or until
    /// everyone has been told that they do.
    pub fn sees_all(&self, member: MemberId) -> bool {
        let even_with_a_seat = self.state.house.gm_sees_all || self.state.status == Status::Ended;
        self.is_gm(member) && (even_with_a_seat || self.seat_of(member).is_none())
    }

    pub fn viewer(&self, member: Option<MemberId>) -> Viewer {
        let sees_all = |member| self.sees_all(member) || self.state.watchers.see_all(member);
        match member.map(|member| (self.seat_of(member), sees_all(member))) {
            Some((Some(seat), _)) => Viewer::Seat(seat),
            Some((None, true)) => Viewer::Gm,
            _ => Viewer::Public,
        }
    }

    /// A viewer's view, with the top menu open.
    pub fn view(&self, viewer: Viewer) -> Box<dyn DynView> {
        self.game.view_at(viewer, &MenuId::TOP)
    }

    /// Whether a viewer may know that a window is open.
    pub fn shows(&self, viewer: Viewer, window: &Window) -> bool {
        match viewer {
            _ if window.is_turn() || window.shown_to.contains(&Audience::All) => true,
            Viewer::Gm => true,
            Viewer::Public => false,
            Viewer::Room(room) => window.shown_to.contains(&Audience::Room(room)),
            Viewer::Seat(seat) => {
                let rooms = self.rooms_of(seat, &self.game.rooms()).into_iter().map(Audience::Room);
                window.waits_for.contains(&seat)
                    || rooms.chain([Audience::Seat(seat)]).any(|to| window.shown_to.contains(&to))
            }
        }
    }

    /// The rooms that a seat may enter.
    pub fn rooms_of(&self, seat: Seat, rooms: &[Room]) -> Vec<RoomId> {
        let Some(badge) = self.game.place(seat).and_then(|place| place.badge) else {
            return Vec::new();
        };
        rooms.iter().filter(|room| room.badges.contains(&badge)).map(|room| room.id).collect()
    }

    /// Where a post for one side goes: to its rooms, or, where it has none, to each of its seats.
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
}
