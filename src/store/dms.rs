//! Who may be sent a DM, and what becomes of the DMs that cannot be sent.

use super::campaigns::PRACTICE_GUILD;
use super::outbox::LeasedPost;
use super::posts::Urgency;
use super::{Connection, Millis, Result, Timed};

/// What is known of a person's DMs. Someone who has no row has the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, sqlx::FromRow)]
pub struct Contact {
    /// Empty until it has been opened.
    pub dm_channel: String,
    /// 1 once they have used the bot.
    pub used: i64,
    pub dms_off: i64,
    /// Refusals in a row.
    pub dm_failures: i64,
    /// Unless it is 0, they are sent no DM until they use the bot at or after this time.
    pub dm_held: Millis,
    /// Empty for none.
    pub quiet_hours: String,
}

impl Contact {
    pub fn takes_dms(&self) -> bool {
        self.used != 0 && self.dms_off == 0 && self.dm_held == 0
    }
}

pub async fn contact(db: &mut Connection, person: &str) -> Result<Contact> {
    let sql = "SELECT COALESCE(dm_channel, '') AS dm_channel, used, dms_off, dm_failures, dm_held, \
               quiet_hours FROM people WHERE person = $1";
    Ok(sqlx::query_as(sql).bind(person).fetch_optional(db).timed().await?.unwrap_or_default())
}

/// The guild of the campaign that a person has chosen for their DMs, or else of their latest. A real
/// war comes before a practice game.
pub async fn guild_of(db: &mut Connection, person: &str) -> Result<Option<String>> {
    let sql = "SELECT c.guild FROM members m JOIN campaigns c ON c.id = m.campaign \
               LEFT JOIN people p ON p.person = m.person WHERE m.person = CAST($1 AS TEXT) \
               ORDER BY c.status = 'ended', c.guild = $2, COALESCE(p.campaign, 0) <> c.id, c.id DESC LIMIT 1";
    sqlx::query_scalar(sql).bind(person).bind(PRACTICE_GUILD).fetch_optional(db).timed().await
}

/// Records that someone has used the bot, and lifts any hold on their DMs.
pub async fn note_use(db: &mut Connection, person: &str) -> Result<()> {
    let sql = "INSERT INTO people (person, used) VALUES ($1, 1) \
               ON CONFLICT (person) DO UPDATE SET used = 1, dm_held = 0";
    sqlx::query(sql).bind(person).execute(db).timed().await.map(drop)
}

/// Holds the DMs of someone who has never used the bot, so that no more are queued.
pub async fn hold_until_used(db: &mut Connection, person: &str) -> Result<()> {
    let sql = "INSERT INTO people (person, dm_held) \
               SELECT $1, 1 WHERE EXISTS (SELECT 1 FROM members WHERE person = $1) \
               ON CONFLICT (person) DO UPDATE SET dm_held = 1 WHERE people.used = 0";
    sqlx::query(sql).bind(person).execute(db).timed().await.map(drop)
}

/// Records a refusal, of which the person is to be told, and holds their DMs.
pub async fn note_refusal(db: &mut Connection, person: &str, until: Millis) -> Result<()> {
    let sql = "UPDATE people SET dm_refused = 1, dm_failures = dm_failures + 1, dm_held = $2 \
               WHERE person = $1";
    sqlx::query(sql).bind(person).bind(until).execute(db).timed().await.map(drop)
}

pub async fn note_delivery(db: &mut Connection, person: &str) -> Result<()> {
    let sql = "UPDATE people SET dm_refused = 0, dm_failures = 0 WHERE person = $1";
    sqlx::query(sql).bind(person).execute(db).timed().await.map(drop)
}

pub async fn save_channel(db: &mut Connection, person: &str, channel: &str) -> Result<()> {
    let sql = "UPDATE people SET dm_channel = $2 WHERE person = $1";
    sqlx::query(sql).bind(person).bind(channel).execute(db).timed().await.map(drop)
}

/// Some posts from the start of a lane, and what they ask.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unsent {
    /// The number of the last.
    pub last: i64,
    pub asks_turn: bool,
    pub asks_short_window: bool,
}

/// The posts of a leased post's lane, up to a number.
pub async fn unsent(db: &mut Connection, post: &LeasedPost, up_to: i64) -> Result<Unsent> {
    let sql = "SELECT urgency, MAX(number) FROM outbox \
               WHERE campaign = $1 AND address = $2 AND number <= $3 GROUP BY urgency";
    let query = sqlx::query_as(sql).bind(post.campaign).bind(&post.address).bind(up_to);
    let kinds: Vec<(i64, i64)> = query.fetch_all(db).timed().await?;
    let has = |urgency: Urgency| kinds.iter().any(|kind| kind.0 == urgency as i64);
    Ok(Unsent {
        last: kinds.iter().map(|kind| kind.1).fold(post.number, i64::max),
        asks_turn: has(Urgency::Turn),
        asks_short_window: has(Urgency::ShortWindow),
    })
}

/// Deletes the posts of a lane up to the number `last`.
pub async fn discard(db: &mut Connection, post: &LeasedPost, last: i64) -> Result<()> {
    let sql = "DELETE FROM outbox WHERE campaign = $1 AND address = $2 AND number <= $3";
    let query = sqlx::query(sql).bind(post.campaign).bind(&post.address).bind(last);
    query.execute(db).timed().await.map(drop)
}
