import { applyDecorators } from '@nestjs/common';
import { Doc, IsId, IsListOf, IsMap, IsName, IsOneOf, IsShape, Search, type Shape } from '@remit/kernel';
import { ArrayMaxSize, IsBoolean, IsInt, IsOptional, IsString, MaxLength, Min } from 'class-validator';

// The kinds of field that this family's many shapes are made of.

export const Maybe = (doc: string, ...type: PropertyDecorator[]): PropertyDecorator =>
  applyDecorators(Doc(doc), IsOptional(), ...type);

export const Name = (doc: string): PropertyDecorator => applyDecorators(Doc(doc), IsName());

export const Text = (doc: string): PropertyDecorator => applyDecorators(Doc(doc), IsString());

export const MaybeText = (doc: string, length = 200): PropertyDecorator => Maybe(doc, IsString(), MaxLength(length));

export const MaybeFlag = (doc: string): PropertyDecorator => Maybe(doc, IsBoolean());

export const MaybeCount = (doc: string): PropertyDecorator => Maybe(doc, IsInt(), Min(0));

export const MaybeMap = (doc: string): PropertyDecorator => Maybe(doc, IsMap());

export const MaybeOneOf = (doc: string, values: readonly string[]): PropertyDecorator => Maybe(doc, IsOneOf(values));

export const MaybeShape = (doc: string, shape: Shape): PropertyDecorator => Maybe(doc, IsShape(shape));

export const Names = (doc: string, most = 100): PropertyDecorator =>
  applyDecorators(Doc(doc), IsListOf({ type: 'string', minLength: 1, maxLength: 500 }), ArrayMaxSize(most));

export const MaybeNames = (doc: string, most?: number): PropertyDecorator =>
  applyDecorators(IsOptional(), Names(doc, most));

export const IsEdit = (): PropertyDecorator => applyDecorators(Doc('From solution_edit_begin.'), IsId());

export class EditRef {
  @IsEdit() readonly edit!: string;
}

export class SolutionRef {
  @Name("The solution's name.") readonly solution!: string;
}

export class SearchInSolution extends Search {
  @Name("The solution's name.") readonly solution!: string;
}

/** What a read of the design takes. */
export class DesignRef extends SolutionRef {
  @Maybe('Your open edit, to see what it has staged.', IsId()) readonly edit?: string;
}
