//! What each command does, and who may give it.

mod archive;
mod create;
mod desk;
mod diplomacy;
mod general;
mod lobby;
mod looking;
pub mod manual;
mod orders;
pub mod past;
mod seats;
mod story;
mod tools;

pub use create::options;
pub use desk::{find_field, find_piece};
pub use orders::give;
pub use tools::desk_button;

use super::action::Action;
use super::campaign::{Campaign, Sitting, Status};
use super::commands::{self, Family};
use super::{Channel, Failure, Input, Origin, Referee, Reply, Request};
use crate::report::{Form, FormBox, Message};
use crate::rules::seam::{Actor, Command, Kind, Refusal, Seat, Verb, Who};
use crate::store::Connection;
use crate::text::{code, list};

pub enum Intent {
    Command(Command, Family, &'static Verb),
    /// Orders as DM text.
    Sheet(String),
    Order(String),
    Ready(String),
    Menu(String, usize),
}

/// A request, understood.
pub struct Ask<'a> {
    pub request: &'a Request,
    /// The campaign that a button names.
    pub campaign: Option<i64>,
    pub intent: Intent,
}

static NO_COMMAND: Command = Command { verb: String::new(), options: Vec::new(), file: None };

impl Ask<'_> {
    /// Blank unless the intent is a command.
    pub fn command(&self) -> &Command {
        match &self.intent {
            Intent::Command(command, ..) => command,
            _ => &NO_COMMAND,
        }
    }

    pub fn verb(&self) -> &str {
        &self.command().verb
    }

    pub fn who(&self) -> Who {
        match &self.intent {
            Intent::Command(command, ..) if command.verb == "orders" => Who::PlayerOrGm,
            Intent::Command(_, _, verb) => verb.who,
            Intent::Order(_) | Intent::Menu(..) => Who::PlayerOrGm,
            Intent::Sheet(_) | Intent::Ready(_) => Who::Player,
        }
    }

    /// It changes nothing, and so needs no transaction.
    pub fn only_looks(&self) -> bool {
        let looks =
            ["status", "map", "history", "odds", "gm desk", "gm orders", "gm view", "gm preview"]
                .contains(&self.verb());
        let lists = self.verb() == "orders" && self.command().get("cancel").is_none();
        looks || lists || matches!(self.intent, Intent::Menu(..))
    }

    fn pressed(&self) -> bool {
        matches!(self.request.input, Input::Press(_))
    }

    fn channel(&self) -> Option<&Channel> {
        match &self.request.origin {
            Origin::Channel(channel) => Some(channel),
            Origin::Dm => None,
        }
    }

    /// The verb's form, for the options that `preset`, a command line, does not hold already.
    fn form(&self, campaign: i64, preset: &str, values: &[(&str, String)]) -> Reply {
        let Intent::Command(command, _, verb) = &self.intent else { return Reply::default() };
        let usage = code(commands::usage(&command.verb, verb, |_| true));
        if matches!(self.request.input, Input::Form(..)) {
            return Refusal::unreadable(format!(
                "The form was not filled in, so nothing was done. You can also type {usage}."
            ))
            .into();
        }
        let open = verb.params.iter().filter(|param| {
            param.kind != Kind::File && !preset.contains(&format!(" {}:", param.name))
        });
        let boxes = open.take(5).map(|param| FormBox {
            name: param.name.to_owned(),
            hint: param.about.to_owned(),
            value: (command.get(param.name).map(str::to_owned)).or_else(|| {
                values.iter().find(|(name, _)| *name == param.name).map(|(_, value)| value.clone())
            }),
            many_lines: param.kind == Kind::Lines,
            required: param.required,
        });
        let form = Form {
            id: Action::run(preset).id(campaign),
            title: format!("/{}", command.verb),
            boxes: boxes.collect(),
        };
        Reply {
            form: Some(form),
            ..Message::text(format!("Fill in the form, or type {usage}.")).into()
        }
    }
}

