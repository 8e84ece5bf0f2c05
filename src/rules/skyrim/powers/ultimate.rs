//! The nine ultimates (S16).

use crate::rules::seam::{Audience, Card, Refusal, Step, Tone};
use crate::rules::skyrim::model::{Hold, Holds, Sector, Terrain, Unit, War};
use crate::rules::skyrim::play::Purpose;
use crate::text::{bold, code, count};

/// The turns for which an ultimate rests.
pub const COOLDOWN: u32 = 20;

impl War {
    /// Whether the moment is right, whatever the ultimate needs.
    pub fn ultimate_is_due(&self) -> bool {
        self[self.turn.hold].cooldown == 0
            && self.turn.acted.is_empty()
            && self.turn.bender.is_none()
    }

    pub fn check_ultimate(&self, sectors: &[Sector]) -> Result<(), Refusal> {
        let (hold, refuse) = (self.turn.hold, |why: &str| Err(Refusal::rule("S16", why)));
        match (hold, self[hold].cooldown) {
            (_, turns @ 1..) => {
                refuse(&format!("Your ultimate rests for {}.", count(turns, "more turn")))
            }
            _ if !self.ultimate_is_due() => {
                refuse("An ultimate comes before your first action. Use it next turn.")
            }
            (Hold::Reach | Hold::Pale | Hold::Winterhold, _) if !sectors.is_empty() => {
                refuse(&format!("This ultimate names no sectors. Leave out {}.", code("sectors:")))
            }
            (Hold::Pale, _) if self.intruders().is_empty() => refuse(
                "No enemy Leader stands in your home ground or in a Hold that you have entered, capitals aside.",
            ),
            (Hold::Winterhold, _) if self[hold].unbound => {
                refuse("You already pass all mountains and rivers.")
            }
            (Hold::Reach | Hold::Pale | Hold::Winterhold, _) => Ok(()),
            (Hold::Rift, _) => {
                let leaders = self[hold].afield().count();
                if leaders < sectors.len().max(1) {
                    return refuse(&format!(
                        "You have {} on the map to move.",
                        count(leaders, "Leader")
                    ));
                }
                let mut after = self.clone();
                for ((index, _), &to) in self[hold].afield().zip(sectors) {
                    after.check_berth(index, to)?;
                    after[hold].put_leader(index, to);
                }
                Ok(())
            }
            _ => self.check_sectors(Purpose::Ultimate(self.entered(hold)), sectors),
        }
    }

    /// The sectors that the Pale's ultimate would empty.
    pub fn intruders(&self) -> Vec<Sector> {
        let mut grounds = self.entered(Hold::Pale);
        grounds.set(Hold::Pale, true);
        let leaders =
            self.enemies(Hold::Pale).flat_map(|enemy| self[enemy].afield()).map(|(_, at)| at);
        let mut sectors: Vec<Sector> =
            leaders.filter(|at| self.lies_in(*at, grounds) && !self.is_capital(*at)).collect();
        sectors.sort();
        sectors.dedup();
        sectors
    }

    fn lies_in(&self, sector: Sector, grounds: Holds) -> bool {
        self.map.ground(sector).is_some_and(|ground| grounds.has(ground))
    }

