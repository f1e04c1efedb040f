//! The Pilaster that goes into a packed game: this program, or the one in a download for another system.

use std::collections::BTreeMap;
use std::io::{BufReader, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::GzDecoder;
use plugin_host::{PLUGINS_FOLDER, Platform};
use session::files;

use crate::packed_game::{PACKED_LETTER, split_program_mark};

const PROGRAM_NAMES: [&str; 2] = ["pilaster", "pilaster.exe"];
const MACOS_PROGRAM_FOLDER: &str = "Pilaster.app/Contents/MacOS";
const LIBRARY_EXTENSIONS: [&str; 3] = ["so", "dll", "dylib"];
const MAX_DOWNLOAD_BYTES: u64 = 1 << 30;
const DOWNLOAD_FIX: &str = "give Pilaster's own download, as an archive or unpacked";
/// Pilaster's licences and notices, by the names that they have in a download.
const LICENCES: [(&str, &str); 3] = [
    ("LICENSE-APACHE", include_str!("../../../../LICENSE-APACHE")),
    ("LICENSE-MIT", include_str!("../../../../LICENSE-MIT")),
    ("THIRD-PARTY-LICENSES.txt", include_str!("../../../packaging/THIRD-PARTY-LICENSES.txt")),
];

/// The useful files of a download, by their names without a folder.
type DownloadFiles = BTreeMap<String, Vec<u8>>;

pub struct Engine {
    pub platform: Platform,
    pub program: Vec<u8>,
    /// The download's other files. There are none if the program is this one.
    files: DownloadFiles,
    /// Where the program has the letter that says whether it belongs to a packed game.
    mark_position: usize,
}

impl Engine {
    /// This program.
    pub fn own() -> Result<Self> {
        let path = std::env::current_exe().context("cannot find this program's file")?;
        let program = read_file(&path)?;
        let mark_position = find_mark(&program).with_context(|| path.display().to_string())?;
        Ok(Self { platform: Platform::current(), program, files: DownloadFiles::new(), mark_position })
    }

    /// Reads a download, which is an archive or a folder. None of its code is run.
    pub fn from_download(path: &Path) -> Result<Self> {
        let mut files = if path.is_dir() { read_folder(path)? } else { read_archive(path)? };
        let Some(program) = PROGRAM_NAMES.iter().find_map(|name| files.remove(*name)) else {
            bail!("{}: there is no pilaster, pilaster.exe or Pilaster.app in it; {DOWNLOAD_FIX}", path.display());
        };
        let platform = Platform::of_program(&program).with_context(|| path.display().to_string())?;
        let mark_position = find_mark(&program).with_context(|| path.display().to_string())?;
        Ok(Self { platform, program, files, mark_position })
    }

    /// The library of a plugin that comes with the download.
    pub fn bundled_plugin(&self, name: &str) -> Option<&[u8]> {
        self.files.get(&self.platform.library_file_name(name)).map(Vec::as_slice)
    }

    /// Each licence file's name and text. A download's own files come before those in this program.
    pub fn licences(&self) -> [(&'static str, Vec<u8>); 3] {
        LICENCES.map(|(name, text)| (name, self.files.get(name).cloned().unwrap_or_else(|| text.into())))
    }

    /// Makes the program report that its game is missing, where it would otherwise start the built-in game. That
    /// happens when a player starts it from inside the zip.
    pub fn mark_as_packed(&mut self) {
        self.program[self.mark_position] = PACKED_LETTER;
    }
}

/// Checks that the program can start a game that this one packs. Returns the position of the letter in its mark.
fn find_mark(program: &[u8]) -> Result<usize> {
    let own_version = env!("CARGO_PKG_VERSION");
    let (start, _) = split_program_mark();
    let start = start.as_bytes();
    let Some(found) = program.windows(start.len()).position(|window| window[0] == start[0] && window == start) else {
        bail!("this Pilaster is too old to start a packed game; get the newest download for that system");
    };
    let letter = found + start.len();
    let version = program.iter().skip(letter + 1).take(32).take_while(|&&byte| byte != b';');
    let version = String::from_iter(version.map(|&byte| char::from(byte)));
    ensure!(
        version == own_version,
        "this is Pilaster {}, which may not read the game as {own_version} does; get the download of {own_version}",
        version.escape_debug()
    );
    Ok(letter)
}

fn is_useful(name: &str) -> bool {
    let is_library = LIBRARY_EXTENSIONS.iter().any(|extension| files::has_extension(Path::new(name), extension));
    let is_plugin = is_library && name.trim_start_matches("lib").starts_with("pilaster_");
    is_plugin || PROGRAM_NAMES.contains(&name) || LICENCES.iter().any(|(licence, _)| *licence == name)
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    Ok(files::read(path, MAX_DOWNLOAD_BYTES, "a download")?.bytes.to_vec())
}

/// Reads the download's own folder. File managers often unpack it into another folder, so that is accepted too.
fn read_folder(folder: &Path) -> Result<DownloadFiles> {
    let mut found = DownloadFiles::new();
    let subfolders = Vec::from_iter(files::sorted_entries(folder).into_iter().filter(|path| path.is_dir()));
    let has_program = PROGRAM_NAMES.iter().any(|name| folder.join(name).is_file());
    let root = match subfolders.as_slice() {
        [only] if !has_program && !folder.join(MACOS_PROGRAM_FOLDER).exists() => only,
        _ => folder,
    };
    let bundle = root.join(MACOS_PROGRAM_FOLDER);
    for place in [root.to_owned(), root.join(PLUGINS_FOLDER), bundle.join(PLUGINS_FOLDER), bundle] {
        for path in files::sorted_entries(&place) {
            let name = files::file_name(&path);
            if is_useful(&name) && path.is_file() {
                found.insert(name, read_file(&path)?);
            }
        }
    }
    Ok(found)
}

fn read_archive(path: &Path) -> Result<DownloadFiles> {
    let mut file = files::open(path)?;
    let mut start = Vec::new();
    file.by_ref().take(2).read_to_end(&mut start).and(file.rewind()).with_context(|| files::cannot_read(path))?;
    let found = match start.as_slice() {
        b"PK" => read_zip(file),
        b"\x1f\x8b" => read_tar_gz(file),
        _ => bail!("{}: this is not a zip or a tar.gz; {DOWNLOAD_FIX}", path.display()),
    };
    found.with_context(|| format!("{}: this archive is damaged or too large; download it again", path.display()))
}

fn read_zip(file: std::fs::File) -> Result<DownloadFiles> {
    let mut zip = zip::ZipArchive::new(BufReader::new(file))?;
    let mut found = DownloadFiles::new();
    let mut room = MAX_DOWNLOAD_BYTES;
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index)?;
        let name = entry.name().rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        if entry.is_file() && is_useful(&name) {
            let mut bytes = Vec::new();
            entry.by_ref().take(room).read_to_end(&mut bytes)?;
            room -= bytes.len() as u64;
            ensure!(room > 0, "it passes the limit of {} MiB when unpacked", MAX_DOWNLOAD_BYTES >> 20);
            found.insert(name, bytes);
        }
    }
    Ok(found)
}

fn read_tar_gz(file: std::fs::File) -> Result<DownloadFiles> {
    let mut tar = tar::Archive::new(GzDecoder::new(file).take(MAX_DOWNLOAD_BYTES));
    let mut found = DownloadFiles::new();
    for entry in tar.entries()? {
        let mut entry = entry?;
        let name = files::file_name(&entry.path()?);
        if entry.header().entry_type().is_file() && is_useful(&name) {
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            found.insert(name, bytes);
        }
    }
    // The checksum is compared only when the end is reached.
    let mut rest = tar.into_inner();
    std::io::copy(&mut rest, &mut std::io::sink())?;
    ensure!(rest.limit() > 0, "it passes the limit of {} MiB when unpacked", MAX_DOWNLOAD_BYTES >> 20);
    Ok(found)
}
