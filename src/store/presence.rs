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
    for sql in [
        "DELETE FROM outages WHERE ended < $1",
        "DELETE FROM disruptions WHERE began < $1 AND ended < $1",
    ] {
        sqlx::query(sql).bind(before).execute(&mut *db).timed().await?;
    }
    Ok(())
}

/// Stands for the end of a disruption that is not over.
pub(crate) const LASTING: Millis = 0;

/// Records a time in which a guild was unavailable, or a shard's requests failed.
pub(crate) async fn save_disruption(
    db: &mut Connection,
    place: &str,
    began: Millis,
    ended: Millis,
) -> Result<()> {
    let sql = "INSERT INTO disruptions (place, began, ended) VALUES ($1, $2, $3) \
               ON CONFLICT (place, began) DO UPDATE SET ended = $3";
    sqlx::query(sql).bind(place).bind(began).bind(ended).execute(db).timed().await.map(drop)
}

pub(crate) async fn forget_disruption(
    db: &mut Connection,
    place: &str,
    began: Millis,
) -> Result<()> {
    let sql = "DELETE FROM disruptions WHERE place = $1 AND began = $2";
    sqlx::query(sql).bind(place).bind(began).execute(db).timed().await.map(drop)
}

/// The place and start of each disruption that is not over.
pub(crate) async fn open_disruptions(db: &mut Connection) -> Result<Vec<(String, Millis)>> {
    let sql = "SELECT place, began FROM disruptions WHERE ended = $1";
    sqlx::query_as(sql).bind(LASTING).fetch_all(db).timed().await
}

/// The place, start and end of each disruption of a shard, or of a guild in which something is due.
pub(crate) async fn disruptions(
    db: &mut Connection,
    now: Millis,
) -> Result<Vec<(String, Millis, Millis)>> {
    let sql = "SELECT place, began, ended FROM disruptions WHERE place LIKE 'shard:%' \
               OR place IN (SELECT guild FROM campaigns WHERE due <= $1)";
    sqlx::query_as(sql).bind(now).fetch_all(db).timed().await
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
