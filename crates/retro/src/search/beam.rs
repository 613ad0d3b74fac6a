//! One attempt: a beam of positions that steps back a ply at a time, until it runs into the openings.

use std::{
    collections::{BinaryHeap, HashMap, HashSet},
    iter::zip,
};

use hindsight_engine::internals::Appraiser;
use shakmaty::{Bitboard, Color, Role};

use super::{
    estimate::{Estimate, Estimator},
    keys::{Plain, key, mix},
    openings::Openings,
    quest::{Quest, Step},
    standing::Standing,
};
use crate::{
    Diagram,
    past::{Model, Reading},
};

/// No un-move costs more nats than this, so that what must be played can be.
const DEAREST: f32 = 12.0;
/// An attempt ends after so many plies that bring it no nearer home.
const PATIENCE: usize = 14;
/// An attempt that ends so many nats cheaper than the best game was stuck, and not merely no better.
const STUCK: f32 = 40.0;
/// In plies.
const NEARLY_HOME: f32 = 10.0;
/// One un-move is taken to shorten the way home by at most so many plies.
const LONGEST_STRIDE: f32 = 3.0;
/// The candidates that are kept for each place in the beam, so that there are families to choose from.
const CANDIDATES_A_PLACE: f32 = 2.5;
/// In nats, for each time that a candidate's family has grown by a factor of e.
const CROWDING: f32 = 1.5;
/// The share of one side's lead in moves that the other must waste.
const WAITING: f32 = 0.5;

pub struct Attempt {
    pub width: usize,
    /// The nats that a move nearer home is worth.
    pub haste: f32,
    /// The end of a known game, last move first, which the attempt keeps.
    pub ending: Vec<Step>,
    /// If given, there is no haste while the game would turn out shorter than this.
    pub plies: Option<u32>,
    /// Whether the engine is asked what each move gives away. Any game is found sooner without it.
    pub is_careful: bool,
    /// Varies the ranks.
    pub seed: u64,
    pub noise: f32,
}

impl Attempt {
    /// For candidates. The engine throws out many, so a careful attempt needs more.
    fn room(&self) -> usize {
        (CANDIDATES_A_PLACE * self.width as f32) as usize * (1 + usize::from(self.is_careful))
    }
}

#[derive(Clone)]
struct Node {
    diagram: Diagram,
    /// Rooks whose right to castle has yet to be spoilt.
    debts: Bitboard,
    /// The surprise of the moves from here on and the price of their errors, in nats.
    cost: f32,
    standing: Standing,
    /// The cost, and the way home at the attempt's price. Lower is better.
    rank: f32,
    /// Its place in the trail.
    link: u32,
}

struct Candidate {
    parent: u32,
    step: Step,
    rank: f32,
    distance: f32,
    key: u64,
    family: u64,
}

impl Node {
    fn before(&self, step: Step) -> Self {
        let (played, side) = (step.played, !self.diagram.turn);
        let spoilt =
            if played.role() == Role::King { side.backrank().into() } else { Bitboard::from(played.to()) };
        Self {
            diagram: self.diagram.before(played),
            debts: self.debts & !spoilt,
            cost: self.cost + step.cost(),
            standing: step.standing,
            ..*self
        }
    }
}

/// What one thread keeps from attempt to attempt.
pub struct Beam<'a> {
    quest: &'a Quest<'a>,
    estimator: Estimator,
    reading: Reading,
    appraiser: Appraiser,
    /// For each position that was ever in the beam, the link of the one after it and the move between.
    trail: Vec<(u32, Step)>,
    seen: HashSet<u64, Plain>,
    candidates: Vec<Candidate>,
    /// The least cost of each candidate position.
    offers: HashMap<u64, f32, Plain>,
    /// A rank beyond which no candidate has a chance.
    cutoff: f32,
}

const ROOT: u32 = u32::MAX;

impl<'a> Beam<'a> {
    /// What it remembers grows with the width of its widest attempt.
    pub fn new(quest: &'a Quest<'a>, widest: usize) -> Self {
        Self {
            quest,
            estimator: Estimator::new(widest / 4),
            reading: Reading::default(),
            appraiser: Appraiser::default(),
            trail: Vec::new(),
            seen: HashSet::default(),
            candidates: Vec::new(),
            offers: HashMap::default(),
            cutoff: 0.0,
        }
    }

