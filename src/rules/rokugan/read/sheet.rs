//! An order sheet, as people type it: `1 capture then move Beiden, 2nd -> Akodo; army 3 stand`.

use super::court::{Chair, Wish};
use crate::rules::rokugan::land::{ARMIES, ArmyId};
use crate::rules::rokugan::order::Order;
use crate::rules::rokugan::state::Phase;
use crate::rules::rokugan::view::View;
use crate::rules::seam::{Command, Refusal};
use crate::text::names::{self, fold};
use crate::text::{code, shorten};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    Move,
    Stand,
    Capture,
    Return,
    Deploy,
}

const VERBS: [(Verb, &[&str]); 5] = [
    (Verb::Move, &["move", "moves", "march", "marches", "go", "goes"]),
    (Verb::Stand, &["stand", "stands", "rest", "rests", "hold", "holds", "stay", "stays", "wait", "waits"]),
    (Verb::Capture, &["capture", "captures", "take", "takes", "seize", "seizes", "cap"]),
    (Verb::Return, &["return", "returns"]),
    (Verb::Deploy, &["deploy", "place", "start", "starts"]),
];
const NUMBERS: [[&str; 4]; ARMIES] =
    [["1", "1st", "first", "one"], ["2", "2nd", "second", "two"], ["3", "3rd", "third", "three"]];
const FILLERS: [&str; 5] = ["army", "unit", "the", "my", "no"];
const LINKS: [&str; 7] = ["then", "and", "to", "into", "in", "at", "on"];
/// Commands whose text is someone's own prose, and is never cut up.
const PROSE: [&str; 2] = ["letter", "gm"];

/// A word as it was typed, and as it is matched.
pub struct Word {
    typed: String,
    key: String,
}

pub fn words(text: &str) -> Vec<Word> {
    let arrowless =
        ["-->", "->", "=>", "→", "➡", ">"].iter().fold(text.to_owned(), |text, it| text.replace(it, " to "));
    let parts = arrowless.split(|c: char| c.is_whitespace() || matches!(c, ',' | ':' | '&' | '='));
    let parts = parts.filter(|part| part.chars().any(char::is_alphanumeric) || !part.is_ascii());
    parts.map(|part| Word { typed: part.to_owned(), key: fold(part) }).collect()
}

fn verb(word: &Word) -> Option<Verb> {
    VERBS.iter().find(|(_, spellings)| spellings.contains(&word.key.as_str())).map(|(verb, _)| *verb)
}

fn number(key: &str) -> Option<usize> {
    NUMBERS.iter().position(|spellings| spellings.contains(&key))
}

fn is_number(word: &Word) -> bool {
    number(&word.key).is_some() || word.key.ends_with(|c: char| c.is_ascii_digit())
}

fn is_link(word: &Word) -> bool {
    LINKS.contains(&word.key.as_str())
}

/// The army that these words begin with, and how many of them name it.
pub fn unit(words: &[Word], clan: &str) -> Option<(usize, usize)> {
    let clan = fold(clan);
    let is_filler =
        |key: &str| FILLERS.contains(&key) || key.split(' ').all(|part| clan.split(' ').any(|it| it == part));
    let before = words.iter().take_while(|word| number(&word.key).is_none() && is_filler(&word.key)).count();
    let key = &words.get(before)?.key;
    // `army1` and `Lion-2`.
    let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
    let joined = || number(&key[stem.len()..]).filter(|_| stem == "a" || is_filler(stem.trim()));
    let slot = number(key).or_else(joined)?;
    let after = words.get(before + 1).is_some_and(|word| word.key == "army");
    Some((slot, before + 1 + usize::from(after)))
}

/// Whether an army's number comes early enough to be the subject.
fn names_army(words: &[Word]) -> bool {
    let filler = |word: &&Word| FILLERS.contains(&word.key.as_str());
    words.iter().filter(|word| !filler(word)).take_while(|word| !is_link(word)).take(2).any(is_number)
}