/// Whether the rule set answers it.
pub fn is_order(ask: &Ask) -> bool {
    matches!(&ask.intent, Intent::Command(_, family, verb)
        if family.rules.is_some() || (family.name != Some("campaign") && commands::shared(verb.name).is_some()))
}

/// In whose name a request is made.
pub fn actor(campaign: &Campaign, ask: &Ask) -> Result<Actor, Refusal> {
    let member = campaign.number_of(&ask.request.person.id);
    let seat = member.and_then(|member| campaign.seat_of(member)).map(Actor::Seat);
    let gm = member.filter(|member| campaign.is_gm(*member)).map(|_| Actor::Gm);
    // Whoever manages the server can always take the desk, or end a campaign whose GM has gone.
    let hosts =
        ask.channel().is_some_and(|channel| channel.may_host && channel.guild == campaign.guild);
    let rescues = hosts
        && ["gm cohost", "campaign end", "campaign delete", "campaign clear"].contains(&ask.verb());
    match ask.who() {
        Who::Gm => gm.or(rescues.then_some(Actor::Gm)).ok_or_else(|| {
            let gms = list(campaign.desk.gms.iter().map(|gm| campaign.name_of(*gm)));
            Refusal::not_yours(match gms.is_empty() {
                true => format!(
                    "Only the GM can do that, and there is none. With Manage Server, use {}.",
                    code("/gm cohost")
                ),
                false => format!("Only the GM can do that. Ask {gms}."),
            })
        }),
        who => seat.or(gm.filter(|_| who != Who::Player)).ok_or_else(|| {
            let waits =
                campaign.desk.applicants.iter().any(|applicant| Some(applicant.member) == member);
            Refusal::not_yours(match waits {
                true => "You have no seat yet: the GM has still to accept you.".to_owned(),
                false => format!(
                    "You have no seat in this campaign. Take one with {} in its channel.",
                    code("/join")
                ),
            })
        }),
    }
}

fn seat(campaign: &Campaign, ask: &Ask) -> Result<Seat, Refusal> {
    match actor(campaign, ask)? {
        Actor::Seat(seat) => Ok(seat),
        Actor::Gm => Err(Refusal::not_yours("That is for a player with a seat.")),
    }
}

pub fn check_rights(campaign: &Campaign, ask: &Ask) -> Result<(), Refusal> {
    let in_guild = ask.channel().is_some_and(|channel| channel.guild == campaign.guild);
    if !in_guild && campaign.number_of(&ask.request.person.id).is_none() {
        return Err(Refusal::not_yours("You are not in that campaign."));
    }
    if ask.who() == Who::Anyone { Ok(()) } else { actor(campaign, ask).map(drop) }
}

fn need_war(campaign: &Campaign) -> Result<(), Refusal> {
    match campaign.desk.status {
        Status::Lobby => Err(Refusal::not_now(format!(
            "The war has not started. The GM starts it with {}.",
            code("/campaign start")
        ))),
        _ => need_unended(campaign),
    }
}

fn need_unended(campaign: &Campaign) -> Result<(), Refusal> {
    match campaign.desk.status {
        Status::Ended => Err(Refusal::not_now(format!(
            "This war is over. For another, use {}.",
            code("/campaign rematch")
        ))),
        _ => Ok(()),
    }
}

fn need_full_sight(campaign: &Campaign, ask: &Ask) -> Result<(), Refusal> {
    if campaign.number_of(&ask.request.person.id).is_some_and(|member| campaign.sees_all(member)) {
        return Ok(());
    }
    Err(Refusal::not_yours(format!(
        "A GM with a seat sees no secrets until the end. To have them, and have everyone told, use {}.",
        code("/campaign option name:gm_sees_all value:true")
    )))
}

fn said(text: impl Into<String>) -> Result<Reply, Refusal> {
    Ok(Message::text(text).into())
}

