//! How an order reads: on a button, in its receipt and in `/orders`.

use super::odds::{attack_dice, attack_odds, capture_odds};
use super::{citizens_phrase, squad_kind, whereabouts, zone_phrase};
use crate::rules::gor::order::{Action, Fate, Order, OrderSheet, Stance};
use crate::rules::gor::state::{
    Arm, BattleKind, Phase, Rank, Squad, SquadId, Status, Target, War, Zone, enemy_of,
};
use crate::rules::gor::view::View;
use crate::rules::gor::{Gor, check, odds};
use crate::rules::kit::named::Named;
use crate::rules::seam::{Given, Label};
use crate::rules::skeleton::OrderText;
use crate::text::{capital, count, percent};

/// The button that opens the form of `/gor muster`.
pub const MUSTER_FORM: &str = "List citizens";
/// The drop-down list of the orders that are seldom given.
const MORE: &str = "More orders";
/// With more attacks and captures than this, they share a drop-down list.
const MAX_ATTACK_BUTTONS: usize = 2;

impl OrderText for Gor {
    fn receipt(view: &View, order: &Order) -> String {
        let mut sentences = vec![format!("{}.", order_name(view, view.me, *order))];
        sentences.extend(effect(view, *order));
        if let (Some(me), Order::Act(action)) = (view.me, *order) {
            sentences.extend(cautions(&view.war, me, action).into_iter().map(str::to_owned));
        }
        sentences.join(" ")
    }

    fn label(view: &View, order: &Order) -> Label {
        let war = &*view.war;
        let text = order_name(view, view.me, *order);
        let in_reach = || view.me.into_iter().flat_map(|me| check::enemies_in_reach(war, me));
        let may_capture = |id| check::is_legal(view, Order::Act(Action::Capture(id)));
        let (menu, detail) = match *order {
            Order::Act(Action::Attack(Target::Squad(id)) | Action::Capture(id)) => {
                let captures = in_reach().filter(|id| may_capture(*id)).count();
                if in_reach().count() + captures <= MAX_ATTACK_BUTTONS {
                    return Label::button(text);
                }
                let menu = if captures > 0 { "Attack or capture" } else { "Attack" };
                (menu, Some(enemy_detail(war, id)))
            }
            // On a phone each of these buttons would take a row from the fight.
            Order::Act(Action::Move(_)) if in_reach().next().is_some() => (MORE, None),
            Order::Cancel if war.phase == Phase::Battle => (MORE, None),
            Order::Act(Action::Surrender | Action::Defect) | Order::Stance(_) => {
                (MORE, effect(view, *order))
            }
            Order::Reinforce { squad, points: 1.. } => {
                let squad = &war[squad];
                ("Reinforce", Some(format!("Now {} of {}", squad.blood, war.size(squad))))
            }
            Order::Prisoner { .. } => ("Prisoners", effect(view, *order)),
            Order::Act(_)
            | Order::Cancel
            | Order::Arm(_)
            | Order::List(_)
            | Order::Object
            | Order::Settle { .. }
            | Order::Reinforce { points: 0, .. }
            | Order::Share(_)
            | Order::Battle(_) => return Label::button(text),
        };
        Label { detail, ..Label::item(menu, text) }
    }

    fn warning(view: &View, order: &Order) -> Option<String> {
        let (war, me) = (&*view.war, view.me?);
        let squad = &war[me];
        let (own, enemy) = (war.side_name(squad.side), war.side_name(enemy_of(squad.side)));
        let outcome = match *order {
            Order::Act(Action::Surrender) => match squad.rank {
                Rank::Ubar => format!("you are captured, and {own} loses the war"),
                Rank::Civilian => "your squad is scattered for the rest of the war".to_owned(),
                Rank::Master | Rank::Registered | Rank::Unregistered => {
                    format!("you become a prisoner of {enemy}, who may put you to death")
                }
            },
            Order::Act(Action::Defect) => format!(
                "you leave {own} and its council for {enemy}, and lose {} of your {}",
                squad.blood / 2,
                count(squad.blood, "Blood Point")
            ),
            Order::Act(Action::Retreat) if is_last_hope(war, me) => {
                "you try to leave the battle for good".to_owned()
            }
            Order::Prisoner { squad, fate: Fate::Execute } => {
                let name = view.name(squad);
                return Some(format!(
                    "At the close, {name} is put to death, and is out of the war."
                ));
            }
            _ => return None,
        };
        let mut warning = format!("At the close, {outcome}.");
        if is_last_hope(war, me) && !(squad.is_ubar() && *order == Order::Act(Action::Surrender)) {
            warning +=
                &format!(" Yours is the last squad in the battle, so {own} would lose the war.");
        }
        Some(warning)
    }

