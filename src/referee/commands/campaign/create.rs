//! `/campaign create` and `rematch`.

use crate::ledger::{Act, commitment};
use crate::referee::bundle::{Bundle, Dressing, judged};
use crate::referee::campaign::{Campaign, CampaignState, Member, Status, options, world};
use crate::referee::commands::readings;
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::referee::present::buttons::{Action, Scope};
use crate::referee::present::length::{self, Turns};
use crate::referee::present::{cards, hello, joining, options as menus};
use crate::referee::protocol::{Channel, Reply};
use crate::referee::request::{Caller, Handled, NotDone, ParsedRequest, locate};
use crate::referee::timing::Schedule;
use crate::referee::transaction::{CampaignTx, commit};
use crate::report::{Menu, Message, Row};
use crate::rules::Registry;
use crate::rules::kit::scenario::{Header, HouseOptions, Rooms};
use crate::rules::seam::{BuiltIn, Card, Diagnostic, Game, Refusal};
use crate::store::Millis;
use crate::text::{bold, list, shorten, small, typed};

/// The caller's channel, if they may make a campaign in it and the bot can post there.
pub fn need_host<'a>(caller: &Caller<'a>) -> Result<&'a Channel, Refusal> {
    if caller.channel().is_some_and(|channel| !channel.may_host) {
        let why = "Making a campaign takes the Manage Server permission, or the GM role. \
                   Ask the server's owner to make one, or to give you that role.";
        return Err(Refusal::not_yours(why));
    }
    need_usable_channel(caller)
}

/// The same, and offers practice to someone who cannot host here.
fn host_or_practise<'a>(caller: &Caller<'a>) -> Result<&'a Channel, NotDone> {
    need_host(caller).map_err(|refusal| {
        let mut reply = Reply::from(refusal);
        if caller.channel().is_none_or(|channel| !channel.may_host) {
            reply.message.text += " Anyone can practise against the computer, by DM.";
            reply = reply.with_buttons([hello::practice_button()]);
        }
        NotDone::Refused(Box::new(reply))
    })
}

fn need_usable_channel<'a>(caller: &Caller<'a>) -> Result<&'a Channel, Refusal> {
    let why = "A campaign lives in a server's channel. Use this command there.";
    let channel = caller.channel().ok_or_else(|| Refusal::not_now(why))?;
    if !channel.lacks_to_post.is_empty() {
        let lacks = list(channel.lacks_to_post.iter().map(bold));
        return Err(Refusal::not_now(format!(
            "The bot lacks {lacks} in this channel. \
             Allow that in the channel's settings or, in a private thread, mention the bot to add \
             it. Then try again."
        )));
    }
    Ok(channel)
}

/// Refuses a channel that the bot cannot post in for a reason that its permissions do not show.
pub async fn need_way_in(referee: &Referee, channel: &Channel) -> Result<(), Refusal> {
    let Some(front_end) = referee.front_end() else { return Ok(()) };
    front_end.obstacle(&channel.id).await.map_or(Ok(()), |why| {
        Err(Refusal::not_now(format!(
            "The bot cannot post in this channel: {why}. Then try again."
        )))
    })
}

/// A campaign that is not stored yet, in this channel, with the caller as its only GM.
pub fn new_campaign(
    caller: &Caller,
    channel: &Channel,
    state: CampaignState,
    game: Box<dyn Game>,
    members: Vec<Member>,
) -> Campaign {
    let (id, guild, channel) =
        (CampaignId(caller.request_id), channel.guild_id(), channel.channel_id());
    let mut campaign = Campaign { id, guild, channel, state, game, members, stored: None };
    campaign.state.gms = vec![campaign.enrol(caller.person)];
    campaign
}

/// Begins a new campaign's first transaction, at whose commit it takes its channel.
pub fn begin(referee: &Referee, caller: &Caller, campaign: Campaign) -> CampaignTx {
    let mut tx = CampaignTx::new(referee, campaign);
    tx.set_author(caller.person);
    tx
}

/// What a lobby is made from. Whatever is `None` comes from the scenario.
#[derive(Default)]
struct Setup {
    scenario: String,
    dressing: Dressing,
    /// What is wrong with its pictures and its cast.
    faults: Vec<Diagnostic>,
    name: Option<String>,
    pace: Option<Schedule>,
    house: Option<HouseOptions>,
    /// The acts that set the rule set's options.
    options: Vec<Act>,
}

pub async fn create(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    let (channel, command) = (host_or_practise(&request.caller)?, &request.command);
    let pace = command.get("turn").map(Schedule::parse).transpose();
    let pace = pace.map_err(|unclear| readings::refuse(request, unclear))?;
    let built_in = |one: &BuiltIn| Bundle { text: one.text.to_owned(), ..Bundle::default() };
    let Bundle { text: scenario, dressing, faults } = match (&command.file, command.get("scenario"))
    {
        (Some(_), Some(_)) => {
            return Err(Refusal::unreadable("Give either a scenario or a file, not both.").into());
        }
        (Some(file), None) => Bundle::read(&file.bytes)?,
        (None, Some(name)) => built_in(referee.registry().built_in(name)?),
        // A menu could not carry the other options, so with any the first scenario is taken.
        (None, None) => match referee.registry().built_ins().next() {
            Some(first) if !command.options.is_empty() => built_in(first),
            _ => {
                let mut db = referee.store().read().await?;
                commit::need_room_for(&mut db, &channel.guild, &channel.id).await?;
                drop(db);
                return Ok(Handled::Reply(scenario_menu(referee.registry()).into()));
            }
        },
    };
    let name = command.get("name").map(|name| typed(&shorten(&name.replace('\n', " "), 100)));
    open_lobby(
        referee,
        &request.caller,
        channel,
        Setup { scenario, dressing, faults, name, pace, ..Setup::default() },
    )
    .await
}

