import { REFUSALS, type Schema } from '@remit/kernel';
import type { CataloguedTool, Offer } from '@remit/pipeline';
import { VERSION } from '@remit/platform';
import { encodedOnce, membersOf, spliced } from '../encodings.js';

const REFUSAL: Schema = {
  type: 'object',
  properties: {
    error: { type: 'string', description: 'The refusal code.' },
    message: { type: 'string', description: 'The cause and the next step.' },
    retryable: { type: 'boolean', description: 'Whether the same call may succeed later.' },
    correlation_id: { type: 'string', description: 'Finds the call in the audit trail.' },
  },
  required: ['error', 'message', 'retryable', 'correlation_id'],
};

const header = (name: string, description: string): object => ({
  name,
  in: 'header',
  description,
  schema: { type: 'string' },
});

const HEADERS = {
  Workspace: header('Remit-Workspace', "The workspace's slug, if the credential reaches several."),
  Prefer: header('Prefer', '`wait=N` waits up to N seconds (at most 45) for a held call or an exec.'),
  IdempotencyKey: header('Idempotency-Key', 'The same as the parameter `idempotency_key`.'),
};

const json = (schema: object): object => ({ 'application/json': { schema } });
const ref = (path: string): object => ({ $ref: `#/components/${path}` });

const replyName = ({ name }: CataloguedTool): string => `${name}_reply`;

function responsesOf(tool: CataloguedTool): object {
  const reply = json(ref(`schemas/${replyName(tool)}`));
  const codesOf = (status: number): string => tool.refusals.filter((code) => REFUSALS[code].http === status).join(', ');
  const refused = tool.refusals.map((code): [number, object] => [
    REFUSALS[code].http,
    { description: `Refused: ${codesOf(REFUSALS[code].http)}.`, content: json(ref('schemas/Refusal')) },
  ]);
  return {
    200: { description: 'Done.', content: reply },
    202: { description: 'Held for a person, or still running.', content: reply },
    401: { description: 'The credential is missing, expired or revoked. The body is empty.' },
    ...Object.fromEntries(refused),
    default: { description: 'Any other refusal.', content: json(ref('schemas/Refusal')) },
  };
}

function queryParametersOf({ inputSchema }: CataloguedTool): object[] {
  return Object.entries(inputSchema.properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: inputSchema.required.includes(name),
    description: schema.description,
    ...(schema.type === 'object' || schema.type === 'array' ? { content: json(schema) } : { schema }),
  }));
}

function pathOf({ tool, level }: Offer): object {
  const { name, family, version, spec } = tool;
  const headers = ['Workspace', 'Prefer', ...(spec.effect === 'execute' ? ['IdempotencyKey'] : [])];
  const operation = {
    summary: spec.summary,
    tags: [family],
    'x-effect': spec.effect,
    'x-level': level,
    'x-permission': spec.permission,
    'x-version': version,
    ...(spec.replacedBy !== undefined && { deprecated: true, 'x-replaced-by': spec.replacedBy }),
    parameters: headers.map((key) => ref(`parameters/${key}`)),
    responses: responsesOf(tool),
  };
  const content = { 'application/json': { schema: tool.inputSchema, example: spec.example } };
  return {
    post: { operationId: name, ...operation, requestBody: { required: tool.inputSchema.required.length > 0, content } },
    ...(spec.effect === 'read' && {
      get: {
        operationId: `${name}_get`,
        ...operation,
        parameters: [...operation.parameters, ...queryParametersOf(tool)],
      },
    }),
  };
}

/** OpenAPI 3.1 for exactly these tools, as JSON. */
export function openApiOf(offers: readonly Offer[], origin: string): Buffer {
  const head = membersOf({
    openapi: '3.1.0',
    info: { title: 'Remit', version: VERSION, description: 'The tools that this caller may use.' },
    servers: [{ url: origin }],
    security: [{ token: [] }],
  });
  const paths = offers.map((offer) =>
    encodedOnce(offer.tool, `path ${offer.level}`, () => membersOf({ [`/api/v1/${offer.tool.name}`]: pathOf(offer) })),
  );
  const shared = membersOf({ securitySchemes: { token: { type: 'http', scheme: 'bearer' } }, parameters: HEADERS });
  const schemas = [
    Buffer.from(membersOf({ Refusal: REFUSAL })),
    ...offers.map(({ tool }) => encodedOnce(tool, 'reply', () => membersOf({ [replyName(tool)]: tool.replySchema() }))),
  ];
  return spliced`{${head},"paths":{${paths}},"components":{${shared},"schemas":{${schemas}}}}`;
}
