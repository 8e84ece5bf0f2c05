//! The way of a request: what is asked, of which campaign, by what right, in one transaction.

use super::action::{Action, NO_CAMPAIGN};
use super::campaign::{Campaign, Fetched, Sealed, Sitting};
use super::closing::guarded;
use super::verbs::{self, Ask, Intent};
use super::{Failure, Input, Origin, Referee, Reply, Request, commands, line};
use crate::rules::seam::{Command, Refusal};
use crate::store::{Connection, Timed, campaigns};
use crate::text::unmarked;

type Transaction = sqlx::Transaction<'static, sqlx::Any>;

/// The commands that DM text may give without a slash. None of them can do harm if it was meant as
/// an order.
const BARE_COMMANDS: [&str; 8] =
    ["help", "status", "map", "orders", "history", "rules", "odds", "away"];

pub(super) enum Served<T> {
    /// The request has acted before.
    Repeat,
    Plain(Reply),
    /// For a change, and already in the caller's shape.
    Receipt(T),
}

impl Referee {
    pub(super) async fn serve<T>(
        &self,
        request: &Request,
        shape: fn(Reply) -> T,
    ) -> Result<Served<T>, Failure> {
        let ask = match self.guide(self.understand(request)?).await? {
            Ok(ask) => ask,
            Err(menu) => return Ok(Served::Plain(menu)),
        };
        if let Some(reply) = verbs::without_campaign(self, &ask).await? {
            return Ok(reply.map_or(Served::Repeat, Served::Plain));
        }
        if ask.only_looks() {
            return self.look(&ask).await.map(Served::Plain);
        }

        let mut tx = self.store().write().await?;
        let id = match self.locate(&mut tx, &ask).await? {
            Ok(id) => id,
            Err(guidance) => return Ok(Served::Plain(guidance)),
        };
        let fetched = Fetched::all(&mut tx, &[id], true).await?.pop();
        // The state is parsed while the database is at work.
        let open = async { fetched.ok_or(Failure::Gone)?.open(self.registry()) };
        let (is_new, campaign) =
            tokio::join!(campaigns::note_request(&mut tx, request.id, self.now()), open);
        if !is_new? {
            return Ok(Served::Repeat);
        }
        let campaign = campaign?;
        verbs::check_rights(&campaign, &ask)?;
        let mut sitting = Sitting::new(campaign, self.now(), self.rig());
        sitting.admit(&request.person);
        let reply = match verbs::act(self, &mut tx, &mut sitting, &ask).await? {
            reply if reply.refused || reply.form.is_some() => return Ok(Served::Plain(reply)),
            reply => reply,
        };
        if ask.verb() == "campaign delete" {
            tx.commit().timed().await?;
            self.wake();
            self.store().scrub().await;
            return Ok(Served::Plain(reply));
        }
        self.commit_as(tx, sitting, reply, shape).await.map(Served::Receipt)
    }

    async fn look(&self, ask: &Ask<'_>) -> Result<Reply, Failure> {
        let mut db = self.store().read().await?;
        match self.consult(&mut db, ask).await? {
            Ok(campaign) => verbs::look(self, &mut db, &campaign, ask).await,
            Err(guidance) => Ok(guidance),
        }
    }

    /// The campaign, only to be read and once the right is checked, or a reply that says how to
    /// name one.
    pub(super) async fn consult(
        &self,
        db: &mut Connection,
        ask: &Ask<'_>,
    ) -> Result<Result<Campaign, Reply>, Failure> {
        let id = match self.locate(db, ask).await? {
            Ok(id) => id,
            Err(guidance) => return Ok(Err(guidance)),
        };
        let campaign = Campaign::load(db, self.registry(), id, false).await?;
        verbs::check_rights(&campaign, ask)?;
        Ok(Ok(campaign))
    }

    /// Makes a sitting real, and only then gives its receipt.
    pub(super) async fn commit(
        &self,
        tx: Transaction,
        sitting: Sitting,
        reply: Reply,
    ) -> Result<Reply, Failure> {
        self.commit_as(tx, sitting, reply, std::convert::identity).await
    }

