//! A request for a command, and the ways in which any request can end.

use super::caller::Caller;
use crate::referee::failure::Failure;
use crate::referee::ids::CampaignId;
use crate::referee::present::buttons::Action;
use crate::referee::protocol::Reply;
use crate::referee::transaction::CampaignTx;
use crate::report::{Form, FormBox};
use crate::rules::seam::{Command, Info, Kind, Param, Refusal, Verb};
use crate::text::code;

const MAX_FORM_BOXES: usize = 5;

pub struct ParsedRequest<'a> {
    pub caller: Caller<'a>,
    pub command: Command,
    pub verb: &'static Verb,
    /// The rule set whose own verb it is.
    pub rules: Option<&'static Info>,
}

impl ParsedRequest<'_> {
    /// The command as a rule set takes it, named by its last word alone.
    pub fn for_rules(&self) -> Command {
        Command { verb: self.verb.name.to_owned(), ..self.command.clone() }
    }

    pub fn usage(&self) -> String {
        code(usage(&self.command.verb, self.verb, |_| true))
    }

    /// Opens the verb's form. It has no box for an option in `fixed`, and `defaults` fill the boxes
    /// that the request leaves empty.
    pub fn form(
        &self,
        campaign: CampaignId,
        fixed: &[(&str, String)],
        defaults: &[(&str, String)],
    ) -> Reply {
        let usage = self.usage();
        if self.caller.sent_form() {
            let why = format!(
                "The form was not filled in, so nothing was done. You can also type {usage}."
            );
            return Refusal::unreadable(why).into();
        }
        let has_box = |param: &&Param| {
            param.kind != Kind::File && fixed.iter().all(|(name, _)| *name != param.name)
        };
        let boxes = self.verb.params.iter().filter(has_box).take(MAX_FORM_BOXES).map(|param| {
            let default = defaults.iter().find(|(name, _)| *name == param.name);
            let value = self.command.get(param.name).or(default.map(|(_, value)| value.as_str()));
            FormBox {
                name: param.name.to_owned(),
                hint: param.about.to_owned(),
                value: value.map(str::to_owned),
                many_lines: param.kind == Kind::Lines,
                required: param.required,
            }
        });
        let form = Form {
            id: self.action_with(fixed).id(campaign),
            title: format!("/{}", self.command.verb),
            boxes: boxes.collect(),
        };
        Reply { form: Some(form), ..Reply::text(format!("Fill in the form, or type {usage}.")) }
    }

    /// What a button does to give the same command with just these options.
    pub fn action_with(&self, options: &[(&str, String)]) -> Action {
        Action::command(&self.command.verb, options)
    }
}

/// `/move to: [unit:]`, with only the options that `keep` allows.
pub fn usage(path: &str, verb: &Verb, keep: impl Fn(&str) -> bool) -> String {
    let option = |param: &Param| {
        if param.required { format!(" {}:", param.name) } else { format!(" [{}:]", param.name) }
    };
    format!(
        "/{path}{}",
        verb.params.iter().filter(|param| keep(param.name)).map(option).collect::<String>()
    )
}

/// What a handler has made of a request.
pub enum Handled {
    Reply(Reply),
    /// The reply is a receipt, to be given once the change is committed.
    Commit(Box<CampaignTx>, Reply),
}

/// Why a request was not carried out.
pub enum NotDone {
    /// It has acted before.
    Repeat,
    /// The reply says why, and may have buttons that help.
    Refused(Box<Reply>),
    Failed(Failure),
}

impl<E: Into<Failure>> From<E> for NotDone {
    fn from(error: E) -> Self {
        match error.into() {
            Failure::Refused(refusal) => Self::Refused(Box::new(refusal.into())),
            failure => Self::Failed(failure),
        }
    }
}
