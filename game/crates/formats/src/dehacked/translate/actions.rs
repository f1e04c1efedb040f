//! The state actions that the pointers of things and of weapons have in common.

use super::frame_graph::destinations;
use super::limits::{MAX_DAMAGE, MAX_SHOTS, MUZZLE_OFFSET, SIZE, VELOCITY};
use super::machine::{MachineWriter, Usage};
use super::text::{Table, degrees, from_fixed};
use crate::dehacked::tables::{Frame, Tables};

/// Doom picks one of these at random, whichever of them a thing names as its alert sound or its death sound.
const SOUND_FAMILIES: [&[&str]; 4] = [
    &["DSPOSIT1", "DSPOSIT2", "DSPOSIT3"],
    &["DSBGSIT1", "DSBGSIT2"],
    &["DSPODTH1", "DSPODTH2", "DSPODTH3"],
    &["DSBGDTH1", "DSBGDTH2"],
];
/// A noise in Doom spreads as far as it has a way.
pub const NOISE_RANGE: i32 = 32768;
const BULLET_RANGE: i32 = 2048;

/// How a projectile's start differs from straight ahead. Angles are in degrees, to the left and upwards.
#[derive(Clone, Copy, Default)]
pub struct Aim {
    pub turn: f64,
    pub pitch: f64,
    pub left: f64,
    pub up: f64,
    /// The greatest random change of direction: sideways, and up or down.
    pub scatter: Option<[f64; 2]>,
}

pub fn play(sound: &str) -> Table {
    Table::action("sound").with("name", sound)
}

pub fn noise() -> Table {
    Table::action("noise").with("range", NOISE_RANGE)
}

/// An attack of Doom's own rules.
pub fn named_attack(name: &str) -> Table {
    Table::action("attack").with("name", name)
}

/// An attack whose damage is `damage` times a roll of one die.
pub fn rolled_attack(kind: &str, damage: i32, dice: i32) -> Table {
    Table::action(kind).with("damage", damage.clamp(0, MAX_DAMAGE)).with("dice", dice.clamp(1, MAX_DAMAGE))
}

/// The bullets of `MonsterBulletAttack` and `WeaponBulletAttack`, which differ in their default damage.
pub fn bullets(frame: &Frame, damage: i32, dice: i32) -> Option<Table> {
    let count = frame.argument(2, 1).min(MAX_SHOTS);
    let attack = rolled_attack("hitscan", frame.argument(3, damage), frame.argument(4, dice))
        .with("count", count)
        .with("spread", degrees(frame.argument(0, 0)).abs().min(180.0))
        .with("spread_up", degrees(frame.argument(1, 0)).abs().min(45.0))
        .with("range", BULLET_RANGE)
        .with("puff", "puff")
        .with("mark", "bullet_hole");
    (count > 0).then_some(attack)
}

/// A sound with the others that Doom may play in its place.
pub fn sound_family(tables: &Tables, number: u32) -> Option<Vec<&str>> {
    let name = tables.sound(number)?;
    Some(SOUND_FAMILIES.iter().find(|family| family.contains(&name)).map_or(vec![name], |family| family.to_vec()))
}

impl<'a> MachineWriter<'a> {
    pub fn sound_name(&self, number: impl TryInto<u32>) -> Option<&'a str> {
        self.context.tables.sound(number.try_into().ok()?)
    }

    /// Plays the sound with a number. A second value other than 0 makes it loud.
    pub fn play_numbered(&self, [number, volume]: [i32; 2]) -> Option<Table> {
        Some(play(self.sound_name(number)?).with_some("loud", (volume != 0).then_some(true)))
    }

    /// The name of a thing that this one makes use of. `None` if the number stands for no thing, or for the player.
    pub fn use_thing(&mut self, number: i32, usage: Usage) -> Option<String> {
        let number = u32::try_from(number).ok().filter(|&number| number > 1)?;
        let name = self.context.tables.things.get(&number)?.name.clone();
        self.uses.insert((number, usage));
        Some(name)
    }

    /// An action that leads to the first frame that the pointer of `frame` can start.
    pub fn leading_on(&mut self, action: &str, number: u32, frame: &Frame) -> Option<Table> {
        let destination = *destinations(number, frame, self.weapon.map(|weapon| weapon.flash_frame)).first()?;
        Some(Table::action(action).with("to", self.state_name(destination)))
    }

    /// A jump with a chance out of 256.
    pub fn random_jump(&mut self, number: u32, frame: &Frame, chance: i32) -> Option<Table> {
        Some(self.leading_on("jump", number, frame)?.only_if("chance", f64::from(chance.clamp(0, 256)) / 256.0))
    }

    /// Fires a thing, and plays its launching sound.
    pub fn fire(&mut self, projectile: i32, aim: Aim) -> Vec<Table> {
        let Some(name) = self.use_thing(projectile, Usage::Fires) else { return Vec::new() };
        let thing = &self.context.tables.things[&(projectile as u32)];
        let turn = (aim.turn + if thing.speed < 0 { 180.0 } else { 0.0 }) % 360.0;
        // The player's projectiles start with their bottom 32 units up in Doom, and with their middle 31 up in our rules.
        let lift = if self.weapon.is_some() { 1.0 + from_fixed(thing.height, SIZE) / 2.0 } else { 0.0 };
        let muzzle = [aim.left, (aim.up + lift).min(*MUZZLE_OFFSET.end())];
        let attack = Table::action("projectile")
            .with("projectile", name)
            .with("throws", true)
            .with("speed", from_fixed(thing.speed, VELOCITY).abs())
            .with_some("fast_speed", thing.fast_speed.map(|speed| from_fixed(speed, VELOCITY).abs()))
            .with_some("turn", (turn != 0.0).then_some(turn))
            .with_some("pitch", (aim.pitch != 0.0).then_some(aim.pitch))
            .with_some("muzzle", (muzzle != [0.0; 2]).then(|| Vec::from(muzzle)))
            .with_some("spread", aim.scatter.map(|[sideways, _]| sideways))
            .with_some("spread_up", aim.scatter.map(|[_, upwards]| upwards));
        [attack].into_iter().chain(self.sound_name(thing.see_sound).map(play)).collect()
    }

    /// The projectile of `MonsterProjectile` and `WeaponProjectile`.
    pub fn fire_as_told(&mut self, frame: &Frame) -> Vec<Table> {
        let [right, up] = [3, 4].map(|index| from_fixed(frame.argument(index, 0), MUZZLE_OFFSET));
        let pitch = -degrees(frame.argument(2, 0)).clamp(-89.0, 89.0);
        self.fire(
            frame.argument(0, 0),
            Aim { turn: degrees(frame.argument(1, 0)), pitch, left: -right, up, scatter: None },
        )
    }
}
