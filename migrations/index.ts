import { Foundation1798848000001 } from './1798848000001-foundation.js';
import { Identity1798848000002 } from './1798848000002-identity.js';
import { Pipeline1798848000003 } from './1798848000003-pipeline.js';
import { Objects1798848000004 } from './1798848000004-objects.js';

export const migrations = [Foundation1798848000001, Identity1798848000002, Pipeline1798848000003, Objects1798848000004];
