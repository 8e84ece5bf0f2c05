//! Repeating an order to its giver.

use crate::rules::kit::named::Named;
use crate::rules::rokugan::order::{Act, Order};
use crate::rules::rokugan::state::{Answer, ArmyId, March, Phase, Plan, Public, Stance};
use crate::rules::rokugan::text::{clan_list, march_text, odds, report_text, resources};
use crate::rules::rokugan::view::View;
use crate::text::{bold, small};

pub fn receipt(view: &View, order: &Order) -> String {
    let (public, land) = (&view.public, &view.public.land);
    let name = |army| bold(land.army_name(army));
    match *order {
        Order::Deploy { army, to, warlord, resources } => {
            let plan = Plan { at: Some(to), warlord, resources };
            format!("{} {}.", name(army), plan_text(public, plan))
        }
        Order::Share([a, b, c]) => format!("Armies 1, 2 and 3 get {a}, {b} and {c} Resources."),
        Order::Appoint { army, warlord } => {
            format!("{} will be led by {}.", name(army), public.member_name(warlord))
        }
        Order::March { army, march } => {
            let is_held = view.board.as_ref().is_some_and(|board| board.token(army).held);
            let warning = if is_held && march != March::Stand {
                " It is held: the order counts only if it is free at the close (R9)."
            } else {
                ""
            };
            format!("{} will {}.{warning}", name(army), march_text(land, army, march))
        }
        Order::Sealed(ref sealed) => {
            format!("Sealed as written: \"{}\". It is read at the close.", sealed.words)
        }
        Order::Cancel(army) => format!("{} has no order now.", name(army)),
        Order::Answer { at, veto: None } => {
            format!("Your answer for {} is taken back.", land.province_name(at))
        }
        Order::Answer { at, veto: Some(veto) } => {
            let verb = if veto { "veto" } else { "allow" };
            let when =
                if public.phase == Phase::Veto { "" } else { ", if you are asked at this close" };
            format!("You {verb} the Capture or Return in {}{when}.", land.province_name(at))
        }
        Order::Stance { clan, ally } => {
            let stance = Stance::from_flag(ally);
            let effect = match (stance, view.as_daimyo()) {
                (Stance::Ally, Some(_)) => {
                    "your silence allows its Captures, and your armies' silence is a truce"
                }
                (Stance::Enemy, Some(_)) => "your silence vetoes its Captures",
                (Stance::Ally, None) => "your silence is a truce with it",
                (Stance::Enemy, None) => "your silence fights it, whatever your Daimyo has marked",
            };
            format!("{} is marked an {}: {effect}.", bold(land.clan_name(clan)), stance.name())
        }
        Order::Talk(clan) => {
            format!("A private room is open for you and the {} Daimyo.", land.clan_name(clan))
        }
        Order::Council(with) => {
            format!("A private room is open for you and the {} Daimyo.", clan_list(land, with))
        }
        Order::Deal { army, count } => format!("{} gets {}.", name(army), resources(count)),
        Order::SendBack { army, count } => {
            format!("{} sends back {}.", name(army), resources(count))
        }
        Order::Fight { army, ref act } => fight_receipt(view, army, act),
    }
}

fn fight_receipt(view: &View, army: ArmyId, act: &Act) -> String {
    let land = &view.public.land;
    let name = bold(land.army_name(army));
    match act {
        Act::Meet(Answer::Fight) => {
            let chances = odds::at_a_meeting(view, army).map(|it| format!("\n{}", small(it)));
            format!("{name} will fight.{}", chances.unwrap_or_default())
        }
        Act::Meet(Answer::Truce) => format!("{name} wants a truce. It holds only if all agree."),
        Act::Meet(Answer::ByStance) => {
            format!("{name} wants a truce if all here are marked allies, and else fights.")
        }
        Act::Attack { target, tactic } => {
            let with = tactic.map(|tactic| format!(" with {}", tactic.name())).unwrap_or_default();
            let forces = view.force(army).zip(view.force(*target));
            let chances =
                forces.map(|(mine, theirs)| odds::against(&view.public.options, mine, theirs));
            let chances = chances.map(|it| format!("\n{}", small(format!("Fought out at {it}"))));
            format!("You attack {}{with}.{}", land.army_name(*target), chances.unwrap_or_default())
        }
        Act::Truce => "You offer a truce. The battle ends if all do.".to_owned(),
        Act::Withdraw => "You try to withdraw. You get away two times in three, and unharmed one \
            time in three."
            .to_owned(),
        Act::Pick(tactic) => format!("{name} picks {}, in secret.", tactic.name()),
        Act::Report(report) => format!("You report that {}.", report_text(land, report)),
        Act::Confirm => "You confirm the report.".to_owned(),
        Act::Dispute => "You dispute the report.".to_owned(),
        Act::Pass => format!("{name} ends its go."),
    }
}

/// "starts in Akodo, led by wes, with 3 Resources".
pub fn plan_text(public: &Public, plan: Plan) -> String {
    let mut parts = vec![match plan.at {
        Some(at) => format!("starts in {}", public.land.province_name(at)),
        None => "is not placed yet".to_owned(),
    }];
    parts.extend(plan.warlord.map(|seat| format!("led by {}", public.member_name(seat))));
    parts.extend(plan.resources.map(|number| format!("with {}", resources(number))));
    parts.join(", ")
}
