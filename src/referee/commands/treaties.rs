//! `/treaty`: offering terms, answering an offer, talking about one, and renouncing a treaty.

use super::deeds::giving_back;
use super::row::{Context, Query};
use crate::ledger::Act;
use crate::referee::campaign::Campaign;
use crate::referee::campaign::treaties::{
    Ended, ID_LENGTH, MAX_CHARS, MAX_IN_A_WAR, MAX_OPEN_OFFERS, MAX_PARTIES, MAX_ROUNDS,
    MAX_SENT_IN_A_TURN, Made, Treaty,
};
use crate::referee::ids::{reference, stamp};
use crate::referee::present::buttons::Action;
use crate::referee::present::treaties::{self as shown, BY_ID, Shelf};
use crate::referee::present::voice;
use crate::referee::protocol::Reply;
use crate::referee::request::guards::need_in_play;
use crate::referee::request::{Caller, ParsedRequest};
use crate::referee::transaction::{CampaignTx, Ending, treaties};
use crate::report::{Message, Weight};
use crate::rules::seam::{Card, Command, Refusal, SideId, Viewer};
use crate::text::{code, names, plain, small, typed};

const USUAL_TERMS: &str = "Peace: we will not attack each other.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Accept,
    Decline,
    Counter,
    Reply,
    Withdraw,
    Renounce,
    Show,
    Offer,
}

const ANSWERS: [(&str, Answer); 8] = [
    ("accept", Answer::Accept),
    ("decline", Answer::Decline),
    ("counter", Answer::Counter),
    ("reply", Answer::Reply),
    ("withdraw", Answer::Withdraw),
    ("renounce", Answer::Renounce),
    ("show", Answer::Show),
    ("offer", Answer::Offer),
];

impl Answer {
    fn of(command: &Command) -> Result<Self, Refusal> {
        Ok(match command.get("answer") {
            Some(typed) => names::find("answer", typed, ANSWERS)?,
            None if command.get("text").is_some() => Self::Reply,
            None => Self::Offer,
        })
    }

    /// Whether the holder of this shelf can give it to a treaty that they know of.
    fn fits(self, shelf: &Shelf, treaty: &Treaty) -> bool {
        let Some(side) = shelf.party_to(treaty) else { return self == Self::Show };
        match self {
            Self::Accept | Self::Decline => treaty.awaited.contains(&side),
            Self::Counter => treaty.is_offer(),
            Self::Withdraw => treaty.is_offer() && !treaty.awaited.contains(&side),
            Self::Reply => treaty.ended.is_none(),
            Self::Renounce => treaty.stands(),
            Self::Show => true,
            Self::Offer => false,
        }
    }
}

fn shelf<'a>(campaign: &'a Campaign, caller: &Caller) -> Shelf<'a> {
    let seat = caller.seat(campaign).ok().filter(|_| campaign.state.status.is_in_play());
    let viewer = if caller.sees_all(campaign) { Viewer::Gm } else { caller.map_viewer(campaign) };
    Shelf { campaign, viewer, side: seat.and_then(|seat| shown::side_led_by(campaign, seat)) }
}

pub fn list(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    Ok(Reply::from(shelf(campaign, &request.caller).list()).replacing())
}

pub fn treat(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (campaign, command) = (&tx.campaign, &request.command);
    let (answer, shelf) = (Answer::of(command)?, shelf(campaign, &request.caller));
    if answer == Answer::Show {
        let message = shelf.show(meant(&shelf, answer, command)?);
        let back = Action::run("treaty").button(campaign.id, "All treaties", Weight::Quiet);
        tx.ending = Ending::Discard;
        return Ok(Reply::from(message).with_buttons([back]).replacing());
    }
    need_in_play(campaign)?;
    request.caller.seat(campaign)?;
    let why = "Only a side's leader can make or answer a treaty.";
    let side = shelf.side.ok_or_else(|| Refusal::not_yours(why))?;
    if answer == Answer::Offer {
        return address(tx, request, side);
    }
    let treaty = meant(&shelf, answer, command)?.clone();
    match answer {
        Answer::Counter => {
            let others = treaty.parties.iter().copied().filter(|party| *party != side).collect();
            offer(tx, request, (side, others), Some(&treaty))
        }
        Answer::Reply => reply(tx, request, side, &treaty),
        Answer::Accept => Ok(accept(tx, side, treaty).replacing()),
        Answer::Renounce => Ok(renounce(tx, side, treaty).replacing()),
        _ => Ok(turn_down(tx, side, &treaty).replacing()),
    }
}

