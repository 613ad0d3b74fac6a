//! A card laid open, for looking at outside a drill.

use serde::Serialize;
use utoipa::ToSchema;

use super::{FindMove, Question, Stage};
use crate::scene::{LeadIn, Scene, Staging};

const WHOLE_LINE: usize = 64;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Study {
    pub position: Scene,
    pub answer: Scene,
    pub mistake: Scene,
}

impl Study {
    pub fn of(question: &Question) -> Self {
        let scene = |stage| {
            let mode = FindMove { stage, more: WHOLE_LINE, ..FindMove::default() };
            let scene = mode.scene(question, Staging { lead_in: LeadIn::Skip, continuation: 0 });
            Scene { settled: scene.question_at, asking: false, actions: Vec::new(), ..scene }
        };
        let answered = |showing_mistake| Stage::Answered {
            line: question.solution.best().clone(),
            revealed: true,
            showing_mistake,
        };
        Self {
            position: scene(Stage::Asking),
            answer: scene(answered(false)),
            mistake: scene(answered(true)),
        }
    }
}
