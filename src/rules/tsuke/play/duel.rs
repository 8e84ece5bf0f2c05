//! Duels (T17 to T21).

use super::allowance::{Account, Allowance};
use super::{casualties, contests, tell};
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::event::{CharacterNews, NearMiss, Resolution};
use crate::rules::tsuke::state::{
    Act, Answer, Asked, Board, Camp, CampId, Duelist, Fight, FightEvent, FightKind, MAX_PEOPLE,
    Melee, PendingClose, PersonId, Rank, Status, Team, Unit,
};

/// Keeps the keys of duels apart from those of battles.
const DUEL_KEYS: u32 = 1_000_000;

/// Begins the duel that a character has planned, if the target is still to be had.
pub fn challenge(
    game: &mut Tsuke,
    challenger: PersonId,
    allowance: &mut Allowance,
    res: &mut Resolution,
) -> Option<Fight> {
    let (board, spared) = (&mut game.board, &game.pending.spared);
    let team = board[challenger].team?;
    let &Act::Duel { target, champion } = board.plan(team, Unit::Person(challenger))? else {
        return None;
    };
    let foe = &board[target];
    if !foe.is_active() || foe.team == Some(team) || foe.spot != board[challenger].spot {
        tell::friends(res, board, challenger, || CharacterNews::TargetAbsent {
            challenger,
            target,
        });
        return None;
    }
    if spared.contains(&target) {
        tell::friends(res, board, challenger, || CharacterNews::TargetWithdrew {
            challenger,
            target,
        });
        return None;
    }
    let account = if foe.team.is_some() { Account::Challenges } else { Account::EncounterDuels };
    if !allowance.admits(team, account, res) {
        tell::friends(res, board, challenger, || {
            CharacterNews::NoTimeToFight([challenger, target])
        });
        return None;
    }
    // Two who challenge each other fight one duel.
    let (is_mutual, their_champion) =
        match foe.team.and_then(|team| board.plan(team, Unit::Person(target))) {
            Some(&Act::Duel { target, champion }) if target == challenger => (true, champion),
            _ => (false, None),
        };
    let camps = Melee::camps(board, challenger, champion, target, their_champion, spared);
    if board[target].team.is_some() {
        res.attack(team.side(), team.enemy().side());
    }
    if is_mutual {
        res.attack(team.enemy().side(), team.side());
        stand_down(board, target);
    }
    if board[target].is_free() {
        board[target].hostile = true;
    }
    Some(begin(&mut game.pending, camps))
}

/// Spends a character's challenge, without sending them along with whomever they serve.
fn stand_down(board: &mut Board, id: PersonId) {
    for plan in board.plans.iter_mut().filter(|plan| plan.unit == Unit::Person(id)) {
        if matches!(plan.act, Act::Duel { .. }) {
            plan.act = Act::Wait;
        }
    }
}

pub fn begin(pending: &mut PendingClose, camps: [Camp; 2]) -> Fight {
    let principals = camps.iter().filter_map(|camp| camp.chief);
    let key = principals.fold(0, |key, id| key * MAX_PEOPLE as u32 + id.piece());
    let mut fight = Fight::new(FightKind::Duel, DUEL_KEYS + key, camps);
    for &(behind, champion) in fight.camps.iter().flat_map(|camp| &camp.line) {
        pending.fought.push(behind);
        fight.log.extend(champion.map(|champion| FightEvent::StandsIn { champion, behind }));
    }
    fight
}

/// Marks each camp that has nobody left as beaten, and returns whether there was one.
pub fn is_decided(board: &Board, fight: &mut Fight) -> bool {
    let mut is_decided = false;
    for camp in &mut fight.camps {
        if !camp.line.iter().any(|(id, _)| camp.still_has(&board[*id])) {
            (camp.beaten, is_decided) = (true, true);
        }
    }
    is_decided
}