    fn given(view: &View) -> Vec<Given<Order>> {
        if let Some(sheets) = &view.all_sheets {
            return everyones_orders(view, sheets);
        }
        let Some(me) = view.active_squad() else { return Vec::new() };
        let mut given = orders_on(view, me, &view.sheet);
        for Given { cancel, .. } in &mut given {
            cancel.take_if(|order| !check::is_legal(view, *order));
        }
        given
    }
}

/// G27, G28: whether a side loses the war if this squad leaves the battle.
fn is_last_hope(war: &War, id: SquadId) -> bool {
    let side = war[id].side;
    war.is_last_stand(side) && war.army(side).eq([id])
}

/// An order of `giver`'s as a command: "Reinforce Ben by 5".
fn order_name(view: &View, giver: Option<SquadId>, order: Order) -> String {
    match order {
        Order::Act(action) => giver.map(|id| action_name(view, id, action)).unwrap_or_default(),
        Order::Cancel if view.war.phase == Phase::Muster => "Stay on the line".to_owned(),
        Order::Cancel => "Cancel the order".to_owned(),
        Order::Stance(stance) => {
            capital(&stance_changes(stance).map(|(name, _)| name).collect::<Vec<_>>().join(", "))
        }
        Order::Arm(arm) => capital(arm.name()),
        Order::List(citizens) => format!("List {}", citizens_phrase(citizens)),
        Order::Object => "Object to their list".to_owned(),
        Order::Settle { side, reserve } => {
            format!("Set {}'s reserve at {reserve}", view.war.side_name(side))
        }
        Order::Reinforce { squad, points: 0 } => format!("Promise nothing to {}", view.name(squad)),
        Order::Reinforce { squad, points } => format!("Reinforce {} by {points}", view.name(squad)),
        Order::Share(true) => "Share out the reserve".to_owned(),
        Order::Share(false) => "Keep the reserve".to_owned(),
        Order::Prisoner { squad, fate } => format!("{} {}", capital(fate.name()), view.name(squad)),
        Order::Battle(kind) => format!("Next battle: {}", kind.name()),
    }
}

/// A squad's action as a command: "Attack Ben".
pub fn action_name(view: &View, id: SquadId, action: Action) -> String {
    let (war, squad) = (&*view.war, &view.war[id]);
    match action {
        Action::Hold if war.phase.is_camp() => "Return to camp".to_owned(),
        Action::Hold if squad.record.crossing.is_some() => "Halt and hold".to_owned(),
        Action::Hold => "Hold".to_owned(),
        Action::Move(to) => move_name(squad, to).to_owned(),
        Action::Attack(Target::Walls) => "Attack the walls".to_owned(),
        Action::Attack(Target::Squad(enemy)) => format!("Attack {}", view.name(enemy)),
        Action::Capture(enemy) => format!("Capture {}", view.name(enemy)),
        Action::Retreat => "Retreat".to_owned(),
        Action::Surrender => "Surrender".to_owned(),
        Action::Defect => format!("Defect to {}", war.side_name(enemy_of(squad.side))),
    }
}

fn move_name(squad: &Squad, to: Zone) -> &'static str {
    if squad.is_crossing_to(to) {
        return "Keep crossing";
    }
    match to {
        Zone::Wall => "Man the walls",
        Zone::Field => "Take the field",
        Zone::EnemyLine => "Cross to the enemy line",
        Zone::Line | Zone::Rear if squad.zone == Zone::Rear => "Advance to the line",
        Zone::Line | Zone::Rear => "Back to the line",
    }
}

