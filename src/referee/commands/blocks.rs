//! `/block` and `/report`: what anyone can do about another's speech.

use super::row::Query;
use super::{deeds, history};
use crate::ledger::{Act, Entry};
use crate::referee::campaign::speech::MAX_BLOCKS;
use crate::referee::campaign::{Campaign, log};
use crate::referee::failure::Failure;
use crate::referee::ids::{MemberId, reference};
use crate::referee::instance::Referee;
use crate::referee::present::buttons::Action;
use crate::referee::present::speech::stamp_of;
use crate::referee::present::{treaties, voice};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::transaction::{CampaignTx, Ending};
use crate::report::{BUTTONS_IN_A_ROW, Button, Message, Weight};
use crate::rules::seam::{Card, Refusal, Seat, Viewer};
use crate::store::Connection;
use crate::text::{bold, code, faces, list, names, prose_in, small};

/// How many turns are looked through for what someone said.
const TURNS: u32 = 10;

pub fn block(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let campaign = &tx.campaign;
    let why = "Nothing is sent to you from this campaign, so there is nothing to block.";
    let me = tx.author.ok_or_else(|| Refusal::not_now(why))?;
    let Some(typed) = request.command.get("player") else {
        tx.ending = Ending::Discard;
        return Ok(overview(campaign, me));
    };
    let seat = campaign.find_seat(typed)?;
    let other = match campaign.holder(seat).member() {
        Some(other) if other == me => return Err(Refusal::unreadable("That is your own seat.")),
        Some(other) => other,
        None => return Err(Refusal::not_now("No person has that seat.")),
    };
    if blocked(campaign, Some(me)).count() >= MAX_BLOCKS {
        return Err(Refusal::not_now(format!("You can block {MAX_BLOCKS} people in a campaign.")));
    }
    let text = format!(
        "✅ In this campaign {} can no longer send you speech or letters, and is not told.\n{}",
        bold(campaign.describe(seat)),
        small("What is posted in a channel or a room stays there for all who read it.")
    );
    let reply = Reply::text(text).with_buttons([lift_button(campaign, other)]).replacing();
    tx.campaign.state.speech.blocks.insert((me, other));
    Ok(reply)
}

pub fn lift(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (campaign, typed) = (&tx.campaign, request.command.need("lift")?);
    let all: Vec<MemberId> = blocked(campaign, tx.author).collect();
    let other = match reference(typed) {
        Some(number) => all.iter().copied().find(|other| other.0 as usize == number),
        None if all.is_empty() => None,
        None => {
            Some(all[names::position("player", typed, all.iter().map(|it| campaign.name_of(*it)))?])
        }
    };
    let pair =
        tx.author.zip(other).ok_or_else(|| Refusal::not_now("You have not blocked them."))?;
    let text = format!("✅ You will hear {} again.", bold(campaign.name_of(pair.1)));
    tx.campaign.state.speech.blocks.remove(&pair);
    Ok(Reply::text(text).replacing())
}

fn blocked(campaign: &Campaign, by: Option<MemberId>) -> impl Iterator<Item = MemberId> {
    let all = campaign.state.speech.blocks.iter();
    all.filter(move |(hearer, _)| Some(*hearer) == by).map(|(_, speaker)| *speaker)
}

pub fn blocked_names(Query { campaign, request, .. }: &Query) -> Vec<String> {
    blocked(campaign, request.caller.member(campaign)).map(|it| campaign.name_of(it)).collect()
}

/// The seats that other people hold.
pub fn speakers(Query { campaign, request, .. }: &Query) -> Vec<String> {
    let others = campaign.people().filter(|(_, it)| Some(*it) != request.caller.member(campaign));
    others.map(|(seat, _)| campaign.describe(seat)).collect()
}

fn lift_button(campaign: &Campaign, other: MemberId) -> Button {
    let label = format!("Unblock {}", campaign.name_of(other));
    Action::run(format!("block lift:#{other}")).button(campaign.id, label, Weight::Quiet)
}

