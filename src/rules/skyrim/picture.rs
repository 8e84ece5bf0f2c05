//! The map as a picture: whole for the channel, and zoomed in for whoever is playing the turn.

use std::ops::Range;

use super::View;
use super::model::{Hold, Map, Sector, Terrain, War};
use super::play::Proposal;
use crate::rules::kit::canvas::colour::{self, DANGER, FADED, GOLD, INK, WHITE, mix};
use crate::rules::kit::canvas::{Arrow, Canvas, Icon, Key, Lettering, Livery, Pen, Point, WIDTH, hexagon, pt};
use crate::rules::seam::{Drawing, Refusal};
use crate::text::{count, list, names};

const MARGIN: f64 = 14.0;
const MOST_HEIGHT: f64 = 1250.0;
/// A zoomed map shows at least this many columns, and two rows fewer.
const LEAST_SPAN: usize = 10;
/// In narrower hexes names would be specks.
const LEAST_NAMED: f64 = 34.0;
/// The height of a row, in widths of a hex.
const PITCH: f64 = 0.866;

/// Darker than any Hold's land, two of which are blue.
const RIVER: u32 = 0x35708F;

const SPECIALS: [(Terrain, Icon, u32, &str); 6] = [
    (Terrain::Capital, Icon::Crown, GOLD, "capital"),
    (Terrain::Stone, Icon::Stone, 0xB9C4D6, "stone"),
    (Terrain::Shout, Icon::Flame, 0x7FD1F0, "shout"),
    (Terrain::Stable, Icon::Horse, 0xB98550, "stable"),
    (Terrain::Dwemer, Icon::Cog, GOLD, "Dwemer"),
    (Terrain::Throat, Icon::Dragon, WHITE, "Throat"),
];

fn livery(hold: Hold) -> Livery {
    Livery::of(hold.index())
}

/// The part of the map that is drawn.
struct Frame {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Frame {
    fn whole(map: &Map) -> Self {
        Self { columns: 0..map.columns(), rows: 0..map.rows() }
    }

    fn holding(map: &Map, sectors: &[Sector]) -> Self {
        let span = |of: fn((usize, usize)) -> usize, least: usize, size: usize| {
            let places = sectors.iter().map(|sector| of(map.position(*sector)));
            let (low, high) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(size));
            let length = (high - low + 5).max(least).min(size);
            let start = ((low + high + 1).saturating_sub(length) / 2).min(size - length);
            start..start + length
        };
        let rows = span(|place| place.1, LEAST_SPAN - 2, map.rows());
        Self { columns: span(|place| place.0, LEAST_SPAN.max(rows.len()), map.columns()), rows }
    }
}

struct Sheet<'a> {
    war: &'a War,
    canvas: Canvas,
    /// The sectors in the frame.
    shown: Vec<Sector>,
    /// Of a hex, from side to side.
    width: f64,
    /// The middle of A1.
    origin: Point,
}

pub fn draw(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
    let (war, map) = (&*view.war, &view.war.map);
    let playing = war.is_running() && view.me == Some(war.player());
    let proposal = war.turn.proposal.as_ref().filter(|_| playing);
    let frame = match (near, proposal) {
        (Some(all), _) if names::same(all, "all") => Frame::whole(map),
        (Some(place), _) => Frame::holding(map, &[war.read_place(place)?]),
        (None, Some(proposal)) if !proposal.sectors.is_empty() => Frame::holding(map, &proposal.sectors),
        _ if playing => Frame::holding(map, &map.land_of(war.turn.hold).collect::<Vec<_>>()),
        _ => Frame::whole(map),
    };
    let mut sheet = Sheet::new(war, &frame);
    sheet.ground();
    sheet.borders();
    if let Some(proposal) = proposal {
        sheet.proposal(proposal);
    }
    sheet.changes();
    sheet.attacks();
    for sector in sheet.shown.clone() {
        sheet.sector(sector);
    }
    sheet.ground_names();
    if sheet.width < LEAST_NAMED {
        sheet.canvas.note("Use /map near: to zoom in and read the sectors' names.");
    }
    let holds = war.playing().map(|hold| format!("{hold} has {}", count(war.size_of(hold), "sector")));
    let holds = if war.has_started() { format!(" {}.", list(holds)) } else { String::new() };
    let proposed = proposal.map(|proposal| format!(" Proposed: {}.", map.names(&proposal.sectors))).unwrap_or_default();
    Ok(sheet.canvas.finish(&format!("{}. {}.{holds}{proposed}", war.name, war.title())))
}

