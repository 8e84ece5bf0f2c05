//! A war's maps as one animated GIF.

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::cost::Cost;
use super::palette::{UNCHANGED, changes};
use super::{Ground, PaintError, Parsed, render};
use crate::rules::seam::Drawing;

const MAX_BYTES: usize = 8 << 20;
const MAX_FRAMES: usize = 60;
/// What all its frames together may cost, as a [`Cost`] counts.
const BUDGET: f32 = 5e9;
const WIDTH: f32 = 930.0;
const HEIGHT: f32 = 1240.0;

/// An animation under 8 MiB. A long war, or one whose maps are slow to paint, is thinned evenly,
/// keeping its first and last map.
pub fn gif(frames: &[Drawing]) -> Result<Vec<u8>, PaintError> {
    gif_on(frames, None)
}

/// The same, on the picture that the maps name.
pub(crate) fn gif_on(frames: &[Drawing], ground: Option<&Ground>) -> Result<Vec<u8>, PaintError> {
    within(frames, ground, MAX_BYTES, BUDGET)
}

/// An animation under `max_bytes` and `budget`, with fewer and smaller frames if need be.
pub(super) fn within(
    frames: &[Drawing],
    ground: Option<&Ground>,
    max_bytes: usize,
    budget: f32,
) -> Result<Vec<u8>, PaintError> {
    if frames.is_empty() {
        return Err(PaintError::NoFrames);
    }
    let (mut count, mut zoom) = (frames.len().min(MAX_FRAMES), 1.0);
    while zoom > 0.01 {
        let kept: Vec<&Drawing> =
            (0..count).map(|i| &frames[i * (frames.len() - 1) / (count - 1).max(1)]).collect();
        let costs = affordable(&kept, ground, budget)?;
        if costs.len() < count {
            count = costs.len().min(count * 2 / 3).max(2);
            continue;
        }
        let (file, written) = encode(&kept, ground, Screen::of(&costs, zoom)?, max_bytes)?;
        if file.len() < max_bytes {
            return Ok(file);
        }
        // The number of frames and their area shrink by the same factor.
        let whole = file.len() as f32 * count as f32 / written as f32;
        let share = (0.85 * max_bytes as f32 / whole).sqrt();
        count = ((count as f32 * share) as usize).max(2).min(count);
        zoom *= share.sqrt();
    }
    Err(PaintError::TooLarge)
}

/// The cost of each frame, for as many as the budget covers, and at least two. Each is parsed again
/// to be painted, so that only one tree is in memory at a time.
fn affordable(
    drawings: &[&Drawing],
    ground: Option<&Ground>,
    budget: f32,
) -> Result<Vec<Cost>, PaintError> {
    let (mut costs, mut spent) = (Vec::new(), 0.0);
    for drawing in drawings {
        let cost = Parsed::new(drawing, ground)?.cost;
        spent += cost.at(Screen::of(&[cost], 1.0)?.scale);
        if spent > budget && costs.len() >= 2 {
            break;
        }
        costs.push(cost);
    }
    Ok(costs)
}

/// What all frames are painted on.
struct Screen {
    width: u16,
    height: u16,
    scale: f32,
}

impl Screen {
    fn of(frames: &[Cost], zoom: f32) -> Result<Self, PaintError> {
        let wide = frames.iter().map(|frame| frame.size.width()).fold(1.0, f32::max);
        let high = frames.iter().map(|frame| frame.size.height()).fold(1.0, f32::max);
        let wanted = (WIDTH / wide).min(HEIGHT / high).min(1.0) * zoom;
        let scale = frames.iter().try_fold(wanted, |scale, frame| frame.scale(scale))?;
        let [width, height] = [wide, high].map(|side| (side * scale).round().max(1.0) as u16);
        Ok(Self { width, height, scale })
    }
}

/// The file, and how many frames are in it: it stops once it has reached `max_bytes`.
fn encode(
    drawings: &[&Drawing],
    ground: Option<&Ground>,
    Screen { width, height, scale }: Screen,
    max_bytes: usize,
) -> Result<(Vec<u8>, usize), PaintError> {
    let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let (mut shown, mut written) = (None, 0);
    for drawing in drawings {
        let pixmap = render(&Parsed::new(drawing, ground)?, scale, width.into(), height.into())?;
        let (palette, pixels) = changes(&pixmap, shown.as_ref());
        let mut frame = Frame::from_palette_pixels(width, height, pixels, palette, Some(UNCHANGED));
        frame.dispose = DisposalMethod::Keep;
        written += 1;
        // In hundredths of a second: about half a minute in all, with a rest on the last map.
        frame.delay = if written == drawings.len() {
            400
        } else {
            (3000 / drawings.len()).clamp(50, 120) as u16
        };
        encoder.write_frame(&frame)?;
        if encoder.get_ref().len() >= max_bytes {
            break;
        }
        shown = Some(pixmap);
    }
    Ok((encoder.into_inner()?, written))
}
