import { Doc, IsId, IsListOf, OrNull } from '@remit/kernel';
import { IsInt, IsString } from 'class-validator';
import { settingsIn, type Manifest } from '../manifest/manifest.js';

/** One deployment, as its publisher offers it. */
export interface Edition {
  readonly deployment: string;
  readonly number: number;
  readonly commit: string;
  readonly description: string;
  readonly manifest: Manifest;
}

export class ListingState {
  @Doc("The listing's id, which app_install takes.") @IsId() readonly id!: string;
  @Doc('The number of the deployment that awaits review.') @IsInt() @OrNull() readonly in_review!: number | null;
  @Doc('The number of the deployment that is listed.') @IsInt() @OrNull() readonly listed!: number | null;
  @Doc('What the last review said.') @IsString() @OrNull() readonly note!: string | null;
}

export class ListedApp {
  @Doc("The listing's id, which app_install takes.") @IsId() readonly id!: string;
  @Doc("The app's name.") @IsString() readonly name!: string;
  @Doc('The workspace that publishes it.') @IsString() readonly publisher!: string;
  @Doc('What it does, in their words.') @IsString() readonly description!: string;
  @Doc('The tools that it calls.') @IsListOf({ type: 'string' }) readonly tools!: readonly string[];
  @Doc('The settings that it needs.') @IsListOf({ type: 'string' }) readonly settings!: readonly string[];
  @Doc('Its schedules.') @IsListOf({ type: 'string' }) readonly schedules!: readonly string[];
  @Doc('The services whose webhooks it takes.') @IsListOf({ type: 'string' }) readonly webhooks!: readonly string[];
}

export function listedApp(
  { id, name, publisher }: Pick<ListedApp, 'id' | 'name' | 'publisher'>,
  { description, manifest }: Edition,
): ListedApp {
  return {
    ...{ id, name, publisher, description, tools: manifest.tools, settings: [...settingsIn(manifest).keys()] },
    schedules: manifest.schedules.map((schedule) => `${schedule.name} (${schedule.cron})`),
    webhooks: manifest.webhooks.map(({ service }) => service),
  };
}
