//! Which requests may close a turn before its deadline.

use crate::referee::present::buttons::Action;
use crate::referee::protocol::Input;

/// Every way of saying Ready has one of these.
const WORDS: [&str; 20] = [
    "ready", "rdy", "done", "close", "end", "ends", "finish", "finished", "set", "pass", "skip",
    "over", "complete", "eot", "that", "thats", "lock", "submit", "ending", "passing",
];

impl Input {
    /// It goes by the words alone, and errs towards yes.
    pub(crate) fn may_end_turn(&self) -> bool {
        let names_it = |text: &str| {
            let mut words = text.split(|letter: char| !letter.is_alphabetic());
            words.any(|word| WORDS.iter().any(|it| word.eq_ignore_ascii_case(it)))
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