/// Returns how many pairs fought.
pub fn round(board: &mut Board, fight: &mut Fight, asked: &[Asked], res: &mut Resolution) -> usize {
    let melee = Melee::of(board, fight);
    let pickers = asked.iter().filter(|asked| melee.picker() == Some(asked.camp));
    let picks: Vec<_> = pickers.filter_map(|asked| asked.answer.as_ref()?.pair()).collect();
    let pairs = melee.pairs(&picks);
    for [a, b] in &pairs {
        let (dice, result) = contests::roll(fight, "duel", res);
        contests::note_luck(board, a.id, result, res);
        contests::note_luck(board, b.id, result.reverse(), res);
        let lost =
            [if result.is_le() { b.damage } else { 0 }, if result.is_ge() { a.damage } else { 0 }];
        let left = [wound(board, a.id, lost[0]), wound(board, b.id, lost[1])];
        let (round, pair) = (fight.round, [a.id, b.id]);
        fight.log.push(FightEvent::Blows { round, pair, dice, lost, left });
    }
    remove_slain(board, fight, res);
    pairs.len()
}

/// Returns the Body that is left.
fn wound(board: &mut Board, id: PersonId, damage: u32) -> u32 {
    let stats = &mut board[id].stats;
    stats.body = stats.body.saturating_sub(damage);
    stats.body
}

fn remove_slain(board: &mut Board, fight: &mut Fight, res: &mut Resolution) {
    for camp in &fight.camps {
        for &(id, _) in &camp.line {
            if board[id].is_active() && board[id].stats.body == 0 {
                casualties::fall(board, id, Status::Slain, res);
                fight.log.push(FightEvent::Slain(id));
                let behind = camp.line.iter().filter(|(_, champion)| *champion == Some(id));
                fight.log.extend(behind.map(|(id, _)| FightEvent::StepsIn(*id)));
            }
        }
    }
}

/// T26: a side wants out when one who must fight the next round is at their figure or below.
pub fn answer_by_stance(board: &Board, fight: &Fight, camp: CampId, team: Team) -> Answer {
    let melee = Melee::of(board, fight);
    let stance = |duelist: &Duelist| board.stance(team, Some(duelist.id));
    let is_hurt = |duelist: &Duelist| {
        let figure = stance(duelist).and_then(|stance| stance.withdraw_body);
        let half = board[duelist.id].stats.max_body() / 2;
        duelist.body <= figure.or(board.land.default_stance.withdraw_body).unwrap_or(half)
    };
    let Some(hurt) = melee.pairs(&[]).into_iter().map(|pair| pair[camp]).find(is_hurt) else {
        return Answer::FightOn;
    };
    let mut guards = stance(&hurt).map(|stance| stance.rearguard.clone()).unwrap_or_default();
    guards.retain(|id| melee.includes(camp, *id));
    if guards.is_empty() || guards.len() == melee.0[camp].len() {
        Answer::Withdraw
    } else {
        Answer::Rearguard(guards)
    }
}

/// Withdraws or leaves a rearguard, and returns whether the whole side got away.
pub fn leave(
    game: &mut Tsuke,
    fight: &mut Fight,
    camp: CampId,
    answer: &Answer,
    res: &mut Resolution,
) -> bool {
    let board = &mut game.board;
    let melee = Melee::of(board, fight);
    let mut leaving: Vec<PersonId> = melee.0[camp].iter().map(|duelist| duelist.id).collect();
    if let Answer::Rearguard(guards) = answer {
        leaving.retain(|id| !guards.contains(id));
        fight.log.push(FightEvent::Rearguard { camp, who: guards.clone(), troops: 0 });
        fight.camps[camp].line = guards.iter().map(|id| (*id, None)).collect();
        fight.camps[camp].rearguard = true;
    } else {
        let result = contests::withdraw(board, fight, camp, res);
        if result.is_le() {
            for pair in melee.pairs(&[]) {
                let (on, lost) = (pair[camp].id, pair[camp.other()].damage);
                fight.log.push(FightEvent::Hit { on, lost, left: wound(board, on, lost) });
            }
        }
        remove_slain(board, fight, res);
        if result.is_lt() {
            return false;
        }
        fight.camps[camp].beaten = true;
    }
    for id in leaving {
        stand_down(board, id);
        if camp == CampId::SECOND {
            game.pending.spared.push(id);
        }
        let (rank, body) = (board[id].rank, board[id].stats.body);
        if rank == Rank::Leader && (1..=melee.0[camp.other()][0].damage).contains(&body) {
            tell::chronicle(res, || NearMiss::LeftDuel { leader: id, body });
        }
    }
    !fight.camps[camp].rearguard
}