impl<'a> Sheet<'a> {
    fn new(war: &'a War, frame: &Frame) -> Self {
        let (across, down) = (frame.columns.len() as f64 + 0.5, (frame.rows.len() as f64 + 1.0 / 3.0) * PITCH);
        let width = ((WIDTH - 2.0 * MARGIN) / across).min(MOST_HEIGHT / down).min(170.0);
        let first = pt((WIDTH - across * width + width) / 2.0, MARGIN + width * PITCH * 2.0 / 3.0);
        let origin = first - pt(frame.columns.start as f64, frame.rows.start as f64 * PITCH) * width;
        let inside = |(column, row)| frame.columns.contains(&column) && frame.rows.contains(&row);
        let shown = war.map.sectors().filter(|sector| inside(war.map.position(*sector))).collect();
        let mut canvas = Canvas::new(&war.name, &war.title(), down * width + 2.0 * MARGIN);
        for hold in war.playing() {
            canvas.key(Key::Land(livery(hold)), &format!("{hold} {}", war.size_of(hold)));
        }
        Self { war, canvas, shown, width, origin }
    }

    fn centre(&self, sector: Sector) -> Point {
        let (column, row) = self.war.map.position(sector);
        self.origin + pt(column as f64 + (row % 2) as f64 / 2.0, row as f64 * PITCH) * self.width
    }

    fn hex(&self, sector: Sector, scale: f64) -> [Point; 6] {
        hexagon(self.centre(sector), self.width / PITCH / 2.0 * scale)
    }

    fn paint(&mut self, scale: f64, pen: Pen, fits: impl Fn(Sector) -> bool) -> bool {
        let hexes: Vec<_> =
            self.shown.iter().filter(|sector| fits(**sector)).map(|sector| self.hex(*sector, scale)).collect();
        if !hexes.is_empty() {
            self.canvas.polygons(&hexes, pen);
        }
        !hexes.is_empty()
    }

    /// The sides of the shown hexes that have a neighbour which is `across`.
    fn sides(&self, inset: f64, across: impl Fn(Sector, Sector) -> bool) -> Vec<[Point; 2]> {
        let side = |sector: Sector, near: Sector| {
            let (centre, out) = (self.centre(sector), self.centre(near) - self.centre(sector));
            let (middle, half) = (centre + out * (0.5 - inset), out.across() * (0.25 / PITCH));
            [middle - half, middle + half]
        };
        let pairs = self.shown.iter().flat_map(|&sector| self.war.map.around(sector).map(move |near| (sector, near)));
        pairs.filter(|(sector, near)| across(*sector, *near)).map(|(sector, near)| side(sector, near)).collect()
    }

    fn ground(&mut self) {
        let map = &self.war.map;
        for hold in Hold::ALL {
            let home = mix(colour::PAPER, livery(hold).colour, 0.07);
            self.paint(1.0, Pen::fill(home), |sector| map.ground(sector) == Some(hold));
        }
        for hold in self.war.playing() {
            self.paint(1.0, Pen::land(livery(hold)), |sector| map.owner(sector) == Some(hold));
        }
        let fills = [
            (Terrain::Sea, colour::SEA),
            (Terrain::River, RIVER),
            (Terrain::Mountain, colour::STONE),
            (Terrain::Scorched, FADED),
        ];
        for (terrain, fill) in fills {
            self.paint(1.0, Pen::fill(fill), |sector| map.terrain(sector) == terrain);
        }
        self.paint(1.0, Pen::line(mix(colour::SAND, FADED, 0.35), 1.5), |sector| map.terrain(sector).is_land());
    }

    fn borders(&mut self) {
        let map = &self.war.map;
        let ashore = |sector| map.terrain(sector) != Terrain::Sea;
        let grounds = self.sides(0.0, |a, b| map.ground(a) < map.ground(b) && ashore(a) && ashore(b));
        self.canvas.lines(grounds, Pen::line(FADED, (self.width * 0.075).min(6.0)).dotted());
        for hold in self.war.playing() {
            let rim = self.sides(0.03, |a, b| map.owner(a) == Some(hold) && map.owner(b) != Some(hold));
            self.canvas.lines(rim, Pen::line(livery(hold).shade(), self.width * 0.07));
        }
    }

    /// Written between two rows of names, near the middle of each home ground.
    fn ground_names(&mut self) {
        let (war, size) = (self.war, (self.width * 0.36).clamp(18.0, 30.0));
        for hold in Hold::ALL {
            let home: Vec<Sector> = self
                .shown
                .iter()
                .copied()
                .filter(|at| war.map.ground(*at) == Some(hold) && war.map.terrain(*at) != Terrain::Sea)
                .collect();
            let middle =
                home.iter().fold(Point::default(), |sum, at| sum + self.centre(*at)) * (1.0 / home.len().max(1) as f64);
            let plain = |at: Sector| home.contains(&at) && self.icons(at).is_empty() && !war.has_leader(at);
            let clear = |at: &&Sector| {
                plain(**at) && war.map.around(**at).filter(|near| near > *at && plain(*near)).count() == 3
            };
            let spot = |at: &Sector| self.centre(*at) + pt(0.25, PITCH / 2.0) * self.width;
            let nearest =
                home.iter().filter(clear).map(spot).min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
            if let Some(at) = nearest.filter(|_| self.width >= LEAST_NAMED / 2.0) {
                self.canvas.text(at, hold.name(), Lettering::new(size).serif().colour(livery(hold).shade()).halo());
            }
        }
    }

