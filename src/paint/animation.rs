//! A war's maps as one animated GIF.

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use resvg::tiny_skia::Pixmap;

use super::{PaintError, parse, render};
use crate::rules::seam::Drawing;

const MAX_BYTES: usize = 8 << 20;
const MAX_FRAMES: usize = 60;
const WIDTH: f32 = 930.0;
const HEIGHT: f32 = 1240.0;

/// An animation under 8 MiB. A long war is thinned evenly, keeping its first and last map.
pub fn gif(frames: &[Drawing]) -> Result<Vec<u8>, PaintError> {
    within(frames, MAX_BYTES)
}

/// An animation under `max_bytes`, with fewer and smaller frames if need be.
pub(super) fn within(frames: &[Drawing], max_bytes: usize) -> Result<Vec<u8>, PaintError> {
    if frames.is_empty() {
        return Err(PaintError::NoFrames);
    }
    let (mut count, mut zoom) = (frames.len().min(MAX_FRAMES), 1.0);
    while zoom > 0.01 {
        let kept: Vec<&Drawing> =
            (0..count).map(|i| &frames[i * (frames.len() - 1) / (count - 1).max(1)]).collect();
        let file = encode(&kept, zoom)?;
        if file.len() < max_bytes {
            return Ok(file);
        }
        // The number of frames and their area shrink by the same factor.
        let share = (0.85 * max_bytes as f32 / file.len() as f32).sqrt();
        count = ((count as f32 * share) as usize).max(2).min(count);
        zoom *= share.sqrt();
    }
    Err(PaintError::TooLarge)
}

fn encode(drawings: &[&Drawing], zoom: f32) -> Result<Vec<u8>, PaintError> {
    // Each is parsed again below, so that only one tree is in memory at a time.
    let (mut wide, mut high) = (1.0_f32, 1.0_f32);
    for drawing in drawings {
        let size = parse(drawing)?.size();
        (wide, high) = (wide.max(size.width()), high.max(size.height()));
    }
    let scale = (WIDTH / wide).min(HEIGHT / high).min(1.0) * zoom;
    let (width, height) =
        ((wide * scale).round().max(1.0) as u16, (high * scale).round().max(1.0) as u16);

    let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown: Option<Pixmap> = None;
    for (index, drawing) in drawings.iter().enumerate() {
        let pixmap = render(&parse(drawing)?, scale, width.into(), height.into())?;
        let (palette, pixels) = changes(&pixmap, shown.as_ref());
        let mut frame = Frame::from_palette_pixels(width, height, pixels, palette, Some(UNCHANGED));
        frame.dispose = DisposalMethod::Keep;
        // In hundredths of a second: about half a minute in all, with a rest on the last map.
        frame.delay = if index + 1 == drawings.len() {
            400
        } else {
            (3000 / drawings.len()).clamp(50, 120) as u16
        };
        encoder.write_frame(&frame)?;
        shown = Some(pixmap);
    }
    Ok(encoder.into_inner()?)
}

/// The transparent index, through which the frame before shows.
const UNCHANGED: u8 = 255;

/// The palette and pixels of what differs from the frame before. A map is a few flat colours and
/// their blends, so its commonest colours serve better than a photograph's quantizer, and far more
/// quickly.
fn changes(pixmap: &Pixmap, before: Option<&Pixmap>) -> (Vec<u8>, Vec<u8>) {
    let (now, _) = pixmap.data().as_chunks::<4>();
    let (before, _) = before.map(Pixmap::data).unwrap_or_default().as_chunks::<4>();
    let bin = |[r, g, b, _]: [u8; 4]| {
        usize::from(r >> 3) << 10 | usize::from(g >> 3) << 5 | usize::from(b >> 3)
    };
    let changed: Vec<usize> =
        (0..now.len()).filter(|at| before.get(*at) != Some(&now[*at])).collect();

    // Each bin's count, and by majority vote its usual colour, so that flat colours stay exact.
    let mut bins = vec![(0_u32, 0_u32, [0_u8; 4]); 1 << 15];
    for &at in &changed {
        let (count, lead, colour) = &mut bins[bin(now[at])];
        if *lead == 0 {
            *colour = now[at];
        }
        *lead = if *colour == now[at] { *lead + 1 } else { *lead - 1 };
        *count += 1;
    }
    let used: Vec<usize> = (0..bins.len()).filter(|bin| bins[*bin].0 > 0).collect();

    // Each new entry is the colour that is worst served so far, weighed by how much of it there is.
    let mut palette = vec![0; 3 * 256];
    let mut nearest = vec![(1_u64 << 20, UNCHANGED); bins.len()];
    for entry in 0..UNCHANGED {
        let Some(&worst) =
            used.iter().max_by_key(|bin| nearest[**bin].0 * u64::from(bins[**bin].0))
        else {
            break;
        };
        let chosen = bins[worst].2;
        palette[3 * usize::from(entry)..][..3].copy_from_slice(&chosen[..3]);
        for &bin in &used {
            let gap =
                |channel: usize| u64::from(chosen[channel].abs_diff(bins[bin].2[channel])).pow(2);
            nearest[bin] = nearest[bin].min((gap(0) + gap(1) + gap(2), entry));
        }
    }
    let mut pixels = vec![UNCHANGED; now.len()];
    changed.into_iter().for_each(|at| pixels[at] = nearest[bin(now[at])].1);
    (palette, pixels)
}
