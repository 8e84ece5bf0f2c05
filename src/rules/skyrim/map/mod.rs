//! The map as a picture: whole for the channel, and zoomed in for whoever is playing the turn.

mod frame;
mod ground;
mod painter;

use self::frame::Frame;
use self::painter::{MIN_NAMED, Painter};
use super::Skyrim;
use super::text::map as legend;
use super::view::View;
use crate::rules::seam::{Drawing, Refusal};
use crate::rules::skeleton::Draw;

/// An overview with more icons than this keeps only the capitals and Leaders.
const MAX_ICONS: usize = 1000;

impl Draw for Skyrim {
    fn map(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
        let (war, map) = (&*view.war, &view.war.map);
        let proposal = if view.has_turn() { war.turn.proposal.as_ref() } else { None };
        let mut painter = Painter::new(war, &Frame::of(view, near)?);
        if painter.is_detailed() {
            painter.ground();
            painter.borders();
        } else {
            painter.overview();
        }
        match proposal {
            Some(proposal) => painter.proposal(proposal),
            None => painter.changes(),
        }
        painter.attacks();
        let mut named = painter.shown.clone();
        named.retain(|sector| map.terrain(*sector).is_land() && painter.is_inside(*sector, 0.3));
        if !painter.is_detailed()
            && named.iter().map(|sector| painter.icons(*sector).len()).sum::<usize>() > MAX_ICONS
        {
            named.retain(|sector| war.is_capital(*sector) || war.has_leader(*sector));
        }
        for sector in named {
            painter.sector(
                sector,
                proposal.is_some_and(|proposal| proposal.sectors.contains(&sector)),
            );
        }
        painter.ground_names();
        if painter.width < MIN_NAMED {
            painter.canvas.note(legend::ZOOM_HINT);
        }
        Ok(painter.canvas.finish(&legend::caption(war, proposal)))
    }
}
