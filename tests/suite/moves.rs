//! Where orders go once a campaign has been exported and imported.

use gunbai::terminal::Table;

use crate::support::{play, table};

const WAR: &str = "
    gm: /campaign create file:ford.toml
    ann: /join side:Prince
    bob: /join side:Lord
    gm: /campaign start";
const MOVE: &str = "gm: /campaign export\nchannel new\ngm: /campaign import file:campaign.json";

async fn after(scripts: &[&str]) -> Table {
    let mut table = table().await;
    play(&mut table, &scripts.join("\n")).await;
    table
}

async fn reply(table: &mut Table, who: &str, line: &str) -> String {
    table.say(who, line).await.unwrap().message.text
}

/// The channels whose campaign takes an order that ann sends by DM.
async fn dm_reaches(table: &mut Table) -> Vec<String> {
    let sql = "SELECT c.channel FROM entries e JOIN campaigns c ON c.id = e.campaign \
               WHERE e.body LIKE '%\"kind\":\"order\"%'";
    let orders = async |table: &Table| -> Vec<String> {
        let mut db = table.referee.store().read().await.unwrap();
        sqlx::query_scalar(sql).fetch_all(&mut *db).await.unwrap()
    };
    let before = orders(table).await;
    table.say("ann", "move Hamlet").await.unwrap();
    let mut all = orders(table).await;
    for channel in before {
        all.remove(all.iter().position(|other| *other == channel).unwrap());
    }
    all
}

#[tokio::test]
async fn dms_and_the_choice_of_campaign_follow_a_move() {
    let mut table = after(&[WAR, MOVE]).await;
    assert_eq!(dm_reaches(&mut table).await, ["new"]);
    let mut table =
        after(&["channel other", WAR, "channel war", WAR, "ann: /campaign use", MOVE]).await;
    assert_eq!(dm_reaches(&mut table).await, ["new"]);
}

#[tokio::test]
async fn the_old_channel_and_its_buttons_take_nothing_until_the_gm_resumes_there() {
    let mut table = after(&[WAR, "ann: /orders\ngm: /gm desk"]).await;
    let button = |table: &Table, part: &str| {
        table
            .said
            .iter()
            .rev()
            .flat_map(|said| said.controls())
            .find(|(_, id)| id.contains(part))
            .unwrap()
            .1
    };
    let (ready, close) = (button(&table, "|r|"), button(&table, "gm close"));
    play(&mut table, &format!("{MOVE}\nchannel war\nwait 2d\nexpect campaign.turn = 1")).await;
    for (who, id) in [("ann", ready), ("gm", close)] {
        assert!(table.press(who, &id).await.unwrap().message.text.contains("has moved to"));
    }
    for (who, line) in [("ann", "/move to:Hamlet"), ("cat", "/join side:Lord")] {
        assert!(reply(&mut table, who, line).await.contains("has moved to"), "{line}");
    }
    play(&mut table, "gm: /gm resume\nann: /move to:Hamlet").await;
    assert!(dm_reaches(&mut table).await.is_empty(), "ann is in both, and must be asked");
}

#[tokio::test]
async fn the_gm_deletes_the_old_campaign_by_a_button_of_the_new() {
    let mut table = after(&[WAR, MOVE]).await;
    assert!(table.click("ann", "Delete the old one (GM)").await.unwrap().refused);
    table.click("gm", "Delete the old one (GM)").await.unwrap();
    assert!(!table.click("gm", "Delete it for good").await.unwrap().refused);
    assert_eq!(dm_reaches(&mut table).await, ["new"]);
    table.channel = "war".into();
    assert!(table.campaign().await.is_err());
}

#[tokio::test]
async fn a_campaign_that_was_played_since_its_export_goes_on() {
    let mut table = after(&[WAR, "gm: /campaign export\nbob: move Ford\nchannel new"]).await;
    let said = reply(&mut table, "gm", "/campaign import file:campaign.json").await;
    assert!(said.contains("only a copy") && said.contains("played since"), "{said}");
    assert_eq!(dm_reaches(&mut table).await, ["war"]);
}

#[tokio::test]
async fn whoever_else_holds_an_export_cannot_stop_a_campaign_or_take_its_dms() {
    for holder in ["eve", "bob"] {
        let import = format!(
            "gm: /campaign export\nchannel theirs\n{holder}: /campaign import file:campaign.json"
        );
        let mut table =
            after(&[WAR, &import, "channel war\nexpect campaign.status = running"]).await;
        assert_eq!(dm_reaches(&mut table).await, ["war"]);
        table.click("ann", "Send my DMs here").await.unwrap();
        assert_eq!(dm_reaches(&mut table).await, ["theirs"]);
    }
}

#[tokio::test]
async fn dms_reach_a_campaign_that_has_come_from_another_bot() {
    let mut other_bot = table().await;
    other_bot.files = after(&[WAR, "gm: /campaign export"]).await.files;
    play(&mut other_bot, "gm: /campaign import file:campaign.json").await;
    assert_eq!(dm_reaches(&mut other_bot).await, ["war"]);
}

#[tokio::test]
async fn a_lobby_moves_too_and_the_same_file_can_move_it_on() {
    let lobby = WAR.replace("gm: /campaign start", "");
    let again = "channel third\ngm: /campaign import file:campaign.json\ngm: /campaign start";
    let mut table = after(&[&lobby, MOVE, again]).await;
    assert_eq!(dm_reaches(&mut table).await, ["third"]);
}
