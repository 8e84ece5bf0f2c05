//! The chain that is proposed for a Whirlwind Sprint (S23).

use std::cell::OnceCell;

use crate::rules::kit::ids::Id;
use crate::rules::skyrim::state::passage::bordering;
use crate::rules::skyrim::state::pool::{limit, may_follow};
use crate::rules::skyrim::state::{Purpose, Rivers, Sector, War};

/// Extends the picks as far as they go, backing out of dead ends. Of chains that are equally long,
/// it gives the one whose sectors come first in the pool.
pub fn longest_chain(war: &War, die: u8, pool: &[Sector], picks: &[Sector]) -> Vec<Sector> {
    let purpose = Purpose::Sprint { die };
    let mut ranks = vec![None; war.map.size()];
    pool.iter().enumerate().for_each(|(rank, sector)| ranks[sector.index()] = Some(rank));
    let search = Search {
        war,
        rivers: Rivers::on_roll(die),
        limit: limit(war, purpose, picks),
        ranks,
        onward: vec![OnceCell::new(); war.map.size()],
    };
    let follows = may_follow(war, purpose, picks);
    let firsts: Vec<Sector> = pool.iter().copied().filter(|sector| follows(*sector)).collect();
    let mut best = picks.to_vec();
    search.extend(&mut picks.to_vec(), &firsts, &mut best);
    best
}

struct Search<'a> {
    war: &'a War,
    rivers: Rivers,
    limit: usize,
    /// Each sector's place in the pool.
    ranks: Vec<Option<usize>>,
    /// The sectors of the pool that border each.
    onward: Vec<OnceCell<Vec<Sector>>>,
}

impl Search<'_> {
    fn onward(&self, from: Sector) -> &[Sector] {
        self.onward[from.index()].get_or_init(|| {
            let mut near = bordering(self.war, self.war.turn.hold, from, self.rivers);
            near.retain(|sector| self.ranks[sector.index()].is_some());
            near.sort_by_key(|sector| self.ranks[sector.index()]);
            near
        })
    }

    fn extend(&self, chain: &mut Vec<Sector>, choices: &[Sector], best: &mut Vec<Sector>) {
        if chain.len() > best.len() {
            best.clone_from(chain);
        }
        for &next in choices {
            if best.len() < self.limit && !chain.contains(&next) {
                chain.push(next);
                self.extend(chain, self.onward(next), best);
                chain.pop();
            }
        }
    }
}
