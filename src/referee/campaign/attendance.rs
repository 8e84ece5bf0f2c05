//! Who plays their turns, and who has stopped.

use super::Sitting;
use crate::referee::action::Action;
use crate::report::{Message, Weight};
use crate::rules::seam::{Game, Seat, Window};
use crate::text::{bold, code, list};

impl Sitting {
    /// Notes that a seat is being played.
    pub fn note_activity(&mut self, seat: Seat) {
        self.campaign.desk.stirred |= self.campaign.holder(seat).member().is_some();
        self.campaign.chair_mut(seat).into_iter().for_each(|chair| chair.missed = 0);
        for clock in
            self.campaign.desk.clocks.iter_mut().filter(|clock| !clock.ordered.contains(&seat))
        {
            clock.ordered.push(seat);
        }
    }

    /// At a turn's end, counts who missed it. `before` is the game just before the close.
    pub(super) fn take_attendance(&mut self, window: &Window, before: &dyn Game) {
        let ordered =
            self.campaign.clock_mut(window).map(|clock| clock.ordered.clone()).unwrap_or_default();
        let mut absent = Vec::new();
        for &seat in &window.waits_for {
            let Some(member) = self.campaign.holder(seat).member() else { continue };
            let played = ordered.contains(&seat) || before.has_orders(seat);
            self.campaign.desk.stirred |= played;
            let Some(chair) = self.campaign.chair_mut(seat) else { continue };
            chair.missed = if played { 0 } else { chair.missed + 1 };
            absent.extend((chair.missed == 2).then_some((seat, member)));
        }
        // As many as one message has buttons for.
        for some in absent.chunks(25) {
            self.offer_substitutes(some);
        }
    }

    fn offer_substitutes(&mut self, absent: &[(Seat, u32)]) {
        let campaign = &self.campaign;
        let text = format!(
            "💤 {} {} missed two turns of {}, and will no longer hold up an early close. For a substitute, use {}.",
            list(absent.iter().map(|(seat, _)| campaign.describe(*seat))),
            if absent.len() == 1 { "has" } else { "have" },
            bold(&campaign.desk.name),
            code("/gm substitute")
        );
        let button = |&(seat, member): &(Seat, u32)| {
            let action = Action::run(format!(
                "gm computer side:#{} player:#{member}",
                campaign.game.place(seat)?.side.0
            ));
            Some(action.button(
                campaign.id,
                format!("Let the computer play for {}", campaign.name_of(member)),
                Weight::Main,
            ))
        };
        let message = Message::text(text).with_buttons(absent.iter().filter_map(button));
        // Whether a seat was marching is a secret from a GM who plays.
        for gm in self.campaign.desk.gms.clone() {
            if self.campaign.sees_all(gm) {
                self.whisper(gm, message.clone());
            }
        }
    }
}
