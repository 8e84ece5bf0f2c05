//! The script language, and that the scripts in `tests/scripts` test every numbered rule.

use gunbai::rules::Registry;
use gunbai::terminal::run_script;

use crate::support::{files, table};

fn is_rule_number(word: &str) -> bool {
    word.strip_prefix(char::is_uppercase).is_some_and(|number| number.parse::<u8>().is_ok())
}

/// The rules that a script's comments name, where an `expect` follows before the next comment.
fn tested_rules(script: &str) -> Vec<String> {
    let (mut tested, mut named, mut in_comment) = (Vec::new(), Vec::new(), false);
    for line in script.lines().map(str::trim) {
        if line.starts_with('#') {
            // The heading speaks of the whole script, and any other comment of the lines below it.
            if !in_comment && !tested.is_empty() {
                named.clear();
            }
            let words = line.split(|c: char| !c.is_alphanumeric());
            named.extend(words.filter(|word| is_rule_number(word)).map(str::to_owned));
        } else if line.starts_with("expect ") {
            tested.append(&mut named);
        }
        in_comment = line.starts_with('#');
    }
    tested
}

#[test]
fn every_numbered_rule_is_tested_by_a_script() {
    for info in Registry::standard().infos() {
        let scripts = files(&format!("tests/scripts/{}", info.name), "play").into_iter();
        let tested: Vec<String> = scripts
            .flat_map(|path| tested_rules(&std::fs::read_to_string(path).unwrap()))
            .collect();
        let bold = info
            .rulebook
            .lines()
            .filter_map(|line| Some(line.strip_prefix("- **")?.split_once("**")?.0));
        let mut rules: Vec<&str> = bold.filter(|word| is_rule_number(word)).collect();
        assert!(!rules.is_empty(), "the rulebook of {} numbers no rule", info.name);
        rules.retain(|rule| tested.iter().all(|tested| tested != rule));
        assert!(rules.is_empty(), "no script of {} tests {rules:?}", info.name);
    }
}

#[test]
fn a_comment_alone_tests_no_rule() {
    let script =
        "# T1\nann: /rest\nexpect dice used\n# T2\nann: /rest\n# T3\nexpect dice used\n# T4";
    assert_eq!(tested_rules(script), ["T1", "T3"]);
}

#[tokio::test]
async fn a_refusal_is_expected_by_its_words() {
    let script = "gm: /campaign create scenario:gor-field
        gm: /campaign start
        expect refused has no ubar
        gm: /campaign start
        expect refused G1
        gm: /campaign start
        expect refused
        gm: /gm clsoe
        expect refused There is no command";
    assert_eq!(run_script(&mut table().await, script, async |_, _| {}).await, Ok(()));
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
