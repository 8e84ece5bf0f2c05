//! The causes of a database error that a player or the operator can do something about.

use std::io;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FailureCause {
    #[error("its disk is full")]
    Full,
    #[error("its disk cannot be written to")]
    Unwritable,
    #[error("it is locked, or too busy")]
    Locked,
    #[error("its server is down, or too busy")]
    Unreachable,
    /// The only one after which a transaction may have been committed all the same.
    #[error("it was cut off")]
    CutOff,
}

impl FailureCause {
    /// Finds the cause of an error, if it is one of these.
    pub fn of(error: &sqlx::Error) -> Option<Self> {
        match error {
            sqlx::Error::Io(error) => Some(
                error
                    .get_ref()
                    .and_then(|inner| inner.downcast_ref())
                    .copied()
                    .unwrap_or(Self::CutOff),
            ),
            sqlx::Error::Protocol(_) | sqlx::Error::Tls(_) => Some(Self::CutOff),
            sqlx::Error::Database(error) => {
                match error.try_downcast_ref::<sqlx::sqlite::SqliteError>() {
                    Some(_) => Self::in_sqlite(error.code()?.parse().ok()?),
                    None => Self::in_postgres(&error.code()?),
                }
            }
            _ => None,
        }
    }

    /// Reads SQLite's extended result code, whose low byte is the primary one.
    fn in_sqlite(code: u32) -> Option<Self> {
        const FSYNC_FAILED: u32 = 1034;
        match code & 0xff {
            _ if code == FSYNC_FAILED => Some(Self::CutOff),
            5 | 6 => Some(Self::Locked),
            8 | 10 => Some(Self::Unwritable),
            13 => Some(Self::Full),
            _ => None,
        }
    }

    /// Reads PostgreSQL's SQLSTATE.
    fn in_postgres(code: &str) -> Option<Self> {
        match code {
            "53100" => Some(Self::Full),
            "25006" | "58030" => Some(Self::Unwritable),
            "40P01" | "55P03" => Some(Self::Locked),
            _ => ["08", "25P03", "57P"]
                .iter()
                .any(|class| code.starts_with(class))
                .then_some(Self::CutOff),
        }
    }

    /// Replaces a pool's time-out, which names no cause, with this cause.
    pub(crate) fn if_timed_out(self, error: sqlx::Error) -> sqlx::Error {
        match error {
            sqlx::Error::PoolTimedOut => io::Error::new(io::ErrorKind::TimedOut, self).into(),
            error => error,
        }
    }
}
