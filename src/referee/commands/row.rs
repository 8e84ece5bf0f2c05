//! One row of the command table: a command's options, its rights, and the functions that serve it.

use futures_util::future::BoxFuture;

use super::family::Family;
use crate::referee::campaign::Campaign;
use crate::referee::failure::Failure;
use crate::referee::instance::Referee;
use crate::referee::protocol::Reply;
use crate::referee::request::{Handled, NotDone, ParsedRequest, Rights};
use crate::referee::transaction::CampaignTx;
use crate::rules::Registry;
use crate::rules::seam::{Command, Kind, Param, Refusal, Verb, Who};
use crate::store::Connection;

/// What help and suggestions may draw on without any right to a campaign.
pub struct Context<'a> {
    pub registry: &'a Registry,
    pub families: Vec<Family>,
    /// The caller's campaign, if they have one.
    pub campaign: Option<&'a Campaign>,
}

type Later<'a, T, E = Failure> = BoxFuture<'a, Result<T, E>>;
type Call<'a> = &'a ParsedRequest<'a>;

/// The function that carries out a command. Its kind says what is prepared for it.
#[derive(Clone, Copy)]
pub enum Handler {
    /// Needs no campaign and no database.
    Plain(fn(&Registry, &ParsedRequest) -> Result<Reply, Refusal>),
    /// Needs no campaign, and suits its answer to the caller's if they have one.
    Help(fn(&Context, &Command) -> Result<Reply, Refusal>),
    /// Needs no campaign, and uses the database by itself: it makes one, or deals with several.
    Standalone(for<'a> fn(&'a Referee, Call<'a>) -> Later<'a, Handled, NotDone>),
    /// The same, for work on whole logs. It has threads of its own, and may call `change::make`.
    Long(for<'a> fn(&'a Referee, Call<'a>) -> Later<'a, Handled, NotDone>),
    /// The same, for what mostly waits, on Discord or the disk. It is on no worker, so it loads a
    /// campaign by `load::on_worker`.
    Waiting(for<'a> fn(&'a Referee, Call<'a>) -> Later<'a, Handled, NotDone>),
    /// Only reads its campaign.
    Read(fn(&Campaign, &ParsedRequest) -> Result<Reply, Refusal>),
    /// The same, and may read the database too.
    ReadDb(for<'a> fn(&'a Referee, &'a mut Connection, &'a Campaign, Call<'a>) -> Later<'a, Reply>),
    /// Changes its campaign.
    Write(fn(&mut CampaignTx, &ParsedRequest) -> Result<Reply, Refusal>),
    /// The same, and may read the database too.
    WriteDb(
        for<'a> fn(
            &'a Referee,
            &'a mut Connection,
            &'a mut CampaignTx,
            Call<'a>,
        ) -> Later<'a, Reply>,
    ),
}

/// An option that is being typed or picked, by someone who has the right to its command.
pub struct Query<'a> {
    pub campaign: &'a Campaign,
    pub request: &'a ParsedRequest<'a>,
    pub option: &'a str,
}

/// Lists the names that fit an option, as marked text.
#[derive(Clone, Copy)]
pub enum Completer {
    Anywhere(fn(&Context, &Command) -> Vec<String>),
    InCampaign(fn(&Query) -> Vec<String>),
    /// The names of the caller's own campaigns.
    OwnCampaigns,
}

#[derive(Clone, Copy)]
pub struct CommandOption {
    param: Param,
    completer: Option<Completer>,
    /// Of the list from which a button's user picks it.
    heading: &'static str,
    asked_first: bool,
    handler: Option<Handler>,
}

impl CommandOption {
    fn new(param: Param) -> Self {
        Self { param, completer: None, heading: param.about, asked_first: false, handler: None }
    }

    pub fn required(kind: Kind, name: &'static str, about: &'static str) -> Self {
        Self::new(Param::required(kind, name, about))
    }

    pub fn optional(kind: Kind, name: &'static str, about: &'static str) -> Self {
        Self::new(Param::optional(kind, name, about))
    }

    pub fn complete(self, completer: Completer) -> Self {
        Self { completer: Some(completer), ..self }
    }

    /// Gives its list a shorter heading than its description.
    pub fn heading(self, heading: &'static str) -> Self {
        Self { heading, ..self }
    }

    /// Has it picked from a list when the command has no options, since a form cannot hold a list.
    pub fn asked_first(self) -> Self {
        Self { asked_first: true, ..self }
    }

    /// Has another handler take the command whenever this option is given.
    pub fn handled_by(self, handler: Handler) -> Self {
        Self { handler: Some(handler), ..self }
    }
}

