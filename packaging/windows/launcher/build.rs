//! Gives the launcher its icon and its name.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=../hindsight.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let mut resource = winresource::WindowsResource::new();
    resource
        .set_icon("../hindsight.ico")
        .set("ProductName", "Hindsight")
        .set("FileDescription", "Hindsight")
        .compile()
}
