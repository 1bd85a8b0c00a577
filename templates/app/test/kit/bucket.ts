/** As much of R2 as most code uses, in memory. */
export function bucket() {
  const stored = new Map<string, { content: Blob; httpMetadata?: R2HTTPMetadata }>();
  const head = (key: string) => {
    const { content, httpMetadata } = stored.get(key) ?? {};
    return content ? { key, size: content.size, httpMetadata } : null;
  };
  return {
    head: async (key: string) => head(key),
    async get(key: string) {
      const { content } = stored.get(key) ?? {};
      if (!content) return null;
      return {
        ...head(key),
        body: content.stream(),
        text: () => content.text(),
        arrayBuffer: () => content.arrayBuffer(),
      };
    },
    async put(key: string, body: BodyInit, { httpMetadata }: { httpMetadata?: R2HTTPMetadata } = {}) {
      stored.set(key, { content: await new Response(body).blob(), httpMetadata });
      return head(key);
    },
    delete: async (key: string) => void stored.delete(key),
    list: async ({ prefix = '' } = {}) => ({
      objects: [...stored.keys()].filter((key) => key.startsWith(prefix)).map(head),
      truncated: false,
    }),
  };
}
