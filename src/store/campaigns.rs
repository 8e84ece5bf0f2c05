//! A campaign's own row, and finding it.

use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, FromRow, Row};

use super::batch::Bound::{Number, Text};
use super::batch::is_postgres;
use super::history::base_of;
use super::people::{self, MemberRow};
use super::{Batch, Connection, Millis, Result, Timed, id_list, patch};

pub use crate::compat::store::campaigns::*;

/// What stands for the guild in a practice game's row.
pub(crate) const PRACTICE_GUILD: &str = "practice";

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct CampaignRow {
    pub id: i64,
    pub guild: String,
    pub channel: String,
    pub status: String,
    pub due: Option<Millis>,
    pub thinking: i64,
    pub format: i64,
    pub rules: String,
    pub rules_version: i64,
    /// The referee's own state, as JSON: seats, clocks and options.
    pub desk: String,
    pub game: String,
}

impl CampaignRow {
    /// Whether [`Batch::state`] is enough to turn one row into the other.
    pub fn differs_only_in_state(&self, other: &Self) -> bool {
        let rest = |row: &Self| (row.due, row.thinking, row.format, row.rules_version);
        self.status == other.status && rest(self) == rest(other)
    }
}

#[derive(Debug)]
pub struct Stored {
    /// Its game is the whole state, never a patch.
    pub row: CampaignRow,
    /// The campaign's first state, on which later ones are patches. Empty if there is none yet.
    pub base: String,
}

impl Stored {
    fn from_row(found: &AnyRow) -> Result<Self> {
        let (row, base): (_, String) = (CampaignRow::from_row(found)?, found.try_get("base")?);
        Ok(Self { row: CampaignRow { game: patch::unpack(row.game, &base), ..row }, base })
    }
}

/// Loads campaigns in order of id. With `lock`, PostgreSQL locks their rows until the transaction
/// ends. In SQLite a write transaction locks everything anyway.
pub async fn load_with_members(
    db: &mut Connection,
    ids: &[i64],
    lock: bool,
) -> Result<Vec<(Stored, Vec<MemberRow>)>> {
    let lock = if lock && is_postgres(db) { " FOR UPDATE" } else { "" };
    let (base, list) = (base_of("c.id"), id_list(ids.len()));
    let sql = format!("SELECT c.*, {base} FROM campaigns c WHERE id IN ({list}) ORDER BY id{lock}");
    // Not a join, which in PostgreSQL would see the members as they were before the lock was won.
    let batch = Batch::default()
        .with(sql, ids.iter().copied().map(Number).collect::<Vec<_>>())
        .members_of(ids);
    let mut rows = batch.read(db).await?;
    let mut everyone = people::by_campaign(rows.pop().unwrap_or_default())?;
    let with_members = |found: &AnyRow| {
        let stored = Stored::from_row(found)?;
        let members = everyone.remove(&stored.row.id).unwrap_or_default();
        Ok((stored, members))
    };
    rows.iter().flatten().map(with_members).collect()
}

pub async fn load_all(db: &mut Connection, ids: &[i64], lock: bool) -> Result<Vec<Stored>> {
    Ok(load_with_members(db, ids, lock).await?.into_iter().map(|(stored, _)| stored).collect())
}

pub async fn load(db: &mut Connection, id: i64, lock: bool) -> Result<Option<CampaignRow>> {
    Ok(load_all(db, &[id], lock).await?.pop().map(|stored| stored.row))
}

/// Locks those of these campaigns whose `desk` is still the one given, and returns their ids. Every
/// change to a game changes its `desk` too, which counts the log's entries.
pub(crate) async fn lock_unchanged(db: &mut Connection, read: &[(i64, &str)]) -> Result<Vec<i64>> {
    let lock = if is_postgres(db) { " FOR UPDATE" } else { "" };
    let sql = format!("SELECT id FROM campaigns WHERE id = $1 AND desk = $2{lock}");
    let mut read = read.to_vec();
    // In order of id, so that two processes cannot wait for each other's rows.
    read.sort_unstable_by_key(|(id, _)| *id);
    let mut batch = Batch::default();
    for (id, desk) in read {
        batch = batch.with(sql.clone(), [Number(id), Text(desk)]);
    }
    batch.read(db).await?.iter().flatten().map(|row| row.try_get(0)).collect()
}

