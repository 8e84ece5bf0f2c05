//! Seas, lakes and rivers: what a scenario says of them, and their shapes on a sheet.

use serde::{Deserialize, Serialize};

use super::Share;
use crate::rules::kit::canvas::{Point, Rect, pt};
use crate::rules::seam::source::extras::WaterKind;

pub const MAX_WATERS: usize = 40;
/// Of one sea, lake or river.
pub const MAX_POINTS: usize = 100;
/// Of a round lake, as a share of the chart's width.
const RADIUS: f64 = 0.045;
/// A curve has a point at every such share of the chart, up to a limit for each stretch.
const STEP: f64 = 0.012;
const MAX_STEPS: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Water {
    pub kind: WaterKind,
    pub name: String,
    pub points: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Mark {
    At(Share),
    /// Wherever this place is drawn.
    Place(u16),
}

impl Water {
    pub fn is_river(&self) -> bool {
        self.kind == WaterKind::River
    }

    /// Its shore or its course, when the chart fills `whole`. What touches the chart's edge runs on
    /// to `beyond`. Without a picture to agree with, it winds a little.
    pub fn trace(
        &self,
        (whole, beyond): (Rect, Rect),
        place: &dyn Fn(usize) -> Option<Point>,
        winds: bool,
    ) -> Vec<Point> {
        let shares = self.shares(whole, place);
        let (count, is_ring) = (shares.len(), !self.is_river());
        let nth = |index: usize, shift: isize| match index.checked_add_signed(shift) {
            _ if is_ring => shares[(index + count).saturating_add_signed(shift) % count],
            near => shares[near.unwrap_or(0).min(count - 1)],
        };
        let outside = |share: Point| {
            let at = whole.at(share);
            let run_on = |share: f64, at: f64, low: f64, high: f64| match share {
                ..=0.0 => at.min(low),
                1.0.. => at.max(high),
                _ => at,
            };
            let x = run_on(share.x, at.x, beyond.x, beyond.right());
            pt(x, run_on(share.y, at.y, beyond.y, beyond.bottom()))
        };
        let mut line = Vec::new();
        for index in 0..count.saturating_sub(usize::from(!is_ring)) {
            let [before, from, to, after] = [-1, 0, 1, 2].map(|shift| nth(index, shift));
            line.push(outside(from));
            if !are_on_one_edge(from, to) {
                let before = if are_on_one_edge(before, from) { from } else { before };
                let after = if are_on_one_edge(to, after) { to } else { after };
                let curve = curve([before, from, to, after], MAX_STEPS / count, winds);
                line.extend(curve.map(|share| whole.at(share)));
            }
            line.push(outside(to));
        }
        line.dedup();
        line
    }

    fn shares(&self, whole: Rect, place: &dyn Fn(usize) -> Option<Point>) -> Vec<Point> {
        let share = |mark: &Mark| match *mark {
            Mark::At(share) => Some(share.point()),
            Mark::Place(at) => place(at.into()).map(|point| whole.share(point)),
        };
        let shares: Vec<Point> =
            self.points.iter().take(MAX_POINTS + 2).filter_map(share).collect();
        let (&[mark], &[centre]) = (&self.points[..], &shares[..]) else { return shares };
        let size = RADIUS * whole.width.min(whole.height * 4.0);
        let radius = pt(size * 1.3 / whole.width, size / whole.height);
        // A place stands on its lake's shore, on the side that is nearer the edge.
        let aside = if let Mark::Place(_) = mark { radius.x * 1.5 } else { 0.0 };
        let centre = centre + pt(aside.copysign(0.5 - centre.x), 0.0);
        let rim = (0..7).map(|step| Point::bearing(f64::from(step) * 360.0 / 7.0));
        rim.map(|out| centre + pt(out.x * radius.x, out.y * radius.y)).collect()
    }
}

fn are_on_one_edge(a: Point, b: Point) -> bool {
    [(a.x, b.x), (a.y, b.y)].into_iter().any(|(a, b)| a.max(b) <= 0.0 || a.min(b) >= 1.0)
}

/// From the second point to the third, leaving and arriving in line with their neighbours.
fn curve(
    [before, from, to, after]: [Point; 4],
    most: usize,
    winds: bool,
) -> impl Iterator<Item = Point> {
    let length = from.distance(to);
    let pulls =
        [from + (to - before).unit() * (length / 3.0), to - (after - from).unit() * (length / 3.0)];
    let steps = ((length / STEP) as usize).clamp(3, most.max(3));
    (0..=steps).map(move |step| {
        let t = step as f64 / steps as f64;
        let [a, b, c] = [(from, pulls[0]), (pulls[0], pulls[1]), (pulls[1], to)]
            .map(|(near, far)| near.towards(far, t));
        let point = a.towards(b, t).towards(b.towards(c, t), t);
        let along = length * t + from.x * 3.0 + from.y * 5.0;
        let wave = (along * 37.0).sin() + 0.5 * (along * 91.0).sin();
        let reach = if winds { (length * 0.06).min(0.009) } else { 0.0 };
        point + (to - from).unit().across() * (wave * reach * (4.0 * t * (1.0 - t)).sqrt())
    })
}
