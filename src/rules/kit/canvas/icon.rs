//! Small pictures, and the markers of sides.

use super::colour::{INK, Livery, readable_on};
use super::geometry::Tenths;
use super::{Canvas, Lettering, Point, Rect, pt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Castle,
    Pagoda,
    Tower,
    Town,
    Village,
    Shrine,
    Tent,
    Mountain,
    Hill,
    Tree,
    Waves,
    Stone,
    Banner,
    Crown,
    Star,
    Swords,
    Sword,
    Spear,
    Bow,
    Horse,
    Cannon,
    Dragon,
    Cog,
    Flame,
    Skull,
    Eye,
    /// A slanting cross, for what failed or fell.
    Failed,
    // The shapes of sides.
    Disc,
    Square,
    Diamond,
    Shield,
    Hexagon,
    Triangle,
    Cross,
    Burst,
    Wedge,
}

impl Icon {
    /// Path data from -10 to 10: the coloured body, and details filled with ink.
    fn paths(self) -> (&'static str, &'static str) {
        match self {
            Self::Castle => (
                "M-10 9V-6h2v2h2v-2h2v5h1V-9h2v2h2v-2h2v8h1v-5h2v2h2v-2h2V9Z",
                "M-2 9V5a2 2 0 0 1 4 0V9ZM-7 0v2M7 0v2M0-4v2",
            ),
            Self::Pagoda => (
                "M-8 9L-6.5 4H-10Q-6 2.5-5-1.5H-7.5Q-4-3-3.5-6H-5.5Q-2-7 0-10Q2-7 5.5-6H3.5Q4-3 7.5-1.5H5Q6 2.5 10 4H6.5L8 9Z",
                "M-6.5 4H6.5M-5-1.5H5M-3.5-6H3.5M-1.2 9V6.5H1.2V9ZM-2 1v.6M2 1v.6M0-4v.6",
            ),
            Self::Tower => (
                "M-6 9L-4.5-3L-6.5-5V-9h3v2h2v-2h3v2h2v-2h3v4L4.5-3L6 9Z",
                "M-1.5 9V5a1.5 1.5 0 0 1 3 0V9ZM0-3v2",
            ),
            Self::Town => (
                "M-10 8V1L-6.5-3L-3 1V-4L.5-9L4-4V2L7-1.5L10 2V8Z",
                "M-3 1V8M4 2V8M-.5 8V4.5h2V8ZM.5-2.5v1.5M-6.5 3v1.5M7 4v1",
            ),
            Self::Village => ("M-6.5 7V0H-9L-4-7H4L9 0H6.5V7Z", "M-6.5 0H6.5M-1.3 7V3H1.3V7Z"),
            Self::Shrine => (
                "M-10-9Q0-6.5 10-9L9-5H6V-2.5H8.5V0H6V9H3.3V0H-3.3V9H-6V0H-8.5V-2.5H-6V-5H-9ZM-3.3-5V-2.5H3.3V-5Z",
                "",
            ),
            Self::Tent => ("M-10 8L0-8L10 8Z", "M-2.5 8L0 1L2.5 8Z"),
            Self::Mountain => {
                ("M-10 7L-2.5-8L2 0L4.5-3.5L10 7Z", "M-2.5-8L-1-2M-1-2L-2 2M2 0L3.5 3")
            }
            Self::Hill => ("M-10 5Q-4-10 2 0Q6-5 10 5Z", "M2 0L3 2.5"),
            Self::Tree => ("M0-10L5-3H3L7.5 5H-7.5L-3-3H-5Z", "M-.6 5V9H.6V5Z"),
            Self::Waves => (
                "M-9-4q4.5-4 9 0t9 0v2.5q-4.5 4-9 0t-9 0ZM-9 3q4.5-4 9 0t9 0v2.5q-4.5 4-9 0t-9 0Z",
                "",
            ),
            Self::Stone => (
                "M-6 9L-4.5-5L0-10L4.5-6L6 9Z",
                "M-1.3-2a1.3 1.3 0 1 0 2.6 0a1.3 1.3 0 1 0-2.6 0M0 2V5",
            ),
            Self::Banner => ("M-6-9H9L5-4L9 1H-6Z", "M-6.8-10H-6V10H-6.8Z"),
            Self::Crown => ("M-8 7L-10-5L-4.5-.5L0-8L4.5-.5L10-5L8 7Z", "M-8.5 4H8.5"),
            Self::Star => {
                ("M0-10L2.8-3.3L10-2.7L4.5 2L6.2 9L0 5.3L-6.2 9L-4.5 2L-10-2.7L-2.8-3.3Z", "")
            }
            Self::Swords => (
                "M-9.5-9.5L-5.5-8.7L6.2 3.4L3.4 6.2L-8.7-5.5ZM9.5-9.5L8.7-5.5L-3.4 6.2L-6.2 3.4L5.5-8.7Z",
                "M2 8L8 2l.4.4L2.4 8.4ZM-2 8L-8 2l-.4.4L-2.4 8.4ZM5.8 5L9.5 8.7L8.7 9.5L5 5.8ZM-5.8 5L-9.5 8.7L-8.7 9.5L-5 5.8Z",
            ),
            Self::Sword => (
                "M9.5-9.5L8.7-5L-3 6L-6 3L5-8.7Z",
                "M-1 8.5L-8.5 1l-.4.4L-1.4 8.9ZM-5.8 5L-9.5 8.7L-8.7 9.5L-5 5.8Z",
            ),
            Self::Spear => ("M10-10L6.5-.5L2-2L.5-6.5Z", "M2-2.8L-9.5 8.7L-8.7 9.5L2.8-2Z"),
            Self::Bow => ("M-4-10Q12 0-4 10Q5 0-4-10Z", "M-4-10V10M-9 0H7M10 0L6.5-2V2Z"),
            Self::Horse => {
                ("M-5 9Q-5 4 0-.5L-3 0L-6.5 2.5L-9-.5L-3-7L-2-10L.5-7.5Q9-6 8 9Z", "M-2.5-4h.3")
            }
            Self::Cannon => {
                ("M-9-1L9-7L10-2.5L-7 5Q-11 3-9-1Z", "M-5 5a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0")
            }
            Self::Dragon => (
                "M0-10L2.2-6.5L1.3-3L6-8Q10-4 10 2Q7-1 6 3Q3.5 0 2 4Q1 7 4 10Q-2 8-2 4Q-3.5 0-6 3Q-7-1-10 2Q-10-4-6-8L-1.3-3L-2.2-6.5Z",
                "",
            ),
            Self::Cog => (
                "M-2-9.5H2L2.5-6L4-5.2L7.2-6.5L9.2-3L6.5-.8V.8L9.2 3L7.2 6.5L4 5.2L2.5 6L2 9.5H-2L-2.5 6L-4 5.2L-7.2 6.5L-9.2 3L-6.5.8V-.8L-9.2-3L-7.2-6.5L-4-5.2L-2.5-6Z",
                "M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
            ),
            Self::Flame => ("M0-10Q1-5 5-1.5Q10 8 0 9.5Q-10 8-5-3L-3 0Q-4-6 0-10Z", ""),
            Self::Skull => (
                "M-4.5 9V5Q-8.5 3-8.5-1.5A8.5 8 0 0 1 8.5-1.5Q8.5 3 4.5 5V9Z",
                "M-5.2-1a1.7 1.7 0 1 0 3.4 0a1.7 1.7 0 1 0-3.4 0M1.8-1a1.7 1.7 0 1 0 3.4 0a1.7 1.7 0 1 0-3.4 0M-1.5 9V6.5M1.5 9V6.5M0 2.5v1",
            ),
            Self::Eye => {
                ("M-10 0Q0-12 10 0Q0 12-10 0Z", "M-2.7 0a2.7 2.7 0 1 0 5.4 0a2.7 2.7 0 1 0-5.4 0")
            }
            Self::Failed => ("M-9-6L-6-9L0-3L6-9L9-6L3 0L9 6L6 9L0 3L-6 9L-9 6L-3 0Z", ""),
            Self::Disc => ("M-9.5 0a9.5 9.5 0 1 0 19 0a9.5 9.5 0 1 0-19 0Z", ""),
            Self::Square => ("M-8.5-8.5h17v17h-17Z", ""),
            Self::Diamond => ("M0-11L11 0L0 11L-11 0Z", ""),
            Self::Shield => ("M-9-8.5H9V0Q9 7 0 11Q-9 7-9 0Z", ""),
            Self::Hexagon => ("M-10.5 0L-5.5-9H5.5L10.5 0L5.5 9H-5.5Z", ""),
            Self::Triangle => ("M0-12L11.5 8H-11.5Z", ""),
            Self::Cross => ("M-5-10H5V-5H10V5H5V10H-5V5H-10V-5H-5Z", ""),
            Self::Burst => (
                "M0-11L3-7.4L7.8-7.8L7.4-3L11 0L7.4 3L7.8 7.8L3 7.4L0 11L-3 7.4L-7.8 7.8L-7.4 3L-11 0L-7.4-3L-7.8-7.8L-3-7.4Z",
                "",
            ),
            Self::Wedge => ("M0 12L11.5-8H-11.5Z", ""),
        }
    }
}

