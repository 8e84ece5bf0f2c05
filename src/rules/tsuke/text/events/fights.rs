//! A fight as a card: every die, and a line for each round. One that is too long is summed up.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::page;
use crate::rules::kit::contest::{Blow, contest, contest_text};
use crate::rules::kit::named::Named;
use crate::rules::seam::{Card, Tone};
use crate::rules::tsuke::event::FightReport;
use crate::rules::tsuke::state::{
    Board, CampId, Fight, FightEvent, FightKind, PersonId, Spot, Status,
};
use crate::rules::tsuke::text;
use crate::rules::tsuke::text::limits::few;
use crate::text::{bold, count, italic};

/// Of a long fight, so many rounds at each end are told in full, and the rest by their dice.
const ROUNDS_IN_FULL: u32 = 3;
const LONG: u32 = 9;
/// A fight with more events to tell, or whose card would have more bytes, is summed up.
const MAX_EVENTS: usize = 400;
const MAX_BYTES: usize = 6_000;
const BROKEN_OFF: &str = "Night falls, and the duel is broken off with no victor.";

struct Narrator<'a> {
    board: &'a Board,
    fight: &'a Fight,
    /// What each side is called, which changes when it leaves a rearguard.
    names: [String; 2],
}

pub fn card(board: &Board, report: &FightReport) -> Card {
    let is_short = report.fight.log.len().saturating_sub(report.told) <= MAX_EVENTS;
    let full = is_short.then(|| in_full(board, report));
    full.filter(|card| page::size(card) <= MAX_BYTES).unwrap_or_else(|| summary(board, report))
}

/// For an audience that has had enough cards.
pub fn line(board: &Board, report: &FightReport) -> String {
    let Card { title, lines, .. } = summary(board, report);
    format!("{title}: {}", lines.join(" "))
}

/// The outcome, who fell, and where the armies went.
fn summary(board: &Board, report: &FightReport) -> Card {
    let fight = &*report.fight;
    let mut narrator = Narrator::new(board, fight);
    let opening = narrator.opening();
    let (mut slain, mut captured, mut moves) = (Vec::new(), Vec::new(), Vec::new());
    for (at, event) in fight.log.iter().enumerate() {
        let is_new = at >= report.told;
        match *event {
            FightEvent::Slain(who) | FightEvent::Capture { who, fate: Status::Slain, .. } => {
                narrator.pass_command(who);
                slain.extend(is_new.then(|| board.name(who)));
            }
            FightEvent::Capture { who, fate: Status::Captured, .. } => {
                captured.extend(is_new.then(|| board.name(who)));
            }
            FightEvent::FallsBack { .. } | FightEvent::Rearguard { .. } => {
                moves.extend(Some(narrator.line(event)).filter(|_| is_new));
            }
            _ => {}
        }
    }
    let broken_off =
        (fight.log.last() == Some(&FightEvent::BrokenOff)).then(|| BROKEN_OFF.to_owned());
    let outcome = broken_off.or_else(|| narrator.ending(report.survivors?));
    let fallen =
        [("Slain", slain), ("Captured", captured)].into_iter().filter(|(_, who)| !who.is_empty());
    narrator
        .heading()
        .lines(outcome)
        .line(format!("{opening} {} fought.", count(fight.round, "round")))
        .lines(fallen.map(|(fate, who)| format!("{fate}: {}.", few(who))))
        .lines(moves)
        .footer("Too long to tell blow by blow. The log has every die.")
}

fn in_full(board: &Board, report: &FightReport) -> Card {
    let (fight, from) = (&*report.fight, report.told);
    let mut narrator = Narrator::new(board, fight);
    let mut card = narrator.heading();
    if from == 0 {
        card = card.line(narrator.opening());
    }
    let (mut round, mut skimmed) = (0, Skimmed::default());
    for (at, event) in fight.log.iter().enumerate() {
        if let FightEvent::Blows { round: now, .. } | FightEvent::Clash { round: now, .. } = event {
            round = *now;
        }
        let is_middle = from == 0
            && fight.round > LONG
            && round > ROUNDS_IN_FULL
            && round + ROUNDS_IN_FULL <= fight.round;
        let line = narrator.line(event);
        if at >= from && !(is_middle && skimmed.add(round, event)) {
            card.lines.extend(skimmed.take(&narrator.names[0]).into_iter().chain([line]));
        }
    }
    card.lines(report.survivors.and_then(|survivors| narrator.ending(survivors)))
}

