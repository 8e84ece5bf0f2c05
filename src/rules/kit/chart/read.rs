//! Reading `[map]`, with every fault that it has.

use std::collections::BTreeMap;

use toml::Spanned;

use super::water::{MAX_POINTS, MAX_WATERS, Mark, Water};
use super::{Chart, Share, extent};
use crate::rules::kit::canvas::{Point, Rect, pt};
use crate::rules::kit::scenario::{Checker, NameIndex};
use crate::rules::seam::source::extras::{
    Edge, MapKeys, Measure, PictureKey, Position, WaterKeys, WaterKind,
};
use crate::rules::seam::source::{is_slip, is_stand_in};
use crate::text::shorten;

const MAX_SIDE: u32 = 1_000_000;
/// How far a sea with no coast of its own reaches in from its edge.
const SEA_DEPTH: f64 = 0.055;
const HOW: &str = "Write [x, y] from the top left, as numbers or as shares such as \"40%\".";

type Name = Spanned<String>;
/// Finds a place, and reports a name that is none.
type Finder<'a> = &'a dyn Fn(&mut Checker, &Name) -> Option<usize>;

/// For a list of places, each with its `x` and `y` if it has them. If any is pinned, all must be.
pub(crate) fn of_places<'a>(
    checker: &mut Checker,
    index: &NameIndex,
    places: impl Iterator<Item = (&'a Name, Option<(f64, f64)>)>,
) -> Chart {
    let places: Vec<_> = places.collect();
    let (keys, is_read) = keys(checker);
    let given: Option<Vec<Point>> =
        places.iter().map(|(_, at)| at.map(|(x, y)| pt(x, y))).collect();
    let own = given.map(|points| extent(points.into_iter()));
    let chart = read(checker, &keys, own, &|checker, name| checker.find(index, name));
    if !is_read {
        return chart;
    }
    if let Some(picture) = keys.picture.as_ref().filter(|_| keys.pins.is_empty()) {
        let hint = "Add [map.pins], and under it a line for each place, such as Keep = [120, 340].";
        checker.error(picture, ("The map has a picture, but no place is pinned on it.", hint));
    }
    let mut is_pinned = vec![keys.pins.is_empty(); places.len()];
    let mut unknown = Vec::new();
    for name in keys.pins.keys() {
        match index.get(name) {
            Some(place) => is_pinned[place] = true,
            None => unknown.push(name),
        }
    }
    for ((name, _), _) in places.iter().zip(is_pinned).filter(|(_, is_pinned)| !is_pinned) {
        let written = name.get_ref().trim();
        // A misspelt pin has its fault already, and so has a second place of one name.
        let is_reported = || {
            unknown.iter().any(|pin| is_slip(pin, written))
                || index.get(written).is_none_or(|at| !std::ptr::eq(places[at].0, *name))
        };
        if !checker.is_full() && !is_reported() {
            let hint = format!("Add \"{written}\" = [x, y] under [map.pins].");
            checker.error(name, (format!("{written} has no pin on the map."), hint));
        }
    }
    chart
}

/// For a fixed grid, which two or more pins lay over the picture. `find` gives a cell's number,
/// and `centre` where it lies.
pub(crate) fn of_grid(
    checker: &mut Checker,
    find: impl Fn(&str) -> Option<usize>,
    centre: impl Fn(usize) -> Point,
) -> Chart {
    let (keys, is_read) = keys(checker);
    let before = checker.found();
    let chart = read(checker, &keys, None, &|checker, name| {
        let found = find(name.get_ref());
        if found.is_none() {
            let cause = format!("There is no place called \"{}\".", shorten(name.get_ref(), 60));
            checker.error(name, (cause, "Name one by its letter and number, such as A1."));
        }
        found
    });
    if let Some(first) = keys.pins.values().min_by_key(|pin| pin.span().start)
        && is_read
        && checker.found() == before
        && chart.under(centre).is_none()
    {
        let hint = "Pin two far corners, with the top left one above and left of the other.";
        checker.error(first, ("These pins do not say where the grid lies on the picture.", hint));
    }
    chart
}

/// For a field with no places.
pub(crate) fn of_field(checker: &mut Checker) -> Chart {
    let (keys, _) = keys(checker);
    read(checker, &keys, None, &|checker, name| {
        let cause =
            format!("This game has no places, so none is \"{}\".", shorten(name.get_ref(), 60));
        checker.error(name, (cause, "Take it out."));
        None
    })
}

