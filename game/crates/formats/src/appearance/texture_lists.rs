//! Reads Boom's ANIMATED and SWITCHES lumps, which replace Doom's lists of animations and switches.

use world::TextureUse;
use world::rules::TextureCycle;

use crate::{FormatError, Library, fold_name};

/// The most records that are read from either lump.
const MAX_RECORDS: usize = 8192;
const ANIMATED_RECORD_BYTES: usize = 23;
const END_OF_ANIMATED: u8 = 255;
const SWITCHES_RECORD_BYTES: usize = 20;
/// A name has up to eight letters and a NUL.
const NAME_BYTES: usize = 9;

/// The records of a lump up to any damage, and a warning about that damage.
pub struct TextureList<Record> {
    pub records: Vec<Record>,
    pub warning: Option<FormatError>,
}

enum Parsed<Record> {
    Record(Record),
    End,
    Damaged(&'static str),
}

fn name(bytes: &[u8]) -> String {
    let letters = bytes[..NAME_BYTES - 1].iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte));
    fold_name(&String::from_iter(letters.map(|letter| if letter.is_control() { '?' } else { letter })))
}

fn animation(record: &[u8]) -> Parsed<(TextureUse, TextureCycle)> {
    let used_as = match record[0] {
        END_OF_ANIMATED => return Parsed::End,
        _ if record.len() < ANIMATED_RECORD_BYTES => return Parsed::Damaged("is cut short"),
        0 => TextureUse::Flat,
        // Some editors write 3 for a wall texture that takes decals.
        1 | 3 => TextureUse::Wall,
        _ => return Parsed::Damaged("is for neither a flat nor a wall texture"),
    };
    let ticks = i32::from_le_bytes([record[19], record[20], record[21], record[22]]);
    if ticks <= 0 {
        return Parsed::Damaged("has a speed of less than one tick");
    }
    let ends = [name(&record[1 + NAME_BYTES..]), name(&record[1..])];
    Parsed::Record((used_as, TextureCycle { ends, ticks: ticks.try_into().unwrap_or(u16::MAX) }))
}

fn switch(record: &[u8]) -> Parsed<[String; 2]> {
    match record.get(2 * NAME_BYTES..) {
        Some([0, 0]) => Parsed::End,
        Some([_, _]) => Parsed::Record([name(record), name(&record[NAME_BYTES..])]),
        _ => Parsed::Damaged("is cut short"),
    }
}

impl Library {
    /// The animations of the last ANIMATED lump, if there is one.
    pub(crate) fn animated_lump(&self) -> Option<TextureList<(TextureUse, TextureCycle)>> {
        self.texture_list("animated", ANIMATED_RECORD_BYTES, animation)
    }

    /// The off and on textures of the last SWITCHES lump, if there is one.
    pub(crate) fn switches_lump(&self) -> Option<TextureList<[String; 2]>> {
        self.texture_list("switches", SWITCHES_RECORD_BYTES, switch)
    }

    fn texture_list<Record>(
        &self,
        name: &str,
        record_bytes: usize,
        parse: fn(&[u8]) -> Parsed<Record>,
    ) -> Option<TextureList<Record>> {
        let lump = self.lumps.get(name)?;
        let mut list = TextureList { records: Vec::new(), warning: None };
        for (number, bytes) in (1..).zip(lump.bytes().chunks(record_bytes)) {
            let message = match parse(bytes) {
                Parsed::End => break,
                Parsed::Record(record) if number <= MAX_RECORDS => {
                    list.records.push(record);
                    continue;
                }
                Parsed::Record(_) => {
                    format!("it passes the limit of {MAX_RECORDS} entries, so the rest are left out; shorten it")
                }
                Parsed::Damaged(fault) => {
                    format!("entry {number} {fault}, so it and the later ones are left out; fix it in a WAD editor")
                }
            };
            list.warning = Some(FormatError::new(lump.place(), message));
            break;
        }
        Some(list)
    }
}
