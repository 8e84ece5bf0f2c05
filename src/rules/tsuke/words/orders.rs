//! Orders in words: receipts, and `/orders`.

use super::chances;
use super::labels::label;
use crate::rules::seam::Given;
use crate::rules::tsuke::model::{
    Act, Board, Order, PersonId, Phase, Spawn, Spot, Stance, Team, Unit, stragglers,
};
use crate::rules::tsuke::play::View;
use crate::rules::tsuke::read::Asker;
use crate::text::{bold, count, list};

/// The troops that set out, and those that a forced march loses.
pub(super) fn marchers(
    board: &Board,
    team: Team,
    unit: Unit,
    troops: Option<u32>,
    forced: bool,
) -> (u32, u32) {
    let going = troops.unwrap_or_else(|| board.usual_troops(team, unit));
    (going, if forced { stragglers(going) } else { 0 })
}

/// "Prince Yotaro marches to Ford with 6 troops".
pub fn act(board: &Board, team: Team, unit: Unit, act: &Act) -> String {
    let name = super::unit(board, unit);
    match act {
        Act::March { march, troops, forced } => {
            let (going, to) =
                (marchers(board, team, unit, *troops, *forced).0, bold(board.town(march.to)));
            let pace = if *forced { " by forced march" } else { "" };
            match (march.attack, going) {
                (_, 0) => format!("{name} travels to {to} in secret{pace}"),
                (true, _) => format!("{name} attacks {to} with {}{pace}", count(going, "troop")),
                (false, _) => {
                    format!("{name} marches to {to} with {}{pace}", count(going, "troop"))
                }
            }
        }
        Act::Rest { recall, .. } if recall.is_empty() => format!("{name} rests"),
        Act::Rest { recall, troops } => {
            let total = troops
                .unwrap_or_else(|| recall.iter().map(|town| board.garrison(team, *town)).sum());
            let from = list(recall.iter().map(|town| board.town(*town)));
            format!(
                "{name} rests, and recalls {} from {from}, losing {}",
                count(total, "troop"),
                stragglers(total)
            )
        }
        Act::Duel { target, champion } => {
            let by = champion
                .filter(|id| Unit::Person(*id) != unit)
                .map(|id| format!(", with {} as champion", board.name(id)));
            format!("{name} challenges {}{}", bold(board.name(*target)), by.unwrap_or_default())
        }
        Act::Battle => format!(
            "{name} gives battle {} to enemy troops who are there or arrive",
            board.land.place(board.spot_of(unit))
        ),
        Act::Wait => format!("{name} waits {}", board.land.place(board.spot_of(unit))),
    }
}

/// Whether a march with these troops would leave nobody in a town that the side holds.
pub(super) fn would_lose_town(asker: &Asker, unit: Unit, troops: Option<u32>) -> bool {
    let (board, spot) = (asker.board, asker.board.spot_of(unit));
    let going = marchers(board, asker.team, unit, troops, false).0;
    spot.town().is_some_and(|town| !board.land[town].village)
        && going > 0
        && going >= board.troops_at(asker.team, spot)
}

fn plan_receipt(asker: &Asker, unit: Unit, planned: &Act) -> String {
    let (board, team) = (asker.board, asker.team);
    let (mut lines, mut arriving) = (vec![format!("{}.", act(board, team, unit, planned))], 0);
    if let (&Act::March { march, troops, forced }, Some(from)) =
        (planned, board.spot_of(unit).town())
    {
        let (going, lost) = marchers(board, team, unit, troops, forced);
        let leg = board.land.first_leg(from, march.to, forced);
        let days = leg.map_or(0, |leg| u32::from(leg.days) + board.land.days(leg.to, march.to));
        let way: Vec<&str> = board
            .land
            .way(from, march.to)
            .filter(|it| *it != march.to)
            .map(|it| board.town(it))
            .collect();
        let by = if way.is_empty() { String::new() } else { format!(", by {}", list(way)) };
        let when = if days == 1 {
            "today's close".to_owned()
        } else {
            format!("the close of day {}", board.day + days - 1)
        };
        let left = board.most_troops(team, unit).saturating_sub(going);
        let notes = [
            Some(format!("Arrives at {when}{by}.")),
            (lost > 0).then(|| format!("The pace costs {lost}.")),
            (left > 0).then(|| format!("That leaves {left} at {}.", board.town(from))),
            would_lose_town(asker, unit, troops)
                .then(|| format!("Nobody stays to hold {}.", board.town(from))),
        ];
        lines.push(notes.into_iter().flatten().collect::<Vec<_>>().join(" "));
        arriving = going - lost;
        let holders = leg.map_or(0, |leg| board.troops_at(team.enemy(), Spot::Town(leg.to)));
        if !march.attack && arriving > 0 && holders >= 2 * arriving {
            lines.push(format!(
                "Beware: {holders} enemy troops hold the next town, and at two to one they will attack."
            ));
        }
    }
    lines.extend(chances::of_act(asker, unit, planned, arriving));
    lines.join("\n")
}

