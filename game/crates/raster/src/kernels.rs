//! Chooses the instruction set for the kernels at run time.

use pilaster_api::Frame;

use crate::expansion::Expansion;
#[cfg(target_arch = "aarch64")]
use crate::neon::Neon;
use crate::texture::{ColourLookup, ColourTable};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use crate::vector::Isa;
#[cfg(target_arch = "x86_64")]
use crate::{avx2::Avx2, avx512::Avx512};

/// An instruction set for which this crate has kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    Scalar,
    Avx2,
    Avx512,
    Neon,
}

impl Simd {
    /// All instruction sets, from least to most preferred.
    pub const ALL: [Self; 4] = [Self::Scalar, Self::Neon, Self::Avx2, Self::Avx512];

    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }

    /// Returns the instruction sets that this CPU supports, from least to most preferred.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&simd| Kernels::new(simd).is_some())
    }
}

/// The kernels for one instruction set. A value of this type exists only if this CPU can run them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernels(pub(crate) KernelSet);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KernelSet {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

/// Calls the named kernel, in the version for the chosen instruction set.
macro_rules! dispatch {
    ($kernels:expr, $name:ident $arguments:tt) => {
        match $kernels.0 {
            $crate::kernels::KernelSet::Scalar => $crate::scalar::$name $arguments,
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::KernelSet::Avx2(isa) => dispatch!(@vector isa, $name $arguments),
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::KernelSet::Avx512(isa) => dispatch!(@vector isa, $name $arguments),
            #[cfg(target_arch = "aarch64")]
            $crate::kernels::KernelSet::Neon(isa) => dispatch!(@vector isa, $name $arguments),
        }
    };
    (@vector $isa:ident, $name:ident($($argument:expr),*)) => {
        $crate::vector::Isa::run($isa, #[inline(always)] || $crate::vector::$name($isa, $($argument),*))
    };
}
pub(crate) use dispatch;

impl Kernels {
    /// Returns `None` if this CPU does not support the instruction set.
    pub fn new(simd: Simd) -> Option<Self> {
        Some(Self(match simd {
            Simd::Scalar => KernelSet::Scalar,
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => KernelSet::Avx2(Avx2::detect()?),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => KernelSet::Avx512(Avx512::detect()?),
            #[cfg(target_arch = "aarch64")]
            Simd::Neon => KernelSet::Neon(Neon::detect()?),
            _ => return None,
        }))
    }

    pub fn best() -> Self {
        Simd::ALL.into_iter().rev().find_map(Self::new).unwrap_or(Self(KernelSet::Scalar))
    }

    /// Returns the instruction set that these kernels use.
    pub fn simd(self) -> Simd {
        Simd::ALL.into_iter().find(|&simd| Self::new(simd) == Some(self)).unwrap_or(Simd::Scalar)
    }

    /// Calls `work`, which is compiled once for each instruction set. The compiler can then use wide vectors for its
    /// loops. The results are the same with every instruction set.
    ///
    /// This affects only code that is inlined, so mark `work` and the functions that it calls `#[inline(always)]`.
    #[inline(always)]
    pub fn run<Output>(self, work: impl FnOnce() -> Output) -> Output {
        match self.0 {
            KernelSet::Scalar => run_apart(work),
            #[cfg(target_arch = "x86_64")]
            KernelSet::Avx2(isa) => isa.run(work),
            #[cfg(target_arch = "x86_64")]
            KernelSet::Avx512(isa) => isa.run(work),
            #[cfg(target_arch = "aarch64")]
            KernelSet::Neon(isa) => isa.run(work),
        }
    }

    /// Replaces each pixel with its entry in the table.
    pub fn recolour(self, row: &mut [u8], table: &ColourTable) {
        self.look_up(row, ColourLookup::full(table));
    }

    /// Replaces each texel with its entry in a texture's table. A texel that has no entry gets some other value.
    pub fn look_up(self, texels: &mut [u8], table: ColourLookup<'_>) {
        dispatch!(self, recolour(texels, table));
    }

    /// Recolours each pixel with the table at index `depth * scale >> 16`, or with the last table if that index is too
    /// large. `tables` must not be empty.
    pub fn recolour_by_depth(self, row: &mut [u8], depths: &[u16], tables: &[ColourTable], scale: u16) {
        assert!(!tables.is_empty() && row.len() == depths.len());
        dispatch!(self, recolour_by_depth(row, depths, tables, scale));
    }

    /// Expands a frame to four bytes per pixel. The rows in `out` start `pitch` bytes apart.
    pub fn expand(self, frame: &Frame<'_>, expansion: &Expansion, out: &mut [u8], pitch: usize) {
        for (row, out) in frame.rows().zip(out.chunks_mut(pitch)) {
            dispatch!(self, expand(row, expansion, &mut out[..4 * row.len()]));
        }
    }
}

/// Keeps the scalar version of some work out of its caller, which usually runs a SIMD version.
#[inline(never)]
fn run_apart<Output>(work: impl FnOnce() -> Output) -> Output {
    work()
}
