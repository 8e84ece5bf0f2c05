//! Giving orders: as a command, as a sheet of text, or by button.

use super::{Ask, Intent, actor, need_unended, need_war, seat};
use crate::ledger::Act;
use crate::referee::campaign::{Campaign, Sitting};
use crate::referee::{Reply, cards, commands, line, panel};
use crate::report::Message;
use crate::rules::seam::{
    Actor, Audience, Card, Choice, Command, DynView, Info, Kind, Refusal, Seat, Who,
};
use crate::text::{code, either, names, shorten};

const MAX_LINES: usize = 60;

/// Carries out a legal order, and returns its receipt.
pub fn give(
    sitting: &mut Sitting,
    by: Actor,
    sight: &dyn DynView,
    choice: Choice,
) -> Result<String, Refusal> {
    let text = sight.receipt(&choice.order);
    if let Actor::Seat(seat) = by {
        sitting.note_activity(seat);
    }
    sitting.act(Act::Order { by, order: choice.order, text: text.clone() })?;
    sitting.settle()?;
    Ok(format!("✅ {text}"))
}

/// Refuses what was sent before the present turn opened.
pub fn need_in_time(campaign: &Campaign, ask: &Ask) -> Result<(), Refusal> {
    let opened =
        campaign.turn_window().map_or(0, |(_, clock)| clock.opened).max(campaign.desk.turn_opened);
    if ask.request.sent < opened { Err(late(campaign)) } else { Ok(()) }
}

fn late(campaign: &Campaign) -> Refusal {
    let now = campaign.game.title();
    Refusal::not_now(format!(
        "That came too late: the turn that it was meant for has closed. If it holds for {now}, send it again."
    ))
}

/// Refuses an answer that was sent before its short window opened, and so was meant for another.
fn need_own_window(campaign: &Campaign, ask: &Ask, choice: &Choice) -> Result<(), Refusal> {
    match campaign.windows().into_iter().find(|(window, _)| Some(window.id) == choice.label.window)
    {
        Some((window, clock)) if ask.request.sent < clock.opened => {
            let name = cards::window_name(campaign, &window);
            Err(Refusal::not_now(format!(
                "That came too late, and a new window is open: {name}. If it still holds, send it again."
            )))
        }
        _ => Ok(()),
    }
}

/// A player's orders in this rule set, as they are typed.
pub fn verbs_of(info: &Info) -> Vec<String> {
    let shared = info
        .shared
        .iter()
        .filter(|shared| shared.verb != "spawn")
        .map(|shared| format!("/{}", shared.verb));
    let own = info
        .verbs
        .iter()
        .filter(|verb| verb.who != Who::Gm)
        .map(|verb| format!("/{} {}", info.name, verb.name));
    shared.chain(own).map(code).collect()
}

/// Refuses a shared verb or option that this rule set lacks, and the shared verbs before the start.
fn need_known(campaign: &Campaign, command: &Command) -> Result<(), Refusal> {
    let info = campaign.game.info();
    let Some(verb) = commands::shared(&command.verb) else { return Ok(()) };
    let Some(shared) = info.shared.iter().find(|shared| shared.verb == verb.name) else {
        let instead = if verb.who == Who::Gm {
            either([code("/gm edit"), code("/gm post")])
        } else {
            either(verbs_of(info))
        };
        return Err(Refusal::unreadable(format!(
            "{} has no {}. Use {instead}.",
            info.name,
            code(verb.name)
        )));
    };
    let given = |param: &&crate::rules::seam::Param| match param.kind {
        Kind::Flag => {
            command.flag(param.name) != Ok(None) && command.flag(param.name) != Ok(Some(false))
        }
        _ => command.get(param.name).is_some(),
    };
    if let Some(odd) =
        verb.params.iter().filter(given).find(|param| !shared.options.contains(&param.name))
    {
        let usage =
            code(commands::usage(verb.name, verb, |option| shared.options.contains(&option)));
        return Err(Refusal::unreadable(format!(
            "{} has no use for {} here. Use {usage}.",
            info.name,
            code(odd.name)
        )));
    }
    need_war(campaign)
}

