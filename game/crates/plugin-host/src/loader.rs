//! From a library's path to its code.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use libloading::Library;
use pilaster_api::abi::Entry;
use pilaster_api::host::Code;

use crate::copies::Copies;
use crate::inspect;

const MAX_BYTES: u64 = 512 << 20;

/// Reads a file of at most so many bytes, which is called that in messages.
pub type Read = fn(&Path, u64, &str) -> Result<formats::File>;
/// Fails if loading a library kills or hangs another process.
pub type Vet = fn(&Path) -> Result<()>;

pub struct Loader {
    pub(crate) read: Read,
    vet: Option<Vet>,
    copies: Option<Copies>,
}

impl Loader {
    pub fn new(read: Read, vet: Option<Vet>) -> Self {
        Self { read, vet, copies: None }
    }

    /// Runs the library's own code, which is trusted, and never unloads it.
    pub fn load(&mut self, path: &Path) -> Result<Code> {
        let file = (self.read)(path, MAX_BYTES, "a plugin")?;
        self.load_copy(path, &file.bytes).with_context(|| path.display().to_string())
    }

    fn load_copy(&mut self, path: &Path, bytes: &[u8]) -> Result<Code> {
        inspect::check(bytes)?;
        let cannot_copy = || format!("cannot copy it to the temporary folder, {}", std::env::temp_dir().display());
        let copies = match &mut self.copies {
            Some(copies) => copies,
            none => none.insert(Copies::new().with_context(cannot_copy)?),
        };
        let copy = copies.add(path, bytes).with_context(cannot_copy)?;
        self.vet.map_or(Ok(()), |vet| vet(&copy))?;
        let library = open(&copy).map_err(|error| {
            let cause = std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string);
            anyhow!("the system cannot load it: {}", cause.trim_start_matches(&format!("{}: ", copy.display())))
        })?;
        // Its threads and thread-local destructors may run at any later time.
        let library = std::mem::ManuallyDrop::new(library);
        // SAFETY: the ABI fixes this symbol's type.
        let entry = unsafe { library.get::<Entry>("pilaster_plugin") }.map_err(|_| {
            anyhow!(
                "it has no symbol `pilaster_plugin`; add `pilaster_api::export_plugin!(YourType);`, or in C, define it"
            )
        })?;
        // SAFETY: it is the entry point, and the library stays loaded.
        unsafe { Code::from_entry(*entry) }.map_err(anyhow::Error::msg)
    }
}

/// Binding every symbol now turns a missing one into an error here, rather than a crash in play.
#[cfg(unix)]
fn open(path: &Path) -> Result<Library, libloading::Error> {
    use libloading::os::unix;
    // SAFETY: the user chose to run this library's code.
    unsafe { unix::Library::open(Some(path), unix::RTLD_NOW | unix::RTLD_LOCAL) }.map(Library::from)
}

#[cfg(not(unix))]
fn open(path: &Path) -> Result<Library, libloading::Error> {
    // SAFETY: the user chose to run this library's code.
    unsafe { Library::new(path) }
}
