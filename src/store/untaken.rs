//! Each person's last few DMs that changed nothing, and which an edit may therefore correct.

use super::{Connection, Result, Store, Timed};

const REMEMBERED: usize = 10;

fn entry(message: i64, place: &str) -> String {
    format!("{message}@{place}")
}

async fn entries(db: &mut Connection, person: &str) -> Result<String> {
    let query = sqlx::query_scalar("SELECT untaken FROM people WHERE person = $1").bind(person);
    Ok(query.fetch_optional(db).timed().await?.unwrap_or_default())
}

/// Notes the campaign and turn that a message reached, unless its writer has been forgotten meanwhile.
pub async fn note(store: &Store, person: &str, message: i64, place: &str) -> Result<()> {
    let mut db = store.write().await?;
    let (new, old) = (entry(message, place), entries(&mut db, person).await?);
    let all: Vec<&str> =
        [&*new].into_iter().chain(old.split_whitespace()).take(REMEMBERED).collect();
    let sql = "INSERT INTO people (person, untaken) \
               SELECT $1, $2 WHERE EXISTS (SELECT 1 FROM members WHERE person = $1) \
               ON CONFLICT (person) DO UPDATE SET untaken = $2";
    sqlx::query(sql).bind(person).bind(all.join(" ")).execute(&mut *db).timed().await?;
    db.commit().timed().await
}

pub async fn reached(db: &mut Connection, person: &str, message: i64, place: &str) -> Result<bool> {
    let wanted = entry(message, place);
    Ok(entries(db, person).await?.split_whitespace().any(|entry| entry == wanted))
}
