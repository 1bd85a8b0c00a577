import { ACTIONS, Doc, IsId, IsOneOf, IsTime, OrNull, type Action } from '@remit/kernel';
import { IsInt, IsString, MaxLength } from 'class-validator';

export const IsUri = (): PropertyDecorator => (prototype, field) => {
  const doc = Doc(
    'The thing: remit://records/<object>/<id>, or remit://objects/<name>, and likewise views, members, groups and grants.',
  );
  for (const decorate of [doc, IsString(), MaxLength(2000)]) decorate(prototype, field);
};

export class ThingRef {
  @IsUri() readonly uri!: string;
}

export class VersionHead {
  @Doc('Its number, from 1.') @IsInt() readonly version!: number;
  @Doc('What happened to the thing.') @IsOneOf(ACTIONS) readonly action!: Action;
  @Doc('When.') @IsTime() readonly at!: string;
  @Doc("The person's email address. Null for the operator.") @IsString() @OrNull() readonly person!: string | null;
  @Doc("The grant's id. Null in the console.") @IsId() @OrNull() readonly grant!: string | null;
  @Doc('The client that holds the grant.') @IsString() @OrNull() readonly client!: string | null;
  @Doc('The tool that wrote it.') @IsString() readonly tool!: string;
  @Doc('The call that wrote it, for event_search and change_undo.') @IsId() readonly correlation_id!: string;
}
