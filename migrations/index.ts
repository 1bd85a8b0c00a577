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
import { Secrets1798848000012 } from './1798848000012-secrets.js';
import { Connections1798848000013 } from './1798848000013-connections.js';
import { AppServices1798848000014 } from './1798848000014-app-services.js';
import { Artifacts1798848000015 } from './1798848000015-artifacts.js';
import { Solutions1798848000016 } from './1798848000016-solutions.js';
import { Billing1798848000017 } from './1798848000017-billing.js';
import { Operators1798848000018 } from './1798848000018-operators.js';
import { Storage1798848000030 } from './1798848000030-storage.js';
import { AuditArchives1798848000031 } from './1798848000031-audit-archives.js';
import { UnissuedGrants1798848000032 } from './1798848000032-unissued-grants.js';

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
  Secrets1798848000012,
  Connections1798848000013,
  AppServices1798848000014,
  Artifacts1798848000015,
  Solutions1798848000016,
  Billing1798848000017,
  Operators1798848000018,
  Storage1798848000030,
  AuditArchives1798848000031,
  UnissuedGrants1798848000032,
];
