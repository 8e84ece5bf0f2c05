//! The house colours, and the liveries that tell sides apart.

use super::Icon;

pub const PAPER: u32 = 0xF4ECD8;
/// Darker paper, for panels and land that nobody holds.
pub const SAND: u32 = 0xE4D7B8;
pub const INK: u32 = 0x2A2420;
/// Ink for what matters less.
pub const FADED: u32 = 0x6B5F50;
pub const WHITE: u32 = 0xFFFDF6;
pub const GOLD: u32 = 0xD9A93C;
pub const DANGER: u32 = 0xB5281E;
pub const ROAD: u32 = 0xA58A5F;
pub const SEA: u32 = 0xBCD5DA;
pub const RIVER: u32 = 0x6FA3BD;
pub const GRASS: u32 = 0xD3D9A9;
pub const FOREST: u32 = 0x7E9E68;
pub const STONE: u32 = 0xABA496;

/// `from`, with `share` of `to` stirred in.
pub fn mix(from: u32, to: u32, share: f64) -> u32 {
    let blend = |shift: u32| {
        let (from, to) = (f64::from((from >> shift) & 255), f64::from((to >> shift) & 255));
        ((from + (to - from) * share.clamp(0.0, 1.0)).round() as u32) << shift
    };
    blend(16) | blend(8) | blend(0)
}

/// Ink or white, whichever has more contrast with `ground`.
pub fn readable_on(ground: u32) -> u32 {
    let light = |shift: u32| (f64::from((ground >> shift) & 255) / 255.0).powf(2.2);
    if 0.2126 * light(16) + 0.7152 * light(8) + 0.0722 * light(0) > 0.25 { INK } else { WHITE }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Rising,
    Dots,
    Level,
    Falling,
    Upright,
    Lattice,
    Zigzag,
    Grid,
    Rings,
}

impl Pattern {
    /// Path data for a tile 20 wide, and the width of its stroke.
    pub(super) fn tile(self) -> (&'static str, f64) {
        match self {
            Self::Rising => ("M-5 5L5-5M0 20L20 0M15 25L25 15", 3.5),
            Self::Dots => ("M5 5h.1M15 15h.1", 6.5),
            Self::Level => ("M0 10H20", 4.0),
            Self::Falling => ("M-5 15L5 25M0 0L20 20M15-5L25 5", 3.5),
            Self::Upright => ("M10 0V20", 4.0),
            Self::Lattice => ("M0 0L20 20M0 20L20 0", 2.0),
            Self::Zigzag => ("M0 14L10 6L20 14", 3.0),
            Self::Grid => ("M0 10H20M10 0V20", 2.2),
            Self::Rings => ("M5 10a5 5 0 1 0 10 0a5 5 0 1 0-10 0", 2.5),
        }
    }
}

/// How a side looks. Its shape and pattern tell it apart where its colour cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Livery {
    pub colour: u32,
    pub shape: Icon,
    pub pattern: Pattern,
}

/// Okabe and Ito's colour-blind-safe set, with Paul Tol's indigo and a charcoal.
const LIVERIES: [Livery; 9] = [
    Livery { colour: 0xD55E00, shape: Icon::Disc, pattern: Pattern::Rising },
    Livery { colour: 0x0072B2, shape: Icon::Square, pattern: Pattern::Dots },
    Livery { colour: 0x009E73, shape: Icon::Diamond, pattern: Pattern::Level },
    Livery { colour: 0xF0E442, shape: Icon::Shield, pattern: Pattern::Lattice },
    Livery { colour: 0xCC79A7, shape: Icon::Hexagon, pattern: Pattern::Upright },
    Livery { colour: 0x56B4E9, shape: Icon::Triangle, pattern: Pattern::Zigzag },
    Livery { colour: 0x332288, shape: Icon::Cross, pattern: Pattern::Falling },
    Livery { colour: 0xE69F00, shape: Icon::Burst, pattern: Pattern::Grid },
    Livery { colour: 0x444444, shape: Icon::Wedge, pattern: Pattern::Rings },
];

impl Livery {
    /// 0 vermilion, 1 blue, 2 green, 3 yellow, 4 pink, 5 sky blue, 6 indigo, 7 orange, 8 charcoal;
    /// then round again.
    pub const fn of(side: usize) -> Self {
        LIVERIES[side % LIVERIES.len()]
    }

    /// The same shape and pattern in a colour of the scenario's choosing.
    pub const fn coloured(self, colour: u32) -> Self {
        Self { colour, ..self }
    }

    /// Pale enough for ink to be read on it.
    pub fn tint(self) -> u32 {
        mix(self.colour, WHITE, 0.58)
    }

    /// Dark enough to be read on paper.
    pub fn shade(self) -> u32 {
        mix(self.colour, INK, if readable_on(self.colour) == INK { 0.5 } else { 0.2 })
    }
}
