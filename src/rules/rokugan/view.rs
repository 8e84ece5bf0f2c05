//! The wall (R2, R3): what each viewer knows, and a state made up to fit it.

use super::Rokugan;
use super::battle::{Clash, Fight, Pick, Stage};
use super::deploy::postings;
use super::land::{ALL_ARMIES, ArmyId, Clans, ProvinceId};
use super::order::March;
use super::roster::{Hall, Role};
use super::state::{Board, Court, Marks, Phase, Question, Table, Token, Troop};
use crate::rules::dice::FastRng;
use crate::rules::seam::{Seat, SideId, Viewer};

#[derive(Debug, PartialEq)]
pub struct View {
    pub(super) table: Table,
    pub(super) me: Option<Me>,
    pub(super) is_gm: bool,
    /// On the map room's side of the wall.
    pub(super) board: Option<Board>,
    pub(super) courts: Vec<(SideId, Court)>,
    /// What those courts may veto now.
    pub(super) questions: Vec<Question>,
    /// On the war room's side of the wall.
    pub(super) front: Option<Front>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Me {
    pub seat: Seat,
    pub clan: SideId,
    pub role: Role,
}

#[derive(Debug, PartialEq)]
pub struct Front {
    /// Every battle, and the viewer's own meetings.
    pub clashes: Vec<Seen>,
    /// The viewer's own armies, and all that are in a battle.
    pub troops: [Option<Troop>; ALL_ARMIES],
    /// Those of the viewer's own that are off the map.
    pub gone: Vec<ArmyId>,
    pub marks: Marks,
}

#[derive(Debug, PartialEq)]
pub struct Seen {
    pub at: Option<ProvinceId>,
    pub fight: Fight,
}

impl View {
    pub(super) fn court(&self, clan: SideId) -> Option<&Court> {
        self.courts.iter().find(|(owner, _)| *owner == clan).map(|(_, court)| court)
    }

    /// The viewer's clan, court and map, if they give its orders.
    pub(super) fn as_daimyo(&self) -> Option<(SideId, &Court, &Board)> {
        let me = self.me.filter(|me| me.role == Role::Daimyo && self.table.active.has(me.clan))?;
        Some((me.clan, self.court(me.clan)?, self.board.as_ref()?))
    }

    pub(super) fn led(&self) -> impl Iterator<Item = ArmyId> {
        self.me
            .filter(|me| self.table.active.has(me.clan))
            .into_iter()
            .flat_map(|me| self.table.led_by(me.seat))
    }

    pub(super) fn clashes(&self) -> &[Seen] {
        self.front.as_ref().map_or(&[], |front| &front.clashes)
    }

    pub(super) fn clash_of(&self, army: ArmyId) -> Option<&Seen> {
        self.clashes().iter().find(|seen| seen.fight.has(army))
    }

    pub(super) fn troop(&self, army: ArmyId) -> Option<Troop> {
        self.front.as_ref()?.troops[army.index()]
    }

    pub(super) fn force(&self, army: ArmyId) -> Option<u32> {
        self.troop(army).map(|troop| troop.force(&self.table.options))
    }

    /// The Resources that a Daimyo may call back from an army that has no other Warlord to send
    /// them.
    pub(super) fn recallable(&self, army: ArmyId) -> Option<u32> {
        let (_, court, _) = self.as_daimyo()?;
        let theirs = self
            .table
            .leader(army)
            .is_some_and(|leader| self.me.is_some_and(|me| me.seat != leader));
        (!theirs)
            .then(|| self.troop(army).map_or(court.dealt[army.slot()], |troop| troop.resources))
    }

    /// The stances that the viewer sets.
    pub(super) fn marks(&self) -> Marks {
        let own = self.front.as_ref().map(|front| front.marks).unwrap_or_default();
        self.as_daimyo().map_or(own, |(_, court, _)| court.marks)
    }
}

impl Rokugan {
    pub(super) fn seen_by(&self, viewer: Viewer) -> View {
        let table = &self.table;
        let is_gm = viewer == Viewer::Gm;
        let member = if let Viewer::Seat(seat) = viewer { table.member(seat) } else { None };
        let me =
            member.map(|member| Me { seat: member.seat, clan: member.clan, role: member.role });
        let hall = if let Viewer::Room(room) = viewer { Hall::of(room) } else { None };
        // Which side of the wall the viewer is on, and the clan whose secrets they share.
        let (map_side, war_side, clan) = match (me, hall) {
            (Some(me), _) => (me.role != Role::Warlord, me.role != Role::Daimyo, Some(me.clan)),
            (_, Some(Hall::Map | Hall::Talks(..))) => (true, false, None),
            (_, Some(Hall::War)) => (false, true, None),
            (_, Some(Hall::Court(clan))) => (true, false, Some(clan)),
            (_, Some(Hall::Camp(clan))) => (false, true, Some(clan)),
            (None, None) => (is_gm, is_gm, None),
        };
        let open = !table.options.wall && (map_side || war_side);
        let (map_side, war_side) = (map_side || open, war_side || open);
        let own: Clans =
            if is_gm { table.played } else { clan.filter(|_| map_side).into_iter().collect() };
        let in_talks = is_gm || me.is_some_and(|me| me.role == Role::Daimyo);
        let court = |clan| {
            let court = self.court(clan);
            (
                clan,
                Court {
                    talks: if in_talks { court.talks } else { Clans::default() },
                    ..court.clone()
                },
            )
        };
        View {
            table: table.clone(),
            me,
            is_gm,
            board: (map_side || table.phase == Phase::Over).then(|| self.board.clone()),
            courts: own.iter().map(court).collect(),
            questions: self
                .closing
                .questions
                .iter()
                .filter(|question| own.has(question.asked))
                .copied()
                .collect(),
            front: war_side.then(|| self.front(me.map(|me| me.seat), own, map_side, is_gm)),
        }
    }

