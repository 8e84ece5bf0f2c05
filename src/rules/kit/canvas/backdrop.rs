//! A scenario's picture under the map. The drawing only names it; the painter is given its bytes.

use super::geometry::Tenths;
use super::{Canvas, Rect, pt};

const PLAIN: &str = "<g id=\"plain\">";
const WINDOW: &str = "</g><svg id=\"ground\"";
const IMAGE: &str = "<image href=\"picture:";
const END: &str = "/></svg>";

impl Canvas {
    /// Shows the part of a picture that falls in `window`, when all of it would fill `whole`. Paper
    /// shows through it unless `strength` is 1. What `plain` draws is seen only without the picture.
    pub(crate) fn backdrop(
        &mut self,
        id: &str,
        (whole, window): (Rect, Rect),
        strength: f64,
        plain: impl FnOnce(&mut Self),
    ) {
        self.body.push_str(PLAIN);
        plain(self);
        let id: String = id.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '.').collect();
        let corners = [pt(whole.x, whole.y), pt(whole.right(), whole.bottom())];
        let seen = Rect::holding(&corners.map(|corner| window.nearest(corner)));
        let [x, y, width, height] = [seen.x, seen.y, seen.width, seen.height].map(Tenths);
        self.put(format_args!(
            "{WINDOW} x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"{x} {y} {width} {height}\">"
        ));
        let [x, y, width, height] = [whole.x, whole.y, whole.width, whole.height].map(Tenths);
        self.put(format_args!(
            "{IMAGE}{id}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
             opacity=\"{strength:.2}\" preserveAspectRatio=\"none\"{END}"
        ));
        self.has_backdrop = true;
    }
}

/// The picture that a finished drawing names.
pub(crate) struct Backdrop<'a> {
    pub id: &'a str,
    /// What is seen of it, in the drawing's pixels.
    pub window: Rect,
    /// Where all of it would lie, likewise.
    pub whole: Rect,
    pub strength: f64,
    before: &'a str,
    plain: &'a str,
    element: &'a str,
    after: &'a str,
}

impl<'a> Backdrop<'a> {
    pub fn find(svg: &'a str) -> Option<Self> {
        let (before, rest) = svg.split_once(PLAIN)?;
        let (plain, rest) = rest.split_once(WINDOW)?;
        let (element, after) = rest.split_once(END)?;
        let (window, image) = element.split_once(IMAGE)?;
        let mut view = attribute(before, "viewBox")?.split(' ').map(|it| it.parse::<f64>().ok());
        let (left, top) = (view.next()??, view.next()??);
        let zoom = number(before, "width")? / view.next()??;
        let in_pixels = |tag: &str| {
            let (x, y) = (number(tag, "x")? - left, number(tag, "y")? - top);
            let (width, height) = (number(tag, "width")?, number(tag, "height")?);
            Some(Rect::new(x * zoom, y * zoom, width * zoom, height * zoom))
        };
        Some(Self {
            id: image.split_once('"')?.0,
            window: in_pixels(window)?,
            whole: in_pixels(image)?,
            strength: number(image, "opacity")?,
            before,
            plain,
            element,
            after,
        })
    }

    /// The drawing on its plain ground.
    pub fn without_picture(&self) -> String {
        [self.before, self.plain, self.after].concat()
    }

    /// The drawing with no paper, to be painted over the picture.
    pub fn overlay(&self) -> String {
        let paper = self.before.split_once("</defs>").and_then(|(head, rest)| {
            Some([head, "</defs>", rest.split_once("/>")?.1, self.after].concat())
        });
        paper.unwrap_or_else(|| self.without_picture())
    }

    /// The drawing with its picture at this address, for a browser.
    pub fn with_picture_at(&self, address: &str) -> String {
        let element = self.element.replacen(&format!("picture:{}", self.id), address, 1);
        [self.before, PLAIN, WINDOW, &element, END, self.after].concat()
    }
}

/// The first of this name.
fn attribute<'a>(markup: &'a str, name: &str) -> Option<&'a str> {
    Some(markup.split_once(&format!(" {name}=\""))?.1.split_once('"')?.0)
}

fn number(markup: &str, name: &str) -> Option<f64> {
    attribute(markup, name)?.parse().ok()
}
