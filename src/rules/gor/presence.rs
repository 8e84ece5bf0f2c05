//! Who is with whom, and who sees an order happen.

use super::Gor;
use crate::rules::skeleton::Presence;

impl Presence for Gor {}
