//! Pictures in memory: the maps that were painted last, and uploads on their way in and out.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};

use lru::LruCache;
use tokio::sync::OnceCell;

use crate::ledger::digest;
use crate::picture::Picture;
use crate::store::{self, Connection, pictures};
use crate::text::{typed, words};

const MAX_PICTURES: NonZeroUsize = NonZeroUsize::MIN.saturating_add(7);

/// Empty until the first who wants the picture has painted it.
type Png = Arc<OnceCell<Vec<u8>>>;

/// The last few pictures, since one close sends the same map to many.
pub struct PictureCache(Mutex<LruCache<String, Png>>);

impl Default for PictureCache {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(MAX_PICTURES)))
    }
}

impl PictureCache {
    pub fn entry(&self, svg: &str) -> Png {
        let key = digest(svg);
        let mut cache = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        cache.get_or_insert(key, Png::default).clone()
    }
}

/// The pictures that a transaction adds, and the words and pictures that it erases.
#[derive(Default)]
pub struct Uploads {
    /// Each with the scenario's name for it, or with none.
    pub(super) added: Vec<(String, Picture)>,
    pub(super) erased: Vec<i64>,
}

impl Uploads {
    /// Has a picture stored with the transaction. Gives its name as erasable words, for a state or a
    /// card.
    pub fn add(&mut self, picture: Picture) -> String {
        self.add_to_scenario("", picture)
    }

    /// The same for a file of the scenario, which an export and a rematch always keep.
    pub fn add_to_scenario(&mut self, label: &str, picture: Picture) -> String {
        let name = typed(&picture.name);
        self.added.push((label.to_owned(), picture));
        name
    }

    /// Has the stored words in a text erased, with any picture that they name.
    pub fn erase(&mut self, text: &str) {
        self.erased.extend(words::keys(text).filter_map(|key| key.parse::<i64>().ok()));
    }
}

/// The pictures with these plain names, but for any that are erased or would come to over `most_bytes`.
pub async fn load(
    db: &mut Connection,
    names: &[String],
    most_bytes: usize,
) -> store::Result<HashMap<String, Picture>> {
    let (mut found, mut room) = (HashMap::new(), most_bytes);
    for name in names {
        if found.contains_key(name) {
            continue;
        }
        let body = pictures::named(db, name).await?;
        let Some(picture) = body.and_then(|body| Picture::stored(name.clone(), &body)) else {
            continue;
        };
        let Some(left) = room.checked_sub(picture.bytes.len()) else { break };
        room = left;
        found.insert(name.clone(), picture);
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_that_was_wanted_longest_ago_is_dropped_first() {
        let cache = PictureCache::default();
        let (kept, dropped) = (cache.entry("kept"), cache.entry("dropped"));
        for other in 1..MAX_PICTURES.get() {
            assert!(Arc::ptr_eq(&kept, &cache.entry("kept")));
            cache.entry(&other.to_string());
        }
        assert!(!Arc::ptr_eq(&dropped, &cache.entry("dropped")));
    }
}