pub fn stance(board: &Board, stance: &Stance, own: PersonId) -> String {
    let habits = board.land.habits;
    let duel = match stance.withdraw_body.or(habits.withdraw_body) {
        None => "withdraw at half Body".to_owned(),
        Some(0) => "fight to the death".to_owned(),
        Some(body) => format!("withdraw at {body} Body"),
    };
    let battle = match stance.withdraw_troops.or(habits.withdraw_troops) {
        None if habits.outnumbered_withdraw => {
            "withdraw at half strength if outnumbered".to_owned()
        }
        None | Some(0) => "never withdraw".to_owned(),
        Some(troops) => format!("withdraw at {}", count(troops, "troop")),
    };
    let champion = match stance.champion {
        Some(id) if id != own => format!("; {} stands in", board.name(id)),
        None if habits.bodyguards_stand_in && board.leaders.contains(&own) => {
            "; a bodyguard stands in".to_owned()
        }
        _ => String::new(),
    };
    let guards = |who: String, is_set: bool| {
        if is_set { format!(", leaving {who} as rearguard") } else { String::new() }
    };
    let people = guards(
        list(stance.rearguard.iter().map(|id| board.name(*id))),
        !stance.rearguard.is_empty(),
    );
    let troops = guards(stance.rearguard_troops.to_string(), stance.rearguard_troops > 0);
    format!("In a duel, {duel}{people}{champion}. In battle, {battle}{troops}.")
}

pub(super) fn thing(board: &Board, by: PersonId, slot: usize) -> &str {
    board.things_of(by).nth(slot).map_or("nothing", |item| &item.name)
}

fn spawn_place(board: &Board, at: Spawn) -> String {
    match at {
        Spawn::In(town) => format!("is now at {}", board.town(town)),
        Spawn::On(id) => format!("finds {} {}", board.name(id), board.land.place(board[id].spot)),
    }
}

