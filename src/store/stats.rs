//! Counts over the whole database, for the operator.

use super::{Connection, Millis, Result, Timed};

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Backlog {
    pub posts: i64,
    pub parked_posts: i64,
    pub room_jobs: i64,
    /// The earliest deadline, or now if there is none.
    pub first_due: Millis,
}

pub async fn backlog(db: &mut Connection, now: Millis) -> Result<Backlog> {
    let sql = "SELECT (SELECT COUNT(*) FROM outbox) AS posts, \
               (SELECT COUNT(*) FROM outbox WHERE parked > 0) AS parked_posts, \
               (SELECT COUNT(*) FROM room_jobs) AS room_jobs, \
               (SELECT COALESCE(MIN(due), $1) FROM campaigns WHERE due IS NOT NULL) AS first_due";
    sqlx::query_as(sql).bind(now).fetch_one(db).timed().await
}

/// Each status that a campaign has, and how many have it. Practice games count as one of their own.
pub async fn statuses(db: &mut Connection) -> Result<Vec<(String, i64)>> {
    sqlx::query_as("SELECT CASE WHEN guild = $1 THEN guild ELSE status END, COUNT(*) FROM campaigns GROUP BY 1")
        .bind(super::campaigns::PRACTICE_GUILD)
        .fetch_all(db)
        .timed()
        .await
}
