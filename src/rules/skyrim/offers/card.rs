//! The orders on a player's card. A step that names no unit becomes a button; the rest go into
//! menus. A move can head anywhere, so only the likely headings are here.

use std::collections::{BTreeMap, BTreeSet};

use super::advice::{advice, goals};
use crate::rules::kit::named::Named;
use crate::rules::kit::scenario::MAX_PLACES;
use crate::rules::skeleton::Check;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::check::attack::{attack_plans, tunnels};
use crate::rules::skyrim::check::powers::useful_powers;
use crate::rules::skyrim::check::sectors::next_picks;
use crate::rules::skyrim::check::step::check_step;
use crate::rules::skyrim::check::{check_attack_room, check_queue_room, own_hold};
use crate::rules::skyrim::order::{Order, TurnStep};
use crate::rules::skyrim::state::building::own_shouts;
use crate::rules::skyrim::state::movement::{claimable, nearest_free_sector};
use crate::rules::skyrim::state::pool::pool;
use crate::rules::skyrim::state::{Hold, Power, Proposal, Sector, Talent, Unit, War};
use crate::rules::skyrim::view::View;

/// How many orders of each kind to list, for a caller that wants a short list.
pub struct Caps {
    pub picks: usize,
    /// Shared among the Leaders who may ride.
    pub rides: usize,
    /// The sectors to ride to that are neither the capital nor outposts.
    pub inland: usize,
    /// Shared among the Leaders who may move.
    pub leader_moves: usize,
    pub queued_attacks: usize,
}

impl Caps {
    /// A card's. Only the rides are cut, since they multiply the map by the Leaders.
    pub const CARD: Self = Self {
        picks: usize::MAX,
        rides: MAX_PLACES,
        inland: usize::MAX,
        leader_moves: usize::MAX,
        queued_attacks: usize::MAX,
    };
}

pub fn distinct<T: Copy + Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.into_iter().filter(|item| seen.insert(*item)).collect()
}

/// The likeliest first. An attack or a power comes from `check`'s own lists, and all else is
/// filtered by it.
pub fn card_orders(view: &View, caps: &Caps) -> Vec<Order> {
    let Ok(me) = own_hold(view) else { return Vec::new() };
    let war = &*view.war;
    let is_legal = |order: &Order| Skyrim::check(view, order).is_ok();
    let talents = Talent::ALL.iter().copied().map(Order::Talent);
    let drops = distinct(war[me].surplus()).into_iter().map(Order::Drop);
    let mut orders: Vec<Order> =
        talents.chain(Power::SHOUTS.map(Order::Choose)).chain(drops).filter(is_legal).collect();
    if !war.has_started() {
        return orders;
    }
    if war.player() == me {
        let steps =
            card_steps(war, caps).into_iter().filter(|step| check_attack_room(war, step).is_ok());
        orders.extend(steps.map(Order::Play));
        if war.turn.defending || war.turn.proposal.is_some() {
            return orders;
        }
    } else if check_queue_room(view, me).is_ok() {
        let is_new = |step: &TurnStep| {
            matches!(step, TurnStep::Move { .. })
                || view.secrets.queue(me).all(|queued| queued != step)
        };
        let steps = steps_to_queue(&war.foreseen(me), caps).into_iter().filter(is_new);
        orders.extend(steps.map(Order::Queue).filter(is_legal));
        orders.extend(view.secrets.queue(me).next().map(|_| Order::Unqueue(None)));
    }
    orders.extend(alliance_orders(view, me));
    orders
}

/// Keeps a card with attacks on one phone screen. It has one button to move, whose menu has the
/// rest, and no menu of attacks if each has a button.
pub fn in_few_rows(mut orders: Vec<Order>) -> Vec<Order> {
    let (mut buttons, mut listed) = (Vec::new(), Vec::new());
    for order in &orders {
        match *order {
            Order::Play(TurnStep::Attack { target, unit: None }) => buttons.push(target),
            Order::Play(TurnStep::Attack { target, unit: Some(_) }) => listed.push(target),
            _ => {}
        }
    }
    let needs_menu = listed.iter().any(|target| !buttons.contains(target));
    let mut moves = 0;
    orders.retain(|order| match order {
        Order::Play(TurnStep::Attack { unit: Some(_), .. }) => needs_menu,
        Order::Play(TurnStep::Move { unit: None, .. }) => {
            moves += 1;
            moves == 1 || listed.is_empty()
        }
        _ => true,
    });
    orders
}

