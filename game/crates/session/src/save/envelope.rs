//! The lines that saves of every version share: the version number on the first line, and the checksum on the last.

use anyhow::{Context, Result, ensure};
use formats::File;

use super::damaged_message;
use crate::files::sha256;
use crate::signatures::SAVE as SIGNATURE;

/// The version that is written, and the newest that can be read.
pub const VERSION: u32 = 2;

/// A save whose version is known and whose checksum is right. Every version has the same first and last line.
pub struct VerifiedSave {
    pub version: u32,
    /// The lines between the first and the last.
    pub content: String,
}

impl VerifiedSave {
    pub fn new(file: &File) -> Result<Self> {
        let text = String::from_utf8_lossy(&file.bytes);
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let version = parse_version(&file.name, lines.next())?;
        let sum = lines.next_back().and_then(|line| line.strip_prefix("end "));
        let content = Vec::from_iter(lines).join("\n");
        ensure!(sum == Some(&sha256(content.as_bytes())), damaged_message(&file.name));
        Ok(Self { version, content })
    }
}

pub fn parse_version(name: &str, first_line: Option<&str>) -> Result<u32> {
    let number = first_line.and_then(|line| formats::text::strip_bom(line).trim().strip_prefix(SIGNATURE));
    let version = number.and_then(|number| number.parse::<u32>().ok());
    let version = version
        .with_context(|| format!("{name}: this is not a Pilaster save, or its start is damaged; load another"))?;
    ensure!(
        (1..=VERSION).contains(&version),
        "{name}: this save is version {version}, and this Pilaster reads up to version {VERSION}; update Pilaster"
    );
    Ok(version)
}
