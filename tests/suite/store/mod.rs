//! The store, on SQLite and on PostgreSQL.

mod delivery;
mod faults;
mod pictures;
mod play;
mod rooms;
mod transfer;

use gunbai::rules::Registry;
use gunbai::store::Store;
use gunbai::terminal::{SCRIPT_START, Table};

use crate::databases::Database;

/// Two players, each with an order in.
const WAR: &str = "
    gm: /campaign create file:ford.toml name:Ünïcode 'war' 戦
    ann: /join side:Prince role:leader
    bob: /join side:Lord role:leader
    gm: /campaign start
    ann: move Hamlet
    bob: move Ford";

/// `later` keeps the ids of its requests apart from those of an earlier table on the same database.
async fn table_on(url: &str, later: i64) -> Table {
    let mut table =
        Table::over(Store::open(url).await.unwrap(), Registry::standard(), SCRIPT_START + later, 0);
    table.folder = crate::support::root().join("tests/scripts/referee");
    table
}
