//! The cards that tell a close: each player's own squad, the summary, and then every die.

use super::deeds::Deeds;
use super::{own, round};
use crate::rules::gor::order::Fate;
use crate::rules::gor::state::{Arm, SIDES, SquadId, War};
use crate::rules::gor::text::{opening_title, round_title, setting, side_mark, some_of};
use crate::rules::kit::named::Named;
use crate::rules::seam::{Audience, Card, SideId, Telling, Tone};
use crate::text::{bold, count, list};

/// The most squads that a line about the camp or about prisoners names.
pub const MAX_NAMED: usize = 6;

/// The event that decides what kind of card a report is.
pub enum Occasion {
    BattleBegan,
    RoundClosed { war: Box<War>, wall_damage: u32 },
    GraceEnded,
}

#[derive(Default)]
pub struct Report {
    /// A concession or an edit has none, and is told in a plain note.
    pub occasion: Option<Occasion>,
    /// How the reserves were dealt out in the camp turn.
    pub camp: Vec<String>,
    /// Each prisoner who was judged in it, with their captor.
    pub judged: Vec<(SideId, SquadId, Fate)>,
    pub deeds: Deeds,
    /// Who has won the battle, and who goes free.
    pub verdict: Vec<String>,
}

impl Report {
    pub fn tellings(self, to: Audience, now: &War, names: &[String]) -> Vec<Telling> {
        let Self { occasion, camp, judged, deeds, verdict } = self;
        let war = if let Some(Occasion::RoundClosed { war, .. }) = &occasion { war } else { now };
        let (body, details) = round::body(war, names, &deeds);
        let card = match occasion {
            None => Card::default().lines(deeds.has_breach.then(round::breach)).lines(verdict),
            Some(Occasion::BattleBegan) => Card::new(opening_title(war.battle))
                .line(setting(war))
                .lines(camp)
                .lines(judgements(war, names, &judged))
                .lines(SIDES.map(|side| host(war, side)))
                .tone(Tone::Story),
            Some(Occasion::RoundClosed { wall_damage, .. }) => Card::new(round_title(war.battle))
                .lines(verdict)
                .lines(round::lead(war, &deeds, wall_damage))
                .tone(Tone::Fight),
            Some(Occasion::GraceEnded) => {
                Card::new("Five minutes are up").lines(verdict).tone(Tone::Fight)
            }
        };
        war.ids()
            .filter_map(|id| own::telling(war, names, &deeds, id))
            .chain([Telling::new(to, card.lines(body))])
            .chain(details.map(|card| Telling::new(to, card).in_detail()))
            .collect()
    }
}

/// What a side brings to a battle.
fn host(war: &War, side: SideId) -> String {
    let arms = Arm::ALL.iter().filter_map(|arm| {
        let squads = war.army(side).filter(|id| war[*id].arm == *arm).count();
        (squads > 0).then(|| format!("{squads} of {}", arm.name()))
    });
    format!(
        "{} {} has {} in {}: {}.",
        side_mark(war, side),
        bold(war.side_name(side)),
        count(war.strength(side), "Blood Point"),
        count(war.army(side).count(), "squad"),
        list(arms)
    )
}

/// A line for each fate that any prisoner met.
fn judgements(war: &War, names: &[String], judged: &[(SideId, SquadId, Fate)]) -> Vec<String> {
    let line = |(fate, verb): (Fate, &str)| {
        let met = || judged.iter().filter(move |(.., met)| *met == fate);
        let captor = war.side_name(met().next()?.0);
        let who: Vec<_> = met().map(|(_, id, _)| names[id.0].clone()).collect();
        let s = if who.len() == 1 { "" } else { "s" };
        Some(format!("{captor} {verb} its prisoner{s} {}.", some_of(who, MAX_NAMED)))
    };
    let fates = [(Fate::Execute, "executes"), (Fate::Release, "releases"), (Fate::Hold, "holds")];
    fates.into_iter().filter_map(line).collect()
}
