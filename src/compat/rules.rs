pub(crate) mod computer {
    #[deprecated(note = "renamed to `MAX_ORDERS`")]
    pub const MOST_ORDERS: u32 = crate::rules::computer::MAX_ORDERS;
}

pub(crate) mod dice {
    #[deprecated(note = "renamed to `FastRng`")]
    pub use crate::rules::dice::FastRng as Quick;
}

pub(crate) mod kit {
    #[deprecated(note = "use `Game::options` and `Game::set_option`")]
    pub mod options {
        pub use crate::rules::seam::options::{changed, list};
    }
}

pub(crate) mod seam {
    #[deprecated(note = "renamed to `Diagnostic`")]
    pub use crate::rules::seam::Diagnostic as Fault;
    #[deprecated(note = "renamed to `DynView`")]
    pub use crate::rules::seam::DynView as Sight;
    #[deprecated(note = "renamed to `SeatInfo`")]
    pub use crate::rules::seam::SeatInfo as Place;
}
