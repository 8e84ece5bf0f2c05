//! The land itself: provinces, coast and barriers.

use crate::rules::kit::canvas::{
    self, Canvas, Icon, Key, Pen, Point, Rect, Region, WIDTH, colour, pt,
};
use crate::rules::kit::chart::{self, Plot};
use crate::rules::kit::ids::Id;
use crate::rules::rokugan::state::{Land, Phase, ProvinceId, Public, Terrain};
use crate::rules::rokugan::text::map::legend;
use crate::rules::seam::SideId;

const MARGIN: f64 = 115.0;
/// A phone shrinks a taller picture to fit, so taller land is squeezed to this. Names need width,
/// not height.
const TALLEST: f64 = 1025.0;
/// A close-up is 4:3, unless it needs more height.
const CLOSE_UP_HEIGHT: f64 = 900.0;
const MAX_ZOOM: f64 = 1.5;
/// The room that a province's name and armies need around its middle.
const ELBOW_ROOM: Point = pt(125.0, 80.0);
/// Darker than any clan's land, so that it differs by more than hue.
const DEEP_SEA: u32 = 0x3F6C88;
/// A shared edge shorter than this is too short to be seen as a border.
const SLIVER: f64 = 24.0;
const ROAD: Pen = Pen::line(colour::FADED, 6.0).dotted();
/// More roads than this are thin and plain: their dots would hide the land, and be slow to paint.
const MAX_DOTTED_ROADS: usize = 80;
const THIN_ROAD: Pen = Pen::line(colour::ROAD, 1.0);
/// How strongly a scenario's picture shows.
const PICTURE: f64 = 0.85;
/// How much of it is hidden by the land of a clan that plays, and by other land.
const HELD_TINT: f64 = 0.8;
const IDLE_TINT: f64 = 0.3;
const CLOSED: Pen = Pen::line(colour::INK, 11.0);

pub struct Ground<'a> {
    land: &'a Land,
    shown: Vec<ProvinceId>,
    /// One for each province shown, and then the sea's.
    regions: Vec<Region>,
    pub height: f64,
    /// Where all of the scenario's chart would lie.
    chart: Rect,
    /// How much a close-up is enlarged.
    pub zoom: Option<f64>,
    /// Those that a close-up cuts off, which get no name and no armies.
    cut_off: Vec<ProvinceId>,
}

/// An edge between two provinces that no army can cross.
struct ClosedEdge<'a> {
    line: &'a [Point],
    /// Its barrier's place in the scenario.
    barrier: Option<usize>,
}

/// What the provinces are cut around.
struct Sites {
    points: Vec<Point>,
    height: f64,
    /// How far a province may reach from its site.
    reach: f64,
    chart: Rect,
}

fn point([x, y]: [i32; 2]) -> Point {
    pt(x.into(), y.into())
}

fn coordinates(land: &Land, at: ProvinceId) -> Option<Point> {
    land.province(at).spot.map(point)
}

/// The borders among these provinces, by their positions in the list.
fn borders(land: &Land, shown: &[ProvinceId]) -> Vec<(usize, usize, f64)> {
    let mut roads = Vec::new();
    for (from, at) in shown.iter().enumerate() {
        let ends = land.neighbours(*at).iter().filter_map(|to| shown.binary_search(to).ok());
        roads.extend(ends.filter(|to| from < *to).map(|to| (from, to, 1.0)));
    }
    roads
}

/// Every province, with how far across and down the chart it lies.
pub fn pins(land: &Land) -> Vec<(String, [f64; 2])> {
    let all: Vec<ProvinceId> = land.province_ids().collect();
    let given: Vec<_> = all.iter().map(|at| coordinates(land, *at)).collect();
    let names = land.provinces.iter().map(|province| province.name.clone());
    names.zip(land.chart.shares(&given, &borders(land, &all))).collect()
}

fn length(line: &[Point]) -> f64 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

fn road_pen(roads: &[[Point; 2]]) -> Pen {
    if roads.len() > MAX_DOTTED_ROADS { THIN_ROAD } else { ROAD }
}