impl Canvas {
    /// An icon about `size` across, in `colour` with an ink outline. Labels keep off it.
    pub fn icon(&mut self, icon: Icon, centre: Point, size: f64, colour: u32) {
        self.stamp(icon, centre, size, colour, INK);
        self.reserve(Rect::around(centre, size, size));
    }

    /// An icon as part of the ground, such as a wood or a range: softly outlined, and labels may
    /// lie on it.
    pub fn scenery(&mut self, icon: Icon, centre: Point, size: f64, colour: u32) {
        self.stamp(icon, centre, size, colour, super::colour::mix(colour, INK, 0.4));
    }

    /// A side's piece: its shape in its colour, around a number, an initial or no text.
    pub fn marker(&mut self, livery: Livery, centre: Point, size: f64, text: &str) {
        self.icon(livery.shape, centre, size, livery.colour);
        let (room, drop) = match livery.shape {
            Icon::Triangle => (0.56, 0.1),
            Icon::Wedge => (0.56, -0.1),
            _ => (0.72, 0.0),
        };
        let lettering = Lettering::new(size * 0.56)
            .bold()
            .colour(readable_on(livery.colour))
            .within(size * room);
        self.text(centre + pt(0.0, size * drop), text, lettering.least(size * 0.25));
    }

    fn stamp(&mut self, icon: Icon, centre: Point, size: f64, fill: u32, outline: u32) {
        self.defs.entry(format!("{icon:?}")).or_insert_with_key(|id| match icon.paths() {
            (body, "") => format!("<path id=\"{id}\" d=\"{body}\"/>"),
            (body, details) => {
                format!("<g id=\"{id}\"><path d=\"{body}\"/><path d=\"{details}\" fill=\"#{INK:06x}\"/></g>")
            }
        });
        self.put(format_args!(
            "<use href=\"#{icon:?}\" transform=\"translate({centre})scale({}e-1)\" fill=\"#{fill:06x}\" \
             stroke=\"#{outline:06x}\"/>",
            Tenths(size / 2.0)
        ));
    }
}
