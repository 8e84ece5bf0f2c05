//! Orders as buttons and menu items.

use super::{links, plans, talks};
use crate::rules::seam::Label;
use crate::rules::tsuke::order::{Gift, Order};
use crate::rules::tsuke::state::{
    Act, Answer, Board, Class, Phase, Point, Rolled, Spot, Team, Title, TownId, Unit,
};
use crate::rules::tsuke::view::{SeatView, View};
use crate::rules::tsuke::{check, text};
use crate::text::{capital, count, list, prose};

const CHARACTER: &str = "Choose your character…";
const TROOPS: &str = "Troops and pace…";

fn answer(board: &Board, answer: &Answer) -> String {
    match answer {
        Answer::FightOn => "Fight on".to_owned(),
        Answer::Pair(friend, foe) => {
            format!("{} against {}", board.short(*friend), board.short(*foe))
        }
        Answer::Withdraw => "Withdraw".to_owned(),
        Answer::Rearguard(guards) => {
            format!("Rearguard: {}", list(guards.iter().map(|id| board.short(*id))))
        }
        Answer::RearguardTroops(troops) => format!("Rearguard: {}", count(troops, "troop")),
    }
}

/// "2 days · Lord 4 · gives 2 troops · where all roads meet".
fn town_facts(seat: &SeatView, unit: Unit, id: TownId) -> String {
    let (board, town) = (seat.board, &seat.board.land[id]);
    let troops = |team: Team| {
        Some(board.troops_at(team, Spot::Town(id)))
            .filter(|n| *n > 0)
            .map(|n| format!("{} {n}", board.side(team)))
    };
    let facts = [
        board
            .spot_of(unit)
            .next_town()
            .map(|(from, left)| count(left + board.land.days(from, id), "day")),
        (id == board.land.capital).then(|| "the capital".to_owned()),
        town.village.then(|| "village".to_owned()),
        troops(Team::Prince),
        troops(Team::Lord),
        board
            .would_reward(seat.team, id)
            .then(|| format!("gives {}", text::payment(town.gold, town.levy, None))),
        Some(board.about(id)).filter(|about| !about.is_empty()).map(prose),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn plan_label(seat: &SeatView, unit: Unit, act: &Act) -> Label {
    let (board, team) = (seat.board, seat.team);
    let is_capital = |town| town == board.land.capital;
    match (act, board.plan(team, unit)) {
        (
            &Act::March { march, troops, forced },
            Some(&Act::March { march: planned, forced: was, troops: all }),
        ) if march == planned => {
            let going = plans::marchers(board, team, unit, troops);
            let left = board.most_troops(team, unit).saturating_sub(going);
            if forced && !was {
                let cost =
                    format!("Halves the first road, and loses {}", board.options.stragglers(going));
                Label::item(TROOPS, "Force the march").detail(cost)
            } else if was && !forced {
                Label::item(TROOPS, "Usual pace")
            } else if left == 1 && plans::would_lose_town(seat, unit, all) {
                Label::button("Leave 1 to hold it")
            } else {
                let text = if going == 0 {
                    "None: go in secret".to_owned()
                } else {
                    format!("Take {going}")
                };
                Label::item(TROOPS, text).detail(format!("Leaves {left}"))
            }
        }
        (Act::March { march, .. }, _) if march.attack => {
            let which = if is_capital(march.to) { ", the capital" } else { "" };
            Label::button(format!("Attack {}{which}", board.town(march.to)))
        }
        (Act::March { march, .. }, _) => {
            Label::item(links::march_menu(seat, unit), board.town(march.to))
                .detail(town_facts(seat, unit, march.to))
        }
        (Act::Rest { recall, .. }, _) => match recall.as_slice() {
            [] => Label::button("Rest"),
            towns => {
                let total: u32 = board.garrisons_of(team, towns);
                let from = if let [town] = towns { board.town(*town) } else { "all" };
                Label::item(links::other_menu(seat), format!("Recall {from}")).detail(format!(
                    "You rest; {total} set out, {} arrive",
                    total - board.options.stragglers(total)
                ))
            }
        },
        (Act::Duel { target, champion: None }, _) => {
            Label::button(format!("Duel {}", board.short(*target)))
        }
        (Act::Duel { champion: Some(id), .. }, _) => {
            Label::item("Send a champion…", format!("Send {}", board.short(*id)))
                .detail(text::stats(board[*id].stats))
        }
        (Act::Battle, _) if board.spot_of(unit).town().is_some_and(is_capital) => {
            Label::button("Battle for the capital")
        }
        (Act::Battle, _) => Label::button("Give battle"),
        (Act::Wait, _) if unit != seat.focus() => {
            Label::item(links::other_menu(seat), format!("Halt {}", text::unit(board, unit)))
        }
        (Act::Wait, _) => Label::button("Stay here"),
    }
}

fn class_label(board: &Board, seat: Option<SeatView>, menu: &str, class: Class) -> Label {
    let options = &board.options;
    let [damage, body, gold] = options.starting(class);
    let dice =
        seat.and_then(|seat| check::fresh_dice(&seat).ok()).map(|rolled| rolled.as_class(class));
    let numbers = match dice
        .and_then(|rolled: Rolled| Some((rolled.stats(options)?, rolled.gold(options))))
    {
        Some((stats, gold)) => {
            format!("Body {}, Damage {}, {gold} gold", stats.body, stats.damage())
        }
        None => format!("Body {body}, Damage {damage}, gold {gold}"),
    };
    let art = if class == Class::Spy { "; spies daily" } else { "" };
    Label::item(menu, capital(board.setting.class(class))).detail(format!("{numbers}{art}"))
}

pub fn label(view: &View, order: &Order) -> Label {
    let (board, seat) = (&view.board, SeatView::of(view));
    let other = seat.as_ref().map_or(CHARACTER, links::other_menu);
    let is_playing = board.phase == Phase::Orders && seat.is_some_and(|it| it.me().is_active());
    let character = if is_playing { other } else { CHARACTER };
    match order {
        Order::Plan(unit, act) => {
            seat.map(|seat| plan_label(&seat, *unit, act)).unwrap_or_default()
        }
        Order::Cancel(unit) if seat.is_some_and(|seat| seat.focus() != *unit) => {
            Label::item(other, format!("Cancel the order for {}", text::unit(board, *unit)))
        }
        Order::Cancel(_) => Label::button("Cancel order"),
        Order::Focus(unit) => seat.map(|it| links::unit_label(&it, *unit)).unwrap_or_default(),
        Order::LookFar => seat.map(|it| links::far_label(&it)).unwrap_or_default(),
        Order::Stance(new) => {
            let text = match (new.withdraw_body, new.withdraw_troops) {
                (None, None) => "Stance: usual",
                (Some(0), Some(0)) => "Stance: never withdraw",
                _ => "Stance: wary",
            };
            Label::item(other, text).detail(text::stance(
                board,
                new,
                seat.map_or(board.leaders[0], |seat| seat.player.plays),
            ))
        }
        Order::Answer(given) => {
            let label = Label::button(answer(board, given));
            let menu = matches!(given, Answer::Rearguard(_) | Answer::RearguardTroops(_))
                .then(|| "Leave a rearguard…".to_owned());
            Label {
                menu,
                window: view.fight.as_ref().map(|fight| fight.window_id(board.day)),
                ..label
            }
        }
        Order::Class { class, .. } => class_label(board, seat, character, *class),
        Order::Point(point) => {
            let text = match point {
                Some(Point::ToDamage) => "Move a point to Damage",
                Some(Point::ToBody) => "Move a point to Body",
                None => "Move the point back",
            };
            if is_playing { Label::item(other, text) } else { Label::button(text) }
        }
        Order::TakeOver(id) => {
            Label::item(character, format!("Play {}", board.name(*id))).detail(format!(
                "{}: {}",
                capital(board.title(Title::Bodyguard)),
                text::stats(board[*id].stats)
            ))
        }
        Order::Recruit(offer) => Label::button(format!("Recruit {}", board.short(offer.ally))),
        Order::Retract(offer) => {
            Label::item(other, format!("Take back the offer to {}", board.short(offer.ally)))
        }
        Order::Lure { target: Some(id), .. } => {
            Label::item(other, format!("Lure {}", board.short(*id))).detail("Once in a game")
        }
        Order::Lure { .. } => Label::item(other, "Call off the lure"),
        Order::Use { by, slot, on } => {
            let label = Label::item(
                other,
                format!("Use {} on {}", text::item_name(board, *by, *slot), board.short(*on)),
            );
            Label { detail: board.item(*by, *slot).map(|item| text::item(item)), ..label }
        }
        Order::Give { by, to, gold, slot } => {
            let item = slot.map(|slot| text::item_name(board, *by, slot).to_owned());
            let gold = (*gold > 0).then(|| text::gift(&Gift { gold: *gold, item: None }));
            Label::item(
                other,
                format!("Give {} to {}", list(gold.into_iter().chain(item)), board.short(*to)),
            )
        }
        Order::Judge { offer, accept, .. } => {
            let is_shared =
                board.offers.iter().filter(|other| other.ally == offer.ally).count() > 1;
            let by = if is_shared { format!(" {}", board.short(offer.by)) } else { String::new() };
            Label::button(format!(
                "{} {}{by}",
                board.short(offer.ally),
                if *accept { "accepts" } else { "refuses" }
            ))
        }
        Order::Spawn { encounter, .. } => {
            Label::button(format!("Spawn {}", board.short(*encounter)))
        }
        Order::Pronouns(chosen) => {
            Label::button(format!("{}/{}", capital(chosen.they()), chosen.them()))
        }
        Order::Talk(approach) => Label::button(format!("Talk to {}", board.short(approach.ally))),
        Order::Settle(settlement) => talks::settle_label(board, *settlement),
        Order::Voice(_) => Label::button("State the price"),
        Order::Invent(new) => Label::button(format!("Invent {}", new.name)),
        Order::Claim { encounter, .. } => {
            Label::button(format!("Claim {}", board.short(*encounter)))
        }
        Order::Grant { to, .. } => Label::button(format!("Grant to {}", board.short(*to))),
        Order::Take { from, .. } => Label::button(format!("Take from {}", board.short(*from))),
    }
}
