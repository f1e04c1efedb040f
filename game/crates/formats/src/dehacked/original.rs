//! Reads the unpatched tables from the files in game/rules/dehacked, which are built into the program.

use std::collections::BTreeMap;
use std::str::{FromStr, Split};
use std::sync::LazyLock;

use super::bits;
use super::pointers::Pointer;
use super::tables::{Ammo, BARON_GROUP, Frame, Misc, Tables, Thing, Weapon};

const THINGS: &str = include_str!("../../../../rules/dehacked/things.tsv");
const FRAMES: &str = include_str!("../../../../rules/dehacked/frames.tsv");
const WEAPONS: &str = include_str!("../../../../rules/dehacked/weapons.tsv");
const AMMO: &str = include_str!("../../../../rules/dehacked/ammo.tsv");
const SPRITES: &str = include_str!("../../../../rules/dehacked/sprites.tsv");
const SOUNDS: &str = include_str!("../../../../rules/dehacked/sounds.tsv");

const FIRST_EXTRA_SPRITE: u32 = 145;
const FIRST_EXTRA_SOUND: u32 = 500;

const MISC: Misc = Misc {
    initial_health: 100,
    initial_bullets: 50,
    max_health: 200,
    max_armour: 200,
    green_armour_class: 1,
    blue_armour_class: 2,
    max_soulsphere: 200,
    soulsphere_health: 100,
    megasphere_health: 200,
    god_mode_health: 100,
    idfa_armour: 200,
    idfa_armour_class: 2,
    idkfa_armour: 200,
    idkfa_armour_class: 2,
    bfg_cells_per_shot: 40,
    monsters_infight: false,
};

impl Tables {
    /// The tables before any patch.
    pub fn original() -> &'static Self {
        static ORIGINAL: LazyLock<Tables> = LazyLock::new(read);
        &ORIGINAL
    }

    /// Whether a thing other than the player can die in Doom, or has been changed by a patch.
    pub fn may_be_boss(&self, number: u32) -> bool {
        let original = Self::original().thing(number);
        number != 1 && (original.bits & bits::thing::SHOOTABLE != 0 || self.thing(number) != original)
    }
}

fn read() -> Tables {
    let mut sprites = read_table(SPRITES, |_, row| row.text().to_owned());
    let sprite_numbers = BTreeMap::from_iter(sprites.iter().map(|(&number, name)| (name.as_str(), number)));
    let frames = read_table(FRAMES, |_, row| read_frame(row, &sprite_numbers));
    sprites.extend((0..100).map(|index| (FIRST_EXTRA_SPRITE + index, format!("SP{index:02}"))));
    let mut sounds = read_table(SOUNDS, |_, row| format!("DS{}", row.text()));
    sounds.extend((0..200).map(|index| (FIRST_EXTRA_SOUND + index, format!("DSFRE{index:03}"))));
    Tables {
        things: read_table(THINGS, read_thing),
        frames,
        weapons: read_array(WEAPONS, read_weapon),
        ammo: read_array(AMMO, |row| Ammo { name: row.text(), max: row.number(), per_clip: row.number() }),
        sprites,
        sounds,
        misc: MISC,
    }
}

fn read_thing(number: u32, row: &mut Row) -> Thing {
    let name = row.text();
    Thing {
        name: name.to_owned(),
        has_rules: row.text() == "true",
        editor_number: row.number(),
        health: row.number(),
        reaction_time: row.number(),
        pain_chance: row.number(),
        speed: row.number(),
        radius: row.number(),
        height: row.number(),
        mass: row.number(),
        damage: row.number(),
        spawn_frame: row.number(),
        see_frame: row.number(),
        pain_frame: row.number(),
        melee_frame: row.number(),
        missile_frame: row.number(),
        death_frame: row.number(),
        gib_frame: row.number(),
        raise_frame: row.number(),
        see_sound: row.number(),
        attack_sound: row.number(),
        pain_sound: row.number(),
        death_sound: row.number(),
        active_sound: row.number(),
        bits: row.bits(bits::thing::NAMES),
        dropped_item: row.number(),
        fast_speed: row.optional_text().map(parse),
        mbf21_bits: row.bits(bits::mbf21::NAMES),
        projectile_group: matches!(name, "baron" | "hell_knight").then_some(BARON_GROUP),
        ..Thing::blank(number)
    }
}

fn read_frame(row: &mut Row, sprite_numbers: &BTreeMap<&str, u32>) -> Frame {
    let sprite = sprite_numbers[row.text()];
    let letter = row.text();
    Frame {
        sprite,
        subframe: u32::from(letter.as_bytes()[0] - b'A'),
        is_bright: letter.ends_with('*'),
        duration: row.number(),
        next: row.number(),
        pointer: row.optional_text().map(|name| Pointer::named(name).expect("the table names only known pointers")),
        light: row.optional_text(),
        mbf21_bits: row.bits(bits::frame::NAMES),
        ..Frame::default()
    }
}

fn read_weapon(row: &mut Row) -> Weapon {
    Weapon {
        name: row.text(),
        ammo: Some(row.number()).filter(|&index| index < 4),
        raise_frame: row.number(),
        lower_frame: row.number(),
        ready_frame: row.number(),
        fire_frame: row.number(),
        flash_frame: row.number(),
        ammo_per_shot: None,
        mbf21_bits: row.bits(bits::weapon::NAMES),
    }
}

/// Reads a table whose first column is each entry's number.
fn read_table<T>(table: &'static str, read_entry: impl Fn(u32, &mut Row) -> T) -> BTreeMap<u32, T> {
    let read_row = |mut row: Row| {
        let number = row.number();
        (number, read_entry(number, &mut row))
    };
    rows(table).map(read_row).collect()
}

fn read_array<T, const N: usize>(table: &'static str, read_entry: impl Fn(&mut Row) -> T) -> [T; N] {
    let mut entries = read_table(table, |_, row| read_entry(row)).into_values();
    std::array::from_fn(|_| entries.next().expect("the table has a row for each entry"))
}

/// The rows of a built-in table, without its comments.
pub fn rows(table: &'static str) -> impl Iterator<Item = Row> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| Row(line.split('\t')))
}

/// The cells of a row that have not been read yet.
pub struct Row(Split<'static, char>);

impl Row {
    pub fn text(&mut self) -> &'static str {
        self.0.next().expect("each row has a cell for each column")
    }

    /// Reads a cell in which `-` stands for none.
    pub fn optional_text(&mut self) -> Option<&'static str> {
        Some(self.text()).filter(|&cell| cell != "-")
    }

    fn number<T: FromStr>(&mut self) -> T {
        parse(self.text())
    }

    fn bits(&mut self, names: &[(&str, u32)]) -> u32 {
        self.text().split('+').map(|name| bits::named(names, name).unwrap_or_else(|| parse(name))).sum()
    }
}

fn parse<T: FromStr>(cell: &str) -> T {
    cell.parse().unwrap_or_else(|_| panic!("a built-in table has {cell:?} in the place of a number"))
}
