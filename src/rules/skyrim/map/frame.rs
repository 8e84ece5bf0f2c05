//! The part of the map that a picture shows.

use std::ops::Range;

use crate::rules::seam::Refusal;
use crate::rules::skyrim::offers::card::{Caps, card_orders};
use crate::rules::skyrim::order::{Order, TurnStep};
use crate::rules::skyrim::parse::places::find_place;
use crate::rules::skyrim::state::{Map, Sector};
use crate::rules::skyrim::view::View;
use crate::text::names;

/// A zoomed map shows at least this many columns, and two rows fewer.
const MIN_SPAN: usize = 10;
/// With more columns than this, names cannot be read on a phone.
const MAX_SPAN: usize = 12;
/// The frame tries to hold this many of the best sectors to pick.
const MAX_PICKS: usize = 50;

pub struct Frame {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Frame {
    /// Whole, unless the viewer asks for a place or is playing the turn.
    pub fn of(view: &View, near: Option<&str>) -> Result<Self, Refusal> {
        let (war, map) = (&*view.war, &view.war.map);
        match near {
            Some(place) if !names::same(place, "all") => {
                return Ok(Self::holding(map, &[find_place(war, place)?]));
            }
            None if view.has_turn() => {}
            _ => return Ok(Self { columns: 0..map.columns(), rows: 0..map.rows() }),
        }
        let hold = war.turn.hold;
        let (mut attacks, mut goals) = (Vec::new(), Vec::new());
        for order in card_orders(view, &Caps { picks: MAX_PICKS, rides: 0, ..Caps::CARD }) {
            match order {
                Order::Play(TurnStep::Attack { target, unit: None }) => attacks.push(target),
                Order::Play(TurnStep::Move { to, unit: None } | TurnStep::Pick(to)) => {
                    goals.push(to)
                }
                _ => {}
            }
        }
        let mut shown: Vec<Sector> =
            war.turn.proposal.iter().flat_map(|proposal| proposal.sectors.clone()).collect();
        shown.extend(war.rolled_defence().map(|(attack, _)| attack.target));
        let leaders = war[hold].leaders_on_map().map(|(_, at)| at);
        let mut land: Vec<Sector> = map.land_of(hold).collect();
        let middle = shown.first().or(attacks.first()).copied().unwrap_or(war[hold].capital);
        land.sort_by_key(|sector| map.distance(*sector, middle));
        for sector in attacks
            .into_iter()
            .chain(leaders)
            .chain(goals)
            .chain(land.into_iter().take(MAX_SPAN * MAX_SPAN))
        {
            shown.push(sector);
            if Self::holding(map, &shown).columns.len() > MAX_SPAN && shown.len() > 1 {
                shown.pop();
            }
        }
        Ok(Self::holding(map, &shown))
    }

    fn holding(map: &Map, sectors: &[Sector]) -> Self {
        let span = |of: fn((usize, usize)) -> usize, least: usize, size: usize| {
            let places = sectors.iter().map(|sector| of(map.position(*sector)));
            let (low, high) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(size));
            let length = (high - low + 3).max(least).min(size);
            let start = ((low + high + 1).saturating_sub(length) / 2).min(size - length);
            start..start + length
        };
        let rows = span(|place| place.1, MIN_SPAN - 2, map.rows());
        Self { columns: span(|place| place.0, MIN_SPAN.max(rows.len()), map.columns()), rows }
    }
}
