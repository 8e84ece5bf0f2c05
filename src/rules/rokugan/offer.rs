//! The orders that buttons and menus offer, and what they are called.

use super::apply::veto_window;
use super::battle::{Answer, Claim, Fight, Stage, Tactic};
use super::land::{ARMIES, ArmyId, Clans, ProvinceId, RESOURCES};
use super::order::{Act, March, Order};
use super::read::can_lodge;
use super::roster::Role;
use super::state::{Board, Court, Phase, Plan, Table};
use super::view::View;
use crate::rules::seam::{Label, SideId};
use crate::text::{capital, count, list};

const COURT_MENU: &str = "Allies, talks and Resources";
const CAMP_MENU: &str = "Allies and Resources";
const REPORT_MENU: &str = "Report a result";

pub fn orders(view: &View) -> Vec<Order> {
    let mut orders = Vec::with_capacity(48);
    for fight in view.clashes().iter().map(|seen| &seen.fight).filter(|_| view.is_gm) {
        let Some(army) = fight.acting().filter(|_| matches!(fight.stage, Stage::Table { .. }))
        else {
            continue;
        };
        let acts = if fight.claim().is_some() {
            vec![Act::Confirm, Act::Dispute]
        } else {
            eliminations(fight)
        };
        orders.extend(acts.into_iter().map(|act| Order::Fight { army, act }));
    }
    let Some(me) = view.me.filter(|me| me.role != Role::Karo && view.table.active.has(me.clan))
    else {
        return orders;
    };
    for seen in view.clashes() {
        // One army speaks for all that a Warlord has there.
        let own = view.led().filter(|army| seen.fight.fighter(*army).is_some());
        if let Some(army) = own.min_by_key(|army| !seen.fight.awaits(*army)) {
            orders.extend(
                acts(view, army, &seen.fight).into_iter().map(|act| Order::Fight { army, act }),
            );
        }
    }
    match (view.as_daimyo(), view.table.phase) {
        (Some((clan, court, _)), Phase::Deploy) => {
            deployments(&view.table, clan, court, &mut orders)
        }
        (Some((clan, court, board)), Phase::Orders) => {
            for army in ArmyId::of(clan) {
                orders.extend(
                    marches(&view.table, board, army)
                        .into_iter()
                        .map(|march| Order::March { army, march }),
                );
                // In the army's own menu: a fifth menu would not fit the card.
                orders.extend(court.orders[army.slot()].map(|_| Order::Cancel(army)));
            }
            court_business(view, clan, court, board, &mut orders);
        }
        (Some((_, court, _)), Phase::Veto) => {
            let mut places: Vec<ProvinceId> =
                view.questions.iter().map(|question| question.at).collect();
            places.sort();
            places.dedup();
            for at in places.into_iter().filter(|at| court.answer(*at).is_none()) {
                orders.extend([true, false].map(|veto| Order::Answer { at, veto: Some(veto) }));
            }
            return orders;
        }
        // While a fight waits for an answer, the card shows the fight alone.
        (None, Phase::Orders) if orders.is_empty() => {
            let spare = |army: &ArmyId| {
                view.clash_of(*army).is_none()
                    && view.troop(*army).is_some_and(|it| it.resources > 0)
            };
            orders.extend(view.led().filter(spare).map(|army| Order::SendBack { army, count: 1 }));
        }
        (None, Phase::Deploy) => {}
        _ => return orders,
    }
    let (marks, others) = (view.marks(), view.table.active.without(me.clan));
    orders.extend(others.iter().map(|clan| Order::Stance { clan, ally: !marks.allies.has(clan) }));
    if let Some((_, court, _)) = view.as_daimyo() {
        orders.extend(others.iter().filter(|clan| !court.talks.has(*clan)).map(Order::Talk));
    }
    orders
}

