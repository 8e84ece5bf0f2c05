//! How a computer plays a Daimyo and a Warlord.

use super::Rokugan;
use super::check;
use super::offers::{legal, menu};
use super::order::{Act, Order};
use super::state::{
    Answer, ArmyId, Battles, Fight, MAX_CLANS, March, Phase, ProvinceId, Stage, Tactic,
};
use super::view::{Daimyo, View};
use crate::rules::dice::FastRng;
use crate::rules::kit::graph::Route;
use crate::rules::kit::ids::Id;
use crate::rules::kit::named::Named;
use crate::rules::seam::SideId;
use crate::rules::seam::strength::any_order;
use crate::rules::skeleton::Computer;

/// What a prize is still worth for each turn that it takes to reach.
const DISCOUNT: f64 = 0.45;
/// How far chance moves a worth, so that a rival cannot foresee the choice.
const JITTER: f64 = 0.3;
/// Weighing a place to start takes a walk over the whole map.
const MAX_STARTS: usize = 12;

impl Computer for Rokugan {
    /// Any order on the card that does not take another back.
    fn random(view: &View, rng: &mut FastRng) -> Option<Order> {
        let mut orders = menu::orders(view);
        orders.retain(|order| {
            !matches!(
                order,
                Order::Cancel(_) | Order::Council(_) | Order::Answer { veto: None, .. }
            )
        });
        any_order(orders, rng)
    }

    fn greedy(view: &View, rng: &mut FastRng) -> Option<Order> {
        for seen in view.clashes() {
            if let Some(army) = view.led().find(|army| seen.fight.awaits(*army)) {
                return Some(Order::Fight { army, act: fight_act(view, army, &seen.fight, rng)? });
            }
        }
        let daimyo = view.as_daimyo()?;
        match view.public.phase {
            Phase::Deploy => deploy(&daimyo, rng),
            Phase::Orders => deal(&daimyo).or_else(|| march(&daimyo, rng)),
            Phase::Veto => answer(&daimyo),
            Phase::Lobby | Phase::Over => None,
        }
    }

    fn alternatives(view: &View, greedy: &Order, _rng: &mut FastRng) -> Vec<Order> {
        let Some(daimyo) = view.as_daimyo() else { return Vec::new() };
        if let Order::March { army, march } = *greedy {
            // Where a capture is possible, it costs nothing.
            let is_sound = |other: &March| other.is_capture() == march.is_capture();
            let sound = legal::marches(&daimyo, army).into_iter().filter(is_sound);
            sound.map(|march| Order::March { army, march }).collect()
        } else if let Order::Deploy { army, .. } = *greedy {
            let start = |to| Order::Deploy { army, to, warlord: None, resources: None };
            starts(&daimyo, army).map(start).collect()
        } else {
            Vec::new()
        }
    }

    fn lookahead(&self) -> u32 {
        3
    }

    /// The lead over the strongest rival, in provinces, with armies on the map and those about to
    /// capture.
    fn score(&self, side: SideId) -> f64 {
        let (public, board) = (&self.public, &self.board);
        let strength = |clan: SideId| {
            let army = |army| match board.token(army).at {
                Some(at)
                    if board.can_capture(public, clan, at) && board.clans_at(at).count() == 1 =>
                {
                    1.6
                }
                Some(_) => 0.8,
                None => 0.0,
            };
            f64::from(board.provinces_of(clan)) + ArmyId::of(clan).map(army).iter().sum::<f64>()
        };
        if !public.active.has(side) {
            return 0.0;
        }
        let rival = public.active.with(side, false).iter().map(strength).fold(0.0, f64::max);
        1.0 / (1.0 + (0.45 * (rival - strength(side))).exp())
    }
}

fn fight_act(view: &View, army: ArmyId, fight: &Fight, rng: &mut FastRng) -> Option<Act> {
    let options = &view.public.options;
    let force = |army| view.force(army).unwrap_or(options.entry_force(1));
    let ours: u32 = fight.armies().filter(|other| other.clan() == army.clan()).map(force).sum();
    let enemies = || fight.opponents(army).filter(|other| !view.stances().allies.has(other.clan()));
    let strongest = enemies()
        .map(|enemy| enemies().filter(|it| it.clan() == enemy.clan()).map(force).sum())
        .max();
    let theirs: u32 = strongest.unwrap_or(0);
    let tactic = Tactic::ALL[rng.below(Tactic::ALL.len())];
    Some(match &fight.stage {
        // By stance, so that it keeps the alliances of a Daimyo whom it cannot hear.
        Stage::Meeting if ours >= theirs && options.battles == Battles::Dice => {
            Act::Meet(Answer::ByStance)
        }
        Stage::Meeting => Act::Meet(Answer::Truce),
        Stage::Round(_) => Act::Pick(tactic),
        Stage::Go
            if ours * 4 < theirs * 3 && check::fight::act(view, army, &Act::Withdraw).is_ok() =>
        {
            Act::Withdraw
        }
        Stage::Go => match enemies().min_by_key(|enemy| force(*enemy)) {
            Some(target) => Act::Attack { target, tactic: options.tactics.then_some(tactic) },
            None => Act::Truce,
        },
        // It holds no cards, so it leaves every result to the GM.
        Stage::Table { report: None, .. } => Act::Truce,
        Stage::Table { .. } => return None,
    })
}

fn answer(daimyo: &Daimyo) -> Option<Order> {
    let Daimyo { view, court, .. } = *daimyo;
    let question = view.questions.iter().find(|question| court.answer(question.at).is_none())?;
    let is_ally = court.stances.allies.has(question.army.clan());
    Some(Order::Answer { at: question.at, veto: Some(!is_ally) })
}