    /// If it gets stuck, it gives the way to the position that came nearest home, last move first.
    pub fn run(&mut self, attempt: &Attempt) -> Option<Vec<Step>> {
        self.trail.clear();
        self.seen.clear();
        let diagram = Diagram::from(self.quest.goal);
        let (debts, standing) = (diagram.rooks_at_home() & !diagram.castling, self.quest.standing);
        let mut root = Node { debts, diagram, cost: 0.0, standing, rank: 0.0, link: ROOT };
        for &step in &attempt.ending {
            self.seen.insert(identity(&root).1);
            root = self.follow(&root, step);
        }
        self.seen.insert(identity(&root).1);
        let (mut layer, mut nearest, mut progress) = (vec![root], f32::INFINITY, attempt.ending.len());
        let mut farthest = None;
        'plies: for depth in attempt.ending.len() + 1..=Quest::LONGEST {
            self.offers.clear();
            self.candidates.clear();
            self.cutoff = f32::INFINITY;
            for (index, node) in zip(0.., &layer) {
                if !self.quest.goes_on() {
                    break 'plies;
                }
                self.expand(attempt, depth, index, node);
            }
            self.select(attempt, &layer);
            let leader = self.candidates.iter().min_by(|one, other| one.distance.total_cmp(&other.distance));
            if let Some(leader) = leader.filter(|leader| leader.distance < nearest) {
                (nearest, progress) = (leader.distance, depth);
                let is_cheap = leader.rank + STUCK < self.quest.best_score();
                farthest = is_cheap
                    .then(|| self.ending(layer[leader.parent as usize].link, leader.step))
                    .or(farthest.filter(|_| leader.distance > NEARLY_HOME));
            }
            if self.candidates.is_empty() || depth > progress + PATIENCE {
                break;
            }
            let chosen = std::mem::take(&mut self.candidates);
            let node = |chosen: &Candidate| Node {
                rank: chosen.rank,
                ..self.follow(&layer[chosen.parent as usize], chosen.step)
            };
            layer = chosen.iter().map(node).collect();
            self.candidates = chosen;
        }
        farthest
    }

    fn follow(&mut self, node: &Node, step: Step) -> Node {
        self.trail.push((node.link, step));
        Node { link: self.trail.len() as u32 - 1, ..node.before(step) }
    }

    fn expand(&mut self, attempt: &Attempt, depth: usize, parent: u32, node: &Node) {
        self.reading.read(Model::embedded(), &node.diagram);
        let best = self.quest.best_score();
        let hopeful = node.rank - attempt.haste * LONGEST_STRIDE;
        let mut least_chance = least_chance(self.cutoff - hopeful);
        for index in 0..self.reading.unmoves.len() {
            let (played, chance) = (self.reading.unmoves[index], self.reading.chances[index]);
            if chance < least_chance || depth == 1 && !self.quest.can_end_with(played) {
                continue;
            }
            let step =
                Step { played, surprise: (-chance.ln()).min(DEAREST), error: 0.0, standing: node.standing };
            let earlier = node.before(step);
            let (board_key, key) = identity(&earlier);
            if self.quest.least_score(earlier.cost, depth, &earlier.diagram) >= best
                || self.seen.contains(&key)
                || self.offers.get(&key).is_some_and(|&cost| cost <= earlier.cost)
            {
                continue;
            }
            self.offers.insert(key, earlier.cost);
            if let Some(opening) = Openings::embedded().line_to(board_key)
                && self.quest.offer(opening, self.ending(node.link, step), &mut self.appraiser)
            {
                continue;
            }
            let Some(estimate) = self.estimator.estimate(&earlier.diagram) else { continue };
            let on_schedule = attempt.plies.map_or(0.0, |plies| plies as f32 - depth as f32);
            let distance = distance(&earlier, &estimate).max(on_schedule);
            let whim = (mix(estimate.family, attempt.seed) >> 40) as f32 / (1 << 24) as f32;
            let rank =
                earlier.cost + node.standing.debt() + attempt.haste * (distance + attempt.noise * whim);
            if rank < self.cutoff {
                self.candidates.push(Candidate {
                    parent,
                    step,
                    rank,
                    distance,
                    key,
                    family: estimate.family,
                });
                if self.candidates.len() >= attempt.room() * 8 / 5 {
                    self.cutoff = keep_best(&mut self.candidates, attempt.room());
                    least_chance = self::least_chance(self.cutoff - hopeful);
                }
            }
        }
    }

    /// Keeps the best candidates, but not too many of a family: it may have a flaw that the estimate misses.
    fn select(&mut self, attempt: &Attempt, layer: &[Node]) {
        self.candidates.sort_unstable_by(|one, other| one.rank.total_cmp(&other.rank));
        self.candidates.retain(|candidate| self.offers.remove(&candidate.key).is_some());
        if attempt.is_careful {
            self.price_errors(attempt.width, layer);
        }
        let mut families = HashMap::<u64, f32, Plain>::default();
        let mut crowded = Vec::from_iter(self.candidates.drain(..).map(|candidate| {
            let kin = families.entry(candidate.family).or_default();
            *kin += 1.0;
            (candidate.rank + CROWDING * kin.ln(), candidate)
        }));
        crowded.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        self.candidates.extend(crowded.into_iter().take(attempt.width).map(|(_, candidate)| candidate));
        self.seen.extend(self.candidates.iter().map(|candidate| candidate.key));
    }

    /// Asks the engine about the candidates, best first, until the rest have no chance of a place.
    fn price_errors(&mut self, width: usize, layer: &[Node]) {
        // The bits of ranks, which are never negative, are in the order of the ranks.
        let (mut places, mut priced) = (BinaryHeap::new(), 0);
        for Candidate { parent, step, rank, .. } in &mut self.candidates {
            if places.len() >= width && places.peek() < Some(&rank.to_bits()) || self.quest.is_over() {
                break;
            }
            let after = &layer[*parent as usize];
            if let Some(before) = after.diagram.before(step.played).position() {
                step.price(&before, after.standing, &mut self.appraiser);
                *rank += step.error + step.standing.debt() - after.standing.debt();
            }
            places.push(rank.to_bits());
            if places.len() > width {
                places.pop();
            }
            priced += 1;
        }
        self.candidates.truncate(priced);
        self.candidates.sort_unstable_by(|one, other| one.rank.total_cmp(&other.rank));
    }

    /// The moves from a step to the goal, last move first.
    fn ending(&self, link: u32, step: Step) -> Vec<Step> {
        let links =
            std::iter::successors(Some((link, step)), |&(link, _)| self.trail.get(link as usize).copied());
        let mut steps = Vec::from_iter(links.map(|(_, step)| step));
        steps.reverse();
        steps
    }
}

