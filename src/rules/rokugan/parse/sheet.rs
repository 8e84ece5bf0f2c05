//! An order sheet, as people type it: `1 capture then move Beiden, 2nd -> Akodo; army 3 stand`.

use super::court;
use super::march::{self, TypedMarch};
use super::words::{VERBS, Verb, Word, is_link, unit, verb, words};
use crate::rules::rokugan::check::{Illegal, seat};
use crate::rules::rokugan::order::Order;
use crate::rules::rokugan::state::{ArmyId, Land, Phase};
use crate::rules::rokugan::text::refusals::{self, explained};
use crate::rules::rokugan::view::View;
use crate::rules::seam::{Command, Refusal};
use crate::text::names::{self, NameError, fold};

/// Reads one order of a sheet. `None` leaves the line to be read as a command.
pub fn line(view: &View, line: &str) -> Option<Result<Order, Refusal>> {
    let line = line.trim();
    let lower = line.to_lowercase();
    let has_option = ["unit:", "to:", "then:", "warlord:", "resources:"]
        .iter()
        .any(|option| lower.contains(option));
    if line.starts_with('/') || !view.public.is_at_war() {
        return None;
    }
    let land = &view.public.land;
    let clan = view.me?.clan;
    let mut words = words(line);
    if !line.contains(':')
        && let Some(command) = stance(&words)
    {
        return Some(court::stance(view, &command));
    }
    let lead = words.first().and_then(verb);
    let skip = usize::from(lead.is_some());
    let unit = unit(&words[skip..], land.clan_name(clan));
    let numbered = |at: usize| {
        words.get(at).is_some_and(|word| word.key.starts_with(|c: char| c.is_ascii_digit()))
    };
    let first = words.first().map_or("", |word| word.key.as_str());
    let is_clan = || land.clans.iter().any(|clan| fold(&clan.name) == first);
    let foreign = unit.is_none() && (numbered(0) || numbered(1) && (first == "army" || is_clan()));
    // `Akodo -> Ikoma` is for the army in Akodo.
    let from = words.iter().position(|word| word.key == "to").map(|end| &words[..end]);
    let by_place = view.as_daimyo().is_some() && from.is_some_and(|from| is_place(land, from));
    if lead.is_some() && has_option || lead.is_none() && unit.is_none() && !foreign && !by_place {
        return None;
    }
    let army = match unit {
        Some((slot, taken)) => {
            words.drain(skip..skip + taken);
            Ok(Some(ArmyId::of(clan)[slot]))
        }
        None if foreign => explained(view, Err(Illegal::NotOwnArmy)),
        None => Ok(None),
    };
    Some(order(view, army, &words, line))
}

/// The order that the rest of a line gives, once its army has been taken out of the words.
fn order(
    view: &View,
    army: Result<Option<ArmyId>, Refusal>,
    words: &[Word],
    line: &str,
) -> Result<Order, Refusal> {
    let daimyo = explained(view, seat::daimyo(view))?;
    let places = matches!(words.first().and_then(verb), None | Some(Verb::Deploy | Verb::Move));
    if view.public.phase == Phase::Deploy && (places || army.is_err()) {
        return court::deploy(&daimyo, &deployment(army?, words));
    }
    march::order(&daimyo, army, typed_march(daimyo.land, words), line)
}

/// A name, without the small words that lead up to it.
fn phrase(words: &[Word]) -> Option<String> {
    let name: Vec<&str> =
        words.iter().skip_while(|word| is_link(word)).map(|word| word.typed.as_str()).collect();
    (!name.is_empty()).then(|| name.join(" "))
}

fn is_place(land: &Land, words: &[Word]) -> bool {
    phrase(words).is_some_and(|typed| land.has_province(&typed))
}

/// `ally Crab`, or `stance Crab enemy`.
fn stance(words: &[Word]) -> Option<Command> {
    let is_stance = |word: &Word| matches!(word.key.as_str(), "ally" | "enemy");
    let (stance, clan) = match words {
        [first, clan @ ..] if is_stance(first) => (first, clan),
        [first, clan @ .., last]
            if matches!(first.key.as_str(), "stance" | "mark") && is_stance(last) =>
        {
            (last, clan)
        }
        _ => return None,
    };
    let clan = clan.iter().filter(|word| !matches!(word.key.as_str(), "with" | "as" | "an"));
    let clan: Vec<&str> = clan.map(|word| word.typed.as_str()).collect();
    Some(Command::new("stance").with("clan", clan.join(" ")).with("as", &stance.key))
}

