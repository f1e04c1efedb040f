//! Strings, as they cross the boundary.

use std::borrow::Cow;
use std::ffi::c_char;
use std::fmt;
use std::marker::PhantomData;

/// UTF-8, with no NUL at its end. Make one with `PILASTER_TEXT`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Text<'a> {
    /// May be null if `length` is 0.
    bytes: *const c_char,
    /// In bytes.
    length: usize,
    borrow: PhantomData<&'a str>,
}

// SAFETY: it stands for a shared slice of bytes.
unsafe impl Send for Text<'_> {}
// SAFETY: likewise.
unsafe impl Sync for Text<'_> {}

impl<'a> Text<'a> {
    pub const fn new(text: &'a str) -> Self {
        Self { bytes: text.as_ptr().cast(), length: text.len(), borrow: PhantomData }
    }

    fn bytes(self) -> &'a [u8] {
        // SAFETY: it came from `new`, or from the other side of the ABI, which promises the same.
        unsafe { super::slice(self.bytes.cast(), self.length) }
    }

    /// For the host's text, which is always UTF-8.
    pub(crate) fn as_str(self) -> &'a str {
        std::str::from_utf8(self.bytes()).unwrap_or_default()
    }

    /// For a plugin's, which may not be.
    pub(crate) fn lossy(self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.bytes())
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lossy().fmt(formatter)
    }
}
