fn main() -> std::io::Result<()> {
    // Cargo cannot see into `include_dir!`, so it would miss a file that has been added.
    println!("cargo::rerun-if-changed=../engine-api/src");
    println!("cargo::rerun-if-changed=packaging");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let mut resources = winresource::WindowsResource::new();
        resources.set("ProductName", "Pilaster").set("FileDescription", "Pilaster");
        resources.set_icon("packaging/pilaster.ico").set_manifest_file("packaging/pilaster.manifest").compile()?;
    }
    Ok(())
}
