//! Making attachments: outside any transaction, on a bounded pool.

use super::chronicle;
use crate::paint;
use crate::referee::campaign::{load, log};
use crate::referee::failure::Failure;
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::report::File;
use crate::report::chronicle::html;
use crate::rules::seam::{Drawing, MenuId, Viewer};
use crate::store::history;

/// The most maps that a chronicle or an animation is given.
const MAX_MAPS: usize = 150;

pub async fn picture(referee: &Referee, drawing: Drawing) -> Result<File, Failure> {
    let (png, caption) = (referee.pictures().entry(&drawing.svg), drawing.caption.clone());
    let paint =
        || async { Ok::<_, Failure>(on_pool(referee, move || paint::png(&drawing)).await??) };
    let bytes = png.get_or_try_init(paint).await?.clone();
    Ok(File { name: "map.png".into(), bytes, caption: Some(caption) })
}

pub async fn animation(referee: &Referee, id: CampaignId) -> Result<File, Failure> {
    let maps: Vec<Drawing> =
        maps_without_fog(referee, id).await?.into_iter().map(|(_, map)| map).collect();
    let bytes = on_pool(referee, move || paint::gif(&maps)).await??;
    let caption = Some("The whole war, turn by turn, with no fog".into());
    Ok(File { name: "war.gif".into(), bytes, caption })
}

pub async fn chronicle(referee: &Referee, id: CampaignId) -> Result<File, Failure> {
    let maps = maps_without_fog(referee, id).await?;
    let mut db = referee.store().read().await?;
    let campaign = load::read(&mut db, referee.registry(), id).await?;
    let entries = log::entries(&mut db, &campaign, 0..=u32::MAX).await?;
    drop(db);
    let page = on_pool(referee, move || html(&chronicle::of(&campaign, entries, maps))).await?;
    Ok(File { name: "chronicle.html".into(), bytes: page.into_bytes(), caption: None })
}

/// The map of a snapshot, for one viewer.
pub async fn draw(
    referee: &Referee,
    id: CampaignId,
    snapshot: i64,
    viewer: Viewer,
) -> Result<Drawing, Failure> {
    let mut db = referee.store().read().await?;
    let campaign = load::read(&mut db, referee.registry(), id).await?;
    let game = log::snapshot(&mut db, referee.registry(), &campaign, snapshot).await?;
    drop(db);
    let viewer = match viewer {
        Viewer::Seat(seat) if game.place(seat).is_none() => Viewer::Public,
        viewer => viewer,
    };
    Ok(on_pool(referee, move || game.view_at(viewer, &MenuId::TOP).map(None)).await??)
}

/// The map as each turn opened, and at the end, with the numbers of their snapshots.
async fn maps_without_fog(
    referee: &Referee,
    id: CampaignId,
) -> Result<Vec<(i64, Drawing)>, Failure> {
    let all = history::turn_snapshots(&mut *referee.store().read().await?, id.0).await?;
    let mut maps = Vec::new();
    for index in (0..all.len()).rev().step_by(all.len().div_ceil(MAX_MAPS).max(1)).rev() {
        let (number, _) = all[index];
        maps.push((number, draw(referee, id, number, Viewer::Gm).await?));
    }
    Ok(maps)
}

async fn on_pool<T: Send + 'static>(
    referee: &Referee,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Failure> {
    let _permit = referee.painters().acquire().await;
    Ok(tokio::task::spawn_blocking(work).await?)
}