/// The dice of the middle of a long fight.
#[derive(Default)]
struct Skimmed {
    rounds: Option<(u32, u32)>,
    dice: Vec<String>,
}

impl Skimmed {
    /// Takes an event if it is a routine one, and returns whether it was.
    fn add(&mut self, round: u32, event: &FightEvent) -> bool {
        match event {
            FightEvent::Blows { dice: [a, b], .. } | FightEvent::Clash { dice: [a, b], .. } => {
                self.dice.push(format!("{a}·{b}"))
            }
            FightEvent::Withdrawal { camp, dice } => {
                self.dice.push(format!("(flight {}·{})", dice[*camp], dice[camp.other()]))
            }
            FightEvent::Hit { .. } | FightEvent::Pursuit { .. } => {}
            FightEvent::StandsIn { .. }
            | FightEvent::StepsIn(_)
            | FightEvent::Slain(_)
            | FightEvent::Rearguard { .. }
            | FightEvent::FallsBack { .. }
            | FightEvent::Cornered { .. }
            | FightEvent::Destroyed(_)
            | FightEvent::BrokenOff
            | FightEvent::Capture { .. } => return false,
        }
        self.rounds = Some((self.rounds.map_or(round, |(first, _)| first), round));
        true
    }

    fn take(&mut self, first: &str) -> Option<String> {
        let (from, to) = self.rounds.take()?;
        let dice = std::mem::take(&mut self.dice).join(" ");
        Some(format!("{} Dice, {first}'s side first: {dice}", bold(format!("R{from}–{to}"))))
    }
}

impl<'a> Narrator<'a> {
    fn new(board: &'a Board, fight: &'a Fight) -> Self {
        let names = fight.camps.each_ref().map(|camp| match (camp.chief, camp.team) {
            (Some(id), _) => board.short(id).to_owned(),
            (None, team) => {
                let defends = camp.spot.town().is_some() && camp.team == fight.camps[1].team;
                let body = if defends { "garrison" } else { "column" };
                format!("{}'s {body}", team.map_or("Nobody", |team| team.name()))
            }
        });
        Self { board, fight, names }
    }

    fn heading(&self) -> Card {
        let what = if self.fight.kind == FightKind::Duel { "Duel" } else { "Battle" };
        let place = text::place(self.board, self.fight.camps[0].spot);
        Card::new(format!("{what} {place}")).tone(Tone::Fight)
    }

    fn opening(&self) -> String {
        let [first, second] = &self.fight.camps;
        let [a, b] = self.names.each_ref().map(bold);
        if self.fight.kind == FightKind::Battle {
            let verb = if matches!(first.spot, Spot::Road(_)) && first.team.is_some() {
                "meets"
            } else {
                "attacks"
            };
            return format!("{a} {verb} {b}, {} against {}.", first.mustered, second.mustered);
        }
        format!("{a} {} {b}.", if first.team.is_some() { "challenges" } else { "falls upon" })
    }

