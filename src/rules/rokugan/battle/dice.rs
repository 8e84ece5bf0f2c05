//! The battle that the bot runs (R21).

use std::cmp::{Ordering, Reverse};

use super::melee::Melee;
use super::{Pick, Round, Stage, Tactic};
use crate::rules::kit::contest::{Blow, contest};
use crate::rules::rokugan::land::{ArmyId, ProvinceId};
use crate::rules::rokugan::order::Act;
use crate::rules::rokugan::roster::Hall;
use crate::rules::seam::Audience;
use crate::text::{bold, count};

impl Melee<'_, '_> {
    pub fn act_with_dice(&mut self, army: ArmyId, act: &Act) {
        match (act, &mut self.fight.stage) {
            (Act::Attack { target, tactic }, Stage::Go) => {
                self.open_round([army, *target], tactic.map_or(Pick::Open, Pick::Chosen), false);
            }
            (Act::Truce, Stage::Go) => {
                self.offer_truce(army);
                self.next_go(army);
            }
            (Act::Withdraw, Stage::Go) => self.try_withdrawal(army),
            (Act::Pick(tactic), Stage::Round(round)) => {
                round.picks[usize::from(round.armies[1] == army)] = Pick::Chosen(*tactic);
            }
            _ => {}
        }
    }

    /// Of equals, the one who acts soonest.
    fn strongest(&self, armies: impl Iterator<Item = ArmyId>) -> Option<ArmyId> {
        armies.min_by_key(|army| Reverse(self.game.force(*army)))
    }

    /// Attacks the strongest enemy, or among friends offers a truce.
    pub fn silent_go(&mut self) {
        let Some(army) = self.fight.acting() else { return };
        match self.strongest(
            self.fight.opponents(army).filter(|other| !self.game.is_friend(army, other.clan())),
        ) {
            Some(target) => self.open_round([army, target], Pick::Dice, false),
            None => {
                self.offer_truce(army);
                self.next_go(army);
            }
        }
    }

    fn open_round(&mut self, armies: [ArmyId; 2], first: Pick, withdrawing: bool) {
        let picks =
            if self.game.table.options.tactics { [first, Pick::Open] } else { [Pick::Dice; 2] };
        self.fight.stage = Stage::Round(Round { armies, picks, withdrawing });
        self.fight.step += 1;
    }

    fn try_withdrawal(&mut self, army: ArmyId) {
        let enemies =
            self.fight.opponents(army).filter(|other| !self.game.is_friend(*other, army.clan()));
        let pursuer =
            self.strongest(enemies).or_else(|| self.strongest(self.fight.opponents(army)));
        if let Some(pursuer) = pursuer.filter(|_| self.refuge(army).is_some()) {
            return self.open_round([army, pursuer], Pick::Open, true);
        }
        if let Some(fighter) = self.fight.seated.first_mut() {
            fighter.cornered = true;
        }
        self.say(|land| {
            format!(
                "{} looks for a way out, and finds none. It is still its go.",
                bold(land.army(army))
            )
        });
    }

    /// Where it came from at the last close, else the first neighbour, free of other clans' armies
    /// (T24).
    fn refuge(&self, army: ArmyId) -> Option<ProvinceId> {
        let board = &self.game.board;
        let came = board.trails.iter().filter(|trail| trail.army == army && trail.to == self.at);
        let mut ways = came
            .map(|trail| trail.from)
            .chain(self.game.table.land.neighbours(self.at).iter().copied());
        ways.find(|way| board.clans_at(*way).without(army.clan()).count() == 0)
    }

    /// Bowed Resources add their Force at their new owner's go.
    pub fn straighten(&mut self) {
        let Some(army) = self.fight.acting().filter(|_| !self.is_over()) else { return };
        let bowed = std::mem::take(&mut self.game.troops[army.index()].bowed);
        if bowed > 0 {
            let force = self.game.force(army) + bowed * self.game.table.options.resource_force;
            self.game.troops[army.index()].force = Some(force);
            self.say(|land| {
                format!(
                    "{} straightens {}: Force {force}.",
                    land.army(army),
                    count(bowed, "Resource")
                )
            });
        }
    }

