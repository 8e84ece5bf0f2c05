//! Repeating orders to their giver.

use super::battle::{Answer, odds};
use super::land::{ArmyId, Battles};
use super::order::{Act, March, Order};
use super::state::{Court, Phase, Plan};
use super::view::View;
use crate::rules::seam::{Given, SideId};
use crate::text::{bold, count};

pub fn receipt(view: &View, order: &Order) -> String {
    let (table, land) = (&view.table, &view.table.land);
    let name = |army| bold(land.army(army));
    match *order {
        Order::Deploy { army, to, warlord, resources } => {
            format!(
                "{} {}.",
                name(army),
                plan_text(view, Plan { at: Some(to), warlord, resources })
            )
        }
        Order::Share([a, b, c]) => format!("Armies 1, 2 and 3 get {a}, {b} and {c} Resources."),
        Order::Appoint { army, warlord } => {
            format!("{} will be led by {}.", name(army), table.called(warlord))
        }
        Order::March { army, march } => {
            let held = march != March::Stand
                && view.board.as_ref().is_some_and(|board| board.token(army).held);
            let warning = if held {
                " It is held: the order counts only if it is free at the close (R9)."
            } else {
                ""
            };
            format!("{} will {}.{warning}", name(army), march.text(land, army))
        }
        Order::Sealed(ref sealed) => {
            format!("Sealed as written: \"{}\". It is read at the close.", sealed.words)
        }
        Order::Cancel(army) => format!("{} has no order now.", name(army)),
        Order::Answer { at, veto: None } => {
            format!("Your answer for {} is taken back.", land.place(at))
        }
        Order::Answer { at, veto: Some(veto) } => {
            let when =
                if table.phase == Phase::Veto { "" } else { ", if you are asked at this close" };
            format!(
                "You {} the Capture or Return in {}{when}.",
                if veto { "veto" } else { "allow" },
                land.place(at)
            )
        }
        Order::Stance { clan, ally } => {
            let effect = match (ally, view.as_daimyo().is_some()) {
                (true, true) => {
                    "an ally: your silence allows its Captures, and your armies' silence is a truce"
                }
                (false, true) => "an enemy: your silence vetoes its Captures",
                (true, false) => "an ally: your silence is a truce with it",
                (false, false) => {
                    "an enemy: your silence fights it, whatever your Daimyo has marked"
                }
            };
            format!("{} is marked {effect}.", bold(&land.clan(clan).name))
        }
        Order::Talk(clan) => {
            format!("A private room is open for you and the {} Daimyo.", land.clan(clan).name)
        }
        Order::Deal { army, count: n } => format!("{} gets {}.", name(army), count(n, "Resource")),
        Order::SendBack { army, count: n } => {
            format!("{} sends back {}.", name(army), count(n, "Resource"))
        }
        Order::Fight { army, ref act } => fight_receipt(view, army, act),
    }
}

fn fight_receipt(view: &View, army: ArmyId, act: &Act) -> String {
    let land = &view.table.land;
    let name = bold(land.army(army));
    match act {
        Act::Meet(Answer::Fight) => {
            let force = view.force(army).filter(|_| view.table.options.battles == Battles::Dice);
            let chances = force.map(|force| format!(" {}", odds::at_a_meeting(view, force)));
            format!("{name} will fight.{}", chances.unwrap_or_default())
        }
        Act::Meet(Answer::Truce) => format!("{name} wants a truce. It holds only if all agree."),
        Act::Meet(Answer::ByStance) => format!("{name} wants a truce if all here are marked allies, and else fights."),
        Act::Attack { target, tactic } => {
            let with = tactic.map(|tactic| format!(" with {}", tactic.name())).unwrap_or_default();
            let chances = view.force(army).zip(view.force(*target)).map(|(mine, theirs)| odds::line(mine, theirs));
            format!("You attack {}{with}. To the end, {}", land.army(*target), chances.unwrap_or_default())
        }
        Act::Truce => "You offer a truce. The battle ends if all do.".to_owned(),
        Act::Withdraw => {
            "You try to withdraw. One time in three each: away unharmed, away but hit, hit and kept.".to_owned()
        }
        Act::Pick(tactic) => format!("{name} picks {}, in secret.", tactic.name()),
        Act::Report(claim) => format!("You report that {}.", claim.text(land)),
        Act::Confirm => "You confirm the report.".to_owned(),
        Act::Dispute => "You dispute the report.".to_owned(),
        Act::Done => format!("The go of {name} is over."),
    }
}

/// "starts in Akodo, led by wes, with 3 Resources".
fn plan_text(view: &View, plan: Plan) -> String {
    let parts = [
        Some(plan.at.map_or("is not placed yet".to_owned(), |at| {
            format!("starts in {}", view.table.land.place(at))
        })),
        plan.warlord.map(|seat| format!("led by {}", view.table.called(seat))),
        plan.resources.map(|resources| format!("with {}", count(resources, "Resource"))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// An army's order for this turn. One that is sealed is shown as written, and only the GM sees what
/// it means.
pub fn order_text(view: &View, court: &Court, army: ArmyId) -> Option<String> {
    let meaning = court.orders[army.slot()]?.text(&view.table.land, army);
    Some(match court.sealed.iter().find(|sealed| sealed.army == Some(army)) {
        Some(sealed) if view.is_gm => format!("\"{}\" ({meaning})", sealed.words),
        Some(sealed) => format!("\"{}\"", sealed.words),
        None => meaning,
    })
}

pub fn given(view: &View) -> Vec<Given<Order>> {
    let land = &view.table.land;
    let mut given: Vec<_> =
        view.courts.iter().flat_map(|(clan, court)| court_orders(view, *clan, court)).collect();
    for seen in view.clashes().iter().filter(|seen| seen.fight.is_meeting()) {
        for (army, answer) in
            seen.fight.seated.iter().filter_map(|fighter| Some((fighter.army, fighter.answer?)))
        {
            let answer = match answer {
                Answer::Fight => "fight",
                Answer::Truce => "truce",
                Answer::ByStance => "truce if allies",
            };
            given.push(Given {
                text: format!("{} at its meeting: {answer}", land.army(army)),
                cancel: None,
            });
        }
    }
    given
}

fn court_orders(view: &View, clan: SideId, court: &Court) -> Vec<Given<Order>> {
    let land = &view.table.land;
    let open =
        view.as_daimyo().is_some() && matches!(view.table.phase, Phase::Deploy | Phase::Orders);
    let mut given = Vec::new();
    for army in ArmyId::of(clan) {
        let plan = Some(court.plans[army.slot()]).filter(|plan| *plan != Plan::default());
        if let Some(text) =
            plan.map(|plan| plan_text(view, plan)).or_else(|| order_text(view, court, army))
        {
            given.push(Given {
                text: format!("{}: {text}", land.army(army)),
                cancel: open.then_some(Order::Cancel(army)),
            });
        }
    }
    let name = &land.clan(clan).name;
    for sealed in court.sealed.iter().filter(|sealed| sealed.army.is_none()) {
        given.push(Given { text: format!("{name}: \"{}\"", sealed.words), cancel: None });
    }
    for &(at, veto) in &court.answers {
        let text = format!("{name}: {} {}", if veto { "veto" } else { "allow" }, land.place(at));
        given.push(Given { text, cancel: open.then_some(Order::Answer { at, veto: None }) });
    }
    given
}
