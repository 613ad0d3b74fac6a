//! The server is killed at 200 seeded moments. Whatever it had acknowledged is there when it starts again.

use std::{sync::mpsc, thread, time::Duration};

use serde_json::{Value, json};

use crate::{
    stand_in::{Played, StandIn},
    support::*,
};

const KILLS: usize = 200;
const ACTIVITIES: [Activity; 5] = [import, sync, mine, drill, edit];

/// One round of writes, with a number of its own. It gives up when the server is gone.
type Activity = fn(&Writer, usize) -> Option<()>;
/// What an acknowledgement has promised, as a check.
type Promise = Box<dyn Fn(&Server) + Send>;

struct Writer<'a> {
    agent: ureq::Agent,
    address: String,
    sites: &'a StandIn,
    promises: mpsc::Sender<Promise>,
}

impl Writer<'_> {
    fn call(&self, method: &str, route: &str, body: Value) -> Option<Value> {
        let (status, reply) = try_to_send(&self.agent, &self.address, method, route, body_of(&body))?;
        assert!(status < 300, "{method} {route}: {status} {reply}");
        Some(reply)
    }

    fn promise(&self, check: impl Fn(&Server) + Send + 'static) {
        self.promises.send(Box::new(check)).unwrap();
    }

    /// A job that was accepted ends well, in this process or the next.
    fn see_through(&self, job: Value, check: impl Fn(&Server) + Send + 'static) -> Option<()> {
        let route = format!("/jobs/{job}");
        self.promise(move |server| {
            let job = server.ended(&job);
            assert_eq!(job["state"], "done", "{job}");
            check(server);
        });
        while self.call("GET", &route, Value::Null)?["state"] == "running" {
            thread::sleep(Duration::from_millis(5));
        }
        Some(())
    }
}

fn games_of(player: &str, round: usize, count: usize) -> String {
    let tags = |game| format!("[Site \"https://lichess.org/{round:06}{game:02}\"]\n[White \"{player}\"]");
    (0..count).map(|game| format!("{}\n[Black \"rival\"]\n\n{FREE_QUEEN} *\n\n", tags(game))).collect()
}

fn games_in(server: &Server, collection: &str) -> u64 {
    let collections = server.get("/collections");
    let found = collections.as_array().unwrap().iter().find(|known| known["name"] == collection);
    found.map_or(0, |found| found["games"].as_u64().unwrap())
}

fn import(writer: &Writer, round: usize) -> Option<()> {
    let name = format!("Round {round}");
    let text = json!({"text": games_of("someone", round, 50), "collection": name});
    let job = writer.call("POST", "/imports/text", text)?["id"].take();
    writer.see_through(job, move |server| assert_eq!(games_in(server, &name), 50))
}

fn sync(writer: &Writer, _: usize) -> Option<()> {
    let played = {
        let games = &mut writer.sites.state().games;
        games.extend((games.len() as u64..).take(3).map(Played::on));
        games.len() as u64
    };
    let job = writer.call("POST", "/syncs", json!({"accounts": ["lichess:ann"]}))?["id"].take();
    writer.see_through(job, move |server| assert!(games_in(server, "Ann on Lichess") >= played))
}

fn mine(writer: &Writer, round: usize) -> Option<()> {
    let player = format!("player{round}");
    let job =
        writer.call("POST", "/imports/text", json!({"text": games_of(&player, round, 3)}))?["id"].take();
    while writer.call("GET", &format!("/jobs/{job}"), Value::Null)?["state"] == "running" {}
    let recipe = json!({"players": {"named": [player]}, "preset": "quick"});
    let mut mining = writer.call("POST", "/mining", json!({"recipe": recipe}))?;
    let deck = mining["deck"].take();
    writer.see_through(mining["job"].take(), move |server| {
        assert_eq!(server.get(&format!("/decks/{deck}"))["unmined_games"], 0);
        assert_eq!(server.get(&format!("/cards?deck={deck}"))["cards"].as_array().unwrap().len(), 1);
    })
}

