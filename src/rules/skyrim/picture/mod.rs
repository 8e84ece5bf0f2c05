//! The map as a picture: whole for the channel, and zoomed in for whoever is playing the turn.

mod frame;
mod ground;

use self::frame::Frame;
use super::View;
use super::model::{Hold, Sector, Terrain, War};
use super::play::Proposal;
use crate::rules::kit::canvas::colour::{self, DANGER, FADED, GOLD, INK, WHITE};
use crate::rules::kit::canvas::{
    Arrow, Canvas, Icon, Key, Lettering, Livery, Pen, Point, WIDTH, hexagon, pt,
};
use crate::rules::seam::{Drawing, Refusal};
use crate::text::{count, list};

const MARGIN: f64 = 14.0;
const MAX_HEIGHT: f64 = 1100.0;
/// In narrower hexes names would be specks.
const MIN_NAMED: f64 = 34.0;
/// The height of a row, in widths of a hex.
const PITCH: f64 = 0.866;

const SPECIALS: [(Terrain, Icon, u32, &str); 6] = [
    (Terrain::Capital, Icon::Crown, GOLD, "capital"),
    (Terrain::Stone, Icon::Stone, 0xB9C4D6, "stone"),
    (Terrain::Shout, Icon::Flame, 0xC49BF0, "shout"),
    (Terrain::Stable, Icon::Horse, 0xB98550, "stable"),
    (Terrain::Dwemer, Icon::Cog, GOLD, "Dwemer"),
    (Terrain::Throat, Icon::Dragon, WHITE, "Throat"),
];

fn livery(hold: Hold) -> Livery {
    Livery::of(hold.index())
}

struct Sheet<'a> {
    war: &'a War,
    canvas: Canvas,
    /// The sectors in the frame, and those that its edge cuts.
    shown: Vec<Sector>,
    /// Of a hex, from side to side.
    width: f64,
    /// The middle of A1.
    origin: Point,
}

pub fn draw(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
    let (war, map) = (&*view.war, &view.war.map);
    let proposal = war.turn.proposal.as_ref().filter(|_| view.is_playing_turn());
    let mut sheet = Sheet::new(war, &Frame::of(view, near)?);
    sheet.ground();
    sheet.borders();
    match proposal {
        Some(proposal) => sheet.proposal(proposal),
        None => sheet.changes(),
    }
    sheet.attacks();
    let named = |sector: &Sector| map.terrain(*sector).is_land() && sheet.is_inside(*sector, 0.3);
    for sector in sheet.shown.iter().copied().filter(named).collect::<Vec<_>>() {
        sheet.sector(sector, proposal.is_some_and(|proposal| proposal.sectors.contains(&sector)));
    }
    sheet.ground_names();
    if sheet.width < MIN_NAMED {
        sheet.canvas.note("Use /map near: to zoom in and read the sectors' names.");
    }
    let holds =
        war.playing().map(|hold| format!("{hold} has {}", count(war.size_of(hold), "sector")));
    let holds = if war.has_started() { format!(" {}.", list(holds)) } else { String::new() };
    let proposed = proposal
        .map(|proposal| format!(" Proposed: {}.", map.names(&proposal.sectors)))
        .unwrap_or_default();
    Ok(sheet.canvas.finish(&format!("{}. {}.{holds}{proposed}", war.name, war.title())))
}

impl<'a> Sheet<'a> {
    fn new(war: &'a War, frame: &Frame) -> Self {
        let (across, down) =
            (frame.columns.len() as f64 + 0.5, (frame.rows.len() as f64 + 1.0 / 3.0) * PITCH);
        let width = ((WIDTH - 2.0 * MARGIN) / across).min(MAX_HEIGHT / down).min(170.0);
        let first = pt((WIDTH - across * width + width) / 2.0, MARGIN + width * PITCH * 2.0 / 3.0);
        let origin =
            first - pt(frame.columns.start as f64, frame.rows.start as f64 * PITCH) * width;
        let mut canvas = Canvas::new(&war.name, &war.title(), down * width + 2.0 * MARGIN);
        for hold in war.playing() {
            canvas.key(Key::Land(livery(hold)), &format!("{hold} ({})", war.size_of(hold)));
        }
        let mut sheet = Self { war, canvas, shown: Vec::new(), width, origin };
        sheet.shown = war.map.sectors().filter(|sector| sheet.is_inside(*sector, -0.6)).collect();
        sheet
    }

    /// Whether its middle is so many hexes' widths inside the picture's edge.
    fn is_inside(&self, sector: Sector, by: f64) -> bool {
        self.canvas.area().inset(by * self.width).contains(self.centre(sector))
    }

    fn centre(&self, sector: Sector) -> Point {
        let (column, row) = self.war.map.position(sector);
        self.origin + pt(column as f64 + (row % 2) as f64 / 2.0, row as f64 * PITCH) * self.width
    }

    fn hex(&self, sector: Sector, scale: f64) -> [Point; 6] {
        hexagon(self.centre(sector), self.width / PITCH / 2.0 * scale)
    }

