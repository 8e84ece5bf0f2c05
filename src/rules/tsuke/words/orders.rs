//! Orders in words: receipts, buttons, and `/orders`.

use super::chances;
use crate::rules::seam::{Given, Label};
use crate::rules::tsuke::model::{
    Act, Answer, Board, Class, Gift, Order, PersonId, Phase, Point, Rolled, Spawn, Spot, Stance, Team, Unit, stragglers,
};
use crate::rules::tsuke::play::View;
use crate::rules::tsuke::read::Asker;
use crate::text::{bold, capital, count, list};

const MORE: &str = "Items, gifts and stance";

/// The troops that set out, and those that a forced march loses.
fn marchers(board: &Board, team: Team, unit: Unit, troops: Option<u32>, forced: bool) -> (u32, u32) {
    let going = troops.unwrap_or_else(|| board.usual_troops(team, unit));
    (going, if forced { stragglers(going) } else { 0 })
}

/// "Prince Yotaro marches to Ford with 6 troops".
pub fn act(board: &Board, team: Team, unit: Unit, act: &Act) -> String {
    let name = super::unit(board, unit);
    match act {
        Act::March { march, troops, forced } => {
            let (going, to) = (marchers(board, team, unit, *troops, *forced).0, bold(board.town(march.to)));
            let pace = if *forced { " by forced march" } else { "" };
            match (march.attack, going) {
                (_, 0) => format!("{name} travels to {to} in secret{pace}"),
                (true, _) => format!("{name} attacks {to} with {}{pace}", count(going, "troop")),
                (false, _) => format!("{name} marches to {to} with {}{pace}", count(going, "troop")),
            }
        }
        Act::Rest { recall, .. } if recall.is_empty() => format!("{name} rests"),
        Act::Rest { recall, troops } => {
            let total = troops.unwrap_or_else(|| recall.iter().map(|town| board.garrison(team, *town)).sum());
            let from = list(recall.iter().map(|town| board.town(*town)));
            format!("{name} rests, and recalls {} from {from}, losing {}", count(total, "troop"), stragglers(total))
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

fn plan_receipt(asker: &Asker, unit: Unit, planned: &Act) -> String {
    let (board, team) = (asker.board, asker.team);
    let (mut lines, mut arriving) = (vec![format!("{}.", act(board, team, unit, planned))], 0);
    if let (&Act::March { march, troops, forced }, Some(from)) = (planned, board.spot_of(unit).town()) {
        let (going, lost) = marchers(board, team, unit, troops, forced);
        let leg = board.land.first_leg(from, march.to, forced);
        let days = leg.map_or(0, |leg| u32::from(leg.days) + board.land.days(leg.to, march.to));
        let way: Vec<&str> =
            board.land.way(from, march.to).filter(|it| *it != march.to).map(|it| board.town(it)).collect();
        let by = if way.is_empty() { String::new() } else { format!(", by {}", list(way)) };
        let when =
            if days == 1 { "today's close".to_owned() } else { format!("the close of day {}", board.day + days - 1) };
        let left = board.most_troops(team, unit).saturating_sub(going);
        let notes = [
            Some(format!("Arrives at {when}{by}.")),
            (lost > 0).then(|| format!("The pace costs {lost}.")),
            (left > 0).then(|| format!("That leaves {left} at {}.", board.town(from))),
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
        None if habits.outnumbered_withdraw => "withdraw at half strength if outnumbered".to_owned(),
        None | Some(0) => "never withdraw".to_owned(),
        Some(troops) => format!("withdraw at {}", count(troops, "troop")),
    };
    let champion = match stance.champion {
        Some(id) if id != own => format!("; {} stands in", board.name(id)),
        None if habits.bodyguards_stand_in && board.leaders.contains(&own) => "; a bodyguard stands in".to_owned(),
        _ => String::new(),
    };
    let guards =
        |who: String, is_set: bool| if is_set { format!(", leaving {who} as rearguard") } else { String::new() };
    let people = guards(list(stance.rearguard.iter().map(|id| board.name(*id))), !stance.rearguard.is_empty());
    let troops = guards(stance.rearguard_troops.to_string(), stance.rearguard_troops > 0);
    format!("In a duel, {duel}{people}{champion}. In battle, {battle}{troops}.")
}

fn answer(board: &Board, answer: &Answer) -> String {
    match answer {
        Answer::FightOn => "Fight on".to_owned(),
        Answer::Pair(friend, foe) => format!("{} against {}", board.short(*friend), board.short(*foe)),
        Answer::Withdraw => "Withdraw".to_owned(),
        Answer::Rearguard(guards) => format!("Rearguard: {}", list(guards.iter().map(|id| board.short(*id)))),
        Answer::RearguardTroops(troops) => format!("Rearguard: {}", count(troops, "troop")),
    }
}

fn thing(board: &Board, by: PersonId, slot: usize) -> &str {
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
        (Order::Stance(new), Some(asker)) => format!("Your stance: {}", stance(board, new, asker.player.plays)),
        (Order::Cancel(unit), _) => format!("The order for {} is cancelled.", super::unit(board, *unit)),
        (Order::Focus(unit), _) => format!("The buttons now order {}.", bold(super::unit(board, *unit))),
        (Order::LookFar, _) => {
            "The menu now lists far towns too. A march goes on by itself, by the shortest way.".to_owned()
        }
        (Order::Recruit(offer), _) => super::offer(board, *offer),
        (Order::Retract(offer), _) => format!("The offer to {} is taken back.", board.name(offer.ally)),
        (Order::Lure { by, target: Some(target) }, _) => {
            format!("{} will lure {} from the enemy's camp at the close.", board.name(*by), board.name(*target))
        }
        (Order::Lure { by, .. }, _) => format!("{} keeps the lure for another day.", board.name(*by)),
        (Order::Spawn { encounter, at }, _) => {
            format!("{} {}.{}", board.name(*encounter), spawn_place(board, *at), threat(board[*encounter].hostile))
        }
        (Order::Invent(new), _) => {
            let place = new.at.map_or_else(|| "waits to be spawned".to_owned(), |at| spawn_place(board, at));
            let price = if new.hostile {
                "hostile".to_owned()
            } else {
                format!("asks {}", super::price(board, new.price.as_ref()))
            };
            let facts = format!("Body {}, Damage {}, {}; {price}", new.body, new.damage, count(new.troops, "troop"));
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
        (Order::Grant { to, gift }, _) => format!("{} gets {}.", board.name(*to), super::gift(gift)),
        (Order::Take { from, slot }, _) => format!("{} loses {}.", board.name(*from), thing(board, *from, *slot)),
        _ => format!("{}.", label(view, order).text),
    }
}

fn plan_label(asker: &Asker, unit: Unit, act: &Act) -> Label {
    let (board, team) = (asker.board, asker.team);
    let march_menu = || match unit == Unit::Person(asker.player.plays) {
        true => "Move to…".to_owned(),
        false => format!("Move {} to…", super::unit(board, unit)),
    };
    match (act, board.plan(team, unit)) {
        (&Act::March { march, troops, forced }, Some(&Act::March { march: planned, forced: was, .. }))
            if march == planned =>
        {
            let going = marchers(board, team, unit, troops, forced).0;
            let left = board.most_troops(team, unit).saturating_sub(going);
            match forced {
                true if !was => Label::button(format!("Force the march (−{})", stragglers(going))),
                false if was => Label::button("Usual pace"),
                _ if going == 0 => {
                    Label::item("Troops to take…", "None: go in secret").detail(format!("Leaves {left}"))
                }
                _ => Label::item("Troops to take…", format!("Take {going}")).detail(format!("Leaves {left}")),
            }
        }
        (Act::March { march, .. }, _) if march.attack => Label::button(format!("Attack {}", board.town(march.to))),
        (Act::March { march, .. }, _) => {
            let (town, days) = (&board.land[march.to], board.land.days_to(board.spot_of(unit), march.to));
            let troops = Team::BOTH.map(|team| (team, board.troops_at(team, Spot::Town(march.to))));
            let troops =
                troops.into_iter().filter(|(_, troops)| *troops > 0).map(|(team, n)| format!("{} {n}", team.name()));
            let facts: Vec<String> = [count(days, "day")]
                .into_iter()
                .chain(town.village.then(|| "village".to_owned()))
                .chain(troops)
                .collect();
            Label::item(march_menu(), &town.name).detail(facts.join(" · "))
        }
        (Act::Rest { recall, .. }, _) => match recall.as_slice() {
            [] => Label::button("Rest"),
            towns => {
                let total: u32 = towns.iter().map(|town| board.garrison(team, *town)).sum();
                let from = if let [town] = towns { board.town(*town) } else { "all" };
                Label::item("Rest and recall…", format!("Recall {from}"))
                    .detail(format!("{total} set out, {} arrive", total - stragglers(total)))
            }
        },
        (Act::Duel { target, champion: None }, _) => Label::button(format!("Duel {}", board.short(*target))),
        (Act::Duel { champion: Some(id), .. }, _) => {
            Label::item("Send a champion…", format!("Send {}", board.short(*id))).detail(super::stats(board[*id].stats))
        }
        (Act::Battle, _) => Label::button("Give battle"),
        (Act::Wait, _) => Label::button("Stay here"),
    }
}

fn class_label(asker: Option<Asker>, class: Class) -> Label {
    let (damage, body, gold) = class.bonuses();
    let dice = asker.and_then(|asker| asker.fresh_dice()).map(|rolled| rolled.as_class(class));
    let numbers = match dice.and_then(|rolled: Rolled| Some((rolled.stats()?, rolled.gold()))) {
        Some((stats, gold)) => format!("Body {}, Damage {}, {gold} gold", stats.body, stats.damage()),
        None => format!("Body 1d10+{body}, Damage 1d4{damage:+}, gold 1d6+{gold}"),
    };
    let art = if class == Class::Spy { "; spies daily" } else { "" };
    Label::item("Choose your character…", capital(class.name())).detail(format!("{numbers}{art}"))
}

pub fn label(view: &View, order: &Order) -> Label {
    let (board, asker) = (&view.board, Asker::of(view));
    match order {
        Order::Plan(unit, act) => asker.map(|asker| plan_label(&asker, *unit, act)).unwrap_or_default(),
        Order::Cancel(_) => Label::button("Cancel order"),
        Order::Focus(unit) => {
            let team = view.team().unwrap_or(Team::Prince);
            let mark = if board.plan(team, *unit).is_some() { " · has an order" } else { "" };
            let detail = format!(
                "{}, {}{mark}",
                count(board.usual_troops(team, *unit), "troop"),
                board.land.place(board.spot_of(*unit))
            );
            Label::item("Order another unit…", super::unit(board, *unit)).detail(detail)
        }
        Order::LookFar => {
            let focus =
                asker.and_then(|asker| Some(asker.focus()).filter(|unit| *unit != Unit::Person(asker.player.plays)));
            let menu =
                focus.map_or_else(|| "Move to…".to_owned(), |unit| format!("Move {} to…", super::unit(board, unit)));
            Label::item(menu, "Somewhere farther")
        }
        Order::Stance(new) => {
            let text = match (new.withdraw_body, new.withdraw_troops) {
                (None, None) => "Stance: usual",
                (Some(0), Some(0)) => "Stance: never withdraw",
                _ => "Stance: wary",
            };
            Label::item(MORE, text).detail(stance(
                board,
                new,
                asker.map_or(board.leaders[0], |asker| asker.player.plays),
            ))
        }
        Order::Answer(given) => {
            let label = Label::button(answer(board, given));
            let menu = matches!(given, Answer::Rearguard(_) | Answer::RearguardTroops(_))
                .then(|| "Leave a rearguard…".to_owned());
            Label { menu, window: view.fight.as_ref().map(|fight| fight.window_id(board.day)), ..label }
        }
        Order::Class { class, .. } => class_label(asker, *class),
        Order::Point(point) => Label::button(match point {
            Some(Point::ToDamage) => "Move a point to Damage",
            Some(Point::ToBody) => "Move a point to Body",
            None => "Move the point back",
        }),
        Order::TakeOver(id) => Label::item("Choose your character…", format!("Play {}", board.name(*id)))
            .detail(format!("Bodyguard: {}", super::stats(board[*id].stats))),
        Order::Recruit(offer) => Label::button(format!("Recruit {}", board.short(offer.ally))),
        Order::Retract(offer) => Label::button(format!("Retract: {}", board.short(offer.ally))),
        Order::Lure { target: Some(id), .. } => {
            Label::item(MORE, format!("Lure {}", board.short(*id))).detail("Once in a game")
        }
        Order::Lure { .. } => Label::button("Call off the lure"),
        Order::Use { by, slot, on } => {
            let label = Label::item(MORE, format!("Use {} on {}", thing(board, *by, *slot), board.short(*on)));
            Label { detail: board.things_of(*by).nth(*slot).map(|item| super::item(item)), ..label }
        }
        Order::Give { by, to, gold, slot } => {
            let item = slot.map(|slot| thing(board, *by, slot).to_owned());
            let gold = (*gold > 0).then(|| super::gift(&Gift { gold: *gold, item: None }));
            Label::item(MORE, format!("Give {} to {}", list(gold.into_iter().chain(item)), board.short(*to)))
        }
        Order::Judge { offer, accept, .. } => {
            let is_shared = board.offers.iter().filter(|other| other.ally == offer.ally).count() > 1;
            let by = if is_shared { format!(" {}", board.short(offer.by)) } else { String::new() };
            Label::button(format!("{} {}{by}", board.short(offer.ally), if *accept { "accepts" } else { "refuses" }))
        }
        Order::Spawn { encounter, .. } => Label::button(format!("Spawn {}", board.short(*encounter))),
        Order::Invent(new) => Label::button(format!("Invent {}", new.name)),
        Order::Claim { encounter, .. } => Label::button(format!("Claim {}", board.short(*encounter))),
        Order::Grant { to, .. } => Label::button(format!("Grant to {}", board.short(*to))),
        Order::Take { from, .. } => Label::button(format!("Take from {}", board.short(*from))),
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
            cancel: cancel.filter(|_| is_open && view.player().is_some_and(|it| board.may_order(it, unit))),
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
            let (verb, place) = (if march.attack { "to attack" } else { "for" }, board.land.place(person.spot));
            let text = format!("{} is {place}, bound {verb} {}.", person.name.full, bold(board.town(march.to)));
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
        let (Some(march), Some((town, left))) = (band.bound, band.spot.next_town()) else { continue };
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