fn drill(writer: &Writer, round: usize) -> Option<()> {
    // The round's number, in binary, as two rows of pawns.
    let row = |bits: usize| {
        let squares = format!("{:07b}", bits % 128).replace('1', "P");
        let gaps =
            squares.split('P').map(|gap| if gap.is_empty() { String::new() } else { gap.len().to_string() });
        format!("P{}", Vec::from_iter(gaps).join("P"))
    };
    let start = format!("7k/8/{}/8/{}/8/8/K7 w - - 0 1", row(round / 128).to_lowercase(), row(round));
    let line = json!({"start": start, "lead_in": [], "moves": ["a1b1"], "note": ""});
    let saved = writer.call("POST", "/cards", json!({"line": line, "deck": format!("Deck {round}")}))?;
    let card = format!("/cards/{}", saved["card"]);
    let attempts = move |server: &Server| server.get(&card)["card"]["attempts"].as_u64().unwrap();
    let at_first = attempts.clone();
    writer.promise(move |server| assert!(at_first(server) <= 1));

    let id =
        writer.call("POST", "/drills", json!({"filter": {"deck": saved["deck"]}, "new_cards": 1}))?["id"]
            .take();
    let dealt = writer.call("POST", &format!("/drills/{id}/deal"), Value::Null)?;
    let answer = json!({"revision": dealt["revision"], "move": "a1b1"});
    let answered = writer.call("POST", &format!("/drills/{id}/answer"), answer)?;
    writer.promise(move |server| {
        assert_eq!(attempts(server), 1);
        assert_eq!(server.get(&format!("/drills/{id}"))["revision"], answered["revision"]);
    });
    Some(())
}

fn edit(writer: &Writer, round: usize) -> Option<()> {
    let mut analysis = analysis(&format!("Analysis {round}"));
    let route = format!("/analyses/{}", writer.call("POST", "/analyses", analysis.clone())?["id"]);
    analysis["tree"]["comment"] = json!("Edited");
    writer.call("PUT", &route, analysis)?;
    writer.promise(move |server| assert_eq!(server.get(&route)["tree"]["comment"], "Edited"));

    let new = json!({"name": format!("Repertoire {round}"), "colour": "white", "source": {"kind": "empty"}});
    let route = format!("/repertoires/{}", writer.call("POST", "/repertoires", new)?["id"]);
    let line = json!({"start": START, "moves": ["d2d4", "d7d5", "c2c4"]});
    writer.call("POST", &format!("{route}/edits"), json!({"kind": "add", "line": line}))?;
    writer.promise(move |server| {
        assert_eq!(server.get(&format!("{route}/position?moves=d2d4-d7d5"))["moves"][0]["uci"], "c2c4");
    });
    Some(())
}

#[test]
fn every_acknowledged_write_survives_two_hundred_kills() {
    let (hindsight, sites, mut random) = (Hindsight::new(), StandIn::start(), fastrand::Rng::with_seed(15));
    let start = || hindsight.serve_with(hindsight.server_command().env("HINDSIGHT_LICHESS_URL", &sites.url));
    let (mut server, mut kept, mut round) = (start(), Vec::new(), 1000);
    server.set(json!({"engine": {"kind": "builtin"}}));

    for activity in ACTIVITIES.into_iter().cycle().take(KILLS) {
        let (promises, promised) = mpsc::channel();
        let writer =
            Writer { agent: server.agent.clone(), address: server.address.clone(), sites: &sites, promises };
        let mut new = Vec::new();
        round = thread::scope(|scope| {
            let writing =
                scope.spawn(move || (round + 1..).find(|&round| activity(&writer, round).is_none()));
            // Counted from an acknowledgement, so that a slow machine is killed at work too.
            new.extend(promised.recv());
            thread::sleep(Duration::from_micros(random.u64(..1 << random.clone().u32(10..17))));
            drop(server);
            writing.join().unwrap().unwrap()
        });
        new.extend(promised);

        server = start();
        new.iter().for_each(|check| check(&server));
        hindsight.assert_intact();
        kept.extend(new);
    }

    until("all is still", || (server.get("/activity")["jobs"] == json!([])).then_some(()));
    assert!(kept.len() >= KILLS);
    kept.iter().for_each(|check| check(&server));
    let stored = hindsight.text(&["export", "games"]).matches("[White ").count();
    assert_eq!(server.get("/explorer")["games"], stored, "the index agrees with the games");
}
