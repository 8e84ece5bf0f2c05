//! Shortest ways over a map. Ties go to the neighbour listed first, and replays depend on that.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::ids::Id;

/// The way to one place, where every step costs the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route<P> {
    pub(crate) steps: u16,
    /// Where the first step leads. For a starting place, that place.
    pub(crate) first: P,
}

/// The edge of a search by [`routes`].
pub(crate) struct Frontier<P> {
    routes: Vec<Option<Route<P>>>,
    queue: Vec<P>,
    here: Route<P>,
}

impl<P: Id> Frontier<P> {
    /// Steps to a neighbour, unless it has been reached already or `is_open` says no.
    pub(crate) fn step_to(&mut self, place: P, is_open: impl FnOnce() -> bool) {
        if self.routes[place.index()].is_none() && is_open() {
            let first = if self.here.steps == 0 { place } else { self.here.first };
            self.routes[place.index()] = Some(Route { steps: self.here.steps + 1, first });
            self.queue.push(place);
        }
    }
}

/// The route to each of `size` places from the nearest of `starts`, by index. `expand` steps to
/// each neighbour of a place.
pub(crate) fn routes<P: Id>(
    size: usize,
    starts: impl IntoIterator<Item = P>,
    mut expand: impl FnMut(P, &mut Frontier<P>),
) -> Vec<Option<Route<P>>> {
    let (mut routes, mut queue) = (vec![None; size], Vec::with_capacity(size));
    for start in starts.into_iter().filter(|start| start.index() < size) {
        routes[start.index()] = Some(Route { steps: 0, first: start });
        queue.push(start);
    }
    let Some(&first) = queue.first() else { return routes };
    let mut frontier = Frontier { routes, queue, here: Route { steps: 0, first } };
    let mut next = 0;
    while let Some(&place) = frontier.queue.get(next) {
        next += 1;
        frontier.here = frontier.routes[place.index()].unwrap_or(frontier.here);
        expand(place, &mut frontier);
    }
    frontier.routes
}

/// The cost from `start` to each of `size` places, by index, where that is at most `limit`. `roads`
/// lists a place's neighbours, each with its cost.
pub(crate) fn distances<P: Id + Ord, R: IntoIterator<Item = (P, u32)>>(
    size: usize,
    start: P,
    limit: u32,
    roads: impl Fn(P) -> R,
) -> Vec<Option<u32>> {
    let mut costs = vec![None; size];
    costs[start.index()] = Some(0);
    let mut queue = BinaryHeap::from([Reverse((0_u32, start))]);
    while let Some(Reverse((so_far, place))) = queue.pop() {
        if costs[place.index()] != Some(so_far) {
            continue;
        }
        for (next, cost) in roads(place) {
            let total = so_far.saturating_add(cost);
            if total <= limit && costs[next.index()].is_none_or(|known| total < known) {
                costs[next.index()] = Some(total);
                queue.push(Reverse((total, next)));
            }
        }
    }
    costs
}

/// The `max` nearest of these places, in the order of their ids: the part of a large map to draw.
pub(crate) fn nearest<P: Copy + Ord, D: Ord>(
    places: impl IntoIterator<Item = P>,
    max: usize,
    distance: impl Fn(P) -> D,
) -> Vec<P> {
    let mut places: Vec<P> = places.into_iter().collect();
    if places.len() > max {
        places.sort_by_cached_key(|place| distance(*place));
        places.truncate(max);
    }
    places.sort_unstable();
    places
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::seam::SideId as Place;

    /// A ring of four, in which the road from 0 to 1 is long, and an island.
    fn roads(place: Place) -> Vec<(Place, u32)> {
        let all: [&[(u8, u32)]; 5] =
            [&[(1, 5), (3, 1)], &[(0, 5), (2, 1)], &[(1, 1), (3, 1)], &[(0, 1), (2, 1)], &[]];
        all[place.index()].iter().map(|(next, cost)| (Place(*next), *cost)).collect()
    }

    #[test]
    fn of_equal_routes_the_first_listed_is_taken() {
        let found = routes(5, [Place(0)], |place, frontier| {
            roads(place).into_iter().for_each(|(next, _)| frontier.step_to(next, || true));
        });
        assert_eq!((found[2], found[4]), (Some(Route { steps: 2, first: Place(1) }), None));
    }

    #[test]
    fn distances_go_round_a_long_road_and_stop_at_the_limit() {
        assert_eq!(distances(5, Place(0), 9, roads), [Some(0), Some(3), Some(2), Some(1), None]);
        assert_eq!(distances(5, Place(0), 2, roads)[1], None);
    }
}
