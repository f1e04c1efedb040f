//! Reads files with a size limit, and writes files atomically.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use formats::File;
use sha2::{Digest, Sha256};

pub const MAX_FILE_BYTES: u64 = 512 << 20;

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The last part of a path, as text.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// The paths of a folder's entries, by name. A folder that cannot be read has none.
pub fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()));
    paths.sort();
    paths
}

/// Gives a clear error for a link whose target is missing, where the system would only say "no such file".
pub fn refuse_dangling_link(path: &Path) -> Result<()> {
    match fs::read_link(path) {
        Ok(target) if !path.exists() => bail!(
            "{}: this is a link to {}, which is not there; restore that file, or delete the link",
            path.display(),
            target.display()
        ),
        _ => Ok(()),
    }
}

/// Opens an ordinary file. A pipe or a device is refused, because opening one could block for ever.
pub fn open(path: &Path) -> Result<fs::File> {
    refuse_dangling_link(path)?;
    let metadata = fs::metadata(path).with_context(|| cannot_read(path))?;
    ensure!(metadata.is_file(), "{}: this is not an ordinary file", path.display());
    fs::File::open(path).with_context(|| cannot_read(path))
}

pub fn read(path: &Path, limit: u64, what: &str) -> Result<File> {
    let mut file = open(path)?;
    let length = file.metadata().with_context(|| cannot_read(path))?.len();
    ensure!(length <= limit, "{}: its {length} bytes pass the limit of {} MiB for {what}", path.display(), limit >> 20);
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).with_context(|| cannot_read(path))?;
    Ok(File::new(path.display().to_string(), bytes))
}

/// Writes a file atomically. If the program stops at any point, the old file or the whole new one is left.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        // A link is followed, and a device such as /dev/null is written to, never replaced.
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return fs::write(path, bytes);
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        // Create the file with the usual permissions. By default, `tempfile` would make it private to its owner.
        let temporary =
            tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), |path| fs::File::create_new(path))?;
        if let Ok(old) = fs::metadata(&target) {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        temporary.as_file().write_all(bytes)?;
        temporary.as_file().sync_all()?;
        temporary.persist(&target)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails if [`replace`] could not make this file. A command calls it before any long work.
pub fn check_writable(path: &Path) -> Result<()> {
    ensure!(!path.is_dir(), "cannot write {}: this is a folder; give a file's name", path.display());
    let try_folder = || -> std::io::Result<()> {
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Ok(());
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        tempfile::tempfile_in(target.parent().unwrap_or(&target)).map(drop)
    };
    try_folder().with_context(|| format!("cannot write {}", path.display()))
}

/// Like [`replace`], but first creates any missing parent folders.
pub fn replace_with_folders(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    replace(path, bytes)
}

/// Returns the CRC-32 of the bytes. A CRC detects changes, and is fast enough for a whole WAD.
pub fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// The SHA-256 of some bytes, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
