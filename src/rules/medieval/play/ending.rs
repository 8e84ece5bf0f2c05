//! The four ends of a battle (M22, M23).

use super::Play;
use crate::rules::medieval::field::board::{Board, Phase};
use crate::rules::seam::{Outcome, SideId};
use crate::text::count;

const TURNS_APART: u8 = 3;
const TURNS_QUIET: u8 = 5;
/// On the grid the counts start in this turn at the latest.
const LATEST_START: u32 = 6;

impl Board {
    /// How much of the way to its break point a side has gone.
    pub fn strain(&self, side: u8) -> f64 {
        f64::from(self.lost(side)) / f64::from(self.army(side).break_point.max(1))
    }

    fn is_leaderless(&self, side: u8) -> bool {
        self.persons(side).all(|(_, person)| !person.is_free())
    }

    fn is_beaten(&self, side: u8) -> bool {
        self.strain(side) >= 1.0 || self.is_leaderless(side) || self.units(side).next().is_none()
    }

    fn tally(&self) -> String {
        let of = |side: u8| {
            format!(
                "{} lost {} of {}",
                self.side_name(side),
                self.lost(side),
                self.army(side).break_point
            )
        };
        format!("{}, and {}.", of(0), of(1))
    }
}

impl Play<'_, '_> {
    pub fn end(&mut self, winner: Option<u8>, how: &str, story: String) {
        let board = &mut self.game.board;
        board.outcome = Some(Outcome {
            winners: winner.map(SideId).into_iter().collect(),
            how: how.to_owned(),
            story,
        });
        (board.phase, board.question) = (Phase::Over, None);
        board.agenda.clear();
    }

    /// Ends the battle at once if an army is beaten (M22).
    pub(super) fn judge(&mut self) {
        let board = &self.game.board;
        if !matches!(board.phase, Phase::Go | Phase::Between) {
            return;
        }
        let winner = match [0, 1].map(|side| board.is_beaten(side)) {
            [false, false] => return,
            [true, true] => (board.strain(0) != board.strain(1))
                .then(|| u8::from(board.strain(0) > board.strain(1))),
            [south_is_beaten, _] => Some(u8::from(south_is_beaten)),
        };
        let (how, story) = match winner.map(|winner| (1 - winner, board.side_name(1 - winner))) {
            None => ("both armies broken", "Both armies break at once.".to_owned()),
            Some((loser, name)) if board.is_leaderless(loser) => (
                "last personality lost",
                format!("{name} has no one left to follow, and its army melts away."),
            ),
            Some((loser, name)) if board.is_camp_entered(loser) => (
                "army broken",
                format!("With the enemy in its camp, the army of {name} breaks and flees."),
            ),
            Some((_, name)) => {
                ("army broken", format!("The army of {name} breaks and flees the field."))
            }
        };
        self.end(winner, how, format!("{story} {}", board.tally()));
    }

    /// Counts a turn that has ended towards M23.
    pub(super) fn count_lull(&mut self) {
        let board = &mut self.game.board;
        let at_table = !board.is_grid();
        let lull = &mut board.lull;
        lull.begun |= lull.near || lull.combat || board.turn >= LATEST_START || at_table;
        if !lull.begun {
            return;
        }
        lull.turns_apart = if lull.near { 0 } else { lull.turns_apart + 1 };
        lull.turns_quiet = if lull.combat { 0 } else { lull.turns_quiet + 1 };
        let (how, story) = match (
            TURNS_APART.saturating_sub(lull.turns_apart),
            TURNS_QUIET.saturating_sub(lull.turns_quiet),
        ) {
            (0, _) => (
                "armies apart",
                "For three turns the armies have kept their distance, and the day is over.",
            ),
            (_, 0) => ("no combat", "For five turns no blow has been struck, and the day is over."),
            (left @ 1..TURNS_APART, _) => {
                return self.say(|_| {
                    format!(
                        "The armies stand apart: {} more of this ends the battle.",
                        count(left, "turn")
                    )
                });
            }
            (_, left @ 1..=2) => {
                return self.say(|_| {
                    format!("Nobody fights: {} more of this ends the battle.", count(left, "turn"))
                });
            }
            _ => return,
        };
        let leads = |side: &u8| {
            let margin = board.lost(1 - side).saturating_sub(board.lost(*side));
            margin > 0 && margin >= board.army(1 - side).break_point / 4
        };
        let (winner, story) = ((0..2).find(leads), format!("{story} {}", board.tally()));
        self.end(winner, how, story);
    }
}
