//! Runs `bin\hindsight.exe launch` with no console.

#![windows_subsystem = "windows"]

use std::{env, fs, io, process::Command};

fn main() -> io::Result<()> {
    let mut command = Command::new(env::current_exe()?.with_file_name("bin").join("hindsight.exe"));
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    let Err(error) = command.arg("launch").args(env::args_os().skip(1)).spawn() else { return Ok(()) };
    let note = env::temp_dir().join("Hindsight could not start.txt");
    let advice =
        "If you started it from inside its zip file, choose Extract All first. Otherwise install it again.";
    fs::write(
        &note,
        format!("Hindsight could not start {}: {error}\r\n\r\n{advice}", command.get_program().display()),
    )?;
    Command::new("notepad").arg(note).spawn().map(drop)
}
