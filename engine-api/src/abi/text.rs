//! The string type that passes between the game and a plugin.

use std::borrow::Cow;
use std::ffi::c_char;
use std::fmt;
use std::marker::PhantomData;

/// A UTF-8 string with no NUL terminator. Make one with `PILASTER_TEXT`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Text<'a> {
    /// The string's bytes. The pointer may be null if `length` is 0.
    bytes: *const c_char,
    /// The length in bytes.
    length: usize,
    borrow: PhantomData<&'a str>,
}

// SAFETY: a `Text` is equivalent to a shared slice of bytes.
unsafe impl Send for Text<'_> {}
// SAFETY: a `Text` is equivalent to a shared slice of bytes.
unsafe impl Sync for Text<'_> {}

impl<'a> Text<'a> {
    pub const fn new(text: &'a str) -> Self {
        Self { bytes: text.as_ptr().cast(), length: text.len(), borrow: PhantomData }
    }

    fn bytes(self) -> &'a [u8] {
        // SAFETY: the pointer and length came from `new`, or from the other side of the ABI, which must keep them valid
        // too.
        unsafe { super::slice(self.bytes.cast(), self.length) }
    }

    /// Reads a string from the host, which is always valid UTF-8.
    pub(crate) fn as_str(self) -> &'a str {
        std::str::from_utf8(self.bytes()).unwrap_or_default()
    }

    /// Like `as_str`, for a string that is empty when there is nothing to name.
    pub(crate) fn as_optional_str(self) -> Option<&'a str> {
        Some(self.as_str()).filter(|text| !text.is_empty())
    }

    /// Reads a string from a plugin, which may not be valid UTF-8.
    pub(crate) fn lossy(self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.bytes())
    }
}

impl Default for Text<'_> {
    fn default() -> Self {
        Self::new("")
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lossy().fmt(formatter)
    }
}
