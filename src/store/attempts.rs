//! A record of the work that is in progress. What is still on it at a start may have killed the last
//! process.

use sqlx::AssertSqlSafe;

use super::{Connection, Result, Timed, literal_list};

#[derive(Clone, Copy, Debug)]
pub enum Job {
    Close,
    Think,
}

impl Job {
    fn name(self) -> &'static str {
        match self {
            Self::Close => "close",
            Self::Think => "think",
        }
    }
}

/// Records that this process begins a job in these campaigns. Returns all those in which an earlier
/// process left that job unfinished, whose records stay as they are.
pub async fn begin(db: &mut Connection, job: Job, process: i64, ids: &[i64]) -> Result<Vec<i64>> {
    let sql = format!(
        "INSERT INTO attempts (campaign, job, process, tries) \
         SELECT id, $1, $2, 1 FROM campaigns WHERE id IN ({}) ON CONFLICT DO NOTHING",
        literal_list(ids)
    );
    let insert = sqlx::query(AssertSqlSafe(sql)).bind(job.name()).bind(process);
    insert.execute(&mut *db).timed().await?;
    let sql = "SELECT campaign FROM attempts WHERE job = $1 AND (process <> $2 OR tries > 1)";
    sqlx::query_scalar(sql).bind(job.name()).bind(process).fetch_all(db).timed().await
}

/// Records that this process tries an unfinished job, and returns how many have, itself included.
pub async fn retry(db: &mut Connection, job: Job, process: i64, id: i64) -> Result<i64> {
    let sql = "UPDATE attempts SET tries = CASE WHEN process = $2 THEN tries ELSE tries + 1 END, process = $2 \
               WHERE job = $1 AND campaign = $3 RETURNING tries";
    let query = sqlx::query_scalar(sql).bind(job.name()).bind(process).bind(id);
    Ok(query.fetch_all(db).timed().await?.pop().unwrap_or(1))
}

pub async fn finish(db: &mut Connection, job: Job, ids: &[i64]) -> Result<()> {
    let sql =
        format!("DELETE FROM attempts WHERE job = $1 AND campaign IN ({})", literal_list(ids));
    sqlx::query(AssertSqlSafe(sql)).bind(job.name()).execute(db).timed().await.map(drop)
}
