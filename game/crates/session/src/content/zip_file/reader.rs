//! Lists and unpacks a zip's entries in memory, within limits that hold whatever its headers claim.

use std::cell::Cell;
use std::io::{Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result, anyhow, bail, ensure};
use formats::File;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

/// The limit for a zip's own size, and for all its entries together when they are unpacked.
pub const MAX_BYTES: u64 = 1 << 30;
const MAX_ENTRIES: usize = 1 << 16;
/// A zip has one end record, and one for each zip that it holds uncompressed. The `zip` crate may search the whole
/// file once for each.
const MAX_END_RECORDS: usize = 64;
const DAMAGED_FIX: &str = "download it again";

thread_local! {
    static IS_UNPACKING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread comes from a damaged zip, and will become an error. The `zip` crate's decoders for
/// the methods of PKZIP 1 can panic on damaged data.
pub fn is_unpacking_zip() -> bool {
    IS_UNPACKING.get()
}

/// What is left of the limits. A zip shares them with the zips inside it.
pub struct Allowance {
    entries: usize,
    bytes: u64,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { entries: MAX_ENTRIES, bytes: MAX_BYTES }
    }
}

/// A file in a zip.
#[derive(Clone)]
pub struct Entry {
    index: usize,
    /// The zip's name and the entry's whole path, for messages.
    pub name: String,
    /// The path, with `/` between its parts.
    pub path: String,
}

impl Entry {
    /// The folders that the entry is in, outermost first, in lower case.
    pub fn folders(&self) -> Vec<String> {
        let mut parts = Vec::from_iter(self.path.split('/').map(str::to_lowercase));
        parts.pop();
        parts
    }

    /// The file's name without its folders and its last extension.
    pub fn stem(&self) -> &str {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        extensions.iter().any(|extension| crate::files::has_extension(self.path.as_ref(), extension))
    }
}

pub struct ZipReader<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
}

impl<'a> ZipReader<'a> {
    /// Checks the limits, and lists the files. Hidden files and those that macOS adds are left out.
    pub fn open(file: &'a File, allowance: &mut Allowance) -> Result<(Self, Vec<Entry>)> {
        let zip = &file.name;
        let damaged = || format!("{zip}: this zip is damaged or incomplete; {DAMAGED_FIX}");
        let too_many = || format!("{zip}: it passes the limit of {MAX_ENTRIES} entries; unpack it, and give its WADs");
        // The `zip` crate keeps every entry in memory before it gives their number, so they are counted first.
        let (entry_records, end_records) = count_records(&file.bytes);
        ensure!(entry_records <= allowance.entries, too_many());
        ensure!(
            end_records <= MAX_END_RECORDS,
            "{zip}: it passes the limit of {MAX_END_RECORDS} zips in one; unpack it, and give its WADs"
        );
        let mut archive = ZipArchive::new(Cursor::new(&file.bytes[..])).ok().with_context(damaged)?;
        allowance.entries = allowance.entries.checked_sub(archive.len()).with_context(too_many)?;

        let mut entries = Vec::new();
        let mut packed_bytes: u64 = 0;
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).ok().with_context(damaged)?;
            // Many zip programs write names in UTF-8 without setting the flag that says so.
            let written = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
            let path = clean_path(written);
            let name = format!("{zip}/{path}");
            allowance.bytes = allowance.bytes.checked_sub(entry.size()).with_context(|| {
                let limit = MAX_BYTES >> 20;
                format!("{name}: with this, the zip passes the limit of {limit} MiB when unpacked; unpack it yourself")
            })?;
            // Entries that share their packed bytes could make a small zip take hours to unpack.
            packed_bytes = packed_bytes.saturating_add(entry.compressed_size());
            ensure!(packed_bytes <= file.bytes.len() as u64, damaged());
            if !entry.is_dir() && !entry.is_symlink() && !path.split('/').any(is_litter) {
                entries.push(Entry { index, name, path });
            }
        }
        Ok((Self { archive }, entries))
    }

    /// Unpacks an entry. Stops as soon as the entry is longer than its header says.
    pub fn read(&mut self, entry: &Entry) -> Result<File> {
        let name = &entry.name;
        let damaged = || anyhow!("{name}: this file in the zip is damaged; {DAMAGED_FIX}");
        let header = self.archive.by_index_raw(entry.index).map_err(|_| damaged())?;
        let size = header.size();
        let method = header.compression();
        ensure!(!header.encrypted(), "{name}: this file has a password; unpack the zip with another program");
        drop(header);
        let packed = match self.archive.by_index(entry.index) {
            Ok(packed) => packed,
            Err(ZipError::UnsupportedArchive(_)) => bail!(
                "{name}: it is compressed with {}, which Pilaster cannot unpack; unpack the zip with another program",
                method_name(method)
            ),
            Err(_) => return Err(damaged()),
        };
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size as usize).ok().with_context(|| format!("{name}: there is not enough memory"))?;
        IS_UNPACKING.set(true);
        let outcome = catch_unwind(AssertUnwindSafe(|| packed.take(size + 1).read_to_end(&mut bytes)));
        IS_UNPACKING.set(false);
        ensure!(matches!(outcome, Ok(Ok(_))), damaged());
        ensure!(bytes.len() as u64 == size, "{name}: its size is not what the zip says; {DAMAGED_FIX}");
        Ok(File::new(name.clone(), bytes))
    }
}

/// Counts the signatures of the records in the list of entries, and of the records that end a zip.
fn count_records(bytes: &[u8]) -> (usize, usize) {
    let mut entries = 0;
    let mut ends = 0;
    for window in bytes.windows(4) {
        entries += usize::from(matches!(window, b"PK\x01\x02"));
        ends += usize::from(matches!(window, b"PK\x05\x06"));
    }
    (entries, ends)
}

/// Writes a path with `/`, and without the control codes that a terminal would obey.
fn clean_path(written: &str) -> String {
    let parts = written.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
    Vec::from_iter(parts).join("/").replace(char::is_control, "?")
}

fn is_litter(name: &str) -> bool {
    let system_files = ["", "__MACOSX", "Thumbs.db", "desktop.ini"];
    name.starts_with('.') || system_files.iter().any(|litter| litter.eq_ignore_ascii_case(name))
}

fn method_name(method: CompressionMethod) -> &'static str {
    let names = [
        (CompressionMethod::DEFLATE64, "Deflate64"),
        (CompressionMethod::BZIP2, "bzip2"),
        (CompressionMethod::LZMA, "LZMA"),
        (CompressionMethod::ZSTD, "Zstandard"),
        (CompressionMethod::XZ, "XZ"),
        (CompressionMethod::PPMD, "PPMd"),
    ];
    names.into_iter().find(|(known, _)| *known == method).map_or("a rare method", |(_, name)| name)
}