pub fn command(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    let campaign = &sitting.campaign;
    let Intent::Command(given, family, verb) = &ask.intent else {
        return Err(Refusal::unreadable("That is no order."));
    };
    let info = campaign.game.info();
    if family.rules.is_some_and(|rules| rules.name != info.name) {
        return Err(Refusal::unreadable(format!(
            "This campaign plays {}. Use {}.",
            info.name,
            either(verbs_of(info))
        )));
    }
    need_unended(campaign)?;
    let by = actor(campaign, ask)?;
    let command = Command { verb: verb.name.to_owned(), ..given.clone() };
    if family.rules.is_none() {
        need_known(campaign, &command)?;
    }
    if verb.form
        && command.file.is_none()
        && verb.params.iter().all(|param| command.get(param.name).is_none())
    {
        return Ok(ask.form(campaign.id, &given.verb, &[]));
    }
    need_in_time(campaign, ask)?;
    let sight = campaign.game.sight(by.viewer());
    let choice = sight.read(&command)?;
    need_own_window(campaign, ask, &choice)?;
    if by == Actor::Gm && !sitting.member.is_some_and(|member| campaign.sees_all(member)) {
        // The receipt would show secrets to a player, so there is none, and the others are told.
        give(sitting, by, sight.as_ref(), choice)?;
        sitting.tell(
            Audience::All,
            Card::note(format!(
                "📋 The GM, who has a seat, used {}.",
                code(format!("/{}", given.verb))
            )),
        );
        return super::said("✅ Done, and everyone has been told that you used it.");
    }
    sitting.answering = Some(by);
    Ok(Message::text(give(sitting, by, sight.as_ref(), choice)?).into())
}

pub fn press(sitting: &mut Sitting, ask: &Ask, stamp: &str) -> Result<Reply, Refusal> {
    let campaign = &sitting.campaign;
    need_unended(campaign)?;
    let own = actor(campaign, ask)?;
    let as_gm = sitting
        .member
        .filter(|member| own != Actor::Gm && campaign.sees_all(*member))
        .map(|_| Actor::Gm);
    for by in [own].into_iter().chain(as_gm) {
        let sight = campaign.game.sight(by.viewer());
        let mut offered = panel::offered(campaign, sight.as_ref()).into_iter();
        if let Some(choice) = offered.find(|choice| panel::order_stamp(campaign, choice) == stamp) {
            sitting.answering = Some(by);
            return Ok(Reply {
                replaces: true,
                ..Message::text(give(sitting, by, sight.as_ref(), choice)?).into()
            });
        }
    }
    Ok(stale(campaign, own))
}

/// Refuses an old button, and offers the present ones.
pub fn stale(campaign: &Campaign, actor: Actor) -> Reply {
    let why = "It is too late for that button: its window has closed, or things have changed. Here is what you can do now.";
    let mut reply = Reply::from(Refusal::not_now(why));
    panel::add(&mut reply.message, campaign, actor, campaign.game.sight(actor.viewer()).as_ref());
    reply
}

pub fn sheet(sitting: &mut Sitting, ask: &Ask, text: &str) -> Result<Reply, Refusal> {
    need_unended(&sitting.campaign)?;
    need_in_time(&sitting.campaign, ask)?;
    let seat = seat(&sitting.campaign, ask)?;
    let (by, turn) = (Actor::Seat(seat), panel::turn_stamp(&sitting.campaign));
    let lines = sitting.campaign.game.sight(by.viewer()).split_sheet(text);
    let lines: Vec<&str> =
        lines.iter().map(|line| line.trim().trim_start_matches(['•', '*', '-', ' '])).collect();
    let lines: Vec<&str> = lines.into_iter().filter(|line| !line.is_empty()).collect();
    if lines.len() > MAX_LINES {
        return Err(Refusal::unreadable(format!(
            "A sheet holds at most {MAX_LINES} orders, so none was taken."
        )));
    }
    let (mut answers, mut taken, mut failed) = (Vec::new(), false, false);
    for line in &lines {
        let answer = match sitting.campaign.desk.status.is_on()
            && panel::turn_stamp(&sitting.campaign) != turn
        {
            true => Err(late(&sitting.campaign)),
            false => need_unended(&sitting.campaign)
                .and_then(|()| sheet_line(sitting, ask, seat, line, failed)),
        };
        (taken, failed) = (taken || answer.is_ok(), failed || answer.is_err());
        answers.push(
            answer.unwrap_or_else(|refusal| format!("⚠️ {}: {refusal}", code(shorten(line, 60)))),
        );
    }
    if !taken {
        let verbs = either(verbs_of(sitting.campaign.game.info()).into_iter().take(5));
        answers.push(format!(
            "Nothing was taken. Write one order a line, or use {verbs}, or the buttons of {}.",
            code("/orders")
        ));
    }
    sitting.answering = Some(by);
    Ok(Reply { refused: !taken, ..Message::text(answers.join("\n")).into() })
}