/// Every order that R7 allows an army now.
pub fn marches(table: &Table, board: &Board, army: ArmyId) -> Vec<March> {
    let token = board.token(army);
    let Some(at) = token.at else {
        return if token.back <= table.turn { vec![March::Return] } else { Vec::new() };
    };
    let ways = table.land.neighbours(at);
    let mut marches = Vec::with_capacity(2 * ways.len() + 2);
    if board.can_capture(table, army.clan(), at) {
        marches.extend(
            [None]
                .into_iter()
                .chain(ways.iter().copied().map(Some))
                .map(|then| March::Capture { at, then }),
        );
    }
    marches.extend(ways.iter().copied().map(March::Move).chain([March::Stand]));
    marches
}

/// The provinces where an army may still be placed (R5).
pub fn camps(table: &Table, court: &Court, army: ArmyId) -> Vec<ProvinceId> {
    let home = &table.land.clan(army.clan()).provinces;
    let free = |at: &ProvinceId| {
        home.len() < ARMIES || court.plans.iter().all(|plan| plan.at != Some(*at))
    };
    home.iter().copied().filter(free).collect()
}

fn deployments(table: &Table, clan: SideId, court: &Court, orders: &mut Vec<Order>) {
    for army in ArmyId::of(clan) {
        let place = |to| Order::Deploy { army, to, warlord: None, resources: None };
        orders.extend(camps(table, court, army).into_iter().map(place));
        let others = table
            .commanders(clan)
            .filter(|member| court.plans[army.slot()].warlord != Some(member.seat));
        orders.extend(others.map(|member| Order::Appoint { army, warlord: member.seat }));
        orders.extend((court.plans[army.slot()] != Plan::default()).then_some(Order::Cancel(army)));
    }
    for first in (0..=RESOURCES).rev() {
        let rest = RESOURCES - first;
        orders.extend((0..=rest).rev().map(|second| Order::Share([first, second, rest - second])));
    }
}

fn court_business(
    view: &View,
    clan: SideId,
    court: &Court,
    board: &Board,
    orders: &mut Vec<Order>,
) {
    let table = &view.table;
    let mut threatened: Vec<ProvinceId> = Vec::new();
    for rival in table.armies().filter(|army| army.clan() != clan) {
        let token = board.token(rival);
        let at = token.at.unwrap_or(table.land.clan(rival.clan()).capital);
        let could = if token.at.is_some() {
            board.can_capture(table, rival.clan(), at)
        } else {
            token.back <= table.turn
        };
        if could && !threatened.contains(&at) && can_lodge(table, board, clan, at) {
            threatened.push(at);
            let open = [true, false].into_iter().filter(|veto| court.answer(at) != Some(*veto));
            orders.extend(open.map(|veto| Order::Answer { at, veto: Some(veto) }));
        }
    }
    orders.extend(court.answers.iter().map(|&(at, _)| Order::Answer { at, veto: None }));
    for army in ArmyId::of(clan).into_iter().filter(|army| !board.token(*army).held) {
        if board.token(army).at.is_some() {
            orders.extend((court.reserve > 0).then_some(Order::Deal { army, count: 1 }));
            orders.extend(
                view.recallable(army)
                    .filter(|most| *most > 0)
                    .map(|_| Order::SendBack { army, count: 1 }),
            );
        }
        let wanted =
            |seat: &_| table.leader(army).is_none() || table.led_by(*seat).next().is_none();
        let warlords = table.commanders(clan).map(|member| member.seat).filter(wanted);
        orders.extend(warlords.map(|warlord| Order::Appoint { army, warlord }));
    }
}

pub fn may_withdraw(table: &Table, fight: &Fight, army: ArmyId) -> bool {
    table.options.withdrawal
        && fight.blooded
        && fight.fighter(army).is_some_and(|fighter| !fighter.cornered)
}

/// Every elimination that the GM could report from a table.
fn eliminations(fight: &Fight) -> Vec<Act> {
    let pairs =
        fight.seats().flat_map(|winner| fight.opponents(winner).map(move |loser| (winner, loser)));
    pairs.map(|(winner, loser)| Act::Report(Claim::elimination(winner, loser))).collect()
}

