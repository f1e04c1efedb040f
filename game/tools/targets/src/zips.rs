//! Fuzzes zips and pk3s: their lists of entries, their packed data, and what is made of their files.

use std::io::{Cursor, Write};

use formats::File;
use session::content::{Part, unpack_zip};
use zip::write::SimpleFileOptions;

use crate::Target;
use crate::maps::{base_game, check_and_play};
use crate::wad::{patch, room, wad};

pub const ZIP: Target = Target {
    run,
    seeds: || {
        let map = || wad(&room("MAP01", "STONE", "STONE"));
        let pk3 = make_zip(&[
            ("maps/map02.wad", map()),
            ("flats/stone.lmp", vec![9; 16]),
            ("sprites/sposa0.lmp", patch(2, 2, |_, _| Some(9))),
            ("COMPLVL", "boom".into()),
        ]);
        vec![
            make_zip(&[
                ("a/a.wad", map()),
                ("a/a_fix.wad", map()),
                ("a/a.deh", "INCLUDE a.deh".into()),
                ("a.txt", "Hello".into()),
            ]),
            make_zip(&[("game/game.toml", "title = 'A'".into())]),
            make_zip(&[("a.pk3", pk3.clone())]),
            pk3,
            make_old_zip("A.WAD", &map()),
        ]
    },
    words: "",
};

fn run(bytes: &[u8]) -> bool {
    let Ok(parts) = unpack_zip(&File::new("a.zip", bytes.into())) else { return false };
    let mut library = base_game();
    for part in parts {
        let is_added = match part {
            Part::Wad(file) => library.add_wad(file).is_ok(),
            Part::Folder(files) => library.add_folder(files).is_ok() && library.read_rules().is_ok(),
            Part::Patch(patch) => {
                library.read_patch_file(&patch);
                true
            }
            _ => true,
        };
        if !is_added {
            return false;
        }
    }
    check_and_play(&library)
}

/// Zips files with Deflate, in the order given.
pub fn make_zip(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    zip_with(zip::CompressionMethod::Deflated, files)
}

/// Zips one file with Implode, a method of PKZIP 1. Every byte is written as a literal.
pub fn make_old_zip(name: &str, bytes: &[u8]) -> Vec<u8> {
    const IMPLODE: u8 = 6;
    // The trees of lengths and of distances each have four runs of 16 codes, of 6 bits each.
    let mut packed = [3, 0xf5, 0xf5, 0xf5, 0xf5].repeat(2);
    let literal = |&byte: &u8| [1].into_iter().chain((0..8).map(move |bit| byte >> bit & 1));
    let bits = Vec::from_iter(bytes.iter().flat_map(literal));
    packed.extend(bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit)));

    let mut zip = zip_with(zip::CompressionMethod::Stored, &[(name, packed)]);
    let record = zip.windows(4).rposition(|signature| signature == b"PK\x01\x02").unwrap();
    // From the method on, the entry's own header and its record in the list have the same fields.
    for method in [8, record + 10] {
        zip[method] = IMPLODE;
        zip[method + 6..method + 10].copy_from_slice(&session::files::checksum(bytes).to_le_bytes());
        zip[method + 14..method + 18].copy_from_slice(&(bytes.len() as u32).to_le_bytes());
    }
    zip
}

fn zip_with(method: zip::CompressionMethod, files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(*path, SimpleFileOptions::default().compression_method(method)).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
