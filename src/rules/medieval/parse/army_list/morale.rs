//! A unit's grade and quality, which a list may give in words, in letters or as a morale value (M5).

use super::cells::whole_number;
use crate::rules::kit::named::Named;
use crate::rules::medieval::state::{Grade, Quality, morale_value};
use crate::text::names::fold;

const LABELS: [&str; 7] = ["mv", "morale", "value", "mg", "grade", "tq", "quality"];

/// All that has been said of a unit's morale.
#[derive(Clone, Default)]
pub struct Said {
    grades: Vec<Grade>,
    qualities: Vec<Quality>,
    values: Vec<u8>,
}

/// Reads "Trained", "TR/E", "elite knights (18)" or "MV 15".
pub fn read(cell: &str) -> Option<Said> {
    let mut said = Said::default();
    let words = fold(cell);
    let mut words = words.split(' ').filter(|word| !LABELS.contains(word)).peekable();
    (said.add(cell) || (words.peek().is_some() && words.all(|word| said.add(word)))).then_some(said)
}

/// Whether a cell is about morale wherever it stands: a bare number may be stands or a cost, and
/// "El" the start of a commander's name.
pub fn is_plain(cell: &str) -> bool {
    let words = fold(cell);
    let is_labelled = words.split(' ').any(|word| LABELS.contains(&word));
    let is_whole = |word: &str| {
        let grades = Grade::ALL.iter().flat_map(|it| it.spellings());
        grades.chain(Quality::ALL.iter().flat_map(|it| it.spellings())).any(|it| *it == word)
    };
    let is_code = ["KN", "TR", "UT", "UN"].contains(&cell);
    (is_labelled || is_code || words.split(' ').any(is_whole)) && read(cell).is_some()
}

impl Said {
    fn add(&mut self, word: &str) -> bool {
        let spelt = match fold(word).as_str() {
            "ut" => "untrained",
            "pr" => "poor",
            _ => word,
        };
        if let Some(value) = whole_number(word) {
            self.values.push(value);
        } else if let Ok(grade) = Grade::parse(spelt) {
            self.grades.push(grade);
        } else if let Ok(quality) = Quality::parse(spelt) {
            self.qualities.push(quality);
        } else {
            return false;
        }
        true
    }

    pub fn and(mut self, more: Self) -> Self {
        self.grades.extend(more.grades);
        self.qualities.extend(more.qualities);
        self.values.extend(more.values);
        self
    }

    /// The grade and quality that fit all of it. What it leaves open is as usual.
    pub fn settle(&self, usual: Grade) -> Option<(Grade, Quality)> {
        let all = Grade::ALL.iter().flat_map(|grade| Quality::ALL.iter().map(|it| (*grade, *it)));
        let mut fitting: Vec<_> = all
            .filter(|(grade, quality)| {
                self.grades.iter().all(|it| it == grade)
                    && self.qualities.iter().all(|it| it == quality)
                    && self.values.iter().all(|it| *it == morale_value(*grade, *quality))
            })
            .collect();
        if fitting.iter().any(|(grade, _)| *grade == usual) {
            fitting.retain(|(grade, _)| *grade == usual);
        }
        match fitting[..] {
            [only] => Some(only),
            _ if !self.values.is_empty() => None,
            _ => fitting.into_iter().find(|(_, quality)| *quality == Quality::Average),
        }
    }
}
