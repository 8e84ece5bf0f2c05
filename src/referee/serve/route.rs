//! Taking a request to its handler.

use super::edits::{self, NewText};
use super::parse::Intent;
use super::{attached, lines, option_picker, press, sheet};
use crate::referee::campaign::Campaign;
use crate::referee::commands::row::{CommandRow, Handler};
use crate::referee::commands::{speech, table};
use crate::referee::instance::Referee;
use crate::referee::open_menus;
use crate::referee::present::buttons::Action;
use crate::referee::present::panel::turn_stamp;
use crate::referee::protocol::Reply;
use crate::referee::request::locate::{self, Located};
use crate::referee::request::{
    Caller, Handled, NotDone, ParsedRequest, confirm, mentions, old_text,
};
use crate::referee::transaction::{Asked, CampaignTx};
use crate::report::Row;
use crate::rules::seam::{Kind, MenuId, Refusal};
use crate::store::untaken;

/// What a request needs before its handler can run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// A worker, but not the database.
    ToCompute,
    ToRead,
    /// Its campaign to itself.
    ToWrite,
    /// A thread for long work.
    Time,
}

impl Needs {
    /// Whether its campaign is looked for first. What can do without works while the database is down.
    pub fn has_campaign(self) -> bool {
        !matches!(self, Self::Nothing | Self::ToCompute)
    }
}

pub fn needs(intent: &Intent) -> Needs {
    match intent {
        Intent::Command(request, row) => match row.handler_for(request) {
            Handler::Waiting(_) => Needs::Nothing,
            Handler::Plain(_) => Needs::ToCompute,
            Handler::Help(_) | Handler::Standalone(_) | Handler::Read(_) | Handler::ReadDb(_) => {
                Needs::ToRead
            }
            Handler::Write(_) | Handler::WriteDb(_) => Needs::ToWrite,
            Handler::Long(_) => Needs::Time,
        },
        Intent::Sheet(..)
        | Intent::Attached(..)
        | Intent::Order(..)
        | Intent::Typed(..)
        | Intent::Ready(..) => Needs::ToWrite,
        Intent::Link(..) | Intent::Page(..) => Needs::ToRead,
    }
}

/// A referee, and the campaign that it has found for a request.
pub struct Route<'a> {
    pub referee: &'a Referee,
    pub found: &'a Located,
}

