//! How things stand on the Daimyo's side of the wall.

use crate::rules::rokugan::state::{
    ArmyId, Board, Court, Phase, Public, VetoQuestion, deployments,
};
use crate::rules::rokugan::text::{
    clan_list, present_standings, province_list, resources, standing_order, strength_text,
    warlord_and_resources, whereabouts,
};
use crate::rules::rokugan::view::{Daimyo, View};
use crate::rules::seam::{Card, SideId, Tone};
use crate::text::{bold, count};

/// A clan's other provinces are only counted.
const MAX_NAMED: usize = 40;

pub fn board_card(public: &Public, board: &Board) -> Card {
    let land = &public.land;
    let mut card = Card::new("The marked map").line(present_standings(public, board));
    for (clan, provinces) in board.standings(public) {
        let army =
            |army: ArmyId| format!("{} {}", army.slot() + 1, whereabouts(public, board, army));
        let mut lines = vec![ArmyId::of(clan).map(army).join("; ") + "."];
        if provinces > 0 {
            let controlled = land.province_ids().filter(|at| board.owner(*at) == Some(clan));
            let controlled = province_list(land, &controlled.collect::<Vec<_>>(), MAX_NAMED);
            lines.push(format!("Controls {controlled}."));
        }
        card = card.field(land.clan_name(clan), lines);
    }
    card
}

pub fn court_card(view: &View, clan: SideId, court: &Court) -> Card {
    let public = &view.public;
    let card = Card::new(format!("{} court", public.land.clan_name(clan)))
        .tone(Tone::Colour(public.colour(clan)));
    if !public.active.has(clan) {
        return card.line("The clan has conceded.");
    }
    let army_line = |army| match &view.board {
        Some(board) if public.is_deployed() => {
            let command = command_sentence(view, board, court, army);
            format!("{} {command}", order_line(view, board, court, army))
        }
        Some(_) | None => plan_line(public, court, army),
    };
    let allies = clan_list(&public.land, court.stances.allies);
    let asked = view.questions.iter().filter(|question| question.asked == clan);
    card.lines(ArmyId::of(clan).map(army_line))
        .line(format!("Resources in reserve: {}. Allies: {allies}.", court.reserve))
        .lines(asked.map(|question| question_line(public, court, question)))
}

pub fn brief(daimyo: &Daimyo) -> Vec<String> {
    let Daimyo { view, public, clan, court, board, .. } = *daimyo;
    if public.phase == Phase::Veto {
        return view.questions.iter().map(|it| question_line(public, court, it)).collect();
    }
    let (armies, last) = if public.is_deployed() {
        let (held, goal) = (board.provinces_of(clan), count(public.provinces_to_win(), "province"));
        let score = format!("You hold {held} of the {goal} needed.");
        (ArmyId::of(clan).map(|army| order_line(view, board, court, army)), score)
    } else {
        let next = "Change any of it in secret, then press Ready.";
        (ArmyId::of(clan).map(|army| plan_line(public, court, army)), next.to_owned())
    };
    let reserve =
        (court.reserve > 0).then(|| format!("You have {} to deal out.", resources(court.reserve)));
    armies.into_iter().chain(reserve).chain([last]).collect()
}

/// How an army would start if setting up closed now.
fn plan_line(public: &Public, court: &Court, army: ArmyId) -> String {
    let start = deployments(public, army.clan(), &court.plans)[army.slot()];
    let (name, at) = (bold(public.land.army_name(army)), public.land.province_name(start.at));
    let default = if court.plan(army).at.is_none() { " (default)" } else { "" };
    let command = warlord_and_resources(public, start.warlord, start.resources);
    format!("{name} in {at}{default}: {command}.")
}

/// Where an army is, and what it has been told.
fn order_line(view: &View, board: &Board, court: &Court, army: ArmyId) -> String {
    let public = &view.public;
    let order = match standing_order(view, court, army) {
        Some(order) => format!(": {order}"),
        None if board.token(army).is_in_play(public.turn) => ": no order".to_owned(),
        None => String::new(),
    };
    format!("{} {}{order}.", bold(public.land.army_name(army)), whereabouts(public, board, army))
}

/// Who leads an army, and as much of its strength as the viewer knows.
fn command_sentence(view: &View, board: &Board, court: &Court, army: ArmyId) -> String {
    let public = &view.public;
    let warlord = match public.leader(army) {
        Some(seat) => format!("Led by {}", public.member_name(seat)),
        None => "No Warlord".to_owned(),
    };
    if board.token(army).at.is_none() {
        return format!("{warlord}.");
    }
    match view.strength(army) {
        Some(strength) => format!("{warlord}; {}.", strength_text(&public.options, strength)),
        None => format!("{warlord}; dealt {}.", resources(court.dealt[army.slot()])),
    }
}

fn question_line(public: &Public, court: &Court, question: &VetoQuestion) -> String {
    let army = bold(public.land.army_name(question.army));
    let at = bold(public.land.province_name(question.at));
    let verb = if question.is_return { "Return at" } else { "capture" };
    let answer = match court.answer(question.at) {
        Some(true) => "Vetoed.",
        Some(false) => "Allowed.",
        None if court.cancels(question) => "Silence vetoes it.",
        None => "Silence allows it.",
    };
    format!("{army} means to {verb} {at}. {answer}")
}
