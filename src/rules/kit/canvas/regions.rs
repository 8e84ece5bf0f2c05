//! Provinces around given points: Voronoi cells, with borders that wander like real ones.

use super::{Point, Rect, pt};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    /// For [`Canvas::polygon`](super::Canvas::polygon).
    pub outline: Vec<Point>,
    /// The outline in stretches, for rivers, walls and fronts.
    pub borders: Vec<Border>,
    /// The middle of its area, which may suit a label better than its site does.
    pub centre: Point,
}

impl Region {
    /// Scales it towards the top of the sheet.
    pub fn squeeze(&mut self, factor: f64) {
        let borders = self.borders.iter_mut().flat_map(|border| &mut border.line);
        borders
            .chain(&mut self.outline)
            .chain([&mut self.centre])
            .for_each(|point| point.y *= factor);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Border {
    /// The region on the other side; none at the coast or the frame.
    pub with: Option<usize>,
    pub line: Vec<Point>,
}

/// A corner, and who lies across the edge that starts at it.
type Corner = (Point, Option<usize>);

/// One region for each site. None reaches farther than `reach` from its site, which gives the land
/// a coast; with a `reach` beyond the frame's size they fill the frame. Regions may touch where the
/// game has no road.
pub fn regions(sites: &[Point], frame: Rect, reach: f64) -> Vec<Region> {
    let spacing =
        (frame.width * frame.height / sites.len().max(1) as f64).sqrt().min(reach * 1.5).max(8.0);
    let reach = reach.min(2.0 * (frame.width + frame.height));
    let mut by_x: Vec<usize> = (0..sites.len()).collect();
    by_x.sort_by(|a, b| sites[*a].x.total_cmp(&sites[*b].x));
    let mut regions = vec![Region::default(); sites.len()];
    for (rank, &index) in by_x.iter().enumerate() {
        let site = sites[index];
        let mut cell: Vec<Corner> =
            (0..24).map(|i| (site + Point::bearing(f64::from(i) * 15.0) * reach, None)).collect();
        let (low, high) = (pt(frame.x, frame.y), pt(frame.right(), frame.bottom()));
        for (edge, outward) in
            [(low, pt(-1.0, 0.0)), (low, pt(0.0, -1.0)), (high, pt(1.0, 0.0)), (high, pt(0.0, 1.0))]
        {
            cell = cut(&cell, edge, outward, None);
        }
        // A site more than twice the cell's radius away cannot cut it.
        let mut range = 2.0 * reach;
        for step in 1..sites.len() {
            let pair =
                [rank.checked_sub(step), Some(rank + step)].map(|rank| by_x.get(rank?).copied());
            let pair =
                pair.map(|other| other.filter(|other| (sites[*other].x - site.x).abs() < range));
            if pair == [None, None] {
                break;
            }
            for other in pair.into_iter().flatten() {
                if site.distance(sites[other]) < range {
                    cell = cut(
                        &cell,
                        site.towards(sites[other], 0.5),
                        sites[other] - site,
                        Some(other),
                    );
                    range = 2.0
                        * cell
                            .iter()
                            .fold(0.0, |far: f64, (corner, _)| far.max(corner.distance(site)));
                }
            }
        }
        regions[index] = region(&cell, site, spacing, frame);
    }
    regions
}

/// Cuts off what lies `outward` of the line through `edge`.
fn cut(cell: &[Corner], edge: Point, outward: Point, neighbour: Option<usize>) -> Vec<Corner> {
    let mut kept = Vec::with_capacity(cell.len() + 1);
    for (&(from, with), &(to, _)) in cell.iter().zip(cell.iter().cycle().skip(1)) {
        let (start, end) = ((from - edge).dot(outward), (to - edge).dot(outward));
        if start <= 0.0 {
            kept.push((from, with));
        }
        if (start <= 0.0) != (end <= 0.0) {
            kept.push((
                from.towards(to, start / (start - end)),
                if start <= 0.0 { neighbour } else { with },
            ));
        }
    }
    kept
}

fn region(cell: &[Corner], site: Point, spacing: f64, frame: Rect) -> Region {
    let mut region = Region::default();
    let (mut area, mut moment) = (0.0, Point::default());
    for (&(from, with), &(to, _)) in cell.iter().zip(cell.iter().cycle().skip(1)) {
        let slice = (from - site).across().dot(to - site);
        (area, moment) = (area + slice, moment + (from + to + site) * (slice / 3.0));
        if from.distance(to) < 1e-6 {
            continue;
        }
        let steps = ((from.distance(to) / (spacing / 14.0).max(9.0)).ceil() as usize).clamp(1, 200);
        let point =
            |step: usize| wander(from.towards(to, step as f64 / steps as f64), spacing, frame);
        let line: Vec<Point> = (0..=steps).map(point).collect();
        region.outline.extend(&line[..steps]);
        region.borders.push(Border { with, line });
    }
    region.centre = if area > 1e-6 { moment * (1.0 / area) } else { site };
    region
}

/// Bends the whole plane a little, so that both sides of a border bend alike. The frame stays
/// straight.
fn wander(point: Point, spacing: f64, frame: Rect) -> Point {
    let Point { x, y } = point * (1.0 / spacing);
    let wave = |a: f64, b: f64| {
        (5.1 * a + 2.3 * b).sin()
            + 0.55 * (11.7 * a - 6.1 * b + 1.0).sin()
            + 0.28 * (23.0 * a + 15.0 * b).sin()
    };
    let inside = (point.x - frame.x)
        .min(frame.right() - point.x)
        .min(point.y - frame.y)
        .min(frame.bottom() - point.y);
    point + pt(wave(y, x), wave(x + 3.0, -y)) * (spacing * 0.03).min(inside.max(0.0) * 0.3)
}
