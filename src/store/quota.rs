//! A running total of each member's words and pictures, so that a quota needs no look at them.

use sqlx::AssertSqlSafe;

use super::batch::Bound::Number;
use super::{Batch, Connection, Result, Timed};

/// What a row counts for besides its body.
const ROW_BYTES: i64 = 64;

/// What a row of words or a picture counts for.
pub fn weight(body: &str) -> i64 {
    body.len() as i64 + ROW_BYTES
}

impl Batch<'_> {
    pub(crate) fn charge(self, campaign: i64, member: i64, bytes: i64) -> Self {
        let sql = "INSERT INTO quota (campaign, member, bytes) VALUES ($1, $2, $3) \
                   ON CONFLICT (campaign, member) DO UPDATE SET bytes = quota.bytes + excluded.bytes";
        self.with(sql, [Number(campaign), Number(member), Number(bytes)])
    }

    /// Erases a row of words and the picture that it names, and gives their room back.
    pub(crate) fn erase(self, campaign: i64, number: i64) -> Self {
        ["words", "pictures"].into_iter().fold(self, |batch, table| {
            let row = format!("FROM {table} WHERE campaign = $1 AND number = $2");
            let refund = format!(
                "UPDATE quota SET bytes = bytes - (SELECT octet_length(body) + {ROW_BYTES} {row}) \
                 WHERE campaign = $1 AND member IN (SELECT member {row})"
            );
            let values = [Number(campaign), Number(number)];
            batch.with(refund, values).with(format!("DELETE {row}"), values)
        })
    }
}

async fn sum(db: &mut Connection, rows: &str, guild: Option<&str>) -> Result<i64> {
    let sql = format!("SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM quota WHERE {rows}");
    let query = guild
        .into_iter()
        .fold(sqlx::query_scalar(AssertSqlSafe(sql)), |query, guild| query.bind(guild));
    query.fetch_one(db).timed().await
}

pub async fn of_member(db: &mut Connection, campaign: i64, member: i64) -> Result<i64> {
    sum(db, &format!("campaign = {campaign} AND member = {member}"), None).await
}

pub async fn of_campaign(db: &mut Connection, campaign: i64) -> Result<i64> {
    sum(db, &format!("campaign = {campaign}"), None).await
}

/// Of all its campaigns, the ended ones too.
pub async fn of_guild(db: &mut Connection, guild: &str) -> Result<i64> {
    let rows = "campaign IN (SELECT id FROM campaigns WHERE guild = CAST($1 AS TEXT))";
    sum(db, rows, Some(guild)).await
}

/// Drops the totals of a campaign whose rows have been erased.
pub async fn forget(db: &mut Connection, campaign: i64) -> Result<()> {
    let sql = "DELETE FROM quota WHERE campaign = $1";
    sqlx::query(sql).bind(campaign).execute(db).timed().await.map(drop)
}
