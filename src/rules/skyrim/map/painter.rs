//! Placing hexes on the canvas, and what stands on them.

use std::collections::BTreeSet;

use super::chart;
use super::frame::Frame;
use crate::rules::kit::canvas::colour::{self, DANGER, GOLD, INK, WHITE};
use crate::rules::kit::canvas::{
    Arrow, Canvas, Icon, Key, Lettering, Livery, Pen, Point, Rect, WIDTH, hexagon, pt,
};
use crate::rules::kit::chart::Plot;
use crate::rules::kit::ids::Id;
use crate::rules::kit::named::Named;
use crate::rules::skyrim::state::pool::pool;
use crate::rules::skyrim::state::{Hold, Power, Proposal, Sector, Terrain, War};
use crate::rules::skyrim::text::map as legend;
use crate::rules::skyrim::text::turn_title;

const MARGIN: f64 = 14.0;
const MAX_HEIGHT: f64 = 1100.0;
/// In narrower hexes names would be specks.
pub const MIN_NAMED: f64 = 34.0;
/// A picture of more sectors is an overview: their grid, borders and scenery would take megabytes.
const MAX_DETAILED: usize = 1000;
/// An overview with more icons than this keeps only the capitals and Leaders.
const MAX_ICONS: usize = 1000;
/// The height of a row, in widths of a hex.
pub const PITCH: f64 = 0.866;

/// A proposed sector. It is ink, since any colour would be some Hold's.
pub const CHOSEN: Pen = Pen::fill(INK).edge(GOLD, 8.0);
/// One that may be picked instead.
pub const OPEN: Pen = Pen::line(INK, 4.0).dashed();

const SPECIALS: [(Terrain, Icon, u32); 6] = [
    (Terrain::Capital, Icon::Crown, GOLD),
    (Terrain::Stone, Icon::Stone, 0xB9C4D6),
    (Terrain::Shout, Icon::Flame, 0xC49BF0),
    (Terrain::Stable, Icon::Horse, 0xB98550),
    (Terrain::Dwemer, Icon::Cog, GOLD),
    (Terrain::Throat, Icon::Dragon, WHITE),
];

/// Two are darker than the house colours. Whiterun's yellow would be as light as unclaimed land, and
/// Eastmarch's orange, without red and green, as light as Whiterun's.
pub fn livery(war: &War, hold: Hold) -> Livery {
    let livery = Livery::of(hold.index());
    match hold {
        _ if war.colours.contains_key(&hold) => livery.coloured(war.colours[&hold]),
        Hold::Whiterun => livery.coloured(0xE3CF00),
        Hold::Eastmarch => livery.coloured(0xA35F00),
        _ => livery,
    }
}

pub struct Painter<'a> {
    pub war: &'a War,
    pub canvas: Canvas,
    /// The part of the sheet that the map takes.
    pub field: Rect,
    /// The sectors in the frame, and those that its edge cuts.
    pub shown: Vec<Sector>,
    /// Of a hex, from side to side.
    pub width: f64,
    /// The middle of A1.
    origin: Point,
}

impl<'a> Painter<'a> {
    /// The sheet has `foot` to spare below the map.
    pub fn new(war: &'a War, frame: &Frame, foot: f64) -> Self {
        let (across, down) =
            (frame.columns.len() as f64 + 0.5, (frame.rows.len() as f64 + 1.0 / 3.0) * PITCH);
        let width = ((WIDTH - 2.0 * MARGIN) / across).min(MAX_HEIGHT / down).min(170.0);
        let first = pt((WIDTH - across * width + width) / 2.0, MARGIN + width * PITCH * 2.0 / 3.0);
        let origin =
            first - pt(frame.columns.start as f64, frame.rows.start as f64 * PITCH) * width;
        let field = Rect::new(0.0, 0.0, WIDTH, (down * width + 2.0 * MARGIN).round());
        let canvas =
            Canvas::new(&war.name, &war.titles.apply(&turn_title(war)), field.height + foot);
        let mut painter = Self { war, canvas, field, shown: Vec::new(), width, origin };
        painter.shown =
            war.map.sectors().filter(|sector| painter.is_inside(*sector, -0.6)).collect();
        painter
    }

    pub fn is_detailed(&self) -> bool {
        self.shown.len() <= MAX_DETAILED
    }

    /// Whether its middle is so many hexes' widths inside the picture's edge.
    pub fn is_inside(&self, sector: Sector, by: f64) -> bool {
        self.field.inset(by * self.width).contains(self.centre(sector))
    }

    pub fn centre(&self, sector: Sector) -> Point {
        self.origin + chart::centre(&self.war.map, sector) * self.width
    }

