//! The rows that hold who people are and what they typed: all that `/forget-me` erases.

use std::collections::{BTreeMap, BTreeSet};

use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, FromRow, Row};

use super::batch::Bound::{Number, Text};
use super::campaigns::PRACTICE_GUILD;
use super::{Batch, Connection, Millis, Result, Timed, id_list, literal_list};

pub use crate::compat::store::people::*;

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct MemberRow {
    pub number: i64,
    pub person: String,
    pub name: String,
    pub flags: i64,
    /// From the person's own row: 1 if they have turned DMs off, or theirs are held.
    pub dms_off: i64,
}

pub async fn members(db: &mut Connection, campaign: i64) -> Result<Vec<MemberRow>> {
    Ok(members_of_all(db, &[campaign]).await?.remove(&campaign).unwrap_or_default())
}

/// The members of each campaign, in order of number.
pub async fn members_of_all(
    db: &mut Connection,
    campaigns: &[i64],
) -> Result<BTreeMap<i64, Vec<MemberRow>>> {
    by_campaign(Batch::default().members_of(campaigns).read(db).await?.pop().unwrap_or_default())
}

pub(super) fn by_campaign(members: Vec<AnyRow>) -> Result<BTreeMap<i64, Vec<MemberRow>>> {
    let mut all: BTreeMap<i64, Vec<MemberRow>> = BTreeMap::new();
    for row in members {
        all.entry(row.try_get("campaign")?).or_default().push(MemberRow::from_row(&row)?);
    }
    Ok(all)
}

impl<'a> Batch<'a> {
    pub(super) fn members_of(self, campaigns: &[i64]) -> Self {
        let sql = format!(
            "SELECT m.*, CASE WHEN p.dm_held > 0 THEN 1 ELSE COALESCE(p.dms_off, 0) END AS dms_off \
             FROM members m LEFT JOIN people p ON p.person = m.person \
             WHERE m.campaign IN ({}) ORDER BY m.campaign, m.number",
            id_list(campaigns.len())
        );
        self.with(sql, campaigns.iter().copied().map(Number).collect::<Vec<_>>())
    }

    pub fn member(self, campaign: i64, row: &'a MemberRow) -> Self {
        let sql = "INSERT INTO members (campaign, number, person, name, flags) VALUES ($1, $2, $3, $4, $5) \
                   ON CONFLICT (campaign, number) DO UPDATE SET flags = $5";
        self.with(
            sql,
            [
                Number(campaign),
                Number(row.number),
                Text(&row.person),
                Text(&row.name),
                Number(row.flags),
            ],
        )
    }

    pub fn words(self, campaign: i64, row: &'a WordsRow) -> Self {
        let sql = "INSERT INTO words (campaign, number, member, body) VALUES ($1, $2, $3, $4)";
        self.with(sql, [Number(campaign), Number(row.number), Number(row.member), Text(&row.body)])
    }
}

/// One of a person's campaigns.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Membership {
    pub campaign: i64,
    pub status: String,
    pub flags: i64,
    /// The campaign that they have chosen for their DM commands, or 0.
    pub chosen: i64,
}

/// A person's campaigns, the latest first.
pub async fn memberships(db: &mut Connection, person: &str) -> Result<Vec<Membership>> {
    Ok(memberships_with_guilds(db, person).await?.into_iter().map(|(one, _)| one).collect())
}

pub(crate) async fn memberships_with_guilds(
    db: &mut Connection,
    person: &str,
) -> Result<Vec<(Membership, String)>> {
    let sql = "SELECT m.campaign, c.status, c.guild, m.flags, COALESCE(p.campaign, 0) AS chosen FROM members m \
               JOIN campaigns c ON c.id = m.campaign LEFT JOIN people p ON p.person = m.person \
               WHERE m.person = CAST($1 AS TEXT) ORDER BY m.campaign DESC";
    let rows = sqlx::query(sql).bind(person).fetch_all(db).timed().await?;
    rows.iter().map(|row| Ok((Membership::from_row(row)?, row.try_get("guild")?))).collect()
}

/// Notes the time for all who play or run these campaigns. Call it before a write that ends a part in
/// them. Those whom an import has only named are given no row.
pub(crate) async fn note_leaving(
    db: &mut Connection,
    campaigns: &[i64],
    now: Millis,
) -> Result<()> {
    if campaigns.is_empty() {
        return Ok(());
    }
    // In order, so that two processes cannot wait for each other's rows.
    let sql = format!(
        "INSERT INTO people (person, left_war) SELECT DISTINCT m.person, CAST($1 AS BIGINT) \
         FROM members m JOIN campaigns c ON c.id = m.campaign \
         WHERE c.id IN ({}) AND c.status <> 'ended' AND c.guild <> $2 \
         AND (m.flags & 3) <> 0 AND (m.flags & 8) = 0 ORDER BY 1 \
         ON CONFLICT (person) DO UPDATE SET left_war = excluded.left_war",
        literal_list(campaigns)
    );
    let query = sqlx::query(AssertSqlSafe(sql)).bind(now).bind(PRACTICE_GUILD);
    query.execute(db).timed().await.map(drop)
}

/// The last time that [`note_leaving`] noted for a person, or 0.
pub(crate) async fn left_war(db: &mut Connection, person: &str) -> Result<Millis> {
    let query = sqlx::query_scalar("SELECT left_war FROM people WHERE person = $1").bind(person);
    Ok(query.fetch_optional(db).timed().await?.unwrap_or(0))
}

