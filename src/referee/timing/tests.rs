use chrono::DateTime;
use chrono_tz::{TZ_VARIANTS, Tz};
use proptest::prelude::*;

use super::{DAY, Extension, QuietHours, Schedule, length};
use crate::property::config;
use crate::rules::seam::Length;
use crate::store::Millis;
use crate::text::plain;

fn at(time: &str) -> Millis {
    DateTime::parse_from_rfc3339(&format!("{time}:00Z")).unwrap().timestamp_millis()
}

fn shown(moment: Millis) -> String {
    DateTime::from_timestamp_millis(moment).unwrap().format("%a %d %H:%M").to_string()
}

fn closes<const N: usize>(pace: &str, from: &str) -> [String; N] {
    let (pace, mut now) = (Schedule::parse(pace).unwrap(), at(from));
    [(); N].map(|()| {
        now = pace.deadline(Length::Turn, now);
        shown(now)
    })
}

/// Each is a pace as the bot writes it, and ways to type it with `|` between them.
const PACES: &[(&str, &str)] = &[
    ("30m", "half an hour | half hour | 30 mins | thirty minutes | .5 hours a turn | ½ hour"),
    ("1h 30m", "1h30 | 1,5h | an hour and a half | one and a half hours | 1 hour and 30 minutes"),
    ("15m", "15 minutes a turn | a quarter of an hour | every 15 min | 15-minute turns"),
    ("12h", "twice a day | 2 turns per day | 2 a day | half a day | every 12h"),
    ("20h", "20h | twenty hours"),
    (
        "24h",
        "daily | a day | every day | once a day | one turn a day | one per day | twenty-four hours",
    ),
    ("2days", "two days | every other day | a couple of days | 48 hrs | every 2nd day"),
    ("7days", "a week | weekly | once a week | every week"),
    ("14days", "a fortnight | every other week"),
    ("daily 09:00 UTC", "daily 9 am | 9am | 9 A.M. daily | daily 9 | every morning at nine"),
    ("daily 12:00 UTC", "daily at noon | 12 noon | 12pm | midday"),
    ("daily 00:00 UTC", "midnight | daily 24:00 | 12 am | every night at 12"),
    (
        "daily 20:00 UTC",
        "20.00 | daily 20h | at 20h | daily 2000 hours | nightly at 8 | 24h at 8pm | 20:00Z",
    ),
    (
        "daily 20:30 Europe/Paris",
        "20h30 Paris | daily 20h30 France | 830pm paris | half past eight pm Paris | 20:30 CET (Paris)",
    ),
    ("daily 19:00 Europe/London", "7 p.m. London | 19:00 BST | UK time 7pm | 7pm GMT, London"),
    (
        "daily 19:00 Europe/London",
        "Turns close daily at 19:00 Europe/London | 7pm British Summer Time",
    ),
    ("daily 20:00 America/New_York", "8pm EST | 8pm EDT | 8 PM Eastern time | new york city 8pm"),
    ("daily 20:00 America/Chicago", "8pm CST | 8pm Central Standard Time"),
    ("daily 20:00 America/Los_Angeles", "8pm PST | 8pm PT | 8pm los angeles | 8pm San Francisco"),
    ("daily 20:00 America/Sao_Paulo", "20:00 São Paulo | 20h Rio de Janeiro"),
    ("daily 20:00 Australia/Sydney", "8pm AEST | 8pm Sydney, Australia"),
    ("daily 20:00 CET", "20:00 CET | 20:00 CEST | 20 Uhr MEZ | 8pm Central European Time"),
    ("daily 18:00 UTC+2", "18:00 GMT+2 | 18:00+02:00 | 6pm utc +2 | 18:00 +0200 | 18:00 Etc/GMT-2"),
    ("daily 18:00 UTC-5", "18:00 UTC-5 | UTC−5 6pm | 18:00 -05:00 | 6pm (GMT -5)"),
    ("daily 18:00 Asia/Kolkata", "18:00 UTC+5:30 | 18:00 GMT+5.5 | 6pm IST India"),
    ("weekdays 20:00 UTC", "weekdays at 8pm | Mon-Fri 20h | 8pm from Monday to Friday"),
    ("weekdays 20:00 UTC", "daily 8pm except weekends | 20:00, weekdays only | 8pm, weekends off"),
    ("weekdays 20:00 UTC", "every day but Saturday and Sunday at 8pm | every weekday at 20:00"),
    ("Mon, Wed, Fri 19:00 Europe/Berlin", "Mon, Wed and Fri 19:00 Berlin | Berlin 7pm mon/wed/fri"),
    ("Mon, Wed, Fri 19:00 UTC", "Mon-Wed-Fri 7pm | MWF 19:00 | 3 times a week: Mon Wed Fri 7pm"),
    ("Mon, Fri, Sat, Sun 19:00 UTC", "Fri-Mon 7pm | Mon and Fri-Sun 7pm"),
    ("Tue, Thu 19:00 UTC", "Tues & Thurs 7pm | Tu/Th 7pm | Tuesday 7pm and Thursday 7pm"),
    ("Sun 20:00 UTC", "Sundays 8pm | weekly on Sunday at 20:00 | Sunday evening at 8"),
    ("Sun 24:00 UTC", "Sunday at midnight"),
    ("Sun UTC", "every Sunday"),
    ("weekends UTC", "weekends | Sat and Sun"),
    ("weekdays UTC", "Mon-Fri | 24h weekdays only | business days"),
    ("every 12h weekdays UTC", "12 hours, weekdays only"),
    ("every 2days 20:00 UTC", "every other day at 8pm | 48h at 20:00"),
    ("every 14days Sun 20:00 UTC", "every other Sunday at 8pm"),
];

