//! The built UI. Internal. The desktop app embeds the same folder through Tauri, and depends on
//! this crate only to have it built.

/// It has no files in a build without Node.
#[derive(rust_embed::Embed)]
#[folder = "../../../ui/dist"]
#[allow_missing = true]
pub struct Page;