/// `1 Akodo`, `1 Akodo warlord wes resources 2`, or `1 in Akodo led by wes with 2 resources`.
fn deployment(army: Option<ArmyId>, words: &[Word]) -> Command {
    let mut words: Vec<&Word> =
        words.iter().skip(usize::from(words.first().and_then(verb).is_some())).collect();
    let mut command = Command::new("deploy");
    if let Some(army) = army {
        command = command.with("unit", army.slot() + 1);
    }
    if let Some(at) =
        words.iter().position(|word| matches!(word.key.as_str(), "resource" | "resources"))
    {
        let is_count = |at: &usize| {
            words.get(*at).is_some_and(|word| {
                word.typed.starts_with(|c: char| c.is_ascii_digit() || c == '-')
            })
        };
        if let Some(count) = [at + 1, at.saturating_sub(1)].into_iter().find(is_count) {
            command = command.with("resources", &words[count].typed);
            words.drain(at.min(count)..=at.max(count));
        }
    }
    let name = |words: &[&Word]| {
        let small = |word: &Word| is_link(word) || matches!(word.key.as_str(), "by" | "with");
        let mut name: Vec<&Word> = words.iter().skip_while(|word| small(word)).copied().collect();
        while name.pop_if(|last| small(last)).is_some() {}
        name.iter().map(|word| word.typed.as_str()).collect::<Vec<_>>().join(" ")
    };
    match words
        .iter()
        .position(|word| matches!(word.key.as_str(), "warlord" | "led" | "under"))
        .filter(|at| *at > 0)
    {
        Some(at) => command.with("to", name(&words[..at])).with("warlord", name(&words[at + 1..])),
        None => command.with("to", name(&words)),
    }
}

fn typed_march(land: &Land, words: &[Word]) -> Result<TypedMarch, Refusal> {
    let (first, rest) = words.split_first().ok_or_else(refusals::no_verb)?;
    if is_place(land, words) {
        return verbless(land, first, words);
    }
    match verb(first) {
        Some(Verb::Stand) if rest.iter().filter_map(verb).all(|it| it == Verb::Stand) => {
            Ok(TypedMarch::Stand)
        }
        Some(Verb::Stand) => Err(refusals::stand_and_act()),
        Some(Verb::Return) => Ok(TypedMarch::Return),
        Some(Verb::Deploy) => Err(refusals::deploy_on_sheet()),
        Some(Verb::Capture) if is_place(land, rest) && !rest.first().is_some_and(is_link) => {
            Ok(TypedMarch::Capture { at: phrase(rest), then: None })
        }
        Some(Verb::Capture) => capture(rest),
        Some(Verb::Move) => movement(land, rest),
        // As a first word it is a Warlord's command, so it is not among the verbs.
        None if matches!(first.key.as_str(), "attack" | "attacks") => movement(land, rest),
        None => verbless(land, first, words),
    }
}

/// Words with no verb are a move, unless the first looks more like a misspelt verb than a province.
fn verbless(land: &Land, first: &Word, words: &[Word]) -> Result<TypedMarch, Refusal> {
    let marches = VERBS.iter().filter(|(verb, _)| *verb != Verb::Deploy);
    let verbs = marches.map(|(_, spellings)| spellings[0]);
    if !is_link(first)
        && names::nearest(&first.typed, verbs.clone()).is_some()
        && let Err(error) = land.find_province(&first.typed)
        && let Some(near) = names::nearest(&first.typed, verbs.clone().chain(rivals(&error)))
        && verbs.clone().any(|verb| verb == near)
    {
        return Err(refusals::misspelt_verb(&first.typed, near));
    }
    movement(land, words)
}

/// The provinces that a word which names none may have meant.
fn rivals(error: &NameError) -> impl Iterator<Item = &str> {
    let names = match error {
        NameError::Unknown { nearest, .. } => nearest.as_slice(),
        NameError::Ambiguous { matches, .. } => matches.as_slice(),
    };
    names.iter().map(String::as_str)
}

/// What follows "capture": `[Soshi] [then] [move] [to] [Ikoma]`.
fn capture(words: &[Word]) -> Result<TypedMarch, Refusal> {
    let turns =
        |word: &Word| matches!(word.key.as_str(), "then" | "and" | "to") || verb(word).is_some();
    let (named, then) = words.split_at(words.iter().position(turns).unwrap_or(words.len()));
    let leading = then.iter().take_while(|word| turns(word)).count();
    let named = phrase(named).filter(|named| {
        !["here", "it", "province", "the province"].contains(&fold(named).as_str())
    });
    let moves = then.last().is_some_and(|word| verb(word) != Some(Verb::Stand));
    Ok(TypedMarch::Capture {
        at: named,
        then: moves.then(|| destination(&then[leading..])).transpose()?,
    })
}

fn destination(words: &[Word]) -> Result<String, Refusal> {
    phrase(words).ok_or_else(refusals::no_destination)
}

/// What follows "move": `[from] [Akodo to] Ikoma`.
fn movement(land: &Land, words: &[Word]) -> Result<TypedMarch, Refusal> {
    // A province's name may hold words that would otherwise mean something.
    let is_name = is_place(land, words);
    if !is_name && words.iter().any(|word| verb(word) == Some(Verb::Capture)) {
        return Err(refusals::move_then_capture());
    }
    let words = &words[usize::from(words.first().is_some_and(|word| word.key == "from"))..];
    let last_to = words.iter().rposition(|word| word.key == "to");
    let (from, to) = words.split_at(if is_name { 0 } else { last_to.unwrap_or(0) });
    Ok(TypedMarch::Move { from: phrase(from), to: destination(to)? })
}