pub fn split(text: &str) -> Vec<String> {
    let mut orders = Vec::new();
    for line in text.lines() {
        if words(line).first().is_some_and(|word| PROSE.contains(&word.key.as_str())) {
            orders.push(line.to_owned());
        } else {
            line.split(';').for_each(|part| split_at_commas(part, &mut orders));
        }
    }
    let for_all = |order: String| match order.trim().split_once(' ') {
        Some((all, rest)) if fold(all) == "all" => (1..=ARMIES).map(|army| format!("{army} {rest}")).collect(),
        _ => vec![order],
    };
    orders.into_iter().flat_map(for_all).collect()
}

/// A comma, a full stop or an "and" parts two orders, but not the halves of one: `1, capture, then Ikoma`.
fn split_at_commas(text: &str, orders: &mut Vec<String>) {
    let mut order = String::new();
    for piece in
        text.split_inclusive(',').flat_map(|it| it.split_inclusive(". ")).flat_map(|it| it.split_inclusive(" and "))
    {
        let (so_far, next) = (words(&order), words(piece));
        let begins = next.first().and_then(verb);
        let said = so_far.iter().any(|word| is_link(word) || verb(word).is_some());
        let bare = !said && so_far.len() <= 3 && so_far.last().is_none_or(is_number);
        let captures = so_far.iter().any(|word| verb(word) == Some(Verb::Capture));
        let is_sheet = names_army(&so_far) || so_far.first().is_some_and(|it| it.key == "all" || verb(it).is_some());
        let goes_on = bare || next.first().is_none_or(is_link) || order.ends_with(" and ") || captures;
        let is_new = names_army(&next) && !bare || !goes_on || begins == Some(Verb::Stand) && !bare && !captures;
        if is_sheet && is_new && !order.contains("spare:") {
            orders.push(tidy(&std::mem::take(&mut order)));
        }
        order += piece;
    }
    orders.push(tidy(&order));
}

fn tidy(order: &str) -> String {
    order.trim_end().trim_end_matches(" and").trim_end_matches([',', '.']).trim().to_owned()
}

/// `None` leaves the line to be read as a command.
pub fn read_line(view: &View, line: &str) -> Option<Result<Order, Refusal>> {
    let line = line.trim();
    let lower = line.to_lowercase();
    let has_option = ["unit:", "to:", "then:", "warlord:", "resources:"].iter().any(|option| lower.contains(option));
    if line.starts_with('/') || matches!(view.table.phase, Phase::Lobby | Phase::Over) {
        return None;
    }
    let land = &view.table.land;
    let clan = view.me?.clan;
    let mut words = words(line);
    let lead = words.first().and_then(verb);
    let skip = usize::from(lead.is_some());
    let unit = unit(&words[skip..], &land.clan(clan).name);
    let numbered = |at: usize| words.get(at).is_some_and(|word| word.key.starts_with(|c: char| c.is_ascii_digit()));
    let first = words.first().map_or("", |word| word.key.as_str());
    let is_clan = || land.clans.iter().any(|clan| fold(&clan.name) == first);
    let foreign = unit.is_none() && (numbered(0) || numbered(1) && (first == "army" || is_clan()));
    if lead.is_some() && has_option || lead.is_none() && unit.is_none() && !foreign {
        return None;
    }
    let army = match unit {
        Some((slot, taken)) => {
            words.drain(skip..skip + taken);
            Ok(Some(ArmyId::of(clan)[slot]))
        }
        None if foreign => Err(Refusal::not_yours("Your armies are numbered 1, 2 and 3. Begin the order with one.")),
        None => Ok(None),
    };
    Some(Chair::of(view).and_then(|chair| match (chair.is_deploying(), army) {
        (true, Ok(army)) if matches!(words.first().and_then(verb), None | Some(Verb::Deploy | Verb::Move)) => {
            chair.deploy(&deployment(army, &words))
        }
        (true, Err(refusal)) => Err(refusal),
        (_, army) => chair.order(army, wish(&chair, &words), line),
    }))
}

/// A name, without the small words that lead up to it.
fn phrase(words: &[Word]) -> Option<String> {
    let name: Vec<&str> = words.iter().skip_while(|word| is_link(word)).map(|word| word.typed.as_str()).collect();
    (!name.is_empty()).then(|| name.join(" "))
}

