import { Doc, IsOneOf } from '@remit/kernel';
import { OfBranch } from '../../app/app.shapes.js';

export class OfPart extends OfBranch {
  @Doc('pages is the layout and styles. storage is operations to upload and download files.')
  @IsOneOf(['pages', 'storage'])
  readonly part!: string;
}
