//! The pictures that maps are painted on, kept decoded since a card's map is painted at each tap.

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use lru::LruCache;
use tokio::sync::OnceCell;

use crate::paint::Ground;
use crate::referee::instance::Referee;
use crate::referee::pictures;
use crate::rules::seam::Drawing;
use crate::store;

/// Each takes up to 10 MB.
const MAX_GROUNDS: NonZeroUsize = NonZeroUsize::MIN.saturating_add(5);

/// Empty until the first who wants the picture has decoded it.
type Slot = Arc<OnceCell<Option<Arc<Ground>>>>;

/// By id, which is a hash of the picture. It is of the process, as its memory is.
static GROUNDS: LazyLock<Mutex<LruCache<String, Slot>>> =
    LazyLock::new(|| Mutex::new(LruCache::new(MAX_GROUNDS)));

/// The picture that a drawing names, unless it has been erased.
pub async fn of(
    referee: &Referee,
    drawing: Option<&Drawing>,
) -> store::Result<Option<Arc<Ground>>> {
    let Some(id) = drawing.and_then(Ground::named_by) else { return Ok(None) };
    let grounds = || GROUNDS.lock().unwrap_or_else(PoisonError::into_inner);
    if !store::pictures::exists(&mut *referee.store().read().await?, id).await? {
        grounds().pop(id);
        return Ok(None);
    }
    let slot = grounds().get_or_insert(id.to_owned(), Slot::default).clone();
    let decode = || async {
        let names = [id.to_owned()];
        let found = pictures::load(&mut *referee.store().read().await?, &names, usize::MAX).await?;
        store::Result::Ok(found.get(id).and_then(|it| Ground::decode(&it.bytes)).map(Arc::new))
    };
    slot.get_or_try_init(decode).await.cloned()
}
