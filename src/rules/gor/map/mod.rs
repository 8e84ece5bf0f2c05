//! The picture of the lines, the field and the walls, with the last round's attacks.

mod ground;
mod layout;
mod squads;

use self::layout::{CellStyle, HEIGHT, Layout};
use super::Gor;
use super::state::{Arm, Place, SIDES, SquadId, Target, War};
use super::text::map as words;
use super::view::View;
use crate::rules::kit::canvas::colour::{FADED, GOLD, WHITE};
use crate::rules::kit::canvas::{Arrow, Canvas, Icon, Key, Livery, Pen, Point, Rect, pt};
use crate::rules::kit::named::Named;
use crate::rules::seam::{Drawing, Refusal};
use crate::rules::skeleton::Draw;

impl Draw for Gor {
    /// One picture holds the whole ground, so there is nothing to zoom in on.
    fn map(view: &View, _near: Option<&str>) -> Result<Drawing, Refusal> {
        let war = &*view.war;
        let layout = Layout::of(war);
        let mut map = Canvas::new(&war.scenario.name, &words::subtitle(war), HEIGHT);
        for &(place, band) in &layout.bands {
            ground::draw(&mut map, war, place, band, &layout.cells);
        }
        let attacks = war.ids().filter_map(|id| last_attack(war, &layout, id));
        let (over, under): (Vec<_>, Vec<_>) =
            attacks.partition(|attack| attack.flies_over(&layout));
        for Attack { colour, from, to } in under {
            match layout.style {
                CellStyle::Plate => {
                    map.arrow(from, to, Arrow::new(colour).width(8.0));
                }
                CellStyle::Marker => map.lines([[from, to]], Pen::line(colour, 2.5).opacity(0.4)),
            }
        }
        for &(place, band) in &layout.bands {
            ground::label(&mut map, war, place, band);
        }
        for (id, &cell) in war.ids().zip(&layout.cells) {
            match layout.style {
                CellStyle::Plate => squads::plate(&mut map, view, id, cell),
                CellStyle::Marker => squads::marker(&mut map, view, id, cell),
            }
        }
        for Attack { colour, from, to } in over {
            map.arrow(from, to, Arrow::new(colour).width(5.0).dashed());
        }
        key(&mut map, view);
        let group_text = match layout.style {
            CellStyle::Plate => words::named_group,
            CellStyle::Marker => words::counted_group,
        };
        let places = layout.bands.iter().map(|(place, _)| *place);
        Ok(map.finish(&words::caption(view, places, group_text)))
    }
}

fn key(map: &mut Canvas, view: &View) {
    for side in SIDES {
        map.key(Key::Side(Livery::of(side.index())), view.war.side_name(side));
    }
    map.key(Key::Icon(Icon::Crown, GOLD), words::KEY_UBAR);
    for &arm in Arm::ALL {
        map.key(Key::Icon(squads::arm_icon(arm), WHITE), arm.name());
    }
    map.key(Key::Arrow(Arrow::new(FADED)), words::KEY_ATTACK);
    map.key(Key::Icon(Icon::Triangle, GOLD), words::KEY_CROSSING);
    map.key(Key::Icon(Icon::Skull, WHITE), words::KEY_DESTROYED);
    map.key(Key::Icon(Icon::Failed, WHITE), words::KEY_OUT);
    if view.war.ids().any(|id| view.known_arm(id).is_none()) {
        map.key(Key::Icon(Icon::Banner, WHITE), words::KEY_UNKNOWN_ARM);
    }
}

/// The arrow of one attack.
struct Attack {
    colour: u32,
    from: Point,
    to: Point,
}

impl Attack {
    /// An arrow that ran under a third squad's plate would seem to end there, so it flies over.
    fn flies_over(&self, layout: &Layout) -> bool {
        let mut way = (2..19).map(|step| self.from.towards(self.to, f64::from(step) / 20.0));
        layout.style == CellStyle::Plate
            && way.any(|at| layout.cells.iter().any(|cell| cell.inset(14.0).contains(at)))
    }
}

fn last_attack(war: &War, layout: &Layout, id: SquadId) -> Option<Attack> {
    let cell = layout.cells[id.0];
    let target = match war[id].record.last_target? {
        Target::Squad(enemy) => layout.cells[enemy.0],
        Target::Walls => {
            let (_, walls) = layout.bands.iter().find(|(place, _)| *place == Place::Wall)?;
            Rect { x: cell.x, width: cell.width, ..*walls }
        }
    };
    let southward = target.y > cell.y;
    // Each side keeps to its own half of an edge, so that an exchange of blows shows two arrows.
    let x_on = |own: Rect, other: Rect| {
        let lean = (other.centre().x - own.centre().x) * 0.08;
        let lane = own.width * if southward { -0.14 } else { 0.14 };
        own.centre().x + lane + lean.clamp(-own.width * 0.3, own.width * 0.3)
    };
    let (from_y, to_y) = if southward {
        (cell.bottom() - 5.0, target.y + 5.0)
    } else {
        (cell.y + 5.0, target.bottom() - 5.0)
    };
    Some(Attack {
        colour: Livery::of(war[id].side.index()).shade(),
        from: pt(x_on(cell, target), from_y),
        to: pt(x_on(target, cell), to_y),
    })
}
