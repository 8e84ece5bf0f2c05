//! Offering, making and ending alliances (S14).

use super::audience::{announce, tell_hold};
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::{AllianceEvent, Event};
use crate::rules::skyrim::state::{Hold, Pact, Secrets, War};

pub fn offer_alliance(war: &War, secrets: &mut Secrets, pact: Pact, res: &mut Resolution<Event>) {
    tell_hold(war, res, pact.to, || AllianceEvent::Offered {
        from: pact.from,
        terms: pact.terms.clone(),
    });
    secrets.pacts.retain(|known| !known.binds(pact.from, pact.to));
    secrets.pacts.push(pact);
}

/// Accepts the offer that `with` has made.
pub fn make_alliance(
    war: &mut War,
    secrets: &mut Secrets,
    me: Hold,
    with: Hold,
    res: &mut Resolution<Event>,
) {
    secrets
        .pacts
        .iter_mut()
        .filter(|pact| pact.binds(me, with))
        .for_each(|pact| pact.sealed = true);
    war[me].allies.set(with, true);
    war[with].allies.set(me, true);
    announce(war, res, [with], || AllianceEvent::Made { from: with, to: me });
}

/// Ends an alliance, or withdraws or declines the offer of one.
pub fn break_pact(
    war: &mut War,
    secrets: &mut Secrets,
    me: Hold,
    with: Hold,
    res: &mut Resolution<Event>,
) {
    if war[me].allies.has(with) {
        end_alliance(war, me, with, res);
    } else if secrets.has_offered(me, with) {
        tell_hold(war, res, with, || AllianceEvent::Withdrawn { by: me });
    } else {
        tell_hold(war, res, with, || AllianceEvent::Declined { by: me });
    }
    secrets.pacts.retain(|pact| !pact.binds(me, with));
}

pub fn end_alliance(war: &mut War, by: Hold, with: Hold, res: &mut Resolution<Event>) {
    war[by].allies.set(with, false);
    war[with].allies.set(by, false);
    announce(war, res, [with], || AllianceEvent::Ended { by, with });
}
