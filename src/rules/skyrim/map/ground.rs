//! The land itself: water, mountains, home grounds, and who holds what.

use std::collections::BTreeMap;

use super::painter::{MIN_NAMED, PITCH, Painter, livery};
use crate::rules::kit::canvas::colour::{self, DANGER, FADED, WHITE, mix};
use crate::rules::kit::canvas::{Icon, Key, Lettering, Pen, Point, pt};
use crate::rules::kit::ids::Id;
use crate::rules::kit::named::Named;
use crate::rules::skyrim::state::{Hold, Sector, Terrain};

// What cannot be entered is dark and all land is light, so that no hue has to tell them apart.
const WATER: u32 = 0x1E4866;
const ROCK: u32 = 0x5B4E42;
/// How strongly a scenario's picture shows.
const PICTURE: f64 = 0.9;
/// How much of it the hexes hide: land, which bears names, and what is held or cannot be entered.
const VEIL: f64 = 0.62;
const TINT: f64 = 0.8;

impl Painter<'_> {
    pub fn ground(&mut self) {
        let (map, plot) = (&self.war.map, self.plot());
        let is_sea = |sector| map.terrain(sector) == Terrain::Sea;
        let plain = [
            // The sea runs on past the rim of the map.
            (self.hexes(2.8, |at| is_sea(at) && map.around(at).count() < 6), WATER),
            (self.hexes(1.02, is_sea), WATER),
            (self.hexes(1.0, |at| !is_sea(at)), colour::PAPER),
        ];
        plot.ground(&mut self.canvas, PICTURE, |canvas| {
            for (hexes, fill) in plain.iter().filter(|(hexes, _)| !hexes.is_empty()) {
                canvas.polygons(hexes, Pen::fill(*fill));
            }
        });
        if plot.has_picture() {
            self.paint(1.0, Pen::fill(WATER).opacity(VEIL), is_sea);
            self.paint(1.0, Pen::fill(colour::PAPER).opacity(VEIL), |at| map.terrain(at).is_land());
        }
        self.holdings();
        let fills =
            [(Terrain::River, colour::SAND), (Terrain::Mountain, ROCK), (Terrain::Scorched, FADED)];
        for (terrain, fill) in fills {
            self.paint(1.0, self.tinted(Pen::fill(fill)), |sector| map.terrain(sector) == terrain);
        }
        plot.water(&mut self.canvas);
        let grid = if plot.has_picture() { FADED } else { mix(colour::SAND, FADED, 0.4) };
        // A line of one pixel is painted several times faster than any wider one.
        self.paint(1.0, Pen::line(grid, 1.0), |sector| map.terrain(sector).is_land());
        self.rivers();
        for sector in self.shown.clone() {
            self.scenery(sector);
        }
    }

    /// One patch of colour for each sector.
    pub fn overview(&mut self) {
        let (map, mut patches) = (&self.war.map, BTreeMap::<u32, Vec<_>>::new());
        for &sector in &self.shown {
            let fill = match map.terrain(sector) {
                Terrain::Sea | Terrain::River => WATER,
                Terrain::Mountain => ROCK,
                Terrain::Scorched => FADED,
                _ => continue,
            };
            patches.entry(fill).or_default().push(self.hex(sector, 1.0));
        }
        let plot = self.plot();
        plot.ground(&mut self.canvas, PICTURE - VEIL / 2.0, |_| {});
        for (fill, hexes) in patches {
            let pen = self.tinted(Pen::fill(fill));
            self.canvas.polygons(&hexes, pen);
        }
        self.holdings();
        plot.water(&mut self.canvas);
    }

    /// Lets a picture show through.
    fn tinted(&self, pen: Pen) -> Pen {
        if self.war.chart.has_picture() { pen.opacity(TINT) } else { pen }
    }

    fn holdings(&mut self) {
        let war = self.war;
        for hold in war.playing() {
            self.paint(1.0, self.tinted(Pen::land(livery(war, hold))), |sector| {
                war.owns(hold, sector)
            });
        }
    }

    /// Each river sector flows into the next, and the last into the sea.
    fn rivers(&mut self) {
        let (map, mut reaches) = (&self.war.map, Vec::new());
        for &sector in self.shown.iter().filter(|sector| map.terrain(**sector) == Terrain::River) {
            let beside =
                |terrain| map.around(sector).filter(move |near| map.terrain(*near) == terrain);
            let mouth =
                if beside(Terrain::River).count() < 2 { beside(Terrain::Sea).next() } else { None };
            let centre = self.centre(sector);
            reaches.push([centre - pt(0.1 * self.width, 0.0), centre + pt(0.1 * self.width, 0.0)]);
            reaches.extend(
                beside(Terrain::River).chain(mouth).map(|next| [centre, self.centre(next)]),
            );
        }
        self.canvas.lines(reaches, Pen::line(WATER, self.width * 0.66));
    }

    fn scenery(&mut self, sector: Sector) {
        let (icon, size, colour) = match self.war.map.terrain(sector) {
            Terrain::Mountain => (Icon::Mountain, 0.7, mix(colour::STONE, WHITE, 0.3)),
            Terrain::River => (Icon::Waves, 0.34, colour::SEA),
            Terrain::Sea if sector.index().is_multiple_of(3) => (Icon::Waves, 0.34, colour::SEA),
            Terrain::Scorched => {
                self.canvas.key(Key::Icon(Icon::Failed, DANGER), Terrain::Scorched.name());
                (Icon::Failed, 0.5, DANGER)
            }
            _ => return,
        };
        self.canvas.scenery(icon, self.centre(sector), self.width * size, colour);
    }

    /// The sides of the shown hexes that have a neighbour which is `across`.
    fn sides(&self, inset: f64, across: impl Fn(Sector, Sector) -> bool) -> Vec<[Point; 2]> {
        let side = |sector: Sector, near: Sector| {
            let (centre, out) = (self.centre(sector), self.centre(near) - self.centre(sector));
            let (middle, half) = (centre + out * (0.5 - inset), out.across() * (0.25 / PITCH));
            [middle - half, middle + half]
        };
        let pairs = self
            .shown
            .iter()
            .flat_map(|&sector| self.war.map.around(sector).map(move |near| (sector, near)));
        pairs
            .filter(|(sector, near)| across(*sector, *near))
            .map(|(sector, near)| side(sector, near))
            .collect()
    }

    pub fn borders(&mut self) {
        let map = &self.war.map;
        let ashore = |sector| map.terrain(sector) != Terrain::Sea;
        let grounds =
            self.sides(0.0, |a, b| map.ground(a) < map.ground(b) && ashore(a) && ashore(b));
        self.canvas.lines(grounds, Pen::line(FADED, (self.width * 0.075).min(6.0)).dotted());
        for hold in self.war.playing() {
            let rim =
                self.sides(0.03, |a, b| map.owner(a) == Some(hold) && map.owner(b) != Some(hold));
            self.canvas.lines(rim, Pen::line(livery(self.war, hold).shade(), self.width * 0.07));
        }
    }

    /// Written between two rows of names, near the middle of each home ground.
    pub fn ground_names(&mut self) {
        let (war, size) = (self.war, (self.width * 0.4).clamp(18.0, 34.0));
        for hold in Hold::all() {
            let home: Vec<Sector> = self
                .shown
                .iter()
                .copied()
                .filter(|at| {
                    war.map.ground(*at) == Some(hold)
                        && war.map.terrain(*at) != Terrain::Sea
                        && self.is_inside(*at, 1.0)
                })
                .collect();
            let middle = home.iter().fold(Point::default(), |sum, at| sum + self.centre(*at))
                * (1.0 / home.len().max(1) as f64);
            let proposed = |at: Sector| {
                war.turn.proposal.iter().any(|proposal| proposal.sectors.contains(&at))
            };
            let plain = |at: Sector| {
                home.contains(&at)
                    && !proposed(at)
                    && self.icons(at).is_empty()
                    && !war.has_leader(at)
                    && war.attacks.iter().all(|attack| attack.target != at)
            };
            let clear = |at: &&Sector| {
                plain(**at)
                    && war.map.around(**at).filter(|near| near > *at && plain(*near)).count() == 3
            };
            let spot = |at: &Sector| self.centre(*at) + pt(0.25, PITCH / 2.0) * self.width;
            let nearest = home
                .iter()
                .filter(clear)
                .map(spot)
                .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
            if let Some(at) = nearest
                && self.width >= MIN_NAMED / 2.0
            {
                self.canvas.text(
                    at,
                    war.name_of(hold),
                    Lettering::new(size).serif().colour(livery(war, hold).shade()).halo(),
                );
            }
        }
    }
}
