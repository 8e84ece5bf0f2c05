//! Putting posts in the outbox, and asking for rooms.

use std::borrow::Borrow;
use std::fmt;

use sqlx::AssertSqlSafe;

use super::{Connection, Millis, ROWS_AT_ONCE, Result, Timed, placeholders};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Address {
    /// The campaign's own channel.
    Channel,
    Room(u16),
    /// A member's DM.
    Member(u32),
}

impl Address {
    pub fn parse(text: &str) -> Option<Self> {
        match text.split_once(':') {
            None => Some(Self::Channel),
            Some(("room", room)) => room.parse().ok().map(Self::Room),
            Some((_, member)) => member.parse().ok().map(Self::Member),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Channel => f.write_str("channel"),
            Self::Room(room) => write!(f, "room:{room}"),
            Self::Member(member) => write!(f, "member:{member}"),
        }
    }
}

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

pub async fn queue(db: &mut Connection, posts: &[impl Borrow<PostRow> + Sync]) -> Result<()> {
    for posts in posts.chunks(ROWS_AT_ONCE) {
        let values = placeholders(posts.len(), 6);
        let sql = format!("INSERT INTO outbox (campaign, number, address, urgency, queued, message) VALUES {values}");
        let query = posts.iter().fold(sqlx::query(AssertSqlSafe(sql)), |query, post| {
            let post: &PostRow = post.borrow();
            let query = query.bind(post.campaign).bind(post.number).bind(&post.address);
            query.bind(post.urgency).bind(post.queued).bind(&post.message)
        });
        query.execute(&mut *db).timed().await?;
    }
    Ok(())
}

/// Empties the outbox, for a front end that cannot fail to deliver.
pub async fn take_all(db: &mut Connection) -> Result<Vec<PostRow>> {
    let sql = "SELECT campaign, number, address, urgency, queued, message FROM outbox ORDER BY campaign, number";
    let posts = sqlx::query_as(sql).fetch_all(&mut *db).timed().await?;
    sqlx::query("DELETE FROM outbox").execute(db).timed().await?;
    Ok(posts)
}

/// Notes that a campaign's rooms and roles must be compared with its seats.
pub async fn ask_for_rooms(db: &mut Connection, campaign: i64, guild: &str) -> Result<()> {
    let sql = "INSERT INTO room_jobs (campaign, guild, version) VALUES ($1, $2, 1) \
               ON CONFLICT (campaign) DO UPDATE SET version = room_jobs.version + 1";
    sqlx::query(sql).bind(campaign).bind(guild).execute(db).timed().await.map(drop)
}