    fn line(&mut self, event: &FightEvent) -> String {
        let (board, names) = (self.board, &self.names);
        match *event {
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
                    contest_text((a, dice[0]), (b, dice[1]))
                )
            }
            FightEvent::Clash { round, dice, before } => {
                let result = contest(dice[0], dice[1]);
                let taken = [Blow::of(before[1], result.reverse()), Blow::of(before[0], result)];
                let left =
                    CampId::BOTH.map(|camp| before[camp].saturating_sub(taken[camp].total()));
                let loser = if result.is_ge() { CampId::SECOND } else { CampId::FIRST };
                let [worse, better] =
                    [loser, loser.other()].map(|camp| (&names[camp], taken[camp]));
                let roll = contest_text((&names[0], dice[0]), (&names[1], dice[1]));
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
                let roll = contest_text((&names[camp], dice[0]), (&names[camp.other()], dice[1]));
                format!("{} sounds the retreat: {roll}. {end}.", names[camp])
            }
            FightEvent::Hit { on, lost, left } => {
                format!("{} is hit for {lost}, {left} left.", board.short(on))
            }
            FightEvent::Pursuit { camp, by, left } => {
                format!(
                    "{} is hit for {}, {left} left.",
                    names[camp],
                    Blow::of(by, Ordering::Greater)
                )
            }
            FightEvent::StandsIn { champion, behind } => {
                format!("{} stands in for {}.", board.short(champion), board.short(behind))
            }
            FightEvent::StepsIn(id) => format!("{} must fight on in person.", board.short(id)),
            FightEvent::Slain(id) => {
                self.pass_command(id);
                bold(format!("{} is slain.", board.name(id)))
            }
            FightEvent::Rearguard { camp, ref who, troops } => {
                let guards = if who.is_empty() {
                    count(troops, "troop")
                } else {
                    few(who.iter().map(|id| board.short(*id)))
                };
                format!("The rearguard for {} is {guards}. The rest get away.", names[camp])
            }
            FightEvent::FallsBack { camp, to, troops } => {
                self.falls_back(camp, to.map(|town| board.town(town)), troops)
            }
            FightEvent::Cornered { camp, troops } => {
                format!("{}'s weary {troops} cannot fall back, and fight as fit.", names[camp])
            }
            FightEvent::BrokenOff => BROKEN_OFF.to_owned(),
            FightEvent::Destroyed(camp) => format!("{} has no troops left to fight.", names[camp]),
            FightEvent::Capture { who, victor, dice, table, fate } => {
                let name = board.short(who);
                let roll = contest_text((&names[victor], dice[0]), (name, dice[1]));
                let table = table
                    .map(|[row, column]| format!(" On the table, row {row}, column {column}."))
                    .unwrap_or_default();
                let fate = if fate == Status::Active {
                    "escapes".to_owned()
                } else {
                    format!("is {}", fate.name())
                };
                format!("Capture: {roll}.{table} {}", bold(format!("{name} {fate}.")))
            }
        }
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

    fn falls_back(&mut self, camp: CampId, to: Option<&str>, troops: u32) -> String {
        let name = &self.names[camp];
        let line = match (to, troops) {
            (None, 0) => format!("{name} has nowhere to go, and hides."),
            (None, _) => format!("{name} has nowhere to fall back to."),
            (Some(town), 0) => format!("{name} flees to {}.", bold(town)),
            (Some(town), _) if self.fight.round == 0 => {
                format!("{name}'s weary {troops} fall back to {}.", bold(town))
            }
            (Some(town), _) => format!("{name} falls back to {} with {troops}.", bold(town)),
        };
        if self.fight.camps[camp].rearguard && to.is_some() {
            self.names[camp] = "Rearguard".to_owned();
        }
        line
    }

    fn ending(&self, survivors: [u32; 2]) -> Option<String> {
        let stands = |camp: CampId| match self.fight.kind {
            FightKind::Battle => survivors[camp] > 0,
            FightKind::Duel => !self.fight.camps[camp].beaten,
        };
        let victor = match CampId::BOTH.map(stands) {
            [true, true] => return None,
            [false, false] => return Some(italic("Neither side holds the field.")),
            [true, false] => CampId::FIRST,
            [false, true] => CampId::SECOND,
        };
        let name = &self.names[victor];
        Some(italic(match self.fight.kind {
            FightKind::Duel => format!("{name} holds the ground."),
            FightKind::Battle => format!("{name} holds the field with {}.", survivors[victor]),
        }))
    }
}
