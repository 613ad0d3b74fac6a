//! Cards as JSON lines, CSV or PGN.

use std::{
    io::Write,
    sync::atomic::{AtomicUsize, Ordering},
};

use hindsight_chess::{Game, Glyph, Line, Ply, ScoredLine, Step, Tags, pgn, play_line};
use hindsight_endgames::studies;
use hindsight_explain::{Cause, Explanation, Motif, explain_mistake};
use hindsight_library::{CardFilter, Standing};
use hindsight_mining::Urgency;
use hindsight_training::{
    CardId, Order,
    find_move::Question,
    mode,
    play_line::{self, Provenance},
};
use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;

use super::{json_line, unwritable};
use crate::{
    App, Result,
    confirm::{Origin, load_question},
    cores,
    drill::ranking,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CardFormat {
    Jsonl,
    Csv,
    Pgn,
}

#[derive(Serialize)]
struct CardLine {
    fen: String,
    accepted: Vec<UciMove>,
    played: UciMove,
    loss: f32,
    site: Option<String>,
    ply: u32,
    cause: Option<Cause>,
    motifs: Vec<Motif>,
    explanation: String,
}

const MISTAKE: Glyph = Glyph(2);
const CSV_HEADER: [&str; 7] = ["fen", "accepted", "played", "loss", "site", "ply", "explanation"];

impl App {
    /// In the order of a drill with no daily limit, and then those that are not due yet.
    /// JSON lines and CSV describe mistakes, so only PGN has the cards with a given line, and last the endings.
    pub fn export_cards(
        &self,
        deck: Option<&str>,
        limit: Option<usize>,
        format: CardFormat,
        out: &mut dyn Write,
    ) -> Result<()> {
        let (mut order, mut endings, mut wanted) = (Vec::new(), Vec::new(), limit.unwrap_or(usize::MAX));
        // An ending is written as it is stored, and so need not be confirmed.
        for card in self.export_order(deck)? {
            match self.library.read(|db| db.ending(card))? {
                Some(ending) => {
                    endings.extend(studies::as_game(&ending).filter(|_| format == CardFormat::Pgn));
                }
                None => order.push(card),
            }
        }
        if format == CardFormat::Csv {
            csv_line(out, &CSV_HEADER)?;
        }
        let mut left = &order[..];
        while wanted > 0 && !left.is_empty() {
            let (batch, rest) = left.split_at(left.len().min(wanted).min(8 * cores()));
            self.confirm_on_all_cores(batch)?;
            for &card in batch {
                match (self.library.read(|db| load_question(db, card))?, format) {
                    (Some((mode::Question::FindMove(question), Some(origin))), _) => {
                        write_card(&question, &origin, format, out)?;
                    }
                    (
                        Some((
                            mode::Question::PlayLine(question) | mode::Question::PlayRepertoire(question),
                            _,
                        )),
                        CardFormat::Pgn,
                    ) => {
                        out.write_all(pgn::write(&line_as_game(&question)).as_bytes()).map_err(unwritable)?;
                    }
                    _ => continue,
                }
                wanted -= 1;
            }
            left = rest;
        }
        endings
            .iter()
            .take(wanted)
            .try_for_each(|game| out.write_all(pgn::write(game).as_bytes()))
            .map_err(unwritable)
    }

    fn export_order(&self, deck: Option<&str>) -> Result<Vec<CardId>> {
        self.my_level()?;
        while self.rate_stale_cards()? {}
        let (today, deck) = (self.clock.today(), deck.map(|name| self.deck_named(name)).transpose()?);
        self.library.read(|db| {
            let cards = db.cards(&CardFilter { deck, ..CardFilter::default() })?;
            let ranking = ranking(&cards);
            let active =
                cards.into_iter().filter(|(_, standing)| *standing == Standing::Active).map(|(card, _)| card);
            let (now, mut later): (Vec<_>, Vec<_>) =
                active.partition(|card| card.progress.due.is_none_or(|due| due <= today));
            later.sort_by_key(|card| (card.progress.due, card.id));
            Ok(Order::Due
                .arrange(now, today, usize::MAX, 0, &ranking)
                .iter()
                .chain(&later)
                .map(|card| card.id)
                .collect())
        })
    }

    pub(super) fn confirm_on_all_cores(&self, cards: &[CardId]) -> Result<()> {
        let next = AtomicUsize::new(0);
        let confirm = || {
            std::iter::from_fn(|| cards.get(next.fetch_add(1, Ordering::Relaxed)))
                .try_for_each(|&card| self.confirm_card(card, Urgency::Now).map(drop))
        };
        crate::on_threads(cores().min(cards.len()), confirm)
    }
}

fn card_line(question: &Question, origin: &Origin) -> CardLine {
    let Origin { mistake, game, .. } = origin;
    let why = question
        .mistake()
        .map(|line| explain_mistake(question.position(), question.last(), line, question.solution.best()));
    CardLine {
        fen: mistake.fen.clone(),
        accepted: question.solution.accepted.iter().filter_map(ScoredLine::first).collect(),
        played: mistake.played,
        loss: mistake.loss,
        site: game.address(),
        ply: mistake.ply,
        cause: why.as_ref().map(|why| why.cause),
        motifs: why.as_ref().map(|why| why.motifs.clone()).unwrap_or_default(),
        explanation: why.map(|Explanation { text, .. }| text).unwrap_or_default(),
    }
}

fn write_card(question: &Question, origin: &Origin, format: CardFormat, out: &mut dyn Write) -> Result<()> {
    let card = card_line(question, origin);
    match format {
        CardFormat::Jsonl => json_line(out, &card),
        CardFormat::Pgn => writeln!(out, "{}\n", pgn::write(&mistake_as_game(question, origin)).trim_end())
            .map_err(unwritable),
        // No field is the user's own text, so none can be taken for a formula.
        CardFormat::Csv => csv_line(
            out,
            &[
                &card.fen,
                &Vec::from_iter(card.accepted.iter().map(UciMove::to_string)).join(" "),
                &card.played.to_string(),
                &format!("{:.3}", card.loss),
                &card.site.unwrap_or_default(),
                &card.ply.to_string(),
                &card.explanation,
            ],
        ),
    }
}

/// With any other first moves that the card knows as variations.
pub(super) fn line_as_game(question: &play_line::Question) -> Game {
    let step = |played: UciMove| Some(Step::new(Ply::Move(played.to_move(question.position()).ok()?)));
    let mut variations =
        Vec::from_iter(question.given.also.iter().filter_map(|&also| Some(vec![step(also)?])));
    if let Provenance::Mistake(played) = question.provenance {
        let comment = "Played in the game.".to_owned();
        variations.extend(step(played).map(|step| vec![Step { glyphs: vec![MISTAKE], comment, ..step }]));
    }
    let mut main_line: Line = question.moves().map(|played| Step::new(Ply::Move(played))).collect();
    main_line[0].variations = variations;
    // At the end, since it may give the answer away.
    if let Some(last) = main_line.last_mut() {
        last.comment.clone_from(&question.given.note);
    }
    let tags = Tags::from_iter([("Event", "Play the line")]);
    Game { tags, start: question.position().clone(), comment: String::new(), main_line }
}

fn csv_line(out: &mut dyn Write, fields: &[&str]) -> Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(fields).map_err(Into::into).and_then(|()| writer.flush()).map_err(unwritable)
}

/// The best line, with the other answers and the move of the game as variations.
pub(super) fn mistake_as_game(question: &Question, origin: &Origin) -> Game {
    let card = card_line(question, origin);
    let steps = |line: &ScoredLine| -> Line {
        play_line(question.position(), &line.moves).map(|(_, played)| Step::new(Ply::Move(played))).collect()
    };
    let mut played = question.mistake().map(steps).unwrap_or_default();
    if let Some(first) = played.first_mut() {
        first.glyphs.push(MISTAKE);
        first.comment = format!("Played in the game. {}", card.explanation);
    }
    let mut main_line = steps(question.solution.best());
    if let Some(first) = main_line.first_mut() {
        let others = question.solution.accepted[1..].iter().map(steps);
        first.variations = others.chain([played]).filter(|line| !line.is_empty()).collect();
    }
    let source = card.site.map(|site| ("Source", site));
    let tags = [("Event", "Find a good move".to_owned()), ("Annotator", "Hindsight".to_owned())]
        .into_iter()
        .chain(source);
    Game {
        tags: Tags::from_iter(tags),
        start: question.position().clone(),
        comment: String::new(),
        main_line,
    }
}
