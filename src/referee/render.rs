//! Making attachments: outside any transaction, on a bounded pool.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::OnceCell;

use super::campaign::Campaign;
use super::verbs::past;
use super::{Failure, Referee, annals};
use crate::paint;
use crate::report::{Attachment, File, chronicle};
use crate::rules::seam::{Drawing, Viewer};

/// The most maps that a chronicle or an animation is given.
const MAX_MAPS: usize = 150;
const MAX_RECENT: usize = 8;

type Png = Arc<OnceCell<Vec<u8>>>;

/// The last few pictures, since one close sends the same map to many.
#[derive(Default)]
pub(super) struct Recent(Mutex<VecDeque<(String, Png)>>);

impl Recent {
    fn slot(&self, svg: &str) -> Png {
        let key = crate::ledger::digest(svg);
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let slot =
            recent.iter().position(|(known, _)| *known == key).and_then(|at| recent.remove(at));
        let (key, png) = slot.unwrap_or((key, Png::default()));
        recent.push_front((key, png.clone()));
        recent.truncate(MAX_RECENT);
        png
    }
}

impl Referee {
    pub async fn render(&self, attachment: &Attachment) -> Result<File, Failure> {
        match attachment {
            Attachment::File(file) => Ok(file.clone()),
            Attachment::Drawing(drawing) => self.picture(drawing.clone()).await,
            Attachment::Map { campaign, snapshot, viewer } => {
                self.picture(self.draw(*campaign, *snapshot, *viewer).await?).await
            }
            Attachment::Animation { campaign } => {
                let maps = self
                    .true_maps(*campaign)
                    .await?
                    .into_iter()
                    .map(|(_, map)| map)
                    .collect::<Vec<_>>();
                let bytes = self.on_pool(move || paint::gif(&maps)).await??;
                Ok(File {
                    name: "war.gif".into(),
                    bytes,
                    caption: Some("The whole war, turn by turn, with no fog".into()),
                })
            }
            Attachment::Chronicle { campaign } => {
                let maps = self.true_maps(*campaign).await?;
                let mut db = self.store().read().await?;
                let campaign = Campaign::load(&mut db, self.registry(), *campaign, false).await?;
                let entries = past::entries(&mut db, &campaign, 0..=u32::MAX).await?;
                drop(db);
                let page = self
                    .on_pool(move || chronicle::html(&annals::chronicle(&campaign, entries, maps)))
                    .await?;
                Ok(File { name: "chronicle.html".into(), bytes: page.into_bytes(), caption: None })
            }
        }
    }

    /// The map of a snapshot, for one viewer.
    pub async fn draw(
        &self,
        campaign: i64,
        snapshot: i64,
        viewer: Viewer,
    ) -> Result<Drawing, Failure> {
        let mut db = self.store().read().await?;
        let campaign = Campaign::load(&mut db, self.registry(), campaign, false).await?;
        let game = past::snapshot(&mut db, self.registry(), &campaign, snapshot).await?;
        drop(db);
        let viewer = match viewer {
            Viewer::Seat(seat) if game.place(seat).is_none() => Viewer::Public,
            viewer => viewer,
        };
        Ok(self.on_pool(move || game.sight(viewer).map(None)).await??)
    }

    /// The map with no fog as each turn opened, and at the end, with the numbers of their
    /// snapshots.
    async fn true_maps(&self, id: i64) -> Result<Vec<(i64, Drawing)>, Failure> {
        let all =
            crate::store::history::turn_snapshots(&mut *self.store().read().await?, id).await?;
        let mut maps = Vec::new();
        for index in (0..all.len()).rev().step_by(all.len().div_ceil(MAX_MAPS).max(1)).rev() {
            let (number, _) = all[index];
            maps.push((number, self.draw(id, number, Viewer::Gm).await?));
        }
        Ok(maps)
    }

    async fn picture(&self, drawing: Drawing) -> Result<File, Failure> {
        let (slot, caption) = (self.0.pictures.slot(&drawing.svg), drawing.caption.clone());
        let paint =
            || async { Ok::<_, Failure>(self.on_pool(move || paint::png(&drawing)).await??) };
        Ok(File {
            name: "map.png".into(),
            bytes: slot.get_or_try_init(paint).await?.clone(),
            caption: Some(caption),
        })
    }

    async fn on_pool<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let _permit = self.0.painters.acquire().await;
        Ok(tokio::task::spawn_blocking(work).await?)
    }
}
