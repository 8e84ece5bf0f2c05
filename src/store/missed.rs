//! DMs that were written while the bot had no session: whose are yet to be fetched, and which have
//! been dealt with.

use sqlx::AssertSqlSafe;

use super::{Connection, Millis, Result, Timed};

/// The players and GMs whose DMs have not been fetched for the gap that ended at `$1`.
const UNFETCHED: &str = "FROM members m JOIN people p ON p.person = m.person \
                         WHERE (m.flags & 3) <> 0 AND p.dm_channel <> '' AND p.dms_fetched <> $1";

/// A time in which DMs did not reach the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Gap {
    pub began: Millis,
    pub ended: Millis,
}

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Writer {
    pub person: String,
    pub dm_channel: String,
}

pub async fn gap(db: &mut Connection) -> Result<Option<Gap>> {
    sqlx::query_as("SELECT began, ended FROM dm_gap").fetch_optional(db).timed().await
}

pub async fn set_gap(db: &mut Connection, gap: Option<Gap>) -> Result<()> {
    sqlx::query("DELETE FROM dm_gap").execute(&mut *db).timed().await?;
    let Some(Gap { began, ended }) = gap else { return Ok(()) };
    let sql = "INSERT INTO dm_gap (began, ended) VALUES ($1, $2)";
    sqlx::query(sql).bind(began).bind(ended).execute(db).timed().await.map(drop)
}

/// The time up to which no DM has been missed. Later requests must be remembered, since they may be
/// fetched again.
pub async fn complete_until(db: &mut Connection, now: Millis) -> Result<Millis> {
    let sql = "SELECT began FROM dm_gap UNION ALL SELECT heard FROM heartbeats WHERE shard = 0";
    let times: Vec<Millis> = sqlx::query_scalar(sql).fetch_all(db).timed().await?;
    Ok(times.into_iter().fold(now, Millis::min))
}

/// A query of the live campaigns `c` in which someone's DMs are unfetched.
fn of_campaigns(columns: &str, rest: &str) -> AssertSqlSafe<String> {
    AssertSqlSafe(format!(
        "SELECT {columns} FROM campaigns c WHERE c.status <> 'ended' \
         AND EXISTS (SELECT 1 {UNFETCHED} AND m.campaign = c.id) {rest}"
    ))
}

/// The campaigns to catch up on, the nearest deadline first.
pub async fn campaigns(db: &mut Connection, gap: Gap, limit: usize) -> Result<Vec<i64>> {
    let sql = of_campaigns("c.id", "ORDER BY c.due NULLS LAST LIMIT $2");
    sqlx::query_scalar(sql).bind(gap.ended).bind(limit as i64).fetch_all(db).timed().await
}

/// The same among one person's campaigns.
pub async fn campaigns_of(
    db: &mut Connection,
    gap: Gap,
    person: &str,
    limit: usize,
) -> Result<Vec<i64>> {
    let rest = "AND c.id IN (SELECT campaign FROM members WHERE person = $2) \
                ORDER BY c.due NULLS LAST LIMIT $3";
    let query = sqlx::query_scalar(of_campaigns("c.id", rest)).bind(gap.ended).bind(person);
    query.bind(limit as i64).fetch_all(db).timed().await
}

/// The guilds with a campaign to catch up on that fell due in this span.
pub async fn guilds(
    db: &mut Connection,
    gap: Gap,
    from: Millis,
    to: Millis,
) -> Result<Vec<String>> {
    let sql = of_campaigns("DISTINCT c.guild", "AND c.due BETWEEN $2 AND $3");
    sqlx::query_scalar(sql).bind(gap.ended).bind(from).bind(to).fetch_all(db).timed().await
}

/// The people of a campaign whose DMs are unfetched.
pub async fn writers(db: &mut Connection, gap: Gap, campaign: i64) -> Result<Vec<Writer>> {
    let sql = format!("SELECT p.person, p.dm_channel {UNFETCHED} AND m.campaign = $2");
    sqlx::query_as(AssertSqlSafe(sql)).bind(gap.ended).bind(campaign).fetch_all(db).timed().await
}

pub async fn mark_fetched(db: &mut Connection, gap: Gap, person: &str) -> Result<()> {
    let sql = "UPDATE people SET dms_fetched = $1 WHERE person = $2";
    sqlx::query(sql).bind(gap.ended).bind(person).execute(db).timed().await.map(drop)
}

/// Whether a request has acted or has been answered.
pub async fn is_handled(db: &mut Connection, request: i64) -> Result<bool> {
    let query = sqlx::query("SELECT id FROM requests WHERE id = $1").bind(request);
    Ok(query.fetch_optional(db).timed().await?.is_some())
}

/// Whether this is someone in a campaign whose DM channel is not known.
pub async fn lacks_channel(db: &mut Connection, person: &str) -> Result<bool> {
    let sql = "SELECT m.campaign FROM members m LEFT JOIN people p ON p.person = m.person \
               WHERE m.person = CAST($1 AS TEXT) AND COALESCE(p.dm_channel, '') = '' LIMIT 1";
    Ok(sqlx::query(sql).bind(person).fetch_optional(db).timed().await?.is_some())
}

/// Saves a person's DM channel, unless they have been forgotten meanwhile.
pub async fn save_channel(db: &mut Connection, writer: &Writer) -> Result<()> {
    let sql = "INSERT INTO people (person, dm_channel) \
               SELECT $1, $2 WHERE EXISTS (SELECT 1 FROM members WHERE person = $1) \
               ON CONFLICT (person) DO UPDATE SET dm_channel = $2";
    sqlx::query(sql)
        .bind(&writer.person)
        .bind(&writer.dm_channel)
        .execute(db)
        .timed()
        .await
        .map(drop)
}
