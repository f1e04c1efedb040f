//! The plain room that stands in for the game in a [`Harness`](super::Harness).

use std::collections::{BTreeMap, BTreeSet};

use super::data::optional_tag;
use crate::abi::{
    self, GameActor, GameActorId, GameHit, GameKind, GameMap, GamePlayer, GameSector, GameSpot, GameWeapon, Text,
    Vector,
};
use crate::host::gameplay::Simulation;

pub const PLAYER: GameActorId = GameActorId(1);
const HALF_WIDTH: f64 = 512.0;
const CEILING: f64 = 128.0;
const EYE_HEIGHT: f64 = 41.0;
const AMMO_CAPACITY: i32 = 200;
const MAX_HEALTH: i32 = 1_000_000;

/// What behaviours have asked for that a [`Harness`](super::Harness) only lists.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TestLog {
    /// The messages that were shown.
    pub messages: Vec<String>,
    /// The names of the sounds that were played.
    pub sounds: Vec<String>,
    /// The attacks that were made, each with its attacker.
    pub attacks: Vec<(GameActorId, String)>,
    /// The actions that were set off, each with its tag.
    pub actions: Vec<(String, Option<u32>)>,
}

#[derive(Default)]
pub struct TestGame {
    pub ticks: u64,
    pub player: GamePlayer<'static>,
    pub actors: BTreeMap<GameActorId, GameActor<'static>>,
    pub kinds: BTreeMap<&'static str, GameKind<'static>>,
    pub spots: Vec<GameSpot<'static>>,
    pub log: TestLog,
    random: u64,
    last_id: u32,
    flags: BTreeSet<(GameActorId, String)>,
    items: BTreeMap<(u32, String), i32>,
}

/// The game's names outlive every behaviour. A test is short, so here they are simply never freed.
fn lasting(name: &str) -> &'static str {
    String::leak(name.to_owned())
}

fn is_inside(point: Vector, margin: f64) -> bool {
    point.x.abs().max(point.y.abs()) <= HALF_WIDTH - margin
}

impl TestGame {
    pub fn new() -> Self {
        let mut game = Self::default();
        game.player.id = PLAYER;
        game.player.aim = Vector::new(1.0, 0.0, 0.0);
        game.spawn("player", Vector::ZERO, 0.0);
        game.kinds.clear();
        game.change(PLAYER, |player| player.is_monster = false);
        game
    }

    /// Finds a kind, or adds it as a monster.
    pub fn kind_mut(&mut self, name: &str) -> &mut GameKind<'static> {
        if !self.kinds.contains_key(name) {
            let name = lasting(name);
            let monster = GameKind {
                name: Text::new(name),
                radius: 16.0,
                height: 56.0,
                health: 100,
                is_monster: true,
                counts_as_kill: true,
                has_melee: true,
                has_picture: true,
                ..GameKind::default()
            };
            self.kinds.insert(name, monster);
        }
        self.kinds.get_mut(name).expect("the kind has just been added")
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
        for actor in self.actors.values_mut() {
            let moved = actor.position + actor.velocity;
            let reach = HALF_WIDTH - actor.radius;
            let z = moved.z.min(CEILING - actor.height).max(0.0);
            actor.position = Vector::new(moved.x.clamp(-reach, reach), moved.y.clamp(-reach, reach), z);
        }
    }

    fn change(&mut self, id: GameActorId, change: impl FnOnce(&mut GameActor<'static>)) -> bool {
        self.actors.get_mut(&id).map(change).is_some()
    }

    fn is_alive(&self, id: GameActorId) -> bool {
        self.actors.get(&id).is_some_and(GameActor::is_alive)
    }

    fn radius_of(&self, kind: &str) -> f64 {
        self.kinds.get(kind).map_or(16.0, |kind| kind.radius)
    }
}

impl Simulation for TestGame {
    fn random(&mut self) -> f64 {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        f64::from((self.random >> 32) as u32) / 4_294_967_296.0
    }

