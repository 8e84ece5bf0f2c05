//! Bargaining with encounters (T35).

use super::{allies, tell};
use crate::rules::tsuke::event::{AllyNews, Event, Resolution};
use crate::rules::tsuke::order::{Approach, Settlement};
use crate::rules::tsuke::state::{Board, MAX_TALKS, PersonId, Said, Talk, Team};

/// Makes this the side's freshest talk, and returns its place.
fn resume(
    board: &mut Board,
    team: Team,
    by: PersonId,
    ally: PersonId,
    res: &mut Resolution,
) -> usize {
    let talk = board.talks.take(Some(team), ally).unwrap_or_else(|| Talk::new(team, ally, by));
    let own: Vec<_> =
        board.talks.open.iter().filter(|it| it.team == team).map(|it| it.ally).collect();
    if own.len() >= MAX_TALKS {
        if let Some(offer) = board.offer_to(Some(team), own[0]) {
            board.offers.retain(|made| *made != offer);
            tell::friends(res, board, offer.by, || AllyNews::OfferLapsed(offer));
        }
        board.talks.take(Some(team), own[0]);
    }
    board.talks.open.push(Talk { by, ..talk });
    board.talks.open.len() - 1
}

fn speech(board: &Board, speaker: PersonId, said: &Said, is_news: bool) -> Event {
    Event::Spoke { speaker, spot: board[speaker].spot, said: said.clone(), is_news }
}

/// The encounter speaks to a character. `is_news` if that player did not just prompt it.
pub fn reply(
    board: &mut Board,
    (by, ally): (PersonId, PersonId),
    said: Said,
    is_news: bool,
    res: &mut Resolution,
) {
    tell::friends(res, board, by, || speech(board, ally, &said, is_news));
    if let Some(talk) = board.talks.get_mut(board[by].team, ally) {
        talk.add(ally, said);
    }
}

/// A character speaks or makes an offer. Unless the GM has taken it up, the encounter states its price.
pub fn talk(board: &mut Board, approach: &Approach, res: &mut Resolution) {
    let &Approach { by, ally, ref words, ref terms } = approach;
    let Some(team) = board[by].team.filter(|_| words.is_some() || terms.is_some()) else { return };
    let at = resume(board, team, by, ally, res);
    let Talk { is_unanswered, gm_has_spoken, ref lines, .. } = board.talks.open[at];
    let states_price = (lines.is_empty() || terms.is_some()) && !gm_has_spoken;
    board.talks.open[at].is_unanswered |= words.is_some();
    if let Some(said) = words.clone().map(Said::Words) {
        tell::side(res, team, || speech(board, by, &said, false));
        tell::gm(res, || speech(board, by, &said, !is_unanswered));
        board.talks.open[at].add(by, said);
    }
    if let Some(terms) = terms {
        let offer = terms.offer(by, ally);
        tell::side(res, team, || AllyNews::Offered { by, ally, terms: terms.clone() });
        allies::make_offer(board, offer, Some(terms), res);
    }
    if states_price && board[ally].is_free() && !board[ally].claimed {
        reply(board, (by, ally), Said::Price, false, res);
    }
}

/// The GM speaks for the encounter. Her offer takes the place of the side's.
pub fn voice(board: &mut Board, approach: &Approach, res: &mut Resolution) {
    let &Approach { by, ally, ref words, ref terms } = approach;
    let Some(team) = board[by].team else { return };
    let at = resume(board, team, by, ally, res);
    let talk = &mut board.talks.open[at];
    talk.is_unanswered = false;
    talk.gm_has_spoken |= words.is_some() || terms.is_some();
    if words.is_some() || terms.is_none() {
        let said = words.clone().map_or(Said::Price, Said::Words);
        reply(board, (by, ally), said, true, res);
    }
    if let Some(terms) = terms {
        let waiting = board.offer_to(Some(team), ally);
        board.offers.retain(|made| Some(*made) != waiting);
        let talk = &mut board.talks.open[at];
        (talk.offered, talk.asked) = (None, Some(terms.clone()));
        talk.add(ally, Said::Offer(terms.clone()));
        tell::friends(res, board, by, || AllyNews::Asked { by, ally, terms: terms.clone() });
    }
}

/// A player answers the encounter's offer.
pub fn settle(
    board: &mut Board,
    Settlement { by, ally, accept, .. }: Settlement,
    res: &mut Resolution,
) {
    let Some(team) = board[by].team else { return };
    let Some(talk) = board.talks.get_mut(Some(team), ally) else { return };
    let Some(terms) = talk.asked.take() else { return };
    let news = || AllyNews::Settled { by, ally, accept };
    tell::gm(res, news);
    if accept {
        allies::strike(board, (by, ally), &terms, res);
    } else {
        talk.add(by, Said::No);
        tell::side(res, team, news);
    }
}
