//! Sectors changing hands, and all that follows: Leaders, castles, stones, shouts and capitals.

use crate::rules::seam::{Audience, Card, Outcome, Step, Tone};
use crate::rules::skyrim::model::{
    Hold, Holds, Leader, Power, Realm, Sector, Status, Terrain, War, d6,
};
use crate::text::{bold, count, list};

impl War {
    /// A castle falls with its sector (S13).
    pub fn set_owner(&mut self, sector: Sector, owner: Option<Hold>) {
        if self.map.owner(sector) != owner {
            self.map.set_owner(sector, owner);
            self.castles.retain(|castle| *castle != sector);
            self.sites.retain(|site| *site != sector);
            self.marks.retain(|(marked, _)| *marked != sector);
            self.changed[1].push(sector);
        }
    }

    pub fn reshape(&mut self, sector: Sector, terrain: Terrain, step: &mut Step) {
        if !terrain.is_land() {
            self.unclaim(&[sector], step);
        }
        self.map.set_terrain(sector, terrain);
        self.changed[1].push(sector);
    }

    /// Capitals are spared (S15), and Leaders return at theirs next turn (S16).
    pub fn unclaim(&mut self, sectors: &[Sector], step: &mut Step) {
        for &sector in sectors {
            let Some(owner) = self.map.owner(sector).filter(|_| !self.is_capital(sector)) else {
                continue;
            };
            for index in self.leaders_on(sector) {
                self.withdraw(owner, index, 0);
                let name = || self.map.name(sector);
                self.say(step, || {
                    format!(
                        "{owner}'s Leader {} leaves {}, and returns at the capital next turn.",
                        index + 1,
                        name()
                    )
                });
            }
            self.set_owner(sector, None);
        }
    }

    /// Gives a Hold the sectors that it has claimed or taken, and tells whether a Leader died
    /// there.
    pub fn seize(&mut self, hold: Hold, sectors: &[Sector], step: &mut Step) -> bool {
        let marked = self.marks.iter().filter(|(sector, _)| sectors.contains(sector));
        let sprung: Vec<_> =
            marked.filter_map(|(sector, _)| Some((*sector, self.map.owner(*sector)?))).collect();
        let mut slew = false;
        for &sector in sectors {
            slew |= self.kill_on(sector, step);
            self.set_owner(sector, Some(hold));
        }
        if self.turn.hold == hold {
            self.turn.fresh.extend(sectors);
        }
        for (sector, loser) in sprung {
            let lost = self
                .map
                .around(sector)
                .filter(|near| self.owns(loser, *near) && !self.is_capital(*near));
            let lost: Vec<Sector> = lost.collect();
            let name = || self.map.name(sector);
            self.say(step, || {
                format!(
                    "{} was Marked for Death: {loser} also loses {}.",
                    name(),
                    self.map.names(&lost)
                )
            });
            self.unclaim(&lost, step);
        }
        for &sector in sectors {
            self.land_on(hold, sector, step);
        }
        slew
    }

    fn leaders_on(&self, sector: Sector) -> Vec<u8> {
        let Some(owner) = self.map.owner(sector) else { return Vec::new() };
        self[owner].afield().filter(|(_, at)| *at == sector).map(|(index, _)| index).collect()
    }

    pub fn withdraw(&mut self, hold: Hold, index: u8, wait: u32) {
        if let Some(leader) = self[hold].leaders.get_mut(usize::from(index)) {
            *leader = Leader { at: None, wait };
        }
    }

    /// Kills the Leaders in a sector, if there are any.
    pub fn kill_on(&mut self, sector: Sector, step: &mut Step) -> bool {
        let Some(owner) = self.map.owner(sector) else { return false };
        let doomed = self.leaders_on(sector);
        for &index in &doomed {
            self.kill(owner, index, step);
        }
        !doomed.is_empty()
    }

    /// S12.
    pub fn kill(&mut self, hold: Hold, index: u8, step: &mut Step) {
        let wait = self.options.leader_return;
        self.withdraw(hold, index, wait);
        self.say(step, || {
            format!(
                "{} dies, and is gone for {}.",
                bold(format!("{hold}'s Leader {}", index + 1)),
                count(wait, "turn")
            )
        });
        if std::mem::take(&mut self[hold].unbound) {
            self.say(step, || format!("Mountains and rivers bar {hold}'s way again."));
        }
    }

    /// A stone or a shout gives once to each Hold (S22, S23).
    fn land_on(&mut self, hold: Hold, sector: Sector, step: &mut Step) {
        let (table, purpose) = match self.map.terrain(sector) {
            Terrain::Stone => (Power::STONES, "stone"),
            Terrain::Shout => (Power::SHOUTS, "shout"),
            Terrain::Throat => {
                return self
                    .say(step, || format!("{hold} holds the {}.", bold("Throat of the World")));
            }
            _ => return,
        };
        if !self.has_visited(hold, sector) {
            let die = d6(step, purpose, hold);
            let power = Power::rolled(table, die);
            self[hold].visited.push((sector, power));
            self.bestow(hold, sector, die, power, step);
        }
    }

