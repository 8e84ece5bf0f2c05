//! The wall (R2, R3): what each viewer knows.

mod guess;

use super::Rokugan;
use super::state::{
    ALL_ARMIES, ArmyId, ArmyStrength, Board, Clans, Court, Fight, Land, Phase, Pick, ProvinceId,
    Public, Role, RoomKind, Stage, Stances, VetoQuestion,
};
use crate::rules::dice::FastRng;
use crate::rules::seam::{Seat, SideId, Viewer};
use crate::rules::skeleton::Views;

#[derive(Debug, PartialEq)]
pub struct View {
    pub(super) public: Public,
    pub(super) me: Option<Me>,
    pub(super) is_gm: bool,
    /// On the map room's side of the wall.
    pub(super) board: Option<Board>,
    pub(super) courts: Vec<(SideId, Court)>,
    /// What those courts may veto now.
    pub(super) questions: Vec<VetoQuestion>,
    /// On the war room's side of the wall.
    pub(super) war_room: Option<WarRoom>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Me {
    pub seat: Seat,
    pub clan: SideId,
    pub role: Role,
}

#[derive(Debug, PartialEq)]
pub struct WarRoom {
    /// Every battle, and the viewer's own meetings.
    pub clashes: Vec<SeenClash>,
    /// The viewer's own armies, and all that are in a battle.
    pub strengths: [Option<ArmyStrength>; ALL_ARMIES],
    /// Those of the viewer's own that are off the map.
    pub gone: Vec<ArmyId>,
    pub stances: Stances,
}

#[derive(Debug, PartialEq)]
pub struct SeenClash {
    pub at: Option<ProvinceId>,
    pub fight: Fight,
}

/// The view of a Daimyo whose clan is in the war, with the parts that it is sure to have.
#[derive(Clone, Copy)]
pub struct Daimyo<'a> {
    pub view: &'a View,
    pub public: &'a Public,
    pub land: &'a Land,
    pub clan: SideId,
    pub court: &'a Court,
    pub board: &'a Board,
}

impl View {
    pub(super) fn court(&self, clan: SideId) -> Option<&Court> {
        self.courts.iter().find(|(owner, _)| *owner == clan).map(|(_, court)| court)
    }

    /// The viewer's seat, unless their clan is out of the war.
    fn active_seat(&self) -> Option<Me> {
        self.me.filter(|me| self.public.active.has(me.clan))
    }

    pub(super) fn as_daimyo(&self) -> Option<Daimyo<'_>> {
        let Me { clan, .. } = self.active_seat().filter(|me| me.role == Role::Daimyo)?;
        let (public, court, board) = (&self.public, self.court(clan)?, self.board.as_ref()?);
        Some(Daimyo { view: self, public, land: &public.land, clan, court, board })
    }

    /// The armies whose Warlord the viewer is.
    pub(super) fn led(&self) -> impl Iterator<Item = ArmyId> {
        self.active_seat().into_iter().flat_map(|me| self.public.led_by(me.seat))
    }

    pub(super) fn leads(&self, army: ArmyId) -> bool {
        self.active_seat().is_some_and(|me| self.public.leader(army) == Some(me.seat))
    }

    pub(super) fn clashes(&self) -> &[SeenClash] {
        self.war_room.as_ref().map_or(&[], |room| &room.clashes)
    }

    /// The clashes that the viewer has an army in. For the GM, all of them.
    pub(super) fn own_clashes(&self) -> impl Iterator<Item = &SeenClash> {
        let all = self.clashes().iter();
        all.filter(|seen| self.is_gm || seen.fight.armies().any(|army| self.leads(army)))
    }

    pub(super) fn clash_of(&self, army: ArmyId) -> Option<&SeenClash> {
        self.clashes().iter().find(|seen| seen.fight.has(army))
    }

    pub(super) fn strength(&self, army: ArmyId) -> Option<ArmyStrength> {
        self.war_room.as_ref()?.strengths[army.index()]
    }

    pub(super) fn force(&self, army: ArmyId) -> Option<u32> {
        self.strength(army).map(|strength| strength.force(&self.public.options))
    }

    /// The Resources that the viewer knows an army to have.
    pub(super) fn resources(&self, army: ArmyId) -> u32 {
        let dealt = || self.court(army.clan()).map_or(0, |court| court.dealt[army.slot()]);
        self.strength(army).map_or_else(dealt, |strength| strength.resources)
    }

    pub(super) fn is_gone(&self, army: ArmyId) -> bool {
        self.war_room.as_ref().is_some_and(|room| room.gone.contains(&army))
    }

    /// The stances that the viewer sets.
    pub(super) fn stances(&self) -> Stances {
        let own = self.war_room.as_ref().map(|room| room.stances).unwrap_or_default();
        self.as_daimyo().map_or(own, |daimyo| daimyo.court.stances)
    }
}

