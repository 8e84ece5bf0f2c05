//! Where each town, name and army stands on a sheet, before anything is drawn.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{Layout, Positions};
use crate::rules::kit::canvas::{BODY, Icon, Lettering, Livery, Point, Rect, pt};
use crate::rules::kit::chart::Plot;
use crate::rules::tsuke::state::{Board, Leg, Plan, Spot, Team, TownId};
use crate::rules::tsuke::view::View;

pub fn livery(board: &Board, team: Team) -> Livery {
    Livery::of(team.index()).coloured(board.colour(team))
}

/// A road, with its days.
pub type Stretch = (Point, Point, u8);

/// How far a point is from a road.
pub fn distance_to(point: Point, &(a, b, _): &Stretch) -> f64 {
    let along = (point - a).dot(b - a) / (b - a).dot(b - a).max(1.0);
    point.distance(a.towards(b, along.clamp(0.0, 1.0)))
}

pub struct Scene<'a> {
    pub view: &'a View,
    pub board: &'a Board,
    pub area: Rect,
    pub plot: Plot<'a>,
    /// Multiplies every size.
    pub scale: f64,
    /// On a card, where the unit that the buttons order is.
    pub focus: Option<Spot>,
    /// On a card, some lie off the sheet.
    at: Positions,
    pub roads: Vec<Stretch>,
    /// The names that have had to leave their usual place.
    moved_names: BTreeMap<TownId, Rect>,
    /// The towns in which the sides have changed corners.
    turned: BTreeSet<TownId>,
    /// Each army's marker, and its troops.
    pub armies: BTreeMap<(Team, Spot), (Rect, u32)>,
    /// The boxes of the towns, their names and the armies.
    pub taken: Vec<Rect>,
}

impl<'a> Scene<'a> {
    pub fn new(view: &'a View, layout: Layout, focus: Option<Spot>) -> Self {
        let Layout { area, at, chart, scale } = layout;
        let (board, mut roads) = (&view.board, Vec::new());
        for (town, a) in &at {
            let own = board.land[*town].roads.iter().filter(|(next, _)| next > town);
            roads.extend(own.filter_map(|(next, days)| Some((*a, *at.get(next)?, *days))));
        }
        let (armies, taken, turned) = (BTreeMap::new(), Vec::new(), turned(board, &at));
        let place = |town: usize| at.get(&TownId(town as u16)).copied();
        let (plot, moved_names) =
            (Plot::new(&board.land.chart, chart, area, place), BTreeMap::new());
        let mut scene = Self {
            view,
            board,
            area,
            plot,
            scale,
            focus,
            at,
            roads,
            moved_names,
            turned,
            armies,
            taken,
        };
        if board.land.chart.is_pinned() {
            scene.move_names();
        }
        let boxes = scene.towns().flat_map(|(town, point)| {
            let (_, size) = scene.icon(town);
            [Rect::around(point, size, size), scene.name_box(town, point)]
        });
        scene.taken = boxes.collect();
        let of = |team| board.armies(team).into_iter().map(move |(spot, n)| (spot, team, n));
        let mut armies: Vec<_> = Team::BOTH.into_iter().flat_map(of).collect();
        // Those in towns come first, since they have no choice of place.
        armies.sort_unstable();
        for (spot, team, troops) in armies {
            scene.place_army(team, spot, troops);
        }
        scene
    }

    /// Those that are on the sheet.
    pub fn towns(&self) -> impl Iterator<Item = (TownId, Point)> {
        self.at.iter().map(|(town, point)| (*town, *point)).filter(|it| self.area.contains(it.1))
    }

    pub fn icon(&self, town: TownId) -> (Icon, f64) {
        let (icon, size) = match &self.board.land {
            land if town == land.capital => (Icon::Pagoda, 68.0),
            land if land[town].village => (Icon::Village, 40.0),
            _ => (Icon::Town, 54.0),
        };
        (icon, size * self.scale)
    }

    /// Text that is too wide shrinks on a map, which can be enlarged, and is cut short on a card.
    pub fn lettering(&self, size: f64, within: f64) -> Lettering {
        let lettering = Lettering::new(size * self.scale).within(within * self.scale);
        if self.focus.is_some() { lettering.least(size * self.scale) } else { lettering }
    }

    pub fn name_lettering(&self, town: TownId) -> Lettering {
        match self.icon(town).0 {
            Icon::Pagoda => self.lettering(BODY + 4.0, 215.0).serif(),
            Icon::Village => self.lettering(BODY, 215.0).italic(),
            _ => self.lettering(BODY, 215.0).bold(),
        }
    }

    /// Below the town, unless the sheet ends there.
    pub fn name_box(&self, town: TownId, point: Point) -> Rect {
        if let Some(moved) = self.moved_names.get(&town) {
            return *moved;
        }
        let width = self.name_lettering(town).width(self.board.town(town));
        let height = BODY * self.scale;
        let drop = (self.icon(town).1 + height) / 2.0;
        let fits = point.y + drop + height / 2.0 < self.area.bottom();
        let drop = if fits { drop } else { -drop };
        self.on_sheet(point + pt(0.0, drop), width, height)
    }

