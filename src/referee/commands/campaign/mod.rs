//! The subcommands of `/campaign`.

pub mod create;
pub mod epilogue;
pub mod export;
pub mod import;
pub mod lifecycle;
pub mod list;
pub mod option;
pub mod world;
