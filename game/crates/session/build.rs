fn main() {
    // Cargo cannot see into `include_dir!`, so it would miss a file that has been added.
    println!("cargo::rerun-if-changed=../../../assets");
}
