export const additions = [
  {
    tools: /^object_(permissions|stewards)_set$/,
    prepare: ({ workspace, owner, colleague }) => workspace.group('Finance', owner, colleague),
  },
];