/// Waits for any other transaction that is changing a campaign, and keeps the next one waiting.
pub(crate) async fn lock(db: &mut Connection, id: i64) -> Result<()> {
    let sql = "UPDATE campaigns SET thinking = thinking WHERE id = $1";
    sqlx::query(sql).bind(id).execute(db).timed().await.map(drop)
}

pub(crate) async fn guild_of(db: &mut Connection, id: i64) -> Result<Option<String>> {
    let sql = "SELECT guild FROM campaigns WHERE id = $1";
    sqlx::query_scalar(sql).bind(id).fetch_optional(db).timed().await
}

/// Adds a campaign. Returns false if the channel has one that has not ended.
pub async fn insert(db: &mut Connection, row: &CampaignRow) -> Result<bool> {
    let sql = "INSERT INTO campaigns (id, guild, channel, status, thinking, format, rules, rules_version, desk, game) \
               VALUES ($1, $2, $3, $4, 0, $5, $6, $7, '', '') ON CONFLICT DO NOTHING";
    let query = sqlx::query(sql).bind(row.id).bind(&row.guild).bind(&row.channel).bind(&row.status);
    let done =
        query.bind(row.format).bind(&row.rules).bind(row.rules_version).execute(db).timed().await?;
    Ok(done.rows_affected() == 1)
}

impl<'a> Batch<'a> {
    /// Updates a campaign's row. Its game may be whole, or a patch.
    pub fn campaign(self, row: &'a CampaignRow) -> Self {
        // Zero stands for "not due", since a bound null has no type that both databases accept.
        let sql = "UPDATE campaigns SET due = NULLIF($2, 0), thinking = $3, format = $4, rules_version = $5, \
                   status = $6, desk = $7, game = $8 WHERE id = $1";
        let numbers =
            [row.id, row.due.unwrap_or(0), row.thinking, row.format, row.rules_version].map(Number);
        self.with(
            sql,
            [&numbers[..], &[Text(&row.status), Text(&row.desk), Text(&row.game)]].concat(),
        )
    }

    /// Writes only a campaign's state and its game, so that no index is touched.
    pub fn state(self, row: &'a CampaignRow) -> Self {
        let sql = "UPDATE campaigns SET desk = $2, game = $3 WHERE id = $1";
        self.with(sql, [Number(row.id), Text(&row.desk), Text(&row.game)])
    }
}

pub async fn update(db: &mut Connection, row: &CampaignRow) -> Result<()> {
    Batch::default().campaign(row).write(db).await
}

/// Keeps the timer and the computer players off a campaign that cannot be opened.
pub async fn shelve(db: &mut Connection, id: i64, until: Millis) -> Result<()> {
    let sql = "UPDATE campaigns SET due = $2, thinking = 0 WHERE id = $1";
    sqlx::query(sql).bind(id).bind(until).execute(db).timed().await.map(drop)
}

/// Erases a campaign. Its rooms stay listed until they have been taken down.
pub async fn delete(db: &mut Connection, id: i64) -> Result<()> {
    delete_from(db, id, &["words", "pictures", "quota", "entries", "snapshots", "outbox"]).await?;
    delete_row(db, id).await
}

async fn delete_from(db: &mut Connection, id: i64, tables: &[&str]) -> Result<()> {
    for table in tables {
        let sql = format!("DELETE FROM {table} WHERE campaign = $1");
        sqlx::query(AssertSqlSafe(sql)).bind(id).execute(&mut *db).timed().await?;
    }
    Ok(())
}

/// Erases a campaign but for its bulky rows, which [`erasure`](super::erasure) takes.
pub(crate) async fn delete_row(db: &mut Connection, id: i64) -> Result<()> {
    delete_from(db, id, &["members", "attempts", "live"]).await?;
    sqlx::query("UPDATE people SET campaign = NULL WHERE campaign = $1")
        .bind(id)
        .execute(&mut *db)
        .timed()
        .await?;
    sqlx::query("DELETE FROM campaigns WHERE id = $1").bind(id).execute(db).timed().await.map(drop)
}

