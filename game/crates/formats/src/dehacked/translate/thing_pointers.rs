//! The state actions that stand for each code pointer in a thing's frame.

use super::actions::{named_attack, noise, play, sound_family};
use super::flags::bits_in_arguments;
use super::limits::{DISTANCE, MAX_AMOUNT, MAX_DAMAGE, MAX_TICKS, OFFSET, RANGE, VELOCITY};
use super::machine::{MachineWriter, Usage};
use super::numbers::*;
use super::text::{Table, degrees, from_fixed};
use crate::dehacked::bits::{self, mbf21};
use crate::dehacked::pointers::Pointer;
use crate::dehacked::tables::Frame;

const EXPLOSION_DAMAGE: i32 = 128;
/// A revenant's missile turns by this many degrees, once in `TRACER_PERIOD` ticks.
const TRACER_TURN: f64 = 16.875;
const TRACER_PERIOD: i32 = 4;
/// The side of one of the blocks in which `FindTracer` measures its range.
const BLOCK_SIZE: f64 = 128.0;

impl Pointer {
    pub fn chases(self) -> bool {
        use Pointer::*;
        matches!(self, Chase | VileChase | HealChase | Hoof | Metal | BabyMetal)
    }
}

fn chase() -> Table {
    Table::action("chase").with("gives_up", true)
}

fn fall() -> Table {
    Table::action("flags").with("clear", "solid")
}

fn blast(damage: i32, range: i32) -> Table {
    // In dsda-doom, a blast whose range is not its damage does one point more at every distance.
    let extra = i32::from(damage != range && (1..MAX_DAMAGE).contains(&damage));
    let range = f64::from(range) * (1.0 + f64::from(extra) / f64::from(damage.max(1)));
    Table::action("splash")
        .with("damage", damage.clamp(0, MAX_DAMAGE) + extra)
        .with("range", range.clamp(*RANGE.start(), *RANGE.end()))
        .with("ignores_height", true)
        .with("hurts_self", true)
        .with_some("mark", (damage >= EXPLOSION_DAMAGE / 2).then_some("large_burn"))
}

/// Translates the LineEffect pointer. As in dsda-doom, it runs only switch actions and generalised walk-over actions.
fn line_effect(action: i32, tag: i32) -> Table {
    const FIRST_GENERALISED_ACTION: i32 = 0x2F80;
    /// The bit of a generalised action that turns a line that is walked over into a switch.
    const SWITCH_BIT: i32 = 2;
    let is_generalised = action >= FIRST_GENERALISED_ACTION;
    Table::action("map_action")
        .with("action", if is_generalised { action | SWITCH_BIT } else { action })
        .with_some("tag", (tag != 0).then_some(tag))
        .with("as_switch", true)
}

/// A width of view in degrees, where a patch's 0 means all round.
fn field_of_view(fixed: i32) -> f64 {
    if fixed == 0 { 360.0 } else { from_fixed(fixed, 0.0..=360.0) }
}

