//! Where places go on the sheet. The same input always gives the same map.

use std::collections::BTreeMap;

use petgraph::graph::{NodeIndex, UnGraph};

use super::{Point, Rect, pt};

/// Up to this many places, every distance counts; beyond it, only those to a few landmarks.
const EXACT: usize = 100;
const LANDMARKS: usize = 16;

/// Scales and centres coordinates to fill `frame`, keeping their proportions.
pub fn fit(points: &[Point], frame: Rect) -> Vec<Point> {
    stretch(points, frame, 1.0)
}

/// As [`fit`], but one axis may grow by up to `most` times more than the other.
pub(crate) fn stretch(points: &[Point], frame: Rect, most: f64) -> Vec<Point> {
    points.iter().copied().map(stretching(points, frame, most)).collect()
}

/// Where [`stretch`] would put any point of the same plane.
pub(crate) fn stretching(
    points: &[Point],
    frame: Rect,
    most: f64,
) -> impl Fn(Point) -> Point + use<> {
    let tame = |value: f64| if value.is_nan() { 0.0 } else { value.clamp(-1e15, 1e15) };
    let tame = move |point: Point| pt(tame(point.x), tame(point.y));
    let bounds = Rect::holding(&Vec::from_iter(points.iter().copied().map(tame)));
    let (across, down) =
        (frame.width / bounds.width.max(1e-9), frame.height / bounds.height.max(1e-9));
    let (across, down) = (across.min(down * most), down.min(across * most));
    move |point| {
        let offset = tame(point) - bounds.centre();
        frame.centre() + pt(offset.x * across, offset.y * down)
    }
}

/// Positions in `frame` for `places` places, joined by roads of (from, to, length). Long roads come
/// out longer.
pub fn lay_out(places: usize, roads: &[(usize, usize, f64)], frame: Rect) -> Vec<Point> {
    if places < 2 {
        return vec![frame.centre(); places];
    }
    let mut graph = UnGraph::<(), f64>::default();
    let nodes: Vec<NodeIndex> = (0..places).map(|_| graph.add_node(())).collect();
    for &(from, to, length) in
        roads.iter().filter(|(from, to, _)| from != to && *from.max(to) < places)
    {
        // The root keeps one long road from squeezing all the others together.
        graph.add_edge(
            nodes[from],
            nodes[to],
            if length > 0.0 { length.clamp(0.1, 1e3).sqrt() } else { 1.0 },
        );
    }
    let landmarks = landmarks(&graph, if places <= EXACT { places } else { LANDMARKS });
    let mut points = project(&landmarks, places);
    relax(&mut points, &graph, &landmarks);
    if (frame.height > frame.width)
        != (Rect::holding(&points).height > Rect::holding(&points).width)
    {
        points.iter_mut().for_each(|point| *point = point.across());
    }
    let mut points = stretch(&points, frame, 2.0);
    spread(&mut points, 0.7 * (frame.width * frame.height / places as f64).sqrt(), frame);
    points
}

/// Places far from each other, each with its distance to every place.
fn landmarks(graph: &UnGraph<(), f64>, count: usize) -> Vec<(usize, Vec<f64>)> {
    let mut nearest = vec![f64::INFINITY; graph.node_count()];
    let mut found = Vec::new();
    for _ in 0..count {
        let next =
            (0..nearest.len()).max_by(|a, b| nearest[*a].total_cmp(&nearest[*b])).unwrap_or(0);
        let reached =
            petgraph::algo::dijkstra(graph, NodeIndex::new(next), None, |road| *road.weight());
        let mut distances = vec![f64::INFINITY; nearest.len()];
        for (place, distance) in reached {
            distances[place.index()] = distance;
        }
        nearest.iter_mut().zip(&distances).for_each(|(near, distance)| *near = near.min(*distance));
        found.push((next, distances));
    }
    // What no road reaches lies a little beyond all that one does.
    let known =
        found.iter().flat_map(|(_, distances)| distances).filter(|distance| distance.is_finite());
    let beyond = known.fold(0.0, |far: f64, distance| far.max(*distance)) + 1.0;
    found
        .iter_mut()
        .flat_map(|(_, distances)| distances)
        .for_each(|distance| *distance = distance.min(beyond));
    found
}

