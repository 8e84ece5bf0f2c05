//! Commands by buttons alone: a button may leave an option open, and the referee asks for it with a
//! drop-down list.

use std::collections::HashSet;

use crate::referee::commands::row::CommandRow;
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::referee::present::buttons::{Action, Pick, Scope};
use crate::referee::present::paging;
use crate::referee::protocol::Reply;
use crate::referee::request::locate::{self, Located};
use crate::referee::request::{NotDone, ParsedRequest};
use crate::report::{Item, Message};
use crate::rules::seam::Refusal;
use crate::text::{bold, plain};

/// Puts each picked name in its place in the command. If an option is still open, gives the list
/// that asks for it.
pub async fn resolve(
    referee: &Referee,
    request: &mut ParsedRequest<'_>,
    row: &CommandRow,
    found: &Located,
) -> Result<Option<Reply>, NotDone> {
    let (given, in_id) = (&request.command.options, request.caller.id().unwrap_or_default());
    // What was typed, in a command or in a form's box, is never a pick.
    let pick_in = |option: &str, value: &str| {
        Pick::parse(value).filter(|_| in_id.contains(&format!(" {option}:{value}")))
    };
    let is_first = given.is_empty();
    let options = match row.asked_first() {
        Some(first) if is_first => vec![(first.to_owned(), Pick::Open(0).to_string())],
        _ if given.iter().any(|(option, value)| pick_in(option, value).is_some()) => given.clone(),
        _ => return Ok(None),
    };
    let campaign = locate::open(referee, &request.caller, found).await?;
    // An option's names may depend on those before it, so the command is built up in order.
    request.command.options.clear();
    for (option, value) in &options {
        let names = || row.names_in(&campaign, request, option);
        let value = match if is_first { Pick::parse(value) } else { pick_in(option, value) } {
            None => value.clone(),
            Some(Pick::Open(page)) => {
                let list = List { campaign: campaign.id, request, options: &options, option };
                return Ok(Some(list.page(row.heading(option), &names(), page)?));
            }
            Some(made @ Pick::Made(_)) => {
                let name = names().into_iter().find(|name| Pick::of(name) == made);
                let why = "It is too late for that button: things have changed since it was made.";
                plain(&name.ok_or_else(|| Refusal::not_now(why))?)
            }
        };
        request.command = std::mem::take(&mut request.command).with(option, value);
    }
    Ok(None)
}

/// The list that asks for one option.
struct List<'a> {
    campaign: CampaignId,
    request: &'a ParsedRequest<'a>,
    /// All the options, as the pressed button has them.
    options: &'a [(String, String)],
    option: &'a str,
}

impl List<'_> {
    fn page(&self, heading: &str, names: &[String], page: usize) -> Result<Reply, Refusal> {
        let scope = Scope::from(self.campaign);
        let item = |name: &String| self.action(&Pick::of(name)).item(&scope, name, None);
        let (mut items, mut ids): (Vec<Item>, _) =
            (names.iter().map(item).collect(), HashSet::new());
        // Two items of one list cannot have the same id.
        items.retain(|item| ids.insert(item.id.clone()));
        let turn_to = |next| self.action(&Pick::Open(next));
        let Some(row) = paging::list_page(&scope, heading, &items, page, turn_to) else {
            let usage = self.request.usage();
            return Err(Refusal::not_now(format!("There is nothing to pick for {usage} now.")));
        };
        let message = Message { rows: vec![row], ..Message::text(bold(self.request.verb.about)) };
        // A list replaces only another list: the card that led to the first is still of use.
        let is_picked =
            |(_, value): &(String, String)| matches!(Pick::parse(value), Some(Pick::Made(_)));
        Ok(Reply { replaces: page > 0 || self.options.iter().any(is_picked), ..message.into() })
    }

    fn action(&self, pick: &Pick) -> Action {
        let options = self.options.iter().map(|(name, value)| {
            (name.as_str(), if name == self.option { pick.to_string() } else { value.clone() })
        });
        self.request.action_with(&options.collect::<Vec<_>>())
    }
}