pub fn alliance_orders(view: &View, me: Hold) -> impl Iterator<Item = Order> {
    let offers = view.war.neighbours(me).iter().map(|with| Order::Ally { with, terms: None });
    let breaks = view.secrets.partners(&view.war, me).into_iter().map(Order::Break);
    offers.chain(breaks).filter(|order| Skyrim::check(view, order).is_ok())
}

/// The likeliest steps of the turn that is being played.
fn card_steps(war: &War, caps: &Caps) -> Vec<TurnStep> {
    let powers = || useful_powers(war).into_iter().map(TurnStep::Power);
    if war.turn.defending {
        return powers().chain([TurnStep::Defend]).collect();
    }
    if let Some(proposal) = &war.turn.proposal {
        return answers(war, proposal, caps);
    }
    let mut others: Vec<TurnStep> = rides(war, caps);
    others.extend([TurnStep::Ultimate { sectors: Vec::new() }, TurnStep::Capital(None)]);
    others.extend(war.free_leaders().map(|(index, _)| TurnStep::Castle { leader: Some(index) }));
    let last = war.free_leaders().last().map(|(index, _)| index);
    others
        .extend(own_shouts(war).map(|shout| TurnStep::Meditate { leader: last, at: Some(shout) }));
    others.retain(|step| check_step(war, step).is_ok());
    let actions = if war.has_action() { actions(war, caps) } else { Vec::new() };
    // A power that names an enemy takes a line for each, and would push the rest out of sight.
    let (aimed, bare): (Vec<TurnStep>, Vec<TurnStep>) =
        powers().partition(|step| matches!(step, TurnStep::Power(usage) if usage.enemy.is_some()));
    [actions, bare, others, aimed].concat()
}

fn answers(war: &War, proposal: &Proposal, caps: &Caps) -> Vec<TurnStep> {
    let mut steps = vec![TurnStep::Accept, TurnStep::Reroll];
    steps.extend(tunnels(war).into_iter().map(TurnStep::Tunnel));
    steps.extend([TurnStep::Claim(proposal.picks().to_vec()), TurnStep::Cancel]);
    steps.retain(|step| check_step(war, step).is_ok());
    if pool(war, proposal.purpose).len() > proposal.sectors.len() {
        // Those who open the menu want what is not proposed.
        let mut open: Vec<Sector> = next_picks(war, proposal).take(caps.picks).collect();
        open.sort_by_key(|sector| proposal.sectors.contains(sector));
        steps.extend(open.into_iter().map(TurnStep::Pick));
    }
    steps
}

/// Where a move might head: the best goals, enemy capitals, and the four ends of the Hold's own
/// frontier.
fn headings(war: &War) -> Vec<Sector> {
    let hold = war.turn.hold;
    let mut open = claimable(war, 3);
    open.extend(claimable(war, 6));
    let place = |sector: &&Sector| war.map.position(**sector);
    let ends = [
        open.iter().min(),
        open.iter().max_by_key(place),
        open.iter().max(),
        open.iter().min_by_key(place),
    ];
    let mut capitals = Vec::new();
    if !open.is_empty() {
        capitals.extend(war.enemies(hold).map(|enemy| war[enemy].capital));
    }
    capitals.sort_by_key(|capital| war.map.distance(*capital, war[hold].capital));
    let goals = goals(war).into_iter().take(4).map(|(_, goal)| goal);
    distinct(goals.chain(capitals.into_iter().take(2)).chain(ends.into_iter().flatten().copied()))
}

