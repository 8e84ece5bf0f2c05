//! Finding a rule set by name, and opening its scenarios.

use std::marker::PhantomData;

use super::seam::source::{Header, Source, unpasted};
use super::seam::{BuiltIn, Diagnostic, Game, Info, Refusal, Rules};
use crate::text::names;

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
        let text = unpasted(text);
        let source = Source::parse(&text)?;
        let header = source.header()?;
        let index =
            names::position("rule set", header.rules.get_ref(), self.infos().map(|info| info.name));
        let index = index
            .map_err(|error| vec![source.fault(header.rules.span(), error.to_string(), "")])?;
        Ok((header, self.0[index].open(&source)?))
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
