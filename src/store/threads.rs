//! The threads that the bot has made for scenes, and whom it has added to them.

use super::posts::FIRST_SCENE;
use super::{Connection, Millis, Result, Timed};

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct ThreadRow {
    pub campaign: i64,
    pub scene: i64,
    pub guild: String,
    /// Empty until Discord has answered, and once the thread has been deleted.
    pub id: String,
    /// When it was requested, by Discord's clock.
    pub asked: Millis,
    /// 1 once nothing more is posted in it.
    pub closed: i64,
}

impl ThreadRow {
    pub fn is_open(&self) -> bool {
        self.closed == 0
    }

    fn room(&self) -> i64 {
        i64::from(FIRST_SCENE) + self.scene
    }
}

#[derive(Clone, Copy, Debug, sqlx::FromRow)]
pub struct ReaderRow {
    pub member: i64,
    /// The seat that they are there for, or [`Self::NO_SEAT`].
    pub seat: i64,
    /// As in a [`RoleGrant`](super::rooms::RoleGrant).
    pub state: i64,
}

impl ReaderRow {
    pub const NO_SEAT: i64 = -1;
}

pub async fn find(db: &mut Connection, campaign: i64, scene: u16) -> Result<Option<ThreadRow>> {
    let sql = "SELECT * FROM threads WHERE campaign = $1 AND scene = $2";
    sqlx::query_as(sql).bind(campaign).bind(i64::from(scene)).fetch_optional(db).timed().await
}

pub async fn with_id(db: &mut Connection, id: &str) -> Result<Option<ThreadRow>> {
    let sql = "SELECT * FROM threads WHERE id = $1 AND id <> ''";
    sqlx::query_as(sql).bind(id).fetch_optional(db).timed().await
}

pub async fn of_campaign(db: &mut Connection, campaign: i64) -> Result<Vec<ThreadRow>> {
    let sql = "SELECT * FROM threads WHERE campaign = $1 ORDER BY scene DESC";
    sqlx::query_as(sql).bind(campaign).fetch_all(db).timed().await
}

/// A guild's campaigns that have an open thread and no post on its way to one, each with its channel.
pub async fn idle_in(db: &mut Connection, guild: &str) -> Result<Vec<(i64, String)>> {
    let sql = "SELECT DISTINCT c.id, c.channel FROM threads t JOIN campaigns c ON c.id = t.campaign \
               WHERE t.guild = CAST($1 AS TEXT) AND t.closed = 0 \
               AND NOT EXISTS (SELECT 1 FROM outbox o WHERE o.campaign = c.id AND o.address LIKE 'scene:%')";
    sqlx::query_as(sql).bind(guild).fetch_all(db).timed().await
}

/// A thread counts as a room while it exists, so that what is typed there goes to its campaign.
pub async fn save(db: &mut Connection, row: &ThreadRow) -> Result<()> {
    let sql = "INSERT INTO threads (campaign, scene, guild, id, asked, closed) VALUES ($1, $2, $3, $4, $5, $6) \
               ON CONFLICT (campaign, scene) DO UPDATE SET id = $4, asked = $5, closed = $6";
    let query = sqlx::query(sql).bind(row.campaign).bind(row.scene).bind(&row.guild).bind(&row.id);
    query.bind(row.asked).bind(row.closed).execute(&mut *db).timed().await?;
    if row.id.is_empty() {
        return forget_contents(db, row).await;
    }
    let sql =
        "INSERT INTO rooms (campaign, room, channel) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
    let query = sqlx::query(sql).bind(row.campaign).bind(row.room()).bind(&row.id);
    query.execute(db).timed().await.map(drop)
}

/// Changes no row that has been forgotten meanwhile.
pub async fn close(db: &mut Connection, row: &ThreadRow) -> Result<()> {
    let sql = "UPDATE threads SET closed = 1 WHERE campaign = $1 AND scene = $2";
    sqlx::query(sql).bind(row.campaign).bind(row.scene).execute(db).timed().await.map(drop)
}

/// Notes that a thread has been deleted, so that its scene gets no other.
pub async fn note_deleted(db: &mut Connection, row: &ThreadRow) -> Result<()> {
    let sql = "UPDATE threads SET id = '', closed = 1 WHERE campaign = $1 AND scene = $2";
    sqlx::query(sql).bind(row.campaign).bind(row.scene).execute(&mut *db).timed().await?;
    forget_contents(db, row).await
}

pub async fn forget(db: &mut Connection, row: &ThreadRow) -> Result<()> {
    let sql = "DELETE FROM threads WHERE campaign = $1 AND scene = $2";
    sqlx::query(sql).bind(row.campaign).bind(row.scene).execute(&mut *db).timed().await?;
    forget_contents(db, row).await
}

async fn forget_contents(db: &mut Connection, row: &ThreadRow) -> Result<()> {
    for (sql, key) in [
        ("DELETE FROM rooms WHERE campaign = $1 AND room = $2", row.room()),
        ("DELETE FROM thread_readers WHERE campaign = $1 AND scene = $2", row.scene),
    ] {
        sqlx::query(sql).bind(row.campaign).bind(key).execute(&mut *db).timed().await?;
    }
    Ok(())
}

pub async fn readers(db: &mut Connection, row: &ThreadRow) -> Result<Vec<ReaderRow>> {
    let sql = "SELECT member, seat, state FROM thread_readers WHERE campaign = $1 AND scene = $2";
    sqlx::query_as(sql).bind(row.campaign).bind(row.scene).fetch_all(db).timed().await
}

/// Saves a reader, unless the thread has been forgotten meanwhile.
pub async fn save_reader(db: &mut Connection, row: &ThreadRow, reader: ReaderRow) -> Result<()> {
    let sql = "INSERT INTO thread_readers (campaign, scene, member, seat, state) \
               SELECT campaign, scene, $3, $4, $5 FROM threads WHERE campaign = $1 AND scene = $2 \
               ON CONFLICT (campaign, scene, member) DO UPDATE SET state = $5";
    let query = sqlx::query(sql).bind(row.campaign).bind(row.scene).bind(reader.member);
    query.bind(reader.seat).bind(reader.state).execute(db).timed().await.map(drop)
}

pub async fn forget_reader(db: &mut Connection, row: &ThreadRow, member: i64) -> Result<()> {
    let sql = "DELETE FROM thread_readers WHERE campaign = $1 AND scene = $2 AND member = $3";
    let query = sqlx::query(sql).bind(row.campaign).bind(row.scene).bind(member);
    query.execute(db).timed().await.map(drop)
}
