//! Merges the short notes that pile up in a lane, such as forty joins, into one post. A channel
//! takes one message a second, and the posts behind them should not wait that long.

use crate::report::{Message, merged};
use crate::rules::seam::Card;
use crate::store::Connection;
use crate::store::outbox::{self, LeasedPost};
use crate::store::posts::Address;

const MAX_NOTES: usize = 50;

/// Merges the notes directly behind a post into it. In a room, cards with titles count as notes.
pub async fn merge_into(db: &mut Connection, post: &mut LeasedPost) -> anyhow::Result<()> {
    let in_room = matches!(Address::parse(&post.address), Some(Address::Room(_)));
    let is_note = |card: &Card| (in_room || card.title.is_empty()) && card.footer.is_empty();
    let notes = |json: &str| {
        let message: Message = serde_json::from_str(json).ok()?;
        let only_cards =
            message.text.is_empty() && message.pings.is_empty() && message.attachments.is_empty();
        (only_cards && message.cards.iter().all(is_note)).then_some(message)
    };
    let Some(mut all) = notes(&post.message) else { return Ok(()) };
    let mut last = None;
    for (number, json) in outbox::behind(db, post, MAX_NOTES).await? {
        let Some(next) = notes(&json).filter(|next| all.rows.is_empty() || all.rows == next.rows)
        else {
            break;
        };
        all = Message { cards: merged(all.cards.into_iter().chain(next.cards)), ..next };
        last = Some(number);
    }
    if let Some(last) = last {
        post.message = serde_json::to_string(&all)?;
        outbox::absorb(db, post, last).await?;
    }
    Ok(())
}
