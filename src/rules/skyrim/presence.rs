//! Who is with whom, and who sees an order happen.

use super::Skyrim;
use crate::rules::skeleton::Presence;

impl Presence for Skyrim {}
