//! Reads files within a limit, and writes them whole.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use formats::File;

pub const MAX_FILE_BYTES: u64 = 512 << 20;

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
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

/// Opening a pipe or a device could wait for ever.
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

/// Leaves either the old file or the whole new one, whenever it is stopped.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        // A link is followed, and a device such as /dev/null is written to, never replaced.
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return fs::write(path, bytes);
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        // Made as any new file is, since the crate's own would be private to its owner.
        let draft =
            tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), |path| fs::File::create_new(path))?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// As [`replace`], in a folder that need not exist yet.
pub fn replace_with_folders(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    replace(path, bytes)
}

/// A CRC-32. It notices a change, and is fast enough for a whole WAD.
pub fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
