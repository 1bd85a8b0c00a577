import { DownloadController } from './export/download.controller.js';
import { ExportLinks } from './export/export-links.js';
import { ExportRecordsTool } from './export/export-records.tool.js';
import { ImportRecordsTool } from './import/import-records.tool.js';
import { Importer } from './import/importer.js';
import { UploadController } from './upload/upload.controller.js';
import { Uploads } from './upload/uploads.js';

export const TRANSFER_CONTROLLERS = [DownloadController, UploadController];

export const TRANSFER_PROVIDERS = [ExportLinks, Importer, Uploads, ExportRecordsTool, ImportRecordsTool];
