//! Reading a typed line as a command.

use super::commands::shared_verbs::{WORDS, takes_words};
use super::commands::{self, Family};
use crate::rules::Registry;
use crate::rules::seam::{Command, Info, Kind, Param, Refusal, Verb, Who};
use crate::text::{code, names, shorten};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    /// Each option is `name:value`.
    Slash,
    /// An option's colon may be left out, and a number may come before its name.
    Sentence,
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Reads `/gm edit piece:Prince Yotaro field:at value:Ford`. A value runs up to the next option's
/// name.
pub fn slash(registry: &Registry, line: &str) -> Result<Command, Refusal> {
    let (word, rest) = first_word(line.trim().trim_start_matches('/'));
    let (second, after) = first_word(rest);
    let (word, pair) = (word.to_lowercase(), format!("{word} {second}").to_lowercase());
    for (path, rest) in [(word.as_str(), rest), (pair.as_str(), after)] {
        if let Some((_, verb)) = commands::find(registry, path) {
            let first = verb.params.first().filter(|it| it.about != WORDS.about);
            return options(path, verb.params, first, rest, Syntax::Slash);
        }
    }
    let paths = |family: Family| family.verbs.iter().map(move |verb| family.path(verb));
    let all: Vec<String> = commands::families(registry).into_iter().flat_map(paths).collect();
    let typed = if all.iter().any(|path| path.starts_with(&format!("{word} "))) {
        pair.trim()
    } else {
        &word
    };
    let hint = names::nearest(typed, all.iter().map(String::as_str)).unwrap_or("help");
    Err(Refusal::unreadable(format!(
        "There is no command /{}. Try {}.",
        shorten(typed, 40),
        code(format!("/{hint}"))
    )))
}

/// Reads an order that is written as a command, such as `move to Robuko with 6 troops, forced`.
pub fn order(info: &'static Info, line: &str) -> Result<Command, Refusal> {
    let (word, rest) = verb_and_rest(info, line);
    let (verb, first) = player_verb(info, word)?;
    // An order's words are taken off before it is read.
    let params = &verb.params[..verb.params.len() - usize::from(takes_words(verb))];
    options(verb.name, params, first, rest.trim_end_matches(['.', '!']), Syntax::Sentence)
}

/// The verb that a line starts with, what follows it, and whether it is typed in full.
pub(crate) fn verb_of<'a>(
    info: &'static Info,
    line: &'a str,
) -> Option<(&'static str, &'a str, bool)> {
    let (word, rest) = verb_and_rest(info, line);
    let (verb, _) = player_verb(info, word).ok()?;
    Some((verb.name, rest, names::same(word, verb.name)))
}

fn verb_and_rest<'a>(info: &Info, line: &'a str) -> (&'a str, &'a str) {
    let (word, rest) = first_word(line.trim().trim_start_matches('/'));
    if word.eq_ignore_ascii_case(info.name) { first_word(rest) } else { (word, rest) }
}

/// A player's verb, and its option whose name may be left out.
fn player_verb(
    info: &'static Info,
    word: &str,
) -> Result<(&'static Verb, Option<&'static Param>), Refusal> {
    let shared = info
        .shared
        .iter()
        .filter_map(|shared| Some((commands::shared(shared.verb)?, shared.options.first())));
    let own = info.verbs.iter().map(|verb| (verb, verb.params.first().map(|param| &param.name)));
    let verbs: Vec<(&Verb, Option<&&str>)> =
        shared.chain(own).filter(|(verb, _)| verb.who != Who::Gm).collect();
    let (verb, first) =
        verbs[names::position("order", word, verbs.iter().map(|(verb, _)| verb.name))?];
    Ok((verb, verb.params.iter().find(|param| Some(&param.name) == first)))
}

/// Reads a verb's options. A value that comes before any name is that of `first`.
fn options(
    verb: &str,
    params: &[Param],
    first: Option<&Param>,
    text: &str,
    syntax: Syntax,
) -> Result<Command, Refusal> {
    let loose = syntax == Syntax::Sentence;
    let named = |word: &str| {
        params.iter().find(|param| param.name.eq_ignore_ascii_case(word.trim_matches([' ', ','])))
    };
    let is_number = |word: &&str| word.trim_matches([' ', ',']).parse::<u32>().is_ok();
    let mut values: Vec<(Option<&Param>, String)> = vec![(first, String::new())];
    let words: Vec<&str> = text.split_inclusive(char::is_whitespace).collect();
    let mut index = 0;
    while let Some(&word) = words.get(index) {
        let next = words.get(index + 1);
        let in_free_text =
            matches!(values.last(), Some((Some(Param { kind: Kind::Text | Kind::Lines, .. }), _)));
        let bare = |word: Option<&&str>| {
            if loose && !in_free_text { named(word?) } else { None }
        };
        let keyed = word.split_once(':').and_then(|(name, value)| Some((named(name)?, value)));
        index += 1;
        match (keyed, bare(Some(&word)), bare(next)) {
            (Some((param, value)), ..) => values.push((Some(param), value.to_owned())),
            (_, Some(param), _) if param.kind == Kind::Flag => {
                values.push((Some(param), "true".to_owned()))
            }
            (_, Some(param), _)
                if next.is_some_and(|next| param.kind != Kind::Number || is_number(next)) =>
            {
                values.push((Some(param), String::new()));
            }
            (_, _, Some(param))
                if param.kind == Kind::Number
                    && is_number(&word)
                    && !words.get(index + 1).is_some_and(is_number) =>
            {
                values.push((Some(param), word.to_owned()));
                index += 1;
            }
            _ if loose
                && word.trim().eq_ignore_ascii_case("with")
                && next.is_some_and(is_number) => {}
            _ => values.last_mut().into_iter().for_each(|(_, value)| value.push_str(word)),
        }
    }
    let mut command = Command::new(verb);
    for (param, value) in values {
        let value = if loose { value.trim().trim_end_matches(',') } else { value.trim() };
        match param {
            _ if value.is_empty() => {}
            Some(param) if command.get(param.name).is_none() => {
                command = command.with(param.name, value)
            }
            Some(param) => {
                return Err(Refusal::unreadable(format!("{} is given twice.", code(param.name))));
            }
            None => {
                return Err(Refusal::unreadable(format!("{} takes nothing after it.", code(verb))));
            }
        }
    }
    Ok(command)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_hold_spaces_and_colons() {
        let command = slash(
            &Registry::default(),
            "/Campaign create turn:daily 20:00 Europe/London  name:Ann: a war",
        )
        .unwrap();
        assert_eq!(command.verb, "campaign create");
        assert_eq!(
            (command.get("turn"), command.get("name")),
            (Some("daily 20:00 Europe/London"), Some("Ann: a war"))
        );
    }

    #[test]
    fn an_order_may_be_written_as_a_sentence() {
        let params = commands::shared("move").unwrap().params;
        for typed in [
            "to Old Ford with 6 troops, forced",
            "Old Ford troops 6 forced",
            "Old Ford troops:6 forced:true",
        ] {
            let command = options("move", params, params.first(), typed, Syntax::Sentence).unwrap();
            assert_eq!(
                command,
                Command::new("move").with("to", "Old Ford").with("troops", 6).with("forced", true)
            );
        }
    }

    #[test]
    fn a_misspelt_command_gets_a_suggestion() {
        let refusal = slash(&Registry::default(), "/gm clsoe").unwrap_err();
        assert_eq!(
            crate::text::plain(&refusal.to_string()),
            "There is no command /gm clsoe. Try /gm close."
        );
    }
}
