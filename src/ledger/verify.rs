//! The audit of an export: its chain, its rolls, and a replay.

use serde_json::Value;

use super::{Act, DiceState, Entry, Export, canonical, commitment, link, replay, salt};
use crate::rules::Registry;
use crate::text::{clean, words};

/// The first thing found wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{what}", .entry.map(|number| format!("entry {number}: ")).unwrap_or_default())]
pub struct AuditError {
    /// Counted from 0.
    pub entry: Option<usize>,
    pub what: String,
}

impl AuditError {
    pub(super) fn at(entry: usize, what: impl Into<String>) -> Self {
        Self { entry: Some(entry), what: what.into() }
    }

    fn general(what: impl Into<String>) -> Self {
        Self { entry: None, what: what.into() }
    }
}

/// What the audit of a valid export found.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    pub entries: Vec<Entry>,
    /// The hash that the seed must have.
    pub commitment: String,
    pub checked_rolls: usize,
    pub set_rolls: usize,
    /// Rolled under a seed that has not been revealed.
    pub sealed_rolls: usize,
    /// It was played in a script or at the terminal, where dice can be set freely.
    pub rehearsal: bool,
    /// False if it was played under another version of the rules.
    pub replayed: bool,
    /// The entry whose hash is the posted head.
    pub head_at: Option<usize>,
    /// The state of the dice after the last entry.
    pub cup: DiceState,
}

/// The shortest part of a posted head that is taken as proof.
const MIN_HEAD_LENGTH: usize = 16;

pub fn verify(
    export: &Export,
    registry: &Registry,
    posted_head: Option<&str>,
) -> Result<Audit, AuditError> {
    let mut audit = Audit { entries: check_chain(export)?, ..Audit::default() };
    check_rolls(export, &mut audit)?;
    if let Some(posted) = posted_head.map(|head| head.trim().to_lowercase()) {
        if posted.len() < MIN_HEAD_LENGTH {
            return Err(AuditError::general(format!(
                "a head needs at least {MIN_HEAD_LENGTH} characters"
            )));
        }
        let found = export.log.iter().position(|link| link.hash.starts_with(&posted));
        audit.head_at = Some(
            found.ok_or_else(|| AuditError::general("the posted head is nowhere in this chain"))?,
        );
    }
    let known = registry.infos().find(|info| info.name == export.rules);
    audit.replayed = known
        .is_some_and(|info| audit.entries.iter().all(|entry| entry.rules_version == info.version));
    if audit.replayed {
        let game = replay(registry, &audit.entries, |_, _| {})?;
        let stored = registry.load(&export.rules, &export.game.to_string());
        let [ours, theirs] = [Ok(game), stored]
            .map(|game| game.and_then(|game| game.save()).ok().and_then(without_user_text));
        let is_same = |(ours, theirs): (Value, Value)| {
            ours == theirs
                || matches!(&audit.entries[0].act, Act::Create { scenario, .. }
                    if registry.needs_cleaning(scenario))
                    && clean::are_alike([ours, theirs])
        };
        if !ours.zip(theirs).is_some_and(is_same) {
            return Err(AuditError::general(
                "the exported state is not the one that the log leads to",
            ));
        }
    }
    Ok(audit)
}

fn without_user_text(json: String) -> Option<Value> {
    serde_json::from_str(&words::rewrite(&json, |_, _| Default::default())).ok()
}

fn check_chain(export: &Export) -> Result<Vec<Entry>, AuditError> {
    let mut head = String::new();
    let mut entries = Vec::new();
    for (number, exported) in export.log.iter().enumerate() {
        head = link(&head, &exported.salt, &canonical(exported.entry.clone()));
        if head != exported.hash {
            let turn = exported.entry.get("turn").unwrap_or(&Value::Null);
            return Err(AuditError::at(
                number,
                format!("it has been changed, moved or inserted (turn {turn})"),
            ));
        }
        let entry = serde::Deserialize::deserialize(&exported.entry);
        entries.push(
            entry.map_err(|error| AuditError::at(number, format!("it cannot be read: {error}")))?,
        );
    }
    match entries.first() {
        Some(Entry { act: Act::Create { .. }, .. }) if head == export.head => Ok(entries),
        Some(Entry { act: Act::Create { .. }, .. }) => {
            Err(AuditError::at(entries.len(), "the log has been cut short here"))
        }
        _ => Err(AuditError::at(0, "the log does not begin with a campaign's creation")),
    }
}

fn check_rolls(export: &Export, audit: &mut Audit) -> Result<(), AuditError> {
    // An import commits to a new seed, and the old one is never revealed.
    let mut seeded_from = 0;
    for (number, entry) in audit.entries.iter().enumerate() {
        if let Act::Create { commitment, rehearsal, .. } | Act::Import { commitment, rehearsal } =
            &entry.act
        {
            (seeded_from, audit.commitment) = (number, commitment.clone());
            audit.rehearsal |= rehearsal;
        }
    }
    match &export.seed {
        Some(seed) if commitment(seed) != audit.commitment => {
            return Err(AuditError::general("the seed is not the one whose hash was published"));
        }
        None if audit.entries.iter().any(|entry| matches!(entry.act, Act::End { .. })) => {
            return Err(AuditError::general("the war has ended, yet the seed has been taken out"));
        }
        _ => {}
    }
    let mut dice = DiceState::new(export.seed.clone().unwrap_or_default());
    for (number, (entry, exported)) in audit.entries.iter().zip(&export.log).enumerate() {
        let revealed = export.seed.is_some() && number >= seeded_from;
        if revealed && exported.salt != salt(&dice.seed, number as u64) {
            return Err(AuditError::at(number, "its salt does not come from the seed"));
        }
        if entry.undos != dice.undos {
            return Err(AuditError::at(number, "it counts an undo that is not in the log"));
        }
        dice.enter(entry.turn);
        dice.follow(&entry.act);
        for roll in &entry.rolls {
            let due = dice.roll(&roll.purpose, roll.piece, roll.sides);
            let error = |why: &str| {
                AuditError::at(
                    number,
                    format!("its d{} for \"{}\" {why}", roll.sides, roll.purpose),
                )
            };
            if roll.index != due.index || !(1..=roll.sides).contains(&roll.value) {
                return Err(error("is out of order or out of range"));
            } else if roll.set {
                // Dice that did not fit were used up before this one.
                let by_gm =
                    std::iter::from_fn(|| dice.set.pop_front()).any(|value| value == roll.value);
                if !by_gm && !audit.rehearsal {
                    return Err(error("was set, and no act of the GM says so"));
                }
                audit.set_rolls += 1;
            } else if !revealed {
                audit.sealed_rolls += 1;
            } else if roll.value == due.value {
                audit.checked_rolls += 1;
            } else {
                return Err(error(&format!(
                    "shows {}, where the seed gives {}",
                    roll.value, due.value
                )));
            }
        }
    }
    audit.cup = dice;
    Ok(())
}
