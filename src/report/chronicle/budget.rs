//! Sharing a page's bytes among its turns.

/// The largest allowance such that all sizes, each cut to it, fit in `room`.
pub fn allowance(mut sizes: Vec<usize>, mut room: usize) -> usize {
    sizes.sort_unstable();
    for (done, size) in sizes.iter().enumerate() {
        let share = room / (sizes.len() - done);
        if *size > share {
            return share;
        }
        room -= size;
    }
    usize::MAX
}

/// The positions of as many sizes as fit in `room`, evenly spaced, with the last and then the first
/// among them.
pub fn thinned(sizes: &[usize], room: usize) -> Vec<usize> {
    let spaced = |count: usize| {
        (0..count)
            .rev()
            .map(move |i| (sizes.len() - 1) - i * (sizes.len() - 1) / (count - 1).max(1))
    };
    let fits = |count: &usize| spaced(*count).map(|at| sizes[at]).sum::<usize>() <= room;
    (1..=sizes.len()).rev().find(fits).map(|count| spaced(count).collect()).unwrap_or_default()
}
