//! Text is cleaned and bounded whichever way it comes in, and whatever the first release stored.

use gunbai::ledger::{Export, MAX_EXPORT_BYTES, canonical, link, verify};
use gunbai::rules::Registry;
use gunbai::store::campaigns::{self, CampaignRow};
use gunbai::store::{Store, history};
use gunbai::terminal::{SCRIPT_START, Table};
use gunbai::text::{Span, channel, spans, unmarked};
use serde_json::{Value, json};

use crate::databases::Database;
use crate::support::{play, table};

const FORD: &str = include_str!("../scripts/referee/ford.toml");
/// A NUL, the key of the first words that anyone writes, and a mark of style.
const DIRT: &str = "\0\u{FDD0}0\u{FDD1}\u{FDD2}\u{FDD3}";
const DIRT_IN_TOML: &str = r"\u0000\uFDD00\uFDD1\uFDD2\uFDD3";
/// Stands in a scenario where a test will put dirt.
const SPOT: &str = "QQQ";

const LETTER: &str = "
    gm: /campaign create file:war.toml turn:24h
    ann: /join side:Prince
    amy: /join side:Prince
    bob: /join side:Lord
    gm: /campaign start
    ann: /letter to:amy text:We strike at dawn";

const ONLY_AMY_READS_IT: &str = "
    mark
    bob: /status
    bob: /map
    bob: /history turn:0
    wait 24h
    bob: /history
    expect amy sees We strike at dawn
    expect bob sees The Ford
    expect bob never sees dawn";

async fn with_letter(mut table: Table, scenario: &str) -> Table {
    table.files.insert("war.toml".into(), scenario.into());
    play(&mut table, LETTER).await;
    table
}

fn ford_with(dirt: &str) -> String {
    let leader = format!("\"Lord Kenshin{dirt}\"");
    FORD.replace("The Ford", &format!("The Ford{dirt}")).replace("\"Lord Kenshin\"", &leader)
}

fn soil(key: &str, value: &mut toml::Value) {
    match value {
        toml::Value::String(text) if ["name", "about", "text", "label"].contains(&key) => {
            *text += DIRT;
        }
        toml::Value::Array(items) => items.iter_mut().for_each(|item| soil(key, item)),
        toml::Value::Table(keys) => keys.iter_mut().for_each(|(key, item)| soil(key, item)),
        _ => {}
    }
}

#[test]
fn no_rule_set_keeps_a_scenarios_marks_or_loses_its_references() {
    let registry = Registry::standard();
    for scenario in registry.built_ins() {
        let mut file: toml::Value = toml::from_str(scenario.text).unwrap();
        soil("", &mut file);
        let (header, game) = registry.open(&toml::to_string(&file).unwrap()).unwrap();
        let (clean_header, clean_game) = registry.open(scenario.text).unwrap();
        assert_eq!((header.name, header.about), (clean_header.name, clean_header.about));
        let state = game.save().unwrap();
        assert!(unmarked(&state) == state && !state.contains(r"\u00"), "{}", scenario.name);
        assert_eq!(game.pieces().len(), clean_game.pieces().len(), "{}", scenario.name);
    }
}

#[test]
fn an_error_quotes_no_mark_and_little_of_the_file() {
    let town = format!(r"Ford{}\uFDD97\uFDDA", " ".repeat(50_000));
    let broken = [
        format!("\"a{DIRT_IN_TOML}\" = 1\n{FORD}"),
        FORD.replace("at = \"Camp\"", &format!("at = \"{town}\"")),
    ];
    for file in broken {
        let said = Registry::standard().open(&file).unwrap_err()[0].to_string();
        assert!(unmarked(&said) == said && said.len() < 1000, "{said}");
    }
}

#[tokio::test]
async fn a_scenario_cannot_show_a_player_the_enemys_letter() {
    let mut table = with_letter(table().await, &ford_with(DIRT_IN_TOML)).await;
    play(&mut table, ONLY_AMY_READS_IT).await;
    play(&mut table, "gm: /campaign end\ngm: /campaign export").await;
    verify(&exported(&table), &Registry::standard(), None).unwrap();
    play(&mut table, "gm: /campaign rematch\nexpect bob never sees dawn").await;
}