/// The name and the effect of each change that a stance makes.
fn stance_changes(stance: Stance) -> impl Iterator<Item = (&'static str, &'static str)> {
    let words = |change: Option<bool>, on, off| change.map(|is_on| if is_on { on } else { off });
    let repeat = words(
        stance.repeat,
        ("repeat attacks", "An attack stands from round to round while its target is in reach."),
        ("stop repeating attacks", "Each round needs a new order."),
    );
    let block = words(
        stance.block,
        ("block retreats", "Your side rolls against every enemy retreat."),
        ("let retreats go", "Enemies who retreat get away without a roll."),
    );
    let mounted = words(
        stance.mounted,
        ("mount", "You add 1 to attacks, and cross in one round."),
        ("dismount", "You lose the mount's +1, and cross in two rounds."),
    );
    [repeat, block, mounted].into_iter().flatten()
}

/// "No. 7, cavalry, 12 Blood Points, field".
fn enemy_detail(war: &War, id: SquadId) -> String {
    let squad = &war[id];
    let number = if war.is_large() { format!("No. {}, ", id.number()) } else { String::new() };
    let (kind, blood) =
        (squad_kind(war, squad, Some(squad.arm)), count(squad.blood, "Blood Point"));
    capital(&format!("{number}{kind}, {blood}, {}", whereabouts(war, id)))
}

/// What will come of an order, unless its name says it all.
fn effect(view: &View, order: Order) -> Option<String> {
    let effect = match order {
        Order::Act(action) => return action_effect(&view.war, view.me?, action),
        Order::Stance(stance) => {
            let effects: Vec<_> = stance_changes(stance).map(|(_, effect)| effect).collect();
            return Some(effects.join(" "));
        }
        Order::Arm(Arm::Infantry) => "You fight hand to hand, and bar the field.",
        Order::Arm(Arm::Cavalry) => {
            "You fight hand to hand at +1, bar the field, and cross it in one round."
        }
        Order::Arm(Arm::Archers) => {
            "You shoot from a line into the field and back, but never at your own place."
        }
        Order::Reinforce { squad, points: 1.. } if Some(squad) != view.me => {
            "They must return to camp to get it."
        }
        Order::Share(true) => {
            "Equal shares go to you and all who return to camp, up to each rank's size."
        }
        Order::Prisoner { fate, .. } => match fate {
            Fate::Release => "They fight for their own side in the next battle.",
            Fate::Hold => "They go free if you retreat or lose the war.",
            Fate::Execute => "They are out of the war for good.",
        },
        Order::Battle(BattleKind::Siege) => {
            "If the defenders lose it, they lose the city and the war."
        }
        Order::Cancel
        | Order::List(_)
        | Order::Object
        | Order::Settle { .. }
        | Order::Reinforce { .. }
        | Order::Share(false)
        | Order::Battle(BattleKind::Field) => return None,
    };
    Some(effect.to_owned())
}

/// What will come of an action, with its odds.
fn action_effect(war: &War, me: SquadId, action: Action) -> Option<String> {
    let squad = &war[me];
    Some(match action {
        Action::Hold if war.phase.is_camp() => "Your Ubar can reinforce you there.".to_owned(),
        Action::Move(to) if squad.must_cross_to(to) => crossing_effect(squad, to),
        Action::Move(Zone::Wall) => {
            "If the walls fall under you, you lose half your points.".to_owned()
        }
        Action::Hold | Action::Move(_) => return None,
        Action::Attack(target) => {
            format!("{}: {}.", attack_dice(war, me), attack_odds(war, me, target))
        }
        Action::Capture(id) => {
            let (own, theirs) = (war.die(squad), war.die(&war[id]));
            let chance = capture_odds(war, me, id);
            format!("Your d{own} against their d{theirs}: {chance} to succeed.")
        }
        Action::Retreat => {
            let chance = percent(odds::retreat());
            format!("{chance} to get away. If you do, you cannot return to this battle.")
        }
        Action::Surrender => surrender_effect(squad.rank).to_owned(),
        Action::Defect => {
            format!("You lose {} of your {} Blood Points.", squad.blood / 2, squad.blood)
        }
    })
}

