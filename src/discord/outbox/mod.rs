//! Delivers posts: each once, and in its channel's order, whenever the process is killed.

mod history;
mod post;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::rest::PER_SECOND;
use super::{Bot, locked};
use crate::report::{Message, merged};
use crate::rules::seam::Card;
use crate::store::outbox::{self, Head, Held};
use crate::store::posts::Address;
use crate::store::{Connection, Millis, Timed};

const MAX_NOTES: usize = 50;
/// How long a post is a process's own, unless it says that it is still at it. Should two send it
/// after all, they do so under one nonce.
pub const LEASE: Millis = 20_000;
/// The span of Discord's limit on one channel, which a dead process may have used up.
pub const CHANNEL_WINDOW: Millis = 5000;

#[derive(Clone, Default)]
struct Lanes {
    /// The campaign and address of each post that is being sent.
    busy: HashSet<(i64, String)>,
    /// More were waiting than the last round could take.
    crowded: bool,
}

pub async fn run(bot: Arc<Bot>) -> anyhow::Result<()> {
    let lanes = Arc::new(Mutex::new(Lanes::default()));
    bot.serve("outbox", bot.stirred.subscribe(), || round(&bot, &lanes)).await;
    Ok(())
}

async fn round(bot: &Arc<Bot>, lanes: &Arc<Mutex<Lanes>>) -> anyhow::Result<Duration> {
    // About a second's worth is taken at a time, so that an urgent post never waits longer.
    let most = bot.login.shards.share(PER_SECOND);
    let Lanes { busy, crowded } = locked(lanes).clone();
    let free = most - busy.len();
    if free == 0 || (crowded && free < most / 4) {
        return Ok(bot.nap(None));
    }
    let now = bot.now();
    let mut db = bot.store().read().await?;
    let (mut heads, next) =
        (outbox::heads(&mut db, now, free).await?, outbox::next_release(&mut db, now).await?);
    drop(db);
    locked(lanes).crowded = heads.len() == free;
    heads.retain(|head| !busy.contains(&lane(head)));
    if heads.is_empty() {
        return Ok(bot.nap(next));
    }

    let mut db = bot.store().write().await?;
    let (now, mut claimed) = (bot.now(), Vec::new());
    for head in heads {
        if let Some(mut held) = outbox::claim(&mut db, &head, &bot.holder, now, now + LEASE).await?
        {
            if held.tried == now && held.sent == 0 {
                gather_notes(&mut db, &mut held).await?;
            }
            claimed.push((head, held));
        }
    }
    db.commit().timed().await?;
    for (head, held) in claimed {
        let (shared, key) = (bot.clone(), lane(&head));
        let sending =
            bot.tasks.spawn(async move { post::deliver(&shared, &head, held, now).await });
        locked(lanes).busy.insert(key.clone());
        let (bot, lanes) = (bot.clone(), lanes.clone());
        tokio::spawn(async move {
            if let Ok(Err(error)) = sending.await {
                tracing::error!(campaign = key.0, "a post waits for its lease to end: {error}");
            }
            locked(&lanes).busy.remove(&key);
            bot.stir();
        });
    }
    Ok(bot.nap(next))
}

/// Makes one post of the short notes that have piled up in a lane, such as forty joins, and in a
/// room of its cards too. A channel takes one message a second, and what is behind them should not
/// wait so long.
async fn gather_notes(db: &mut Connection, post: &mut Held) -> anyhow::Result<()> {
    let in_room = matches!(Address::parse(&post.address), Some(Address::Room(_)));
    let fits = |card: &Card| (in_room || card.title.is_empty()) && card.footer.is_empty();
    let notes = |json: &str| {
        let message: Message = serde_json::from_str(json).ok()?;
        let bare =
            message.text.is_empty() && message.pings.is_empty() && message.attachments.is_empty();
        (bare && message.cards.iter().all(fits)).then_some(message)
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

fn lane(head: &Head) -> (i64, String) {
    (head.campaign, head.address.clone())
}
