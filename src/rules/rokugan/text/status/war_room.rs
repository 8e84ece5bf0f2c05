//! How things stand on the Warlords' side of the wall.

use crate::rules::rokugan::state::{Answer, ArmyId, Fight, Stage};
use crate::rules::rokugan::text::{
    LEADS_NO_ARMY, army_list, clan_list, in_brackets, odds, report_text, round_verb, strength_text,
};
use crate::rules::rokugan::view::{SeenClash, View};
use crate::rules::seam::{Card, SideId, Tone};
use crate::text::{bold, code, small};

pub const TACTICS: &str = "Spears beat Cavalry, Cavalry beat Archers, Archers beat Spears.";

pub fn command_card(view: &View, clan: SideId) -> Card {
    let stances = view.stances();
    let [allies, enemies] =
        [stances.allies, stances.enemies].map(|clans| clan_list(&view.public.land, clans));
    let marked = format!(
        "Your allies: {allies}. Your enemies: {enemies}. For the rest, your Daimyo's word."
    );
    let card = Card::new("Your command").lines(command_lines(view)).line(marked);
    card.tone(Tone::Colour(view.public.colour(clan)))
}

/// A line for each army that the viewer leads.
pub fn command_lines(view: &View) -> Vec<String> {
    let line = |army: ArmyId| {
        let name = bold(view.public.land.army_name(army));
        match view.strength(army) {
            Some(strength) if !view.is_gone(army) => {
                format!("{name}: {}.", strength_text(&view.public.options, strength))
            }
            Some(_) | None => format!("{name} is eliminated, until your Daimyo brings it back."),
        }
    };
    let lines: Vec<String> = view.led().map(line).collect();
    if lines.is_empty() { vec![LEADS_NO_ARMY.to_owned()] } else { lines }
}

pub fn clash_card(view: &View, SeenClash { at, fight }: &SeenClash) -> Card {
    let what = if fight.is_meeting() { "Meeting" } else { "Battle" };
    let at = at.map(|at| format!(" at {}", view.public.land.province_name(at))).unwrap_or_default();
    Card::new(format!("{what}{at}"))
        .lines(fight.armies().map(|army| army_line(view, fight, army)))
        .line(stage_line(view, fight))
        .lines(advice(view, fight).map(small))
        .tone(Tone::Fight)
}

/// A clash on a Warlord's card. The card is renewed only when they are asked, so at other times it
/// leaves the figures to the clash's own post.
pub fn brief(view: &View, seen: &SeenClash) -> Vec<String> {
    if is_asked(view, &seen.fight) || seen.fight.is_at_table() {
        let Card { title, lines, .. } = clash_card(view, seen);
        return [bold(title)].into_iter().chain(lines).collect();
    }
    let own = army_list(&view.public.land, view.led().filter(|army| seen.fight.has(*army)));
    vec![format!("{}: waiting for the others. You are asked here in your turn.", bold(own))]
}

fn army_line(view: &View, fight: &Fight, army: ArmyId) -> String {
    let public = &view.public;
    let (name, warlord) =
        (bold(public.land.army_name(army)), in_brackets(public, public.leader(army)));
    let strength =
        view.strength(army).map(|it| format!(": {}", strength_text(&public.options, it)));
    let state = match fight.fighter(army) {
        None => ", waiting to join",
        Some(fighter) if fighter.answer == Some(Answer::Truce) => ", offers a truce",
        Some(_) => "",
    };
    format!("{name}{warlord}{}{state}", strength.unwrap_or_default())
}

fn is_asked(view: &View, fight: &Fight) -> bool {
    view.led().any(|army| fight.awaits(army))
}

/// What the clash is waiting for.
fn stage_line(view: &View, fight: &Fight) -> String {
    let (land, is_asked) = (&view.public.land, is_asked(view, fight));
    match &fight.stage {
        Stage::Meeting if is_asked => {
            "Truce or battle? Answers are secret, and if one fights, all do.".to_owned()
        }
        Stage::Meeting => "The Warlords are answering.".to_owned(),
        Stage::Go if is_asked => format!("{}: your go.", army_list(land, fight.acting())),
        Stage::Go => format!("The go is with {}.", army_list(land, fight.acting())),
        Stage::Round(round) => {
            let [army, other] = round.armies.map(|army| land.army_name(army));
            let next = if is_asked { "Pick your tactic." } else { "Tactics are being picked." };
            format!("{army} {} {other}. {next}", round_verb(round))
        }
        Stage::Table { report: Some(report), .. } => {
            let losers = army_list(land, report.unconfirmed.iter().copied());
            format!("Reported: {}. {losers} must confirm it.", report_text(land, report))
        }
        Stage::Table { .. } if fight.waiting.is_empty() => {
            let how = code("/rokugan report");
            format!("Play it at the table. Then report the result by menu, or with {how}.")
        }
        Stage::Table { .. } => {
            format!("Whoever finishes the present go at the table says {}.", code("/rokugan pass"))
        }
    }
}

/// What helps a Warlord who is asked to choose.
fn advice(view: &View, fight: &Fight) -> Option<String> {
    if !is_asked(view, fight) {
        return None;
    }
    match fight.stage {
        Stage::Meeting => odds::at_a_meeting(view, view.led().find(|army| fight.has(*army))?),
        Stage::Go | Stage::Round(_) => view.public.options.tactics.then(|| TACTICS.to_owned()),
        Stage::Table { .. } => None,
    }
}
