//! Making attachments. Each function does its work where it is called, so call it on a worker.

use super::chronicle;
use super::ground;
use crate::paint;
use crate::referee::campaign::{Campaign, load, log};
use crate::referee::failure::Failure;
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::report::{Attachment, File};
use crate::rules::seam::{Drawing, MenuId, Viewer};
use crate::store::history;

/// The most maps that a chronicle or an animation is given, and their most SVG in all.
const MAX_MAPS: usize = 150;
const MAX_SVG_BYTES: usize = 16 << 20;

pub async fn file(referee: &Referee, attachment: Attachment) -> Result<File, Failure> {
    match attachment {
        Attachment::File(file) => Ok(file),
        Attachment::Drawing(drawing) => picture(referee, drawing).await,
        Attachment::Map { campaign, snapshot, viewer } => {
            let campaign = load::open(referee, CampaignId(campaign)).await?;
            picture(referee, draw(referee, &campaign, snapshot, viewer).await?).await
        }
        Attachment::Animation { campaign } => {
            animation(referee, &load::open(referee, CampaignId(campaign)).await?).await
        }
        Attachment::Chronicle { campaign } => {
            chronicle(referee, &load::open(referee, CampaignId(campaign)).await?).await
        }
    }
}

async fn picture(referee: &Referee, drawing: Drawing) -> Result<File, Failure> {
    let ground = ground::of(referee, Some(&drawing)).await?;
    // A map looks otherwise once its picture has been erased.
    let png = referee.pictures().entry(&format!("{}{}", ground.is_some(), drawing.svg));
    let bytes =
        png.get_or_try_init(|| async { paint::png_on(&drawing, ground.as_deref()) }).await?.clone();
    Ok(File { name: "map.png".into(), bytes, caption: Some(drawing.caption) })
}

async fn animation(referee: &Referee, campaign: &Campaign) -> Result<File, Failure> {
    let maps: Vec<Drawing> =
        maps_without_fog(referee, campaign).await?.into_iter().map(|(_, map)| map).collect();
    let caption = Some("The whole war, turn by turn, with no fog".into());
    let ground = ground::of(referee, maps.last()).await?;
    Ok(File { name: "war.gif".into(), bytes: paint::gif_on(&maps, ground.as_deref())?, caption })
}

async fn chronicle(referee: &Referee, campaign: &Campaign) -> Result<File, Failure> {
    let mut maps = maps_without_fog(referee, campaign).await?;
    let ground = ground::of(referee, maps.last().map(|(_, map)| map)).await?;
    paint::embed(maps.iter_mut().map(|(_, map)| map), ground.as_deref());
    let page = chronicle::page(referee, campaign, maps).await?;
    Ok(File { name: "chronicle.html".into(), bytes: page.into_bytes(), caption: None })
}

/// The map of a snapshot, for one viewer.
pub async fn draw(
    referee: &Referee,
    campaign: &Campaign,
    snapshot: i64,
    viewer: Viewer,
) -> Result<Drawing, Failure> {
    let mut db = referee.store().read().await?;
    let game = log::snapshot(&mut db, referee.registry(), campaign, snapshot).await?;
    drop(db);
    let viewer = match viewer {
        Viewer::Seat(seat) if game.place(seat).is_none() => Viewer::Public,
        viewer => viewer,
    };
    Ok(game.view_at(viewer, &MenuId::TOP).map(None)?)
}

/// The map as each turn opened, and at the end, with the numbers of their snapshots. A long war, or
/// one with large maps, has only some.
async fn maps_without_fog(
    referee: &Referee,
    campaign: &Campaign,
) -> Result<Vec<(i64, Drawing)>, Failure> {
    let all = history::turn_snapshots(&mut *referee.store().read().await?, campaign.id.0).await?;
    let (mut maps, mut left, mut bytes) = (Vec::new(), all.len(), 0);
    while let Some((number, _)) = all[..left].last() {
        let map = draw(referee, campaign, *number, Viewer::Gm).await?;
        bytes += map.svg.len();
        let room = MAX_SVG_BYTES.saturating_sub(bytes) / map.svg.len().max(1);
        maps.push((*number, map));
        let to_come = room.min(MAX_MAPS - maps.len());
        if to_come == 0 {
            break;
        }
        left -= (left - 1).div_ceil(to_come).max(1);
    }
    maps.reverse();
    Ok(maps)
}
