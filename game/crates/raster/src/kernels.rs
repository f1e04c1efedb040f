//! The choice of instruction set, made at run time.

use pilaster_api::{Frame, Palette};

use crate::{Light, scalar};

/// The most that the kernels may use.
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
        Self::ALL.into_iter().filter(|simd| match simd {
            Self::Scalar => true,
            Self::Neon => cfg!(target_arch = "aarch64"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => is_x86_feature_detected!("avx2"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => is_x86_feature_detected!("avx2") && is_x86_feature_detected!("avx512vbmi"),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => false,
        })
    }
}

/// A set of kernels, and proof that this CPU can run them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernels(pub(crate) Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Set {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

/// Calls the named function of the chosen set.
macro_rules! dispatch {
    ($kernels:expr, $name:ident($($argument:expr),*)) => {
        match $kernels.0 {
            $crate::kernels::Set::Scalar => $crate::scalar::$name($($argument),*),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `Kernels::new` holds this set only after finding AVX2 on this CPU.
            $crate::kernels::Set::Avx2 => unsafe { $crate::avx2::$name($($argument),*) },
        }
    };
}
pub(crate) use dispatch;

impl Kernels {
    /// The fastest kernels within that limit; `None` if this CPU lacks it.
    pub fn new(limit: Simd) -> Option<Self> {
        Simd::available().any(|simd| simd == limit).then_some(Self(match limit {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 | Simd::Avx512 => Set::Avx2,
            _ => Set::Scalar,
        }))
    }

    pub fn best() -> Self {
        Simd::available().last().and_then(Self::new).unwrap_or(Self(Set::Scalar))
    }

    /// What they are written in.
    pub fn simd(self) -> Simd {
        match self.0 {
            Set::Scalar => Simd::Scalar,
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => Simd::Avx2,
        }
    }

    /// Puts each pixel through a table.
    pub fn recolour(self, row: &mut [u8], table: &Light) {
        dispatch!(self, recolour(row, table));
    }

    /// Puts each pixel through table `depth * scale >> 16`, or the last. There must be from 1 to 256.
    pub fn recolour_by_depth(self, row: &mut [u8], depths: &[u16], tables: &[Light], scale: u16) {
        assert!((1..=256).contains(&tables.len()) && row.len() == depths.len());
        dispatch!(self, recolour_by_depth(row, depths, tables, scale));
    }

    /// Expands a frame to four bytes a pixel, in rows that start `pitch` bytes apart.
    pub fn expand(self, frame: &Frame<'_>, colours: &[u32; 256], out: &mut [u8], pitch: usize) {
        for (row, out) in frame.rows().zip(out.chunks_mut(pitch)) {
            scalar::expand(row, colours, out.as_chunks_mut().0);
        }
    }
}

/// A palette as opaque `0xAARRGGBB`, for [`Kernels::expand`].
pub fn packed_colours(palette: &Palette) -> [u32; 256] {
    palette.colours().map(|[red, green, blue]| u32::from_be_bytes([255, red, green, blue]))
}