    fn map(&self) -> GameMap<'_> {
        GameMap { name: Text::new("test"), ticks: self.ticks, ..GameMap::default() }
    }

    fn player(&self) -> GamePlayer<'_> {
        GamePlayer { eye: self.actors[&PLAYER].position + Vector::UP * EYE_HEIGHT, ..self.player }
    }

    fn actor(&self, actor: GameActorId) -> Option<GameActor<'_>> {
        self.actors.get(&actor).map(|&actor| GameActor { is_on_ground: actor.position.z <= 0.0, ..actor })
    }

    fn next_actor(&self, after: GameActorId) -> Option<GameActorId> {
        self.actors.range(after..).map(|(&id, _)| id).find(|&id| id != after)
    }

    fn kind(&self, index: u32) -> Option<GameKind<'_>> {
        self.kinds.values().nth(index as usize).copied()
    }

    fn find_kind(&self, name: &str) -> Option<GameKind<'_>> {
        self.kinds.get(name).copied()
    }

    fn weapon(&self, index: u32) -> Option<GameWeapon<'_>> {
        let mut weapons = self.items.keys().filter(|(item, _)| *item == abi::PILASTER_ITEM_WEAPON);
        weapons.nth(index as usize).map(|(_, name)| GameWeapon { name: Text::new(name), ..GameWeapon::default() })
    }

    fn spot(&self, index: u32) -> Option<GameSpot<'_>> {
        self.spots.get(index as usize).copied()
    }

    fn sector_at(&self, point: Vector) -> Option<GameSector> {
        is_inside(point, 0.0).then(|| GameSector {
            tag: abi::PILASTER_NO_TAG,
            ceiling: CEILING,
            ..GameSector::default()
        })
    }

    fn can_see(&self, viewer: GameActorId, target: GameActorId) -> bool {
        self.actors.contains_key(&viewer) && self.actors.contains_key(&target)
    }

    fn trace(&mut self, from: Vector, direction: Vector, range: f64, shooter: GameActorId) -> Option<GameHit> {
        let mut hits = Vec::new();
        let surfaces = [
            (abi::PILASTER_HIT_WALL, Vector::new(1.0, 0.0, 0.0), HALF_WIDTH),
            (abi::PILASTER_HIT_WALL, Vector::new(-1.0, 0.0, 0.0), HALF_WIDTH),
            (abi::PILASTER_HIT_WALL, Vector::new(0.0, 1.0, 0.0), HALF_WIDTH),
            (abi::PILASTER_HIT_WALL, Vector::new(0.0, -1.0, 0.0), HALF_WIDTH),
            (abi::PILASTER_HIT_FLOOR, Vector::UP, 0.0),
            (abi::PILASTER_HIT_CEILING, -Vector::UP, CEILING),
        ];
        for (what, normal, from_origin) in surfaces.into_iter().filter(|(_, normal, _)| normal.dot(direction) < 0.0) {
            let distance = (normal.dot(from) + from_origin) / -normal.dot(direction);
            hits.push((distance, GameHit { what, normal, ..GameHit::default() }));
        }
        for actor in self.actors.values().filter(|actor| shooter.0 != 0 && actor.id != shooter && actor.is_alive()) {
            let level = direction.flat();
            let distance = (actor.position - from).dot(level) / level.dot(level);
            let offset = from + direction * distance - actor.position;
            if distance > 0.0 && offset.flat().length() <= actor.radius && (0.0..=actor.height).contains(&offset.z) {
                let what = abi::PILASTER_HIT_ACTOR;
                hits.push((distance, GameHit { what, normal: -direction, actor: actor.id, ..GameHit::default() }));
            }
        }
        let (distance, hit) = hits.into_iter().min_by(|first, second| first.0.total_cmp(&second.0))?;
        (distance <= range).then(|| GameHit { position: from + direction * distance, ..hit })
    }

    fn fits(&mut self, kind: &str, position: Vector) -> bool {
        let radius = self.radius_of(kind);
        let overlaps = |actor: &GameActor<'_>| (actor.position - position).flat().length() < actor.radius + radius;
        is_inside(position, radius) && !self.actors.values().any(|actor| actor.is_alive() && overlaps(actor))
    }

    fn can_walk(&mut self, kind: &str, from: Vector, to: Vector) -> bool {
        is_inside(from, 0.0) && is_inside(to, self.radius_of(kind))
    }

    fn has_flag(&self, actor: GameActorId, flag: &str) -> bool {
        self.flags.contains(&(actor, flag.to_owned()))
    }

    fn count(&self, item: u32, name: &str) -> i32 {
        match item {
            abi::PILASTER_ITEM_HEALTH => self.actors[&PLAYER].health,
            _ => self.items.get(&(item, name.to_owned())).copied().unwrap_or(0),
        }
    }

    fn capacity(&self, item: u32, _name: &str) -> i32 {
        match item {
            abi::PILASTER_ITEM_HEALTH | abi::PILASTER_ITEM_ARMOUR => MAX_HEALTH,
            abi::PILASTER_ITEM_AMMO => AMMO_CAPACITY,
            _ => 1,
        }
    }

    fn spawn(&mut self, kind: &str, position: Vector, angle: f64) -> Option<GameActorId> {
        self.sector_at(position)?;
        let GameKind { name, radius, height, health, is_monster, .. } = *self.kind_mut(kind);
        self.last_id += 1;
        let id = GameActorId(self.last_id);
        let position = Vector { z: position.z.max(0.0), ..position };
        let body = GameActor { id, kind: name, position, angle, radius, height, ..GameActor::default() };
        self.actors
            .insert(id, GameActor { state: Text::new("idle"), health, is_monster, tag: abi::PILASTER_NO_TAG, ..body });
        Some(id)
    }

    fn remove(&mut self, actor: GameActorId) -> bool {
        if self.actors.get(&actor).is_some_and(|own| own.is_needed) {
            return false;
        }
        actor != PLAYER && self.actors.remove(&actor).is_some()
    }

    fn set_position(&mut self, actor: GameActorId, position: Vector) -> bool {
        is_inside(position, 0.0) && self.change(actor, |actor| actor.position = position)
    }

    fn set_velocity(&mut self, actor: GameActorId, velocity: Vector) -> bool {
        self.change(actor, |actor| actor.velocity = velocity)
    }

    fn set_angle(&mut self, actor: GameActorId, angle: f64) -> bool {
        self.change(actor, |actor| actor.angle = angle)
    }

    fn set_target(&mut self, actor: GameActorId, target: GameActorId) -> bool {
        self.change(actor, |actor| actor.target = target)
    }

    fn set_state(&mut self, actor: GameActorId, state: &str) -> bool {
        self.change(actor, |actor| actor.state = Text::new(lasting(state)))
    }

    fn set_flag(&mut self, actor: GameActorId, flag: &str, is_set: bool) -> bool {
        let entry = (actor, flag.to_owned());
        self.flags.remove(&entry);
        self.flags.extend(is_set.then_some(entry));
        self.actors.contains_key(&actor)
    }

    fn hurt(&mut self, actor: GameActorId, damage: i32, _attacker: GameActorId) -> bool {
        self.is_alive(actor) && self.change(actor, |actor| actor.health = (actor.health - damage).max(0))
    }

    fn heal(&mut self, actor: GameActorId, amount: i32, limit: i32) -> bool {
        let has_room = self.is_alive(actor) && self.actors[&actor].health < limit;
        has_room && self.change(actor, |actor| actor.health = actor.health.saturating_add(amount).min(limit))
    }

    fn attack(&mut self, actor: GameActorId, attack: &str) -> bool {
        self.log.attacks.push((actor, attack.to_owned()));
        true
    }

    fn set_count(&mut self, item: u32, name: &str, count: i32) {
        if item != abi::PILASTER_ITEM_HEALTH {
            self.items.insert((item, name.to_owned()), count);
        } else if self.is_alive(PLAYER) {
            self.change(PLAYER, |player| player.health = count.max(1));
        }
    }

    fn select_weapon(&mut self, weapon: &str) -> bool {
        let is_held = self.count(abi::PILASTER_ITEM_WEAPON, weapon) > 0;
        if is_held {
            self.player.weapon = Text::new(lasting(weapon));
        }
        is_held
    }

    fn play_sound(&mut self, sound: &str, _position: Option<Vector>) -> bool {
        self.log.sounds.push(sound.to_owned());
        true
    }

    fn show_message(&mut self, text: &str) {
        self.log.messages.push(text.to_owned());
    }

    fn run_action(&mut self, action: &str, tag: u32, _activator: GameActorId) -> bool {
        self.log.actions.push((action.to_owned(), optional_tag(tag)));
        true
    }
}
