//! Merges what piles up in a lane, such as forty notes or forty edits, into one post. A channel takes
//! one message a second, and the posts behind them should not wait that long.

use crate::report::{Attachment, Message, Post, merged};
use crate::rules::seam::Card;
use crate::store::outbox::{self, LeasedPost};
use crate::store::posts::{Address, TAP_HOLD};
use crate::store::{Connection, Millis, lanes, live};

const MAX_POSTS: usize = 50;
/// Of the stored messages that are merged, all together.
const MAX_BYTES: usize = 32 << 10;
/// A lane with [`MAX_POSTS`] posts that are all older than this is far behind.
const LONG_AGO: Millis = 3_600_000;

/// Merges the notes or pings directly behind a post into it. In a room, cards with titles count as
/// notes. In a lane that is far behind, reports do too.
pub async fn merge_into(
    db: &mut Connection,
    post: &mut LeasedPost,
    now: Millis,
) -> anyhow::Result<()> {
    let in_room = matches!(Address::parse(&post.address), Some(Address::Room(_)));
    let is_old = |queued: Millis| now - queued > LONG_AGO;
    let Some(mut room) = MAX_BYTES.checked_sub(post.message.len()) else { return Ok(()) };
    let Ok(first) = serde_json::from_str::<Post>(&post.message) else { return Ok(()) };
    // Each post of a scene has its own hearers.
    if first.envelope.is_some() {
        return Ok(());
    }
    if first.live.is_some() {
        return merge_versions(db, post, first, room, now).await;
    }
    let (mut all, mut silent) = (first.message, first.silent);
    if !is_note(&all, in_room) && !is_ping(&all) && !is_old(post.queued) {
        return Ok(());
    }
    let behind = lanes::behind(db, post, MAX_POSTS, room as i64).await?;
    let far_behind = behind.get(MAX_POSTS - 1).is_some_and(|last| is_old(last.queued));
    let mut last = None;
    for queued in behind {
        let Some(left) = room.checked_sub(queued.message.len()) else { break };
        let Ok(Post { message: next, silent: is_quiet, live: None, .. }) =
            serde_json::from_str(&queued.message)
        else {
            break;
        };
        let same_rows = all.rows.is_empty() || all.rows == next.rows;
        let notes = is_note(&all, in_room) && is_note(&next, in_room) && same_rows;
        let pings = is_ping(&all) && is_ping(&next) && all.text == next.text && same_rows;
        if !(notes || pings || (far_behind && is_report(&all) && is_report(&next))) {
            break;
        }
        silent &= is_quiet;
        (all, room, last) = (joined(all, next), left, Some(queued.number));
    }
    if let Some(last) = last {
        post.message = serde_json::to_string(&Post { silent, ..Post::loud(all) })?;
        outbox::absorb(db, post, last).await?;
    }
    Ok(())
}

/// Merges the later versions of a live message into one. An edit shows nothing out of order, so it may
/// pass other posts. A new message may not.
async fn merge_versions(
    db: &mut Connection,
    post: &mut LeasedPost,
    mut all: Post,
    mut room: usize,
    now: Millis,
) -> anyhow::Result<()> {
    let (mut absorbed, mut has_passed) = (Vec::new(), false);
    for queued in lanes::behind(db, post, MAX_POSTS, room as i64).await? {
        let (Ok(next), Some(own)) = (serde_json::from_str::<Post>(&queued.message), &all.live)
        else {
            break;
        };
        let Some(later) = next.live.as_ref().filter(|later| later.name == own.name) else {
            has_passed = true;
            continue;
        };
        let Some(left) = room.checked_sub(queued.message.len()) else { break };
        let is_held =
            next.card().is_some_and(|card| card.tap.is_some()) && now < queued.queued + TAP_HOLD;
        if own.is_last || is_held || (later.is_new && has_passed) {
            break;
        }
        (all, room) = (all.followed_by(next), left);
        absorbed.push(queued.number);
    }
    if !absorbed.is_empty() {
        post.message = serde_json::to_string(&all)?;
        live::rewrite(db, post, &absorbed).await?;
    }
    Ok(())
}

fn is_note(message: &Message, in_room: bool) -> bool {
    let is_plain = |card: &Card| (in_room || card.title.is_empty()) && card.footer.is_empty();
    let only_cards =
        message.text.is_empty() && message.pings.is_empty() && message.attachments.is_empty();
    only_cards && message.cards.iter().all(is_plain)
}

fn is_ping(message: &Message) -> bool {
    !message.pings.is_empty() && message.cards.is_empty() && message.attachments.is_empty()
}

/// Whether it has cards, and no file but a map.
fn is_report(message: &Message) -> bool {
    let is_map = |attachment: &Attachment| matches!(attachment, Attachment::Map { .. });
    !message.cards.is_empty() && message.attachments.iter().all(is_map)
}

/// Every card and ping of both. The later one's map, buttons and line above the cards take the
/// place of the earlier one's.
fn joined(mut all: Message, next: Message) -> Message {
    all.cards = merged(all.cards.into_iter().chain(next.cards));
    for ping in next.pings {
        if !all.pings.contains(&ping) {
            all.pings.push(ping);
        }
    }
    Message {
        text: if next.text.is_empty() { all.text } else { next.text },
        attachments: if next.attachments.is_empty() { all.attachments } else { next.attachments },
        rows: if next.rows.is_empty() { all.rows } else { next.rows },
        ..all
    }
}
