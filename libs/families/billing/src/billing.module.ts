import { Module } from '@nestjs/common';
import { BillingTerms } from './account/billing-terms.js';
import { SetLimitTool } from './account/set-limit.tool.js';
import { ShowBillingTool } from './account/show-billing.tool.js';
import { Bookkeeper } from './bookkeeper.js';
import { Accounts } from './ledger/accounts.js';
import { Books } from './ledger/books.js';
import { Notices } from './ledger/notices.js';
import { Allowances } from './plan/allowances.js';
import { Plans } from './plan/plans.js';
import { Payments } from './stripe/payments.js';
import { Reloads } from './stripe/reloads.js';
import { SetReloadTool } from './stripe/set-reload.tool.js';
import { StripeApi } from './stripe/stripe-api.js';
import { StripeEventsController } from './stripe/stripe-events.controller.js';
import { TopUpTool } from './stripe/top-up.tool.js';
import { Meter } from './usage/meter.js';
import { SearchUsageTool } from './usage/search-usage.tool.js';
import { Storage } from './usage/storage.js';

const shared = [Allowances, BillingTerms, Meter, Plans, Storage];
const internal = [Accounts, Bookkeeper, Books, Notices, Payments, Reloads, StripeApi];
const tools = [SearchUsageTool, SetLimitTool, SetReloadTool, ShowBillingTool, TopUpTool];

@Module({ controllers: [StripeEventsController], providers: [...shared, ...internal, ...tools], exports: shared })
export class BillingModule {}
