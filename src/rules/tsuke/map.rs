//! The map of the province, as one viewer knows it.

use std::collections::{BTreeMap, BTreeSet};

use super::state::{Act, Board, Control, Person, Spot, Team, TownId, Unit};
use super::view::View;
use super::{Tsuke, text};
use crate::rules::kit::canvas::{
    self, Arrow, BODY, Canvas, Icon, Key, LARGE, Lettering, Livery, Pen, Point, Rect, SMALL,
    colour, pt,
};
use crate::rules::kit::graph;
use crate::rules::seam::{Drawing, Refusal};
use crate::rules::skeleton::Draw;

/// More places than this cannot be read on a phone, so the nearest are drawn.
const MAX_TOWNS: usize = 40;
const MAX_NAMES: usize = 3;
/// More dashed arrows, or plates with names, than this would only hide each other.
const MAX_MARKS: usize = 120;

fn livery(team: Team) -> Livery {
    Livery::of(team.index())
}

struct MapPainter<'a> {
    view: &'a View,
    board: &'a Board,
    map: Canvas,
    at: BTreeMap<TownId, Point>,
}

impl Draw for Tsuke {
    fn map(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
        let (board, land) = (&view.board, &view.board.land);
        let home = view
            .player()
            .map(|player| player.plays)
            .or(view.team().map(|team| board.leader(team).id));
        let home =
            home.and_then(|id| board[id].spot.next_town()).map_or(land.capital, |(town, _)| town);
        let centre = near.map(|name| land.find(name)).transpose()?.unwrap_or(home);
        let towns = graph::nearest(land.ids(), MAX_TOWNS, |town| land.days(centre, town));
        let height = if towns.len() > 9 { 1300.0 } else { 820.0 };
        let map = Canvas::new(&land.name, &text::map::subtitle(view), height);
        let area = map.area();
        let at = positions(
            board,
            &towns,
            Rect::new(115.0, 105.0, area.width - 230.0, area.height - 215.0),
        );
        let mut painter = MapPainter { view, board, map, at };
        painter.scenery();
        painter.roads();
        painter.towns();
        painter.orders();
        painter.armies();
        painter.names();
        painter.people();
        if towns.len() < land.towns.len() {
            painter.map.note(&text::map::excerpt_note(MAX_TOWNS, board.town(centre)));
        }
        painter.map.note(&text::map::tally(board));
        Ok(painter.map.finish(&text::map::caption(view)))
    }
}

fn positions(board: &Board, towns: &[TownId], frame: Rect) -> BTreeMap<TownId, Point> {
    let given: Option<Vec<Point>> = towns
        .iter()
        .map(|town| board.land[*town].at.map(|(x, y)| pt(x.into(), y.into())))
        .collect();
    let mut points = given.map(|points| canvas::fit(&points, frame)).unwrap_or_else(|| {
        let roads = towns.iter().enumerate().flat_map(|(from, town)| {
            let roads = board.land[*town].roads.iter().filter(move |(next, _)| next > town);
            roads.filter_map(move |(next, days)| {
                Some((from, towns.binary_search(next).ok()?, f64::from(*days).sqrt()))
            })
        });
        canvas::lay_out(towns.len(), &roads.collect::<Vec<_>>(), frame)
    });
    canvas::spread(&mut points, 130.0, frame);
    towns.iter().copied().zip(points).collect()
}

/// How far a point is from a stretch of road.
fn distance_to(point: Point, (a, b): (Point, Point)) -> f64 {
    let along = (point - a).dot(b - a) / (b - a).dot(b - a).max(1.0);
    point.distance(a.towards(b, along.clamp(0.0, 1.0)))
}

