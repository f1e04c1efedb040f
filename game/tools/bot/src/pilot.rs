//! Turns the bot's intents into player commands, and runs a tick of the real game for each command. Also controls the
//! player in fights, which come before any other activity.

use std::collections::BTreeMap;

use session::Session;
use sim::{Command, SimActor, SimEvent, Snapshot, WeaponChoice};
use world::{Angle, Edge, Point};

use crate::combat;
use crate::nav_grid::NavGrid;
use crate::traversal::Traversal;

/// The fastest turn, in degrees per tick.
const MAX_TURN_SPEED: f64 = 24.0;
/// An enemy that takes no damage for this many ticks is ignored for a while.
const FIGHT_TIMEOUT: u64 = 140;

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
    pub session: &'a mut Session,
    pub nav_grid: &'a NavGrid,
    pub random: fastrand::Rng,
    pub commands: Vec<Command>,
    pub damage: i32,
    /// Whether the last task was interrupted, and is still to be done.
    pub has_paused: bool,
    /// The enemy that is being attacked.
    fight_progress: FightProgress,
    /// The enemies that could not be hurt. Maps an actor's serial number to the tick until which it is ignored.
    ignored: BTreeMap<u32, u64>,
    /// 1 to sidestep to the left, and -1 to the right.
    strafe_sign: f64,
}

/// Tracks whether the bot's attacks are hurting an enemy.
#[derive(Clone, Copy, Default)]
struct FightProgress {
    serial: u32,
    health: i32,
    /// The tick at which the enemy was first attacked, or was last hurt.
    last_hurt_at: u64,
}

/// A saved state that the bot can rewind to.
#[derive(Clone)]
pub struct BotSnapshot {
    snapshot: Snapshot,
    damage: i32,
    pub ticks: u64,
}

impl<'a> Pilot<'a> {
    pub fn new(session: &'a mut Session, nav_grid: &'a NavGrid) -> Self {
        let random = fastrand::Rng::with_seed(1);
        let commands = Vec::new();
        let ignored = BTreeMap::new();
        Self {
            session,
            nav_grid,
            random,
            commands,
            damage: 0,
            has_paused: false,
            fight_progress: FightProgress::default(),
            ignored,
            strafe_sign: 1.0,
        }
    }

    pub fn bot_snapshot(&self) -> BotSnapshot {
        BotSnapshot { snapshot: self.session.sim().snapshot(), damage: self.damage, ticks: self.session.sim().ticks() }
    }

    pub fn rewind(&mut self, BotSnapshot { snapshot, damage, .. }: &BotSnapshot) {
        assert!(self.session.rewind(snapshot), "a game's own snapshot fits it");
        self.commands.truncate(self.session.sim().ticks() as usize);
        self.damage = *damage;
        self.fight_progress = FightProgress::default();
        self.ignored.clear();
    }

    pub fn is_over(&self) -> bool {
        self.session.sim().outcome().is_some() || !self.session.sim().player_actor().is_alive()
    }

    pub fn at(&self) -> Point {
        self.session.sim().player_actor().at()
    }

    pub fn towards(&self, aim_point: Point, pace: f64) -> Intent {
        let facing = self.at().angle_to(aim_point);
        Intent { velocity: facing.direction().map(|part| part * pace), facing, ..Intent::default() }
    }

    /// Returns an intent that moves to `place` and stops there.
    pub fn stopping_at(&self, place: Point) -> Intent {
        Intent {
            facing: self.session.sim().player_actor().angle,
            ..self.towards(place, (self.at().distance(place) / 4.0).min(8.0))
        }
    }

