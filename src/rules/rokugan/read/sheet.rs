//! An order sheet, as people type it: `1 capture then move Beiden, 2nd -> Akodo; army 3 stand`.

use super::court::{Chair, Wish};
use super::words::{VERBS, Verb, Word, is_link, unit, verb, words};
use crate::rules::rokugan::land::{ArmyId, Land};
use crate::rules::rokugan::order::Order;
use crate::rules::rokugan::state::Phase;
use crate::rules::rokugan::view::View;
use crate::rules::seam::{Command, Refusal};
use crate::text::names::{self, fold};
use crate::text::{code, shorten};

/// `None` leaves the line to be read as a command.
pub fn read_line(view: &View, line: &str) -> Option<Result<Order, Refusal>> {
    let line = line.trim();
    let lower = line.to_lowercase();
    let has_option = ["unit:", "to:", "then:", "warlord:", "resources:"]
        .iter()
        .any(|option| lower.contains(option));
    if line.starts_with('/') || matches!(view.table.phase, Phase::Lobby | Phase::Over) {
        return None;
    }
    let land = &view.table.land;
    let clan = view.me?.clan;
    let mut words = words(line);
    if let Some(command) = stance(&words).filter(|_| !line.contains(':')) {
        return Some(super::read(view, &command));
    }
    let lead = words.first().and_then(verb);
    let skip = usize::from(lead.is_some());
    let unit = unit(&words[skip..], &land.clan(clan).name);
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
        None if foreign => Err(Refusal::not_yours(
            "Your armies are numbered 1, 2 and 3. Begin the order with one.",
        )),
        None => Ok(None),
    };
    Some(Chair::of(view).and_then(|chair| match (chair.is_deploying(), army) {
        (true, Ok(army))
            if matches!(words.first().and_then(verb), None | Some(Verb::Deploy | Verb::Move)) =>
        {
            chair.deploy(&deployment(army, &words))
        }
        (true, Err(refusal)) => Err(refusal),
        (_, army) => chair.order(army, wish(&chair, &words), line),
    }))
}

/// A name, without the small words that lead up to it.
fn phrase(words: &[Word]) -> Option<String> {
    let name: Vec<&str> =
        words.iter().skip_while(|word| is_link(word)).map(|word| word.typed.as_str()).collect();
    (!name.is_empty()).then(|| name.join(" "))
}

fn is_place(land: &Land, words: &[Word]) -> bool {
    let mut spellings =
        land.provinces.iter().flat_map(|it| [Some(&it.name), it.label.as_ref()]).flatten();
    phrase(words).is_some_and(|typed| spellings.any(|name| names::same(name, &typed)))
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

fn wish(chair: &Chair, words: &[Word]) -> Result<Wish, Refusal> {
    let is_place = |words: &[Word]| is_place(chair.land, words);
    let Some((first, rest)) = words.split_first() else {
        let example = code("1 capture then move PROVINCE");
        return Err(Refusal::unreadable(format!(
            "Say what it does: move, stand, capture or return, as in {example}."
        )));
    };
    match verb(first).filter(|_| !is_place(words)) {
        Some(Verb::Stand)
            if rest.iter().all(|word| verb(word).is_none_or(|it| it == Verb::Stand)) =>
        {
            Ok(Wish::Stand)
        }
        Some(Verb::Stand) => Err(Refusal::rule(
            "R7",
            "An army has one order a turn: it stands, or does something else.",
        )),
        Some(Verb::Return) => Ok(Wish::Return),
        Some(Verb::Deploy) => {
            Err(Refusal::not_now("The armies are already deployed. Order a move."))
        }
        Some(Verb::Capture) if is_place(rest) && !rest.first().is_some_and(is_link) => {
            Ok(Wish::Capture { named: phrase(rest), then: None })
        }
        Some(Verb::Capture) => capture(rest),
        Some(Verb::Move) => movement(rest, is_place(rest)),
        // As a first word it is a Warlord's command, so it is not among the verbs.
        None if matches!(first.key.as_str(), "attack" | "attacks") && !is_place(words) => {
            movement(rest, is_place(rest))
        }
        None => {
            let spellings = VERBS.iter().take(4).map(|(_, spellings)| spellings[0]);
            let names = spellings
                .clone()
                .chain(chair.land.provinces.iter().map(|province| province.name.as_str()));
            let near = names::nearest(&first.typed, names)
                .filter(|near| spellings.clone().any(|verb| verb == *near));
            match near
                .filter(|_| !is_link(first) && chair.land.find_province(&first.typed).is_err())
            {
                Some(near) => {
                    let typed = shorten(&first.typed, 40);
                    Err(Refusal::unreadable(format!(
                        "\"{typed}\" is no order. Did you mean {near}?"
                    )))
                }
                None => movement(words, is_place(words)),
            }
        }
    }
}

/// What follows "capture": `[Soshi] [then] [move] [to] [Ikoma]`.
fn capture(words: &[Word]) -> Result<Wish, Refusal> {
    let turns =
        |word: &Word| matches!(word.key.as_str(), "then" | "and" | "to") || verb(word).is_some();
    let (named, then) = words.split_at(words.iter().position(turns).unwrap_or(words.len()));
    let leading = then.iter().take_while(|word| turns(word)).count();
    let named = phrase(named).filter(|named| {
        !["here", "it", "province", "the province"].contains(&fold(named).as_str())
    });
    let moves = then.last().is_some_and(|word| verb(word) != Some(Verb::Stand));
    Ok(Wish::Capture { named, then: moves.then(|| destination(&then[leading..])).transpose()? })
}

fn destination(words: &[Word]) -> Result<String, Refusal> {
    phrase(words).ok_or_else(|| Refusal::unreadable("Say which province it moves to."))
}

/// What follows "move": `[from] [Akodo to] Ikoma`.
fn movement(words: &[Word], is_place: bool) -> Result<Wish, Refusal> {
    if !is_place && words.iter().any(|word| verb(word) == Some(Verb::Capture)) {
        return Err(Refusal::rule(
            "R7",
            "A move is never followed by a capture. Move now, and capture next turn.",
        ));
    }
    let words = &words[usize::from(words.first().is_some_and(|word| word.key == "from"))..];
    let cut = words.iter().rposition(|word| word.key == "to").filter(|_| !is_place).unwrap_or(0);
    Ok(Wish::Move { from: phrase(&words[..cut]), to: destination(&words[cut..])? })
}
