//! The roles and channels that the bot has made, and the jobs that keep them in step with the
//! seats.

use super::people::{MemberRow, Membership};
use super::{Connection, Millis, Result, Timed};

pub use crate::compat::store::rooms::*;

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Job {
    pub campaign: i64,
    pub guild: String,
    pub version: i64,
    pub holder: String,
    pub failures: i64,
    pub parked: Millis,
    /// What the GM was last told to fix, or empty.
    pub trouble: String,
}

/// The next job of each guild that may have one now. A guild has one at a time, so that two
/// campaigns never take one name. The guilds with the fewest jobs waiting come first, so that a
/// long queue delays only its own guild.
pub async fn jobs(db: &mut Connection, now: Millis, limit: usize) -> Result<Vec<Job>> {
    let sql = "SELECT campaign, guild, version, holder, failures, parked, trouble FROM ( \
               SELECT j.*, COUNT(*) OVER (PARTITION BY guild) AS waiting, \
               ROW_NUMBER() OVER (PARTITION BY guild ORDER BY not_before, campaign) AS place \
               FROM room_jobs j WHERE (not_before <= $1 OR (holder = '' AND version > seen)) \
               AND NOT EXISTS (SELECT 1 FROM gone WHERE gone.id = j.guild) \
               AND guild NOT IN (SELECT guild FROM room_jobs WHERE holder <> '' AND not_before > $1) \
               ) due WHERE place = 1 ORDER BY waiting, not_before, campaign LIMIT $2";
    sqlx::query_as(sql).bind(now).bind(limit as i64).fetch_all(db).timed().await
}

pub async fn next_release(db: &mut Connection, now: Millis) -> Result<Option<Millis>> {
    let sql = "SELECT not_before FROM room_jobs WHERE not_before > $1 ORDER BY not_before LIMIT 1";
    sqlx::query_scalar(sql).bind(now).fetch_optional(db).timed().await
}

/// Leases a job for `job.holder`, or renews that lease. Returns false if another process has it.
pub async fn lease(db: &mut Connection, job: &Job, now: Millis, until: Millis) -> Result<bool> {
    let sql = "UPDATE room_jobs SET holder = $2, not_before = $4, seen = $5 \
               WHERE campaign = $1 AND (holder IN ('', $2) OR not_before <= $3)";
    let query = sqlx::query(sql)
        .bind(job.campaign)
        .bind(&job.holder)
        .bind(now)
        .bind(until)
        .bind(job.version);
    Ok(query.execute(db).timed().await?.rows_affected() == 1)
}

pub async fn release(db: &mut Connection, job: &Job, not_before: Millis) -> Result<()> {
    let sql = "UPDATE room_jobs SET holder = '', failures = $4, parked = $5, trouble = $6, \
               not_before = CASE WHEN parked = 1 AND $5 > 1 AND $5 < $3 THEN $5 ELSE $3 END \
               WHERE campaign = $1 AND holder = $2";
    let query =
        sqlx::query(sql).bind(job.campaign).bind(&job.holder).bind(not_before).bind(job.failures);
    query.bind(job.parked).bind(&job.trouble).execute(db).timed().await.map(drop)
}

/// Ends a job, unless the seats have changed again meanwhile.
pub async fn finish(db: &mut Connection, job: &Job) -> Result<()> {
    let sql = "DELETE FROM room_jobs WHERE campaign = $1 AND version = $2 AND holder = $3";
    sqlx::query(sql)
        .bind(job.campaign)
        .bind(job.version)
        .bind(&job.holder)
        .execute(&mut *db)
        .timed()
        .await?;
    release(db, &Job { failures: 0, parked: 0, trouble: String::new(), ..job.clone() }, 0).await
}

/// Ends the leases of the processes whose names start with `prefix`. Returns whether they had any.
pub async fn take_over(db: &mut Connection, prefix: &str, not_before: Millis) -> Result<bool> {
    let sql = "UPDATE room_jobs SET not_before = $2 WHERE holder LIKE $1";
    Ok(sqlx::query(sql)
        .bind(format!("{prefix}%"))
        .bind(not_before)
        .execute(db)
        .timed()
        .await?
        .rows_affected()
        > 0)
}

