//! The parts of a rule set that turn data into prose: one for each file of its `text` folder.

use super::wording::reworded;
use super::{Play, Presence, Resolution, RuleSet, Wording};
use crate::rules::seam::{
    Audience, Card, Command, Given, Label, Petition, Reckoning, Refusal, Step, Telling, Vocabulary,
    Window,
};

pub trait EventText: Presence + Wording {
    /// The cards that tell of one step's events. `self` is the state after the step.
    fn narrate(&self, events: Vec<(Audience, Self::Event)>) -> Vec<Telling>;
    fn post_of(&self, _window: &Window) -> Option<String> {
        None
    }

    /// Runs one step of the rules, and then tells what happened in it.
    fn resolve<T>(
        &mut self,
        step: &mut Step,
        work: impl FnOnce(&mut Self, &mut Resolution<Self::Event>) -> T,
    ) -> T {
        let mut res = Resolution::new(step);
        let result = work(self, &mut res);
        let events = res.into_events();
        if !events.is_empty() {
            step.saw(|| self.sightings(&events));
            let tellings = reworded(self.glossary(), self.narrate(events));
            tellings.into_iter().for_each(|telling| step.tell_so(telling));
        }
        result
    }
}

pub trait OrderText: RuleSet {
    fn receipt(view: &Self::View, order: &Self::Order) -> String;
    fn label(view: &Self::View, order: &Self::Order) -> Label;
    fn warning(_view: &Self::View, _order: &Self::Order) -> Option<String> {
        None
    }
    fn petitions(_view: &Self::View) -> Vec<Petition<Self::Order>> {
        Vec::new()
    }
    fn given(view: &Self::View) -> Vec<Given<Self::Order>>;
}

pub trait Phrases: RuleSet {
    fn vocabulary(view: &Self::View) -> Vocabulary;
}

pub trait RefusalText: RuleSet {
    /// Says why an order is not allowed, and what to do instead.
    fn explain(view: &Self::View, illegal: Self::Illegal) -> Refusal;
}

pub trait StatusText: Play {
    fn summary(&self) -> Vec<String>;
    fn title(&self) -> String {
        Self::INFO.title(self.turn())
    }
    fn status(view: &Self::View) -> Vec<Card>;
    fn brief(view: &Self::View) -> Vec<String>;
    fn primer(_view: &Self::View) -> Option<Vec<String>> {
        None
    }
    fn coach(_view: &Self::View) -> Option<String> {
        None
    }
    fn reckoning(&self) -> Reckoning {
        Reckoning::default()
    }
}

pub trait OddsText: RuleSet {
    fn odds(view: &Self::View, command: &Command) -> Result<Card, Refusal>;
}
