//! `/gm orders`, `view` and `preview`, which are for a GM who sees every secret.

use crate::ledger::{Act, DiceState, ForcedDice, Roller, perform};
use crate::referee::campaign::Campaign;
use crate::referee::failure::Failure;
use crate::referee::instance::Referee;
use crate::referee::present::cards;
use crate::referee::present::panel::Panel;
use crate::referee::present::past::{self, without_copies};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::{need_in_play, need_sees_all};
use crate::referee::transaction::is_enough;
use crate::report::{Attachment, Message, merged};
use crate::rules::seam::{Actor, Card, MenuId, Record, Refusal, Step, Tone, Viewer};
use crate::store::Connection;
use crate::text::bold;

pub fn orders(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_sees_all(campaign, &request.caller)?;
    let panel = Panel::new(campaign, Actor::Gm, &request.caller.scope.menu);
    let mut message = Message::card(cards::all_orders(campaign, panel.view()));
    panel.add_to(&mut message);
    Ok(message.into())
}

pub fn view(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_sees_all(campaign, &request.caller)?;
    let seat = request.command.get("seat").map(|typed| campaign.find_seat(typed)).transpose()?;
    let viewer = seat.map_or(Viewer::Gm, Viewer::Seat);
    let view = campaign.view(viewer);
    let mut message = Message::cards(cards::overview(campaign, viewer, view.as_ref()));
    if let Some(seat) = seat {
        message.text = format!("As {} sees it:", campaign.describe(seat));
        let given = Card::new("Their orders").lines(cards::given_orders(view.as_ref()));
        message.cards.extend((!given.lines.is_empty()).then_some(given));
    }
    message.attachments.extend(view.map(None).map(Attachment::Drawing));
    Ok(message.into())
}

/// Closes a copy of the game with dice from a seed that is then thrown away.
pub async fn preview(
    referee: &Referee,
    _: &mut Connection,
    campaign: &Campaign,
    request: &ParsedRequest<'_>,
) -> Result<Reply, Failure> {
    need_sees_all(campaign, &request.caller)?;
    need_in_play(campaign)?;
    let seed = referee.new_seed(request.caller.request_id);
    let (mut game, mut dice, mut rig, mut record) =
        (campaign.game.copy(), DiceState::new(seed), ForcedDice::default(), Record::default());
    let mut roller = Roller { cup: &mut dice, rig: &mut rig, rolls: Vec::new() };
    let mut is_cut = false;
    for closes in 0.. {
        if game.turn() != campaign.game.turn() || game.outcome().is_some() {
            break;
        }
        let next = game.windows().into_iter().min_by_key(|window| !window.is_turn());
        let Some(window) = next else { break };
        is_cut = is_enough(closes, roller.rolls.len(), record.events.iter());
        if is_cut {
            break;
        }
        let mut step = Step::new(&mut roller, &mut record, campaign.state.pace.seconds());
        let close = Act::Close { window: window.id.to_string(), by_gm: true };
        perform(game.as_mut(), &close, &mut step)?;
    }
    let shown = without_copies(record.events)
        .into_iter()
        .filter(|event| event.card.tone != Tone::Opening)
        .map(|event| past::with_audience(campaign, event));
    let ending =
        game.outcome().map(|outcome| Card::new("🏆 It would end the war").line(outcome.story));
    let cut = is_cut.then(|| Card::note("More would follow than a preview can show."));
    let mut message = Message::cards(merged(shown.chain(ending).chain(cut)));
    message.text = format!(
        "🔮 {} The dice are thrown away, and nothing has changed.",
        bold("One way that the close might go.")
    );
    message
        .attachments
        .extend(game.view_at(Viewer::Gm, &MenuId::TOP).map(None).map(Attachment::Drawing));
    Ok(message.into())
}
