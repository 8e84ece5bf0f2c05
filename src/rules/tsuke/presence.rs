//! Who is with whom, and who sees an order happen.

use super::Tsuke;
use crate::rules::skeleton::Presence;

impl Presence for Tsuke {}
