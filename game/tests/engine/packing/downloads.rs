//! Small stand-ins for Pilaster's downloads, and reading the archives that `pack` writes.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::Path;

/// What a program that can start a packed game has among its bytes.
pub const MARK: &str = concat!("Pilaster starts packed games:n", env!("CARGO_PKG_VERSION"), ";");

pub struct ArchivedFile {
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

/// An archive's files, by their paths.
pub type Archive = BTreeMap<String, ArchivedFile>;

fn with_fields(length: usize, fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; length];
    for (position, field) in fields {
        bytes[*position..][..field.len()].copy_from_slice(field);
    }
    bytes
}

/// The header of a Linux program for this CPU, followed by `text`.
pub fn linux_program(text: &str) -> Vec<u8> {
    let machine = if cfg!(target_arch = "aarch64") { 183 } else { 62 };
    let header = with_fields(64, &[(0, b"\x7fELF\x02\x01\x01"), (16, &[3, 0, machine, 0, 1]), (52, &[64])]);
    [&header, text.as_bytes()].concat()
}

/// The header of a macOS program for ARM, followed by `text`.
pub fn macos_program(text: &str) -> Vec<u8> {
    let header = with_fields(32, &[(0, &[0xcf, 0xfa, 0xed, 0xfe, 12, 0, 0, 1]), (12, &[2])]);
    [&header, text.as_bytes()].concat()
}

/// A Windows program for x86-64, whose one section holds `text`.
pub fn windows_program(text: &str) -> Vec<u8> {
    let words = |numbers: &[u32]| Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
    with_fields(
        0x600,
        &[
            (0, b"MZ"),
            (0x3c, &[0x40]),
            // The machine and the number of sections, then the optional header's size and the flags, then its magic.
            (0x40, b"PE\0\0\x64\x86\x01"),
            (0x54, &[240, 0, 0x22, 0, 0x0b, 2]),
            // The alignments, then the sizes of the image and of the headers, then the number of directories.
            (0x78, &words(&[0x1000, 0x200])),
            (0x90, &words(&[0x2000, 0x400])),
            (0xc4, &[16]),
            (0x148, b".text"),
            (0x150, &words(&[0x200, 0x1000, 0x200, 0x400])),
            (0x400, text.as_bytes()),
        ],
    )
}

/// A zip in which everything is in one folder, as in a download.
pub fn zipped(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(format!("pilaster-download/{path}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Like [`zipped`], for a tar.gz.
pub fn tarred(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, format!("pilaster-download/{path}"), bytes.as_slice()).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

pub fn read_archive(path: &Path) -> Archive {
    let bytes = std::fs::read(path).unwrap();
    let mut archive = Archive::new();
    let mut add = |path: String, mode: u32, reader: &mut dyn Read| {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).unwrap();
        archive.insert(path, ArchivedFile { bytes, is_executable: mode & 0o111 == 0o111 });
    };
    if bytes.starts_with(b"PK") {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        for index in 0..zip.len() {
            let mut entry = zip.by_index(index).unwrap();
            add(entry.name().to_owned(), entry.unix_mode().unwrap(), &mut entry);
        }
    } else {
        // Reading every gzip member proves that the stamp is a valid one.
        let mut tar = Vec::new();
        flate2::read::MultiGzDecoder::new(bytes.as_slice()).read_to_end(&mut tar).unwrap();
        for entry in tar::Archive::new(tar.as_slice()).entries().unwrap() {
            let mut entry = entry.unwrap();
            add(String::from_utf8(entry.path_bytes().into()).unwrap(), entry.header().mode().unwrap(), &mut entry);
        }
    }
    archive
}
