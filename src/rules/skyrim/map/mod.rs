//! The map as a picture: whole for the channel, and a close-up for each player's card.

mod card;
mod chart;
mod frame;
mod ground;
mod painter;
mod strip;

pub(super) use self::chart::read_chart;
use self::frame::Frame;
use self::painter::{CHOSEN, MIN_NAMED, OPEN, Painter, livery};
use self::strip::{Sample, Strip};
use super::Skyrim;
use super::text::map as legend;
use super::view::View;
use crate::rules::kit::canvas::Key;
use crate::rules::seam::{Drawing, Refusal};
use crate::rules::skeleton::Draw;

impl Draw for Skyrim {
    fn map(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
        let war = &*view.war;
        let proposal = if view.has_turn() { war.turn.proposal.as_ref() } else { None };
        let entry = |hold| (Sample::Land(livery(war, hold)), legend::hold_key(war, hold));
        let strip = Strip { entries: war.playing().map(entry).collect(), columns: 3 };
        let mut painter = Painter::new(war, &Frame::of(war, near)?, strip.height());
        if painter.is_detailed() {
            painter.ground();
            painter.borders();
        } else {
            painter.overview();
        }
        if let Some(proposal) = proposal {
            painter.proposal(proposal);
            painter.canvas.key(Key::Swatch(CHOSEN), legend::PROPOSED);
            painter.canvas.key(Key::Swatch(OPEN), legend::MAY_BE_PICKED);
        } else {
            painter.changes();
        }
        painter.ground_names();
        painter.attacks();
        painter.sectors(proposal);
        strip.draw(&mut painter);
        if painter.width < MIN_NAMED {
            painter.canvas.note(legend::ZOOM_HINT);
        }
        Ok(painter.canvas.finish(&legend::caption(war, proposal)))
    }

    fn card_map(view: &View) -> Result<Drawing, Refusal> {
        match view.me.filter(|_| view.war.is_running()) {
            Some(me) => Ok(card::card_map(view, me)),
            None => Self::map(view, None),
        }
    }

    fn pins(view: &View) -> Vec<(String, [f64; 2])> {
        chart::pins(&view.war)
    }
}
