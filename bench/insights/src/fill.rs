//! A large library, without the hours of mining: the games' own scores stand in for the engine's. The dates, clocks,
//! motifs and drills are generated.

use std::{
    path::PathBuf,
    time::{SystemTime, UNIX_EPOCH},
};

use anyhow::{Result, ensure};
use fastrand::Rng;
use hindsight_chess::{Mainline, Phase, Score, ScoredLine, Verdict, WinChance, uci};
use hindsight_engine::EngineSpec;
use hindsight_explain::{Habit, Motif};
use hindsight_library::{Library, LoggedAttempt, NewMistake, PackedGame, Source, Writer};
use hindsight_mining::Criteria;
use hindsight_training::{CardId, Day, Outcome, mode::CardKind};
use shakmaty::{Color, Position};

use crate::games::{Analysed, Files};

const PLAYER: &str = "Generated player";
const SECONDS_A_DAY: i64 = 86_400;
const NEW_CARDS_A_DAY: usize = 10;

#[derive(clap::Args)]
pub struct Fill {
    #[arg(long)]
    data: PathBuf,
    #[arg(long, default_value_t = 10_000)]
    games: usize,
    #[command(flatten)]
    files: Files,
}

impl Fill {
    pub fn run(self) -> Result<()> {
        ensure!(!self.data.exists(), "{} is there already", self.data.display());
        let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs() as i64;
        let today = Day((now / SECONDS_A_DAY) as i32);
        let sides = || Color::ALL.into_iter().cycle();
        let mut games =
            Vec::from_iter(self.files.games()?.filter_map(|game| Analysed::of(&game)).take(self.games));
        for (place, (Analysed { game, .. }, side)) in games.iter_mut().zip(sides()).enumerate() {
            let date = (today + ((place * 1000 / self.games) as i32 - 1000)).date();
            game.tags.set(side.fold_wb("White", "Black"), PLAYER);
            game.tags.set("UTCDate", date.to_string().replace('-', "."));
            for (ply, step) in game.main_line.iter_mut().enumerate() {
                step.comment = format!("[%clk 0:00:{}]", 600_usize.saturating_sub(5 * ply)).into();
            }
        }
        let mut random = Rng::with_seed(1);
        Library::open(&self.data)?.write(|db| {
            db.set_setting("me", &[PLAYER])?;
            let (deck, pass) = (
                db.create_deck("My mistakes")?,
                db.ensure_pass(&Criteria::default(), &EngineSpec::Builtin, "")?,
            );
            let stored =
                db.store_games(games.iter().map(|one| PackedGame::of(&one.game)).collect(), Source::Site)?;
            let mut cards = Vec::new();
            for ((analysed, side), stored) in games.iter().zip(sides()).zip(stored) {
                let (game, colour, timeline) =
                    (stored.id(), side.into(), analysed.played(side, &[]).timeline);
                let mainline = Mainline::of(&analysed.game);
                for slip in &timeline.mistakes {
                    let index = slip.ply as usize - 1;
                    let (position, played) = (&mainline.positions[index], mainline.moves[index]);
                    let Some(better) = position.legal_moves().into_iter().find(|&other| other != played)
                    else {
                        continue;
                    };
                    let line = |first, score: Score| ScoredLine { score, moves: vec![uci(first)] };
                    let [before, after] = [0.5 + slip.loss / 2.0, 0.5 - slip.loss / 2.0]
                        .map(|chance| WinChance(chance).score());
                    let verdict = Verdict::new(line(played, after), line(better, before), "", 0);
                    let card = db.ensure_card(CardKind::FindMove, position, now)?.id;
                    db.put_mistake(&NewMistake {
                        game,
                        ply: slip.ply,
                        position,
                        verdict: db.put_verdict(&mainline.history(index), verdict)?.id,
                        motifs: random.choice(Motif::ALL).as_slice(),
                        habit: random.choice(Habit::ALL),
                        in_book: false,
                        phase: Phase::after([position]),
                        pass,
                        card: Some(card),
                    })?;
                    db.add_to_deck(deck, card)?;
                    cards.push(card);
                }
                db.mark_mined(game, colour, pass)?;
                db.put_timeline(game, colour, &timeline, true)?;
            }
            eprintln!("{} games, {} mistakes", games.len(), cards.len());
            drill_for_a_year(db, &cards, today, &mut random)
        })
    }
}

fn drill_for_a_year(db: &Writer<'_>, cards: &[CardId], today: Day, random: &mut Rng) -> Result<()> {
    let (drill, mut due, mut attempts) = (db.create_drill(&())?, Vec::new(), 0);
    for (day, new) in (-365..0).map(|back| today + back).zip(cards.chunks(NEW_CARDS_A_DAY)) {
        due.extend(new.iter().map(|&card| (card, day)));
        for (card, due) in due.iter_mut().filter(|(_, due)| *due <= day) {
            let outcome = if random.f32() < 0.85 { Outcome::Right } else { Outcome::Wrong };
            let attempt = LoggedAttempt {
                at: i64::from(day.0) * SECONDS_A_DAY,
                day,
                outcome,
                answer: None,
                game: None,
            };
            *due = db.log_attempt(*card, Some(drill), attempt, today)?.due.unwrap_or(today);
            attempts += 1;
        }
    }
    eprintln!("{attempts} attempts");
    Ok(())
}
