export const bookkeeping = ['upload', 'upload_part'];
