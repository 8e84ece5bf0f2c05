//! Teams, rooms and letters (R1 to R3).

use std::sync::Arc;

use super::Rokugan;
use super::event::Event;
use super::play::{armies, clash, deploy};
use super::state::{ARMIES, ArmyId, Clans, Member, Phase, Public, Role, RoomKind};
use super::text::refusals;
use super::text::status::seats;
use crate::rules::kit::named::Named;
use crate::rules::seam::{Extent, Joining, Letters, Refusal, Room, Seat, SeatInfo, Side, SideId};
use crate::rules::skeleton::{Lobby, Resolution};

impl Lobby for Rokugan {
    fn sides(&self) -> Vec<Side> {
        let public = &self.public;
        let side = |clan| {
            let name = public.land.clan_name(clan);
            Side {
                name: name.to_owned(),
                aliases: if name == "Junzo" { &["Yogo Junzo's horde"] } else { &[] },
                colour: public.colour(clan),
                open_roles: open_roles(public, clan).into_iter().map(Role::name).collect(),
            }
        };
        public.land.clan_ids().map(side).collect()
    }

    fn join(
        &mut self,
        seat: Seat,
        joining: &Joining,
        res: &mut Resolution<Event>,
    ) -> Result<(), Refusal> {
        let (clan, role) = (joining.side, Role::parse(&joining.role)?);
        let member =
            Member { seat, clan, role, player: joining.player.clone(), name: joining.name.clone() };
        let is_same = |old: &&mut Member| (old.seat, old.clan, old.role) == (seat, clan, role);
        if let Some(old) = Arc::make_mut(&mut self.public.members).iter_mut().find(is_same) {
            *old = member;
            return Ok(());
        }
        self.leave(seat);
        check_vacancy(&self.public, clan, role)?;
        Arc::make_mut(&mut self.public.members).push(member);
        if !self.public.is_at_war() {
            return Ok(());
        }
        if !self.public.played.has(clan) {
            deploy::enter_late(self, clan, res);
        } else if role == Role::Warlord
            && self.public.is_deployed()
            && let Some(army) = army_for_newcomer(&self.public, clan)
        {
            armies::appoint(self, army, Some(seat), res);
        }
        clash::resume_all(self, res);
        Ok(())
    }

    fn leave(&mut self, seat: Seat) {
        Arc::make_mut(&mut self.public.members).retain(|member| member.seat != seat);
        self.warlord_stances.retain(|(owner, _)| *owner != seat);
        let planned =
            self.courts.iter_mut().flat_map(|court| &mut court.plans).map(|plan| &mut plan.warlord);
        for leader in planned.chain(&mut self.public.leaders) {
            leader.take_if(|leader| *leader == seat);
        }
    }

    fn hand_over(&mut self, seat: Seat, player: &str) {
        let members = Arc::make_mut(&mut self.public.members);
        if let Some(member) = members.iter_mut().find(|member| member.seat == seat) {
            player.clone_into(&mut member.player);
        }
    }

    fn seat_info(&self, seat: Seat) -> Option<SeatInfo> {
        let member = self.public.member(seat)?;
        Some(SeatInfo {
            side: member.clan,
            role: member.role.name(),
            title: seats::title(&self.public, member),
            leads: member.role == Role::Daimyo,
            badge: Some(seats::badge(&self.public.land, member.clan, member.role)),
        })
    }

    fn start(&mut self, res: &mut Resolution<Event>) -> Result<(), Refusal> {
        let public = &self.public;
        let clans: Clans = public.members.iter().map(|member| member.clan).collect();
        let leaderless: Clans = clans.iter().filter(|it| public.daimyo(*it).is_none()).collect();
        if leaderless.count() > 0 {
            return Err(refusals::no_daimyo(&public.land, leaderless));
        }
        if clans.count() < 2 {
            return Err(refusals::too_few_clans());
        }
        deploy::begin(self, clans, res);
        Ok(())
    }