/// The places that are weighed for an army to start in.
fn starts(daimyo: &Daimyo, army: ArmyId) -> impl Iterator<Item = ProvinceId> {
    let home = daimyo.land.clan(daimyo.clan).provinces.iter().copied();
    home.filter(move |at| check::court::start(daimyo, army, *at).is_ok()).take(MAX_STARTS)
}

/// The route to each other province that can be reached, with its prize.
fn routes_to_prizes(
    daimyo: &Daimyo,
    from: ProvinceId,
    prizes: &[f64],
) -> impl Iterator<Item = (Route<ProvinceId>, f64)> {
    let routes = daimyo.land.routes(from).into_iter().zip(prizes);
    routes.filter_map(|(route, prize)| Some((route.filter(|route| route.steps > 0)?, *prize)))
}

fn deploy(daimyo: &Daimyo, rng: &mut FastRng) -> Option<Order> {
    let mut armies = ArmyId::of(daimyo.clan).into_iter();
    let army = armies.find(|army| daimyo.court.plan(*army).at.is_none())?;
    let prizes = prizes(daimyo, army);
    let worths = starts(daimyo, army).map(|at| {
        let routes = routes_to_prizes(daimyo, at, &prizes);
        let worth: f64 = routes.map(|(route, prize)| prize * discount(route.steps).powi(2)).sum();
        (worth * jitter(rng), at)
    });
    Some(Order::Deploy { army, to: best(worths)?, warlord: None, resources: None })
}

/// Gives a Resource to the army that has fewest.
fn deal(daimyo: &Daimyo) -> Option<Order> {
    let armies = ArmyId::of(daimyo.clan).into_iter();
    let able = armies.filter(|army| check::court::deal(daimyo, *army, 1).is_ok());
    Some(Order::Deal { army: able.min_by_key(|army| daimyo.court.dealt[army.slot()])?, count: 1 })
}

/// Takes the province that an army is in, and makes for the best prize.
fn march(daimyo: &Daimyo, rng: &mut FastRng) -> Option<Order> {
    let Daimyo { public, land, clan, court, board, .. } = *daimyo;
    let needs_order = |army: &ArmyId| {
        court.orders[army.slot()].is_none() && board.token(*army).is_in_play(public.turn)
    };
    let army = ArmyId::of(clan).into_iter().find(needs_order)?;
    let Some(at) = board.token(army).at else {
        return Some(Order::March { army, march: March::Return });
    };
    // For each first step: the best prize that lies that way, and the sum of them all.
    let mut steps = vec![(0.0, 0.0); land.provinces.len()];
    let prizes = prizes(daimyo, army);
    for (route, prize) in routes_to_prizes(daimyo, at, &prizes).filter(|(_, prize)| *prize > 0.0) {
        let (most, all) = &mut steps[route.first.index()];
        let worth = prize * discount(route.steps);
        (*most, *all) = (worth.max(*most), *all + worth);
    }
    let worth = |way: &ProvinceId| steps[way.index()].0 + 0.1 * steps[way.index()].1;
    let ways = land.neighbours(at).iter().filter(|way| worth(way) > 0.0);
    let then = best(ways.map(|way| (worth(way) * jitter(rng), *way)));
    let march = if board.can_capture(public, clan, at) {
        March::Capture { at, then }
    } else {
        then.map_or(March::Stand, March::Move)
    };
    Some(Order::March { army, march })
}

/// What it is worth for this army to reach each province.
fn prizes(daimyo: &Daimyo, army: ArmyId) -> Vec<f64> {
    let Daimyo { public, clan, court, board, .. } = *daimyo;
    let goal = f64::from(public.provinces_to_win());
    let mut threat = [0.0; MAX_CLANS];
    for owner in board.control.iter().flatten() {
        threat[owner.index()] += 1.0 / goal;
    }
    // The fewer its borders, the longer a province stays taken.
    let shelter = |at: ProvinceId| 1.0 / (2.0 + public.land.neighbours(at).len() as f64);
    let prize = |at: ProvinceId| match board.owner(at) {
        _ if !board.can_capture(public, clan, at) => 0.0,
        Some(owner) if court.stances.allies.has(owner) => 0.0,
        Some(owner) => shelter(at) * (1.0 + 5.0 * threat[owner.index()] * threat[owner.index()]),
        None => shelter(at),
    };
    let mut prizes: Vec<f64> = public.land.province_ids().map(prize).collect();
    for rival in public.armies().filter(|other| other.clan() != clan) {
        for near in board.token(rival).at.map_or(&[][..], |at| public.land.neighbours(at)) {
            prizes[near.index()] *= 0.9;
        }
    }
    for other in public.armies().filter(|other| *other != army) {
        let Some(at) = board.token(other).at else { continue };
        if other.clan() == clan {
            // A comrade will see to it.
            prizes[at.index()] *= 0.1;
            if let Some(to) = court.orders[other.slot()].and_then(March::destination) {
                prizes[to.index()] *= 0.1;
            }
        } else if board.token(other).held {
            prizes[at.index()] *= 0.3;
        } else if board.owner(at) == Some(clan) && !board.clans_at(at).has(clan) {
            // It will be lost at this close, and left empty.
            prizes[at.index()] =
                if court.stances.allies.has(other.clan()) { 0.0 } else { 1.5 * shelter(at) };
        }
    }
    prizes
}

fn discount(turns: u16) -> f64 {
    DISCOUNT.powi(i32::from(turns.min(400)))
}

fn jitter(rng: &mut FastRng) -> f64 {
    1.0 + JITTER * rng.share()
}

fn best<T>(worths: impl Iterator<Item = (f64, T)>) -> Option<T> {
    worths.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}
