//! What the referee does with nobody asking: computer players, and word of trouble.

use std::time::{Duration, Instant};

use super::campaign::{Campaign, Phrasebook, Sitting, Status};
use super::closing::guarded;
use super::{Failure, Layout, Referee, Reply, verbs};
use crate::ledger::{Act, digest};
use crate::report::Message;
use crate::rules::computer::{Effort, MAX_ORDERS};
use crate::rules::dice::FastRng;
use crate::rules::seam::{Actor, Audience, Card, Tone, Viewer};
use crate::store::posts::Address;
use crate::store::{Timed, people};
use crate::text::bold;

const SEARCH_SAMPLES: u32 = 32;
const MAX_THINKING_TIME: Duration = Duration::from_millis(500);
const MAX_ALERTS: usize = 5;

impl Referee {
    /// Has one computer player give its next order. False if none is awaited.
    pub async fn think(&self, id: i64) -> Result<bool, Failure> {
        match self.think_once(id).await {
            Err(Failure::Gone) => Ok(false),
            Err(failure) if !matches!(failure, Failure::Store(_)) => {
                let mut tx = self.store().write().await?;
                self.halt(&mut tx, id, &failure).await?;
                tx.commit().timed().await?;
                self.wake();
                Ok(false)
            }
            other => other,
        }
    }

    async fn think_once(&self, id: i64) -> Result<bool, Failure> {
        let permit = self.0.thinkers.acquire().await;
        let campaign =
            Campaign::load(&mut *self.store().read().await?, self.registry(), id, false).await?;
        let Some((window, seat, strength)) = campaign.awaited_computer() else { return Ok(false) };
        let desk = &campaign.desk;
        let seed =
            digest(&format!("{}|computer|{}|{}", desk.cup.seed, desk.counts.entries, seat.0));
        let mut rng = FastRng::new(u64::from_str_radix(&seed[..16], 16).unwrap_or_default());
        // A rehearsal has no time limit, so that a script always plays alike.
        let budget = MAX_THINKING_TIME.min(Duration::from_secs(desk.pace.seconds().into()) / 100);
        let until = self.rehearsal().is_none().then(|| Instant::now() + budget);
        let (sight, choice) = tokio::task::spawn_blocking(move || {
            let sight = campaign.game.sight(Viewer::Seat(seat));
            let time_is_up = || until.is_some_and(|until| Instant::now() >= until);
            let choice = sight.think(
                seat,
                strength,
                Effort { samples: SEARCH_SAMPLES, time_is_up: &time_is_up },
                &mut rng,
            );
            (sight, choice)
        })
        .await?;
        drop(permit);

        let mut tx = self.store().write().await?;
        let campaign = Campaign::load(&mut tx, self.registry(), id, true).await?;
        let sealed = guarded(|| {
            let still_awaited = campaign
                .awaited_computer()
                .is_some_and(|(now, whom, _)| (now.id, whom) == (window.id, seat));
            if !still_awaited || !campaign.game.sight(Viewer::Seat(seat)).same_as(sight.as_ref()) {
                return Ok(None);
            }
            // While a short window is open, "nothing to order" may only mean "not yet".
            let interrupted = window.is_turn() && campaign.desk.clocks.len() > 1;
            let mut sitting = Sitting::new(campaign, self.now(), self.rig());
            let Some(clock) = sitting.campaign.clock_mut(&window) else { return Ok(None) };
            let given = std::mem::take(&mut clock.computer_orders);
            match choice.filter(|_| given < MAX_ORDERS) {
                Some(choice) => {
                    clock.computer_orders = given + 1;
                    verbs::give(&mut sitting, Actor::Seat(seat), sight.as_ref(), choice)?;
                }
                None if interrupted => clock.resting.push(seat),
                None => {
                    clock.ready.push(seat);
                    if window.is_turn() {
                        sitting.act(Act::Ready { seat })?;
                    }
                }
            }
            sitting.seal().map(Some)
        })?;
        if let Some((sealed, _)) = sealed {
            self.write(tx, &sealed, || ()).await?;
        }
        Ok(true)
    }

    /// Tells the GMs of trouble with a delivery, once, and keeps it for their `/status`.
    pub async fn alert(
        &self,
        id: i64,
        about: Address,
        line: String,
        pause: bool,
    ) -> Result<(), Failure> {
        let mut tx = self.store().write().await?;
        let campaign = Campaign::load(&mut tx, self.registry(), id, true).await?;
        let mut sitting = Sitting::new(campaign, self.now(), self.rig());
        let line = match about {
            Address::Member(member) => format!("{}: {line}", sitting.campaign.name_of(member)),
            _ => line,
        };
        if !sitting.campaign.desk.alerts.contains(&line) {
            let alerts = &mut sitting.campaign.desk.alerts;
            alerts.push(line.clone());
            alerts.drain(..alerts.len().saturating_sub(MAX_ALERTS));
            let card = Card::note(format!("⚠️ {line}"))
                .tone(Tone::Warning)
                .footer(&sitting.campaign.desk.name);
            for gm in sitting
                .campaign
                .desk
                .gms
                .clone()
                .into_iter()
                .filter(|gm| about != Address::Member(*gm))
            {
                sitting.whisper(gm, Message::card(card.clone()));
            }
            if matches!(about, Address::Room(_)) {
                sitting.aside(Address::Channel, Message::card(card));
            }
        }
        if pause && sitting.campaign.desk.status == Status::Running {
            sitting.pause();
            sitting.tell(
                Audience::All,
                Card::note(format!("⏸️ {} {line}", bold("Paused."))).tone(Tone::Warning),
            );
        }
        self.commit(tx, sitting, Reply::default()).await.map(drop)
    }

    /// Takes the alerts that start so out of `/status`, so that the same trouble is told of if it
    /// comes again.
    pub async fn mended(&self, id: i64, start: &str) -> Result<(), Failure> {
        let mut tx = self.store().write().await?;
        let mut campaign = Campaign::load(&mut tx, self.registry(), id, true).await?;
        campaign.desk.alerts.retain(|line| !line.starts_with(start));
        self.commit(tx, Sitting::new(campaign, self.now(), self.rig()), Reply::default())
            .await
            .map(drop)
    }

    /// A post from the outbox, with people's words put back in.
    pub async fn open_post(&self, campaign: i64, json: &str) -> Result<Message, Failure> {
        let json = json.to_owned();
        if crate::text::words::keys(&json).next().is_none() {
            return Ok(serde_json::from_str(&json)?);
        }
        let mut db = self.store().read().await?;
        let members: Vec<_> =
            people::members(&mut db, campaign).await?.into_iter().map(Into::into).collect();
        Ok(serde_json::from_str(
            &Phrasebook::fetch(&mut db, campaign, &members, [&json]).await?.fill(&json),
        )?)
    }

    /// The rooms and roles that a campaign should have; `None` once it is deleted.
    pub async fn layout(&self, campaign: i64) -> Result<Option<Layout>, Failure> {
        match Campaign::load(&mut *self.store().read().await?, self.registry(), campaign, false)
            .await
        {
            Err(Failure::Gone) => Ok(None),
            loaded => Ok(Some(loaded?.layout())),
        }
    }
}
