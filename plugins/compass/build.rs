//! Compiles compass.c. Cargo is used only so that this C plugin is built with the other plugins on every platform.

fn main() {
    println!("cargo::rerun-if-changed=compass.c");
    println!("cargo::rerun-if-changed=../../engine-api/include/pilaster.h");
    let mut build = cc::Build::new();
    build.file("compass.c").include("../../engine-api/include").define("pilaster_plugin", "compass").compile("compass");
}
