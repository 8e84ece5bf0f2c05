//! Taking posts out of the outbox. A lane is the posts of one campaign to one address, and only its
//! first may leave.

use sqlx::AssertSqlSafe;

use super::lanes::{self, Wanted};
use super::{Connection, Millis, Result, Timed};

pub use crate::compat::store::outbox::*;

/// The first post of a lane.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct LaneHead {
    pub campaign: i64,
    pub number: i64,
    pub address: String,
    pub guild: String,
    /// The campaign's own channel.
    pub channel: String,
}

/// A post that this process has leased.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct LeasedPost {
    pub campaign: i64,
    pub number: i64,
    pub address: String,
    pub queued: Millis,
    pub message: String,
    /// The process that has the lease.
    pub holder: String,
    /// How many of its parts have been sent.
    pub sent: i64,
    /// When the next part was first tried, if that may have got through; otherwise 0.
    pub tried: Millis,
    /// The id of the last message that was sent in its lane, or 0.
    pub follows: i64,
    /// Failures in a row.
    pub failures: i64,
    /// If it waits for a permission, the earliest time to try again; otherwise 0.
    pub parked: Millis,
}

/// Lists the posts that may be sent now, with guilds in turn and each one's most urgent first.
pub async fn heads(db: &mut Connection, now: Millis, limit: usize) -> Result<Vec<LaneHead>> {
    let wanted = Wanted { now, in_all: limit, of_a_guild: limit, but: &[] };
    Ok(lanes::ready(db, wanted).await?.into_iter().map(|ready| ready.head).collect())
}

/// When the next post that is held back may leave.
pub async fn next_release(db: &mut Connection, now: Millis) -> Result<Option<Millis>> {
    let sql = "SELECT not_before FROM outbox WHERE not_before > 0 AND not_before > $1 ORDER BY not_before LIMIT 1";
    sqlx::query_scalar(sql).bind(now).fetch_optional(db).timed().await
}

/// Leases a post, and records the attempt before it is made. `None` if another process was quicker.
pub async fn claim(
    db: &mut Connection,
    head: &LaneHead,
    holder: &str,
    now: Millis,
    until: Millis,
) -> Result<Option<LeasedPost>> {
    let sql = "UPDATE outbox SET holder = $3, not_before = $5, tried = CASE WHEN tried = 0 THEN $4 ELSE tried END \
               WHERE campaign = $1 AND number = $2 AND not_before <= $4 \
               RETURNING campaign, number, address, queued, message, holder, sent, tried, follows, failures, parked";
    let query = sqlx::query_as(sql)
        .bind(head.campaign)
        .bind(head.number)
        .bind(holder)
        .bind(now)
        .bind(until);
    Ok(query.fetch_all(db).timed().await?.pop())
}

/// Extends a lease. Returns false if it has been lost.
pub async fn renew(db: &mut Connection, post: &LeasedPost, until: Millis) -> Result<bool> {
    let sql =
        "UPDATE outbox SET not_before = $4 WHERE campaign = $1 AND number = $2 AND holder = $3";
    let query =
        sqlx::query(sql).bind(post.campaign).bind(post.number).bind(&post.holder).bind(until);
    Ok(query.execute(db).timed().await?.rows_affected() == 1)
}

/// The numbers and messages of the next posts of its lane, unless they must wait for a room's
/// access.
pub async fn behind(
    db: &mut Connection,
    post: &LeasedPost,
    limit: usize,
) -> Result<Vec<(i64, String)>> {
    let posts = lanes::behind(db, post, limit, i64::MAX).await?;
    Ok(posts.into_iter().map(|post| (post.number, post.message)).collect())
}

/// Stores a post's new message, which takes the place of its lane's posts up to `last`.
pub async fn absorb(db: &mut Connection, post: &LeasedPost, last: i64) -> Result<()> {
    let sql =
        "DELETE FROM outbox WHERE campaign = $1 AND address = $2 AND number > $3 AND number <= $4";
    sqlx::query(sql)
        .bind(post.campaign)
        .bind(&post.address)
        .bind(post.number)
        .bind(last)
        .execute(&mut *db)
        .timed()
        .await?;
    let sql = "UPDATE outbox SET message = $3 WHERE campaign = $1 AND number = $2";
    sqlx::query(sql)
        .bind(post.campaign)
        .bind(post.number)
        .bind(&post.message)
        .execute(db)
        .timed()
        .await
        .map(drop)
}

/// Saves a post's progress and ends its lease. It is not tried again until `not_before`.
pub async fn release(db: &mut Connection, post: &LeasedPost, not_before: Millis) -> Result<()> {
    let sql = "UPDATE outbox SET holder = '', sent = $5, tried = $6, follows = $7, failures = $8, parked = $9, \
               not_before = CASE WHEN parked = 1 AND $9 > 1 AND $9 < $4 THEN $9 ELSE $4 END \
               WHERE campaign = $1 AND number = $2 AND holder = $3";
    let query =
        sqlx::query(sql).bind(post.campaign).bind(post.number).bind(&post.holder).bind(not_before);
    let query = query
        .bind(post.sent)
        .bind(post.tried)
        .bind(post.follows)
        .bind(post.failures)
        .bind(post.parked);
    query.execute(db).timed().await.map(drop)
}

