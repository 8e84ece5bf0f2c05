//! The lines, the field and the walls.

use super::layout::HEADING;
use crate::rules::gor::squad::{Ground, Spot};
use crate::rules::gor::war::War;
use crate::rules::kit::canvas::colour::{self, mix};
use crate::rules::kit::canvas::{BODY, Canvas, Icon, Lettering, Livery, Pen, Rect, WIDTH, pt};

const MERLON: f64 = 40.0;

/// Scenery keeps clear of the squads' `cells`.
pub fn draw(map: &mut Canvas, war: &War, spot: Spot, band: Rect, cells: &[Rect]) {
    let dress = |map: &mut Canvas, icon: Icon, tint: u32| {
        for at in [50.0, 110.0, WIDTH - 110.0, WIDTH - 50.0].map(|x| pt(x, band.bottom() - 32.0)) {
            if band.height > 2.3 * HEADING
                && !cells.iter().any(|cell| cell.overlaps(Rect::around(at, 52.0, 52.0)))
            {
                map.scenery(icon, at, 52.0, tint);
            }
        }
    };
    match spot {
        Spot::Rear(side) => {
            let livery = Livery::of(side.index());
            map.rect(band, Pen::fill(mix(livery.tint(), colour::PAPER, 0.75)));
            let city = war.battle.ground == Ground::Siege && war.defends(side);
            dress(
                map,
                if city { Icon::Town } else { Icon::Tent },
                mix(livery.tint(), colour::PAPER, 0.3),
            );
        }
        Spot::Line(side) => {
            let livery = Livery::of(side.index());
            map.rect(band, Pen::land(livery).opacity(0.55));
            dress(map, Icon::Banner, mix(livery.colour, colour::PAPER, 0.35));
        }
        Spot::Field => field(map, band),
        Spot::Wall => walls(map, war, band),
    }
    map.lines([[pt(0.0, band.y), pt(WIDTH, band.y)]], Pen::line(colour::FADED, 2.0));
}

/// A band's name and figure, which lie over the arrows.
pub fn letter(map: &mut Canvas, war: &War, spot: Spot, band: Rect) {
    let level = band.y + HEADING / 2.0 + 2.0;
    map.text(
        pt(16.0, level),
        &name(war, spot),
        Lettering::new(BODY).serif().left().halo().within(WIDTH / 2.0),
    );
    let figure = match spot {
        Spot::Rear(side) => format!("Reserve {}", war.city(side).reserve),
        Spot::Line(side) => format!("Army {}", war.strength(side)),
        Spot::Wall if war.walls_stand() => format!("{}/{}", war.battle.walls, war.options.walls),
        Spot::Wall | Spot::Field => return,
    };
    map.text(
        pt(WIDTH - 16.0, level),
        &figure,
        Lettering::new(BODY).bold().right().halo().within(215.0),
    );
}

pub fn name(war: &War, spot: Spot) -> String {
    match spot {
        Spot::Rear(side) => format!("Rear of {}", war.side_name(side)),
        Spot::Line(side) => format!("Line of {}", war.side_name(side)),
        Spot::Field => "The field".to_owned(),
        Spot::Wall if war.walls_stand() => "The walls".to_owned(),
        Spot::Wall => "The breach".to_owned(),
    }
}

fn field(map: &mut Canvas, band: Rect) {
    map.rect(band, Pen::fill(colour::GRASS));
    let tufts = (0..36).flat_map(|n| {
        // Steps of irrational length scatter the tufts evenly, and the same way every time.
        let (across, down) =
            ((f64::from(n) * 0.754_877).fract(), (f64::from(n) * 0.569_84).fract());
        let root = pt(
            20.0 + across * (WIDTH - 40.0),
            band.y + HEADING + 8.0 + down * (band.height - HEADING - 14.0),
        );
        [-8.0, 0.0, 8.0].map(|lean| [root, root + pt(lean, -12.0)])
    });
    map.lines(tufts, Pen::line(colour::FOREST, 2.5).opacity(0.55));
}

fn walls(map: &mut Canvas, war: &War, band: Rect) {
    map.rect(band, Pen::fill(colour::SAND));
    let stone = mix(colour::STONE, colour::WHITE, 0.3);
    let stretches: &[(f64, f64)] =
        if war.walls_stand() { &[(0.0, WIDTH)] } else { &[(0.0, 360.0), (WIDTH - 360.0, 360.0)] };
    for &(x, width) in stretches {
        let wall = Rect::new(x, band.y, width, band.height);
        map.rect(wall, Pen::fill(stone).edge(colour::FADED, 3.0));
        let courses = (0..)
            .map(|row| (row, wall.y + HEADING + 28.0 * f64::from(row)))
            .take_while(|(_, y)| *y < wall.bottom());
        let mut joints = Vec::new();
        for (row, y) in courses {
            joints.push([pt(x, y), pt(wall.right(), y)]);
            let uprights = (0..)
                .map(|n| x + MERLON * f64::from(2 * n + row % 2))
                .take_while(|at| *at < wall.right());
            joints.extend(uprights.map(|at| [pt(at, y), pt(at, (y + 28.0).min(wall.bottom()))]));
        }
        map.lines(joints, Pen::line(colour::FADED, 2.0).opacity(0.35));
        for left in
            (0..).map(|n| x + 2.0 * MERLON * f64::from(n)).take_while(|left| *left < wall.right())
        {
            map.rect(Rect::new(left, wall.bottom() - 10.0, MERLON, 10.0), Pen::fill(colour::FADED));
        }
    }
    if band.height > 2.2 * HEADING {
        let size = (band.height - HEADING).min(110.0);
        for x in [70.0, 290.0, WIDTH - 290.0, WIDTH - 70.0] {
            map.scenery(
                Icon::Tower,
                pt(x, band.bottom() - size * 0.46),
                size,
                mix(stone, colour::WHITE, 0.35),
            );
        }
        if war.walls_stand() {
            let (foot, top) = (pt(WIDTH / 2.0 - 40.0, band.bottom()), band.bottom() - size + 44.0);
            map.path(
                &format!("M{foot}V{top:.0}a40 36 0 0 1 80 0V{:.0}Z", foot.y),
                Pen::fill(colour::ROAD).edge(colour::FADED, 5.0),
            );
        }
    }
    if war.walls_stand() {
        let share = f64::from(war.battle.walls) / f64::from(war.options.walls);
        map.bar(Rect::new(240.0, band.y + 11.0, 720.0, 24.0), share, colour::FADED);
    } else {
        for (edge, inward) in [(358.0, 1.0), (WIDTH - 358.0, -1.0)] {
            let steps = [
                (0.0, 0.0),
                (14.0, 0.0),
                (14.0, 0.25),
                (44.0, 0.3),
                (38.0, 0.55),
                (80.0, 0.62),
                (96.0, 1.0),
                (0.0, 1.0),
            ];
            let ruin =
                steps.map(|(across, down)| pt(edge + across * inward, band.y + down * band.height));
            map.polygon(&ruin, Pen::fill(stone));
            map.lines([&ruin], Pen::line(colour::FADED, 3.0));
        }
        for (n, x) in [470.0, 515.0, 560.0, 640.0, 685.0, 732.0].into_iter().enumerate() {
            let size = [46.0, 30.0, 22.0, 22.0, 32.0, 44.0][n];
            map.scenery(Icon::Hexagon, pt(x, band.bottom() - 6.0 - size / 2.0), size, stone);
        }
    }
}