impl<'a> Ground<'a> {
    pub fn new(land: &'a Land, shown: Vec<ProvinceId>) -> Self {
        let spots: Option<Vec<Point>> = shown.iter().map(|at| coordinates(land, *at)).collect();
        let drawn =
            spots.filter(|spots| Rect::holding(spots).width + Rect::holding(spots).height > 0.0);
        let Sites { points, height, reach, chart } = match drawn {
            _ if land.chart.is_pinned() => Self::pinned(land, &shown),
            Some(spots) => Self::scaled(land, &spots),
            None => Self::laid_out(land, &shown),
        };
        let sheet = Rect::new(0.0, 0.0, WIDTH, height);
        let frame =
            if land.chart.is_pinned() { chart.moved(|it| sheet.nearest(it)) } else { sheet };
        let mut regions = canvas::regions(&points, frame, reach);
        // The middle of a province's area may be off its pin, or under water.
        if land.chart.is_pinned() || land.chart.has_water() {
            regions.iter_mut().zip(points).for_each(|(region, site)| region.centre = site);
        }
        // Squeezed after they are cut, so that the same provinces touch.
        let squeeze = (TALLEST / height).min(1.0);
        regions.iter_mut().for_each(|region| region.squeeze(squeeze));
        Self {
            land,
            shown,
            regions,
            height: height.min(TALLEST).round(),
            chart: chart.moved(|point| pt(point.x, point.y * squeeze)),
            zoom: None,
            cut_off: Vec::new(),
        }
    }

    /// Fills the sheet with these provinces, and whatever lies between them.
    pub fn zoom_in(&mut self, focus: &[ProvinceId]) {
        let centres: Vec<Point> = focus.iter().filter_map(|at| self.centre(*at)).collect();
        let bounds = Rect::holding(&centres);
        let need = pt(bounds.width, bounds.height) + ELBOW_ROOM * 2.0;
        let zoom = (WIDTH / need.x).min(CLOSE_UP_HEIGHT / need.y).clamp(1.0, MAX_ZOOM);
        let height = (need.y * zoom).max(CLOSE_UP_HEIGHT).min(self.height * zoom);
        // A multiple of 5 is a whole number of pixels on a card.
        let height = (height / 5.0).floor() * 5.0;
        let size = pt(WIDTH, height) * (1.0 / zoom);
        let corners = Rect::new(0.0, 0.0, WIDTH - size.x, (self.height - size.y).max(0.0));
        let corner = corners.nearest(bounds.centre() - size * 0.5);
        for region in &mut self.regions {
            let borders = region.borders.iter_mut().flat_map(|border| &mut border.line);
            for point in borders.chain(&mut region.outline).chain([&mut region.centre]) {
                *point = (*point - corner) * zoom;
            }
        }
        self.chart = self.chart.moved(|point| (point - corner) * zoom);
        (self.height, self.zoom) = (height, Some(zoom));
        let clear = Rect::around(self.area().centre(), WIDTH - 200.0, height - 100.0);
        let edge =
            self.provinces().filter(|(at, it)| !clear.contains(it.centre) && !focus.contains(at));
        self.cut_off = edge.map(|(at, _)| at).collect();
    }

    fn pinned(land: &Land, shown: &[ProvinceId]) -> Sites {
        let sheet = land.chart.sheet(TALLEST);
        let places: Vec<usize> = shown.iter().map(|at| at.index()).collect();
        let chart = if shown.len() < land.provinces.len() {
            land.chart.around(&places, sheet, ELBOW_ROOM)
        } else {
            land.chart.within(sheet)
        };
        let pin = |at: &usize| sheet.inset(20.0).nearest(land.chart.pin(*at, chart));
        let mut points: Vec<Point> = places.iter().map(pin).collect();
        canvas::spread(&mut points, 60.0, sheet.inset(20.0));
        let held = Rect::holding(&points).inset(-MARGIN);
        let reach = (held.width * held.height / points.len() as f64).sqrt() * 0.75;
        Sites { points, height: sheet.height, reach, chart }
    }

    /// The scenario's own coordinates, brought to the sheet. With a sea, the land runs off the
    /// sheet elsewhere.
    fn scaled(land: &Land, spots: &[Point]) -> Sites {
        let sea = land.sea.iter().copied().map(point);
        let bounds = Rect::holding(spots);
        let scale =
            ((WIDTH - 2.0 * MARGIN) / bounds.width.max(1.0)).min(1250.0 / bounds.height.max(1.0));
        let height = (bounds.height * scale + 1.6 * MARGIN).max(500.0);
        let sheet = Rect::new(0.0, 0.0, WIDTH, height);
        let place = |spot: Point| sheet.centre() + (spot - bounds.centre()) * scale;
        let mut sites: Vec<Point> = spots.iter().copied().map(place).collect();
        canvas::spread(&mut sites, 90.0, sheet.inset(60.0));
        let reach = (WIDTH * height / sites.len() as f64).sqrt();
        sites.extend(sea.map(place).filter(|site| sheet.inset(-reach).contains(*site)));
        let reach = if sites.len() > spots.len() { reach * 1.6 } else { reach * 0.8 };
        let all = chart::extent(land.province_ids().filter_map(|at| coordinates(land, at)));
        Sites { points: sites, height, reach, chart: all.moved(place) }
    }