/// Gives the best rank that was dropped.
fn keep_best(candidates: &mut Vec<Candidate>, count: usize) -> f32 {
    let cutoff =
        candidates.select_nth_unstable_by(count, |one, other| one.rank.total_cmp(&other.rank)).1.rank;
    candidates.truncate(count);
    cutoff
}

fn least_chance(nats: f32) -> f32 {
    if nats < DEAREST { (-nats).exp() } else { 0.0 }
}

/// The key of the board and the turn, and that of the whole node.
fn identity(Node { diagram, debts, .. }: &Node) -> (u64, u64) {
    let board = key(&diagram.board, diagram.turn);
    let en_passant = diagram.en_passant.map_or(Bitboard::EMPTY, Bitboard::from);
    (board, mix(board, (diagram.castling | debts.shift(1) | debts.shift(-1) | en_passant).0))
}

/// In plies. The sides move in turn, so the one with more to do counts for more.
fn distance(node: &Node, estimate: &Estimate) -> f32 {
    let moves = |side: Color| estimate.moves[side] + 2.0 * f32::from(node.debts.intersects(side.backrank()));
    let (white, black) = (moves(Color::White), moves(Color::Black));
    let lead = white - black - node.diagram.turn.fold_wb(0.0, 1.0);
    white + black + WAITING * lead.abs()
}
