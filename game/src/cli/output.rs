//! Writes the commands' output files. A command never replaces a file that it did not make.
//!
//! A command recognises its own files by a stamp, which holds the command's ID and a checksum of the rest of the file.
//! A file that another program has changed since then belongs to the user, and is kept. `--force` replaces any file.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use formats::MAX_WAD_BYTES;

use session::{files, signatures};

/// A PNG ends with a chunk that has no data.
const PNG_END_BYTES: usize = 12;
/// A PNG chunk ends with its CRC.
const PNG_CRC_BYTES: usize = 4;
/// A zip that has no comment ends with these bytes, which give the comment's length.
const EMPTY_ZIP_COMMENT: &[u8] = &[0, 0];
/// The start of a gzip member that has a comment and no date. The comment follows.
const GZIP_COMMENT_START: &[u8] = &[0x1f, 0x8b, 8, 0x10, 0, 0, 0, 0, 0, 0xff];
/// What follows the comment in a gzip member with no data: the comment's end, an empty block, its CRC and its length.
const GZIP_COMMENT_END: &[u8] = &[0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0];
/// A stamp's text ends with two numbers of eight hex digits: the command's ID and the checksum.
const STAMP_NUMBERS_BYTES: usize = 17;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputKind<'a> {
    /// A PNG from `shot` or `check --plot`.
    View,
    /// A PNG from `convert`.
    ConvertedPicture,
    /// A WAD that `compile` made from a TOML map.
    CompiledMap,
    /// A WAD that `compile` made from another WAD. It is replaced only from a WAD of the same name.
    CompiledWad,
    /// A TOML map from `import`. It is replaced only from the same map of a WAD of the same name.
    ImportedMap { map_name: &'a str },
    /// A WAD from `export`. It is replaced only from a map file of the same name.
    ExportedMap,
    /// A PNG from `palette`.
    Palette,
    /// A demo. Demos need no stamp, because only Pilaster makes them.
    Demo,
    /// A zip from `plugin pack`.
    PluginPackage,
    /// A zip from `pack`.
    PackedZip,
    /// A tar.gz from `pack`.
    PackedTarGz,
}

pub struct OutputFile<'a> {
    pub path: &'a Path,
    pub kind: OutputKind<'a>,
    /// The file that the command read, if it read just one.
    pub input: Option<&'a Path>,
    /// Whether `--force` was given.
    pub force: bool,
}

impl OutputFile<'_> {
    /// Writes the whole file. If that fails or is refused, the old file is unchanged.
    pub fn write(&self, content: &[u8]) -> Result<()> {
        let old = self.existing_content()?;
        if let Some(old) = &old {
            // Writing the same content again loses nothing, so it is always allowed.
            if old == content || self.kind.read_stamp(old).is_some_and(|stamped| stamped.content == content) {
                return files::replace(self.path, old);
            }
            self.check_replacing(old)?;
        }
        // A file that is updated in place may be the user's only copy. It gets no stamp, so that no later command
        // treats the file as its own.
        if self.is_in_place() {
            return files::replace(self.path, content);
        }
        files::replace(self.path, &self.kind.with_stamp(self.command_id(), content))
    }

    /// Checks that the file may be replaced. This is for a command that must refuse before it has anything to write.
    pub fn check(&self) -> Result<()> {
        self.existing_content()?.map_or(Ok(()), |old| self.check_replacing(&old))
    }

    /// The bytes that writing would destroy. Returns `None` with `--force`, for a missing or empty file, and for a
    /// device such as /dev/null.
    fn existing_content(&self) -> Result<Option<Vec<u8>>> {
        let has_content = self.path.metadata().is_ok_and(|about| about.is_file() && about.len() > 0);
        if self.force || !has_content {
            return Ok(None);
        }
        match files::read(self.path, MAX_WAD_BYTES, "a file") {
            Ok(file) => Ok(Some(file.bytes.to_vec())),
            Err(_) => self.refuse("this file exists, and cannot be read").map(|()| None),
        }
    }

    fn check_replacing(&self, old: &[u8]) -> Result<()> {
        match self.kind {
            // Compiling replaces only what a node builder makes.
            OutputKind::CompiledWad if self.is_in_place() => Ok(()),
            _ if self.is_in_place() => self.refuse("this is the file that is read, and the original would be lost"),
            OutputKind::Demo if signatures::is_demo(old) => Ok(()),
            _ if self.kind.read_stamp(old).is_some_and(|stamped| stamped.command_id == self.command_id()) => Ok(()),
            _ => self.refuse("this file exists, and this command did not make it, or it has been changed since"),
        }
    }

    fn refuse(&self, why: &str) -> Result<()> {
        bail!("{}: {why}; choose another name, or add --force to replace it", self.path.display())
    }

    /// The number that identifies the command in a stamp.
    fn command_id(&self) -> u32 {
        let input_name = self.input.and_then(Path::file_name).unwrap_or_default();
        let input_name = formats::fold_name(&input_name.to_string_lossy());
        let command = match self.kind {
            OutputKind::View => "view".into(),
            OutputKind::ConvertedPicture => "convert".into(),
            OutputKind::CompiledMap => "compile".into(),
            OutputKind::CompiledWad => format!("compile {input_name}"),
            OutputKind::ImportedMap { map_name } => format!("import {input_name} {}", formats::fold_name(map_name)),
            OutputKind::ExportedMap => format!("export {input_name}"),
            OutputKind::Palette => "palette".into(),
            OutputKind::Demo => "record".into(),
            OutputKind::PluginPackage => "plugin pack".into(),
            OutputKind::PackedZip | OutputKind::PackedTarGz => "pack".into(),
        };
        files::checksum(command.as_bytes())
    }

    fn is_in_place(&self) -> bool {
        let input = self.input.and_then(|input| input.canonicalize().ok());
        input.is_some() && input == self.path.canonicalize().ok()
    }
}