    /// The sectors that Eastmarch's ultimate would wash clear.
    pub fn riverbanks(&self, entered: Holds) -> impl Iterator<Item = Sector> + '_ {
        let bank = move |at: &Sector| {
            self.lies_in(*at, entered) && self.map.is_beside(*at, Terrain::River)
        };
        self.map.sectors().filter(bank).filter(|at| !self.is_capital(*at))
    }

    fn is_along(&self, river: &[Sector], sector: Sector) -> bool {
        self.map.around(sector).any(|near| river.contains(&near))
    }

    fn bordered_rivers(&self) -> Vec<Vec<Sector>> {
        let mut rivers = self.map.rivers();
        rivers.retain(|river| {
            river
                .iter()
                .flat_map(|at| self.map.around(*at))
                .any(|bank| self.owns(self.turn.hold, bank))
        });
        rivers
    }

    pub fn ultimate_pool(&self, entered: Holds) -> Vec<Sector> {
        let (hold, map) = (self.turn.hold, &self.map);
        let open =
            map.sectors().filter(|at| map.is_unclaimed(*at) && map.terrain(*at) != Terrain::Throat);
        match hold {
            Hold::Haafingar => {
                let water = self.bordered_rivers().concat();
                open.filter(|at| self.is_along(&water, *at)).collect()
            }
            Hold::Hjaalmarch => open.filter(|at| self.lies_in(*at, entered)).collect(),
            Hold::Whiterun => open
                .filter(|at| map.ground(*at) == Some(hold) && map.terrain(*at) == Terrain::Land)
                .collect(),
            Hold::Falkreath => {
                let inside = |at: Sector| {
                    map.around(at).filter(|near| map.ground(*near) == map.ground(at)).count() == 6
                };
                open.filter(|at| self.lies_in(*at, entered) && !inside(*at)).collect()
            }
            Hold::Eastmarch => {
                self.riverbanks(entered).filter(|at| map.terrain(*at) != Terrain::Throat).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn ultimate_allows(&self, chosen: &[Sector], sector: Sector) -> bool {
        match self.turn.hold {
            Hold::Haafingar => self
                .bordered_rivers()
                .iter()
                .any(|river| chosen.iter().chain([&sector]).all(|at| self.is_along(river, *at))),
            Hold::Whiterun => self.may_block(chosen, sector, Terrain::Mountain),
            Hold::Falkreath => {
                chosen.iter().all(|at| self.map.ground(*at) == self.map.ground(sector))
            }
            _ => true,
        }
    }

    pub fn ultimate_limit(&self) -> usize {
        match self.turn.hold {
            Hold::Whiterun => 5,
            Hold::Haafingar | Hold::Falkreath => 3,
            Hold::Hjaalmarch => 2,
            _ => 1,
        }
    }

    pub fn ultimate_demand(&self) -> &'static str {
        match self.turn.hold {
            Hold::Haafingar => "unclaimed land along one river that you border",
            Hold::Whiterun => {
                "plain unclaimed land of your home ground that neither borders a capital nor cuts one off"
            }
            Hold::Falkreath => "unclaimed land on the edge of one Hold that you have entered",
            Hold::Eastmarch => "land beside a river in a Hold that you have entered",
            _ => "unclaimed land in a Hold that you have entered",
        }
    }

    pub fn call_ultimate(&mut self, sectors: &[Sector], step: &mut Step) {
        let hold = self.turn.hold;
        let entered = self.entered(hold);
        self[hold].cooldown = COOLDOWN;
        self.turn.ultimate_used = true;
        step.tell(Audience::All, || {
            Card::new(format!("{hold}'s ultimate")).line(hold.ultimate()).tone(Tone::Story)
        });
        match hold {
            Hold::Reach => {}
            Hold::Winterhold => self[hold].unbound = true,
            Hold::Pale => self.lay_waste("The Pale's blizzard", self.intruders(), step),
            Hold::Rift => {
                self.turn.riders = self[hold].afield().map(|(index, _)| index).collect();
                for (index, to) in self.turn.riders.clone().into_iter().zip(sectors) {
                    self.ride(index, *to, step);
                }
            }
            _ => {
                if hold == Hold::Eastmarch {
                    self.lay_waste("The flood", self.riverbanks(entered).collect(), step);
                }
                self.choose(Purpose::Ultimate(entered), sectors, step);
            }
        }
    }

    /// Carries a purpose out on the sectors named, or else proposes some.
    pub fn choose(&mut self, purpose: Purpose, sectors: &[Sector], step: &mut Step) {
        let toward = self.nearest_rival(self.turn.hold);
        if sectors.is_empty() {
            self.propose(purpose, toward, step)
        } else {
            self.carry_out(purpose, toward, sectors, step)
        }
    }

    /// Makes sectors unclaimed, and tells their owners.
    pub fn lay_waste(&mut self, cause: &str, mut sectors: Vec<Sector>, step: &mut Step) {
        sectors.retain(|sector| self.map.owner(*sector).is_some() && !self.is_capital(*sector));
        self.announce(step, &self.owners_and_player(&sectors), || {
            Card::note(format!("{cause} leaves {} unclaimed.", bold(self.map.names(&sectors))))
        });
        self.unclaim(&sectors, step);
    }

    pub fn owners_and_player(&self, sectors: &[Sector]) -> Vec<Hold> {
        sectors.iter().filter_map(|sector| self.map.owner(*sector)).chain([self.player()]).collect()
    }

    pub fn finish_ultimate(&mut self, sectors: &[Sector], step: &mut Step) {
        let hold = self.turn.hold;
        if hold == Hold::Whiterun {
            self.say(step, || format!("Mountains rise at {}.", bold(self.map.names(sectors))));
            return sectors
                .iter()
                .for_each(|sector| self.reshape(*sector, Terrain::Mountain, step));
        }
        self.say(step, || format!("{hold} claims {}.", bold(self.map.names(sectors))));
        self.seize(hold, sectors, step);
        if hold == Hold::Falkreath && !sectors.is_empty() {
            self.turn.riders = self[hold].afield().map(|(index, _)| index).collect();
            self.turn.ride_to = sectors.to_vec();
        }
    }

    fn check_berth(&self, index: u8, to: Sector) -> Result<(), Refusal> {
        let (hold, ride_to) = (self.turn.hold, &self.turn.ride_to);
        let why = if !ride_to.is_empty() && !ride_to.contains(&to) {
            format!("The Leader may ride only to one of {}.", self.map.names(ride_to))
        } else if !self.owns(hold, to) {
            format!("{} is not yours. Name a sector that you own.", self.map.name(to))
        } else if !self.may_stand(hold, index, to) {
            "Only 1 enemy Leader may be in the Pale's home ground. Name a sector outside it."
                .to_owned()
        } else {
            return Ok(());
        };
        Err(Refusal::rule("S16", why))
    }

    /// The Leader who would ride.
    pub fn plan_ride(&self, leader: Option<u8>, to: Sector) -> Result<u8, Refusal> {
        let mut riders = self
            .turn
            .riders
            .iter()
            .copied()
            .filter(|index| self.place_of(Unit::Leader(*index)).is_some());
        let why = "A Leader rides once, between Falkreath's or the Rift's ultimate and your first action.";
        let index = riders
            .find(|index| leader.is_none_or(|named| named == *index))
            .ok_or_else(|| Refusal::rule("S16", why))?;
        self.check_berth(index, to).map(|()| index)
    }

    pub fn ride(&mut self, index: u8, to: Sector, step: &mut Step) {
        let hold = self.turn.hold;
        self.turn.riders.retain(|rider| *rider != index && hold == Hold::Rift);
        self[hold].put_leader(index, to);
        self.say(step, || {
            format!("{} rides to {}.", self.unit_title(Unit::Leader(index)), self.map.name(to))
        });
    }
}
