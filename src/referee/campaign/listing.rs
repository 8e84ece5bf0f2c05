//! A person's campaigns, a line each. There may be many, so only one is in memory at a time.

use super::load;
use super::members::Membership;
use super::model::Campaign;
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, ChannelId, PersonId};
use crate::referee::instance::Referee;
use crate::text::names;

pub struct Listing {
    pub id: CampaignId,
    /// It differs from the names of the person's other campaigns.
    pub name: String,
    pub channel: ChannelId,
    /// The turn's title, once the war has started.
    pub turn: Option<String>,
    /// The title of the person's seat.
    pub seat: Option<String>,
    /// They have chosen it as the one that their DMs go to.
    pub chosen: bool,
}

/// The real campaigns that a person plays or runs, that have not ended and can be opened, the oldest
/// first.
pub async fn active_of<F: Future<Output = Result<Campaign, Failure>>>(
    referee: &Referee,
    person: &PersonId,
    open: impl Fn(CampaignId) -> F,
) -> Result<Vec<Listing>, Failure> {
    let memberships = Membership::all(&mut *referee.store().read().await?, person).await?;
    let mut all: Vec<Listing> = Vec::new();
    for Membership { campaign: id, chosen, .. } in
        memberships.into_iter().rev().filter(Membership::is_active)
    {
        let campaign = match open(id).await {
            Ok(campaign) => campaign,
            Err(Failure::Store(error)) => return Err(error.into()),
            Err(_) => continue,
        };
        let (mut name, mut nth) = (campaign.state.name.clone(), 1);
        while all.iter().any(|other| names::same(&other.name, &name)) {
            nth += 1;
            name = format!("{} ({nth})", campaign.state.name);
        }
        let seat = campaign.member_id(person).and_then(|member| campaign.seat_of(member));
        let seat = seat.map(|seat| campaign.title_of(seat));
        let turn = campaign.state.started.then(|| campaign.game.title());
        all.push(Listing { id, name, channel: campaign.channel, turn, seat, chosen });
    }
    Ok(all)
}

/// The same for a caller that is on a worker.
pub async fn of(referee: &Referee, person: &PersonId) -> Result<Vec<Listing>, Failure> {
    active_of(referee, person, |id| load::open(referee, id)).await
}
