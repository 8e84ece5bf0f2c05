//! Who hears of an event.

use crate::rules::seam::Audience;
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::Event;
use crate::rules::skyrim::state::{Hold, Holds, Sector, War};

/// Tells the channel alone.
pub fn tell_all<E: Into<Event>>(res: &mut Resolution<Event>, event: impl FnOnce() -> E) {
    res.emit(Audience::All, || event().into());
}

/// Tells one Hold's player alone.
pub fn tell_hold<E: Into<Event>>(
    war: &War,
    res: &mut Resolution<Event>,
    hold: Hold,
    event: impl FnOnce() -> E,
) {
    if let Some(seat) = war[hold].seat {
        res.emit(Audience::Seat(seat), || event().into());
    }
}

/// Tells the channel, and these Holds' players on their cards as well.
pub fn announce<E: Into<Event>>(
    war: &War,
    res: &mut Resolution<Event>,
    concerned: impl IntoIterator<Item = Hold>,
    event: impl FnOnce() -> E,
) {
    if res.is_watched() {
        let event: Event = event().into();
        tell_all(res, || event.clone());
        for hold in concerned.into_iter().collect::<Holds>().iter() {
            tell_hold(war, res, hold, || event.clone());
        }
    }
}

/// Tells the channel, and whoever is playing the turn.
pub fn report<E: Into<Event>>(war: &War, res: &mut Resolution<Event>, event: impl FnOnce() -> E) {
    announce(war, res, [war.player()], event);
}

/// Those whom a change to these sectors concerns.
pub fn owners_and_player(war: &War, sectors: &[Sector]) -> impl Iterator<Item = Hold> {
    sectors.iter().filter_map(|sector| war.map.owner(*sector)).chain([war.player()])
}
