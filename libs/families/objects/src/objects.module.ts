import { Module } from '@nestjs/common';
import { ObjectPort, Resources } from '@remit/pipeline';
import { WorkspaceParts, WorkspacesModule } from '@remit/workspaces';
import { AddDimensionTool } from './dimension/add-dimension.tool.js';
import { CreateObjectTool } from './object/create-object.tool.js';
import { ObjectDesign } from './object/object-design.js';
import { Objects } from './object/objects.js';
import { SearchObjectsTool } from './object/search-objects.tool.js';
import { ShowObjectTool } from './object/show-object.tool.js';
import { SetPermissionsTool } from './permission/set-permissions.tool.js';
import { SetStewardsTool } from './permission/set-stewards.tool.js';
import { ArchiveRecordsTool } from './record/archive-records.tool.js';
import { BulkInsertTool } from './record/bulk-insert.tool.js';
import { BulkUpsertTool } from './record/bulk-upsert.tool.js';
import { CreateRecordTool } from './record/create-record.tool.js';
import { RecordEdits } from './record/record-edits.js';
import { RecordInserts } from './record/record-inserts.js';
import { RecordWrites } from './record/record-writes.js';
import { SearchRecordsTool } from './record/search-records.tool.js';
import { ShowRecordTool } from './record/show-record.tool.js';
import { UpdateRecordTool } from './record/update-record.tool.js';

@Module({
  imports: [WorkspacesModule],
  providers: [
    ...[ObjectDesign, Objects, RecordEdits, RecordInserts, RecordWrites],
    ...[SetPermissionsTool, SetStewardsTool, BulkUpsertTool],
    ...[AddDimensionTool, CreateObjectTool, SearchObjectsTool, ShowObjectTool],
    ...[ArchiveRecordsTool, BulkInsertTool, CreateRecordTool, SearchRecordsTool, ShowRecordTool, UpdateRecordTool],
  ],
})
export class ObjectsModule {
  constructor(objects: Objects, parts: WorkspaceParts, resources: Resources, port: ObjectPort) {
    port.plug(objects);
    parts.register('objects', async (call) => (await objects.visible(call)).length);
    resources.guard('object', (name, call) => objects.recall(call, name));
    resources.guard('limits', (then, call) => objects.checkLimits(call, then));
  }
}