pub fn receipt(view: &View, order: &Order) -> String {
    let (board, asker) = (&view.board, Asker::of(view));
    let threat = |hostile: bool| if hostile { " It attacks at the close." } else { "" };
    match (order, asker) {
        (Order::Plan(unit, act), Some(asker)) => plan_receipt(&asker, *unit, act),
        (Order::Stance(new), Some(asker)) => {
            format!("Your stance: {}", stance(board, new, asker.player.plays))
        }
        (Order::Cancel(unit), _) => {
            format!("The order for {} is cancelled.", super::unit(board, *unit))
        }
        (Order::Focus(unit), _) => {
            format!("The buttons now order {}.", bold(super::unit(board, *unit)))
        }
        (Order::LookFar, _) => {
            "The menu now lists far towns too. A march goes on by itself, by the shortest way."
                .to_owned()
        }
        (Order::Recruit(offer), _) => super::offer(board, *offer),
        (Order::Retract(offer), _) => {
            format!("The offer to {} is taken back.", board.name(offer.ally))
        }
        (Order::Lure { by, target: Some(target) }, _) => {
            format!(
                "{} will lure {} from the enemy's camp at the close.",
                board.name(*by),
                board.name(*target)
            )
        }
        (Order::Lure { by, .. }, _) => {
            format!("{} keeps the lure for another day.", board.name(*by))
        }
        (Order::Spawn { encounter, at }, _) => {
            format!(
                "{} {}.{}",
                board.name(*encounter),
                spawn_place(board, *at),
                threat(board[*encounter].hostile)
            )
        }
        (Order::Invent(new), _) => {
            let place = new
                .at
                .map_or_else(|| "waits to be spawned".to_owned(), |at| spawn_place(board, at));
            let price = if new.hostile {
                "hostile".to_owned()
            } else {
                format!("asks {}", super::price(board, new.price.as_ref()))
            };
            let facts = format!(
                "Body {}, Damage {}, {}; {price}",
                new.body,
                new.damage,
                count(new.troops, "troop")
            );
            format!("{} ({facts}) {place}.{}", new.name, threat(new.hostile && new.at.is_some()))
        }
        (Order::Claim { encounter, claimed: true }, _) => {
            format!("You speak for {}: every offer comes to you.", board.name(*encounter))
        }
        (Order::Claim { encounter, .. }, _) => {
            format!("{} takes the listed price again without asking you.", board.name(*encounter))
        }
        (Order::Judge { offer, accept, .. }, _) => {
            format!(
                "{} {} the offer of {}.",
                board.name(offer.ally),
                if *accept { "accepts" } else { "refuses" },
                board.name(offer.by)
            )
        }
        (Order::Grant { to, gift }, _) => {
            format!("{} gets {}.", board.name(*to), super::gift(gift))
        }
        (Order::Take { from, slot }, _) => {
            format!("{} loses {}.", board.name(*from), thing(board, *from, *slot))
        }
        _ => format!("{}.", label(view, order).text),
    }
}

/// A side sees all its own orders, and each player can cancel those that they could give.
pub fn given(view: &View) -> Vec<Given<Order>> {
    let (board, mut lines) = (&view.board, Vec::new());
    let is_open = board.phase == Phase::Orders;
    let mut add = |unit: Unit, team: Team, text: String, cancel: Option<Order>| {
        let text = if view.team().is_some() { text } else { format!("{}: {text}", team.name()) };
        lines.push(Given {
            text,
            cancel: cancel
                .filter(|_| is_open && view.player().is_some_and(|it| board.may_order(it, unit))),
        });
    };
    for plan in &board.plans {
        add(
            plan.unit,
            plan.team,
            format!("{}.", act(board, plan.team, plan.unit, &plan.act)),
            Some(Order::Cancel(plan.unit)),
        );
    }
    for person in board.people.iter().filter(|person| person.is_active()) {
        let (Some(team), unit) = (person.team, Unit::Person(person.id)) else { continue };
        if let Some(march) = person.bound.filter(|_| board.plan(team, unit).is_none()) {
            let (verb, place) =
                (if march.attack { "to attack" } else { "for" }, board.land.place(person.spot));
            let text = format!(
                "{} is {place}, bound {verb} {}.",
                person.name.full,
                bold(board.town(march.to))
            );
            add(unit, team, text, person.spot.town().map(|_| Order::Plan(unit, Act::Wait)));
        }
        for offer in board.offers.iter().filter(|offer| offer.by == person.id) {
            add(
                unit,
                team,
                format!("{} The GM is to answer.", super::offer(board, *offer)),
                Some(Order::Retract(*offer)),
            );
        }
        for &(by, target) in board.lures.iter().filter(|(by, _)| *by == person.id) {
            let master = board.follows(person).map_or(unit, Unit::Person);
            add(
                master,
                team,
                format!("{} lures {}.", board.name(by), board.name(target)),
                Some(Order::Lure { by, target: None }),
            );
        }
    }
    for band in &board.bands {
        let (Some(march), Some((town, left))) = (band.bound, band.spot.next_town()) else {
            continue;
        };
        let unit = Unit::Garrison(town);
        if left > 0 || board.plan(band.team, unit).is_none() {
            let text = format!(
                "{} {}, bound for {}.",
                count(band.troops, "troop"),
                board.land.place(band.spot),
                bold(board.town(march.to))
            );
            add(unit, band.team, text, (left == 0).then_some(Order::Plan(unit, Act::Wait)));
        }
    }
    lines
}
