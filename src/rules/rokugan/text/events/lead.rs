//! The head of a clash's post: who is in it, their Force, and how it stands or ended.

use super::subject;
use crate::rules::rokugan::event::{ClashEvent, ClashNews, Standing};
use crate::rules::rokugan::state::{ArmyId, Battles, Clans, Public};
use crate::rules::rokugan::text::{army_list, clan_list, in_brackets, strength_text};
use crate::rules::seam::{Card, Seat, Tone};
use crate::text::{bold, list};

/// With more armies than this, a title names only their clans.
const MAX_IN_TITLE: usize = 4;

/// `reader` is a Warlord who is in it, or nobody for the war room.
pub fn card(public: &Public, news: &ClashNews, reader: Option<Seat>) -> Card {
    let card = Card::new(title(public, news));
    let armies = || news.standing.iter().map(|it| army_line(public, it));
    if news.is_over {
        let card = card.line(ending(public, news));
        return match winners(news).first() {
            Some(winner) => card.tone(Tone::Colour(public.colour(winner.clan()))),
            None if news.is_meeting => card,
            None => card.lines(armies()),
        };
    }
    // This is the last that they are told, so it must not go out of date.
    if reader.is_some() && news.standing.iter().all(|it| public.leader(it.army) != reader) {
        return card.line("It goes on without you.");
    }
    if news.is_meeting {
        return card.line(format!("{} meet.", list(armies()))).tone(Tone::Fight);
    }
    let next = match news.standing.first() {
        Some(first) if public.options.battles == Battles::Dice => {
            format!("The go is with {}.", public.land.army_name(first.army))
        }
        Some(_) | None => "It is being played at the table.".to_owned(),
    };
    // In the order of the clans, so that the lines keep their places from round to round.
    let mut standing = news.standing.clone();
    standing.sort_by_key(|it| it.army);
    card.lines(standing.iter().map(|it| army_line(public, it))).line(next).tone(Tone::Fight)
}

/// "⚔️ Lion 1 against Crab 2 at Akodo".
fn title(public: &Public, news: &ClashNews) -> String {
    let land = &public.land;
    let at = news.at.map(|at| format!(" at {}", land.province_name(at))).unwrap_or_default();
    if news.is_meeting {
        return format!("Meeting{at}");
    }
    let sign = if news.is_over { "🏁" } else { "⚔️" };
    let clans: Clans = news.armies.iter().map(|army| army.clan()).collect();
    if news.armies.len() > MAX_IN_TITLE {
        return format!("{sign} The battle of {}{at}", clan_list(land, clans));
    }
    let side = |clan| army_list(land, news.armies.iter().copied().filter(|it| it.clan() == clan));
    format!("{sign} {}{at}", clans.iter().map(side).collect::<Vec<_>>().join(" against "))
}

fn army_line(public: &Public, &Standing { army, strength, is_seated }: &Standing) -> String {
    let name = bold(public.land.army_name(army)) + &in_brackets(public, public.leader(army));
    let strength = strength.map(|it| format!(": {}", strength_text(&public.options, it)));
    let waits = if is_seated { "" } else { ", waiting to join" };
    format!("{name}{}{waits}", strength.unwrap_or_default())
}

/// Who has won a clash that is over.
fn winners(news: &ClashNews) -> &[ArmyId] {
    match news.events.last() {
        Some(ClashEvent::FieldLeftTo(armies)) if !news.is_meeting => armies,
        Some(ClashEvent::Spared { winner, .. }) => std::slice::from_ref(winner),
        _ => &[],
    }
}

/// How a clash ended, and what its last step cost.
pub fn ending(public: &Public, news: &ClashNews) -> String {
    let left: Vec<ArmyId> = news.standing.iter().map(|it| it.army).collect();
    let all = army_list(&public.land, left.iter().copied());
    let how = match news.events.last() {
        _ if !winners(news).is_empty() => victory(public, news),
        Some(ClashEvent::NobodyLeft) => "Nobody is left standing.".to_owned(),
        Some(ClashEvent::FieldLeftTo(_)) => format!("The field is left to {all}."),
        Some(ClashEvent::AllAreAllies) => format!("{all} are allies, so it ends in a truce (R19)."),
        Some(ClashEvent::WarEnded) => "It is broken off, since the war is over.".to_owned(),
        _ => format!("{all} agree to a truce."),
    };
    match &news.fallen().collect::<Vec<_>>()[..] {
        [] => how,
        [army] => format!("{how} {} falls.", public.land.army_name(*army)),
        armies => format!("{how} {} fall.", army_list(&public.land, armies.iter().copied())),
    }
}

fn victory(public: &Public, news: &ClashNews) -> String {
    let mut standing = news.standing.clone();
    standing.retain(|it| winners(news).contains(&it.army));
    standing.sort_by_key(|it| it.army);
    let armies: Vec<ArmyId> = standing.iter().map(|it| it.army).collect();
    let wins = subject(public, &armies, ["wins", "win"]);
    if public.options.battles == Battles::Table {
        return format!("{wins}.");
    }
    let forces = standing.iter().filter_map(|it| Some(it.strength?.force(&public.options)));
    format!("{wins}, with Force {} left.", list(forces))
}