impl MapPainter<'_> {
    fn stretches(&self) -> Vec<(Point, Point, u8)> {
        let from = |(town, a): (&TownId, &Point)| {
            let roads = self.board.land[*town].roads.iter().filter(|(next, _)| next > town);
            roads
                .filter_map(|(next, days)| Some((*a, *self.at.get(next)?, *days)))
                .collect::<Vec<_>>()
        };
        self.at.iter().flat_map(from).collect()
    }

    fn point(&self, spot: Spot) -> Option<Point> {
        match spot {
            Spot::Town(town) => self.at.get(&town).copied(),
            Spot::Road(leg) => {
                let share = f64::from(leg.gone) / f64::from(leg.days.max(1));
                Some(self.at.get(&leg.from)?.towards(*self.at.get(&leg.to)?, share.clamp(0.3, 0.7)))
            }
            Spot::Nowhere => None,
        }
    }

    /// Woods and hills fill what the roads leave empty: mountains where the roads are slow.
    fn scenery(&mut self) {
        let (stretches, area) = (self.stretches(), self.map.area().inset(34.0));
        for cell in 0..21 * 24_u32 {
            let (column, row) = (cell % 21, cell / 21);
            let noise =
                cell.wrapping_mul(2_654_435_761).rotate_left(13).wrapping_mul(2_246_822_519) >> 8;
            let jitter = pt(f64::from(noise % 31), f64::from(noise / 31 % 25));
            let point = pt(f64::from(column * 56 + row % 2 * 22), f64::from(row * 54)) + jitter;
            let nearest = stretches
                .iter()
                .map(|(a, b, days)| (distance_to(point, (*a, *b)), *days))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let (room, days) = nearest.unwrap_or((100.0, 1));
            let is_open = room > 48.0
                && area.contains(point)
                && self.at.values().all(|town| town.distance(point) > 105.0);
            let (icon, size, shade) = match (days, noise / 775 % 10) {
                (3.., 0..=6) => (Icon::Mountain, 62.0, colour::STONE),
                (2, 0..=2) => (Icon::Hill, 50.0, colour::GRASS),
                (_, 0..=4) => (Icon::Tree, 38.0, colour::FOREST),
                _ => continue,
            };
            if is_open {
                self.map.scenery(icon, point, size, colour::mix(shade, colour::PAPER, 0.45));
            }
        }
    }

    fn roads(&mut self) {
        for (town, point) in &self.at {
            if let Control::Held(team) = self.board.control(*town) {
                self.map.circle(
                    *point,
                    66.0,
                    Pen::land(livery(team)).edge(livery(team).colour, 3.0),
                );
            }
        }
        let stretches = self.stretches();
        for &(a, b, _) in &stretches {
            self.map.line(&[a, b], Pen::line(colour::ROAD, 7.0));
        }
        for (a, b, days) in stretches.into_iter().filter(|(.., days)| *days > 1) {
            self.map.circle(
                a.towards(b, 0.5),
                20.0,
                Pen::fill(colour::PAPER).edge(colour::ROAD, 4.0),
            );
            self.map.text(a.towards(b, 0.5), &days.to_string(), Lettering::new(SMALL + 2.0).bold());
        }
        Team::BOTH
            .into_iter()
            .for_each(|team| self.map.key(Key::Side(livery(team)), &text::map::troops_key(team)));
        self.map.key(Key::Line(Pen::line(colour::ROAD, 7.0)), text::map::ROAD);
    }

    fn towns(&mut self) {
        for (&town, &point) in &self.at {
            let (icon, size, meaning) = match town {
                _ if town == self.board.land.capital => (Icon::Pagoda, 92.0, text::map::CAPITAL),
                _ if self.board.land[town].village => (Icon::Village, 50.0, text::map::VILLAGE),
                _ => (Icon::Town, 68.0, text::map::TOWN),
            };
            self.map.icon(
                icon,
                point,
                size,
                if icon == Icon::Pagoda { colour::GOLD } else { colour::WHITE },
            );
            self.map.key(
                Key::Icon(icon, if icon == Icon::Pagoda { colour::GOLD } else { colour::WHITE }),
                meaning,
            );
        }
    }

    /// Today's orders as solid arrows, and the rest of a march as dashed ones.
    fn orders(&mut self) {
        let board = self.board;
        let planned = board
            .plans
            .iter()
            .filter_map(|plan| Some((plan.team, board.spot_of(plan.unit), plan.act.route()?)));
        let is_free = |person: &&Person| {
            person.team.is_some_and(|team| board.plan(team, Unit::Person(person.id)).is_none())
        };
        let people = board
            .people
            .iter()
            .filter(is_free)
            .filter_map(|it| Some((it.team?, it.spot, it.bound?)));
        let columns = board
            .contingents
            .iter()
            .filter_map(|contingent| Some((contingent.team, contingent.spot, contingent.bound?)));
        let (mut drawn, mut dashed) = (BTreeSet::new(), 0);
        for (team, spot, march) in planned.chain(people).chain(columns) {
            if !drawn.insert((team, spot, march.to, march.attack)) {
                continue;
            }
            let Some((next, left)) = spot.next_town() else { continue };
            let way = board.land.way(next, march.to).map(Spot::Town);
            let stops: Vec<Spot> = [spot]
                .into_iter()
                .chain((left > 0).then_some(Spot::Town(next)))
                .chain(way)
                .collect();
            for (nth, pair) in stops.windows(2).enumerate() {
                let (Some(from), Some(to)) = (self.point(pair[0]), self.point(pair[1])) else {
                    continue;
                };
                // An army on a road has its own arrow, which everyone sees.
                if pair[0].town().is_none() && board.troops_at(team, spot) > 0 {
                    continue;
                }
                dashed += usize::from(nth > 0);
                if nth > 0 && dashed > MAX_MARKS {
                    break;
                }
                // A town's name stands below it, and must not hide the arrow's head.
                let short_of = if (from - to).unit().y > 0.45 { 92.0 } else { 44.0 };
                let arrow = Arrow::new(livery(team).colour).bent(0.2).clear(
                    if left > 0 && nth == 0 { 28.0 } else { 40.0 },
                    f64::min(short_of, from.distance(to) / 2.5),
                );
                let middle =
                    self.map.arrow(from, to, if nth == 0 { arrow } else { arrow.dashed() });
                self.map
                    .key(Key::Arrow(Arrow::new(livery(team).colour)), &text::map::order_key(team));
                if march.attack && pair[1] == Spot::Town(march.to) {
                    self.map.icon(Icon::Swords, middle, 46.0, colour::WHITE);
                }
            }
        }
        for plan in
            board.plans.iter().filter(|plan| matches!(plan.act, Act::Battle | Act::Duel { .. }))
        {
            if let Some(point) = self.point(board.spot_of(plan.unit)) {
                self.map.icon(Icon::Swords, point + pt(0.0, -62.0), 44.0, livery(plan.team).colour);
                self.map
                    .key(Key::Icon(Icon::Swords, livery(plan.team).colour), text::map::WILL_FIGHT);
            }
        }
    }

    fn armies(&mut self) {
        for team in Team::BOTH {
            for (spot, troops) in self.board.armies(team) {
                let Some(point) = self.point(spot) else { continue };
                let size = if troops < 10 { 56.0 } else { 68.0 };
                let point = match spot {
                    Spot::Road(leg) => {
                        let ahead = self
                            .point(Spot::Town(leg.to))
                            .map_or(point, |to| point + (to - point).unit() * 74.0);
                        self.map.arrow(point, ahead, Arrow::new(livery(team).colour));
                        point
                    }
                    _ => point + pt([-46.0, 46.0][team.index()], -36.0),
                };
                self.map.marker(livery(team), point, size, &troops.to_string());
            }
        }
    }

    fn names(&mut self) {
        for (&id, &point) in &self.at {
            let (town, is_capital) = (&self.board.land[id], id == self.board.land.capital);
            let (lettering, drop) = if is_capital {
                (Lettering::new(LARGE).serif(), 68.0)
            } else if town.village {
                (Lettering::new(BODY - 2.0).italic(), 44.0)
            } else {
                (Lettering::new(BODY).bold(), 54.0)
            };
            let below = point + pt(0.0, drop);
            self.map.text(below, &town.name, lettering.halo().within(215.0));
        }
    }

    /// Known characters as plates in their side's colour, and known encounters in gold or black.
    fn people(&mut self) {
        let (view, board) = (self.view, self.board);
        let is_recent = |person: &Person| {
            view.sighting(person)
                .is_none_or(|seen| seen.team.is_none() || seen.day + 3 >= board.day)
        };
        let is_shown = |it: &&Person| {
            it.is_active() && is_recent(it) && (it.team.is_none() || board.follows(it).is_none())
        };
        let mut groups: BTreeMap<_, Vec<&Person>> = BTreeMap::new();
        for person in board.people.iter().filter(is_shown) {
            let is_stale = person.team.is_some() && !view.sees_now(person);
            groups
                .entry((
                    person.team.is_none(),
                    is_stale,
                    person.spot,
                    person.team,
                    person.team.is_none() && person.hostile,
                ))
                .or_default()
                .push(person);
        }
        groups.retain(|(_, _, spot, ..), _| self.point(*spot).is_some());
        for ((_, is_stale, spot, team, hostile), mut group) in groups.into_iter().take(MAX_MARKS) {
            let Some(point) = self.point(spot) else { continue };
            group.sort_by_key(|person| person.seniority());
            let shown = if team.is_some() {
                group.iter().filter(|it| !it.is_follower()).count().clamp(1, MAX_NAMES)
            } else {
                1
            };
            let names: Vec<&str> =
                group.iter().take(shown).map(|person| person.name.short.as_str()).collect();
            let more = if group.len() > shown {
                format!(" +{}", group.len() - shown)
            } else {
                String::new()
            };
            let text = format!("{}{more}{}", names.join(", "), if is_stale { "?" } else { "" });
            let (ground, meaning) = match team {
                Some(team) if is_stale => (livery(team).tint(), Some(text::map::LAST_SEEN)),
                Some(team) => (livery(team).shade(), None),
                None if hostile => (colour::INK, Some(text::map::HOSTILE)),
                None => (colour::GOLD, Some(text::map::ENCOUNTER)),
            };
            let room =
                if spot.town().is_some_and(|town| !board.land[town].village) { 40.0 } else { 30.0 };
            let plate = self.map.label_pill(
                point,
                room,
                &text,
                Lettering::new(SMALL).bold().within(260.0),
                ground,
            );
            let edge = plate.nearest(point);
            if edge.distance(point) > room + 30.0 {
                let corner = plate.inset(6.0).nearest(point);
                self.map.line(
                    &[corner, point + (edge - point).unit() * room],
                    Pen::line(colour::INK, 3.0),
                );
            }
            if let Some(meaning) = meaning {
                self.map.key(Key::Swatch(Pen::fill(ground)), meaning);
            }
        }
    }
}
