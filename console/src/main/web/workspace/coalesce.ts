/** Runs the task once at a time. All the calls that come during a run share the next one. */
export function coalesce(task: () => Promise<void>): () => Promise<void> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    next ??= running.then(() => {
      next = undefined;
      return task();
    });
    running = Promise.allSettled([next]);
    return next;
  };
}
