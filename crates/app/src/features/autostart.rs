//! Starting with the computer. The system's own entry is the only record of it, so it is true after a restore too.

use std::{env, io, path};

use crate::{App, Error, Result};

impl App {
    /// False also where the entry starts another copy of the program, or another data folder.
    pub fn starts_with_computer(&self) -> Result<bool> {
        let wanted = entry(self).map_err(Error::io("find this program"))?;
        Ok(system::read().is_ok_and(|entry| entry == wanted))
    }

    pub fn set_start_with_computer(&self, is_wanted: bool) -> Result<()> {
        let changed = match is_wanted {
            true => entry(self).and_then(|entry| system::write(&entry)),
            false if self.starts_with_computer()? => system::remove(),
            false => Ok(()),
        };
        changed.map_err(Error::io("change what starts with the computer"))
    }
}

fn entry(app: &App) -> io::Result<String> {
    Ok(system::entry(&env::current_exe()?, &path::absolute(app.folder())?))
}

#[cfg(windows)]
mod system {
    use std::{io, path::Path};

    use windows_registry::CURRENT_USER;

    const KEY: &str = r"Software\Microsoft\Windows\CurrentVersion\Run";
    const NAME: &str = "Hindsight";

    /// The packages have a launcher one folder up, which shows no console.
    pub fn entry(program: &Path, data: &Path) -> String {
        let launcher = program.parent().and_then(Path::parent).map(|folder| folder.join("Hindsight.exe"));
        let start = match launcher.filter(|launcher| launcher.exists()) {
            Some(launcher) => format!(r#""{}""#, launcher.display()),
            None => format!(r#""{}" launch"#, program.display()),
        };
        // A backslash before the closing quote would escape it.
        let data = data.to_string_lossy();
        format!(r#"{start} --no-open --data "{data}{}""#, if data.ends_with('\\') { "." } else { "" })
    }

    pub fn read() -> io::Result<String> {
        Ok(CURRENT_USER.open(KEY)?.get_string(NAME)?)
    }

    pub fn write(entry: &str) -> io::Result<()> {
        Ok(CURRENT_USER.create(KEY)?.set_string(NAME, entry)?)
    }

    pub fn remove() -> io::Result<()> {
        Ok(CURRENT_USER.create(KEY)?.remove_value(NAME)?)
    }
}

#[cfg(not(windows))]
mod system {
    use std::{
        fs, io,
        path::{Path, PathBuf},
    };

    fn file() -> io::Result<PathBuf> {
        let user = directories::BaseDirs::new()
            .ok_or_else(|| io::Error::other("this account has no home folder"))?;
        Ok(match cfg!(target_os = "macos") {
            true => user.home_dir().join("Library/LaunchAgents/org.hindsight.Hindsight.plist"),
            false => user.config_dir().join("autostart/hindsight.desktop"),
        })
    }

    pub fn entry(program: &Path, data: &Path) -> String {
        let words = [&program.to_string_lossy(), "launch", "--no-open", "--data", &data.to_string_lossy()];
        if cfg!(target_os = "macos") { launch_agent(&words) } else { desktop_entry(&words) }
    }

    fn launch_agent(words: &[&str]) -> String {
        let element =
            |word: &&str| format!("<string>{}</string>", word.replace('&', "&amp;").replace('<', "&lt;"));
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n\
             <key>Label</key><string>org.hindsight.Hindsight</string>\n<key>RunAtLoad</key><true/>\n\
             <key>ProgramArguments</key><array>{}</array>\n</dict></plist>\n",
            String::from_iter(words.iter().map(element))
        )
    }

    /// `Exec` is unescaped twice: as a value of the file, and as a command line.
    fn desktop_entry(words: &[&str]) -> String {
        let escaped = |letter: char| match letter {
            '\\' => r"\\\\".to_owned(),
            '"' | '`' | '$' => format!(r"\\{letter}"),
            '%' => "%%".to_owned(),
            '\n' => r"\n".to_owned(),
            _ => letter.to_string(),
        };
        let quoted = words.iter().map(|word| format!("\"{}\"", String::from_iter(word.chars().map(escaped))));
        format!(
            "[Desktop Entry]\nType=Application\nName=Hindsight\nIcon=hindsight\nExec={}\n",
            Vec::from_iter(quoted).join(" ")
        )
    }

    pub fn read() -> io::Result<String> {
        fs::read_to_string(file()?)
    }

    pub fn write(entry: &str) -> io::Result<()> {
        let file = file()?;
        file.parent().map(fs::create_dir_all).transpose()?;
        fs::write(file, entry)
    }

    pub fn remove() -> io::Result<()> {
        fs::remove_file(file()?)
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn a_path_stays_one_word_whatever_is_in_it() {
            let words = ["/a b/100% $é\"&<"];
            assert!(desktop_entry(&words).ends_with("Exec=\"/a b/100%% \\\\$é\\\\\"&<\"\n"));
            assert!(launch_agent(&words).contains("<string>/a b/100% $é\"&amp;&lt;</string>"));
        }
    }
}
