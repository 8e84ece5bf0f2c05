//! The store, on SQLite and on PostgreSQL.

mod delivery;
mod play;
mod transfer;

use gunbai::rules::Registry;
use gunbai::store::Store;
use gunbai::table::{SCRIPT_START, Table};

use crate::databases::Database;

/// Two clans, each with an order in.
const WAR: &str = "
    gm: /campaign create scenario:rokugan name:Ünïcode 'war' 戦
    ann: /join side:Lion
    bob: /join side:Crab
    gm: /campaign start
    ann: 1 Ikoma, 2 Matsu
    bob: 1 Kaiu, 2 Osano-Wo
    gm: /gm close
    ann: 1 move Soshi
    bob: 1 move Bayushi";

/// `later` keeps the ids of its requests apart from those of an earlier table on the same database.
async fn table_on(url: &str, later: i64) -> Table {
    Table::over(Store::open(url).await.unwrap(), Registry::standard(), SCRIPT_START + later, 0)
}
