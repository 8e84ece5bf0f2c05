//! The boundaries that docs/architecture.md draws.

use gunbai::rules::Registry;

use crate::support::{files, root};

/// Each file's code, without comments and without its unit tests.
fn code_in(folder: &str) -> Vec<(String, String)> {
    let sources =
        files(folder, "rs").into_iter().filter(|path| !path.to_string_lossy().contains("tests"));
    let code = |path: std::path::PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        (
            path.strip_prefix(root()).unwrap().display().to_string().replace('\\', "/"),
            lines.collect::<Vec<_>>().join("\n"),
        )
    };
    sources.map(code).collect()
}

fn assert_lacks(folder: &str, banned: &[&str]) {
    for (path, code) in code_in(folder) {
        let found: Vec<_> = banned.iter().filter(|word| code.contains(**word)).collect();
        assert!(found.is_empty(), "{path} uses {found:?}");
    }
}

#[test]
fn the_rules_know_no_discord_database_runtime_or_clock() {
    let outside = [
        "serenity::",
        "poise::",
        "sqlx::",
        "tokio::",
        "chrono::",
        "chrono_tz::",
        "std::time",
        "std::fs",
        "std::env",
        "rand::random",
        "rand::rng(",
    ];
    let above = [
        "crate::referee",
        "crate::store",
        "crate::discord",
        "crate::terminal",
        "crate::ledger",
        "crate::report",
    ];
    for folder in ["src/rules", "src/text"] {
        assert_lacks(folder, &outside);
        assert_lacks(folder, &above);
    }
}

#[test]
fn only_the_discord_front_end_knows_discord() {
    for folder in
        ["src/referee", "src/ledger", "src/report", "src/store", "src/terminal", "src/paint"]
    {
        assert_lacks(folder, &["serenity", "poise", "crate::discord"]);
    }
}

#[test]
fn shared_code_never_asks_which_rule_set_it_serves() {
    for info in Registry::standard().infos() {
        let (own, module, quoted) = (
            format!("src/rules/{}/", info.name),
            format!("{}::", info.name),
            format!("\"{}\"", info.name),
        );
        for (path, code) in code_in("src")
            .into_iter()
            .filter(|(path, _)| !path.starts_with(&own) && path != "src/rules/mod.rs")
        {
            assert!(
                !code.contains(&module) && !code.contains(&quoted),
                "{path} names {}",
                info.name
            );
        }
    }
}

#[test]
fn no_statement_of_a_running_bot_waits_for_ever() {
    // Backups and moves take as long as they need, and checkpoints are of a file.
    let exempt =
        ["transfer", "tables", "checkpoints", "mod"].map(|name| format!("src/store/{name}.rs"));
    for (path, code) in code_in("src").into_iter().filter(|(path, _)| !exempt.contains(path)) {
        let code: String = code.split_whitespace().collect();
        // The referee's own `commit` takes arguments, and the database's takes none.
        let code = code.replace(".commit()", ".execute()");
        let calls = [
            ".execute(",
            ".fetch_all(",
            ".fetch_one(",
            ".fetch_optional(",
            ".try_collect::<Vec<_>>(",
        ];
        for rest in calls.iter().flat_map(|call| code.split(call).skip(1)) {
            assert!(
                rest.split_once(')').unwrap().1.starts_with(".timed()"),
                "{path} has no time limit at {rest:.60}"
            );
        }
    }
}
