//! Runs a plugin's behaviours in a test, with no game.

use std::marker::PhantomData;

use super::call::Cause;
use super::data::Item;
use super::registry::Gameplay;
use super::state::read_whole;
use super::test_game::{PLAYER, TestGame, TestLog};
use crate::abi::{BehaviourCall, GameActor, GameActorId, GameKind, GamePlayer, GameSpot, GameplayCallbacks, Vector};
use crate::host::gameplay::{GameplayPlugin, Simulation};
use crate::plugin::{Result, Value};

/// Runs behaviours through the game's own host code, in a room 1024 units square and 128 high.
///
/// The player stands at the origin and faces east. The harness reads no rules, so the test calls each behaviour itself,
/// and any name is a kind of thing: a monster with 100 health, unless [`kind_mut`](Self::kind_mut) changes it. Actors
/// have no AI, friction or gravity. The state is saved and loaded around every call, as it could be in a game.
///
/// [The module](crate::gameplay) has an example.
pub struct Harness<G> {
    plugin: GameplayPlugin,
    game: TestGame,
    state: Vec<u8>,
    gameplay: PhantomData<G>,
}

impl<G: Gameplay> Harness<G> {
    /// Fails if the game would refuse what the plugin registers.
    pub fn new() -> Result<Self> {
        let plugin = GameplayPlugin::from_callbacks("test", GameplayCallbacks::of::<G>())?;
        let mut state = Vec::new();
        plugin.create()?.save(&mut state)?;
        Ok(Self { plugin, game: TestGame::new(), state, gameplay: PhantomData })
    }

    /// A copy of the plugin's state.
    #[track_caller]
    pub fn state(&self) -> G {
        read_whole(&self.state).expect("the plugin's state cannot be read back")
    }

    /// Replaces the plugin's state.
    pub fn set_state(&mut self, state: &G) {
        self.state.clear();
        state.write(&mut self.state);
    }

    /// Prepares a call of a behaviour, as a step of the player's weapon. The name has no `PLUGIN.` before it.
    pub fn call<'a>(&'a mut self, behaviour: &'a str) -> TestCall<'a, G> {
        let call = BehaviourCall { actor: PLAYER, tag: crate::abi::PILASTER_NO_TAG, ..BehaviourCall::default() };
        TestCall { harness: self, behaviour, call, parameters: Vec::new() }
    }

    /// Lets one tick pass, in which each actor moves by its velocity.
    pub fn tick(&mut self) {
        self.game.tick();
    }

    /// Empties the room, and passes the state through [`Gameplay::next_map`].
    pub fn next_map(&mut self) {
        self.set_state(&self.state().next_map());
        self.game = TestGame::new();
    }

    /// Adds a thing that faces east, as the map would. Panics outside the room.
    #[track_caller]
    pub fn spawn(&mut self, kind: &str, position: impl Into<Vector>) -> GameActorId {
        let id = self.game.spawn(kind, position.into(), 0.0).expect("the position is outside the room");
        let GameActor { kind, position, .. } = self.game.actors[&id];
        self.game.spots.push(GameSpot { kind, position, ..GameSpot::default() });
        id
    }

