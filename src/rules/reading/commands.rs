//! From a clause to the commands that it could mean.

use super::clause::Clause;
use super::pattern::Taken;
use super::referee::{LABEL, READY, TAKE_BACK, UNDO, UNREADY};
use super::text::Text;
use crate::rules::seam::usage::{FROM, Position, UNIT};
use crate::rules::seam::vocabulary::{Name, OWN, Scope};
use crate::rules::seam::{Command, Refusal, Usage};
use crate::text::{list, plain};

/// More readings than this of one order are of no use to anyone.
const MAX_READINGS: usize = 12;

/// One thing that an order could mean. Only the rule set can tell whether it is legal.
#[derive(Clone, Debug)]
pub struct Reading<'a> {
    pub usage: &'a Usage,
    pub command: Command,
    /// What it needs and did not say.
    pub lacks: Option<&'static str>,
    /// That may be filled in, if only one value is legal.
    pub is_implied: bool,
    /// What the reader itself found wrong with it.
    pub fault: Option<Refusal>,
    /// A name in it was not typed in full.
    pub is_shortened: bool,
}

impl Reading<'_> {
    pub fn is_for_referee(&self) -> bool {
        [READY, UNREADY, UNDO, TAKE_BACK, LABEL].contains(&self.command.verb.as_str())
    }
}

/// What the earlier orders of a message mean for a later one.
#[derive(Default)]
pub struct Context<'a> {
    /// The subject of the order before, if this one shares it.
    pub subject: Vec<Taken<'a>>,
    /// Whether the number of a list's item names a piece.
    pub numbers_items: bool,
    /// The pieces that have an order so far. `None` if some order left its piece unsaid.
    pub ordered: Option<Vec<String>>,
}

/// The same for two clauses that give the same commands.
pub fn meaning(clause: &Clause) -> String {
    let taken =
        |all: &[Taken]| all.iter().map(|taken| spellings(taken).join("|")).collect::<Vec<_>>();
    let parts =
        clause.parts.iter().filter_map(|(part, all)| Some((part.option?, part.value, taken(all))));
    format!("{} {:?} {:?}", clause.usage.verb, taken(&clause.subject), parts.collect::<Vec<_>>())
}

fn spellings(taken: &Taken) -> Vec<String> {
    match taken {
        Taken::Name(names) => names.iter().map(|name| plain(&name.value)).collect(),
        Taken::Value(text) | Taken::Unknown(text) => vec![text.clone()],
    }
}

/// The pieces that a clause says it is for.
pub fn subject<'a>(clause: &Clause<'a>) -> Vec<Taken<'a>> {
    let names_them = |option: Option<&str>| option.is_some() && option == clause.usage.subject;
    let parts = clause.parts.iter().filter(|(part, _)| names_them(part.option));
    clause.subject.iter().chain(parts.flat_map(|(_, taken)| taken)).cloned().collect()
}

/// For each piece that a clause is for, the readings of its order.
pub fn readings<'a>(
    text: &Text<'a>,
    clause: &Clause<'a>,
    context: &Context<'a>,
) -> Vec<Vec<Reading<'a>>> {
    let names = &text.lexicon.vocabulary.names;
    let pieces =
        || names.iter().filter(|it| it.kind == OWN && matches!(it.scope, Scope::One | Scope::Me));
    let mut subjects = subject(clause);
    if subjects.is_empty() && !clause.seen.has_origin && clause.usage.subject.is_some() {
        let item = clause.seen.item.filter(|_| context.numbers_items);
        let numbered = |number: &str| {
            let piece = pieces().find(|it| it.aliases.iter().any(|alias| alias == number));
            piece.map_or_else(|| Taken::Value(number.to_owned()), |it| Taken::Name(vec![it]))
        };
        subjects = item.map_or_else(|| context.subject.clone(), |at| vec![numbered(text.key(at))]);
    }
    let plain_readings = without_subject(clause);
    let for_piece = |piece: Option<&Taken<'a>>| {
        let units = piece.map_or(vec![None], |it| spellings(it).into_iter().map(Some).collect());
        let pairs = plain_readings.iter().flat_map(|it| units.iter().map(move |unit| (it, unit)));
        let all =
            pairs.flat_map(|(it, unit)| placed(it, unit.as_deref(), &pieces().collect::<Vec<_>>()));
        all.take(MAX_READINGS).collect::<Vec<_>>()
    };
    let is_left = |piece: &&Name| {
        context
            .ordered
            .as_ref()
            .is_some_and(|it| !it.is_empty() && !it.contains(&plain(&piece.value)))
    };
    let each = subjects.into_iter().flat_map(|taken| match &taken {
        Taken::Name(names) if names[0].scope == Scope::All => {
            pieces().map(|it| Taken::Name(vec![it])).collect()
        }
        Taken::Name(names) if names[0].scope == Scope::Others => {
            pieces().filter(is_left).map(|it| Taken::Name(vec![it])).collect()
        }
        _ => vec![taken],
    });
    let all: Vec<_> = each.map(|piece| for_piece(Some(&piece))).collect();
    if all.is_empty() && subject(clause).is_empty() { vec![for_piece(None)] } else { all }
}

