//! The C callbacks that wrap a [`Plugin`] and catch its panics.

use std::cell::Cell;
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::link::HostLink;
use super::{CameraControl, Canvas, Input, Layer, Plugin, Scene, Setup, World};
use crate::abi::{self, Descriptor, Event, Host, Text, View, own_size, read_sized};

/// Exports a [`Plugin`](crate::plugin::Plugin) as this library's plugin.
///
/// The plugin's name and description come from the package's `Cargo.toml`. A leading `pilaster-` is removed from the
/// name.
///
/// `export_plugin!(gameplay = Rules)` exports a [`Gameplay`](crate::gameplay::Gameplay) instead, and
/// `export_plugin!(Effects, gameplay = Rules)` exports both.
#[macro_export]
macro_rules! export_plugin {
    (@with $plugin:ty, $gameplay:expr) => {
        const _: () = {
            assert!(cfg!(panic = "unwind"), "remove `panic = \"abort\"`, or a panic in this plugin would end the game");

            #[unsafe(no_mangle)]
            extern "C" fn pilaster_plugin(_host_abi_version: u32) -> *const $crate::abi::Descriptor {
                static DESCRIPTOR: $crate::abi::Descriptor = $crate::abi::Descriptor {
                    gameplay: $gameplay,
                    ..$crate::abi::Descriptor::of::<$plugin>(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_DESCRIPTION"))
                };
                DESCRIPTOR.exported()
            }
        };
    };
    (gameplay = $gameplay:ty) => {
        $crate::export_plugin!($crate::plugin::NoEffects, gameplay = $gameplay);
    };
    ($plugin:ty, gameplay = $gameplay:ty) => {
        $crate::export_plugin!(@with $plugin, Some(&$crate::abi::GameplayCallbacks::of::<$gameplay>()));
    };
    ($plugin:ty) => {
        $crate::export_plugin!(@with $plugin, None);
    };
}

/// The ordinary part of a plugin that only changes the game.
#[allow(clippy::exhaustive_structs, reason = "only `export_plugin!` uses this")]
pub struct NoEffects;

impl Plugin for NoEffects {
    fn new(_setup: &mut Setup<'_>) -> super::Result<Self> {
        Ok(Self)
    }
}

thread_local! {
    static LAST_PANIC_LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

impl Descriptor {
    /// Makes the descriptor, with its callbacks, for the plugin type `P`.
    pub const fn of<P: Plugin>(name: &'static str, description: &'static str) -> Self {
        Self {
            size: own_size::<Self>(),
            abi_version: abi::PILASTER_ABI_VERSION,
            name: Text::new(name),
            description: Text::new(description),
            layer: match P::LAYER {
                Layer::UnderHud => abi::PILASTER_UNDER_HUD,
                Layer::OverHud => abi::PILASTER_OVER_HUD,
            },
            order: P::ORDER,
            flags: if P::EXCLUSIVE { abi::PILASTER_EXCLUSIVE } else { 0 },
            least_host_size: own_size::<Host>(),
            create: Some(create::<P>),
            destroy: Some(destroy::<P>),
            event: Some(event::<P>),
            input: Some(input::<P>),
            update: Some(update::<P>),
            draw: Some(draw::<P>),
            save: Some(save::<P>),
            restore: Some(restore::<P>),
            control_camera: Some(control_camera::<P>),
            render_world: if P::IS_RENDERER { Some(render_world::<P>) } else { None },
            save_to_game: Some(save_to_game::<P>),
            load_from_game: Some(load_from_game::<P>),
            gameplay: None,
        }
    }

    /// Installs a panic hook, and returns the pointer to give to the game. Only a hook can find a panic's source
    /// location. Each library has its own hook, separate from the game's.
    pub fn exported(&'static self) -> *const Self {
        static HOOKED: Once = Once::new();
        HOOKED.call_once(|| {
            let print = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                // `try_with` fails only on a thread that is exiting, and no callback runs on such a thread.
                LAST_PANIC_LOCATION.try_with(|place| place.set(panic.location().map(ToString::to_string))).ok();
                print(panic);
            }));
        });
        self
    }
}

/// Runs `body`, and describes its panic if it has one. A panic must not unwind into the game, which may have been built
/// by another compiler.
pub(crate) fn catch_panic(body: impl FnOnce()) -> Result<(), String> {
    let Err(panic) = panic::catch_unwind(AssertUnwindSafe(body)) else { return Ok(()) };
    let message = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
    let place = LAST_PANIC_LOCATION.take().map_or(String::new(), |place| format!(" at {place}"));
    let reason = format!("panicked{place}: {}", message.unwrap_or("no message"));
    // Dropping the panic's payload could panic again.
    std::mem::forget(panic);
    Err(reason)
}

