//! A tsuke war in a world of the GM's own, with her own words in it.

use gunbai::ledger::{Export, MAX_EXPORT_BYTES, verify};
use gunbai::rules::Registry;
use gunbai::rules::dice::FastRng;
use gunbai::terminal::Table;

use crate::support::{War, play, root, table};

const OLD_WORDS: [&str; 15] = [
    "Prince",
    "princes",
    "Lord",
    "lords",
    "Shogun",
    "Tsuke",
    "province",
    "bodyguard",
    "samurai",
    "Samurai",
    "he",
    "him",
    "his",
    "He",
    "His",
];

async fn in_the_marches(seed: u64, fights: &str) -> War {
    let mut table = table().await;
    table.folder = root().join("tests/scripts/tsuke");
    let script = format!(
        "gm: /campaign create file:marches.toml
         gm: /campaign option name:idle_turns value:0
         gm: /campaign option name:fights value:{fights}
         ann: /join side:Princess role:leader
         bob: /join side:Ravens role:leader
         gm: /gm computer side:Princess role:retainer
         cat: /join side:Ravens role:retainer
         gm: /campaign start"
    );
    play(&mut table, &script).await;
    War { table, people: Vec::new(), rng: FastRng::new(seed) }
}

/// All that was said and offered, but for the choice of pronouns itself.
fn everything(table: &Table) -> String {
    let labels = table.said.iter().flat_map(|said| said.controls()).map(|(label, _)| label);
    let all = table.said.iter().map(|said| said.text()).chain(labels).collect::<Vec<_>>();
    all.join("\n").replace("He/him", "")
}

#[tokio::test]
async fn a_reskinned_war_has_none_of_the_old_names_or_pronouns() {
    let mut all = String::new();
    for (seed, fights) in (0..6).zip(["auto", "live"].into_iter().cycle()) {
        let mut war = in_the_marches(seed, fights).await;
        let people = ["ann", "bob", "cat"];
        if seed > 1 {
            play(&mut war.table, "ann: attack Highkeep\nbob: attack Barrow").await;
        }
        while war.field("campaign", "status").await != "ended" {
            for who in people.into_iter().skip(if seed > 1 { 2 } else { 0 }) {
                for command in ["/status", "/help", "/odds", "/map", "/orders"] {
                    war.table.say(who, command).await.unwrap();
                }
                let mut orders = war.table.said.last().unwrap().controls();
                orders.retain(|(_, id)| id.contains("|o|"));
                if let Some((_, id)) = war.rng.choose(&orders) {
                    war.table.press(who, id).await.unwrap();
                }
            }
            war.table.say("gm", "/status").await.unwrap();
            war.table.say("gm", "/gm close").await.unwrap();
        }
        all += &everything(&war.table);
    }
    for line in all.lines() {
        let mut words = line.split(|c: char| !c.is_alphabetic());
        assert!(!words.any(|word| OLD_WORDS.contains(&word)), "{line}");
    }
    for wanted in ["towns she needs", "Battle at", "Empress", "Vesper's troops", "outrider"] {
        assert!(all.contains(wanted), "nothing said {wanted}");
    }
}

#[tokio::test]
async fn a_bargain_and_rewritten_texts_are_erased_and_the_war_still_verifies() {
    let mut war = in_the_marches(0, "auto").await;
    let script = "ann: move Croft
        gm: /gm close
        gm: /gm edit piece:Goody field:price value:3 gold
        gm: /gm edit piece:Goody field:favour value:Medlar jelly
        gm: /gm edit piece:Croft field:text value:Medlars ripen here.
        ann: /tsuke talk words:Quince jam. gold:1 promise:Quince trees
        gm: /tsuke voice words:Medlars. gold:2 promise:Medlar trees
        ann: /tsuke talk words:Quinces again. promise:Quince pie
        gm: /tsuke accept
        expect Goody Ash.side = Princess
        ann: /forget-me";
    play(&mut war.table, script).await;
    let export = war.finish().await;
    let text = String::from_utf8_lossy(&export);
    assert!(text.contains("Medlar") && !text.contains("Quince"));
    play(&mut war.table, "gm: /forget-me\nbob: /campaign export").await;
    let bare = &war.table.files["campaign.json"];
    assert!(!String::from_utf8_lossy(bare).contains("Medlar"));
    for bytes in [&export, bare] {
        verify(&Export::read(bytes, MAX_EXPORT_BYTES).unwrap(), &Registry::standard(), None)
            .unwrap();
    }
}

#[test]
fn a_worlds_faults_come_with_their_lines() {
    let marches = std::fs::read_to_string(root().join("tests/scripts/tsuke/marches.toml")).unwrap();
    for (old, new, cause) in [
        ("\"#222222\"", "\"#22222\"", "not a colour"),
        ("name = \"The Ravens\"", "name = \"PRINCESS\"", "Both sides are called"),
        ("realm =", "kingdom =", "no title called \"kingdom\""),
        ("\"yeoman\"", "\"\"", "empty or too long"),
        ("pronouns = \"they\"", "pronouns = \"xyz\"", "he, she or they"),
        ("days = 8", "healing = \"1d\"", "dice such as 2d6+1"),
        ("days = 8", "loser_deals = \"1 2 3\"", "ten numbers"),
    ] {
        let line = marches.lines().position(|line| line.contains(old)).unwrap() + 1;
        let faults = Registry::standard().open(&marches.replace(old, new)).err().unwrap();
        let is_it =
            |fault: &String| fault.starts_with(&format!("Line {line}:")) && fault.contains(cause);
        let faults: Vec<String> = faults.iter().map(ToString::to_string).collect();
        assert!(faults.iter().any(is_it), "{cause}: {faults:?}");
    }
}