impl Route<'_> {
    pub async fn handle(&self, intent: Intent<'_>) -> Result<Handled, NotDone> {
        match intent {
            Intent::Command(mut request, row) => {
                if let Some(Action::Draft(message, _)) = request.caller.action()
                    && let Some(text) =
                        self.referee.unsent().get(&request.caller.person.id, &message)
                    && let Handler::Write(handler) = row.handler_for(&request)
                {
                    request.command = std::mem::take(&mut request.command).with("text", text);
                    let send = |tx: &mut _| speech::send_draft(tx, &request, &message, handler);
                    return self.write(&request.caller, send).await;
                }
                match option_picker::resolve(self.referee, &mut request, &row, self.found).await? {
                    Some(list) => Ok(Handled::Reply(list)),
                    None => {
                        self.name_the_mentioned(&mut request, &row).await?;
                        self.run(&request, &row).await
                    }
                }
            }
            Intent::Sheet(caller, text) => {
                let text = self.with_badges(text).await?;
                let give = |tx: &mut _| sheet::give(tx, &caller, &text);
                let handled = self.write_sheet(&caller, &text, give).await?;
                if matches!(&handled, Handled::Reply(reply) if reply.refused) {
                    self.referee.unsent().keep(&caller.person.id, &text);
                }
                Ok(handled)
            }
            Intent::Attached(caller, sent) => {
                self.write(&caller, |tx| attached::give(tx, &caller, sent)).await
            }
            Intent::Order(caller, stamp) => {
                self.write(&caller, |tx| press::order(tx, &caller, &stamp)).await
            }
            Intent::Typed(caller, order) => {
                self.write(&caller, |tx| sheet::press(tx, &caller, &order)).await
            }
            Intent::Ready(caller, stamp) => {
                self.write(&caller, |tx| press::ready(tx, &caller, &stamp)).await
            }
            Intent::Link(caller, stamp) => {
                self.read(&caller, |campaign| press::link(campaign, &caller, &stamp)).await
            }
            Intent::Page(caller, key, page) => {
                self.read(&caller, |campaign| press::page(campaign, &caller, &key, page)).await
            }
        }
    }

    /// Puts a name in the place of each mention among a command's options.
    async fn name_the_mentioned(
        &self,
        request: &mut ParsedRequest<'_>,
        row: &CommandRow,
    ) -> Result<(), NotDone> {
        let mentions = |name: &&str| request.command.get(name).is_some_and(|it| it.contains('@'));
        let names = request.verb.params.iter().filter(|param| param.kind == Kind::Name);
        let options: Vec<&str> = names.map(|param| param.name).filter(mentions).collect();
        let opens_campaign = matches!(
            row.handler_for(request),
            Handler::Read(_) | Handler::ReadDb(_) | Handler::Write(_) | Handler::WriteDb(_)
        );
        if options.is_empty() || !opens_campaign {
            return Ok(());
        }
        let campaign = locate::open(self.referee, &request.caller, self.found).await?;
        for option in options {
            let typed = self.with_badges(request.command.need(option)?.to_owned()).await?;
            let offered = || row.names_in(&campaign, request, option);
            let name =
                mentions::in_option(&campaign, (request.verb.name, option), &typed, offered)?;
            request.command = std::mem::take(&mut request.command).with(option, name);
        }
        Ok(())
    }

    async fn with_badges(&self, text: String) -> Result<String, NotDone> {
        match self.found {
            Located::One(id) if text.contains("<@&") => {
                Ok(mentions::with_badges(&mut *self.referee.store().read().await?, *id, &text)
                    .await?)
            }
            _ => Ok(text),
        }
    }

    async fn run(&self, request: &ParsedRequest<'_>, row: &CommandRow) -> Result<Handled, NotDone> {
        let (referee, caller) = (self.referee, &request.caller);
        let registry = referee.registry();
        if let Some(warn) = row.warning.filter(|_| caller.pressed()) {
            let campaign = locate::open(referee, caller, self.found).await?;
            let ask = |(what, warning)| confirm::ask(&campaign, caller, what, warning);
            if let Some(question) = warn(&campaign, request).and_then(ask) {
                return Ok(Handled::Reply(question));
            }
        }
        match row.handler_for(request) {
            Handler::Standalone(_)
            | Handler::Long(_)
            | Handler::Waiting(_)
            | Handler::WriteDb(_)
                if caller.edits().is_some() =>
            {
                Err(edits::gives_no_such_command().into())
            }
            Handler::Plain(handler) => Ok(Handled::Reply(handler(registry, request)?)),
            Handler::Help(handler) => {
                let campaign =
                    locate::if_any(&mut *referee.store().read().await?, registry, caller).await?;
                let context = table::context(registry, campaign.as_ref());
                Ok(Handled::Reply(handler(&context, &request.command)?))
            }
            Handler::Standalone(handler) | Handler::Long(handler) | Handler::Waiting(handler) => {
                handler(referee, request).await
            }
            Handler::Read(handler) => {
                self.read(caller, |campaign| handler(campaign, request)).await
            }
            Handler::ReadDb(handler) => {
                let campaign = locate::open(referee, caller, self.found).await?;
                let mut db = referee.store().read().await?;
                Ok(Handled::Reply(handler(referee, &mut db, &campaign, request).await?))
            }
            Handler::Write(handler) => self.write(caller, |tx| handler(tx, request)).await,
            Handler::WriteDb(handler) => {
                let mut tx = self.begin(caller).await?;
                let mut db = referee.store().read().await?;
                let reply = handler(referee, &mut db, &mut tx, request).await?;
                Ok(to_commit(tx, reply))
            }
        }
    }

    async fn read(
        &self,
        caller: &Caller<'_>,
        handler: impl FnOnce(&Campaign) -> Result<Reply, Refusal>,
    ) -> Result<Handled, NotDone> {
        let campaign = locate::open(self.referee, caller, self.found).await?;
        let reply = handler(&campaign)?;
        if let Some(menu) = shown_menu(&reply) {
            self.referee.open_menus().note(menu_key(&campaign, caller), menu);
        }
        Ok(Handled::Reply(reply))
    }

    async fn write(
        &self,
        caller: &Caller<'_>,
        handler: impl FnOnce(&mut CampaignTx) -> Result<Reply, Refusal>,
    ) -> Result<Handled, NotDone> {
        self.write_text(caller, NewText::default(), handler).await
    }

    /// An edit must know all its lines before it takes any, so they are read twice.
    async fn write_sheet(
        &self,
        caller: &Caller<'_>,
        text: &str,
        handler: impl Fn(&mut CampaignTx) -> Result<Reply, Refusal> + Copy,
    ) -> Result<Handled, NotDone> {
        let new = match caller.edits() {
            Some(_) => NewText::new(text, lines::survey(self.begin(caller).await?, handler)),
            None => NewText::default(),
        };
        self.write_text(caller, new, handler).await
    }

    async fn write_text(
        &self,
        caller: &Caller<'_>,
        new: NewText,
        handler: impl FnOnce(&mut CampaignTx) -> Result<Reply, Refusal>,
    ) -> Result<Handled, NotDone> {
        let mut tx = self.begin(caller).await?;
        let reply = if let Some(original) = caller.edits() {
            let (mut db, place) = (self.referee.store().read().await?, caller.reach(&tx.campaign));
            let was_untaken =
                untaken::reached(&mut db, &caller.person.id, original.id, place).await?;
            drop(db);
            edits::carry_out(&mut tx, caller, (original, was_untaken), &new, handler)?
        } else {
            let reply = handler(&mut tx)?;
            lines::end(&mut tx);
            reply
        };
        lines::keep(&mut tx, caller);
        let redrawn = (!reply.refused && tx.reply_to.is_some()).then(|| tx.reply_menu.clone());
        if let Some(menu) = shown_menu(&reply).or(redrawn) {
            self.referee.open_menus().note(menu_key(&tx.campaign, caller), menu);
        }
        Ok(to_commit(tx, reply))
    }

    async fn begin(&self, caller: &Caller<'_>) -> Result<CampaignTx, NotDone> {
        let campaign = locate::open(self.referee, caller, self.found).await?;
        let mut tx = CampaignTx::new(self.referee, campaign);
        tx.set_author(caller.person);
        tx.open_menu = self.referee.open_menus().get(&menu_key(&tx.campaign, caller));
        tx.asked = Asked { by_tap: caller.pressed(), in_dm: caller.channel().is_none() };
        old_text::admit(&mut tx, caller)?;
        Ok(tx)
    }
}

/// A refusal or a form changes nothing, so its transaction is dropped.
fn to_commit(tx: CampaignTx, reply: Reply) -> Handled {
    if reply.refused || reply.form.is_some() {
        Handled::Reply(reply)
    } else {
        Handled::Commit(Box::new(tx), reply)
    }
}

fn menu_key(campaign: &Campaign, caller: &Caller) -> open_menus::Key {
    (campaign.id, caller.person.id.clone(), turn_stamp(campaign))
}

/// The menu of the card that an answer shows, if it shows one.
fn shown_menu(reply: &Reply) -> Option<MenuId> {
    let Some(Row::Buttons(buttons)) = reply.message.rows.last() else { return None };
    let mut actions = buttons.iter().filter_map(|button| Action::parse(&button.id));
    actions.find(|(_, action)| *action == Action::run("status")).map(|(scope, _)| scope.menu)
}
