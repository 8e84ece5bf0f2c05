//! The manual cannot drift: its reference is made from the command table, and its examples are run.

use gunbai::referee::commands;
use gunbai::rules::Registry;
use gunbai::rules::seam::Who;

use crate::support::{War, files, play, root, table};

fn pages() -> Vec<(std::path::PathBuf, String)> {
    let paths = files("docs", "md").into_iter().chain([root().join("README.md")]);
    paths
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")))
        .collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n"))
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .collect()
}

fn reference(registry: &Registry) -> String {
    let mut page = "# Commands\n\nOptions in [brackets] may be left out. `/help topic:` shows the same in Discord.\n\
        This page is made from the command table: `GUNBAI_BLESS=1 cargo test docs` writes it anew.\n"
        .to_owned();
    for family in commands::families(registry) {
        let heading = family
            .name
            .map_or(family.about.to_owned(), |name| format!("/{name}: {}", family.about));
        page += &format!("\n## {heading}\n\n| Command | Who | Does |\n| --- | --- | --- |\n");
        let shared = family.rules.iter().flat_map(|info| info.shared).filter_map(|shared| {
            let verb = commands::shared(shared.verb)?;
            let path = if verb.who == Who::Gm {
                format!("gm {}", verb.name)
            } else {
                verb.name.to_owned()
            };
            Some((
                commands::usage(&path, verb, |option| shared.options.contains(&option)),
                verb.who,
                shared.about,
            ))
        });
        let own = family.verbs.iter().map(|verb| {
            (commands::usage(&family.path(verb), verb, |_| true), verb.who, verb.about)
        });
        for (usage, who, about) in shared.chain(own) {
            let who = match who {
                Who::Anyone => "anyone",
                Who::Player => "player",
                Who::Gm => "GM",
                Who::PlayerOrGm => "player or GM",
            };
            page += &format!("| `{usage}` | {who} | {about} |\n");
        }
    }
    page
}

#[test]
fn the_command_reference_is_the_command_table() {
    let (path, wanted) = (root().join("docs/commands.md"), reference(&Registry::standard()));
    if std::env::var_os("GUNBAI_BLESS").is_some() {
        std::fs::write(&path, &wanted).unwrap();
    }
    let found = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(found == wanted, "docs/commands.md is out of date: run GUNBAI_BLESS=1 cargo test docs");
}

#[test]
fn every_command_and_link_in_the_manual_exists() {
    let registry = Registry::standard();
    let families = commands::families(&registry);
    for (path, page) in pages() {
        for quoted in page.split("`/").skip(1).filter_map(|rest| rest.split('`').next()) {
            let words: Vec<&str> = quoted.split_whitespace().take(2).collect();
            if let ([first, second], true) =
                (&words[..], families.iter().any(|family| family.name == words.first().copied()))
            {
                assert!(
                    commands::find(&registry, &format!("{first} {second}")).is_some(),
                    "{}: /{quoted}",
                    path.display()
                );
            }
        }
        for link in page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.contains("://"))
        {
            assert!(path.parent().unwrap().join(link).exists(), "{}: {link}", path.display());
        }
    }
}

#[tokio::test]
async fn every_example_in_the_manual_runs() {
    let (mut scenarios, mut scripts) = (0, 0);
    for (path, page) in pages() {
        let own: Vec<&str> = blocks(&page, "toml")
            .into_iter()
            .filter(|block| block.contains("\nrules = "))
            .collect();
        for scenario in &own {
            assert_eq!(Registry::standard().open(scenario).err(), None, "{}", path.display());
            scenarios += 1;
        }
        for script in blocks(&page, "play") {
            let mut table = table().await;
            table.files.extend(
                own.first()
                    .map(|scenario| ("my-war.toml".to_owned(), scenario.as_bytes().to_vec())),
            );
            play(&mut table, script).await;
            scripts += 1;
        }
    }
    assert!(scenarios >= 6 && scripts >= 2, "{scenarios} scenarios and {scripts} scripts");
}

#[tokio::test]
#[ignore = "needs python3; .ci/run runs it"]
async fn the_python_in_the_manual_checks_a_real_export() {
    let mut war = War::start(table().await, "tsuke", "ann", 0).await;
    war.run(20).await;
    war.table.say("gm", "/gm undo").await.unwrap();
    war.run(20).await;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("campaign.json"), war.finish().await).unwrap();
    let page = std::fs::read_to_string(root().join("docs/dice.md")).unwrap().replace("\r\n", "\n");
    let program = blocks(&page, "python").concat();
    let mut python = std::process::Command::new("python3");
    let run = python.args(["-c", &program]).current_dir(folder.path()).output();
    let run = run.expect("this test needs python3");
    let is_valid = run.status.success() && run.stdout.starts_with(b"valid");
    assert!(is_valid, "{}", String::from_utf8_lossy(&run.stderr));
}
