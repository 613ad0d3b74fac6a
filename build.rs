//! Builds the page with npm into `OUT_DIR`, from where it is embedded.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, exit},
};

const SOURCES: [&str; 9] = [
    "../docs/guide",
    "src",
    "public",
    "index.html",
    "pocket.html",
    "package.json",
    "package-lock.json",
    "vite.config.ts",
    "vite.pocket.config.ts",
];

fn main() {
    let web = Path::new("web");
    for source in SOURCES {
        println!("cargo::rerun-if-changed={}", web.join(source).display());
    }
    let changed_at = |file| fs::metadata(web.join(file)).and_then(|file| file.modified()).ok();
    if changed_at("node_modules/.package-lock.json") < changed_at("package-lock.json") {
        npm(web, &["ci", "--include=dev", "--no-audit", "--no-fund"]);
    }
    let page = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it")).join("page");
    npm(web, &["run", "build", "--", "--emptyOutDir", "--outDir", &page.to_string_lossy()]);
    npm(
        web,
        &["run", "build", "--", "--config", "vite.pocket.config.ts", "--outDir", &page.to_string_lossy()],
    );
}

fn npm(folder: &Path, arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    match Command::new(program).args(arguments).current_dir(folder).status() {
        Ok(status) if status.success() => return,
        Ok(_) => eprintln!("`npm {}` failed: see above.", arguments.join(" ")),
        Err(error) => {
            eprintln!("Building the page needs Node.js 20.19 or later, and npm did not start: {error}");
        }
    }
    exit(1);
}