    fn proposal(&mut self, proposal: &Proposal) {
        let (chosen, open) = (Pen::fill(0xFFD84D).edge(INK, 5.0), Pen::line(INK, 3.0).dashed());
        let pool = self.war.pool(proposal.purpose);
        // Where nearly anything would do, outlines would only hide the map.
        if pool.len() * 2 < self.war.map.size()
            && self.paint(0.84, open, |at| pool.contains(&at) && !proposal.sectors.contains(&at))
        {
            self.canvas.key(Key::Swatch(open), "may be picked");
        }
        if self.paint(0.86, chosen, |at| proposal.sectors.contains(&at)) {
            self.canvas.key(Key::Swatch(chosen), "proposed");
        }
    }

    fn changes(&mut self) {
        let (changed, pen) = (&self.war.changed, Pen::fill(WHITE).edge(INK, 3.0).opacity(0.6));
        if self.paint(0.76, pen, |sector| changed.iter().any(|sectors| sectors.contains(&sector))) {
            self.canvas.key(Key::Swatch(pen), "changed");
        }
    }

    fn attacks(&mut self) {
        let (war, arrow) = (self.war, Arrow::new(DANGER));
        self.paint(0.9, Pen::line(DANGER, self.width * 0.1), |sector| {
            war.attacks.iter().any(|attack| attack.target == sector)
        });
        for attack in war.attacks.iter().filter(|attack| self.shown.contains(&attack.target)) {
            let (from, to, gap) = (self.centre(attack.from), self.centre(attack.target), self.width * 0.24);
            self.canvas.arrow(from, to, arrow.width(self.width * 0.13).clear(gap, gap));
            self.canvas.key(Key::Arrow(arrow), "attack");
        }
    }

    fn icons(&self, sector: Sector) -> Vec<(Icon, u32, &'static str)> {
        let war = self.war;
        let special = SPECIALS.iter().find(|row| row.0 == war.map.terrain(sector)).map(|row| (row.1, row.2, row.3));
        let others = [
            war.castles.contains(&sector).then_some((Icon::Castle, colour::STONE, "castle")),
            war.sites.contains(&sector).then_some((Icon::Tent, WHITE, "castle begun")),
            war.marks.iter().any(|(at, _)| *at == sector).then_some((Icon::Skull, WHITE, "Marked for Death")),
        ];
        special.into_iter().chain(others.into_iter().flatten()).collect()
    }

    /// Its scenery, or its name under a row of what stands there.
    fn sector(&mut self, sector: Sector) {
        let (war, centre, width) = (self.war, self.centre(sector), self.width);
        match war.map.terrain(sector) {
            Terrain::Mountain => {
                return self.canvas.scenery(Icon::Mountain, centre, width * 0.78, mix(colour::STONE, WHITE, 0.55));
            }
            Terrain::River => return self.canvas.scenery(Icon::Waves, centre, width * 0.42, colour::SEA),
            Terrain::Scorched => return self.canvas.scenery(Icon::Flame, centre, width * 0.6, DANGER),
            Terrain::Sea => return,
            _ => {}
        }
        let (icons, owner) = (self.icons(sector), war.map.owner(sector));
        let leaders = owner.into_iter().flat_map(|hold| war[hold].afield()).filter(|(_, at)| *at == sector);
        let leaders: String = leaders.map(|(index, _)| (index + 1).to_string()).collect::<Vec<_>>().join(",");
        let things = icons.len() + usize::from(!leaders.is_empty());
        let size = width * if things > 1 { 0.52 } else { 0.6 };
        let gap = (width * 0.44).min(width * 0.66 / (things.max(2) - 1) as f64);
        let slot = |index: usize| centre + pt((index as f64 - (things as f64 - 1.0) / 2.0) * gap, -0.2 * width);
        for (index, (icon, colour, meaning)) in icons.iter().enumerate() {
            self.canvas.icon(*icon, slot(index), size, *colour);
            self.canvas.key(Key::Icon(*icon, *colour), meaning);
        }
        if let Some(hold) = owner.filter(|_| !leaders.is_empty()) {
            self.canvas.marker(livery(hold), slot(icons.len()), size * 1.1, &leaders);
        }
        if width >= LEAST_NAMED {
            let (at, size) = if things == 0 { (centre, 0.42) } else { (centre + pt(0.0, 0.27 * width), 0.34) };
            let ink = if owner.is_some() || things > 0 { INK } else { FADED };
            self.canvas.text(
                at,
                &war.map.name(sector),
                Lettering::new((width * size).min(40.0)).bold().colour(ink).within(width * 0.82),
            );
        }
    }
}