    fn rooms(&self) -> Vec<Room> {
        let public = &self.public;
        let seated = public.members.iter().map(|member| member.clan);
        let clans: Clans = public.played.iter().chain(seated).collect();
        let mut kinds = vec![RoomKind::Map, RoomKind::War];
        kinds.extend(clans.iter().flat_map(|clan| [RoomKind::Court(clan), RoomKind::Camp(clan)]));
        for a in clans.iter() {
            let later = self.court(a).talks.iter().filter(|b| a < *b);
            kinds.extend(later.map(|b| RoomKind::Talks(Clans::from_iter([a, b]))));
            let called = self.court(a).councils.iter().filter(|council| council.by == a);
            kinds.extend(called.map(|council| RoomKind::Talks(council.clans)));
        }
        kinds.into_iter().map(|kind| room(public, kind, clans)).collect()
    }

    fn letters(&self, from: Seat, to: Seat) -> Letters {
        let public = &self.public;
        let (Some(from), Some(to)) = (public.member(from), public.member(to)) else {
            return Letters::Any;
        };
        let crosses = from.role != to.role && from.role != Role::Karo && to.role != Role::Karo;
        if !crosses || !public.options.wall {
            Letters::Any
        } else if from.clan != to.clan {
            Letters::Never(refusals::LETTER_ACROSS_WALL)
        } else if public.team(from.clan, Role::Karo).next().is_some() {
            Letters::Never(refusals::LETTER_PAST_KARO)
        } else {
            Letters::OneATurn
        }
    }

    fn extent(&self) -> Extent {
        Extent {
            // A Daimyo, a Karo and the Warlords.
            most_players: Some((self.public.land.clans.len() * (2 + ARMIES)) as u32),
            most_rounds: Some(self.public.options.turns),
            setup_turns: 1,
            usual_rounds: &[("rokugan", 14)],
            ..Extent::default()
        }
    }

    fn lineup(&self) -> Vec<(SideId, &'static str)> {
        let team = [Role::Daimyo, Role::Warlord, Role::Warlord, Role::Warlord];
        self.public.land.clan_ids().flat_map(|clan| team.map(|role| (clan, role.name()))).collect()
    }
}

fn open_roles(public: &Public, clan: SideId) -> Vec<Role> {
    let taken = |role| public.team(clan, role).count();
    let mut roles = Role::ALL.to_vec();
    roles.retain(|role| taken(*role) < if *role == Role::Warlord { ARMIES } else { 1 });
    if public.phase != Phase::Lobby && !public.active.has(clan) {
        roles.retain(|role| *role == Role::Daimyo && !public.played.has(clan));
    }
    // A Karo has nobody to run to until the clan has a Warlord.
    roles.sort_by_key(|role| *role == Role::Karo && taken(Role::Warlord) == 0);
    roles
}

fn check_vacancy(public: &Public, clan: SideId, role: Role) -> Result<(), Refusal> {
    if clan.index() >= public.land.clans.len() {
        return Err(refusals::no_such_clan());
    }
    let open = open_roles(public, clan);
    if !open.contains(&role) {
        return Err(refusals::no_vacancy(public.land.clan_name(clan), role, &open));
    }
    Ok(())
}

/// An army that has no Warlord, or else the last of someone who leads several.
fn army_for_newcomer(public: &Public, clan: SideId) -> Option<ArmyId> {
    let shares_leader =
        |army: &ArmyId| public.leader(*army).is_some_and(|seat| public.led_by(seat).count() > 1);
    let unled = ArmyId::of(clan).into_iter().find(|army| public.leader(*army).is_none());
    unled.or_else(|| ArmyId::of(clan).into_iter().rfind(shares_leader))
}

fn room(public: &Public, kind: RoomKind, all_clans: Clans) -> Room {
    let (clans, side) = match kind {
        RoomKind::Map | RoomKind::War => (all_clans, None),
        RoomKind::Court(clan) | RoomKind::Camp(clan) => (Clans::from_iter([clan]), Some(clan)),
        RoomKind::Talks(clans) => (clans, None),
    };
    let roles: &[Role] = match kind {
        RoomKind::Talks(..) => &[Role::Daimyo],
        _ if !public.options.wall => Role::ALL,
        RoomKind::Map | RoomKind::Court(_) => &[Role::Daimyo, Role::Karo],
        RoomKind::War | RoomKind::Camp(_) => &[Role::Karo, Role::Warlord],
    };
    let land = &public.land;
    let badges = |clan| roles.iter().map(move |role| seats::badge(land, clan, *role));
    Room {
        id: kind.id(),
        name: seats::room_name(land, kind),
        topic: seats::room_topic(kind).to_owned(),
        side,
        badges: clans.iter().flat_map(badges).collect(),
    }
}