fn crossing_effect(squad: &Squad, to: Zone) -> String {
    let under_way = squad.record.crossing.filter(|crossing| crossing.to == to);
    let rounds = under_way.map_or(squad.rounds_to_cross(), |crossing| crossing.rounds_left.max(1));
    let mut effect = format!("It takes {}, and needs no new order.", count(rounds, "round"));
    if to == Zone::EnemyLine {
        effect += " Enemy infantry or cavalry in the field bar the way.";
    }
    effect
}

fn surrender_effect(rank: Rank) -> &'static str {
    match rank {
        Rank::Ubar => "You are captured, and your side loses the war.",
        Rank::Master | Rank::Registered | Rank::Unregistered => "You become the enemy's prisoner.",
        Rank::Civilian => "Your squad is scattered for the rest of the war.",
    }
}

/// What a player might overlook about an action.
fn cautions(war: &War, me: SquadId, action: Action) -> Vec<&'static str> {
    let mut cautions = Vec::new();
    if war[me].record.crossing.is_some_and(|crossing| action != Action::Move(crossing.to)) {
        cautions.push("This ends your crossing.");
    }
    if war[me].zone == Zone::Rear && matches!(action, Action::Move(_) | Action::Attack(_)) {
        cautions.push("You leave the rear for good, and can then be attacked.");
    }
    if let Action::Attack(Target::Squad(id)) | Action::Capture(id) = action
        && war[id].status == Status::Absent
    {
        cautions.push("They are absent, and come to no harm unless they return.");
    }
    cautions
}

/// The GM's list, in which nothing can be taken back.
fn everyones_orders(view: &View, sheets: &[OrderSheet]) -> Vec<Given<Order>> {
    let orders_of = |id: SquadId| {
        orders_on(view, id, &sheets[id.0]).into_iter().map(move |given| Given {
            text: format!("{}: {}", view.name(id), given.text),
            cancel: None,
        })
    };
    view.war.ids().filter(|id| view.war.takes_part(*id)).flat_map(orders_of).collect()
}

/// The orders on a squad's sheet, each with the order that takes it back.
fn orders_on(view: &View, id: SquadId, sheet: &OrderSheet) -> Vec<Given<Order>> {
    let mut given = Vec::new();
    let mut add = |text, cancel| given.push(Given { text, cancel });
    let name = |order| order_name(view, Some(id), order);
    if let Some(arm) = sheet.arm {
        add(format!("Arm as {}", arm.name()), None);
    }
    if let Some(action) = sheet.action {
        let standing = if sheet.standing { " (standing)" } else { "" };
        add(action_name(view, id, action) + standing, Some(Order::Cancel));
    } else if let Some(crossing) = view.war[id].record.crossing {
        add(format!("Crossing to {}", zone_phrase(crossing.to)), Some(Order::Act(Action::Hold)));
    }
    for &(squad, points) in &sheet.promised {
        add(name(Order::Reinforce { squad, points }), Some(Order::Reinforce { squad, points: 0 }));
    }
    if sheet.shares {
        add(name(Order::Share(true)), Some(Order::Share(false)));
    }
    for &(squad, fate) in &sheet.fates {
        let hold = Order::Prisoner { squad, fate: Fate::Hold };
        add(name(Order::Prisoner { squad, fate }), Some(hold));
    }
    if let Some(kind) = sheet.battle {
        add(name(Order::Battle(kind)), None);
    }
    if sheet.repeat {
        let repeat = |is_on| Order::Stance(Stance { repeat: Some(is_on), ..Stance::UNCHANGED });
        add(name(repeat(true)), Some(repeat(false)));
    }
    if sheet.lets_go {
        let block = |is_on| Order::Stance(Stance { block: Some(is_on), ..Stance::UNCHANGED });
        add(name(block(false)), Some(block(true)));
    }
    given
}
