//! Packs files into a tar.gz or zip archive.

use std::io::{Cursor, Write};
use std::time::UNIX_EPOCH;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub struct ArchiveEntry {
    /// The file's path in the archive, with `/` as the separator.
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_program: bool,
}

impl ArchiveEntry {
    fn mode(&self) -> u32 {
        if self.is_program { 0o755 } else { 0o644 }
    }
}

/// Packs all the entries under one folder, so that unpacking the archive creates only that folder.
pub fn tar_gz(folder: &str, entries: &[ArchiveEntry]) -> Result<Vec<u8>> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for entry in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(entry.bytes.len() as u64);
        header.set_mode(entry.mode());
        header.set_mtime(UNIX_EPOCH.elapsed()?.as_secs());
        tar.append_data(&mut header, format!("{folder}/{}", entry.path), entry.bytes.as_slice())?;
    }
    Ok(tar.into_inner()?.finish()?)
}

pub fn zip(folder: &str, entries: &[ArchiveEntry]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in entries {
        zip.start_file(
            format!("{folder}/{}", entry.path),
            SimpleFileOptions::default().unix_permissions(entry.mode()),
        )?;
        zip.write_all(&entry.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
