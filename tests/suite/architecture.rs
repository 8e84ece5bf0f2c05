//! The boundaries that docs/architecture.md draws.

use std::collections::{BTreeMap, BTreeSet};

use gunbai::rules::Registry;

use crate::source::{code_in, imports_in, strings_in, types_with_methods};
use crate::support::root;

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
        for (path, code) in code_in("src").into_iter().filter(|(path, _)| {
            !path.starts_with(&own)
                && !path.starts_with("src/compat/")
                && path != "src/rules/mod.rs"
        }) {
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

#[test]
fn the_seam_imports_nothing_that_is_built_on_it() {
    assert_lacks("src/rules/seam", &["kit::", "computer::", "skeleton::"]);
    assert_lacks("src/rules/skeleton", &["kit::", "computer::"]);
}

#[test]
fn the_referees_files_import_each_other_in_no_cycle() {
    let imports = imports_in("referee");
    assert!(imports.edge_count() > imports.node_count(), "too few imports were found");
    let mut cycles = petgraph::algo::kosaraju_scc(&imports);
    cycles.retain(|files| files.len() > 1);
    let names = |files: &Vec<_>| files.iter().map(|file| &imports[*file]).collect::<Vec<_>>();
    assert!(cycles.is_empty(), "{:#?}", cycles.iter().map(names).collect::<Vec<_>>());
}

/// What a folder holds, whether each entry is a file or has grown into a folder.
fn entries(folder: &str) -> Vec<String> {
    let paths = std::fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut names: Vec<_> =
        paths.map(|path| path.file_stem().unwrap().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn every_rule_set_has_the_same_files() {
    let top = "check computer event fields info lobby map mod odds offers order parse play \
               presence scenario state tests text view";
    let text = "events map mod odds orders outcome phrases refusals scenario status";
    for info in Registry::standard().infos() {
        assert_eq!(entries(&format!("src/rules/{}", info.name)).join(" "), top, "{}", info.name);
        assert_eq!(
            entries(&format!("src/rules/{}/text", info.name)).join(" "),
            text,
            "{}",
            info.name
        );
    }
}

#[test]
fn a_rule_sets_prose_is_all_in_its_text_folder() {
    let is_word = |word: &&str| {
        word.trim_end_matches(['.', ',', ':']).chars().all(char::is_alphabetic) && !word.is_empty()
    };
    // The stored purpose of a roll, and a value that people type.
    let not_prose = ["event after a fall", "swept from the field"];
    let is_prose = |text: &String| {
        text.split(' ').filter(is_word).count() >= 4 && !not_prose.contains(&text.as_str())
    };
    for info in Registry::standard().infos() {
        let mut prose = Vec::new();
        for (path, code) in code_in(&format!("src/rules/{}", info.name)) {
            if !path.contains("/text/") && !path.ends_with("/info.rs") {
                prose.extend(
                    strings_in(&code).into_iter().filter(is_prose).map(|text| (path.clone(), text)),
                );
            }
        }
        assert!(prose.is_empty(), "{prose:#?}");
    }
}

#[test]
fn no_types_methods_are_spread_over_many_files() {
    let mut homes = BTreeMap::<_, BTreeSet<_>>::new();
    for (path, code) in code_in("src").into_iter().filter(|(path, _)| !path.contains("/compat/")) {
        let depth = if path.starts_with("src/rules/") { 3 } else { 2 };
        let folder = path.split('/').take(depth).collect::<Vec<_>>().join("/");
        for name in types_with_methods(&code) {
            homes.entry(format!("{name} in {folder}")).or_default().insert(path.clone());
        }
    }
    assert!(homes.contains_key("Store in src/store"), "no impl was found");
    // Two builders have a method for each shape and each table, beside that shape's or table's code.
    let builders = ["Canvas in src/rules/kit", "Batch in src/store"];
    homes.retain(|name, files| files.len() > 2 && !builders.contains(&name.as_str()));
    assert!(homes.is_empty(), "{homes:#?}");
}
