//! Showing the GM's text for a place to those who come there (T36).

use std::collections::BTreeSet;

use crate::rules::seam::{Audience, Seat};
use crate::rules::tsuke::event::{Event, Resolution};
use crate::rules::tsuke::state::{Board, Phase, Spot};

/// Each player is shown it once for each stay.
pub fn greet(board: &mut Board, res: &mut Resolution) {
    if board.retold.is_empty() || board.phase == Phase::Lobby {
        return;
    }
    let travellers = board.people.iter().filter(|person| person.is_traveller());
    let present: BTreeSet<(Spot, Seat)> =
        travellers.filter_map(|it| Some((it.spot, board.commander(it.id)?))).collect();
    for place in board.retold.iter_mut().filter(|place| !place.text.is_empty()) {
        let (town, spot) = (place.town, Spot::Town(place.town));
        let here = present.range((spot, Seat(0))..=(spot, Seat(u16::MAX)));
        let here: Vec<Seat> = here.map(|(_, seat)| *seat).collect();
        for seat in here.iter().filter(|seat| !place.shown_to.contains(seat)) {
            res.emit(Audience::Seat(*seat), || Event::CameTo(town));
        }
        place.shown_to = here;
    }
}