/// The keys, and whether the pins could be read.
fn keys(checker: &mut Checker) -> (MapKeys, bool) {
    let (extras, flaws) = checker.source.extras();
    for fault in flaws.faults {
        checker.error_on_line(fault.line, (fault.cause, fault.mend));
    }
    (extras.map, !flaws.unread.contains("pins"))
}

/// `own` is the chart in the places' own coordinates, if they have any.
fn read(checker: &mut Checker, keys: &MapKeys, own: Option<Rect>, find: Finder) -> Chart {
    let (picture, pixels) = match keys.picture.as_ref().map(Spanned::get_ref) {
        Some(PictureKey::Taken { id, size, .. }) => (Some(id.clone()), Some(*size)),
        Some(PictureKey::File(_)) => (Some(String::new()), None),
        None => (None, None),
    };
    let stated = keys.size.as_ref().filter(|size| {
        let fits = size.get_ref().iter().all(|side| (1..=MAX_SIDE).contains(side));
        if !fits {
            let hint = format!("Write [width, height], each from 1 to {MAX_SIDE}.");
            checker.error(size, ("The map cannot have this size.", hint));
        }
        fits
    });
    let stated = stated.map(|size| *size.get_ref());
    let is_own = picture.is_none() && keys.pins.is_empty() && keys.size.is_none();
    let units = match (stated.or(pixels), own) {
        (Some(size), _) => Units::Pixels(size),
        (None, Some(own)) if is_own => Units::Own(own),
        _ if picture.is_some() || keys.size.is_some() => Units::Pixels(guessed_size(keys)),
        _ => Units::Shares,
    };
    let mut reader = Reader { checker, units, find };
    let pins = reader.pins(keys);
    if let Some(extra) = keys.water.get(MAX_WATERS) {
        let cause = format!("A map has at most {MAX_WATERS} seas, lakes and rivers.");
        reader.checker.error(&extra.kind, (cause, "Take some out."));
    }
    let water = keys.water.iter().take(MAX_WATERS).map(|keys| reader.water(keys)).collect();
    Chart { picture, size: pixels.or(stated), pins, water }
}

/// For a picture that is not at hand: a size at which nothing is off it.
fn guessed_size(keys: &MapKeys) -> [u32; 2] {
    let all = keys.pins.values().chain(keys.water.iter().flat_map(|water| &water.points));
    let reach = |measure: &Measure| number(measure).map_or(0, |(far, _)| far.ceil() as u32);
    all.fold([1, 1], |[width, height], position| match position.get_ref() {
        Position::At(x, y) => [width.max(reach(x)), height.max(reach(y))],
        Position::Place(_) => [width, height],
    })
}

/// Its value, and whether that is written as a share.
fn number(measure: &Measure) -> Option<(f64, bool)> {
    let read = match measure {
        Measure::Number(number) => (*number, false),
        Measure::Text(text) => match text.trim().strip_suffix('%') {
            Some(share) => (share.trim().replace(',', ".").parse::<f64>().ok()? / 100.0, true),
            None => (text.trim().parse().ok()?, false),
        },
    };
    read.0.is_finite().then_some(read)
}

/// What a plain number counts.
#[derive(Clone, Copy)]
enum Units {
    Pixels([u32; 2]),
    /// The same as the places' `x` and `y`, in which the chart is this box.
    Own(Rect),
    Shares,
}

struct Reader<'a, 'b> {
    checker: &'a mut Checker<'b>,
    units: Units,
    find: Finder<'a>,
}

impl Reader<'_, '_> {
    fn pins(&mut self, keys: &MapKeys) -> BTreeMap<u16, Share> {
        let mut pins = BTreeMap::new();
        for (name, pin) in &keys.pins {
            if self.checker.is_full() {
                break;
            }
            let place = (self.find)(self.checker, &Spanned::new(pin.span(), name.clone()));
            let share = self.share(pin, &format!("The pin of {}", shorten(name, 60)));
            if let Some((place, share)) = place.zip(share)
                && pins.insert(place as u16, Share::of(share)).is_some()
            {
                self.checker.error(pin, (format!("{name} has two pins."), "Take one out."));
            }
        }
        pins
    }

