//! The lines on a player's card: where their squad stands, and what they are asked.

use crate::rules::gor::check;
use crate::rules::gor::order::Order;
use crate::rules::gor::state::{
    Arm, BattleKind, Phase, Place, Squad, SquadId, Status, War, Zone, enemy_of,
};
use crate::rules::gor::text::orders::action_name;
use crate::rules::gor::text::{blood_bar, rank_title, some_of, zone_phrase};
use crate::rules::gor::view::View;
use crate::rules::kit::named::Named;
use crate::rules::seam::Refusal;
use crate::text::{bold, capital};

/// The most squads that a line names.
const MAX_NAMED: usize = 3;

pub fn lines(view: &View, me: SquadId) -> Vec<String> {
    let (war, squad) = (&*view.war, &view.war[me]);
    let blood =
        format!("{} {}/{} Blood Points", blood_bar(war, squad, 10), squad.blood, war.size(squad));
    let mut lines = vec![identity(view, me), blood];
    match (war.phase, check::may_give_orders(view)) {
        (Phase::Lobby | Phase::Over, _) => {}
        (_, Err(illegal)) => lines.push(Refusal::from(illegal).to_string()),
        (Phase::Muster, Ok(_)) => lines.extend(in_muster(view, me)),
        (Phase::Battle, Ok(_)) => lines.extend(in_battle(view, me)),
        (Phase::Camp { .. }, Ok(_)) => lines.extend(in_camp(view, me)),
    }
    if check::is_legal(view, Order::Object) {
        let enemy = enemy_of(squad.side);
        let (name, reserve) = (war.side_name(enemy), war.city(enemy).reserve);
        lines.push(format!("{name} lists a reserve of {reserve}. You may object."));
    }
    lines
}

/// "Master Warrior of Ar, cavalry, squad 7".
fn identity(view: &View, me: SquadId) -> String {
    let (war, squad) = (&*view.war, &view.war[me]);
    let mut line = format!("{} of {}", capital(rank_title(squad.rank)), war.side_name(squad.side));
    if !squad.is_ubar() {
        line += &format!(", {}", view.arm(me).name());
    }
    if war.is_large() {
        line += &format!(", squad {}", me.number());
    }
    line
}

fn in_muster(view: &View, me: SquadId) -> Vec<String> {
    let (war, side) = (&*view.war, view.war[me].side);
    if war[me].is_ubar() {
        let reserve = war.city(side).reserve;
        return vec![
            "You lead infantry, from the rear. If you are killed or captured, your side loses."
                .to_owned(),
            format!("Your reserve is {reserve} Blood Points. List your citizens to change it."),
        ];
    }
    if view.sheet.arm.is_some() {
        let walls = match check::may_man_walls(war, side, view.arm(me)) {
            Ok(()) if view.sheet.action.is_some() => "You start on the walls. ",
            Ok(()) => "Man the walls, to shoot from the first round. ",
            Err(_) => "",
        };
        return vec![format!("{walls}You can change your arm until the muster closes.")];
    }
    let (cavalry, max) = (view.cavalry_of(side).count(), war.max_cavalry(side));
    let arms = "Choose your arm. Infantry and cavalry fight hand to hand; archers shoot from afar.";
    let mut lines = vec![
        arms.to_owned(),
        format!("Cavalry add 1 and cross faster. Your side has {cavalry} of the {max} allowed."),
    ];
    if war.walls_stand() {
        let advice = if war.defends(side) {
            "Until the walls fall, only archers on them can fight."
        } else {
            "Everyone can attack the walls; only archers can shoot at those on them."
        };
        lines.push(advice.to_owned());
    }
    lines
}

fn in_battle(view: &View, me: SquadId) -> Vec<String> {
    let (war, squad) = (&*view.war, &view.war[me]);
    // The map and the buttons show who is in reach.
    let mut place = position(squad);
    let has_target = check::enemies_in_reach(war, me).next().is_some();
    if !has_target
        && squad.record.crossing.is_none()
        && view.sheet.action.is_none()
        && let Some(advice) = out_of_reach_advice(war, squad)
    {
        place = format!("{place} {advice}");
    }
    [place].into_iter().chain(order_line(view, me)).collect()
}

fn position(squad: &Squad) -> String {
    match (squad.record.crossing, squad.zone) {
        (Some(crossing), _) if crossing.rounds_left == 0 => {
            "You wait in the field: the enemy bars your crossing.".to_owned()
        }
        (Some(crossing), _) => {
            format!("You are crossing to {}. Any other order ends that.", zone_phrase(crossing.to))
        }
        (None, Zone::Rear) => "You are in the rear, where nobody can attack you.".to_owned(),
        (None, Zone::Field) => "You are in the field.".to_owned(),
        (None, Zone::Line | Zone::EnemyLine | Zone::Wall) => {
            format!("You are on {}.", zone_phrase(squad.zone))
        }
    }
}

