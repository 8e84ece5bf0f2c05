//! The chronicle tells a war as a story, and people's prose stays text in it and in posts.

use gunbai::ledger::{Export, MAX_EXPORT_BYTES, verify};
use gunbai::report::Attachment;
use gunbai::rules::Registry;
use gunbai::terminal::Table;

use crate::support::{War, play, root, table};

const FORD: &str = "
    gm: /campaign create file:ford.toml turn:24h
    ann: /join side:Prince
    amy: /join side:Prince role:retainer
    bob: /join side:Lord
    gm: /campaign start";

async fn page(table: &Table) -> String {
    let chronicle = Attachment::Chronicle { campaign: table.campaign().await.unwrap() };
    String::from_utf8(table.referee.render(&chronicle).await.unwrap().bytes).unwrap()
}

fn between<'a>(page: &'a str, start: &str, end: &str) -> &'a str {
    let rest = page.split_once(start).map_or("", |(_, rest)| rest);
    rest.split(end).next().unwrap()
}

/// What the first screen says under a heading, without tags.
fn overview(page: &str, heading: &str) -> String {
    let part = between(between(page, "id=\"war\"", "</section>"), heading, "<h3");
    part.split('<').filter_map(|it| Some(it.split_once('>')?.1)).collect()
}

/// Plays a rule set's script up to the first line that starts with `until`, then `more`, and ends it.
async fn page_of(script: &str, until: &str, more: &str) -> String {
    let (mut table, path) = (table().await, root().join("tests/scripts").join(script));
    table.folder = path.parent().unwrap().to_owned();
    let script = std::fs::read_to_string(path).unwrap();
    let (start, _) = script.split_once(&format!("\n{until}")).unwrap();
    play(&mut table, &format!("{start}\n{more}\ngm: /campaign end")).await;
    page(&table).await
}

#[tokio::test]
async fn each_games_own_betrayals_are_on_the_first_screen_unless_they_were_undone() {
    for (script, until, more, told) in [
        ("tsuke/allies.play", "expect Baba.side = Prince", "", "lures"),
        ("gor/defection.play", "expect ben.side = Ar", "", "defects to Ar"),
        ("skyrim/alliance.play", "bob: /skyrim break", "bob: /skyrim break", "ends its alliance"),
    ] {
        assert!(
            overview(&page_of(script, until, more).await, "Betrayals").contains(told),
            "{script}"
        );
    }
    let undone = page_of("gor/defection.play", "expect ben.side = Ar", "gm: /gm undo").await;
    assert!(undone.contains("defects to Ar") && !undone.contains("Betrayal"));
}

#[tokio::test]
async fn every_game_has_a_tide_and_every_link_leads_somewhere() {
    for scenario in ["tsuke", "gor-field", "rokugan", "skyrim-duel", "roses"] {
        let mut war = War::start(table().await, scenario, "ann", 5).await;
        play(&mut war.table, &"gm: /gm close\n".repeat(4)).await;
        war.run(20).await;
        war.finish().await;
        let page = page(&war.table).await;
        assert!(page.contains("<polyline") && page.contains("The full log"), "{scenario}");
        for link in page.split(" href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            let target = format!("id=\"{}\"", link.strip_prefix('#').unwrap());
            assert_eq!(page.matches(&target).count(), 1, "{scenario}: {link}");
        }
    }
}

#[tokio::test]
async fn speech_is_told_once_and_is_no_best_line_once_it_is_erased() {
    let mut table = table().await;
    let talk = "
        ann: /say text:I have buried two lords already.
        amy: /say text:Then you will need no **lessons** from me.
        gm: /campaign end";
    play(&mut table, &format!("{FORD}{talk}")).await;
    let before = page(&table).await;
    assert_eq!(before.matches("no <b>lessons</b> from").count(), 1);
    assert_eq!(before.matches("<div class=\"scene\">").count(), 1);
    assert!(!before.contains("card tale"));
    assert!(overview(&before, "The best lines").contains("buried two lords"));
    play(&mut table, "ann: /forget-me").await;
    let after = page(&table).await;
    let best = overview(&after, "The best lines");
    assert!(!after.contains("buried") && best.contains("lessons") && !best.contains("erased"));
}

#[tokio::test]
async fn a_late_epilogue_and_last_words_get_in_and_move_with_the_war() {
    let mut table = table().await;
    let afterwards = "
        gm: /gm close
        gm: /campaign end epilogue:A first draft.
        gm: /campaign epilogue text:And the **rice** grew.
        ann: /campaign farewell text:Wait for me.
        ann: /campaign farewell text:Do not *wait*.
        gm: /campaign export";
    play(&mut table, &format!("{FORD}{afterwards}")).await;
    let export = Export::read(&table.files["campaign.json"], MAX_EXPORT_BYTES).unwrap();
    assert!(verify(&export, &Registry::standard(), None).unwrap().replayed);
    for script in ["", "channel second\ngm: /campaign import file:campaign.json"] {
        play(&mut table, script).await;
        let page = page(&table).await;
        let after = between(&page, "id=\"after\"", "</main>");
        assert!(after.contains("the <b>rice</b> grew") && after.contains("not <i>wait</i>"));
        assert!(!after.contains("first draft") && !after.contains("Wait for me"));
        assert!(page.contains("<h3>The end</h3>"));
    }
}

#[tokio::test]
async fn hostile_prose_stays_text() {
    let words = "**Hi** <script>alert(1)</script> <img src=x onerror=alert(2)> @everyone \
                 [free gold](https://evil.example/x)";
    let mut table = table().await;
    play(&mut table, FORD).await;
    for command in [
        "gm: /gm post text",
        "gm: /gm post day:2 text",
        "gm: /gm say as:<b>Ferryman text",
        "ann: /say text",
        "ann: /letter to:bob text",
        "ann: /treaty with:Lord terms",
    ] {
        play(&mut table, &format!("{command}:{words}")).await;
    }
    let end = format!("gm: /gm close\ngm: /campaign end epilogue:{words}");
    play(&mut table, &format!("{end}\nann: /campaign farewell text:{words}")).await;
    let page = page(&table).await;
    let shown = "<b>Hi</b> &lt;script&gt;alert(1)&lt;/script&gt; &lt;img src=x onerror=alert(2)&gt; \
                 @everyone free gold (https://evil.example/x)";
    assert!(page.matches(shown).count() >= 8, "{}", page.matches(shown).count());
    for tag in page.split('<').filter_map(|rest| Some(rest.split_once('>')?.0)) {
        assert!(
            ["script", "onerror", "evil"]
                .iter()
                .all(|it| !tag.contains(it) || tag.contains("base64,")),
            "{tag}"
        );
    }
}

#[tokio::test]
async fn a_scenarios_own_prose_stays_in_the_folded_log() {
    let mut war = War::start(table().await, "tsuke", "ann", 1).await;
    play(&mut war.table, "gm: /gm close\ngm: /campaign end").await;
    let page = page(&war.table).await;
    assert!(page.contains("your advisor") && !page.contains("card tale"));
    assert!(page.contains("<div class=\"opening\">"));
}
