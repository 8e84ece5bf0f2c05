//! Whole tables, read and written with no knowledge of what they hold, so that a new one is never
//! left out of a copy.

use futures_util::stream::{BoxStream, StreamExt};
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row as _};

use super::{Connection, Result, placeholders};

/// One value of a row. The schema has no other types.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Cell {
    Number(Option<i64>),
    Text(Option<String>),
}

pub type Row = Vec<Cell>;

#[derive(Clone, Debug)]
pub struct Table {
    pub name: String,
    /// Each one's name and declared type.
    pub columns: Vec<(String, String)>,
}

/// The tables of either database, but for the record of its migrations.
pub async fn names(db: &mut Connection) -> Result<Vec<String>> {
    let sql = match db.backend_name() {
        "PostgreSQL" => {
            "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1"
        }
        _ => {
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY 1"
        }
    };
    let names: Vec<String> = sqlx::query_scalar(sql).fetch_all(db).await?;
    Ok(names.into_iter().filter(|name| name != "_sqlx_migrations").collect())
}

/// The tables of a SQLite database, with their columns.
pub async fn describe(sqlite: &mut Connection) -> Result<Vec<Table>> {
    let mut tables = Vec::new();
    for name in names(sqlite).await? {
        let columns =
            sqlx::query_as("SELECT name, type FROM pragma_table_info($1) ORDER BY cid").bind(&name);
        tables.push(Table { columns: columns.fetch_all(&mut *sqlite).await?, name });
    }
    Ok(tables)
}

pub async fn count(db: &mut Connection, table: &str) -> Result<i64> {
    sqlx::query_scalar(AssertSqlSafe(format!("SELECT COUNT(*) FROM {}", quoted(table))))
        .fetch_one(db)
        .await
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

impl Table {
    fn column_list(&self) -> String {
        self.columns.iter().map(|(name, _)| quoted(name)).collect::<Vec<_>>().join(", ")
    }

    /// Streams the rows, in no particular order.
    pub fn rows<'a>(&'a self, db: &'a mut Connection) -> BoxStream<'a, Result<Row>> {
        let sql = format!("SELECT {} FROM {}", self.column_list(), quoted(&self.name));
        let cell = |row: &AnyRow, index: usize, kind: &str| match kind {
            "TEXT" => row.try_get(index).map(Cell::Text),
            _ => row.try_get(index).map(Cell::Number),
        };
        let cells = move |row: Result<AnyRow>| {
            let row = row?;
            self.columns
                .iter()
                .enumerate()
                .map(|(index, (_, kind))| cell(&row, index, kind))
                .collect()
        };
        sqlx::query(AssertSqlSafe(sql)).fetch(db).map(cells).boxed()
    }

    /// Inserts rows in one statement, so give it no more than a few hundred.
    pub async fn insert(&self, db: &mut Connection, rows: Vec<Row>) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let values = placeholders(rows.len(), self.columns.len());
        let sql =
            format!("INSERT INTO {} ({}) VALUES {values}", quoted(&self.name), self.column_list());
        let query =
            rows.into_iter().flatten().fold(sqlx::query(AssertSqlSafe(sql)), |query, cell| {
                match cell {
                    Cell::Number(number) => query.bind(number),
                    Cell::Text(text) => query.bind(text),
                }
            });
        query.execute(db).await.map(drop)
    }
}
