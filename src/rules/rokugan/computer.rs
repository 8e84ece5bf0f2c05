//! How a computer plays a Daimyo and a Warlord.

use super::Rokugan;
use super::battle::{Answer, Fight, Stage, Tactic};
use super::land::{ArmyId, Battles, MAX_CLANS, ProvinceId};
use super::offer::{camps, marches, may_withdraw};
use super::order::{Act, March, Order};
use super::state::{Board, Court, Phase, Table};
use super::view::View;
use crate::rules::dice::FastRng;
use crate::rules::seam::SideId;

/// What a prize is still worth for each turn that it takes to reach.
const PATIENCE: f64 = 0.45;
/// How far chance moves a worth, so that a rival cannot foresee the choice.
const WHIM: f64 = 0.3;
/// Weighing a place to start takes a walk over the whole map.
const MAX_CAMPS: usize = 12;

pub fn greedy(view: &View, rng: &mut FastRng) -> Option<Order> {
    for seen in view.clashes() {
        if let Some(army) = view.led().find(|army| seen.fight.awaits(*army)) {
            return Some(Order::Fight { army, act: warlord(view, army, &seen.fight, rng)? });
        }
    }
    let (clan, court, board) = view.as_daimyo()?;
    let daimyo = Daimyo { table: &view.table, clan, court, board };
    match view.table.phase {
        Phase::Deploy => daimyo.deploy(rng),
        Phase::Orders => daimyo.deal().or_else(|| daimyo.order(rng)),
        Phase::Veto => {
            let question =
                view.questions.iter().find(|question| court.answer(question.at).is_none())?;
            Some(Order::Answer {
                at: question.at,
                veto: Some(!court.marks.allies.has(question.army.clan())),
            })
        }
        Phase::Lobby | Phase::Over => None,
    }
}

fn warlord(view: &View, army: ArmyId, fight: &Fight, rng: &mut FastRng) -> Option<Act> {
    let options = &view.table.options;
    let force = |army| view.force(army).unwrap_or(options.entry_force(1));
    let ours: u32 = fight.armies().filter(|other| other.clan() == army.clan()).map(force).sum();
    let enemies = || fight.opponents(army).filter(|other| !view.marks().allies.has(other.clan()));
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
        Stage::Go if ours * 4 < theirs * 3 && may_withdraw(&view.table, fight, army) => {
            Act::Withdraw
        }
        Stage::Go => match enemies().min_by_key(|enemy| force(*enemy)) {
            Some(target) => Act::Attack { target, tactic: options.tactics.then_some(tactic) },
            None => Act::Truce,
        },
        // It holds no cards, so it leaves every result to the GM.
        Stage::Table { claim: None, .. } => Act::Truce,
        Stage::Table { .. } => return None,
    })
}

struct Daimyo<'a> {
    table: &'a Table,
    clan: SideId,
    court: &'a Court,
    board: &'a Board,
}

