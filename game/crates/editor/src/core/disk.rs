//! The editor's access to files. The host program supplies the implementation.

use std::any::Any;
use std::path::Path;

/// A file lock. The lock is held until this value is dropped or the program ends.
pub type Lock = Box<dyn Any>;

/// The file operations that the editor needs. Errors are messages for the user.
pub trait Disk {
    /// Returns `None` if the file does not exist.
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, String>;
    /// Replaces a file. A failed write leaves the old file intact.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String>;
    fn remove(&self, path: &Path);
    /// Takes the lock at `path`. Returns `None` if another editor holds that lock.
    fn lock(&self, path: &Path) -> Result<Option<Lock>, String>;
}
