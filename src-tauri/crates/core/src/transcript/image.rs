//! An inline image, as far as its size goes.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Bulk, Category, Origin, Piece};

/// Enough for the header of a JPEG with a large preview in front.
const HEADER: usize = 400_000;

pub(crate) fn from_url(url: &str, origin: Origin) -> Option<Piece> {
    let (kind, data) = url.strip_prefix("data:")?.split_once(";base64,")?;
    kind.starts_with("image/").then(|| piece(kind, data, origin))
}

pub(crate) fn piece(media_type: &str, base64: &str, origin: Origin) -> Piece {
    let start = &base64.as_bytes()[..base64.len().min(HEADER) / 4 * 4];
    let size = STANDARD.decode(start).ok().and_then(|bytes| imagesize::blob_size(&bytes).ok());
    let label = size.map(|size| format!("{} × {}", size.width, size.height));
    // Without a readable header, assume a screenshot.
    let (width, height) = size.map_or((1280, 800), |size| (size.width as u32, size.height as u32));
    let mut piece = Piece::new(Category::Image, origin, "")
        .labelled(&label.unwrap_or_default())
        .with_bulk(Bulk::Image { width, height });
    piece.content.image = Some(format!("data:{media_type};base64,{base64}"));
    piece
}