impl Daimyo<'_> {
    fn deploy(&self, rng: &mut FastRng) -> Option<Order> {
        let army = ArmyId::of(self.clan)
            .into_iter()
            .find(|army| self.court.plans[army.slot()].at.is_none())?;
        let prizes = self.prizes(army);
        let worths = camps(self.table, self.court, army).into_iter().take(MAX_CAMPS).map(|at| {
            let routes = self.table.land.routes(at);
            let near = routes
                .iter()
                .zip(&prizes)
                .filter_map(|(route, prize)| Some(prize * reach(route.as_ref()?.0).powi(2)));
            (near.sum::<f64>() * whim(rng), at)
        });
        Some(Order::Deploy { army, to: best(worths)?, warlord: None, resources: None })
    }

    fn deal(&self) -> Option<Order> {
        let free =
            |army: &ArmyId| self.board.token(*army).at.is_some() && !self.board.token(*army).held;
        let army = ArmyId::of(self.clan)
            .into_iter()
            .filter(free)
            .min_by_key(|army| self.court.dealt[army.slot()])?;
        (self.court.reserve > 0).then_some(Order::Deal { army, count: 1 })
    }

    /// Takes the province that an army is in, and makes for the best prize.
    fn order(&self, rng: &mut FastRng) -> Option<Order> {
        let can_act = |army: &ArmyId| {
            let token = self.board.token(*army);
            self.court.orders[army.slot()].is_none()
                && (token.at.is_some() || token.back <= self.table.turn)
        };
        let army = ArmyId::of(self.clan).into_iter().find(can_act)?;
        let Some(at) = self.board.token(army).at else {
            return Some(Order::March { army, march: March::Return });
        };
        let mut steps = vec![(0.0, 0.0); self.board.control.len()];
        for (route, prize) in self.table.land.routes(at).into_iter().zip(self.prizes(army)) {
            if let Some((turns, first)) = route.filter(|_| prize > 0.0) {
                let (most, all) = &mut steps[first.index()];
                let worth = prize * reach(turns);
                (*most, *all) = (worth.max(*most), *all + worth);
            }
        }
        let worth = |way: &ProvinceId| steps[way.index()].0 + 0.1 * steps[way.index()].1;
        let ways = self.table.land.neighbours(at).iter().filter(|way| worth(way) > 0.0);
        let then = best(ways.map(|way| (worth(way) * whim(rng), *way)));
        let march = if self.board.can_capture(self.table, self.clan, at) {
            March::Capture { at, then }
        } else {
            then.map_or(March::Stand, March::Move)
        };
        Some(Order::March { army, march })
    }

    /// What it is worth for this army to reach each province.
    fn prizes(&self, army: ArmyId) -> Vec<f64> {
        let (table, board) = (self.table, self.board);
        let goal = f64::from(table.provinces_to_win());
        let mut threat = [0.0; MAX_CLANS];
        for owner in board.control.iter().flatten() {
            threat[owner.index()] += 1.0 / goal;
        }
        // The fewer its borders, the longer a province stays taken.
        let shelter = |at: ProvinceId| 1.0 / (2.0 + table.land.neighbours(at).len() as f64);
        let prize = |at: ProvinceId| match board.owner(at) {
            _ if !board.can_capture(table, self.clan, at) => 0.0,
            Some(owner) if self.court.marks.allies.has(owner) => 0.0,
            Some(owner) => {
                shelter(at) * (1.0 + 5.0 * threat[owner.index()] * threat[owner.index()])
            }
            None => shelter(at),
        };
        let mut prizes: Vec<f64> = table.land.province_ids().map(prize).collect();
        for rival in table.armies().filter(|other| other.clan() != self.clan) {
            for near in board.token(rival).at.map_or(&[][..], |at| table.land.neighbours(at)) {
                prizes[near.index()] *= 0.9;
            }
        }
        for other in table.armies().filter(|other| *other != army) {
            let Some(at) = board.token(other).at else { continue };
            if other.clan() == self.clan {
                // A comrade will see to it.
                prizes[at.index()] *= 0.1;
                if let Some(to) = self.court.orders[other.slot()].and_then(March::destination) {
                    prizes[to.index()] *= 0.1;
                }
            } else if board.token(other).held {
                prizes[at.index()] *= 0.3;
            } else if board.owner(at) == Some(self.clan) && !board.clans_at(at).has(self.clan) {
                // It will be lost at this close, and left empty.
                prizes[at.index()] =
                    if self.court.marks.allies.has(other.clan()) { 0.0 } else { 1.5 * shelter(at) };
            }
        }
        prizes
    }
}

fn reach(turns: u16) -> f64 {
    PATIENCE.powi(i32::from(turns.min(400)))
}

fn whim(rng: &mut FastRng) -> f64 {
    1.0 + WHIM * rng.share()
}

fn best<T>(worths: impl Iterator<Item = (f64, T)>) -> Option<T> {
    worths.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}

pub fn alternatives(view: &View, greedy: &Order) -> Vec<Order> {
    let table = &view.table;
    match (greedy, view.as_daimyo()) {
        (&Order::March { army, march }, Some((_, _, board))) => {
            // Where a capture is possible, it costs nothing.
            let sound = |other: &March| {
                matches!(other, March::Capture { .. }) == matches!(march, March::Capture { .. })
            };
            marches(table, board, army)
                .into_iter()
                .filter(sound)
                .map(|march| Order::March { army, march })
                .collect()
        }
        (&Order::Deploy { army, .. }, Some((_, court, _))) => {
            let place = |to| Order::Deploy { army, to, warlord: None, resources: None };
            camps(table, court, army).into_iter().take(MAX_CAMPS).map(place).collect()
        }
        _ => Vec::new(),
    }
}

/// The lead over the strongest rival, in provinces, with armies on the map and those about to
/// capture.
pub fn score(game: &Rokugan, side: SideId) -> f64 {
    let (table, board) = (&game.table, &game.board);
    let strength = |clan: SideId| {
        let army = |army| match board.token(army).at {
            Some(at) if board.can_capture(table, clan, at) && board.clans_at(at).count() == 1 => {
                1.6
            }
            Some(_) => 0.8,
            None => 0.0,
        };
        f64::from(board.provinces_of(clan)) + ArmyId::of(clan).map(army).iter().sum::<f64>()
    };
    if !table.active.has(side) {
        return 0.0;
    }
    let rival = table.active.without(side).iter().map(strength).fold(0.0, f64::max);
    1.0 / (1.0 + (0.45 * (rival - strength(side))).exp())
}
