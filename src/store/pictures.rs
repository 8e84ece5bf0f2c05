//! Uploaded pictures.

use sqlx::AssertSqlSafe;

use super::batch::Bound::{Number, Text};
use super::{Batch, Connection, Result, Timed};

const COLUMNS: &str = "number, member, name, label, body";

/// An export has these too.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow, serde::Serialize, serde::Deserialize)]
pub struct PictureRow {
    /// Of the row of words that holds its name.
    pub number: i64,
    pub member: i64,
    pub name: String,
    /// What the scenario calls it, if it came with the scenario.
    pub label: String,
    /// In base64.
    pub body: String,
}

impl<'a> Batch<'a> {
    pub(crate) fn picture(self, campaign: i64, row: &'a PictureRow) -> Self {
        let PictureRow { number, member, name, label, body } = row;
        self.with(
            format!("INSERT INTO pictures (campaign, {COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6)"),
            [
                Number(campaign),
                Number(*number),
                Number(*member),
                Text(name),
                Text(label),
                Text(body),
            ],
        )
    }
}

/// The body of the picture with this name, in whichever campaign.
pub async fn named(db: &mut Connection, name: &str) -> Result<Option<String>> {
    let sql = "SELECT body FROM pictures WHERE name = CAST($1 AS TEXT) LIMIT 1";
    sqlx::query_scalar(sql).bind(name).fetch_optional(db).timed().await
}

pub async fn exists(db: &mut Connection, name: &str) -> Result<bool> {
    let sql = "SELECT COUNT(*) FROM pictures WHERE name = CAST($1 AS TEXT)";
    Ok(sqlx::query_scalar::<_, i64>(sql).bind(name).fetch_one(db).timed().await? > 0)
}

pub async fn one(db: &mut Connection, campaign: i64, number: i64) -> Result<Option<PictureRow>> {
    let sql = format!("SELECT {COLUMNS} FROM pictures WHERE campaign = $1 AND number = $2");
    sqlx::query_as(AssertSqlSafe(sql)).bind(campaign).bind(number).fetch_optional(db).timed().await
}

/// The number and label of each of a campaign's pictures: the scenario's, and then the smallest first.
pub async fn list(db: &mut Connection, campaign: i64) -> Result<Vec<(i64, String)>> {
    let sql = "SELECT number, label FROM pictures WHERE campaign = $1 \
               ORDER BY label = '', octet_length(body), number";
    sqlx::query_as(sql).bind(campaign).fetch_all(db).timed().await
}
