import { api, call } from './client';
import type { Settings, SettingsChange } from './schema';

class SettingsStore {
  /** Undefined only while the server has never answered. */
  current = $state.raw<Settings>();

  get me(): string[] {
    return this.current?.me ?? [];
  }

  isMe(name: string | null | undefined): boolean {
    return this.me.some((mine) => mine.toLowerCase() === name?.toLowerCase());
  }

  get animates(): boolean {
    return (
      (this.current?.appearance.animation ?? true) && !matchMedia('(prefers-reduced-motion: reduce)').matches
    );
  }

  async load(): Promise<void> {
    this.#take(await call(api.GET('/api/settings')));
  }

  async change(change: SettingsChange): Promise<void> {
    this.#take(await call(api.PATCH('/api/settings', { body: change })));
  }

  #take(settings: Settings): void {
    if (JSON.stringify(settings) === JSON.stringify(this.current)) return;
    this.current = settings;
    document.documentElement.dataset.theme = settings.appearance.theme;
  }
}

export const settings = new SettingsStore();
