//! Battles (T22 to T25).

use std::cmp::Ordering;

use super::{casualties, contests, sightings, tell, victory};
use crate::rules::kit::contest::Blow;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::event::{NearMiss, Resolution, TroopNews};
use crate::rules::tsuke::odds;
use crate::rules::tsuke::state::{
    Answer, Board, Camp, CampId, Contingent, Fight, FightEvent, FightKind, PendingClose, PersonId,
    Rank, Spot, Status, Team, TownId, blows_taken,
};

/// Begins a battle, if both sides have the troops. `spots` are the attacker's and the defender's,
/// which differ on a road.
pub fn attack(
    game: &mut Tsuke,
    team: Team,
    spots: [Spot; 2],
    res: &mut Resolution,
) -> Option<Fight> {
    let (board, [ours, theirs]) = (&game.board, spots);
    if board.troops_at(team, ours) == 0 || board.troops_at(team.enemy(), theirs) == 0 {
        return None;
    }
    if ours.town().is_some() && board.fit_at(team, ours) == 0 {
        tell::side(res, team, || TroopNews::TooWeary(ours));
        return None;
    }
    // Nobody begins a meeting on a road.
    if ours.town().is_some() {
        res.attack(team.side(), team.enemy().side());
    }
    let camps = [muster(game, team, ours), muster(game, team.enemy(), theirs)];
    Some(begin(&mut game.pending, camps))
}

/// T22: all of a side's troops in one place, under the senior character there.
pub fn muster(game: &mut Tsuke, team: Team, spot: Spot) -> Camp {
    let board = &mut game.board;
    let chief = board.senior_at(team, spot);
    game.pending.fought.extend(board.members_at(team, spot).map(|person| person.id));
    if let Some(chief) = chief {
        sightings::expose(board, chief);
    }
    let has_prince = chief == Some(board.leader(Team::Prince).id);
    Camp { mustered: board.fit_at(team, spot), has_prince, ..Camp::new(Some(team), spot, chief) }
}

pub fn begin(pending: &mut PendingClose, camps: [Camp; 2]) -> Fight {
    pending.battles += 1;
    Fight::new(FightKind::Battle, pending.battles, camps)
}

pub fn round(board: &mut Board, fight: &mut Fight, res: &mut Resolution) {
    let before = fight.camps.each_ref().map(|camp| camp.strength(board));
    let (dice, result) = contests::roll(fight, "battle", res);
    contests::note_camps_luck(board, fight.camps.each_ref(), result, res);
    for (camp, blow) in fight.camps.iter().zip(blows_taken(board.options.losses(), dice, before)) {
        take_losses(board, camp, blow);
    }
    fight.log.push(FightEvent::Clash { round: fight.round, dice, before });
}

fn take_losses(board: &mut Board, camp: &Camp, blow: Blow) {
    if let Some(id) = camp.encounter() {
        board[id].own_troops = board[id].own_troops.saturating_sub(blow.total());
    } else {
        board.detach_as_losses(blow.total(), |contingent| camp.fights_with(contingent));
    }
}

fn refuge(game: &Tsuke, camp: &Camp) -> Option<TownId> {
    let team = camp.team?;
    let came_from = camp.spot.town().and_then(|town| game.pending.came_from(team, town));
    game.board.refuge(team, camp.spot, came_from)
}

/// Deals with any army that has no fit troops left (T15, T25), and returns whether there was one.
pub fn is_decided(game: &mut Tsuke, fight: &mut Fight, res: &mut Resolution) -> bool {
    let mut spent = fight.camps.each_ref().map(|camp| camp.strength(&game.board) == 0);
    for (id, camp) in CampId::BOTH.into_iter().zip(&mut fight.camps) {
        if spent[id]
            && let troops @ 1.. = camp.weary(&game.board)
            && refuge(game, camp).is_none()
        {
            fight.log.push(FightEvent::Cornered { camp: id, troops });
            camp.cornered = true;
            spent[id] = camp.strength(&game.board) == 0;
        }
    }
    for camp in CampId::BOTH.into_iter().filter(|camp| spent[*camp]) {
        let (weary, has_victor) = (fight.camps[camp].weary(&game.board), !spent[camp.other()]);
        let has_fought = fight.round > 0;
        fight.camps[camp].beaten = true;
        if has_fought {
            fight.log.push(FightEvent::Destroyed(camp));
        }
        let Camp { team: Some(team), spot, rearguard, .. } = fight.camps[camp] else {
            slay_encounter(&mut game.board, fight, camp, res);
            continue;
        };
        if has_victor && has_fought && fight.camps[camp.other()].team.is_some() && !rearguard {
            hunt_down(&mut game.board, fight, camp, team, res);
        }
        lose_orders(&mut game.board, team, spot);
        let has_survivors = weary > 0 || game.board.senior_at(team, spot).is_some();
        let must_go = has_victor || weary > 0 && fight.camps[camp.other()].weary(&game.board) > 0;
        if has_survivors && must_go && !game.board.is_over() {
            fall_back(game, fight, camp, team);
        }
    }
    spent.contains(&true)
}

fn slay_encounter(board: &mut Board, fight: &mut Fight, camp: CampId, res: &mut Resolution) {
    if let Some(id) = fight.camps[camp].encounter()
        && board[id].is_free()
    {
        casualties::fall(board, id, Status::Slain, res);
        sightings::expose(board, id);
        fight.log.push(FightEvent::Slain(id));
    }
}