impl MachineWriter<'_> {
    /// A weapon's pointer does nothing in a thing's frame.
    pub fn thing_actions(&mut self, pointer: Pointer, number: u32, frame: &Frame) -> Vec<Table> {
        if let Some(attack) = self.attack_on_target(pointer, frame) {
            let needs_target = Table::action("skip").with("if", self.about_target().with("exists", false));
            return [vec![needs_target, self.face_target()], attack].concat();
        }
        let sound = self.sound_of(pointer, frame);
        let actions = self.jump_of(pointer, number, frame).map(|jump| vec![jump]);
        sound.into_iter().chain(actions.unwrap_or_else(|| self.other_actions(pointer, number, frame))).collect()
    }

    /// In Doom, the target of a missile or a grenade is whoever fired it.
    fn about_target(&self) -> Table {
        let is_grenade = self.thing.bits & bits::thing::BOUNCES != 0 && self.thing.see_frame == 0;
        let is_thrown = is_grenade || self.thing.bits & bits::thing::MISSILE != 0;
        Table::default().with_some("of", is_thrown.then_some("owner"))
    }

    fn face_target(&self) -> Table {
        let mut action = Table::action("face");
        action.extend(self.about_target());
        action
    }

    /// The sound that a pointer plays before it does anything else.
    fn sound_of(&self, pointer: Pointer, frame: &Frame) -> Option<Table> {
        use Pointer::*;
        let loudly = |sound: &str| play(sound).with("loud", true);
        Some(match pointer {
            Pain => play(self.sound_name(self.thing.pain_sound)?),
            Scream => {
                let is_loud = self.thing.mbf21_bits & (mbf21::BOSS | mbf21::FULLVOLSOUNDS) != 0;
                let family = sound_family(self.context.tables, self.thing.death_sound)?;
                Table::action("sound").with("name", family).with("loud", is_loud)
            }
            PlaySound => self.play_numbered(frame.misc)?,
            XScream => play("DSSLOP"),
            PlayerScream => play("DSPLDETH"),
            VileStart => play("DSVILATK"),
            StartFire => play("DSFLAMST"),
            FireCrackle => play("DSFLAME"),
            FatRaise => play("DSMANATK"),
            Metal => play("DSMETAL"),
            BabyMetal => play("DSBSPWLK"),
            Hoof => play("DSHOOF"),
            SpawnSound => play("DSBOSCUB"),
            BrainAwake => loudly("DSBOSSIT"),
            BrainPain => loudly("DSBOSPN"),
            BrainScream => loudly("DSBOSDTH"),
            BrainSpit => loudly("DSBOSPIT"),
            _ => return None,
        })
    }

    pub fn spawn(&mut self, thing: i32) -> Option<Table> {
        Some(Table::action("spawn").with("thing", self.use_thing(thing, Usage::Spawns)?))
    }

    fn jump_of(&mut self, pointer: Pointer, number: u32, frame: &Frame) -> Option<Table> {
        use Pointer::*;
        let value = frame.argument(1, 0);
        let in_sight = |subject: Table| subject.with("in_sight", true).with("fov", field_of_view(value));
        let closer = |subject: Table| subject.with("closer_than", from_fixed(value, DISTANCE));
        let about_tracer = Table::default().with("of", "tracer");
        let condition = match pointer {
            RandomJump => return self.random_jump(number, frame, frame.misc[1]),
            JumpIfHealthBelow if self.has_health => {
                Table::default().with("health_below", value.clamp(-MAX_AMOUNT, MAX_AMOUNT))
            }
            JumpIfHealthBelow => Table::default().with("chance", i32::from(self.thing.health < value)),
            JumpIfTargetInSight => in_sight(self.about_target()),
            JumpIfTargetCloser => closer(self.about_target()),
            JumpIfTracerInSight => in_sight(about_tracer),
            JumpIfTracerCloser => closer(about_tracer),
            JumpIfFlagsSet => {
                let [set, clear] = self.context.flag_names.split(bits_in_arguments(frame, 1));
                Table::default().with("flags", set).with("not_flags", clear)
            }
            _ => return None,
        };
        Some(self.leading_on("jump", number, frame)?.with("if", condition))
    }

    fn other_actions(&mut self, pointer: Pointer, number: u32, frame: &Frame) -> Vec<Table> {
        use Pointer::*;
        let [first_value, second_value] = frame.misc;
        let flags = || self.context.flag_names.split(bits_in_arguments(frame, 0));
        let change_flags =
            |set: Vec<&str>, clear: Vec<&str>| Table::action("flags").with("set", set).with("clear", clear);
        match pointer {
            Look => vec![Table::action("look")],
            Chase | Hoof | Metal | BabyMetal => vec![chase()],
            VileChase => self.resurrect_or_chase(number, frame, Some("DSSLOP")),
            HealChase => self.resurrect_or_chase(number, frame, self.sound_name(frame.argument(1, 0))),
            FaceTarget | FatRaise => vec![self.face_target()],
            CPosRefire | SpidRefire => vec![Table::action("track")],
            Fire | StartFire | FireCrackle => vec![Table::action("follow")],
            Fall => vec![fall()],
            Explode => vec![blast(EXPLOSION_DAMAGE, EXPLOSION_DAMAGE)],
            Detonate => vec![blast(self.thing.damage, self.thing.damage)],
            RadiusDamage => vec![blast(frame.argument(0, 0), frame.argument(1, 0))],
            Mushroom => [vec![blast(EXPLOSION_DAMAGE, EXPLOSION_DAMAGE)], self.mushroom(frame)].concat(),
            BfgSpray => {
                vec![named_attack("big_rays").with("if", Table::default().with("of", "owner").with("exists", true))]
            }
            PainDie => vec![fall(), named_attack("soul_left"), named_attack("soul_behind"), named_attack("soul_right")],
            BossDeath => vec![Table::action("set_off")],
            KeenDie => {
                let open_door = Table::action("map_action").with("action", "door_open").with("tag", 666);
                vec![fall(), open_door.only_if("last_of_kind", true)]
            }
            BrainDie => vec![Table::action("map_action").with("action", "leave")],
            BrainScream => Vec::from_iter((-1..=2).map(brain_burst)),
            BrainSpit => Vec::from_iter(self.send_cube()),
            LineEffect => vec![line_effect(first_value & MAX_TICKS, second_value & MAX_TICKS)],
            Die => Vec::from_iter(self.die()),
            Stop => vec![Table::action("halt")],
            Turn => vec![Table::action("turn").with("by", first_value % 360)],
            Face => vec![Table::action("turn").with("angle", first_value % 360)],
            Spawn => {
                let offset = vec![0.0, 0.0, f64::from(second_value).clamp(*OFFSET.start(), *OFFSET.end())];
                Vec::from_iter(self.spawn(first_value).map(|spawn| spawn.with("offset", offset)))
            }
            SpawnObject => Vec::from_iter(self.spawn_object(frame)),
            Tracer => self.trace_like_a_revenant(),
            SeekTracer => {
                let [snap, turn] = [0, 1].map(|index| from_fixed(frame.argument(index, 0), 0.0..=180.0));
                vec![self.seek(turn).with("snap", snap)]
            }
            FindTracer => {
                let range = (f64::from(frame.argument(1, 10)) * BLOCK_SIZE).clamp(0.0, *DISTANCE.end());
                vec![Table::action("find_tracer").with("range", range).with("fov", field_of_view(frame.argument(0, 0)))]
            }
            ClearTracer => vec![Table::action("forget_tracer")],
            NoiseAlert => vec![noise().with("if", self.about_target().with("exists", true))],
            AddFlags => {
                let [mut on, off] = flags();
                // In Doom a death clears the bit, and a corpse that gets it again flies.
                on.extend(on.contains(&"flies").then_some("flies_when_dead"));
                vec![change_flags(on, off)]
            }
            RemoveFlags => {
                let [on, off] = flags();
                vec![change_flags(off, on)]
            }
            _ => Vec::new(),
        }
    }

    fn resurrect_or_chase(&mut self, number: u32, frame: &Frame, sound: Option<&str>) -> Vec<Table> {
        let resurrect = self.leading_on("resurrect", number, frame);
        resurrect.map(|action| action.with_some("corpse_sound", sound)).into_iter().chain([chase()]).collect()
    }

    /// `Die` works by damage, so it does nothing to a thing that cannot be hurt.
    fn die(&self) -> Option<Table> {
        let die = self.has_health.then(|| Table::action("die"))?;
        Some(if self.thing.bits & bits::thing::BOUNCES != 0 { die } else { die.only_if("flags", "shootable") })
    }

    fn spawn_object(&mut self, frame: &Frame) -> Option<Table> {
        let offset = Vec::from([2, 3, 4].map(|index| from_fixed(frame.argument(index, 0), OFFSET)));
        let velocity = Vec::from([5, 6, 7].map(|index| from_fixed(frame.argument(index, 0), VELOCITY)));
        let spawn = self.spawn(frame.argument(0, 0))?.with("turn", degrees(frame.argument(1, 0)));
        Some(spawn.with("offset", offset).with("velocity", velocity).with("same_side", false))
    }

    fn seek(&self, turn: f64) -> Table {
        Table::action("seek").with("turn", turn).with("speed", from_fixed(self.thing.speed, VELOCITY).abs())
    }

    fn trace_like_a_revenant(&mut self) -> Vec<Table> {
        let actions = self.spawn(TRAIL).into_iter().chain([self.seek(TRACER_TURN)]);
        actions.map(|action| action.only_if("every", TRACER_PERIOD)).collect()
    }

    fn send_cube(&mut self) -> Option<Table> {
        let speed = from_fixed(self.context.tables.thing(CUBE as u32).speed, 1.0..=*VELOCITY.end());
        let send = Table::action("send").with("projectile", self.use_thing(CUBE, Usage::Fires)?);
        Some(send.with("to", "spawn_spot").with("speed", speed))
    }

    /// The actions of a cube that has arrived.
    pub fn hatch_cube(&mut self) -> Vec<Table> {
        [named_attack("cube_birth"), play("DSTELEPT")].into_iter().chain(self.spawn(SPAWN_FIRE)).collect()
    }
}

/// One of the explosions in front of a dying boss brain.
fn brain_burst(place: i32) -> Table {
    let offset = vec![64, 96 * place - 48, 48 + 32 * (place & 1)];
    Table::action("spawn").with("thing", "brain_burst").with("offset", offset)
}