    async fn commit_as<T>(
        &self,
        tx: Transaction,
        sitting: Sitting,
        reply: Reply,
        shape: fn(Reply) -> T,
    ) -> Result<T, Failure> {
        let (sealed, sequel) = sitting.seal()?;
        // The order is in: a fault in drawing its buttons must not say otherwise.
        let receipt = || {
            guarded(|| Ok(shape(sequel.finish(reply.clone())))).unwrap_or_else(|failure| {
                self.note_crash(&failure);
                shape(reply)
            })
        };
        self.write(tx, &sealed, receipt).await
    }

    /// Commits a sitting, and does `meanwhile` while the disk is at work.
    pub(super) async fn write<T>(
        &self,
        tx: Transaction,
        sealed: &Sealed,
        meanwhile: impl FnOnce() -> T,
    ) -> Result<T, Failure> {
        let (committed, done) =
            tokio::join!(Sealed::batch([sealed]).commit(tx), async { meanwhile() });
        committed?;
        self.keep_rig(&sealed.rig);
        if sealed.wakes {
            self.wake();
        }
        Ok(done)
    }

    fn understand<'a>(&self, request: &'a Request) -> Result<Ask<'a>, Refusal> {
        let stale = || Refusal::not_now("That button no longer works. Use /orders for new ones.");
        let command = |mut command: Command| {
            command.options.iter_mut().for_each(|(_, value)| *value = unmarked(value));
            let (family, verb) =
                commands::find(self.registry(), &command.verb).ok_or_else(stale)?;
            Ok::<_, Refusal>(Intent::Command(command, family, verb))
        };
        let (campaign, intent) = match &request.input {
            Input::Command(given) => (NO_CAMPAIGN, command(given.clone())?),
            Input::Text(text) => {
                let text = unmarked(text);
                let first = text.split_whitespace().next().unwrap_or("help").to_lowercase();
                let is_command = first.starts_with('/') || BARE_COMMANDS.contains(&first.as_str());
                match line::slash(
                    self.registry(),
                    if text.trim().is_empty() { "help" } else { &text },
                ) {
                    Ok(given) if is_command && text.trim().lines().count() < 2 => {
                        (NO_CAMPAIGN, command(given)?)
                    }
                    _ => (NO_CAMPAIGN, Intent::Sheet(text)),
                }
            }
            Input::Press(id) | Input::Form(id, _) => match Action::parse(id).ok_or_else(stale)? {
                (campaign, Action::Run(text)) => {
                    let mut given = line::slash(self.registry(), &text)?;
                    if let Input::Form(_, boxes) = &request.input {
                        let filled = boxes.iter().filter(|(_, value)| !value.trim().is_empty());
                        given = filled.fold(given, |given, (name, value)| given.with(name, value));
                    }
                    (campaign, command(given)?)
                }
                (campaign, Action::Order(stamp)) => (campaign, Intent::Order(stamp)),
                (campaign, Action::Ready(stamp)) => (campaign, Intent::Ready(stamp)),
                (campaign, Action::Menu(stamp, page)) => (campaign, Intent::Menu(stamp, page)),
            },
        };
        Ok(Ask { request, campaign: (campaign != NO_CAMPAIGN).then_some(campaign), intent })
    }

    /// The campaign that a request means, if there is one, for commands that can do without.
    pub(super) async fn context(
        &self,
        db: &mut Connection,
        ask: &Ask<'_>,
    ) -> Result<Option<Campaign>, Failure> {
        let Ok(id) = self.locate(db, ask).await? else { return Ok(None) };
        let in_sight = |campaign: &Campaign| match &ask.request.origin {
            Origin::Channel(channel) => channel.guild == campaign.guild,
            Origin::Dm => campaign.number_of(&ask.request.person.id).is_some(),
        };
        match Campaign::load(db, self.registry(), id, false).await {
            Err(Failure::Gone) => Ok(None),
            loaded => Ok(Some(loaded?).filter(in_sight)),
        }
    }
}
