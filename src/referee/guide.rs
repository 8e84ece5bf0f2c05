//! Commands by buttons alone: a button may leave a name open, and the referee asks for it with a
//! menu.

use super::action::{Action, stamp};
use super::verbs::{Ask, Intent};
use super::{Failure, Input, Referee, Reply, commands, complete, panel};
use crate::report::Message;
use crate::rules::seam::{Command, Refusal};
use crate::text::{bold, code, plain};

/// Starts a value that is still open, as in `at:?`. A page of its menu may follow.
const OPEN: &str = "?";
/// Starts a value that has been picked. A stamp follows, since an id is short and holds nobody's
/// words.
const PICKED: &str = "?=";

/// A name as a button's line holds it. The button works only while that name is on offer.
pub fn picked(name: &str) -> String {
    format!("{PICKED}{}", stamp(name))
}

impl Referee {
    /// The request with each picked name in place, or else the menu for the next open one.
    pub(super) async fn guide<'a>(
        &self,
        mut ask: Ask<'a>,
    ) -> Result<Result<Ask<'a>, Reply>, Failure> {
        match &mut ask.intent {
            // A form has no menu, so a letter's address is asked for first.
            Intent::Command(command, ..)
                if command.verb == "letter" && command.options.is_empty() =>
            {
                command.options.push(("to".to_owned(), OPEN.to_owned()));
            }
            Intent::Command(command, ..)
                if matches!(ask.request.input, Input::Press(_))
                    && command.options.iter().any(|(_, value)| value.starts_with(OPEN)) => {}
            _ => return Ok(Ok(ask)),
        }
        let mut db = self.store().read().await?;
        let campaign = match self.consult(&mut db, &ask).await? {
            Ok(campaign) => campaign,
            Err(guidance) => return Ok(Err(guidance)),
        };
        let pressed = ask.command().clone();
        let mut known = Command::new(&pressed.verb);
        for (option, value) in &pressed.options {
            let Some(page) = value.strip_prefix(OPEN) else {
                known = known.with(option, value);
                continue;
            };
            let names = complete::in_campaign(&campaign, &ask, &known, option);
            if !value.starts_with(PICKED) {
                return Ok(Err(menu(
                    campaign.id,
                    &ask,
                    option,
                    &names,
                    page.parse().unwrap_or(0),
                )?));
            }
            let name = names.iter().find(|name| picked(name) == *value);
            let gone = || {
                Refusal::not_now(
                    "It is too late for that button: things have changed since it was made.",
                )
            };
            known = known.with(option, plain(name.ok_or_else(gone)?));
        }
        if let Intent::Command(command, ..) = &mut ask.intent {
            *command = known;
        }
        Ok(Ok(ask))
    }
}

fn menu(
    campaign: i64,
    ask: &Ask,
    option: &str,
    names: &[String],
    page: usize,
) -> Result<Reply, Refusal> {
    let Intent::Command(pressed, _, verb) = &ask.intent else { return Ok(Reply::default()) };
    let with = |value: String| {
        let each = |(name, old): &(String, String)| {
            format!(" {name}:{}", if name == option { &value } else { old })
        };
        Action::run(format!(
            "{}{}",
            pressed.verb,
            pressed.options.iter().map(each).collect::<String>()
        ))
    };
    let items: Vec<_> =
        names.iter().map(|name| with(picked(name)).item(campaign, name, None)).collect();
    let heading =
        verb.params.iter().find(|param| param.name == option).map_or(option, |param| param.about);
    let heading = heading.split([';', ':']).next().unwrap_or(heading);
    let usage = code(commands::usage(&pressed.verb, verb, |_| true));
    let row = panel::paged(campaign, heading, &items, page, |next| with(format!("{OPEN}{next}")));
    let row =
        row.ok_or_else(|| Refusal::not_now(format!("There is nothing to pick for {usage} now.")))?;
    // Only a menu gives way to the next: the card that led to the first is still of use.
    let replaces = page > 0 || pressed.options.iter().any(|(_, value)| value.starts_with(PICKED));
    Ok(Reply { replaces, ..Message { rows: vec![row], ..Message::text(bold(verb.about)) }.into() })
}
