//! World events (S24).

use std::ops::RangeInclusive;

use crate::rules::seam::{Audience, Card, Step, Tone};
use crate::rules::skyrim::model::{Hold, Sector, Terrain, War};
use crate::text::{bold, code};

#[derive(Clone, Copy)]
enum Event {
    Earthquake,
    Drought,
    Flood,
    Hurricane,
    Rampage,
    Uproar,
}

/// Each with its numbers on the d60, its name and its story.
const EVENTS: [(Event, RangeInclusive<u32>, &str, &str); 6] = [
    (Event::Earthquake, 1..=10, "Earthquake", "The ground heaves, and a peak comes down."),
    (Event::Drought, 15..=30, "Drought", "No rain falls, and the riverbeds crack."),
    (
        Event::Flood,
        35..=40,
        "Flood",
        "The thaw comes all at once, and the rivers burst their banks.",
    ),
    (Event::Hurricane, 41..=45, "Hurricane", "A storm off the sea scours the coast."),
    (Event::Rampage, 50..=50, "Dragon rampage", "Dragons hunt the Leaders of every Hold."),
    (
        Event::Uproar,
        60..=60,
        "Political uproar",
        "The courts are in uproar, and no throne is nailed down.",
    ),
];

/// Takes one of the sectors at random.
fn draw(sectors: &mut Vec<Sector>, step: &mut Step) -> Option<Sector> {
    (!sectors.is_empty()).then(|| sectors.remove(step.pick(sectors.len(), "event sector", 0)))
}

fn draw_up_to(most: usize, sectors: impl Iterator<Item = Sector>, step: &mut Step) -> Vec<Sector> {
    let mut sectors = sectors.collect();
    let mut drawn: Vec<Sector> = (0..most).map_while(|_| draw(&mut sectors, step)).collect();
    drawn.sort();
    drawn
}

impl War {
    pub fn roll_event(&mut self, step: &mut Step) {
        let roll = step.roll(60, "event", 0);
        match EVENTS.iter().position(|(_, numbers, ..)| numbers.contains(&roll)) {
            Some(index) => {
                self.befall(index, format!("Round {} ends: {roll} on the d60.", self.round), step)
            }
            None => step.note(Audience::All, || {
                format!("Round {} ends: {roll} on the d60, and the world is quiet.", self.round)
            }),
        }
    }

    pub fn event_after_fall(&mut self, step: &mut Step) {
        let roll = step.roll(6, "event after a fall", 0);
        self.befall(roll as usize - 1, format!("A capital has fallen: {roll} on the d6."), step);
    }

    fn befall(&mut self, index: usize, cause: String, step: &mut Step) {
        let Some(&(event, _, name, story)) = EVENTS.get(index) else { return };
        step.tell(Audience::All, || Card::new(name).line(cause).line(story).tone(Tone::Story));
        match event {
            Event::Earthquake => self.turn_to_land(Terrain::Mountain, 1, step),
            Event::Drought => self.turn_to_land(Terrain::River, 5, step),
            Event::Flood => self.flood(step),
            Event::Hurricane => {
                let coast = self
                    .map
                    .sectors()
                    .filter(|at| self.map.is_beside(*at, Terrain::Sea) && !self.is_capital(*at));
                let struck = draw_up_to(30, coast, step);
                self.lay_waste("The hurricane", struck, step);
            }
            Event::Rampage => self.rampage(step),
            Event::Uproar => {
                for hold in self.playing().collect::<Vec<_>>() {
                    self[hold].uproar = true;
                }
                let how = code("/skyrim capital");
                step.note(Audience::All, || {
                    format!("In its next turn each Hold may move its capital within its home ground: {how}.")
                });
            }
        }
    }

    fn turn_to_land(&mut self, terrain: Terrain, most: usize, step: &mut Step) {
        let sectors = draw_up_to(most, self.map.all(terrain), step);
        sectors.iter().for_each(|sector| self.reshape(*sector, Terrain::Land, step));
        step.note(Audience::All, || {
            format!("Turned from {} to land: {}.", terrain.name(), bold(self.map.names(&sectors)))
        });
    }

    fn flood(&mut self, step: &mut Step) {
        let mut banks = self
            .map
            .all(Terrain::Land)
            .filter(|at| self.map.is_beside(*at, Terrain::River))
            .collect();
        let mut drowned = Vec::new();
        while drowned.len() < 5 {
            let Some(bank) = draw(&mut banks, step) else { break };
            if self.may_block(&drowned, bank, Terrain::River) {
                drowned.push(bank);
            }
        }
        drowned.sort();
        step.note(Audience::All, || {
            format!("Turned from land to river: {}.", bold(self.map.names(&drowned)))
        });
        drowned.iter().for_each(|bank| self.reshape(*bank, Terrain::River, step));
    }

    fn rampage(&mut self, step: &mut Step) {
        for hold in self.playing().collect::<Vec<_>>() {
            let leaders: Vec<(u8, Sector)> = self[hold].afield().collect();
            let Some(&(index, at)) = leaders.get(step.pick(leaders.len(), "rampage", hold.piece()))
            else {
                continue;
            };
            self.kill(hold, index, step);
            if !self.is_capital(at) {
                step.note(Audience::All, || {
                    format!("{} is scorched, and can never be claimed again.", self.map.name(at))
                });
                self.reshape(at, Terrain::Scorched, step);
            }
        }
    }

    /// After a political uproar.
    pub fn move_capital(&mut self, to: Sector, step: &mut Step) {
        let hold = self.turn.hold;
        self[hold].uproar = false;
        let from = self[hold].capital;
        self.say(step, || {
            format!(
                "{hold} moves its capital from {} to {}.",
                self.map.name(from),
                bold(self.map.name(to))
            )
        });
        if !self.owns(hold, to) {
            self.seize(hold, &[to], step);
        }
        self.shift_capital(hold, to, step);
    }

    pub fn shift_capital(&mut self, hold: Hold, to: Sector, step: &mut Step) {
        let from = std::mem::replace(&mut self[hold].capital, to);
        self.reshape(from, Terrain::Land, step);
        self.reshape(to, Terrain::Capital, step);
    }
}