    pub fn has_visited(&self, hold: Hold, sector: Sector) -> bool {
        self[hold].visited.iter().any(|(visited, _)| *visited == sector)
    }

    /// Hands over the power that `die` won at a sector, or the choice of one (S16).
    pub fn bestow(&mut self, hold: Hold, sector: Sector, die: u8, power: Power, step: &mut Step) {
        let at_home =
            |shout: Sector| self.owns(hold, shout) && self.map.ground(shout) == Some(hold);
        let chooses = die == 6
            && !power.is_stone()
            && self.has_ability(hold, Hold::Hjaalmarch)
            && self.map.all(Terrain::Shout).any(at_home);
        self.announce(step, &[hold, self.player()], || {
            let gift = if chooses {
                "may choose any shout.".to_owned()
            } else {
                format!("gains {}. {}", bold(power), power.about())
            };
            Card::note(format!(
                "{hold} rolls {die} at the {} of {}, and {gift}",
                self.map.terrain(sector).name(),
                self.map.name(sector)
            ))
        });
        if chooses { self[hold].choices.push(sector) } else { self[hold].powers.push(power) }
    }

    /// S8: a capital's owner is warned when another Hold comes to border it.
    pub fn warn_capitals(&mut self, step: &mut Step) {
        for hold in Hold::ALL {
            if !self.is_playing(hold) {
                continue;
            }
            let (capital, known) = (self[hold].capital, self[hold].warned);
            let mut near = Holds::default();
            for between in self.map.around(capital) {
                let far = (!self.map.terrain(between).is_land()).then(|| self.map.around(between));
                let across = far.into_iter().flatten().filter_map(|sector| self.map.owner(sector));
                for other in across
                    .filter(|other| self.passes(*other, between, true))
                    .chain(self.map.owner(between))
                {
                    near.set(other, other != hold);
                }
            }
            self[hold].warned = near;
            for other in near.iter().filter(|other| !known.has(*other)) {
                self.announce(step, &[hold], || {
                    let line = format!(
                        "Warning: {other} borders {hold}'s capital at {}.",
                        self.map.name(capital)
                    );
                    Card::note(line).tone(Tone::Warning)
                });
            }
        }
    }

    /// S15: the Hold is out, and its land becomes unclaimed.
    pub fn put_out(&mut self, hold: Hold, how: &str, step: &mut Step) {
        let Realm { seat, capital, talent, .. } = self[hold];
        let leaders = vec![Leader { at: None, wait: 0 }; self[hold].leaders.len()];
        let jarl = self[hold].jarl.take();
        self[hold] =
            Realm { seat, jarl, capital, talent, leaders, status: Status::Out, ..Realm::default() };
        self.map.set_terrain(capital, Terrain::Land);
        for sector in self.map.land_of(hold).collect::<Vec<_>>() {
            self.set_owner(sector, None);
        }
        if self.stand().is_some_and(|(attack, _)| attack.attacker == hold) {
            self.turn.defence = None;
        }
        self.attacks.retain(|attack| attack.attacker != hold && attack.defender != hold);
        self.marks.retain(|(_, by)| *by != hold);
        for realm in &mut self.realms {
            realm.allies.set(hold, false);
            realm.charmed.retain(|(by, _)| *by != hold);
            realm.bent_by.take_if(|by| *by == hold);
        }
        self.turn.bender.take_if(|by| *by == hold);
        self.announce(step, &[hold], || {
            Card::new(format!("{hold} is out")).line("Its land lies unclaimed.").tone(Tone::Warning)
        });
        if let [last] = self.playing().collect::<Vec<_>>()[..] {
            let story =
                format!("{last} holds the last capital, after {}.", count(self.round, "round"));
            self.outcome =
                Some(Outcome { winners: vec![self.side(last)], how: how.to_owned(), story });
        }
    }

    /// S15: when the rounds run out, the most land wins.
    pub fn count_land(&mut self, step: &mut Step) {
        let most = self.playing().map(|hold| self.size_of(hold)).max().unwrap_or(0);
        let winners: Vec<Hold> =
            self.playing().filter(|hold| self.size_of(*hold) == most).collect();
        step.tell(Audience::All, || {
            let line = |hold| format!("{hold}: {}", count(self.size_of(hold), "sector"));
            Card::new("The land is counted").lines(self.playing().map(line))
        });
        let (rounds, land) = (count(self.round, "round"), count(most, "sector"));
        let story = format!("After {rounds} the most land, {land}, belongs to {}.", list(&winners));
        let winners = winners.into_iter().map(|hold| self.side(hold)).collect();
        self.outcome = Some(Outcome { winners, how: "most land".to_owned(), story });
    }
}
