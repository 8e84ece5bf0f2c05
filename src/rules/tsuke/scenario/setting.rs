//! A scenario's own names for the sides, the titles and the classes.

use super::file::{File, SideEntry, Text};
use crate::rules::kit::named::Named;
use crate::rules::kit::scenario::{Checker, NameRule};
use crate::rules::tsuke::state::{Class, Renamed, Setting, SideLook, Team, Title};
use crate::rules::tsuke::text::scenario as errors;
use crate::text::names;

const SIDE: NameRule = NameRule { what: "side", max_chars: 30, reserved: &["none", "contested"] };
const TITLE: NameRule = NameRule { what: "title", max_chars: 30, reserved: &[] };
const RETAINER: NameRule = NameRule { what: "retainer", max_chars: 40, reserved: &[] };
/// Of retainers' names, and of lines of weather.
const MAX_LISTED: usize = 100;

pub fn read(checker: &mut Checker, file: &File) -> Setting {
    let entries = [&file.sides.prince, &file.sides.lord];
    let mut setting = Setting { sides: entries.map(|it| side(checker, it)), ..Setting::default() };
    let [first, second] =
        Team::BOTH.map(|team| setting.sides[team.index()].name.as_deref().unwrap_or(team.name()));
    let written = entries.iter().rev().find_map(|it| it.name.as_ref().or(it.title.as_ref()));
    if let Some(at) = written.filter(|_| names::same(first, second)) {
        checker.error(at, errors::same_sides(first));
    }
    for (key, written) in &file.titles {
        retitle(checker, &mut setting, key, written);
    }
    if checker.count(("retainers", "retainers"), file.retainers.len(), 0..=MAX_LISTED) {
        checker.index(RETAINER, &file.retainers);
    }
    checker.count(("weather", errors::WEATHER), file.weather.len(), 0..=MAX_LISTED);
    setting.retainers = file.retainers.iter().map(|it| it.get_ref().trim().to_owned()).collect();
    setting.weather = file.weather.iter().map(|line| line.trim().to_owned()).collect();
    setting
}

fn name(checker: &mut Checker, rule: NameRule, written: &Text) -> String {
    let name = written.get_ref().trim();
    checker.name(rule, written, name);
    name.to_owned()
}

/// Sentences bring their own article.
fn title(checker: &mut Checker, rule: NameRule, written: &Text) -> String {
    crate::rules::tsuke::text::without_article(&name(checker, rule, written)).to_owned()
}

fn side(checker: &mut Checker, entry: &SideEntry) -> SideLook {
    let title = entry.title.as_ref().map(|written| title(checker, SIDE, written));
    let name = entry.name.as_ref().map(|written| name(checker, SIDE, written));
    let colour = entry.colour.as_ref().and_then(|written| {
        let digits = written.get_ref().trim().strip_prefix('#');
        let bytes = digits.and_then(|digits| <[u8; 3]>::try_from(hex::decode(digits).ok()?).ok());
        if bytes.is_none() {
            checker.error(written, errors::BAD_COLOUR);
        }
        bytes.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]))
    });
    SideLook { name: name.or_else(|| title.clone()), title, colour }
}

fn retitle(checker: &mut Checker, setting: &mut Setting, key: &str, written: &Text) {
    let name = title(checker, TITLE, written);
    if let Some(&of) = Title::ALL.iter().find(|title| title.name() == key) {
        setting.titles.push(Renamed { of, name });
    } else if let Some(&of) = Class::ALL.iter().find(|class| class.name() == key) {
        if setting.classes.iter().any(|other| names::same(&other.name, &name)) {
            checker.error(written, errors::same_classes(&name));
        }
        setting.classes.push(Renamed { of, name });
    } else {
        checker.error(written, errors::unknown_title(key));
    }
}
