//! Which engine to use, as the settings keep it.

use std::{
    collections::BTreeMap,
    env, fmt, fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

/// An engine that has no such option goes without the tables.
pub(crate) const SYZYGY_PATH: &str = "SyzygyPath";
const WEAKENING: [&str; 3] = ["Skill Level", "UCI_LimitStrength", "UCI_Elo"];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum EngineSpec {
    #[default]
    Builtin,
    Uci {
        /// A program's path, or a command line such as `ssh host stockfish`. No shell ever reads it.
        command: String,
        #[serde(default)]
        options: BTreeMap<String, String>,
    },
}

impl EngineSpec {
    /// A UCI engine with its own default options.
    pub fn uci(command: impl Into<String>) -> Self {
        Self::Uci { command: command.into(), options: BTreeMap::new() }
    }

    /// Stockfish where it is installed, and otherwise the built-in engine.
    pub fn best_installed() -> Self {
        find_stockfish().map_or(Self::Builtin, |path| Self::uci(path.to_string_lossy()))
    }

    /// The same engine on one thread and at full strength, so that a search by nodes always ends the same way.
    pub fn repeatable(&self) -> Self {
        let mut spec = self.clone();
        if let Self::Uci { options, .. } = &mut spec {
            options.retain(|name, _| !is_among(name, &WEAKENING) && !is_among(name, &["Threads"]));
        }
        spec
    }

    /// Not for an engine that has tables of its own, nor for a weakened one, which would play perfect endings.
    pub(crate) fn with_tables(mut self, path: String) -> Self {
        if let Self::Uci { options, .. } = &mut self
            && !path.is_empty()
        {
            options.retain(|name, value| !(is_among(name, &[SYZYGY_PATH]) && value.is_empty()));
            if !options.keys().any(|name| is_among(name, &WEAKENING) || is_among(name, &[SYZYGY_PATH])) {
                options.insert(SYZYGY_PATH.to_owned(), path);
            }
        }
        self
    }
}

fn is_among(option: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(option))
}

/// As the command line spells it.
impl fmt::Display for EngineSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin => f.write_str("builtin"),
            Self::Uci { command, .. } => f.write_str(command),
        }
    }
}

/// Looks on the PATH, then where package managers and people put it.
pub fn find_stockfish() -> Option<PathBuf> {
    which::which("stockfish").ok().or_else(|| {
        let path = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&path)
            .filter(|folder| folder.is_absolute())
            .chain(usual_folders())
            .find_map(|folder| stockfish_in(&folder).or_else(|| stockfish_in(&folder.join("stockfish"))))
    })
}

fn usual_folders() -> Vec<PathBuf> {
    let under = |variable: &str, folder: &str| Some(Path::new(&env::var_os(variable)?).join(folder));
    if cfg!(windows) {
        [
            under("ProgramFiles", "Stockfish"),
            under("ProgramFiles(x86)", "Stockfish"),
            under("LOCALAPPDATA", r"Microsoft\WinGet\Links"),
            under("LOCALAPPDATA", r"Programs\Stockfish"),
            under("ProgramData", r"chocolatey\bin"),
            under("USERPROFILE", r"scoop\shims"),
        ]
        .into_iter()
        .flatten()
        .collect()
    } else {
        [
            "/usr/games",
            "/usr/local/games",
            "/usr/local/bin",
            "/opt/homebrew/bin",
            "/opt/local/bin",
            "/snap/bin",
        ]
        .into_iter()
        .map(PathBuf::from)
        .chain(under("HOME", ".local/bin"))
        .collect()
    }
}

/// The newest official download in a folder such as Downloads. Windows's “Extract All” puts it in one more folder, named
/// as the zip is.
pub fn stockfish_unpacked_in(folder: &Path) -> Option<PathBuf> {
    let is_named_so =
        |entry: &fs::DirEntry| entry.file_name().to_string_lossy().to_lowercase().starts_with("stockfish");
    let inside = fs::read_dir(folder).ok()?.flatten().filter(is_named_so).map(|entry| entry.path());
    let found = inside
        .flat_map(|folder| [folder.join("stockfish"), folder])
        .filter_map(|folder| stockfish_in(&folder));
    found.max_by_key(|program| program.metadata().and_then(|file| file.modified()).ok())
}

/// The official downloads unpack to a folder `stockfish`, and have names such as `stockfish-windows-x86-64-avx2.exe`.
fn stockfish_in(folder: &Path) -> Option<PathBuf> {
    // On Windows, `which` takes any file with an extension for a program, the downloaded zip too.
    let fits = |name: &str| name.starts_with("stockfish") && name.ends_with(env::consts::EXE_SUFFIX);
    fs::read_dir(folder)
        .ok()?
        .flatten()
        .filter(|entry| fits(&entry.file_name().to_string_lossy().to_lowercase()))
        .filter_map(|entry| which::which(entry.path()).ok())
        .min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeatable_engine_keeps_only_the_options_that_leave_nothing_to_chance() {
        let with = |options: &[&str]| EngineSpec::Uci {
            command: "stockfish".into(),
            options: options.iter().map(|name| (name.to_string(), "8".into())).collect(),
        };
        assert_eq!(with(&["threads", "Hash", "Skill Level"]).repeatable(), with(&["Hash"]));
    }

    #[test]
    fn tables_are_not_forced_on_a_weakened_engine_or_on_one_with_its_own() {
        let with = |name: &str, value: &str| EngineSpec::Uci {
            command: "stockfish".into(),
            options: [(name.into(), value.into())].into(),
        };
        assert_eq!(with("syzygypath", "").with_tables("/ours".into()), with("SyzygyPath", "/ours"));
        for untouched in [with("UCI_Elo", "1500"), with("syzygypath", "/theirs")] {
            assert_eq!(untouched.clone().with_tables("/ours".into()), untouched);
        }
    }

    #[test]
    fn a_download_is_found_under_its_long_name_but_its_manual_is_not() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("stockfish-manual.txt"), "").unwrap();
        assert_eq!(stockfish_in(folder.path()), None);

        let program = folder.path().join(format!("stockfish-x86-64-avx2{}", env::consts::EXE_SUFFIX));
        fs::write(&program, "").unwrap();
        #[cfg(unix)]
        fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        assert_eq!(stockfish_in(folder.path()), Some(program));
    }
}
