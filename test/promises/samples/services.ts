export const instanceWide = ['instance_key'];
