//! How to play this campaign, and tips for a beginner.

use super::war_room::TACTICS;
use crate::rules::rokugan::state::{ArmyId, Battles, Fight, Phase, Public, Role, Stage};
use crate::rules::rokugan::view::{Daimyo, View};
use crate::text::{bold, code, count, list};

pub fn primer(view: &View) -> Vec<String> {
    let (public, options) = (&view.public, &view.public.options);
    let in_lobby = public.phase == Phase::Lobby;
    let clans = public.land.clan_ids().filter(|clan| in_lobby || public.active.has(*clan));
    let clans = list(clans.map(|clan| public.land.clan_name(clan)));
    let (map, rooms) = if options.wall {
        (", and never see the marked map", "you alone see both rooms. Carry word between them")
    } else {
        ("", "this war has no wall, so all see both rooms. Give advice")
    };
    let battles = match options.battles {
        Battles::Table => format!("Play battles at the table, then {}.", code("/rokugan report")),
        Battles::Dice if options.tactics => format!("In battle, {TACTICS}"),
        Battles::Dice => "In battle, pick whom to attack, and the bot rolls.".to_owned(),
    };
    let withdrawal = if options.withdrawal && options.battles == Battles::Dice {
        " After a round you may try to withdraw."
    } else {
        ""
    };
    let strict =
        if options.strict_orders { " A typed order is read only at the close." } else { "" };
    vec![
        format!("{clans}: each clan has three armies. {}", goal(public)),
        format!(
            "{}: give each army one order a turn, by the menus on your card or as text: {}. Then \
            {}.{strict}",
            bold("Daimyo"),
            code(example(view)),
            code("/ready")
        ),
        format!(
            "{}: you lead an army{map}. When it meets another, choose truce or battle. \
            {battles}{withdrawal}",
            bold("Warlord")
        ),
        format!("{}: {rooms}.", bold("Karo")),
        "To take a province, move in on one turn and capture on the next. A rival's army there \
        has a veto."
            .to_owned(),
    ]
}

fn goal(public: &Public) -> String {
    let last = public.options.turns;
    // By default the number follows from who plays (R22).
    if public.phase == Phase::Lobby && public.options.provinces_to_win.is_none() {
        return format!("Take enough provinces to win, or hold the most after turn {last}.");
    }
    let provinces = count(public.provinces_to_win(), "province");
    format!("Hold {provinces} to win, or the most after turn {last}.")
}

/// An order sheet. It names a province only to a clan's court, since others may be behind the wall.
fn example(view: &View) -> String {
    let own = || {
        let (public, land, board) = (&view.public, &view.public.land, view.board.as_ref()?);
        let clan = view.me.filter(|me| me.role != Role::Warlord)?.clan;
        if !public.is_deployed() {
            return Some(format!("1 {}", land.province_name(land.clan(clan).capital)));
        }
        ArmyId::of(clan).into_iter().find_map(|army| {
            let (at, number) = (board.token(army).at?, army.slot() + 1);
            if board.can_capture(public, clan, at) {
                return Some(format!("{number} capture"));
            }
            let ways = land.neighbours(at);
            let to =
                ways.iter().find(|to| board.can_capture(public, clan, **to)).or(ways.first())?;
            Some(format!("{number} move {}", land.province_name(*to)))
        })
    };
    own().unwrap_or_else(|| "1 capture, 2 stand".to_owned())
}

pub fn coach(view: &View) -> Option<String> {
    let me = view.me.filter(|me| view.public.is_at_war() && view.public.active.has(me.clan))?;
    let mut fights = view.own_clashes().map(|seen| &seen.fight);
    if let Some(fight) = fights.find(|fight| view.led().any(|army| fight.awaits(army))) {
        return Some(in_a_clash(view, fight));
    }
    match view.as_daimyo() {
        Some(daimyo) => at_court(&daimyo),
        None if me.role == Role::Karo => {
            Some(format!("Press {} to see both sides of the wall.", bold("Status")))
        }
        None => None,
    }
}

fn in_a_clash(view: &View, fight: &Fight) -> String {
    match fight.stage {
        Stage::Meeting => format!(
            "Press {} for a battle, whose winner takes the loser's Resources. {} holds only if all \
            press it.",
            bold("Fight"),
            bold("Truce")
        ),
        Stage::Go => format!(
            "Press an {} button. Both armies lose Force, and the one that reaches 0 is eliminated.",
            bold("Attack")
        ),
        Stage::Round(_) => format!(
            "Guess the enemy's pick, and press what beats it: {}, {} or {}.",
            bold("Spears"),
            bold("Archers"),
            bold("Cavalry")
        ),
        Stage::Table { report: Some(ref report), .. } => format!(
            "Press {} if {} did win, and {} if not.",
            bold("Confirm"),
            view.public.land.army_name(report.winner),
            bold("Dispute")
        ),
        Stage::Table { report: None, .. } => {
            format!("Play it out, then pick the ending from {}.", bold("Report a result"))
        }
    }
}

fn at_court(daimyo: &Daimyo) -> Option<String> {
    let Daimyo { view, public, land, clan, court, board } = *daimyo;
    let ready = bold("Ready");
    if public.phase == Phase::Deploy {
        return Some(format!("Armies that start on a border strike sooner. Then press {ready}."));
    }
    if public.phase == Phase::Veto {
        let open = view.questions.iter().find(|it| court.answer(it.at).is_none())?;
        let button = bold(format!("Veto {}", land.province_name(open.at)));
        return Some(format!(
            "Press {button} to stop {}. It costs nothing.",
            land.army_name(open.army)
        ));
    }
    let tip = |army: ArmyId| {
        let (token, name) = (board.token(army), land.army_name(army));
        let pick = |item: &str| format!("In the menu of {name}, pick {}", bold(item));
        let Some(at) = token.at else {
            return token.may_return(public.turn).then(|| pick("Return") + " to bring it back.");
        };
        if board.can_capture(public, clan, at) {
            let capture = pick(&format!("capture {}", land.province_name(at)));
            return Some(capture + ". Standing in a province does not take it.");
        }
        let to = land.neighbours(at).iter().find(|to| board.can_capture(public, clan, **to));
        Some(match to {
            Some(to) => {
                pick(&format!("move to {}", land.province_name(*to))) + ". Capture it next turn."
            }
            None => pick("move") + " towards a rival's land.",
        })
    };
    let is_idle = |army: &ArmyId| court.orders[army.slot()].is_none() && !board.token(*army).held;
    let next = ArmyId::of(clan).into_iter().filter(is_idle).find_map(tip);
    Some(next.unwrap_or_else(|| format!("No army needs an order now. Press {ready}.")))
}
