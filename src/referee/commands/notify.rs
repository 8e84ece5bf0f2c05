//! `/notify`: how a person is called, and when they are not.

use chrono_tz::{TZ_VARIANTS, Tz};

use super::readings;
use super::row::Context;
use crate::referee::instance::Referee;
use crate::referee::present::buttons::{Action, Scope, buttons_where};
use crate::referee::present::paging::drop_down;
use crate::referee::protocol::Reply;
use crate::referee::request::{Handled, NotDone, ParsedRequest};
use crate::referee::timing::{QuietHours, Unclear};
use crate::report::{Message, Weight};
use crate::rules::seam::{Card, Command, Refusal};
use crate::store::dms::{self, Contact};
use crate::store::{Millis, Timed, people};
use crate::text::{bold, code, names, small, time_of_day};

/// Each with whether it is by DM.
const WAYS: [(&str, bool); 2] = [("DM", true), ("ping", false)];
const NONE: &str = "none";
const USUAL_HOURS: [&str; 7] = [
    "21:00-06:00",
    "22:00-07:00",
    "23:00-07:00",
    "23:00-08:00",
    "00:00-08:00",
    "01:00-09:00",
    "09:00-17:00",
];
/// From west to east, and as many as a menu holds.
#[rustfmt::skip]
const USUAL_ZONES: [&str; 25] = [
    "Pacific/Honolulu", "America/Anchorage", "America/Los_Angeles", "America/Denver",
    "America/Chicago", "America/Mexico_City", "America/New_York", "America/Halifax",
    "America/Sao_Paulo", "UTC", "Europe/London", "Europe/Berlin", "Europe/Athens",
    "Africa/Johannesburg", "Europe/Istanbul", "Asia/Dubai", "Asia/Karachi", "Asia/Kolkata",
    "Asia/Bangkok", "Asia/Singapore", "Asia/Tokyo", "Australia/Adelaide", "Australia/Brisbane",
    "Australia/Sydney", "Pacific/Auckland",
];

pub fn ways(_: &Context, _: &Command) -> Vec<String> {
    WAYS.map(|(name, _)| name.to_owned()).into()
}

/// What has been typed, if it is valid, and then some examples.
pub fn hours(_: &Context, command: &Command) -> Vec<String> {
    let typed = command.get("quiet").filter(|typed| QuietHours::parse(typed, Tz::UTC).is_ok());
    typed.into_iter().chain(USUAL_HOURS).chain([NONE]).map(str::to_owned).collect()
}

/// It leaves out `Etc/GMT+2` and the like, which lie on the other side of UTC from how they look.
pub fn zones(_: &Context, command: &Command) -> Vec<String> {
    let typed = command.get("zone").filter(|typed| QuietHours::zone(typed).is_ok());
    let all = TZ_VARIANTS.iter().map(|zone| zone.name()).filter(|name| !name.starts_with("Etc/"));
    typed.into_iter().chain(USUAL_ZONES).chain(all).map(str::to_owned).collect()
}

pub async fn notify(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    let (person, command) = (&request.caller.person.id, &request.command);
    let by_dm = command.get("by").map(|way| names::find("way", way, WAYS)).transpose()?;
    let sets_hours = command.get("quiet").or(command.get("zone")).is_some();
    let mut contact = dms::contact(&mut *referee.store().read().await?, person).await?;
    let mut text = String::new();
    if by_dm.is_some() || sets_hours {
        let hours = new_hours(command, QuietHours::stored(&contact.quiet_hours));
        let hours = hours.map_err(|unclear| readings::refuse(request, unclear))?;
        let hours = hours.map(QuietHours::to_stored).unwrap_or_default();
        let mut db = referee.store().write().await?;
        if let Some(by_dm) = by_dm {
            people::set_dms_off(&mut db, person, !by_dm).await?;
        }
        if sets_hours {
            people::set_quiet_hours(&mut db, person, &hours).await?;
        }
        contact = dms::contact(&mut db, person).await?;
        db.commit().timed().await?;
        text = "✅ Saved, for all your campaigns.".to_owned();
    }
    let message = Message { text, ..settings(&contact, referee.now()) };
    Ok(Handled::Reply(Reply { replaces: request.caller.pressed(), ..message.into() }))
}

/// Whatever the command leaves out stays as it was.
fn new_hours(command: &Command, old: Option<QuietHours>) -> Result<Option<QuietHours>, Unclear> {
    let hours = match command.get("quiet") {
        Some(typed) if [NONE, "off", "no", "never"].iter().any(|word| names::same(typed, word)) => {
            return Ok(None);
        }
        Some(typed) => Some(QuietHours::parse(typed, old.map_or(Tz::UTC, |old| old.zone))?),
        None => old,
    };
    let Some(zone) = command.get("zone").map(QuietHours::zone).transpose()? else {
        return Ok(hours);
    };
    let why =
        format!("A time zone is for quiet hours. Add them, as {}.", code("quiet:22:00-07:00"));
    hours.map(|hours| Some(hours.in_zone(zone))).ok_or_else(|| Refusal::not_now(why).into())
}

fn settings(contact: &Contact, now: Millis) -> Message {
    let way = match (contact.dms_off, contact.dm_held) {
        (0, 0) => format!("You are called {}, with your card.", bold("by DM")),
        (0, _) => format!(
            "Your DMs are closed, so you are called {} in your room. Allow DMs in the server's \
             Privacy Settings to get them again.",
            bold("by a ping")
        ),
        _ => format!(
            "You are called {} in your room or the campaign's channel, and get no DM. A secret \
             question, such as a duel's, brings no ping, so look in {} now and then.",
            bold("by a ping"),
            code("/orders")
        ),
    };
    let quiet = QuietHours::stored(&contact.quiet_hours);
    let mut card = Card::new("🔔 Your notifications").line(way);
    let choice = |option, value: &str| {
        Action::run(format!("notify {option}:{value}")).item(Scope::NONE, value, None)
    };
    let hours = USUAL_HOURS.into_iter().chain(quiet.map(|_| NONE));
    let mut rows = vec![drop_down("Quiet hours", hours.map(|it| choice("quiet", it)).collect())];
    if let Some(quiet) = quiet {
        let [from, to] = quiet.coming(now).map(|at| time_of_day(at / 1000));
        card = card
            .line(format!("Quiet hours: {}. All still arrives, with no sound.", bold(quiet)))
            .line(small(format!(
                "By your clock that is {from} to {to}. If that is wrong, pick your time zone. \
                 Deadlines do not wait for you."
            )));
        rows.push(drop_down("Time zone", USUAL_ZONES.map(|it| choice("zone", it)).into()));
    } else {
        card = card.line(format!("Quiet hours: {}.", bold(NONE)));
    }
    let buttons = [
        (
            contact.dms_off != 0 || contact.dm_held != 0,
            "notify by:DM",
            "Call me by DM",
            Weight::Quiet,
        ),
        (contact.dms_off == 0, "notify by:ping", "Ping me instead", Weight::Quiet),
    ];
    Message { rows, ..Message::card(card) }.with_buttons(buttons_where(Scope::NONE, &buttons))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_that_the_menus_offer_is_stored_as_it_is_named() {
        for (hours, zone) in USUAL_HOURS.into_iter().cycle().zip(USUAL_ZONES) {
            let command = Command::new("notify").with("quiet", hours).with("zone", zone);
            let set = new_hours(&command, None).unwrap().unwrap();
            assert_eq!(set.to_string(), format!("{hours} {zone}"));
        }
    }
}
