import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('artifact_version')
export class SavedVersion {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  /** That of the exec that saved it. */
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'artifact_id' }) artifactId!: string;
  @Column('integer') number!: number;
  @Column('text') commit!: string;
  /** The declared files. Its link shows the first. */
  @Column('text', { array: true }) outputs!: string[];
  @Column('integer') bytes!: number;
  @Column('integer') version!: number;
}