fn assert_no_flood(table: &Table) {
    let longest = table.said.iter().map(|said| said.text().len()).max().unwrap();
    assert!(longest < 30_000, "a message has {longest} bytes");
}

#[tokio::test]
async fn a_name_of_any_length_opens_and_floods_nothing() {
    let long = "x".repeat(240_000);
    let scenario = FORD
        .replace("\"The Ford\"", &format!("\"The Ford {long}\"\nabout = \"{long}\""))
        .replace("side = \"Prince\"", &format!("side = \"Prince\"\nshort = \"{long}a\""))
        .replace("side = \"Lord\"", &format!("side = \"Lord\"\nshort = \"{long}b\""));
    let mut table = with_letter(table().await, &scenario).await;
    play(&mut table, "bob: /status\nwait 24h\nbob: /history turn:0").await;
    assert_no_flood(&table);
    let (game, _) = table.referee.peek(table.campaign().await.unwrap()).await.unwrap();
    let state: Value = game.save().unwrap().parse().unwrap();
    let short = |id: usize| state["board"]["people"][id]["name"]["short"].as_str().unwrap();
    assert!(short(0) != short(1) && short(0).chars().count() == 100);
}

#[tokio::test]
async fn what_is_typed_is_cleaned_and_has_a_limit() {
    let mut table = with_letter(table().await, FORD).await;
    let typed = [
        format!("/gm post text:a{DIRT}b"),
        format!("/gm say as:a{DIRT}b text:Hello"),
        format!("/gm post text:{}", "é".repeat(6000)),
    ];
    for typed in typed {
        assert!(!table.say("gm", &typed).await.unwrap().refused);
    }
    play(&mut table, "expect bob sees a0b\nexpect bob never sees dawn").await;
    for typed in ["/letter to:amy text:", "move "] {
        let reply = table.say("ann", &format!("{typed}{}", "x".repeat(6001))).await.unwrap();
        assert!(reply.refused && reply.message.text.contains("at most 6000 characters"));
    }
}

