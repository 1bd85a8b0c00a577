import { storageOperations } from '../lib/files';
import { apiNamespace } from './namespaces/api';

export const fileOperations = storageOperations({ namespace: apiNamespace, path: '/files' });