    fn laid_out(land: &Land, shown: &[ProvinceId]) -> Sites {
        let height = (600.0 + 24.0 * shown.len() as f64).min(1400.0);
        let reach = (WIDTH * height / shown.len() as f64).sqrt().min(330.0) * 0.7;
        let frame = Rect::new(0.0, 0.0, WIDTH, height).inset(reach.max(MARGIN));
        let mut sites = canvas::lay_out(shown.len(), &borders(land, shown), frame);
        canvas::spread(&mut sites, reach, frame);
        Sites { points: sites, height, reach, chart: Rect::new(0.0, 0.0, WIDTH, height) }
    }

    pub fn plot(&self) -> Plot<'a> {
        let place = |at: usize| self.centre(ProvinceId::from_index(at)?);
        Plot::new(&self.land.chart, self.chart, self.area(), place)
    }

    pub fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, WIDTH, self.height)
    }

    fn provinces(&self) -> impl Iterator<Item = (ProvinceId, &Region)> {
        self.shown.iter().copied().zip(&self.regions)
    }

    /// The provinces that have room for a name and armies.
    pub fn in_view(&self) -> impl Iterator<Item = (ProvinceId, &Region)> {
        self.provinces().filter(|(at, _)| !self.cut_off.contains(at))
    }

    pub fn centre(&self, at: ProvinceId) -> Option<Point> {
        self.shown.binary_search(&at).ok().map(|index| self.regions[index].centre)
    }

    /// The edges that two provinces share, each once.
    fn edges(&self) -> impl Iterator<Item = (ProvinceId, ProvinceId, &[Point])> {
        self.provinces().flat_map(move |(at, region)| {
            let inland = region
                .borders
                .iter()
                .filter_map(|it| Some((*self.shown.get(it.with?)?, &it.line[..])));
            inland.filter(move |(other, _)| at < *other).map(move |(other, line)| (at, other, line))
        })
    }

    fn closed_edges(&self) -> Vec<ClosedEdge<'_>> {
        let closed = self.edges().filter(|(a, b, _)| !self.land.touches(*a, *b));
        closed
            .map(|(a, b, line)| ClosedEdge {
                line,
                barrier: self.land.barriers.iter().position(|it| it.separates(a, b)),
            })
            .collect()
    }

    /// Borders between provinces that the drawing could not bring together.
    fn roads(&self) -> Vec<[Point; 2]> {
        let shared: Vec<_> = self
            .edges()
            .filter(|(.., line)| length(line) >= SLIVER)
            .map(|(a, b, _)| (a, b))
            .collect();
        let borders =
            self.shown.iter().flat_map(|a| self.land.neighbours(*a).iter().map(move |b| (*a, *b)));
        let apart = borders.filter(|(a, b)| a < b && !shared.contains(&(*a, *b)));
        apart.filter_map(|(a, b)| Some([self.centre(a)?, self.centre(b)?])).collect()
    }

    pub fn paint(
        &self,
        canvas: &mut Canvas,
        public: &Public,
        owner: impl Fn(ProvinceId) -> Option<SideId>,
    ) {
        let borders = self.provinces().flat_map(|(_, region)| &region.borders);
        let coast =
            borders.filter(|border| border.with.is_none_or(|other| other >= self.shown.len()));
        let on_sheet =
            |line: &&[Point]| line.iter().any(|point| self.area().inset(1.0).contains(*point));
        let coast: Vec<&[Point]> = coast.map(|border| &border.line[..]).filter(on_sheet).collect();
        let plot = self.plot();
        plot.ground(canvas, PICTURE, |canvas| self.paint_sea(canvas, &coast));
        for (at, region) in self.provinces() {
            if !Rect::holding(&region.outline).overlaps(self.area()) {
                continue;
            }
            let (pen, tint) = match owner(at) {
                Some(clan) if public.played.has(clan) => {
                    (Pen::land(public.livery(clan)), HELD_TINT)
                }
                // In the lobby every clan has its colours, and the picture should still be seen.
                Some(clan) if public.phase == Phase::Lobby => {
                    (Pen::land(public.livery(clan)), (HELD_TINT + IDLE_TINT) / 2.0)
                }
                Some(clan) => {
                    (Pen::fill(colour::mix(colour::SAND, public.colour(clan), 0.08)), IDLE_TINT)
                }
                None => (Pen::fill(colour::PAPER), IDLE_TINT),
            };
            canvas
                .polygon(&region.outline, if plot.has_picture() { pen.opacity(tint) } else { pen });
        }
        if plot.has_picture() {
            // A pale edge, so that borders show on a dark picture too.
            let edges = self.edges().map(|(.., line)| line).chain(coast.iter().copied());
            canvas.lines(edges, Pen::line(colour::PAPER, 8.0));
        }
        let (inner, fronts): (Vec<_>, Vec<_>) =
            self.edges().partition(|(a, b, _)| owner(*a) == owner(*b));
        canvas.lines(inner.iter().map(|(.., line)| line), Pen::line(colour::FADED, 2.5));
        canvas.lines(fronts.iter().map(|(.., line)| line), Pen::line(colour::INK, 5.0));
        canvas.lines(&coast, Pen::line(colour::INK, 3.0));
        plot.water(canvas);
        let roads = self.roads();
        canvas.lines(&roads, road_pen(&roads));
        self.paint_closed_edges(canvas);
    }

    fn paint_sea(&self, canvas: &mut Canvas, coast: &[&[Point]]) {
        canvas.rect(self.area(), Pen::fill(DEEP_SEA));
        for (width, pale) in [(46.0, 0.12), (20.0, 0.3)] {
            canvas.lines(coast, Pen::line(colour::mix(DEEP_SEA, colour::WHITE, pale), width));
        }
        for sea in self.regions.iter().skip(self.shown.len()).filter(|sea| !sea.outline.is_empty())
        {
            if self.area().inset(50.0).contains(sea.centre) {
                canvas.icon(Icon::Waves, sea.centre, 52.0, colour::SEA);
            }
        }
        if self.land.chart.has_picture() {
            let land = self.provinces().map(|(_, region)| &region.outline);
            canvas.polygons(land, Pen::fill(colour::PAPER));
        }
    }

    fn paint_closed_edges(&self, canvas: &mut Canvas) {
        let closed_edges = self.closed_edges();
        canvas.lines(
            closed_edges.iter().filter(|edge| edge.barrier.is_none()).map(|edge| edge.line),
            CLOSED,
        );
        let mut icons: Vec<(Point, usize)> = Vec::new();
        for (line, barrier) in
            closed_edges.iter().filter_map(|edge| Some((edge.line, edge.barrier?)))
        {
            canvas.lines(
                [line],
                Pen::line(colour::mix(self.icon_of(barrier).1, colour::INK, 0.45), 16.0),
            );
            let fine =
                line.windows(2).flat_map(|pair| [pair[0], pair[0].towards(pair[1], 0.5), pair[1]]);
            for point in fine {
                if icons.iter().all(|(other, _)| other.distance(point) > 28.0) {
                    icons.push((point, barrier));
                }
            }
        }
        icons.retain(|(point, _)| self.area().inset(-20.0).contains(*point));
        icons.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        for (point, barrier) in icons {
            let (icon, colour) = self.icon_of(barrier);
            canvas.icon(icon, point - pt(0.0, 4.0), 40.0, colour);
        }
    }

    /// A barrier's icon and colour. Every other range is snowy, so that the legend can tell two
    /// apart.
    fn icon_of(&self, barrier: usize) -> (Icon, u32) {
        let earlier = self.land.barriers[..barrier]
            .iter()
            .filter(|it| it.terrain == Terrain::Mountains)
            .count();
        match self.land.barriers[barrier].terrain {
            Terrain::Forest => (Icon::Tree, colour::FOREST),
            Terrain::Mountains => (Icon::Mountain, [colour::ROAD, colour::WHITE][earlier % 2]),
        }
    }

    pub fn legend(&self, canvas: &mut Canvas) {
        canvas.key(Key::Icon(Icon::Pagoda, colour::GOLD), legend::CAPITAL);
        for edge in self.closed_edges().iter().filter(|edge| length(edge.line) >= SLIVER) {
            match edge
                .barrier
                .map(|barrier| (self.icon_of(barrier), &self.land.barriers[barrier].name))
            {
                Some(((icon, colour), name)) => canvas.key(Key::Icon(icon, colour), name),
                None => canvas.key(Key::Line(CLOSED), legend::CLOSED),
            }
        }
        let roads = self.roads();
        if !roads.is_empty() {
            canvas.key(Key::Line(road_pen(&roads)), legend::ROAD);
        }
        if self.shown.len() < self.land.provinces.len() {
            canvas.note(legend::PART);
        }
    }
}
