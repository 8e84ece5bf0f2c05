//! The rounds of a fight, die by die.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::rules::kit::contest::contest;
use crate::rules::kit::named::Named;
use crate::rules::tsuke::state::{
    Board, CampId, Fight, FightEvent, PersonId, Status, Team, blows_taken,
};
use crate::rules::tsuke::text;
use crate::rules::tsuke::text::limits::{self, few};
use crate::text::{bold, count, die};

/// The contests among these events.
pub fn throws(events: &[FightEvent]) -> usize {
    events.iter().filter_map(dice).count()
}

/// An event's contest, with the first camp's die first.
fn dice(event: &FightEvent) -> Option<[u32; 2]> {
    match *event {
        FightEvent::Blows { dice, .. } | FightEvent::Clash { dice, .. } => Some(dice),
        FightEvent::Withdrawal { camp, dice } | FightEvent::Capture { victor: camp, dice, .. } => {
            Some([dice[camp], dice[camp.other()]])
        }
        _ => None,
    }
}

/// A line for each event from the `told`th on. Where the armies went is left to the fight's lead.
pub fn in_full(board: &Board, fight: &Fight, told: usize) -> Vec<String> {
    let (mut narrator, mut lines, mut champions) = (Narrator::new(board, fight), vec![], vec![]);
    for (at, event) in fight.log.iter().enumerate() {
        match event {
            _ if at < told => {}
            FightEvent::FallsBack { .. } | FightEvent::Rearguard { .. } => {}
            FightEvent::StandsIn { .. } => champions.extend(narrator.line(event)),
            _ => lines.extend(narrator.line(event)),
        }
        narrator.follow(event);
    }
    [limits::lines_within(limits::LIST_BYTES / 8, champions, |line| line), lines].concat()
}

/// The dice alone, from the `told`th event on.
pub fn in_a_row(board: &Board, fight: &Fight, told: usize, face: fn(u32) -> String) -> String {
    let pair = |[a, b]: [u32; 2]| format!("{}·{}", face(a), face(b));
    let throw = |event: &FightEvent| {
        let dice = pair(dice(event)?);
        Some(match *event {
            FightEvent::Withdrawal { .. } => format!("(flight {dice})"),
            FightEvent::Capture { table: Some(table), .. } => {
                format!("(capture {dice}, table {})", pair(table))
            }
            FightEvent::Capture { .. } => format!("(capture {dice})"),
            _ => dice,
        })
    };
    let row: Vec<_> = fight.log.iter().skip(told).filter_map(throw).collect();
    format!("Dice, {} first: {}", Narrator::new(board, fight).names[0], row.join("  "))
}

/// "Yotaro 1 beats Kenshin 5".
fn throw((first, a): (&str, u32), (second, b): (&str, u32)) -> String {
    let (first, second) = (format!("{first} {}", die(a)), format!("{second} {}", die(b)));
    match contest(a, b) {
        Ordering::Greater => format!("{first} beats {second}"),
        Ordering::Less => format!("{second} beats {first}"),
        Ordering::Equal => format!("{first} ties {second}"),
    }
}

fn whose(board: &Board, team: Option<Team>) -> String {
    team.map_or_else(|| "Nobody's".to_owned(), |team| text::whose(board, team))
}

pub struct Narrator<'a> {
    board: &'a Board,
    fight: &'a Fight,
    /// What each camp is called, after the events that have been followed.
    pub names: [String; 2],
}

impl<'a> Narrator<'a> {
    pub fn new(board: &'a Board, fight: &'a Fight) -> Self {
        let names = fight.camps.each_ref().map(|camp| match (camp.chief, camp.team) {
            (Some(id), _) => board.short(id).to_owned(),
            (None, team) => {
                let defends = camp.spot.town().is_some() && camp.team == fight.camps[1].team;
                let body = if defends { "garrison" } else { "column" };
                format!("{} {body}", whose(board, team))
            }
        });
        Self { board, fight, names }
    }

    /// A camp's name changes when its chief falls, and when it leaves a rearguard.
    pub fn follow(&mut self, event: &FightEvent) {
        match *event {
            FightEvent::Slain(id) => self.pass_command(id),
            FightEvent::FallsBack { camp, to: Some(_), .. } if self.fight.camps[camp].rearguard => {
                self.names[camp] = match self.fight.camps[camp].chief {
                    Some(id) => format!("{}'s rearguard", self.board.short(id)),
                    None => format!("{} rearguard", whose(self.board, self.fight.camps[camp].team)),
                };
            }
            _ => {}
        }
    }

