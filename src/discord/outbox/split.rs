//! A post as the Discord messages that show it.

use crate::discord::render::{self, Part};
use crate::report::{Attachment, Post};

/// The part of a post that is to be sent next.
pub struct NextPart {
    pub part: Part,
    pub attachments: Vec<Attachment>,
    pub silent: bool,
    pub is_last: bool,
    /// It has all of the post's news.
    pub has_news: bool,
    /// It has all of the post's tail and no news or all, so that an edit loses nothing.
    pub can_be_edited: bool,
}

/// `None` once there is no such part.
pub fn part(post: &Post, index: usize) -> Option<NextPart> {
    let (whole, tail) = (post.whole(), post.tail());
    if whole.is_blank() {
        return None;
    }
    let mut parts = render::parts(&whole);
    // A card is made anew for each attempt, so only its news may decide how it is split.
    let is_long = if post.card().is_some() { post.has_much_news() } else { parts.len() > 1 };
    let mut can_be_edited = parts.len() == 1;
    if is_long && !tail.cards.is_empty() && post.has_news() {
        let tail = render::parts(&tail);
        can_be_edited = tail.len() == 1;
        parts = render::parts(&post.news());
        parts.extend(tail);
    }
    let (is_last, has_news) = (index + 1 == parts.len(), parts.len() == 1);
    let part = parts.into_iter().nth(index)?;
    Some(NextPart {
        attachments: if is_last { whole.attachments } else { Vec::new() },
        silent: post.silent || (index > 0 || !whole.pings.is_empty()) && !part.has_pings(),
        part,
        is_last,
        has_news,
        can_be_edited,
    })
}