/// A reading for each way to take the names that could be several.
fn without_subject<'a>(clause: &Clause<'a>) -> Vec<Reading<'a>> {
    let usage = clause.usage;
    let with_default =
        |command: Command, (option, value): &(String, String)| command.with(option, value);
    let mut commands = vec![usage.defaults.iter().fold(Command::new(&usage.verb), with_default)];
    let mut parts: Vec<_> =
        clause.parts.iter().filter(|(part, _)| part.option != usage.subject).collect();
    parts.sort_by_key(|(part, _)| part.position == Position::Added);
    for (part, taken) in parts {
        let Some(option) = part.option else { continue };
        // Only a subject can be "everyone".
        let is_group = |it: &Taken| matches!(it, Taken::Name(names) if names[0].value.is_empty());
        if taken.iter().any(is_group) {
            return Vec::new();
        }
        let between = if part.pattern.iter().any(|element| element.is_list) { ", " } else { " " };
        let values = taken.iter().fold(vec![String::new()], |so_far, taken| {
            let joined = |start: &String| {
                let start =
                    if start.is_empty() { String::new() } else { format!("{start}{between}") };
                spellings(taken).into_iter().map(move |name| format!("{start}{name}"))
            };
            so_far.iter().flat_map(joined).take(MAX_READINGS).collect()
        });
        let set = |command: &Command, value: &String| {
            let before = command.get(option).filter(|_| part.position == Position::Added);
            let value =
                format!("{} {}", before.unwrap_or_default(), part.value.replace("{}", value));
            command.clone().with(option, value.trim())
        };
        let all =
            commands.iter().flat_map(|command| values.iter().map(|value| set(command, value)));
        commands = all.take(MAX_READINGS).collect();
    }
    let (lacks, is_shortened) = (clause.lacks(), clause.seen.has_unknown);
    let is_implied = lacks.is_some() && !clause.seen.is_incomplete;
    commands
        .into_iter()
        .map(|command| Reading { usage, command, lacks, is_implied, fault: None, is_shortened })
        .collect()
}

/// A reading for its piece. Where it says where that stands, the place is checked, or finds the piece.
fn placed<'a>(reading: &Reading<'a>, unit: Option<&str>, pieces: &[&Name]) -> Vec<Reading<'a>> {
    let mut reading = reading.clone();
    let from = reading.command.get(FROM).map(str::to_owned);
    reading.command.options.retain(|(option, _)| option != FROM);
    let option = reading.usage.subject.unwrap_or(UNIT);
    let for_unit = |unit: Option<&str>| {
        let mut reading = reading.clone();
        reading.command.options.extend(unit.map(|unit| (option.to_owned(), unit.to_owned())));
        reading
    };
    let Some(from) = from else { return vec![for_unit(unit)] };
    let faulty =
        |why: String| vec![Reading { fault: Some(Refusal::not_now(why)), ..for_unit(unit) }];
    let is_there = |piece: &&&Name| piece.at.as_ref().is_some_and(|at| plain(at) == from);
    let is_meant =
        |piece: &&&Name| unit.map_or(piece.scope == Scope::Me, |unit| plain(&piece.value) == unit);
    match pieces.iter().find(is_meant) {
        Some(piece) if is_there(&piece) => vec![for_unit(unit)],
        Some(Name { value, at: Some(at), .. }) => {
            faulty(format!("{value} is at {at}, not at {from}."))
        }
        Some(Name { value, .. }) => faulty(format!("{value} is not at {from}.")),
        None if unit.is_some() => vec![for_unit(unit)],
        None if pieces.iter().any(|piece| is_there(&piece)) => pieces
            .iter()
            .filter(is_there)
            .map(|piece| for_unit(Some(&plain(&piece.value))))
            .collect(),
        None => {
            let places = pieces.iter().filter_map(|piece| piece.at.as_ref()).take(MAX_READINGS);
            let places = Some(list(places)).filter(|it| !it.is_empty());
            let instead = places.map(|it| format!(" Yours are at {it}.")).unwrap_or_default();
            faulty(format!("You have nobody at {from}.{instead}"))
        }
    }
}