    pub fn act(&mut self, intent: Intent) {
        let me = self.session.sim().player_actor();
        let off = (intent.facing - me.angle).signed_degrees();
        let turn = Angle::from_degrees(if off.abs() < 3.0 {
            (off * 8.0).round() / 8.0
        } else {
            (off * 0.7).clamp(-MAX_TURN_SPEED, MAX_TURN_SPEED).round()
        });
        let [cosine, sine] = (me.angle + turn).direction();
        let [east, north] = [0, 1].map(|axis| intent.velocity[axis] - me.velocity()[axis]);
        let pushes = [
            (east * cosine + north * sine),
            (east * sine - north * cosine) / self.session.sim().rules().player.strafe_factor,
        ];
        // Round the movement to a few levels, so that many ticks have equal commands and the demo stays small.
        let most = pushes[0].abs().max(pushes[1].abs()).max(1.56);
        let [forward, right] = pushes.map(|push| ((push / most * 6.0).round() * 127.0 / 6.0) as i8);
        let look = ((intent.slope - self.session.sim().camera().pitch) / Command::PITCH_STEP) as i16;
        let operate = intent.operate;
        let fire = intent.fire && intent.weapon.is_none();
        let weapon = intent.weapon;
        self.send_command(Command {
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

    pub fn send_command(&mut self, command: Command) {
        if !self.is_over() {
            self.session.tick(self.commands.push_mut(command));
            for event in self.session.sim().events() {
                if let SimEvent::Hurt(damage, _) = event {
                    self.damage += damage;
                }
            }
        }
    }

    /// Fights for one tick if an enemy is in sight, and returns whether the bot fought. If `forced_velocity` is given,
    /// the bot keeps moving at that velocity while it fights.
    pub fn fight(&mut self, forced_velocity: Option<[f64; 2]>) -> bool {
        let is_ignored =
            |actor: &SimActor| self.ignored.get(&actor.serial).is_some_and(|&until| self.session.sim().ticks() < until);
        combat::nearest_enemy(self.session.sim(), is_ignored)
            .copied()
            .is_some_and(|enemy| self.attack(&enemy, forced_velocity))
    }

    /// Attacks for one tick. Returns false if the bot has no usable weapon, or the enemy is far out of its range.
    pub fn attack(&mut self, enemy: &SimActor, forced_velocity: Option<[f64; 2]>) -> bool {
        let distance = self.at().distance(enemy.at());
        let is_monster = self.session.sim().rules()[enemy.kind].is_monster();
        let Some((weapon, range)) =
            combat::best_weapon(self.session.sim(), enemy).filter(|(_, range)| distance < range + 160.0)
        else {
            return false;
        };
        if (enemy.serial, enemy.health) != (self.fight_progress.serial, self.fight_progress.health) {
            self.fight_progress =
                FightProgress { serial: enemy.serial, health: enemy.health, last_hurt_at: self.session.sim().ticks() };
        } else if self.session.sim().ticks() > self.fight_progress.last_hurt_at + FIGHT_TIMEOUT {
            self.ignored.insert(enemy.serial, self.session.sim().ticks() + 2 * FIGHT_TIMEOUT);
            self.fight_progress.serial = 0;
        }
        let velocity =
            forced_velocity.unwrap_or_else(|| if is_monster { self.dodge_velocity(enemy, range) } else { [0.0; 2] });
        let me = self.session.sim().player_actor();
        let radius = self.session.sim().rules()[enemy.kind].radius;
        let facing = me.at().moved([me.velocity()[0], me.velocity()[1]], 1.0).angle_to(enemy.at());
        let is_on_target =
            (me.at().angle_to(enemy.at()) - me.angle).signed_degrees().abs().to_radians() * distance < radius + 8.0;
        let is_held = self.session.sim().player().weapon_state.wanted_weapon == Some(weapon);
        let weapon = (!is_held).then_some(WeaponChoice::Slot(self.session.sim().rules()[weapon].slot));
        self.act(Intent {
            velocity,
            facing,
            fire: is_on_target && distance < range + radius,
            weapon,
            ..Intent::default()
        });
        true
    }

    fn dodge_velocity(&mut self, enemy: &SimActor, range: f64) -> [f64; 2] {
        let at = self.at();
        let now = Traversal::current(self.session.sim(), self.nav_grid);
        let distance = at.distance(enemy.at());
        let bearing = at.angle_to(enemy.at());
        let own = now.own_square();
        if self.random.u32(..45) == 0 {
            self.strafe_sign = -self.strafe_sign;
        }
        let swerve = match distance - self.session.sim().rules()[enemy.kind].radius {
            _ if distance > range.min(480.0) => 35.0,
            ..200.0 if range > 200.0 => 145.0,
            _ => 90.0,
        };
        let is_free = |angle: Angle| {
            own.is_some_and(|own| now.is_level_walk(own, Edge { start: at, end: at.moved(angle.direction(), 56.0) }))
        };
        let mut tries =
            [swerve, 90.0].into_iter().flat_map(|degrees| [(self.strafe_sign, degrees), (-self.strafe_sign, degrees)]);
        let way = tries.find(|(strafe_sign, degrees)| is_free(bearing + Angle::from_degrees(strafe_sign * degrees)));
        let Some((strafe_sign, degrees)) = way else { return [0.0; 2] };
        self.strafe_sign = strafe_sign;
        (bearing + Angle::from_degrees(strafe_sign * degrees)).direction().map(|part| part * 9.0)
    }
}
