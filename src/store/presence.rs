//! When the bot was connected, and where: heartbeats, outages, and the guilds and channels that are
//! gone.

use super::{Connection, Millis, Result, Timed};

/// Records a shard's heartbeat. If the last one was over `gap` earlier, also records an outage and
/// returns its start.
pub async fn beat(
    db: &mut Connection,
    shard: u32,
    heard: Millis,
    gap: Millis,
) -> Result<Option<Millis>> {
    let sql = "INSERT INTO outages (shard, began, ended) SELECT shard, heard, $2 FROM heartbeats \
               WHERE shard = $1 AND heard < $3 ON CONFLICT DO NOTHING RETURNING began";
    let query = sqlx::query_scalar(sql).bind(i64::from(shard)).bind(heard).bind(heard - gap);
    let began = query.fetch_all(&mut *db).timed().await?.pop();
    let sql = "INSERT INTO heartbeats (shard, heard) VALUES ($1, $2) ON CONFLICT (shard) DO UPDATE SET heard = $2";
    sqlx::query(sql).bind(i64::from(shard)).bind(heard).execute(db).timed().await?;
    Ok(began)
}

/// Each shard, and its last heartbeat.
pub async fn heartbeats(db: &mut Connection) -> Result<Vec<(i64, Millis)>> {
    sqlx::query_as("SELECT shard, heard FROM heartbeats").fetch_all(db).timed().await
}

/// Each outage's shard, start and end, the earliest first.
pub async fn outages(db: &mut Connection) -> Result<Vec<(i64, Millis, Millis)>> {
    sqlx::query_as("SELECT shard, began, ended FROM outages ORDER BY began")
        .fetch_all(db)
        .timed()
        .await
}

pub async fn forget_outages(db: &mut Connection, before: Millis) -> Result<()> {
    sqlx::query("DELETE FROM outages WHERE ended < $1")
        .bind(before)
        .execute(db)
        .timed()
        .await
        .map(drop)
}

pub async fn is_gone(db: &mut Connection, id: &str) -> Result<bool> {
    Ok(sqlx::query("SELECT id FROM gone WHERE id = $1")
        .bind(id)
        .fetch_optional(db)
        .timed()
        .await?
        .is_some())
}

pub async fn set_gone(db: &mut Connection, id: &str, gone: bool) -> Result<()> {
    let sql = if gone {
        "INSERT INTO gone (id) VALUES ($1) ON CONFLICT DO NOTHING"
    } else {
        "DELETE FROM gone WHERE id = $1"
    };
    sqlx::query(sql).bind(id).execute(db).timed().await.map(drop)
}

/// Drops the marks that no campaign or job needs any more.
pub async fn forget_gone(db: &mut Connection) -> Result<()> {
    let sql = "DELETE FROM gone WHERE NOT EXISTS (SELECT 1 FROM campaigns c WHERE c.guild = gone.id) \
               AND NOT EXISTS (SELECT 1 FROM campaigns c WHERE c.channel = gone.id) \
               AND NOT EXISTS (SELECT 1 FROM room_jobs j WHERE j.guild = gone.id)";
    sqlx::query(sql).execute(db).timed().await.map(drop)
}

/// The guilds with a campaign that has not ended.
pub async fn guilds(db: &mut Connection) -> Result<Vec<String>> {
    sqlx::query_scalar("SELECT DISTINCT guild FROM campaigns WHERE status <> 'ended'")
        .fetch_all(db)
        .timed()
        .await
}

/// Whether any campaign of a guild has its clock running.
pub async fn any_running(db: &mut Connection, guild: &str) -> Result<bool> {
    let sql = "SELECT id FROM campaigns WHERE guild = $1 AND status = 'running' LIMIT 1";
    Ok(sqlx::query(sql).bind(guild).fetch_optional(db).timed().await?.is_some())
}

/// The campaign that has not ended and whose own channel this is.
pub async fn live_in_channel(db: &mut Connection, channel: &str) -> Result<Option<i64>> {
    let sql = "SELECT id FROM campaigns WHERE channel = $1 AND status <> 'ended'";
    sqlx::query_scalar(sql).bind(channel).fetch_optional(db).timed().await
}

/// The running campaigns whose own channel is gone, each with that channel.
pub async fn running_without_channel(db: &mut Connection) -> Result<Vec<(i64, String)>> {
    let sql = "SELECT id, channel FROM campaigns WHERE channel IN (SELECT id FROM gone) AND status = 'running'";
    sqlx::query_as(sql).fetch_all(db).timed().await
}
