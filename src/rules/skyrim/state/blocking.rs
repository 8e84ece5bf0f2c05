//! Where a new mountain or river may lie (S16).

use super::map::{Map, Rivers, Sector, Terrain};
use crate::rules::kit::ids::Id;

/// Tells of a land sector whether `terrain` there, and on the `earlier` ones, would neither border
/// a capital nor cut one off. It searches the map once, however many sectors are asked about.
pub fn blockable(
    map: &Map,
    earlier: &[Sector],
    terrain: Terrain,
) -> impl Fn(Sector) -> bool + use<> {
    let mut map = map.clone();
    earlier.iter().for_each(|blocked| map.set_terrain(*blocked, terrain));
    let trees = [Rivers::Barred, Rivers::Fordable].map(|rivers| Tree::of(&map, rivers));
    move |sector| {
        !map.is_beside(sector, Terrain::Capital)
            && !trees.iter().any(|tree| tree.is_parted(&map, sector, terrain))
    }
}

/// A depth-first search from the capitals, which shows the sectors that their ways depend on.
struct Tree {
    rivers: Rivers,
    nodes: Vec<Option<Node>>,
}

/// A sector, and the branch of the search that starts there.
#[derive(Clone, Copy)]
struct Node {
    parent: Option<Sector>,
    /// The branch holds the sectors that were reached from `first` to `last`.
    first: u16,
    last: u16,
    /// The earliest sector that the branch links to.
    earliest: u16,
    capitals: u16,
}

impl Tree {
    fn of(map: &Map, rivers: Rivers) -> Self {
        let (mut tree, mut reached) = (Self { rivers, nodes: vec![None; map.size()] }, 0);
        let mut enter = |sector: Sector, parent| {
            reached += 1;
            let capitals = u16::from(map.terrain(sector) == Terrain::Capital);
            let node = Node { parent, first: reached, last: reached, earliest: reached, capitals };
            (sector, node, links(map, sector, rivers))
        };
        for capital in map.all(Terrain::Capital) {
            let is_new = tree.nodes[capital.index()].is_none();
            let mut path = Vec::from_iter(is_new.then(|| enter(capital, None)));
            while let Some((sector, node, untried)) = path.last_mut() {
                let sector = *sector;
                tree.nodes[sector.index()] = Some(*node);
                match untried.next().map(|next| (next, tree.nodes[next.index()])) {
                    Some((_, Some(known))) => node.earliest = node.earliest.min(known.first),
                    Some((next, None)) => path.push(enter(next, Some(sector))),
                    None => {
                        let done = *node;
                        path.pop();
                        if let Some((_, parent, _)) = path.last_mut() {
                            parent.last = done.last;
                            parent.earliest = parent.earliest.min(done.earliest);
                            parent.capitals += done.capitals;
                        }
                    }
                }
            }
        }
        tree
    }

    /// Whether `terrain` on this sector would part two capitals.
    fn is_parted(&self, map: &Map, sector: Sector, terrain: Terrain) -> bool {
        let node = |at: Sector| self.nodes[at.index()];
        let Some(here) = node(sector) else { return false };
        // Without the sector, these branches come loose from the rest, which has the first capital.
        let loose: Vec<Node> = links(map, sector, self.rivers)
            .filter_map(node)
            .filter(|child| child.parent == Some(sector) && child.earliest >= here.first)
            .collect();
        let part_of = |at: Sector| {
            let first = node(at)?.first;
            loose.iter().position(|branch| (branch.first..=branch.last).contains(&first))
        };
        // A ford still joins the land around it, but does not lead on to another river sector.
        let is_ford = terrain == Terrain::River && self.rivers == Rivers::Fordable;
        let is_joined = |part: Option<usize>| {
            is_ford && map.around(sector).any(|at| map.terrain(at).is_land() && part_of(at) == part)
        };
        let mut with_capitals = (0..loose.len()).filter(|part| loose[*part].capitals > 0);
        with_capitals.any(|part| !is_joined(Some(part)) || !is_joined(None))
    }
}

/// The neighbours that a way leads to. It passes a river sector only from land to land.
fn links(map: &Map, from: Sector, rivers: Rivers) -> impl Iterator<Item = Sector> + '_ {
    let may_ford = rivers == Rivers::Fordable && map.terrain(from).is_land();
    map.around(from).filter(move |near| {
        map.terrain(*near).is_land() || may_ford && map.terrain(*near) == Terrain::River
    })
}
