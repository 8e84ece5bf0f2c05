//! A game's state as a patch on the campaign's first one. Most of a state is its scenario, and
//! never changes.
//!
//! This is a stored format: a JSON list of texts, and of `[start, length]` ranges of the first
//! state's bytes.

use serde::Serialize;
use serde_json::Value;

/// A shorter range would save nothing.
const BLOCK: usize = 16;

#[derive(Serialize)]
#[serde(untagged)]
enum Piece<'a> {
    Range(usize, usize),
    Text(&'a str),
}

/// A campaign's first state, with a way to find each of its blocks.
pub struct Base<'a> {
    text: &'a str,
    starts: Vec<u32>,
}

impl<'a> Base<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut starts = vec![0; (2 * text.len() / BLOCK).next_power_of_two()];
        let size = starts.len();
        for (index, block) in text.as_bytes().as_chunks().0.iter().enumerate().rev() {
            starts[slot(block, size)] = (index * BLOCK) as u32;
        }
        Self { text, starts }
    }

    /// What to store for a state: a patch, unless that would be no shorter.
    pub fn pack(&self, state: &str) -> String {
        let (old, new) = (self.text.as_bytes(), state.as_bytes());
        // `new[..done]` is in `pieces`, and the last range ended at `old[last]`.
        let (mut pieces, mut done, mut last, mut at) = (Vec::new(), 0, 0, 0);
        while let Some(block) = new[at..].first_chunk() {
            // JSON repeats itself, so the likeliest place is tried first: that of a change which
            // kept its length.
            let mut places =
                [last + at - done, self.starts[slot(block, self.starts.len())] as usize]
                    .into_iter();
            let found =
                places.find(|from| old.get(*from..).is_some_and(|rest| rest.starts_with(block)));
            let Some(from) = found else {
                at += 1;
                continue;
            };
            let before = old[..from]
                .iter()
                .rev()
                .zip(new[done..at].iter().rev())
                .take_while(|(a, b)| a == b)
                .count();
            let start = state.ceil_char_boundary(at - before);
            let end = state.floor_char_boundary(at + shared_length(&old[from..], &new[at..]));
            pieces.extend((done < start).then(|| Piece::Text(&state[done..start])));
            pieces.push(Piece::Range(from + start - at, end - start));
            (last, done, at) = (from + end - at, end, end);
        }
        pieces.push(Piece::Text(&state[done..]));
        let patch = serde_json::to_string(&pieces).ok();
        patch
            .filter(|patch| patch.len() < state.len() || state.starts_with('['))
            .unwrap_or_else(|| state.to_owned())
    }
}

/// Applies a stored patch to `base`. Anything that is not a valid patch is returned unchanged, for
/// the rule set to read or refuse.
pub fn unpack(stored: String, base: &str) -> String {
    let number = |value: &Value| usize::try_from(value.as_u64()?).ok();
    let patched = || {
        let mut state = String::with_capacity(base.len() + stored.len());
        // Not as `Piece`: serde reads an untagged enum by failing at each other variant, which is
        // slow.
        for piece in &serde_json::from_str::<Vec<Value>>(&stored).ok()? {
            state += piece
                .as_str()
                .or_else(|| base.get(number(&piece[0])?..)?.get(..number(&piece[1])?))?;
        }
        Some(state)
    };
    stored.starts_with('[').then(patched).flatten().unwrap_or(stored)
}

/// `size` is a power of two.
fn slot(block: &[u8; BLOCK], size: usize) -> usize {
    const GOLDEN: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    u128::from_le_bytes(*block).wrapping_mul(GOLDEN).unbounded_shr(u128::BITS - size.ilog2())
        as usize
}

fn shared_length(a: &[u8], b: &[u8]) -> usize {
    let whole = a
        .as_chunks::<BLOCK>()
        .0
        .iter()
        .zip(b.as_chunks::<BLOCK>().0)
        .take_while(|(a, b)| a == b)
        .count()
        * BLOCK;
    whole + a[whole..].iter().zip(&b[whole..]).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::FastRng;

    #[test]
    fn any_state_comes_back_from_any_base() {
        // Some of these characters share their first bytes, and some their last.
        let bits = [
            "[",
            "{\"body\":7,\"gold\":0}",
            "\"",
            "\\",
            "é",
            "è",
            "ũ",
            "戦",
            "戧",
            "🎌",
            "null,null,null",
            "1",
        ];
        let mut rng = FastRng::new(1);
        for round in 0..2000 {
            let mut parts: Vec<&str> =
                (0..round % 90).filter_map(|_| rng.choose(&bits).copied()).collect();
            let base = parts.concat();
            for part in &mut parts {
                if rng.chance(0.1) {
                    *part =
                        rng.choose(&bits).filter(|_| round % 3 > 0).copied().unwrap_or_default();
                }
            }
            let state = parts.concat();
            assert_eq!(unpack(Base::new(&base).pack(&state), &base), state);
        }
    }

    #[test]
    fn a_small_change_is_stored_small() {
        let base: String = (0..500).map(|id| format!("{{\"id\":{id},\"body\":7}}")).collect();
        let state = base.replace("\"id\":20,\"body\":7", "\"id\":20,\"body\":12");
        assert!(Base::new(&base).pack(&state).len() < 80);
    }

    #[test]
    fn the_stored_form_is_fixed_and_a_damaged_one_is_left_as_it_is() {
        assert_eq!(unpack(r#"[[0,8],"12",[9,1]]"#.into(), r#"{"body":7}"#), r#"{"body":12}"#);
        for stored in ["{}", "[[0,99]]", "[[1,1]]", "[[18446744073709551615,2]]", "["] {
            assert_eq!(unpack(stored.into(), "戦"), stored);
        }
    }
}