    pub fn plot(&self) -> Plot<'a> {
        let whole = chart::whole(self.war).moved(|point| self.origin + point * self.width);
        Plot::new(&self.war.chart, whole, self.field, |at| Some(self.centre(Sector(at as u16))))
    }

    pub fn hex(&self, sector: Sector, scale: f64) -> [Point; 6] {
        hexagon(self.centre(sector), self.width / PITCH / 2.0 * scale)
    }

    pub fn hexes(&self, scale: f64, fits: impl Fn(Sector) -> bool) -> Vec<[Point; 6]> {
        let fitting = self.shown.iter().filter(|sector| fits(**sector));
        fitting.map(|sector| self.hex(*sector, scale)).collect()
    }

    /// Paints the shown hexes that fit, and tells whether there were any.
    pub fn paint(&mut self, scale: f64, pen: Pen, fits: impl Fn(Sector) -> bool) -> bool {
        let hexes = self.hexes(scale, fits);
        if !hexes.is_empty() {
            self.canvas.polygons(&hexes, pen);
        }
        !hexes.is_empty()
    }

    pub fn proposal(&mut self, proposal: &Proposal) {
        let pool = pool(self.war, proposal.purpose);
        // Where nearly anything would do, outlines would only hide the map.
        if pool.len() * 2 < self.war.map.size()
            && (self.is_detailed() || pool.len() <= MAX_DETAILED)
        {
            self.paint(0.88, OPEN, |at| pool.contains(&at) && !proposal.sectors.contains(&at));
        }
        self.paint(0.93, CHOSEN, |at| proposal.sectors.contains(&at));
    }

    pub fn changes(&mut self) {
        let changed: BTreeSet<Sector> = self.war.changed.iter().flatten().copied().collect();
        if !self.is_detailed() && changed.len() > MAX_DETAILED {
            return;
        }
        // A thin line, so that the owner's colour still shows.
        if self.paint(0.86, Pen::line(INK, self.width * 0.03), |sector| changed.contains(&sector)) {
            self.canvas.key(Key::Swatch(Pen::line(INK, 3.0)), legend::CHANGED);
        }
    }

    pub fn attacks(&mut self) {
        let (war, arrow) = (self.war, Arrow::new(DANGER));
        // Without red and green, red alone would pass for a Hold's rim.
        for (colour, width) in [(WHITE, 0.16), (DANGER, 0.08)] {
            self.paint(0.92, Pen::line(colour, self.width * width), |sector| {
                war.attacks.iter().any(|attack| attack.target == sector)
            });
        }
        for attack in &war.attacks {
            if self.shown.contains(&attack.target) {
                self.arrow(attack.from, attack.target, arrow);
                self.canvas.key(Key::Arrow(arrow), legend::ATTACK);
            }
        }
    }

    pub fn arrow(&mut self, from: Sector, to: Sector, arrow: Arrow) {
        let (from, to, gap) = (self.centre(from), self.centre(to), self.width * 0.28);
        self.canvas.arrow(from, to, arrow.width(self.width * 0.11).clear(gap, gap));
    }

    pub fn icons(&self, sector: Sector) -> Vec<(Icon, u32, &'static str)> {
        let war = self.war;
        let special = SPECIALS
            .iter()
            .find(|row| row.0 == war.map.terrain(sector))
            .map(|row| (row.1, row.2, row.0.name()));
        let others = [
            war.castles.contains(&sector).then_some((Icon::Castle, colour::STONE, legend::CASTLE)),
            war.sites.contains(&sector).then_some((Icon::Tent, WHITE, legend::CASTLE_BEGUN)),
            war.marks.iter().any(|(at, _)| *at == sector).then_some((
                Icon::Skull,
                WHITE,
                Power::Marked.name(),
            )),
        ];
        special.into_iter().chain(others.into_iter().flatten()).collect()
    }

    pub fn sectors(&mut self, proposal: Option<&Proposal>) {
        let (war, mut named) = (self.war, self.shown.clone());
        named.retain(|sector| war.map.terrain(*sector).is_land() && self.is_inside(*sector, 0.3));
        if !self.is_detailed()
            && named.iter().map(|sector| self.icons(*sector).len()).sum::<usize>() > MAX_ICONS
        {
            named.retain(|sector| war.is_capital(*sector) || war.has_leader(*sector));
        }
        for sector in named {
            self.sector(sector, proposal.is_some_and(|it| it.sectors.contains(&sector)));
        }
    }

    /// Draws a sector's name, under a row of what stands there.
    fn sector(&mut self, sector: Sector, is_proposed: bool) {
        let (war, centre, width) = (self.war, self.centre(sector), self.width);
        let (icons, owner) = (self.icons(sector), war.map.owner(sector));
        let leaders = owner
            .into_iter()
            .flat_map(|hold| war[hold].leaders_on_map())
            .filter(|(_, at)| *at == sector);
        let leaders: String =
            leaders.map(|(index, _)| (index + 1).to_string()).collect::<Vec<_>>().join(",");
        let items = icons.len() + usize::from(!leaders.is_empty());
        let size = width * if items > 1 { 0.52 } else { 0.6 };
        let gap = (width * 0.44).min(width * 0.66 / (items.max(2) - 1) as f64);
        let slot = |index: usize| {
            centre + pt((index as f64 - (items as f64 - 1.0) / 2.0) * gap, -0.2 * width)
        };
        for (index, (icon, colour, meaning)) in icons.iter().enumerate() {
            self.canvas.icon(*icon, slot(index), size, *colour);
            self.canvas.key(Key::Icon(*icon, *colour), war.titles.word(meaning));
        }
        if let Some(hold) = owner
            && !leaders.is_empty()
        {
            self.canvas.marker(livery(war, hold), slot(icons.len()), size, &leaders);
        }
        if width >= MIN_NAMED {
            let (at, size) =
                if items == 0 { (centre, 0.44) } else { (centre + pt(0.0, 0.26 * width), 0.38) };
            // Small names need more of a gap to be told from their neighbours.
            let room = if width < 100.0 { 0.82 } else { 0.88 };
            let ink = match owner {
                _ if is_proposed => WHITE,
                None if items == 0 && !war.chart.has_picture() => {
                    colour::mix(colour::FADED, INK, 0.3)
                }
                _ => INK,
            };
            self.canvas.text(
                at,
                &war.map.name(sector),
                Lettering::new((width * size).min(46.0)).bold().colour(ink).within(width * room),
            );
        }
    }
}
