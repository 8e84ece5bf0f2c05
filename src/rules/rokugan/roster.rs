//! Teams, rooms and letters (R1 to R3).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Rokugan;
use super::land::{ARMIES, ArmyId, Clans, MAX_CLANS};
use super::state::{Phase, Table};
use crate::rules::kit::canvas::Livery;
use crate::rules::seam::{
    Audience, Joining, Letters, Refusal, Room, RoomId, Seat, SeatInfo, Side, SideId, Step,
};
use crate::text::{either, names};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Daimyo,
    Karo,
    Warlord,
}

impl Role {
    const ALL: [Self; 3] = [Self::Daimyo, Self::Karo, Self::Warlord];

    pub fn key(self) -> &'static str {
        ["daimyo", "karo", "warlord"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Daimyo", "Karo", "Warlord"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub seat: Seat,
    pub clan: SideId,
    pub role: Role,
    pub player: String,
    pub name: Option<String>,
}

impl Member {
    pub fn called(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.player)
    }
}

/// The private rooms of R3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hall {
    Map,
    War,
    Court(SideId),
    Camp(SideId),
    /// Between two Daimyo, the clan listed first before the other.
    Talks(SideId, SideId),
}

impl Hall {
    pub fn talks(a: SideId, b: SideId) -> Self {
        Self::Talks(a.min(b), a.max(b))
    }

    pub fn id(self) -> RoomId {
        RoomId(u16::from(match self {
            Self::Map => 0,
            Self::War => 1,
            Self::Court(clan) => 10 + clan.0,
            Self::Camp(clan) => 20 + clan.0,
            Self::Talks(a, b) => 100 + 10 * a.0 + b.0,
        }))
    }

    pub fn of(room: RoomId) -> Option<Self> {
        let clan = |digit: u16| {
            (usize::from(digit % 10) < MAX_CLANS).then_some(SideId((digit % 10) as u8))
        };
        match room.0 {
            0 => Some(Self::Map),
            1 => Some(Self::War),
            10..20 => clan(room.0).map(Self::Court),
            20..30 => clan(room.0).map(Self::Camp),
            100..200 => Some(Self::Talks(clan(room.0 / 10)?, clan(room.0)?)),
            _ => None,
        }
    }

    pub fn audience(self) -> Audience {
        Audience::Room(self.id())
    }
}

impl Table {
    pub fn member(&self, seat: Seat) -> Option<&Member> {
        self.members.iter().find(|member| member.seat == seat)
    }

