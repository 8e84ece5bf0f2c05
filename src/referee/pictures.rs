//! The pictures that were painted last.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};

use lru::LruCache;
use tokio::sync::OnceCell;

use crate::ledger::digest;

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
