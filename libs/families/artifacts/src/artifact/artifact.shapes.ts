import { Doc, IsId, IsListOf, IsName, IsOneOf, IsTime, OrNull } from '@remit/kernel';
import { IsBoolean, IsInt, IsString } from 'class-validator';
import { ACCESS, KINDS, type ArtifactAccess, type Kind } from './artifact.entity.js';

export const ARTIFACT_NAME = "The artifact's name.";
export const WHO_OPENS = 'Who may open its link: its maker, members of the workspace, or anyone.';

export class OfArtifact {
  @Doc(ARTIFACT_NAME) @IsName() readonly artifact!: string;
}

export class ArtifactSummary {
  @Doc("The artifact's id.") @IsId() readonly id!: string;
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc('What it started as.') @IsOneOf(KINDS) readonly kind!: Kind;
  @Doc(WHO_OPENS) @IsOneOf(ACCESS) readonly access!: ArtifactAccess;
  @Doc('Its tags.') @IsListOf({ type: 'string' }) readonly tags!: readonly string[];
  @Doc('Its latest saved version, or 0.') @IsInt() readonly version!: number;
  @Doc('Serves the latest version. Version 3 is under /v/3/.') @IsString() readonly url!: string;
  @Doc('Whether you may change it.') @IsBoolean() readonly editable!: boolean;
  @Doc('Whether it is archived.') @IsBoolean() readonly archived!: boolean;
  @Doc('Why an operator took it down, if one did.') @IsString() @OrNull() readonly taken_down!: string | null;
  @Doc('When it was started or last saved.') @IsTime() readonly changed_at!: string;
}

export const EXAMPLE_ARTIFACT = { artifact: 'quarterly-report' };
