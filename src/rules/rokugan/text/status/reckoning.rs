//! How the war stands at its end.

use std::cmp::Reverse;

use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::state::{ArmyId, Member, Role};
use crate::rules::rokugan::text::{in_brackets, resources};
use crate::rules::seam::{Cues, Reckoning, SideId};
use crate::text::{count, list};

const CUES: Cues = Cues {
    betrayals: &[],
    news: &[
        " takes * from ",
        " takes unclaimed ",
        " wins, with Force ",
        "Nobody is left standing.",
        " agree to a truce.",
    ],
};

pub fn of(game: &Rokugan) -> Reckoning {
    let (public, board) = (&game.public, &game.board);
    let mut clans: Vec<SideId> = public.played.iter().collect();
    clans.sort_by_key(|&clan| {
        Reverse((
            public.active.has(clan),
            board.provinces_of(clan),
            board.capitals_of(public, clan),
        ))
    });
    let standing = |clan| {
        (clan, if public.active.has(clan) { holdings(game, clan) } else { "conceded".to_owned() })
    };
    let fallen = public.armies().filter(|it| game.is_gone(*it) && public.leader(*it).is_some());
    let fall = |army| {
        let warlord = in_brackets(public, public.leader(army));
        format!("{}{warlord}, eliminated", public.land.army_name(army))
    };
    Reckoning {
        standings: clans.into_iter().map(standing).collect(),
        fallen: fallen.map(fall).collect(),
        fates: public.members.iter().map(|member| (member.seat, fate(game, member))).collect(),
        loss_noun: "Force point",
        place_noun: "province",
        cues: CUES,
    }
}

/// "6 provinces, 2 capitals".
fn holdings(game: &Rokugan, clan: SideId) -> String {
    let provinces = count(game.board.provinces_of(clan), "province");
    format!("{provinces}, {}", count(game.board.capitals_of(&game.public, clan), "capital"))
}

fn fate(game: &Rokugan, member: &Member) -> String {
    let (public, land, clan) = (&game.public, &game.public.land, member.clan);
    let name = land.clan_name(clan);
    if !public.active.has(clan) {
        return format!("{name} laid down its arms.");
    }
    let began = land.clan(clan).provinces.len();
    let ended = count(game.board.provinces_of(clan), "province");
    let army = |army: ArmyId| match game.board.token(army).at {
        Some(at) => {
            let (at, held) = (land.province_name(at), resources(game.strength(army).resources));
            format!("{} ended the war in {at} with {held}", land.army_name(army))
        }
        None => format!("{} ended the war off the map", land.army_name(army)),
    };
    let armies: Vec<String> = public.led_by(member.seat).map(army).collect();
    match member.role {
        Role::Daimyo => format!("Under you, {name} went from {began} to {ended}."),
        Role::Karo => format!("You carried word for {name}, which went from {began} to {ended}."),
        Role::Warlord if armies.is_empty() => "You ended the war with no army to lead.".to_owned(),
        Role::Warlord => format!("{}.", list(armies)),
    }
}
