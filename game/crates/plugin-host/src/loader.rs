//! Loads a plugin's code from a library file.

use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use libloading::Library;
use pilaster_api::abi::Entry;
use pilaster_api::host::PluginCode;

use crate::copies::LibraryCopies;
use crate::inspect;

const MAX_BYTES: u64 = 512 << 20;

/// A function that reads a file. The arguments are the path, the size limit in bytes, and a description of the file for
/// messages.
pub type ReadFileFn = fn(&Path, u64, &str) -> Result<formats::File>;
/// A function that loads a library in a separate process, and fails if that process crashes or hangs.
pub type TestLoadFn = fn(&Path) -> Result<()>;

pub struct PluginLoader {
    pub(crate) read: ReadFileFn,
    test_load: Option<TestLoadFn>,
    copies: Option<LibraryCopies>,
    /// The code from `load_ahead` that `load` has not taken yet, with its path.
    loaded_ahead: Vec<(PathBuf, PluginCode)>,
}

impl PluginLoader {
    pub fn new(read: ReadFileFn, test_load: Option<TestLoadFn>) -> Self {
        Self { read, test_load, copies: None, loaded_ahead: Vec::new() }
    }

    /// Loads a library and runs its entry point. The library's code is trusted, and is never unloaded.
    pub fn load(&mut self, path: &Path) -> Result<PluginCode> {
        let file = (self.read)(path, MAX_BYTES, "a plugin")?;
        let mut hasher = DefaultHasher::new();
        hasher.write(&file.bytes);
        let library_hash = hasher.finish();
        let is_same = |(own, code): &(PathBuf, PluginCode)| own == path && code.library_hash == library_hash;
        if let Some(index) = self.loaded_ahead.iter().position(is_same) {
            return Ok(self.loaded_ahead.remove(index).1);
        }
        let mut code = self.load_copy(path, &file.bytes).with_context(|| path.display().to_string())?;
        code.library_hash = library_hash;
        Ok(code)
    }

    /// Like `load`, and keeps the code for the next `load` of the same file.
    pub(crate) fn load_ahead(&mut self, path: &Path) -> Result<PluginCode> {
        let code = self.load(path)?;
        self.loaded_ahead.push((path.to_owned(), code.clone()));
        Ok(code)
    }

    fn load_copy(&mut self, path: &Path, bytes: &[u8]) -> Result<PluginCode> {
        inspect::check(bytes)?;
        let cannot_copy = || format!("cannot copy it to the temporary folder, {}", std::env::temp_dir().display());
        let copies = match &mut self.copies {
            Some(copies) => copies,
            none => none.insert(LibraryCopies::new().with_context(cannot_copy)?),
        };
        let copy = copies.add(path, bytes).with_context(cannot_copy)?;
        if let Some(test_load) = self.test_load {
            test_load(&copy)?;
        }
        let library = open(&copy).map_err(|error| {
            let cause = std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string);
            anyhow!("the system cannot load it: {}", cause.trim_start_matches(&format!("{}: ", copy.display())))
        })?;
        // Never unload the library, because its threads and thread-local destructors may run at any later time.
        let library = std::mem::ManuallyDrop::new(library);
        // SAFETY: the ABI fixes this symbol's type.
        let entry = unsafe { library.get::<Entry>("pilaster_plugin") }.map_err(|_| {
            anyhow!(
                "it has no symbol `pilaster_plugin`; add `pilaster_api::export_plugin!(YourType);`, or in C, define it"
            )
        })?;
        // SAFETY: `entry` is the plugin's entry point, and the library stays loaded.
        unsafe { PluginCode::from_entry(*entry) }.map_err(anyhow::Error::msg)
    }
}

/// Opens a library and binds all its symbols at once. A missing symbol is then an error here, and not a crash during
/// play.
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