/// A job that waits for the server's staff.
#[derive(sqlx::FromRow)]
pub(crate) struct StuckJob {
    pub campaign: i64,
    /// 1 if the campaign has been deleted, so that there is no GM to tell.
    pub is_deleted: i64,
}

pub(crate) async fn stuck(db: &mut Connection, guild: &str) -> Result<Vec<StuckJob>> {
    let sql = "SELECT j.campaign, CAST(CASE WHEN c.id IS NULL THEN 1 ELSE 0 END AS BIGINT) AS is_deleted \
               FROM room_jobs j LEFT JOIN campaigns c ON c.id = j.campaign WHERE j.guild = $1 AND j.trouble <> ''";
    sqlx::query_as(sql).bind(guild).fetch_all(db).timed().await
}

/// A role, category or channel that the bot has made for a campaign.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct GuildObject {
    pub campaign: i64,
    /// Its key within the campaign: `category`, `role:NAME` or `room:N`. A channel that may have
    /// been made, and cannot be found, has `lost:` before it.
    pub what: String,
    pub guild: String,
    pub name: String,
    /// Empty until Discord has answered.
    pub id: String,
    /// When it was requested, by Discord's clock.
    pub asked: Millis,
    /// A channel's permission overwrites as they should be.
    pub access: String,
}

impl GuildObject {
    pub const CATEGORY: &str = "category";

    pub fn role_key(name: &str) -> String {
        format!("role:{name}")
    }

    pub fn room_key(room: u16) -> String {
        format!("room:{room}")
    }

    pub(crate) fn is_role_key(key: &str) -> bool {
        key.starts_with("role:")
    }

    pub fn is_role(&self) -> bool {
        Self::is_role_key(&self.what)
    }

    pub fn room(&self) -> Option<i64> {
        self.what.strip_prefix("room:")?.parse().ok()
    }
}

/// All that the bot has made in a guild, for any campaign.
pub async fn objects(db: &mut Connection, guild: &str) -> Result<Vec<GuildObject>> {
    sqlx::query_as("SELECT * FROM built WHERE guild = $1 ORDER BY campaign, what")
        .bind(guild)
        .fetch_all(db)
        .timed()
        .await
}

/// The ids of the roles that have been made for a campaign.
pub async fn roles(db: &mut Connection, campaign: i64) -> Result<Vec<String>> {
    let sql = "SELECT id FROM built WHERE campaign = CAST($1 AS BIGINT) AND what LIKE 'role:%' AND id <> ''";
    sqlx::query_scalar(sql).bind(campaign).fetch_all(db).timed().await
}

/// The same, each with the badge that it is.
pub(crate) async fn badges(db: &mut Connection, campaign: i64) -> Result<Vec<(String, String)>> {
    let sql = "SELECT id, SUBSTR(what, 6) FROM built \
               WHERE campaign = CAST($1 AS BIGINT) AND what LIKE 'role:%' AND id <> ''";
    sqlx::query_as(sql).bind(campaign).fetch_all(db).timed().await
}

pub async fn save(db: &mut Connection, row: &GuildObject) -> Result<()> {
    let sql = "INSERT INTO built (campaign, what, guild, name, id, asked, access) VALUES ($1, $2, $3, $4, $5, $6, $7) \
               ON CONFLICT (campaign, what) DO UPDATE SET name = $4, id = $5, asked = $6, access = $7";
    let query = sqlx::query(sql)
        .bind(row.campaign)
        .bind(&row.what)
        .bind(&row.guild)
        .bind(&row.name)
        .bind(&row.id);
    query.bind(row.asked).bind(&row.access).execute(&mut *db).timed().await?;
    if !row.id.is_empty()
        && let Some(room) = row.room()
    {
        let sql = "INSERT INTO rooms (campaign, room, channel) VALUES ($1, $2, $3) \
                   ON CONFLICT (campaign, room) DO UPDATE SET channel = $3";
        sqlx::query(sql).bind(row.campaign).bind(room).bind(&row.id).execute(db).timed().await?;
    }
    Ok(())
}

