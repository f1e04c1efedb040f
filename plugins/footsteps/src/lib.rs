//! Footsteps that sound like the floor. This plugin shows how to load and play sounds, and how to read a texture's name.

use pilaster_api::plugin::{Event, EventKind, Plugin, Result, Setup, Sound, World};

struct MaterialRule {
    /// The name of the setting that lists the words.
    name: &'static str,
    wav: &'static [u8],
    /// A texture is of this material if its name contains one of these. They cover our textures and Doom's.
    words: &'static [&'static str],
}

/// The first material that matches a texture is used. Any other texture is stone.
const MATERIALS: [MaterialRule; 5] = [
    MaterialRule {
        name: "water",
        wav: include_bytes!("../sounds/water.wav"),
        words: &["water", "acid", "molten", "nukage", "lava", "blood1", "blood2", "blood3", "slime0"],
    },
    MaterialRule {
        name: "metal",
        wav: include_bytes!("../sounds/metal.wav"),
        words: &["bronze", "grate", "grille", "lift", "metal", "plat", "verdigris", "floor4_", "gate", "slime1"],
    },
    MaterialRule {
        name: "wood",
        wav: include_bytes!("../sounds/wood.wav"),
        words: &["plank", "wood", "crat", "flat5_1", "flat5_2", "ceil1_1"],
    },
    MaterialRule {
        name: "gravel",
        wav: include_bytes!("../sounds/gravel.wav"),
        words: &["gravel", "rrock", "mflr8_", "floor6_2"],
    },
    MaterialRule {
        name: "earth",
        wav: include_bytes!("../sounds/earth.wav"),
        words: &["grass", "sand", "dirt", "mud", "hedge", "flat10"],
    },
];
/// The player's speed at a run, and that of a hard landing, in map units a second.
const RUNNING_SPEED: f32 = 580.0;
const HARD_LANDING_SPEED: f32 = 400.0;
/// Each step takes the next of these pitches, so that no two in a row sound the same.
const PITCHES: [f32; 5] = [1.0, 0.92, 1.06, 0.96, 1.03];

struct Material {
    words: Vec<String>,
    sound: Sound,
}

struct Footsteps {
    materials: Vec<Material>,
    stone: Sound,
    volume: f32,
    step_count: usize,
}

impl Plugin for Footsteps {
    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        let volume = setup.number("volume", 0.6, 0.0..=2.0);
        let mut materials = Vec::new();
        for MaterialRule { name, wav, words } in MATERIALS {
            setup.label(name, &format!("Floors of {name}"), "It lists words in those textures' names.");
            let words = setup.list(name, words).iter().map(|word| word.to_lowercase()).collect();
            materials.push(Material { words, sound: setup.decode_sound(name, wav)? });
        }
        let stone = setup.decode_sound("stone", include_bytes!("../sounds/stone.wav"))?;
        Ok(Self { materials, stone, volume, step_count: 0 })
    }

    fn event(&mut self, world: &World<'_>, event: &Event<'_>) {
        let (force, pitch) = match event.kind() {
            EventKind::Footstep => (0.5 + 0.5 * (event.amount / RUNNING_SPEED).min(1.0), 1.0),
            EventKind::Landing => (0.7 + (event.amount / HARD_LANDING_SPEED).min(1.0), 0.85),
            _ => return,
        };
        let Some(texture) = event.surface().and_then(|floor| floor.texture()) else { return };
        self.step_count += 1;
        let pitch = pitch * PITCHES[self.step_count % PITCHES.len()];
        world.play_sound(self.sound_of(world.picture_name(texture)).volume(self.volume * force).pitch(pitch));
    }
}

impl Footsteps {
    fn sound_of(&self, texture: &str) -> Sound {
        // Sandstone is not sand.
        if texture.ends_with("stone") {
            return self.stone;
        }
        let matches = |material: &&Material| material.words.iter().any(|word| texture.contains(word.as_str()));
        self.materials.iter().find(matches).map_or(self.stone, |material| material.sound)
    }
}

pilaster_api::export_plugin!(Footsteps);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::{Harness, PlayedSound};

    use super::*;

    fn heard(harness: &mut Harness<Footsteps>, kind: EventKind, texture: &str) -> PlayedSound {
        harness.set_floor_texture(texture);
        harness.send(Event::new(kind, "", [0.0; 3]).with_surface(harness.floor()).with_amount(300.0));
        harness.frame(8, 8, 0.1);
        harness.sounds()[0].clone()
    }

    #[test]
    fn the_floors_texture_chooses_the_sound() {
        let mut harness = Harness::<Footsteps>::new(&[("wood", "Parquet".into())]).unwrap();
        for (texture, sound) in [("FWATER1", "water"), ("sand", "earth"), ("sandstone", "stone"), ("parquet2", "wood")]
        {
            assert_eq!(&*heard(&mut harness, EventKind::Footstep, texture).name, sound);
        }
    }

    #[test]
    fn a_landing_is_louder_than_a_step() {
        let mut harness = Harness::<Footsteps>::new(&[]).unwrap();
        let [step, landing] = [EventKind::Footstep, EventKind::Landing].map(|kind| heard(&mut harness, kind, "marble"));
        assert!(landing.volume > 1.5 * step.volume);
    }
}