    /// Adds a kind of thing, or changes one for the actors that are spawned later.
    pub fn kind_mut(&mut self, name: &str) -> &mut GameKind<'static> {
        self.game.kind_mut(name)
    }

    /// The id of the player's actor.
    pub fn player_id(&self) -> GameActorId {
        PLAYER
    }

    /// The player's aim and buttons, to be changed.
    pub fn player_mut(&mut self) -> &mut GamePlayer<'static> {
        &mut self.game.player
    }

    /// An actor. Panics if it has been removed.
    #[track_caller]
    pub fn actor(&self, id: GameActorId) -> GameActor<'_> {
        self.game.actor(id).expect("the actor has been removed")
    }

    /// An actor, to be changed. Panics if it has been removed.
    #[track_caller]
    pub fn actor_mut(&mut self, id: GameActorId) -> &mut GameActor<'static> {
        self.game.actors.get_mut(&id).expect("the actor has been removed")
    }

    /// Every actor, with the player first.
    pub fn actors(&self) -> impl Iterator<Item = GameActor<'_>> {
        self.game.actors.keys().filter_map(|&id| self.game.actor(id))
    }

    /// Whether a behaviour has set one of an actor's flags.
    pub fn has_flag(&self, id: GameActorId, flag: &str) -> bool {
        self.game.has_flag(id, flag)
    }

    /// How much of an item the player has. The player can carry 200 of each kind of ammunition.
    pub fn count(&self, item: Item<'_>) -> i32 {
        let (item, name) = item.number_and_name();
        self.game.count(item, name)
    }

    /// Sets how much of an item the player has. A weapon that is given is also raised.
    pub fn set_count(&mut self, item: Item<'_>, count: i32) {
        let (number, name) = item.number_and_name();
        self.game.set_count(number, name, count);
        if let Item::Weapon(weapon) = item {
            self.game.select_weapon(weapon);
        }
    }

    /// The messages, sounds, attacks and actions so far.
    pub fn log(&self) -> &TestLog {
        &self.game.log
    }
}

/// A call that [`Harness::call`] has prepared.
#[must_use = "call `run`"]
pub struct TestCall<'a, G> {
    harness: &'a mut Harness<G>,
    behaviour: &'a str,
    call: BehaviourCall,
    parameters: Vec<(String, Value)>,
}

impl<G> TestCall<'_, G> {
    /// Sets [`Call::actor`](super::Call::actor).
    pub fn on(mut self, actor: GameActorId) -> Self {
        self.call.actor = actor;
        self
    }

    /// Sets [`Call::other`](super::Call::other).
    pub fn by(mut self, other: GameActorId) -> Self {
        self.call.other = other;
        self
    }

    /// Sets the cause.
    pub fn caused_by(mut self, cause: Cause) -> Self {
        self.call.cause = cause as u32;
        self
    }

    /// Sets [`Call::tag`](super::Call::tag).
    pub fn tag(mut self, tag: u32) -> Self {
        self.call.tag = tag;
        self
    }

    /// Gives a parameter, as the rules would.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.parameters.push((name.to_owned(), value.into()));
        self
    }

    /// Runs the behaviour, and returns false if it has refused. Panics if the behaviour panics, or does not exist, or
    /// has not declared one of the parameters.
    #[track_caller]
    pub fn run(self) -> bool {
        !self.finish().is_refused
    }

    /// Like [`run`](Self::run), as `on_damage`. Returns the damage that the behaviour lets through.
    #[track_caller]
    pub fn run_with_damage(mut self, damage: i32) -> i32 {
        self.call.damage = damage;
        self.caused_by(Cause::Damage).finish().damage
    }

    #[track_caller]
    fn finish(mut self) -> BehaviourCall {
        if let Err(reason) = self.try_to_run() {
            panic!("the behaviour {:?} failed: {reason}", self.behaviour);
        }
        self.call
    }

    fn try_to_run(&mut self) -> std::result::Result<(), String> {
        let Harness { plugin, game, state, .. } = &mut *self.harness;
        let behaviours = &plugin.manifest.behaviours;
        let index = behaviours.iter().position(|own| own.name == self.behaviour).ok_or("it is not registered")?;
        for (name, value) in &self.parameters {
            let declared = behaviours[index].parameters.iter().find(|(own, _)| own == name);
            let (_, kind) = declared.ok_or_else(|| format!("it has not declared the parameter {name:?}"))?;
            kind.check(value).map_err(|wanted| format!("its parameter {name:?} must be {wanted}"))?;
        }
        let mut instance = plugin.create()?;
        instance.load(state, false)?;
        instance.run(index as u32, &self.parameters, &mut self.call, game)?;
        instance.save(state)
    }
}
