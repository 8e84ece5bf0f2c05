//! From a typed name to an id.

use crate::rules::reading;
use crate::rules::rokugan::state::{ArmyId, Land, Member, ProvinceId, Public, Role};
use crate::rules::rokugan::text::phrases;
use crate::rules::rokugan::text::refusals::{self, sought};
use crate::rules::seam::vocabulary::Name;
use crate::rules::seam::{Refusal, Seat, SideId};
use crate::text::names::{self, NameError};

pub fn clan(land: &Land, typed: &str) -> Result<SideId, NameError> {
    names::find("clan", typed, land.clan_ids().map(|clan| (land.clan_name(clan), clan)))
}

/// One of a clan's armies, as `1`, `army 1`, `1st` or `Lion 1`.
pub fn own_army(land: &Land, clan: SideId, typed: &str) -> Result<ArmyId, Refusal> {
    let (is_typed, all) = (names::same_as(typed), phrases::armies(land.clan_name(clan)));
    let keys = reading::keys(typed).join(" ");
    let is_said = names::same_as(keys.trim_start_matches("the ").trim_start_matches("my "));
    let fits = |name: &Name| is_typed(&name.value) || name.aliases.iter().any(|it| is_said(it));
    let mut armies = ArmyId::of(clan).into_iter().zip(&all);
    armies
        .find(|(_, name)| fits(name))
        .map(|(army, _)| army)
        .ok_or_else(|| refusals::not_an_army(typed))
}

/// One of these armies, by its name. `what` describes them in a refusal.
pub fn army(
    land: &Land,
    what: &'static str,
    typed: &str,
    among: &[ArmyId],
) -> Result<ArmyId, NameError> {
    names::find(what, typed, among.iter().map(|army| (land.army_name(*army), *army)))
}

/// One of these armies, by its name or else by its Warlord's.
pub fn army_or_warlord(
    public: &Public,
    what: &'static str,
    typed: &str,
    among: impl Iterator<Item = ArmyId>,
) -> Result<ArmyId, Refusal> {
    let spellings = |army| {
        let warlord = public.leader(army).map(|seat| public.member_name(seat).to_owned());
        [Some(public.land.army_name(army)), warlord].map(|name| Some((name?, army)))
    };
    let among: Vec<ArmyId> = among.collect();
    let by_either =
        || names::find(what, typed, among.iter().copied().flat_map(spellings).flatten());
    Ok(army(&public.land, what, typed, &among).or_else(|error| by_either().map_err(|_| error))?)
}

/// Someone who may lead one of a clan's armies.
pub fn commander(public: &Public, clan: SideId, typed: &str) -> Result<Seat, Refusal> {
    if public.commanders(clan).next().is_none() {
        return Err(refusals::no_warlords());
    }
    let spellings = |member: &'_ Member| {
        let me = (member.role == Role::Daimyo).then(|| "me".to_owned());
        [Some(member.player.clone()), member.name.clone(), me]
            .map(|name| Some((name?, member.seat)))
    };
    Ok(names::find(
        sought::COMMANDER,
        typed,
        public.commanders(clan).flat_map(spellings).flatten(),
    )?)
}

/// A province. A part of a name that fits several means the one among `likely`.
pub fn province(land: &Land, typed: &str, likely: &[ProvinceId]) -> Result<ProvinceId, NameError> {
    land.find_province(typed).or_else(|error| {
        let second_try = match error {
            NameError::Ambiguous { .. } => land.find_among(typed, likely).ok(),
            NameError::Unknown { .. } => typed
                .split_once(' ')
                .filter(|(article, _)| article.eq_ignore_ascii_case("the"))
                .and_then(|(_, name)| land.find_province(name).ok()),
        };
        second_try.ok_or(error)
    })
}
