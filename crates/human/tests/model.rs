//! The shipped model, and the training of others.

use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use hindsight_chess::{Game, Ply, Step, pgn, position::parse_fen, san};
use hindsight_human::{
    Model, ModelError, Situation,
    training::{self, Error, Event, Halt, Plan, Report, Source},
};
use shakmaty::{Chess, Color, Position};

fn favourite(situation: &Situation) -> String {
    san(situation.position(), Model::embedded().predict(situation)[0].played)
}

#[test]
fn it_sees_what_any_player_sees() {
    for (fen, expected) in [
        ("r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5Q2/PPPP1PPP/RNB1K1NR w KQkq -", "Qxf7#"),
        ("rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq -", "Nxh4"),
        ("8/8/8/8/8/1k6/6p1/2K5 b - -", "g1=Q+"),
    ] {
        assert_eq!(favourite(&Situation::of(&parse_fen(fen).unwrap())), expected);
    }
}

#[test]
fn every_legal_move_of_random_games_gets_a_chance_and_they_sum_to_one() {
    let (model, mut random) = (Model::embedded(), fastrand::Rng::with_seed(1));
    let crowded = parse_fen("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w").unwrap();
    for start in [crowded].into_iter().chain(vec![Chess::new(); 8]) {
        let mut situation = Situation::of(&start);
        for _ in 0..250 {
            situation.mover.rating = random.bool().then(|| random.u16(..));
            situation.mover.clock = random.choice([0.0, 0.1, 50.0, 1e9]);
            let (legal, predictions) = (situation.position().legal_moves(), model.predict(&situation));
            assert_eq!(predictions.len(), legal.len());
            assert!(
                legal.iter().all(|&legal| predictions.iter().any(|p| p.played == legal && p.chance > 0.0))
            );
            let Some(played) = random.choice(legal) else { break };
            assert!((predictions.iter().map(|p| p.chance).sum::<f32>() - 1.0).abs() < 1e-4);
            assert!(predictions.is_sorted_by(|one, other| one.chance >= other.chance));
            situation.play(played);
        }
    }
}

#[test]
fn a_changed_or_cut_file_is_refused() {
    let mut file = Model::embedded().to_bytes();
    assert!(Model::from_bytes(&file).is_ok() && (file.len() as u64) < Model::LARGEST_FILE);
    assert!(matches!(Model::from_bytes(&file[..file.len() / 2]), Err(ModelError::Weights(_))));
    file[5000] ^= 1;
    assert_eq!(Model::from_bytes(&file).err(), Some(ModelError::Damaged));
}

/// A game in which the model plays both sides at a rating.
fn generated(rating: u16, plies: usize, random: &mut fastrand::Rng) -> Game {
    let (mut game, mut situation) = (Game::default(), Situation::of(&Chess::new()));
    situation.mover.rating = Some(rating);
    for _ in 0..plies {
        let mut left = random.f32();
        let Some(drawn) = Model::embedded().predict(&situation).into_iter().find(|prediction| {
            left -= prediction.chance;
            left <= 0.0
        }) else {
            break;
        };
        situation.play(drawn.played);
        game.main_line.push(Step::new(Ply::Move(drawn.played)));
    }
    for tag in ["WhiteElo", "BlackElo"] {
        game.tags.set(tag, rating.to_string());
    }
    game
}

#[test]
fn weak_and_strong_play_are_told_apart_without_the_tags() {
    let mut random = fastrand::Rng::with_seed(2);
    let [weak, strong] = [900, 2300].map(|rating| {
        let evidence = (0..8).map(|_| {
            let mut game = generated(rating, 60, &mut random);
            game.tags.set("WhiteElo", "1500");
            Model::embedded().evidence(&game, Color::White)
        });
        evidence.reduce(|sum, more| sum + more).unwrap().estimate().unwrap()
    });
    assert!(weak.rating + 300 < strong.rating, "{weak:?} {strong:?}");
}

fn plan(folder: &Path) -> Plan {
    let (file, mut random) = (folder.join("games.pgn"), fastrand::Rng::with_seed(3));
    let games = (0..50).map(|number| pgn::write(&generated(1000 + 20 * number, 24, &mut random)) + "\n");
    fs::write(&file, games.collect::<String>()).unwrap();
    let source = Source { files: vec![file], ..Source::default() };
    Plan {
        source,
        from: None,
        passes: 2,
        seed: 1,
        rate: 0.05,
        check_every: 800,
        patience: 5,
        without: Vec::new(),
    }
}

