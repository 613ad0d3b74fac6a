//! Ties an engine's life to ours, even when we are killed and can run no code.
//!
//! Closing its input would end a healthy engine, but not one that hangs, nor what a wrapper script started.

pub(super) use platform::Tether;

#[cfg(unix)]
mod platform {
    use std::{
        io,
        os::unix::process::CommandExt,
        process::{Child, Command, Stdio},
    };

    /// A watchman that leads the engine's process group, and ends it when our end of a pipe closes.
    /// A group of its own also keeps Ctrl-C from reaching the engine before it reaches us.
    pub struct Tether(Child);

    impl Tether {
        pub fn new() -> io::Result<Self> {
            Command::new("/bin/sh")
                .args(["-c", "trap '' HUP INT TERM TTIN TTOU; read -r _; kill -s KILL 0"])
                .env_clear()
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()
                .map(Self)
        }

        pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            command.process_group(self.0.id().cast_signed()).spawn()
        }
    }

    impl Drop for Tether {
        fn drop(&mut self) {
            // Waiting closes the pipe first.
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::{
        io,
        os::windows::{io::AsRawHandle, process::CommandExt},
        process::{Child, Command},
    };

    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;

    /// A job object, whose processes Windows ends when our handle to it closes.
    pub struct Tether(Job);

    impl Tether {
        pub fn new() -> io::Result<Self> {
            let mut limits = ExtendedLimitInfo::new();
            limits.limit_kill_on_job_close();
            Job::create_with_limit_info(&limits).map(Self).map_err(io::Error::other)
        }

        pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            let mut child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
            if let Err(error) = self.0.assign_process(child.as_raw_handle() as isize) {
                let _ = child.kill();
                return Err(io::Error::other(error));
            }
            Ok(child)
        }
    }
}
