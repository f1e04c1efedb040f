//! The hands: each intent becomes a player's command, and a tick of the real game. Whatever is in sight is fought first.

use std::collections::BTreeMap;

use sim::{Actor, Command, Event, Sim, Snapshot, WeaponChoice};
use world::{Angle, Edge, Point};

use crate::fighting;
use crate::ground::Ground;
use crate::ways::Ways;

/// Degrees a tick.
const FASTEST_TURN: f64 = 24.0;
/// In ticks, with a foe that is not being hurt.
const PATIENCE: u64 = 140;

/// Where to go and how fast, and which way to face.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    pub velocity: [f64; 2],
    pub facing: Angle,
    pub slope: f64,
    pub operate: bool,
    pub fire: bool,
    pub weapon: Option<WeaponChoice>,
}

pub struct Pilot<'a> {
    pub sim: &'a mut Sim,
    pub ground: &'a Ground,
    pub random: fastrand::Rng,
    pub commands: Vec<Command>,
    pub damage: i32,
    /// Its last errand was broken off, and is still to be done.
    pub has_paused: bool,
    /// The foe's serial and health, and when it was last hurt.
    duel: (u32, i32, u64),
    /// By serial, until when each foe that could not be hurt is left alone.
    ignored: BTreeMap<u32, u64>,
    /// 1 to sidestep to the left, and -1 to the right.
    hand: f64,
}

/// A moment to go back to.
#[derive(Clone)]
pub struct Moment {
    snapshot: Snapshot,
    damage: i32,
    pub ticks: u64,
}

impl<'a> Pilot<'a> {
    pub fn new(sim: &'a mut Sim, ground: &'a Ground) -> Self {
        let (random, commands, ignored) = (fastrand::Rng::with_seed(1), Vec::new(), BTreeMap::new());
        Self { sim, ground, random, commands, damage: 0, has_paused: false, duel: (0, 0, 0), ignored, hand: 1.0 }
    }

    pub fn moment(&self) -> Moment {
        Moment { snapshot: self.sim.snapshot(), damage: self.damage, ticks: self.sim.ticks() }
    }

    pub fn go_back(&mut self, Moment { snapshot, damage, .. }: &Moment) {
        assert!(self.sim.restore(snapshot), "a game's own snapshot fits it");
        self.commands.truncate(self.sim.ticks() as usize);
        (self.damage, self.duel, self.ignored) = (*damage, (0, 0, 0), BTreeMap::new());
    }

    pub fn is_over(&self) -> bool {
        self.sim.outcome().is_some() || !self.sim.avatar().is_alive()
    }

    pub fn at(&self) -> Point {
        self.sim.avatar().at()
    }

    pub fn towards(&self, mark: Point, pace: f64) -> Intent {
        let facing = self.at().bearing(mark);
        Intent { velocity: facing.direction().map(|part| part * pace), facing, ..Intent::default() }
    }

    /// Comes to rest there.
    pub fn settling_at(&self, place: Point) -> Intent {
        Intent { facing: self.sim.avatar().angle, ..self.towards(place, (self.at().distance(place) / 4.0).min(8.0)) }
    }

    pub fn act(&mut self, intent: Intent) {
        let me = self.sim.avatar();
        let off = (intent.facing - me.angle).signed_degrees();
        let turn = Angle::from_degrees(if off.abs() < 3.0 {
            (off * 8.0).round() / 8.0
        } else {
            (off * 0.7).clamp(-FASTEST_TURN, FASTEST_TURN).round()
        });
        let ([cosine, sine], [east, north]) =
            ((me.angle + turn).direction(), [0, 1].map(|axis| intent.velocity[axis] - me.velocity()[axis]));
        let pushes =
            [(east * cosine + north * sine), (east * sine - north * cosine) / self.sim.rules().player.sidestep];
        // In a few steps, so that many ticks are alike and the demo is small.
        let most = pushes[0].abs().max(pushes[1].abs()).max(1.56);
        let [forward, right] = pushes.map(|push| ((push / most * 6.0).round() * 127.0 / 6.0) as i8);
        let look = ((intent.slope - self.sim.camera().pitch) / Command::PITCH_STEP) as i16;
        let (operate, fire, weapon) = (intent.operate, intent.fire && intent.weapon.is_none(), intent.weapon);
        self.press(Command {
            forward,
            right,
            turn,
            look,
            fire,
            operate,
            weapon,
            aim_assist: true,
            ..Command::default()
        });
    }

