const STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  ' ': 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
};

const slides = [...document.querySelectorAll('body > section')];

addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === 'f') void document.documentElement.requestFullscreen();
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const next = slides[slides.findIndex((slide) => slide.getBoundingClientRect().bottom > 1) + step];
  if (next) location.replace(`#${next.id}`);
});
