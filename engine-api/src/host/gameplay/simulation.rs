//! What a behaviour may ask of the game. The simulation and the test harness each implement it.

use crate::abi::{
    GameActor, GameActorId, GameHit, GameKind, GameMap, GamePlayer, GameSector, GameSpot, GameWeapon, Vector,
};

/// [`GameTable`](crate::abi::GameTable) documents the methods. Every number that they are given is finite. Every string
/// that they return must stay in place until the behaviour returns, whatever it changes.
pub trait Simulation {
    fn random(&mut self) -> f64;

    fn map(&self) -> GameMap<'_>;
    fn player(&self) -> GamePlayer<'_>;
    fn actor(&self, actor: GameActorId) -> Option<GameActor<'_>>;
    fn next_actor(&self, after: GameActorId) -> Option<GameActorId>;
    fn kind(&self, index: u32) -> Option<GameKind<'_>>;
    fn find_kind(&self, name: &str) -> Option<GameKind<'_>>;
    fn weapon(&self, index: u32) -> Option<GameWeapon<'_>>;
    fn spot(&self, index: u32) -> Option<GameSpot<'_>>;
    fn sector_at(&self, point: Vector) -> Option<GameSector>;
    fn can_see(&self, viewer: GameActorId, target: GameActorId) -> bool;
    /// `direction` has a length of 1, and `range` is above 0.
    fn trace(&mut self, from: Vector, direction: Vector, range: f64, shooter: GameActorId) -> Option<GameHit>;
    fn fits(&mut self, kind: &str, position: Vector) -> bool;
    fn can_walk(&mut self, kind: &str, from: Vector, to: Vector) -> bool;
    fn has_flag(&self, actor: GameActorId, flag: &str) -> bool;
    fn count(&self, item: u32, name: &str) -> i32;
    fn capacity(&self, item: u32, name: &str) -> i32;

    fn spawn(&mut self, kind: &str, position: Vector, angle: f64) -> Option<GameActorId>;
    fn remove(&mut self, actor: GameActorId) -> bool;
    fn set_position(&mut self, actor: GameActorId, position: Vector) -> bool;
    fn set_velocity(&mut self, actor: GameActorId, velocity: Vector) -> bool;
    fn set_angle(&mut self, actor: GameActorId, angle: f64) -> bool;
    fn set_target(&mut self, actor: GameActorId, target: GameActorId) -> bool;
    fn set_state(&mut self, actor: GameActorId, state: &str) -> bool;
    fn set_flag(&mut self, actor: GameActorId, flag: &str, is_set: bool) -> bool;
    /// `damage` is above 0.
    fn hurt(&mut self, actor: GameActorId, damage: i32, attacker: GameActorId) -> bool;
    /// `amount` is above 0.
    fn heal(&mut self, actor: GameActorId, amount: i32, limit: i32) -> bool;
    fn attack(&mut self, actor: GameActorId, attack: &str) -> bool;
    /// `count` is from 0 to the item's capacity.
    fn set_count(&mut self, item: u32, name: &str, count: i32);
    fn select_weapon(&mut self, weapon: &str) -> bool;
    fn play_sound(&mut self, sound: &str, position: Option<Vector>) -> bool;
    fn show_message(&mut self, text: &str);
    fn run_action(&mut self, action: &str, tag: u32, activator: GameActorId) -> bool;
}
