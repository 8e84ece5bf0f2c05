//! Dice faces, and commands that can be tapped. Both need ids that a process may not have yet.
//!
//! Text is split with a placeholder for each, which counts as the longest that it can become. So a
//! post has the same parts in every process, and they fit whatever is then filled in.

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

/// The placeholders are noncharacters, which no text can bring in. This one stands after the backtick
/// that opens a command.
pub(super) const COMMAND: char = '\u{FDE9}';
const FACES: [char; 6] = ['\u{FDEA}', '\u{FDEB}', '\u{FDEC}', '\u{FDED}', '\u{FDEE}', '\u{FDEF}'];
/// The most digits in an id.
const ID_LENGTH: usize = 20;

/// A process runs one bot, and renders in places that have no hold of it.
static KNOWN: RwLock<Symbols> = RwLock::new(Symbols { faces: None, commands: BTreeMap::new() });

#[derive(Debug, Default)]
pub(super) struct Symbols {
    /// The ids of the emojis, from 1 to 6.
    pub faces: Option<[u64; 6]>,
    /// By the whole name, such as `gm close`.
    pub commands: BTreeMap<String, u64>,
}

pub(super) fn known() -> RwLockReadGuard<'static, Symbols> {
    KNOWN.read().unwrap_or_else(PoisonError::into_inner)
}

pub fn set_faces(ids: [u64; 6]) {
    KNOWN.write().unwrap_or_else(PoisonError::into_inner).faces = Some(ids);
}

pub fn set_commands(ids: BTreeMap<String, u64>) {
    KNOWN.write().unwrap_or_else(PoisonError::into_inner).commands = ids;
}

/// The name of a face's emoji.
pub fn face_name(roll: usize) -> String {
    format!("die{roll}")
}

/// The placeholder of a roll from 1 to 6.
pub(super) fn face(roll: u8) -> char {
    FACES[usize::from(roll) - 1]
}

pub(super) fn is_face(c: char) -> bool {
    (FACES[0]..=FACES[5]).contains(&c)
}

/// The most UTF-16 units that a character can become.
pub(super) fn units(c: char) -> usize {
    match c {
        COMMAND => "<:>".len() + ID_LENGTH,
        c if is_face(c) => "<:die1:>".len() + ID_LENGTH,
        c => c.len_utf16(),
    }
}

impl Symbols {
    /// Replaces every placeholder. Without its id a die is its number, and a command is code.
    pub fn fill(&self, text: &mut String) {
        if text.contains(COMMAND) {
            *text = self.with_commands(text);
        }
        for (index, face) in FACES.into_iter().enumerate() {
            if text.contains(face) {
                let shown = match self.faces {
                    Some(ids) => format!("<:{}:{}>", face_name(index + 1), ids[index]),
                    None => (index + 1).to_string(),
                };
                *text = text.replace(face, &shown);
            }
        }
    }

    fn with_commands(&self, text: &str) -> String {
        let mut stretches = text.split(COMMAND);
        let mut out = stretches.next().unwrap_or_default().to_owned();
        for stretch in stretches {
            let (code, after) = stretch.split_once('`').unwrap_or_default();
            match self.mention(code).filter(|_| out.ends_with('`')) {
                Some(mention) => {
                    out.pop();
                    out += &mention;
                    out += after;
                }
                None => out += stretch,
            }
        }
        out
    }

    /// The command that this code starts with, and then its options as code.
    fn mention(&self, code: &str) -> Option<String> {
        let line = code.strip_prefix('/')?;
        let ends = line.match_indices(' ').map(|(at, _)| at).chain([line.len()]);
        let (name, id) = ends.take(2).find_map(|end| self.commands.get_key_value(&line[..end]))?;
        Some(match line[name.len()..].strip_prefix(' ') {
            Some(options) => format!("</{name}:{id}> `{options}`"),
            None => format!("</{name}:{id}>"),
        })
    }
}

/// Text that has been filled in, in a form that is the same whichever ids were known.
pub(super) fn without_ids(text: &str) -> String {
    let mut stretches = text.split('<');
    let mut out = stretches.next().unwrap_or_default().to_owned();
    for stretch in stretches {
        match symbol_at(stretch) {
            Some((name, after)) => out.extend([name, after]),
            None => out.extend(["<", stretch]),
        }
    }
    // Discord turns an emoji that has been deleted into its name between colons.
    for roll in 1..=FACES.len() {
        let (name, number) = (face_name(roll), roll.to_string());
        out = out.replace(&format!(":{name}:"), &number);
    }
    out.replace('`', "")
}

