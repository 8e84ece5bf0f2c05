//! A fight as cards: how it stands or ended and what it cost, and then its dice in small print.

use std::collections::BTreeMap;

use super::page;
use super::rounds::{self, Narrator};
use crate::rules::seam::{Card, Tone};
use crate::rules::tsuke::event::FightReport;
use crate::rules::tsuke::state::{
    Board, CampId, Fight, FightEvent, FightKind, PersonId, Spot, Status,
};
use crate::rules::tsuke::text;
use crate::rules::tsuke::text::limits::{few, first_few};
use crate::text::{bold, count, die, small};

/// So many throws are posted with a line each.
const IN_FULL: usize = 6;
/// The throws that are posted as a row of dice, and then those that the history has as one.
const IN_A_ROW: usize = 16;
const IN_DETAIL: usize = 400;
/// The history has a line for each throw while that takes no more bytes than this.
const MAX_BYTES: usize = 6_000;
const TOO_LONG: &str = "Too long to tell blow by blow. The log has every die.";
/// T16. Without it, a low die that wins looks like a mistake.
const HOW_DICE_WIN: &str = "Dice: 1-2 beats 5-6 beats 3-4 beats 1-2.";

pub fn title(board: &Board, fight: &Fight) -> String {
    let what = if fight.kind == FightKind::Duel { "Duel" } else { "Battle" };
    format!("{what} {}", text::place(board, fight.camps[0].spot))
}

/// How it stands or ended, what it has cost, and how it began.
pub fn lead(board: &Board, report: &FightReport) -> Card {
    let fight = &*report.fight;
    let card = Card::new(title(board, fight)).tone(Tone::Fight);
    if !report.is_over {
        let cost = cost(board, fight).into_iter().chain(fates(board, fight));
        return card
            .line(opening(board, fight, bold) + &standing(report))
            .lines(cost)
            .line(small(HOW_DICE_WIN));
    }
    let length = format!("{} fought.", count(fight.round, "round"));
    card.line(outcome(board, report))
        .lines(cost(board, fight))
        .lines(fates(board, fight))
        .line(small(format!("{} {length}", opening(board, fight, |name| name))))
        .line(small(HOW_DICE_WIN))
}

/// A whole fight, with as much of its dice as a post has room for.
pub fn card(board: &Board, report: &FightReport) -> Card {
    let too_long = (rounds::throws(&report.fight.log) > IN_DETAIL).then(|| small(TOO_LONG));
    lead(board, report).lines(dice(board, report).unwrap_or_default()).lines(too_long)
}

/// For an audience that has had enough cards.
pub fn line(board: &Board, report: &FightReport) -> String {
    let fight = &*report.fight;
    let rest = cost(board, fight).into_iter().chain(fates(board, fight));
    let sentences: Vec<_> = [outcome(board, report)].into_iter().chain(rest).collect();
    format!("{}: {}", title(board, fight), sentences.join(" "))
}

/// What a live post has not had yet.
pub fn latest_rounds(board: &Board, report: &FightReport) -> Option<Card> {
    let lines = dice(board, report).unwrap_or_else(|| vec![small(TOO_LONG)]);
    (!lines.is_empty()).then(|| Card::default().lines(lines).tone(Tone::Fight))
}

/// Whether its card has a line for every throw.
pub fn is_short(report: &FightReport) -> bool {
    rounds::throws(untold(report)) <= IN_FULL
}

/// Every round, for the history.
pub fn detail(board: &Board, report: &FightReport) -> Option<Card> {
    let fight = &*report.fight;
    if rounds::throws(&fight.log) > IN_DETAIL {
        return None;
    }
    let heading = Card::new(format!("{}: every die", title(board, fight))).tone(Tone::Fight);
    let full = heading.clone().lines(rounds::in_full(board, fight, 0));
    if page::size(&full) <= MAX_BYTES {
        return Some(full);
    }
    Some(heading.line(rounds::in_a_row(board, fight, 0, |roll| roll.to_string())))
}

fn untold(report: &FightReport) -> &[FightEvent] {
    report.fight.log.get(report.told..).unwrap_or_default()
}

/// The untold rounds in small print, unless they are too many.
fn dice(board: &Board, report: &FightReport) -> Option<Vec<String>> {
    let (fight, told) = (&*report.fight, report.told);
    if is_short(report) {
        return Some(rounds::in_full(board, fight, told).into_iter().map(small).collect());
    }
    (rounds::throws(untold(report)) <= IN_A_ROW)
        .then(|| vec![small(rounds::in_a_row(board, fight, told, die))])
}

/// Troops with no character are "the Lord's garrison". `the` is as its place in the sentence needs.
fn with_article(fight: &Fight, camp: CampId, the: &str, name: String) -> String {
    if fight.camps[camp].chief.is_some() { name } else { format!("{the} {name}") }
}

