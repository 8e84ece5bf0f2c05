//! The commands that only look. Each answer is made from one viewer's sight.

use super::{Ask, actor, need_full_sight, need_war, orders, past, tools};
use crate::ledger::{Act, Cup, Rig, Roller, perform};
use crate::referee::action::buttons_where;
use crate::referee::campaign::{Campaign, Status};
use crate::referee::{Reply, cards, panel};
use crate::report::{Attachment, Message, Weight, merged};
use crate::rules::seam::{Actor, Audience, Card, Record, Refusal, Step, Tone, Viewer};
use crate::text::bold;

pub fn viewer(campaign: &Campaign, ask: &Ask) -> Viewer {
    campaign.viewer(campaign.number_of(&ask.request.person.id))
}

/// The end lifts the fog from maps and history.
pub fn hindsight(campaign: &Campaign, ask: &Ask) -> Viewer {
    if campaign.desk.status == Status::Ended { Viewer::Gm } else { viewer(campaign, ask) }
}

fn overview(campaign: &Campaign, viewer: Viewer) -> Vec<Card> {
    if campaign.desk.status == Status::Lobby {
        let own = matches!(viewer, Viewer::Seat(_)).then(|| campaign.game.sight(viewer).status());
        return [cards::lobby(campaign)].into_iter().chain(own.into_iter().flatten()).collect();
    }
    let head =
        Card::new(format!("🎌 {}", campaign.desk.name)).lines(cards::clocks(campaign, viewer));
    campaign
        .game
        .sight(viewer)
        .status()
        .into_iter()
        .chain([cards::roster(campaign, head)])
        .collect()
}

pub fn status(campaign: &Campaign, ask: &Ask) -> Reply {
    let viewer = viewer(campaign, ask);
    let mut message = Message::cards(overview(campaign, viewer));
    let is_gm =
        campaign.number_of(&ask.request.person.id).is_some_and(|member| campaign.is_gm(member));
    message
        .cards
        .extend(Some(tools::in_tray(campaign)).filter(|tray| is_gm && !tray.fields.is_empty()));
    if campaign.desk.status == Status::Lobby {
        return super::lobby::with_join_controls(message, campaign).into();
    }
    let plays = matches!(viewer, Viewer::Seat(_)) && campaign.desk.status.is_on();
    let lines = [
        (viewer != Viewer::Public, "orders", "My orders", Weight::Main),
        (true, "map", "Map", Weight::Quiet),
        (true, "history", "History", Weight::Quiet),
        (plays, "odds", "Odds", Weight::Quiet),
        (plays, "letter", "Write a letter…", Weight::Quiet),
        (true, "help", "How to play", Weight::Quiet),
    ];
    let buttons = buttons_where(campaign.id, &lines).into_iter();
    message.with_buttons(buttons.chain(is_gm.then(|| tools::desk_button(campaign.id)))).into()
}

pub fn map(campaign: &Campaign, ask: &Ask) -> Result<Reply, Refusal> {
    let drawing = campaign.game.sight(hindsight(campaign, ask)).map(ask.command().get("near"))?;
    let card = Card::new(format!("🗺️ {}", campaign.game.title())).footer(&campaign.desk.name);
    Ok(Message::card(card).with(Attachment::Drawing(drawing)).into())
}

pub fn odds(campaign: &Campaign, ask: &Ask) -> Result<Reply, Refusal> {
    Ok(Message::card(campaign.game.sight(viewer(campaign, ask)).odds(ask.command())?).into())
}

pub fn orders(campaign: &Campaign, ask: &Ask) -> Result<Reply, Refusal> {
    let Actor::Seat(seat) = actor(campaign, ask)? else { return all_orders(campaign, ask) };
    let sight = campaign.game.sight(Viewer::Seat(seat));
    let mut lines: Vec<String> =
        sight.given().into_iter().map(|given| format!("• {}", given.text)).collect();
    let letters = campaign.desk.letters.iter().filter(|letter| letter.from == seat);
    lines.extend(letters.map(|letter| format!("• A letter to {}", campaign.title_of(letter.to))));
    if lines.is_empty() {
        let awaited = campaign.turn_window().filter(|(window, _)| window.waits_for.contains(&seat));
        lines.push(format!("None yet. {}", awaited.map_or("", |(window, _)| window.silence)));
    }
    let mut message = Message::card(Card::new("Your orders").lines(lines));
    panel::add(&mut message, campaign, Actor::Seat(seat), sight.as_ref());
    Ok(message.into())
}