/// What the emoji or the command at the start of `text` stands for, and all that follows it.
fn symbol_at(text: &str) -> Option<(&str, &str)> {
    let (inside, after) = text.split_once('>')?;
    let (name, _) = inside.rsplit_once(':').filter(|(_, id)| id.parse::<u64>().is_ok())?;
    let name = if name.starts_with('/') { name } else { name.strip_prefix(":die")? };
    Some((name, after))
}

#[cfg(test)]
mod tests {
    use super::super::markup::width;
    use super::super::{Embed, Part, limits, parts_with};
    use super::*;
    use crate::report::Message;
    use crate::rules::seam::Card;
    use crate::text::{block, bold, code, die, small, typed};

    fn symbols(id: u64) -> Symbols {
        let commands = ["gm close", "move"].map(|name| (name.to_owned(), id));
        Symbols { faces: Some([id; 6]), commands: commands.into() }
    }

    fn shown(text: &str, symbols: &Symbols) -> String {
        parts_with(&Message::text(text), symbols).remove(0).content
    }

    #[test]
    fn a_die_is_a_face_or_else_its_number() {
        let line = format!("{}+{}, {} or {}", die(1), die(6), bold(die(3)), die(7));
        assert_eq!(shown(&line, &symbols(9)), "<:die1:9>+<:die6:9>, **<:die3:9>** or 7");
        assert_eq!(shown(&line, &Symbols::default()), "1+6, **3** or 7");
        assert_eq!(shown(&format!("{}. A miss", die(2)), &Symbols::default()), r"2\. A miss");
    }

    #[test]
    fn only_a_whole_command_of_the_bots_own_can_be_tapped() {
        for (text, wanted) in [
            (code("/gm close"), "</gm close:9>"),
            (format!("Use {}.", code("/move to:Fuji Pass")), "Use </move:9> `to:Fuji Pass`."),
            (code("/gm"), "`/gm`"),
            (code("/gm closet"), "`/gm closet`"),
            (code(typed("/gm close")), "`/gm close`"),
            (typed("`\u{FDE9}/move` \u{FDEA}"), r"\`/move\`"),
            (block(code("/move")), "```\n/move\n```"),
        ] {
            assert_eq!(shown(&text, &symbols(9)), wanted);
        }
    }

    #[test]
    fn titles_and_footers_have_no_symbols() {
        let line = small(format!("{} {}", die(4), code("/move")));
        let card = Card::new(&line).field(&line, [line.clone()]).footer(&line);
        let embed = parts_with(&Message::card(card), &symbols(9)).remove(0).embeds.remove(0);
        assert_eq!([&embed.title, &embed.fields[0].name], ["4 `/move`"; 2]);
        assert_eq!(embed.fields[0].value, "-# <:die4:9> </move:9>");
        assert_eq!(embed.footer.unwrap().text, "4 /move");
    }

    #[test]
    fn a_post_is_split_alike_within_the_limits_and_is_known_in_any_form() {
        let unit = |n: usize| format!("{n}: {}{} {} ", die(n % 6 + 1), die(2), code("/move to:X"));
        let (long, lines) = (small((0..300).map(unit).collect::<String>()), (0..300).map(unit));
        let card = Card::note(&long).lines(lines).field("Dice", [die(5).repeat(400)]);
        let message = Message { text: long, ..Message::card(card) };
        let only_commands = Symbols { faces: None, ..symbols(7) };
        let forms = [symbols(u64::MAX), only_commands, Symbols::default()];
        let forms: [Vec<Part>; 3] = forms.map(|symbols| parts_with(&message, &symbols));
        for part in &forms[0] {
            assert!(width(&part.content) <= limits::CONTENT);
            assert!(part.embeds.iter().map(Embed::size).sum::<usize>() <= limits::EMBED_TEXT);
            for embed in &part.embeds {
                assert!(width(&embed.description) <= limits::DESCRIPTION);
                assert!(embed.fields.iter().all(|field| width(&field.value) <= limits::FIELD));
            }
        }
        for (ours, sent) in [(0, 1), (0, 2), (1, 2), (2, 0)].map(|(a, b)| (&forms[a], &forms[b])) {
            assert_eq!(ours.len(), sent.len());
            let is_same = |(ours, sent): (&Part, &Part)| ours.matches(&sent.content, &sent.embeds);
            assert!(ours.iter().zip(sent).all(is_same));
            assert!(!is_same((&ours[0], &sent[1])));
        }
    }
}