fn scenario_menu(registry: &Registry) -> Message {
    let all = || registry.built_ins();
    let item = |scenario: &BuiltIn| {
        let action = Action::run(format!("campaign create scenario:{}", scenario.name));
        action.item(Scope::NONE, scenario.name, Some(scenario.about.to_owned()))
    };
    let entry = |one: &BuiltIn| {
        [format!("{}: {}", bold(one.name), one.about)].into_iter().chain(size_of_war(registry, one))
    };
    let card = Card::new("Which war shall it be?")
        .lines(all().flat_map(entry))
        .footer("Your pick opens a lobby in this channel. You can then change its pace.");
    let menu = Menu {
        id: "scenario".into(),
        heading: "Pick a scenario".into(),
        items: all().map(item).collect(),
    };
    Message { rows: vec![Row::Menu(menu)], ..Message::card(card) }
}

/// How many can play a built-in scenario, and for how long at its usual pace.
fn size_of_war(registry: &Registry, scenario: &BuiltIn) -> Option<String> {
    let (header, game) = registry.open(scenario.text).ok()?;
    let (game, pace) = (game.as_ref(), usual_pace(&header, game.as_ref()).ok()?);
    let players = match length::most_players(&game.extent()) {
        2 => "2 players".to_owned(),
        most => format!("2 to {most} players"),
    };
    let turns = Turns::new(game, length::usual_rounds(game, scenario.name), 0);
    Some(small(format!("{players} · {}", turns.in_brief(pace))))
}

fn usual_pace(header: &Header, game: &dyn Game) -> Result<Schedule, Refusal> {
    Ok(Schedule::parse(header.options.turn.as_deref().unwrap_or(game.info().default_turn))?)
}

pub async fn rematch(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    let (mut db, caller) = (referee.store().read().await?, &request.caller);
    let old = locate::if_any(&mut db, referee.registry(), caller).await?;
    let why = "A rematch follows a campaign that has ended in this channel.";
    let old =
        old.filter(|old| old.state.status == Status::Ended).ok_or_else(|| Refusal::not_now(why))?;
    let channel =
        if caller.is_gm(&old) { need_usable_channel(caller)? } else { host_or_practise(caller)? };
    let (pace, house) = (Some(old.state.pace), Some(old.state.house.clone()));
    let mut setup = Setup { pace, house, ..Setup::default() };
    (setup.scenario, setup.options) = world::for_rematch(&mut db, referee.registry(), &old).await?;
    setup.dressing = Dressing::of_campaign(&mut db, &old, &setup.scenario, Vec::new()).await?;
    drop(db);
    open_lobby(referee, caller, channel, setup).await
}

async fn open_lobby(
    referee: &Referee,
    caller: &Caller<'_>,
    channel: &Channel,
    setup: Setup,
) -> Result<Handled, NotDone> {
    need_way_in(referee, channel).await?;
    let turn = |turn: &str| {
        Schedule::parse(turn).err().map(|it| *it.refusal).filter(|_| setup.pace.is_none())
    };
    let opened = referee.registry().open_new(&setup.scenario, &turn);
    let (header, game) = judged(opened, setup.faults).map_err(Refusal::Faults)?;
    let pace = setup.pace.map_or_else(|| usual_pace(&header, game.as_ref()), Ok)?;
    let mut state =
        CampaignState::new(header, setup.name, pace, referee.new_seed(caller.request_id));
    let built_in = referee.registry().built_ins().find(|one| one.text == setup.scenario);
    state.hosting.usual_rounds =
        built_in.and_then(|one| length::usual_rounds(game.as_ref(), one.name));
    let create = Act::Create {
        scenario: setup.scenario,
        commitment: commitment(&state.dice.seed),
        rehearsal: referee.rehearsal().is_some(),
    };

    let campaign = new_campaign(caller, channel, state, game, Vec::new());
    let mut tx = begin(referee, caller, campaign);
    tx.record(create);
    setup.dressing.put_on(&mut tx);
    let as_written = options::all(&tx.campaign);
    if let Some(house) = setup.house {
        tx.campaign.state.house = house;
    }
    for option in setup.options {
        tx.act(option)?;
    }
    options::note_changes(&mut tx.campaign, as_written);
    let reply = Reply::from(welcome(&tx.campaign, channel, tx.now)).replacing();
    Ok(Handled::Commit(Box::new(tx), reply))
}

/// The new GM's next step, which is to choose a pace.
fn welcome(campaign: &Campaign, channel: &Channel, now: Millis) -> Message {
    let mut text = format!(
        "✅ You are the GM of {}. Friends join by the lobby's buttons. When they have, press Start.",
        bold(&campaign.state.name)
    );
    if campaign.state.house.rooms == Rooms::Channels
        && let Some(advice) = joining::rooms_advice(channel)
    {
        text += &format!("\n⚠️ {advice}");
    }
    let card = Card::new("How fast shall it go?").line(length::line(campaign));
    let cards = vec![card.line(cards::next_deadline(campaign, now)).line(small(length::CAVEAT))];
    Message { text, cards, rows: vec![menus::pace_menu(campaign)], ..Message::default() }
        .with_buttons([menus::button(campaign, "Other options…")])
}
