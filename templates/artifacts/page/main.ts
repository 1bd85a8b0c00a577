const WORKING_DAYS = 220;

const field = (name: string) => document.querySelector<HTMLInputElement>(`[name=${name}]`) as HTMLInputElement;

function show(): void {
  const [minutes, people] = [field('minutes').valueAsNumber, field('people').valueAsNumber];
  field('hours').value = `${Math.round((minutes * people * WORKING_DAYS) / 60).toLocaleString()} hours a year`;
  field('basis').value = `${minutes} minutes × ${people} × ${WORKING_DAYS} working days`;
}

addEventListener('input', show);
show();
