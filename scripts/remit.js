// The `remit` command in a checkout: prepares it, then runs the build in this same process.
import './prepare.js';

// npm passes signals on, but not the SIGKILL that ends npm itself. Without this, the server would keep its port.
const parent = process.ppid;
setInterval(() => process.ppid !== parent && process.kill(process.pid, 'SIGTERM'), 200).unref();

await import(new URL('../dist/apps/server/src/main.js', import.meta.url).href);
