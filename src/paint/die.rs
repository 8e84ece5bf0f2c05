//! The faces of a six-sided die.

use resvg::tiny_skia::{Pixmap, Transform};

use super::{PaintError, encode, parse};

/// The size of an emoji.
const SIDE: u32 = 128;
/// The pips of each face, as squares of a grid of three by three.
const PIPS: [&[u32]; 6] =
    [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];

/// A PNG of a roll from 1 to 6, clear outside the die. White with a dark edge, it shows on any theme.
pub(crate) fn die_face(roll: usize) -> Result<Vec<u8>, PaintError> {
    // The one is large and red, as on a Japanese die.
    let (radius, colour) = if roll == 1 { (22, "#c8202f") } else { (13, "#111214") };
    let pip = |square: &u32| {
        let (x, y) = (33 + 31 * (square % 3), 32 + 32 * (square / 3));
        format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#)
    };
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}">
<rect x="4" y="4" width="120" height="120" rx="22" fill="#fff" stroke="#4e5058" stroke-width="7"/>
{}</svg>"##,
        PIPS[roll - 1].iter().map(pip).collect::<String>()
    );
    let tree = parse(&svg)?;
    let mut pixmap = Pixmap::new(SIDE, SIDE).ok_or(PaintError::TooLarge)?;
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    let plain = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    let bytes: Vec<u8> =
        plain.flat_map(|it| [it.red(), it.green(), it.blue(), it.alpha()]).collect();
    encode(SIDE, SIDE, &bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_face_has_its_number_of_pips_and_clear_corners() {
        for roll in 1..=6 {
            let png = std::io::Cursor::new(die_face(roll).unwrap());
            let mut pixels = vec![0; (SIDE * SIDE * 4) as usize];
            png::Decoder::new(png).read_info().unwrap().next_frame(&mut pixels).unwrap();
            let green = |square: u32| {
                let (x, y) = (32 + 32 * (square % 3), 32 + 32 * (square / 3));
                pixels[((y * SIDE + x) * 4 + 1) as usize]
            };
            assert_eq!((0..9).filter(|square| green(*square) < 128).count(), roll);
            assert_eq!(pixels[3], 0);
        }
    }
}
