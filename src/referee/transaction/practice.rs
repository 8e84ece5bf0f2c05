//! What is different in the transactions of a practice game.

use super::news::{self, News};
use super::tx::{CampaignTx, Ending};
use crate::referee::campaign::Membership;
use crate::referee::campaign::practice::{IDLE_DAYS, MAX_GAMES};
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, PersonId};
use crate::rules::seam::{Actor, Audience, Card, Refusal};
use crate::store::campaigns::{self, PRACTICE_GUILD};
use crate::store::{Connection, Millis, erasure, people};
use crate::text::code;

/// Keeps a practice game to its one player: nobody joins it, and it goes when they do.
pub(super) fn finish(tx: &mut CampaignTx) -> Result<(), Refusal> {
    let campaign = &mut tx.campaign;
    if !campaign.is_practice() {
        return Ok(());
    }
    if !campaign.state.applicants.is_empty() {
        return Err(Refusal::not_now(format!(
            "That was for your practice game, whose seats are fixed. \
             To join a real war, use {} in its channel.",
            code("/join")
        )));
    }
    if campaign.members.is_empty() || campaign.people().next().is_none() {
        tx.ending = Ending::Delete;
    }
    if let Some(practice) = &mut campaign.state.practice {
        practice.played = tx.now;
    }
    Ok(())
}

/// Makes room for a person's new game. It gives their old one, whose log is yet to be erased.
pub(super) async fn make_room(
    db: &mut Connection,
    player: &PersonId,
    now: Millis,
) -> Result<Option<CampaignId>, Failure> {
    people::lock(db, &player.0).await?;
    let old = Membership::practice(db, player).await?.map(|old| old.campaign);
    if let Some(old) = old {
        campaigns::lock(db, old.0).await?;
        campaigns::delete_row(db, old.0).await?;
        erasure::note_orphan(db, old.0, now).await?;
    }
    if campaigns::live_in_guild(db, PRACTICE_GUILD).await?.len() >= MAX_GAMES {
        let why = format!(
            "All {MAX_GAMES} places for practice games are taken. One is freed when a game ends, or \
             has been idle for {IDLE_DAYS} days, so try again later."
        );
        return Err(Refusal::not_now(why).into());
    }
    Ok(old)
}

/// The news for the receipt of a player who takes no DMs, or plays from a card in a server.
pub(super) fn unsent_news(tx: &CampaignTx, news: &News, actor: Actor) -> Vec<Card> {
    let campaign = &tx.campaign;
    let Actor::Seat(seat) = actor else { return Vec::new() };
    if !campaign.is_practice() || (tx.asked.in_dm && campaign.card_holder(seat).is_some()) {
        return Vec::new();
    }
    let rooms = campaign.rooms_of(seat, &campaign.game.rooms()).into_iter().map(Audience::Room);
    let hears: Vec<Audience> = rooms.chain([Audience::All, Audience::Seat(seat)]).collect();
    let heard = news.heard(&hears);
    news::as_cards(heard.filter(|told| news.for_reply.iter().all(|own| own.card != told.card)))
}