    pub fn team(&self, clan: SideId, role: Role) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| member.clan == clan && member.role == role)
    }

    pub fn daimyo(&self, clan: SideId) -> Option<Seat> {
        self.team(clan, Role::Daimyo).next().map(|member| member.seat)
    }

    pub fn called(&self, seat: Seat) -> &str {
        self.member(seat).map_or("", Member::called)
    }

    /// Who may be given an army. Without the wall a Daimyo may lead too.
    pub fn commanders(&self, clan: SideId) -> impl Iterator<Item = &Member> {
        self.team(clan, Role::Warlord)
            .chain(self.team(clan, Role::Daimyo).filter(|_| !self.options.wall))
    }

    pub fn find_commander(&self, clan: SideId, typed: &str) -> Result<Seat, Refusal> {
        if self.commanders(clan).next().is_none() {
            let why = "The clan has no Warlord. An army without one follows its Daimyo's stances.";
            return Err(Refusal::rule("R1", why));
        }
        let spellings = |member: &'_ Member| {
            let me = (member.role == Role::Daimyo).then(|| "me".to_owned());
            [Some(member.player.clone()), member.name.clone(), me]
                .map(|name| Some((name?, member.seat)))
        };
        Ok(names::find(
            "Warlord of the clan",
            typed,
            self.commanders(clan).flat_map(spellings).flatten(),
        )?)
    }

    pub fn led_by(&self, seat: Seat) -> impl Iterator<Item = ArmyId> {
        (0..)
            .map(ArmyId)
            .zip(&self.leaders)
            .filter(move |(_, leader)| **leader == Some(seat))
            .map(|(army, _)| army)
    }

    /// The Warlords of these armies, each once.
    pub fn leaders_of(&self, armies: impl IntoIterator<Item = ArmyId>) -> Vec<Seat> {
        let mut seats: Vec<Seat> =
            armies.into_iter().filter_map(|army| self.leader(army)).collect();
        seats.sort();
        seats.dedup();
        seats
    }

    pub fn livery(&self, clan: SideId) -> Livery {
        let livery = Livery::of(clan.index());
        livery.coloured(self.land.clan(clan).colour.unwrap_or(livery.colour))
    }

    pub fn colour(&self, clan: SideId) -> u32 {
        self.livery(clan).colour
    }

    fn open_roles(&self, clan: SideId) -> Vec<Role> {
        let taken = |role| self.team(clan, role).count();
        let mut roles = Role::ALL.to_vec();
        roles.retain(|role| taken(*role) < if *role == Role::Warlord { ARMIES } else { 1 });
        match self.phase {
            Phase::Lobby => {}
            _ if self.active.has(clan) => {}
            _ => roles.retain(|role| *role == Role::Daimyo && !self.played.has(clan)),
        }
        // A Karo has nobody to run to until the clan has a Warlord.
        roles.sort_by_key(|role| *role == Role::Karo && taken(Role::Warlord) == 0);
        roles
    }

    pub fn sides(&self) -> Vec<Side> {
        let side = |clan| Side {
            name: self.land.clan(clan).name.clone(),
            aliases: if self.land.clan(clan).name == "Junzo" {
                &["Yogo Junzo's horde"]
            } else {
                &[]
            },
            colour: self.colour(clan),
            open_roles: self.open_roles(clan).into_iter().map(Role::key).collect(),
        };
        self.land.clan_ids().map(side).collect()
    }

    fn badge(&self, clan: SideId, role: Role) -> String {
        format!("{} {}", self.land.clan(clan).name, role.title())
    }

    pub fn place(&self, seat: Seat) -> Option<SeatInfo> {
        let member = self.member(seat)?;
        let badge = self.badge(member.clan, member.role);
        let title = match (&member.name, member.role, self.led_by(seat).next()) {
            (Some(name), ..) => format!("{badge} {name}"),
            (None, Role::Warlord, Some(army)) => format!("Warlord of {}", self.land.army(army)),
            (None, ..) => badge.clone(),
        };
        let (side, role) = (member.clan, member.role);
        Some(SeatInfo {
            side,
            role: role.key(),
            title,
            leads: role == Role::Daimyo,
            badge: Some(badge),
        })
    }

    pub fn letters(&self, from: Seat, to: Seat) -> Letters {
        let (Some(from), Some(to)) = (self.member(from), self.member(to)) else {
            return Letters::Any;
        };
        let crosses = from.role != to.role && from.role != Role::Karo && to.role != Role::Karo;
        if !crosses || !self.options.wall {
            Letters::Any
        } else if from.clan != to.clan {
            Letters::Never("No letter crosses the wall between Daimyo and Warlords (R3).")
        } else if self.team(from.clan, Role::Karo).next().is_some() {
            Letters::Never("No letter crosses the wall: send word by your Karo (R3).")
        } else {
            Letters::OneATurn
        }
    }

    pub fn room_name(&self, hall: Hall) -> String {
        let slug = |clan: SideId| names::fold(&self.land.clan(clan).name).replace(' ', "-");
        match hall {
            Hall::Map => "map-room".to_owned(),
            Hall::War => "war-room".to_owned(),
            Hall::Court(clan) => slug(clan) + "-court",
            Hall::Camp(clan) => slug(clan) + "-camp",
            Hall::Talks(a, b) => format!("{}-{}-talks", slug(a), slug(b)),
        }
    }

    fn room(&self, hall: Hall, clans: Clans) -> Room {
        let only = |clan: SideId| Clans::from_iter([clan]);
        let (topic, clans, barred) = match hall {
            Hall::Map => ("The marked map, for Daimyo and Karo.", clans, Role::Warlord),
            Hall::War => ("The battles, for Warlords and Karo.", clans, Role::Daimyo),
            Hall::Court(clan) => ("The clan's Daimyo and Karo.", only(clan), Role::Warlord),
            Hall::Camp(clan) => ("The clan's Warlords and Karo.", only(clan), Role::Daimyo),
            Hall::Talks(a, b) => {
                ("Private talks between two Daimyo.", Clans::from_iter([a, b]), Role::Warlord)
            }
        };
        let admits = |role: &Role| match hall {
            Hall::Talks(..) => *role == Role::Daimyo,
            _ => *role != barred || !self.options.wall,
        };
        let wearers = clans
            .iter()
            .flat_map(|clan| Role::ALL.into_iter().filter(admits).map(move |role| (clan, role)));
        let side = if let Hall::Court(clan) | Hall::Camp(clan) = hall { Some(clan) } else { None };
        let badges = wearers.map(|(clan, role)| self.badge(clan, role)).collect();
        Room { id: hall.id(), name: self.room_name(hall), topic: topic.to_owned(), side, badges }
    }
}

