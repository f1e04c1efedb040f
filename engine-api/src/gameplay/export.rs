//! The C callbacks that wrap a [`Gameplay`] and catch its panics.

use std::ffi::c_void;
use std::marker::PhantomData;

use super::call::Call;
use super::game::Game;
use super::registry::{Behaviour, Gameplay, Registry};
use super::state::read_whole;
use crate::abi::{self, BehaviourCall, GameTable, GameplayCallbacks, GameplayHost, Text, own_size};
use crate::host::gameplay::GameplayPlugin;
use crate::plugin::{Result, catch_panic};

impl GameplayPlugin {
    /// Makes a plugin from code that is built into your own program. Rules name its behaviours as `name.BEHAVIOUR`.
    ///
    /// Fails if a name is not made of letters, digits, `-` and `_`, or if the plugin adds a folder. Embed its files.
    pub fn new<G: Gameplay>(name: &str) -> Result<Self> {
        let plugin = Self::from_callbacks(name, GameplayCallbacks::of::<G>());
        let plugin = plugin.map_err(|reason| format!("plugin {name} is refused: {reason}"))?;
        match plugin.manifest.folders.first() {
            Some(folder) => Err(format!("plugin {name} has no library to find {folder:?} by; embed the files").into()),
            None => Ok(plugin),
        }
    }
}

impl GameplayCallbacks {
    /// Makes the callbacks for the type `G`.
    pub const fn of<G: Gameplay>() -> Self {
        Self {
            size: own_size::<Self>(),
            least_game_size: own_size::<GameTable>(),
            describe: Some(describe::<G>),
            create: Some(create::<G>),
            destroy: Some(destroy::<G>),
            run: Some(run::<G>),
            save: Some(save::<G>),
            load: Some(load::<G>),
        }
    }
}

struct GameplayInstance<G> {
    state: G,
    behaviours: Vec<Behaviour<G>>,
    /// Kept between saves, so that a tick need not allocate.
    buffer: Vec<u8>,
}

/// Runs `body`, and reports a panic as a failure of the callback.
unsafe fn guard(host: *mut GameplayHost, body: impl FnOnce()) {
    if let Err(reason) = catch_panic(body) {
        // SAFETY: the game passes a valid `host`.
        unsafe { ((*host).fail)(host, Text::new(&reason)) };
    }
}

unsafe extern "C" fn describe<G: Gameplay>(host: *mut GameplayHost) {
    // SAFETY: the game passes a valid `host`, and copies all that it is given.
    unsafe {
        guard(host, || {
            let registry = Registry::<G>::filled();
            for (name, _, parameters) in registry.behaviours {
                ((*host).add_behaviour)(host, Text::new(name));
                for (name, kind) in parameters.0 {
                    ((*host).add_parameter)(host, Text::new(name), kind);
                }
            }
            for (path, bytes) in registry.files {
                ((*host).add_file)(host, Text::new(path), bytes.as_ptr(), bytes.len());
            }
            for path in registry.folders {
                ((*host).add_folder)(host, Text::new(path));
            }
        });
    }
}

unsafe extern "C" fn create<G: Gameplay>(host: *mut GameplayHost) -> *mut c_void {
    let mut handle = std::ptr::null_mut();
    let make = || {
        let behaviours = Registry::<G>::filled().behaviours.into_iter().map(|(_, run, _)| run).collect();
        let instance = GameplayInstance { state: G::default(), behaviours, buffer: Vec::new() };
        handle = Box::into_raw(Box::new(instance)).cast();
    };
    // SAFETY: the game passes a valid `host`.
    unsafe { guard(host, make) };
    handle
}

unsafe extern "C" fn destroy<G: Gameplay>(handle: *mut c_void, host: *mut GameplayHost) {
    // SAFETY: the handle is the box from `create`, and this is its last use.
    unsafe { guard(host, || drop(Box::from_raw(handle.cast::<GameplayInstance<G>>()))) }
}

unsafe extern "C" fn run<G: Gameplay>(
    handle: *mut c_void,
    table: *mut GameTable,
    behaviour: u32,
    call: *mut BehaviourCall,
) {
    // SAFETY: the handle is the box from `create`, callbacks never overlap, and the call is valid for this one.
    let (instance, raw) = unsafe { (&mut *handle.cast::<GameplayInstance<G>>(), &mut *call) };
    let mut game = Game { table, behaviour: PhantomData };
    let mut call = Call { table, raw };
    let outcome = catch_panic(|| instance.behaviours[behaviour as usize](&mut instance.state, &mut game, &mut call));
    if let Err(reason) = outcome {
        call!(table, fail(Text::new(&reason)));
    }
}

unsafe extern "C" fn save<G: Gameplay>(handle: *mut c_void, host: *mut GameplayHost) {
    // SAFETY: the handle is the box from `create`, and the game passes a valid `host`.
    unsafe {
        let GameplayInstance { state, buffer, .. } = &mut *handle.cast::<GameplayInstance<G>>();
        guard(host, || {
            buffer.clear();
            state.write(buffer);
            ((*host).keep_state)(host, buffer.as_ptr(), buffer.len());
        });
    }
}

unsafe extern "C" fn load<G: Gameplay>(
    handle: *mut c_void,
    host: *mut GameplayHost,
    state: *const u8,
    length: usize,
    is_from_last_map: bool,
) {
    // SAFETY: the handle is the box from `create`, and the host and the bytes are valid for this callback.
    unsafe {
        let instance = &mut *handle.cast::<GameplayInstance<G>>();
        guard(host, || match read_whole::<G>(abi::slice(state, length)) {
            Some(state) if is_from_last_map => instance.state = state.next_map(),
            Some(state) => instance.state = state,
            None => ((*host).fail)(host, Text::new("the state has another form than this build's")),
        });
    }
}