pub async fn forget(db: &mut Connection, row: &GuildObject) -> Result<()> {
    for (sql, key) in [
        ("DELETE FROM built WHERE campaign = $1 AND what = $2", &row.what),
        ("DELETE FROM rooms WHERE campaign = $1 AND channel = $2", &row.id),
        ("DELETE FROM wearers WHERE campaign = $1 AND role = $2", &row.id),
    ] {
        sqlx::query(sql).bind(row.campaign).bind(key).execute(&mut *db).timed().await?;
    }
    Ok(())
}

pub async fn channel(db: &mut Connection, campaign: i64, room: u16) -> Result<Option<String>> {
    let sql = "SELECT channel FROM rooms WHERE campaign = $1 AND room = $2";
    sqlx::query_scalar(sql).bind(campaign).bind(i64::from(room)).fetch_optional(db).timed().await
}

/// The record that a member has been given a role, or may have been.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct RoleGrant {
    pub member: i64,
    pub role: String,
    pub state: i64,
    /// Empty once they have been forgotten.
    pub person: String,
}

impl RoleGrant {
    /// A request to give or take the role may or may not have got through.
    pub const UNSURE: i64 = 0;
    pub const GRANTED: i64 = 1;
    /// The person is not in the guild.
    pub const ABSENT: i64 = 2;
    /// Stands for the role in the record of who has been let into the campaign's private thread.
    pub(crate) const THREAD: &str = "thread";
}

impl MemberRow {
    /// Whether they are a GM, have a seat or have asked for one.
    pub(crate) fn has_part(&self) -> bool {
        self.flags & 0b11 != 0
    }

    /// Whether an imported file names them, and they have not acted since.
    pub(crate) fn is_only_imported(&self) -> bool {
        self.flags & 0b1000 != 0
    }
}

impl Membership {
    /// Whether they have a seat or have asked for one, and are no GM.
    pub(crate) fn only_plays(&self) -> bool {
        self.flags & 0b11 == 0b01
    }
}

pub async fn grants(db: &mut Connection, campaign: i64) -> Result<Vec<RoleGrant>> {
    let sql = "SELECT w.member, w.role, w.state, COALESCE(m.person, '') AS person FROM wearers w \
               LEFT JOIN members m ON m.campaign = w.campaign AND m.number = w.member \
               WHERE w.campaign = CAST($1 AS BIGINT)";
    sqlx::query_as(sql).bind(campaign).fetch_all(db).timed().await
}

/// Records the state of a member's role. `None` means that they do not have it.
pub async fn set_grant(
    db: &mut Connection,
    campaign: i64,
    member: i64,
    role: &str,
    state: Option<i64>,
) -> Result<()> {
    let sql = match state {
        None => "DELETE FROM wearers WHERE campaign = $1 AND member = $2 AND role = $3",
        Some(_) => {
            "INSERT INTO wearers (campaign, member, role, state) VALUES ($1, $2, $3, $4) \
             ON CONFLICT (campaign, role, member) DO UPDATE SET state = $4"
        }
    };
    let query = sqlx::query(sql).bind(campaign).bind(member).bind(role);
    state
        .into_iter()
        .fold(query, |query, state| query.bind(state))
        .execute(db)
        .timed()
        .await
        .map(drop)
}

/// The campaigns of a guild that a person is a member of, with their number in each.
pub async fn member_of(db: &mut Connection, guild: &str, person: &str) -> Result<Vec<(i64, i64)>> {
    let sql = "SELECT m.campaign, m.number FROM members m JOIN campaigns c ON c.id = m.campaign \
               WHERE m.person = CAST($1 AS TEXT) AND c.guild = CAST($2 AS TEXT)";
    sqlx::query_as(sql).bind(person).bind(guild).fetch_all(db).timed().await
}

/// The members of a guild's running campaigns that have rooms.
pub async fn people_in(db: &mut Connection, guild: &str) -> Result<Vec<String>> {
    let sql = "SELECT DISTINCT m.person FROM campaigns c JOIN members m ON m.campaign = c.id WHERE c.guild = $1 \
               AND c.status <> 'ended' AND EXISTS (SELECT 1 FROM rooms r WHERE r.campaign = c.id)";
    sqlx::query_scalar(sql).bind(guild).fetch_all(db).timed().await
}