/// T25, for the leader and then for the others.
fn hunt_down(board: &mut Board, fight: &mut Fight, camp: CampId, team: Team, res: &mut Resolution) {
    let mut hunted: Vec<PersonId> =
        board.members_at(team, fight.camps[camp].spot).map(|person| person.id).collect();
    hunted.sort_by_key(|id| board[*id].seniority());
    for who in hunted {
        let (dice, result) = contests::roll(fight, "capture", res);
        let table = result.is_gt().then(|| contests::roll(fight, "capture table", res).0);
        let is_taken = table.is_some_and(|dice| board.options.capture_table.takes(dice));
        let if_taken = if board[who].is_follower() { Status::Slain } else { Status::Captured };
        let fate = if is_taken { if_taken } else { Status::Active };
        tell::luck(
            res,
            board,
            who,
            1.0 - odds::capture(&board.options),
            f64::from(u8::from(!is_taken)),
        );
        fight.log.push(FightEvent::Capture { who, victor: camp.other(), dice, table, fate });
        if is_taken {
            casualties::fall(board, who, fate, res);
        } else if table.is_some() && board[who].rank == Rank::Leader {
            tell::chronicle(res, || NearMiss::EscapedCapture(who));
        }
        sightings::expose(board, who);
        victory::check_leaders(board);
        if board.is_over() {
            break;
        }
    }
}

/// T8: an army that withdraws or is destroyed loses its order.
fn lose_orders(board: &mut Board, team: Team, spot: Spot) {
    let mut plans = std::mem::take(&mut board.plans);
    plans.retain(|plan| plan.team != team || board.spot_of(plan.unit) != spot);
    board.plans = plans;
    for person in board.people.iter_mut().filter(|it| it.team == Some(team) && it.spot == spot) {
        person.bound = None;
    }
    for contingent in board.contingents.iter_mut().filter(|it| it.is_at(team, spot)) {
        contingent.bound = None;
    }
}

/// T24: everyone and everything of a side that is there goes at once.
fn fall_back(game: &mut Tsuke, fight: &mut Fight, camp: CampId, team: Team) {
    let (from, to) = (fight.camps[camp].spot, refuge(game, &fight.camps[camp]));
    let board = &mut game.board;
    fight.log.push(FightEvent::FallsBack { camp, to, troops: board.troops_at(team, from) });
    let Some(to) = to.map(Spot::Town) else { return };
    lose_orders(board, team, from);
    let going: Vec<PersonId> = board.members_at(team, from).map(|person| person.id).collect();
    for person in &mut board.people {
        let is_trailing =
            person.is_free() && person.serves.is_some_and(|it| going.binary_search(&it).is_ok());
        if going.binary_search(&person.id).is_ok() || is_trailing {
            person.spot = to;
        }
    }
    board.regroup(
        u32::MAX,
        |contingent| contingent.is_at(team, from),
        |contingent| contingent.spot = to,
    );
}

/// T26.
pub fn answer_by_stance(board: &Board, fight: &Fight, camp: CampId, team: Team) -> Answer {
    let own = &fight.camps[camp];
    let (strength, stance) = (own.strength(board), board.stance(team, own.chief));
    let usual = board.land.default_stance;
    let wants_out = match stance.and_then(|it| it.withdraw_troops).or(usual.withdraw_troops) {
        Some(figure) => strength <= figure,
        None => {
            let is_outnumbered = || strength < fight.camps[camp.other()].strength(board);
            usual.outnumbered_withdraw && 2 * strength <= own.mustered && is_outnumbered()
        }
    };
    let guards = stance.map_or(0, |stance| stance.rearguard_troops);
    if !wants_out {
        Answer::FightOn
    } else if (1..=strength).contains(&guards) && (guards < strength || own.chief.is_some()) {
        Answer::RearguardTroops(guards)
    } else {
        Answer::Withdraw
    }
}

/// Withdraws or leaves a rearguard, and returns whether the whole army got away.
pub fn leave(
    game: &mut Tsuke,
    fight: &mut Fight,
    camp: CampId,
    team: Team,
    answer: &Answer,
    res: &mut Resolution,
) -> bool {
    if refuge(game, &fight.camps[camp]).is_none() {
        let trapped = FightEvent::FallsBack { camp, to: None, troops: 1 };
        if !fight.log.contains(&trapped) {
            fight.log.push(trapped);
        }
        return false;
    }
    if let Answer::RearguardTroops(troops) = *answer {
        let guards = game.board.detach_as_losses(troops, |it| fight.camps[camp].fights_with(it));
        fight.log.push(FightEvent::Rearguard { camp, who: Vec::new(), troops });
        fall_back(game, fight, camp, team);
        for contingent in guards {
            game.board.enlist(Contingent { holder: None, bound: None, ..contingent });
        }
        (fight.camps[camp].rearguard, fight.camps[camp].beaten) = (true, true);
        return false;
    }
    let board = &mut game.board;
    let result = contests::withdraw(board, fight, camp, res);
    if result.is_le() {
        let by = fight.camps[camp.other()].strength(board);
        let blow = board.options.losses().blow(by, Ordering::Greater);
        take_losses(board, &fight.camps[camp], blow);
        fight.log.push(FightEvent::Pursuit { camp, by, left: fight.camps[camp].strength(board) });
    }
    let is_away = result.is_ge() && fight.camps[camp].strength(board) > 0;
    if is_away {
        fall_back(game, fight, camp, team);
        fight.camps[camp].beaten = true;
    }
    is_away
}
