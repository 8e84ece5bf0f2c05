//! `/gm whisper`, which also narrates a fight or a meeting.

use super::inbox::gm_of;
use crate::ledger::Act;
use crate::referee::campaign::inbox::{Hearers, key_of};
use crate::referee::campaign::{Campaign, hearers};
use crate::referee::commands::deeds::giving_back;
use crate::referee::commands::row::Query;
use crate::referee::ids::MemberId;
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_not_ended;
use crate::referee::transaction::{CampaignTx, answers};
use crate::rules::seam::{Refusal, Seat};
use crate::text::names::NameError;
use crate::text::{names, small, typed};

pub fn audiences(query: &Query) -> Vec<String> {
    let gm = query.request.caller.member(query.campaign);
    let all = gm.into_iter().flat_map(|gm| hearers::all_named(query.campaign, gm));
    all.map(|(name, _)| name).collect()
}

/// Finds hearers among these by their name, a seat by its title or its player, or a side.
pub fn find(
    campaign: &Campaign,
    typed: &str,
    mut all: Vec<(String, Hearers)>,
) -> Result<Hearers, Refusal> {
    let other_names = |(_, hearers): &(String, Hearers)| {
        let names = match hearers {
            Hearers::Seat(seat) => vec![campaign.title_of(*seat), campaign.player_of(*seat)],
            Hearers::Side(side) => vec![campaign.side_name(*side)],
            _ => Vec::new(),
        };
        names.into_iter().map(|name| (name, hearers.clone())).collect::<Vec<_>>()
    };
    all.extend(all.iter().flat_map(other_names).collect::<Vec<_>>());
    Ok(names::find("player, room or place with someone in it", typed, all)?)
}

/// Whom a `to:` means, and how a form's id says so.
struct Meant {
    to: Hearers,
    token: String,
    cue: Option<u32>,
}

fn read(campaign: &Campaign, gm: MemberId, typed: &str) -> Result<Meant, Refusal> {
    let named = || hearers::all_named(campaign, gm);
    let token =
        typed.split_once('#').and_then(|(kind, key)| Some((kind, key.parse::<u32>().ok()?)));
    let (to, cue) = match token {
        Some(("cue", key)) => {
            let mut cues = campaign.state.inbox.cues.iter().filter(|_| campaign.sees_all(gm));
            (cues.find(|cue| cue.key == key).map(|cue| cue.to.clone()), Some(key))
        }
        Some(("with", number)) => {
            let seat = u16::try_from(number).ok().map(Seat);
            (seat.filter(|seat| campaign.seat(*seat).is_some()).map(Hearers::With), None)
        }
        Some(("", key)) => {
            (named().into_iter().find(|(name, _)| key_of(name) == key).map(|(_, to)| to), None)
        }
        _ => {
            let to = find(campaign, typed, named())?;
            let name = named().into_iter().find(|(_, known)| *known == to).unwrap_or_default().0;
            return Ok(Meant { to, token: format!("#{}", key_of(&name)), cue: None });
        }
    };
    let why = "It is too late for that: things have changed since.";
    Ok(Meant { to: to.ok_or_else(|| Refusal::not_now(why))?, token: typed.to_owned(), cue })
}

pub fn whisper(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (campaign, command) = (&tx.campaign, &request.command);
    let gm = gm_of(campaign, &request.caller)?;
    let meant = need_not_ended(campaign).and_then(|()| read(campaign, gm, command.need("to")?));
    let Some(text) = command.get("text") else {
        let Meant { to, token, .. } = meant?;
        let mut reply = request.form(campaign.id, &[("to", token)], &[]);
        if let Some(form) = &mut reply.form {
            form.title = format!("To {}", hearers::name(campaign, &to));
            form.boxes.iter_mut().for_each(|one| one.required = true);
        }
        return Ok(reply);
    };
    match meant {
        Ok(Meant { to, cue, .. }) => {
            let whom = hearers::name(campaign, &to);
            say(tx, &to, text);
            let cues = tx.campaign.state.inbox.cues.iter_mut();
            cues.filter(|one| Some(one.key) == cue).for_each(|one| one.is_narrated = true);
            Ok(Reply::text(format!("✅ Told to {whom}.")))
        }
        // Whether anyone is at a place is a secret from a GM who has a seat.
        Err(Refusal::Name(NameError::Unknown { typed, .. })) if !campaign.sees_all(gm) => {
            let place = hearers::places(campaign).into_iter().find(|it| names::same(&it.0, &typed));
            say(tx, &place.unwrap_or_default().1, text);
            Ok(Reply::text(format!(
                "✅ Your seat knows of no player or room called \"{typed}\". \
                 If that is the whole name of a place, whoever is there has heard you."
            )))
        }
        Err(refusal) => Ok(giving_back(refusal, text)),
    }
}

fn say(tx: &mut CampaignTx, to: &Hearers, text: &str) {
    let private = matches!(to, Hearers::Seat(_)).then(|| small("Only you hear this."));
    let card = answers::spoken(tx, Some(&typed(text))).lines(private);
    let whom =
        if *to == Hearers::Sender { "nobody".into() } else { hearers::name(&tx.campaign, to) };
    tx.record(Act::Gm { what: format!("The GM spoke to {whom}.") });
    answers::speak(tx, to, &card);
}