fn acts(view: &View, army: ArmyId, fight: &Fight) -> Vec<Act> {
    let opponents: Vec<ArmyId> = fight.opponents(army).collect();
    let mut acts = Vec::new();
    match &fight.stage {
        Stage::Table { claim: None, .. } => {
            acts.extend((!fight.waiting.is_empty()).then_some(Act::Done));
            acts.extend(fight.awaits(army).then_some(Act::Truce));
            for own in view.led().filter(|own| fight.fighter(*own).is_some()) {
                let either_way = opponents.iter().flat_map(|other| [(own, *other), (*other, own)]);
                acts.extend(
                    either_way
                        .map(|(winner, loser)| Act::Report(Claim::elimination(winner, loser))),
                );
            }
            acts.push(Act::Report(Claim::win(fight, army, &opponents)));
            acts.extend((opponents.len() > 1).then(|| Act::Report(Claim::win(fight, army, &[]))));
        }
        Stage::Table { .. } => acts
            .extend(fight.awaits(army).then_some(Act::Confirm).into_iter().chain([Act::Dispute])),
        _ if !fight.awaits(army) => {}
        Stage::Meeting => {
            acts.extend([Answer::Fight, Answer::Truce, Answer::ByStance].map(Act::Meet))
        }
        Stage::Round(_) => acts.extend(Tactic::ALL.map(Act::Pick)),
        Stage::Go => {
            match opponents[..] {
                [target] if view.table.options.tactics => {
                    acts.extend(
                        Tactic::ALL.map(|tactic| Act::Attack { target, tactic: Some(tactic) }),
                    );
                }
                _ => acts
                    .extend(opponents.iter().map(|&target| Act::Attack { target, tactic: None })),
            }
            acts.push(Act::Truce);
            acts.extend(may_withdraw(&view.table, fight, army).then_some(Act::Withdraw));
        }
    }
    acts
}

/// "Scorpion's capital. Scorpion 2 is there".
fn scouting(view: &View, at: ProvinceId) -> String {
    let (land, Some(board)) = (&view.table.land, &view.board) else { return String::new() };
    let kind = if land.is_capital(at) { "capital" } else { "land" };
    let owner = match board.owner(at) {
        None => format!("Unclaimed {kind}"),
        Some(clan) if view.me.is_some_and(|me| me.clan == clan) => format!("Your {kind}"),
        Some(clan) if !view.table.played.has(clan) => {
            format!("Unplayed {} {kind}", land.clan(clan).name)
        }
        Some(clan) => format!("{} {kind}", land.clan(clan).name),
    };
    match board.armies_at(at).next() {
        Some(_) => format!("{owner}, with {}", land.armies(board.armies_at(at))),
        None => owner,
    }
}

