//! Finding a rule set by name, and opening its scenarios.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use serde_json::Value;

use super::seam::source::{Header, MAX_FAULTS, Source, is_stand_in, unpasted};
use super::seam::{BuiltIn, Diagnostic, Game, Info, Refusal, Rules};
use crate::text::clean::{self, Document, NO_WORDS};
use crate::text::names::NameError;
use crate::text::{names, shorten, unmarked, words};

/// Of an error's cause or hint, which may quote the file.
const MAX_ERROR_CHARS: usize = 500;

/// Refuses a scenario's `turn`, which only the referee can read.
type TurnCheck<'a> = &'a dyn Fn(&str) -> Option<Refusal>;
type Opened = Result<(Header, Box<dyn Game>), Vec<Diagnostic>>;

trait Maker: Send + Sync {
    fn info(&self) -> &'static Info;
    fn open(&self, source: &Source) -> Result<Box<dyn Game>, Vec<Diagnostic>>;
    fn load(&self, json: &str) -> serde_json::Result<Box<dyn Game>>;
}

impl<R: Rules> Maker for PhantomData<fn() -> R> {
    fn info(&self) -> &'static Info {
        R::INFO
    }

    fn open(&self, source: &Source) -> Result<Box<dyn Game>, Vec<Diagnostic>> {
        Ok(Box::new(R::open(source)?))
    }

    fn load(&self, json: &str) -> serde_json::Result<Box<dyn Game>> {
        Ok(Box::new(serde_json::from_str::<R>(json)?))
    }
}

#[derive(Default)]
pub struct Registry(Vec<Box<dyn Maker>>);

impl Registry {
    pub fn add<R: Rules>(&mut self) {
        self.0.push(Box::new(PhantomData::<fn() -> R>));
    }

    pub fn infos(&self) -> impl Iterator<Item = &'static Info> {
        self.0.iter().map(|maker| maker.info())
    }

    pub fn built_ins(&self) -> impl Iterator<Item = &'static BuiltIn> {
        self.infos().flat_map(|info| info.scenarios)
    }

    pub fn built_in(&self, typed: &str) -> Result<&'static BuiltIn, Refusal> {
        Ok(names::find(
            "scenario",
            typed,
            self.built_ins().map(|scenario| (scenario.name, scenario)),
        )?)
    }

    /// A game in its lobby, from the text of a scenario file.
    pub fn open(&self, text: &str) -> Result<(Header, Box<dyn Game>), Vec<Diagnostic>> {
        self.open_checking(text, None)
    }

    /// The same for a file that someone has just brought, and no log depends on.
    pub(crate) fn open_new(&self, text: &str, turn: TurnCheck) -> Opened {
        self.open_checking(text, Some(turn))
    }

    fn open_checking(&self, text: &str, new: Option<TurnCheck>) -> Opened {
        let tidy = |text: &str| shorten(&unmarked(text), MAX_ERROR_CHARS);
        let (mut header, game) = self.open_as_written(text, new).map_err(|errors| {
            let tidied =
                |it: &Diagnostic| Diagnostic::new(it.line, tidy(&it.cause), tidy(&it.mend));
            errors.iter().map(tidied).collect::<Vec<_>>()
        })?;
        // Names are cleaned once the rule set has matched them, so that no reference is broken.
        header.clean();
        let cleaned = self.cleaned(game.as_ref()).map_err(|error| {
            let cause = format!("This scenario cannot be stored: {}.", tidy(&error.to_string()));
            vec![Diagnostic::new(None, cause, "Take out any control characters.")]
        })?;
        Ok((header, cleaned.unwrap_or(game)))
    }

    /// A game in its lobby with its text cleaned, unless it needs none.
    fn cleaned(&self, game: &dyn Game) -> serde_json::Result<Option<Box<dyn Game>>> {
        let mut state: Value = serde_json::from_str(&game.save()?)?;
        let changed = clean::value("", &mut state, Document::State, NO_WORDS);
        changed.then(|| self.load(game.info().name, &state.to_string())).transpose()
    }

    /// The keys of people's words that a scenario's text spells.
    pub(crate) fn keys_spelt_by(&self, scenario: &str) -> BTreeSet<String> {
        let may_spell =
            scenario.to_ascii_lowercase().contains("fdd0") || unmarked(scenario) != scenario;
        let opened = may_spell.then(|| self.open_as_written(scenario, None).ok()).flatten();
        let Some((Header { name, about, notice, .. }, game)) = opened else {
            return BTreeSet::new();
        };
        let texts = [name, about, notice, game.save().unwrap_or_default()];
        texts.iter().flat_map(|text| words::keys(text)).map(str::to_owned).collect()
    }

    /// Whether a scenario's text is changed by cleaning. The first release stored it as written.
    pub(crate) fn needs_cleaning(&self, scenario: &str) -> bool {
        self.open_as_written(scenario, None).is_ok_and(|(mut header, game)| {
            header.clean() || self.cleaned(game.as_ref()).is_ok_and(|game| game.is_some())
        })
    }

    fn open_as_written(&self, text: &str, new: Option<TurnCheck>) -> Opened {
        let text = unpasted(text);
        let mut source = Source::parse(&text).map_err(in_order)?;
        source.is_new = new.is_some();
        let (header, flaws) = source.header_with_flaws().map_err(in_order)?;
        let mut faults = flaws.faults;
        if let Some(refusal) =
            new.zip(header.options.turn.as_deref()).and_then(|(check, it)| check(it))
        {
            faults.push(Diagnostic::new(source.option_line("turn"), refusal.to_string(), ""));
        }
        let position =
            |name: &str| names::position("rule set", name, self.infos().map(|it| it.name));
        let index = position(header.rules.get_ref()).map(Some).unwrap_or_else(|error| {
            if !is_stand_in(&header.rules) {
                faults.push(source.fault(header.rules.span(), error.to_string(), ""));
            }
            // The rest is checked for the rule set that a misspelling meant.
            let NameError::Unknown { nearest, .. } = error else { return None };
            position(&nearest?).ok()
        });
        match index.map(|index| self.0[index].open(&source)) {
            Some(Ok(game)) if faults.is_empty() => return Ok((header, game)),
            Some(Err(more)) => faults.extend(more),
            Some(Ok(_)) | None => {}
        }
        Err(in_order(faults))
    }

    /// A game from its stored state.
    pub fn load(&self, rules: &str, json: &str) -> serde_json::Result<Box<dyn Game>> {
        match self.0.iter().find(|maker| maker.info().name == rules) {
            Some(maker) => maker.load(json),
            None => Err(serde::de::Error::custom(format!(
                "this version has no rule set called {rules}"
            ))),
        }
    }
}

/// By their lines, each once, and no more than anyone would read.
fn in_order(mut faults: Vec<Diagnostic>) -> Vec<Diagnostic> {
    faults.sort_by_key(|fault| fault.line);
    let has_more = faults.len() > MAX_FAULTS;
    faults.dedup();
    if has_more {
        faults.truncate(MAX_FAULTS);
        faults.push(Diagnostic::new(
            None,
            "The file has more faults.",
            "Fix these, and try again.",
        ));
    }
    faults
}
