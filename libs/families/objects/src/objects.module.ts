import { Module } from '@nestjs/common';
import { BillingModule, Storage } from '@remit/billing';
import { GovernanceModule, HistoryParts } from '@remit/governance';
import { ObjectPort, Resources } from '@remit/pipeline';
import { WorkspaceParts, WorkspacesModule } from '@remit/workspaces';
import { AddDimensionTool } from './dimension/add-dimension.tool.js';
import { RemoveDimensionTool } from './dimension/remove-dimension.tool.js';
import { SetDimensionTool } from './dimension/set-dimension.tool.js';
import { ObjectHistory } from './history/object-history.js';
import { RecordUndo } from './history/record-undo.js';
import { RevertRecordTool } from './history/revert-record.tool.js';
import { ArchiveObjectTool } from './object/archive-object.tool.js';
import { CreateObjectTool } from './object/create-object.tool.js';
import { MapObjectsTool } from './object/map-objects.tool.js';
import { ObjectDesign } from './object/object-design.js';
import { ObjectUsers } from './object/object-users.js';
import { Objects } from './object/objects.js';
import { SearchObjectsTool } from './object/search-objects.tool.js';
import { SetObjectTool } from './object/set-object.tool.js';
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
import { AggregateRecordsTool } from './view/aggregate-records.tool.js';
import { CreateViewTool } from './view/create-view.tool.js';
import { SetViewTool } from './view/set-view.tool.js';
import { ViewDesign } from './view/view-design.js';
import { ViewSqlTool } from './view/view-sql.tool.js';
import { ExportRecordsTool } from './transfer/export/export-records.tool.js';
import { TRANSFER_CONTROLLERS, TRANSFER_PROVIDERS } from './transfer/index.js';

const RECORDS_SIZE = `
  SELECT coalesce(sum(pg_total_relation_size(to_regclass('records.o_' || replace(id::text, '-', '')))), 0)::float8
    / 2 ^ 20 AS megabytes
  FROM object WHERE workspace_id = $1`;

@Module({
  imports: [BillingModule, GovernanceModule, WorkspacesModule],
  controllers: TRANSFER_CONTROLLERS,
  providers: [
    ...TRANSFER_PROVIDERS,
    ...[ObjectDesign, ObjectHistory, Objects, RecordEdits, RecordInserts, RecordUndo, RecordWrites, ViewDesign],
    ObjectUsers,
    ...[ArchiveObjectTool, CreateObjectTool, MapObjectsTool, SearchObjectsTool, SetObjectTool, ShowObjectTool],
    ...[AddDimensionTool, RemoveDimensionTool, SetDimensionTool, SetPermissionsTool, SetStewardsTool],
    ...[AggregateRecordsTool, CreateViewTool, SetViewTool, ViewSqlTool, SearchRecordsTool, ShowRecordTool],
    ...[ArchiveRecordsTool, BulkInsertTool, BulkUpsertTool, CreateRecordTool, RevertRecordTool, UpdateRecordTool],
  ],
  exports: [ExportRecordsTool, ObjectDesign, Objects, ObjectUsers],
})
export class ObjectsModule {
  constructor(
    objects: Objects,
    parts: WorkspaceParts,
    resources: Resources,
    port: ObjectPort,
    history: HistoryParts,
    things: ObjectHistory,
    undo: RecordUndo,
    storage: Storage,
  ) {
    storage.register('records', (db) => db.rows(RECORDS_SIZE, [db.workspace]));
    port.plug(objects);
    parts.register('objects', async (call) => (await objects.visible(call)).length);
    resources.guard('object', (name, call) => objects.checkReached(call, name));
    resources.guard('limits', (then, call) => objects.checkLimits(call, then));
    history.finds('records/<object>/<id>', (call, object, id) => things.record(call, object, id));
    history.finds('objects/<name>', (call, name) => things.definition(call, name));
    history.finds('views/<name>', (call, name) => things.view(call, name));
    history.undoes('record', (call, touched) => undo.undo(call, touched));
  }
}
