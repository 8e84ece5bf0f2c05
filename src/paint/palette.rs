//! Bringing a picture down to 255 colours.

use resvg::tiny_skia::Pixmap;

/// The transparent index, through which the frame before shows.
pub const UNCHANGED: u8 = 255;

/// The palette and pixels of what differs from the frame before. A map is a few flat colours and
/// their blends, so its commonest colours serve better than a photograph's quantizer, and far more
/// quickly.
pub fn changes(pixmap: &Pixmap, before: Option<&Pixmap>) -> (Vec<u8>, Vec<u8>) {
    let (now, _) = pixmap.data().as_chunks::<4>();
    let (before, _) = before.map(Pixmap::data).unwrap_or_default().as_chunks::<4>();
    let bin = |[r, g, b, _]: [u8; 4]| {
        usize::from(r >> 3) << 10 | usize::from(g >> 3) << 5 | usize::from(b >> 3)
    };
    let changed = || (0..now.len()).filter(|at| before.get(*at) != Some(&now[*at]));

    // Each bin's count, and by majority vote its usual colour, so that flat colours stay exact.
    let mut bins = vec![(0_u32, 0_u32, [0_u8; 4]); 1 << 15];
    for at in changed() {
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
    changed().for_each(|at| pixels[at] = nearest[bin(now[at])].1);
    (palette, pixels)
}
