//! Every built-in scenario, made a GM's own through the forms alone.

use gunbai::ledger::{Export, ExportedEntry, replay, verify};
use gunbai::rules::Registry;
use gunbai::rules::dice::FastRng;
use gunbai::rules::seam::{Game, Viewer};
use gunbai::terminal::Table;
use gunbai::text::plain;

use crate::support::{War, play, table};

/// The id of each form in the menu.
async fn forms(table: &mut Table) -> Vec<String> {
    table.say("gm", "/campaign world").await.unwrap();
    let controls = table.said.last().unwrap().controls().into_iter().map(|(_, id)| id);
    controls.filter(|id| id.contains("part:") && !id.contains("part:war")).collect()
}

/// Gives a new name to everything that has a line, and returns the old names that have a capital.
async fn rename_all(table: &mut Table) -> Vec<String> {
    let mut old = Vec::new();
    play(table, "gm: /campaign world name:A War of Her Own").await;
    // The forms are paged by the length of their texts, which changes, so this goes round until done.
    loop {
        let before = old.len();
        for id in forms(table).await {
            let Some(form) = table.press("gm", &id).await.unwrap().form else { continue };
            let lines = |name: &str| {
                let text = form.boxes.iter().find(|it| it.name == name)?.value.as_deref()?;
                let label = |line: &str| line.split_once(" =").unwrap().0.to_owned();
                Some(text.lines().map(label).filter(|it| !it.starts_with("Zq")).collect::<Vec<_>>())
            };
            let mut typed = String::new();
            for (name, value) in [("names", ""), ("pronouns", "she"), ("colours", "purple")] {
                let Some(labels) = lines(name).filter(|labels| !labels.is_empty()) else {
                    continue;
                };
                typed += &format!(" {name}:");
                for label in labels {
                    let letters =
                        [old.len() / 26, old.len() % 26].map(|n| (b'a' + n as u8) as char);
                    let fresh = format!("Zq{}{}o", letters[0], letters[1]);
                    typed +=
                        &format!("{label} = {}\n", if value.is_empty() { &fresh } else { value });
                    old.extend(value.is_empty().then_some(label));
                }
            }
            if !typed.is_empty() {
                let reply = table.fill("gm", typed.trim_start()).await.unwrap();
                assert!(!reply.refused, "{id}: {}", reply.message.text);
            }
        }
        if old.len() == before {
            old.retain(|name| name.starts_with(char::is_uppercase));
            return old;
        }
    }
}

fn assert_lacks(text: &str, old: &[String], what: &str) {
    for line in plain(text).lines() {
        let spaced =
            |text: &str| format!(" {} ", text.replace(|c: char| !c.is_alphanumeric(), " "));
        let found = old.iter().find(|name| spaced(line).contains(&spaced(name)));
        assert_eq!(found, None, "{what}: {line}");
    }
}

/// All that a game shows its GM.
fn shown(game: &dyn Game) -> String {
    let view = game.sight(Viewer::Gm);
    let mut all = game.summary();
    all.extend(game.sides().into_iter().map(|side| side.name));
    all.extend(game.pieces().into_iter().map(|piece| piece.name));
    all.extend(
        game.rooms().into_iter().flat_map(|room| room.badges.into_iter().chain([room.topic])),
    );
    all.extend(view.primer().unwrap_or_default());
    all.extend(view.map(None).into_iter().flat_map(|map| [map.svg, map.caption]));
    for card in view.status() {
        all.extend(card.fields.into_iter().flat_map(<[String; 2]>::from).chain(card.lines));
    }
    all.join("\n")
}

#[tokio::test]
async fn a_world_that_is_renamed_whole_is_played_replayed_and_fetched_with_no_old_name() {
    let registry = Registry::standard();
    for scenario in registry.built_ins() {
        let (mut table, name) = (table().await, scenario.name);
        play(&mut table, &format!("gm: /campaign create scenario:{name}")).await;
        play(&mut table, "gm: /campaign option name:idle_turns value:0").await;
        let lineup = registry.open(scenario.text).unwrap().1.lineup();
        let people: Vec<String> = (0..lineup.len().min(10)).map(|n| format!("p{n}")).collect();
        for (who, (side, role)) in people.iter().zip(lineup) {
            play(&mut table, &format!("{who}: /join side:#{} role:{role}", side.0)).await;
        }
        let old = rename_all(&mut table).await;
        assert!(old.len() >= 7, "{name}: {old:?}");

        let from = table.said.len();
        play(&mut table, "gm: /campaign start").await;
        let mut war = War { table, people, rng: FastRng::new(1) };
        war.run(60).await;
        let (game, seated) =
            war.table.referee.peek(war.table.campaign().await.unwrap()).await.unwrap();
        assert_eq!(seated.len(), war.people.len(), "{name}");
        assert!(game.sides().iter().all(|side| side.colour == 0x7B2D8E), "{name}");
        assert_lacks(&shown(game.as_ref()), &old, name);
        let export: Export = serde_json::from_slice(&war.finish().await).unwrap();
        for said in &war.table.said[from..] {
            assert_lacks(&said.text(), &old, name);
            said.controls().iter().for_each(|(label, _)| assert_lacks(label, &old, name));
        }
        assert!(verify(&export, &registry, None).unwrap().replayed, "{name}");
        let entry = |logged: &ExportedEntry| serde_json::from_value(logged.entry.clone()).unwrap();
        let entries: Vec<_> = export.log.iter().map(entry).collect();
        let replayed = replay(&registry, &entries, |_, _| {}).unwrap();
        assert_eq!(replayed.sides(), game.sides(), "{name}");

        war.table.files.clear();
        play(&mut war.table, "gm: /campaign scenario").await;
        let fetched = String::from_utf8(war.table.files.pop_first().unwrap().1).unwrap();
        let (header, opened) = registry.open(&fetched).unwrap();
        assert_eq!((&header.name[..], header.options.idle_turns), ("A War of Her Own", 0));
        assert_lacks(&format!("{}\n{}", header.about, shown(opened.as_ref())), &old, name);

        play(&mut war.table, "gm: /campaign rematch").await;
        let (again, _) = war.table.referee.peek(war.table.campaign().await.unwrap()).await.unwrap();
        assert_eq!(again.save().unwrap(), opened.save().unwrap(), "{name}");
    }
}
