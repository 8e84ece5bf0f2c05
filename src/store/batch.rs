//! Statements that go to the database together.
//!
//! SQLite's connection is a thread, and a round trip to it takes longer than most statements.

use std::borrow::Cow;
use std::fmt::Write as _;

use futures_util::TryStreamExt;
use sqlx::any::AnyRow;
use sqlx::{Any, AssertSqlSafe, Either, Executor, Transaction};

use super::{Connection, Result, Timed};

/// The statements in one round trip. Few, since each sequence is planned and cached separately.
const MAX_STATEMENTS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) enum Bound<'a> {
    Number(i64),
    Text(&'a str),
}

#[derive(Debug)]
struct Statement<'a> {
    /// Never from input. Every `$` in it starts a parameter.
    sql: Cow<'static, str>,
    values: Vec<Bound<'a>>,
}

/// Statements that run in order, and stop at the first that fails. The methods that add them are in
/// the file of the table that they change.
#[derive(Debug, Default)]
#[must_use]
pub struct Batch<'a>(Vec<Statement<'a>>);

impl<'a> Batch<'a> {
    pub(super) fn with(
        mut self,
        sql: impl Into<Cow<'static, str>>,
        values: impl Into<Vec<Bound<'a>>>,
    ) -> Self {
        self.0.push(Statement { sql: sql.into(), values: values.into() });
        self
    }

    pub async fn write(self, db: &mut Connection) -> Result<()> {
        self.read(db).await.map(drop)
    }

    /// Runs the statements, and commits the transaction.
    pub async fn commit(self, mut tx: Transaction<'static, Any>) -> Result<()> {
        if is_postgres(&tx) {
            self.write(&mut tx).await?;
            return tx.commit().timed().await;
        }
        // sqlx's own commit would be one more round trip. It notices that nothing is left to roll
        // back.
        self.with("COMMIT", []).write(&mut tx).await
    }

    /// Runs the statements, and returns the rows of each.
    pub(super) async fn read(self, db: &mut Connection) -> Result<Vec<Vec<AnyRow>>> {
        // PostgreSQL takes parameters for only one statement at a time.
        let at_once = if is_postgres(db) { 1 } else { MAX_STATEMENTS };
        let (mut all, mut rows) = (Vec::new(), Vec::new());
        for statements in self.0.chunks(at_once) {
            let values = statements.iter().flat_map(|statement| &statement.values);
            let query =
                values.fold(sqlx::query(AssertSqlSafe(joined(statements))), |query, value| {
                    match *value {
                        Bound::Number(number) => query.bind(number),
                        Bound::Text(text) => query.bind(text),
                    }
                });
            for step in db.fetch_many(query).try_collect::<Vec<_>>().timed().await? {
                match step {
                    Either::Left(_) => all.push(std::mem::take(&mut rows)),
                    Either::Right(row) => rows.push(row),
                }
            }
        }
        Ok(all)
    }
}

pub(super) fn is_postgres(db: &Connection) -> bool {
    db.backend_name() == "PostgreSQL"
}

/// Joins statements into one text, and renumbers their parameters to match.
fn joined(statements: &[Statement<'_>]) -> String {
    let (mut text, mut before) = (String::new(), 0);
    for statement in statements {
        let mut pieces = statement.sql.split('$');
        text.extend([if text.is_empty() { "" } else { "; " }, pieces.next().unwrap_or_default()]);
        for piece in pieces {
            let (number, rest) =
                piece.split_at(piece.bytes().take_while(u8::is_ascii_digit).count());
            write!(text, "${}{rest}", before + number.parse::<usize>().unwrap_or(0)).ok();
        }
        before += statement.values.len();
    }
    text
}

#[cfg(test)]
mod tests {
    use sqlx::Row;

    use super::Bound::{Number, Text};
    use super::*;
    use crate::store::Store;

    const NOTE: &str = "INSERT INTO requests (id, at) VALUES ($1, $2)";

    #[tokio::test]
    async fn each_statement_has_its_own_values_and_its_own_rows() {
        let store = Store::in_memory().await.unwrap();
        let notes = (0..40)
            .fold(Batch::default(), |batch, id| batch.with(NOTE, [Number(id), Number(id * 10)]));
        let batch = notes.with(
            "SELECT at FROM requests WHERE id IN ($2, $1) ORDER BY id",
            [Number(39), Number(17)],
        );
        let batch = batch.with("SELECT 1 WHERE 0", []).with("SELECT $1 || $1", [Text("$1;")]);
        let rows = batch.read(&mut store.read().await.unwrap()).await.unwrap();
        assert_eq!(rows.len(), 43);
        assert_eq!(rows[40].iter().map(|row| row.get(0)).collect::<Vec<i64>>(), [170, 390]);
        assert!(rows[41].is_empty());
        assert_eq!(rows[42][0].get::<String, _>(0), "$1;$1;");
    }

    #[tokio::test]
    async fn a_commit_takes_all_or_nothing_and_leaves_the_connection_fit_for_the_next() {
        let store = Store::in_memory().await.unwrap();
        for (ids, taken) in [([1, 2, 3], true), ([4, 1, 5], false), ([6, 7, 8], true)] {
            let notes = ids
                .into_iter()
                .fold(Batch::default(), |batch, id| batch.with(NOTE, [Number(id), Number(0)]));
            assert_eq!(notes.commit(store.write().await.unwrap()).await.is_ok(), taken);
        }
        let mut db = store.read().await.unwrap();
        let ids: Vec<i64> = sqlx::query_scalar("SELECT id FROM requests ORDER BY id")
            .fetch_all(&mut *db)
            .await
            .unwrap();
        assert_eq!(ids, [1, 2, 3, 6, 7, 8]);
    }
}
