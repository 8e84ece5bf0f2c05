//! What front ends ask of the referee. Raw ids become typed ones here.

use std::collections::HashMap;

use super::campaign::{Alert, AlertKind, Campaign, Member, UserText, inherited, layout, load};
use super::commands::gm::edit;
use super::failure::{Failure, catch_panic};
use super::ids::{CampaignId, GuildId, MemberId};
use super::instance::Referee;
use super::jobs::alerts::Severity;
use super::jobs::closing::{self, Due};
use super::jobs::{alerts, thinking};
use super::pictures;
use super::present::{attachments, posts};
use super::protocol::{Incoming, Layout, Origin, Outage, Person, Reply, Request, Setting};
use super::serve::{autocomplete, queue};
use super::transaction::{CampaignTx, change, pings};
use crate::picture::Picture;
use crate::report::{Attachment, File, Message, Post};
use crate::rules::seam::{Command, Drawing, Game, Refusal, Seat, Viewer};
use crate::store::campaigns::{self, CampaignRow};
use crate::store::dms::Unsent;
use crate::store::posts::Address;
use crate::store::{Millis, Timed, people};
use crate::text::clean::Document;
use crate::text::{names, plain, words};

impl Referee {
    /// Answers a request, or gives `None` if it has acted before. Whatever it changes is durable by
    /// then.
    pub async fn handle(&self, request: Request) -> Option<Reply> {
        self.handle_as(request, std::convert::identity).await
    }

