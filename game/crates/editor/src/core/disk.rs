//! The files that the editor reads and writes. The program round it supplies them.

use std::any::Any;
use std::path::Path;

/// A lock is held until this is dropped, or the program ends.
pub type Lock = Box<dyn Any>;

/// Errors are for the user to read.
pub trait Disk {
    /// `None` if there is no such file.
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, String>;
    /// Leaves the old file whole if it fails.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String>;
    fn remove(&self, path: &Path);
    /// `None` if another editor holds the lock of that name.
    fn lock(&self, path: &Path) -> Result<Option<Lock>, String>;
}