/// What a command would do in a few words, and the warning, if it is grave enough just now to ask first.
pub type Warn = fn(&Campaign, &ParsedRequest) -> Option<(&'static str, String)>;

#[derive(Clone, Copy)]
pub struct CommandRow {
    pub verb: &'static Verb,
    pub rights: Rights,
    /// DM text may give it without a slash.
    pub bare_in_dm: bool,
    pub warning: Option<Warn>,
    handler: Handler,
    /// Takes its place when the command is DM text.
    handler_for_text: Option<Handler>,
    options: &'static [CommandOption],
    /// For a verb whose options are not in `options`.
    completer: Option<Completer>,
}

impl CommandRow {
    /// A row of the table, which is made once and lasts as long as the process.
    pub fn new(verb: Verb, handler: Handler, options: Vec<CommandOption>) -> Self {
        let params = options.iter().map(|option| option.param).collect::<Vec<_>>().leak();
        Self {
            verb: Box::leak(Box::new(Verb { params, ..verb })),
            rights: verb.who.into(),
            bare_in_dm: false,
            warning: None,
            handler,
            handler_for_text: None,
            options: options.leak(),
            completer: None,
        }
    }

    /// The row of a verb that is declared elsewhere, with one completer for all its options.
    pub fn of(verb: &'static Verb, handler: Handler, completer: Completer) -> Self {
        Self {
            verb,
            rights: verb.who.into(),
            bare_in_dm: false,
            warning: None,
            handler,
            handler_for_text: None,
            options: &[],
            completer: Some(completer),
        }
    }

    /// Marks it as opening a form when it is given with no option.
    pub fn with_form(self) -> Self {
        Self { verb: Box::leak(Box::new(self.verb.with_form())), ..self }
    }

    /// Lets anyone who manages the server give this command of the GM's.
    pub fn rescue(self) -> Self {
        Self { rights: Rights { rescue: true, ..self.rights }, ..self }
    }

    /// Lets a GM with no seat give this command of a player's.
    pub fn also_for_gm(self) -> Self {
        Self { rights: Rights { who: Who::PlayerOrGm, ..self.rights }, ..self }
    }

    /// Only for a command that can do no harm if its name was meant as an order.
    pub fn bare_in_dm(self) -> Self {
        Self { bare_in_dm: true, ..self }
    }

    /// Has its buttons ask first.
    pub fn asks_first(self, warn: Warn) -> Self {
        Self { warning: Some(warn), ..self }
    }

    pub fn when_written(self, handler: Handler) -> Self {
        Self { handler_for_text: Some(handler), ..self }
    }

    pub fn handler_for(&self, ParsedRequest { caller, command, .. }: &ParsedRequest) -> Handler {
        let mut given =
            self.options.iter().filter(|option| command.get(option.param.name).is_some());
        let for_text = self.handler_for_text.filter(|_| caller.wrote_text());
        given.find_map(|option| option.handler).or(for_text).unwrap_or(self.handler)
    }

    pub fn completer(&self, option: &str) -> Option<Completer> {
        self.option(option).map_or(self.completer, |option| option.completer)
    }

    /// The names in a campaign that fit an option.
    pub fn names_in(
        &self,
        campaign: &Campaign,
        request: &ParsedRequest,
        option: &str,
    ) -> Vec<String> {
        match self.completer(option) {
            Some(Completer::InCampaign(names)) => names(&Query { campaign, request, option }),
            Some(Completer::Anywhere(_) | Completer::OwnCampaigns) | None => Vec::new(),
        }
    }

    pub fn heading<'a>(&self, option: &'a str) -> &'a str {
        let about = || Some(self.verb.params.iter().find(|param| param.name == option)?.about);
        self.option(option).map(|option| option.heading).or_else(about).unwrap_or(option)
    }

    pub fn asked_first(&self) -> Option<&'static str> {
        self.options.iter().find(|option| option.asked_first).map(|option| option.param.name)
    }

    fn option(&self, name: &str) -> Option<&CommandOption> {
        self.options.iter().find(|option| option.param.name == name)
    }
}

/// Makes a handler of an `async fn` with these parameters.
macro_rules! boxed {
    ($handler:path: $($parameter:ident),+) => {
        |$($parameter),+| Box::pin($handler($($parameter),+))
    };
}
pub(super) use boxed;

pub fn row<const N: usize>(
    who: Who,
    name: &'static str,
    about: &'static str,
    handler: Handler,
    options: [CommandOption; N],
) -> CommandRow {
    CommandRow::new(Verb::new(who, name, about, &[]), handler, options.into())
}