    fn paint(&mut self, scale: f64, pen: Pen, fits: impl Fn(Sector) -> bool) -> bool {
        let hexes: Vec<_> = self
            .shown
            .iter()
            .filter(|sector| fits(**sector))
            .map(|sector| self.hex(*sector, scale))
            .collect();
        if !hexes.is_empty() {
            self.canvas.polygons(&hexes, pen);
        }
        !hexes.is_empty()
    }

    fn proposal(&mut self, proposal: &Proposal) {
        // Ink, since any colour would be some Hold's.
        let (chosen, open) = (Pen::fill(INK).edge(GOLD, 6.0), Pen::line(INK, 3.0).dashed());
        let pool = self.war.pool(proposal.purpose);
        // Where nearly anything would do, outlines would only hide the map.
        if pool.len() * 2 < self.war.map.size()
            && self.paint(0.84, open, |at| pool.contains(&at) && !proposal.sectors.contains(&at))
        {
            self.canvas.key(Key::Swatch(open), "may be picked");
        }
        if self.paint(0.93, chosen, |at| proposal.sectors.contains(&at)) {
            self.canvas.key(Key::Swatch(chosen), "proposed");
        }
    }

    fn changes(&mut self) {
        let changed = |sector| self.war.changed.iter().any(|sectors| sectors.contains(&sector));
        let changed: Vec<Sector> =
            self.shown.iter().copied().filter(|sector| changed(*sector)).collect();
        self.paint(0.82, Pen::line(WHITE, self.width * 0.11), |sector| changed.contains(&sector));
        if self.paint(0.92, Pen::line(INK, self.width * 0.05), |sector| changed.contains(&sector)) {
            self.canvas.key(Key::Swatch(Pen::line(INK, 4.0)), "changed");
        }
    }

    fn attacks(&mut self) {
        let (war, arrow) = (self.war, Arrow::new(DANGER));
        self.paint(0.9, Pen::line(DANGER, self.width * 0.1), |sector| {
            war.attacks.iter().any(|attack| attack.target == sector)
        });
        for attack in war.attacks.iter().filter(|attack| self.shown.contains(&attack.target)) {
            let (from, to, gap) =
                (self.centre(attack.from), self.centre(attack.target), self.width * 0.24);
            self.canvas.arrow(from, to, arrow.width(self.width * 0.13).clear(gap, gap));
            self.canvas.key(Key::Arrow(arrow), "attack");
        }
    }

    fn icons(&self, sector: Sector) -> Vec<(Icon, u32, &'static str)> {
        let war = self.war;
        let special = SPECIALS
            .iter()
            .find(|row| row.0 == war.map.terrain(sector))
            .map(|row| (row.1, row.2, row.3));
        let others = [
            war.castles.contains(&sector).then_some((Icon::Castle, colour::STONE, "castle")),
            war.sites.contains(&sector).then_some((Icon::Tent, WHITE, "castle begun")),
            war.marks.iter().any(|(at, _)| *at == sector).then_some((
                Icon::Skull,
                WHITE,
                "Marked for Death",
            )),
        ];
        special.into_iter().chain(others.into_iter().flatten()).collect()
    }

    /// Its name, under a row of what stands there.
    fn sector(&mut self, sector: Sector, is_proposed: bool) {
        let (war, centre, width) = (self.war, self.centre(sector), self.width);
        let (icons, owner) = (self.icons(sector), war.map.owner(sector));
        let leaders =
            owner.into_iter().flat_map(|hold| war[hold].afield()).filter(|(_, at)| *at == sector);
        let leaders: String =
            leaders.map(|(index, _)| (index + 1).to_string()).collect::<Vec<_>>().join(",");
        let things = icons.len() + usize::from(!leaders.is_empty());
        let size = width * if things > 1 { 0.52 } else { 0.6 };
        let gap = (width * 0.44).min(width * 0.66 / (things.max(2) - 1) as f64);
        let slot = |index: usize| {
            centre + pt((index as f64 - (things as f64 - 1.0) / 2.0) * gap, -0.2 * width)
        };
        for (index, (icon, colour, meaning)) in icons.iter().enumerate() {
            self.canvas.icon(*icon, slot(index), size, *colour);
            self.canvas.key(Key::Icon(*icon, *colour), meaning);
        }
        if let Some(hold) = owner.filter(|_| !leaders.is_empty()) {
            self.canvas.marker(livery(hold), slot(icons.len()), size, &leaders);
        }
        if width >= MIN_NAMED {
            let (at, size) =
                if things == 0 { (centre, 0.42) } else { (centre + pt(0.0, 0.28 * width), 0.34) };
            let ink = match owner {
                _ if is_proposed => WHITE,
                None if things == 0 => FADED,
                _ => INK,
            };
            self.canvas.text(
                at,
                &war.map.name(sector),
                Lettering::new((width * size).min(46.0)).bold().colour(ink).within(width * 0.78),
            );
        }
    }
}
