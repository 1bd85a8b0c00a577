const DATE = 'compatibilityDate = "2026-12-01"';

const D1 = String.raw`(name = "d1", props = (json = "{\"database\":\"main\"}"))`;
const BUCKET = String.raw`(name = "BUCKET", r2Bucket = (name = "r2", props = (json = "{\"bucket\":\"main\"}")))`;
const ASSETS = '(name = "assets", assets = (path = "/bundle/assets", userWorker = "app")),';

/** What workerd names the database's file, given the key and the name below. */
export const DATABASE_FILE = '6a3be8e0e0bab138d7d728be0c4fd40d30b6bc1e15aba31549df2cbef9dc445a.sqlite';

/** Each byte is an escape, so no tenant's text can be read as configuration. */
const quoted = (text: string): string => `"${Buffer.from(text).toString('hex').replace(/../g, '\\x$&')}"`;

const textBinding = ([name, text]: [string, string]): string => `(name = ${quoted(name)}, text = ${quoted(text)}),`;

/** workerd's configuration for one site, with paths as its confinement shows them. */
export const workerConfig = (
  hasAssets: boolean,
  bindings: Readonly<Record<string, string>>,
  heapMb: number,
): string => `
using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  logging = (structuredLogging = true),
  services = [
    (name = "app", worker = (
      modules = [(name = "worker.js", esModule = embed "../bundle/worker.js")], ${DATE},
      limits = (memoryMb = ${heapMb}),
      globalOutbound = "outbound",
      bindings = [
        ${Object.entries(bindings).map(textBinding).join('\n')}
        (name = "DB", wrapped = (
          moduleName = "cloudflare-internal:d1-api",
          innerBindings = [(name = "fetcher", service = (name = "control", entrypoint = "database"))])),
        ${BUCKET}])),
    ${hasAssets ? ASSETS : ''}
    (name = "control", worker = (
      modules = [(name = "control.js", esModule = embed "../remit/control.js")], ${DATE},
      compatibilityFlags = ["service_binding_extra_handlers"],
      bindings = [(name = "APP", service = "app"), (name = "D1", service = ${D1}), ${BUCKET}])),
    (name = "d1", worker = (
      modules = [(name = "d1.js", bundled = "/workerd/d1.js")], ${DATE},
      durableObjectNamespaces = [(className = "D1Database", uniqueKey = "d1", enableSql = true, preventEviction = true)],
      durableObjectStorage = (localDisk = "data"),
      bindings = [(name = "DATABASE", durableObjectNamespace = "D1Database")])),
    (name = "r2", worker = (
      modules = [(name = "r2.js", bundled = "/workerd/r2.js")], ${DATE},
      bindings = [(name = "BLOBS", service = "blobs")])),
    (name = "blobs", bucket = (localDisk = "data", path = "bucket")),
    (name = "data", disk = (path = "/data", writable = true)),
    (name = "outbound", external = (address = "unix:/out/socket", http = (style = proxy))),
    (name = "internet", network = (allow = [])),
  ],
  sockets = [
    (name = "app", address = "unix:/sockets/app", service = "${hasAssets ? 'assets' : 'app'}",
      http = (forwardedProtoHeader = "X-Forwarded-Proto")),
    (name = "control", address = "unix:/sockets/control", service = "control", http = ()),
  ],
);
`;
