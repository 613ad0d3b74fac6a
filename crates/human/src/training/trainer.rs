//! The training loop. Everything random is drawn from the seed and the step's number, so a resumed run only has to
//! count its way back to where it was.

use std::{iter::zip, ops::ControlFlow, path::Path};

use fastrand::Rng;
use hindsight_nn::{Adam, Buffer, Muon, Parameters};

use super::{
    Check, Error, Event, Halt, Metrics, Plan, Report,
    checkpoint::{Folder, RunState, Tensors},
    games::{Admitted, Load},
    in_parallel,
};
use crate::{
    Model, Mover,
    inputs::Inputs,
    network::{self, Example, Learner, WEIGHTS},
    situation::Trail,
};

const BATCH: usize = 512;
/// This many positions go through the network together, which keeps their values in the cache.
const BUNDLE: usize = 16;
const WEIGHT_DECAY: f32 = 0.06;
const DAMPING: f32 = 0.01;
/// The share of the men that a position shows in training. All of them would give the game away, to be learned by heart.
const MEN_KEPT: f32 = 0.85;
const WARM_UP_STEPS: f32 = 60.0;
const FEWEST_GAMES: usize = 20;
/// One game in ten is held out for validation, up to this many.
const MOST_HELD_OUT: usize = 500;
/// Not the plan's, so that a run from earlier weights is not validated on games that those have learned.
const HOLD_OUT_SEED: u64 = 1;
/// Openings repeat, so only one in three of the moves before this ply is used in a pass.
const THINNED_PLIES: usize = 8;
/// The positions of a long ending are much alike, so from this ply on one in two is used.
const LATE_PLY: usize = 70;

