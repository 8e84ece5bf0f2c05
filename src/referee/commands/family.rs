//! Commands in groups, as front ends list them.

use crate::rules::seam::{Info, Verb};

/// A command with subcommands, or, with no name, those that stand alone.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub name: Option<&'static str>,
    pub about: &'static str,
    pub verbs: &'static [Verb],
    /// The rule set whose own verbs these are.
    pub rules: Option<&'static Info>,
}

impl Family {
    /// The whole name of one of its verbs, such as `gm close`.
    pub fn path(&self, verb: &Verb) -> String {
        self.name.map_or_else(|| verb.name.to_owned(), |family| format!("{family} {}", verb.name))
    }
}

/// The family and the verb with this whole name.
pub fn find_in(families: &[Family], path: &str) -> Option<(Family, &'static Verb)> {
    let (name, last) = path.split_once(' ').map_or((None, path), |(name, last)| (Some(name), last));
    let family = families.iter().find(|family| family.name == name)?;
    Some((*family, family.verbs.iter().find(|verb| verb.name == last)?))
}