    pub fn fight_round(&mut self, round: Round) {
        let [army, other] = round.armies;
        let faces = [0, 1].map(|side| match round.picks[side] {
            Pick::Chosen(tactic) => tactic.face(),
            Pick::Open | Pick::Dice => self.step.roll(6, "contest", round.armies[side].0.into()),
        });
        let result = contest(faces[0], faces[1]);
        self.tell_contest(round, faces, result);
        self.withdraw_offers();
        self.fight.blooded = true;
        if round.withdrawing {
            self.withdraw(army, other, result);
        } else {
            let blows = [
                Blow::of(self.game.force(other), result.reverse()),
                Blow::of(self.game.force(army), result),
            ];
            let stands = [self.hit(army, blows[0]), self.hit(other, blows[1])];
            for (fallen, victor) in [(0, 1), (1, 0)] {
                if !stands[fallen] {
                    self.eliminate(
                        round.armies[fallen],
                        stands[victor].then_some(round.armies[victor]),
                    );
                    self.note_narrow_win(
                        round.armies[victor],
                        round.armies[fallen],
                        stands[victor],
                    );
                }
            }
        }
        self.next_go(army);
    }

    fn tell_contest(&mut self, round: Round, faces: [u32; 2], result: Ordering) {
        let tactics = self.game.table.options.tactics;
        let shown = |side: usize| match round.picks[side] {
            Pick::Chosen(tactic) => tactic.name().to_owned(),
            _ if tactics => format!("{} (rolled {})", Tactic::of(faces[side]).name(), faces[side]),
            _ => format!("a roll of {}", faces[side]),
        };
        self.say(|land| {
            let [army, other] = round.armies.map(|army| bold(land.army(army)));
            let deed = if round.withdrawing { "tries to withdraw from" } else { "attacks" };
            let ending = ["loses", "ties", "wins"][(result as i8 + 1) as usize];
            format!("{army} {deed} {other} and {ending}: {} against {}.", shown(0), shown(1))
        });
        for (side, result) in [(0, result), (1, result.reverse())] {
            let rolled = !matches!(round.picks[side], Pick::Chosen(_));
            if let Some(seat) = self.game.table.leader(round.armies[side]).filter(|_| rolled) {
                self.step.luck(seat, 0.5, f64::from(result as i8 + 1) / 2.0);
            }
        }
    }

    /// Whether the army still stands.
    fn hit(&mut self, army: ArmyId, blow: Blow) -> bool {
        let before = self.game.force(army);
        let after = before.saturating_sub(blow.total());
        self.game.troops[army.index()].force = Some(after);
        self.say(|land| {
            format!("{} loses {blow}: Force {before} → {}", land.army(army), bold(after))
        });
        after > 0
    }

    /// T20: a win is away unharmed, a tie away but hit, a loss hit and still here.
    fn withdraw(&mut self, army: ArmyId, pursuer: ArmyId, result: Ordering) {
        if result != Ordering::Greater
            && !self.hit(army, Blow::of(self.game.force(pursuer), Ordering::Greater))
        {
            return self.eliminate(army, Some(pursuer));
        }
        let Some(refuge) = self.refuge(army).filter(|_| result != Ordering::Less) else {
            return self.say(|land| format!("{} does not get away.", land.army(army)));
        };
        self.release(army);
        self.game.board.tokens[army.index()].at = Some(refuge);
        self.say(|land| format!("{} gets away.", bold(land.army(army))));
        let land = &self.game.table.land;
        let line = || {
            format!("{} is free, and now stands in {}.", bold(land.army(army)), land.place(refuge))
        };
        self.step.note(Hall::Map.audience(), line);
    }

    fn note_narrow_win(&mut self, victor: ArmyId, fallen: ArmyId, stands: bool) {
        let land = &self.game.table.land;
        if stands && self.game.force(victor) == 1 {
            self.step.note(Audience::Chronicle, || {
                let (victor, fallen, place) =
                    (land.army(victor), land.army(fallen), land.place(self.at));
                format!("{victor} destroyed {fallen} at {place} with one point of Force left.")
            });
        }
    }
}
