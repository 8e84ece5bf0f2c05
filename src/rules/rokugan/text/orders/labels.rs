//! What buttons and menus call an order.

use crate::rules::kit::named::Named;
use crate::rules::rokugan::order::{Act, Order};
use crate::rules::rokugan::state::{ArmyId, March, Phase, ProvinceId, Stage, Stance};
use crate::rules::rokugan::text::{
    answer_text, army_list, clan_list, march_text, province_list, report_text, resources,
};
use crate::rules::rokugan::view::View;
use crate::rules::seam::Label;
use crate::text::capital;

const COURT_MENU: &str = "Allies, talks and Resources";
const CAMP_MENU: &str = "Allies and Resources";
const REPORT_MENU: &str = "Report a result";
/// A line of a menu has room for no more.
const MAX_BORDERS_NAMED: usize = 8;

pub fn label(view: &View, order: &Order) -> Label {
    let (public, land) = (&view.public, &*view.public.land);
    let (name, place) = (|army| land.army_name(army), |at| land.province_name(at));
    let general_menu = if view.as_daimyo().is_some() { COURT_MENU } else { CAMP_MENU };
    let general = |text: String| Label::item(general_menu, text);
    let for_army = |army: ArmyId, text: &str| {
        Label::item(army_menu(view, army), format!("{}: {text}", army.slot() + 1))
    };
    match *order {
        Order::Deploy { army, to, .. } => {
            let ways = province_list(land, land.neighbours(to), MAX_BORDERS_NAMED);
            for_army(army, &format!("start in {}", place(to))).detail(format!("Borders {ways}"))
        }
        Order::Share([a, b, c]) => {
            general(format!("Share Resources {a}-{b}-{c}")).detail("For armies 1, 2 and 3")
        }
        Order::Appoint { army, warlord } => {
            let text = format!("{} leads {}", public.member_name(warlord), name(army));
            if public.is_deployed() {
                general(text)
            } else {
                Label::item(army_menu(view, army), text)
            }
        }
        Order::March { army, march } => {
            let text = march_label(view, army, march);
            Label {
                detail: march.destination().map(|to| province_detail(view, to)),
                ..for_army(army, &text)
            }
        }
        Order::Sealed(_) => Label::button("Sealed order"),
        // In the army's own menu, because a fifth menu would not fit the card.
        Order::Cancel(army) => for_army(army, "cancel the order"),
        Order::Answer { at, veto: None } => general(format!("Cancel the answer for {}", place(at))),
        Order::Answer { at, veto: Some(veto) } => {
            let text = format!("{} {}", if veto { "Veto" } else { "Allow" }, place(at));
            if public.phase == Phase::Veto {
                Label { window: public.window_id(), ..Label::button(text) }
            } else {
                general(text).detail("Your answer, if you are asked")
            }
        }
        Order::Stance { clan, ally } => {
            let stance = Stance::from_flag(ally);
            let effect = match (stance, view.as_daimyo()) {
                (Stance::Ally, Some(_)) => "Silence then allows its Captures",
                (Stance::Enemy, Some(_)) => "Silence then vetoes its Captures",
                (Stance::Ally, None) => "Silence is then a truce with it",
                (Stance::Enemy, None) => "Silence then fights it",
            };
            general(format!("Mark {} an {}", land.clan_name(clan), stance.name())).detail(effect)
        }
        Order::Talk(clan) => general(format!("Talk with {}", land.clan_name(clan)))
            .detail("Opens a room for you two"),
        Order::Council(with) => general(format!("Talk with {}", clan_list(land, with)))
            .detail("Opens a new room for all of you"),
        Order::Deal { army, count } => {
            general(format!("Give {} to {}", resources(count), name(army)))
        }
        Order::SendBack { army, count } => {
            let verb = if view.as_daimyo().is_some() { "Call back" } else { "Send back" };
            general(format!("{verb} {} from {}", resources(count), name(army)))
        }
        Order::Fight { army, ref act } => fight_label(view, army, act),
    }
}

/// It says so where a capital is captured, or one that the clan does not hold is entered.
fn march_label(view: &View, army: ArmyId, march: March) -> String {
    let land = &view.public.land;
    let place = |at| {
        let is_own = view.board.as_ref().is_some_and(|it| it.owner(at) == Some(army.clan()));
        let note = if land.is_capital(at) && !is_own { " (capital)" } else { "" };
        format!("{}{note}", land.province_name(at))
    };
    match march {
        March::Move(to) => format!("move to {}", place(to)),
        March::Capture { at, then: None } => format!("capture {}", place(at)),
        March::Capture { at, then: Some(to) } if land.is_capital(at) => {
            format!("capture the capital, then {}", place(to))
        }
        March::Capture { then: Some(to), .. } => format!("capture, then {}", place(to)),
        March::Stand | March::Return => march_text(land, army, march),
    }
}

fn army_menu(view: &View, army: ArmyId) -> String {
    let land = &view.public.land;
    let name = land.army_name(army);
    match view.board.as_ref().and_then(|board| board.token(army).at) {
        Some(at) => format!("{name}, in {}", land.province_name(at)),
        None if view.public.is_deployed() => format!("{name}, off the map"),
        None => format!("{name}: place and Warlord"),
    }
}

/// "Scorpion capital, with Scorpion 2".
fn province_detail(view: &View, at: ProvinceId) -> String {
    let (land, Some(board)) = (&view.public.land, &view.board) else { return String::new() };
    let kind = if land.is_capital(at) { "capital" } else { "land" };
    let owner = match board.owner(at) {
        None => format!("Unclaimed {kind}"),
        Some(clan) if view.me.is_some_and(|me| me.clan == clan) => format!("Your {kind}"),
        Some(clan) if !view.public.played.has(clan) => {
            format!("Unplayed {} {kind}", land.clan_name(clan))
        }
        Some(clan) => format!("{} {kind}", land.clan_name(clan)),
    };
    match board.armies_at(at).next() {
        Some(_) => format!("{owner}, with {}", army_list(land, board.armies_at(at))),
        None => owner,
    }
}

fn fight_label(view: &View, army: ArmyId, act: &Act) -> Label {
    let land = &view.public.land;
    let text = match act {
        Act::Meet(answer) => answer_text(*answer).to_owned(),
        Act::Attack { tactic: Some(tactic), .. } => format!("attack: {}", tactic.name()),
        Act::Attack { target, .. } => format!("attack {}", land.army_name(*target)),
        Act::Truce => "offer a truce".to_owned(),
        Act::Withdraw => "withdraw".to_owned(),
        Act::Pick(tactic) => tactic.name().to_owned(),
        Act::Report(report) => report_text(land, report),
        Act::Confirm => "confirm".to_owned(),
        Act::Dispute => "dispute".to_owned(),
        Act::Pass => "my go is over".to_owned(),
    };
    let label = if matches!(act, Act::Report(_)) {
        Label::item(REPORT_MENU, capital(&text))
    } else if view.own_clashes().count() > 1 {
        Label::button(format!("{}: {text}", land.army_name(army)))
    } else {
        Label::button(capital(&text))
    };
    // A report is never late: the table's window only hands out the buttons.
    let timed = view
        .clash_of(army)
        .filter(|seen| !matches!(seen.fight.stage, Stage::Table { report: None, .. }));
    Label { window: timed.and_then(|seen| seen.fight.window_id(seen.at?)), ..label }
}
