//! Computer players.

mod greedy;

use self::greedy::next_step;
use super::Skyrim;
use super::check::attack::tunnels;
use super::check::powers::useful_powers;
use super::check::{check_attack_room, own_hold};
use super::offers::advice::advice;
use super::offers::card::{Caps, card_orders};
use super::order::{Order, TurnStep};
use super::state::worth::by_distance;
use super::state::{Hold, Power, Talent, War};
use super::view::View;
use crate::rules::dice::FastRng;
use crate::rules::kit::named::Named;
use crate::rules::seam::SideId;
use crate::rules::seam::strength::any_order;
use crate::rules::skeleton::{Check, Computer};

/// What `random` draws from. Long lists are cut, or their many items would crowd out the rest.
pub const SHORTLIST: Caps =
    Caps { picks: 50, rides: 50, inland: 25, leader_moves: 22, queued_attacks: 10 };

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

impl Computer for Skyrim {
    const PAIRED_DICE: bool = true;

    fn random(view: &View, rng: &mut FastRng) -> Option<Order> {
        any_order(card_orders(view, &SHORTLIST), rng)
    }

    fn greedy(view: &View, rng: &mut FastRng) -> Option<Order> {
        let (war, me) = (&*view.war, own_hold(view).ok()?);
        if war[me].talent.is_none() {
            return rng.choose(Talent::ALL).copied().map(Order::Talent);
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
        let offered = war.playing().filter(|other| view.secrets.has_offered(*other, me));
        let mut acceptances = offered.map(|with| Order::Ally { with, terms: None });
        if let Some(ally) = acceptances.find(|ally| Self::check(view, ally).is_ok())
            && war.enemies(me).count() > 1
        {
            return Some(ally);
        }
        next_step(war, rng).filter(|step| check_attack_room(war, step).is_ok()).map(Order::Play)
    }

    fn alternatives(view: &View, greedy: &Order, _rng: &mut FastRng) -> Vec<Order> {
        let war = &*view.war;
        let steps = match greedy {
            Order::Talent(_) => return Talent::ALL.iter().copied().map(Order::Talent).collect(),
            Order::Play(_) if war.turn.defending => useful_powers(war)
                .into_iter()
                .map(TurnStep::Power)
                .chain([TurnStep::Defend])
                .collect(),
            Order::Play(_) if war.turn.proposal.is_some() => tunnels(war)
                .into_iter()
                .map(TurnStep::Tunnel)
                .chain([TurnStep::Accept, TurnStep::Reroll])
                .collect(),
            Order::Play(_) => {
                let actions = advice(war).into_iter().take(6).map(|(_, step)| step);
                actions.chain(useful_powers(war).into_iter().take(4).map(TurnStep::Power)).collect()
            }
            _ => Vec::new(),
        };
        steps
            .into_iter()
            .map(Order::Play)
            .filter(|order| Self::check(view, order).is_ok())
            .collect()
    }

    /// One round, in which every attack of this turn is defended.
    fn lookahead(&self) -> u32 {
        self.war.playing().count() as u32
    }

    fn score(&self, side: SideId) -> f64 {
        self.war.sides.get(side.index()).map_or(0.0, |hold| prospects(&self.war, *hold))
    }
}

/// A Hold's share of the strength that is left in the war.
fn prospects(war: &War, hold: Hold) -> f64 {
    let strength = |hold: Hold| {
        let realm = &war[hold];
        let held = war.enemies(hold).flat_map(|enemy| war.map.land_of(enemy));
        let peril: i32 =
            held.map(|at| by_distance([0, 30, 8, 2], war.map.distance(at, realm.capital))).sum();
        let stormed = war.attacks.iter().any(|attack| attack.target == realm.capital);
        let assets =
            8 + war.size_of(hold) + 3 * (realm.leaders_on_map().count() + realm.powers.len());
        assets as f64 * (100.0 / f64::from(100 + peril)) * if stormed { 0.4 } else { 1.0 }
    };
    if war.is_playing(hold) {
        strength(hold) / war.playing().map(strength).sum::<f64>()
    } else {
        0.0
    }
}