    pub fn press(&mut self, command: Command) {
        if !self.is_over() {
            self.sim.tick(self.commands.push_mut(command));
            let blows = self
                .sim
                .events()
                .iter()
                .filter_map(|event| if let Event::Hurt(damage, _) = event { Some(damage) } else { None });
            self.damage += blows.sum::<i32>();
        }
    }

    /// One tick of it, if there is anybody to fight. With `onward`, it does not stop to.
    pub fn fight(&mut self, onward: Option<[f64; 2]>) -> bool {
        let is_ignored = |actor: &Actor| self.ignored.get(&actor.serial).is_some_and(|&until| self.sim.ticks() < until);
        fighting::foe(self.sim, is_ignored).copied().is_some_and(|foe| self.attack(&foe, onward))
    }

    /// Whether it had anything to do that with.
    pub fn attack(&mut self, foe: &Actor, onward: Option<[f64; 2]>) -> bool {
        let (distance, is_monster) = (self.at().distance(foe.at()), self.sim.rules()[foe.kind].is_monster());
        let Some((weapon, range)) = fighting::best_weapon(self.sim, foe).filter(|(_, range)| distance < range + 160.0)
        else {
            return false;
        };
        if (foe.serial, foe.health) != (self.duel.0, self.duel.1) {
            self.duel = (foe.serial, foe.health, self.sim.ticks());
        } else if self.sim.ticks() > self.duel.2 + PATIENCE {
            self.ignored.insert(foe.serial, self.sim.ticks() + 2 * PATIENCE);
            self.duel.0 = 0;
        }
        let velocity = onward.unwrap_or_else(|| if is_monster { self.footwork(foe, range) } else { [0.0; 2] });
        let (me, radius) = (self.sim.avatar(), self.sim.rules()[foe.kind].radius);
        let facing = me.at().moved([me.velocity()[0], me.velocity()[1]], 1.0).bearing(foe.at());
        let is_on_target =
            (me.at().bearing(foe.at()) - me.angle).signed_degrees().abs().to_radians() * distance < radius + 8.0;
        let is_held = self.sim.player().hand.wanted == Some(weapon);
        let weapon = (!is_held).then_some(WeaponChoice::Slot(self.sim.rules()[weapon].slot));
        self.act(Intent {
            velocity,
            facing,
            fire: is_on_target && distance < range + radius,
            weapon,
            ..Intent::default()
        });
        true
    }

    fn footwork(&mut self, foe: &Actor, range: f64) -> [f64; 2] {
        let (at, now) = (self.at(), Ways::as_they_are(self.sim, self.ground));
        let (distance, bearing, own) = (at.distance(foe.at()), at.bearing(foe.at()), now.own_square());
        if self.random.u32(..45) == 0 {
            self.hand = -self.hand;
        }
        let swerve = match distance - self.sim.rules()[foe.kind].radius {
            _ if distance > range.min(480.0) => 35.0,
            ..200.0 if range > 200.0 => 145.0,
            _ => 90.0,
        };
        let is_free = |angle: Angle| {
            own.is_some_and(|own| now.is_level_walk(own, Edge { start: at, end: at.moved(angle.direction(), 56.0) }))
        };
        let mut tries = [swerve, 90.0].into_iter().flat_map(|degrees| [(self.hand, degrees), (-self.hand, degrees)]);
        let way = tries.find(|(hand, degrees)| is_free(bearing + Angle::from_degrees(hand * degrees)));
        self.hand = way.map_or(self.hand, |(hand, _)| hand);
        way.map_or([0.0; 2], |(hand, degrees)| {
            (bearing + Angle::from_degrees(hand * degrees)).direction().map(|part| part * 9.0)
        })
    }
}