    fn front(&self, seat: Option<Seat>, own: Clans, map_side: bool, is_gm: bool) -> Front {
        let leads = |army: ArmyId| is_gm || seat.is_some() && self.table.leader(army) == seat;
        let mut front = Front {
            clashes: Vec::new(),
            troops: [None; ALL_ARMIES],
            gone: Vec::new(),
            marks: seat.map(|seat| self.marks_of(seat)).unwrap_or_default(),
        };
        for army in self.table.armies().filter(|army| leads(*army) || own.has(army.clan())) {
            front.troops[army.index()] = Some(self.troops[army.index()]);
            if self.table.is_deployed() && self.board.token(army).at.is_none() {
                front.gone.push(army);
            }
        }
        for clash in &self.clashes {
            let in_it = clash.fight.armies().any(leads);
            if clash.fight.is_meeting() && !in_it {
                continue;
            }
            let mut fight = clash.fight.clone();
            match &mut fight.stage {
                Stage::Meeting => fight
                    .seated
                    .iter_mut()
                    .filter(|it| !leads(it.army))
                    .for_each(|it| it.answer = None),
                Stage::Round(round) => {
                    let others =
                        round.picks.iter_mut().zip(round.armies).filter(|(_, army)| !leads(*army));
                    others.for_each(|(pick, _)| *pick = Pick::Open);
                }
                Stage::Go | Stage::Table { .. } => {}
            }
            for army in fight.armies().filter(|_| !fight.is_meeting()) {
                front.troops[army.index()] = Some(self.troops[army.index()]);
            }
            front.clashes.push(Seen { at: (in_it || map_side).then_some(clash.at), fight });
        }
        front
    }

    pub(super) fn made_up(view: &View, rng: &mut FastRng) -> Self {
        let mut game = Self::blank(view.table.clone());
        match &view.board {
            Some(board) => game.board = board.clone(),
            None if view.table.is_deployed() => game.make_up_board(view),
            None => {}
        }
        for (clan, court) in &view.courts {
            *game.court_mut(*clan) = court.clone();
        }
        for army in view.table.armies().filter(|_| view.table.is_deployed()) {
            let dealt = view.court(army.clan()).map(|court| court.dealt[army.slot()]);
            let likely =
                || if game.board.token(army).at.is_some() { rng.below(3) as u32 } else { 0 };
            let made_up = Troop { resources: dealt.unwrap_or_else(likely), ..Troop::default() };
            game.troops[army.index()] = view.troop(army).unwrap_or(made_up);
        }
        if let (Some(me), Some(front)) = (view.me, &view.front) {
            game.marks.push((me.seat, front.marks));
        }
        for question in &view.questions {
            let march = if question.is_return {
                March::Return
            } else {
                March::Capture { at: question.at, then: None }
            };
            if view.court(question.army.clan()).is_none() {
                game.court_mut(question.army.clan()).orders[question.army.slot()] = Some(march);
            }
        }
        game.closing.questions = view.questions.clone();
        game.make_up_clashes(view, rng);
        game
    }

    fn make_up_board(&mut self, view: &View) {
        let gone = view.front.as_ref().map_or(&[][..], |front| &front.gone);
        for clan in self.table.active.iter() {
            for (army, posting) in
                ArmyId::of(clan).into_iter().zip(postings(&self.table, clan, &Default::default()))
            {
                self.board.tokens[army.index()].at = (!gone.contains(&army)).then_some(posting.at);
            }
        }
    }

    fn make_up_clashes(&mut self, view: &View, rng: &mut FastRng) {
        let mut spare: Vec<ProvinceId> = Vec::new();
        if view.clashes().iter().any(|seen| seen.at.is_none()) {
            spare.extend(
                self.table
                    .land
                    .province_ids()
                    .filter(|at| view.clashes().iter().all(|it| it.at != Some(*at))),
            );
            rng.shuffle(&mut spare);
        }
        for seen in view.clashes() {
            let Some(at) = seen.at.or_else(|| spare.pop()) else { continue };
            for army in seen.fight.armies() {
                self.board.tokens[army.index()] =
                    Token { at: Some(at), held: true, ..self.board.token(army) };
            }
            self.clashes.push(Clash { at, fight: seen.fight.clone() });
        }
        // Armies that the map shows as held, in a clash that the viewer does not see.
        for army in self.table.armies() {
            let Token { at: Some(at), held: true, .. } = self.board.token(army) else { continue };
            if self.clash_of(army).is_none() {
                let held = self.board.armies_at(at).filter(|army| self.board.token(*army).held);
                self.clashes.push(Clash { at, fight: Fight::meeting(self.table.turn, held) });
            }
        }
    }
}
