//! Armies as markers, and characters and encounters as plates with their names.

use std::collections::BTreeMap;

use super::scene::{Scene, livery};
use crate::rules::kit::canvas::{Canvas, Key, Pen, colour};
use crate::rules::tsuke::state::{Person, Spot, Team};
use crate::rules::tsuke::text;
use crate::rules::tsuke::view::View;

const MAX_NAMES: usize = 2;
/// More plates than this would only hide each other.
const MAX_PLATES: usize = 120;
/// For so many days an enemy is shown where they were last seen.
const MEMORY: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Plate {
    Present(Team),
    LastSeen(Team),
    Encounter,
    Hostile,
}

pub fn armies(scene: &Scene, map: &mut Canvas) {
    for (&(team, _), (marker, troops)) in &scene.armies {
        map.marker(livery(scene.board, team), marker.centre(), marker.width, &troops.to_string());
    }
}

/// How and where someone is shown, if at all.
fn plate(view: &View, person: &Person) -> Option<(Plate, Spot)> {
    let board = &view.board;
    let Some(team) = person.team else {
        return Some((if person.hostile { Plate::Hostile } else { Plate::Encounter }, person.spot));
    };
    let Some(seen) = view.sighting(person).filter(|seen| !seen.now) else {
        return board.follows(person).is_none().then_some((Plate::Present(team), person.spot));
    };
    let days = board.day.saturating_sub(seen.day);
    let spot = match seen.spot {
        Spot::Road(leg) if leg.left() <= days => Spot::Town(leg.to),
        spot => spot,
    };
    // Followers go where their army has been seen to go, and the beaten flee as the report says.
    let has_moved_on = person.is_follower()
        || view.has_eyes_at(spot)
        || board.troops_at(team.enemy(), spot) > 0 && board.troops_at(team, spot) == 0;
    (days <= MEMORY && !has_moved_on).then_some((Plate::LastSeen(team), spot))
}

/// Characters are in their side's colour, and encounters in white or black.
pub fn plates(scene: &Scene, map: &mut Canvas) {
    let (mut groups, scale) = (BTreeMap::<_, Vec<&Person>>::new(), scene.scale);
    for person in scene.board.people.iter().filter(|person| person.is_active()) {
        if let Some(key) = plate(scene.view, person) {
            groups.entry(key).or_default().push(person);
        }
    }
    let groups = groups.into_iter().filter_map(|((kind, spot), group)| {
        let army = if let (Plate::Present(team), Spot::Road(_)) = (kind, spot) {
            scene.armies.get(&(team, spot)).map(|(marker, _)| marker.centre())
        } else {
            None
        };
        Some((kind, army.or(scene.point_on_sheet(spot))?, group))
    });
    for (kind, point, group) in groups.take(MAX_PLATES) {
        let (ground, meaning) = match kind {
            Plate::Present(team) => (livery(scene.board, team).shade(), None),
            Plate::LastSeen(team) => (livery(scene.board, team).tint(), Some(text::map::LAST_SEEN)),
            Plate::Encounter => (colour::WHITE, Some(text::map::ENCOUNTER)),
            Plate::Hostile => (colour::INK, Some(text::map::HOSTILE)),
        };
        let (room, lettering) = (28.0 * scale, scene.lettering(27.0, 240.0).bold());
        let plate = map.label_pill(point, room, &names(kind, group), lettering, ground);
        let edge = plate.nearest(point);
        if edge.distance(point) > room + 12.0 * scale {
            let ends = [plate.inset(6.0).nearest(point), point + (edge - point).unit() * room];
            map.line(&ends, Pen::line(colour::INK, 3.0 * scale));
        }
        if let Some(meaning) = meaning {
            map.key(Key::Swatch(Pen::fill(ground).edge(colour::INK, 2.0)), meaning);
        }
    }
}

/// "Yotaro, Jubei +2".
fn names(kind: Plate, mut group: Vec<&Person>) -> String {
    group.sort_by_key(|person| person.seniority());
    let shown = group.iter().filter(|it| !it.is_follower()).count().clamp(1, MAX_NAMES);
    let names: Vec<&str> = group[..shown].iter().map(|person| person.name.short.as_str()).collect();
    let more =
        if group.len() > shown { format!(" +{}", group.len() - shown) } else { String::new() };
    let mark = match kind {
        Plate::LastSeen(_) => "?",
        Plate::Hostile => "!",
        Plate::Present(_) | Plate::Encounter => "",
    };
    format!("{}{more}{mark}", names.join(", "))
}
