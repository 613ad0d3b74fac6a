//! The networks of schools and offices: a proxy, and a root certificate of their own. All is on loopback.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::{Command, Stdio},
    thread,
};

use crate::{
    stand_in::{Played, StandIn},
    support::*,
};

/// Whatever address it is asked for, it connects to `site`.
fn socks_proxy(site: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("socks5://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut client in listener.incoming().map(Result::unwrap) {
            for reply in [&[5, 0][..], &[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]] {
                assert!(client.read(&mut [0; 64]).unwrap() > 0);
                client.write_all(reply).unwrap();
            }
            let mut site = TcpStream::connect(site.trim_start_matches("http://")).unwrap();
            let (mut from, mut to) = (client.try_clone().unwrap(), site.try_clone().unwrap());
            thread::spawn(move || io::copy(&mut from, &mut to));
            let _client_may_hang_up = io::copy(&mut site, &mut client);
        }
    });
    url
}

#[test]
fn a_socks_proxy_is_used() {
    let (hindsight, site) = (Hindsight::new(), StandIn::start());
    site.state().games = vec![Played::on(0)];
    let mut sync = hindsight.command(&["sync", "lichess:ann"]);
    sync.env("HINDSIGHT_LICHESS_URL", "http://127.0.0.2:9").env("ALL_PROXY", socks_proxy(site.url.clone()));
    let output = sync.env_remove("NO_PROXY").env_remove("no_proxy").output().unwrap();
    assert!(output.status.success() && site.state().games_sent > 0, "{output:?}");
}

#[test]
fn a_root_in_the_systems_store_is_trusted_and_a_strangers_is_named() {
    let hindsight = Hindsight::new();
    let openssl = |arguments: &str| {
        let mut command = Command::new("openssl");
        command
            .args(arguments.split(' '))
            .current_dir(hindsight.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        command.spawn().unwrap()
    };
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out root -subj /CN=school \
                   -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    assert!(openssl(request).wait().unwrap().success());
    let mut server = openssl("s_server -www -accept 127.0.0.1:0 -key key -cert root");
    let mut said = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
    let address = said.find_map(|line| Some(line.strip_prefix("ACCEPT ")?.to_owned())).unwrap();

    let mut sync = hindsight.command(&["sync", "lichess:ann"]);
    sync.env("HINDSIGHT_LICHESS_URL", format!("https://{address}"));
    let untrusted = String::from_utf8(sync.output().unwrap().stderr).unwrap();
    let trusted =
        String::from_utf8(sync.env("SSL_CERT_FILE", hindsight.path("root")).output().unwrap().stderr)
            .unwrap();
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(
        untrusted.contains("does not trust the certificate") && untrusted.lines().count() == 1,
        "{untrusted}"
    );
    // OpenSSL's page is no list of games, but it has arrived.
    assert!(trusted.contains("other than"), "{trusted}");
}