/// The one treaty that a command can mean. Another's is refused as one that never was.
fn meant<'a>(shelf: &Shelf<'a>, answer: Answer, command: &Command) -> Result<&'a Treaty, Refusal> {
    let mut fitting = shelf.by_name();
    fitting.retain(|(_, treaty)| answer.fits(shelf, treaty));
    let (with, see) = (command.get("with").unwrap_or_default(), code("/treaty"));
    if let Some(id) = with.strip_prefix(BY_ID) {
        let why = format!("It is too late for that: it has been answered or has ended. See {see}.");
        let found = fitting.iter().find(|(_, treaty)| treaty.id == id);
        return found.map(|(_, treaty)| *treaty).ok_or_else(|| Refusal::not_now(why));
    }
    if let Some((_, treaty)) = fitting.iter().find(|(name, _)| names::same(name, with)) {
        return Ok(treaty);
    }
    let sides = sides_in(shelf.campaign, with)?;
    fitting.retain(|(_, treaty)| sides.iter().all(|side| treaty.parties.contains(side)));
    match fitting[..] {
        [(_, only)] => Ok(only),
        [] => Err(Refusal::not_now(format!("You have no such offer or treaty. See {see}."))),
        _ => Err(Refusal::not_now(format!("Several fit. Open the one that you mean from {see}."))),
    }
}

/// The sides in a list, each by its own name or by that of one of its seats.
fn sides_in(campaign: &Campaign, typed: &str) -> Result<Vec<SideId>, Refusal> {
    let find = |name: &str| {
        let of_seat = || campaign.game.place(campaign.find_seat(name).ok()?).map(|it| it.side);
        let is_name = reference(name).is_none();
        campaign.find_side(name).or_else(|why| of_seat().filter(|_| is_name).ok_or(why))
    };
    names::several(typed, MAX_PARTIES, find)?.ok_or_else(too_many_parties)
}

fn too_many_parties() -> Refusal {
    Refusal::not_now(format!("A treaty can have at most {MAX_PARTIES} parties."))
}

/// Finds whom a new offer is for. A pick from the menu leads to the next, and then to the form.
fn address(tx: &mut CampaignTx, request: &ParsedRequest, own: SideId) -> Result<Reply, Refusal> {
    let (campaign, command) = (&tx.campaign, &request.command);
    let rivals = shown::rivals(campaign, own);
    let mut sides = match command.get("with") {
        None if rivals.len() == 1 => rivals.clone(),
        Some(all) if names::same(all, "everyone") || names::same(all, "all") => rivals.clone(),
        _ => sides_in(campaign, command.need("with")?)?,
    };
    sides.retain(|side| *side != own);
    if let Some(absent) = sides.iter().find(|side| !rivals.contains(side)) {
        let side = campaign.side_name(*absent);
        return Err(Refusal::not_now(format!("{side} has no leader in this war to treat with.")));
    }
    if sides.is_empty() {
        return Err(Refusal::unreadable("Name a side other than your own."));
    } else if sides.len() >= MAX_PARTIES {
        return Err(too_many_parties());
    }
    if request.caller.pressed() && command.get("answer").is_none() {
        let message = shown::addressing(campaign, own, &sides);
        tx.ending = Ending::Discard;
        return Ok(Reply::from(message).replacing());
    }
    offer(tx, request, (own, sides), None)
}

/// Makes an offer, in the place of `old` if it counters one.
fn offer(
    tx: &mut CampaignTx,
    request: &ParsedRequest,
    (own, others): (SideId, Vec<SideId>),
    old: Option<&Treaty>,
) -> Result<Reply, Refusal> {
    let (campaign, command) = (&tx.campaign, &request.command);
    let seat = request.caller.seat(campaign)?;
    need_room(campaign, own, old)?;
    let Some(terms) = command.get("terms") else {
        return Ok(terms_form(campaign, request, &others, old));
    };
    let (rounds, proclaim) = match read_offer(request, old) {
        Ok(read) => read,
        Err(why) => return Ok(giving_back(why, terms)),
    };
    let treaty = Treaty {
        id: stamp(&format!("{} {}", request.caller.request_id, tx.now))[..ID_LENGTH].to_owned(),
        parties: [own].into_iter().chain(others.iter().copied()).collect(),
        terms: typed(terms),
        proclaim,
        rounds,
        offered: campaign.game.turn(),
        awaited: others,
        made: None,
        breaches: Vec::new(),
        ended: None,
    };
    let (by, to) = (shown::named(campaign, [&own]), shown::named(campaign, &treaty.awaited));
    let what = if old.is_some() { "new terms, in place of the last," } else { "a treaty" };
    let card = shown::card(campaign, &treaty, format!("{by} offers {what} to {to}."));
    let card = card.footer(shown::signature(campaign, seat));
    let call = format!("📜 {by} offers {}", if old.is_some() { "new terms" } else { "a treaty" });
    begin_sending(tx, own);
    old.inspect(|old| treaties::discard(tx, old));
    treaties::keep(tx, &treaty);
    treaties::relay(tx, &treaty, seat, &card, &call);
    let card = card.lines(shown::unanswerable(&tx.campaign, &treaty));
    Ok(receipt("Your offer stands until it is answered or you withdraw it.", card)
        .with_buttons(shown::buttons(&tx.campaign, &treaty, own)))
}

