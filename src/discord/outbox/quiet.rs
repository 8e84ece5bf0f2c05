//! Keeping a post from making a sound for those who are in their quiet hours.

use super::dm::Addressee;
use crate::discord::Bot;
use crate::discord::render::Part;
use crate::referee::QuietHours;
use crate::store::{self, people};

/// Has a part name those who are in their quiet hours without notifying them, and says whether that
/// leaves nobody for it to make a sound for. Its text stays as it is.
pub async fn hush(bot: &Bot, to: Option<&Addressee>, part: &mut Part) -> store::Result<bool> {
    let now = bot.now();
    let is_quiet = |hours: &str| QuietHours::stored(hours).is_some_and(|hours| hours.cover(now));
    if let Some(to) = to {
        return Ok(is_quiet(to.quiet_hours()));
    }
    if !part.has_pings() {
        return Ok(false);
    }
    let pinged: Vec<String> = part.pings.iter().map(u64::to_string).collect();
    let mut quiet = people::quiet_hours(&mut *bot.store().read().await?, &pinged).await?;
    quiet.retain(|(_, hours)| is_quiet(hours));
    part.pings.retain(|id| quiet.iter().all(|(person, _)| person.parse() != Ok(*id)));
    Ok(!part.has_pings())
}
