use super::*;
use crate::text;

const FRAME: Rect = Rect::new(50.0, 50.0, 1100.0, 900.0);

fn grid(side: usize) -> Vec<(usize, usize, f64)> {
    let across =
        (0..side * side).filter(|place| place % side > 0).map(|place| (place - 1, place, 1.0));
    across.chain((side..side * side).map(|place| (place - side, place, 1.0))).collect()
}

fn closest(points: &[Point]) -> f64 {
    let pairs =
        points.iter().enumerate().flat_map(|(i, a)| points[..i].iter().map(|b| a.distance(*b)));
    pairs.fold(f64::INFINITY, f64::min)
}

#[test]
fn names_stay_text() {
    let mut map = Canvas::new("<script>", "a & \"b\"", 300.0);
    map.text(
        pt(600.0, 100.0),
        &text::bold(text::typed("**x** 北京\u{202E}\u{FFFF}")),
        Lettering::new(BODY),
    );
    let svg = map.finish("").svg;
    for shown in [">&lt;script&gt;<", ">a &amp; &quot;b&quot;<", ">**x** Bei Jing<"] {
        assert!(svg.contains(shown), "{shown} is not in {svg}");
    }
}

#[test]
fn text_shrinks_and_is_then_shortened() {
    let lettering = Lettering::new(BODY).within(200.0);
    let mut map = Canvas::new("", "", 300.0);
    let shrunk = map.text(pt(600.0, 50.0), "Kyuden Hida Pass", lettering);
    let cut = map.text(pt(600.0, 150.0), &"🐉".repeat(100), lettering);
    assert!(shrunk.height < BODY && shrunk.width <= 200.0 && cut.width <= 200.0);
    let svg = map.finish("").svg;
    assert!(svg.contains(">Kyuden Hida Pass<") && svg.contains("…<"));
}

#[test]
fn labels_keep_apart_and_on_the_sheet() {
    let mut map = Canvas::new("", "", 400.0);
    let places =
        [pt(10.0, 390.0), pt(500.0, 200.0), pt(560.0, 200.0), pt(620.0, 200.0), pt(560.0, 260.0)];
    let mut taken: Vec<Rect> = places.iter().map(|at| Rect::around(*at, 36.0, 36.0)).collect();
    places.iter().for_each(|at| map.icon(Icon::Town, *at, 40.0, colour::WHITE));
    for at in places {
        let label = map.label(at, 20.0, "Aizuchi", Lettering::new(BODY));
        assert!(
            label.x >= 0.0
                && label.bottom() <= 400.0
                && !taken.iter().any(|other| other.overlaps(label))
        );
        taken.push(label);
    }
}

#[test]
fn no_two_sides_share_a_colour_a_shape_or_a_pattern() {
    for (a, b) in (0..9).flat_map(|a| (0..a).map(move |b| (Livery::of(a), Livery::of(b)))) {
        assert!(a.colour != b.colour && a.shape != b.shape && a.pattern != b.pattern);
    }
}

#[test]
fn a_layout_keeps_neighbours_near_at_any_size() {
    for side in [6, 70] {
        let roads = grid(side);
        let points = lay_out(side * side, &roads, FRAME);
        let longest =
            roads.iter().map(|(a, b, _)| points[*a].distance(points[*b])).fold(0.0, f64::max);
        assert!(longest < 3.0 * FRAME.width / side as f64, "{side}: {longest}");
        assert!(points.iter().all(|point| FRAME.inset(-0.01).contains(*point)));
    }
    assert_eq!(lay_out(36, &grid(6), FRAME), lay_out(36, &grid(6), FRAME));
}

#[test]
fn awkward_graphs_are_spread_out() {
    let star: Vec<_> = (1..20).map(|place| (0, place, 1.0)).collect();
    let chain: Vec<_> = (1..20).map(|place| (place - 1, place, 1.0)).collect();
    let broken = vec![(0, 0, 1.0), (1, 99, 1.0), (2, 3, f64::NAN), (4, 5, 1e300)];
    for roads in [star, chain, broken, Vec::new()] {
        let points = lay_out(20, &roads, FRAME);
        assert!(closest(&points) > 90.0, "{roads:?}: {}", closest(&points));
    }
}

#[test]
fn fitting_keeps_proportions() {
    assert_eq!(fit(&[pt(0.0, 0.0), pt(2.0, 1.0)], FRAME), [pt(50.0, 225.0), pt(1150.0, 775.0)]);
    assert_eq!(fit(&[pt(7.0, 7.0)], FRAME), [FRAME.centre()]);
}

#[test]
fn regions_fill_the_frame_and_agree_on_their_borders() {
    let regions = regions(&lay_out(25, &grid(5), FRAME.inset(60.0)), FRAME, f64::INFINITY);
    let area = |outline: &[Point]| {
        outline
            .iter()
            .zip(outline.iter().cycle().skip(1))
            .map(|(a, b)| a.across().dot(*b) / 2.0)
            .sum::<f64>()
    };
    let covered: f64 = regions.iter().map(|region| area(&region.outline)).sum();
    assert!((covered / (FRAME.width * FRAME.height) - 1.0).abs() < 0.001);
    for (index, region) in regions.iter().enumerate() {
        for other in region.borders.iter().filter_map(|border| border.with) {
            assert!(regions[other].borders.iter().any(|border| border.with == Some(index)));
        }
    }
}
