//! The referee's promises that a play script cannot state: repeats, late orders, outages, hostile
//! names.

use gunbai::referee::{Channel, Input, Origin, Outage};
use gunbai::report::{Attachment, Row};
use gunbai::rules::Registry;
use gunbai::rules::seam::Command;
use gunbai::terminal::Table;

use crate::support::{War, play, table};

const MINUTE: i64 = 60_000;
const LOBBY: &str =
    "gm: /campaign create file:ford.toml turn:15m\nann: /join side:Prince\nbob: /join side:Lord";

async fn started() -> Table {
    let mut table = table().await;
    play(&mut table, &format!("{LOBBY}\ngm: /campaign start")).await;
    table
}

async fn deadline(table: &Table) -> i64 {
    table.referee.next_deadline(table.campaign().await.unwrap()).await.unwrap().unwrap()
}

#[tokio::test]
async fn a_repeated_request_acts_once() {
    let mut table = started().await;
    let close = table.request("gm", table.origin("gm"), Input::Command(Command::new("gm close")));
    assert!(table.referee.handle(close.clone()).await.is_some_and(|reply| !reply.refused));
    assert_eq!(table.referee.handle(close).await, None);
    play(&mut table, "expect campaign.turn = 2").await;
}

#[tokio::test]
async fn a_late_order_is_never_carried_into_the_next_turn() {
    let mut table = started().await;
    let from = table.said.len();
    table.say("ann", "/orders").await.unwrap();
    let buttons: Vec<_> =
        table.said[from].controls().into_iter().filter(|(_, id)| !id.contains("|c|")).collect();
    let typed = table.request("ann", Origin::Dm, Input::Text("move Market".into()));
    table.wait(15 * MINUTE).await.unwrap();
    let reply = table.referee.handle(typed).await.unwrap();
    assert!(reply.refused && reply.message.text.contains("too late"));
    assert!(buttons.len() > 2);
    for (label, id) in buttons {
        let reply = table.press("ann", &id).await.unwrap();
        assert!(reply.refused && reply.message.text.contains("too late"), "{label}");
    }
    play(&mut table, "wait 15m\nexpect Yotaro.at = Camp").await;
}

#[tokio::test]
async fn an_outage_gives_its_time_back_once() {
    let mut table = started().await;
    let (id, was) = (table.campaign().await.unwrap(), deadline(&table).await);
    let outage = Outage { from: was - 4 * MINUTE, to: was + 6 * MINUTE };
    table.referee.rehearsal().unwrap().run_to(outage.to);
    for _ in 0..2 {
        table.referee.tick(&[(id, vec![outage])]).await.unwrap();
        assert_eq!(deadline(&table).await, was + 10 * MINUTE);
    }
    table.settle().await.unwrap();
    play(&mut table, "expect campaign.turn = 1\nexpect bob sees 10m are given back").await;
    table.referee.rehearsal().unwrap().run_to(was + 10 * MINUTE);
    table.referee.tick(&[(id, vec![outage])]).await.unwrap();
    play(&mut table, "expect campaign.turn = 2").await;
}

#[tokio::test]
async fn a_campaign_that_cannot_be_opened_holds_up_no_other() {
    let mut table = started().await;
    let broken = table.campaign().await.unwrap();
    play(&mut table, &format!("channel second\n{LOBBY}\ngm: /campaign start")).await;
    let mut tx = table.referee.store().write().await.unwrap();
    sqlx::query("UPDATE campaigns SET game = '{}' WHERE id = $1")
        .bind(broken)
        .execute(&mut *tx)
        .await
        .unwrap();
    tx.commit().await.unwrap();
    play(
        &mut table,
        "wait 15m\nexpect campaign.turn = 2\nchannel war\nann: /status\nexpect refused\nexpect ann sees fault",
    )
    .await;
}

#[tokio::test]
async fn a_missing_permission_is_named_before_anything_is_made() {
    let mut table = table().await;
    let origin = |may_host, post: &[&str], rooms: &[&str]| {
        let names = |names: &[&str]| names.iter().map(|name| name.to_string()).collect();
        let (guild, id) = ("table".into(), "war".into());
        Origin::Channel(Channel {
            guild,
            id,
            may_host,
            lacks_to_post: names(post),
            lacks_for_rooms: names(rooms),
        })
    };
    let create = || Input::Command(Command::new("campaign create").with("scenario", "tsuke"));
    for (origin, named) in [
        (origin(false, &[], &[]), "Manage Server"),
        (origin(true, &["Embed Links"], &[]), "Embed Links"),
        (Origin::Dm, "server's channel"),
    ] {
        let reply = table.send("gm", origin, create()).await.unwrap();
        assert!(reply.refused && reply.message.text.contains(named), "{reply:?}");
    }
    play(&mut table, LOBBY).await;
    let reply = table
        .send(
            "gm",
            origin(true, &[], &["Manage Roles"]),
            Input::Command(Command::new("campaign start")),
        )
        .await
        .unwrap();
    assert!(reply.refused && reply.message.text.contains("Manage Roles"));
    play(&mut table, "expect campaign.status = lobby").await;
}

#[tokio::test]
async fn the_start_names_a_seated_administrator() {
    let mut table = table().await;
    play(&mut table, LOBBY).await;
    let mut join = table.request(
        "cat",
        table.origin("cat"),
        Input::Command(Command::new("join").with("side", "Lord")),
    );
    join.person.admin = Some(true);
    assert!(!table.referee.handle(join).await.unwrap().refused);
    play(&mut table, "gm: /campaign start\nexpect ann sees to an Administrator, and so to cat")
        .await;
}

#[tokio::test]
async fn hostile_names_stay_text_in_maps_and_the_chronicle() {
    let name = format!("<script>**x**&\"@everyone{}", "🦀".repeat(100));
    for scenario in ["tsuke", "gor-field"] {
        let mut war = War::start(table().await, scenario, &name, 3).await;
        play(&mut war.table, &format!("gm: /gm say as:{name} text:{name}")).await;
        war.run(10).await;
        war.finish().await;
        let attachments = war.table.said.iter().rev().flat_map(|said| &said.message.attachments);
        let mut pages = 0;
        for attachment in
            attachments.filter(|one| !matches!(one, Attachment::Animation { .. })).take(4)
        {
            let file = war.table.referee.render(attachment).await.unwrap();
            if file.name.ends_with(".html") {
                let page = String::from_utf8(file.bytes).unwrap();
                assert!(page.contains("&lt;script&gt;**x**") && !page.contains("<script"));
                pages += 1;
            }
        }
        assert_eq!(pages, 1);
    }
}

#[tokio::test]
async fn every_message_fits_five_rows_with_ids_of_its_own() {
    for scenario in Registry::standard().built_ins() {
        let mut war = War::start(table().await, scenario.name, "ann", 4).await;
        war.run(15).await;
        for said in &war.table.said {
            let fits = |row: &Row| match row {
                Row::Buttons(buttons) => (1..=5).contains(&buttons.len()),
                Row::Menu(menu) => (1..=25).contains(&menu.items.len()),
            };
            let mut ids: Vec<String> = said.controls().into_iter().map(|(_, id)| id).collect();
            ids.sort();
            assert!(said.message.rows.len() <= 5 && said.message.rows.iter().all(fits), "{said:?}");
            assert!(
                ids.iter().all(|id| id.len() <= 90)
                    && ids.windows(2).all(|pair| pair[0] != pair[1]),
                "{said:?}"
            );
        }
    }
}
