// Asking botd.

import { notify } from './dom.js';

export async function get(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([key, value]) => [value ?? []].flat().map((item) => [key, item]));
  const response = await fetch(`api/${path}?${new URLSearchParams(pairs)}`).catch(() => {
    throw new Error('botd does not answer. It may have been stopped.');
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

// oneAtATime returns a function that runs a job or, if it is running, has it run once more
// afterwards. However slow the browser or the link, no requests pile up.
export function oneAtATime(topic, job) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    for (running = true; wanted;) {
      wanted = false;
      await job().then(() => notify(topic), (error) => notify(topic, error.message));
    }
    running = false;
  };
}