/// An offer's length, and whether to proclaim it. A typed counter keeps what it does not mention.
fn read_offer(
    request: &ParsedRequest,
    old: Option<&Treaty>,
) -> Result<(Option<u32>, bool), Refusal> {
    let (command, old) = (&request.command, old.filter(|_| !request.caller.sent_form()));
    need_short(command.need("terms")?)?;
    let rounds = match command.number("turns")? {
        Some(rounds) if rounds > MAX_ROUNDS => {
            return Err(Refusal::value(
                "turns",
                &rounds.to_string(),
                format!("at most {MAX_ROUNDS}"),
            ));
        }
        Some(0) => None,
        rounds => rounds.or(old.and_then(|old| old.rounds)),
    };
    Ok((rounds, command.flag("proclaim")?.unwrap_or(old.is_some_and(|old| old.proclaim))))
}

fn terms_form(
    campaign: &Campaign,
    request: &ParsedRequest,
    others: &[SideId],
    old: Option<&Treaty>,
) -> Reply {
    let (with, answer) = match old {
        Some(old) => (format!("{BY_ID}{}", old.id), "counter"),
        None => (shown::numbered(others), "offer"),
    };
    let fixed = [("with", with), ("answer", answer.to_owned()), ("text", String::new())];
    let mut defaults = vec![
        ("terms", old.map_or(USUAL_TERMS.to_owned(), |old| plain(&old.terms))),
        ("proclaim", if old.is_some_and(|old| old.proclaim) { "yes" } else { "no" }.to_owned()),
    ];
    defaults.extend(old.and_then(|old| old.rounds).map(|rounds| ("turns", rounds.to_string())));
    let title = format!("Terms for {}", plain(&shown::named(campaign, others)));
    titled(request.form(campaign.id, &fixed, &defaults), title)
}

/// Gives a form its title, and has its first box filled in.
fn titled(mut reply: Reply, title: String) -> Reply {
    if let Some(form) = &mut reply.form {
        form.title = title;
        form.boxes.iter_mut().take(1).for_each(|first| first.required = true);
    }
    reply
}

fn need_short(words: &str) -> Result<(), Refusal> {
    match words.chars().count() {
        ..=MAX_CHARS => Ok(()),
        chars => Err(Refusal::unreadable(format!(
            "That has {chars} characters, and can have {MAX_CHARS}. Shorten it, and send it again."
        ))),
    }
}

fn need_room(campaign: &Campaign, own: SideId, old: Option<&Treaty>) -> Result<(), Refusal> {
    let kept = || campaign.state.treaties.offered_by(own).filter(|other| Some(*other) != old);
    if kept().filter(|treaty| treaty.is_offer()).count() >= MAX_OPEN_OFFERS {
        return Err(Refusal::not_now(format!(
            "You have {MAX_OPEN_OFFERS} offers open. Withdraw one first, from {}.",
            code("/treaty")
        )));
    }
    if kept().count() >= MAX_IN_A_WAR {
        return Err(Refusal::not_now(format!(
            "A side can draw up {MAX_IN_A_WAR} treaties in a war. You can still accept another's."
        )));
    }
    need_breath(campaign, own)
}

fn need_breath(campaign: &Campaign, own: SideId) -> Result<(), Refusal> {
    let sent = campaign.state.treaties.sent.iter().filter(|it| **it == (campaign.game.turn(), own));
    if sent.count() < MAX_SENT_IN_A_TURN {
        return Ok(());
    }
    Err(Refusal::not_now(format!("You can send {MAX_SENT_IN_A_TURN} offers and replies a turn.")))
}

/// Counts an offer or a reply, and starts its entry in the log.
fn begin_sending(tx: &mut CampaignTx, own: SideId) {
    let (turn, sent) = (tx.campaign.game.turn(), &mut tx.campaign.state.treaties.sent);
    sent.retain(|(when, _)| *when == turn);
    sent.push((turn, own));
    tx.record(Act::Notice);
}

fn receipt(text: &str, card: Card) -> Reply {
    Message { text: format!("✅ {text}"), ..Message::card(card) }.into()
}

