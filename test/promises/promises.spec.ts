import { appliedOnce, audited, auditFirst, versioned } from './accountability.js';
import { authenticated, authorizedAgain, noWidening, withheld, withinRole, withinScope } from './authority.js';
import { isolated, secretless } from './isolation.js';
import { declareSweeps } from './sweep.js';
import { sameEverywhere, trueToSchema } from './transports.js';

const atTheDoor = [authenticated, withinRole, withinScope, withheld];
const onTheTrial = [isolated, audited, appliedOnce, versioned, secretless, sameEverywhere, trueToSchema];
const onTheSpare = [auditFirst, authorizedAgain, noWidening];

declareSweeps([...atTheDoor, ...onTheTrial, ...onTheSpare]);
