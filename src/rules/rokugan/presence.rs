//! Who is with whom, and who sees an order happen.

use super::Rokugan;
use crate::rules::skeleton::Presence;

impl Presence for Rokugan {}
