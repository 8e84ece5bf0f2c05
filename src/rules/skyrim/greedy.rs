//! The computer's play, and the other orders that `search` weighs against it.

use super::View;
use super::model::{Casting, Hold, Order, Play, Power, Talent, War};
use super::play::Purpose;
use crate::rules::dice::FastRng;

/// The powers from the first to be dropped to the last.
const BY_WORTH: [Power; 12] = [
    Power::Shadow,
    Power::Marked,
    Power::Steed,
    Power::Warrior,
    Power::Lover,
    Power::Force,
    Power::Sprint,
    Power::Thief,
    Power::Ethereal,
    Power::Serpent,
    Power::BendWill,
    Power::SlowTime,
];

impl View {
    pub(super) fn greedy(&self, rng: &mut FastRng) -> Option<Order> {
        let (war, me) = (&*self.war, self.me.filter(|me| self.war[*me].seat.is_some())?);
        if war[me].talent.is_none()
            && (war.is_playing(me) || !war.has_started())
            && war.outcome.is_none()
        {
            return rng.choose(&Talent::ALL).copied().map(Order::Talent);
        }
        if !war.is_running() || war.player() != me {
            return None;
        }
        if !war[me].choices.is_empty() {
            return Some(Order::Choose(Power::SlowTime));
        }
        if let Some(least) =
            war[me].surplus().min_by_key(|power| BY_WORTH.iter().position(|ranked| ranked == power))
        {
            return Some(Order::Drop(least));
        }
        let welcome = |other: &Hold| {
            self.secrets.has_offered(*other, me)
                && war.enemies(me).count() > 1
                && war.check_ally(me, *other).is_ok()
        };
        if let Some(with) = war.playing().find(welcome) {
            return Some(Order::Ally { with, terms: None });
        }
        war.next_play(rng).map(Order::Play)
    }

    pub(super) fn alternatives(&self, greedy: &Order) -> Vec<Order> {
        let war = &*self.war;
        let plays = match greedy {
            Order::Talent(_) => return Talent::ALL.map(Order::Talent).to_vec(),
            Order::Play(_) if war.turn.defending => {
                war.castings().into_iter().map(Play::Power).chain([Play::Defend]).collect()
            }
            Order::Play(_) if war.turn.proposal.is_some() => war
                .tunnels()
                .into_iter()
                .map(Play::Tunnel)
                .chain([Play::Accept, Play::Reroll])
                .collect(),
            Order::Play(_) => {
                let actions = war.advice().into_iter().take(6).map(|(_, play)| play);
                actions.chain(war.castings().into_iter().take(4).map(Play::Power)).collect()
            }
            _ => Vec::new(),
        };
        plays
            .into_iter()
            .filter(|play| war.check(war.player(), play).is_ok())
            .map(Order::Play)
            .collect()
    }
}

impl War {
    fn next_play(&self, rng: &mut FastRng) -> Option<Play> {
        let hold = self.turn.hold;
        if let Some((attack, _)) = self.stand() {
            let vital = self.is_capital(attack.target);
            let saving =
                self.castings().into_iter().find(|casting| vital || casting.power == Power::Steed);
            return Some(saving.map_or(Play::Defend, Play::Power));
        }
        if self.turn.proposal.is_some() {
            let low = self.stride().is_some_and(|stride| stride.die() <= 2);
            return Some(if low && self.may_reroll() { Play::Reroll } else { Play::Accept });
        }
        if self.is_bent(hold) {
            return self.mischief();
        }
        let legal = |play: &Play| self.check(hold, play).is_ok();
        let free = self
            .ultimate_if_wise()
            .or_else(|| self.ride_home())
            .or_else(|| self.safer_capital())
            .filter(legal);
        free.or_else(|| {
            self.castings().into_iter().find(|casting| self.is_wise(casting)).map(Play::Power)
        })
        .or_else(|| {
            let mut advice = self.advice();
            advice.truncate(4);
            // A little whim, or equal players would play one game over and over.
            advice.sort_by_cached_key(|(worth, _)| -worth * (100 + rng.below(25) as i32));
            advice.into_iter().map(|(_, play)| play).find(legal)
        })
    }

    /// Under Bend Will: turns the Hold on a third party, if it borders one.
    fn mischief(&self) -> Option<Play> {
        let assault = self
            .assaults()
            .into_iter()
            .find(|assault| self.is_enemy(self.player(), assault.defender))?;
        Some(Play::Attack { target: assault.target, unit: None })
    }

    fn ultimate_if_wise(&self) -> Option<Play> {
        let hold = self.turn.hold;
        let wise = self.ultimate_is_due()
            && match hold {
                Hold::Reach => self.neighbours(hold).iter().next().is_some(),
                Hold::Rift => self.is_unguarded(),
                Hold::Whiterun => self.enemy_distance(hold, self[hold].capital) <= 4,
                Hold::Eastmarch => {
                    self.riverbanks(self.entered(hold)).map(|bank| self.harm(bank)).sum::<i32>()
                        >= 30
                }
                _ => true,
            };
        wise.then(|| Play::Ultimate { sectors: Vec::new() })
    }

    fn is_unguarded(&self) -> bool {
        let home = self[self.turn.hold].capital;
        !self.has_leader(home) && self.enemy_distance(self.turn.hold, home) <= 2
    }

    fn ride_home(&self) -> Option<Play> {
        let hold = self.turn.hold;
        (hold == Hold::Rift && !self.turn.riders.is_empty() && self.is_unguarded())
            .then(|| Play::Ride { leader: None, to: self[hold].capital })
    }

    fn safer_capital(&self) -> Option<Play> {
        let realm = Some(&self[self.turn.hold]).filter(|realm| realm.uproar)?;
        let best = *self.ranked(Purpose::Capital, realm.capital).first()?;
        (self.merit(Purpose::Capital, best) > self.merit(Purpose::Capital, realm.capital) + 20)
            .then_some(Play::Capital(Some(best)))
    }

    fn is_wise(&self, casting: &Casting) -> bool {
        let (hold, home) = (self.turn.hold, self[self.turn.hold].capital);
        let best = || {
            let merits = self.purpose_of(casting).map(|purpose| {
                self.pool(purpose).into_iter().map(move |at| self.merit(purpose, at))
            });
            merits.and_then(Iterator::max).unwrap_or(0)
        };
        let mut storming = self
            .attacks
            .iter()
            .filter(|attack| attack.turn == self.turn.number && self.is_capital(attack.target));
        let within = |a: Hold, b: Hold, steps: u32| {
            self.map.land_of(a).any(|at| self.map.distance(at, self[b].capital) <= steps)
        };
        let at_grips = |enemy: Hold| within(hold, enemy, 2) || within(enemy, hold, 2);
        match casting.power {
            Power::Sprint => true,
            Power::Lover => casting.enemy.is_some_and(|enemy| {
                within(enemy, hold, 1) && self[enemy].charmed.iter().all(|(by, _)| *by != hold)
            }),
            Power::Serpent | Power::BendWill => casting.enemy.is_some_and(at_grips),
            Power::SlowTime => self.enemies(hold).any(at_grips),
            Power::Warrior => storming.next().is_some(),
            Power::Shadow => storming.any(|attack| self.castles.contains(&attack.target)),
            Power::Steed => self.may_build(home, true) && self.enemy_distance(hold, home) <= 2,
            Power::Marked => !self.has_action() && best() >= 20,
            Power::Thief | Power::Force => best() >= 60,
            Power::Dragon => self.enemy_distance(hold, home) <= 1 && best() >= 400,
            Power::Ethereal => false,
        }
    }
}
