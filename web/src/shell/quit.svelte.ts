export const quitting = $state({ isAsked: false, isDone: false });
