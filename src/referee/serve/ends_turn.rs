//! Which requests may close a turn before its deadline.

use crate::referee::present::buttons::Action;
use crate::referee::protocol::Input;
use crate::rules::reading::{keys, referee};

/// The GM's verb, and what some games take for Ready.
const OTHER_WORDS: [&str; 5] = ["close", "pass", "passing", "skip", "skipping"];

impl Input {
    /// It goes by the words alone, and errs towards yes.
    pub(crate) fn may_end_turn(&self) -> bool {
        let names_it = |text: &str| {
            referee::may_say_ready(text)
                || keys(text).iter().any(|key| OTHER_WORDS.contains(&key.as_str()))
        };
        match self {
            Self::Command(command) => names_it(command.get(Self::WORDS).unwrap_or(&command.verb)),
            Self::Text(text) => names_it(text),
            Self::Press(id) => match Action::parse(id) {
                Some((_, Action::Ready(_))) => true,
                Some((_, Action::Run(line))) => names_it(&line),
                _ => false,
            },
            Self::Form(..) => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_phrase_for_ready_is_known_to_end_a_turn() {
        let rules = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rules");
        let games = std::fs::read_dir(&rules).unwrap().map(|game| game.unwrap().path());
        let books = games.map(|game| game.join("text/phrases/book.toml"));
        let mut phrases = 0;
        for book in books.chain([rules.join("reading/referee.toml")]).filter(|it| it.exists()) {
            let book: toml::Table = std::fs::read_to_string(book).unwrap().parse().unwrap();
            let usages = book.values().filter_map(|group| group.as_array()).flatten();
            for usage in usages.filter(|usage| usage["verb"].as_str() == Some("ready")) {
                for phrase in usage["says"].as_str().unwrap().split(',') {
                    assert!(Input::Text(format!("ok, {phrase}!")).may_end_turn(), "{phrase}");
                    phrases += 1;
                }
            }
        }
        assert!(phrases > 50);
        assert!(!Input::Text("all of my men march to Sakai".into()).may_end_turn());
    }
}
