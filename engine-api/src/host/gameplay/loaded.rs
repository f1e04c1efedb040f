//! [`Behaviours`] that are behind the C ABI, and the functions that they call outside a tick.

use std::ffi::c_void;
use std::sync::Arc;

use super::game_calls::GameCall;
use super::plugin::{Behaviours, DeclaredBehaviour, GameplayPlugin, MAX_STATE_BYTES, Manifest, ParameterType};
use super::simulation::Simulation;
use crate::abi::{self, BehaviourCall, GameTable, GameplayCallbacks, GameplayHost, Text, own_size};
use crate::host::code::{PluginCode, is_valid_name};
use crate::plugin_types::Value;

impl PluginCode {
    /// The part of the plugin that changes the game, if it has one.
    pub fn gameplay(&self) -> Result<Option<GameplayPlugin>, String> {
        let pointer = self.callbacks.gameplay.map_or(std::ptr::null(), std::ptr::from_ref);
        // SAFETY: the plugin guarantees that the struct begins with its size, and zeroed fields are absent callbacks.
        let Some(callbacks) = (unsafe { abi::read_sized(pointer) }) else { return Ok(None) };
        let plugin = GameplayPlugin::from_callbacks(&self.name, callbacks)?;
        Ok(Some(GameplayPlugin { library_hash: Some(self.library_hash), ..plugin }))
    }
}

impl GameplayPlugin {
    pub(crate) fn from_callbacks(name: &str, callbacks: GameplayCallbacks) -> Result<Self, String> {
        if callbacks.least_game_size as usize > size_of::<GameTable>() {
            return Err("its behaviours need a newer SDK than this game's; update Pilaster".into());
        }
        if !is_valid_name(name) {
            return Err(format!("it calls itself {name:?}; give it a name of letters, digits, - and _"));
        }
        let mut call = SetupCall::new(None);
        if let Some(describe) = callbacks.describe {
            // SAFETY: the callback is valid until the process ends, and the host outlives the call.
            call.run(|host| unsafe { describe(host) })?;
        }
        Ok(Self {
            name: name.to_ascii_lowercase(),
            manifest: Arc::new(call.manifest),
            library_hash: None,
            create: Arc::new(move || LoadedBehaviours::create(callbacks)),
        })
    }
}

struct LoadedBehaviours {
    callbacks: GameplayCallbacks,
    handle: *mut c_void,
}

// SAFETY: the ABI lets an instance be called on any thread.
unsafe impl Send for LoadedBehaviours {}
// SAFETY: every use of the handle needs `&mut self`.
unsafe impl Sync for LoadedBehaviours {}

impl LoadedBehaviours {
    fn create(callbacks: GameplayCallbacks) -> Result<Box<dyn Behaviours>, String> {
        let mut handle = std::ptr::null_mut();
        if let Some(create) = callbacks.create {
            // SAFETY: the callback is valid until the process ends, and the host outlives the call.
            SetupCall::new(None).run(|host| handle = unsafe { create(host) })?;
        }
        Ok(Box::new(Self { callbacks, handle }))
    }
}

impl Behaviours for LoadedBehaviours {
    fn run(
        &mut self,
        behaviour: u32,
        parameters: &[(String, Value)],
        call: &mut BehaviourCall,
        game: &mut dyn Simulation,
    ) -> Result<(), String> {
        let Some(run) = self.callbacks.run else { return Ok(()) };
        call.size = own_size::<BehaviourCall>();
        let mut game = GameCall::new(game, parameters);
        // SAFETY: the callback is valid until the process ends, and the pointers outlive the call.
        unsafe { run(self.handle, (&raw mut game).cast(), behaviour, call) };
        game.failure.map_or(Ok(()), Err)
    }

    fn save(&mut self, state: &mut Vec<u8>) -> Result<(), String> {
        let Some(save) = self.callbacks.save else { return Ok(()) };
        // The new state goes after the old, which stays if the callback fails.
        let old_length = state.len();
        // SAFETY: the callback is valid until the process ends, and the host outlives the call.
        let outcome = SetupCall::new(Some(state)).run(|host| unsafe { save(self.handle, host) });
        match outcome {
            Ok(()) => drop(state.drain(..old_length)),
            Err(_) => state.truncate(old_length),
        }
        outcome
    }

    fn load(&mut self, state: &[u8], is_from_last_map: bool) -> Result<(), String> {
        let Some(load) = self.callbacks.load else { return Ok(()) };
        // SAFETY: the callback is valid until the process ends, and the pointers outlive the call.
        SetupCall::new(None)
            .run(|host| unsafe { load(self.handle, host, state.as_ptr(), state.len(), is_from_last_map) })
    }
}

