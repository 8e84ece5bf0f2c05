//! A fight, round by round: settled at once by standing orders, or live (T26).

use super::allowance::{Account, Allowance};
use super::{battle, duel, encounters, items, reports, scores, sightings, tell, victory};
use crate::rules::seam::Seat;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::event::{CharacterNews, Resolution};
use crate::rules::tsuke::state::{
    Answer, Asked, Board, Camp, CampId, Fight, FightEvent, FightKind, Fights, Knows, Melee, Person,
    PersonId, Spot, Team, Watcher,
};

/// Fights to the end, or gives the fight back when it waits for answers.
pub fn run(
    game: &mut Tsuke,
    mut fight: Fight,
    allowance: &mut Allowance,
    res: &mut Resolution,
) -> Option<Fight> {
    let (mut blows, has_waited) = (fight.blows(), fight.asked.clone());
    while !is_decided(game, &mut fight, res) {
        if fight.asked.is_empty() && allowance.breaks_off(&game.board, &fight, blows, res) {
            fight.log.push(FightEvent::BrokenOff);
            break;
        }
        if fight.asked.is_empty() && game.board.options.fights == Fights::Live {
            fight.asked = those_with_a_choice(&game.board, &fight);
            if !fight.asked.is_empty() {
                if res.is_watched() {
                    reports::so_far(&game.board, &fight, &has_waited, res);
                }
                fight.told = fight.log.len();
                return Some(fight);
            }
        }
        let asked = std::mem::take(&mut fight.asked);
        let has_begun = fight.round > 0;
        let ends_it = |camp| try_to_leave(game, &mut fight, camp, &asked, res);
        if has_begun && CampId::BOTH.into_iter().any(ends_it) {
            break;
        }
        fight.round += 1;
        match fight.kind {
            FightKind::Duel => blows += duel::round(&mut game.board, &mut fight, &asked, res),
            FightKind::Battle => battle::round(&mut game.board, &mut fight, res),
        }
    }
    allowance.charge(&fight, blows);
    if res.is_watched() {
        reports::end(&game.board, &fight, &has_waited, res);
        scores::fight(&game.board, &fight, res);
    }
    aftermath(&mut game.board, &fight, res);
    None
}

fn is_decided(game: &mut Tsuke, fight: &mut Fight, res: &mut Resolution) -> bool {
    let is_done = match fight.kind {
        FightKind::Duel => duel::is_decided(&game.board, fight),
        FightKind::Battle => battle::is_decided(game, fight, res),
    };
    victory::check_leaders(&mut game.board);
    is_done || game.board.is_over()
}

/// Lets a camp withdraw or leave a rearguard (T20, T21), and returns whether that ended the fight.
fn try_to_leave(
    game: &mut Tsuke,
    fight: &mut Fight,
    camp: CampId,
    asked: &[Asked],
    res: &mut Resolution,
) -> bool {
    let Camp { team: Some(team), rearguard: false, .. } = fight.camps[camp] else { return false };
    let answer = asked.iter().filter(|it| it.camp == camp).find_map(|it| it.answer.clone());
    let answer = answer.unwrap_or_else(|| match fight.kind {
        FightKind::Duel => duel::answer_by_stance(&game.board, fight, camp, team),
        FightKind::Battle => battle::answer_by_stance(&game.board, fight, camp, team),
    });
    if matches!(answer, Answer::FightOn | Answer::Pair(..)) {
        return false;
    }
    let is_away = match fight.kind {
        FightKind::Duel => duel::leave(game, fight, camp, &answer, res),
        FightKind::Battle => battle::leave(game, fight, camp, team, &answer, res),
    };
    victory::check_leaders(&mut game.board);
    is_away || is_decided(game, fight, res)
}

/// Whom a live round waits for. Before the first round the only choice is of pairs.
fn those_with_a_choice(board: &Board, fight: &Fight) -> Vec<Asked> {
    let has_choice = |camp: &CampId| {
        let picks =
            fight.kind == FightKind::Duel && Melee::of(board, fight).picker() == Some(*camp);
        picks || fight.round > 0 && !fight.camps[*camp].rearguard
    };
    let ask = |camp| {
        let seats = seats_in(board, fight, camp).into_iter();
        seats.map(move |seat| Asked { seat, camp, answer: None })
    };
    CampId::BOTH.into_iter().filter(has_choice).flat_map(ask).collect()
}

/// The seats that answer for a camp, the most senior first.
fn seats_in(board: &Board, fight: &Fight, camp: CampId) -> Vec<Seat> {
    let Camp { team: Some(team), spot, ref line, .. } = fight.camps[camp] else {
        return Vec::new();
    };
    let mut people: Vec<PersonId> = match fight.kind {
        FightKind::Duel => line.iter().map(|(id, _)| *id).collect(),
        FightKind::Battle => board.members_at(team, spot).map(|person| person.id).collect(),
    };
    if people.is_empty() {
        return Vec::from_iter(board.chief(team));
    }
    people.sort_by_key(|id| board[*id].seniority());
    let mut seats = Vec::new();
    for seat in people.into_iter().filter_map(|id| board.commander(id)) {
        if !seats.contains(&seat) {
            seats.push(seat);
        }
    }
    seats
}

/// What each side has learnt and won.
fn aftermath(board: &mut Board, fight: &Fight, res: &mut Resolution) {
    for id in CampId::BOTH {
        let (camp, other) = (&fight.camps[id], &fight.camps[id.other()]);
        let Some(enemy) = other.team else { continue };
        for &(duelist, _) in &camp.line {
            sightings::witness(board, duelist, Watcher(Some(enemy)), Knows::Name);
        }
        if let Some(encounter) = camp.encounter()
            && !board[encounter].is_active()
        {
            loot(board, encounter, enemy, other.spot, res);
        } else if camp.team == Some(Team::Prince) && camp.has_prince {
            victory::check_rout(board, camp, res);
        }
    }
}

fn loot(board: &mut Board, from: PersonId, team: Team, spot: Spot, res: &mut Resolution) {
    board.kills.push((team, from));
    sightings::witness(board, from, Watcher(Some(team)), Knows::Met);
    let Some(by) = board.senior_at(team, spot) else { return };
    let spoils = items::give_all(board, from, by);
    if !spoils.is_empty() {
        tell::friends(res, board, by, || CharacterNews::Looted {
            by,
            from,
            spoils: spoils.clone(),
        });
    }
}

/// T27: a hostile encounter forces a battle if both have troops, and otherwise a duel.
pub fn ambush(
    game: &mut Tsuke,
    encounter: PersonId,
    team: Team,
    allowance: &mut Allowance,
    res: &mut Resolution,
) -> Option<Fight> {
    let victim = encounters::finder(&game.board, encounter, team)?;
    let Person { spot, own_troops: mustered, .. } = game.board[encounter];
    let is_battle = mustered > 0 && game.board.fit_at(team, spot) > 0;
    let account = if is_battle { Account::EncounterBattles } else { Account::EncounterDuels };
    if !allowance.admits(team, account, res) {
        tell::friends(res, &game.board, victim, || {
            CharacterNews::NoTimeToFight([encounter, victim])
        });
        return None;
    }
    if is_battle {
        let raiders = Camp { mustered, ..Camp::new(None, spot, Some(encounter)) };
        sightings::expose(&mut game.board, encounter);
        let army = battle::muster(game, team, spot);
        return Some(battle::begin(&mut game.pending, [raiders, army]));
    }
    let camps = Melee::camps(&game.board, encounter, None, victim, None, &[]);
    Some(duel::begin(&mut game.pending, camps))
}
