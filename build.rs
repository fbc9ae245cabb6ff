//! `include_dir!` does not notice a file that is added to its directory.

fn main() {
    println!("cargo::rerun-if-changed=playground");
}
