//! A character's description and portrait, for whoever may look at them.

use std::collections::BTreeSet;

use crate::referee::campaign::cast::{Look, Who};
use crate::referee::campaign::{Campaign, Status, company};
use crate::rules::seam::{Audience, Card, Company, Seat, Tone, Viewer};
use crate::text::{faces, italic, names, prose, small};

/// A character who is played from a seat, or else is known by name alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    pub name: String,
    pub seat: Option<Seat>,
}

impl Figure {
    pub fn of(campaign: &Campaign, seat: Seat) -> Self {
        Self { name: campaign.title_of(seat), seat: Some(seat) }
    }

    pub fn who(&self) -> Who<'_> {
        self.seat.map_or(Who::Named(&self.name), Who::Seat)
    }

    pub fn look<'a>(&self, campaign: &'a Campaign) -> Look<'a> {
        match self.seat {
            Some(seat) => campaign.state.cast.look_of_seat(seat, &self.name),
            None => campaign.state.cast.look(self.who()),
        }
    }

    /// Its name in a list, which tells apart two seats with one title.
    pub fn label(&self, campaign: &Campaign) -> String {
        self.seat.map_or_else(|| self.name.clone(), |seat| campaign.describe(seat))
    }

    pub fn card(&self, campaign: &Campaign) -> Card {
        let Look { about, portrait } = self.look(campaign);
        let about = about.map_or_else(|| italic("No description yet."), prose);
        let player = self.seat.map(|seat| small(format!("Played by {}", campaign.player_of(seat))));
        Card::new(faces::speaker(&self.name, portrait)).line(about).lines(player).tone(Tone::Story)
    }
}

/// Every seat's character, and then all others who have a description or a portrait.
pub fn everyone(campaign: &Campaign) -> Vec<Figure> {
    let seated: Vec<Figure> =
        campaign.seats().map(|(seat, _)| Figure::of(campaign, seat)).collect();
    let titles: Vec<String> = seated.iter().map(|one| names::fold(&one.name)).collect();
    let others =
        campaign.state.cast.named().filter(|one| !titles.contains(&names::fold(&one.name)));
    seated
        .into_iter()
        .chain(others.map(|one| Figure { name: one.name.clone(), seat: None }))
        .collect()
}

/// Those whom a viewer may look at. A description can be changed at any time, so during the war it
/// reaches no further than its player's voice.
pub fn in_sight(campaign: &Campaign, viewer: Viewer) -> Vec<Figure> {
    let mut all = everyone(campaign);
    if viewer == Viewer::Gm || campaign.state.status == Status::Ended {
        return all;
    }
    let is_heard = |company: &Company| {
        company.heard_in == Some(Audience::All)
            || matches!(viewer, Viewer::Seat(own) if company.seats.contains(&own))
    };
    let companies = company::all(campaign).into_iter().filter(is_heard);
    let near: BTreeSet<Seat> = companies.flat_map(|company| company.seats).collect();
    let is_near =
        |seat| !campaign.state.started || viewer == Viewer::Seat(seat) || near.contains(&seat);
    let is_known = |one: &Figure| campaign.state.cast.get(one.who()).is_some_and(|it| it.is_known);
    all.retain(|one| one.seat.map_or_else(|| is_known(one), is_near));
    all
}
