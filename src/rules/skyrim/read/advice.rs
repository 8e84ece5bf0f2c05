//! What sectors and actions are worth. Proposals, buttons and computer players all go by it.
//! A plain sector counts 10.

use std::cmp::Reverse;

use crate::rules::skyrim::fight::{Assault, Fight};
use crate::rules::skyrim::model::{FAR, Hold, Play, Sector, Terrain, Unit, War};
use crate::rules::skyrim::play::Purpose;

const SECTOR: i32 = 10;
/// A dead Leader costs an action a turn.
const LEADER: i32 = 380;
const CAPITAL: i32 = 1400;
/// In hundredths: the weight of the land around a target, and of land that two attacks would both
/// take.
const SPOILS: i32 = 120;
const OVERLAP: i32 = 15;
/// What an enemy's sector threatens, by its distance from one's own capital.
const PERIL: [i32; 4] = [0, 190, 60, 35];
/// What a sector promises, by its distance from an enemy's capital.
const PRESSURE: [i32; 5] = [0, 115, 35, 20, 4];

fn by_distance<const N: usize>(table: [i32; N], distance: u32) -> i32 {
    table.get(distance as usize).copied().unwrap_or(0)
}

impl War {
    /// What a special sector would give the Hold whose turn it is.
    fn prize(&self, sector: Sector) -> i32 {
        let hold = self.turn.hold;
        match self.map.terrain(sector) {
            Terrain::Stone | Terrain::Shout if !self.has_visited(hold, sector) => 45,
            Terrain::Stable if self.is_stable(sector) => 70,
            Terrain::Throat if !self[hold].sent_dragon => 200,
            Terrain::Dwemer => 12,
            _ => 0,
        }
    }

    /// What it gains if a sector's owner loses it.
    pub fn harm(&self, sector: Sector) -> i32 {
        let hold = self.turn.hold;
        let Some(owner) = self.map.owner(sector).filter(|_| !self.is_capital(sector)) else {
            return 0;
        };
        let worth = SECTOR
            + LEADER * i32::from(self.has_leader(sector))
            + SECTOR * i32::from(self.castles.contains(&sector));
        match self.is_enemy(hold, owner) {
            true => worth + by_distance(PERIL, self.map.distance(sector, self[hold].capital)),
            false => -worth,
        }
    }

    /// What it gains by owning a sector.
    fn gain(&self, sector: Sector) -> i32 {
        let nearest = self
            .enemies(self.turn.hold)
            .map(|enemy| self.map.distance(sector, self[enemy].capital))
            .min();
        SECTOR
            + self.prize(sector)
            + nearest.map_or(0, |distance| by_distance(PRESSURE, distance) - distance as i32)
    }

    /// How near the nearest enemy is to a sector.
    pub fn enemy_distance(&self, hold: Hold, sector: Sector) -> u32 {
        let held = self.enemies(hold).flat_map(|enemy| self.map.land_of(enemy));
        held.map(|at| self.map.distance(at, sector)).min().unwrap_or(u32::from(FAR))
    }

    pub fn merit(&self, purpose: Purpose, sector: Sector) -> i32 {
        let (hold, map) = (self.turn.hold, &self.map);
        let others = || map.around(sector).filter(|near| !self.owns(hold, *near));
        match purpose {
            Purpose::Steed => {
                SECTOR * i32::from(self.has_leader(sector))
                    - 40 * map.distance(sector, self[hold].capital) as i32
            }
            Purpose::Thief => self.harm(sector) + self.gain(sector),
            Purpose::Marked => {
                let attacked = self.attacks.iter().any(|attack| attack.target == sector)
                    && !self.is_capital(sector);
                let kin = others().filter(|near| map.owner(*near) == map.owner(sector));
                kin.map(|near| self.harm(near)).sum::<i32>() - 10 * CAPITAL * i32::from(!attacked)
            }
            Purpose::Force => others().map(|near| self.harm(near)).sum(),
            Purpose::Dragon { .. } => {
                self.harm(sector) + map.around(sector).map(|near| self.harm(near)).sum::<i32>() / 2
            }
            Purpose::Capital => {
                20 * self.enemy_distance(hold, sector).min(9) as i32 - others().count() as i32
            }
            Purpose::Ultimate(_) if hold == Hold::Whiterun => {
                -(self.enemy_distance(hold, sector) as i32)
            }
            _ => self.gain(sector),
        }
    }

    /// Beyond three dice the chance changes little, and takes much longer to count.
    fn rough_chance(&self, assault: &Assault) -> f64 {
        let fight = self.fight(assault);
        Fight { dice: fight.dice.min(3), ..fight }.chance()
    }

    /// `envy` is in hundredths.
    fn attack_worth(&self, assault: &Assault, envy: i32) -> i32 {
        let (hold, target, defender) = (self.turn.hold, assault.target, assault.defender);
        // An alliance is kept for as long as anyone else is left to fight.
        if self[hold].allies.has(defender) && self.enemies(hold).next().is_some() {
            return 0;
        }
        let worth = |sector: Sector| {
            let pressure = by_distance(PRESSURE, self.map.distance(sector, self[defender].capital));
            SECTOR + self.harm(sector).abs() + self.prize(sector) + pressure
        };
        // What an earlier attack of this turn may carry off cannot be won twice.
        let taken = |sector: Sector| {
            self.turn.targets.iter().any(|earlier| self.map.distance(*earlier, sector) <= 1)
        };
        let share = |sector: Sector| {
            if taken(sector) { worth(sector) * OVERLAP / 100 } else { worth(sector) }
        };
        let loose = |near: &Sector| {
            self.owns(defender, *near) && !self.is_capital(*near) && !self.has_leader(*near)
        };
        let spoils: i32 = self.map.around(target).filter(loose).map(share).sum();
        let prize =
            if self.is_capital(target) { CAPITAL } else { share(target) + spoils * SPOILS / 100 };
        (self.rough_chance(assault) * f64::from(prize)) as i32 * envy / 100
    }