fn opening(board: &Board, fight: &Fight, style: fn(String) -> String) -> String {
    let ([first, second], [a, b]) = (&fight.camps, Narrator::new(board, fight).names.map(style));
    let a = with_article(fight, CampId::FIRST, "The", a);
    let b = with_article(fight, CampId::SECOND, "the", b);
    if fight.kind == FightKind::Duel {
        return format!(
            "{a} {} {b}.",
            if first.team.is_some() { "challenges" } else { "falls upon" }
        );
    }
    let is_meeting = matches!(first.spot, Spot::Road(_)) && first.team.is_some();
    let verb = if is_meeting { "meets" } else { "attacks" };
    format!("{a} {verb} {b}, {} against {}.", first.mustered, second.mustered)
}

/// What follows the opening while a live fight goes on.
fn standing(FightReport { fight, strength: [a, b], .. }: &FightReport) -> String {
    match (fight.round, fight.kind) {
        (0, _) => " The pairs are being picked.".to_owned(),
        (round, FightKind::Duel) => format!(" It goes on after round {round}."),
        (round, FightKind::Battle) => format!(" After round {round} it is {a} against {b}."),
    }
}

fn outcome(board: &Board, report: &FightReport) -> String {
    let fight = &*report.fight;
    if fight.log.last() == Some(&FightEvent::BrokenOff) {
        return "Night falls, and the duel is broken off with no victor.".to_owned();
    }
    let mut narrator = Narrator::new(board, fight);
    let names = narrator.names.clone();
    let name = |camp: CampId, the| with_article(fight, camp, the, bold(&names[camp]));
    let Some(victor) = fight.victor(report.strength) else {
        let (a, b) = (name(CampId::FIRST, "The"), name(CampId::SECOND, "the"));
        return if fight.standing(report.strength) == [true; 2] {
            format!("{a} and {b} fight no more, for the war is over.")
        } else {
            format!("{a} and {b} are both beaten, and neither holds the field.")
        };
    };
    fight.log.iter().for_each(|event| narrator.follow(event));
    let winner = with_article(fight, victor, "The", bold(&narrator.names[victor]));
    let loser = name(victor.other(), "the");
    match fight.kind {
        FightKind::Battle => {
            format!("{winner} beats {loser}, and holds the field with {}.", report.strength[victor])
        }
        FightKind::Duel
            if fight.camps[victor.other()].chief.is_some_and(|it| has_fallen(fight, it)) =>
        {
            format!("{winner} beats {loser}.")
        }
        FightKind::Duel => format!("{winner} drives off {loser}."),
    }
}

fn has_fallen(fight: &Fight, id: PersonId) -> bool {
    fight.log.contains(&FightEvent::Slain(id))
}

/// Whose troops fell, or who was wounded and lives.
fn cost(board: &Board, fight: &Fight) -> Option<String> {
    if fight.kind == FightKind::Battle {
        let (names, lost) =
            (Narrator::new(board, fight).names, fight.losses(board.options.losses()));
        let [a, b] = CampId::BOTH.map(|camp| {
            let whose =
                fight.camps[camp].team.map_or(names[camp].as_str(), |team| board.side(team));
            format!("{whose} {}", bold(lost[camp]))
        });
        return (fight.round > 0).then(|| format!("Troops lost: {a}, {b}."));
    }
    let mut wounds = BTreeMap::<PersonId, (u32, u32)>::new();
    let mut wound = |id, lost, left| {
        let entry = wounds.entry(id).or_default();
        *entry = (entry.0 + lost, left);
    };
    for event in &fight.log {
        match *event {
            FightEvent::Blows { pair, lost, left, .. } => {
                CampId::BOTH.into_iter().for_each(|camp| wound(pair[camp], lost[camp], left[camp]));
            }
            FightEvent::Hit { on, lost, left } => wound(on, lost, left),
            _ => {}
        }
    }
    let living = wounds.into_iter().filter(|(_, (lost, left))| *lost > 0 && *left > 0);
    let wounds = first_few(
        living
            .map(|(id, (lost, left))| format!("{} {} ({left} left)", board.short(id), bold(lost))),
    );
    (!wounds.is_empty()).then(|| format!("Body lost: {}.", wounds.join(", ")))
}

/// Who fell, and where the armies went.
fn fates(board: &Board, fight: &Fight) -> Vec<String> {
    let mut narrator = Narrator::new(board, fight);
    let (mut slain, mut captured, mut moves) = (Vec::new(), Vec::new(), Vec::new());
    for event in &fight.log {
        match *event {
            FightEvent::Slain(who) | FightEvent::Capture { who, fate: Status::Slain, .. } => {
                slain.push(bold(board.name(who)));
            }
            FightEvent::Capture { who, fate: Status::Captured, .. } => {
                captured.push(bold(board.name(who)));
            }
            FightEvent::FallsBack { camp, .. } => {
                moves.extend(narrator.line(event).map(|it| with_article(fight, camp, "The", it)));
            }
            FightEvent::Rearguard { .. } => moves.extend(narrator.line(event)),
            _ => {}
        }
        narrator.follow(event);
    }
    let fallen = [("Slain", slain), ("Captured", captured)].into_iter();
    let fallen = fallen.filter(|(_, who)| !who.is_empty());
    fallen.map(|(fate, who)| format!("{fate}: {}.", few(who))).chain(moves).collect()
}
