//! How a shape is filled and edged.

use super::Canvas;
use super::colour::{Livery, mix};
use super::geometry::Tenths;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fill {
    None,
    Flat(u32),
    Land(Livery),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    fill: Fill,
    stroke: Option<(u32, f64)>,
    /// Dash and gap, in line widths.
    dashes: Option<(f64, f64)>,
    opacity: f64,
}

impl Pen {
    const BARE: Self = Self { fill: Fill::None, stroke: None, dashes: None, opacity: 1.0 };

    pub const fn fill(colour: u32) -> Self {
        Self { fill: Fill::Flat(colour), ..Self::BARE }
    }

    /// A side's land: its tint under its pattern.
    pub const fn land(livery: Livery) -> Self {
        Self { fill: Fill::Land(livery), ..Self::BARE }
    }

    /// A line, or an outline with nothing inside.
    pub const fn line(colour: u32, width: f64) -> Self {
        Self::BARE.edge(colour, width)
    }

    pub const fn edge(self, colour: u32, width: f64) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }

    pub const fn dashed(self) -> Self {
        Self { dashes: Some((1.8, 2.2)), ..self }
    }

    pub const fn dotted(self) -> Self {
        Self { dashes: Some((0.0, 2.0)), ..self }
    }

    /// From 0 (unseen) to 1 (solid).
    pub const fn opacity(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

impl Canvas {
    /// Ends an element with the pen's attributes.
    pub(super) fn close_with(&mut self, pen: Pen) {
        match pen.fill {
            Fill::None => {}
            Fill::Flat(colour) => self.put(format_args!(" fill=\"#{colour:06x}\"")),
            Fill::Land(livery) => {
                let id = format!("{:?}{:x}", livery.pattern, livery.colour);
                self.put(format_args!(" fill=\"url(#{id})\""));
                self.defs.entry(id).or_insert_with_key(|id| pattern(id, livery));
            }
        }
        if let Some((colour, width)) = pen.stroke {
            self.put(format_args!(" stroke=\"#{colour:06x}\" stroke-width=\"{}\"", Tenths(width)));
            if let Some((dash, gap)) = pen.dashes {
                self.put(format_args!(
                    " stroke-dasharray=\"{} {}\"",
                    Tenths(dash * width + 0.1),
                    Tenths(gap * width)
                ));
            }
        }
        if pen.opacity < 1.0 {
            // Plain `opacity` would cost the painter a layer for each shape.
            self.put(format_args!(
                " fill-opacity=\"{0:.2}\" stroke-opacity=\"{0:.2}\"",
                pen.opacity
            ));
        }
        self.body.push_str("/>");
    }
}

fn pattern(id: &str, livery: Livery) -> String {
    let (data, width) = livery.pattern.tile();
    let ground = livery.tint();
    let figure = mix(ground, livery.shade(), 0.27);
    format!(
        "<pattern id=\"{id}\" width=\"20\" height=\"20\" patternUnits=\"userSpaceOnUse\">\
         <rect width=\"20\" height=\"20\" fill=\"#{ground:06x}\"/>\
         <path d=\"{data}\" stroke=\"#{figure:06x}\" stroke-width=\"{width}\"/></pattern>"
    )
}