fn sheet_line(
    sitting: &mut Sitting,
    ask: &Ask,
    seat: Seat,
    line: &str,
    after_a_fault: bool,
) -> Result<String, Refusal> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    if rest.is_empty() && ["ready", "done"].iter().any(|ready| names::same(word, ready)) {
        let held = Refusal::not_now("You are not marked ready, since a line above needs mending.");
        return if after_a_fault { Err(held) } else { say_ready(sitting, seat) };
    }
    let (campaign, by) = (&sitting.campaign, Actor::Seat(seat));
    let sight = campaign.game.sight(by.viewer());
    let info = campaign.game.info();
    if names::same(word, "cancel") && info.verbs.iter().all(|verb| verb.name != "cancel") {
        return take_back(
            sitting,
            by,
            Some(rest.trim()).filter(|rest| !rest.is_empty()).unwrap_or("all"),
        );
    }
    let choice = match campaign.desk.started.then(|| sight.read_line(line)).flatten() {
        Some(choice) => choice?,
        None => {
            let command = line::order(info, line)?;
            need_known(campaign, &command)?;
            sight.read(&command)?
        }
    };
    need_own_window(campaign, ask, &choice)?;
    give(sitting, by, sight.as_ref(), choice)
}

pub fn cancel(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    need_unended(&sitting.campaign)?;
    need_in_time(&sitting.campaign, ask)?;
    let by = actor(&sitting.campaign, ask)?;
    sitting.answering = Some(by);
    Ok(Message::text(take_back(sitting, by, ask.command().need("cancel")?)?).into())
}

fn take_back(sitting: &mut Sitting, by: Actor, which: &str) -> Result<String, Refusal> {
    let mut receipts = Vec::new();
    // One at a time, since each was made for the state as it stood.
    while receipts.len() < MAX_LINES {
        let sight = sitting.campaign.game.sight(by.viewer());
        let open = sight.given().into_iter().filter_map(|given| Some((given.text, given.cancel?)));
        let mut open: Vec<(String, Choice)> = open.collect();
        let all = names::same(which, "all");
        if open.is_empty() || (!all && !receipts.is_empty()) {
            break;
        }
        let index = if all {
            0
        } else {
            names::position("order", which, open.iter().map(|(text, _)| text))?
        };
        receipts.push(give(sitting, by, sight.as_ref(), open.swap_remove(index).1)?);
    }
    if receipts.is_empty() {
        Err(Refusal::not_now("You have no order that can be taken back."))
    } else {
        Ok(receipts.join("\n"))
    }
}

pub fn ready(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    let seat = seat(&sitting.campaign, ask)?;
    need_war(&sitting.campaign)?;
    if matches!(&ask.intent, Intent::Ready(stamp) if *stamp != panel::turn_stamp(&sitting.campaign))
    {
        return Ok(stale(&sitting.campaign, Actor::Seat(seat)));
    }
    need_in_time(&sitting.campaign, ask)?;
    sitting.answering = Some(Actor::Seat(seat));
    Ok(Reply { replaces: true, ..Message::text(say_ready(sitting, seat)?).into() })
}

fn say_ready(sitting: &mut Sitting, seat: Seat) -> Result<String, Refusal> {
    need_war(&sitting.campaign)?;
    let title = sitting.campaign.game.title();
    let window = match sitting.campaign.turn_window() {
        Some((window, _)) if window.waits_for.contains(&seat) => window,
        Some(_) => return Err(Refusal::not_now(format!("{title} does not wait for you."))),
        None => {
            return Err(Refusal::not_now(format!(
                "{title} is being settled. Wait for the next turn to open."
            )));
        }
    };
    sitting.note_activity(seat);
    if let Some(clock) =
        sitting.campaign.clock_mut(&window).filter(|clock| !clock.ready.contains(&seat))
    {
        clock.ready.push(seat);
        sitting.act(Act::Ready { seat })?;
    }
    sitting.settle()?;
    Ok(match sitting.campaign.clock_mut(&window) {
        Some(_) => {
            format!(
                "✅ You are ready. {title} closes as soon as everyone is; until then you can change your orders."
            )
        }
        None if window.waits_for.len() == 1 => "✅ Your turn is over.".to_owned(),
        None => format!("✅ Everyone is ready, so {title} has closed."),
    })
}
