//! What a player says to the referee, in any game.

use std::sync::LazyLock;

use super::english::{self, Role};
use super::phrasebook::Phrasebook;
use super::words;
use crate::rules::seam::Usage;

/// The verbs of commands that are for the referee, and not for the rule set.
pub const READY: &str = "ready";
pub const UNREADY: &str = "unready";
pub const UNDO: &str = "undo";
/// Its option [`WHICH`] names the order, unless it is for the only one.
pub const TAKE_BACK: &str = "take-back";
pub const WHICH: &str = "which";
/// Presses the button whose label is in the option of the same name.
pub const LABEL: &str = "label";

static BOOK: LazyLock<Phrasebook> = LazyLock::new(|| Phrasebook::new(include_str!("referee.toml")));

pub fn usages() -> impl Iterator<Item = &'static Usage> {
    static ALL: LazyLock<Vec<&Usage>> = LazyLock::new(|| BOOK.groups(&["all"]));
    ALL.iter().copied()
}

/// Whether a text has all the words of some way of saying Ready, in any order.
pub fn may_say_ready(text: &str) -> bool {
    let keys = words::keys(text);
    usages().filter(|usage| usage.verb == READY).any(|usage| {
        let mut phrases = keys.iter().filter_map(|first| usage.words.get(first)).flatten();
        phrases.any(|rest| rest.iter().all(|word| keys.contains(word)))
    })
}

/// Requests that give no order, by the command line that answers them.
const REQUESTS: [(&str, &str); 9] = [
    (
        "orders",
        "orders|card|menu|buttons|options|choices|where am i|where are we|where is army|\
         where are armies|where are units|where are troops|what can i do|what can we do|what do i do|\
         what should i do|what can i order|what are options|what are orders|what are choices|\
         what did i order|what have i ordered|whats order|what is order|where can i go|\
         where can i move|what|whats next|whats going on|what is going on|whats happening|\
         whose turn is it|is it turn|is it go|am i ready|deadline|when is deadline|whens deadline|\
         when does turn end|when does turn close|when does day end|when does round end|time left|\
         how long do i have|how much time is left|how much time do i have|how many troops do i have",
    ),
    ("map", "map|board|where is map|wheres map"),
    (
        "status",
        "status|situation|sitrep|score|how am i doing|who is winning|whos winning|whats status",
    ),
    ("help", "help|i need help|how do i play|how to play|how does this work|commands|i am lost"),
    ("rules", "rules|rulebook|what are rules"),
    ("away", "no more reminders|stop reminders|stop reminding"),
    ("story", "story|who is here|whos here|who is with"),
    ("practice end:true", "end practice"),
    ("practice", "pick practice game"),
];

/// The command line that a whole message asks for, such as `orders` for "where am I?".
pub fn request(text: &str) -> Option<&'static str> {
    const SHOW: [&str; 6] = ["can i see", "can i have", "let me see", "show", "see", "give"];
    let words = words::cut(text);
    let (mut kept, mut at) = (Vec::new(), 0);
    while let Some(word) = words.get(at) {
        let is_spare = |(length, role): &(usize, Role)| match role {
            Role::Courtesy | Role::Thanks | Role::Greeting | Role::Article | Role::Possessive => {
                true
            }
            Role::Opener => {
                kept.is_empty()
                    && !words[at..at + length].iter().any(|it| it.key.starts_with("order"))
            }
            _ => word.key == "again" || word.key == "me" && kept != ["let"],
        };
        let spare = english::roles(&words[at..]).filter(is_spare).map(|it| it.0).max();
        let spare = spare.filter(|_| word.key != "let");
        kept.extend((spare.is_none() && !word.is_mark()).then_some(word.key.as_str()));
        at += spare.unwrap_or(1);
    }
    let said = kept.join(" ");
    let wanted =
        SHOW.iter().find_map(|verb| said.strip_prefix(verb)?.strip_prefix(' ')).unwrap_or(&said);
    REQUESTS.iter().find(|(_, all)| all.split('|').any(|it| it == wanted)).map(|(verb, _)| *verb)
}

#[cfg(test)]
mod tests {
    use super::request;

    #[test]
    fn a_request_is_known_however_politely_it_is_put() {
        for text in
            ["where am i", "Hi! What can I do now?", "ok so what are my options", "My orders"]
        {
            assert_eq!(request(text), Some("orders"), "{text}");
        }
        assert_eq!(request("could you show me the map please"), Some("map"));
        assert_eq!(request("let me see the map"), Some("map"));
        assert_eq!(["orders: rest", "where is Sakai", "thanks", ""].map(request), [None; 4]);
    }
}