/// A first guess, from the two main axes of the landmarks' distances (Brandes and Pich's pivot
/// MDS).
fn project(landmarks: &[(usize, Vec<f64>)], places: usize) -> Vec<Point> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let centred = |(_, distances): &(usize, Vec<f64>)| {
        let mean = dot(distances, distances) / places as f64;
        distances.iter().map(|distance| distance * distance - mean).collect()
    };
    let mut rows: Vec<Vec<f64>> = landmarks.iter().map(centred).collect();
    for place in 0..places {
        let mean = rows.iter().map(|row| row[place]).sum::<f64>() / rows.len() as f64;
        rows.iter_mut().for_each(|row| row[place] -= mean);
    }
    let products: Vec<Vec<f64>> =
        rows.iter().map(|a| rows.iter().map(|b| dot(a, b)).collect()).collect();
    let main_axis = |besides: &[f64], phase: f64| {
        let mut axis: Vec<f64> =
            (0..rows.len()).map(|index| (index as f64 * phase + 1.0).sin()).collect();
        for _ in 0..40 {
            axis = products.iter().map(|row| dot(row, &axis)).collect();
            let shared = dot(&axis, besides);
            axis.iter_mut().zip(besides).for_each(|(value, other)| *value -= shared * other);
            let length = dot(&axis, &axis).sqrt().max(1e-9);
            axis.iter_mut().for_each(|value| *value /= length);
        }
        axis
    };
    let first = main_axis(&[], 1.7);
    let second = main_axis(&first, 2.9);
    let along = |axis: &[f64], place: usize| {
        rows.iter().zip(axis).map(|(row, share)| row[place] * share).sum()
    };
    let points: Vec<Point> =
        (0..places).map(|place| pt(along(&first, place), along(&second, place))).collect();
    let span = landmarks
        .iter()
        .flat_map(|(_, distances)| distances)
        .fold(0.0, |far: f64, distance| far.max(*distance));
    let points = fit(&points, Rect::new(0.0, 0.0, span, span));
    points.into_iter().enumerate().map(|(place, point)| point + nudge(place) * 0.1).collect()
}

/// A direction of a place's own, to part those that coincide.
fn nudge(place: usize) -> Point {
    Point::bearing(place as f64 * 137.508)
}

/// Moves each place to where its roads and the landmarks would have it (stress majorization).
fn relax(points: &mut [Point], graph: &UnGraph<(), f64>, landmarks: &[(usize, Vec<f64>)]) {
    let mut ties: Vec<Vec<(usize, f64)>> = vec![Vec::new(); points.len()];
    for road in graph.raw_edges() {
        ties[road.source().index()].push((road.target().index(), road.weight));
        ties[road.target().index()].push((road.source().index(), road.weight));
    }
    for (landmark, distances) in landmarks {
        let others = ties.iter_mut().zip(distances).filter(|(_, distance)| **distance > 0.0);
        others.for_each(|(ties, distance)| ties.push((*landmark, *distance)));
    }
    let work: usize = ties.iter().map(Vec::len).sum();
    for _ in 0..(400_000 / work.max(1)).clamp(4, 80) {
        for (place, ties) in ties.iter().enumerate() {
            let (mut sum, mut weights) = (Point::default(), 0.0);
            for &(other, distance) in ties {
                let weight = 1.0 / (distance * distance);
                sum = sum
                    + (points[other] + (points[place] - points[other]).unit() * distance) * weight;
                weights += weight;
            }
            if weights > 0.0 {
                points[place] = sum * (1.0 / weights);
            }
        }
    }
}

/// Pushes points that are nearer than `gap` apart, as far as `frame` allows.
pub fn spread(points: &mut [Point], gap: f64, frame: Rect) {
    /// In a heap, a few neighbours push as well as all of them, and the work stays linear.
    const MAX_NEIGHBOURS: usize = 6;
    let cell = |point: Point| ((point.x / gap) as i32 as i64, (point.y / gap) as i32 as i64);
    for round in 0..(60_000 / points.len().max(1)).clamp(8, 80) {
        let mut cells: BTreeMap<(i64, i64), Vec<usize>> = BTreeMap::new();
        points
            .iter()
            .enumerate()
            .for_each(|(place, point)| cells.entry(cell(*point)).or_default().push(place));
        let mut moved = false;
        for place in 0..points.len() {
            let (x, y) = cell(points[place]);
            let near = (x - 1..=x + 1).flat_map(|x| cells.range((x, y - 1)..=(x, y + 1)));
            for &other in near
                .flat_map(|(_, held)| held.iter().take(MAX_NEIGHBOURS))
                .filter(|other| **other != place)
            {
                let apart = points[place] - points[other];
                let short = gap - apart.length();
                if short > gap * 0.01 {
                    let push = (apart + nudge(place + round) * (gap * 0.02)).unit() * (short / 2.0);
                    points[place] = frame.nearest(points[place] + push);
                    points[other] = frame.nearest(points[other] - push);
                    moved = true;
                }
            }
        }
        if !moved {
            break;
        }
    }
}
