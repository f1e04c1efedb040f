//! Writes files into a tar.gz or a zip. The same files always give the same bytes.
//!
//! `game/tools/release` includes this file too, for Pilaster's own download.

use std::io::{Cursor, Write};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The date of every file in a tar, in seconds: the start of 2000. GNU tar warns of a date of zero.
const TAR_DATE: u64 = 946_684_800;

pub struct ArchiveEntry {
    /// The file's path in the archive, with `/` as the separator.
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_program: bool,
}

impl ArchiveEntry {
    /// A file that is not executable.
    pub fn data(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into(), is_program: false }
    }

    fn mode(&self) -> u32 {
        if self.is_program { 0o755 } else { 0o644 }
    }
}

/// Packs all the entries under one folder, so that unpacking the archive creates only that folder.
pub fn tar_gz(folder: &str, entries: &[ArchiveEntry]) -> Result<Vec<u8>> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for entry in entries {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(tar::EntryType::Regular);
        header.set_size(entry.bytes.len() as u64);
        header.set_mode(entry.mode());
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(TAR_DATE);
        tar.append_data(&mut header, format!("{folder}/{}", entry.path), entry.bytes.as_slice())?;
    }
    Ok(tar.into_inner()?.finish()?)
}

/// Like [`tar_gz`], for a zip.
pub fn zip(folder: &str, entries: &[ArchiveEntry]) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in entries {
        zip.start_file(format!("{folder}/{}", entry.path), options.unix_permissions(entry.mode()))?;
        zip.write_all(&entry.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
