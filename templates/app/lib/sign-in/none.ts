import type { SignIn } from '../namespace';
import { memberOf } from './workspace';

/** Anyone who reaches the app. Members are still known as such. */
export const none = (): SignIn => ({ name: 'none', identify: (c) => memberOf(c) ?? { id: null, name: 'Visitor' } });