    /// `None` for what the outcome says as well.
    pub fn line(&self, event: &FightEvent) -> Option<String> {
        let (board, names) = (self.board, &self.names);
        Some(match *event {
            FightEvent::Blows { round, pair, dice, lost, left } => {
                let [a, b] = pair.map(|id| board.short(id));
                let wounds = match contest(dice[0], dice[1]) {
                    Ordering::Greater => format!("{b} loses {}, {} left", lost[1], left[1]),
                    Ordering::Less => format!("{a} loses {}, {} left", lost[0], left[0]),
                    Ordering::Equal => {
                        format!(
                            "{a} loses {}, {} left; {b} {}, {} left",
                            lost[0], left[0], lost[1], left[1]
                        )
                    }
                };
                format!(
                    "{} {}. {wounds}.",
                    bold(format!("R{round}")),
                    throw((a, dice[0]), (b, dice[1]))
                )
            }
            FightEvent::Clash { round, dice, before } => {
                let result = contest(dice[0], dice[1]);
                let taken = blows_taken(board.options.losses(), dice, before);
                let left =
                    CampId::BOTH.map(|camp| before[camp].saturating_sub(taken[camp].total()));
                let loser = if result.is_ge() { CampId::SECOND } else { CampId::FIRST };
                let [worse, better] =
                    [loser, loser.other()].map(|camp| (&names[camp], taken[camp]));
                let roll = throw((&names[0], dice[0]), (&names[1], dice[1]));
                let losses = format!("{} loses {}, {} {}", worse.0, worse.1, better.0, better.1);
                format!(
                    "{} {roll}. {losses}. Now {} to {}.",
                    bold(format!("R{round}")),
                    left[0],
                    left[1]
                )
            }
            FightEvent::Withdrawal { camp, dice } => {
                let end = ["Held", "Away, but hit", "Away unharmed"]
                    [(contest(dice[0], dice[1]) as i8 + 1) as usize];
                let roll = throw((&names[camp], dice[0]), (&names[camp.other()], dice[1]));
                format!("{} tries to withdraw: {roll}. {end}.", names[camp])
            }
            FightEvent::Hit { on, lost, left } => {
                format!("{} is hit for {lost}, {left} left.", board.short(on))
            }
            FightEvent::Pursuit { camp, by, left } => {
                format!(
                    "{} is hit for {}, {left} left.",
                    names[camp],
                    board.options.losses().blow(by, Ordering::Greater)
                )
            }
            FightEvent::StandsIn { champion, behind } => {
                format!("{} stands in for {}.", board.short(champion), board.short(behind))
            }
            FightEvent::StepsIn(id) => format!("{} must fight on in person.", board.short(id)),
            FightEvent::Slain(id) => format!("{} is slain.", board.short(id)),
            FightEvent::Rearguard { camp, ref who, troops } => {
                let guards = if who.is_empty() {
                    count(troops, "troop")
                } else {
                    few(who.iter().map(|id| board.short(*id)))
                };
                let side = whose(board, self.fight.camps[camp].team);
                format!("The {side} side leaves {guards} as rearguard, and the rest get away.")
            }
            FightEvent::FallsBack { camp, to, troops } => {
                self.falls_back(camp, to.map(|town| board.town(town)), troops)
            }
            FightEvent::Cornered { camp, troops } => {
                format!("{} cannot fall back, so {troops} weary troops fight as fit.", names[camp])
            }
            FightEvent::BrokenOff | FightEvent::Destroyed(_) => return None,
            FightEvent::Capture { who, victor, dice, table, fate } => {
                let name = board.short(who);
                let roll = throw((&names[victor], dice[0]), (name, dice[1]));
                let table = table
                    .map(|[row, column]| {
                        format!(" Table: row {}, column {}.", die(row), die(column))
                    })
                    .unwrap_or_default();
                let fate = if fate == Status::Active {
                    "escapes".to_owned()
                } else {
                    format!("is {}", fate.name())
                };
                format!("Capture: {roll}.{table} {name} {fate}.")
            }
        })
    }

    /// When the one whom a side is named after falls, it takes the name of the last to stand.
    fn pass_command(&mut self, slain: PersonId) {
        for (name, camp) in self
            .names
            .iter_mut()
            .zip(&self.fight.camps)
            .filter(|(_, camp)| camp.chief == Some(slain))
        {
            let falls = self.fight.log.iter().enumerate().filter_map(|(at, event)| match event {
                FightEvent::Slain(id) => Some((*id, at)),
                _ => None,
            });
            let falls: BTreeMap<PersonId, usize> = falls.collect();
            let falls_at = |id| falls.get(&id).copied().unwrap_or(usize::MAX);
            if let Some(&(heir, _)) = camp.line.iter().rev().max_by_key(|(id, _)| falls_at(*id)) {
                self.board.short(heir).clone_into(name);
            }
        }
    }

    fn falls_back(&self, camp: CampId, to: Option<&str>, troops: u32) -> String {
        let name = &self.names[camp];
        match (to, troops) {
            (None, 0) => format!("{name} has nowhere to go, and hides."),
            (None, _) => format!("{name} has nowhere to fall back to."),
            (Some(town), 0) => format!("{name} flees to {}.", bold(town)),
            (Some(town), _) if self.fight.round == 0 => {
                format!("{name} falls back to {} with {troops}, too weary to fight.", bold(town))
            }
            (Some(town), _) => format!("{name} falls back to {} with {troops}.", bold(town)),
        }
    }
}
