export const bookkeeping = ['event', 'approval', 'approval_change', 'exec', 'idempotency_key', 'version'];
