//! Which campaign a request means.

use super::action::Action;
use super::campaign::{Campaign, GM_FLAG, SEATED_FLAG};
use super::verbs::Ask;
use super::{Failure, Origin, Referee, Reply};
use crate::report::{Button, Weight};
use crate::rules::seam::{Refusal, Who};
use crate::store::people::{self, Membership};
use crate::store::{Connection, campaigns};
use crate::text::code;

impl Referee {
    /// The campaign's id, or a reply that says how to name one.
    pub(super) async fn locate(
        &self,
        db: &mut Connection,
        ask: &Ask<'_>,
    ) -> Result<Result<i64, Reply>, Failure> {
        if let Some(id) = ask.campaign {
            return Ok(Ok(id));
        }
        if let Origin::Channel(channel) = &ask.request.origin {
            let (create, list) = (code("/campaign create"), code("/campaign list"));
            let none = format!(
                "This channel has no campaign. Start one with {create}, or find one with {list}."
            );
            return Ok(campaigns::in_channel(db, &channel.id)
                .await?
                .ok_or_else(|| Refusal::not_now(none).into()));
        }
        let all = people::memberships(db, &ask.request.person.id).await?;
        let fitting = if ask.who() == Who::Gm { GM_FLAG } else { SEATED_FLAG };
        let live = |flags: i64| -> Vec<&Membership> {
            all.iter().filter(|one| one.status != "ended" && one.flags & flags != 0).collect()
        };
        // A choice holds even where the command does not fit it: an order must never go to another
        // war.
        let any = live(SEATED_FLAG | GM_FLAG);
        if let Some(chosen) = any.iter().find(|one| one.campaign == one.chosen) {
            return Ok(Ok(chosen.campaign));
        }
        let candidates = Some(live(fitting)).filter(|fit| !fit.is_empty()).unwrap_or(any);
        Ok(match candidates[..] {
            [only] => Ok(only.campaign),
            [] => all.iter().find(|one| one.flags & (SEATED_FLAG | GM_FLAG) != 0).map(|one| one.campaign).ok_or_else(
                || {
                    let (join, help) = (code("/join"), code("/help"));
                    Refusal::not_now(format!(
                        "You are in no campaign yet. Use {join} in a campaign's channel, or see {help}."
                    ))
                    .into()
                },
            ),
            _ => {
                let ids: Vec<i64> = candidates.iter().map(|one| one.campaign).collect();
                let why = "You are in several campaigns, so that was not taken. Pick the one that your DMs mean, and send it again.";
                let mut reply = Reply::from(Refusal::not_now(why));
                reply.message = reply.message.with_buttons(self.use_buttons(db, &ids).await?);
                Err(reply)
            }
        })
    }

    pub(super) async fn use_buttons(
        &self,
        db: &mut Connection,
        ids: &[i64],
    ) -> Result<Vec<Button>, Failure> {
        let button = |campaign: Campaign| {
            Action::run("campaign use").button(campaign.id, campaign.desk.name, Weight::Main)
        };
        Ok(self.load_all(db, ids).await?.into_iter().map(button).collect())
    }

    /// Those of these campaigns that can be opened, with names that tell them apart.
    pub(super) async fn load_all(
        &self,
        db: &mut Connection,
        ids: &[i64],
    ) -> Result<Vec<Campaign>, Failure> {
        let mut all: Vec<Campaign> = Vec::new();
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        for id in ids {
            match Campaign::load(db, self.registry(), id, false).await {
                Ok(mut campaign) => {
                    let name = campaign.desk.name.clone();
                    for nth in 2.. {
                        if all.iter().all(|other| {
                            !crate::text::names::same(&other.desk.name, &campaign.desk.name)
                        }) {
                            break;
                        }
                        campaign.desk.name = format!("{name} ({nth})");
                    }
                    all.push(campaign);
                }
                Err(Failure::Store(error)) => return Err(error.into()),
                Err(_) => {}
            }
        }
        Ok(all)
    }

    /// The campaigns that have not ended in which a person plays or is GM.
    pub(super) async fn own_campaigns(
        &self,
        db: &mut Connection,
        person: &str,
    ) -> Result<Vec<Campaign>, Failure> {
        let all = people::memberships(db, person).await?.into_iter();
        let live =
            all.filter(|one| one.status != "ended" && one.flags & (SEATED_FLAG | GM_FLAG) != 0);
        let ids: Vec<i64> = live.map(|one| one.campaign).collect();
        self.load_all(db, &ids).await
    }
}