fn overview(campaign: &Campaign, me: MemberId) -> Reply {
    let all = || blocked(campaign, Some(me));
    let text = match list(all().map(|other| campaign.name_of(other))) {
        names if names.is_empty() => "You have blocked nobody in this campaign.".to_owned(),
        names => format!("You have blocked {names}."),
    };
    let pick = |line, label| Action::run(line).button(campaign.id, label, Weight::Main);
    let lifts = all().take(BUTTONS_IN_A_ROW).map(|other| lift_button(campaign, other));
    Reply::text(text)
        .with_buttons([pick("block player:?", "Block…"), pick("report speaker:?", "Report…")])
        .with_buttons(lifts)
}

/// Shows what would be reported, and with `send:` reports it.
pub async fn report(
    _: &Referee,
    db: &mut Connection,
    tx: &mut CampaignTx,
    request: &ParsedRequest<'_>,
) -> Result<Reply, Failure> {
    let (campaign, command) = (&tx.campaign, &request.command);
    let speaker = campaign.find_seat(command.need("speaker")?)?;
    let viewer = request.caller.viewer(campaign);
    let words = latest(db, campaign, (viewer, speaker), command.get("said")).await?;
    let block = Action::run(format!("block player:#{}", speaker.0));
    let block = block.button(campaign.id, "Block them", Weight::Danger);
    let Some(words) = words else {
        let why = format!(
            "{} has said nothing to you in the last {TURNS} turns. To tell the GM of anything else, use {}.",
            bold(campaign.title_of(speaker)),
            code("/ask")
        );
        return Ok(Reply::from(Refusal::not_now(why)).with_buttons([block]));
    };
    if command.flag("send")? == Some(true) {
        let reporter = tx.campaign.enrol(request.caller.person);
        return Ok(deeds::report(tx, reporter, speaker, &words)?.with_buttons([block]).replacing());
    }
    let card = voice::of_seat(campaign, speaker, &words);
    let send =
        Action::run(format!("report speaker:#{} said:{} send:true", speaker.0, stamp_of(&card)));
    let send = send.button(campaign.id, "Report to the GM", Weight::Main);
    let text = "A report shows these words to the GM, who can remove them. A block stops this player's \
                speech and letters from reaching you.";
    let message = Message { text: text.to_owned(), ..Message::card(card) };
    tx.ending = Ending::Discard;
    Ok(message.with_buttons([send, block]).into())
}

/// The last words of a seat's that a viewer has had, or the last with this stamp.
async fn latest(
    db: &mut Connection,
    campaign: &Campaign,
    (viewer, speaker): (Viewer, Seat),
    stamp: Option<&str>,
) -> Result<Option<String>, Failure> {
    let (now, name) = (campaign.game.turn(), campaign.title_of(speaker));
    let (hears, mut letters, mut found) = (history::audiences(campaign, viewer), Vec::new(), None);
    let mut log = log::Reader::new(db, campaign, now.saturating_sub(TURNS - 1)..=now).await?;
    while let Some(entries) = log.next(db).await? {
        for (_, Entry { act, events, .. }) in entries {
            if let Act::Letter { from, text, .. } = act {
                letters.extend((from == speaker).then_some(text));
            }
            let heard = events.iter().filter(|it| viewer == Viewer::Gm || hears.contains(&it.to));
            for card in heard.map(|event| &event.card) {
                let is_theirs = |words: &&str| match faces::speaker_in(&card.title) {
                    Some(speaker) => names::same(speaker, &name),
                    None => {
                        letters.iter().any(|letter| letter == words)
                            || names::same(&card.footer, &treaties::signature(campaign, speaker))
                    }
                };
                let words = words_of(card).filter(is_theirs);
                let words = words.filter(|_| stamp.is_none_or(|stamp| stamp_of(card) == stamp));
                found = words.map(str::to_owned).or(found);
            }
        }
    }
    Ok(found)
}

fn words_of(card: &Card) -> Option<&str> {
    card.lines.iter().find_map(|line| prose_in(line).next())
}