pub fn label(view: &View, order: &Order) -> Label {
    let (table, land) = (&view.table, &view.table.land);
    let business = if view.as_daimyo().is_some() { COURT_MENU } else { CAMP_MENU };
    let army_menu = |army: ArmyId| match view.board.as_ref().and_then(|board| board.token(army).at)
    {
        Some(at) => format!("{}, in {}", land.army(army), land.place(at)),
        None if table.is_deployed() => format!("{}, off the map", land.army(army)),
        None => format!("{}: place and Warlord", land.army(army)),
    };
    match *order {
        Order::Deploy { army, to, .. } => {
            let ways = list(land.neighbours(to).iter().map(|way| land.place(*way)));
            Label::item(
                army_menu(army),
                format!("{}: start in {}", army.slot() + 1, land.place(to)),
            )
            .detail(format!("Borders {ways}"))
        }
        Order::Share([a, b, c]) => Label::item(business, format!("Share Resources {a}-{b}-{c}"))
            .detail("For armies 1, 2 and 3"),
        Order::Appoint { army, warlord } => {
            let menu = if table.is_deployed() { business.to_owned() } else { army_menu(army) };
            Label::item(menu, format!("{} leads {}", table.called(warlord), land.army(army)))
        }
        Order::March { army, march } => {
            let text = match march {
                March::Capture { then: Some(to), .. } => {
                    format!("capture, then {}", land.place(to))
                }
                march => march.text(land, army),
            };
            let label = Label::item(army_menu(army), format!("{}: {text}", army.slot() + 1));
            Label { detail: march.destination().map(|to| scouting(view, to)), ..label }
        }
        Order::Sealed(_) => Label::button("Sealed order"),
        Order::Cancel(army) => {
            Label::item(army_menu(army), format!("{}: cancel the order", army.slot() + 1))
        }
        Order::Answer { at, veto: None } => {
            Label::item(business, format!("Cancel the answer for {}", land.place(at)))
        }
        Order::Answer { at, veto: Some(veto) } => {
            let verb = if veto { "Veto" } else { "Allow" };
            match table.phase {
                Phase::Veto => Label::button(format!("{verb} {}", land.place(at)))
                    .answers(veto_window(table.turn)),
                _ => Label::item(business, format!("{verb} {}", land.place(at)))
                    .detail("Your answer, if you are asked"),
            }
        }
        Order::Stance { clan, ally } => {
            let (stance, effect) = match (ally, view.as_daimyo().is_some()) {
                (true, true) => ("ally", "Silence then allows its Captures"),
                (false, true) => ("enemy", "Silence then vetoes its Captures"),
                (true, false) => ("ally", "Silence is then a truce with it"),
                (false, false) => ("enemy", "Silence then fights it"),
            };
            Label::item(business, format!("Mark {} an {stance}", land.clan(clan).name))
                .detail(effect)
        }
        Order::Talk(clan) => Label::item(business, format!("Talk with {}", land.clan(clan).name))
            .detail("Opens a room for you two"),
        Order::Deal { army, count: n } => {
            Label::item(business, format!("Give {} {}", land.army(army), count(n, "Resource")))
        }
        Order::SendBack { army, count: n } => {
            Label::item(business, format!("{} back from {}", count(n, "Resource"), land.army(army)))
        }
        Order::Fight { army, ref act } => fight_label(view, army, act),
    }
}

fn fight_label(view: &View, army: ArmyId, act: &Act) -> Label {
    let land = &view.table.land;
    let seen = view.clash_of(army);
    let mut text = match act {
        Act::Meet(Answer::Fight) => "fight".to_owned(),
        Act::Meet(Answer::Truce) => "truce".to_owned(),
        Act::Meet(Answer::ByStance) => "truce if allies".to_owned(),
        Act::Attack { tactic: Some(tactic), .. } => format!("attack: {}", tactic.name()),
        Act::Attack { target, .. } => format!("attack {}", land.army(*target)),
        Act::Truce => "offer a truce".to_owned(),
        Act::Withdraw => "withdraw".to_owned(),
        Act::Pick(tactic) => tactic.name().to_owned(),
        Act::Report(claim) => claim.text(land),
        Act::Confirm => "confirm".to_owned(),
        Act::Dispute => "dispute".to_owned(),
        Act::Done => "my go is over".to_owned(),
    };
    let own = view
        .clashes()
        .iter()
        .filter(|seen| view.is_gm || view.led().any(|army| seen.fight.has(army)));
    let is_report = matches!(act, Act::Report(_));
    text = if own.count() > 1 && !is_report {
        format!("{}: {text}", land.army(army))
    } else {
        capital(&text)
    };
    // A report is never late: the table's window only hands out the buttons.
    let timed = seen.filter(|seen| !matches!(seen.fight.stage, Stage::Table { claim: None, .. }));
    let window = timed.and_then(|seen| seen.fight.window_id(seen.at?));
    Label { text, menu: is_report.then(|| REPORT_MENU.to_owned()), detail: None, window }
}

/// The names of some clans, or "none".
pub fn clan_names(table: &Table, clans: Clans) -> String {
    if clans.count() == 0 {
        "none".to_owned()
    } else {
        list(clans.iter().map(|clan| &table.land.clan(clan).name))
    }
}
