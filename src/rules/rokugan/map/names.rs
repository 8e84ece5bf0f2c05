//! What provinces, clans and armies are called on the map.

use super::ground::Ground;
use crate::rules::kit::canvas::{Canvas, Icon, Lettering, Point, Rect, WIDTH, colour, pt};
use crate::rules::rokugan::state::{ArmyId, Land, Landmark, ProvinceId, Public};
use crate::rules::seam::SideId;
use crate::text::plain;

/// 9 px on a phone.
const NAME: f64 = 40.0;
const LARGEST_NAME: f64 = 48.0;
/// The width that a name on a card may always take, so that it need not shrink.
const CARD_ROOM: f64 = 240.0;
/// The size of what stands above a name.
const SIGN: f64 = 40.0;

/// Two letters that no other clan's name gives: the first two, or else the first and a later one.
fn initials(land: &Land, clan: SideId) -> String {
    let letters = |clan| {
        plain(land.clan_name(clan)).chars().filter(|c| c.is_alphanumeric()).collect::<Vec<char>>()
    };
    let own = letters(clan);
    let others: Vec<Vec<char>> =
        land.clan_ids().filter(|other| *other != clan).map(letters).collect();
    let differs = |at: &usize| {
        others.iter().all(|other| other.first() != own.first() || other.get(*at) != own.get(*at))
    };
    let second = (1..own.len()).find(differs).unwrap_or(1);
    own.first().into_iter().chain(own.get(second)).collect()
}

/// "Li2".
pub fn tag(land: &Land, army: ArmyId) -> String {
    format!("{}{}", initials(land, army.clan()), army.slot() + 1)
}

/// Names each province, under its owner's letters, and returns the box of each name. A name moves
/// up where armies stand below it.
pub fn draw(
    canvas: &mut Canvas,
    ground: &Ground,
    public: &Public,
    owner: impl Fn(ProvinceId) -> Option<SideId>,
    is_occupied: impl Fn(ProvinceId) -> bool,
) -> Vec<(ProvinceId, Rect)> {
    let land = &*public.land;
    let letters: Vec<String> = land.clan_ids().map(|clan| initials(land, clan)).collect();
    let mut boxes = Vec::new();
    for (at, region) in ground.in_view() {
        let province = land.province(at);
        let name = province.label.as_ref().unwrap_or(&province.name);
        let room = (Rect::holding(&region.outline).width - 12.0).clamp(120.0, 360.0);
        let lettering = match ground.zoom {
            Some(zoom) => {
                let size = (NAME * zoom).min(LARGEST_NAME);
                Lettering::new(size).within(room.max(CARD_ROOM * zoom)).least(NAME)
            }
            None => Lettering::new(NAME).within(room).least(22.0),
        };
        let lettering = lettering.bold().halo();
        let half = lettering.width(name) / 2.0 + 6.0;
        let middle = pt(
            region.centre.x.max(half).min(WIDTH - half),
            region.centre.y + if is_occupied(at) { -12.0 } else { 12.0 },
        );
        let owner =
            owner(at).map(|clan| (letters[clan.index()].as_str(), public.livery(clan).shade()));
        signs(canvas, middle - pt(0.0, 38.0), icons(land, at), owner, land.chart.has_picture());
        boxes.push((at, canvas.text(middle, name, lettering)));
    }
    boxes
}

fn icons(land: &Land, at: ProvinceId) -> Vec<(Icon, u32)> {
    let landmark = land.province(at).landmark.map(|landmark| match landmark {
        Landmark::Lake => (Icon::Waves, colour::RIVER),
        Landmark::Temple => (Icon::Shrine, colour::DANGER),
        Landmark::Tower => (Icon::Tower, colour::STONE),
    });
    land.is_capital(at)
        .then_some((Icon::Pagoda, colour::GOLD))
        .into_iter()
        .chain(landmark)
        .collect()
}

/// A row of icons, and then the owner's letters, which tell clans apart where colour cannot.
fn signs(
    canvas: &mut Canvas,
    middle: Point,
    icons: Vec<(Icon, u32)>,
    owner: Option<(&str, u32)>,
    is_on_picture: bool,
) {
    let (stride, places) = (SIGN + 4.0, icons.len() + usize::from(owner.is_some()));
    let mut spot = pt(middle.x - (places as f64 - 1.0) * stride / 2.0, middle.y.max(SIGN / 2.0));
    for (icon, colour) in icons {
        canvas.icon(icon, spot - pt(0.0, 2.0), SIGN - 4.0, colour);
        spot.x += stride;
    }
    if let Some((letters, shade)) = owner {
        let ink = colour::mix(shade, colour::INK, 0.5);
        let lettering = Lettering::new(32.0).bold().colour(ink).within(stride + 4.0);
        canvas.text(spot, letters, if is_on_picture { lettering.halo() } else { lettering });
    }
}
