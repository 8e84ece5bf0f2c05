//! A log head, as someone copies it from a post.

use std::ops::RangeInclusive;

/// From 128 bits to the whole hash. A forger could search for a log that fits fewer.
const DIGITS: RangeInclusive<usize> = 32..=64;

/// The digits of a head, given alone or in the line that it was posted in.
pub(crate) fn read_head(pasted: &str) -> Result<String, String> {
    let pasted = pasted.to_lowercase();
    // The victory post has the seed before it.
    let line = pasted.rsplit("head").next().unwrap_or_default();
    let word = line.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    let digits = word.filter(|word| word.bytes().all(|byte| byte.is_ascii_hexdigit()));
    let digits = digits.ok_or("a head is the hex digits that follow \"Log head\" in a post")?;
    match digits.len() {
        length if DIGITS.contains(&length) => Ok(digits.to_owned()),
        length if length < *DIGITS.start() => Err(format!(
            "a head needs at least {} hex digits (128 bits) to prove anything, and this has \
             {length}. Copy all of it from the post",
            DIGITS.start()
        )),
        length => {
            Err(format!("a head has at most {} hex digits, and this has {length}", DIGITS.end()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::read_head;

    const HEAD: &str = "0123456789abcdef0123456789abcdef";

    #[test]
    fn a_head_is_read_as_it_was_copied() {
        for pasted in [
            HEAD.to_uppercase(),
            format!(" `{HEAD}`\n"),
            format!("-# Log head {HEAD}"),
            format!("| (Log head {HEAD})"),
            format!("The seed was {}.\nLog head {HEAD} • Today", "f".repeat(64)),
        ] {
            assert_eq!(read_head(&pasted).as_deref(), Ok(HEAD), "{pasted}");
        }
        assert_eq!(read_head(&HEAD.repeat(2)), Ok(HEAD.repeat(2)));
    }

    #[test]
    fn what_would_prove_nothing_is_refused() {
        for (pasted, why) in [
            (&HEAD[..31], "128 bits"),
            ("", "Log head"),
            (&format!("Seed hash {HEAD}"), "Log head"),
            (&HEAD.repeat(3), "at most 64"),
        ] {
            assert!(read_head(pasted).unwrap_err().contains(why), "{pasted}");
        }
    }
}