impl Rokugan {
    pub(super) fn list_rooms(&self) -> Vec<Room> {
        let table = &self.table;
        let clans: Clans =
            table.played.iter().chain(table.members.iter().map(|member| member.clan)).collect();
        let mut halls = vec![Hall::Map, Hall::War];
        halls.extend(clans.iter().flat_map(|clan| [Hall::Court(clan), Hall::Camp(clan)]));
        for a in clans.iter() {
            halls.extend(self.court(a).talks.iter().filter(|b| a < *b).map(|b| Hall::Talks(a, b)));
        }
        halls.into_iter().map(|hall| table.room(hall, clans)).collect()
    }

    pub(super) fn seat(
        &mut self,
        seat: Seat,
        joining: &Joining,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        let clan = joining.side;
        let role = names::find("role", &joining.role, Role::ALL.map(|role| (role.key(), role)))?;
        let member =
            Member { seat, clan, role, player: joining.player.clone(), name: joining.name.clone() };
        let same = |old: &&mut Member| (old.seat, old.clan, old.role) == (seat, clan, role);
        if let Some(old) = Arc::make_mut(&mut self.table.members).iter_mut().find(same) {
            *old = member;
            return Ok(());
        }
        self.unseat(seat);
        self.check_vacancy(clan, role)?;
        Arc::make_mut(&mut self.table.members).push(member);
        if matches!(self.table.phase, Phase::Lobby | Phase::Over) {
            return Ok(());
        }
        if !self.table.played.has(clan) {
            self.enter_late(clan, step);
        } else if role == Role::Warlord && self.table.is_deployed() {
            // An army that has no Warlord, or else the last of someone who leads several.
            let shared = |army: &ArmyId| {
                self.table.leader(*army).map_or(0, |it| self.table.led_by(it).count()) > 1
            };
            let unled =
                ArmyId::of(clan).into_iter().find(|army| self.table.leader(*army).is_none());
            if let Some(army) = unled.or_else(|| ArmyId::of(clan).into_iter().rfind(shared)) {
                self.appoint(army, Some(seat), step);
            }
        }
        self.run_clashes(step);
        Ok(())
    }

    fn check_vacancy(&self, clan: SideId, role: Role) -> Result<(), Refusal> {
        let Some(name) = self.table.land.clans.get(clan.index()).map(|clan| &clan.name) else {
            return Err(Refusal::unreadable("There is no such clan."));
        };
        let open = self.table.open_roles(clan);
        if open.contains(&role) {
            return Ok(());
        }
        let instead = match open.as_slice() {
            [] => "Join another clan.".to_owned(),
            open => format!(
                "Join as {}, or join another clan.",
                either(open.iter().map(|role| role.key()))
            ),
        };
        Err(Refusal::rule(
            "R1",
            format!("{name} has no seat for a {} now. {instead}", role.title()),
        ))
    }

    pub(super) fn unseat(&mut self, seat: Seat) {
        Arc::make_mut(&mut self.table.members).retain(|member| member.seat != seat);
        self.marks.retain(|(owner, _)| *owner != seat);
        let planned =
            self.courts.iter_mut().flat_map(|court| &mut court.plans).map(|plan| &mut plan.warlord);
        for leader in planned.chain(&mut self.table.leaders) {
            leader.take_if(|leader| *leader == seat);
        }
    }

    pub(super) fn appoint(&mut self, army: ArmyId, warlord: Option<Seat>, step: &mut Step) {
        let before = std::mem::replace(&mut self.table.leaders[army.index()], warlord);
        for (seat, news) in
            [(before, "no longer"), (warlord, "now")].into_iter().filter(|_| before != warlord)
        {
            if let Some(seat) = seat
                .filter(|seat| self.table.member(*seat).is_some_and(|it| it.role == Role::Warlord))
            {
                step.note(Audience::Seat(seat), || {
                    format!("You {news} lead {}.", self.table.land.army(army))
                });
            }
        }
        for hall in [Hall::Court(army.clan()), Hall::Camp(army.clan())] {
            step.note(hall.audience(), || match warlord {
                Some(seat) => {
                    format!("{} now leads {}.", self.table.called(seat), self.table.land.army(army))
                }
                None => format!("{} now has no Warlord.", self.table.land.army(army)),
            });
        }
    }
}
