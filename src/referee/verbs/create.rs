//! Making a campaign, and its house options.

use super::{Ask, lobby, need_unended, past, said};
use crate::ledger::{Act, commitment};
use crate::referee::action::{Action, NO_CAMPAIGN};
use crate::referee::campaign::{Campaign, Desk, Sitting, Status};
use crate::referee::pace::Pace;
use crate::referee::{Channel, Failure, MAX_CAMPAIGNS_IN_A_GUILD, Referee, Reply, cards};
use crate::report::{Menu, Message, Row};
use crate::rules::kit::options as house;
use crate::rules::kit::scenario::{HouseOptions, Rooms};
use crate::rules::seam::{Card, Refusal};
use crate::store::posts::Address;
use crate::store::{Connection, campaigns};
use crate::text::{bold, code, decode, list, names, shorten, typed};

/// The channel, if this person may make a campaign in it and the bot can post there.
pub fn need_host<'a>(ask: &'a Ask, already_gm: bool) -> Result<&'a Channel, Refusal> {
    let channel = ask.channel().ok_or_else(|| {
        Refusal::not_now("A campaign lives in a server's channel. Use this command there.")
    })?;
    if !channel.may_host && !already_gm {
        return Err(Refusal::not_yours(
            "Making a campaign takes the Manage Server permission, or the GM role.",
        ));
    }
    if !channel.lacks_to_post.is_empty() {
        let lacks = list(channel.lacks_to_post.iter().map(bold));
        return Err(Refusal::not_now(format!(
            "The bot lacks {lacks} in this channel. Allow that in the channel's settings, and try again."
        )));
    }
    Ok(channel)
}

pub fn rooms_advice(channel: &Channel) -> Option<String> {
    (!channel.lacks_for_rooms.is_empty()).then(|| {
        format!(
            "The bot needs {} to make the private rooms. Give that to its role, or have their posts sent by DM with {}.",
            list(channel.lacks_for_rooms.iter().map(bold)),
            code("/campaign option name:rooms value:dm")
        )
    })
}

/// Takes the channel for a new campaign.
pub async fn claim_channel(db: &mut Connection, campaign: &Campaign) -> Result<(), Failure> {
    if campaigns::live_in_guild(db, &campaign.guild).await?.len() >= MAX_CAMPAIGNS_IN_A_GUILD {
        let why = format!(
            "A server can have {MAX_CAMPAIGNS_IN_A_GUILD} campaigns at once. End or delete one first."
        );
        return Err(Refusal::not_now(why).into());
    }
    if campaigns::channel_is_taken(db, &campaign.channel).await?
        || !campaigns::insert(db, &campaign.bare_row()).await?
    {
        let (end, delete) = (code("/campaign end"), code("/campaign delete"));
        let why = format!(
            "This channel belongs to a campaign already. Use another channel or a thread, or first {end} or {delete}."
        );
        return Err(Refusal::not_now(why).into());
    }
    Ok(())
}

pub async fn create(referee: &Referee, ask: &Ask<'_>) -> Result<Option<Reply>, Failure> {
    let (channel, command) = (need_host(ask, false)?, ask.command());
    let pace = command.get("turn").map(Pace::parse).transpose()?;
    let scenario = match (&command.file, command.get("scenario")) {
        (Some(_), Some(_)) => {
            return Err(Refusal::unreadable("Give either a scenario or a file, not both.").into());
        }
        (Some(file), None) => decode(&file.bytes).map_err(Refusal::from)?,
        (None, Some(name)) => referee.registry().built_in(name)?.text.to_owned(),
        // With a name there is more to carry than a menu can, so the first scenario is taken.
        (None, None) => match referee.registry().built_ins().next() {
            Some(first) if !command.options.is_empty() => first.text.to_owned(),
            _ => return Ok(Some(scenario_menu(referee).into())),
        },
    };
    let name = command.get("name").map(|name| typed(&shorten(&name.replace('\n', " "), 100)));
    found(
        referee,
        ask,
        channel,
        Founding { scenario, name, pace, house: None, options: Vec::new() },
    )
    .await
}

fn scenario_menu(referee: &Referee) -> Message {
    let all = || referee.registry().built_ins();
    let item = |scenario: &crate::rules::seam::BuiltIn| {
        let action = Action::run(format!("campaign create scenario:{}", scenario.name));
        action.item(NO_CAMPAIGN, scenario.name, Some(scenario.about.to_owned()))
    };
    let card = Card::new("Which war shall it be?")
        .lines(all().map(|one| format!("{}: {}", bold(one.name), one.about)));
    let menu = Menu {
        id: "scenario".into(),
        heading: "Pick a scenario".into(),
        items: all().map(item).collect(),
    };
    Message { rows: vec![Row::Menu(menu)], ..Message::card(card) }
}

