import BookOpen from '@lucide/svelte/icons/book-open';
import ChartLine from '@lucide/svelte/icons/chart-line';
import Dumbbell from '@lucide/svelte/icons/dumbbell';
import Library from '@lucide/svelte/icons/library-big';
import Microscope from '@lucide/svelte/icons/microscope';
import Cog from '@lucide/svelte/icons/settings';
import Sun from '@lucide/svelte/icons/sun';
import Swords from '@lucide/svelte/icons/swords';
import type { Component } from 'svelte';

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

type View = Component<{ id: number }>;

/** Each is fetched when it is first needed. A number in an address stands where the pattern has `:id`, and a last word where it has `:name`. */
const VIEWS: Record<string, () => Promise<{ default: View | Component }>> = {
  '/': () => import('../pages/today/Today.svelte'),
  '/train': () => import('../pages/train/Train.svelte'),
  '/train/mine': () => import('../pages/mine/Wizard.svelte'),
  '/train/endgames': () => import('../pages/endgames/Endgames.svelte'),
  '/train/lessons': () => import('../pages/lessons/Lessons.svelte'),
  '/train/lessons/:name': () => import('../pages/lessons/LessonPage.svelte'),
  '/train/puzzles': () => import('../pages/puzzles/Puzzles.svelte'),
  '/train/import': () => import('../pages/moving/MoveIn.svelte'),
  '/train/courses': () => import('../pages/courses/Courses.svelte'),
  '/train/courses/:id': () => import('../pages/courses/CoursePage.svelte'),
  '/train/decks/:id': () => import('../pages/deck/Deck.svelte'),
  '/train/cards/:id': () => import('../pages/card/Card.svelte'),
  '/train/drills/:id': () => import('../pages/drill/Drill.svelte'),
  '/openings': () => import('../pages/openings/Openings.svelte'),
  '/openings/repertoires': () => import('../pages/repertoires/Repertoires.svelte'),
  '/openings/repertoires/:id': () => import('../pages/repertoires/Repertoire.svelte'),
  '/openings/repertoires/:id/build': () => import('../pages/repertoires/builder/Builder.svelte'),
  '/openings/repertoires/:id/board': () => import('../pages/repertoires/editor/Editor.svelte'),
  '/openings/advisor': () => import('../pages/advisor/Advisor.svelte'),
  '/openings/explorer': () => import('../pages/explorer/ExplorerPage.svelte'),
  '/play': () => import('../pages/play/Lobby.svelte'),
  '/play/games/:id': () => import('../pages/play/Table.svelte'),
  '/play/history': () => import('../pages/play/History.svelte'),
  '/games/:id/review': () => import('../pages/review/ReviewPage.svelte'),
  '/analyse': () => import('../pages/analyse/Analyse.svelte'),
  '/analyse/past': () => import('../pages/past/Past.svelte'),
  '/analyse/setup': () => import('../pages/setup/Setup.svelte'),
  '/games': () => import('../pages/games/Games.svelte'),
  '/games/enter': () => import('../pages/enter/Enter.svelte'),
  '/games/people': () => import('../pages/people/People.svelte'),
  '/games/people/:id': () => import('../pages/people/Person.svelte'),
  '/games/collections': () => import('../pages/collections/Collections.svelte'),
  '/insights': () => import('../pages/insights/Insights.svelte'),
  '/insights/games': () => import('../pages/insights/TopicGames.svelte'),
  '/settings': () => import('../pages/settings/Settings.svelte'),
  '/guide': () => import('../pages/guide/Guide.svelte'),
  '/guide/:name': () => import('../pages/guide/Guide.svelte'),
};

export function resolve(path: string): Promise<{ View: View; id: number }> | undefined {
  const number = /\/(\d+)(?=\/|$)/;
  const pattern = path.replace(number, '/:id').replace(/(?<=.)\/$/, '');
  const load = VIEWS[pattern] ?? VIEWS[pattern.replace(/[^/]+$/, ':name')];
  return load?.().then((module) => ({ View: module.default as View, id: Number(number.exec(path)?.[1]) }));
}

/** The page of the guide for the addresses that start so. The last that fits counts. */
const GUIDE = {
  '/': 'start',
  '/train': 'training',
  '/train/endgames': 'endgames',
  '/openings': 'openings',
  '/play': 'play',
  '/analyse': 'analyse',
  '/games': 'games',
  '/insights': 'insights',
  '/settings': 'settings',
  '/guide': '',
};

export function guideTo(path: string): string {
  if (path.endsWith('/review')) return '/guide/analyse';
  return `/guide/${Object.entries(GUIDE).findLast(([start]) => path.startsWith(start))?.[1] ?? ''}`;
}
