//! Reads and writes a package's zip in memory, and refuses one that is damaged, unsafe or too large.

use std::collections::HashSet;
use std::io::{Cursor, Read, Write};

use anyhow::{Context, Result, anyhow, bail, ensure};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::FileContents;
use super::paths::{PathSet, is_hidden, normalise_path};

const MAX_ENTRIES: usize = 10_000;
/// The limit for all of a package's files together.
pub const MAX_UNPACKED_BYTES: u64 = 256 << 20;
const DAMAGED_FIX: &str = "download it again, or ask its author for a new copy";

/// The start of each record in a zip's central directory, which is its list of entries.
const DIRECTORY_SIGNATURE: &[u8] = b"PK\x01\x02";
/// Where a directory record has the lengths of its name, its extra field and its comment, in two bytes each.
const DIRECTORY_LENGTHS_OFFSET: usize = 28;
const DIRECTORY_NAME_OFFSET: usize = 46;
/// Where the header before an entry's data has its copy of the entry's name.
const LOCAL_NAME_OFFSET: usize = 30;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Checks the number of a package's entries, and their total size when unpacked.
pub fn check_limits(entry_count: usize, unpacked_bytes: u64) -> Result<()> {
    ensure!(entry_count <= MAX_ENTRIES, "the package passes the limit of {MAX_ENTRIES} entries; pack fewer files");
    ensure!(
        unpacked_bytes <= MAX_UNPACKED_BYTES,
        "the package passes the limit of {} MiB when unpacked; pack fewer or smaller files",
        MAX_UNPACKED_BYTES >> 20
    );
    Ok(())
}

/// Makes a zip. The same files always give the same bytes.
pub fn zip(files: &FileContents) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(path, options)?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}

/// Whether the bytes are a zip that has a file of this name, in any folder.
pub fn has_file_named(bytes: &[u8], name: &str) -> bool {
    let Ok(archive) = ZipArchive::new(Cursor::new(bytes)) else { return false };
    archive.file_names().any(|path| path.rsplit(['/', '\\']).next() == Some(name))
}

/// Returns the files in a zip, except hidden ones. The sizes that the zip declares are not trusted.
pub fn unzip(bytes: &[u8]) -> Result<FileContents> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))
        .map_err(|_| anyhow!("this is not a zip, or it is damaged or incomplete; {DAMAGED_FIX}"))?;
    let entry_count = archive.len();
    check_limits(entry_count, 0)?;
    check_directory(&mut archive, bytes)?;

    let mut files = FileContents::new();
    let mut paths = PathSet::default();
    let mut unpacked_bytes = 0;
    for index in 0..entry_count {
        let Some(path) = file_path(&mut archive, index)? else { continue };
        paths.add_file(&path)?;
        let content = read_entry(&mut archive, index, MAX_UNPACKED_BYTES - unpacked_bytes + 1);
        let content = content.map_err(|error| entry_error(&path, &error))?;
        unpacked_bytes += content.len() as u64;
        check_limits(entry_count, unpacked_bytes).with_context(|| format!("{path:?}"))?;
        files.insert(path, content);
    }
    Ok(files)
}

/// Checks an entry's path and type. Returns the path, or `None` for a folder or a hidden file.
fn file_path(archive: &mut Archive<'_>, index: usize) -> Result<Option<String>> {
    let entry = archive.by_index_raw(index)?;
    // Many zip programs write names in UTF-8 without setting the flag that says so.
    let written = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
    let path = normalise_path(written)?;
    ensure!(!entry.is_symlink(), "{written:?} is a symbolic link, which a package may not have; pack the file itself");
    let is_skipped = entry.is_dir() || path.is_empty() || path.split('/').any(is_hidden);
    Ok(if is_skipped { None } else { Some(path) })
}

/// Unpacks at most `limit` bytes of an entry. The entry's checksum is checked when its end is reached.
fn read_entry(archive: &mut Archive<'_>, index: usize, limit: u64) -> Result<Vec<u8>, ZipError> {
    let mut content = Vec::new();
    archive.by_index(index)?.take(limit).read_to_end(&mut content)?;
    Ok(content)
}

fn entry_error(path: &str, error: &ZipError) -> anyhow::Error {
    match error {
        ZipError::UnsupportedArchive(why) => {
            anyhow!("{path:?} cannot be unpacked ({why}); zip it with Deflate compression and no password")
        }
        ZipError::Io(why) => anyhow!("{path:?} is damaged ({why}); {DAMAGED_FIX}"),
        _ => anyhow!("{path:?} is damaged; {DAMAGED_FIX}"),
    }
}

/// Finds the faults in a zip's list of entries that the `zip` crate lets pass: a repeated name, a wrong count, and a
/// damaged name. No checksum covers a name, so it is compared with its second copy.
fn check_directory(archive: &mut Archive<'_>, bytes: &[u8]) -> Result<()> {
    let damaged = || anyhow!("the zip's list of files is damaged; {DAMAGED_FIX}");
    let names = directory_names(bytes, archive.central_directory_start() as usize).ok_or_else(damaged)?;
    let mut seen = HashSet::new();
    for name in &names {
        if !seen.insert(name) {
            bail!("the path {:?} is used twice; rename or remove one", String::from_utf8_lossy(name));
        }
    }
    ensure!(names.len() == archive.len(), damaged());
    for (index, name) in names.iter().enumerate() {
        let header_start = archive.by_index_raw(index).map_err(|_| damaged())?.header_start() as usize;
        let local_name = bytes.get(header_start + LOCAL_NAME_OFFSET..).unwrap_or_default();
        ensure!(local_name.starts_with(name), damaged());
    }
    Ok(())
}

/// Returns the name in each record of the central directory, or `None` if a record is cut short.
fn directory_names(bytes: &[u8], directory_start: usize) -> Option<Vec<&[u8]>> {
    let mut names = Vec::new();
    let mut record = bytes.get(directory_start..)?;
    while record.starts_with(DIRECTORY_SIGNATURE) {
        let name_length = read_length(record, DIRECTORY_LENGTHS_OFFSET)?;
        let extra_length = read_length(record, DIRECTORY_LENGTHS_OFFSET + 2)?;
        let comment_length = read_length(record, DIRECTORY_LENGTHS_OFFSET + 4)?;
        let name_end = DIRECTORY_NAME_OFFSET + name_length;
        names.push(record.get(DIRECTORY_NAME_OFFSET..name_end)?);
        record = record.get(name_end + extra_length + comment_length..)?;
    }
    Some(names)
}

fn read_length(record: &[u8], offset: usize) -> Option<usize> {
    let bytes = record.get(offset..)?.first_chunk()?;
    Some(u16::from_le_bytes(*bytes).into())
}
