//! The turn's clock in the channel, with who is ready.

use super::buttons::post_buttons;
use crate::referee::campaign::Campaign;
use crate::report::Message;
use crate::rules::seam::{Card, Seat, Window};
use crate::text::{bold, list};

/// More than this are only counted.
const MAX_NAMES: usize = 10;

/// It leaves computers out: when one is ready could tell of a secret fight.
pub fn message(campaign: &Campaign, turn: &Window, deadline: String) -> Message {
    let clock = campaign.turn_window().map(|(_, clock)| clock);
    let people = turn.waits_for.iter().filter(|seat| campaign.holder(**seat).member().is_some());
    let (ready, awaited): (Vec<Seat>, Vec<Seat>) =
        people.partition(|seat| clock.is_some_and(|clock| clock.ready.contains(seat)));
    let card = if let [seat] = turn.waits_for[..] {
        Card::note(format!("{}, it is your turn.", bold(campaign.describe(seat)))).line(deadline)
    } else {
        let lines = [("✅ Ready", ready), ("Waiting for", awaited)];
        let lines = lines.into_iter().filter(|(_, seats)| !seats.is_empty());
        Card::note(deadline)
            .lines(lines.map(|(what, who)| format!("{what}: {}", names(campaign, &who))))
    };
    Message::card(card).with_buttons(post_buttons(campaign.id))
}

fn names(campaign: &Campaign, seats: &[Seat]) -> String {
    if seats.len() > MAX_NAMES {
        return format!("{} players", seats.len());
    }
    list(seats.iter().map(|seat| campaign.player_of(*seat)))
}
