//! Tells a demo or a save from the first bytes of its file.

pub(crate) const DEMO: &str = "pilaster demo ";
pub(crate) const SAVE: &str = "pilaster save ";

/// Whether a file that begins with these bytes is a demo.
pub fn is_demo(start: &[u8]) -> bool {
    formats::text::strip_bom_bytes(start).starts_with(DEMO.as_bytes())
}

/// Whether a file that begins with these bytes is a save.
pub fn is_save(start: &[u8]) -> bool {
    formats::text::strip_bom_bytes(start).starts_with(SAVE.as_bytes())
}