/// Has any other transaction that locks this person wait for the end of this one.
pub(crate) async fn lock(db: &mut Connection, person: &str) -> Result<()> {
    let sql = "INSERT INTO people (person) VALUES ($1) \
               ON CONFLICT (person) DO UPDATE SET used = people.used";
    sqlx::query(sql).bind(person).execute(db).timed().await.map(drop)
}

pub(crate) async fn set_quiet_hours(db: &mut Connection, person: &str, hours: &str) -> Result<()> {
    let sql = "INSERT INTO people (person, quiet_hours) VALUES ($1, $2) \
               ON CONFLICT (person) DO UPDATE SET quiet_hours = $2";
    sqlx::query(sql).bind(person).bind(hours).execute(db).timed().await.map(drop)
}

/// Those of these people who have quiet hours, each with them.
pub(crate) async fn quiet_hours(
    db: &mut Connection,
    people: &[String],
) -> Result<Vec<(String, String)>> {
    if people.is_empty() {
        return Ok(Vec::new());
    }
    let marks: Vec<String> = (1..=people.len()).map(|number| format!("${number}")).collect();
    let sql = format!(
        "SELECT person, quiet_hours FROM people WHERE quiet_hours <> '' AND person IN ({})",
        marks.join(", ")
    );
    let query = people.iter().fold(sqlx::query_as(AssertSqlSafe(sql)), |query, id| query.bind(id));
    query.fetch_all(db).timed().await
}

pub async fn choose(db: &mut Connection, person: &str, campaign: i64) -> Result<()> {
    let sql = "INSERT INTO people (person, campaign) VALUES ($1, $2) ON CONFLICT (person) DO UPDATE SET campaign = $2";
    sqlx::query(sql).bind(person).bind(campaign).execute(db).timed().await.map(drop)
}

/// Turning them on also lets DMs that were refused be tried again at once.
pub async fn set_dms_off(db: &mut Connection, person: &str, off: bool) -> Result<()> {
    let sql = "INSERT INTO people (person, dms_off, used) VALUES ($1, $2, 1) \
               ON CONFLICT (person) DO UPDATE SET dms_off = $2, used = 1, dm_held = 0, dm_refused = 0";
    sqlx::query(sql).bind(person).bind(i64::from(off)).execute(db).timed().await.map(drop)
}

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow, serde::Serialize, serde::Deserialize)]
pub struct WordsRow {
    pub number: i64,
    /// Who typed them.
    pub member: i64,
    pub body: String,
}

/// Loads the words with these numbers. It may also return others that lie between them.
pub async fn words(db: &mut Connection, campaign: i64, numbers: &[i64]) -> Result<Vec<WordsRow>> {
    let (Some(least), Some(greatest)) = (numbers.iter().min(), numbers.iter().max()) else {
        return Ok(Vec::new());
    };
    let sql = "SELECT number, member, body FROM words \
               WHERE campaign = CAST($1 AS BIGINT) AND number BETWEEN $2 AND $3";
    sqlx::query_as(sql).bind(campaign).bind(least).bind(greatest).fetch_all(db).timed().await
}

/// Loads the words with these numbers, and few others if any.
pub(crate) async fn only_words(
    db: &mut Connection,
    campaign: i64,
    numbers: &BTreeSet<i64>,
) -> Result<Vec<WordsRow>> {
    let numbers: Vec<i64> = numbers.iter().copied().collect();
    if numbers.first().zip(numbers.last()).is_none_or(|(first, last)| first.abs_diff(*last) <= 64) {
        return words(db, campaign, &numbers).await;
    }
    let sql = format!(
        "SELECT number, member, body FROM words WHERE campaign = $1 AND number IN ({})",
        literal_list(&numbers)
    );
    sqlx::query_as(AssertSqlSafe(sql)).bind(campaign).fetch_all(db).timed().await
}

pub async fn save_words(db: &mut Connection, campaign: i64, row: &WordsRow) -> Result<()> {
    Batch::default().words(campaign, row).write(db).await
}

pub async fn forget_member(db: &mut Connection, campaign: i64, member: i64) -> Result<()> {
    let address = super::posts::Address::Member(member as u32).to_string();
    for sql in [
        "DELETE FROM outbox WHERE campaign = $1 AND address = $2",
        "DELETE FROM live WHERE campaign = $1 AND address = $2",
    ] {
        sqlx::query(sql).bind(campaign).bind(&address).execute(&mut *db).timed().await?;
    }
    for sql in [
        "DELETE FROM words WHERE campaign = $1 AND member = $2",
        "DELETE FROM pictures WHERE campaign = $1 AND member = $2",
        "DELETE FROM quota WHERE campaign = $1 AND member = $2",
        "DELETE FROM members WHERE campaign = $1 AND number = $2",
    ] {
        sqlx::query(sql).bind(campaign).bind(member).execute(&mut *db).timed().await?;
    }
    Ok(())
}

pub async fn forget_person(db: &mut Connection, person: &str) -> Result<()> {
    sqlx::query("DELETE FROM people WHERE person = $1")
        .bind(person)
        .execute(db)
        .timed()
        .await
        .map(drop)
}
