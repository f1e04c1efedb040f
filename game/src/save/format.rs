//! A save's text: a line with its version, a line of JSON, and that line's SHA-256.

use anyhow::{Context, Result, ensure};
use formats::File;
use serde::{Deserialize, Serialize};
use sim::{Carry, Snapshot};

use crate::luggage::{Luggage, sha256};

pub const SIGNATURE: &str = "pilaster save ";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Save {
    /// What the menus show: a few words, and some more.
    pub summary: [String; 2],
    pub luggage: Luggage,
    pub entry: Option<Carry>,
    pub snapshot: Snapshot,
}

pub fn damaged(name: &str) -> String {
    format!("{name}: this save is damaged, and has been left as it is; load another")
}

impl Save {
    pub fn to_text(&self) -> Result<String> {
        let json = serde_json::to_string(self)?;
        Ok(format!("{SIGNATURE}{VERSION}\n{json}\nend {}\n", sha256(json.as_bytes())))
    }

    pub fn parse(File { name, bytes }: &File) -> Result<Self> {
        let text = String::from_utf8_lossy(bytes);
        let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty());
        let version = lines.next().and_then(|line| line.strip_prefix(SIGNATURE)?.parse::<u32>().ok());
        let version = version
            .with_context(|| format!("{name}: this is not a Pilaster save, or its start is damaged; load another"))?;
        ensure!(
            version == VERSION,
            "{name}: this save is version {version}, and this Pilaster reads version {VERSION}; update Pilaster"
        );
        let (json, sum) = (lines.next().unwrap_or_default(), lines.next().and_then(|line| line.strip_prefix("end ")));
        let is_whole = sum == Some(&sha256(json.as_bytes())) && lines.next().is_none();
        is_whole.then(|| serde_json::from_str(json).ok()).flatten().with_context(|| damaged(name))
    }
}
