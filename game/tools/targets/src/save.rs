//! Fuzzes saves. The checksum is corrected first, as a person who edits a save would do.

use formats::{File, Library};
use pilaster::tools::{self, Campaign};
use sim::Sim;

use crate::{Target, fixture, play};

pub const SAVE: Target = Target {
    run: |bytes| resume(with_fixed_checksum(bytes)).is_ok(),
    seeds: || {
        let old = String::from_utf8_lossy(fixture!("v1/fight.save"));
        let (campaign, sim) = open(old.as_bytes().into()).unwrap();
        let new = tools::save_text(&campaign, &sim).unwrap();
        let with_entry = |save: &str| save.replace("\"entry\":null", ENTRY).into();
        vec![old.as_bytes().into(), with_entry(&old), new.as_bytes().into(), with_entry(&new)]
    },
    words: "Waiting Gone Out Back Done Finished Restart out back waiting resting restart wad \u{feff} é",
};

const ENTRY: &str = r#""entry":{"health":9,"armour":5,"absorbs":0.5,"ammo":{"charges":3},"weapons":["wand"],"in_hand":"wand","keys":["gold"],"has_pack":false}"#;

/// Corrects a save's checksum. Input that does not end with a checksum line is left unchanged, to be refused.
fn with_fixed_checksum(bytes: &[u8]) -> Vec<u8> {
    match Vec::from_iter(bytes.split(|&byte| byte == b'\n'))[..] {
        [head, ref content @ .., sum, rest] if sum.starts_with(b"end ") => {
            let content = content.join(&b'\n');
            [head, &content, format!("end {}", tools::sha256(&content)).as_bytes(), rest].join(&b'\n')
        }
        _ => bytes.into(),
    }
}

fn open(bytes: Vec<u8>) -> anyhow::Result<(Campaign, Sim)> {
    tools::open_save(&File::new("a.save", bytes), &Library::default())
}

fn resume(bytes: Vec<u8>) -> anyhow::Result<()> {
    let (mut campaign, mut sim) = open(bytes)?;
    play::fight(&mut sim, 50);
    if let Some(map) = campaign.advance(&sim) {
        play::fight(&mut campaign.start_without_pictures(&map)?, 20);
    }
    Ok(())
}
