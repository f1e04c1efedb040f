//! Change the game itself, with behaviours that rules name and that run inside the tick.
//!
//! A type that implements [`Gameplay`] is the plugin's whole state. The game keeps it in saves and in its hash, so
//! saves and demos just work. Behaviours cannot see the player's settings, the clock or the screen. Take random numbers
//! from [`Game`], and angles from [`Vector`], because `f64::sin` and its kin differ between platforms.
//!
//! ```
//! use pilaster_api::gameplay::{Call, Game, Gameplay, Harness, Registry};
//!
//! /// Heals the player for each kill.
//! #[derive(Default)]
//! struct Vampire {
//!     kills: u32,
//! }
//!
//! pilaster_api::impl_state!(Vampire { kills });
//!
//! impl Gameplay for Vampire {
//!     fn register(registry: &mut Registry<Self>) {
//!         registry.behaviour("feed", Self::feed).number("amount");
//!         registry.rules("hooks.on_death = { do = 'vampire.feed', amount = 5 }");
//!     }
//! }
//!
//! impl Vampire {
//!     fn feed(&mut self, game: &mut Game<'_>, call: &mut Call<'_>) {
//!         let player = game.player().id;
//!         if call.other() == Some(player) {
//!             self.kills += 1;
//!             game.heal(player, call.number("amount", 1.0) as i32, 200);
//!         }
//!     }
//! }
//!
//! pilaster_api::export_plugin!(gameplay = Vampire);
//!
//! let mut harness = Harness::<Vampire>::new()?;
//! let imp = harness.spawn("imp", [100.0, 0.0, 0.0]);
//! let player = harness.player_id();
//! harness.call("feed").on(imp).by(player).with("amount", 5).run();
//! assert_eq!((harness.state().kills, harness.actor(player).health), (1, 105));
//! # Ok::<(), pilaster_api::plugin::Error>(())
//! ```
//!
//! # Where rules name a behaviour
//!
//! | In the rules | When it runs | [`Call::actor`] |
//! |---|---|---|
//! | `do = "PLUGIN.NAME"` in a step | The step begins | The thing, or the player for a weapon |
//! | `do = "PLUGIN.NAME"` in `[actions.X]` | The action is set off | The activator |
//! | `on_start` in `[hooks]` | At the start of a map's first tick | The player |
//! | `on_tick` | At the end of each tick | Each such thing, or the player in `[hooks]` |
//! | `on_spawn` | After a thing appears, within the same tick. The map's own things count | The thing |
//! | `on_damage` | Before damage is dealt. It can [change the amount](Call::set_damage) | The victim |
//! | `on_death` | After a death | The victim |
//! | `on_pickup` | In each tick that the player touches a pickup, needed or not. It can [refuse](Call::refuse) | The pickup |
//!
//! A hook in `[things.X]` or `[player]` is for that kind, and runs before those in `[hooks]`, which are for every kind.
//! Its value is a name, a table such as `{ do = "PLUGIN.NAME", amount = 5 }`, or a list of those. A table's other keys
//! are the behaviour's parameters.
//!
//! # Behaviours that set off behaviours
//!
//! A plugin's behaviours never interrupt each other. What one of them does skips the same plugin's `on_damage` and
//! `on_pickup` hooks, and its other hooks and actions wait until it has returned. Other plugins' hooks run as usual.
//! A plugin that is called more than 100,000 times in a tick, plus 16 for each actor, is stopped.
//!
//! # Effects
//!
//! `export_plugin!(Effects, gameplay = Rules)` exports an ordinary [`Plugin`](crate::plugin::Plugin) too. It reads a
//! copy of the state with [`World::gameplay`](crate::plugin::World::gameplay).

/// Calls one of the game's functions through a `*mut GameTable`.
macro_rules! call {
    ($table:expr, $function:ident($($argument:expr),*)) => {{
        let game: *mut $crate::abi::GameTable = $table;
        // SAFETY: the types that hold the pointer cannot outlive their behaviour.
        unsafe { ((*game).$function)(game, $($argument),*) }
    }};
}

/// Like `call!`, for a function that returns a pointer to a struct. Gives a copy of the struct, or `None` for null.
macro_rules! fetch {
    ($table:expr, $function:ident($($argument:expr),*)) => {{
        let found = call!($table, $function($($argument),*));
        // SAFETY: the pointer is null or valid until the next call, and all zeros are valid for each such struct.
        unsafe { $crate::abi::read_sized(found) }
    }};
}

mod call;
mod data;
mod export;
mod game;
mod harness;
mod reading;
mod registry;
mod state;
mod test_game;

pub use call::{Call, Cause};
pub use data::{HitKind, Item};
pub use game::Game;
pub use harness::{Harness, TestCall};
pub use registry::{Behaviour, Gameplay, Parameters, Registry};
pub use state::State;
#[doc(hidden)]
pub use state::{name_hash, read_field, read_field_value, read_whole, write_field};
pub use test_game::TestLog;

pub use crate::abi::{
    GameActor as Actor, GameActorId as ActorId, GameHit as Hit, GameKind as Kind, GameMap as Map, GamePlayer as Player,
    GameSector as Sector, GameSpot as Spot, GameWeapon as Weapon, Vector,
};
pub use crate::host::gameplay::GameplayPlugin;

/// A value for each of some actors, in a fixed order. [`Game::forget_gone`] drops those of actors that have left.
pub type PerActor<T> = std::collections::BTreeMap<ActorId, T>;

/// There are always this many ticks in a second.
pub const TICKS_PER_SECOND: u32 = 35;
