//! Who is with whom, and who sees an order happen.

use super::Medieval;
use crate::rules::skeleton::Presence;

impl Presence for Medieval {}
