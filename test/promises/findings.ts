export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export const show = (answer) => JSON.stringify(answer).slice(0, 300);

export const writes = (tool) => tool.effect !== 'read';
export const executes = (tool) => tool.effect === 'execute';
export const forOperators = (tool) => tool.permission === 'instance:operate';
export const forAgents = (tool) => tool.level !== 'none';
