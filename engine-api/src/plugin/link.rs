//! A plugin's handle to the game's functions, which is valid for one callback.

use std::marker::PhantomData;

use super::Level;
use crate::Palette;
use crate::abi::{Host, Text};

#[derive(Clone, Copy)]
pub(super) struct HostLink<'a> {
    pub host: *mut Host,
    callback: PhantomData<&'a ()>,
}

impl<'a> HostLink<'a> {
    /// # Safety
    /// `host` must belong to a callback that runs for the whole of `'a`.
    pub unsafe fn new(host: *mut Host) -> Self {
        Self { host, callback: PhantomData }
    }

    pub fn palette(self) -> &'a Palette {
        // SAFETY: the host points to 256 colours that never change, and a `Palette` has the same layout.
        unsafe { &*(*self.host).palette.cast() }
    }

    pub fn log(self, level: Level, text: &str) {
        call!(self, log(level as u32, Text::new(text)));
    }
}