fn reply(
    tx: &mut CampaignTx,
    request: &ParsedRequest,
    own: SideId,
    treaty: &Treaty,
) -> Result<Reply, Refusal> {
    let campaign = &tx.campaign;
    need_breath(campaign, own)?;
    let Some(words) = request.command.get("text") else {
        let unasked = ["terms", "turns", "proclaim"].map(|option| (option, String::new()));
        let named = [("with", format!("{BY_ID}{}", treaty.id)), ("answer", "reply".to_owned())];
        let form = request.form(campaign.id, &[&named[..], &unasked].concat(), &[]);
        return Ok(titled(form, "A word to all parties".to_owned()));
    };
    if let Err(why) = need_short(words) {
        return Ok(giving_back(why, words));
    }
    let seat = request.caller.seat(campaign)?;
    let about = small(format!("On the {}.", shown::name(campaign, treaty)));
    let card = voice::of_seat(campaign, seat, &typed(words)).line(about);
    let call = format!("📜 {} has a word for you", shown::named(campaign, [&own]));
    begin_sending(tx, own);
    treaties::relay(tx, treaty, seat, &card, &call);
    Ok(receipt("Said to the leaders of all parties. The GM can read it.", card))
}

fn accept(tx: &mut CampaignTx, own: SideId, mut treaty: Treaty) -> Reply {
    let (campaign, game) = (&tx.campaign, &tx.campaign.game);
    treaty.awaited.retain(|side| *side != own);
    treaty.made =
        treaty.awaited.is_empty().then(|| Made { turn: game.turn(), round: game.round() });
    let (by, left) = (shown::named(campaign, [&own]), shown::named(campaign, &treaty.awaited));
    treaties::keep(tx, &treaty);
    let card = if treaty.is_offer() {
        let card =
            shown::card(&tx.campaign, &treaty, format!("{by} accepts. It waits for {left}."));
        treaties::tell_parties(tx, &treaty, &card, None);
        card
    } else {
        let card = shown::card(&tx.campaign, &treaty, shown::made_line(&tx.campaign, &treaty));
        treaties::publish(tx, &treaty, &card, Some(&format!("📜 {by} accepts your treaty")));
        card
    };
    receipt("You have accepted.", card).with_buttons(shown::buttons(&tx.campaign, &treaty, own))
}

/// Declines or withdraws an offer, which ends it for all its parties.
fn turn_down(tx: &mut CampaignTx, own: SideId, offer: &Treaty) -> Reply {
    let (by, is_asked) = (shown::named(&tx.campaign, [&own]), offer.awaited.contains(&own));
    let news = format!("{by} {} the offer", if is_asked { "declines" } else { "withdraws from" });
    let card = shown::note(&tx.campaign, offer, format!("{news}, so it is off."));
    treaties::discard(tx, offer);
    treaties::tell_parties(tx, offer, &card, is_asked.then_some(&format!("📜 {news}")));
    receipt(if is_asked { "You have declined." } else { "You have withdrawn." }, card)
}

fn renounce(tx: &mut CampaignTx, own: SideId, mut treaty: Treaty) -> Reply {
    let ended = Ended { turn: tx.campaign.game.turn(), by: Some(own) };
    treaty.ended = Some(ended);
    let card = shown::note(&tx.campaign, &treaty, shown::end_line(&tx.campaign, &treaty, ended));
    let call = format!("📜 {} renounces your treaty", shown::named(&tx.campaign, [&own]));
    treaties::keep(tx, &treaty);
    treaties::publish(tx, &treaty, &card, Some(&call));
    receipt("You have renounced it.", card)
}

pub fn warning(campaign: &Campaign, request: &ParsedRequest) -> Option<(&'static str, String)> {
    let answer = Answer::of(&request.command).ok().filter(|it| *it == Answer::Renounce)?;
    let treaty = meant(&shelf(campaign, &request.caller), answer, &request.command).ok()?;
    let name = shown::name(campaign, treaty);
    Some(("renounce it", format!("This ends the {name} at once, and all who know of it are told.")))
}

pub fn answers(_: &Context, _: &Command) -> Vec<String> {
    ANSWERS.map(|(name, _)| name.to_owned()).into()
}

/// The treaties that the answer fits, or else each side that could end the list being typed.
pub fn parties(query: &Query) -> Vec<String> {
    let (campaign, command) = (query.campaign, &query.request.command);
    let shelf = shelf(campaign, &query.request.caller);
    if let Some(answer) = Answer::of(command).ok().filter(|it| *it != Answer::Offer) {
        let fitting = shelf.by_name().into_iter().filter(|(_, it)| answer.fits(&shelf, it));
        return fitting.map(|(name, _)| name).collect();
    }
    let rivals = shelf.side.map(|own| shown::rivals(campaign, own)).unwrap_or_default();
    let all = rivals.into_iter().map(|side| campaign.side_name(side)).collect();
    names::continuing(command.get(query.option).unwrap_or_default(), all)
}
