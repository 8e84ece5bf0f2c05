//! Offers, recruits and traitors (T27, T28).

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{casualties, characters, items, sightings, talks, tell};
use crate::rules::tsuke::event::{AllyNews, Resolution, TroopNews};
use crate::rules::tsuke::state::{
    Board, Contingent, Favour, Item, Knows, Person, PersonId, Price, Promise, RecruitOffer, Said,
    Status, Team, Terms, Watcher,
};

/// `bargained` is all of it, if it is made in a talk.
pub fn make_offer(
    board: &mut Board,
    offer: RecruitOffer,
    bargained: Option<&Terms>,
    res: &mut Resolution,
) {
    let (team, people) = (board[offer.by].team, &board.people);
    board.offers.retain(|made| made.ally != offer.ally || people[made.by.index()].team != team);
    if let Some(talk) = board.talks.get_mut(team, offer.ally) {
        let terms = bargained.cloned().unwrap_or_else(|| Terms::of(offer));
        if talk.asked.take().is_some_and(|asked| terms.covers(&asked)) {
            tell::gm(res, || AllyNews::Settled { by: offer.by, ally: offer.ally, accept: true });
            return strike(board, (offer.by, offer.ally), &terms, res);
        }
        (talk.by, talk.offered) = (offer.by, bargained.cloned());
        talk.add(offer.by, Said::Offer(terms));
    }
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
        talks::reply(board, (offer.by, offer.ally), Said::Words(words.to_owned()), false, res);
    }
}

pub fn refuse(
    board: &mut Board,
    RecruitOffer { by, ally, .. }: RecruitOffer,
    res: &mut Resolution,
) {
    let turns_hostile = board[ally].has_temper();
    board[ally].hostile |= turns_hostile;
    if let Some(talk) = board.talks.get_mut(board[by].team, ally) {
        (talk.offered, talk.is_unanswered) = (None, false);
        talk.add(ally, Said::No);
    }
    tell::friends(res, board, by, || AllyNews::Refused { ally, turns_hostile });
}

pub fn drop_lapsed_offers(board: &mut Board, res: &mut Resolution) {
    for offer in std::mem::take(&mut board.offers) {
        if board.can_keep(offer) {
            board.offers.push(offer);
        } else {
            tell::friends(res, board, offer.by, || AllyNews::OfferLapsed(offer));
        }
    }
}

/// The side's own offer is taken, and with it any item that the listed price asks for.
pub fn recruit(board: &mut Board, offer: RecruitOffer, res: &mut Resolution) {
    let bargained = board.bargained(offer).cloned();
    if let Some(Price { favour: Some(Favour::Bring(wanted)), .. }) =
        board[offer.ally].price().cloned()
        && bargained.as_ref().is_none_or(|terms| terms.item.as_ref() != Some(&wanted))
    {
        hand_over(board, offer.by, &wanted);
    }
    match bargained {
        Some(terms) => strike(board, (offer.by, offer.ally), &terms, res),
        None => join(board, offer, res),
    }
}

/// T35: an ally joins on the terms of a talk.
pub fn strike(
    board: &mut Board,
    (by, ally): (PersonId, PersonId),
    terms: &Terms,
    res: &mut Resolution,
) {
    if let Some(item) = &terms.item {
        hand_over(board, by, item);
    }
    if let (Some(team), Some(words)) = (board[by].team, terms.promise.clone()) {
        board.talks.promises.retain(|made| (made.team, made.to) != (team, ally));
        board.talks.promises.push(Promise { team, by, to: ally, words });
    }
    tell::friends(res, board, by, || AllyNews::Paid { by, ally, terms: terms.clone() });
    join(board, terms.offer(by, ally), res);
}

fn hand_over(board: &mut Board, by: PersonId, wanted: &Arc<Item>) {
    let slot = board.items_of(by).position(|item| item == wanted);
    if let Some(slot) = slot {
        board.remove_item(by, slot);
    }
}

fn join(board: &mut Board, offer: RecruitOffer, res: &mut Resolution) {
    let RecruitOffer { by, ally, .. } = offer;
    let (Some(team), spot) = (board[by].team, board[by].spot) else { return };
    board.talks.take(Some(team), ally);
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

fn pay(board: &mut Board, team: Team, RecruitOffer { by, gold, troops, .. }: RecruitOffer) {
    characters::lock(board, by);
    board[by].gold -= gold;
    let (party, town) = (board.party(by), board[by].spot.town());
    let is_at_hand = |contingent: &Contingent| {
        contingent.is_with(&party) || town.is_some_and(|town| contingent.guards(team, town))
    };
    board.detach_as_losses(troops, is_at_hand);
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
    res.attack(team.side(), team.enemy().side());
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