/// What a squad that can strike nobody could do about it.
fn out_of_reach_advice(war: &War, squad: &Squad) -> Option<&'static str> {
    let is_archers = squad.arm == Arm::Archers;
    if war.walls_stand() {
        if !war.defends(squad.side) {
            return None;
        } else if !is_archers {
            return Some("Until the walls fall, you can strike nobody.");
        } else if squad.zone == Zone::Line {
            return Some("Man the walls, to shoot at the besiegers.");
        }
    }
    let enemy_in_field = war.army(enemy_of(squad.side)).any(|id| war[id].place() == Place::Field);
    Some(match squad.zone {
        Zone::Rear => "To fight, advance to the line. If you fall, your side loses.",
        Zone::Wall => "No enemy is in your reach.",
        Zone::Field if is_archers => {
            "No enemy is in your reach. From here you shoot only into a line; from a line, into \
             the field."
        }
        Zone::Line | Zone::EnemyLine if is_archers => {
            "No enemy is in your reach. From here you shoot only into the field; from the field, \
             into a line."
        }
        Zone::Line | Zone::EnemyLine if enemy_in_field => {
            "No enemy is in your reach. Take the field, or wait for them."
        }
        Zone::Line | Zone::EnemyLine | Zone::Field => {
            "No enemy is in your reach. You strike only those who stand in the same place."
        }
    })
}

/// The squad's order for this round, or why it needs one.
fn order_line(view: &View, me: SquadId) -> Option<String> {
    let (squad, sheet) = (&view.war[me], &view.sheet);
    if squad.status == Status::Absent {
        Some(bold("You have vanished. Any order brings you back."))
    } else if let Some(action) = sheet.action {
        let standing =
            if sheet.standing { " It stands from last round, unless you change it." } else { "" };
        Some(format!("Your order: {}.{standing}", bold(action_name(view, me, action))))
    } else if squad.record.fought && !sheet.has_order_for(squad) {
        Some("You have fought, so give an order every round, if only to hold.".to_owned())
    } else {
        None
    }
}

fn in_camp(view: &View, me: SquadId) -> Vec<String> {
    let war = &*view.war;
    let mut lines = vec![reserve_line(view, &war[me])];
    if !view.sheet.promised.is_empty() {
        let promised = view.sheet.promised.iter();
        let promised = promised.map(|(id, points)| format!("{} +{points}", view.name(*id)));
        lines.push(format!("Promised: {}.", some_of(promised.collect(), MAX_NAMED)));
    }
    if war.is_winning_ubar(me) {
        lines.push(next_battle_line(view));
        if war.prisoners_of(war[me].side).next().is_some() {
            lines.push(prisoners_line(view));
        }
    }
    lines
}

fn reserve_line(view: &View, squad: &Squad) -> String {
    let reserve = view.war.city(squad.side).reserve;
    if reserve == 0 {
        "The reserve is empty, so nobody can be reinforced.".to_owned()
    } else if squad.is_ubar() && view.sheet.shares {
        format!("You share out your reserve of {reserve} among those in camp.")
    } else if squad.is_ubar() {
        format!("Deal out your reserve of {reserve}. It reaches you, and those who return to camp.")
    } else if view.sheet.action.is_some() {
        "You return to camp, where your Ubar can reinforce you.".to_owned()
    } else if view.war.missing_blood(squad) == 0 {
        "Your squad is at full strength, and needs no order.".to_owned()
    } else {
        format!(
            "Return to camp, so that your Ubar can reinforce you from the reserve of {reserve}."
        )
    }
}

fn next_battle_line(view: &View) -> String {
    if let Some(kind) = view.sheet.battle {
        return format!("The next battle: {}.", bold(kind.name()));
    }
    let default = match view.war.battle.kind {
        BattleKind::Field => "in the field",
        BattleKind::Siege => "another siege",
    };
    format!("You won, so name the next battle. Otherwise it is {default}.")
}

fn prisoners_line(view: &View) -> String {
    let fates = &view.sheet.fates;
    if fates.is_empty() {
        return "Your prisoners are held unless you say otherwise.".to_owned();
    }
    let fates = fates.iter().map(|(id, fate)| format!("{} {}", fate.name(), view.name(*id)));
    format!("You {}, and hold any others.", some_of(fates.collect(), MAX_NAMED))
}