    /// The same in a front end's own shape, into which a receipt is put while the disk is at work.
    pub async fn handle_as<T: Send + 'static>(
        &self,
        request: Request,
        shape: fn(Reply) -> T,
    ) -> Option<T> {
        self.handle_in(Setting::default(), request, shape).await
    }

    /// The same for an edit, or for a request that was made in a thread.
    pub(crate) async fn handle_in<T: Send + 'static>(
        &self,
        setting: Setting,
        request: Request,
        shape: fn(Reply) -> T,
    ) -> Option<T> {
        queue::answer(self, Incoming::new(request, setting), shape).await
    }

    /// The names that fit `option` of a half-typed command, best first.
    pub async fn complete(
        &self,
        person: &Person,
        origin: &Origin,
        command: &Command,
        option: &str,
    ) -> Vec<String> {
        self.complete_in(Setting::default(), person, origin, command, option).await
    }

    /// The same in a thread.
    pub(crate) async fn complete_in(
        &self,
        setting: Setting,
        person: &Person,
        origin: &Origin,
        command: &Command,
        option: &str,
    ) -> Vec<String> {
        autocomplete::suggestions(self, setting, person, origin, command, option).await
    }

    /// Does what is due in these campaigns. One that fails is paused, and harms no other.
    pub async fn tick(&self, due: &[(i64, Vec<Outage>)]) -> Result<(), Failure> {
        let mut all = Vec::new();
        for (id, outages) in due {
            let (id, outages) = (CampaignId(*id), outages.clone());
            match load::guild_of(self, id).await {
                Err(Failure::Gone) => {}
                guild => all.push(Due { id, guild: guild?, outages, heard: self.now() }),
            }
        }
        closing::one_by_one(self, all).await
    }

    /// Has one computer player give its next order, and says whether one was awaited.
    pub async fn think(&self, id: i64) -> Result<bool, Failure> {
        thinking::think(self, CampaignId(id)).await
    }

    /// Tells the GMs of trouble with a delivery to `about`, once, and keeps it for their `/status`.
    pub(crate) async fn raise_alert(
        &self,
        campaign: i64,
        about: Address,
        alert: Alert,
    ) -> Result<(), Failure> {
        alerts::raise(self, CampaignId(campaign), about, alert, Severity::KeepRunning).await
    }

    /// Raises an alert and pauses the campaign.
    pub(crate) async fn pause_with_alert(
        &self,
        campaign: i64,
        about: Address,
        alert: Alert,
    ) -> Result<(), Failure> {
        alerts::raise(self, CampaignId(campaign), about, alert, Severity::Pause).await
    }

    /// Takes the alerts of a kind out of `/status`, so that they can be raised again.
    pub(crate) async fn withdraw_alerts(
        &self,
        campaign: i64,
        kind: &AlertKind,
    ) -> Result<(), Failure> {
        let kind = kind.clone();
        alerts::withdraw(self, CampaignId(campaign), move |alert| alert.kind == kind).await
    }

    /// Pings a member in the guild, once, for the questions in DMs that could not be sent.
    pub(crate) async fn ping_for(
        &self,
        campaign: i64,
        member: u32,
        unsent: Unsent,
    ) -> Result<(), Failure> {
        let ping = move |tx: &mut CampaignTx| {
            pings::for_unsent(tx, MemberId(member), unsent);
            Ok(())
        };
        change::make(self, CampaignId(campaign), ping).await
    }

    /// Makes the file for an attachment.
    pub async fn render(&self, attachment: &Attachment) -> Result<File, Failure> {
        self.render_for("", attachment).await
    }

    /// The same, out of one guild's share of the threads.
    pub(crate) async fn render_for(
        &self,
        guild: &str,
        attachment: &Attachment,
    ) -> Result<File, Failure> {
        let pool = match attachment {
            Attachment::File(file) => return Ok(file.clone()),
            Attachment::Drawing(_) | Attachment::Map { .. } => &self.pools().painting,
            Attachment::Animation { .. } | Attachment::Chronicle { .. } => &self.pools().archives,
        };
        let worker = pool.acquire(&GuildId(guild.to_owned())).await;
        let (own, attachment) = (self.clone(), attachment.clone());
        worker.run(async move { attachments::file(&own, attachment).await }).await
    }

    /// Paints a map that nobody is waiting for, on threads that leave room for receipts.
    pub(crate) async fn redraw_for(&self, guild: &str, map: Attachment) -> Result<File, Failure> {
        let (own, guild) = (self.clone(), GuildId(guild.to_owned()));
        self.pools().redrawing.run(&guild, async move { attachments::file(&own, map).await }).await
    }

    /// The uploaded pictures with these names, as far as they are still stored and come within
    /// `most_bytes`.
    pub(crate) async fn uploaded(
        &self,
        names: &[String],
        most_bytes: usize,
    ) -> Result<HashMap<String, Picture>, Failure> {
        Ok(pictures::load(&mut *self.store().read().await?, names, most_bytes).await?)
    }

    /// The map of a snapshot, for one viewer.
    pub async fn draw(
        &self,
        campaign: i64,
        snapshot: i64,
        viewer: Viewer,
    ) -> Result<Drawing, Failure> {
        let (own, campaign) = (self.clone(), self.open(campaign).await?);
        let guild = campaign.guild.clone();
        let draw = async move { attachments::draw(&own, &campaign, snapshot, viewer).await };
        self.pools().painting.run(&guild, draw).await
    }

    /// A post from the outbox, with people's words put back in. A version of a live message has only
    /// its own news, and one that only ends it may be blank.
    pub async fn open_post(&self, campaign: i64, json: &str) -> Result<Message, Failure> {
        Ok(self.finish_post(campaign, json).await?.whole())
    }

    /// A post with people's words, and with a player's card as it is now.
    pub(crate) async fn finish_post(&self, campaign: i64, json: &str) -> Result<Post, Failure> {
        let post = self.fill_post(campaign, json).await?;
        if post.card().is_none() {
            return Ok(post);
        }
        let (own, id) = (self.clone(), CampaignId(campaign));
        let finish = async move {
            let add = |campaign| catch_panic(|| Ok(posts::with_card(post.clone(), &campaign)));
            match load::open(&own, id).await.and_then(add) {
                outcome @ (Ok(_) | Err(Failure::Store(_))) => outcome,
                // Its news must not wait for ever behind a card that cannot be made.
                Err(failure) => {
                    own.note_crash(&failure);
                    Ok(post)
                }
            }
        };
        self.pools().painting.run(&load::guild_of(self, id).await?, finish).await
    }

    /// A post with people's words put back in.
    pub(crate) async fn fill_post(&self, campaign: i64, json: &str) -> Result<Post, Failure> {
        let open = |text: UserText, withheld| -> Result<Post, Failure> {
            Ok(serde_json::from_str(&text.fill_and_clean(json, Document::Post, &withheld)?)?)
        };
        if words::keys(json).next().is_none() {
            return open(UserText::new(&[], Vec::new()), Default::default());
        }
        let mut db = self.store().read().await?;
        let members: Vec<Member> =
            people::members(&mut db, campaign).await?.into_iter().map(Member::from).collect();
        let id = CampaignId(campaign);
        let text = UserText::fetch(&mut db, id, &members, &[json]).await?;
        open(text, inherited::withheld_from(&mut db, self.registry(), id, json).await?)
    }

    /// The rooms and roles that a campaign should have; `None` once it is deleted.
    pub async fn layout(&self, campaign: i64) -> Result<Option<Layout>, Failure> {
        match self.open(campaign).await {
            Err(Failure::Gone) => Ok(None),
            loaded => Ok(Some(layout::of(&loaded?))),
        }
    }

    /// A piece's field, as `/gm edit` names it. The piece `campaign` has `turn`, `winner` and
    /// `status`.
    pub async fn inspect(
        &self,
        campaign: i64,
        piece: &str,
        field: &str,
    ) -> Result<String, Failure> {
        let campaign = self.open(campaign).await?;
        let is_campaign = names::same(piece, "campaign");
        Ok(match field.to_lowercase().as_str() {
            "turn" if is_campaign => campaign.game.turn().to_string(),
            "winner" if is_campaign => campaign.winner(),
            "status" if is_campaign => campaign.state.status.name().to_owned(),
            _ => {
                let (piece, field) = edit::find_field(campaign.game.as_ref(), piece, field)?;
                plain(&campaign.game.field(piece.id, field).unwrap_or_default())
            }
        })
    }

    /// When the next of a campaign's windows closes, if its clock is running.
    pub async fn next_deadline(&self, campaign: i64) -> Result<Option<Millis>, Failure> {
        let campaign = self.open(campaign).await?;
        Ok(campaign.due().and(campaign.state.clocks.iter().map(|clock| clock.deadline).min()))
    }

    /// The id of a member, by their number.
    pub async fn person(&self, campaign: i64, member: u32) -> Result<Option<String>, Failure> {
        let campaign = self.open(campaign).await?;
        Ok(campaign.member(MemberId(member)).map(|member| member.person.0.clone()))
    }

    /// The whole game, and who holds which seat.
    pub async fn peek(
        &self,
        campaign: i64,
    ) -> Result<(Box<dyn Game>, Vec<(Seat, String)>), Failure> {
        let campaign = self.open(campaign).await?;
        let people = campaign
            .people()
            .filter_map(|(seat, member)| Some((seat, campaign.member(member)?.person.0.clone())));
        Ok((campaign.game.copy(), people.collect()))
    }

    /// Puts another state in a rehearsal's place, off the record, to compare what two states give
    /// away.
    pub async fn swap(&self, campaign: i64, game: &dyn Game) -> Result<(), Failure> {
        self.rehearsal()
            .ok_or_else(|| Refusal::not_now("Only a rehearsal's state can be swapped."))?;
        let mut tx = self.store().write().await?;
        let row = campaigns::load(&mut tx, campaign, true).await?.ok_or(Failure::Gone)?;
        campaigns::update(&mut tx, &CampaignRow { game: game.save()?, ..row }).await?;
        Ok(tx.commit().timed().await?)
    }

    async fn open(&self, id: i64) -> Result<Campaign, Failure> {
        load::on_worker(self, CampaignId(id)).await
    }
}
