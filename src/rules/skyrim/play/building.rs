//! Building a castle (S13) and meditating (S23).

use super::audience::report;
use super::dice::d6;
use super::land::grant;
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::{ActionEvent, Event};
use crate::rules::skyrim::state::building::shout_of;
use crate::rules::skyrim::state::{Power, Sector, Talent, Unit, War};

pub fn build(war: &mut War, index: u8, at: Sector, res: &mut Resolution<Event>) {
    war.spend_action(Unit::Leader(index));
    if war.has_talent(war.turn.hold, Talent::Mason) {
        return raise_castle(war, at, res);
    }
    war.sites.push(at);
    report(war, res, || ActionEvent::CastleBegun { hold: war.turn.hold, at });
}

pub fn raise_castle(war: &mut War, at: Sector, res: &mut Resolution<Event>) {
    war.sites.retain(|site| *site != at);
    war.castles.push(at);
    report(war, res, || ActionEvent::CastleRaised { hold: war.turn.hold, at });
}

pub fn meditate(war: &mut War, index: u8, shout: Sector, res: &mut Resolution<Event>) {
    let hold = war.turn.hold;
    war.spend_action(Unit::Leader(index));
    let die = d6(res, "meditation", hold);
    if let Some(seat) = war[war.player()].seat {
        res.luck(seat, 1.0 / 6.0, f64::from(u8::from(die == 6)));
    }
    if die < 6 {
        return report(war, res, || ActionEvent::MeditationFailed { hold, leader: index, die });
    }
    // A shout sector that the GM handed over has given no shout yet.
    let power = shout_of(war, shout).unwrap_or_else(|| {
        let power = Power::rolled(Power::SHOUTS, d6(res, "shout", hold));
        war[hold].visited.push((shout, power));
        power
    });
    grant(war, hold, shout, die, power, res);
}
