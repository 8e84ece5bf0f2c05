//! The answer to DM text: receipts, what was not taken and why, and buttons for what may have been
//! meant.

use super::buttons;
use super::meant::{Meant, Why};
use super::story;
use super::table::Table;
use crate::referee::present::buttons::orders_button;
use crate::referee::protocol::Reply;
use crate::report::{BUTTONS_IN_A_ROW, Button, Message, Row};
use crate::rules::reading::{Doubt, Talk};
use crate::rules::seam::Refusal;
use crate::text::{code, shorten, small, typed};

const MAX_BUTTONS: usize = 2 * BUTTONS_IN_A_ROW;
/// Prose is answered once, however many sentences it has.
const MAX_REMARKS: usize = 3;

const MAX_WORDS_OF_AN_ORDER: usize = 7;

enum Answer {
    Receipt(String),
    NotTaken(String, Why),
}

#[derive(Default)]
pub struct Answers {
    all: Vec<Answer>,
    offers: Vec<Meant>,
    talk: Option<Talk>,
}

impl Answers {
    pub fn taken(&mut self, receipt: String) {
        self.all.push(Answer::Receipt(receipt));
    }

    pub fn add(&mut self, text: &str, why: Why, offers: Vec<Meant>) {
        let is_remark = |answer: &&Answer| matches!(answer, Answer::NotTaken(_, Why::Doubt(_)));
        match why {
            Why::Talk(talk) => self.talk = self.talk.filter(|it| *it != Talk::Other).or(Some(talk)),
            Why::Doubt(_)
                if offers.is_empty()
                    && self.all.iter().filter(is_remark).count() >= MAX_REMARKS => {}
            why => self
                .all
                .push(Answer::NotTaken(text.split_whitespace().collect::<Vec<_>>().join(" "), why)),
        }
        self.offers.extend(offers);
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether something that may have been an order was not taken.
    pub fn has_fault(&self) -> bool {
        self.all.iter().any(|answer| match answer {
            Answer::NotTaken(_, Why::Doubt(Doubt::Negation | Doubt::Question)) => {
                !self.offers.is_empty()
            }
            Answer::NotTaken(..) => true,
            Answer::Receipt(_) => false,
        })
    }

    /// `written` is the whole DM that is answered.
    pub fn reply(mut self, table: &Table, written: &str) -> Reply {
        let is_taken = self.all.iter().any(|answer| matches!(answer, Answer::Receipt(_)));
        let is_doubt = |answer: &Answer| matches!(answer, Answer::NotTaken(_, Why::Doubt(_)));
        // A message that is all talk is answered as a whole.
        let is_talk = self.all.iter().all(is_doubt);
        if is_talk {
            self.all.sort_by_key(|answer| {
                if let Answer::NotTaken(_, Why::Doubt(it)) = answer { Some(*it) } else { None }
            });
            self.all.truncate(1);
        }
        let is_choice = matches!(
            self.all[..],
            [Answer::NotTaken(_, Why::Unclear | Why::Doubt(Doubt::Conflict))]
        );
        let is_sole = is_choice || self.all.len() == 1 && self.offers.len() == 1;
        let mut buttons: Vec<Button> = Vec::new();
        for button in self.offers.iter().filter_map(|meant| buttons::button(table, meant, is_sole))
        {
            if buttons.len() < MAX_BUTTONS && buttons.iter().all(|other| other.id != button.id) {
                buttons.push(button);
            }
        }
        let may_be_story = !is_taken && (self.talk != Some(Talk::Thanks) || !self.all.is_empty());
        let story = story::offer(table, written).filter(|_| may_be_story);
        let is_story = story.is_some() && is_talk && self.reads_as_story(written);
        let line = |answer: &Answer| match answer {
            Answer::NotTaken(..) if is_story => {
                "🎭 That is no order, so it changes nothing yet.".to_owned()
            }
            Answer::Receipt(receipt) => receipt.clone(),
            // A list's faults name their own lines.
            Answer::NotTaken(_, Why::Refused(faults @ Refusal::Faults(_))) => {
                format!("⚠️ {faults}")
            }
            Answer::NotTaken(_, why) if is_talk => format!("💬 {}", reason(why)),
            Answer::NotTaken(text, why) => {
                format!("⚠️ {}: {}", code(typed(&shorten(text, 60))), reason(why))
            }
        };
        let mut lines: Vec<String> = self.all.iter().map(line).collect();
        // In an edit, a line may have nothing to add to what the edit says.
        lines.retain(|line| !line.is_empty());
        if self.all.is_empty() {
            lines.push(format!("💬 {}", reason(&Why::Talk(self.talk.unwrap_or(Talk::Other)))));
        }
        if !buttons.is_empty() {
            lines.push(
                if buttons.len() == 1 {
                    "If you meant this, tap it:"
                } else {
                    "Tap what you meant:"
                }
                .to_owned(),
            );
        } else if !is_taken && !is_story {
            lines.extend(self.advice(table));
            buttons.extend(
                (self.talk != Some(Talk::Thanks) || !self.all.is_empty())
                    .then(|| orders_button(table.campaign.id)),
            );
        }
        let mut rows: Vec<Row> =
            buttons.chunks(BUTTONS_IN_A_ROW).map(|row| Row::Buttons(row.to_vec())).collect();
        if let Some((line, buttons)) = story {
            lines.push(format!("{} {line}", if self.offers.is_empty() { "If" } else { "Or, if" }));
            rows.push(Row::Buttons(buttons));
        }
        Reply { refused: !is_taken, ..Message { rows, ..Message::text(lines.join("\n")) }.into() }
    }

    /// Whether talk has the marks of role-play, or is too long for an order that was not understood.
    fn reads_as_story(&self, written: &str) -> bool {
        let is_unread =
            matches!(self.all[..], [Answer::NotTaken(_, Why::Doubt(Doubt::Talk | Doubt::Unknown))]);
        let is_long = written.split_whitespace().nth(MAX_WORDS_OF_AN_ORDER).is_some();
        is_long && (is_unread || written.contains(['*', '"', '“']))
    }

    /// What to do next, when nothing was taken and nothing can be offered.
    fn advice(&self, table: &Table) -> Option<String> {
        let has_orders = || table.view().given().iter().any(|given| given.cancel.is_some());
        let example = table.vocabulary.example.as_ref().map(|it| format!(", such as {}", code(it)));
        let how = format!(
            "Write an order in plain words{}, or write {}.",
            example.unwrap_or_default(),
            code("help")
        );
        match self.all.first() {
            Some(Answer::NotTaken(_, Why::Doubt(Doubt::Negation))) => has_orders().then(|| {
                format!("Your orders stand. To take the last one back, write {}.", code("undo"))
            }),
            Some(Answer::NotTaken(_, Why::Doubt(Doubt::Question))) => Some(format!(
                "Your card shows what you can do. You can also write {}, {}, {} or {}.",
                code("map"),
                code("odds"),
                code("rules"),
                code("help")
            )),
            Some(Answer::NotTaken(_, Why::Refused(_))) => Some(small("Nothing was taken.")),
            Some(Answer::NotTaken(_, Why::Doubt(Doubt::Unknown))) => Some(how),
            None => (self.talk == Some(Talk::Greeting)).then_some(how),
            Some(_) => None,
        }
    }
}

fn reason(why: &Why) -> String {
    let reason = match why {
        Why::Refused(refusal) => return refusal.to_string(),
        Why::Unclear => "That could mean more than one thing, so it was not taken.",
        Why::Doubt(Doubt::Question) => "That reads as a question, so it changes nothing.",
        Why::Doubt(Doubt::Condition) => {
            "An order cannot have a condition, so that changes nothing."
        }
        Why::Doubt(Doubt::Negation) => "That does not say what to do, so it changes nothing.",
        Why::Doubt(Doubt::Later) => {
            "Orders are only for the present turn, so that changes nothing."
        }
        Why::Doubt(Doubt::Talk) => "That does not read as an order, so it changes nothing.",
        Why::Doubt(Doubt::Choice) => "That leaves the choice open, so it changes nothing.",
        Why::Doubt(Doubt::Conflict) => {
            "That gives one piece two orders for one turn, so neither was taken."
        }
        Why::Doubt(Doubt::Unknown) => "I am not sure what that means, so it changes nothing.",
        Why::Talk(Talk::Thanks) => "You are welcome.",
        Why::Talk(Talk::Greeting) => "Well met.",
        Why::Talk(Talk::Yes) => {
            "That changes nothing. If I have offered you an order, tap its button."
        }
        Why::Talk(Talk::Other) => "Noted. That changes nothing.",
    };
    reason.to_owned()
}
