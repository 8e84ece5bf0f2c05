//! `/odds`: the chances of a Hold's attacks, and a calculator for any attack.

use super::refusals::refusal;
use super::{MAX_LISTED, dice_count, odds_text, place_text, unit_name};
use crate::rules::seam::{Card, Command, Refusal};
use crate::rules::skeleton::OddsText;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::check::attack::{attack_plans, plan_attack};
use crate::rules::skyrim::check::own_hold;
use crate::rules::skyrim::odds::Fight;
use crate::rules::skyrim::parse::places::{find_place, find_unit};
use crate::rules::skyrim::state::attack::defence_dice;
use crate::rules::skyrim::state::setting::{MAX_DICE, MAX_EXTRAS};
use crate::rules::skyrim::state::{AttackPlan, FirstDie};
use crate::rules::skyrim::view::View;
use crate::text::{bold, code, percent};

pub const USAGE: &str = "mine: attacking sectors, 1 if a Leader leads, bonus to each die. \
    theirs: bonus to each die, extra dice. A Leader and two more sectors against a castle: \
    mine:3 1 theirs:1";

impl OddsText for Skyrim {
    fn odds(view: &View, command: &Command) -> Result<Card, Refusal> {
        let refuse = |why| refusal(&view.war.map, why);
        let me = own_hold(view).map_err(refuse)?;
        if !view.war.has_started() {
            return Err(Refusal::not_now(format!(
                "The war has not begun. Try {}.",
                code("/odds of:attack mine:2")
            )));
        }
        let war = &*view.at_next_action(me);
        let unit =
            command.get("unit").map(|typed| find_unit(war, war.turn.hold, typed)).transpose()?;
        let Some(target) = command.get("target") else {
            let line = |plan: &AttackPlan| {
                format!("{}: {}", place_text(war, plan.target), odds_text(war, plan))
            };
            let plans = attack_plans(war);
            let (shown, rest) = plans.split_at(plans.len().min(MAX_LISTED));
            let more = (!rest.is_empty()).then(|| {
                format!("For the other {}, name one with {}.", rest.len(), code("target:"))
            });
            let lines: Vec<String> = shown.iter().map(line).chain(more).collect();
            let none = lines.is_empty().then(|| "No enemy sector borders your land.".to_owned());
            return Ok(Card::new("Your attacks").lines(lines).lines(none));
        };
        let plan = plan_attack(war, find_place(war, target)?, unit).map_err(refuse)?;
        let title =
            format!("{} against {}", unit_name(&war.map, plan.unit), place_text(war, plan.target));
        Ok(odds_card(Fight::of(war, &plan), title))
    }
}

fn odds_card(fight: Fight, title: String) -> Card {
    let each = |bonus: i8| if bonus == 0 { String::new() } else { format!(", {bonus:+} to each") };
    let leader = if fight.leader { ", +1 to the Leader's" } else { "" };
    let extras =
        if fight.extras == 0 { String::new() } else { format!(" and {} extra", fight.extras) };
    let need = match fight.need {
        FirstDie::Any => None,
        FirstDie::Low => Some("The first die must show 1 to 3, to cross the river.".to_owned()),
        FirstDie::Six => Some("The first die must show 6, to climb the Throat.".to_owned()),
    };
    Card::new(title)
        .line(format!("Attack: {}{}{leader}.", dice_count(fight.dice), each(fight.bonus as i8)))
        .line(format!(
            "Defence: {}{extras}{}.",
            dice_count(defence_dice(fight.dice)),
            each(fight.guard)
        ))
        .lines(need)
        .line(format!("The attack wins {} of the time.", bold(percent(fight.chance()))))
}

/// `/odds of:attack`.
pub fn calculate(mine: &[u32], theirs: &[u32]) -> Result<Card, Refusal> {
    if mine.is_empty() || mine.len() > 3 || theirs.len() > 2 {
        return Err(Refusal::unreadable(format!("Give these numbers. {USAGE}")));
    }
    let number = |numbers: &[u32], index: usize, what: &str, least: usize, most: usize| {
        let given = numbers.get(index).map_or(0, |number| *number as usize);
        let error =
            || Refusal::unreadable(format!("{what} must be from {least} to {most}, not {given}."));
        (least..=most).contains(&given).then_some(given).ok_or_else(error)
    };
    let fight = Fight {
        dice: number(mine, 0, "The attacking sectors", 1, MAX_DICE)?,
        need: FirstDie::Any,
        leader: number(mine, 1, "The attacking Leaders", 0, 1)? == 1,
        bonus: number(mine, 2, "The bonus to each attack die", 0, 4)? as u8,
        guard: number(theirs, 0, "The bonus to each defence die", 0, 3)? as i8,
        extras: number(theirs, 1, "The extra defence dice", 0, MAX_EXTRAS)?,
    };
    Ok(odds_card(fight, "An attack".to_owned()))
}