fn actions(war: &War, caps: &Caps) -> Vec<TurnStep> {
    let hold = war.turn.hold;
    let (advice, headings) = (advice(war), headings(war));
    let targets: Vec<Sector> =
        advice
            .iter()
            .filter_map(|(_, step)| {
                if let TurnStep::Attack { target, .. } = step { Some(*target) } else { None }
            })
            .collect();
    let mut steps: Vec<TurnStep> =
        targets.iter().take(2).map(|&target| TurnStep::Attack { target, unit: None }).collect();
    steps.extend(headings.iter().take(2).map(|&to| TurnStep::Move { to, unit: None }));
    // Leaders who stand together would only double the menu.
    let mut leaders: Vec<(u8, Sector)> = war.free_leaders().collect();
    leaders.dedup_by_key(|(_, at)| *at);
    let each = caps.leader_moves / leaders.len().max(1);
    let outpost = outposts(war).first().copied();
    for &(index, at) in &leaders {
        let walks = [Some(war[hold].capital), outpost].into_iter().flatten().filter(|to| *to != at);
        let goals =
            distinct(headings.iter().copied().take(each.saturating_sub(2).max(1)).chain(walks));
        steps.extend(
            goals.into_iter().map(|to| TurnStep::Move { to, unit: Some(Unit::Leader(index)) }),
        );
    }
    for &to in headings.iter().take(if leaders.is_empty() { headings.len() } else { 3 }) {
        steps.extend(
            nearest_free_sector(war, to)
                .map(|from| TurnStep::Move { to, unit: Some(Unit::Sector(from)) }),
        );
    }
    steps.retain(|step| check_step(war, step).is_ok());
    let mut plans = attack_plans(war);
    let ranks: BTreeMap<Sector, usize> = targets.into_iter().zip(0..).collect();
    plans.sort_by_cached_key(|plan| ranks.get(&plan.target).copied().unwrap_or(usize::MAX));
    steps.extend(
        plans.iter().map(|plan| TurnStep::Attack { target: plan.target, unit: Some(plan.unit) }),
    );
    steps
}

/// The Hold's own sectors that face another's, the nearest to a rival's capital first.
fn outposts(war: &War) -> Vec<Sector> {
    let (hold, rival) = (war.turn.hold, war.nearest_rival(war.turn.hold));
    let faces =
        |sector: &Sector| war.map.around(*sector).any(|near| war.enemy_at(hold, near).is_some());
    let mut outposts: Vec<Sector> = war.map.land_of(hold).filter(faces).collect();
    outposts.sort_by_key(|sector| war.map.distance(*sector, rival));
    outposts
}

fn rides(war: &War, caps: &Caps) -> Vec<TurnStep> {
    let (hold, riders) = (war.turn.hold, &war.turn.riders);
    let places = match &war.turn.ride_to[..] {
        _ if riders.is_empty() => return Vec::new(),
        [] => distinct(
            [war[hold].capital]
                .into_iter()
                .chain(outposts(war))
                .chain(war.map.land_of(hold).take(caps.inland)),
        ),
        only => only.to_vec(),
    };
    let rides = |&index: &u8| {
        let elsewhere = places.iter().filter(move |to| war[hold].leader_at(index) != Some(**to));
        elsewhere
            .take(caps.rides / riders.len())
            .map(move |&to| TurnStep::Ride { leader: Some(index), to })
    };
    riders.iter().flat_map(rides).collect()
}

/// What to offer for the queue, in a turn that is only foreseen.
fn steps_to_queue(war: &War, caps: &Caps) -> Vec<TurnStep> {
    let moves = headings(war).into_iter().map(|to| TurnStep::Move { to, unit: None });
    let attacks = advice(war)
        .into_iter()
        .map(|(_, step)| step)
        .filter(|step| matches!(step, TurnStep::Attack { .. }))
        .take(caps.queued_attacks);
    let others = [
        TurnStep::Castle { leader: None },
        TurnStep::Meditate { leader: None, at: None },
        TurnStep::Ultimate { sectors: Vec::new() },
    ];
    attacks
        .chain(moves)
        .chain(others.into_iter().filter(|step| check_step(war, step).is_ok()))
        .collect()
}