/// JSON as the first release would have stored it, had its scenario had `dirt` at each [`SPOT`].
fn as_released(json: &str, dirt: &str, in_toml: &str) -> Value {
    let escaped = |text: &str| json!(text).to_string().trim_matches('"').to_owned();
    let dirt = if json.contains(r#""kind":"create""#) { in_toml } else { dirt };
    let mut value: Value = json.replace(SPOT, &escaped(dirt)).parse().unwrap();
    value.as_object_mut().unwrap().retain(|key, _| !["withheld", "sight"].contains(&key.as_str()));
    value
}

/// Rewrites the table's campaign as the first release would have stored it.
pub async fn store_as_released(table: &Table, dirt: &str, in_toml: &str) {
    let id = table.campaign().await.unwrap();
    let old = |json: &str| as_released(json, dirt, in_toml).to_string();
    let mut db = table.referee.store().write().await.unwrap();
    let row = campaigns::load(&mut db, id, true).await.unwrap().unwrap();
    let row = CampaignRow { desk: old(&row.desk), game: old(&row.game), ..row };
    campaigns::update(&mut db, &row).await.unwrap();
    for entry in history::entries(&mut db, id, 0..=u32::MAX).await.unwrap() {
        let query = sqlx::query("UPDATE entries SET body = $1 WHERE campaign = $2 AND number = $3");
        query.bind(old(&entry.body)).bind(id).bind(entry.number).execute(&mut *db).await.unwrap();
    }
    db.commit().await.unwrap();
}

#[tokio::test]
async fn a_campaign_that_was_stored_with_marks_leaks_nothing_and_has_its_rooms() {
    for database in Database::both() {
        let store = Store::open(&database.url).await.unwrap();
        let table = Table::over(store, Registry::standard(), SCRIPT_START, 0);
        let mut table = with_letter(table, &ford_with(SPOT)).await;
        store_as_released(&table, DIRT, DIRT_IN_TOML).await;

        let id = table.campaign().await.unwrap();
        let layout = table.referee.layout(id).await.unwrap().unwrap();
        assert_eq!(layout.name, "The Ford");
        let queued = json!({ "text": format!("The Ford{DIRT} begins") }).to_string();
        for script in [ONLY_AMY_READS_IT, "bob: /history turn:0\nexpect bob never sees dawn"] {
            let post = table.referee.open_post(id, &queued).await.unwrap();
            assert_eq!(unmarked(&post.text), "The Ford begins");
            play(&mut table, script).await;
        }
    }
}

#[tokio::test]
async fn a_campaign_that_was_stored_with_a_huge_name_floods_nothing() {
    let scenario = FORD.replace("The Ford", &format!("The Ford {SPOT}"));
    let mut table = with_letter(table().await, &scenario).await;
    let long = "x".repeat(900_000);
    store_as_released(&table, &long, &long).await;
    play(&mut table, ONLY_AMY_READS_IT).await;
    assert_no_flood(&table);
}

fn exported(table: &Table) -> Export {
    Export::read(&table.files["campaign.json"], MAX_EXPORT_BYTES).unwrap()
}

/// The export of a war with one letter on its way.
async fn export_of(scenario: &str) -> Export {
    let mut table = with_letter(table().await, scenario).await;
    play(&mut table, "gm: /campaign export").await;
    exported(&table)
}

/// Makes the chain fit its entries, and imports it.
async fn import(mut export: Export) -> Table {
    export.head.clear();
    for exported in &mut export.log {
        exported.hash = link(&export.head, &exported.salt, &canonical(exported.entry.clone()));
        export.head.clone_from(&exported.hash);
    }
    export.desk["head"] = json!(export.head);
    let mut table = table().await;
    table.files.insert("old.json".into(), export.write().unwrap().into());
    play(&mut table, "gm: /campaign import file:old.json\namy: /rest").await;
    table
}

#[tokio::test]
async fn an_old_export_with_marks_verifies_and_leaks_nothing() {
    let mut export = export_of(&ford_with(SPOT)).await;
    let entries = export.log.iter_mut().map(|link| &mut link.entry);
    for part in entries.chain([&mut export.desk, &mut export.game]) {
        *part = as_released(&part.to_string(), DIRT, DIRT_IN_TOML);
    }
    let mut table = import(export).await;
    assert!(!table.said.iter().any(|said| said.text().contains("dawn")));
    play(&mut table, ONLY_AMY_READS_IT).await;
    play(&mut table, "gm: /campaign end\ngm: /campaign export").await;
    assert!(verify(&exported(&table), &Registry::standard(), None).unwrap().replayed);
}

#[tokio::test]
async fn marks_that_no_scenario_explains_do_not_verify() {
    let mut export = export_of(FORD).await;
    export.game = export.game.to_string().replace("Hamlet", "Hamlet\u{FDD3}").parse().unwrap();
    verify(&export, &Registry::standard(), None).unwrap_err();
}

#[tokio::test]
async fn a_forged_import_makes_no_link_and_pulls_in_no_words() {
    let mut export = export_of(FORD).await;
    let key = |row: u32| format!("\u{FDD0}{row}\u{FDD1}\u{FDD2}");
    // Row 0 is the letter on its way, and row 1 would be the next that anyone writes.
    export.desk["name"] = json!(key(0) + &key(1));
    let line = format!("Forged {} {}", key(1), channel("7"));
    let event = json!({ "to": "All", "card": { "lines": [line] } });
    export.log.last_mut().unwrap().entry["events"] = json!([event]);
    let mut table = import(export).await;
    play(&mut table, "ann: /letter to:amy text:And again at dawn").await;
    let script = "
        bob: /status
        wait 24h
        bob: /history
        expect amy sees And again at dawn
        expect bob sees Forged
        expect bob never sees dawn";
    play(&mut table, script).await;
    let cards = table.said.iter().flat_map(|said| &said.message.cards);
    let texts = cards.flat_map(|card| card.lines.iter().chain([&card.title, &card.footer]));
    assert!(texts.flat_map(|text| spans(text)).all(|span| span != Span::Channel("7".into())));
}