/// A file that has a stamp, and has not changed since it was stamped.
struct StampedFile {
    command_id: u32,
    /// The file without the stamp.
    content: Vec<u8>,
}

impl OutputKind<'_> {
    fn is_png(self) -> bool {
        matches!(self, Self::View | Self::ConvertedPicture | Self::Palette)
    }

    fn is_zip(self) -> bool {
        matches!(self, Self::PluginPackage | Self::PackedZip)
    }

    /// A PNG's stamp is its second to last chunk. A WAD's stamp comes after the directory, where no reader looks. A
    /// TOML map's stamp is a comment on its last line. A tar.gz's stamp is a last gzip member, which has no data.
    fn bytes_after_stamp(self) -> usize {
        if self.is_png() { PNG_END_BYTES } else { 0 }
    }

    /// The bytes that the stamp takes the place of. A zip's stamp is its comment, which is empty until then.
    fn bytes_replaced_by_stamp(self) -> &'static [u8] {
        if self.is_zip() { EMPTY_ZIP_COMMENT } else { &[] }
    }

    /// How many of a stamp's own bytes follow its text.
    fn stamp_bytes_after_text(self) -> usize {
        match self {
            Self::ImportedMap { .. } => "\n".len(),
            Self::PackedTarGz => GZIP_COMMENT_END.len(),
            _ if self.is_png() => PNG_CRC_BYTES,
            _ => 0,
        }
    }

    /// Builds the stamp for a file's content. The stamp's length depends only on the kind of file.
    fn stamp(self, command_id: u32, content: &[u8]) -> Vec<u8> {
        let text = format!("Pilaster {command_id:08x} {:08x}", files::checksum(content));
        match self {
            Self::PackedTarGz => [GZIP_COMMENT_START, text.as_bytes(), GZIP_COMMENT_END].concat(),
            Self::ImportedMap { .. } => format!("# Imported by {text}\n").into_bytes(),
            _ if self.is_zip() => zip_comment(&text),
            _ if self.is_png() => png_text_chunk(&text),
            _ => text.into_bytes(),
        }
    }

    fn with_stamp(self, command_id: u32, content: &[u8]) -> Vec<u8> {
        let (before, after) = content.split_at(content.len() - self.bytes_after_stamp());
        let before = &before[..before.len() - self.bytes_replaced_by_stamp().len()];
        [before, &self.stamp(command_id, content), after].concat()
    }

    fn read_stamp(self, file: &[u8]) -> Option<StampedFile> {
        let (rest, after) = file.split_at(file.len().checked_sub(self.bytes_after_stamp())?);
        let (before, stamp) = rest.split_at(rest.len().checked_sub(self.stamp(0, &[]).len())?);
        let text_end = stamp.len() - self.stamp_bytes_after_text();
        let (command_id, _) = str::from_utf8(&stamp[text_end - STAMP_NUMBERS_BYTES..text_end]).ok()?.split_once(' ')?;
        let command_id = u32::from_str_radix(command_id, 16).ok()?;
        let content = [before, self.bytes_replaced_by_stamp(), after].concat();
        (stamp == self.stamp(command_id, &content)).then_some(StampedFile { command_id, content })
    }
}

/// A PNG chunk that names the software which made the picture: its length, its type and data, and their CRC.
fn png_text_chunk(software: &str) -> Vec<u8> {
    let data = format!("Software\0{software}");
    let typed = [b"tEXt", data.as_bytes()].concat();
    [&(data.len() as u32).to_be_bytes()[..], &typed, &files::checksum(&typed).to_be_bytes()].concat()
}

/// The end of a zip that has a comment: the comment's length, and its text.
fn zip_comment(text: &str) -> Vec<u8> {
    [&(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
}

/// Parses the path of a PNG to write. A new file must not have another format's extension. If the file exists,
/// [`OutputFile`] decides whether it may be replaced.
pub fn parse_png_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let other_formats = ["toml", "wad", "gif", "pcx", "jpg", "jpeg", "jfif", "bmp"];
    let is_other = other_formats.iter().any(|other| files::has_extension(&path, other));
    if is_other && !path.exists() { Err("the picture is a PNG; give it a name that ends in .png") } else { Ok(path) }
}

/// The kind of archive that `pack` writes to a file of this name.
pub fn archive_kind(path: &Path) -> Option<OutputKind<'static>> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    if name.ends_with(".zip") {
        return Some(OutputKind::PackedZip);
    }
    (name.ends_with(".tar.gz") || name.ends_with(".tgz")).then_some(OutputKind::PackedTarGz)
}

pub fn parse_archive_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    archive_kind(&path).map(|_| path).ok_or("give a name that ends in .tar.gz or .zip")
}
