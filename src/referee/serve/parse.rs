//! Reading what a request asks for.

use crate::referee::commands::row::CommandRow;
use crate::referee::commands::table;
use crate::referee::line;
use crate::referee::present::buttons::{Action, Scope};
use crate::referee::protocol::{Incoming, Input};
use crate::referee::request::{Caller, ParsedRequest};
use crate::rules::Registry;
use crate::rules::reading::{markup, referee};
use crate::rules::seam::{Command, Refusal, Who};
use crate::text::clean::MAX_TYPED_CHARS;
use crate::text::{code, shorten, unmarked};

pub enum Intent<'a> {
    Command(ParsedRequest<'a>, CommandRow),
    /// Orders as DM text.
    Sheet(Caller<'a>, String),
    /// A DM with a file.
    Attached(Caller<'a>, &'a Command),
    /// An order's button, with its stamp.
    Order(Caller<'a>, String),
    /// The button of an order that DM text may have meant.
    Typed(Caller<'a>, String),
    /// A link's button, with its stamp.
    Link(Caller<'a>, String),
    /// The Ready button, with its turn's stamp.
    Ready(Caller<'a>, String),
    /// A page of the drop-down list with this key.
    Page(Caller<'a>, String, usize),
}

impl Intent<'_> {
    pub fn caller(&self) -> &Caller<'_> {
        match self {
            Self::Command(request, _) => &request.caller,
            Self::Sheet(caller, _)
            | Self::Attached(caller, _)
            | Self::Order(caller, _)
            | Self::Typed(caller, _)
            | Self::Link(caller, _)
            | Self::Ready(caller, _)
            | Self::Page(caller, ..) => caller,
        }
    }
}

pub fn intent<'a>(registry: &Registry, request: &'a Incoming) -> Result<Intent<'a>, Refusal> {
    let run = |scope, given| match command(registry, request, scope, given) {
        Some((request, row)) => {
            need_bounded(&request.command).map(|()| Intent::Command(request, row))
        }
        None => Err(broken_button()),
    };
    let (id, boxes) = match &request.input {
        Input::Command(given) if request.input.is_written() => {
            let caller = Caller::new(request, Scope::NONE, Who::Player);
            return need_bounded(given).map(|()| Intent::Attached(caller, given));
        }
        Input::Command(given) => return run(Scope::NONE, given.clone()),
        Input::Text(text) => {
            need_short("A message", text)?;
            let text = unmarked(text);
            return match command_in_dm(registry, &text) {
                Some(given) => run(Scope::NONE, given),
                None => Ok(Intent::Sheet(Caller::new(request, Scope::NONE, Who::Player), text)),
            };
        }
        Input::Press(id) => (id, &[][..]),
        Input::Form(id, boxes) => (id, &boxes[..]),
    };
    let (scope, action) = Action::parse(&unmarked(id)).ok_or_else(broken_button)?;
    let caller = |scope, who: Who| Caller::new(request, scope, who);
    let action = if let Action::Confirmed(action) = action { *action } else { action };
    Ok(match action {
        Action::Run(text) | Action::Draft(_, text) => {
            let filled = boxes.iter().filter(|(_, value)| !value.trim().is_empty());
            let given = line::slash(registry, &text)?;
            run(scope, filled.fold(given, |given, (name, value)| given.with(name, value)))?
        }
        Action::Order(stamp) => Intent::Order(caller(scope, Who::PlayerOrGm), stamp),
        Action::Typed(order) => Intent::Typed(caller(scope, Who::Player), order),
        Action::Link(stamp) => Intent::Link(caller(scope, Who::PlayerOrGm), stamp),
        Action::Ready(stamp) => Intent::Ready(caller(scope, Who::Player), stamp),
        Action::Page(key, page) => Intent::Page(caller(scope, Who::PlayerOrGm), key, page),
        Action::Confirmed(_) => return Err(broken_button()),
    })
}

/// A command with its row, unless there is no such command.
pub fn command<'a>(
    registry: &Registry,
    request: &'a Incoming,
    scope: Scope,
    mut command: Command,
) -> Option<(ParsedRequest<'a>, CommandRow)> {
    command.options.iter_mut().for_each(|(_, value)| *value = unmarked(value));
    let (family, row) = table::find_row(registry, &command.verb)?;
    let caller = Caller::new(request, scope, row.rights);
    Some((ParsedRequest { caller, command, verb: row.verb, rules: family.rules }, row))
}

/// The command that a DM gives, unless it is a sheet of orders. A DM with no text asks for help.
fn command_in_dm(registry: &Registry, text: &str) -> Option<Command> {
    let text = if text.trim().is_empty() { "help" } else { text.trim() };
    if text.lines().count() > 1 {
        return None;
    }
    let bare = markup::bare(&markup::unfenced(text).replace('\n', " "));
    if let Some(asked) = referee::request(&bare).filter(|_| !text.starts_with('/')) {
        return line::slash(registry, asked).ok();
    }
    let command = line::slash(registry, if text.starts_with('/') { text } else { &bare }).ok()?;
    let (_, row) = table::find_row(registry, &command.verb)?;
    // "Orders 1 to Ikoma" heads an order, and takes none back.
    let is_heading = command.get("cancel").is_some() && !text.contains("cancel:");
    (text.starts_with('/') || row.bare_in_dm && !is_heading).then_some(command)
}

fn need_bounded(command: &Command) -> Result<(), Refusal> {
    let option = |name: &str| code(format!("{}:", shorten(&unmarked(name), 40)));
    command.options.iter().try_for_each(|(name, value)| need_short(&option(name), value))
}

fn need_short(what: &str, typed: &str) -> Result<(), Refusal> {
    if typed.chars().nth(MAX_TYPED_CHARS).is_none() {
        return Ok(());
    }
    Err(Refusal::unreadable(format!(
        "{what} can have at most {MAX_TYPED_CHARS} characters. Shorten it, and send it again."
    )))
}

fn broken_button() -> Refusal {
    Refusal::not_now("That button no longer works. Use /orders for new ones.")
}
