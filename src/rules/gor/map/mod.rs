//! The picture of the lines, the field and the walls, with the last round's blows.

mod ground;
mod layout;

use self::layout::{HEIGHT, Layout};
use super::order::Target;
use super::squad::{Arm, SIDES, Spot, SquadId, Status, Word, Zone};
use super::view::View;
use super::war::{Phase, War};
use crate::rules::kit::canvas::colour::{self, DANGER, FADED, GOLD, WHITE};
use crate::rules::kit::canvas::{
    Arrow, Canvas, Icon, Key, Lettering, Livery, Pen, Point, Rect, pt,
};
use crate::rules::seam::Drawing;
use crate::text::list;

pub fn draw(view: &View) -> Drawing {
    let war = &*view.war;
    let (layout, names) = (Layout::of(war), view.names());
    let mut map = Canvas::new(&war.scenario.name, &moment(war), HEIGHT);
    for (spot, band) in &layout.bands {
        ground::draw(&mut map, war, *spot, *band, &layout.cells);
    }
    let blows: Vec<_> = war
        .ids()
        .filter_map(|id| Some((Livery::of(war[id].side.index()), blow(view, &layout, id)?)))
        .collect();
    // An arrow that ran under a third squad would seem to end there, so it flies over.
    let flies = |[from, to]: [Point; 2]| {
        let mut way = (2..19).map(|n| from.towards(to, f64::from(n) / 20.0));
        layout.named && way.any(|at| layout.cells.iter().any(|cell| cell.inset(14.0).contains(at)))
    };
    for (livery, ends) in blows.iter().filter(|(_, ends)| !flies(*ends)) {
        if layout.named {
            map.arrow(ends[0], ends[1], Arrow::new(livery.shade()).width(8.0));
        } else {
            map.lines([ends], Pen::line(livery.shade(), 2.5).opacity(0.4));
        }
    }
    for (spot, band) in &layout.bands {
        ground::letter(&mut map, war, *spot, *band);
    }
    for id in war.ids() {
        match layout.named {
            true => plate(&mut map, view, id, &names[id.0], layout.cells[id.0]),
            false => marker(&mut map, view, id, layout.cells[id.0]),
        }
    }
    for (livery, [from, to]) in blows.iter().filter(|(_, ends)| flies(*ends)) {
        map.arrow(*from, *to, Arrow::new(livery.shade()).width(5.0).dashed());
    }
    for side in SIDES {
        map.key(Key::Side(Livery::of(side.index())), war.side_name(side));
    }
    let kinds = [
        (Icon::Crown, "Ubar"),
        (Icon::Sword, "infantry"),
        (Icon::Horse, "cavalry"),
        (Icon::Bow, "archers"),
    ];
    for (icon, meaning) in kinds {
        map.key(Key::Icon(icon, if icon == Icon::Crown { GOLD } else { WHITE }), meaning);
    }
    map.key(Key::Arrow(Arrow::new(FADED)), "last attack");
    map.key(Key::Icon(Icon::Triangle, GOLD), "crossing");
    map.key(Key::Icon(Icon::Skull, WHITE), "destroyed");
    map.key(Key::Icon(Icon::Failed, WHITE), "out");
    if war.ids().any(|id| view.known_arm(id).is_none()) {
        map.key(Key::Icon(Icon::Banner, WHITE), "arm not known");
    }
    map.finish(&caption(view, &layout, names))
}

/// The arrows and losses are those of the round that has closed.
fn moment(war: &War) -> String {
    match (war.phase, war.battle.round) {
        (Phase::Battle, 1) => format!("Battle {} begins", war.battle.number),
        (Phase::Battle, round) => {
            format!("Battle {}, after round {}", war.battle.number, round - 1)
        }
        _ => war.title(),
    }
}

fn caption(view: &View, layout: &Layout, names: &[String]) -> String {
    let war = &*view.war;
    let mut parts = vec![moment(war)];
    parts.extend(war.walls_stand().then(|| format!("The walls have {} points", war.battle.walls)));
    for (spot, _) in &layout.bands {
        let there = |side| war.army(side).filter(|id| war[*id].spot() == *spot).collect::<Vec<_>>();
        let groups = SIDES
            .into_iter()
            .map(|side| (war.side_name(side), there(side)))
            .filter(|(_, ids)| !ids.is_empty());
        let groups = groups.map(|(side, ids)| match layout.named {
            true => format!(
                "{} for {side}",
                list(ids.iter().map(|id| format!("{} {}", names[id.0], war[*id].blood)))
            ),
            false => format!("{} of {side}", ids.len()),
        });
        let groups = groups.collect::<Vec<_>>().join("; ");
        parts.extend(
            (!groups.is_empty()).then(|| format!("{}: {groups}", ground::name(war, *spot))),
        );
    }
    parts.join(". ") + "."
}

fn emblem(view: &View, id: SquadId) -> (Icon, u32) {
    let squad = &view.war[id];
    let icon = match (squad.status, view.known_arm(id)) {
        (Status::Dead, _) => Icon::Skull,
        _ if squad.is_ubar() => return (Icon::Crown, GOLD),
        (Status::Retreated | Status::Captured | Status::Scattered, _) => Icon::Failed,
        (_, Some(Arm::Infantry)) => Icon::Sword,
        (_, Some(Arm::Cavalry)) => Icon::Horse,
        (_, Some(Arm::Archers)) => Icon::Bow,
        (_, None) => Icon::Banner,
    };
    (icon, WHITE)
}

