//! Trying a database for the doctor, without creating or migrating it.

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Any, Connection as _, Transaction};

use super::{Connection, FailureCause, MIGRATIONS, Result, Timed, connect, is_postgres};
use super::{sqlite_url, tables};

/// A database that the bot can start on.
pub(crate) enum Usable {
    /// The bot has not run on it yet.
    New,
    /// The bot will migrate it when it starts.
    Older(Connection),
    Current(Connection),
}

/// Opens a database and writes to it. The error says what is wrong and what to do, and holds no
/// part of the address.
pub(crate) async fn examine(url: &str) -> std::result::Result<Usable, String> {
    let advice = |error: sqlx::Error| format!("{}. Check DATABASE_URL.", cause(&error));
    let address = if is_postgres(url) {
        url.to_owned()
    } else {
        let address = sqlite_url(url, "rw").filter(|_| !url.contains(":memory:"));
        let address = address.filter(|_| !url.contains("mode=memory")).ok_or(
            "DATABASE_URL must be a file's path, or start with sqlite: or postgres://".to_owned(),
        )?;
        let options: SqliteConnectOptions = address.parse().map_err(advice)?;
        let file = options.get_filename();
        // A name that starts with `file:` is SQLite's to interpret.
        if !file.to_string_lossy().starts_with("file:") && !file.exists() {
            let folder = std::path::absolute(file).map(|file| file.with_file_name(""));
            return folder.and_then(tempfile::tempfile_in).map(|_| Usable::New).map_err(|error| {
                format!("its file cannot be made ({}). Check DATABASE_URL.", error.kind())
            });
        }
        address
    };
    let mut db = connect(&address).await.map_err(advice)?;
    let Some(applied) = migrations(&mut db).await.map_err(advice)? else {
        try_a_table(&mut db).await.map_err(advice)?;
        db.close().await.ok();
        return Ok(Usable::New);
    };
    let is_ours = |(version, checksum): &(i64, Vec<u8>)| {
        MIGRATIONS.iter().any(|own| own.version == *version && *own.checksum == **checksum)
    };
    if !applied.iter().all(is_ours) {
        db.close().await.ok();
        return Err("it was last used by a newer gunbai, or by another program. \
                    Upgrade this one, or restore a backup."
            .into());
    }
    write(db.begin().timed().await.map_err(advice)?).await.map_err(advice)?;
    let is_current = applied.len() == MIGRATIONS.iter().count();
    Ok(if is_current { Usable::Current(db) } else { Usable::Older(db) })
}

/// The version and checksum of each migration that has been applied, if any has.
async fn migrations(db: &mut Connection) -> Result<Option<Vec<(i64, Vec<u8>)>>> {
    if !tables::names(db).timed().await?.iter().any(|table| table == "campaigns") {
        return Ok(None);
    }
    let sql = "SELECT version, checksum FROM _sqlx_migrations";
    sqlx::query_as(sql).fetch_all(db).timed().await.map(Some)
}

/// Makes a table, as the first start will, and takes that back.
async fn try_a_table(db: &mut Connection) -> Result<()> {
    let mut tx = db.begin().timed().await?;
    sqlx::query("CREATE TABLE doctor (id BIGINT)").execute(&mut *tx).timed().await?;
    tx.rollback().timed().await
}

/// Commits a write that leaves every table as it was. No request has a negative id.
pub(crate) async fn write(mut db: Transaction<'_, Any>) -> Result<()> {
    for sql in
        ["INSERT INTO requests (id, at) VALUES (-1, 0)", "DELETE FROM requests WHERE id = -1"]
    {
        sqlx::query(sql).execute(&mut *db).timed().await?;
    }
    db.commit().timed().await
}

pub(crate) async fn has_dms_off(db: &mut Connection, person: &str) -> Result<bool> {
    let sql = "SELECT dms_off FROM people WHERE person = $1 AND dms_off <> 0";
    Ok(sqlx::query(sql).bind(person).fetch_optional(db).timed().await?.is_some())
}

/// What went wrong, without the error's own text, which may name a host, a user or a path.
pub(crate) fn cause(error: &sqlx::Error) -> String {
    let code = error.as_database_error().and_then(|error| error.code());
    match (error, code.as_deref(), FailureCause::of(error)) {
        (_, Some("28P01" | "28000"), _) => "its server refuses the user or the password".into(),
        (_, Some("3D000"), _) => "its server has no database of that name".into(),
        (_, Some("42501"), _) => "its user may not make or change tables".into(),
        (_, Some("14"), _) => "its file cannot be opened".into(),
        (_, Some("11" | "26"), _) => "its file is damaged, or is not a database".into(),
        (sqlx::Error::Configuration(_), ..) => "its address is not valid".into(),
        (sqlx::Error::Tls(_), ..) => "no secure connection can be made to its server".into(),
        (sqlx::Error::Io(error), _, Some(FailureCause::CutOff)) => {
            format!("its server cannot be reached ({})", error.kind())
        }
        (_, _, Some(cause)) => cause.to_string(),
        (_, Some(code), None) => format!("it fails with the code {code}"),
        (_, None, None) => "it cannot be used".into(),
    }
}
