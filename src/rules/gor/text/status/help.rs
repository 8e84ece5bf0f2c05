//! How to play this war, and a tip for a beginner.

use crate::rules::dice::FastRng;
use crate::rules::gor::order::{Action, Order};
use crate::rules::gor::state::{Arm, Phase, SIDES, SquadId, Target, WALLS, War, Zone};
use crate::rules::gor::text::orders::MUSTER_FORM;
use crate::rules::gor::view::View;
use crate::rules::gor::{Gor, check};
use crate::rules::kit::named::Named;
use crate::rules::skeleton::{Computer, Offers, OrderText};
use crate::text::{bold, code, count, either};

pub fn primer(view: &View) -> Vec<String> {
    let war = &*view.war;
    let [first, second] = SIDES.map(|side| war.side_name(side));
    let battles = count(war.options.battles_to_lose, "battle");
    let city = if war.home.is_some() { ", its city" } else { "" };
    let mut lines = vec![format!(
        "{first} and {second} are at war. You lead one squad, and its Blood Points are its life. \
         A side is beaten when it loses its Ubar{city} or {battles}."
    )];
    if view.me.is_some_and(|me| war[me].is_ubar()) {
        lines.push(
            "You are the Ubar, and your squad is infantry. Nobody can attack you in the rear. \
             Between battles you deal out the reserve."
                .to_owned(),
        );
    } else if war.phase.hides_arms() {
        let arms = either(["Infantry", "Cavalry", "Archers"].map(bold));
        lines.push(format!("In the muster, all but the Ubars choose {arms} on their card."));
    }
    lines.push(format!(
        "Each round, give one secret order, such as {}. Then say {}.",
        code(example(view)),
        code("/ready")
    ));
    lines.push(format!(
        "Infantry and cavalry strike a squad in the same place. Archers shoot between a line and \
         the field. An attack is {} of 1 to {}.",
        count(war.options.blows, "blow"),
        war.options.most_damage
    ));
    lines.extend(walls(war));
    lines.push(format!(
        "Once you have fought, give an order every round, or you are captured. {} keeps an attack \
         going.",
        code("/gor stance repeat:true")
    ));
    lines
}

fn walls(war: &War) -> Option<String> {
    let home = war.side_name(war.home.filter(|_| war.walls_stand())?);
    Some(format!(
        "The walls of {home} have {} points. Until they fall, nobody takes the field, and only \
         archers can attack a squad.",
        war.battle.walls
    ))
}

/// The viewer's likeliest order in this battle, or else one that anyone may give in it.
fn example(view: &View) -> String {
    let typed = |order| match order {
        Order::Act(Action::Attack(Target::Walls)) => Some(format!("/attack target:{WALLS}")),
        Order::Act(Action::Attack(Target::Squad(id))) => {
            Some(format!("/attack target:{}", view.name(id)))
        }
        Order::Act(Action::Move(to)) => Some(format!("/move to:{}", to.name())),
        _ => None,
    };
    let must_wait = view.war.walls_stand() || view.me.is_some_and(|me| view.war[me].is_ubar());
    let usual = if must_wait { "/rest" } else { "/move to:field" };
    let own = Gor::legal_orders(view).into_iter().find_map(typed);
    own.unwrap_or_else(|| usual.to_owned())
}

/// What the computer would do in this seat, and why.
pub fn coach(view: &View) -> Option<String> {
    let (war, me) = (&*view.war, check::may_give_orders(view).ok()?);
    let ready = bold("Ready");
    if war.phase == Phase::Muster && war[me].is_ubar() {
        return Some(format!(
            "An Ubar has no arm to choose. Press {ready}, or first {} to change your reserve.",
            bold(MUSTER_FORM)
        ));
    }
    let offered = Gor::legal_orders(view);
    let Some(order) = Gor::greedy(view, &mut FastRng::new(0)).filter(|it| offered.contains(it))
    else {
        return Some(format!("Press {ready}. All orders are carried out together at the close."));
    };
    let label = Gor::label(view, &order);
    let press = match label.menu {
        Some(menu) => format!("Pick {} under {}", bold(label.text), bold(menu)),
        None => format!("Press {}", bold(label.text)),
    };
    Some(format!("{} {press}, and then {ready}.", reason(war, me, order)))
}

fn reason(war: &War, me: SquadId, order: Order) -> &'static str {
    match order {
        Order::Arm(Arm::Infantry) => "Infantry hold the field, and fight hand to hand.",
        Order::Arm(Arm::Cavalry) => "Cavalry hit hardest, and only a few may have them.",
        Order::Arm(Arm::Archers) => "Archers strike from where swords cannot reach them.",
        Order::Act(Action::Attack(Target::Walls)) => "Nobody gets in until the walls fall.",
        Order::Act(Action::Attack(_)) => "An attack always does damage, and all land at once.",
        Order::Act(Action::Capture(_)) => "A squad as weak as that can be taken alive.",
        Order::Act(Action::Move(Zone::Wall)) => "Defenders can shoot only from the walls.",
        Order::Act(Action::Move(_)) => "You can strike only what is in your reach.",
        Order::Act(Action::Hold) if war.phase.is_camp() => "Only those in camp are reinforced.",
        Order::Act(Action::Hold) if war[me].zone == Zone::Rear => "In the rear you are safe.",
        Order::Act(Action::Hold) => "Let the enemy come to you.",
        Order::Act(Action::Retreat | Action::Surrender | Action::Defect) => {
            "The odds are against you here."
        }
        Order::Reinforce { .. } | Order::Share(_) => "The reserve refills your squads.",
        Order::Battle(_) => "The winner names the next battle.",
        Order::Prisoner { .. } => "The winner decides what becomes of prisoners.",
        Order::Cancel
        | Order::Stance(_)
        | Order::List(_)
        | Order::Object
        | Order::Settle { .. } => "One thing is left to do.",
    }
}
