//! The latest DMs that gave no order, so that a button can say one or send it to the GM.
//!
//! What someone has not chosen to send is never stored, so this is all that knows. If it is lost, the
//! button opens an empty form.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};

use lru::LruCache;

use super::ids::stamp;

const MAX_PEOPLE: NonZeroUsize = NonZeroUsize::new(512).unwrap();
const MAX_EACH: usize = 4;

type ByPerson = LruCache<String, Vec<String>>;

pub struct Unsent(Mutex<ByPerson>);

impl Default for Unsent {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(MAX_PEOPLE)))
    }
}

impl Unsent {
    pub fn keep(&self, person: &str, text: &str) {
        let mut all = self.all();
        let own = all.get_or_insert_mut(person.to_owned(), Vec::new);
        own.insert(0, text.to_owned());
        own.truncate(MAX_EACH);
    }

    pub fn get(&self, person: &str, wanted: &str) -> Option<String> {
        self.all().get(person)?.iter().find(|text| stamp(text) == wanted).cloned()
    }

    /// The rest of the latest text that starts so, which is how a refused form is found again.
    pub fn after(&self, person: &str, start: &str) -> Option<String> {
        self.all().get(person)?.iter().find_map(|text| text.strip_prefix(start)).map(str::to_owned)
    }

    pub fn forget(&self, person: &str) {
        self.all().pop(person);
    }

    fn all(&self) -> MutexGuard<'_, ByPerson> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
