//! Every play script holds, and together they cite every numbered rule.

use gunbai::rules::Registry;
use gunbai::table::run_script;
use gunbai::text::decode;

use crate::support::{files, table};

#[tokio::test]
async fn every_script_holds() {
    let mut failures = Vec::new();
    for path in files("tests/scripts", "play") {
        let mut table = table().await;
        table.folder = path.parent().unwrap().to_owned();
        let script = decode(&std::fs::read(&path).unwrap()).unwrap();
        if let Err(error) = run_script(&mut table, &script, async |_, _| {}).await {
            failures.push(format!("{}: {error}", path.display()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_numbered_rule_is_cited_by_a_script() {
    for info in Registry::standard().infos() {
        let scripts = files(&format!("tests/scripts/{}", info.name), "play");
        let text: String =
            scripts.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
        let comments = text.lines().filter(|line| line.trim_start().starts_with('#'));
        let cited: Vec<&str> =
            comments.flat_map(|line| line.split(|c: char| !c.is_alphanumeric())).collect();
        let bold = info
            .rulebook
            .lines()
            .filter_map(|line| Some(line.strip_prefix("- **")?.split_once("**")?.0));
        let rules: Vec<&str> =
            bold.filter(|word| word.get(1..).is_some_and(|n| n.parse::<u8>().is_ok())).collect();
        let missing: Vec<_> = rules.iter().filter(|rule| !cited.contains(rule)).collect();
        assert!(rules.len() > 20, "{} numbers only {} rules", info.name, rules.len());
        assert!(missing.is_empty(), "no script of {} cites {missing:?}", info.name);
    }
}

#[tokio::test]
async fn a_failure_names_its_line_and_what_was_found() {
    let start = "gm: /campaign create scenario:gor-field\n";
    let cases = [
        ("expect campaign.turn = 4", "line 2: expected campaign.turn = 4, found 0"),
        (
            "ann: /gm close",
            "line 2: expected it to be taken, but it was refused: ⚠️ Only the GM can do that. Ask gm.",
        ),
        ("ann: /help\nexpect refused", "line 3: expected a refusal, but the command was taken"),
        (
            "dice 3\nexpect dice used",
            "line 3: expected all set dice to be used, found left over: 3",
        ),
        (
            "expect ann sees unicorns",
            "line 2: expected ann to see \"unicorns\", found it in nothing that they can read",
        ),
        ("cards 1X", "line 2: expected a card such as AS, 10H or RJ, found \"1X\""),
    ];
    for (lines, message) in cases {
        let error = run_script(&mut table().await, &format!("{start}{lines}"), async |_, _| {})
            .await
            .unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}
