//! `/practice`: picking a game against the computer, starting it, and ending it.

mod lineup;
mod start;

use start::NewGame;

use super::row::Context;
use crate::referee::campaign::{Membership, PRACTICE_GUILD};
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, GuildId};
use crate::referee::instance::Referee;
use crate::referee::present::buttons::{Action, Scope};
use crate::referee::present::{paging, practice};
use crate::referee::protocol::Reply;
use crate::referee::request::{Caller, Handled, NotDone, ParsedRequest};
use crate::referee::transaction::commit::{self, Written};
use crate::report::{ITEMS_IN_A_MENU, Message, Weight};
use crate::rules::Registry;
use crate::rules::seam::{BuiltIn, Card, Command, Refusal, Tone};
use crate::store::{campaigns, dms};
use crate::text::{bold, code};

pub fn scenarios(context: &Context, _: &Command) -> Vec<String> {
    lineup::on_offer(context.registry).into_iter().map(|(name, _)| name.to_owned()).collect()
}

pub async fn practice(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    let (caller, command) = (&request.caller, &request.command);
    let mut db = referee.store().read().await?;
    if campaigns::has_acted(&mut db, caller.request_id).await? {
        return Err(NotDone::Repeat);
    }
    let own = Membership::practice(&mut db, &caller.person.person_id()).await?;
    drop(db);
    let in_play = own.filter(|own| !own.ended).map(|own| own.campaign);
    let reply = match (command.get("scenario"), command.flag("end")? == Some(true)) {
        (Some(_), true) => {
            return Err(Refusal::unreadable("Give either a scenario or end, not both.").into());
        }
        (None, false) => menu(referee.registry(), in_play).into(),
        (None, true) => end(referee, caller, own).await?,
        (Some(name), false) => {
            let scenario = referee.registry().built_in(name)?;
            let what = format!("start {}", scenario.name);
            let question =
                in_play.and_then(|game| ask(caller, game, practice::start(scenario.name), &what));
            let reply = match question {
                Some(question) => question,
                None => start(referee, caller, scenario).await?,
            };
            // Play again stands under an ending, which must stay as it is.
            let is_from_menu = caller.pressed() && caller.scope.campaign.is_none();
            Reply { replaces: is_from_menu || is_confirmed(caller), ..reply }
        }
    };
    Ok(Handled::Reply(reply))
}

fn menu(registry: &Registry, in_play: Option<CampaignId>) -> Message {
    let offered = lineup::on_offer(registry).into_iter().take(ITEMS_IN_A_MENU);
    let items = offered
        .map(|(name, about)| practice::start(name).item(Scope::NONE, name, Some(about.to_owned())));
    let card = Card::new("🎓 Practice").tone(Tone::Story).line(
        "Play against the computer in your DM, with tips for the first turns. \
         The game waits for you, and nobody else sees it.",
    );
    let card = card.lines(in_play.map(|_| bold("You have a game on. A new one takes its place.")));
    let own = |game| [practice::card_link(game, "Back to my game"), practice::end_button(game)];
    let rows = vec![paging::drop_down("Pick a scenario", items.collect())];
    Message { rows, ..Message::card(card) }.with_buttons(in_play.into_iter().flat_map(own))
}

fn is_confirmed(caller: &Caller) -> bool {
    matches!(caller.action(), Some(Action::Confirmed(_)))
}

/// The question to put before a button erases a game in play. A Yes counts only for the game that it
/// was asked about.
fn ask(caller: &Caller, game: CampaignId, action: Action, what: &str) -> Option<Reply> {
    if !caller.pressed() || (is_confirmed(caller) && caller.scope.campaign == Some(game)) {
        return None;
    }
    let card = Card::new("Are you sure?").line("Your present practice game will be erased.");
    let message = Message::card(card.tone(Tone::Warning)).with_buttons([
        Action::Confirmed(Box::new(action)).button(game, format!("Yes: {what}"), Weight::Danger),
        Action::run("orders").button(game, "No, go back", Weight::Quiet),
    ]);
    Some(Reply::from(message).replacing())
}

async fn start(
    referee: &Referee,
    caller: &Caller<'_>,
    scenario: &'static BuiltIn,
) -> Result<Reply, NotDone> {
    let (person, mut db) = (caller.person.person_id(), referee.store().read().await?);
    let contact = dms::contact(&mut db, &person.0).await?;
    let game = NewGame {
        id: CampaignId(caller.request_id),
        scenario,
        player: caller.person.clone(),
        takes_dms: contact.dms_off == 0 && contact.dm_held == 0,
        at_war_until: Membership::at_war_until(&mut db, &person).await?,
        asked_in_dm: caller.channel().is_none(),
    };
    drop(db);
    let own = referee.clone();
    let prepare = async move {
        let (tx, reply) = game.begin(&own)?;
        let (commit, parts) = commit::prepare(tx)?.ok_or(Failure::Gone)?;
        Ok::<_, Failure>((
            commit,
            parts.into_iter().fold(reply, |reply, parts| parts.add_to(reply)),
        ))
    };
    let guild = GuildId(PRACTICE_GUILD.to_owned());
    let worker = commit::in_time(referee.pools().requests.acquire(&guild)).await.map_err(|_| {
        Refusal::not_now(
            "So many are practising that your game was not started. Try again shortly.",
        )
    })?;
    let (commit, reply) = worker.run(prepare).await?;
    match commit.write(referee, Some(caller.request_id)).await? {
        Written::Done => Ok(reply),
        Written::Repeat | Written::Stale => Err(NotDone::Repeat),
    }
}

async fn end(
    referee: &Referee,
    caller: &Caller<'_>,
    own: Option<Membership>,
) -> Result<Reply, NotDone> {
    let start = code("/practice");
    let own = match (own, caller.scope.campaign) {
        (Some(own), meant) if meant.is_none_or(|meant| meant == own.campaign) => own,
        (_, Some(_)) => {
            let why = format!("That practice game is gone already. See {start}.");
            return Err(Refusal::not_now(why).into());
        }
        (_, None) => {
            let why = format!("You have no practice game. {start} starts one.");
            return Err(Refusal::not_now(why).into());
        }
    };
    let question = ask(caller, own.campaign, practice::end(), "end practice");
    if let Some(question) = question.filter(|_| !own.ended) {
        return Ok(question);
    }
    commit::erase_practice(referee, own.campaign).await?;
    let reply = Reply::text("✅ Your practice game is erased.");
    Ok(Reply { replaces: caller.pressed(), ..reply.with_buttons([practice::menu_button()]) })
}
