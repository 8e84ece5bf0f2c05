//! A campaign's scenario as it is now. The log has it, as the file and each edit since.

use toml_edit::Value;

use super::log;
use super::model::Campaign;
use super::options::{self, TURN};
use crate::ledger::Act;
use crate::referee::failure::Failure;
use crate::referee::timing::Schedule;
use crate::rules::Registry;
use crate::rules::seam::{self, Refusal};
use crate::rules::world::{Draft, Edit};
use crate::store::Connection;

/// The file as it was brought, and the acts that have set an option or edited it.
async fn logged(db: &mut Connection, campaign: &Campaign) -> Result<(String, Vec<Act>), Failure> {
    let (mut file, mut acts) = (String::new(), Vec::new());
    let mut log = log::Reader::new(db, campaign, 0..=0).await?;
    while let Some(entries) = log.next(db).await? {
        for (_, entry) in entries {
            match entry.act {
                Act::Create { scenario, .. } => file = scenario,
                Act::Option { .. } => acts.push(entry.act),
                Act::Start { .. } => return Ok((file, acts)),
                _ => {}
            }
        }
    }
    Ok((file, acts))
}

fn edited(campaign: &Campaign, file: &str, acts: &[Act]) -> Result<Draft, Refusal> {
    let mut draft = Draft::new(file, campaign.game.as_ref())?;
    for edit in acts.iter().filter_map(Act::scenario_edit) {
        draft.follow(&Edit::from_value(edit)?)?;
    }
    Ok(draft)
}

/// With the options that the file itself gives.
pub async fn draft(db: &mut Connection, campaign: &Campaign) -> Result<Draft, Failure> {
    let (file, acts) = logged(db, campaign).await?;
    Ok(edited(campaign, &file, &acts)?)
}

/// A file that opens this campaign's world, with every option as it is set.
pub async fn present_text(
    db: &mut Connection,
    registry: &Registry,
    campaign: &Campaign,
) -> Result<String, Failure> {
    Ok(with_options(draft(db, campaign).await?, registry, campaign, |_| true)?)
}

/// The file of a rematch, and the acts that then set the rule set's options.
pub async fn for_rematch(
    db: &mut Connection,
    registry: &Registry,
    campaign: &Campaign,
) -> Result<(String, Vec<Act>), Failure> {
    let (file, acts) = logged(db, campaign).await?;
    if acts.iter().all(|act| act.scenario_edit().is_none()) {
        return Ok((file, acts));
    }
    // An option may have been set to a name that is gone.
    let draft = edited(campaign, &file, &acts)?;
    Ok((with_options(draft, registry, campaign, |name| !options::is_referees(name))?, Vec::new()))
}

fn with_options(
    mut draft: Draft,
    registry: &Registry,
    campaign: &Campaign,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<String, Refusal> {
    let (header, game) = registry.open(&draft.text()).map_err(Refusal::Faults)?;
    let turn = header.options.turn.as_deref().unwrap_or(game.info().default_turn);
    let mut written = [seam::options::list(&header.options), game.options()].concat();
    written.extend(Schedule::parse(turn).ok().map(|pace| (TURN.to_owned(), pace.to_string())));
    let is_new = |option: &(String, String)| is_wanted(&option.0) && !written.contains(option);
    for (name, value) in options::all(campaign).into_iter().filter(is_new) {
        let is_word = game.option_words(&name).contains(&value);
        let is_side = game.sides().iter().any(|side| side.name == value);
        let value = match (value.parse::<bool>(), value.parse::<i64>()) {
            (Ok(flag), _) if !is_side => Some(Value::from(flag)),
            (_, Ok(number)) if !is_side && !is_word => Some(Value::from(number)),
            _ if value == "none" && !is_word => None,
            _ => Some(Value::from(value)),
        };
        draft.set_option(&name, value);
    }
    Ok(draft.text())
}