    /// Pinned towns may be too close for every name to stand below its own.
    fn move_names(&mut self) {
        let towns: Vec<(TownId, Point)> = self.towns().collect();
        let body = |&(town, point): &(TownId, Point)| {
            Rect::around(point, self.icon(town).1, self.icon(town).1)
        };
        let mut taken: Vec<Rect> = towns.iter().map(body).collect();
        for team in Team::BOTH {
            let camps = self.board.armies(team).into_iter();
            let corners = camps.filter_map(|(spot, _)| self.corner(team, spot.town()?));
            taken.extend(corners.map(|at| Rect::around(at, 54.0 * self.scale, 54.0 * self.scale)));
        }
        for (town, point) in towns {
            let (usual, size) = (self.name_box(town, point), self.icon(town).1);
            let step = pt(size + usual.width + 16.0, size + usual.height) * 0.5;
            let sides = [(0.0, -1.0), (1.0, 0.3), (-1.0, 0.3), (0.5, 1.0), (-0.5, 1.0)];
            let others = sides.map(|(x, y)| {
                self.on_sheet(point + pt(x * step.x, y * step.y), usual.width, usual.height)
            });
            let hidden = |name: &Rect| {
                let shared = taken.iter().map(|other| other.moved(|corner| name.nearest(corner)));
                shared.map(|part| (part.width * part.height / 100.0) as u32).sum::<u32>()
            };
            let best = [usual].into_iter().chain(others).min_by_key(hidden).unwrap_or(usual);
            taken.push(best.inset(-4.0));
            self.moved_names.insert(town, best);
        }
    }

    fn on_sheet(&self, centre: Point, width: f64, height: f64) -> Rect {
        let sheet = self.area.inset(8.0);
        let centres = Rect::around(sheet.centre(), sheet.width - width, sheet.height - height);
        Rect::around(centres.nearest(centre), width, height)
    }

    /// It may lie off the sheet.
    pub fn point(&self, spot: Spot) -> Option<Point> {
        match spot {
            Spot::Town(town) => self.at.get(&town).copied(),
            Spot::Road(leg) => self.ends(leg).map(|(from, to)| from.towards(to, share(leg))),
            Spot::Nowhere => None,
        }
    }

    pub fn point_on_sheet(&self, spot: Spot) -> Option<Point> {
        self.point(spot).filter(|point| self.area.contains(*point))
    }

    pub fn ends(&self, leg: Leg) -> Option<(Point, Point)> {
        Some((*self.at.get(&leg.from)?, *self.at.get(&leg.to)?))
    }

    /// Where a side's troops stand in a town: as a rule the Prince's left, and the Lord's right.
    pub fn corner(&self, team: Team, town: TownId) -> Option<Point> {
        let is_left = (team == Team::Prince) != self.turned.contains(&town);
        Some(*self.at.get(&town)? + pt(if is_left { -47.0 } else { 47.0 }, -24.0) * self.scale)
    }

    /// How many towns, names and armies a box would cover.
    pub fn covered(&self, rect: Rect) -> usize {
        self.taken.iter().filter(|taken| taken.overlaps(rect)).count()
    }

    /// An army on a road stands on it where there is room, and else beside it.
    fn place_army(&mut self, team: Team, spot: Spot, troops: u32) {
        let Some(point) = self.point_on_sheet(spot) else { return };
        let size = self.scale * if troops < 100 { 54.0 } else { 68.0 };
        let mut places = Vec::new();
        if let Spot::Road(leg) = spot
            && let Some((from, to)) = self.ends(leg)
        {
            let ahead = (to - from).unit() * size;
            for aside in [0.0, 0.55, -0.55, 1.05, -1.05] {
                let shifts = [0.0, 0.3, -0.3];
                places.extend(shifts.map(|on| point + ahead * on + ahead.across() * aside));
            }
        } else {
            places.extend(spot.town().and_then(|town| self.corner(team, town)));
        }
        let boxes = places.into_iter().map(|place| self.on_sheet(place, size, size));
        if let Some(marker) = boxes.min_by_key(|rect| self.covered(rect.inset(3.0))) {
            self.taken.push(marker);
            self.armies.insert((team, spot), (marker, troops));
        }
    }
}

/// The towns where an order's arrow would pass under the enemy's troops, and seem to be theirs.
fn turned(board: &Board, at: &Positions) -> BTreeSet<TownId> {
    let passes_enemy = |plan: &Plan| {
        let town =
            board.spot_of(plan.unit).town().filter(|it| board.holds(plan.team.enemy(), *it))?;
        let (from, march) = (at.get(&town)?, plan.act.route()?);
        let goes_right = at.get(&board.land.first_leg(town, march.to)?.to)?.x > from.x;
        (goes_right == (plan.team == Team::Prince)).then_some(town)
    };
    board.plans.iter().filter_map(passes_enemy).collect()
}

/// How far along its road a traveller is drawn.
fn share(leg: Leg) -> f64 {
    (f64::from(leg.gone) / f64::from(leg.days.max(1))).clamp(0.35, 0.62)
}