/// Deletes a post. The next in its lane may be sent from `not_before`.
pub async fn finish(db: &mut Connection, post: &LeasedPost, not_before: Millis) -> Result<()> {
    let sql = "DELETE FROM outbox WHERE campaign = $1 AND number = $2";
    if sqlx::query(sql)
        .bind(post.campaign)
        .bind(post.number)
        .execute(&mut *db)
        .timed()
        .await?
        .rows_affected()
        == 0
    {
        return Ok(());
    }
    let sql = "UPDATE outbox SET follows = $3, not_before = CASE WHEN not_before > $4 THEN not_before ELSE $4 END \
               WHERE campaign = $1 AND number = (SELECT MIN(number) FROM outbox WHERE campaign = $1 AND address = $2)";
    let query = sqlx::query(sql)
        .bind(post.campaign)
        .bind(&post.address)
        .bind(post.follows)
        .bind(not_before);
    query.execute(db).timed().await.map(drop)
}

pub async fn drop_lane(db: &mut Connection, post: &LeasedPost) -> Result<()> {
    super::dms::discard(db, post, i64::MAX).await
}

/// Shortens the leases of the processes whose names start with `prefix`. Returns whether they had
/// any.
pub async fn take_over(db: &mut Connection, prefix: &str, sooner: Millis) -> Result<bool> {
    let sql = "UPDATE outbox SET holder = '', not_before = not_before - $2 WHERE holder LIKE $1";
    Ok(sqlx::query(sql)
        .bind(format!("{prefix}%"))
        .bind(sooner)
        .execute(db)
        .timed()
        .await?
        .rows_affected()
        > 0)
}

/// The campaigns of a guild with a parked post or a stuck room job.
pub async fn parked_in(db: &mut Connection, guild: &str) -> Result<Vec<i64>> {
    let sql = "SELECT c.id FROM campaigns c WHERE c.guild = CAST($1 AS TEXT) \
               AND EXISTS (SELECT 1 FROM outbox o WHERE o.campaign = c.id AND o.parked > 0) \
               UNION SELECT campaign FROM room_jobs WHERE guild = CAST($1 AS TEXT) AND parked > 0";
    sqlx::query_scalar(sql).bind(guild).fetch_all(db).timed().await
}

/// Lets what is parked be tried as soon as its back-off allows. What is being tried just now may have
/// missed the change, so it gets a `parked` of 1, by which its release knows that.
pub async fn unpark(db: &mut Connection, campaign: i64) -> Result<()> {
    for table in ["outbox", "room_jobs"] {
        let sql = format!(
            "UPDATE {table} SET not_before = CASE WHEN holder = '' THEN parked ELSE not_before END, \
             parked = CASE WHEN holder = '' THEN parked ELSE 1 END WHERE campaign = $1 AND parked > 0"
        );
        sqlx::query(AssertSqlSafe(sql)).bind(campaign).execute(&mut *db).timed().await?;
    }
    Ok(())
}

/// Where a member's DMs go.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Recipient {
    pub person: String,
    /// Empty until it has been opened.
    pub dm_channel: String,
    pub dms_off: i64,
    pub dm_refused: i64,
}

pub async fn recipient(
    db: &mut Connection,
    campaign: i64,
    member: u32,
) -> Result<Option<Recipient>> {
    let sql = "SELECT m.person, COALESCE(p.dm_channel, '') AS dm_channel, COALESCE(p.dms_off, 0) AS dms_off, \
               COALESCE(p.dm_refused, 0) AS dm_refused \
               FROM members m LEFT JOIN people p ON p.person = m.person WHERE m.campaign = $1 AND m.number = $2";
    sqlx::query_as(sql).bind(campaign).bind(i64::from(member)).fetch_optional(db).timed().await
}

/// Saves a person's DM channel and whether it refused, unless they have been forgotten meanwhile.
pub async fn save_recipient(db: &mut Connection, to: &Recipient) -> Result<()> {
    let sql = "INSERT INTO people (person, dm_channel, dm_refused) \
               SELECT $1, $2, $3 WHERE EXISTS (SELECT 1 FROM members WHERE person = $1) \
               ON CONFLICT (person) DO UPDATE SET dm_channel = $2, dm_refused = $3";
    sqlx::query(sql)
        .bind(&to.person)
        .bind(&to.dm_channel)
        .bind(to.dm_refused)
        .execute(db)
        .timed()
        .await
        .map(drop)
}

/// Whether a DM to this person has been refused since they were last told so.
pub async fn missed_dm(db: &mut Connection, person: &str) -> Result<bool> {
    let sql = "SELECT dm_refused FROM people WHERE person = $1 AND dm_refused = 1 AND dms_off = 0";
    Ok(sqlx::query(sql).bind(person).fetch_optional(db).timed().await?.is_some())
}

pub async fn told_of_missed_dm(db: &mut Connection, person: &str) -> Result<()> {
    sqlx::query("UPDATE people SET dm_refused = 0 WHERE person = $1")
        .bind(person)
        .execute(db)
        .timed()
        .await
        .map(drop)
}