    /// Places worth moving toward, the best first, each with what that adds to a move.
    pub fn goals(&self) -> Vec<(i32, Sector)> {
        let (hold, map) = (self.turn.hold, &self.map);
        let home = self[hold].capital;
        let mut open = self.frontier(hold, false);
        open.retain(|sector| self.may_claim(*sector, 6));
        if open.is_empty() {
            open = self.claimable(3);
        }
        let rivals = self.playing().filter(|other| {
            self.is_enemy(hold, *other) || *other != hold && self.enemies(hold).next().is_none()
        });
        let march = map.steps_from(
            rivals.map(|rival| self[rival].capital),
            |over| self.passes(hold, over, false),
            |_| true,
        );
        let front = open
            .iter()
            .copied()
            .min_by_key(|sector| (march.to(*sector), Reverse(self.gain(*sector))));
        let mut goals: Vec<(i32, Sector)> = front
            .iter()
            .map(|front| (4 + by_distance(PRESSURE, march.to(*front).into()), *front))
            .collect();
        let reach = |prize: Sector| open.iter().map(|sector| map.distance(*sector, prize)).min();
        let prizes =
            map.sectors().filter(|sector| map.is_unclaimed(*sector) && self.prize(*sector) > 0);
        goals.extend(
            prizes
                .filter_map(|prize| Some((self.prize(prize) / (1 + reach(prize)? as i32), prize))),
        );
        let gaps: Vec<Sector> =
            open.iter().copied().filter(|sector| map.distance(*sector, home) == 1).collect();
        let danger = if gaps.is_empty() {
            0
        } else {
            by_distance([0, 25, 25, 6], self.enemy_distance(hold, home))
        };
        goals.extend(gaps.first().map(|gap| ((3 + danger) * gaps.len() as i32, *gap)));
        let land = SECTOR * open.len().min(4) as i32;
        goals.iter_mut().for_each(|(worth, _)| *worth += land);
        goals.sort_by_key(|(worth, sector)| (Reverse(*worth), *sector));
        goals
    }

    /// The actions worth a thought, the best first. The last Leader at a threatened capital stays
    /// there.
    pub fn advice(&self) -> Vec<(i32, Play)> {
        let hold = self.turn.hold;
        if !self.has_action() {
            return Vec::new();
        }
        let home = self[hold].capital;
        let threat = by_distance([0, 85, 75, 10], self.enemy_distance(hold, home));
        let guards = self[hold].afield().filter(|(_, at)| *at == home).count();
        let stays = |at: Sector| at == home && guards == 1 && threat > 0;
        let rover =
            self.free_leaders().find(|(_, at)| !stays(*at)).map(|(index, _)| Unit::Leader(index));
        let stand_in = || self.map.land_of(hold).map(Unit::Sector).find(|unit| self.may_act(*unit));
        // Near an enemy a Leader's bonus is not worth the Leader's life.
        let unit =
            |to| rover.filter(|_| self.enemy_distance(hold, to) > 3).or_else(stand_in).or(rover);
        let mut plays: Vec<(i32, Play)> = self
            .goals()
            .into_iter()
            .take(3)
            .map(|(worth, to)| (worth, Play::Move { to, unit: unit(to) }))
            .collect();
        // The largest Hold is everyone's first enemy.
        let sizes = Hold::ALL
            .map(|other| if self.is_playing(other) { self.size_of(other) + 10 } else { 0 });
        let largest = self.enemies(hold).map(|enemy| sizes[enemy.index()]).max().unwrap_or(1);
        let envy = |other: Hold| (100 * sizes[other.index()] / largest).min(100) as i32;
        let attacks = self.assaults().into_iter();
        plays.extend(attacks.map(|assault| {
            (
                self.attack_worth(&assault, envy(assault.defender)),
                Play::Attack { target: assault.target, unit: None },
            )
        }));
        for (index, at) in self.free_leaders() {
            if self.may_build(at, false) {
                plays.push((
                    if at == home { 8 + threat } else { 3 },
                    Play::Castle { leader: Some(index) },
                ));
            }
            if guards == 0 && threat > 0 && self.map.distance(at, home) <= 4 {
                plays.push((8 + threat, Play::Move { to: home, unit: Some(Unit::Leader(index)) }));
            }
        }
        if self.free_leaders().next().is_some() && self.shrines().next().is_some() {
            plays.push((7, Play::Meditate { leader: None, at: None }));
        }
        plays.retain(|(worth, _)| *worth > 0);
        plays.sort_by_key(|(worth, _)| Reverse(*worth));
        plays
    }

    /// A Hold's share of the strength that is left in the war.
    pub fn prospects(&self, hold: Hold) -> f64 {
        let strength = |hold: Hold| {
            let realm = &self[hold];
            let held = self.enemies(hold).flat_map(|enemy| self.map.land_of(enemy));
            let peril: i32 = held
                .map(|at| by_distance([0, 30, 8, 2], self.map.distance(at, realm.capital)))
                .sum();
            let stormed = self.attacks.iter().any(|attack| attack.target == realm.capital);
            let assets = 8 + self.size_of(hold) + 3 * (realm.afield().count() + realm.powers.len());
            assets as f64 * (100.0 / f64::from(100 + peril)) * if stormed { 0.4 } else { 1.0 }
        };
        if self.is_playing(hold) {
            strength(hold) / self.playing().map(strength).sum::<f64>()
        } else {
            0.0
        }
    }
}