/// The latest campaign whose channel or room this is.
pub async fn in_channel(db: &mut Connection, channel: &str) -> Result<Option<i64>> {
    let sql = "SELECT id FROM campaigns WHERE channel = CAST($1 AS TEXT) \
               UNION ALL SELECT campaign FROM rooms WHERE channel = CAST($1 AS TEXT) ORDER BY 1 DESC LIMIT 1";
    sqlx::query_scalar(sql).bind(channel).fetch_optional(db).timed().await
}

/// Whether it is the channel of a campaign that has not ended, or any campaign's room.
pub async fn channel_is_taken(db: &mut Connection, channel: &str) -> Result<bool> {
    let sql = "SELECT id FROM campaigns WHERE channel = $1 AND status <> 'ended' \
               UNION ALL SELECT campaign FROM rooms WHERE channel = $1";
    Ok(sqlx::query_scalar::<_, i64>(sql).bind(channel).fetch_optional(db).timed().await?.is_some())
}

/// The campaigns of a guild that have not ended.
pub async fn live_in_guild(db: &mut Connection, guild: &str) -> Result<Vec<i64>> {
    let sql = "SELECT id FROM campaigns WHERE guild = $1 AND status <> 'ended' ORDER BY id";
    sqlx::query_scalar(sql).bind(guild).fetch_all(db).timed().await
}

/// The same campaigns, each with its channel and status.
pub(crate) async fn live_channels(
    db: &mut Connection,
    guild: &str,
) -> Result<Vec<(i64, String, String)>> {
    let sql = "SELECT id, channel, status FROM campaigns WHERE guild = $1 AND status <> 'ended' ORDER BY id";
    sqlx::query_as(sql).bind(guild).fetch_all(db).timed().await
}

/// The campaigns with a deadline that has passed, with their guilds, the longest overdue first.
pub async fn due(db: &mut Connection, now: Millis) -> Result<Vec<(i64, String)>> {
    Ok(overdue(db, now).await?.into_iter().map(|(id, guild, _)| (id, guild)).collect())
}

/// The same, each with the time at which it fell due.
pub(crate) async fn overdue(
    db: &mut Connection,
    now: Millis,
) -> Result<Vec<(i64, String, Millis)>> {
    let sql = "SELECT id, guild, due FROM campaigns WHERE due <= $1 ORDER BY due";
    sqlx::query_as(sql).bind(now).fetch_all(db).timed().await
}

pub async fn next_due(db: &mut Connection) -> Result<Option<Millis>> {
    sqlx::query_scalar("SELECT due FROM campaigns WHERE due IS NOT NULL ORDER BY due LIMIT 1")
        .fetch_optional(db)
        .timed()
        .await
}

/// The first deadline or reminder that is still to come.
pub(crate) async fn next_due_after(db: &mut Connection, now: Millis) -> Result<Option<Millis>> {
    let sql = "SELECT due FROM campaigns WHERE due > $1 ORDER BY due LIMIT 1";
    sqlx::query_scalar(sql).bind(now).fetch_optional(db).timed().await
}

/// The campaigns that wait for a computer player, with their guilds.
pub async fn thinking(db: &mut Connection) -> Result<Vec<(i64, String)>> {
    sqlx::query_as("SELECT id, guild FROM campaigns WHERE thinking = 1 ORDER BY id")
        .fetch_all(db)
        .timed()
        .await
}

/// Records that a request has been carried out. Returns false if it had been already.
pub async fn note_request(db: &mut Connection, id: i64, now: Millis) -> Result<bool> {
    let sql = "INSERT INTO requests (id, at) VALUES ($1, $2) ON CONFLICT DO NOTHING";
    Ok(sqlx::query(sql).bind(id).bind(now).execute(db).timed().await?.rows_affected() == 1)
}

pub(crate) async fn has_acted(db: &mut Connection, request: i64) -> Result<bool> {
    let sql = "SELECT id FROM requests WHERE id = $1";
    Ok(sqlx::query(sql).bind(request).fetch_optional(db).timed().await?.is_some())
}

pub async fn forget_requests(db: &mut Connection, before: Millis) -> Result<()> {
    sqlx::query("DELETE FROM requests WHERE at < $1")
        .bind(before)
        .execute(db)
        .timed()
        .await
        .map(drop)
}