    fn share(&mut self, position: &Spanned<Position>, what: &str) -> Option<Point> {
        let numbers = match position.get_ref() {
            Position::At(x, y) => number(x).zip(number(y)),
            Position::Place(_) => None,
        };
        let Some(((x, is_x_share), (y, is_y_share))) = numbers else {
            self.checker.error(position, (format!("{what} is not a position."), HOW));
            return None;
        };
        let are_small = x.abs() <= 1.0 && y.abs() <= 1.0;
        let counted = match self.units {
            Units::Own(chart) => chart.share(pt(x, y)),
            Units::Pixels([width, height]) if !are_small => {
                pt(x / f64::from(width), y / f64::from(height))
            }
            Units::Pixels(_) | Units::Shares => pt(x, y),
        };
        let share =
            pt(if is_x_share { x } else { counted.x }, if is_y_share { y } else { counted.y });
        let hint = match self.units {
            Units::Own(_) => return Some(share),
            _ if Rect::new(0.0, 0.0, 1.0, 1.0).contains(share) => return Some(share),
            Units::Pixels([width, height]) => {
                format!("Keep it within [0, 0] and [{width}, {height}], or \"0%\" and \"100%\".")
            }
            Units::Shares => {
                "Write shares from \"0%\" to \"100%\", or give [map] a size = [width, height]."
                    .to_owned()
            }
        };
        self.checker.error(position, (format!("{what} is off the map."), hint));
        None
    }

    fn mark(&mut self, position: &Spanned<Position>) -> Option<Mark> {
        match position.get_ref() {
            Position::Place(name) => {
                let place = (self.find)(self.checker, &Spanned::new(position.span(), name.clone()));
                Some(Mark::Place(place? as u16))
            }
            Position::At(..) => {
                Some(Mark::At(Share::of(self.share(position, "This point of water")?)))
            }
        }
    }

    fn water(&mut self, keys: &WaterKeys) -> Water {
        let (kind, count) = (*keys.kind.get_ref(), keys.points.len());
        let (fits, hint) = match (kind, keys.edge) {
            (WaterKind::River, edge) => (
                count >= 2 && edge.is_none(),
                "Give a river no edge, and two or more points: positions, or the names of places.",
            ),
            (_, Some(_)) => {
                (count != 1, "With an edge, list two or more points of coast, or none.")
            }
            (_, None) => (
                count == 1 || count >= 3,
                "Give it an edge such as \"west\", one point for its middle, or three or more for \
                 its shore.",
            ),
        };
        if count > MAX_POINTS {
            let cause = format!("This water has more than {MAX_POINTS} points.");
            self.checker.error(&keys.kind, (cause, "Take some out."));
        } else if !fits && !is_stand_in(&keys.kind) {
            self.checker.error(&keys.kind, ("This water has no shape that can be drawn.", hint));
        }
        let marks = keys.points.iter().take(MAX_POINTS).filter_map(|point| self.mark(point));
        let mut points: Vec<Mark> = marks.collect();
        if let Some(edge) = keys.edge {
            points = reaching(edge, points);
        }
        Water { kind, name: keys.name.trim().to_owned(), points }
    }
}

/// The shore of a sea that fills all between a coast and an edge.
fn reaching(edge: Edge, mut coast: Vec<Mark>) -> Vec<Mark> {
    let at = |along: f64, inland: f64| {
        Mark::At(Share::of(match edge {
            Edge::North => pt(along, inland),
            Edge::South => pt(along, 1.0 - inland),
            Edge::West => pt(inland, along),
            Edge::East => pt(1.0 - inland, along),
        }))
    };
    if coast.is_empty() {
        let bays = [(0.0, 1.0), (0.3, 0.7), (0.55, 1.1), (0.8, 0.8), (1.0, 1.0)];
        coast.extend(bays.map(|(along, depth)| at(along, depth * SEA_DEPTH)));
    }
    let along = |mark: Option<&Mark>| match (mark?, edge) {
        (Mark::At(share), Edge::North | Edge::South) => Some(share.point().x),
        (Mark::At(share), Edge::West | Edge::East) => Some(share.point().y),
        (Mark::Place(_), _) => None,
    };
    let (first, last) = (along(coast.first()).unwrap_or(0.0), along(coast.last()).unwrap_or(1.0));
    coast.extend([at(last, 0.0), at(first, 0.0)]);
    coast
}
