//! Autocomplete from offers, so that nothing is suggested that would be refused.

use std::collections::BTreeSet;

use crate::rules::seam::Offer;

/// The pieces that have an offer with this verb.
pub(crate) fn pieces<O>(offers: &[Offer<O>], verb: &str) -> Vec<String> {
    distinct(offers, verb, |offer| offer.piece.as_deref())
}

/// The targets of the offers with this verb.
pub(crate) fn targets<O>(offers: &[Offer<O>], verb: &str) -> Vec<String> {
    distinct(offers, verb, |offer| Some(offer.target.as_ref()?.name()))
}

fn distinct<O>(
    offers: &[Offer<O>],
    verb: &str,
    name: fn(&Offer<O>) -> Option<&str>,
) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let names = offers.iter().filter(|offer| offer.verb == Some(verb)).filter_map(name);
    names.filter(|name| seen.insert(*name)).map(str::to_owned).collect()
}
