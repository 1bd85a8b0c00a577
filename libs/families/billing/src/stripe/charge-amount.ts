import { IsNumber, Max, Min } from 'class-validator';

/** What a card may be charged at once. */
export const IsCharge = (): PropertyDecorator => (prototype, field) => {
  for (const decorate of [IsNumber(), Min(1), Max(100_000)]) decorate(prototype, field);
};
