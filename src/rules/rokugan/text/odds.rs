//! `/odds`, and the chances that receipts and cards quote.

use super::refusals::sought;
use super::resources;
use crate::rules::kit::scenario::MAX_TROOPS;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::odds::{Chances, against_unknown};
use crate::rules::rokugan::parse::lookup;
use crate::rules::rokugan::state::{ArmyId, Battles, Options};
use crate::rules::rokugan::view::View;
use crate::rules::seam::{Card, Command, Refusal};
use crate::rules::skeleton::OddsText;
use crate::text::{code, either, percent};

const TERMS: &str =
    "Fought to the end, with no other army in it, and neither Warlord outguessing the other.";
const EXAMPLE: &str = "/odds of:clash mine:12 theirs:10";

impl OddsText for Rokugan {
    fn odds(view: &View, command: &Command) -> Result<Card, Refusal> {
        let (land, options) = (&view.public.land, &view.public.options);
        if options.battles == Battles::Table {
            return Err(Refusal::not_now(
                "The armies of this war fight at the table, so the bot has no odds to give.",
            ));
        }
        let known = asked_army(view, command)?.and_then(|army| Some((army, view.force(army)?)));
        let Some((army, force)) = known else {
            let why =
                format!("You know no such army's strength. Type the numbers: {}.", code(EXAMPLE));
            return Err(Refusal::not_now(why));
        };
        let mut card =
            Card::new(format!("Odds for {}, at Force {force}", land.army_name(army))).footer(TERMS);
        let targets = asked_targets(view, command, army)?;
        if targets.is_empty() {
            return Ok(card.field("Against another army", by_resources(options, force)));
        }
        for target in targets {
            let lines = match view.force(target) {
                Some(theirs) => vec![against(options, force, theirs)],
                None => by_resources(options, force),
            };
            card = card.field(format!("Against {}", land.army_name(target)), lines);
        }
        Ok(card)
    }
}

/// The army that `unit:` names, or else the one that most concerns the viewer.
fn asked_army(view: &View, command: &Command) -> Result<Option<ArmyId>, Refusal> {
    let land = &view.public.land;
    let known: Vec<ArmyId> = view.public.armies().filter(|it| view.force(*it).is_some()).collect();
    if known.is_empty() {
        return Ok(None);
    }
    let Some(unit) = command.get("unit") else {
        let own = known.into_iter().filter(|army| view.me.is_none_or(|me| me.clan == army.clan()));
        return Ok(own.min_by_key(|army| (!view.leads(*army), view.clash_of(*army).is_none())));
    };
    let own = view.me.and_then(|me| lookup::own_army(land, me.clan, unit).ok());
    Ok(Some(own.map_or_else(|| lookup::army(land, sought::KNOWN_ARMY, unit, &known), Ok)?))
}

/// The army that `target:` names, or else the opponents in this army's clash.
fn asked_targets(view: &View, command: &Command, army: ArmyId) -> Result<Vec<ArmyId>, Refusal> {
    let Some(target) = command.get("target") else {
        return Ok(view
            .clash_of(army)
            .iter()
            .flat_map(|seen| seen.fight.opponents(army))
            .collect());
    };
    let rivals: Vec<ArmyId> = view.public.armies().filter(|it| it.clan() != army.clan()).collect();
    Ok(vec![lookup::army(&view.public.land, sought::RIVAL, target, &rivals)?])
}

/// The `clash` calculator, which needs no campaign.
pub fn calculate(mine: &[u32], theirs: &[u32]) -> Result<Card, Refusal> {
    let (&[mine @ 1..=MAX_TROOPS], &[theirs @ 1..=MAX_TROOPS]) = (mine, theirs) else {
        let why = format!("Give each army's Force, from 1 to {MAX_TROOPS}: {}.", code(EXAMPLE));
        return Err(Refusal::unreadable(why));
    };
    Ok(Card::new("Odds of a clash").line(against(&Options::default(), mine, theirs)).footer(TERMS))
}

fn chances_text(chances: Option<Chances>) -> String {
    let Some(chances) = chances else { return "too long a battle to work out".to_owned() };
    let [win, lose, both_fall] = [chances.win, chances.lose, chances.both_fall].map(percent);
    format!("win {win}, lose {lose}, both fall {both_fall}")
}

/// "Force 16 against 12: win 97.5%, ...".
pub(super) fn against(options: &Options, mine: u32, theirs: u32) -> String {
    format!(
        "Force {mine} against {theirs}: {}.",
        chances_text(Chances::under(options, mine, theirs))
    )
}

/// A line for each number of Resources that an unknown army may have.
fn by_resources(options: &Options, force: u32) -> Vec<String> {
    let line = |(n, chances)| format!("If it has {}: {}.", resources(n), chances_text(chances));
    against_unknown(options, force).map(line).collect()
}

/// The same in one line. There is none if battles are played at the table.
pub(super) fn at_a_meeting(view: &View, army: ArmyId) -> Option<String> {
    let options = &view.public.options;
    if options.battles == Battles::Table {
        return None;
    }
    let cases = against_unknown(options, view.force(army)?);
    let cases = cases.map(|(n, it)| Some((n, percent(it?.win))));
    let (numbers, wins): (Vec<_>, Vec<_>) = cases.collect::<Option<_>>()?;
    Some(format!(
        "Alone against one army with {} Resources, you win {}.",
        either(numbers),
        either(wins)
    ))
}
