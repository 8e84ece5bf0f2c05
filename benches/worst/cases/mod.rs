//! The costliest scenarios and orders that have been found for each rule set.

mod gor;
mod medieval;
mod referee;
mod rokugan;
mod skyrim;
mod tsuke;

pub struct Case {
    /// The rule set, and what is costly: `tsuke-duel`.
    pub name: &'static str,
    /// The TOML of which `gm` makes a campaign.
    pub scenario: String,
    /// What follows, a line each, in the form `ann: /join side:Lord`. None may be refused.
    pub script: String,
}

pub fn all() -> Vec<Case> {
    [tsuke::cases, rokugan::cases, gor::cases, skyrim::cases, medieval::cases, referee::cases]
        .into_iter()
        .flat_map(|cases| cases())
        .collect()
}