/// `1 Akodo`, or `1 Akodo warlord wes resources 2`.
fn deployment(army: Option<ArmyId>, words: &[Word]) -> Command {
    let words = &words[usize::from(words.first().and_then(verb).is_some())..];
    let mut command = Command::new("deploy");
    if let Some(army) = army {
        command = command.with("unit", army.slot() + 1);
    }
    for part in words.chunk_by(|_, next| !matches!(next.key.as_str(), "warlord" | "resources")) {
        let option = part.first().map(|word| word.key.as_str()).filter(|key| matches!(*key, "warlord" | "resources"));
        command = command.with(option.unwrap_or("to"), phrase(&part[option.map_or(0, |_| 1)..]).unwrap_or_default());
    }
    command
}

fn wish(chair: &Chair, words: &[Word]) -> Result<Wish, Refusal> {
    let is_place = |words: &[Word]| {
        phrase(words).is_some_and(|typed| chair.land.provinces.iter().any(|it| names::same(&it.name, &typed)))
    };
    let Some((first, rest)) = words.split_first() else {
        let example = code("1 capture then move PROVINCE");
        return Err(Refusal::unreadable(format!("Say what it does: move, stand, capture or return, as in {example}.")));
    };
    match verb(first).filter(|_| !is_place(words)) {
        Some(Verb::Stand) if rest.iter().all(|word| verb(word).is_none_or(|it| it == Verb::Stand)) => Ok(Wish::Stand),
        Some(Verb::Stand) => {
            Err(Refusal::rule("R7", "An army has one order a turn: it stands, or does something else."))
        }
        Some(Verb::Return) => Ok(Wish::Return),
        Some(Verb::Deploy) => Err(Refusal::not_now("The armies are already deployed. Order a move.")),
        Some(Verb::Capture) if is_place(rest) && !rest.first().is_some_and(is_link) => {
            Ok(Wish::Capture { named: phrase(rest), then: None })
        }
        Some(Verb::Capture) => capture(rest),
        Some(Verb::Move) => movement(rest, is_place(rest)),
        None => {
            let spellings = VERBS.iter().take(4).map(|(_, spellings)| spellings[0]);
            let names = spellings.clone().chain(chair.land.provinces.iter().map(|province| province.name.as_str()));
            let near = names::nearest(&first.typed, names).filter(|near| spellings.clone().any(|verb| verb == *near));
            match near.filter(|_| !is_link(first) && chair.land.find_province(&first.typed).is_err()) {
                Some(near) => {
                    let typed = shorten(&first.typed, 40);
                    Err(Refusal::unreadable(format!("\"{typed}\" is no order. Did you mean {near}?")))
                }
                None => movement(words, is_place(words)),
            }
        }
    }
}

/// What follows "capture": `[Soshi] [then] [move] [to] [Ikoma]`.
fn capture(words: &[Word]) -> Result<Wish, Refusal> {
    let turns = |word: &Word| matches!(word.key.as_str(), "then" | "and" | "to") || verb(word).is_some();
    let (named, then) = words.split_at(words.iter().position(turns).unwrap_or(words.len()));
    let leading = then.iter().take_while(|word| turns(word)).count();
    let named =
        phrase(named).filter(|named| !["here", "it", "province", "the province"].contains(&fold(named).as_str()));
    let moves = then.last().is_some_and(|word| verb(word) != Some(Verb::Stand));
    Ok(Wish::Capture { named, then: moves.then(|| destination(&then[leading..])).transpose()? })
}

fn destination(words: &[Word]) -> Result<String, Refusal> {
    phrase(words).ok_or_else(|| Refusal::unreadable("Say which province it moves to."))
}

/// What follows "move": `[from] [Akodo to] Ikoma`.
fn movement(words: &[Word], is_place: bool) -> Result<Wish, Refusal> {
    if !is_place && words.iter().any(|word| verb(word) == Some(Verb::Capture)) {
        return Err(Refusal::rule("R7", "A move is never followed by a capture. Move now, and capture next turn."));
    }
    let words = &words[usize::from(words.first().is_some_and(|word| word.key == "from"))..];
    let cut = words.iter().rposition(|word| word.key == "to").filter(|_| !is_place).unwrap_or(0);
    Ok(Wish::Move { from: phrase(&words[..cut]), to: destination(&words[cut..])? })
}
