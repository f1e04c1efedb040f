//! The plugin's code is in compass.c. A cdylib exports only Rust symbols, so this file forwards the C entry point.

use std::ffi::c_void;

unsafe extern "C" {
    safe fn compass(host_abi_version: u32) -> *const c_void;
}

#[unsafe(no_mangle)]
extern "C" fn pilaster_plugin(host_abi_version: u32) -> *const c_void {
    compass(host_abi_version)
}
