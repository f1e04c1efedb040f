//! Saves, as by somebody who edits one and mends its checksum.

use formats::File;
use pilaster::tools;

use crate::{Target, fixture, play};

pub const SAVE: Target = Target {
    run: |bytes| go_on(mended(bytes)).is_ok(),
    seeds: || {
        let save = String::from_utf8_lossy(fixture!("v1/fight.save"));
        vec![save.as_bytes().into(), save.replace("\"entry\":null", ENTRY).into()]
    },
    words: "Waiting Gone Out Back Done Finished Restart \u{feff} é",
};

const ENTRY: &str = r#""entry":{"health":9,"armour":5,"absorbs":0.5,"ammo":{"charges":3},"weapons":["wand"],"in_hand":"wand","keys":["gold"]}"#;

/// Any other shape is left as it is, to be refused.
fn mended(bytes: &[u8]) -> Vec<u8> {
    match Vec::from_iter(bytes.splitn(4, |&byte| byte == b'\n'))[..] {
        [head, json, sum, rest] if sum.starts_with(b"end ") => {
            [head, json, format!("end {}", tools::sha256(json)).as_bytes(), rest].join(&b'\n')
        }
        _ => bytes.into(),
    }
}

fn go_on(bytes: Vec<u8>) -> anyhow::Result<()> {
    let (mut course, mut sim) = tools::open_save(&File::new("a.save", bytes))?;
    play::fight(&mut sim, 50);
    course.follow(&sim).map_or(Ok(()), |map| course.begin_unseen(&map).map(|mut sim| play::fight(&mut sim, 20)))
}
