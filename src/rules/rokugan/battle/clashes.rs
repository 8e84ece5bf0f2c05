//! What the rest of the game does to its clashes: orders, closes, arrivals and the GM's hand.

use super::melee::Melee;
use super::{Clash, Fight, Stage};
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::land::{ArmyId, ProvinceId};
use crate::rules::rokugan::order::Act;
use crate::rules::seam::{Actor, Step, WindowId};

impl Rokugan {
    pub(in crate::rules::rokugan) fn clash_of(&self, army: ArmyId) -> Option<&Clash> {
        self.clashes.iter().find(|clash| clash.fight.has(army))
    }

    /// Does something to the clash in a province, and plays on until a person must answer.
    fn work_on(&mut self, at: ProvinceId, step: &mut Step, work: impl FnOnce(&mut Melee)) {
        let Some(index) = self.clashes.iter().position(|clash| clash.at == at) else { return };
        let fight = self.clashes.remove(index).fight;
        let mut cast: Vec<ArmyId> =
            if step.is_watched() { fight.armies().collect() } else { Vec::new() };
        let mut melee = Melee { game: self, step, at, fight, ended: false, lines: Vec::new() };
        work(&mut melee);
        if melee.step.is_watched() {
            cast.extend(melee.fight.armies());
        }
        melee.play_on();
        let over = melee.is_over();
        if over {
            melee.disband();
        }
        let fight = melee.publish(cast);
        if !over {
            self.clashes.insert(index, Clash { at, fight });
        }
    }

    fn places(&self) -> Vec<ProvinceId> {
        self.clashes.iter().map(|clash| clash.at).collect()
    }

    /// Plays on wherever an army has just lost its Warlord.
    pub(in crate::rules::rokugan) fn run_clashes(&mut self, step: &mut Step) {
        for at in self.places() {
            self.work_on(at, step, |_| {});
        }
    }

    /// The armies in a province meet (R13), or join the battle there (R17).
    pub(in crate::rules::rokugan) fn gather(&mut self, at: ProvinceId, step: &mut Step) {
        let newcomers: Vec<ArmyId> =
            self.board.armies_at(at).filter(|army| !self.board.token(*army).held).collect();
        for army in &newcomers {
            self.board.tokens[army.index()].held = true;
        }
        if self.clashes.iter().all(|clash| clash.at != at) {
            self.clashes
                .push(Clash { at, fight: Fight::meeting(self.table.turn, std::iter::empty()) });
        }
        self.work_on(at, step, |melee| melee.admit(newcomers));
    }

    /// Turns a meeting into a battle, whatever its Warlords have said.
    pub(in crate::rules::rokugan) fn force_battle(&mut self, at: ProvinceId, step: &mut Step) {
        self.work_on(at, step, |melee| {
            if melee.fight.is_meeting() {
                melee.begin_battle();
            }
        });
    }

    pub(in crate::rules::rokugan) fn act(
        &mut self,
        by: Actor,
        army: ArmyId,
        act: &Act,
        step: &mut Step,
    ) {
        let Some(at) = self.clash_of(army).map(|clash| clash.at) else { return };
        self.work_on(at, step, |melee| match (act, &melee.fight.stage) {
            (Act::Meet(answer), Stage::Meeting) => {
                let table = &melee.game.table;
                for fighter in &mut melee.fight.seated {
                    if table.leader(fighter.army) == table.leader(army) {
                        fighter.answer = Some(*answer);
                    }
                }
            }
            (_, Stage::Table { .. }) => melee.act_at_table(by, army, act),
            _ => melee.act_with_dice(army, act),
        });
    }

    pub(in crate::rules::rokugan) fn close_clash(&mut self, window: WindowId, step: &mut Step) {
        let open =
            self.clashes.iter().find(|clash| clash.fight.window_id(clash.at) == Some(window));
        if let Some(at) = open.map(|clash| clash.at) {
            self.work_on(at, step, |melee| melee.silence());
        }
    }

    /// What a close does to them (R13, R19). It gives the allies whose battle it has ended.
    pub(in crate::rules::rokugan) fn close_clashes(&mut self, step: &mut Step) -> Vec<ArmyId> {
        let mut calm = Vec::new();
        for at in self.places() {
            self.work_on(at, step, |melee| {
                if melee.fight.is_meeting() {
                    melee.settle_meeting();
                } else if melee.all_friends() {
                    calm.extend(melee.fight.armies());
                    melee.say(|_| {
                        "All here are allies, so the battle ends in a truce (R19).".to_owned()
                    });
                    melee.ended = true;
                } else {
                    melee.outlast_turn();
                }
            });
        }
        calm
    }

    /// Takes armies out of their clashes, as the GM or a concession does.
    pub(in crate::rules::rokugan) fn pull_out(&mut self, armies: &[ArmyId], step: &mut Step) {
        for at in self.places() {
            self.work_on(at, step, |melee| melee.pull_out(armies));
        }
    }
}