impl Views for Rokugan {
    fn view(&self, viewer: Viewer) -> View {
        let access = Access::of(&self.public, viewer);
        let Access { me, is_gm, courts, .. } = access;
        let knows_talks = is_gm || me.is_some_and(|me| me.role == Role::Daimyo);
        let court = |clan| {
            let court = self.court(clan);
            let talks = if knows_talks { court.talks } else { Clans::default() };
            let councils = if knows_talks { court.councils.clone() } else { Vec::new() };
            (clan, Court { talks, councils, ..court.clone() })
        };
        let questions = self.closing.questions.iter().copied();
        View {
            public: self.public.clone(),
            me,
            is_gm,
            board: (access.map_room || self.public.phase == Phase::Over)
                .then(|| self.board.clone()),
            courts: courts.iter().map(court).collect(),
            questions: questions.filter(|question| courts.has(question.asked)).collect(),
            war_room: access.war_room.then(|| war_room(self, access)),
        }
    }

    fn guess(view: &View, rng: &mut FastRng) -> Self {
        guess::game(view, rng)
    }
}

/// The secrets that a viewer is let into.
#[derive(Clone, Copy)]
struct Access {
    me: Option<Me>,
    is_gm: bool,
    map_room: bool,
    war_room: bool,
    courts: Clans,
}

impl Access {
    fn of(public: &Public, viewer: Viewer) -> Self {
        let is_gm = viewer == Viewer::Gm;
        let member = if let Viewer::Seat(seat) = viewer { public.member(seat) } else { None };
        let me =
            member.map(|member| Me { seat: member.seat, clan: member.clan, role: member.role });
        let room = if let Viewer::Room(room) = viewer { RoomKind::of(room) } else { None };
        let (map_room, war_room, clan) = match (me, room) {
            (Some(me), _) => (me.role != Role::Warlord, me.role != Role::Daimyo, Some(me.clan)),
            (_, Some(RoomKind::Map | RoomKind::Talks(..))) => (true, false, None),
            (_, Some(RoomKind::War)) => (false, true, None),
            (_, Some(RoomKind::Court(clan))) => (true, false, Some(clan)),
            (_, Some(RoomKind::Camp(clan))) => (false, true, Some(clan)),
            (None, None) => (is_gm, is_gm, None),
        };
        let sees_both = !public.options.wall && (map_room || war_room);
        let (map_room, war_room) = (map_room || sees_both, war_room || sees_both);
        let courts = if is_gm {
            public.played
        } else if map_room {
            clan.into_iter().collect()
        } else {
            Clans::default()
        };
        Self { me, is_gm, map_room, war_room, courts }
    }
}

fn war_room(game: &Rokugan, access: Access) -> WarRoom {
    let seat = access.me.map(|me| me.seat);
    let leads = |army: ArmyId| access.is_gm || seat.is_some() && game.public.leader(army) == seat;
    let mut room = WarRoom {
        clashes: Vec::new(),
        strengths: [None; ALL_ARMIES],
        gone: Vec::new(),
        stances: seat.map(|seat| game.stances_of(seat)).unwrap_or_default(),
    };
    for army in game.public.armies().filter(|army| leads(*army) || access.courts.has(army.clan())) {
        room.strengths[army.index()] = Some(game.strength(army));
        if game.is_gone(army) {
            room.gone.push(army);
        }
    }
    for clash in &game.clashes {
        let is_own = clash.fight.armies().any(leads);
        if !clash.fight.is_meeting() {
            for army in clash.fight.armies() {
                room.strengths[army.index()] = Some(game.strength(army));
            }
        } else if !is_own {
            continue;
        }
        let at = (is_own || access.map_room).then_some(clash.at);
        room.clashes.push(SeenClash { at, fight: without_secrets(&clash.fight, leads) });
    }
    room
}

/// A fight without the answers and picks of the armies that the viewer does not lead.
fn without_secrets(fight: &Fight, leads: impl Fn(ArmyId) -> bool) -> Fight {
    let mut fight = fight.clone();
    match &mut fight.stage {
        Stage::Meeting => {
            for fighter in fight.seated.iter_mut().filter(|fighter| !leads(fighter.army)) {
                fighter.answer = None;
            }
        }
        Stage::Round(round) => {
            for (pick, army) in round.picks.iter_mut().zip(round.armies) {
                if !leads(army) {
                    *pick = Pick::Open;
                }
            }
        }
        Stage::Go | Stage::Table { .. } => {}
    }
    fight
}
