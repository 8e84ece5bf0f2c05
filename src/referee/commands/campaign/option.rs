//! `/campaign option`.

use crate::ledger::Act;
use crate::referee::campaign::Campaign;
use crate::referee::commands::gm::edit::MAX_VALUE_CHARS;
use crate::referee::pace::Pace;
use crate::referee::present::joining;
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_not_ended;
use crate::referee::transaction::CampaignTx;
use crate::report::Message;
use crate::rules::kit::scenario::HouseOptions;
use crate::rules::seam::{Audience, Card, Refusal, options};
use crate::text::{bold, code, names, shorten};

/// The option that holds a turn's length.
pub const TURN: &str = "turn";
const SEES_ALL: &str = "gm_sees_all";

/// Every house option with its value: the referee's, then the rule set's.
pub fn all(campaign: &Campaign) -> Vec<(String, String)> {
    let own = HouseOptions {
        turn: Some(campaign.state.pace.to_string()),
        ..campaign.state.house.clone()
    };
    options::list(&own).into_iter().chain(campaign.game.options()).collect()
}

pub fn option(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let known = all(&tx.campaign);
    let Some(name) = request.command.get("name") else {
        let lines = known.iter().map(|(name, value)| format!("{} = {value}", code(name)));
        return Ok(Message::card(
            Card::new("House options").lines(lines).footer("/rules explains each"),
        )
        .into());
    };
    let (name, _) = &known[names::position("option", name, known.iter().map(|(name, _)| name))?];
    let value = &shorten(request.command.need("value")?, MAX_VALUE_CHARS);
    need_not_ended(&tx.campaign)?;
    let state = &mut tx.campaign.state;
    if name == TURN {
        state.pace = Pace::parse(value)?;
    } else if options::list(&state.house).iter().any(|(own, _)| own == name) {
        state.house = options::changed(&state.house, name, value)?;
    } else if state.started {
        return Err(Refusal::not_now("The rules' own options are fixed once the war has started."));
    } else {
        tx.act(Act::Option { name: name.clone(), value: value.to_owned() })?;
    }
    let now = all(&tx.campaign)
        .into_iter()
        .find(|(known, _)| known == name)
        .map(|(_, value)| value)
        .unwrap_or_default();
    let note = match name.as_str() {
        TURN if tx.campaign.state.started => " It applies from the next turn.",
        SEES_ALL if tx.campaign.state.house.gm_sees_all => {
            " A GM with a seat can see every secret."
        }
        _ => "",
    };
    let line = format!("The GM set {} to {}.{note}", code(name), bold(now));
    tx.announce_gm(line.clone());
    if name == SEES_ALL {
        let campaign = &tx.campaign;
        let seen = campaign.people().filter_map(|(_, it)| joining::sight_warning(campaign, it));
        for warning in seen.collect::<Vec<_>>() {
            tx.tell(Audience::All, Card::note(warning));
        }
    }
    Ok(Reply::text(format!("✅ {line}")))
}