impl Drop for LoadedBehaviours {
    fn drop(&mut self) {
        if let Some(destroy) = self.callbacks.destroy {
            // A failure is ignored, since nothing is left for it to spoil.
            // SAFETY: the callback is valid until the process ends, and this is the handle's last use.
            SetupCall::new(None).run(|host| unsafe { destroy(self.handle, host) }).ok();
        }
    }
}

/// What the `host` pointer points to while one callback runs.
#[repr(C)]
struct SetupCall<'a> {
    /// This field must be first, so that a pointer to the table is also a pointer to the whole struct.
    table: GameplayHost,
    manifest: Manifest,
    /// Where `keep_state` puts its bytes. The first call takes it.
    state: Option<&'a mut Vec<u8>>,
    failure: Option<String>,
}

impl<'a> SetupCall<'a> {
    fn new(state: Option<&'a mut Vec<u8>>) -> Self {
        let size = own_size::<GameplayHost>();
        let table = GameplayHost { size, fail, add_behaviour, add_parameter, add_file, add_folder, keep_state };
        Self { table, manifest: Manifest::default(), state, failure: None }
    }

    fn run(&mut self, callback: impl FnOnce(*mut GameplayHost)) -> Result<(), String> {
        callback(std::ptr::from_mut(self).cast());
        self.failure.take().map_or(Ok(()), Err)
    }

    /// # Safety
    ///
    /// `host` must be the pointer that the running callback was given, and the result must not outlive that callback.
    unsafe fn of(host: *mut GameplayHost) -> &'a mut Self {
        // SAFETY: `run` made the pointer from a whole `SetupCall`.
        unsafe { &mut *host.cast() }
    }

    fn fail(&mut self, reason: String) {
        self.failure.get_or_insert(reason);
    }
}

unsafe extern "C" fn fail(host: *mut GameplayHost, reason: Text<'_>) {
    // SAFETY: the plugin passes back the `host` that it was given.
    unsafe { SetupCall::of(host) }.fail(reason.lossy().into_owned());
}

unsafe extern "C" fn add_behaviour(host: *mut GameplayHost, name: Text<'_>) {
    // SAFETY: the plugin passes back the `host` that it was given.
    let call = unsafe { SetupCall::of(host) };
    let name = name.lossy().to_ascii_lowercase();
    if !is_valid_name(&name) || call.manifest.behaviours.iter().any(|behaviour| behaviour.name == name) {
        call.fail(format!("it has a behaviour {name:?}; give each its own name of letters, digits, - and _"));
    }
    call.manifest.behaviours.push(DeclaredBehaviour { name, parameters: Vec::new() });
}

unsafe extern "C" fn add_parameter(host: *mut GameplayHost, name: Text<'_>, kind: u32) {
    // SAFETY: the plugin passes back the `host` that it was given.
    let call = unsafe { SetupCall::of(host) };
    let name = name.lossy().into_owned();
    let kind = match kind {
        abi::PILASTER_PARAMETER_NUMBER => ParameterType::Number,
        abi::PILASTER_PARAMETER_TEXT => ParameterType::Text,
        abi::PILASTER_PARAMETER_FLAG => ParameterType::Flag,
        _ => return call.fail(format!("its parameter {name:?} has the unknown kind {kind}")),
    };
    match call.manifest.behaviours.last_mut() {
        Some(behaviour) => behaviour.parameters.push((name, kind)),
        None => call.fail(format!("it adds the parameter {name:?} before any behaviour")),
    }
}

unsafe extern "C" fn add_file(host: *mut GameplayHost, path: Text<'_>, bytes: *const u8, length: usize) {
    // SAFETY: the plugin guarantees that the array has the given length.
    let bytes = unsafe { abi::slice(bytes, length) };
    // SAFETY: the plugin passes back the `host` that it was given.
    unsafe { SetupCall::of(host) }.manifest.files.push((path.lossy().into_owned(), bytes.to_vec()));
}

unsafe extern "C" fn add_folder(host: *mut GameplayHost, path: Text<'_>) {
    // SAFETY: the plugin passes back the `host` that it was given.
    unsafe { SetupCall::of(host) }.manifest.folders.push(path.lossy().into_owned());
}

unsafe extern "C" fn keep_state(host: *mut GameplayHost, state: *const u8, length: usize) {
    // SAFETY: the plugin passes back the `host` that it was given.
    let call = unsafe { SetupCall::of(host) };
    match call.state.take() {
        None => call.fail("it may call `keep_state` only once, in `save`".into()),
        Some(_) if length > MAX_STATE_BYTES => {
            call.fail(format!("its state has {length} bytes, and the limit is {} MiB", MAX_STATE_BYTES >> 20));
        }
        // SAFETY: the plugin guarantees that the array has the given length.
        Some(kept) => kept.extend_from_slice(unsafe { abi::slice(state, length) }),
    }
}
