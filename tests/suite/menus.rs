//! Opening a menu is no order, and the logs in which it was one still replay.

use gunbai::ledger::{Export, MAX_EXPORT_BYTES, verify};
use gunbai::report::Attachment;
use gunbai::rules::Registry;
use gunbai::terminal::Table;

use crate::support::{play, root, table};

/// The game's state, and the length of its log.
async fn stored(table: &Table) -> (String, i64) {
    let (game, _) = table.referee.peek(table.campaign().await.unwrap()).await.unwrap();
    let mut db = table.referee.store().read().await.unwrap();
    let entries =
        sqlx::query_scalar("SELECT COUNT(*) FROM entries").fetch_one(&mut *db).await.unwrap();
    (game.save().unwrap(), entries)
}

#[tokio::test]
async fn a_player_who_only_opens_menus_changes_nothing_and_is_reminded() {
    let mut table = table().await;
    let start = "gm: /campaign create file:../tsuke/glen.toml turn:24h
        ann: /join side:Prince role:leader
        bob: /join side:Lord role:leader
        gm: /campaign start
        gm: /gm edit piece:Castle field:garrison_lord value:5
        ann: rest
        bob: /orders";
    play(&mut table, start).await;
    let before = stored(&table).await;
    play(&mut table, "bob clicks Castle's garrison\nbob clicks Somewhere farther").await;
    assert_eq!(stored(&table).await, before);
    play(&mut table, "wait 23h\nexpect bob sees Reminder\nexpect ann never sees Reminder").await;
}

#[tokio::test]
async fn picking_a_unit_on_the_grid_shows_its_map_and_changes_nothing() {
    let mut table = table().await;
    let start = "gm: /campaign create scenario:roses
        ann: /join side:York
        bob: /join side:Lancaster
        gm: /campaign start
        ann clicks Take the ready-made army";
    play(&mut table, start).await;
    let before = stored(&table).await;
    let whole = table.say("ann", "/map").await.unwrap().message.attachments;
    let picked = table.click("ann", "1 Household").await.unwrap().message.attachments;
    assert!(matches!(picked[..], [Attachment::Drawing(_)]) && picked != whole);
    assert_eq!(table.click("ann", "Page 2").await.unwrap().message.attachments, picked);
    let turned_over = table.click("ann", "Map").await.unwrap().message.attachments;
    assert!(turned_over != picked && turned_over != whole, "the whole table, with the unit ringed");
    assert_eq!(stored(&table).await, before);
}

#[test]
fn a_log_of_format_1_replays_with_its_menu_orders() {
    for path in ["tests/exports/tsuke-menu-orders.json", "tests/fixtures/format-1/medieval.json"] {
        let text = std::fs::read_to_string(root().join(path)).unwrap();
        assert!(text.contains("\"Focus\""), "{path} has no menu order");
        let export = Export::read(text.as_bytes(), MAX_EXPORT_BYTES).unwrap();
        assert!(verify(&export, &Registry::standard(), None).unwrap().replayed, "{path}");
    }
}
