//! Who hears of an event.

use crate::rules::seam::{Audience, Score};
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::{Blow, Event, Loss};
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

/// Tells each owner of these sectors, but for the culprit, which of them it is about to lose.
pub fn tell_losers(
    war: &War,
    res: &mut Resolution<Event>,
    culprit: Option<Hold>,
    cause: Loss,
    sectors: &[Sector],
) {
    if !res.is_watched() {
        return;
    }
    let owners: Holds = sectors.iter().filter_map(|sector| war.map.owner(*sector)).collect();
    for owner in owners.iter().filter(|owner| Some(*owner) != culprit) {
        let sectors = sectors.iter().copied().filter(|sector| war.owns(owner, *sector)).collect();
        tell_hold(war, res, owner, || Blow::LandLost { cause, sectors });
    }
}

/// Counts one of something towards a Hold's honours.
pub fn tally(war: &War, res: &mut Resolution<Event>, hold: Hold, score: Score) {
    if res.is_watched() {
        res.tally(war.side(hold), war[hold].seat, score, 1);
    }
}

/// Notes force on these Holds, for treaties. Under Bend Will it is the bender's, and a defence is none.
pub fn note_force(war: &War, res: &mut Resolution<Event>, on: impl IntoIterator<Item = Hold>) {
    if res.is_watched() && !war.turn.defending {
        on.into_iter().for_each(|hold| res.attack(war.side(war.player()), war.side(hold)));
    }
}
