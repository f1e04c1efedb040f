//! Zips, finding the base game, and launchers' command lines.
