//! Whenever sectors are to be chosen, the bot proposes some, and the player accepts or picks others
//! (S6).

use serde::{Deserialize, Serialize};

use super::movement::Stride;
use crate::rules::seam::{Refusal, Step};
use crate::rules::skyrim::model::{FAR, FORD, Holds, Power, Sector, Terrain, War};
use crate::text::count;

/// What sectors are chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    Move(Stride),
    Sprint {
        die: u8,
    },
    /// With the Holds that were entered when it was called.
    Ultimate(Holds),
    Steed,
    Thief,
    Marked,
    Force,
    Dragon {
        leader: u8,
    },
    Capital,
}

impl Purpose {
    /// Whether nothing has been rolled or spent for it yet.
    pub fn is_revocable(self) -> bool {
        !matches!(self, Self::Move(_) | Self::Sprint { .. } | Self::Ultimate(_))
    }

    pub fn power(self) -> Option<Power> {
        match self {
            Self::Sprint { .. } => Some(Power::Sprint),
            Self::Steed => Some(Power::Steed),
            Self::Thief => Some(Power::Thief),
            Self::Marked => Some(Power::Marked),
            Self::Force => Some(Power::Force),
            Self::Dragon { .. } => Some(Power::Dragon),
            Self::Move(_) | Self::Ultimate(_) | Self::Capital => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal {
    pub purpose: Purpose,
    pub toward: Sector,
    pub sectors: Vec<Sector>,
    /// How many of them, from the first, the player picked.
    pub picked: usize,
}

impl Proposal {
    pub fn picks(&self) -> &[Sector] {
        self.sectors.get(..self.picked).unwrap_or_default()
    }
}

impl War {
    /// The sectors that could serve, each taken alone.
    pub fn pool(&self, purpose: Purpose) -> Vec<Sector> {
        let (hold, map) = (self.turn.hold, &self.map);
        let all =
            |fit: &dyn Fn(Sector) -> bool| map.sectors().filter(|sector| fit(*sector)).collect();
        let exposed = |sector: Sector| {
            map.owner(sector).is_some_and(|owner| owner != hold) && !self.is_capital(sector)
        };
        match purpose {
            Purpose::Move(stride) => self.claimable(stride.die()),
            Purpose::Sprint { die } => all(&|sector| self.may_claim(sector, die)),
            Purpose::Ultimate(entered) => self.ultimate_pool(entered),
            Purpose::Steed => {
                map.land_of(hold).filter(|sector| self.may_build(*sector, true)).collect()
            }
            Purpose::Thief => {
                let loot = |at: &Sector| {
                    self.enemy_at(hold, *at).is_some()
                        && exposed(*at)
                        && map.terrain(*at) != Terrain::Throat
                };
                self.frontier(hold, false).into_iter().filter(loot).collect()
            }
            Purpose::Marked => all(&|sector| self.enemy_at(hold, sector).is_some()),
            Purpose::Force => {
                map.land_of(hold).filter(|sector| map.around(*sector).any(exposed)).collect()
            }
            Purpose::Dragon { .. } => {
                all(&|sector| map.terrain(sector).is_land() && !self.is_capital(sector))
            }
            Purpose::Capital => {
                let steps = map.overland(self[hold].capital, true);
                let free = |at: Sector| {
                    map.terrain(at) == Terrain::Land
                        && map.owner(at).is_none_or(|owner| owner == hold)
                };
                all(&|sector| {
                    map.ground(sector) == Some(hold) && free(sector) && steps.to(sector) != FAR
                })
            }
        }
    }

    /// Whether a sector of the pool may follow those chosen so far.
    pub fn may_follow(&self, purpose: Purpose, chosen: &[Sector], sector: Sector) -> bool {
        let hold = self.turn.hold;
        !chosen.contains(&sector)
            && match purpose {
                Purpose::Sprint { die } => {
                    let mut linked = false;
                    let link =
                        |near| chosen.last().map_or(self.owns(hold, near), |last| *last == near);
                    self.each_bordering(hold, sector, die <= FORD, |near| linked |= link(near));
                    linked
                }
                Purpose::Ultimate(_) => self.ultimate_allows(chosen, sector),
                _ => true,
            }
    }

    /// How many sectors may be chosen, if these are among them.
    pub fn limit(&self, purpose: Purpose, chosen: &[Sector]) -> usize {
        match purpose {
            Purpose::Move(stride) => self.move_worth(stride, chosen),
            Purpose::Sprint { die } => usize::from(die) + usize::from(self[self.turn.hold].fury),
            Purpose::Ultimate(_) => self.ultimate_limit(),
            Purpose::Thief => 3,
            _ => 1,
        }
    }

    /// The rule that says which sectors will do, and what it asks for.
    pub fn demand(&self, purpose: Purpose) -> (&'static str, &'static str) {
        match purpose {
            Purpose::Move(_) => ("S6", "unclaimed land that borders yours"),
            Purpose::Sprint { .. } => {
                ("S23", "a chain of unclaimed land from yours, each sector bordering the last")
            }
            Purpose::Ultimate(_) => ("S16", self.ultimate_demand()),
            Purpose::Steed => ("S22", "a sector of yours that neither has nor borders a castle"),
            Purpose::Thief => {
                ("S22", "enemy land that borders yours, other than a capital or the Throat")
            }
            Purpose::Marked => ("S23", "an enemy's sector"),
            Purpose::Force => {
                ("S23", "a sector of yours beside another Hold's land, capitals aside")
            }
            Purpose::Dragon { .. } => ("S20", "land other than a capital"),
            Purpose::Capital => (
                "S24",
                "plain land of your home ground, your own or unclaimed, that is not walled off",
            ),
        }
    }

    /// With no sectors, it asks only whether any would do.
    pub fn check_sectors(&self, purpose: Purpose, sectors: &[Sector]) -> Result<(), Refusal> {
        let (pool, (rule, demand)) = (self.pool(purpose), self.demand(purpose));
        if sectors.is_empty() && !pool.iter().any(|sector| self.may_follow(purpose, &[], *sector)) {
            return Err(Refusal::rule(
                rule,
                format!("That needs {demand}, and there is none now."),
            ));
        }
        let limit = self.limit(purpose, sectors);
        if sectors.len() > limit {
            return Err(Refusal::rule(
                rule,
                format!("You may choose {}, not {}.", count(limit, "sector"), sectors.len()),
            ));
        }
        for (index, &sector) in sectors.iter().enumerate() {
            let name = || self.map.name(sector);
            if sectors[..index].contains(&sector) {
                return Err(Refusal::rule(
                    rule,
                    format!("{} is named twice. Name each sector once.", name()),
                ));
            }
            if !pool.contains(&sector) || !self.may_follow(purpose, &sectors[..index], sector) {
                let special = if let Purpose::Move(stride) = purpose {
                    self.why_unclaimable(stride.die(), sector)
                } else {
                    None
                };
                return Err(special.unwrap_or_else(|| {
                    Refusal::rule(rule, format!("{} will not do. Choose {demand}.", name()))
                }));
            }
        }
        Ok(())
    }

    fn why_unclaimable(&self, die: u8, sector: Sector) -> Option<Refusal> {
        let (hold, name) = (self.turn.hold, self.map.name(sector));
        let (rule, why) = match self.map.terrain(sector) {
            _ if !self.map.is_unclaimed(sector) => return None,
            Terrain::Throat if self[hold].sent_dragon => {
                ("S20", "You have sent the dragon, and may never take the Throat again.".to_owned())
            }
            Terrain::Throat if die < 6 => {
                ("S19", format!("The Throat is claimed only on a 6, and you rolled {die}."))
            }
            _ if self.frontier(hold, true).contains(&sector) => (
                "S7",
                format!("{name} lies across a river, which needs 1 to 3, and you rolled {die}."),
            ),
            _ => return None,
        };
        Some(Refusal::rule(rule, format!("{why} Pick another sector.")))
    }

    /// The pool, with the best to propose first.
    pub fn ranked(&self, purpose: Purpose, toward: Sector) -> Vec<Sector> {
        let mut pool = self.pool(purpose);
        match purpose {
            Purpose::Move(_) | Purpose::Sprint { .. } => {
                pool.sort_by_key(|sector| self.map.distance(*sector, toward))
            }
            _ => pool.sort_by_cached_key(|sector| -self.merit(purpose, *sector)),
        }
        pool
    }

    /// The player's picks, and the best of the rest.
    pub fn draft(&self, purpose: Purpose, toward: Sector, picks: &[Sector]) -> Proposal {
        let (pool, mut sectors) = (self.ranked(purpose, toward), picks.to_vec());
        if let Purpose::Sprint { .. } = purpose {
            sectors = self.longest_chain(purpose, &pool, sectors);
        }
        while sectors.len() < self.limit(purpose, &sectors) {
            let Some(next) =
                pool.iter().find(|sector| self.may_follow(purpose, &sectors, **sector))
            else {
                break;
            };
            sectors.push(*next);
        }
        Proposal { purpose, toward, sectors, picked: picks.len() }
    }

    /// Backs out of dead ends, which would waste the roll.
    fn longest_chain(&self, purpose: Purpose, pool: &[Sector], chain: Vec<Sector>) -> Vec<Sector> {
        let (limit, mut best) = (self.limit(purpose, &chain), chain.clone());
        let near = |sector: &&Sector| {
            chain.last().is_none_or(|last| self.map.distance(*last, **sector) <= 2)
        };
        for next in
            pool.iter().filter(near).filter(|sector| self.may_follow(purpose, &chain, **sector))
        {
            if best.len() >= limit {
                break;
            }
            let longer = self.longest_chain(purpose, pool, [&chain[..], &[*next]].concat());
            if longer.len() > best.len() {
                best = longer;
            }
        }
        best
    }

    /// Opens a proposal, and settles it at once if it leaves nothing to decide.
    pub fn propose(&mut self, purpose: Purpose, toward: Sector, step: &mut Step) {
        let proposal = self.draft(purpose, toward, &[]);
        let empty = proposal.sectors.is_empty();
        self.turn.proposal = Some(proposal);
        if empty && !self.may_reroll() && self.tunnels().is_empty() {
            self.accept(step);
        }
    }

    /// The Dwemer holds that the pending move could attack.
    pub fn tunnels(&self) -> Vec<Sector> {
        let open = self.stride().is_some_and(|stride| self.tunnels_open(stride.die()));
        self.map
            .all(Terrain::Dwemer)
            .filter(|gate| open && self.plan_tunnel(*gate).is_ok())
            .collect()
    }

    /// The pick that fills the proposal settles it.
    pub fn pick(&mut self, sector: Sector, step: &mut Step) {
        let Some(old) = self.turn.proposal.take() else { return };
        let new = self.draft(old.purpose, old.toward, &[old.picks(), &[sector]].concat());
        let full = new.picked == new.sectors.len();
        self.turn.proposal = Some(new);
        if full {
            self.accept(step);
        }
    }

    /// Drafts the proposal afresh, after the map has changed under it.
    pub fn redraft(&mut self) {
        if let Some(old) = self.turn.proposal.take() {
            let new = self.draft(old.purpose, old.toward, &[]);
            let void = old.purpose.is_revocable()
                && (new.sectors.is_empty() || !self.may_still(old.purpose));
            self.turn.proposal = (!void).then_some(new);
        }
    }

    pub fn accept(&mut self, step: &mut Step) {
        if let Some(Proposal { purpose, toward, sectors, .. }) = self.turn.proposal.take() {
            self.carry_out(purpose, toward, &sectors, step);
        }
    }

    pub fn carry_out(
        &mut self,
        purpose: Purpose,
        toward: Sector,
        sectors: &[Sector],
        step: &mut Step,
    ) {
        match purpose {
            Purpose::Move(stride) => self.finish_move(stride, toward, sectors, step),
            Purpose::Ultimate(_) => self.finish_ultimate(sectors, step),
            Purpose::Capital => sectors.iter().for_each(|sector| self.move_capital(*sector, step)),
            _ => self.finish_power(purpose, sectors, step),
        }
    }
}
