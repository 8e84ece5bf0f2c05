//! Who is with whom.

use super::model::Campaign;
use crate::rules::seam::{Audience, Company, Seat};

/// Every company of the game.
pub fn all(campaign: &Campaign) -> Vec<Company> {
    campaign.game.companies().unwrap_or_else(|| {
        let seats = campaign.seats().map(|(seat, _)| seat).collect();
        vec![Company::heard_in(Audience::All, "the open", seats)]
    })
}

/// Those that a seat is in, the nearest first.
pub fn of(campaign: &Campaign, seat: Seat) -> Vec<Company> {
    all(campaign).into_iter().filter(|company| company.seats.contains(&seat)).collect()
}

/// "in Sakai", "on the Sakai–Ford road".
pub fn whereabouts(company: &Company) -> String {
    format!("{} {}", if company.name.ends_with(" road") { "on" } else { "in" }, company.name)
}
