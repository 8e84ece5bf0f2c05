//! Who may have seen secrets is known in a campaign that kept no record of it, and after an import.

use gunbai::terminal::Table;

use crate::support::{play, table};
use crate::text::store_as_released;

async fn war(script: &str) -> Table {
    let mut table = table().await;
    let start = "
        gm: /campaign create file:ford.toml turn:24h
        ann: /join side:Prince
        gm: /join side:Lord
        gm: /campaign start";
    play(&mut table, &format!("{start}\n{script}\nmark")).await;
    table
}

#[tokio::test]
async fn an_old_log_shows_who_may_have_seen_secrets() {
    let histories = [
        ("gm: /leave\ngm: /join side:Lord", "ann: /status", "gm may have seen every secret"),
        (
            "gm: /campaign option name:gm_sees_all value:true
             gm: /campaign option name:gm_sees_all value:false",
            "ann: /status",
            "gm may have seen every secret",
        ),
        (
            "gm: /gm cohost player:cy\ngm: /gm cohost player:cy remove:true",
            "gm: /gm seat player:cy side:Lord",
            "cy may have seen every secret",
        ),
        (
            "gm: /gm substitute player:ann with:cy",
            "gm: /gm seat player:ann side:Lord",
            "ann has played for Prince",
        ),
    ];
    for (before, after, warning) in histories {
        let mut table = war(before).await;
        store_as_released(&table, "", "").await;
        play(&mut table, &format!("mark\n{after}\nexpect ann sees {warning}")).await;
    }
}

#[tokio::test]
async fn an_old_log_clears_a_gm_who_never_left_her_seat() {
    let mut table = war("ann: /leave").await;
    store_as_released(&table, "", "").await;
    let script = "
        gm: /gm seat player:ann side:Prince
        ann: /status
        expect ann never sees may have seen
        expect ann never sees has played for";
    play(&mut table, script).await;
}

#[tokio::test]
async fn whoever_made_or_imported_an_export_is_announced() {
    let mut table = war("gm: /leave\ngm: /campaign export").await;
    let script = "
        channel second
        cy: /campaign import file:campaign.json
        cy: /gm substitute player:ann with:cy
        expect ann sees cy may have seen every secret
        cy: /gm seat player:gm side:Lord
        expect ann sees gm may have seen every secret";
    play(&mut table, script).await;
}