/// Runs `body`, and reports a panic as a failure of the plugin.
unsafe fn guard(host: *mut Host, body: impl FnOnce(HostLink<'_>)) {
    // SAFETY: the link does not outlive this callback.
    let link = unsafe { HostLink::new(host) };
    if let Err(reason) = catch_panic(|| body(link)) {
        call!(link, fail(Text::new(&reason)));
    }
}

unsafe fn with_world<P>(
    instance: *mut c_void,
    host: *mut Host,
    view: *const View<'_>,
    body: impl for<'a> FnOnce(&mut P, &World<'a>, HostLink<'a>),
) {
    // SAFETY: the handle is the box from `create`, callbacks never overlap, and the view is valid for this callback.
    unsafe {
        let plugin = &mut *instance.cast::<P>();
        let Some(view) = read_sized(view) else { return };
        guard(host, |link| body(plugin, &World { link, view }, link));
    }
}

unsafe extern "C" fn create<P: Plugin>(host: *mut Host) -> *mut c_void {
    let mut instance = std::ptr::null_mut();
    let make = |link: HostLink<'_>| match P::new(&mut Setup { link }) {
        Ok(plugin) => instance = Box::into_raw(Box::new(plugin)).cast(),
        Err(error) => {
            let reason = error.to_string();
            call!(link, refuse(Text::new(&reason)));
        }
    };
    // SAFETY: the game passes a valid `host`.
    unsafe { guard(host, make) };
    instance
}

unsafe extern "C" fn destroy<P: Plugin>(instance: *mut c_void, host: *mut Host) {
    // SAFETY: the handle is the box from `create`, and this is its last use.
    unsafe { guard(host, |_| drop(Box::from_raw(instance.cast::<P>()))) }
}

unsafe extern "C" fn event<P: Plugin>(
    instance: *mut c_void,
    host: *mut Host,
    view: *const View<'_>,
    event: *const Event<'_>,
) {
    // SAFETY: the game passes pointers that are valid for this callback.
    unsafe {
        let Some(event) = read_sized(event) else { return };
        with_world(instance, host, view, |plugin: &mut P, world, _| plugin.event(world, &event));
    }
}

unsafe extern "C" fn input<P: Plugin>(instance: *mut c_void, host: *mut Host, view: *const View<'_>) {
    // SAFETY: the game passes pointers that are valid for this callback.
    unsafe { with_world(instance, host, view, |plugin: &mut P, world, link| plugin.input(world, &mut Input { link })) }
}

unsafe extern "C" fn update<P: Plugin>(instance: *mut c_void, host: *mut Host, view: *const View<'_>) {
    // SAFETY: the game passes pointers that are valid for this callback.
    unsafe { with_world(instance, host, view, |plugin: &mut P, world, link| plugin.update(world, &mut Scene { link })) }
}

unsafe extern "C" fn control_camera<P: Plugin>(instance: *mut c_void, host: *mut Host, view: *const View<'_>) {
    // SAFETY: the game passes pointers that are valid for this callback.
    unsafe {
        with_world(instance, host, view, |plugin: &mut P, world, link| {
            plugin.control_camera(world, &mut CameraControl { link });
        });
    }
}

unsafe fn with_canvas<P>(
    instance: *mut c_void,
    host: *mut Host,
    view: *const View<'_>,
    canvas: *const abi::Canvas,
    method: impl FnOnce(&mut P, &World<'_>, &mut Canvas<'_>),
) {
    // SAFETY: the game passes pointers that are valid for this callback.
    unsafe {
        let Some(raw) = read_sized(canvas) else { return };
        with_world(instance, host, view, |plugin, world, link| method(plugin, world, &mut Canvas { link, raw }));
    }
}

unsafe extern "C" fn render_world<P: Plugin>(
    instance: *mut c_void,
    host: *mut Host,
    view: *const View<'_>,
    canvas: *const abi::Canvas,
) {
    // SAFETY: the game passes pointers that are valid for this callback.
    unsafe { with_canvas(instance, host, view, canvas, P::render_world) }
}

unsafe extern "C" fn draw<P: Plugin>(
    instance: *mut c_void,
    host: *mut Host,
    view: *const View<'_>,
    canvas: *const abi::Canvas,
) {
    // SAFETY: the game passes pointers that are valid for this callback.
    unsafe { with_canvas(instance, host, view, canvas, P::draw) }
}

/// Gives the game the bytes that `method` returns.
unsafe fn keep<P>(instance: *mut c_void, host: *mut Host, method: impl FnOnce(&P) -> Vec<u8>) {
    // SAFETY: the handle is the box from `create`.
    let plugin = unsafe { &*instance.cast::<P>() };
    let keep = |link: HostLink<'_>| {
        let state = method(plugin);
        call!(link, keep_state(state.as_ptr(), state.len()));
    };
    // SAFETY: the game passes a valid `host`.
    unsafe { guard(host, keep) }
}

unsafe extern "C" fn save<P: Plugin>(instance: *mut c_void, host: *mut Host) {
    // SAFETY: the game passes pointers that are valid for this callback.
    unsafe { keep(instance, host, P::save) }
}

unsafe extern "C" fn save_to_game<P: Plugin>(instance: *mut c_void, host: *mut Host) {
    // SAFETY: the game passes pointers that are valid for this callback.
    unsafe { keep(instance, host, P::save_to_game) }
}

unsafe extern "C" fn load_from_game<P: Plugin>(instance: *mut c_void, host: *mut Host, data: *const u8, length: usize) {
    // SAFETY: the handle is the box from `create`, and the bytes are valid for this callback.
    unsafe {
        let data = (!data.is_null()).then(|| abi::slice(data, length));
        guard(host, |_| (*instance.cast::<P>()).load_from_game(data));
    }
}

unsafe extern "C" fn restore<P: Plugin>(instance: *mut c_void, host: *mut Host, state: *const u8, length: usize) {
    // SAFETY: the handle is the box from `create`, and the bytes are valid for this callback.
    unsafe { guard(host, |_| (*instance.cast::<P>()).restore(abi::slice(state, length))) }
}
