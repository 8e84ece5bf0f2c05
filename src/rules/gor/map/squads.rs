//! A squad in the picture: a plate with its name, or in a large war a marker with its number.

use super::LEGIBLE;
use super::melee::opponent;
use crate::rules::gor::state::{Arm, SIDES, Squad, SquadId, Status, War, Zone};
use crate::rules::gor::text::map::status_label;
use crate::rules::gor::view::View;
use crate::rules::kit::canvas::colour::{self, DANGER, GOLD, WHITE};
use crate::rules::kit::canvas::{Canvas, Icon, Lettering, Livery, Pen, Rect, pt};

/// A long name shrinks to `least`, and is then shortened.
pub fn plate(map: &mut Canvas, view: &View, id: SquadId, cell: Rect, least: f64) {
    let squad = &view.war[id];
    let (livery, plate) = (livery(&view.war, squad), cell.inset(7.0));
    if view.me == Some(id) {
        map.rounded(cell.inset(-2.0), 18.0, Pen::fill(GOLD).edge(colour::INK, 3.0));
    }
    let background = if squad.status == Status::Fighting { WHITE } else { colour::SAND };
    map.rounded(plate, 12.0, Pen::fill(background).edge(livery.shade(), 4.0));
    let (upper, lower) = (plate.y + plate.height * 0.27, plate.y + plate.height * 0.71);
    let size = plate.height * 0.48;
    let badge = pt(plate.x + 8.0 + size / 2.0, lower);
    let (icon, tint) = emblem(view, id);
    map.marker(livery, badge, size, "");
    map.icon(icon, badge, size * 0.72, tint);

    let (left, right) = (plate.x + size + 14.0, plate.right() - 9.0);
    let bold = Lettering::new(plate.height * 0.38).bold();
    let lettering = bold.left().within(plate.width - 20.0).least(least);
    map.text(pt(plate.x + 10.0, upper), view.name(id), lettering);
    if squad.status == Status::Fighting {
        let lettering = bold.right().within((right - left) / 2.0);
        let points = map.text(pt(right, lower), &squad.blood.to_string(), lettering);
        let bar = Rect::new(left, lower - 11.0, points.x - left - 6.0, 22.0);
        map.bar(bar, blood_share(&view.war, squad), livery.colour);
    } else {
        let italic = Lettering::new(plate.height * 0.36).italic();
        let is_cramped = Lettering::new(least).width(&status_label(squad, false)) > right - left;
        let lettering = italic.left().within(right - left).least(least);
        map.text(pt(left, lower), &status_label(squad, is_cramped), lettering);
    }
    crossing_pointer(map, squad, Rect { width: 48.0, ..plate }, 34.0);
}

/// Whether a plate in a cell this wide holds a squad's whole name at that size.
pub fn holds_name(width: f64, name: &str, size: f64) -> bool {
    Lettering::new(size).bold().width(name) <= width - 34.0
}

/// What the last round cost a squad, on the edge of its plate that faces away from the enemy.
pub fn loss(map: &mut Canvas, squad: &Squad, cell: Rect) {
    if squad.record.last_loss > 0 {
        let y = if squad.side == SIDES[0] { cell.y - 12.0 } else { cell.bottom() + 14.0 };
        let (text, lettering) = (format!("−{}", squad.record.last_loss), Lettering::new(LEGIBLE));
        map.pill(pt(cell.right() - 3.0, y), &text, lettering.bold().right(), DANGER);
    }
}

/// The viewer's own is not picked out, so that one painting serves a hundred players.
pub fn marker(map: &mut Canvas, view: &View, id: SquadId, cell: Rect) {
    let squad = &view.war[id];
    let (livery, size) = (livery(&view.war, squad), cell.height * 0.6);
    let centre = pt(cell.centre().x, cell.y + cell.height * 0.33);
    map.marker(livery, centre, size, &id.number().to_string());
    let (icon, tint) = emblem(view, id);
    // A marker with no emblem is infantry.
    if icon != arm_icon(Arm::Infantry) {
        map.icon(icon, centre + pt(size * 0.5, -size * 0.3), size * 0.52, tint);
    }
    let bar = Rect::around(centre + pt(0.0, size * 0.6), size, size * 0.18);
    map.bar(bar, blood_share(&view.war, squad), livery.colour);
    if let Some(enemy) = opponent(&view.war, id) {
        let tag = Rect::around(centre + pt(0.0, size * 0.92), size * 1.2, size * 0.42);
        map.rounded(tag, 4.0, Pen::fill(WHITE));
        let lettering = Lettering::new(tag.height).bold().within(tag.width);
        map.text(tag.centre(), &format!("→{}", enemy.number()), lettering);
    }
    let left_edge = Rect::around(centre + pt(-size * 0.5, 0.0), 0.0, size * 0.5);
    crossing_pointer(map, squad, left_edge, size * 0.36);
}

pub fn arm_icon(arm: Arm) -> Icon {
    match arm {
        Arm::Infantry => Icon::Sword,
        Arm::Cavalry => Icon::Horse,
        Arm::Archers => Icon::Bow,
    }
}

/// A squad's icon, and the icon's colour.
fn emblem(view: &View, id: SquadId) -> (Icon, u32) {
    let squad = &view.war[id];
    if squad.status == Status::Dead {
        (Icon::Skull, WHITE)
    } else if squad.is_ubar() {
        (Icon::Crown, GOLD)
    } else if squad.status == Status::Captured {
        (Icon::Tower, WHITE)
    } else if !squad.in_battle() {
        (Icon::Failed, WHITE)
    } else {
        (view.known_arm(id).map_or(Icon::Banner, arm_icon), WHITE)
    }
}

/// Those who can come to no harm are drawn pale.
fn livery(war: &War, squad: &Squad) -> Livery {
    let livery = war.scenario.livery(squad.side);
    if squad.status == Status::Fighting {
        livery
    } else {
        livery.coloured(colour::mix(livery.tint(), colour::STONE, 0.6))
    }
}

fn blood_share(war: &War, squad: &Squad) -> f64 {
    f64::from(squad.blood) / f64::from(war.size(squad))
}

/// Points the way that a crossing squad goes, from above or below `around`.
fn crossing_pointer(map: &mut Canvas, squad: &Squad, around: Rect, size: f64) {
    let Some(crossing) = squad.record.crossing else { return };
    let southward = (squad.side == SIDES[0]) == (crossing.to == Zone::EnemyLine);
    let (icon, y) = if southward {
        (Icon::Wedge, around.bottom() + 6.0)
    } else {
        (Icon::Triangle, around.y - 6.0)
    };
    map.icon(icon, pt(around.centre().x, y), size, GOLD);
}
