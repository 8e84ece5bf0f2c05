//! Which menu each player's card has open, so that a typed label means the button in front of them.
//!
//! Opening a menu writes nothing, so this is all that knows. If it is lost, labels are those of the top
//! menu.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use lru::LruCache;

use super::ids::CampaignId;
use crate::rules::seam::MenuId;

const MAX_KEPT: NonZeroUsize = NonZeroUsize::new(4096).unwrap();

/// A campaign, a person's id and the stamp of a turn.
pub type Key = (CampaignId, String, String);

pub struct OpenMenus(Mutex<LruCache<Key, MenuId>>);

impl Default for OpenMenus {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(MAX_KEPT)))
    }
}

impl OpenMenus {
    pub fn note(&self, key: Key, menu: MenuId) {
        let mut menus = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if menu == MenuId::TOP {
            menus.pop(&key)
        } else {
            menus.put(key, menu)
        };
    }

    pub fn get(&self, key: &Key) -> MenuId {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(key).cloned().unwrap_or_default()
    }
}
