//! A ping in place of a DM gives nothing away.

use gunbai::terminal::Table;
use gunbai::text::plain;

use crate::support::{play, root, table};

/// Who could read each ping of ann's since `since`, with `None` for the whole channel.
fn readers(table: &Table, since: usize) -> Vec<Option<Vec<String>>> {
    let pings_ann = |ping: &String| plain(ping) == Table::person("ann").id;
    let pings = table.said[since..].iter().filter(|said| said.message.pings.iter().any(pings_ann));
    let players = |all: Vec<String>| all.into_iter().filter(|name| name != "gm").collect();
    pings.map(|said| said.readers.clone().map(players)).collect()
}

/// The pings for a turn, and then for a live duel, of a player who has turned DMs off.
async fn turn_and_duel(setup: &str) -> [Vec<Option<Vec<String>>>; 2] {
    let mut table = table().await;
    table.folder = root().join("tests/scripts/tsuke");
    let lobby = "gm: /campaign create file:ford.toml turn:24h
        gm: /campaign option name:fights value:live
        ann: /join side:Prince role:leader
        bob: /join side:Lord role:leader
        ann: /dms on:false";
    play(&mut table, &format!("{lobby}\n{setup}\ngm: /campaign start")).await;
    let (turn, since) = (readers(&table, 0), table.said.len());
    play(
        &mut table,
        "gm: /gm edit piece:Yotaro field:at value:Castle
        bob: /duel target:Yotaro
        gm: /gm close
        expect campaign.turn = 1",
    )
    .await;
    [turn, readers(&table, since)]
}

fn room(names: &[&str]) -> Vec<Option<Vec<String>>> {
    vec![Some(names.iter().map(|name| (*name).to_owned()).collect())]
}

#[tokio::test]
async fn a_secret_question_is_pinged_in_a_room_that_no_other_player_reads() {
    assert_eq!(turn_and_duel("").await, [room(&["ann"]), room(&["ann"])]);
}

#[tokio::test]
async fn a_secret_question_is_not_pinged_before_an_ally_who_knows_nothing_of_it() {
    assert_eq!(turn_and_duel("cat: /join side:Prince").await, [room(&["ann", "cat"]), vec![]]);
}

#[tokio::test]
async fn without_rooms_only_a_turn_is_pinged() {
    let pings = turn_and_duel("gm: /campaign option name:rooms value:dm").await;
    assert_eq!(pings, [vec![None], vec![]]);
}
