//! The data of a game, and the questions that can be asked of it.

mod army;
mod board;
mod clash;
mod court;
mod land;
mod options;
mod public;
mod roster;
mod spellings;

pub use self::army::{ALL_ARMIES, ARMIES, ArmyId, ArmyStrength, Clans, MAX_CLANS, RESOURCES};
pub use self::board::{Board, Token, Trail};
pub use self::clash::{Answer, Clash, ClashId, Fight, Fighter, Pick, Report, Round, Stage, Tactic};
pub use self::court::{
    Closing, Council, Court, Deployment, March, Plan, Sealed, Stance, Stances, VetoQuestion,
    deployments,
};
pub use self::land::{Barrier, Clan, Land, Landmark, Province, ProvinceId, Terrain};
pub use self::options::{Battles, Options};
pub use self::public::{Phase, Public};
pub use self::roster::{Member, Role, RoomKind};
use super::Rokugan;
use crate::rules::seam::{Seat, SideId};

impl Rokugan {
    /// A game with nothing in it but what is public.
    pub(super) fn blank(public: Public) -> Self {
        let control = public.land.provinces.iter().map(|province| province.home).collect();
        Self {
            public,
            board: Board { control, tokens: Default::default(), trails: Vec::new() },
            courts: Default::default(),
            strengths: Default::default(),
            clashes: Vec::new(),
            warlord_stances: Vec::new(),
            closing: Closing::default(),
        }
    }

    pub(super) fn court(&self, clan: SideId) -> &Court {
        &self.courts[clan.index()]
    }

    pub(super) fn court_mut(&mut self, clan: SideId) -> &mut Court {
        &mut self.courts[clan.index()]
    }

    pub(super) fn order_of(&self, army: ArmyId) -> Option<March> {
        self.court(army.clan()).orders[army.slot()]
    }

    pub(super) fn strength(&self, army: ArmyId) -> ArmyStrength {
        self.strengths[army.index()]
    }

    pub(super) fn strength_mut(&mut self, army: ArmyId) -> &mut ArmyStrength {
        &mut self.strengths[army.index()]
    }

    pub(super) fn force(&self, army: ArmyId) -> u32 {
        self.strength(army).force(&self.public.options)
    }

    pub(super) fn clash_of(&self, army: ArmyId) -> Option<&Clash> {
        self.clashes.iter().find(|clash| clash.fight.has(army))
    }

    /// Whether an army has been on the map, and is off it now.
    pub(super) fn is_gone(&self, army: ArmyId) -> bool {
        self.public.is_deployed() && self.board.token(army).at.is_none()
    }

    pub(super) fn stances_of(&self, warlord: Seat) -> Stances {
        let own = self.warlord_stances.iter().find(|(owner, _)| *owner == warlord);
        own.map(|(_, stances)| *stances).unwrap_or_default()
    }

    /// Whether an army takes a clan for a friend: by its Warlord's stance, or failing that its
    /// Daimyo's (R13).
    pub(super) fn is_friend(&self, army: ArmyId, clan: SideId) -> bool {
        let own = self.public.leader(army).map(|seat| self.stances_of(seat)).unwrap_or_default();
        let by_daimyo = !own.enemies.has(clan) && self.court(army.clan()).stances.allies.has(clan);
        clan == army.clan() || own.allies.has(clan) || by_daimyo
    }

    /// The clans whose Daimyo the veto window waits for.
    pub(super) fn unanswered(&self) -> Clans {
        let questions = self.closing.questions.iter();
        questions
            .filter(|question| self.court(question.asked).answer(question.at).is_none())
            .map(|question| question.asked)
            .filter(|clan| self.public.active.has(*clan) && self.public.daimyo(*clan).is_some())
            .collect()
    }
}
