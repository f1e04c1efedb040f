//! The choice of instruction set, made at run time.

use pilaster_api::Frame;

#[cfg(target_arch = "aarch64")]
use crate::neon::Neon;
use crate::{Expansion, Table};
#[cfg(target_arch = "x86_64")]
use crate::{avx2::Avx2, avx512::Avx512};

/// An instruction set that there are kernels in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    Scalar,
    Avx2,
    Avx512,
    Neon,
}

impl Simd {
    /// From least to most preferred.
    pub const ALL: [Self; 4] = [Self::Scalar, Self::Neon, Self::Avx2, Self::Avx512];

    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }

    /// The sets that this CPU has, from least to most preferred.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&simd| Kernels::new(simd).is_some())
    }
}

/// A set of kernels, and proof that this CPU can run them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernels(pub(crate) Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Set {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

/// Calls the named kernel of the chosen set.
macro_rules! dispatch {
    ($kernels:expr, $name:ident $arguments:tt) => {
        match $kernels.0 {
            $crate::kernels::Set::Scalar => $crate::scalar::$name $arguments,
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::Set::Avx2(isa) => dispatch!(@vector isa, $name $arguments),
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::Set::Avx512(isa) => dispatch!(@vector isa, $name $arguments),
            #[cfg(target_arch = "aarch64")]
            $crate::kernels::Set::Neon(isa) => dispatch!(@vector isa, $name $arguments),
        }
    };
    (@vector $isa:ident, $name:ident($($argument:expr),*)) => {
        $crate::vector::Isa::run($isa, #[inline(always)] || $crate::vector::$name($isa, $($argument),*))
    };
}
pub(crate) use dispatch;

impl Kernels {
    /// `None` if this CPU lacks that set.
    pub fn new(simd: Simd) -> Option<Self> {
        Some(Self(match simd {
            Simd::Scalar => Set::Scalar,
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => Set::Avx2(Avx2::detect()?),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => Set::Avx512(Avx512::detect()?),
            #[cfg(target_arch = "aarch64")]
            Simd::Neon => Set::Neon(Neon::detect()?),
            _ => return None,
        }))
    }

    pub fn best() -> Self {
        Simd::ALL.into_iter().rev().find_map(Self::new).unwrap_or(Self(Set::Scalar))
    }

    /// What they are written in.
    pub fn simd(self) -> Simd {
        Simd::ALL.into_iter().find(|&simd| Self::new(simd) == Some(self)).unwrap_or(Simd::Scalar)
    }

    /// Puts each pixel through a table.
    pub fn recolour(self, row: &mut [u8], table: &Table) {
        dispatch!(self, recolour(row, table));
    }

    /// Puts each pixel through table `depth * scale >> 16`, or the last. There must be at least one.
    pub fn recolour_by_depth(self, row: &mut [u8], depths: &[u16], tables: &[Table], scale: u16) {
        assert!(!tables.is_empty() && row.len() == depths.len());
        dispatch!(self, recolour_by_depth(row, depths, tables, scale));
    }

    /// Expands a frame to four bytes a pixel, in rows that start `pitch` bytes apart.
    pub fn expand(self, frame: &Frame<'_>, expansion: &Expansion, out: &mut [u8], pitch: usize) {
        for (row, out) in frame.rows().zip(out.chunks_mut(pitch)) {
            dispatch!(self, expand(row, expansion, &mut out[..4 * row.len()]));
        }
    }
}
