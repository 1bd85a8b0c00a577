import { Foundation1798848000001 } from './1798848000001-foundation.js';
import { Identity1798848000002 } from './1798848000002-identity.js';
import { Pipeline1798848000003 } from './1798848000003-pipeline.js';
import { Objects1798848000004 } from './1798848000004-objects.js';
import { SignIn1798848000005 } from './1798848000005-sign-in.js';
import { OAuth1798848000006 } from './1798848000006-oauth.js';
import { Review1798848000007 } from './1798848000007-review.js';
import { Data1798848000008 } from './1798848000008-data.js';
import { Transfer1798848000009 } from './1798848000009-transfer.js';
import { Mcp1798848000010 } from './1798848000010-mcp.js';
import { Apps1798848000011 } from './1798848000011-apps.js';

export const migrations = [
  Foundation1798848000001,
  Identity1798848000002,
  Pipeline1798848000003,
  Objects1798848000004,
  SignIn1798848000005,
  OAuth1798848000006,
  Review1798848000007,
  Data1798848000008,
  Transfer1798848000009,
  Mcp1798848000010,
  Apps1798848000011,
];
