//! All of the game's prose. This file has the phrases that the others share.

mod events;
pub mod map;
pub mod odds;
mod orders;
pub mod outcome;
pub mod phrases;
pub mod refusals;
pub mod scenario;
pub mod status;

use super::state::{
    Answer, ArmyId, ArmyStrength, Battles, Board, Clans, Court, Land, March, Options, ProvinceId,
    Public, Report, Role, Round,
};
use super::view::View;
use crate::rules::seam::{Seat, SideId};
use crate::text::{bold, count, list};

const CONCEDED: &str = "Your clan has conceded.";
const LEADS_NO_ARMY: &str = "You lead no army yet. Your Daimyo names each one's Warlord.";

fn role_title(role: Role) -> &'static str {
    match role {
        Role::Daimyo => "Daimyo",
        Role::Karo => "Karo",
        Role::Warlord => "Warlord",
    }
}

/// "Lion 1 and Crab 2".
fn army_list(land: &Land, armies: impl IntoIterator<Item = ArmyId>) -> String {
    list(armies.into_iter().map(|army| land.army_name(army)))
}

/// "Akodo, Ikoma and 3 more", naming at most `max`.
fn province_list(land: &Land, provinces: &[ProvinceId], max: usize) -> String {
    let (named, rest) = provinces.split_at(provinces.len().min(max));
    let more = (!rest.is_empty()).then(|| format!("{} more", rest.len()));
    list(named.iter().map(|at| land.province_name(*at)).chain(more.as_deref()))
}

/// "Lion and Crab", or "none".
fn clan_list(land: &Land, clans: Clans) -> String {
    if clans.count() == 0 {
        "none".to_owned()
    } else {
        list(clans.iter().map(|clan| land.clan_name(clan)))
    }
}

fn resources(number: u32) -> String {
    count(number, "Resource")
}

/// "wes, 2 Resources".
fn warlord_and_resources(public: &Public, warlord: Option<Seat>, number: u32) -> String {
    let warlord = warlord.map_or("no Warlord", |seat| public.member_name(seat));
    format!("{warlord}, {}", resources(number))
}

/// " (wes)", or nothing for an army without a Warlord.
fn in_brackets(public: &Public, warlord: Option<Seat>) -> String {
    warlord.map(|seat| format!(" ({})", public.member_name(seat))).unwrap_or_default()
}

/// "Force 14, 3 Resources (1 bowed)". A battle at the table has no Force.
fn strength_text(options: &Options, strength: ArmyStrength) -> String {
    let mut text = resources(strength.resources);
    if strength.bowed > 0 {
        text += &format!(" ({} bowed)", strength.bowed);
    }
    match options.battles {
        Battles::Dice => format!("Force {}, {text}", strength.force(options)),
        Battles::Table => text,
    }
}

/// "in Akodo (held)".
fn whereabouts(public: &Public, board: &Board, army: ArmyId) -> String {
    let token = board.token(army);
    match token.at.map(|at| public.land.province_name(at)) {
        Some(province) if token.held => format!("in {province} (held)"),
        Some(province) => format!("in {province}"),
        None if token.may_return(public.turn) => "due to Return".to_owned(),
        None => format!("gone until turn {}", token.returns),
    }
}

/// "Lion has 5 provinces and Crane has 3. To win: 6, or the most after turn 14."
fn standings_text(public: &Public, standings: &[(SideId, u32)], provinces_to_win: u32) -> String {
    let entry = |(rank, &(clan, held)): (usize, &(SideId, u32))| {
        let clan = public.land.clan_name(clan);
        match rank {
            0 => format!("{} has {}", bold(clan), count(held, "province")),
            _ => format!("{clan} has {held}"),
        }
    };
    let (clans, turns) = (list(standings.iter().enumerate().map(entry)), public.options.turns);
    format!("{clans}. To win: {provinces_to_win}, or the most after turn {turns}.")
}

fn present_standings(public: &Public, board: &Board) -> String {
    standings_text(public, &board.standings(public), public.provinces_to_win())
}

/// "capture Soshi, then move to Ikoma".
pub fn march_text(land: &Land, army: ArmyId, march: March) -> String {
    let name = |at: ProvinceId| land.province_name(at);
    match march {
        March::Stand => "stand".to_owned(),
        March::Move(to) => format!("move to {}", name(to)),
        March::Capture { at, then: None } => format!("capture {}", name(at)),
        March::Capture { at, then: Some(to) } => {
            format!("capture {}, then move to {}", name(at), name(to))
        }
        March::Return => format!("Return at {}", name(land.capital_of(army))),
    }
}

/// An army's order for this turn. One that is sealed is shown as written, and only the GM sees what
/// it means.
fn standing_order(view: &View, court: &Court, army: ArmyId) -> Option<String> {
    let meaning = march_text(&view.public.land, army, court.orders[army.slot()]?);
    Some(match court.sealed_for(army) {
        Some(sealed) if view.is_gm => format!("\"{}\" ({meaning})", sealed.words),
        Some(sealed) => format!("\"{}\"", sealed.words),
        None => meaning,
    })
}

fn answer_text(answer: Answer) -> &'static str {
    match answer {
        Answer::Fight => "fight",
        Answer::Truce => "truce",
        Answer::ByStance => "truce if allies",
    }
}

/// What the first army of a round does to the second.
fn round_verb(round: &Round) -> &'static str {
    if round.withdrawing { "tries to withdraw from" } else { "attacks" }
}

/// "Lion 1 eliminates Crab 2".
fn report_text(land: &Land, report: &Report) -> String {
    let winner = land.army_name(report.winner);
    let losers = army_list(land, report.eliminated.iter().copied());
    if !report.outright {
        format!("{winner} eliminates {losers}")
    } else if report.eliminated.is_empty() {
        format!("{winner} wins, and spares all")
    } else {
        format!("{winner} wins, and eliminates {losers}")
    }
}
