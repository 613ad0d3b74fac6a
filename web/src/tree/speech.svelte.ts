import { settings } from '../api/settings.svelte';
import { spoken } from './spoken';

/** What voices speak at when their rate is 1. */
const USUAL_WORDS_PER_MINUTE = 170;

/** The browser's speech. Any key or click silences it, and still does what it does. */
class Speech {
  voices = $state.raw<SpeechSynthesisVoice[]>([]);
  readonly #synthesis: SpeechSynthesis | undefined = window.speechSynthesis;

  constructor() {
    const list = (): void => void (this.voices = this.#synthesis?.getVoices() ?? []);
    this.#synthesis?.addEventListener('voiceschanged', list);
    list();
    for (const event of ['keydown', 'pointerdown']) addEventListener(event, () => this.stop(), true);
  }

  say(text: string): void {
    this.stop();
    if (!text || !settings.current || this.voices.length === 0) return;
    const { voice, words_per_minute } = settings.current.analysis;
    const utterance = new SpeechSynthesisUtterance(spoken(text));
    utterance.lang = 'en';
    utterance.voice = this.voices.find(({ name }) => name === voice) ?? null;
    utterance.rate = words_per_minute / USUAL_WORDS_PER_MINUTE;
    this.#synthesis?.speak(utterance);
  }

  stop(): void {
    if (this.#synthesis?.speaking) this.#synthesis.cancel();
  }
}

export const speech = new Speech();
