import { defineNamespace } from '../../lib/namespace';
import { workspace } from '../../lib/sign-in/workspace';

export const apiNamespace = defineNamespace({
  name: 'api',
  title: 'API',
  path: '/api',
  signIn: [workspace()],
});
