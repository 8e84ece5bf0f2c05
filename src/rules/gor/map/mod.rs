//! The picture of the lines, the field and the walls, with the last round's attacks.

mod card;
mod ground;
mod layout;
mod melee;
mod squads;

use self::layout::{CellStyle, HEIGHT, Layout, drawn_in};
use super::Gor;
use super::state::{Arm, SIDES};
use super::text::map as words;
use super::view::View;
use crate::rules::kit::canvas::colour::{FADED, GOLD, WHITE};
use crate::rules::kit::canvas::{Arrow, Canvas, Icon, Key};
use crate::rules::kit::named::Named;
use crate::rules::seam::{Drawing, Refusal};
use crate::rules::skeleton::Draw;

/// The least size of text that is 9 px tall on a phone, which shows the picture 282 px wide.
const LEGIBLE: f64 = 41.0;

impl Draw for Gor {
    /// One picture holds the whole ground, so there is nothing to zoom in on.
    fn map(view: &View, _near: Option<&str>) -> Result<Drawing, Refusal> {
        let war = &*view.war;
        let layout = Layout::of(war);
        let mut map = Canvas::new(&war.scenario.name, &words::subtitle(war), HEIGHT);
        ground::under(&mut map, war, &layout.bands);
        for &(place, band) in &layout.bands {
            ground::draw(&mut map, war, place, band, &layout.cells);
        }
        let (over, under): (Vec<_>, Vec<_>) =
            melee::attacks(war, &layout).into_iter().partition(|attack| attack.flies_over);
        for attack in under {
            attack.draw(&mut map, layout.style);
        }
        for &(place, band) in &layout.bands {
            ground::label(&mut map, war, place, band, &layout.cells);
        }
        for id in war.ids().filter(|id| drawn_in(&war[*id]).is_some()) {
            match layout.style {
                CellStyle::Plate => squads::plate(&mut map, view, id, layout.cells[id.0], 22.0),
                CellStyle::Marker => squads::marker(&mut map, view, id, layout.cells[id.0]),
            }
        }
        for attack in over {
            attack.draw(&mut map, layout.style);
        }
        for id in war.ids().filter(|id| drawn_in(&war[*id]).is_some()) {
            if layout.style == CellStyle::Plate {
                squads::loss(&mut map, &war[id], layout.cells[id.0]);
            }
        }
        key(&mut map, view);
        let group_text = match layout.style {
            CellStyle::Plate => words::named_group,
            CellStyle::Marker => words::counted_group,
        };
        let places = layout.bands.iter().map(|(place, _)| *place);
        Ok(map.finish(&words::caption(view, places, group_text)))
    }

    fn card_map(view: &View) -> Result<Drawing, Refusal> {
        view.me.map_or_else(|| Self::map(view, None), |me| Ok(card::draw(view, me)))
    }
}

fn key(map: &mut Canvas, view: &View) {
    for side in SIDES {
        map.key(Key::Side(view.war.scenario.livery(side)), view.war.side_name(side));
    }
    map.key(Key::Icon(Icon::Crown, GOLD), view.war.scenario.titles.word(words::KEY_UBAR));
    for &arm in Arm::ALL {
        map.key(Key::Icon(squads::arm_icon(arm), WHITE), arm.name());
    }
    map.key(Key::Arrow(Arrow::new(FADED)), words::KEY_ATTACK);
    map.key(Key::Icon(Icon::Triangle, GOLD), words::KEY_CROSSING);
    map.key(Key::Icon(Icon::Skull, WHITE), words::KEY_DESTROYED);
    map.key(Key::Icon(Icon::Tower, WHITE), words::KEY_PRISONER);
    map.key(Key::Icon(Icon::Failed, WHITE), words::KEY_OUT);
    if view.war.ids().any(|id| view.known_arm(id).is_none()) {
        map.key(Key::Icon(Icon::Banner, WHITE), words::KEY_UNKNOWN_ARM);
    }
}
