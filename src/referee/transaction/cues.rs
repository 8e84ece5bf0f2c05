//! Noting the fights and meetings that a GM may want to narrate.

use super::tx::CampaignTx;
use crate::referee::campaign::hearers;
use crate::referee::campaign::inbox::{Cue, Hearers, key_of};
use crate::referee::present::inbox::wants_cues;
use crate::rules::seam::{Audience, Part, Seat, SideId, Tone};
use crate::text::words::unstyled;

const MAX_CUES: usize = 40;

fn are_wanted(tx: &CampaignTx) -> bool {
    let campaign = &tx.campaign;
    !campaign.is_practice() && campaign.state.gms.iter().any(|gm| wants_cues(campaign, *gm))
}

/// Tells the GM that this seat has met others.
pub fn cue(tx: &mut CampaignTx, seat: Seat, line: String) {
    if are_wanted(tx) {
        add(tx, &line, &line, Hearers::With(seat));
    }
}

/// Notes the fights that the latest entry has a card for. A rule set that gives them none says
/// which sides have come to blows.
pub(super) fn after_act(tx: &mut CampaignTx, attacks: &[(SideId, SideId)]) {
    let Some(entry) = tx.entries.last().filter(|_| are_wanted(tx)) else { return };
    let mut fights: Vec<(String, String, Vec<Audience>)> = Vec::new();
    for (nth, event) in entry.events.iter().enumerate() {
        let manner = tx.manners.get(&(tx.entries.len() - 1, nth));
        let is_fight = event.card.tone == Tone::Fight
            && !event.card.title.is_empty()
            && matches!(event.to, Audience::All | Audience::Room(_))
            && manner.is_none_or(|manner| manner.part != Part::Detail);
        if !is_fight {
            continue;
        }
        let name = manner.and_then(|manner| manner.post.as_ref()).unwrap_or(&event.card.title);
        match fights.iter().position(|(known, ..)| known == name) {
            Some(index) if fights[index].2.contains(&event.to) => {}
            Some(index) => fights[index].2.push(event.to),
            None if fights.len() == MAX_CUES => break,
            None => fights.push((name.clone(), event.card.title.clone(), vec![event.to])),
        }
    }
    if fights.is_empty() {
        let campaign = &tx.campaign;
        fights.extend(attacks.iter().take(MAX_CUES).map(|&(by, on)| {
            let title = format!("⚔️ {} attacks {}", campaign.side_name(by), campaign.side_name(on));
            (format!("{} {}", by.min(on).0, by.max(on).0), title, vec![campaign.game.forum()])
        }));
    }
    for (name, title, to) in fights {
        let to = if to.contains(&Audience::All) { hearers::everyone() } else { Hearers::These(to) };
        add(tx, &name, &title, to);
    }
}

fn add(tx: &mut CampaignTx, name: &str, title: &str, to: Hearers) {
    forget_old(tx);
    let (key, round) = (key_of(name), tx.campaign.game.round());
    let cues = &mut tx.campaign.state.inbox.cues;
    if let Some(known) = cues.iter_mut().find(|cue| cue.key == key) {
        known.round = round;
        return;
    }
    // Where the whole war is one open battle, only its first blow is news.
    let goes_on = to == hearers::everyone() && cues.iter().any(|cue| cue.to == to);
    let title = unstyled(title);
    cues.push(Cue { key, title, to, round, is_narrated: false, is_new: !goes_on });
    cues.drain(..cues.len().saturating_sub(MAX_CUES));
}

/// A cue lasts for the round in which it came, and the next.
pub(super) fn forget_old(tx: &mut CampaignTx) {
    let round = tx.campaign.game.round();
    tx.campaign.state.inbox.cues.retain(|cue| round <= cue.round.saturating_add(1));
}