/// Answers the commands that need no campaign, or make one. The inner `None` is a repeated request.
pub async fn without_campaign(
    referee: &Referee,
    ask: &Ask<'_>,
) -> Result<Option<Option<Reply>>, Failure> {
    let reply = match ask.verb() {
        "campaign create" => return create::create(referee, ask).await.map(Some),
        "campaign rematch" => return create::rematch(referee, ask).await.map(Some),
        "campaign import" => return archive::import(referee, ask).await.map(Some),
        "campaign scenario" => general::scenario(referee.registry(), ask)?,
        "campaign list" => general::list(referee, ask).await?,
        "campaign use" => general::choose(referee, ask).await?,
        "forget-me" => archive::forget(referee, ask).await?,
        "dms" => general::dms(referee, ask).await?,
        "roll" => general::roll(ask)?,
        "odds"
            if ["of", "mine", "theirs"]
                .iter()
                .any(|option| ask.command().get(option).is_some()) =>
        {
            general::odds(referee.registry(), ask)?
        }
        "help" | "rules" => {
            let campaign = referee.context(&mut *referee.store().read().await?, ask).await?;
            let answer = if ask.verb() == "help" { manual::help } else { manual::rules };
            Reply {
                replaces: false,
                ..answer(referee.registry(), ask.command(), campaign.as_ref())?.into()
            }
        }
        _ => return Ok(None),
    };
    Ok(Some(Some(reply)))
}

pub async fn look(
    referee: &Referee,
    db: &mut Connection,
    campaign: &Campaign,
    ask: &Ask<'_>,
) -> Result<Reply, Failure> {
    Ok(match (&ask.intent, ask.verb()) {
        (Intent::Menu(stamp, page), _) => looking::menu(campaign, ask, stamp, *page)?,
        (_, "history") => past::history(db, campaign, ask).await?,
        (_, "map") => looking::map(campaign, ask)?,
        (_, "odds") => looking::odds(campaign, ask)?,
        (_, "orders") => looking::orders(campaign, ask)?,
        (_, "gm desk") => tools::desk(campaign, ask),
        (_, "gm orders") => looking::all_orders(campaign, ask)?,
        (_, "gm view") => looking::view(campaign, ask)?,
        (_, "gm preview") => looking::preview(campaign, ask, referee.new_seed(ask.request.id))?,
        _ => looking::status(campaign, ask),
    })
}

pub async fn act(
    referee: &Referee,
    db: &mut Connection,
    sitting: &mut Sitting,
    ask: &Ask<'_>,
) -> Result<Reply, Failure> {
    let verb = match (&ask.intent, ask.verb()) {
        (_, "gm undo") => return desk::undo(db, referee.registry(), sitting, ask).await,
        (_, "campaign export") => return archive::export(db, sitting, ask).await,
        (_, "campaign delete") => return archive::delete(db, sitting, ask).await,
        (Intent::Sheet(text), _) => return Ok(orders::sheet(sitting, ask, text)?),
        (Intent::Order(stamp), _) => return Ok(orders::press(sitting, ask, stamp)?),
        (Intent::Ready(_), _) | (_, "ready") => orders::ready,
        (_, "orders") => orders::cancel,
        (_, "join") => lobby::join,
        (_, "leave") => lobby::leave,
        (_, "campaign start") => lobby::start,
        (_, "campaign option") => create::option,
        (_, "campaign end") => story::end,
        (_, "campaign clear") => archive::clear,
        (_, "letter") => diplomacy::letter,
        (_, "concede") => diplomacy::concede,
        (_, "draw") => diplomacy::draw,
        (_, "away") => diplomacy::away,
        (_, "gm close") => desk::close,
        (_, "gm edit") => desk::edit,
        (_, "gm dice") => desk::dice,
        (_, "gm extend") => desk::extend,
        (_, "gm pause") => desk::pause,
        (_, "gm resume") => desk::resume,
        (_, "gm post") => story::post,
        (_, "gm say") => story::say,
        (_, "gm substitute") => seats::substitute,
        (_, "gm seat") => seats::seat,
        (_, "gm kick") => seats::kick,
        (_, "gm cohost") => seats::cohost,
        (_, "gm computer") => seats::computer,
        _ => orders::command,
    };
    Ok(verb(sitting, ask)?)
}
