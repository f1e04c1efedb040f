//! The way to the game, for the length of one callback.

use std::marker::PhantomData;

use crate::Palette;
use crate::abi::{self, Host, Text};

/// How much a line of the log matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum Level {
    /// Something failed. The plugin goes on.
    Error = abi::PILASTER_LOG_ERROR,
    /// Something looks wrong.
    Warning = abi::PILASTER_LOG_WARNING,
    /// Worth knowing.
    Info = abi::PILASTER_LOG_INFO,
    /// Shown only with `RUST_LOG=plugin=debug`.
    Debug = abi::PILASTER_LOG_DEBUG,
}

#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    pub host: *mut Host,
    callback: PhantomData<&'a ()>,
}

impl<'a> Link<'a> {
    /// # Safety
    /// `host` must be that of a callback which runs for all of `'a`.
    pub unsafe fn new(host: *mut Host) -> Self {
        Self { host, callback: PhantomData }
    }

    pub fn palette(self) -> &'a Palette {
        // SAFETY: the host points to 256 colours that never change, and a `Palette` is just those.
        unsafe { &*(*self.host).palette.cast() }
    }

    pub fn log(self, level: Level, text: &str) {
        call!(self, log(level as u32, Text::new(text)));
    }
}
