export const instanceWide = ['mcp_question', 'mcp_subscription'];
