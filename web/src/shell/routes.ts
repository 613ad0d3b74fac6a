import BookOpen from '@lucide/svelte/icons/book-open';
import ChartLine from '@lucide/svelte/icons/chart-line';
import Dumbbell from '@lucide/svelte/icons/dumbbell';
import Library from '@lucide/svelte/icons/library-big';
import Microscope from '@lucide/svelte/icons/microscope';
import Cog from '@lucide/svelte/icons/settings';
import Sun from '@lucide/svelte/icons/sun';
import Swords from '@lucide/svelte/icons/swords';
import type { Component } from 'svelte';
import Advisor from '../pages/advisor/Advisor.svelte';
import Analyse from '../pages/analyse/Analyse.svelte';
import Card from '../pages/card/Card.svelte';
import Collections from '../pages/collections/Collections.svelte';
import CoursePage from '../pages/courses/CoursePage.svelte';
import Courses from '../pages/courses/Courses.svelte';
import Deck from '../pages/deck/Deck.svelte';
import Drill from '../pages/drill/Drill.svelte';
import ExplorerPage from '../pages/explorer/ExplorerPage.svelte';
import Endgames from '../pages/endgames/Endgames.svelte';
import Games from '../pages/games/Games.svelte';
import LessonPage from '../pages/lessons/LessonPage.svelte';
import Lessons from '../pages/lessons/Lessons.svelte';
import Insights from '../pages/insights/Insights.svelte';
import TopicGames from '../pages/insights/TopicGames.svelte';
import Wizard from '../pages/mine/Wizard.svelte';
import MoveIn from '../pages/moving/MoveIn.svelte';
import Openings from '../pages/openings/Openings.svelte';
import Past from '../pages/past/Past.svelte';
import Editor from '../pages/repertoires/editor/Editor.svelte';
import Repertoire from '../pages/repertoires/Repertoire.svelte';
import Repertoires from '../pages/repertoires/Repertoires.svelte';
import History from '../pages/play/History.svelte';
import Lobby from '../pages/play/Lobby.svelte';
import Table from '../pages/play/Table.svelte';
import Puzzles from '../pages/puzzles/Puzzles.svelte';
import ReviewPage from '../pages/review/ReviewPage.svelte';
import Settings from '../pages/settings/Settings.svelte';
import Setup from '../pages/setup/Setup.svelte';
import Today from '../pages/today/Today.svelte';
import Train from '../pages/train/Train.svelte';

/** The parts of the product. Each is marked in the navigation for every address that starts with its own. */
export const SECTIONS: { path: string; label: string; icon: Component }[] = [
  { path: '/', label: 'Today', icon: Sun },
  { path: '/train', label: 'Train', icon: Dumbbell },
  { path: '/openings', label: 'Openings', icon: BookOpen },
  { path: '/play', label: 'Play', icon: Swords },
  { path: '/analyse', label: 'Analyse', icon: Microscope },
  { path: '/games', label: 'Games', icon: Library },
  { path: '/insights', label: 'Insights', icon: ChartLine },
  { path: '/settings', label: 'Settings', icon: Cog },
];

/** A number in an address stands where the pattern has `:id`, and a last word where it has `:name`. */
const VIEWS: Record<string, Component<{ id: number }> | Component> = {
  '/': Today,
  '/train': Train,
  '/train/mine': Wizard,
  '/train/endgames': Endgames,
  '/train/lessons': Lessons,
  '/train/lessons/:name': LessonPage,
  '/train/puzzles': Puzzles,
  '/train/import': MoveIn,
  '/train/courses': Courses,
  '/train/courses/:id': CoursePage,
  '/train/decks/:id': Deck,
  '/train/cards/:id': Card,
  '/train/drills/:id': Drill,
  '/openings': Openings,
  '/openings/repertoires': Repertoires,
  '/openings/repertoires/:id': Repertoire,
  '/openings/repertoires/:id/board': Editor,
  '/openings/advisor': Advisor,
  '/openings/explorer': ExplorerPage,
  '/play': Lobby,
  '/play/games/:id': Table,
  '/play/history': History,
  '/games/:id/review': ReviewPage,
  '/analyse': Analyse,
  '/analyse/past': Past,
  '/analyse/setup': Setup,
  '/games': Games,
  '/games/collections': Collections,
  '/insights': Insights,
  '/insights/games': TopicGames,
  '/settings': Settings,
};

export function resolve(path: string): { View: Component<{ id: number }>; id: number } | undefined {
  const number = /\/(\d+)(?=\/|$)/;
  const pattern = path.replace(number, '/:id').replace(/(?<=.)\/$/, '');
  const View = VIEWS[pattern] ?? VIEWS[pattern.replace(/[^/]+$/, ':name')];
  return View && { View: View as Component<{ id: number }>, id: Number(number.exec(path)?.[1]) };
}
