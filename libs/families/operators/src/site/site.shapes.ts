import { Doc, IsName, IsOneOf, IsShape, OrNull } from '@remit/kernel';
import { IsInt, IsOptional, IsString, Max, MaxLength, Min, MinLength } from 'class-validator';
import { OfWorkspace } from '../targets.js';

export class OfApp extends OfWorkspace {
  @Doc("The app's name.") @IsName() readonly app!: string;
}

export class OfArtifact extends OfWorkspace {
  @Doc("The artifact's name.") @IsName() readonly artifact!: string;
}

export const IsReason = (): PropertyDecorator => (prototype, field) => {
  const doc = Doc('Why. Its workspace is shown this, and visitors are not.');
  for (const decorate of [MaxLength(1000), MinLength(1), IsString(), doc]) decorate(prototype, field);
};

export class Limits {
  @Doc('Memory in all, half of which may be heap. Default: 512.')
  @IsOptional()
  @IsInt()
  @Min(64)
  @Max(16_384)
  readonly memory_mb?: number;

  @Doc('How long its code may run without yielding. Default: 10.')
  @IsOptional()
  @IsInt()
  @Min(3)
  @Max(300)
  readonly seconds?: number;

  @Doc('Requests in a minute, to production and previews together. Default: no limit.')
  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(10_000_000)
  readonly requests_per_minute?: number;
}

export class Site {
  @Doc('What it is.') @IsOneOf(['app', 'artifact']) readonly kind!: 'app' | 'artifact';
  @Doc("Its workspace's slug.") @IsString() readonly slug!: string;
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc('Where it is served.') @IsString() readonly url!: string;
  @Doc('Who may open it.') @IsString() readonly access!: string;
  @Doc('Why it is taken down, if it is.') @IsString() @OrNull() readonly taken_down!: string | null;
  @Doc('The limits that an operator has set.') @IsShape(Limits) readonly limits!: Limits;
}

export const EXAMPLE_APP = { slug: 'finance', app: 'help-desk' };
export const EXAMPLE_ARTIFACT = { slug: 'finance', artifact: 'quarterly-report' };
