//! Input just past each of the main limits is refused, even when the program's memory is limited.

use std::process::Command;

use crate::studio::png;
use crate::support::command_line::folder;
use crate::support::wad::{room, wad};

/// The file is padded to `length` as a sparse file, so the padding takes no disk space.
fn assert_refused(mebibytes: usize, arguments: &str, (name, bytes): (&str, Vec<u8>), length: u64, expected: &str) {
    let (length, folder) = (length.max(bytes.len() as u64), folder(&[(name, bytes), ("empty.toml", vec![])]));
    std::fs::File::options().write(true).open(folder.path().join(name)).unwrap().set_len(length).unwrap();
    assert_refused_in(&folder, mebibytes, arguments, expected);
}

fn assert_refused_in(folder: &tempfile::TempDir, mebibytes: usize, arguments: &str, expected: &str) {
    let mut capped = Command::new("sh");
    capped.args(["-c", &format!("ulimit -d {}; exec \"$0\" {arguments} --out a.png", mebibytes << 10)]);
    capped.arg(env!("CARGO_BIN_EXE_pilaster")).env("PILASTER_CONFIG", "empty.toml").current_dir(folder);
    capped.env("PILASTER_FIND_WADS", "0").env_remove("DOOMWADDIR").env_remove("DOOMWADPATH");
    let output = capped.output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)) && errors.contains(expected), "{arguments}: {errors}");
}

#[test]
fn a_frame() {
    assert_refused(64, "shot --size 7681x4320", ("a", vec![]), 0, "7680x4320");
}

#[test]
fn a_picture() {
    let mut gif = gif::Encoder::new(Vec::new(), 8192, 8192, &[0; 6]).unwrap();
    let dot = gif::Frame { delay: 5, ..gif::Frame::from_indexed_pixels(1, 1, [0], None) };
    (0..5).for_each(|_| gif.write_frame(&dot).unwrap());
    let vast = gif::Encoder::new(Vec::new(), 65535, 65535, &[0; 6]).and_then(|mut gif| {
        gif.write_frame(&dot)?;
        gif.into_inner()
    });
    assert_refused(64, "convert a.gif", ("a.gif", gif.into_inner().unwrap()), 0, "limit of 256 Mi pixels");
    assert_refused(64, "convert a.gif", ("a.gif", vast.unwrap()), 0, "8192x8192");
    assert_refused(64, "convert b.png", ("b.png", png(1, 8193, |_, _| None)), 0, "8192x8192");
}

#[test]
fn a_map() {
    let mut lumps = room("MAP01", "A", "A");
    lumps[2].1 = lumps[2].1[..14].repeat(1_000_001);
    assert_refused(64, "shot a.wad", ("a.wad", wad(&lumps)), 0, "limit of 1000000");
    let points = String::from_iter((0..=1_000_001).map(|point| format!("[{},{}],", point % 1000, point / 1000)));
    let zigzag = format!("[[wall]]\npoints = [{points}]");
    assert_refused(1024, "shot a.toml", ("a.toml", zigzag.into()), 0, "limit of 1000000 lines");
    assert_refused(128, "shot a.toml", ("a.toml", vec![]), (64 << 20) + 1, "limit of 64 MiB");
}

#[test]
fn a_wad_or_a_config() {
    assert_refused(64, "shot a.wad", ("a.wad", b"IWAD".into()), (2 << 30) + 1, "limit of 2048 MiB for a WAD");
    assert_refused(64, "shot --config c.toml", ("c.toml", vec![]), 1 << 30, "limit of 1 MiB");
}

#[test]
fn a_maps_pictures_together() {
    for (side, expected) in [(4096, "Mi pixels in all, which passes the limit of 512 Mi"), (2048, "not enough memory")]
    {
        let mut gif = gif::Encoder::new(Vec::new(), side, side, &[0; 6]).unwrap();
        gif.write_frame(&gif::Frame::from_indexed_pixels(1, 1, [0], None)).unwrap();
        let picture = gif.into_inner().unwrap();
        let wall = |at: i32| format!("[[wall]]\npoints = [[-{at}, 9], [-{at}, 99]]\ntexture = 't{at}'\n");
        let map = crate::journey::room("", &String::from_iter((1..=60).map(wall)));
        let names = Vec::from_iter((1..=60).map(|at| format!("game/textures/t{at}.gif")));
        let mut files = vec![("game/maps/a.toml", map.into_bytes()), ("empty.toml", vec![])];
        files.extend(names.iter().map(|name| (name.as_str(), picture.clone())));
        assert_refused_in(&folder(&files), 256, "shot game", expected);
    }
}

#[test]
fn a_zip() {
    let patch = |mut zip: Vec<u8>, size: u32| {
        let record = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[record + 24..record + 28].copy_from_slice(&size.to_le_bytes());
        zip
    };
    let zeros = targets::make_zip(&[("big.wad", vec![0; 1 << 20])]);
    let too_large = "a.zip/big.wad: with this, the zip passes the limit of 1024 MiB";
    assert_refused(64, "shot a.zip", ("a.zip", patch(zeros.clone(), (1 << 30) + 1)), 0, too_large);
    assert_refused(64, "shot a.zip", ("a.zip", patch(zeros.clone(), 12)), 0, "a.zip/big.wad: its size is not what");
    assert_refused(64, "shot a.zip", ("a.zip", zeros.clone()), (1 << 30) + 1, "limit of 1024 MiB for a zip");

    // The end record still says that there is one entry.
    let crowded = [b"PK\x01\x02".repeat(1 << 16), zeros.clone()].concat();
    assert_refused(64, "shot a.zip", ("a.zip", crowded), 0, "limit of 65536 entries");
    let nested = (0..3).fold(zeros, |inner, _| targets::make_zip(&[("in.pk3", inner)]));
    assert_refused(64, "shot a.zip", ("a.zip", nested), 0, "limit of 3 zips inside each other");
}
