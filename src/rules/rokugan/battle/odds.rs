//! Exact odds of a battle between two armies, fought to the end (R21).

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::rules::kit::contest::Blow;
use crate::rules::rokugan::land::{ArmyId, Battles, RESOURCES};
use crate::rules::rokugan::view::View;
use crate::rules::seam::{Card, Command, Refusal};
use crate::text::{code, count, either, names, percent};

const MAX_FORCE: u32 = 100_000;
const TERMS: &str =
    "Fought to the end, with no other army in it, and neither Warlord outguessing the other.";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances {
    pub win: f64,
    pub lose: f64,
    pub both_fall: f64,
}

impl Chances {
    /// Each round is won, tied or lost one time in three, and costs someone at least 1 Force.
    pub fn of(mine: u32, theirs: u32) -> Self {
        let mut chances = Self::default();
        let mut open = BTreeMap::from([((mine, theirs), 1.0)]);
        // The greatest pair first: nothing that is left can lead to it.
        while let Some(((mine, theirs), chance)) = open.pop_last() {
            match (mine, theirs) {
                (0, 0) => chances.both_fall += chance,
                (0, _) => chances.lose += chance,
                (_, 0) => chances.win += chance,
                _ => {
                    for result in [Ordering::Greater, Ordering::Equal, Ordering::Less] {
                        let (dealt, taken) =
                            (Blow::of(mine, result), Blow::of(theirs, result.reverse()));
                        let after = (
                            mine.saturating_sub(taken.total()),
                            theirs.saturating_sub(dealt.total()),
                        );
                        *open.entry(after).or_default() += chance / 3.0;
                    }
                }
            }
        }
        chances
    }

    pub fn text(self) -> String {
        format!(
            "win {}, lose {}, both fall {}",
            percent(self.win),
            percent(self.lose),
            percent(self.both_fall)
        )
    }
}

/// "Force 16 against 12: win 97.5%, ...".
pub fn line(mine: u32, theirs: u32) -> String {
    format!("Force {mine} against {theirs}: {}.", Chances::of(mine, theirs).text())
}

pub fn calculate(mine: &[u32], theirs: &[u32]) -> Result<Card, Refusal> {
    match (mine, theirs) {
        (&[mine @ 1..=MAX_FORCE], &[theirs @ 1..=MAX_FORCE]) => {
            Ok(Card::new("Odds of a clash").line(line(mine, theirs)).footer(TERMS))
        }
        _ => {
            let example = code("/odds of:clash mine:12 theirs:10");
            Err(Refusal::unreadable(format!(
                "Give each army's Force, from 1 to {MAX_FORCE}: {example}."
            )))
        }
    }
}

/// The chances against an army whose Resources are not known, as in a meeting.
fn against_unknown(view: &View, force: u32) -> impl Iterator<Item = String> {
    (0..=RESOURCES).map(move |resources| {
        let chances = Chances::of(force, view.table.options.entry_force(resources));
        format!("If it has {}: {}.", count(resources, "Resource"), chances.text())
    })
}

/// The same in one line.
pub fn at_a_meeting(view: &View, force: u32) -> String {
    let win =
        |resources| percent(Chances::of(force, view.table.options.entry_force(resources)).win);
    format!(
        "Alone against one army with {} Resources, you win {}.",
        either(0..=RESOURCES),
        either((0..=RESOURCES).map(win))
    )
}

pub fn from_view(view: &View, command: &Command) -> Result<Card, Refusal> {
    let land = &view.table.land;
    if view.table.options.battles == Battles::Table {
        return Err(Refusal::not_now(
            "The armies of this war fight at the table, so the bot has no odds to give.",
        ));
    }
    let named = |what, typed, armies: &[ArmyId]| {
        names::find(what, typed, armies.iter().map(|it| (land.army(*it), *it)))
    };
    let known: Vec<ArmyId> =
        view.table.armies().filter(|army| view.troop(*army).is_some()).collect();
    let army = match (command.get("unit"), view.me) {
        _ if known.is_empty() => None,
        (Some(unit), me) => {
            let own =
                me.and_then(|me| crate::rules::rokugan::read::own_army(land, me.clan, unit).ok());
            Some(own.map_or_else(|| named("army whose Force you know", unit, &known), Ok)?)
        }
        (None, me) => {
            let own =
                known.iter().copied().filter(|army| me.is_none_or(|me| me.clan == army.clan()));
            own.min_by_key(|army| {
                (!view.led().any(|led| led == *army), view.clash_of(*army).is_none())
            })
        }
    };
    let Some((army, force)) = army.and_then(|army| Some((army, view.force(army)?))) else {
        let example = code("/odds of:clash mine:12 theirs:10");
        return Err(Refusal::not_now(format!(
            "You know no such army's strength. Type the numbers: {example}."
        )));
    };
    let rivals: Vec<ArmyId> =
        view.table.armies().filter(|other| other.clan() != army.clan()).collect();
    let targets: Vec<ArmyId> = match command.get("target") {
        Some(target) => vec![named("rival army", target, &rivals)?],
        None => {
            view.clash_of(army).into_iter().flat_map(|seen| seen.fight.opponents(army)).collect()
        }
    };
    let mut card =
        Card::new(format!("Odds for {}, at Force {force}", land.army(army))).footer(TERMS);
    for &target in &targets {
        let lines = view
            .force(target)
            .map_or_else(|| against_unknown(view, force).collect(), |it| vec![line(force, it)]);
        card = card.field(format!("Against {}", land.army(target)), lines);
    }
    Ok(if targets.is_empty() {
        card.field("Against another army", against_unknown(view, force))
    } else {
        card
    })
}