pub async fn rematch(referee: &Referee, ask: &Ask<'_>) -> Result<Option<Reply>, Failure> {
    let mut db = referee.store().read().await?;
    let old = referee.context(&mut db, ask).await?.filter(|old| old.desk.status == Status::Ended);
    let old = old.ok_or_else(|| {
        Refusal::not_now("A rematch follows a campaign that has ended in this channel.")
    })?;
    let channel = need_host(
        ask,
        old.number_of(&ask.request.person.id).is_some_and(|member| old.is_gm(member)),
    )?;
    let (pace, house) = (Some(old.desk.pace), Some(old.desk.house.clone()));
    let mut founding =
        Founding { scenario: String::new(), name: None, pace, house, options: Vec::new() };
    for (_, entry) in past::entries(&mut db, &old, 0..=0).await? {
        match entry.act {
            Act::Create { scenario, .. } => founding.scenario = scenario,
            option @ Act::Option { .. } => founding.options.push(option),
            _ => {}
        }
    }
    drop(db);
    found(referee, ask, channel, founding).await
}

struct Founding {
    scenario: String,
    name: Option<String>,
    pace: Option<Pace>,
    house: Option<HouseOptions>,
    options: Vec<Act>,
}

async fn found(
    referee: &Referee,
    ask: &Ask<'_>,
    channel: &Channel,
    founding: Founding,
) -> Result<Option<Reply>, Failure> {
    let (opener, text) = (referee.clone(), founding.scenario.clone());
    let (header, game) = tokio::task::spawn_blocking(move || opener.registry().open(&text))
        .await?
        .map_err(Refusal::Faults)?;
    let usual = || Pace::parse(header.options.turn.as_deref().unwrap_or(game.info().default_turn));
    let pace = founding.pace.map_or_else(usual, Ok)?;
    let mut desk = Desk::new(header, founding.name, pace, referee.new_seed(ask.request.id));
    desk.house = founding.house.unwrap_or(desk.house);
    let create = Act::Create {
        scenario: founding.scenario,
        commitment: commitment(&desk.cup.seed),
        rehearsal: referee.rehearsal().is_some(),
    };
    let (id, guild) = (ask.request.id, channel.guild.clone());
    let mut campaign = Campaign {
        id,
        guild,
        channel: channel.id.clone(),
        desk,
        game,
        members: Vec::new(),
        stored: None,
    };
    let gm = campaign.enrol(&ask.request.person);
    campaign.desk.gms.push(gm);

    let mut tx = referee.store().write().await?;
    if !campaigns::note_request(&mut tx, id, referee.now()).await? {
        return Ok(None);
    }
    claim_channel(&mut tx, &campaign).await?;
    let mut sitting = Sitting::new(campaign, referee.now(), referee.rig());
    sitting.admit(&ask.request.person);
    sitting.record(create);
    for option in founding.options {
        sitting.act(option)?;
    }
    let post = lobby::with_join_controls(
        Message::card(cards::lobby(&sitting.campaign)),
        &sitting.campaign,
    );
    sitting.aside(Address::Channel, post);
    let mut text = format!(
        "✅ You are the GM of {}. Friends join by the buttons below. When they have, press Start.",
        bold(&sitting.campaign.desk.name)
    );
    if let Some(advice) =
        rooms_advice(channel).filter(|_| sitting.campaign.desk.house.rooms == Rooms::Channels)
    {
        text += &format!("\n⚠️ {advice}");
    }
    referee.commit(tx, sitting, Message::text(text).into()).await.map(Some)
}

/// Every house option with its value: the referee's, then the rule set's.
pub fn options(campaign: &Campaign) -> Vec<(String, String)> {
    let own =
        HouseOptions { turn: Some(campaign.desk.pace.to_string()), ..campaign.desk.house.clone() };
    house::list(&own).into_iter().chain(campaign.game.options()).collect()
}

pub fn option(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    let all = options(&sitting.campaign);
    let Some(name) = ask.command().get("name") else {
        let lines = all.iter().map(|(name, value)| format!("{} = {value}", code(name)));
        return Ok(Message::card(
            Card::new("House options").lines(lines).footer("/rules explains each"),
        )
        .into());
    };
    let (name, _) = &all[names::position("option", name, all.iter().map(|(name, _)| name))?];
    let value = ask.command().need("value")?;
    need_unended(&sitting.campaign)?;
    let desk = &mut sitting.campaign.desk;
    if name == "turn" {
        desk.pace = Pace::parse(value)?;
    } else if house::list(&desk.house).iter().any(|(own, _)| own == name) {
        desk.house = house::changed(&desk.house, name, value)?;
    } else if desk.started {
        return Err(Refusal::not_now("The rules' own options are fixed once the war has started."));
    } else {
        sitting.act(Act::Option { name: name.clone(), value: value.to_owned() })?;
    }
    let now = options(&sitting.campaign)
        .into_iter()
        .find(|(known, _)| known == name)
        .map(|(_, value)| value)
        .unwrap_or_default();
    let note = match name.as_str() {
        "turn" if sitting.campaign.desk.started => " It holds from the next turn.",
        "gm_sees_all" if now == "true" => " A GM with a seat can see every secret.",
        _ => "",
    };
    let line = format!("The GM set {} to {}.{note}", code(name), bold(now));
    sitting.announce_gm(line.clone());
    said(format!("✅ {line}"))
}
