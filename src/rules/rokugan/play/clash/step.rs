//! One clash while a step works on it, and what both kinds of battle do alike.

use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::event::{ClashEvent, ClashNews, Event, Standing};
use crate::rules::rokugan::state::{Answer, ArmyId, Fight, Fighter, ProvinceId, RoomKind, Stage};
use crate::rules::seam::{Audience, Score};
use crate::rules::skeleton::Resolution;

pub struct ClashStep<'a, 'b> {
    /// The game, without this clash.
    pub game: &'a mut Rokugan,
    pub res: &'a mut Resolution<'b, Event>,
    pub at: ProvinceId,
    pub fight: Fight,
    /// Set when it ends with more than one clan left.
    pub ended_in_peace: bool,
    events: Vec<ClashEvent>,
    /// Every army that has been in it during this step: their Warlords hear of the events.
    participants: Vec<ArmyId>,
    standing: Vec<Standing>,
}

impl<'a, 'b> ClashStep<'a, 'b> {
    pub fn new(
        game: &'a mut Rokugan,
        res: &'a mut Resolution<'b, Event>,
        at: ProvinceId,
        fight: Fight,
    ) -> Self {
        let (events, participants, standing) = (Vec::new(), Vec::new(), Vec::new());
        let mut clash =
            Self { game, res, at, fight, ended_in_peace: false, events, participants, standing };
        clash.note_participants();
        clash
    }

    pub fn note_participants(&mut self) {
        if self.res.is_watched() {
            self.participants.extend(self.fight.armies());
        }
    }

    /// Call it before a clash that is over disbands, which makes each army's Force whole again.
    pub fn note_standing(&mut self) {
        if self.res.is_watched() {
            let standing = |army| Standing {
                army,
                strength: (!self.fight.is_meeting()).then(|| self.game.strength(army)),
                is_seated: self.fight.is_seated(army),
            };
            self.standing = self.fight.armies().map(standing).collect();
        }
    }

    pub fn tally(&mut self, army: ArmyId, score: Score, amount: u32) {
        self.res.tally(army.clan(), self.game.public.leader(army), score, amount);
    }

    /// Keeps an event until [`publish`](Self::publish), when it is known who hears of it.
    pub fn record(&mut self, event: impl FnOnce() -> ClashEvent) {
        if self.res.is_watched() {
            self.events.push(event());
        }
    }

    /// Tells its own Warlords what happened, and where. The war room hears of battles only, and not
    /// where they are (R3).
    pub fn publish(self, is_over: bool) -> Fight {
        let Self { game, res, at, fight, events, participants: mut armies, standing, .. } = self;
        if events.is_empty() {
            return fight;
        }
        armies.sort();
        armies.dedup();
        let warlords = game.public.leaders_of(armies.iter().copied());
        let (id, is_meeting) = (fight.id(at), fight.is_meeting());
        let news = ClashNews { id, at: Some(at), is_meeting, is_over, armies, standing, events };
        if !is_meeting {
            let at = (!game.public.options.wall).then_some(at);
            res.emit(RoomKind::War.audience(), || Event::Clash(ClashNews { at, ..news.clone() }));
        }
        for seat in warlords {
            res.emit(Audience::Seat(seat), || Event::Clash(news.clone()));
        }
        fight
    }

    pub fn is_over(&self) -> bool {
        let fight = &self.fight;
        let all_offer_truce = || {
            let offered = fight.seated.iter().all(|fighter| fighter.answer == Some(Answer::Truce));
            offered && fight.waiting.is_empty() && !fight.is_meeting()
        };
        self.ended_in_peace || fight.clans().count() < 2 || all_offer_truce()
    }

    pub fn waits_for_a_person(&self) -> bool {
        let is_asked = |army| self.fight.awaits(army) && self.game.public.leader(army).is_some();
        self.fight.is_at_table() || self.fight.seats().any(is_asked)
    }

    pub fn is_friend_of_all(&self, army: ArmyId) -> bool {
        self.fight.clans().iter().all(|clan| self.game.is_friend(army, clan))
    }

    /// Passes the go on from this army, to late arrivals first (R17).
    pub fn next_go(&mut self, from: ArmyId) {
        if self.fight.acting() == Some(from) {
            self.fight.seated.rotate_left(1);
        }
        self.fight.step += 1;
        let arrivals = self.fight.waiting.len();
        for seat in 0..arrivals {
            let index = self.res.pick(self.fight.waiting.len(), "late seat", from.0.into());
            let army = self.fight.waiting.remove(index);
            self.fight.seated.insert(seat, Fighter::new(army));
            let strength = self.game.strength(army);
            self.record(|| ClashEvent::SeatedLate { army, behind: from, strength });
        }
        if !self.fight.is_at_table() {
            self.fight.stage = Stage::Go;
            self.straighten();
        } else if arrivals > 0 {
            self.record(|| ClashEvent::LateProduction);
        }
    }

    /// Adds the Force of the acting army's bowed Resources (R21).
    fn straighten(&mut self) {
        let Some(army) = self.fight.acting() else { return };
        let resources = self.game.strength(army).bowed;
        if resources == 0 || self.is_over() {
            return;
        }
        let force = self.game.force(army) + resources * self.game.public.options.resource_force;
        let strength = self.game.strength_mut(army);
        (strength.force, strength.bowed) = (Some(force), 0);
        self.record(|| ClashEvent::Straightened { army, resources, force });
    }

    pub fn offer_truce(&mut self, army: ArmyId) {
        if let Some(fighter) = self.fight.seated.iter_mut().find(|fighter| fighter.army == army) {
            fighter.answer = Some(Answer::Truce);
        }
        self.record(|| ClashEvent::TruceOffered(army));
    }

    pub fn clear_truce_offers(&mut self) {
        for fighter in &mut self.fight.seated {
            fighter.answer = None;
        }
    }
}
