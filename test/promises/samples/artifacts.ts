import { done } from './apps.js';

const artifact = 'quarterly-report';

export const additions = [
  {
    tools: /^artifact_(?!pull)/,
    prepare: (sample) => done(sample, 'artifact_pull', { name: artifact, kind: 'document' }),
  },
  { tools: /^artifact_unarchive$/, prepare: ({ owner }) => owner.console.ok('artifact_archive', { artifact }) },
  {
    tools: /^artifact_save$/,
    prepare: ({ owner }) => owner.console.ok('artifact_access_set', { artifact, access: 'public' }),
  },
];
