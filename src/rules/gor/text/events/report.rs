//! The one card that tells a close.

use super::deeds::Deeds;
use super::round;
use crate::rules::gor::state::War;
use crate::rules::gor::text::{opening_title, setting, with_rosters};
use crate::rules::seam::{Card, Tone};

/// The event that decides what kind of card a report is.
pub enum Occasion {
    BattleBegan,
    RoundClosed { war: Box<War>, wall_damage: u32 },
    GraceEnded,
}

#[derive(Default)]
pub struct Report {
    /// A concession or an edit has none, and is told in plain notes.
    pub occasion: Option<Occasion>,
    /// What was done in the camp turn.
    pub camp: Vec<String>,
    pub deeds: Deeds,
    /// Who has won the battle, and who goes free.
    pub verdict: Vec<String>,
}

impl Report {
    pub fn cards(self, war: &War, names: &[String]) -> Vec<Card> {
        let Self { occasion, camp, deeds, verdict } = self;
        let Some(occasion) = occasion else {
            let lines = camp.into_iter().chain(deeds.lines(war, names)).chain(verdict);
            return lines.map(Card::note).collect();
        };
        let card = match occasion {
            Occasion::BattleBegan => {
                let card = Card::new(opening_title(war.battle)).lines(camp).line(setting(war));
                let card = card.lines(deeds.lines(war, names)).tone(Tone::Story);
                with_rosters(card, war, names, |id| Some(war[id].arm))
            }
            Occasion::RoundClosed { war, wall_damage } => {
                round::card(&war, names, &deeds, wall_damage)
            }
            Occasion::GraceEnded => {
                Card::new("Five minutes are up").lines(deeds.lines(war, names)).tone(Tone::Fight)
            }
        };
        vec![card.field("Outcome", verdict)]
    }
}