pub fn menu(campaign: &Campaign, ask: &Ask, stamp: &str, page: usize) -> Result<Reply, Refusal> {
    let own = actor(campaign, ask)?;
    let as_gm = need_full_sight(campaign, ask).ok().map(|()| Actor::Gm);
    let open = |actor: Actor| {
        panel::page(campaign, campaign.game.sight(actor.viewer()).as_ref(), stamp, page)
    };
    let found = [own].into_iter().chain(as_gm).find_map(open);
    Ok(found.map_or_else(|| orders::stale(campaign, own), Reply::from))
}

pub fn all_orders(campaign: &Campaign, ask: &Ask) -> Result<Reply, Refusal> {
    need_full_sight(campaign, ask)?;
    let sight = campaign.game.sight(Viewer::Gm);
    let mut given: Vec<String> =
        sight.given().into_iter().map(|given| format!("• {}", given.text)).collect();
    given.extend(given.is_empty().then(|| "None yet.".to_owned()));
    let mut card = Card::new(format!("📋 All orders for {}", campaign.game.title())).lines(given);
    for (window, clock) in campaign.windows() {
        let unready = window.waits_for.iter().filter(|seat| !clock.ready.contains(seat));
        card = card.field(
            format!("{} waits for", cards::window_name(campaign, &window)),
            unready.map(|seat| campaign.describe(*seat)),
        );
    }
    let letters = campaign.desk.letters.iter().map(|letter| {
        format!(
            "{} to {}: {}",
            bold(campaign.title_of(letter.from)),
            bold(campaign.title_of(letter.to)),
            letter.text
        )
    });
    let mut message = Message::card(card.field("Letters", letters));
    panel::add(&mut message, campaign, Actor::Gm, sight.as_ref());
    Ok(message.into())
}

pub fn view(campaign: &Campaign, ask: &Ask) -> Result<Reply, Refusal> {
    need_full_sight(campaign, ask)?;
    let seat = ask.command().get("seat").map(|typed| campaign.find_seat(typed)).transpose()?;
    let viewer = seat.map_or(Viewer::Gm, Viewer::Seat);
    let sight = campaign.game.sight(viewer);
    let mut message = Message::cards(overview(campaign, viewer));
    if let Some(seat) = seat {
        message.text = format!("As {} sees it:", campaign.describe(seat));
        let given = Card::new("Their orders")
            .lines(sight.given().into_iter().map(|given| format!("• {}", given.text)));
        message.cards.extend((!given.lines.is_empty()).then_some(given));
    }
    message.attachments.extend(sight.map(None).map(Attachment::Drawing));
    Ok(message.into())
}

/// Closes a copy of the game with dice from a seed that is then thrown away.
pub fn preview(campaign: &Campaign, ask: &Ask, seed: String) -> Result<Reply, Refusal> {
    need_full_sight(campaign, ask)?;
    need_war(campaign)?;
    let (mut game, mut cup, mut rig, mut record) =
        (campaign.game.copy(), Cup::new(seed), Rig::default(), Record::default());
    let mut roller = Roller { cup: &mut cup, rig: &mut rig, rolls: Vec::new() };
    let mut step = Step::new(&mut roller, &mut record, campaign.desk.pace.seconds());
    for _ in 0..1000 {
        let next = game.windows().into_iter().min_by_key(|window| !window.is_turn());
        let Some(window) =
            next.filter(|_| game.turn() == campaign.game.turn() && game.outcome().is_none())
        else {
            break;
        };
        perform(
            game.as_mut(),
            &Act::Close { window: window.id.to_string(), by_gm: true },
            &mut step,
        )?;
    }
    let shown = past::without_copies(record.events)
        .into_iter()
        .filter(|event| event.card.tone != Tone::Opening)
        .map(|event| match event.to {
            Audience::All => event.card,
            to => event.card.footer(format!("Told to {}", campaign.audience_name(to))),
        });
    let ending =
        game.outcome().map(|outcome| Card::new("🏆 It would end the war").line(outcome.story));
    let mut message = Message::cards(merged(shown.chain(ending)));
    message.text = format!(
        "🔮 {} The dice are thrown away, and nothing has changed.",
        bold("One way that the close might go.")
    );
    message.attachments.extend(game.sight(Viewer::Gm).map(None).map(Attachment::Drawing));
    Ok(message.into())
}
