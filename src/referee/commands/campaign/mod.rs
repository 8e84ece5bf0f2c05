//! The subcommands of `/campaign`.

pub mod create;
pub mod epilogue;
pub mod export;
pub mod import;
pub mod lifecycle;
pub mod list;
pub mod map;
pub mod option;
pub mod scenario;
pub mod world;