fn train(plan: &Plan, folder: &Path, until: u64) -> Result<Report, Error> {
    training::train(plan, folder, 2, &mut |event| match event {
        Event::Step(_, positions) if positions >= until => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    })
}

#[test]
fn an_interrupted_training_resumes_to_the_same_weights() {
    let scratch = tempfile::tempdir().unwrap();
    let (plan, whole, cut) = (plan(scratch.path()), scratch.path().join("whole"), scratch.path().join("cut"));
    let report = train(&plan, &whole, u64::MAX).unwrap();
    assert_eq!((report.ending, report.training_games, report.validation_games), (Halt::Finished, 45, 5));
    let [first, .., last] = &report.curve[..] else { panic!("{:?}", report.curve) };
    assert!(last.training.log_loss < first.training.log_loss);

    assert_eq!(train(&plan, &cut, 1000).unwrap().ending, Halt::Interrupted);
    assert!(matches!(train(&Plan { seed: 2, ..plan.clone() }, &cut, 0), Err(Error::OtherPlan(_))));
    assert_eq!(train(&plan, &cut, u64::MAX).unwrap().curve.last(), Some(last));

    fs::write(cut.join("checkpoint"), "{}\nnonsense").unwrap();
    assert!(matches!(train(&plan, &cut, 0), Err(Error::BadCheckpoint(_))));
}

#[test]
fn a_training_goes_on_from_given_weights() {
    let scratch = tempfile::tempdir().unwrap();
    let plan = Plan { passes: 1, rate: 1e-5, ..plan(scratch.path()) };
    let loss = |from: Option<PathBuf>, name| {
        train(&Plan { from, ..plan.clone() }, &scratch.path().join(name), u64::MAX).map(|report| report.best)
    };
    let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("human.weights");
    let (fresh, taught) = (loss(None, "fresh").unwrap(), loss(Some(built_in), "taught").unwrap());
    assert!(taught.validation.log_loss + 0.5 < fresh.validation.log_loss);
    assert!(matches!(loss(Some(plan.source.files[0].clone()), "bad"), Err(Error::Start { .. })));
}

#[test]
fn a_training_that_gets_worse_stops_early_and_keeps_its_best() {
    let scratch = tempfile::tempdir().unwrap();
    let plan = Plan { passes: 200, rate: 0.1, patience: 1, ..plan(scratch.path()) };
    let report = train(&plan, scratch.path(), u64::MAX).unwrap();
    assert_eq!(report.ending, Halt::StoppedEarly);
    let last = report.curve.last().unwrap();
    assert!(report.best.validation.log_loss < last.validation.log_loss);
    assert!((report.validation.overall.log_loss - report.best.validation.log_loss).abs() < 0.01);
}

#[test]
fn filters_choose_whose_moves_count() {
    let scratch = tempfile::tempdir().unwrap();
    let source = plan(scratch.path()).source;
    let positions = |source: &Source| training::evaluate(&Model::embedded(), source, 1).map(|m| m.by_rating);
    let strong = positions(&Source { ratings: Some(1800..=3000), ..source.clone() }).unwrap();
    assert_eq!(Vec::from_iter(strong.keys()), [&1800]);
    assert!((100..=140).contains(&strong[&1800].positions));
    let none = positions(&Source { ratings: Some(2500..=3000), ..source });
    assert!(matches!(none, Err(Error::TooFewGames(0, ..))));
}

#[test]
fn only_a_strong_player_gets_a_second_look_and_it_repeats() {
    let model = Model::embedded();
    let game = hindsight_chess::Game::from_moves("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6");
    let mut situation = Situation::after(&game.start, game.moves());
    situation.mover.rating = Some(1200);
    assert_eq!(model.predict(&situation), model.predict_quickly(&situation));

    situation.mover.rating = Some(2400);
    let considered = model.predict(&situation);
    assert_ne!(considered, model.predict_quickly(&situation));
    assert!((considered.iter().map(|one| one.chance).sum::<f32>() - 1.0).abs() < 1e-4);
    assert_eq!(considered, model.predict(&situation));
}
