//! Putting posts in the outbox, and asking for rooms.

use std::fmt;

use super::batch::Bound::{Number, Text};
use super::{Batch, Connection, Millis, ROWS_AT_ONCE, Result, Timed, placeholders};

pub use crate::compat::store::posts::*;

/// The number of the room that stands for a campaign's first scene.
pub(super) const FIRST_SCENE: u16 = 65_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Address {
    /// The campaign's own channel.
    Channel,
    /// One of the rule set's rooms or, from 65,000 on, the thread of a scene.
    Room(u16),
    /// A member's DM.
    Member(u32),
}

impl Address {
    pub fn parse(text: &str) -> Option<Self> {
        match text.split_once(':') {
            None => Some(Self::Channel),
            Some(("room", room)) => room.parse().ok().map(Self::Room),
            Some(("scene", scene)) => scene.parse().ok().map(Self::of_scene),
            Some((_, member)) => member.parse().ok().map(Self::Member),
        }
    }

    pub(crate) fn of_scene(number: u16) -> Self {
        Self::Room(FIRST_SCENE.saturating_add(number))
    }

    /// The number of the scene whose thread this is.
    pub(crate) fn scene(self) -> Option<u16> {
        if let Self::Room(room) = self { room.checked_sub(FIRST_SCENE) } else { None }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Channel => f.write_str("channel"),
            // Not as a room, since a scene's posts do not wait for the rooms.
            Self::Room(room @ FIRST_SCENE..) => write!(f, "scene:{}", room - FIRST_SCENE),
            Self::Room(room) => write!(f, "room:{room}"),
            Self::Member(member) => write!(f, "member:{member}"),
        }
    }
}

/// How soon a post should leave, the soonest first. The numbers are stored.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Urgency {
    /// A question with little time to answer it, or a ping.
    ShortWindow = 0,
    Channel = 1,
    Room = 2,
    /// A DM that asks for a turn's orders.
    Turn = 3,
    Personal = 4,
    Extra = 5,
    /// A version of a card that the answer to a tap should show. It holds its lane until that has
    /// arrived, so that no edit can cross it, and leaves only if that takes [`TAP_HOLD`].
    Tap = 6,
    /// A later version of the lobby. It waits [`LOBBY_HOLD`], so that joins which come together cost one
    /// of the five edits that a channel gets in five seconds.
    Lobby = 7,
}

pub(crate) const TAP_HOLD: Millis = 4000;
const LOBBY_HOLD: Millis = 100;

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct PostRow {
    pub campaign: i64,
    pub number: i64,
    pub address: String,
    pub urgency: i64,
    pub queued: Millis,
    /// A `Message` as JSON, without people's words.
    pub message: String,
}

impl<'a> Batch<'a> {
    pub fn posts(self, posts: &[&'a PostRow]) -> Self {
        posts.chunks(ROWS_AT_ONCE).fold(self, |batch, posts| {
            let marks = placeholders(posts.len(), 7);
            let sql = format!(
                "INSERT INTO outbox (campaign, number, address, urgency, queued, not_before, message) VALUES {marks}"
            );
            let values = posts.iter().flat_map(|&post @ &PostRow { campaign, number, urgency, queued, .. }| {
                let holds = [(Urgency::Tap, TAP_HOLD), (Urgency::Lobby, LOBBY_HOLD)];
                let hold = holds.into_iter().find(|(held, _)| *held as i64 == urgency);
                let not_before = hold.map_or(0, |(_, hold)| queued + hold);
                let (address, message) = (Text(&post.address), Text(&post.message));
                [Number(campaign), Number(number), address, Number(urgency), Number(queued), Number(not_before), message]
            });
            batch.with(sql, values.collect::<Vec<_>>())
        })
    }

    /// Records that a campaign's rooms and roles must be compared with its seats.
    pub fn room_job(self, campaign: i64, guild: &'a str) -> Self {
        let sql = "INSERT INTO room_jobs (campaign, guild, version) VALUES ($1, $2, 1) \
                   ON CONFLICT (campaign) DO UPDATE SET version = room_jobs.version + 1";
        self.with(sql, [Number(campaign), Text(guild)])
    }
}

/// Empties the outbox, for a front end that cannot fail to deliver.
pub async fn take_all(db: &mut Connection) -> Result<Vec<PostRow>> {
    let sql = "SELECT campaign, number, address, urgency, queued, message FROM outbox ORDER BY campaign, number";
    let posts = sqlx::query_as(sql).fetch_all(&mut *db).timed().await?;
    sqlx::query("DELETE FROM outbox").execute(db).timed().await?;
    Ok(posts)
}

pub async fn ask_for_rooms(db: &mut Connection, campaign: i64, guild: &str) -> Result<()> {
    Batch::default().room_job(campaign, guild).write(db).await
}
