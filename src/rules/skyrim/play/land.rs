//! Sectors changing hands, and all that follows for Leaders, stones, shouts and capitals.

use super::audience::{announce, note_force, report, tally, tell_losers};
use super::dice::d6;
use crate::rules::seam::Score;
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::{ActionEvent, Clearing, Event, Loss, PowerEvent};
use crate::rules::skyrim::state::{Hold, Power, Sector, Terrain, War};

pub fn reshape(war: &mut War, sector: Sector, terrain: Terrain, res: &mut Resolution<Event>) {
    if !terrain.is_land() {
        unclaim(war, &[sector], res);
    }
    war.map.set_terrain(sector, terrain);
    war.changed[1].push(sector);
}

/// Makes sectors unclaimed. Capitals are spared (S15), and Leaders return at theirs next turn
/// (S16).
pub fn unclaim(war: &mut War, sectors: &[Sector], res: &mut Resolution<Event>) {
    for &sector in sectors {
        if let Some(hold) = war.map.owner(sector)
            && !war.is_capital(sector)
        {
            for leader in war.leaders_on(sector) {
                war[hold].withdraw_leader(leader, 0);
                announce(war, res, [hold], || ActionEvent::LeaderLeft {
                    hold,
                    leader,
                    from: sector,
                });
            }
            war.set_owner(sector, None);
        }
    }
}

/// Makes sectors unclaimed, and tells their owners why.
pub fn lay_waste(
    war: &mut War,
    cause: Clearing,
    mut sectors: Vec<Sector>,
    res: &mut Resolution<Event>,
) {
    sectors.retain(|sector| war.map.owner(*sector).is_some() && !war.is_capital(*sector));
    let culprit = (!matches!(cause, Clearing::Hurricane)).then(|| war.player());
    announce(war, res, culprit, || PowerEvent::Cleared { cause, sectors: sectors.clone() });
    if culprit.is_some() {
        note_force(war, res, sectors.iter().filter_map(|sector| war.map.owner(*sector)));
    }
    tell_losers(war, res, culprit, Loss::Cleared(cause), &sectors);
    unclaim(war, &sectors, res);
}

/// Gives a Hold the sectors that it has claimed or taken, and tells whether a Leader died
/// there.
pub fn seize(war: &mut War, hold: Hold, sectors: &[Sector], res: &mut Resolution<Event>) -> bool {
    let marked = war.marks.iter().filter(|(sector, _)| sectors.contains(sector));
    let sprung: Vec<_> =
        marked.filter_map(|(sector, _)| Some((*sector, war.map.owner(*sector)?))).collect();
    let mut slew = false;
    for &sector in sectors {
        slew |= kill_on(war, sector, hold, res);
        if war.map.owner(sector).is_some_and(|owner| owner != hold) {
            tally(war, res, hold, Score::PlacesTaken);
            note_force(war, res, war.map.owner(sector));
        }
        war.set_owner(sector, Some(hold));
    }
    if war.turn.hold == hold {
        war.turn.fresh.extend(sectors);
    }
    for (sector, loser) in sprung {
        let lost =
            war.map.around(sector).filter(|near| war.owns(loser, *near) && !war.is_capital(*near));
        let lost: Vec<Sector> = lost.collect();
        announce(war, res, [hold], || PowerEvent::MarkStruck {
            at: sector,
            loser,
            lost: lost.clone(),
        });
        tell_losers(war, res, None, Loss::Mark, &lost);
        unclaim(war, &lost, res);
    }
    for &sector in sectors {
        land_on(war, hold, sector, res);
    }
    slew
}

/// Kills the Leaders in a sector, if there are any.
pub fn kill_on(war: &mut War, sector: Sector, by: Hold, res: &mut Resolution<Event>) -> bool {
    let Some(owner) = war.map.owner(sector) else { return false };
    let doomed = war.leaders_on(sector);
    for &index in &doomed {
        kill(war, owner, index, Some(by), res);
    }
    !doomed.is_empty()
}

/// Kills one Leader (S12).
pub fn kill(war: &mut War, hold: Hold, leader: u8, by: Option<Hold>, res: &mut Resolution<Event>) {
    let turns = war.options.leader_return;
    war[hold].withdraw_leader(leader, turns);
    announce(war, res, by.into_iter().chain([hold]), || ActionEvent::LeaderDied {
        hold,
        leader,
        turns,
    });
    tally(war, res, hold, Score::Lost);
    if let Some(by) = by {
        tally(war, res, by, Score::Felled);
    }
    if std::mem::take(&mut war[hold].unbound) {
        announce(war, res, [hold], || PowerEvent::PassageLost(hold));
    }
}

/// Gives what a special sector gives. A stone or a shout gives once to each Hold (S22, S23).
fn land_on(war: &mut War, hold: Hold, sector: Sector, res: &mut Resolution<Event>) {
    let (table, purpose) = match war.map.terrain(sector) {
        Terrain::Stone => (Power::STONES, "stone"),
        Terrain::Shout => (Power::SHOUTS, "shout"),
        Terrain::Throat => {
            return announce(war, res, [hold, war.player()], || ActionEvent::ThroatTaken(hold));
        }
        _ => return,
    };
    if !war.has_visited(hold, sector) {
        let die = d6(res, purpose, hold);
        let power = Power::rolled(table, die);
        war[hold].visited.push((sector, power));
        grant(war, hold, sector, die, power, res);
    }
}

/// Hands over the power that `die` won at a sector, or the choice of one (S16).
pub fn grant(
    war: &mut War,
    hold: Hold,
    sector: Sector,
    die: u8,
    power: Power,
    res: &mut Resolution<Event>,
) {
    let at_home = |shout: Sector| war.owns(hold, shout) && war.map.ground(shout) == Some(hold);
    let chooses = die == 6
        && !power.is_stone()
        && war.has_ability(hold, Hold::Hjaalmarch)
        && war.map.all(Terrain::Shout).any(at_home);
    // A Hold may win a power in its victim's turn, and the victim need not hear of that.
    let bender = (war.turn.hold == hold).then(|| war.player());
    announce(war, res, bender.into_iter().chain([hold]), || PowerEvent::Gained {
        hold,
        at: sector,
        terrain: war.map.terrain(sector),
        die,
        power: (!chooses).then_some(power),
    });
    if chooses { war[hold].choices.push(sector) } else { war[hold].powers.push(power) }
}

/// Moves the capital after a political uproar (S24), claiming the sector if need be.
pub fn move_capital(war: &mut War, to: Sector, res: &mut Resolution<Event>) {
    let hold = war.turn.hold;
    war[hold].uproar = false;
    let from = war[hold].capital;
    report(war, res, || ActionEvent::CapitalMoved { hold, from, to });
    if !war.owns(hold, to) {
        seize(war, hold, &[to], res);
    }
    shift_capital(war, hold, to, res);
}

pub fn shift_capital(war: &mut War, hold: Hold, to: Sector, res: &mut Resolution<Event>) {
    let from = std::mem::replace(&mut war[hold].capital, to);
    reshape(war, from, Terrain::Land, res);
    reshape(war, to, Terrain::Capital, res);
}
