#[deprecated(note = "renamed to `FailureCause`")]
pub use crate::store::FailureCause as Trouble;

#[deprecated(note = "renamed to `stats`")]
pub mod census {
    pub use crate::store::stats::{Backlog, backlog, statuses};
}

pub(crate) mod campaigns {
    use crate::store::campaigns::CampaignRow;
    use crate::store::{Batch, Connection, Result};

    #[deprecated(note = "use `Batch::state`")]
    pub async fn update_state(db: &mut Connection, row: &CampaignRow) -> Result<()> {
        Batch::default().state(row).write(db).await
    }
}

pub(crate) mod outbox {
    #[deprecated(note = "renamed to `LaneHead`")]
    pub use crate::store::outbox::LaneHead as Head;
    #[deprecated(note = "renamed to `LeasedPost`")]
    pub use crate::store::outbox::LeasedPost as Held;
}

pub(crate) mod people {
    use crate::store::people::MemberRow;
    use crate::store::{Batch, Connection, Result};

    #[deprecated(note = "use `Batch::member`")]
    pub async fn save_member(db: &mut Connection, campaign: i64, row: &MemberRow) -> Result<()> {
        Batch::default().member(campaign, row).write(db).await
    }
}

pub(crate) mod posts {
    use std::borrow::Borrow;

    use crate::store::posts::PostRow;
    use crate::store::{Batch, Connection, Result};

    #[deprecated(note = "use `Batch::posts`")]
    pub async fn queue(db: &mut Connection, posts: &[impl Borrow<PostRow> + Sync]) -> Result<()> {
        let posts: Vec<&PostRow> = posts.iter().map(Borrow::borrow).collect();
        Batch::default().posts(&posts).write(db).await
    }
}

pub(crate) mod rooms {
    use crate::store::rooms::{GuildObject, RoleGrant};

    #[deprecated(note = "renamed to `GuildObject`")]
    pub use crate::store::rooms::GuildObject as Built;
    #[deprecated(note = "renamed to `RoleGrant`")]
    pub use crate::store::rooms::RoleGrant as Wearer;
    #[deprecated(note = "renamed to `grants`")]
    pub use crate::store::rooms::grants as wearers;
    #[deprecated(note = "renamed to `objects`")]
    pub use crate::store::rooms::objects as built;
    #[deprecated(note = "renamed to `set_grant`")]
    pub use crate::store::rooms::set_grant as wear;

    impl GuildObject {
        #[deprecated(note = "renamed to `role_key`")]
        pub fn for_badge(badge: &str) -> String {
            Self::role_key(badge)
        }

        #[deprecated(note = "renamed to `room_key`")]
        pub fn for_room(room: u16) -> String {
            Self::room_key(room)
        }
    }

    impl RoleGrant {
        #[deprecated(note = "renamed to `GRANTED`")]
        pub const WEARS: i64 = Self::GRANTED;
    }
}