#[test]
fn a_pace_reads_the_same_however_it_is_typed() {
    let mut wrong = Vec::new();
    for (written, ways) in PACES {
        for typed in ways.split(" | ").chain([*written]) {
            let read = Schedule::parse(typed).map(|pace| pace.to_string());
            wrong.extend((read.as_deref() != Ok(*written)).then_some((typed, read)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_could_be_meant_in_several_ways_is_asked_about() {
    for (typed, readings) in [
        (
            "9pm AST",
            "daily 21:00 America/Halifax|daily 21:00 America/Puerto_Rico|daily 21:00 Asia/Riyadh",
        ),
        ("Sun 9pm IST", "Sun 21:00 Asia/Kolkata|Sun 21:00 Europe/Dublin|Sun 21:00 Asia/Jerusalem"),
        ("9pm Lond", "daily 21:00 Europe/London"),
        ("9pm new yrok", "daily 21:00 America/New_York"),
        ("9pm UTC-3:30", "daily 21:00 America/St_Johns"),
        ("20h30", "20h 30m|daily 20:30 UTC"),
        ("1:30", "1h 30m|daily 01:30 UTC"),
        ("12h weekdays", "every 12h weekdays UTC|weekdays 12:00 UTC"),
        ("Sundays at 8", "Sun 08:00 UTC|Sun 20:00 UTC"),
        ("48", "48m|48h"),
    ] {
        assert_eq!(Schedule::parse(typed).expect_err(typed).readings.join("|"), readings);
    }
}

#[test]
fn no_word_is_dropped() {
    for (typed, cause) in [
        ("daily 8pm my time", "\"my\""),
        ("daily 8pm unless it rains", "\"unless\""),
        ("daily from Monday 8pm", "\"from\""),
        ("daily 8pm except", "\"except\""),
        ("daily 25:00", "\"25:00\""),
        ("daily 13am", "\"13\""),
        ("3 weekdays", "\"3\""),
        ("8pm UTC+15", "offset"),
        ("8pm London Berlin", "two different time zones"),
        ("8am and 8pm", "more than one time"),
        ("daily 8-9pm", "more than one time"),
        ("2 days a week", "two different lengths"),
        ("24h London", "needs a time of day"),
        ("every evening", "needs an hour"),
        ("every 90m at 8pm", "whole days"),
        ("tomorrow 8pm", "one deadline"),
        ("weekends except Sat and Sun", "no day"),
        ("1-2 days", "must be like"),
        ("-2h", "must be like"),
        ("five weeks", "up to 30 days"),
    ] {
        let why = plain(&Schedule::parse(typed).expect_err(typed).refusal.to_string());
        assert!(why.contains(cause), "{typed}: {why}");
    }
}

#[test]
fn every_zone_is_stored_as_itself_and_shown_by_a_name_with_its_clock() {
    for zone in TZ_VARIANTS {
        let (pace, stored) = (Schedule::daily(3600, zone), format!("daily 01:00 {}", zone.name()));
        assert_eq!((Schedule::stored(&stored), String::from(pace)), (Ok(pace), stored));
        let typed = Schedule::parse(&pace.to_string()).unwrap();
        for now in ["2027-01-15T00:00", "2027-07-15T00:00"].map(at) {
            assert_eq!(
                typed.deadline(Length::Turn, now),
                pace.deadline(Length::Turn, now),
                "{zone}"
            );
        }
    }
    assert_eq!(QuietHours::stored("22:00-07:00 EST").unwrap().zone, Tz::EST);
}

#[test]
fn turns_close_on_the_set_days_by_the_local_clock() {
    let thursday = "2027-03-25T12:00";
    let cases = [
        ("weekdays 8pm London", ["Fri 26 20:00", "Mon 29 19:00", "Tue 30 19:00"]),
        ("Fri 9pm Los Angeles", ["Sat 27 04:00", "Sat 03 04:00", "Sat 10 04:00"]),
        ("Sunday midnight", ["Mon 29 00:00", "Mon 05 00:00", "Mon 12 00:00"]),
        ("Sun 1:30am London", ["Sun 28 01:30", "Sun 04 00:30", "Sun 11 00:30"]),
        ("weekdays", ["Fri 26 12:00", "Mon 29 12:00", "Tue 30 12:00"]),
        ("every 18h Mon-Fri", ["Fri 26 06:00", "Mon 29 00:00", "Mon 29 18:00"]),
        ("every other day 8pm London", ["Sat 27 20:00", "Mon 29 19:00", "Wed 31 19:00"]),
        ("every other Sunday 8pm", ["Sun 04 20:00", "Sun 18 20:00", "Sun 02 20:00"]),
    ];
    for (pace, wanted) in cases {
        assert_eq!(closes(pace, thursday), wanted, "{pace}");
    }
}

#[test]
fn short_windows_go_by_the_shortest_turn_and_a_war_by_the_mean() {
    for (typed, shortest, in_30_turns) in
        [("weekdays 8pm", 1, 42), ("MWF 8pm", 2, 70), ("Sun", 7, 210), ("2d", 2, 60)]
    {
        let pace = Schedule::parse(typed).unwrap();
        assert_eq!(pace.deadline(Length::Part(4), 0), i64::from(shortest * DAY) * 250, "{typed}");
        assert_eq!(pace.time_for(30), in_30_turns * u64::from(DAY), "{typed}");
    }
}

#[test]
fn a_pause_does_not_put_a_deadline_on_a_day_off() {
    let (deadline, now) = (at("2027-01-08T20:00"), at("2027-01-09T10:00"));
    for typed in ["weekdays 8pm", "weekdays"] {
        let moved = Schedule::parse(typed).unwrap().after_pause(deadline, 86_400_000, now);
        assert_eq!(shown(moved), "Mon 11 20:00");
    }
}

#[test]
fn an_extension_is_a_length_or_a_later_moment() {
    let (now, deadline) = (at("2027-01-04T12:00"), at("2027-01-04T19:00"));
    let moved = |typed: &str| {
        Extension::parse(typed, Some(Tz::Europe__Berlin)).ok()?.applied(deadline, now).map(shown)
    };
    for (ways, wanted) in [
        ("2h | +2h | by two more hours | another 2 hours | until 10pm | 22:00", "Mon 04 21:00"),
        ("tonight at 10 | to 4pm EST | 1h 60m", "Mon 04 21:00"),
        ("a day | tomorrow | until Tuesday | till tomorrow 8pm", "Tue 05 19:00"),
        ("until Friday noon London", "Fri 08 12:00"),
    ] {
        for typed in ways.split(" | ") {
            assert_eq!(moved(typed).as_deref(), Some(wanted), "{typed}");
        }
    }
    for typed in ["-2h", "2", "1:30", "until 9", "today 3pm", "2h on Friday", "Mon-Fri", "2h less"]
    {
        assert_eq!(moved(typed), None, "{typed}");
    }
    assert!(Extension::parse("until 9pm", None).is_err());
}

fn phrase() -> impl Strategy<Value = String> {
    let known = PACES.iter().flat_map(|(_, ways)| ways.split(' ')).map(str::to_owned);
    let word = prop_oneof![
        6 => prop::sample::select(known.collect::<Vec<_>>()),
        1 => "[-+]?[0-9]{1,11}([:.,h][0-9]{1,3})?",
        1 => r"\PC{1,3}",
    ];
    let words = prop::collection::vec((word, prop::sample::select(&[" ", " ", "", "-"][..])), 0..6);
    words.prop_map(|words| words.into_iter().map(|(word, gap)| word + gap).collect())
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn no_time_panics_and_what_is_taken_or_offered_reads_back(typed in phrase(), minutes in 0..600_000_i64) {
        let now = at("2027-01-01T00:00") + minutes * 60_000;
        match Schedule::parse(&typed) {
            Ok(pace) => {
                prop_assert_eq!(Schedule::stored(&String::from(pace)), Ok(pace));
                let lasts = pace.deadline(Length::Turn, now) - now;
                prop_assert!((5000..=i64::from(pace.longest() + DAY) * 1000).contains(&lasts));
            }
            Err(unclear) => {
                for reading in unclear.readings {
                    prop_assert!(Schedule::parse(&reading).is_ok(), "{reading}");
                }
            }
        }
        if let Ok(hours) = QuietHours::parse(&typed, Tz::UTC) {
            prop_assert_eq!(QuietHours::stored(&hours.to_stored()), Some(hours));
        }
        if let Ok(extension) = Extension::parse(&typed, Some(Tz::UTC)) {
            prop_assert!(extension.applied(now, now).is_none_or(|moved| moved > now));
        }
        let _ = (QuietHours::zone(&typed), length("wait", &typed));
    }
}
