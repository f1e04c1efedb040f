//! Saves, as by somebody who edits one and mends its checksum.

use formats::{File, Library};
use pilaster::tools::{self, Course};
use sim::Sim;

use crate::{Target, fixture, play};

pub const SAVE: Target = Target {
    run: |bytes| go_on(mended(bytes)).is_ok(),
    seeds: || {
        let old = String::from_utf8_lossy(fixture!("v1/fight.save"));
        let (course, sim) = open(old.as_bytes().into()).unwrap();
        let new = tools::save_text(&course, &sim).unwrap();
        let with_entry = |save: &str| save.replace("\"entry\":null", ENTRY).into();
        vec![old.as_bytes().into(), with_entry(&old), new.as_bytes().into(), with_entry(&new)]
    },
    words: "Waiting Gone Out Back Done Finished Restart out back waiting resting restart wad \u{feff} é",
};

const ENTRY: &str = r#""entry":{"health":9,"armour":5,"absorbs":0.5,"ammo":{"charges":3},"weapons":["wand"],"in_hand":"wand","keys":["gold"],"has_pack":false}"#;

/// Any other shape is left as it is, to be refused.
fn mended(bytes: &[u8]) -> Vec<u8> {
    match Vec::from_iter(bytes.split(|&byte| byte == b'\n'))[..] {
        [head, ref content @ .., sum, rest] if sum.starts_with(b"end ") => {
            let content = content.join(&b'\n');
            [head, &content, format!("end {}", tools::sha256(&content)).as_bytes(), rest].join(&b'\n')
        }
        _ => bytes.into(),
    }
}

fn open(bytes: Vec<u8>) -> anyhow::Result<(Course, Sim)> {
    tools::open_save(&File::new("a.save", bytes), &Library::default())
}

fn go_on(bytes: Vec<u8>) -> anyhow::Result<()> {
    let (mut course, mut sim) = open(bytes)?;
    play::fight(&mut sim, 50);
    course.follow(&sim).map_or(Ok(()), |map| course.begin_unseen(&map).map(|mut sim| play::fight(&mut sim, 20)))
}
