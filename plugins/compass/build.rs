//! Cargo builds this C plugin only so that it is made, on every platform, along with the others.

fn main() {
    println!("cargo::rerun-if-changed=compass.c");
    println!("cargo::rerun-if-changed=../../engine-api/include/pilaster.h");
    let mut build = cc::Build::new();
    build.file("compass.c").include("../../engine-api/include").define("pilaster_plugin", "compass").compile("compass");
}
