//! The faces of a die, as emojis of the application's own. Until all six are there, a roll is shown
//! as its number.

use std::sync::Arc;
use std::time::Duration;

use backon::BackoffBuilder;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::EmojiId;

use super::render::symbols::{face_name, set_faces};
use super::rest::Call;
use super::{Bot, retry};
use crate::paint;

#[derive(Deserialize)]
struct Emojis {
    items: Vec<Emoji>,
}

#[derive(Deserialize)]
struct Emoji {
    id: EmojiId,
    name: Option<String>,
}

/// Looks for the faces until it has them all. The process with shard 0 uploads any that are missing.
pub async fn find(bot: Arc<Bot>) {
    let work = async {
        for wait in retry::doubling(Duration::from_secs(2), retry::PARKED_FOR).build() {
            match ids(&bot).await {
                Ok(Some(ids)) => {
                    set_faces(ids);
                    return tracing::info!("dice are shown as faces");
                }
                Ok(None) => {}
                Err(error) => tracing::warn!("dice are shown as numbers for now: {error}"),
            }
            tokio::time::sleep(wait).await;
        }
    };
    bot.stop.run_until_cancelled(work).await;
}

/// An upload is never repeated without a new look at the list. If two processes race, Discord refuses
/// the second of one name, and the next look finds the first.
async fn ids(bot: &Bot) -> anyhow::Result<Option<[u64; 6]>> {
    let path = format!("/applications/{}/emojis", bot.login.application);
    let listed: Emojis = bot.rest.send_retrying(&Call::get(&path)).await?;
    let mut ids = [0; 6];
    for (roll, id) in (1..).zip(&mut ids) {
        let name = face_name(roll);
        *id = match listed.items.iter().find(|emoji| emoji.name.as_ref() == Some(&name)) {
            Some(emoji) => emoji.id.get(),
            None if bot.login.shards.own().contains(&0) => {
                let call = Call::post(&path, upload(roll).await?);
                bot.rest.send::<Emoji>(&call).await?.id.get()
            }
            None => return Ok(None),
        };
    }
    Ok(Some(ids))
}

async fn upload(roll: usize) -> anyhow::Result<Value> {
    let png = tokio::task::spawn_blocking(move || paint::die_face(roll)).await??;
    let image = format!("data:image/png;base64,{}", STANDARD.encode(png));
    Ok(json!({ "name": face_name(roll), "image": image }))
}
