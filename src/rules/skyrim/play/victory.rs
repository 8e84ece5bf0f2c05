//! Holds that fall, and the end of the war (S15).

use super::audience::{announce, tell_all};
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::{Defeat, Event, WarEvent};
use crate::rules::skyrim::state::{Hold, Leader, Realm, Status, Terrain, War};
use crate::rules::skyrim::text::outcome::{last_capital, most_land};

/// Takes a Hold out of the war. Its land becomes unclaimed.
pub fn put_out(war: &mut War, hold: Hold, defeat: Defeat, res: &mut Resolution<Event>) {
    let Realm { seat, capital, talent, .. } = war[hold];
    let leaders = vec![Leader { at: None, wait: 0 }; war[hold].leaders.len()];
    let jarl = war[hold].jarl.take();
    war[hold] =
        Realm { seat, jarl, capital, talent, leaders, status: Status::Out, ..Realm::default() };
    war.map.set_terrain(capital, Terrain::Land);
    for sector in war.map.land_of(hold).collect::<Vec<_>>() {
        war.set_owner(sector, None);
    }
    if war.rolled_defence().is_some_and(|(attack, _)| attack.attacker == hold) {
        war.turn.defence = None;
    }
    war.attacks.retain(|attack| attack.attacker != hold && attack.defender != hold);
    war.marks.retain(|(_, by)| *by != hold);
    for realm in &mut war.realms {
        realm.allies.set(hold, false);
        realm.charmed.retain(|(by, _)| *by != hold);
        realm.bent_by.take_if(|by| *by == hold);
    }
    war.turn.bender.take_if(|by| *by == hold);
    announce(war, res, [hold], || WarEvent::HoldOut(hold));
    if let [last] = war.playing().collect::<Vec<_>>()[..] {
        war.outcome = Some(last_capital(war, last, defeat));
    }
}

/// Ends the war in favour of those with the most land.
pub fn count_land(war: &mut War, res: &mut Resolution<Event>) {
    let sizes: Vec<(Hold, usize)> = war.playing().map(|hold| (hold, war.size_of(hold))).collect();
    let most = sizes.iter().map(|(_, size)| *size).max().unwrap_or(0);
    let winners: Vec<Hold> =
        sizes.iter().filter(|(_, size)| *size == most).map(|(hold, _)| *hold).collect();
    tell_all(res, || WarEvent::LandCounted(sizes));
    war.outcome = Some(most_land(war, &winners, most));
}
