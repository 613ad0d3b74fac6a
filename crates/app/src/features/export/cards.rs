//! Cards as JSON lines, CSV or PGN.

use std::io::Write;

use hindsight_chess::{Game, Glyph, Line, Ply, ScoredLine, Step, Tags, pgn, play_line};
use hindsight_endgames::studies;
use hindsight_engine::fan_out;
use hindsight_explain::{Cause, Explanation, Habit, Motif};
use hindsight_judge::Urgency;
use hindsight_library::{Card, CardFilter, DeckId, Reader};
use hindsight_training::{
    CardId, Order,
    find_move::Question,
    mode,
    play_line::{
        Provenance, {self},
    },
};
use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;

use super::{json_line, unwritable};
use crate::{
    App, Result,
    cards::{
        browse::{active, ranking},
        confirm::confirm_card,
        lapse::{Circumstance, Lapse},
        question::{Origin, load_question},
        reach::rate_stale_cards,
    },
    cores,
    ground::engines::engines_at_once,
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
    why_best: Option<String>,
    habit: Habit,
    circumstances: Vec<Circumstance>,
    note: String,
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
        let deck = deck.map(|name| self.deck_named(name)).transpose()?;
        // An ending is written as it is stored, and so need not be confirmed.
        for card in export_order(self, deck)? {
            match self.library.read(|db| db.card(card))?.as_ref().and_then(Card::ending) {
                Some(ending) => {
                    endings.extend(studies::as_game(ending).filter(|_| format == CardFormat::Pgn));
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
            confirm_on_all_cores(self, batch)?;
            for &card in batch {
                let Some((question, origin)) = self.library.read(|db| load_question(db, card, deck))? else {
                    continue;
                };
                match (format, &question, &origin) {
                    (CardFormat::Pgn, ..) => {
                        let Some(game) = as_game(&question, origin.as_ref()) else { continue };
                        writeln!(out, "{}\n", pgn::write(&game).trim_end()).map_err(unwritable)?;
                    }
                    (CardFormat::Jsonl, mode::Question::FindMove(question), Some(origin)) => {
                        json_line(out, &self.library.read(|db| card_line(db, question, origin))?)?;
                    }
                    (CardFormat::Csv, mode::Question::FindMove(question), Some(origin)) => {
                        csv_card(out, self.library.read(|db| card_line(db, question, origin))?)?;
                    }
                    (CardFormat::Jsonl | CardFormat::Csv, ..) => continue,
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
}

fn export_order(app: &App, deck: Option<DeckId>) -> Result<Vec<CardId>> {
    app.my_level()?;
    while rate_stale_cards(app)? {}
    let today = app.clock.today();
    app.library.read(|db| {
        let cards = db.cards(&CardFilter { deck, ..CardFilter::default() })?;
        let ranking = ranking(&cards);
        let (now, mut later): (Vec<_>, Vec<_>) =
            active(&cards).into_iter().partition(|card| card.progress.due.is_none_or(|due| due <= today));
        later.sort_by_key(|card| (card.progress.due, card.id));
        Ok(Order::Due
            .arrange(now, today, usize::MAX, 0, &ranking)
            .iter()
            .chain(&later)
            .map(|card| card.id)
            .collect())
    })
}

pub(super) fn confirm_on_all_cores(app: &App, cards: &[CardId]) -> Result<()> {
    fan_out(engines_at_once(app), cards, |&card| confirm_card(app, card, Urgency::Now)).map(drop)
}

pub(crate) fn as_game(question: &mode::Question, origin: Option<&Origin>) -> Option<Game> {
    match question {
        mode::Question::FindMove(question) => Some(mistake_as_game(question, origin?)),
        mode::Question::PlayLine(line) | mode::Question::PlayRepertoire(_, line) => Some(line_as_game(line)),
        mode::Question::PlayOut(question) => studies::as_game(&question.ending),
        mode::Question::Exercise(_) => None,
    }
}

fn card_line(db: &Reader<'_>, question: &Question, origin: &Origin) -> Result<CardLine> {
    let Origin { mistake, game, .. } = origin;
    let (why, why_best) = question.explanations(&mistake.verdict.findings).map(Into::into).unzip();
    let Lapse { habit, circumstances, .. } = Lapse::of(db, mistake, game)?;
    Ok(CardLine {
        fen: mistake.fen.clone(),
        accepted: question.solution.accepted().filter_map(ScoredLine::first).collect(),
        played: mistake.verdict.played_move(),
        loss: mistake.verdict.loss(),
        site: game.address(),
        ply: mistake.ply,
        cause: why.as_ref().map(|why: &Explanation| why.cause),
        motifs: why.as_ref().map(|why| why.motifs.clone()).unwrap_or_default(),
        explanation: why.map(|why| why.text).unwrap_or_default(),
        why_best: why_best.filter(|why: &Explanation| why.cause.is_specific()).map(|why| why.text),
        habit,
        circumstances,
        note: db.card_of(mistake)?.map(|card| card.note).unwrap_or_default(),
    })
}

/// No field is the user's own text, so none can be taken for a formula.
fn csv_card(out: &mut dyn Write, card: CardLine) -> Result<()> {
    let accepted = Vec::from_iter(card.accepted.iter().map(UciMove::to_string)).join(" ");
    let (played, loss, ply) = (card.played.to_string(), format!("{:.3}", card.loss), card.ply.to_string());
    csv_line(
        out,
        &[&card.fen, &accepted, &played, &loss, &card.site.unwrap_or_default(), &ply, &card.explanation],
    )
}

/// With any other first moves that the card knows as variations.
fn line_as_game(question: &play_line::Question) -> Game {
    let step = |played: UciMove| Some(Step::new(Ply::Move(played.to_move(question.position()).ok()?)));
    let mut variations =
        Vec::from_iter(question.given.also.iter().filter_map(|&also| Some(vec![step(also)?])));
    if let Provenance::Mistake(played) = question.provenance {
        let comment = "Played in the game.".to_owned();
        variations.extend(
            step(played).map(|step| vec![Step { glyphs: vec![MISTAKE], comment: comment.into(), ..step }]),
        );
    }
    let mut main_line: Line = question.moves().map(|played| Step::new(Ply::Move(played))).collect();
    main_line[0].variations = variations;
    // At the end, since it may give the answer away.
    if let Some(last) = main_line.last_mut() {
        last.comment = question.given.note.as_str().into();
    }
    let tags = Tags::from_iter([("Event", "Play the line")]);
    Game { tags, start: question.position().clone(), comment: String::new(), main_line }
}

fn csv_line(out: &mut dyn Write, fields: &[&str]) -> Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(fields).map_err(Into::into).and_then(|()| writer.flush()).map_err(unwritable)
}

/// The best line, with the other answers and the move of the game as variations.
fn mistake_as_game(question: &Question, origin: &Origin) -> Game {
    let [why, why_best] = question
        .explanations(&origin.mistake.verdict.findings)
        .map_or_else(Default::default, |both| both.map(|why| why.text));
    let steps = |line: &ScoredLine| -> Line {
        play_line(question.position(), &line.moves).map(|(_, played)| Step::new(Ply::Move(played))).collect()
    };
    let mut played = question.mistake().map(|verdict| steps(&verdict.played)).unwrap_or_default();
    if let Some(first) = played.first_mut() {
        first.glyphs.push(MISTAKE);
        first.comment = format!("Played in the game. {why}").into();
    }
    let mut main_line = steps(question.solution.best_line());
    if let Some(first) = main_line.first_mut() {
        first.comment = why_best.into();
        let others = question.solution.accepted().skip(1).map(steps);
        first.variations = others.chain([played]).filter(|line| !line.is_empty()).collect();
    }
    let source = origin.game.address().map(|site| ("Source", site));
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
