//! What a front end needs for the threads of scenes, and what it reports of them.

pub use crate::referee::campaign::scenes::{Hindrance, Scene};
use crate::referee::campaign::{Member, layout, load};
use crate::referee::failure::Failure;
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::referee::transaction::{CampaignTx, change, scenes};
use crate::report::Envelope;

/// Who is at a campaign's table, and its scenes.
pub struct Table {
    pub channel: String,
    /// If not, its threads are to be taken down.
    pub keeps_threads: bool,
    pub guests: Vec<Guest>,
    pub scenes: Vec<Scene>,
}

/// A member of the campaign.
pub struct Guest {
    pub member: u32,
    pub person: String,
    pub seat: Option<u16>,
    /// They are a GM who sees every secret.
    pub sees_all: bool,
    /// An imported file names them, and they have not acted since.
    pub is_only_imported: bool,
}

impl Guest {
    /// Whether they play in a scene, in the seat that they have now.
    pub fn is_in(&self, scene: &Scene) -> bool {
        let mut people = scene.people.iter();
        people.any(|(seat, member)| Some(seat.0) == self.seat && member.0 == self.member)
    }
}

/// `None` once the campaign is deleted.
pub async fn table(referee: &Referee, id: CampaignId) -> Result<Option<Table>, Failure> {
    let campaign = match load::on_worker(referee, id).await {
        Err(Failure::Gone) => return Ok(None),
        loaded => loaded?,
    };
    let guest = |member: &Member| Guest {
        member: member.id.0,
        person: member.person.0.clone(),
        seat: campaign.seat_of(member.id).map(|seat| seat.0),
        sees_all: campaign.sees_all(member.id),
        is_only_imported: member.muted,
    };
    Ok(Some(Table {
        keeps_threads: layout::has_private_places(&campaign),
        guests: campaign.members.iter().map(guest).collect(),
        channel: campaign.channel.0,
        scenes: campaign.state.scenes.all,
    }))
}

/// Sends a scene's post by DM to the hearers in its envelope, once however often it is called. With a
/// hindrance, the rest of the scene goes by DM too.
pub async fn relay(
    referee: &Referee,
    id: CampaignId,
    thread: u16,
    envelope: Envelope,
    hindrance: Option<Hindrance>,
) -> Result<(), Failure> {
    unless_gone(referee, id, move |tx| scenes::relay(tx, thread, &envelope, hindrance.as_ref()))
        .await
}

/// Queues a blank post for each open thread, so that who can read it is checked.
pub async fn check_threads(referee: &Referee, id: CampaignId) -> Result<(), Failure> {
    unless_gone(referee, id, scenes::check_threads).await
}

async fn unless_gone(
    referee: &Referee,
    id: CampaignId,
    work: impl Fn(&mut CampaignTx) + Send + Sync + 'static,
) -> Result<(), Failure> {
    let work = move |tx: &mut CampaignTx| {
        work(tx);
        Ok(())
    };
    match change::make(referee, id, work).await {
        Err(Failure::Gone) => Ok(()),
        outcome => outcome,
    }
}