/// Trains in `folder`, going on from its checkpoint if it has one. `watch` may interrupt.
pub fn train(
    plan: &Plan,
    folder: &Path,
    threads: usize,
    watch: &mut dyn FnMut(Event) -> ControlFlow<()>,
) -> Result<Report, Error> {
    let mut trainer = Trainer::new(plan, Folder::create(folder)?, threads, watch)?;
    let (mut flow, mut training_games, mut skipped) = (Ok(None), 0, 0);
    for pass in 0..plan.passes {
        let mut games = 0;
        let tally = plan.source.stream(|mut load| {
            if games == 0 {
                trainer.hold_out(&mut load.games);
            }
            games += load.games.len() as u64;
            if !trainer.validation.is_empty() {
                flow = trainer.learn_load(&load, pass);
            }
            if matches!(flow, Ok(None)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        if trainer.validation.is_empty() {
            return Err(tally.too_few(FEWEST_GAMES as u64));
        }
        (training_games, skipped) = (games.max(training_games), tally.skipped.max(skipped));
        if !matches!(flow, Ok(None)) {
            break;
        }
    }
    let ending = flow?.unwrap_or(Halt::Finished);
    if trainer.run.curve.last().is_none_or(|last| last.positions < trainer.run.positions) {
        trainer.check()?;
    }
    Ok(Report {
        plan: plan.clone(),
        training_games,
        validation_games: trainer.validation.len(),
        skipped,
        ending,
        validation: Metrics::of(&trainer.folder.best()?, &trainer.validation, threads),
        best: trainer.run.curve[trainer.best_check()].clone(),
        curve: trainer.run.curve,
    })
}

struct Trainer<'a> {
    plan: &'a Plan,
    folder: Folder,
    watch: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    run: RunState,
    parameters: Parameters,
    adam: Adam,
    muon: Muon,
    /// One for each thread but the first.
    gradients: Vec<Buffer<f32>>,
    /// Steps taken or, in a resumed run, counted off.
    steps_seen: u32,
    rate: f32,
    validation: Vec<Admitted>,
    training_sample: Vec<Admitted>,
}

impl<'a> Trainer<'a> {
    fn new(
        plan: &'a Plan,
        folder: Folder,
        threads: usize,
        watch: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        let start = match &plan.from {
            Some(path) => Model::read(path).map_err(|cause| Error::Start { path: path.clone(), cause })?,
            None => Model::new(&network::untrained(plan.seed)),
        };
        let mut parameters = Parameters::new(start.first_network(), 100.0);
        let fresh = || RunState { plan: plan.clone(), steps: 0, positions: 0, curve: Vec::new() };
        let mut muon = Muon::new(network::dense_layers().collect());
        let run = folder.resume(plan, state(&mut parameters, &mut muon))?.unwrap_or_else(fresh);
        Ok(Self {
            adam: Adam::resumed(WEIGHT_DECAY, run.steps.cast_signed()).damped(DAMPING),
            muon,
            gradients: (1..threads.min(BATCH / BUNDLE)).map(|_| Buffer::filled(0.0, WEIGHTS)).collect(),
            steps_seen: 0,
            rate: 0.0,
            validation: Vec::new(),
            training_sample: Vec::new(),
            plan,
            folder,
            watch,
            run,
            parameters,
        })
    }

    fn threads(&self) -> usize {
        self.gradients.len() + 1
    }

    /// Takes the validation games out of the first load: the same ones in every pass, with any copies of them.
    fn hold_out(&mut self, games: &mut Vec<Admitted>) {
        if games.len() >= FEWEST_GAMES {
            Rng::with_seed(HOLD_OUT_SEED).shuffle(games);
            self.validation = games.split_off(games.len() - MOST_HELD_OUT.min(games.len() / 10));
            games.retain(|game| self.validation.iter().all(|held| held.record.moves != game.record.moves));
            self.training_sample = games.iter().take(self.validation.len()).cloned().collect();
        }
    }

    /// Gives the ending, if the run ends within this load.
    fn learn_load(&mut self, load: &Load, pass: u32) -> Result<Option<Halt>, Error> {
        let mut random = self.random();
        let mut plies = Vec::new();
        for (number, game) in zip(0_u32.., &load.games) {
            let used = game.plies().filter(|index| match index {
                ..THINNED_PLIES => random.u8(..3) == 0,
                LATE_PLY.. => random.bool(),
                _ => true,
            });
            plies.extend(used.map(|index| (number, index as u32)));
        }
        random.shuffle(&mut plies);
        for (number, batch) in plies.chunks(BATCH).enumerate() {
            self.steps_seen += 1;
            if self.steps_seen <= self.run.steps {
                continue;
            }
            if self.run.curve.len() > self.best_check() + self.plan.patience {
                return Ok(Some(Halt::StoppedEarly));
            }
            let of_load = (number * BATCH) as f32 / plies.len() as f32;
            let of_pass = load.span.start + of_load * (load.span.end - load.span.start);
            let done = (pass as f32 + of_pass) / self.plan.passes as f32;
            self.step(&load.games, batch, done);
            let last_checked = self.run.curve.last().map_or(0, |check| check.positions);
            if self.run.positions >= last_checked + self.plan.check_every {
                self.check()?;
            }
            if (self.watch)(Event::Step(done, self.run.positions)).is_break() {
                return Ok(Some(Halt::Interrupted));
            }
        }
        Ok(None)
    }

    fn random(&self) -> Rng {
        Rng::with_seed(Rng::with_seed(self.plan.seed).u64(..) ^ u64::from(self.steps_seen)).fork()
    }

    fn step(&mut self, games: &[Admitted], batch: &[(u32, u32)], done: f32) {
        let (mut random, share) = (self.random(), batch.len().div_ceil(self.threads()));
        let Parameters { values, gradient, .. } = &mut self.parameters;
        let learner = Learner::new(values);
        let gradients = [&mut *gradient].into_iter().chain(&mut self.gradients);
        let jobs = zip(batch.chunks(share), gradients).map(|job| (job, random.fork()));
        in_parallel(jobs, |((plies, gradient), mut random)| {
            let examples = plies
                .iter()
                .filter_map(|&(game, index)| example(&games[game as usize], index as usize, &mut random));
            Vec::from_iter(examples).chunks(BUNDLE).for_each(|bundle| _ = learner.learn(bundle, gradient));
        });
        for other in &mut self.gradients {
            zip(&mut **gradient, &mut **other).for_each(|(sum, term)| *sum += std::mem::take(term));
        }
        self.run.steps += 1;
        self.run.positions += batch.len() as u64;
        // The rate rises quickly, and falls in a straight line to nothing.
        self.rate = self.plan.rate * (self.run.steps as f32 / WARM_UP_STEPS).min(1.0 - done);
        self.muon.step(self.rate, &mut self.parameters);
        self.adam.step(self.rate, [&mut self.parameters]);
        self.plan.without.iter().for_each(|&group| network::erase(&mut self.parameters.values, group));
    }

    fn check(&mut self) -> Result<(), Error> {
        let model = Model::new(&self.parameters.values);
        let [training, validation] = [&self.training_sample, &self.validation]
            .map(|games| Metrics::of(&model, games, self.threads()).overall);
        let check = Check { positions: self.run.positions, rate: self.rate, training, validation };
        let _only_steps_interrupt = (self.watch)(Event::Checked(&check));
        self.run.curve.push(check);
        if self.best_check() + 1 == self.run.curve.len() {
            self.folder.keep_best(&model)?;
        }
        self.folder.save(&self.run, state(&mut self.parameters, &mut self.muon))
    }

    /// The last of the checks with the least validation loss.
    fn best_check(&self) -> usize {
        let losses = self.run.curve.iter().map(|check| check.validation.log_loss).enumerate();
        losses.rev().min_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(index, _)| index)
    }
}

fn state<'a>(parameters: &'a mut Parameters, muon: &'a mut Muon) -> Tensors<'a> {
    parameters.state().into_iter().chain([("momentum", &mut *muon.momentum)]).collect()
}

/// Now and then hides what a caller may not know, so that the model learns to do without it.
fn example(game: &Admitted, index: usize, random: &mut Rng) -> Option<Example> {
    let (mut trail, known) = (game.record.trail(index), game.record.mover(index));
    let mut keeps = |share: f32| random.f32() < share;
    if !keeps(0.93) {
        let remembered = if keeps(0.5) { 0 } else { 1 + usize::from(keeps(0.5)) * (Trail::REMEMBERED - 2) };
        trail.earlier.truncate(remembered);
    }
    let (knows_rating, knows_time) = (keeps(0.96), keeps(0.9));
    let mover = Mover {
        rating: known.rating.filter(|_| knows_rating),
        opponent_rating: known.opponent_rating.filter(|_| knows_rating && keeps(0.6)),
        time_control: known.time_control.filter(|_| knows_time),
        clock: known.clock.filter(|_| knows_time && keeps(0.8)),
    };
    let mut inputs = Inputs::of(&trail, mover);
    inputs.forget_men(MEN_KEPT, random);
    Example::of(inputs, &game.record.moves[index..])
}
