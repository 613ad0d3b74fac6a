import { messageOf } from '../api/client';

/** Something that the user asked for and waits for, with the reason if it failed. */
export class Task {
  isBusy = $state(false);
  error = $state<string>();

  async run(work: () => unknown, ondone?: () => void): Promise<void> {
    [this.isBusy, this.error] = [true, undefined];
    try {
      await work();
      ondone?.();
    } catch (failure) {
      this.error = messageOf(failure);
    }
    this.isBusy = false;
  }
}
