//! Offers, recruits and traitors (T27, T28).

use std::collections::BTreeSet;

use super::{casualties, characters, items, sightings, tell};
use crate::rules::tsuke::event::{AllyNews, Resolution, TroopNews};
use crate::rules::tsuke::state::{
    Board, Contingent, Favour, Knows, Person, PersonId, Price, RecruitOffer, Status, Team, Watcher,
};

pub fn make_offer(board: &mut Board, offer: RecruitOffer, res: &mut Resolution) {
    let (team, people) = (board[offer.by].team, &board.people);
    board.offers.retain(|made| made.ally != offer.ally || people[made.by.index()].team != team);
    if board.meets_price(offer) && !board[offer.ally].claimed {
        return recruit(board, offer, res);
    }
    board.offers.push(offer);
    tell::player(res, board, offer.by, || AllyNews::OfferWaits(offer));
    tell::gm(res, || AllyNews::OfferNeedsAnswer(offer));
}

/// Takes an offer off the GM's list, and passes on what the GM has the encounter say.
pub fn close_offer(
    board: &mut Board,
    offer: RecruitOffer,
    words: Option<&str>,
    res: &mut Resolution,
) {
    board.offers.retain(|made| *made != offer);
    if let Some(words) = words {
        tell::friends(res, board, offer.by, || AllyNews::Spoke {
            ally: offer.ally,
            words: words.to_owned(),
        });
    }
}

pub fn refuse(
    board: &mut Board,
    RecruitOffer { by, ally, .. }: RecruitOffer,
    res: &mut Resolution,
) {
    let turns_hostile = board[ally].has_temper();
    board[ally].hostile |= turns_hostile;
    tell::friends(res, board, by, || AllyNews::Refused { ally, turns_hostile });
}

pub fn drop_lapsed_offers(board: &mut Board, res: &mut Resolution) {
    for offer in std::mem::take(&mut board.offers) {
        if board.can_pay(offer) {
            board.offers.push(offer);
        } else {
            tell::friends(res, board, offer.by, || AllyNews::OfferLapsed(offer));
        }
    }
}

pub fn recruit(board: &mut Board, offer: RecruitOffer, res: &mut Resolution) {
    let RecruitOffer { by, ally, .. } = offer;
    let (Some(team), spot) = (board[by].team, board[by].spot) else { return };
    pay(board, team, offer);
    let gifts = items::give_all(board, ally, by);
    let troops = std::mem::take(&mut board[ally].own_troops);
    enrol(board, ally, team, by);
    board.enlist(Contingent {
        source: Some(ally),
        ..Contingent::new(team, spot, Some(ally), troops)
    });
    tell::friends(res, board, by, || AllyNews::Joined { ally, by, troops, gifts: gifts.clone() });
    if troops > 0 {
        tell::public(res, || TroopNews::Declared { ally, team, spot, troops });
    }
    share_secret(board, ally, team, res);
}

fn pay(board: &mut Board, team: Team, RecruitOffer { by, ally, gold, troops }: RecruitOffer) {
    characters::lock(board, by);
    board[by].gold -= gold;
    let (party, town) = (board.party(by), board[by].spot.town());
    let is_at_hand = |contingent: &Contingent| {
        contingent.is_with(&party) || town.is_some_and(|town| contingent.guards(team, town))
    };
    board.detach_as_losses(troops, is_at_hand);
    if let Some(Price { favour: Some(Favour::Bring(wanted)), .. }) = board[ally].price() {
        let slot = board.items_of(by).position(|item| item == wanted);
        if let Some(slot) = slot {
            board.remove_item(by, slot);
        }
    }
}

/// Puts someone on a side. Whoever served them before now serves their old leader.
pub fn enrol(board: &mut Board, id: PersonId, team: Team, master: PersonId) {
    casualties::cut_ties(board, id);
    (board[id].team, board[id].serves) = (Some(team), Some(master));
}

fn share_secret(board: &mut Board, ally: PersonId, team: Team, res: &mut Resolution) {
    let Some(secret) = board[ally].secret.clone() else { return };
    tell::friends(res, board, ally, || AllyNews::ToldSecret { ally, secret: secret.clone() });
    let mut told = BTreeSet::new();
    for &id in secret.reveals.iter().filter(|id| told.insert(**id)) {
        if board[id].is_free() && board[id].spot.town().is_some() && !board[id].was_met_by(team) {
            sightings::witness(board, id, Watcher(Some(team)), Knows::Profile);
            tell::friends(res, board, ally, || AllyNews::Revealed(Box::new(board[id].clone())));
        }
    }
}

/// T28: the target slips away to the lurer, and those they brought follow as if recalled.
pub fn lure(board: &mut Board, by: PersonId, target: PersonId, res: &mut Resolution) {
    let Person { team: Some(team), status: Status::Active, lure: true, spot, .. } = board[by]
    else {
        return;
    };
    if !board[target].is_ally_of(team.enemy()) {
        return tell::friends(res, board, by, || AllyNews::LureFailed { by, target });
    }
    tell::friends(res, board, target, || AllyNews::Deserted(target));
    board[by].lure = false;
    let troops = board.disband(|contingent| contingent.source == Some(target));
    enrol(board, target, team, by);
    sightings::witness(board, target, Watcher(Some(team.enemy())), Knows::Met);
    board[target].spot = spot;
    let brought = Contingent::new(team, spot, Some(target), troops);
    board.enlist(Contingent { source: Some(target), weary: Contingent::WEARY_CLOSES, ..brought });
    tell::friends(res, board, by, || AllyNews::Lured { by, target });
    if troops > 0 {
        tell::public(res, || TroopNews::Defected { ally: target, to: team, troops });
    }
    share_secret(board, target, team, res);
}