/// Those who can come to no harm are drawn pale.
fn livery(view: &View, id: SquadId) -> Livery {
    let livery = Livery::of(view.war[id].side.index());
    if view.war[id].status == Status::Fighting {
        livery
    } else {
        livery.coloured(colour::mix(livery.tint(), colour::STONE, 0.6))
    }
}

fn share(view: &View, id: SquadId) -> f64 {
    f64::from(view.war[id].blood) / f64::from(view.war[id].rank.size())
}

fn plate(map: &mut Canvas, view: &View, id: SquadId, name: &str, cell: Rect) {
    let (squad, livery) = (&view.war[id], livery(view, id));
    let plate = cell.inset(7.0);
    if view.me == Some(id) {
        map.rounded(cell.inset(-2.0), 18.0, Pen::fill(GOLD).edge(colour::INK, 3.0));
    }
    let ground = if squad.status == Status::Fighting { WHITE } else { colour::SAND };
    map.rounded(plate, 12.0, Pen::fill(ground).edge(livery.shade(), 4.0));
    let (upper, lower) = (plate.y + plate.height * 0.27, plate.y + plate.height * 0.71);
    let size = plate.height * 0.48;
    let badge = pt(plate.x + 8.0 + size / 2.0, lower);
    let (icon, tint) = emblem(view, id);
    map.marker(livery, badge, size, "");
    map.icon(icon, badge, size * 0.72, tint);

    let (left, right) = (plate.x + size + 14.0, plate.right() - 9.0);
    let lettering = Lettering::new(plate.height * 0.36).bold();
    map.text(
        pt(plate.x + 10.0, upper),
        name,
        lettering.left().within(plate.width - 20.0).least(22.0),
    );
    if squad.status == Status::Fighting {
        let points = map.text(
            pt(right, lower),
            &squad.blood.to_string(),
            lettering.right().within((right - left) / 2.0),
        );
        map.bar(
            Rect::new(left, lower - 11.0, points.x - left - 6.0, 22.0),
            share(view, id),
            livery.colour,
        );
    } else {
        let word =
            Lettering::new(plate.height * 0.29).italic().left().within(right - left).least(16.0);
        let points = if squad.is_free() { format!(", {}", squad.blood) } else { String::new() };
        map.text(pt(left, lower), &format!("{}{points}", squad.status.word()), word);
    }
    if squad.service.bled > 0 {
        let corner = pt(plate.right() + 4.0, plate.y - 10.0);
        map.pill(
            corner,
            &format!("−{}", squad.service.bled),
            Lettering::new(30.0).bold().right(),
            DANGER,
        );
    }
    heading(map, view, id, Rect { width: 48.0, ..plate }, 34.0);
}

/// The viewer's own is not picked out, so that one painting serves a hundred players.
fn marker(map: &mut Canvas, view: &View, id: SquadId, cell: Rect) {
    let (livery, size) = (livery(view, id), cell.height * 0.72);
    let centre = pt(cell.centre().x, cell.y + cell.height * 0.4);
    map.marker(livery, centre, size, &id.number().to_string());
    let (icon, tint) = emblem(view, id);
    if icon != Icon::Sword {
        map.icon(icon, centre + pt(size * 0.5, -size * 0.3), size * 0.52, tint);
    }
    map.bar(
        Rect::around(centre + pt(0.0, size * 0.63), size, size * 0.2),
        share(view, id),
        livery.colour,
    );
    heading(
        map,
        view,
        id,
        Rect::around(centre + pt(-size * 0.5, 0.0), 0.0, size * 0.5),
        size * 0.36,
    );
}

/// A pointer on the edge of a crossing squad, the way that it goes.
fn heading(map: &mut Canvas, view: &View, id: SquadId, around: Rect, size: f64) {
    let squad = &view.war[id];
    let Some(crossing) = squad.service.crossing else { return };
    let southward = (squad.side == SIDES[0]) == (crossing.to == Zone::EnemyLine);
    let (icon, y) = if southward {
        (Icon::Wedge, around.bottom() + 6.0)
    } else {
        (Icon::Triangle, around.y - 6.0)
    };
    map.icon(icon, pt(around.centre().x, y), size, GOLD);
}

/// Where a squad's last attack starts and ends.
fn blow(view: &View, layout: &Layout, id: SquadId) -> Option<[Point; 2]> {
    let cell = layout.cells[id.0];
    let walls = layout.bands.iter().find(|(spot, _)| *spot == Spot::Wall);
    let target = match (view.war[id].service.struck, walls) {
        (Some(Target::Squad(enemy)), _) => layout.cells[enemy.0],
        (Some(Target::Walls), Some((_, band))) => Rect { x: cell.x, width: cell.width, ..*band },
        _ => return None,
    };
    // Each side keeps to its own half of a cell's edge, so that two who strike each other show two
    // arrows.
    let southward = target.y > cell.y;
    let edge = |from: Rect, lower: bool, toward: Rect| {
        let lean = ((toward.centre().x - from.centre().x) * 0.08)
            .clamp(-from.width * 0.3, from.width * 0.3);
        let lane = from.width * if southward { -0.14 } else { 0.14 };
        pt(from.centre().x + lane + lean, if lower { from.bottom() - 5.0 } else { from.y + 5.0 })
    };
    Some([edge(cell, southward, target), edge(target, !southward, cell)])
}
